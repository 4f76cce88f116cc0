// The fast path: works out the clocks, curves and values of 64 tweens at once, in loops with no branches.
#pragma once

#include <kineo/tween/detail/motion_block.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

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

/// Added to the distance of `prefetchStream`, it leads to the same place three blocks on.
inline constexpr std::size_t prefetchLead = 3 * sizeof(MotionBlock) - 8192;

/// Returns the piece of the table that each lane's time falls in, and fills in `midway`. It leaves in `height` how far
/// through its piece the lane is.
KINEO_DETAIL_INLINE Lanes<int> findPieces(const MotionBlock& block, BlockSample& sample, Unfused math) {
    Lanes<int> pieces;
    std::uint32_t anyAtEnd = 0;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const CurvePoint point = pointOn({block.firstPiece[lane], block.pieces[lane]}, sample.time[lane], math);
        pieces[lane] = point.piece;
        sample.height[lane] = point.u;
        anyAtEnd |= maskOf(std::bit_cast<std::uint32_t>(sample.time[lane]) == 0);
    }
    sample.midway = allLanes;
    if (anyAtEnd != 0) sample.midway = ~lanesWhere(std::bit_cast<Lanes<std::uint32_t>>(sample.time), UINT32_MAX, 0U);
    return pieces;
}

/// The `CubicPiece` of each lane, with an array for each coefficient.
struct LaneCubics {
    Lanes<float> c0, c1, c2, c3;

    /// Fills in four lanes. Compilers do not find these shuffles by themselves.
    KINEO_DETAIL_INLINE void fetch(const Lanes<int>& pieces, std::size_t first) {
#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 12)
        using Four [[gnu::vector_size(16)]] = float;
        const auto row = [&](std::size_t lane) { return std::bit_cast<Four>(curvePieces[pieces[first + lane]]); };
        const auto put = [&](Lanes<float>& column, Four values) {
            std::memcpy(&column[first], &values, sizeof values);
        };
        const Four a = row(0), b = row(1), c = row(2), d = row(3);
        const Four lowAb = __builtin_shufflevector(a, b, 0, 4, 1, 5),
                   highAb = __builtin_shufflevector(a, b, 2, 6, 3, 7);
        const Four lowCd = __builtin_shufflevector(c, d, 0, 4, 1, 5),
                   highCd = __builtin_shufflevector(c, d, 2, 6, 3, 7);
        put(c0, __builtin_shufflevector(lowAb, lowCd, 0, 1, 4, 5));
        put(c1, __builtin_shufflevector(lowAb, lowCd, 2, 3, 6, 7));
        put(c2, __builtin_shufflevector(highAb, highCd, 0, 1, 4, 5));
        put(c3, __builtin_shufflevector(highAb, highCd, 2, 3, 6, 7));
#else
        for (std::size_t lane = first; lane < first + 4; ++lane) {
            const CubicPiece& piece = curvePieces[pieces[lane]];
            c0[lane] = piece.c0;
            c1[lane] = piece.c1;
            c2[lane] = piece.c2;
            c3[lane] = piece.c3;
        }
#endif
    }
};

/// Fills in the heights and values for the times in `sample`.
KINEO_DETAIL_INLINE void sampleCurves(const MotionBlock& block, BlockSample& sample) {
    constexpr std::size_t laneBytes = (sizeof block - MotionBlock::coldBytes) / laneCount;
    const Unfused math;
    const Lanes<int> pieces = findPieces(block, sample, math);
    LaneCubics cubics;
    for (std::size_t first = 0; first < laneCount; first += 4) {
        cubics.fetch(pieces, first);
        KINEO_DETAIL_UNROLL
        for (std::size_t line = 0; line < 4 * laneBytes; line += 64)
            prefetchStream(&block, prefetchLead + first * laneBytes + line);
    }
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const CubicPiece cubic{cubics.c0[lane], cubics.c1[lane], cubics.c2[lane], cubics.c3[lane]};
        sample.height[lane] = heightOf(cubic, sample.height[lane], math);
        sample.values[0][lane] = mixFloats(block.from[lane], block.to[lane], sample.height[lane], math);
    }
}

/// `units` is the time that passes for each lane.
KINEO_DETAIL_INLINE void sampleClocks(const MotionBlock& block, const Lanes<double>& units, BlockSample& sample) {
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        sample.along[lane] = block.along[lane] + units[lane] * block.rate[lane];
        sample.time[lane] = midwayTime(shareOf(sample.along[lane], block.length[lane]));
    }
}

KINEO_DETAIL_INLINE BlockSample sampleAllLanes(const MotionBlock& block, const Lanes<double>& units) {
    BlockSample sample;
    sampleClocks(block, units, sample);
    sampleCurves(block, sample);
    return sample;
}

/// The same with the heights and values of `lanes` only, which is quicker where most of a block waits or has no curve
/// of the table.
KINEO_DETAIL_INLINE BlockSample sampleSomeLanes(const MotionBlock& block, const Lanes<double>& units,
                                                const LaneSet& lanes) {
    const Unfused math;
    BlockSample sample;
    sampleClocks(block, units, sample);
    const Lanes<int> pieces = findPieces(block, sample, math);
    prefetchStreamBytes(&block, sizeof block - block.coldBytes);
    for (LaneSet left = lanes; left != 0; left &= left - 1) {
        const std::size_t lane = lowestLane(left);
        sample.height[lane] = heightOf(curvePieces[pieces[lane]], sample.height[lane], math);
    }
    for (std::size_t lane = 0; lane < laneCount; ++lane)
        sample.values[0][lane] = mixFloats(block.from[lane], block.to[lane], sample.height[lane], math);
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

/// One part of every lane.
KINEO_DETAIL_INLINE Lanes<float> mixLanes(const Lanes<float>& from, const Lanes<float>& to,
                                          const Lanes<float>& height) {
    const Unfused math;
    Lanes<float> values;
    for (std::size_t lane = 0; lane < laneCount; ++lane)
        values[lane] = mixFloats(from[lane], to[lane], height[lane], math);
    return values;
}

} // namespace kineo::detail
