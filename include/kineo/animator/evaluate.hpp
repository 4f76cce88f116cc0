// The animator's decisions as pure functions on a controller's plain data. Nothing here needs a registry.
#pragma once

#include <kineo/animator/controller.hpp>
#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/detail/trigonometry.hpp>

#include <cmath>
#include <concepts>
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

/// The direction at the smallest angle to `value`, or of equals the first listed. But `current` (one of the blend's)
/// stays at zero, and until another is nearer by the blend's `hysteresis`. Null only if there are no directions.
inline const AnimatorDirection* selectDirectionClip(const AnimatorDirectionalBlend& blend, Vec2 value,
                                                    const AnimatorDirection* current = nullptr) {
    // Products of floats are exact in doubles, and so the same with or without fused multiply-add.
    const auto dot = [](Vec2 a, Vec2 b) { return double{a.x} * double{b.x} + double{a.y} * double{b.y}; };
    const auto closeness = [&](const AnimatorDirection& each) {
        return dot(each.direction, value) / std::sqrt(dot(each.direction, each.direction));
    };
    const AnimatorDirection* best = current;
    double nearest = current ? closeness(*current) : 0;
    for (const AnimatorDirection& each : blend.directions) {
        if (const double own = closeness(each); !best || own > nearest) best = &each, nearest = own;
    }
    const auto angle = [&](Vec2 way) {
        return std::fabs(detail::degreesOf(dot({-way.y, way.x}, value), dot(way, value)));
    };
    return current && best != current && angle(current->direction) - angle(best->direction) < blend.hysteresis ? current
                                                                                                               : best;
}

namespace detail {
KINEO_DETAIL_API std::vector<std::string> namesDownFrom(const std::vector<AnimatorState>& states,
                                                        std::string_view name);
}

/// The names from a state down to the leaf that entering it reaches. Empty if a state on the way does not exist.
template <AnimatorScope Scope> std::vector<std::string> enterStatePath(const Scope& scope, std::string_view name) {
    return detail::namesDownFrom(scope.states, name);
}

/// The leaf state at a path such as "locomotion/run", or null.
KINEO_DETAIL_API const AnimatorState* leafStateOf(const AnimatorControllerDef& def, std::string_view path);

/// One decision from the leaf at `path`. Lists are tried in this order, each from its front: any-state transitions from
/// the outermost machine in, the leaf's own, then those of its containers from the innermost out.
/// `clipFinished` is for exit times, and `frame` for windows.
KINEO_DETAIL_API AnimatorStep evaluateAnimatorPath(const AnimatorControllerDef& def, std::string_view path,
                                                   const AnimatorParamValues& params, const AnimatorTriggers& triggers,
                                                   bool clipFinished = false, int frame = 0);

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/animator/detail/evaluation.hpp>
#endif
