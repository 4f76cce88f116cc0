#pragma once

#include <kineo/core/time.hpp>
#include <kineo/tween/easing.hpp>

#include <cstdint>

namespace kineo {

enum class LoopMode : std::uint8_t {
    None,
    Restart,
    PingPong, ///< The way back swaps the ends and uses the same curve. Each leg is one pass.
};

/// How a tween moves in time. The default is linear, once, at once.
struct TweenOptions {
    Easing easing{};
    float speed = 1; ///< Scales the delay too. 0 holds. Not negative.
    Time delay{};    ///< Before the first pass only.
    LoopMode loop = LoopMode::None;
    int loopCount = 0; ///< With a loop mode: the passes in all, or 0 or -1 for ever.
};

/// The pattern of a shake or a punch.
struct ShakeOptions {
    int swings = 10;        ///< Turning points, at least 1. Each is on the other side from the one before.
    std::uint32_t seed = 0; ///< Equal seeds give equal motion, on every machine.
};

void visitFields(const TweenOptions& options, auto& field) {
    field("easing", options.easing);
    field("speed", options.speed);
    field("delay", options.delay);
    field("loop", options.loop);
    field("loopCount", options.loopCount);
}

namespace detail {

/// 0 for ever.
constexpr std::uint32_t passesOf(const TweenOptions& options) {
    if (options.loop == LoopMode::None) return 1;
    return options.loopCount > 0 ? static_cast<std::uint32_t>(options.loopCount) : 0;
}

inline constexpr const char* badValue = "a value is NaN or infinite";
inline constexpr const char* badSpeed = "the speed is NaN or infinite, so the tween holds";
inline constexpr const char* negativeSpeed = "the speed is negative";
inline constexpr const char* badCurve =
    "the curve is not valid (a cubic bezier needs finite points, with x from 0 to 1)";

/// Why a tween must be refused, or null.
inline const char* timingFault(Time duration, const TweenOptions& options) {
    if (duration < Time{}) return duration.valid() ? "the duration is negative" : "the duration is NaN or infinite";
    if (options.delay < Time{}) return options.delay.valid() ? "the delay is negative" : "the delay is NaN or infinite";
    if (options.speed < 0 && isFinite(options.speed)) return negativeSpeed;
    if (options.loop > LoopMode::PingPong) return "the loop mode is unknown";
    if (options.loopCount < -1) return "loopCount is below -1";
    if (duration == Time{} && passesOf(options) == 0) return "an endless loop needs a duration above zero";
    return options.easing.valid() ? nullptr : badCurve;
}

} // namespace detail
} // namespace kineo
