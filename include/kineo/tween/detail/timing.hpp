// The arithmetic of a tween's clock. Nothing in it depends on how a span is sliced into updates.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/exact.hpp>

#include <cstdint>

namespace kineo::detail {

/// Time units with `rateBits` bits of fraction, so that time which passes at any speed is exact.
using FineTime = std::int64_t;

/// A leftover that is no time at all, not even an update of zero length.
inline constexpr FineTime noTime = -1;
inline constexpr FineTime longestFineTime = FineTime{1} << 61;
inline constexpr std::uint32_t normalRate = 1U << rateBits;

/// `time` is not negative. It saturates at about 1.1 years, which leaves room to add.
constexpr FineTime fineTime(Time time) {
    constexpr std::int64_t longest = longestFineTime >> (rateBits + 1);
    return (time.units() < longest ? time.units() : longest) << rateBits;
}

/// What a clock at `rate` counts during `span`, rounded up.
constexpr FineTime toLocal(FineTime span, std::uint32_t rate) {
    const std::int64_t whole = span >> rateBits;
    if (whole >> 29 != 0 && rate != 0 && whole >= longestFineTime / rate) return longestFineTime;
    return whole * rate + (((span & fractionMask) * rate + fractionMask) >> rateBits);
}

/// The end of `span` during which a clock at `rate` counted `local`, rounded up.
constexpr FineTime toOuter(FineTime local, std::uint32_t rate, FineTime span) {
    if (rate == normalRate) return local;
    if (rate == 0 || local / rate > span >> rateBits) return span;
    const FineTime outer = (local / rate << rateBits) + ((local % rate << rateBits) + rate - 1) / rate;
    return outer < span ? outer : span;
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

} // namespace kineo::detail
