// The animator's decisions as pure functions on a controller's plain data. Nothing here needs a registry.
#pragma once

#include <kineo/animator/controller.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kineo {

/// A controller or a sub-machine.
template <class T>
concept AnimatorScope = std::same_as<T, AnimatorControllerDef> || std::same_as<T, AnimatorSubMachine>;

/// Floats and bools (0 or 1) by name. One that is left out has its declared default.
using AnimatorParamValues = std::map<std::string, float, std::less<>>;

/// The triggers that are set.
using AnimatorTriggers = std::set<std::string, std::less<>>;

struct AnimatorStep {
    std::optional<std::string> nextPath{};       ///< A leaf, which may be the current one. None: no transition fired.
    std::vector<std::string> consumedTriggers{}; ///< In the order of the conditions.
};

/// The greatest stop at or below `value` (of equal stops, the last listed); below them all, the lowest (the first
/// listed). Null only if there are no stops.
inline const AnimatorBlendThreshold* selectBlendClip(const AnimatorBlend1D& blend, float value) {
    const AnimatorBlendThreshold *reached = nullptr, *lowest = nullptr;
    for (const AnimatorBlendThreshold& stop : blend.thresholds) {
        if (stop.value <= value && (!reached || stop.value >= reached->value)) reached = &stop;
        if (!lowest || stop.value < lowest->value) lowest = &stop;
    }
    return reached ? reached : lowest;
}

/// The direction at the smallest angle to `value`. On a tie, and so at zero, `current` (one of the blend's) stays, or
/// else the first listed wins. Null only if there are no directions.
inline const AnimatorDirection* selectDirectionClip(const AnimatorDirectionalBlend& blend, Vec2 value,
                                                    const AnimatorDirection* current = nullptr) {
    // Products of floats are exact in doubles, and so the same with or without fused multiply-add.
    const auto dot = [](Vec2 a, Vec2 b) { return double{a.x} * double{b.x} + double{a.y} * double{b.y}; };
    const auto closeness = [&](const AnimatorDirection& each) {
        return dot(each.direction, value) / std::sqrt(dot(each.direction, each.direction));
    };
    const AnimatorDirection* best = current;
    for (const AnimatorDirection& each : blend.directions) {
        if (!best || closeness(each) > closeness(*best)) best = &each;
    }
    return best;
}

namespace detail {

using AnimatorStates = std::vector<AnimatorState>;

template <class = void> const AnimatorState* findState(const AnimatorStates& states, std::string_view name) {
    const auto found =
        std::find_if(states.begin(), states.end(), [&](const AnimatorState& state) { return state.name == name; });
    return found == states.end() ? nullptr : &*found;
}

inline const AnimatorSubMachine* machineOf(const AnimatorState& state) {
    return std::get_if<AnimatorSubMachine>(&state.motion);
}

inline std::string joinPath(const std::string& path, const std::string& name) {
    return path.empty() ? name : path + STATE_PATH_SEP + name;
}

/// The states from `name` down through initial states to a leaf. Empty if one is missing.
template <class = void> std::vector<const AnimatorState*> descend(const AnimatorStates& states, std::string_view name) {
    std::vector<const AnimatorState*> chain{findState(states, name)};
    while (chain.back() != nullptr) {
        const AnimatorSubMachine* machine = machineOf(*chain.back());
        if (machine == nullptr) return chain;
        chain.push_back(findState(machine->states, machine->initialState));
    }
    return {};
}

/// The states along a path, outermost first. Empty unless it ends on a leaf.
template <class = void> std::vector<const AnimatorState*> follow(const AnimatorStates& top, std::string_view path) {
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

/// Any operator but `Trigger`.
constexpr bool compare(AnimatorOp op, float param, float value) {
    switch (op) {
    case AnimatorOp::Gt: return param > value;
    case AnimatorOp::Lt: return param < value;
    case AnimatorOp::Eq: return param == value;
    case AnimatorOp::Neq: return param != value;
    case AnimatorOp::True: return param != 0;
    default: return param == 0;
    }
}

template <class = void>
bool holds(const AnimatorControllerDef& def, const AnimatorCondition& condition, const AnimatorParamValues& params,
           const AnimatorTriggers& triggers) {
    if (condition.op == AnimatorOp::Trigger) return triggers.contains(condition.param);
    if (const auto given = params.find(condition.param); given != params.end())
        return compare(condition.op, given->second, condition.value);
    const auto declared = std::find_if(def.parameters.begin(), def.parameters.end(),
                                       [&](const AnimatorParam& param) { return param.name == condition.param; });
    return compare(condition.op, declared == def.parameters.end() ? 0 : declared->defaultValue, condition.value);
}

} // namespace detail

/// The names from a state down to the leaf that entering it reaches. Empty if a state on the way does not exist.
template <AnimatorScope Scope> std::vector<std::string> enterStatePath(const Scope& scope, std::string_view name) {
    std::vector<std::string> names;
    for (const AnimatorState* state : detail::descend(scope.states, name)) names.push_back(state->name);
    return names;
}

/// The leaf state at a path such as "locomotion/run", or null.
template <class = void> const AnimatorState* leafStateOf(const AnimatorControllerDef& def, std::string_view path) {
    const std::vector<const AnimatorState*> chain = detail::follow(def.states, path);
    return chain.empty() ? nullptr : chain.back();
}

/// One decision from the leaf at `path`. Lists are tried in this order, each from its front: any-state transitions from
/// the outermost machine in, the leaf's own, then those of its containers from the innermost out.
/// `clipFinished` is for exit times, and `frame` for windows.
template <class = void>
AnimatorStep evaluateAnimatorPath(const AnimatorControllerDef& def, std::string_view path,
                                  const AnimatorParamValues& params, const AnimatorTriggers& triggers,
                                  bool clipFinished = false, int frame = 0) {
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
            for (std::size_t level = 0; level < depth; ++level) next = detail::joinPath(next, chain[level]->name);
            for (const AnimatorState* state : target) next = detail::joinPath(next, state->name);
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
