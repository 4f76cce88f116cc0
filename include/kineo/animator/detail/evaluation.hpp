#pragma once

#include <kineo/animator/detail/states.hpp>
#include <kineo/animator/evaluate.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

using AnimatorStates = std::vector<AnimatorState>;

inline const AnimatorState* findState(const AnimatorStates& states, std::string_view name) {
    const auto found =
        std::find_if(states.begin(), states.end(), [&](const AnimatorState& state) { return state.name == name; });
    return found == states.end() ? nullptr : &*found;
}

/// The states from `name` down through initial states to a leaf. Empty if one is missing.
inline std::vector<const AnimatorState*> descend(const AnimatorStates& states, std::string_view name) {
    std::vector<const AnimatorState*> chain{findState(states, name)};
    while (chain.back() != nullptr) {
        const AnimatorSubMachine* machine = machineOf(*chain.back());
        if (machine == nullptr) return chain;
        chain.push_back(findState(machine->states, machine->initialState));
    }
    return {};
}

/// The states along a path, outermost first. Empty unless it ends on a leaf.
inline std::vector<const AnimatorState*> follow(const AnimatorStates& top, std::string_view path) {
    std::vector<const AnimatorState*> chain;
    for (const AnimatorStates* states = &top;;) {
        const std::size_t end = path.find(STATE_PATH_SEP);
        const AnimatorState* state = findState(*states, path.substr(0, end));
        if (state == nullptr || (machineOf(*state) == nullptr) != (end == std::string_view::npos)) return {};
        chain.push_back(state);
        if (end == std::string_view::npos) return chain;
        states = &machineOf(*state)->states;
        path.remove_prefix(end + 1);
    }
}

inline bool holds(const AnimatorControllerDef& def, const AnimatorCondition& condition,
                  const AnimatorParamValues& params, const AnimatorTriggers& triggers) {
    if (condition.op == AnimatorOp::Trigger) return triggers.contains(condition.param);
    if (const auto given = params.find(condition.param); given != params.end())
        return compare(condition.op, given->second, condition.value);
    const auto declared = std::find_if(def.parameters.begin(), def.parameters.end(),
                                       [&](const AnimatorParam& param) { return param.name == condition.param; });
    return compare(condition.op, declared == def.parameters.end() ? 0 : declared->defaultValue, condition.value);
}

KINEO_DETAIL_API std::vector<std::string> namesDownFrom(const AnimatorStates& states, std::string_view name) {
    std::vector<std::string> names;
    for (const AnimatorState* state : descend(states, name)) names.push_back(state->name);
    return names;
}

} // namespace detail

KINEO_DETAIL_API const AnimatorState* leafStateOf(const AnimatorControllerDef& def, std::string_view path) {
    const std::vector<const AnimatorState*> chain = detail::follow(def.states, path);
    return chain.empty() ? nullptr : chain.back();
}

KINEO_DETAIL_API
AnimatorStep evaluateAnimatorPath(const AnimatorControllerDef& def, std::string_view path,
                                  const AnimatorParamValues& params, const AnimatorTriggers& triggers,
                                  bool clipFinished, int frame) {
    const std::vector<const AnimatorState*> chain = detail::follow(def.states, path);
    const auto ready = [&](const AnimatorTransition& transition) {
        if (transition.hasExitTime && !clipFinished) return false;
        if (transition.window && (frame < transition.window->first || frame > transition.window->last)) return false;
        return std::all_of(
            transition.conditions.begin(), transition.conditions.end(),
            [&](const AnimatorCondition& condition) { return detail::holds(def, condition, params, triggers); });
    };

    AnimatorStep step;
    const auto tryList = [&](const std::vector<AnimatorTransition>& list, std::size_t depth) {
        const detail::AnimatorStates& siblings = depth == 0 ? def.states : detail::machineOf(*chain[depth - 1])->states;
        for (const AnimatorTransition& transition : list) {
            if (step.nextPath || !ready(transition)) continue;
            const std::vector<const AnimatorState*> target = detail::descend(siblings, transition.to);
            if (target.empty()) continue;
            std::string next;
            for (std::size_t level = 0; level < depth; ++level) next = detail::statePath(next, chain[level]->name);
            for (const AnimatorState* state : target) next = detail::statePath(next, state->name);
            step.nextPath = std::move(next);
            for (const AnimatorCondition& condition : transition.conditions) {
                if (condition.op == AnimatorOp::Trigger) step.consumedTriggers.push_back(condition.param);
            }
        }
    };
    for (std::size_t depth = 0; depth < chain.size(); ++depth) {
        tryList(depth == 0 ? def.anyStateTransitions : detail::machineOf(*chain[depth - 1])->anyStateTransitions,
                depth);
    }
    for (std::size_t depth = chain.size(); depth-- > 0;) tryList(chain[depth]->transitions, depth);
    return step;
}

} // namespace kineo
