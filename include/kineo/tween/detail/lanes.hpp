// The kernel. A tween that moves has a lane in a block, where each field is an array, so that plain loops vectorise.
#pragma once

#include <kineo/tween/detail/any_value.hpp>
#include <kineo/tween/detail/shake.hpp>
#include <kineo/tween/detail/spring.hpp>
#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/lerp.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace kineo::detail::tweening {

inline constexpr unsigned laneCount = 32;
template <class T> using Lanes = std::array<T, laneCount>;

/// A bit for each lane.
using LaneSet = unsigned;

/// `count` is at least 1.
constexpr LaneSet firstLanes(unsigned count) {
    return UINT32_MAX >> (32 - count);
}

template <class Visit> KINEO_DETAIL_INLINE void forEachLane(LaneSet lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

#if defined(__x86_64__) && defined(__linux__)
template <auto Loops, class... Args> [[gnu::target("avx2")]] auto runWithAvx2(Args& __restrict... args) {
    return Loops(args...);
}
#endif

/// Runs `Loops`, which is always inlined, with the widest vectors that the CPU has. The bits are the same.
template <auto Loops, class... Args> auto runVectorised(Args& __restrict... args) {
#if defined(__x86_64__) && defined(__linux__)
    if (__builtin_cpu_supports("avx2")) return runWithAvx2<Loops>(args...);
#endif
    return Loops(args...);
}

/// One lane counts at most this many passes, so that they fit an `int`.
inline constexpr Count passesOfLane = 1 << 30;

inline bool isTabled(const Easing& easing) {
    return EasingParts::isNamed(easing) && EasingParts::type(easing) <= EasingType::Step;
}

/// What a clock counts in an update, for a lane. One too long to multiply exactly stops every lane that moves.
inline double unitsOf(Time span) {
    return span.units() < 1 << 29 ? wide(span.units()) : 1e24;
}

/// A curve of the table, and what a loop does with it, in one word: its first piece in 16 bits, the number of its
/// pieces in 8, and then a bit each for swapping, reflecting and mirroring.
inline unsigned styleOf(const Easing& easing, LoopMode loop, bool mirrored) {
    const unsigned curve = isTabled(easing) ? static_cast<unsigned>(EasingParts::type(easing)) : 0;
    const unsigned first = firstPieces[curve];
    return first | (firstPieces[curve + 1] - first) << 16 | (loop == PingPong ? 1U << 24 : 0) |
           (loop == Yoyo ? 1U << 25 : 0) | (mirrored ? 1U << 26 : 0);
}

struct Node;

/// Doubles hold the fine times, as SSE2 cannot convert 64-bit integers. They are exact at speed 1, and at any other
/// speed for 75 hours.
struct alignas(32) Block {
    Block() {
        length.fill(1);
        along.fill(0.5);
        limit.fill(1);
    }

    Lanes<double> along{}; ///< Through all its passes. A lane stops before this reaches 0 or `limit`.
    Lanes<double> limit{};
    Lanes<double> length; ///< Of one pass. It is above zero.
    Lanes<float> rate{};  ///< Negative while it plays backward.
    Lanes<unsigned> style{};
    Lanes<Entity> entity{};
    Lanes<float> from{}, to{}; ///< The first floats of `ends`, so that a lane of one float reads nothing after these.
    Lanes<Node*> node{};
    Lanes<SmallEnds> ends{};
    Lanes<CubicBezier> bezier{};

    KINEO_DETAIL_INLINE void setEnds(unsigned lane, const SmallEnds& both) {
        ends[lane] = both;
        from[lane] = both[0][0];
        to[lane] = both[1][0];
    }
};

/// Where each lane is on its curve, as in `Point`.
struct alignas(32) Progress {
    Lanes<double> along;
    Lanes<float> time, height;
    Lanes<unsigned> swapped;
};

/// Moves the lanes by their time `units`, but for those that would stop, which it returns.
KINEO_DETAIL_INLINE LaneSet advanceLanes(Block& block, const Lanes<double>& units) {
    Lanes<unsigned> stops;
    unsigned any = 0;
    for (unsigned lane = 0; lane < laneCount; ++lane) {
        const double along = block.along[lane], step = units[lane] * block.rate[lane], next = along + step; // exact
        const auto behind = std::bit_cast<int>(static_cast<float>(next));
        const auto ahead = std::bit_cast<int>(static_cast<float>(block.limit[lane] - next));
        const int goes = (behind < ahead ? behind : ahead) > 0;
        block.along[lane] = along + goes * step;
        any |= stops[lane] = goes == 0;
    }
    LaneSet stopped = 0;
    for (unsigned lane = 0; any != 0 && lane < laneCount; ++lane) stopped |= stops[lane] << lane;
    return stopped;
}

/// Without `Loops`, every lane is in its first pass and not mirrored.
template <bool Loops> KINEO_DETAIL_INLINE void findProgress(const Block& block, Progress& progress) {
    constexpr auto one = bitsOf(1);
    const Unfused math;
    Lanes<int> piece;
    for (unsigned lane = 0; lane < laneCount; ++lane) {
        const double length = block.length[lane];
        const int pass = Loops ? static_cast<int>(block.along[lane] / length) : 0;
        const double elapsed = block.along[lane] - (Loops ? math.timesWide(pass, length) : 0);
        const unsigned style = block.style[lane], odd = static_cast<unsigned>(pass) & 1,
                       mirrored = Loops ? style >> 26 : 0;
        const unsigned reflected = (odd & style >> 25) ^ mirrored;
        progress.swapped[lane] = (odd & style >> 24) ^ mirrored;
        progress.along[lane] = Loops ? std::fabs(static_cast<int>(reflected) * length - elapsed) : elapsed;
        const auto share = bitsOf(static_cast<float>(progress.along[lane]) / static_cast<float>(length));
        const unsigned time = share < one ? share : one - 1;
        const unsigned atEnd = reflected & maskOf(bitsOf(static_cast<float>(elapsed)) == 0);
        progress.time[lane] = floatOf(time + atEnd);
        const float pieces = math.times(floatOf(time), static_cast<float>(static_cast<int>(style >> 16 & 255)));
        piece[lane] = static_cast<int>(pieces);
        progress.height[lane] = pieces - static_cast<float>(piece[lane]);
        piece[lane] += static_cast<int>(style & 0xffff);
    }
    Lanes<CubicPiece> cubics;
    const CubicPiece* const table = curvePieces();
    KINEO_DETAIL_UNROLL
    for (unsigned lane = 0; lane < laneCount; ++lane) cubics[lane] = table[piece[lane]];
    for (unsigned lane = 0; lane < laneCount; ++lane) {
        const float time = progress.time[lane];
        progress.height[lane] =
            choose(bitsOf(time) - 1 < one - 1, heightOf(cubics[lane], progress.height[lane], math), time);
    }
}

inline Progress progressOf(const Block& block, bool loops) {
    Progress progress;
    loops ? runVectorised<findProgress<true>>(block, progress) : runVectorised<findProgress<false>>(block, progress);
    return progress;
}

/// The constants of a block of springs, and where those have got to.
struct SpringLanes {
    Lanes<double> turns;
    Lanes<float> decay, spread;
    Lanes<SpringFactors> now;
};

KINEO_DETAIL_INLINE void swingLanes(const Progress& progress, SpringLanes& springs) {
    const Unfused math;
    auto& [turns, decay, spread, now] = springs;
    for (unsigned lane = 0; lane < laneCount; ++lane)
        now[lane] = springFactors(turns[lane], decay[lane], spread[lane], progress.along[lane], math);
}

/// `mix` for a lane of floats, whose differences are finite.
KINEO_DETAIL_INLINE Parts mixLane(const Block& block, const Progress& progress, unsigned lane, Unfused math) {
    const unsigned swapped = progress.swapped[lane];
    Parts value = block.ends[lane][swapped];
    const Parts to = block.ends[lane][swapped ^ 1];
    const float height = progress.height[lane];
    for (unsigned part = 0; part < 4; ++part) value[part] = mixFloats(value[part], to[part], height, math);
    return value;
}

/// The same for all the lanes of a block, where each has one float.
KINEO_DETAIL_INLINE void mixFirstFloats(const Block& block, const Progress& progress, Lanes<float>& values) {
    const Unfused math;
    for (unsigned lane = 0; lane < laneCount; ++lane) {
        const float one = block.from[lane], two = block.to[lane];
        const bool swapped = progress.swapped[lane] != 0;
        values[lane] = mixFloats(choose(swapped, two, one), choose(swapped, one, two), progress.height[lane], math);
    }
}

/// The same for shakes that fade evenly. The first end of such a lane holds its `Shake`.
KINEO_DETAIL_INLINE void shakeLanes(const Block& block, const Progress& progress, unsigned axes, Lanes<Parts>& values) {
    const Unfused math;
    Lanes<int> swings;
    Lanes<unsigned> seeds, punches;
    Lanes<float> weights;
    for (unsigned lane = 0; lane < laneCount; ++lane) {
        const auto shake = unpack<Shake>({block.ends[lane][0]});
        swings[lane] = shake.swings, seeds[lane] = shake.seed, punches[lane] = maskOf(shake.punch);
    }
    for (unsigned axis = 0; axis < axes; ++axis) {
        for (unsigned lane = 0; lane < laneCount; ++lane)
            weights[lane] =
                swingAt(swings[lane], seeds[lane], punches[lane], axis, progress.time[lane], std::identity{}, math);
        for (unsigned lane = 0; lane < laneCount; ++lane)
            values[lane][axis] = mixFloats(0, block.ends[lane][1][axis], weights[lane], math);
    }
}

/// Replaces the heights of straight lines by those of béziers, which are valid. A few halvings and then Newton's method
/// serve all lanes at once. A lane for which that may be 2e-6 out, as near a vertical tangent, is searched for alone.
template <std::size_t Count>
KINEO_DETAIL_INLINE void bendHeights(const std::array<CubicBezier, Count>& curves, std::array<float, Count>& heights) {
    const Unfused math;
    using Floats = std::array<float, Count>;
    struct Cubics {
        Floats a, b, c;
    } across, up;
    const auto fit = [&](Cubics& cubics, unsigned lane, float first, float second) {
        const float c = cubics.c[lane] = math.times(3, first), b = cubics.b[lane] = math.times(3, second) - c - c;
        cubics.a[lane] = 1 - b - c;
    };
    const auto at = [&](const Cubics& cubics, unsigned lane, float s) {
        const float scaled = math.times(cubics.a[lane], s), inner = cubics.b[lane] + scaled;
        const float middle = cubics.c[lane] + math.times(inner, s);
        return std::pair{math.times(middle, s), middle + math.times(inner + scaled, s)}; // and its slope
    };
    Floats s, times = heights;
    for (unsigned lane = 0; lane < Count; ++lane) {
        const auto [x1, y1, x2, y2] = curves[lane];
        fit(across, lane, x1, x2);
        fit(up, lane, y1, y2);
        s[lane] = 0.5f;
    }
    for (float step = 0.25f; step > 0x1p-8f; step /= 2) // NOLINT(bugprone-float-loop-counter): it is exact
    {
        for (unsigned lane = 0; lane < Count; ++lane)
            s[lane] += std::copysign(step, times[lane] - at(across, lane, s[lane]).first);
    }
    for (int round = 0; round < 3; ++round) {
        for (unsigned lane = 0; lane < Count; ++lane) {
            const auto [x, slope] = at(across, lane, s[lane]);
            s[lane] += (times[lane] - x) / (std::fabs(slope) + 1e-4f);
        }
    }
    std::array<unsigned, Count> sure;
    unsigned allSure = 1;
    for (unsigned lane = 0; lane < Count; ++lane) {
        const auto [x, run] = at(across, lane, s[lane]);
        const auto [y, rise] = at(up, lane, s[lane]);
        const float miss = std::fabs(times[lane] - x) + math.times(times[lane], 4e-7f);
        const float doubt = math.times(miss, std::fabs(rise) + 0.02f) - math.times(run, 2e-6f);
        heights[lane] = y;
        allSure &= sure[lane] = unsigned{doubt < 0} & unsigned{bitsOf(times[lane]) - 1 < bitsOf(1) - 1};
    }
    for (unsigned lane = 0; allSure == 0 && lane < Count; ++lane) {
        if (sure[lane] == 0) heights[lane] = curves[lane](times[lane]);
    }
}

} // namespace kineo::detail::tweening
