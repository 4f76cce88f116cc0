#pragma once

#include <kineo/animator/animator.hpp>
#include <kineo/animator/detail/states.hpp>
#include <kineo/animator/evaluate.hpp>
#include <kineo/animator/validate.hpp>
#include <kineo/core/detail/asset_check.hpp>

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace kineo {
namespace detail {

inline constexpr std::size_t maxStateDepth = 32, maxStates = 65'535;
inline constexpr Time longestFade{3600.0};

constexpr AnimatorParamType typeFor(AnimatorOp op) {
    if (op == AnimatorOp::Trigger) return AnimatorParamType::Trigger;
    return op == AnimatorOp::True || op == AnimatorOp::False ? AnimatorParamType::Bool : AnimatorParamType::Float;
}

/// Calls `visit(machine, path, depth)` for the controller, and each sub-machine down to one level past the limit.
template <AnimatorScope Scope, class Visit>
void eachMachine(const Scope& scope, Visit&& visit, const std::string& path = {}, std::size_t depth = 0) {
    visit(scope, path, depth);
    if (depth > maxStateDepth) return;
    for (const AnimatorState& state : scope.states) {
        if (const AnimatorSubMachine* machine = machineOf(state))
            eachMachine(*machine, visit, statePath(path, state.name), depth + 1);
    }
}

class ControllerCheck : public AssetCheck {
public:
    explicit ControllerCheck(const AnimatorControllerDef& def) {
        checkParameters(def.parameters);
        eachMachine(def, [this](const auto& scope, const std::string& path, std::size_t depth) {
            this->checkMachine(scope, path, depth);
        });
    }

private:
    using Names = std::set<std::string_view>;

    void checkParameters(const std::vector<AnimatorParam>& parameters) {
        std::size_t floats = 0, bools = 0, triggers = 0;
        for (const AnimatorParam& param : parameters) {
            ++(param.type == AnimatorParamType::Float  ? floats
               : param.type == AnimatorParamType::Bool ? bools
                                                       : triggers);
            if (param.name.empty()) fault("a parameter has no name");
            if (!types_.emplace(param.name, param.type).second)
                fault("parameter " + quote(param.name) + " is declared twice");
            if (!isFinite(param.defaultValue)) fault("the default of " + quote(param.name) + " is NaN or infinite");
        }
        if (floats > maxFloats) fault("there are more than 16 float parameters");
        if (bools > maxFlags) fault("there are more than 64 bool parameters");
        if (triggers > maxFlags) fault("there are more than 64 trigger parameters");
    }

    template <AnimatorScope Scope> void checkMachine(const Scope& scope, const std::string& path, std::size_t depth) {
        part = path;
        if (depth > maxStateDepth) return fault("sub-machines are nested more than 32 deep");
        const bool wasWithinLimit = stateCount_ <= maxStates;
        if ((stateCount_ += scope.states.size()) > maxStates) {
            if (wasWithinLimit) faults.push_back({{}, "there are more than 65,535 states"});
            return;
        }
        Names siblings;
        for (const AnimatorState& state : scope.states) {
            part = statePath(path, state.name);
            if (state.name.empty()) fault("a state has no name");
            if (state.name.find(STATE_PATH_SEP) != state.name.npos) fault("a state's name must not hold '/'");
            if (!siblings.insert(state.name).second) fault("two states are called " + quote(state.name));
        }
        part = path;
        if (!siblings.contains(scope.initialState)) unknown("unknown initial state", scope.initialState, siblings);
        checkTransitions(scope.anyStateTransitions, siblings);
        for (const AnimatorState& state : scope.states) {
            part = statePath(path, state.name);
            requireFinite(state.speed, "speed");
            if (!state.speedParameter.empty())
                checkUse(state.speedParameter, AnimatorParamType::Float, "speedParameter");
            checkTransitions(state.transitions, siblings);
            checkMotion(state.motion);
        }
    }

    void checkTransitions(const std::vector<AnimatorTransition>& transitions, const Names& siblings) {
        for (const AnimatorTransition& transition : transitions) {
            if (!siblings.contains(transition.to)) unknown("transition to unknown state", transition.to, siblings);
            if (transition.fade < Time{} || transition.fade > longestFade)
                fault("the fade of the transition to " + quote(transition.to) + " must be from 0 to an hour");
            if (transition.window &&
                (transition.window->first < 0 || transition.window->last < transition.window->first)) {
                fault("the window of the transition to " + quote(transition.to) + " needs 0 <= first <= last");
            }
            for (const AnimatorCondition& condition : transition.conditions) {
                checkUse(condition.param, typeFor(condition.op), "its operator");
                requireFinite(condition.value, "a condition's value");
            }
        }
    }

    void checkMotion(const AnimatorMotion& motion) {
        eachClipOf(motion, [this](const std::string& clip) { require(!clip.empty(), "a clip has no name"); });
        if (const auto* spine = std::get_if<AnimatorSpineMotion>(&motion); spine && spine->animation.empty()) {
            fault("the Spine animation has no name");
        }
        if (const auto* blend = std::get_if<AnimatorBlend1D>(&motion)) {
            checkUse(blend->parameter, AnimatorParamType::Float, "a blend");
            if (blend->thresholds.empty()) fault("the blend has no stops");
            for (const AnimatorBlendThreshold& stop : blend->thresholds) {
                requireFinite(stop.value, "a stop's value");
                requireFinite(stop.speed.value_or(1), "a stop's speed");
            }
        }
        if (const auto* blend = std::get_if<AnimatorDirectionalBlend>(&motion)) {
            checkUse(blend->parameterX, AnimatorParamType::Float, "a blend");
            checkUse(blend->parameterY, AnimatorParamType::Float, "a blend");
            if (blend->directions.empty()) fault("the blend has no directions");
            require(blend->hysteresis >= 0 && blend->hysteresis <= 180, "the hysteresis must be from 0 to 180 degrees");
            for (const AnimatorDirection& each : blend->directions) {
                if (each.direction == Vec2{} || !isFinite(each.direction)) {
                    fault("the direction of " + quote(each.clip) + " must be finite and not zero");
                }
            }
        }
        if (const auto* random = std::get_if<AnimatorRandom>(&motion)) {
            bool any = false;
            for (const AnimatorChoice& choice : random->choices) {
                any |= choice.weight > 0;
                if (choice.weight < 0 || !isFinite(choice.weight))
                    fault("the weight of " + quote(choice.clip) + " must be finite and not negative");
            }
            require(any, "a random motion needs a clip whose weight is more than 0");
        }
    }

    void checkUse(const std::string& param, AnimatorParamType needed, const char* user) {
        const auto declared = types_.find(param);
        if (declared == types_.end()) return unknown("unknown parameter", param, types_);
        if (declared->second == needed) return;
        fault("parameter " + quote(param) + " is a " + typeText(declared->second) + ", but " + user + " needs a " +
              typeText(needed));
    }

    std::map<std::string_view, AnimatorParamType> types_;
    std::size_t stateCount_ = 0;
};

} // namespace detail

KINEO_DETAIL_API std::vector<AnimatorFault> validateController(const AnimatorControllerDef& def) {
    detail::ControllerCheck check{def};
    std::vector<AnimatorFault> faults;

    for (auto& [path, problem] : check.faults) faults.push_back({std::move(path), std::move(problem)});
    return faults;
}

KINEO_DETAIL_API Result<void> detail::checkController(const AnimatorControllerDef& def) {
    return ControllerCheck{def}.result();
}

KINEO_DETAIL_API std::vector<std::string> unreachableStates(const AnimatorControllerDef& def) {
    std::vector<std::string> lost;
    detail::eachMachine(def, [&](const auto& scope, const std::string& path, std::size_t /*depth*/) {
        std::map<std::string_view, const AnimatorState*> unseen;
        for (const AnimatorState& state : scope.states) unseen.emplace(state.name, &state);
        std::vector<std::string_view> open{scope.initialState};
        for (const AnimatorTransition& transition : scope.anyStateTransitions) open.emplace_back(transition.to);
        while (!open.empty()) {
            const auto reached = unseen.extract(open.back());
            open.pop_back();
            if (reached.empty()) continue;
            for (const AnimatorTransition& transition : reached.mapped()->transitions) open.emplace_back(transition.to);
        }
        for (const AnimatorState& state : scope.states) {
            if (unseen.contains(state.name)) lost.push_back(detail::statePath(path, state.name));
        }
    });
    return lost;
}

KINEO_DETAIL_API std::vector<std::string> clipsOf(const AnimatorControllerDef& def) {
    std::vector<std::string> clips;
    std::set<std::string_view> seen{""};
    const auto add = [&](const std::string& clip) {
        if (seen.insert(clip).second) clips.push_back(clip);
    };
    detail::eachMachine(def, [&](const auto& scope, const std::string& /*path*/, std::size_t /*depth*/) {
        for (const AnimatorState& state : scope.states) detail::eachClipOf(state.motion, add);
    });
    return clips;
}

} // namespace kineo
