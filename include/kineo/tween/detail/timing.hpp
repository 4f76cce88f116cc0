// The arithmetic of a tween's clock. Nothing in it depends on how a span is sliced into updates.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/exact.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/clock.hpp>
#include <kineo/tween/options.hpp>

#include <algorithm>
#include <cstdint>

namespace kineo::detail {

/// No time at all, not even that of an update of zero length.
inline constexpr FineTime noTime = -1;

/// Lists a fine time as a `Time`, and the 65536ths of a unit that come on top.
void visitFineTime(const char* label, const char* fractionLabel, const FineTime& time, auto& field) {
    constexpr Time longest = Time::fromUnits(3 * (longestFineTime >> rateBits) / 2);
    Time whole = Time::fromUnits(time >> rateBits);
    auto fraction = static_cast<std::uint16_t>(time & fractionMask);
    field(label, whole);
    const bool fits = whole >= -longest && whole <= longest;
    expectField(field, fits, "the time is too long");
    field(fractionLabel, fraction);
    whenRead(field, time, [&](FineTime& read) { read = fits ? whole.units() * normalRate + fraction : 0; });
}

/// Where a time falls among a tween's passes.
struct PassPlace {
    std::uint64_t crossed = 0;  ///< The passes that lie behind the one it is in.
    FineTime elapsed = 0;       ///< In that pass.
    FineTime leftover = noTime; ///< Beyond the last pass, once that is over.

    constexpr bool finished() const { return leftover != noTime; }
};

/// `passes` is 0 for ever, and `length` is then above zero.
constexpr PassPlace placeAmongPasses(FineTime elapsed, FineTime length, std::uint32_t passes) {
    if (elapsed < length) return {.elapsed = elapsed};
    const std::int64_t over = passes == 1 || length == 0 ? passes : elapsed / length;
    if (passes != 0 && over >= passes) return {passes - 1, length, elapsed - passes * length};
    return {static_cast<std::uint64_t>(over), elapsed - over * length};
}

/// The length of all the passes. It saturates, and is `longestFineTime` for an endless loop.
constexpr FineTime lengthOfPasses(FineTime length, std::uint64_t passes) {
    const bool fits = passes != 0 && static_cast<std::uint64_t>(length) <= longestFineTime / passes;
    return fits ? length * static_cast<FineTime>(passes) : longestFineTime;
}

/// The time during which a clock at `rate` counts `local`, which may be negative. It saturates.
constexpr FineTime outerTime(FineTime local, std::uint32_t rate) {
    if (local == 0 || local >= longestFineTime) return local == 0 ? 0 : longestFineTime;
    return local < 0 ? -toOuter(-local, rate, longestFineTime) : toOuter(local, rate, longestFineTime);
}

constexpr FineTime saturatedSum(FineTime a, FineTime b) {
    return std::clamp<FineTime>(a + b, -longestFineTime, longestFineTime);
}

/// The time that `passes` passes take, where 0 is none.
constexpr FineTime timeOfPasses(FineTime length, std::uint64_t passes) {
    return passes == 0 ? 0 : lengthOfPasses(length, passes);
}

/// The number of passes that makes `pass`, which counts from 0, the last.
constexpr std::uint32_t passesUpTo(std::uint64_t pass) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(pass + 1, INT32_MAX));
}

/// Whether a loop goes back in this pass, which counts from 0.
constexpr bool goesBack(LoopMode loop, std::uint64_t pass) {
    return pass % 2 == 1 && (loop == LoopMode::PingPong || loop == LoopMode::Yoyo);
}

/// How a pass runs along its curve.
struct Orientation {
    bool swapped = false;   ///< From `to` to `from`.
    bool reflected = false; ///< From the curve's end to its start.
};

/// A tween is `mirrored` on the way back of a composition that loops as a `PingPong`. Its time then runs backward, and
/// yet its curve must not.
constexpr Orientation orientationOf(LoopMode loop, std::uint64_t pass, bool mirrored = false) {
    const bool back = goesBack(loop, pass);
    return {(back && loop == LoopMode::PingPong) != mirrored, (back && loop == LoopMode::Yoyo) != mirrored};
}

/// The share of a pass that is over. The addition changes no length but 0, and keeps that from raising an FPU trap.
KINEO_DETAIL_INLINE float shareOf(double elapsed, double length) {
    return static_cast<float>(elapsed) / (static_cast<float>(length) + 0x1p-10f);
}

/// The time to give a curve: exactly 0 and 1 at the ends of a pass, and only there.
inline float curveTime(FineTime elapsed, FineTime length) {
    if (elapsed >= length || elapsed <= 0) return elapsed >= length ? 1.f : 0.f;
    const float share = shareOf(static_cast<double>(elapsed), static_cast<double>(length));
    return share < 1 ? share : 1 - 0x1p-24f;
}

/// The same in a pass that may run from the curve's end to its start. A pass of no length is at its end.
inline float curveTime(FineTime elapsed, FineTime length, bool reflected) {
    if (!reflected) return curveTime(elapsed, length);
    return elapsed >= length ? 0 : curveTime(length - elapsed, length);
}

} // namespace kineo::detail
