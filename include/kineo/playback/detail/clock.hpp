// The one clock: how time passes at a speed, and how a hold uses it up. Every playhead counts time with these, so none
// depends on how a span is sliced into updates.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/time.hpp>

#include <cstdint>

namespace kineo::detail {

/// A rate is the size of a speed as a fixed-point number, with this many bits of fraction.
inline constexpr int rateBits = 16;
inline constexpr std::uint32_t normalRate = 1U << rateBits;
inline constexpr std::uint32_t fractionMask = normalRate - 1;
inline constexpr float fastestSpeed = 32767;

/// One update reports the events of at most this many laps, so that a huge `dt` has a bounded cost.
inline constexpr std::int64_t maxLaps = 64;

/// Whether a speed is forward, and neither so slow nor so fast that its rate is a limit.
constexpr bool isOrdinarySpeed(float speed) {
    return speed >= 1.f / normalRate && speed <= fastestSpeed;
}

/// `rateOf`, for such a speed.
KINEO_DETAIL_INLINE constexpr std::uint32_t rateOfOrdinary(float speed) {
    constexpr int spareBits = 24; // they hold all of a float's fraction
    const auto exact = static_cast<std::int64_t>(speed * static_cast<float>(std::int64_t{normalRate} << spareBits));
    return static_cast<std::uint32_t>(((exact - 1) >> spareBits) + 1);
}

/// The rate of a speed, which is 0 if that is not finite. It is rounded up, so that a span which ends exactly on an
/// update does not end one update late.
constexpr std::uint32_t rateOf(float speed) {
    const float size = speed < 0 ? -speed : speed;
    if (isOrdinarySpeed(size)) [[likely]]
        return rateOfOrdinary(size);
    if (!isFinite(size) || size == 0) return 0;
    return size < 1 ? 1 : rateOfOrdinary(fastestSpeed);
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

/// The inverse of `scaleTime`: how long ago a clock at `rate` (not 0), which has `fraction` in hand, read `units` less.
constexpr Time unscaleTime(std::int64_t units, std::uint32_t fraction, std::uint32_t rate) {
    return Time::fromUnits((units / rate << rateBits) + ((units % rate << rateBits) + fraction) / rate);
}

/// Spends `dt` on a hold that has `left` to run, and returns the time that remains after it.
constexpr Time spendHold(Time& left, Time dt) {
    const Time spent = left < dt ? left : dt;
    left -= spent;
    return dt - spent;
}

/// Time units together with their fraction, for a playhead that keeps both in one number.
using FineTime = std::int64_t;
inline constexpr FineTime longestFineTime = FineTime{1} << 61;

/// `time` is not negative. It saturates at about 1.1 years, which leaves room to add.
constexpr FineTime fineTime(Time time) {
    constexpr std::int64_t longest = longestFineTime >> (rateBits + 1);
    return (time.units() < longest ? time.units() : longest) << rateBits;
}

/// `scaleTime` for fine time: what a clock at `rate` counts during `span`, rounded up.
constexpr FineTime toLocal(FineTime span, std::uint32_t rate) {
    const std::int64_t whole = span >> rateBits;
    if (whole >> 29 != 0 && rate != 0 && whole >= longestFineTime / rate) return longestFineTime;
    return whole * rate + (((span & fractionMask) * rate + fractionMask) >> rateBits);
}

/// `unscaleTime` for fine time: the end of `span` during which a clock at `rate` counted `local`, rounded up.
constexpr FineTime toOuter(FineTime local, std::uint32_t rate, FineTime span) {
    if (rate == normalRate) return local;
    if (rate == 0 || local / rate > span >> rateBits) return span;
    const FineTime outer = (local / rate << rateBits) + ((local % rate << rateBits) + rate - 1) / rate;
    return outer < span ? outer : span;
}

} // namespace kineo::detail
