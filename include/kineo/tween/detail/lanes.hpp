// The kernel. A tween that moves has a lane in a block, where each field is an array, so that plain loops vectorise.
#pragma once

#include <kineo/ecs/entity.hpp>
#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/lerp.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace kineo::detail::tweening {

inline constexpr std::size_t laneCount = 16;
template <class T> using Lanes = std::array<T, laneCount>;

/// A bit for each lane.
using LaneSet = std::uint32_t;

template <class Visit> KINEO_DETAIL_INLINE void forEachLane(LaneSet lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

#if defined(__x86_64__) && defined(__linux__)
template <auto Loops, class... Args> [[gnu::target("avx2")]] auto runWithAvx2(Args&... args) {
    return Loops(args...);
}
#endif

/// Runs `Loops`, which is always inlined, with the widest vectors that the CPU has. The bits are the same.
template <auto Loops, class... Args> auto runVectorised(Args&... args) {
#if defined(__x86_64__) && defined(__linux__)
    if (__builtin_cpu_supports("avx2")) return runWithAvx2<Loops>(args...);
#endif
    return Loops(args...);
}

/// One lane counts at most this many passes, so that they fit an `int`.
inline constexpr std::int64_t passesOfLane = 1 << 30;

/// A curve of the table, and what a loop does with it, in one word.
constexpr std::uint32_t styleOf(EasingType curve, LoopMode loop, bool mirrored) {
    const PieceSpan pieces = piecesOf(curve);
    return pieces.first | std::uint32_t{pieces.count} << 16 | (loop == LoopMode::PingPong ? 1U << 24 : 0) |
           (loop == LoopMode::Yoyo ? 1U << 25 : 0) | (mirrored ? 1U << 26 : 0);
}

/// Doubles hold the fine times, as SSE2 cannot convert 64-bit integers. They are exact at speed 1, and at any other
/// speed for 75 hours.
struct alignas(32) Block {
    Block() { length.fill(1); }

    Lanes<double> along{}; ///< Through all its passes. A lane stops before this reaches 0 or `limit`.
    Lanes<double> limit{};
    Lanes<double> length; ///< Of one pass. It is above zero.
    Lanes<float> rate{};  ///< Negative while it plays backward.
    Lanes<std::uint32_t> style{};
    Lanes<Entity> entity{};
    Lanes<std::uint32_t> node{}, extra{};
    Lanes<std::array<Parts, 2>> ends{};
};

/// Where each lane is on its curve, as in `Point`.
struct alignas(32) Progress {
    Lanes<double> along;
    Lanes<float> time, height;
    Lanes<std::uint32_t> swapped;
};

/// Moves the first `count` lanes by their time `units`, but for those that would stop, which it returns.
KINEO_DETAIL_INLINE LaneSet advanceLanes(Block& block, const Lanes<double>& units, std::size_t count) {
    Lanes<double> next;
    Lanes<std::uint32_t> stops;
    std::uint32_t any = 0;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        next[lane] = block.along[lane] + units[lane] * block.rate[lane]; // the product is exact
        const auto behind = std::bit_cast<std::int32_t>(static_cast<float>(next[lane]));
        const auto ahead = std::bit_cast<std::int32_t>(static_cast<float>(block.limit[lane] - next[lane]));
        any |= stops[lane] = maskOf((behind < ahead ? behind : ahead) <= 0);
    }
    LaneSet stopped = 0;
    for (std::size_t lane = 0; any != 0 && lane < laneCount; ++lane) {
        if (stops[lane] == 0) continue;
        next[lane] = block.along[lane];
        stopped |= lane < count ? 1U << lane : 0;
    }
    block.along = next;
    return stopped;
}

KINEO_DETAIL_INLINE void progressOf(const Block& block, Progress& out) {
    constexpr auto one = std::bit_cast<std::uint32_t>(1.f);
    const Unfused math;
    Progress progress;
    Lanes<int> piece;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const double length = block.length[lane];
        const auto pass = static_cast<std::int32_t>(block.along[lane] / length);
        const double elapsed = block.along[lane] - math.timesWide(pass, length);
        const std::uint32_t style = block.style[lane], odd = static_cast<std::uint32_t>(pass) & 1, mirrored = style >> 26;
        const std::uint32_t reflected = (odd & style >> 25) ^ mirrored;
        progress.swapped[lane] = (odd & style >> 24) ^ mirrored;
        progress.along[lane] = std::fabs(static_cast<std::int32_t>(reflected) * length - elapsed);
        const auto share = std::bit_cast<std::uint32_t>(shareOf(progress.along[lane], length));
        const std::uint32_t time = share < one ? share : one - 1;
        const std::uint32_t atEnd = reflected & maskOf(std::bit_cast<std::uint32_t>(static_cast<float>(elapsed)) == 0);
        progress.time[lane] = std::bit_cast<float>(time + atEnd);
        const float pieces = math.times(std::bit_cast<float>(time), static_cast<float>(static_cast<int>(style >> 16 & 255)));
        piece[lane] = static_cast<int>(pieces);
        progress.height[lane] = pieces - static_cast<float>(piece[lane]);
        piece[lane] += static_cast<int>(style & 0xffff);
    }
    Lanes<CubicPiece> cubics;
    KINEO_DETAIL_UNROLL
    for (std::size_t lane = 0; lane < laneCount; ++lane) cubics[lane] = curvePieces[piece[lane]];
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const auto time = std::bit_cast<std::uint32_t>(progress.time[lane]);
        const auto height = std::bit_cast<std::uint32_t>(heightOf(cubics[lane], progress.height[lane], math));
        const std::uint32_t midway = maskOf(time - 1 < one - 1);
        out.height[lane] = std::bit_cast<float>((height & midway) | (time & ~midway));
    }
    out.along = progress.along;
    out.time = progress.time;
    out.swapped = progress.swapped;
}

/// `mix` for each of four floats, whose differences are finite.
KINEO_DETAIL_INLINE Parts mixParts(const Parts& from, const Parts& to, const Weights& weights, Unfused math) {
    Parts mixed;
    for (std::size_t part = 0; part < mixed.size(); ++part)
        mixed[part] = mixFloats(from[part], to[part], weights[part], math);
    return mixed;
}

/// Replaces the heights of straight lines by those of béziers, which are valid. A few halvings and then Newton's method
/// serve all lanes at once. A lane for which that may be 2e-6 out, as near a vertical tangent, is searched for alone.
template <std::size_t Count>
KINEO_DETAIL_INLINE void bendHeights(const std::array<CubicBezier, Count>& curves, std::array<float, Count>& heights) {
    const Unfused math;
    const auto cubic = [&](float first, float second, float s) {
        const float c = math.times(3, first), b = math.times(3, second) - c - c, a = 1 - b - c;
        const float inner = b + math.times(a, s), middle = c + math.times(inner, s);
        return std::array{math.times(middle, s), middle + math.times(inner + math.times(a, s), s)}; // and its slope
    };
    std::array<float, Count> x1, x2, s, found, doubt;
    const std::array<float, Count> times = heights;
    for (std::size_t lane = 0; lane < Count; ++lane) {
        x1[lane] = curves[lane].x1;
        x2[lane] = curves[lane].x2;
        s[lane] = 0.5f;
    }
    for (const float step : {0x1p-2f, 0x1p-3f, 0x1p-4f, 0x1p-5f, 0x1p-6f, 0x1p-7f}) {
        for (std::size_t lane = 0; lane < Count; ++lane)
            s[lane] += std::copysign(step, times[lane] - cubic(x1[lane], x2[lane], s[lane])[0]);
    }
    for (int round = 0; round < 3; ++round) {
        for (std::size_t lane = 0; lane < Count; ++lane) {
            const auto x = cubic(x1[lane], x2[lane], s[lane]);
            s[lane] += (times[lane] - x[0]) / (std::fabs(x[1]) + 1e-4f);
        }
    }
    for (std::size_t lane = 0; lane < Count; ++lane) {
        const auto x = cubic(x1[lane], x2[lane], s[lane]), y = cubic(curves[lane].y1, curves[lane].y2, s[lane]);
        const float miss = std::fabs(times[lane] - x[0]) + math.times(times[lane], 4e-7f);
        found[lane] = y[0];
        doubt[lane] = math.times(miss, std::fabs(y[1]) + 0.02f) - math.times(x[1], 2e-6f);
    }
    for (std::size_t lane = 0; lane < Count; ++lane) {
        const bool sure = doubt[lane] < 0 && times[lane] > 0 && times[lane] < 1;
        heights[lane] = sure ? found[lane] : curves[lane](times[lane]);
    }
}

} // namespace kineo::detail::tweening
