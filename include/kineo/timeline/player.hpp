// The timeline component, and how its playhead moves.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/core/name.hpp>
#include <kineo/ecs/detail/clock.hpp>
#include <kineo/timeline/channel.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace kineo {
namespace detail {

enum class TimelineStage : std::uint8_t {
    Rewound, ///< Not begun: the speed will say from which end.
    Placed,  ///< Put at its time by a seek. The cues there have yet to fire.
    Moving
};

constexpr std::string_view enumNames(TimelineStage /*stage*/) {
    return "rewound placed moving";
}

/// The system's own part of a `TimelinePlayer`.
struct TimelinePlayhead {
    Name timeline{}; ///< What the rest belongs to. It lags behind an assignment.
    Time time{};
    std::uint32_t fraction = 0;
    TimelineStage stage = TimelineStage::Rewound;
    bool returning = false;    ///< On the way back of a ping-pong.
    std::uint16_t hint = 0;    ///< For `Library::find`. Not state.
    std::uint32_t segment = 0; ///< A hint for the timeline's `SegmentTable`. Not state.
};

} // namespace detail

/// Plays a timeline. Every member but `finished` and `playhead` may be written at any time.
struct TimelinePlayer {
    Name timeline{};      ///< Assigning another rewinds. A finished player then starts again.
    bool playing = false; ///< Raising it on a finished player replays. Nothing is written while it is off.
    float speed = 1;      ///< Negative plays backward, from the end if it has not begun.
    std::optional<WrapMode> wrapMode{}; ///< None: the timeline's own.
    bool enabled = true;                ///< False freezes it.
    bool finished = false;              ///< Rises at the end, as `playing` drops.
    detail::TimelinePlayhead playhead{};

    /// Where it is, from 0 to the timeline's duration.
    Time time() const { return playhead.timeline == timeline ? playhead.time : Time{}; }
};

void visitFields(const TimelinePlayer& player, auto& field) {
    field("timeline", player.timeline);
    field("playing", player.playing);
    field("speed", player.speed);
    field("wrapMode", player.wrapMode);
    field("enabled", player.enabled);
    field("finished", player.finished);
    field("playedTimeline", player.playhead.timeline);
    field("time", player.playhead.time);
    detail::expectField(field, player.playhead.time >= Time{}, "it must not be negative");
    field("fraction", player.playhead.fraction);
    detail::expectField(field, player.playhead.fraction <= detail::fractionMask, "it must be below 65,536");
    field("stage", player.playhead.stage);
    field("returning", player.playhead.returning);
}

namespace detail {

/// Whether it has played the timeline now assigned to its end, and has not been told to go again.
inline bool hasFinished(const TimelinePlayer& player) {
    return player.finished && !player.playing && player.playhead.timeline == player.timeline;
}

inline bool movesForward(const TimelinePlayer& player) {
    return (player.speed < 0) == player.playhead.returning;
}

/// A stretch of one update in one direction.
struct TimelineLeg {
    Time from{}, to{};
    bool opens = false;          ///< The playhead was put at `from`, so the cues there fire too.
    std::optional<Time> wrapped; ///< The end that a loop has just left.
    std::int64_t after = 0;      ///< The units of the update that are left at `to`.
};

/// Why a playhead went no further.
enum class TravelEnd : std::uint8_t { TimeUsed, Marker, End };

/// The first of the sorted `times` that a leg reaches, or null.
inline const Time* firstReached(std::span<const Time> times, const TimelineLeg& leg) {
    const Time skipped = Time::fromUnits(leg.opens ? 0 : 1);
    if (leg.from <= leg.to) {
        const auto first = std::lower_bound(times.begin(), times.end(), leg.from + skipped);
        return first != times.end() && *first <= leg.to ? &*first : nullptr;
    }
    const auto end = std::upper_bound(times.begin(), times.end(), leg.from - skipped);
    return end != times.begin() && end[-1] >= leg.to ? &end[-1] : nullptr;
}

/// Moves a playhead that has begun by `step` units, and shows `visit` each leg. It stops at the first of the `pauses`.
template <class Visit>
TravelEnd travel(TimelinePlayer& player, Time duration, WrapMode mode, std::int64_t step, std::span<const Time> pauses,
                 Visit&& visit) {
    TimelinePlayhead& head = player.playhead;
    TimelineLeg leg;
    leg.opens = head.stage != TimelineStage::Moving;
    head.stage = TimelineStage::Moving;
    head.time = std::min<Time>(head.time, duration); // a state file may say anything of a timeline that comes later
    if (duration == Time{}) mode = WrapMode::Once;

    const std::int64_t lap = duration.units() * (mode == WrapMode::PingPong ? 2 : 1);
    if (mode != WrapMode::Once && step > maxLaps * lap && pauses.empty()) {
        step = maxLaps * lap - (lap - step % lap) % lap;
        leg.opens = false;
    }
    for (;;) {
        const bool forward = movesForward(player);
        const std::int64_t room = (forward ? duration - head.time : head.time).units();
        const std::int64_t reach = step < room ? step : room;
        leg.from = head.time;
        leg.to = head.time + Time::fromUnits(forward ? reach : -reach);
        const Time* pause = firstReached(pauses, leg);
        head.time = leg.to = pause ? *pause : leg.to;
        leg.after = step -= (forward ? leg.to - leg.from : leg.from - leg.to).units();
        visit(leg);
        if (pause) return TravelEnd::Marker;
        if (reach < room) return TravelEnd::TimeUsed;
        if (mode == WrapMode::Once) return TravelEnd::End;

        leg.opens = mode == WrapMode::Loop;
        if (leg.opens) {
            leg.wrapped = head.time;
            head.time = duration - head.time;
        } else {
            head.returning = !head.returning;
        }
    }
}

} // namespace detail
} // namespace kineo
