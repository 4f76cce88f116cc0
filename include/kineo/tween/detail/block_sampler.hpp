// The fast path: works out the clocks, curves and values of 64 tweens at once, in loops with no branches.
#pragma once

#include <kineo/tween/detail/motion_block.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace kineo::detail {

#if defined(__x86_64__) && defined(__linux__)
template <auto Loops, class... Args> [[gnu::target("avx2")]] auto runWithAvx2(const Args&... args) {
    return Loops(args...);
}
#endif

/// Runs `Loops`, which is always inlined, with the widest vectors that the CPU has. The bits are the same.
template <auto Loops, class... Args> KINEO_DETAIL_NOINLINE auto runVectorised(const Args&... args) {
#if defined(__x86_64__) && defined(__linux__)
    if (__builtin_cpu_supports("avx2")) return runWithAvx2<Loops>(args...);
#endif
    return Loops(args...);
}

/// Where the lanes of a block will be after an update, if they neither begin nor end a pass in it.
struct alignas(16) BlockSample {
    /// A longer update would not multiply exactly with a rate.
    static constexpr std::int64_t longestUnits = (1 << 29) - 1;

    Lanes<double> along;
    Lanes<float> time;   ///< The share of the curve that is behind, or 0 for a lane that is not `midway`.
    Lanes<float> height; ///< Of the curve.
    LaneValues values;   ///< Only the first part is filled in here.
    LaneSet midway;      ///< The lanes that are strictly between the ends of their curve.
};

/// `share` if it is strictly between 0 and 1, and otherwise 0.
KINEO_DETAIL_INLINE float midwayTime(float share) {
    const auto bits = std::bit_cast<std::uint32_t>(share);
    return std::bit_cast<float>(bits & maskOf(bits - 1 < std::bit_cast<std::uint32_t>(1.f) - 1));
}

/// Fills in the heights and values for the times in `sample`.
KINEO_DETAIL_INLINE void sampleCurves(const MotionBlock& block, BlockSample& sample) {
    const Unfused math;
    Lanes<int> piece;
    Lanes<float> u;
    std::uint32_t anyAtEnd = 0;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const CurvePoint point = pointOn({block.firstPiece[lane], block.pieces[lane]}, sample.time[lane], math);
        piece[lane] = point.piece;
        u[lane] = point.u;
        anyAtEnd |= maskOf(std::bit_cast<std::uint32_t>(sample.time[lane]) == 0);
    }
    Lanes<CubicPiece> cubic;
    KINEO_DETAIL_UNROLL
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        cubic[lane] = curvePieces[piece[lane]];
        prefetchStream(&block, lane * (sizeof block / laneCount));
    }
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        sample.height[lane] = heightOf(cubic[lane], u[lane], math);
        sample.values[0][lane] = mixFloats(block.from[lane], block.to[lane], sample.height[lane], math);
    }
    sample.midway = allLanes;
    if (anyAtEnd != 0) sample.midway = ~lanesWhere(std::bit_cast<Lanes<std::uint32_t>>(sample.time), UINT32_MAX, 0U);
}

/// `units` is the time that passes for each lane.
KINEO_DETAIL_INLINE BlockSample sampleAllLanes(const MotionBlock& block, const Lanes<double>& units) {
    BlockSample sample;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        sample.along[lane] = block.along[lane] + units[lane] * block.rate[lane];
        sample.time[lane] = midwayTime(shareOf(sample.along[lane], block.length[lane]));
    }
    sampleCurves(block, sample);
    return sample;
}

/// The same for a few lanes, one by one, which is quicker where most of a block waits.
inline BlockSample sampleSomeLanes(const MotionBlock& block, const Lanes<double>& units, LaneSet lanes) {
    const Unfused math;
    BlockSample sample;
    LaneSet midway = 0;
    prefetchStreamBytes(&block, sizeof block);
    forEachLane(lanes, [&](std::size_t lane) {
        const double along = sample.along[lane] = block.along[lane] + units[lane] * block.rate[lane];
        const float time = sample.time[lane] = midwayTime(shareOf(along, block.length[lane]));
        const CurvePoint point = pointOn({block.firstPiece[lane], block.pieces[lane]}, time, math);
        const float height = sample.height[lane] = heightOf(curvePieces[point.piece], point.u, math);
        sample.values[0][lane] = mixFloats(block.from[lane], block.to[lane], height, math);
        midway |= static_cast<LaneSet>(time != 0) << lane;
    });
    sample.midway = midway;
    return sample;
}

/// For a block whose clocks have been moved on already. It leaves `along` out.
KINEO_DETAIL_INLINE BlockSample sampleGathered(const MotionBlock& block) {
    BlockSample sample;
    for (std::size_t lane = 0; lane < laneCount; ++lane)
        sample.time[lane] = midwayTime(shareOf(block.along[lane], block.length[lane]));
    sampleCurves(block, sample);
    return sample;
}

/// One of the further parts of every lane.
KINEO_DETAIL_INLINE Lanes<float> mixLanes(const Lanes<float>& from, const Lanes<float>& to,
                                          const Lanes<float>& height) {
    const Unfused math;
    Lanes<float> values;
    for (std::size_t lane = 0; lane < laneCount; ++lane)
        values[lane] = mixFloats(from[lane], to[lane], height[lane], math);
    return values;
}

} // namespace kineo::detail
