#pragma once

#include <kineo/playback/detail/visit_playhead.hpp>
#include <kineo/timeline/channel.hpp>

#include <cstdint>
#include <optional>

namespace kineo {
namespace detail {

/// The system's own part of a `TimelinePlayer`.
struct TimelinePlayhead : Playhead {
    Name timeline{};           ///< What the rest belongs to. It lags behind an assignment.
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
    Time time() const { return Time::fromUnits(playhead.timeline == timeline ? playhead.time : 0); }
};

void visitFields(const TimelinePlayer& player, auto& field) {
    field("timeline", player.timeline);
    field("playing", player.playing);
    field("speed", player.speed);
    field("wrapMode", player.wrapMode);
    field("enabled", player.enabled);
    field("finished", player.finished);
    field("playedTimeline", player.playhead.timeline);
    detail::visitPlayhead(player.playhead, field);
}

namespace detail {

/// Whether the game has replaced or replayed the timeline by a write that is yet to be taken up.
inline bool wasRewritten(const TimelinePlayer& player) {
    return player.playhead.timeline != player.timeline || (player.finished && player.playing);
}

} // namespace detail
} // namespace kineo
