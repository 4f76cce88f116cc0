// The arithmetic of a tween's clock. Nothing in it depends on how a span is sliced into updates.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/exact.hpp>
#include <kineo/ecs/detail/clock.hpp>

#include <cstdint>

namespace kineo::detail {

/// A leftover that is no time at all, not even an update of zero length.
inline constexpr FineTime noTime = -1;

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
