#pragma once

#include <kineo/animator/detail/states.hpp>
#include <kineo/animator/evaluate.hpp>
#include <kineo/core/detail/text.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace kineo {
namespace detail {

/// States that each lie in the one before.
using StateChain = std::vector<const AnimatorState*>;

/// The states inside the last of a chain, or else `top`.
inline std::span<const AnimatorState> statesIn(const StateChain& chain, const std::vector<AnimatorState>& top) {
    return chain.empty() ? top : machineOf(*chain.back())->states;
}

/// Adds the state of that name, and returns whether there is one.
inline bool extend(StateChain& chain, const std::vector<AnimatorState>& top, std::string_view name) {
    if (!chain.empty() && !machineOf(*chain.back())) return false;
    for (const AnimatorState& state : statesIn(chain, top)) {
        if (state.name == name) return chain.push_back(&state), true;
    }
    return false;
}

/// `chain`, and then the states from `name` down through initial states to a leaf. Empty if one is missing.
inline StateChain descend(StateChain chain, const std::vector<AnimatorState>& top, std::string_view name) {
    for (; extend(chain, top, name); name = machineOf(*chain.back())->initialState) {
        if (!machineOf(*chain.back())) return chain;
    }
    return {};
}

/// The states along a path. Empty unless it ends on a leaf.
inline StateChain follow(const std::vector<AnimatorState>& top, std::string_view path) {
    StateChain chain;
    for (std::size_t end = 0; end != path.npos; path.remove_prefix(end + 1)) {
        if (!extend(chain, top, path.substr(0, end = path.find(STATE_PATH_SEP)))) return {};
    }
    return machineOf(*chain.back()) ? StateChain{} : chain;
}

KINEO_DETAIL_API Texts namesDownFrom(const std::vector<AnimatorState>& states, std::string_view name) {
    Texts names;
    for (const AnimatorState* state : descend({}, states, name)) names.push_back(state->name);
    return names;
}

} // namespace detail

KINEO_DETAIL_API const AnimatorState* leafStateOf(const AnimatorControllerDef& def, std::string_view path) {
    const detail::StateChain chain = detail::follow(def.states, path);
    return chain.empty() ? nullptr : chain.back();
}

KINEO_DETAIL_API AnimatorStep evaluateAnimatorPath(const AnimatorControllerDef& def, std::string_view path,
                                                   const AnimatorParamValues& params, const AnimatorTriggers& triggers,
                                                   bool clipFinished, int frame) {
    using namespace detail;
    AnimatorParamValues values = params;
    for (const AnimatorParam& param : def.parameters) values.emplace(param.name, param.defaultValue);
    const auto holds = [&](const AnimatorCondition& condition) {
        return condition.op == AnimatorOp::Trigger ? triggers.contains(condition.param)
                                                   : compare(condition.op, values[condition.param], condition.value);
    };

    // `outer` leads to the machine whose states the list can go to.
    AnimatorStep step;
    StateChain outer;
    const auto tryList = [&](const std::vector<AnimatorTransition>& list) {
        for (const AnimatorTransition& transition : list) {
            const FrameWindow window = transition.window.value_or(FrameWindow{frame, frame});
            if (step.nextPath || (transition.hasExitTime && !clipFinished) || frame < window.first ||
                frame > window.last || !std::ranges::all_of(transition.conditions, holds))
                continue;
            for (const AnimatorState* state : descend(outer, def.states, transition.to))
                step.nextPath = statePath(step.nextPath.value_or(""), state->name);
            for (const AnimatorCondition& condition : transition.conditions) {
                if (step.nextPath && condition.op == AnimatorOp::Trigger)
                    step.consumedTriggers.push_back(condition.param);
            }
        }
    };
    for (const AnimatorState* state : follow(def.states, path)) {
        tryList(outer.empty() ? def.anyStateTransitions : machineOf(*outer.back())->anyStateTransitions);
        outer.push_back(state);
    }
    while (!outer.empty()) {
        const AnimatorState& state = *outer.back();
        outer.pop_back();
        tryList(state.transitions);
    }
    return step;
}

} // namespace kineo
