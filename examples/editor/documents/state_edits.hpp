// The commands that only a controller's states and transitions have.
#pragma once

#include "editor/documents/graph_edits.hpp"

namespace kineo::editor {

/// In the order of `AnimatorMotion`'s alternatives.
enum class MotionKind { None, OneClip, Blend, Directional, Spine, SubMachine, Random };

/// Sets the state's motion, and how that is played, to those of `values`.
Result<void> updateState(Controller& controller, const StateRef& state, const AnimatorState& values);

/// Changes what a state plays, and carries its clip over where the new kind has a place for one. A blend gets float
/// parameters, made if there are too few.
Result<void> setMotionKind(Controller& controller, const StateRef& state, MotionKind kind);

/// The new transition is tried last. It waits for the exit time if it leaves a one-shot.
Result<void> addTransition(Controller& controller, const StateRef& from, int to);

Result<void> updateTransition(Controller& controller, const StateRef& from, int index,
                              const AnimatorTransition& values);

/// Adds a condition on a parameter, and the parameter too if the controller lacks it.
Result<void> addCondition(Controller& controller, const StateRef& from, int index, const AnimatorParam& parameter);

} // namespace kineo::editor
