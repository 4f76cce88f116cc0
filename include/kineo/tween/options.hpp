#pragma once

#include <kineo/core/name.hpp>
#include <kineo/core/time.hpp>
#include <kineo/tween/easing.hpp>

#include <cstdint>
#include <string_view>

namespace kineo {

/// What follows the end of a pass, which is one run from `from` to `to`.
enum class LoopMode : std::uint8_t {
    None,
    Restart,
    PingPong,    ///< The way back swaps the ends and uses the same curve. Each leg is one pass.
    Yoyo,        ///< The way back retraces the curve. Each leg is one pass.
    Incremental, ///< Each pass starts where the last ended.
};

/// How a tween shares its property with others.
enum class Overlap : std::uint8_t {
    Cover,   ///< It sets the base value. Of several that run, the one created last wins.
    Replace, ///< The same, and as it begins to move it cancels the older tweens of its floats whose turn has come.
    Add,     ///< Its value is an offset on top of the base, and `current` is no offset. The last offset stays for good.
};

/// How a tween moves in time. The default is linear, once, at once.
struct TweenOptions {
    Easing easing{};
    float speed = 1; ///< Scales the delay too. 0 holds. Not negative.
    Time delay{};    ///< Before the first pass only.
    LoopMode loop = LoopMode::None;
    int loopCount = 0; ///< With a loop mode: the passes in all, or 0 or -1 for ever.
    Overlap overlap = Overlap::Cover;
    Name group{}; ///< A time group to follow alone, in place of its entity's time.
};

/// The pattern of a shake or a punch.
struct ShakeOptions {
    int swings = 10;        ///< Turning points, at least 1. Each is on the other side from the one before.
    std::uint32_t seed = 0; ///< Equal seeds give equal motion, on every machine.
};

/// A damped oscillator.
struct SpringOptions {
    Time period = 0.5; ///< Of one swing there and back, were it not damped. Above zero.
    float damping = 1; ///< From 0 to 1000. Below 1 it overshoots, 1 is the quickest that does not, and 0 never rests.
    Name group{};      ///< As in `TweenOptions`.
};

/// Whether an entity turns as it follows a path.
struct PathOptions {
    bool face = false; ///< Sets the rotation to the direction of travel, where 0 is to the right.
    float angle = 0;   ///< Degrees to add to that, such as 90 for art that points up.
};

/// These two give the names that dumps and state files use.
constexpr std::string_view enumNames(LoopMode /*value*/) {
    return "none restart pingPong yoyo incremental";
}

constexpr std::string_view enumNames(Overlap /*value*/) {
    return "cover replace add";
}

void visitFields(const TweenOptions& options, auto& field) {
    field("easing", options.easing);
    field("speed", options.speed);
    field("delay", options.delay);
    field("loop", options.loop);
    field("loopCount", options.loopCount);
    field("overlap", options.overlap);
    field("group", options.group);
}

namespace detail {

/// 0 for ever.
constexpr unsigned passesOf(LoopMode loop, int loopCount) {
    if (loop == LoopMode::None) return 1;
    return loopCount > 0 ? static_cast<unsigned>(loopCount) : 0;
}

inline constexpr auto badValue = "a value is NaN or infinite";
inline constexpr auto badSpeed = "the speed is NaN or infinite, so the tween holds";
inline constexpr auto endlessInstant = "an endless loop needs a duration above zero";
inline constexpr auto badCurve = "the curve is not valid (a cubic bezier needs finite points, with x from 0 to 1)";

/// Why a tween must be refused, or null.
inline const char* timingFault(Time duration, const TweenOptions& options) {
    if (duration < Time{}) return duration.valid() ? "the duration is negative" : "the duration is NaN or infinite";
    if (options.delay < Time{}) return options.delay.valid() ? "the delay is negative" : "the delay is NaN or infinite";
    if (options.speed < 0 && isFinite(options.speed)) return "the speed is negative";
    if (options.loop > LoopMode::Incremental) return "the loop mode is unknown";
    if (options.loopCount < -1) return "loopCount is below -1";
    if (options.overlap > Overlap::Add) return "the overlap is unknown";
    if (duration == Time{} && passesOf(options.loop, options.loopCount) == 0) return endlessInstant;
    return options.easing.valid() ? nullptr : badCurve;
}

/// What is wrong with the options of a tween that plays all the same, or null.
inline const char* timingWarning(const TweenOptions& options) {
    if (options.loop == LoopMode::None && options.loopCount != 0)
        return "loopCount needs a loop mode, such as LoopMode::Restart; the tween plays once";
    return isFinite(options.speed) ? nullptr : badSpeed;
}

} // namespace detail
} // namespace kineo
