// The commands that edit a controller's states and transitions. Each keeps every reference to a state right.
#pragma once

#include "editor/documents/machine.hpp"

#include <kineo/core/error.hpp>

namespace kineo::editor {

/// A state, or `anyState`, in a machine.
struct StateRef {
    MachinePath machine{};
    int index = anyState;
};

/// In the order of `AnimatorMotion`'s alternatives.
enum class MotionKind { None, OneClip, Blend, Directional, Spine, SubMachine };

/// Adds a state at the end of a machine, under a free name like its own. A machine's first state is its initial one.
Result<void> addState(Controller& controller, const MachinePath& machine, AnimatorState state);

/// Adds a copy at the end of the same machine, a little to one side.
Result<void> duplicateState(Controller& controller, const StateRef& state);

/// Also removes the transitions to it, and picks another initial state if need be.
Result<void> removeState(Controller& controller, const StateRef& state);

/// Refuses an empty name, a sibling's, and one with a `/`.
Result<void> renameState(Controller& controller, const StateRef& state, const std::string& name);

Result<void> makeInitial(Controller& controller, const StateRef& state);

/// `anyState` can be moved too.
Result<void> moveNode(Controller& controller, const StateRef& node, Vec2 place);

/// Sets the state's motion, speed and loop to those of `values`.
Result<void> updateState(Controller& controller, const StateRef& state, const AnimatorState& values);

/// Changes what a state plays, and carries its clip over where the new kind has a place for one. A blend gets float
/// parameters, made if there are too few.
Result<void> setMotionKind(Controller& controller, const StateRef& state, MotionKind kind);

/// The new transition is tried last. It waits for the exit time if it leaves a one-shot.
Result<void> addTransition(Controller& controller, const StateRef& from, int to);

Result<void> updateTransition(Controller& controller, const StateRef& from, int index,
                              const AnimatorTransition& values);
Result<void> removeTransition(Controller& controller, const StateRef& from, int index);

/// Adds a condition on a parameter, and the parameter too if the controller lacks it.
Result<void> addCondition(Controller& controller, const StateRef& from, int index, const AnimatorParam& parameter);

/// Changes the order in which a state's transitions are tried.
Result<void> moveTransition(Controller& controller, const StateRef& from, int index, int newIndex);

} // namespace kineo::editor
