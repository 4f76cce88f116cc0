// The motion of a shake or a punch: smooth swings from side to side, which die away.
#pragma once

#include <kineo/tween/detail/tween_fields.hpp>
#include <kineo/tween/easing.hpp>
#include <kineo/tween/lerp.hpp>

#include <cstddef>
#include <cstdint>

namespace kineo::detail {

/// The side and size of a turning point (from 1), before it fades: from half of the strength to all of it.
inline float swingAt(const ShakePattern& pattern, std::int64_t turn, std::size_t axis) {
    const std::uint64_t noise = hashOf(pattern.seed, pattern.punch ? 0 : axis, turn);
    const bool flipped = !pattern.punch && (hashOf(pattern.seed, axis) >> 40 & 1) != 0;
    const bool whole = pattern.punch && (pattern.seed == 0 || turn == 1);
    const float size = whole ? 1 : static_cast<float>(noise >> 48 | 0x1'0000) * 0x1p-17f;
    return (turn % 2 == 1) != flipped ? size : -size;
}

/// Each axis as a share of the strength, for `t` from 0 to 1. `fade` gives the share that is lost by some time.
template <class Curve> Weights shakeWeights(const ShakePattern& pattern, float t, const Curve& fade) {
    if (t == 0 || t == 1) return {};
    const std::uint32_t swings = pattern.swings;
    const double along = product(t, swings) + 0.5;
    const auto turn = static_cast<std::int64_t>(along);
    double within = along - static_cast<double>(turn);
    // The first and last moves start or end at rest, so they take half as long as a swing.
    if (turn == 0) within = 2 * within - 1;
    if (turn == swings) within *= 2;
    const float smooth = ease(EasingType::EaseInOutSine, static_cast<float>(within));
    const auto sizeAt = [&](std::int64_t point) {
        return point == 0 || point > swings ? 0 : 1 - fade(static_cast<float>(point - 1) / static_cast<float>(swings));
    };
    const float left = sizeAt(turn), next = sizeAt(turn + 1);
    const Unfused math;
    Weights weights{};
    for (std::size_t axis = 0; axis < weights.size(); ++axis) {
        weights[axis] = mixFloats(math.times(left, swingAt(pattern, turn, axis)),
                                  math.times(next, swingAt(pattern, turn + 1, axis)), smooth, math);
    }
    return weights;
}

} // namespace kineo::detail
