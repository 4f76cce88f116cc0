#include "editor/documents/state_edits.hpp"

#include "editor/documents/graph_layout.hpp"
#include "editor/documents/parameter_edits.hpp"

#include <functional>

namespace kineo::editor {
namespace {

using EditableMachine = Machine<Controller>;
using Transitions = std::vector<AnimatorTransition>;

Result<void> withState(Controller& controller, const StateRef& ref,
                       const std::function<Result<void>(const EditableMachine&, AnimatorState&)>& edit) {
    const auto machine = machineAt(controller, ref.machine);
    if (!machine || !has(machine->states, ref.index)) return Error{"There is no such state."};
    return edit(*machine, at(machine->states, ref.index));
}

Result<void> withTransitions(Controller& controller, const StateRef& from, int index,
                             const std::function<void(Transitions&)>& edit) {
    const auto machine = machineAt(controller, from.machine);
    if (!machine || !machine->hasSource(from.index) || !has(machine->transitionsFrom(from.index), index))
        return Error{"There is no such transition."};
    edit(machine->transitionsFrom(from.index));
    return {};
}

/// A file may hold two states of one name. References to it then stay with the one that keeps the name.
bool nameIsShared(const EditableMachine& machine, const AnimatorState& state) {
    return std::any_of(machine.states.begin(), machine.states.end(),
                       [&](const AnimatorState& other) { return &other != &state && other.name == state.name; });
}

/// The name of the controller's float number `rank`, which is added as `wanted` if there are not that many.
std::string floatParameter(Controller& controller, int rank, const std::string& wanted) {
    for (const AnimatorParam& parameter : controller.parameters) {
        if (parameter.type == AnimatorParamType::Float && rank-- == 0) return parameter.name;
    }
    return addParameter(controller, wanted, AnimatorParamType::Float) ? controller.parameters.back().name : "";
}

AnimatorMotion motionLike(Controller& controller, const AnimatorState& state, MotionKind kind) {
    const std::vector<std::string> clips = clipsIn(state);
    const std::string clip = clips.empty() ? "" : clips.front();
    switch (kind) {
    case MotionKind::None: break;
    case MotionKind::OneClip: return AnimatorClip{clip};
    case MotionKind::Blend: return AnimatorBlend1D{floatParameter(controller, 0, "speed"), {{.clip = clip}}};
    case MotionKind::Directional:
        return AnimatorDirectionalBlend{floatParameter(controller, 0, "x"),
                                        floatParameter(controller, 1, "y"),
                                        {{{1, 0}, clip}, {{-1, 0}, clip, true}}};
    case MotionKind::Spine: return AnimatorSpineMotion{state.name, state.loop};
    case MotionKind::SubMachine:
        return AnimatorSubMachine{state.name, {{state.name, state.motion, state.speed, state.loop, {}, firstPlace}}};
    }
    return {};
}

} // namespace

Result<void> addState(Controller& controller, const MachinePath& path, AnimatorState state) {
    const auto machine = machineAt(controller, path);
    if (!machine) return Error{"There is no such sub-machine."};
    std::replace(state.name.begin(), state.name.end(), STATE_PATH_SEP, '_');
    state.name = freeNameAmong(machine->states, state.name.empty() ? "state" : state.name);
    if (!state.position) state.position = freePlace(machine->states);
    if (machine->states.empty()) machine->initialState = state.name;
    machine->states.push_back(std::move(state));
    return {};
}

Result<void> duplicateState(Controller& controller, const StateRef& ref) {
    return withState(controller, ref, [&](const EditableMachine&, const AnimatorState& state) {
        AnimatorState copy = state;
        if (copy.position) copy.position = Vec2{copy.position->x + 30, copy.position->y + nodeSize.y + 20};
        return addState(controller, ref.machine, std::move(copy));
    });
}

Result<void> removeState(Controller& controller, const StateRef& ref) {
    return withState(controller, ref, [&](const EditableMachine& machine, const AnimatorState& state) -> Result<void> {
        const bool shared = nameIsShared(machine, state);
        const std::string name = state.name;
        eraseAt(machine.states, ref.index);
        if (shared) return {};
        eachTransitionList(machine, [&](Transitions& list) {
            std::erase_if(list, [&](const AnimatorTransition& transition) { return transition.to == name; });
        });
        if (machine.initialState == name) machine.initialState = machine.states.empty() ? "" : machine.states[0].name;
        return {};
    });
}

Result<void> renameState(Controller& controller, const StateRef& ref, const std::string& name) {
    return withState(controller, ref, [&](const EditableMachine& machine, AnimatorState& state) -> Result<void> {
        if (name == state.name) return {};
        if (name.empty()) return Error{"A state needs a name."};
        if (name.find(STATE_PATH_SEP) != std::string::npos) return Error{"A state's name can't hold a /."};
        if (indexOfName(machine.states, name) >= 0) return Error{"There is already a state called " + name + '.'};
        if (!nameIsShared(machine, state)) {
            eachTransitionList(machine, [&](Transitions& list) {
                for (AnimatorTransition& transition : list) {
                    if (transition.to == state.name) transition.to = name;
                }
            });
            if (machine.initialState == state.name) machine.initialState = name;
        }
        state.name = name;
        return {};
    });
}

Result<void> makeInitial(Controller& controller, const StateRef& ref) {
    return withState(controller, ref, [](const EditableMachine& machine, const AnimatorState& state) -> Result<void> {
        machine.initialState = state.name;
        return {};
    });
}

Result<void> moveNode(Controller& controller, const StateRef& node, Vec2 place) {
    const auto machine = machineAt(controller, node.machine);
    if (!machine || !machine->hasSource(node.index)) return Error{"There is no such state."};
    if (node.index == anyState)
        setAnyStatePlace(machine->extra, place);
    else
        at(machine->states, node.index).position = place;
    return {};
}

Result<void> updateState(Controller& controller, const StateRef& ref, const AnimatorState& values) {
    return withState(controller, ref, [&](const EditableMachine&, AnimatorState& state) -> Result<void> {
        state.motion = values.motion;
        state.speed = values.speed;
        state.loop = values.loop;
        return {};
    });
}

Result<void> setMotionKind(Controller& controller, const StateRef& ref, MotionKind kind) {
    return withState(controller, ref, [&](const EditableMachine&, AnimatorState& state) -> Result<void> {
        if (static_cast<MotionKind>(state.motion.index()) != kind) state.motion = motionLike(controller, state, kind);
        return {};
    });
}

Result<void> addTransition(Controller& controller, const StateRef& from, int to) {
    const auto machine = machineAt(controller, from.machine);
    if (!machine || !machine->hasSource(from.index) || !has(machine->states, to))
        return Error{"A transition needs a state at each end."};
    const bool oneShot = from.index != anyState && !at(machine->states, from.index).loop;
    machine->transitionsFrom(from.index).push_back({.to = at(machine->states, to).name, .hasExitTime = oneShot});
    return {};
}

Result<void> updateTransition(Controller& controller, const StateRef& from, int index,
                              const AnimatorTransition& values) {
    return withTransitions(controller, from, index, [&](Transitions& list) { at(list, index) = values; });
}

Result<void> removeTransition(Controller& controller, const StateRef& from, int index) {
    return withTransitions(controller, from, index, [&](Transitions& list) { eraseAt(list, index); });
}

Result<void> addCondition(Controller& controller, const StateRef& from, int index, const AnimatorParam& parameter) {
    return withTransitions(controller, from, index, [&](Transitions& list) {
        if (indexOfName(controller.parameters, parameter.name) < 0) controller.parameters.push_back(parameter);
        aimCondition(at(list, index).conditions.emplace_back(), parameter);
    });
}

Result<void> moveTransition(Controller& controller, const StateRef& from, int index, int newIndex) {
    return withTransitions(controller, from, index, [&](Transitions& list) { moveItem(list, index, newIndex); });
}

} // namespace kineo::editor
