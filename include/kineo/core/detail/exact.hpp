// Arithmetic that gives the same bits with every compiler, optimisation level and CPU.
#pragma once

#include <kineo/core/time.hpp>

#include <bit>
#include <cstdint>

namespace kineo::detail {

constexpr bool isFinite(float value) {
    return (std::bit_cast<std::uint32_t>(value) & 0x7f80'0000U) != 0x7f80'0000U;
}

/// a * b + c. The product of two floats is exact in a double, so a fused multiply-add changes nothing.
constexpr float mulAdd(float a, float b, float c) {
    return static_cast<float>(static_cast<double>(a) * static_cast<double>(b) + static_cast<double>(c));
}

/// a * b, rounded before anything is added to it. For products that are not exact, away from hot loops.
inline double product(double a, double b) {
    const volatile double rounded = a * b;
    return rounded;
}

/// Speeds are fixed-point numbers with this many bits of fraction.
inline constexpr int rateBits = 16;
inline constexpr std::uint32_t fractionMask = (1U << rateBits) - 1;

/// The size of a speed in fixed point, at most 32767, and 0 if it is not finite. It is rounded up, so that a span which
/// ends exactly on an update does not end one update late.
constexpr std::uint32_t rateOf(float speed) {
    if (!isFinite(speed)) return 0;
    const float size = speed < 0 ? -speed : speed;
    const float scaled = (size < 32767.f ? size : 32767.f) * (1 << rateBits);
    const auto whole = static_cast<std::uint32_t>(scaled);
    return whole + (static_cast<float>(whole) < scaled ? 1U : 0U);
}

/// The whole time units that pass in `dt` (not negative) at `rate`. `fraction` carries the rest from one call to the
/// next, which makes every slicing of a span agree.
constexpr std::int64_t scaleTime(Time dt, std::uint32_t rate, std::uint32_t& fraction) {
    constexpr std::int64_t longest = std::int64_t{1} << 46;
    const std::int64_t units = dt.units() < longest ? dt.units() : longest;
    const std::int64_t low = (units & fractionMask) * rate + fraction;
    fraction = static_cast<std::uint32_t>(low & fractionMask);
    return (units >> rateBits) * rate + (low >> rateBits);
}

/// One update reports the events of at most this many laps, so that a huge `dt` has a bounded cost.
inline constexpr std::int64_t maxLaps = 64;

} // namespace kineo::detail
