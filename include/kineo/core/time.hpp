#pragma once

#include <chrono>
#include <compare>
#include <concepts>
#include <cstdint>

namespace kineo {

/// A span of time, counted in whole units of 1/504000 s, which divides whole milliseconds and the frames of 12, 24,
/// 30, 50, 60, 120, 144 and 240 Hz. Conversions round to the nearest unit and saturate at about 4.4 years.
/// A bare integer does not convert: 200 could be seconds, milliseconds or ticks.
class Time {
public:
    static constexpr std::int64_t unitsPerSecond = 504'000;

    constexpr Time() = default;

    /// NaN and infinity give an invalid time.
    template <std::floating_point Seconds> constexpr Time(Seconds count) : units_{round(static_cast<double>(count))} {}

    template <std::integral Count> Time(Count) = delete; // write 0.2, 200ms or Time::frames(12, 60)

    template <class Rep, class Period>
    constexpr Time(std::chrono::duration<Rep, Period> span) : Time{std::chrono::duration<double>{span}.count()} {}

    /// `count` frames at `rate` frames a second. A rate of 0 gives an invalid time.
    static constexpr Time frames(std::int64_t count, double rate) {
        return rate == 0 ? fromUnits(invalid) : Time{static_cast<double>(count) / rate};
    }

    static constexpr Time fromUnits(std::int64_t units) {
        Time time;
        time.units_ = units;
        return time;
    }

    constexpr std::int64_t units() const { return units_; }
    constexpr double seconds() const { return static_cast<double>(units_) / unitsPerSecond; }

    /// An invalid time orders before every valid one, and arithmetic on it stays invalid.
    constexpr bool valid() const { return units_ != invalid; }

    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that orderings compare with
    constexpr auto operator<=>(const Time&) const = default;

    constexpr Time operator-() const { return valid() ? fromUnits(-units_) : *this; }
    constexpr Time& operator+=(Time other) { return *this = *this + other; }
    constexpr Time& operator-=(Time other) { return *this = *this - other; }

    friend constexpr Time operator+(Time a, Time b) {
        return fromUnits(a.valid() && b.valid() ? a.units_ + b.units_ : invalid);
    }
    friend constexpr Time operator-(Time a, Time b) { return a + -b; }

    template <std::integral Count> friend constexpr Time operator*(Time time, Count count) {
        return time.valid() ? fromUnits(time.units_ * static_cast<std::int64_t>(count)) : time;
    }
    template <std::integral Count> friend constexpr Time operator*(Count count, Time time) { return time * count; }

    /// Rounded to a whole unit, as for slow motion.
    template <std::floating_point Factor> friend constexpr Time operator*(Time time, Factor factor) {
        return time.valid() ? Time{time.seconds() * static_cast<double>(factor)} : time;
    }

private:
    static constexpr std::int64_t invalid = INT64_MIN;
    static constexpr std::int64_t longest = std::int64_t{1} << 46;

    /// Rounds in integers, so that there is no addition for a compiler to fuse with the multiplication.
    static constexpr std::int64_t round(double count) {
        constexpr double limit = static_cast<double>(longest) / unitsPerSecond;
        if (!(count < limit && count > -limit)) [[unlikely]] {
            constexpr double largestFinite = 1.7976931348623157e308;
            return !(count >= -largestFinite && count <= largestFinite) ? invalid : count > 0 ? longest : -longest;
        }
        const auto halves = static_cast<std::int64_t>(count * (2 * unitsPerSecond));
        return (halves + (halves < 0 ? -1 : 1)) / 2;
    }

    std::int64_t units_ = 0;
};

} // namespace kineo
