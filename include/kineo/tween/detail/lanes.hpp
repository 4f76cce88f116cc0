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
#include <cstdint>

namespace kineo::detail::tweening {

/// A bit for each lane.
using LaneSet = std::uint64_t;

/// `count` is at least 1.
constexpr LaneSet firstLanes(unsigned count) {
    return UINT64_MAX >> (laneCount - count);
}

constexpr LaneSet onlyLane(unsigned lane) {
    return LaneSet{1} << lane;
}

KINEO_DETAIL_INLINE void forEachLane(LaneSet lanes, auto visit) {
    for (; lanes; lanes &= lanes - 1) visit(static_cast<unsigned>(std::countr_zero(lanes)));
}

#ifdef __x86_64__
template <auto Loops> [[gnu::target("avx2")]] auto runWithAvx2(auto& __restrict... args) {
    return Loops(args...);
}
#endif

/// Runs `Loops`, which is always inlined, with the widest vectors that the CPU has. The bits are the same. On Windows,
/// g++ does not align its stack for wider ones.
template <auto Loops> auto runVectorised(auto& __restrict... args) {
#if defined(__x86_64__) && defined(__GNUC__) && (defined(__clang__) || !defined(_WIN32))
    if (__builtin_cpu_supports("avx2")) return runWithAvx2<Loops>(args...);
#endif
    return Loops(args...);
}

/// One lane counts at most this many passes, so that they fit an `int`.
inline constexpr Count passesOfLane = 1 << 30;

inline bool isTabled(const Easing& easing) {
    return easing.type() <= EasingType::Step;
}

/// What a clock counts in an update, for a lane. One too long to multiply exactly stops every lane that moves.
inline double unitsOf(Time span) {
    return span.units() < 1 << 29 ? wide(span.units()) : 1e24;
}

/// See `Block::style`.
KINEO_DETAIL_INLINE unsigned styleOf(const Easing& easing, LoopMode loop) {
    const auto curve = &firstPieces[isTabled(easing) ? static_cast<unsigned>(easing.type()) : 0];
    return *curve | (curve[1] - *curve) << 16 | unsigned{loop == PingPong} << 24 | unsigned{loop == Yoyo} << 25;
}

struct Node;

/// Doubles hold the fine times, as SSE2 cannot convert 64-bit integers. They are exact at speed 1, and at any other
/// speed for 75 hours.
struct alignas(64) Block {
    Block() { length.fill(1); }

    /// The loops take whole vectors of lanes, and leave out those past the `count` that are in use.
    KINEO_DETAIL_INLINE unsigned used() const { return (count + 7) & 120; }

    Lanes<double> along{}; ///< Through all its passes. A lane stops before this reaches 0 or `limit`.
    Lanes<double> limit{};
    Lanes<double> length; ///< Of one pass. It is above zero.
    Lanes<float> rate{};  ///< Negative while it plays backward.
    /// A curve of the table, and what a loop does with it: its first piece in 16 bits, the number of its pieces in 8,
    /// and then a bit each for `PingPong`, `Yoyo` and a mirror.
    Lanes<unsigned> style{};
    Lanes<Entity> entity{};
    unsigned count = 0; ///< Whoever runs the kernel sets it.
    alignas(64) Rows from{};
    Rows to{};             ///< A shake has its pattern in `from`, and a path how far its loops have moved it.
    Rows shape{};          ///< A bézier's control points, NaN for another curve, or a spring's decay and spread.
    Lanes<double> turns{}; ///< Of a spring, for each unit of `FineTime`.
    Lanes<Node*> node{};
};

/// Moves the lanes by their time `units`, but for those that would stop, which it returns.
KINEO_DETAIL_INLINE LaneSet advanceLanes(Block& block, const Lanes<double>& units) {
    Lanes<std::int64_t> room; // negative for a lane that stops
    std::int64_t least = 0;
    for (unsigned lane = 0, end = block.used(); lane < end; ++lane) {
        const double along = block.along[lane], next = along + units[lane] * block.rate[lane]; // the product is exact
        const auto bits = [](double number) { return std::bit_cast<std::int64_t>(number); };
        least |= room[lane] = bits(next - 1) | bits(block.limit[lane] - next - 1);
        block.along[lane] = std::bit_cast<double>(bits(next) ^ ((bits(next) ^ bits(along)) & room[lane] >> 63));
    }
    LaneSet stopped = 0;
    for (unsigned lane = 0, end = least < 0 ? block.used() : 0; lane < end; ++lane)
        stopped |= LaneSet{room[lane] < 0} << lane;
    return stopped;
}

/// Whether a time lies strictly between 0 and 1.
KINEO_DETAIL_INLINE bool isInside(float time) {
    return bitsOf(time) - 1 < bitsOf(1) - 1;
}

/// Without `Loops`, every lane is in its first pass and not mirrored. The heights of `curved` lanes are left to `bend`.
template <bool Loops> KINEO_DETAIL_INLINE void findProgress(const Block& block, Progress& progress, bool curved) {

    const Unfused math;
    Lanes<int> piece;
    for (unsigned lane = 0; lane < laneCount; ++lane) { // g++ vectorises this one only if its count is constant
        const double length = block.length[lane];
        const int pass = Loops ? static_cast<int>(block.along[lane] / length) : 0;
        const double elapsed = block.along[lane] - (Loops ? math.timesWide(pass, length) : 0);
        const unsigned style = block.style[lane], odd = static_cast<unsigned>(pass) & 1,
                       mirrored = Loops ? style >> 26 : 0;
        const unsigned reflected = (odd & style >> 25) ^ mirrored;
        progress.swapped[lane] = (odd & style >> 24) ^ mirrored;
        progress.along[lane] = Loops ? std::fabs(static_cast<int>(reflected) * length - elapsed) : elapsed;
        const unsigned time = smaller(bitsOf(narrow(progress.along[lane]) / narrow(length)), bitsOf(1) - 1);
        const unsigned atEnd = reflected & maskOf(bitsOf(narrow(elapsed)) == 0);
        progress.time[lane] = floatOf(time + atEnd);
        const float pieces = math.times(floatOf(time), narrow(static_cast<int>(style >> 16 & 255)));
        piece[lane] = static_cast<int>(pieces);
        progress.height[lane] = pieces - narrow(piece[lane]);
        piece[lane] += static_cast<int>(style & 0xffff);
    }
    if (curved) return void(progress.height = progress.time);
    Lanes<CubicPiece> cubics;
    const CubicPiece* const table = curvePieces();
    KINEO_DETAIL_UNROLL
    for (unsigned lane = 0, end = block.used(); lane < end; ++lane) cubics[lane] = table[piece[lane]];
    for (unsigned lane = 0, end = block.used(); lane < end; ++lane) {
        const float time = progress.time[lane];
        progress.height[lane] = choose(isInside(time), heightOf(cubics[lane], progress.height[lane], math), time);
    }
}

/// `lerp` for one part of lanes of floats, whose differences are finite.
KINEO_DETAIL_INLINE void mixRow(const Block& block, const Progress& progress, unsigned part, Lanes<float>& values) {
    const Unfused math;
    for (unsigned lane = 0, end = block.used(); lane < end; ++lane) {
        const float one = block.from[part][lane], two = block.to[part][lane];
        const bool swapped = progress.swapped[lane] != 0;
        values[lane] = mixFloats(choose(swapped, two, one), choose(swapped, one, two), progress.height[lane], math);
    }
}

/// The same for shakes that fade evenly.
KINEO_DETAIL_INLINE void shakeRow(const Block& block, const Progress& progress, unsigned part, Lanes<float>& values) {
    const Unfused math;
    for (unsigned lane = 0, end = block.used(); lane < end; ++lane) {
        const float swing = swingAt(column(block.from, lane), part, progress.time[lane], std::identity{}, math);
        values[lane] = mixFloats(0, block.to[part][lane], swing, math);
    }
}

/// Gives each lane of springs its factors.
KINEO_DETAIL_INLINE void swingLanes(const Block& block, const Progress& progress, Lanes<SpringFactors>& factors) {
    const Unfused math;
    for (unsigned lane = 0, end = block.used(); lane < end; ++lane)
        factors[lane] =
            springFactors(block.turns[lane], block.shape[0][lane], block.shape[1][lane], progress.along[lane], math);
}

inline Parts pointsOf(const Easing& easing) {
    return std::bit_cast<Parts>(easing.bezier().value_or(CubicBezier{NAN}));
}

/// One axis of a bézier at a parameter, and its slope there.
KINEO_DETAIL_INLINE Vec2 bezierAxis(float first, float second, float s, Unfused math) {
    const float c = math.times(3, first), b = math.times(3, second) - c - c;
    const float scaled = math.times(1 - b - c, s), inner = b + scaled, middle = c + math.times(inner, s);
    return {math.times(middle, s), middle + math.times(inner + scaled, s)};
}

/// Turns times into the heights of béziers, by six halvings and then Newton's method. A height is NaN where it may be
/// 2e-6 out, as at the ends and near a vertical tangent. `Row` is an array of floats.
template <class Row> KINEO_DETAIL_INLINE void bend(const std::array<Row, 4>& curves, Row& times) {
    constexpr unsigned count = sizeof times / 4;
    const Unfused math;
    const auto& [x1, y1, x2, y2] = curves;
    Row s;
    s.fill(0.5f);
    for (float step = 0.25f; step > 0x1p-8f; step /= 2) { // NOLINT(bugprone-float-loop-counter): it is exact
        for (unsigned at = 0; at < count; ++at)
            s[at] += std::copysign(step, times[at] - bezierAxis(x1[at], x2[at], s[at], math).x);
    }
    for (int round = 0; round < 3; ++round) {
        for (unsigned at = 0; at < count; ++at) {
            const auto [x, slope] = bezierAxis(x1[at], x2[at], s[at], math);
            s[at] += (times[at] - x) / (std::fabs(slope) + 1e-4f);
        }
    }
    for (unsigned at = 0; at < count; ++at) {
        const auto [x, run] = bezierAxis(x1[at], x2[at], s[at], math);
        const auto [y, rise] = bezierAxis(y1[at], y2[at], s[at], math);
        const float time = times[at], miss = std::fabs(time - x) + math.times(time, 4e-7f);
        times[at] = choose(math.times(miss, std::fabs(rise) + 0.02f) < math.times(run, 2e-6f),
                           choose(isInside(time), y, NAN), NAN);
    }
}

} // namespace kineo::detail::tweening
