// Keyframes, and the pure functions that sample them. Nothing here needs a registry.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/time.hpp>
#include <kineo/tween/easing.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kineo {

/// The curve from a key to the next. The eases are quadratic; `Hermite` is a cubic shaped by the tangents.
enum class InterpType : std::uint8_t { Hermite, Linear, Step, EaseIn, EaseOut, EaseInOut };

/// A value at a time. Its `interpolation` shapes the way to the next key.
struct Keyframe {
    Time time{};
    float value = 0;
    float inTangent = 0;  ///< The slope on arriving, in value per second.
    float outTangent = 0; ///< The slope on leaving.
    InterpType interpolation = InterpType::Hermite;
    std::string extra{};
    std::optional<Easing> easing{}; ///< If there is one, it shapes the way instead of `interpolation`.

    bool operator==(const Keyframe&) const = default;
};

/// One number over time.
struct PropertyChannel {
    std::string property{};            ///< Within its track's component, such as "position.x".
    std::vector<Keyframe> keyframes{}; ///< In order of time. Two at one time make a jump.
    std::string extra{};

    bool operator==(const PropertyChannel&) const = default;
};

/// What happens at the end: stop, start again, or play back to the start and so on.
enum class WrapMode : std::uint8_t { Once, Loop, PingPong };

/// For dumps and state files.
constexpr std::string_view enumNames(WrapMode /*mode*/) {
    return "once loop pingPong";
}

/// A time within a timeline, and whether playback has come to its end there.
struct WrappedTime {
    Time time{};
    bool stopped = false;

    bool operator==(const WrappedTime&) const = default;
};

namespace detail {

/// The nearest finite float.
inline float saturate(double value) {
    constexpr double largest = (std::numeric_limits<float>::max)();
    return static_cast<float>(std::clamp(value, -largest, largest));
}

/// The value at `time`, which is in [left.time, right.time).
inline float interpolate(const Keyframe& left, const Keyframe& right, Time time) {
    const Time length = right.time - left.time;
    const double done = static_cast<double>((time - left.time).units()) / static_cast<double>(length.units());
    const double rest = 1 - done;
    const auto mixed = [&](double weight) {
        return left.value + product(static_cast<double>(right.value) - left.value, weight);
    };
    if (left.easing) return saturate(mixed((*left.easing)(static_cast<float>(done))));
    switch (left.interpolation) {
    case InterpType::Step: return left.value;
    case InterpType::Linear: return saturate(mixed(done));
    case InterpType::EaseIn: return saturate(mixed(done * done));
    case InterpType::EaseOut: return saturate(mixed(1 - product(rest, rest)));
    case InterpType::EaseInOut: return saturate(mixed(done < 0.5 ? 2 * done * done : 1 - product(2 * rest, rest)));
    case InterpType::Hermite: break;
    }
    const double slope = product(left.outTangent, rest) - product(right.inTangent, done);
    return saturate(mixed(done * done * (1 + rest + rest)) + product(slope, done * rest * length.seconds()));
}

/// The first key that is later than `time`, which lies between the first key and the last.
inline const Keyframe& keyAfter(const std::vector<Keyframe>& keys, Time time) {
    return *std::upper_bound(keys.begin() + 1, keys.end() - 1, time,
                             [](Time wanted, const Keyframe& key) { return wanted < key.time; });
}

} // namespace detail

/// The channel's value at `time`: the first key's up to that key, the last key's from it on, and 0 if there are none.
inline float evaluateChannel(const PropertyChannel& channel, Time time) {
    const std::vector<Keyframe>& keys = channel.keyframes;
    if (keys.empty()) return 0;
    if (time <= keys.front().time) return keys.front().value;
    if (time >= keys.back().time) return keys.back().value;
    const Keyframe& right = detail::keyAfter(keys, time);
    return detail::interpolate((&right)[-1], right, time);
}

/// Where a timeline of `duration` is after playing for `time`. A negative time gives 0; no duration gives 0, stopped.
constexpr WrappedTime applyWrapMode(Time time, Time duration, WrapMode mode) {
    if (duration <= Time{}) return {Time{}, true};
    if (time < duration) return {std::max<Time>(time, Time{}), false};
    if (mode == WrapMode::Once) return {duration, true};
    const Time into = Time::fromUnits(time.units() % duration.units());
    const bool returning = mode == WrapMode::PingPong && time.units() / duration.units() % 2 == 1;
    return {returning ? duration - into : into, false};
}

} // namespace kineo
