#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/ecs/detail/name_map.hpp>
#include <kineo/timeline/detail/compiled_timeline.hpp>
#include <kineo/timeline/player.hpp>

#include <cstdint>
#include <optional>

namespace kineo::detail {

/// The entities that a player's child paths stand for. It is on the player's entity, from the first `bind` on.
template <class AnyEntity> struct TimelineBindings {
    struct Child {
        AnyEntity entity{};
        std::uint32_t life = 0; ///< The adapter's, which tells it from a later entity with the same id.

        friend void visitFields(const Child& child, auto& field) {
            field("entity", child.entity);
            if (inFile(field)) field("livesAgo", child.life); // a file counts back from the id's present life
        }
    };

    NameMap<Child> children{};

    friend void visitFields(const TimelineBindings& bindings, auto& field) { field("children", bindings.children); }
};

/// What a child path of a player stands for.
template <class AnyEntity> struct BoundChild {
    bool bound = false;
    std::optional<AnyEntity> entity{}; ///< None if it is not bound, or has been destroyed.
};

/// The empty path stands for the player's own entity.
template <class AnyRegistry>
BoundChild<EntityOf<AnyRegistry>> childOf(const Context<AnyRegistry>& context, EntityOf<AnyRegistry> player,
                                          Name path) {
    if (path.empty()) return {true, player};
    const auto* bindings = context.template pool<TimelineBindings<EntityOf<AnyRegistry>>>().find(player);
    const auto* child = bindings ? bindings->children.find(path) : nullptr;
    if (child == nullptr) return {};
    if (!context.registry.valid(child->entity) ||
        Adapter<AnyRegistry>::life(context.registry, child->entity) != child->life)
        return {true};
    return {true, child->entity};
}

/// A player with the timeline that it names.
template <class AnyEntity> struct BoundPlayer {
    AnyEntity entity;
    TimelinePlayer& player;
    const CompiledTimeline& timeline;

    WrapMode wrapMode() const { return player.wrapMode.value_or(timeline.source.wrapMode); }

    /// Where it is, or where it will begin.
    Time time() const {
        if (player.playhead.stage != TimelineStage::Rewound) return player.playhead.time;
        return player.speed < 0 ? timeline.source.duration : Time{};
    }

    /// Plays `dt`, and changes nothing but the playhead. It tells `listener` of each span that it `entered`, with the
    /// part of `dt` that comes after, of each stretch of a span that it `covered`, and of each leg that it `travelled`.
    template <class Listener> TravelEnd advance(Time dt, const Listener& listener) const {
        const std::uint32_t rate = rateOf(player.speed);
        if (rate == 0) return TravelEnd::TimeUsed;
        TimelinePlayhead& head = player.playhead;
        if (wrapMode() != WrapMode::PingPong) head.returning = false;
        if (head.stage == TimelineStage::Rewound) {
            head.time = time();
            for (const ClipSchedule& schedule : timeline.schedules) {
                if (!schedule.at(head.time).gap()) listener.entered(schedule, schedule.at(head.time), head.time, dt);
            }
        }
        const std::int64_t step = scaleTime(dt, rate, head.fraction);
        return travel(player, timeline.source.duration, wrapMode(), step, timeline.pauses, [&](const TimelineLeg& leg) {
            for (const ClipSchedule& schedule : timeline.schedules) {
                schedule.follow(
                    leg,
                    [&](const ClipSpan& span, Time at, std::int64_t units) {
                        listener.entered(schedule, span, at, unscaleTime(units, head.fraction, rate));
                    },
                    [&](const ClipSpan& span, Time from, Time to) { listener.covered(schedule, span, from, to); });
            }
            listener.travelled(leg);
        });
    }
};

} // namespace kineo::detail
