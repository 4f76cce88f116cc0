#include "editor/documents/state_edits.hpp"

#include "editor/documents/parameter_edits.hpp"

namespace kineo::editor {
namespace {

using EditableMachine = Machine<Controller>;
using Transitions = std::vector<AnimatorTransition>;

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
        return AnimatorSubMachine{state.name,
                                  {{state.name,
                                    state.motion,
                                    state.speed,
                                    state.loop,
                                    {},
                                    firstPlace,
                                    {},
                                    state.speedParameter,
                                    state.randomStart}}};
    case MotionKind::Random: return AnimatorRandom{{{clip}}};
    }
    return {};
}

} // namespace

Result<void> updateState(Controller& controller, const StateRef& ref, const AnimatorState& values) {
    return withState(controller, ref, [&](const EditableMachine&, AnimatorState& state) -> Result<void> {
        state.motion = values.motion;
        state.speed = values.speed;
        state.loop = values.loop;
        state.speedParameter = values.speedParameter;
        state.randomStart = values.randomStart;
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

Result<void> addCondition(Controller& controller, const StateRef& from, int index, const AnimatorParam& parameter) {
    return withTransitions(controller, from, index, [&](Transitions& list) {
        if (indexOfName(controller.parameters, parameter.name) < 0) controller.parameters.push_back(parameter);
        aimCondition(at(list, index).conditions.emplace_back(), parameter);
    });
}

} // namespace kineo::editor
