// The motion of a shake or a punch: smooth swings from side to side, which die away.
#pragma once

#include <kineo/tween/lerp.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace kineo::detail::tweening {

struct Shake {
    unsigned swings = 1, seed = 0;
    bool punch = false; ///< All axes move together, and the first swing is the whole strength.

    /// Each axis as a share of the strength, for a `time` from 0 to 1. `fade` gives the share that is lost by a time.
    template <class Curve> KINEO_DETAIL_INLINE Weights at(float time, const Curve& fade, Unfused math) const {
        if (time == 0 || time == 1) return {};
        const double along = math.timesWide(time, swings) + 0.5;
        const auto turn = static_cast<unsigned>(along);
        auto within = static_cast<float>(along - turn);
        // The first and last moves start or end at rest, so they take half as long as a swing.
        if (turn == 0) within += within - 1;
        if (turn == swings) within += within;
        const float smooth = math.times(math.times(within, within), 3 - (within + within));
        const auto reach = [&](unsigned point, float weight) {
            if (point - 1 >= swings) return 0.f;
            const float left = 1 - fade(static_cast<float>(point - 1) / static_cast<float>(swings));
            return math.times(left, point % 2 == 1 ? weight : -weight);
        };
        const float leaving = reach(turn, 1 - smooth), arriving = reach(turn + 1, smooth);
        const Weights first = sizesAt(turn), second = sizesAt(turn + 1);
        const std::uint64_t sides = punch ? 0 : noiseAt(0);
        Weights weights;
        for (unsigned axis = 0; axis < 4; ++axis) {
            const float weight = math.times(leaving, first[axis]) + math.times(arriving, second[axis]);
            const unsigned side = std::array{1U, 2U, 4U, 8U}[axis] & static_cast<unsigned>(sides >> 40);
            weights[axis] = std::bit_cast<float>(std::bit_cast<unsigned>(weight) ^ maskOf(side != 0) << 31);
        }
        return weights;
    }

private:
    std::uint64_t noiseAt(unsigned turn) const {
        const std::uint64_t mixed = ((std::uint64_t{seed} << 32 | turn) + gather) * scatter;
        return (mixed ^ mixed >> 32) * gather;
    }

    /// The size of a turning point on each axis before it fades: from half of the strength to all of it.
    KINEO_DETAIL_INLINE Weights sizesAt(unsigned turn) const {
        if (punch && (seed == 0 || turn == 1)) return evenly(1);
        const auto noise = static_cast<unsigned>(noiseAt(turn) >> 32);
        const unsigned bytes = punch ? (noise >> 24) * 0x0101'0101 : noise;
        Weights sizes;
        for (unsigned axis = 0; axis < 4; ++axis) {
            const unsigned byte = bytes * std::array{1U, 1U << 8, 1U << 16, 1U << 24}[axis] >> 24;
            sizes[axis] = std::bit_cast<float>(std::bit_cast<unsigned>(0.5f) | byte << 15);
        }
        return sizes;
    }
};

void visitFields(const Shake& shake, auto& field) {
    field("swings", shake.swings);
    field("seed", shake.seed);
    field("punch", shake.punch);
}

} // namespace kineo::detail::tweening
