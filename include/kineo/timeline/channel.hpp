// Keyframes, and the pure functions that sample them. Nothing here needs a registry.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/time.hpp>
#include <kineo/playback/detail/keys.hpp>
#include <kineo/playback/detail/playhead.hpp>
#include <kineo/tween/easing.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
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

    /// For Kineo's own sampler.
    friend detail::KeyCurve curveOf(const Keyframe& key) {
        using Kind = detail::KeyCurve::Kind;
        if (key.easing)
            return {Kind::Shaped, 1, &*key.easing,
                    [](const void* curve, float done) { return (*static_cast<const Easing*>(curve))(done); }};
        constexpr std::array kinds{Kind::Smooth, Kind::Linear, Kind::Step, Kind::In, Kind::Out, Kind::InOut};
        return {kinds[static_cast<std::size_t>(key.interpolation) % kinds.size()]};
    }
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

constexpr Course courseOf(Time duration, WrapMode mode) {
    const bool endless = mode != WrapMode::Once && duration > Time{};
    return {duration.units(), endless ? 0 : 1, 0, endless && mode == WrapMode::PingPong};
}

/// Whether tangents bend the way between two keys.
inline bool hasSlopes(const Keyframe& left, const Keyframe& right) {
    return !left.easing && left.interpolation == InterpType::Hermite && (left.outTangent != 0 || right.inTangent != 0);
}

/// The value at `time`, which lies in the span.
inline float valueAt(const KeySpan<Keyframe>& span, std::int64_t time) {
    const Keyframe &left = *span.from, &right = *span.to;
    if (span.holds()) return left.value;
    const double done = span.doneAt(time), rest = 1 - done;
    const double mixed = left.value + product(static_cast<double>(right.value) - left.value, span.mixAt(time));
    if (!hasSlopes(left, right)) return saturate(mixed);
    const double slope = product(left.outTangent, rest) - product(right.inTangent, done);
    return saturate(mixed + product(slope, done * rest * Time::fromUnits(span.length).seconds()));
}

/// The first key holds for its own instant, even if the next has the same time. There must be keys.
inline KeySpan<Keyframe> spanAt(const std::vector<Keyframe>& keys, std::int64_t time) {
    return keySpanAt(keys, time == keys.front().time.units() ? time - 1 : time);
}

} // namespace detail

/// The channel's value at `time`: the first key's up to that key, the last key's from it on, and 0 if there are none.
inline float evaluateChannel(const PropertyChannel& channel, Time time) {
    return channel.keyframes.empty() ? 0
                                     : detail::valueAt(detail::spanAt(channel.keyframes, time.units()), time.units());
}

/// Where a timeline of `duration` is after playing for `time`. A negative time gives 0; no duration gives 0, stopped.
constexpr WrappedTime applyWrapMode(Time time, Time duration, WrapMode mode) {
    if (duration <= Time{}) return {Time{}, true};
    detail::Playhead head;
    detail::seek(head, detail::courseOf(duration, mode), detail::larger(time.units(), 0));
    return {Time::fromUnits(head.time), mode == WrapMode::Once && time >= duration};
}

} // namespace kineo
