// The fast path: works out a whole block of tweens at once, in loops with no branches.
#pragma once

#include <kineo/tween/detail/motion_block.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace kineo::detail {

/// Where each lane of a block will be after an update, if it has no flags.
struct alignas(16) Forecast {
    /// A longer update would not multiply exactly with a rate.
    static constexpr std::int64_t longestUnits = (1 << 29) - 1;

    Lanes<double> elapsed;
    Lanes<float> value;          ///< Only for lanes that are `midway`.
    Lanes<std::uint32_t> midway; ///< A mask: strictly between the ends of its pass.
    bool allMidway;
};

KINEO_DETAIL_INLINE Forecast forecastLanes(const MotionBlock& block, double units) {
    const Unfused math;
    Forecast ahead;
    Lanes<int> piece;
    Lanes<float> u;
    std::uint32_t all = UINT32_MAX;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        ahead.elapsed[lane] = block.elapsed[lane] + units * block.rate[lane];
        const auto share = std::bit_cast<std::uint32_t>(shareOf(ahead.elapsed[lane], block.length[lane]));
        const std::uint32_t midway = maskOf(share - 1 < std::bit_cast<std::uint32_t>(1.f) - 1);
        const CurvePoint point =
            pointOn({block.firstPiece[lane], block.pieces[lane]}, std::bit_cast<float>(share & midway), math);
        piece[lane] = point.piece;
        u[lane] = point.u;
        ahead.midway[lane] = midway;
        all &= midway;
    }
    ahead.allMidway = all != 0;

    Lanes<CubicPiece> cubic;
    KINEO_DETAIL_UNROLL
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        cubic[lane] = curvePieces[piece[lane]];
        prefetchStream(&block, lane * (sizeof block / laneCount));
    }
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        ahead.value[lane] = mixFloats(block.from[lane], block.to[lane], heightOf(cubic[lane], u[lane], math), math);
    }
    return ahead;
}

#if defined(__x86_64__) && defined(__linux__)
/// The same loops, twice as wide, which give the same bits.
[[gnu::target("avx2")]] inline Forecast forecastWide(const MotionBlock& block, double units) {
    return forecastLanes(block, units);
}
#endif

KINEO_DETAIL_NOINLINE inline Forecast forecast(const MotionBlock& block, double units) {
#if defined(__x86_64__) && defined(__linux__)
    if (__builtin_cpu_supports("avx2")) return forecastWide(block, units);
#endif
    return forecastLanes(block, units);
}

} // namespace kineo::detail
