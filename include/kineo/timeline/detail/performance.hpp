#pragma once

#include <kineo/timeline/detail/compiled_timeline.hpp>
#include <kineo/timeline/player.hpp>

#include <cstdint>

namespace kineo::detail {

/// A player with the timeline that it names.
template <class AnyEntity> struct Performance {
    AnyEntity entity;
    TimelinePlayer& player;
    const CompiledTimeline& timeline;

    WrapMode wrapMode() const { return player.wrapMode.value_or(timeline.source.wrapMode); }

    /// Plays `dt`, and changes nothing but the playhead. Calls `enter(lane, span, since)` for each span that it enters,
    /// and `visit(leg)` for each leg. Returns whether it has come to its end.
    template <class Enter, class Visit> bool advance(Time dt, Enter enter, Visit visit) const {
        const std::uint32_t rate = rateOf(player.speed);
        if (rate == 0) return false;
        TimelinePlayhead& head = player.playhead;
        if (wrapMode() != WrapMode::PingPong) head.returning = false;
        if (head.stage == TimelineStage::Rewound) {
            head.time = player.speed < 0 ? timeline.source.duration : Time{};
            for (const Lane& lane : timeline.lanes) {
                if (!lane.at(head.time).gap()) enter(lane, lane.at(head.time), dt);
            }
        }
        const std::int64_t step = scaleTime(dt, rate, head.fraction);
        return travel(player, timeline.source.duration, wrapMode(), step, [&](const TimelineLeg& leg) {
            for (const Lane& lane : timeline.lanes) {
                lane.cross(leg, [&](const LaneSpan& span, std::int64_t units) {
                    enter(lane, span, unscaleTime(units, head.fraction, rate));
                });
            }
            visit(leg);
        });
    }
};

} // namespace kineo::detail
