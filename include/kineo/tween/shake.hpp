// The motion of a shake or a punch: smooth swings from side to side, which die away.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/tween/easing.hpp>
#include <kineo/tween/lerp.hpp>

#include <cstddef>
#include <cstdint>

namespace kineo::detail {

struct Wobble {
    std::uint32_t swings = 0; ///< 0: the tween is no shake.
    std::uint32_t seed = 0;
    bool punch = false; ///< All axes move together, and the first swing is the whole strength.

    /// The side and size of a turning point (from 1), before it fades: from half of the strength to all of it.
    double reach(std::int64_t turn, std::size_t axis) const {
        const std::uint64_t noise = hashOf(seed, punch ? 0 : axis, turn);
        const bool flipped = !punch && (hashOf(seed, axis) >> 40 & 1) != 0;
        const bool whole = punch && (seed == 0 || turn == 1);
        const double size = whole ? 1 : static_cast<double>(noise >> 48 | 0x1'0000) * 0x1p-17;
        return (turn % 2 == 1) != flipped ? size : -size;
    }

    /// Each axis as a share of the strength. `fade` gives the share that is lost by some `Progress`.
    template <class Curve> Weights at(Progress progress, const Curve& fade) const {
        // The first and last moves start or end at rest, so they take half as long as a swing.
        const std::int64_t along = progress * swings + fullProgress / 2, turn = along >> progressBits;
        Progress within = along & (fullProgress - 1);
        if (turn == 0) within = 2 * within - fullProgress;
        if (turn == swings) within *= 2;
        const double smooth = tableCurve(EasingType::EaseInOutSine, within);
        const auto sizeAt = [&](std::int64_t point) {
            if (point == 0 || point > swings) return 0.0;
            return point == 1 ? 1.0 : 1 - fade((point - 1) * fullProgress / swings);
        };
        const double leaving = sizeAt(turn) * (1 - smooth), nearing = sizeAt(turn + 1) * smooth;
        Weights weights{};
        for (std::size_t axis = 0; axis < weights.size(); ++axis) {
            weights[axis] = product(leaving, reach(turn, axis)) + product(nearing, reach(turn + 1, axis));
        }
        return weights;
    }
};

void visitFields(const Wobble& wobble, auto& field) {
    field("swings", wobble.swings);
    field("seed", wobble.seed);
    field("punch", wobble.punch);
}

} // namespace kineo::detail
