#pragma once

#include <kineo/scene/detail/targets.hpp>
#include <kineo/timeline/detail/bound_player.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace kineo::detail {

/// Writes the tracks whose value depends on the time alone: properties, frames and activation.
template <class = void> class TrackWriter {
    using Bound = BoundPlayer;

public:
    TrackWriter(Context& context, const TargetType& target)
        : properties{context.share<PropertyList>()}, context_{context}, targets_{context.share<Targets<>>(target)} {}

    PropertyList& properties;

    /// Writes what the tracks say at the playhead, and reports the tracks that cannot play.
    void write(const Bound& bound, bool hasSpineDriver) {
        const Time time = bound.time();
        for (const PropertyWrite& write : bound.timeline.writes) {
            const auto actor = actorOf(bound, write.target);
            bool written = true;
            if (actor) context_.guard([&] { written = properties.set(write.property, *actor, write.valueAt(time)); });
            if (!written) reportMissing(bound, *actor, write.property);
        }
        for (const FrameRun& run : bound.timeline.frameRuns) {
            const auto actor = actorOf(bound, run.target);
            if (actor) targets_.write(*actor, targets_.pool.find(*actor), {.texture = run.textureAt(time)});
        }
        for (const Activation& activation : bound.timeline.activations) {
            if (const auto actor = actorOf(bound, activation.target)) activate(*actor, activation.activeAt(time));
        }
        for (const ClipSchedule& schedule : bound.timeline.schedules) {
            actorOf(bound, schedule.target);
            if (schedule.spine && !hasSpineDriver && isNew(bound, Fault::NoDriver, 0))
                report(bound, "it has a Spine track, but there is no Spine driver; call setSpineDriver");
        }
    }

    /// Whether every track of a timeline that has segments writes a plain float, under no offset.
    bool isPlain(const CompiledTimeline& timeline) const {
        return !properties.offsets && std::ranges::none_of(timeline.table.segments()[0].pieces, [](const auto& piece) {
            return static_cast<bool>(piece.binding->setter);
        });
    }

    /// `write` for a player inside `segment`. `guess` is the likely place of its components in their pools.
    KINEO_DETAIL_INLINE void writeSegment(const Bound& bound, const Segment& segment, std::size_t guess, bool plain) {
        const std::int64_t time = bound.player.playhead.time;
        const AnyPool* pool = nullptr;
        void* owner = nullptr;
        double mix = 0;
        for (const ChannelPiece& piece : segment.pieces) {
            if (plain && piece.binding->component != pool)
                owner = (pool = piece.binding->component)->findNear(bound.entity, guess);
            const float value = piece.valueAt(time, mix);
            owner ? void(fieldAt<float>(owner, piece.binding->offset) = value)
                  : writeOther(bound.entity, bound.player, bound.timeline, piece.property, value);
        }
    }

private:
    enum class Fault { Unbound, NoComponent, NoDriver };

    KINEO_DETAIL_NOINLINE void writeOther(Entity entity, TimelinePlayer& player, const CompiledTimeline& timeline,
                                          PropertyIndex property, float value) {
        if (!properties.set(property, entity, value)) reportMissing({entity, player, timeline}, entity, property);
    }

    /// A path that is not bound is reported. An entity that was bound and has been destroyed is no error.
    std::optional<Entity> actorOf(const Bound& bound, Name path) {
        const auto child = childAt(context_.world, bound.entity, path);
        if (!child && isNew(bound, Fault::Unbound, path.hash()))
            report(bound, "childPath " + context_.quoted(path) + " is not bound to an entity; call bind");
        return child == Entity{} ? std::nullopt : child;
    }

    KINEO_DETAIL_NOINLINE void reportMissing(const Bound& bound, Entity actor, PropertyIndex property) {
        if (isNew(bound, Fault::NoComponent, hashOf(actor, property)))
            report(bound, labelOf(actor) + " lacks the component of " + quote(properties.names()[property]));
    }

    /// Each fault is reported once for each player and each version of its timeline.
    bool isNew(const Bound& bound, Fault fault, std::uint64_t subject) {
        return context_.firstTime(hashOf(bound.entity, bound.player.timeline, bound.timeline.digest, fault, subject));
    }

    void report(const Bound& bound, const std::string& problem) {
        context_.reportOn(bound.entity, "timeline " + context_.quoted(bound.player.timeline) + ": " + problem);
    }

    void activate(Entity actor, bool active) {

        if (Sprite* sprite = targets_.type.spriteOf ? targets_.spriteOf(actor) : context_.pool<Sprite>().find(actor))
            sprite->visible = active;
        if (Camera* camera = context_.pool<Camera>().find(actor)) camera->enabled = active;
        constexpr Name hook = "Entity.active";
        if (const auto property = properties.find(hook))
            context_.guard([&] { properties.set(*property, actor, active ? 1.f : 0.f); });
    }

    Context& context_;
    Targets<>& targets_;
};

} // namespace kineo::detail
