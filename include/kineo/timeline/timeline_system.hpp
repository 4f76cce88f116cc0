#pragma once

#include <kineo/ecs/signal.hpp>
#include <kineo/sprite/cues.hpp>
#include <kineo/timeline/detail/timeline_pass.hpp>
#include <kineo/timeline/player.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {

/// Plays every `TimelinePlayer`. Clip, frame and activation tracks act on `Target`.
///
/// `play`, `pause`, `stop`, `setTime` and `skipToEnd` need the entity to have a player.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicTimelineSystem : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;

public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicTimelineSystem(AnyRegistry& registry);
    ~BasicTimelineSystem();

    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

    /// Adds a timeline, whose properties must be in the property table already. Under a known name it replaces that
    /// one: players keep their time, wrapped or clamped into the new duration.
    bool registerTimeline(std::string_view name, const TimelineDef& timeline);

    /// Null if there is none. Valid until that name is registered again.
    const TimelineDef* getTimeline(Name name) const {
        const detail::CompiledTimeline* timeline = pass_.timelines->find(name);
        return timeline ? &timeline->source : nullptr;
    }

    /// Makes `childPath` stand for `child` in every timeline that `player` plays. It may come before the component, and
    /// is saved in snapshots. Once `child` is destroyed, its tracks do nothing. An entity that the path stood for
    /// before is given back.
    void bind(Entity player, Name childPath, Entity child) {
        if (!context().requireEntity(player, "bind") || !context().requireEntity(child, "bind")) return;
        if (childPath.empty()) {
            context().reportOn(player, "bind needs a childPath; the empty one is always the player's own entity");
            return;
        }
        const detail::Pass pass{context()};
        const std::optional<Entity> old = boundTo(player, childPath);
        if (old == child) return;
        if (old) pass_.clips.release(player, *old);
        const auto pool = context().template pool<detail::TimelineBindings<Entity>>();
        auto& bindings = pool.find(player) ? *pool.find(player) : pool.put(player, {});
        bindings.children.put(childPath, {child, detail::Adapter<AnyRegistry>::life(context().registry, child)});
        pass_.clips.takeIfLocked(*pass_.timelines, player, child);
    }

    /// The entity that `childPath` stands for, if it is bound and exists.
    std::optional<Entity> boundTo(Entity player, Name childPath) const {
        return context().registry.valid(player) ? detail::childOf(context(), player, childPath).entity : std::nullopt;
    }

    /// Resumes, also from a marker that has paused it, or replays if it has finished. If another `timeline` is given,
    /// starts that.
    void play(Entity entity, Name timeline = {}) {
        edit(entity, "play", [&](TimelinePlayer& player) {
            if (!timeline.empty()) player.timeline = timeline;
            player.playing = true;
            pass_.applyWrites(entity, player);
        });
    }

    void pause(Entity entity) {
        edit(entity, "pause", [](TimelinePlayer& player) { player.playing = false; });
    }

    /// Pauses and rewinds, stops its Spine animations, and gives back the entities that it has borrowed. What it has
    /// written stays.
    void stop(Entity entity) {
        edit(entity, "stop", [&](TimelinePlayer& player) {
            player.playing = false;
            pass_.rewind(entity, player);
        });
    }

    /// Seeks to `applyWrapMode` of `time`, poses at once, and leaves `playing` alone. With `Cues::Fire`, the cues on
    /// the way fire in order, forward or backward. No marker pauses it.
    void setTime(Entity entity, Time time, Cues cues = Cues::Skip) {
        const detail::Pass pass{context()};
        editKnown(entity, "setTime", [&](const Bound& bound) {
            if (!time.valid()) return void(context().reportOn(entity, "setTime needs a time that is finite"));
            const bool fires = cues == Cues::Fire && bound.player.enabled;
            if (fires) pass_.queueCuesUpTo(bound, time);
            const Time duration = bound.timeline.source.duration;
            bound.player.playhead.returning = bound.wrapMode() == WrapMode::PingPong && duration > Time{} &&
                                              time >= duration && time.units() / duration.units() % 2 == 1;
            pass_.seek(bound, applyWrapMode(time, duration, bound.wrapMode()).time);
            if (fires) bound.player.playhead.stage = detail::TimelineStage::Moving; // the cues here have fired
        });
        if (cues == Cues::Fire) pass_.deliver();
    }

    /// Finishes at the end that it is heading for, in any wrap mode, with the values that playing would leave.
    /// `onFinished` fires, and with `Cues::Fire` the cues on the way do before it. A finished player is left alone.
    void skipToEnd(Entity entity, Cues cues = Cues::Skip) {
        const detail::Pass pass{context()};
        std::optional<TimelineNotice<Entity>> finished;
        editKnown(entity, "skipToEnd", [&](const Bound& bound) {
            if (bound.player.finished) return;
            const Time end = detail::movesForward(bound.player) ? bound.timeline.source.duration : Time{};
            const bool opens = bound.player.playhead.stage != detail::TimelineStage::Moving;
            if (cues == Cues::Fire && bound.player.enabled) pass_.queueCues(bound, {bound.time(), end, opens, {}});
            pass_.seek(bound, end);
            pass_.end(bound);
            if (bound.player.enabled) finished = {entity, bound.player.timeline};
        });
        if (finished && cues == Cues::Fire) {
            pass_.queue.push(*finished);
            pass_.deliver();
        } else if (finished) { // at once, even from inside another handler
            pass_.queue.record(*finished);
            pass_.finish.emit(entity, entity);
        }
    }

    /// Handlers run after the pass, and may do anything. `entity` is the player's; a handler is not called once it is
    /// gone.
    Subscription onEvent(Entity entity, std::function<void(const TimelineEvent&)> handler) {
        if (!handler) return {};
        return pass_.event.connect(entity,
                                   [call = std::move(handler)](const TimelineEvent& event, Entity) { call(event); });
    }

    Subscription onEventGlobal(std::function<void(const TimelineEvent&, Entity)> handler) {
        return pass_.event.connect(std::move(handler));
    }

    /// When any player finishes, after its last cues.
    Subscription onFinished(std::function<void(Entity)> handler) { return pass_.finish.connect(std::move(handler)); }

    /// The cues and finishes of the last update, and of the seeks and skips before it, in order.
    std::span<const TimelineNotice<Entity>> events() const { return pass_.queue.polled(); }

    /// The driver must live until it is replaced. Null takes it away.
    void setSpineDriver(BasicSpineDriver<Entity>* driver) { pass_.clips.spine.driver = driver; }

private:
    friend class BasicSystems<AnyRegistry, Target>;

    using Bound = detail::BoundPlayer<Entity>;

    /// For `Systems`, which holds a `Pass`, before its clips step.
    void cutClipsShort() {
        if (startsClips_) pass_.cutClipsShort(context().spans);
    }

    template <class Change> void edit(Entity entity, const char* call, Change change) {
        const detail::Pass pass{context()};
        TimelinePlayer* player = context().template require<TimelinePlayer>(entity, call, "TimelinePlayer");
        if (player == nullptr) return;
        pass_.applyWrites(entity, *player);
        change(*player);
        pass_.clips.flush();
    }

    /// An `edit` that needs the timeline to be known.
    template <class Change> void editKnown(Entity entity, const char* call, Change change) {
        edit(entity, call, [&](TimelinePlayer& player) {
            const detail::CompiledTimeline* timeline = pass_.timelines->find(player.timeline);
            timeline ? change(Bound{entity, player, *timeline})
                     : pass_.timelines->refuseUnknown(entity, call, player.timeline);
        });
    }

    detail::TimelinePass<AnyRegistry, Target> pass_;
    bool startsClips_ = false; ///< Some timeline has had a clip track.
};

// These are defined outside the class so that `kineo::compiled` can hold them.

template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicTimelineSystem<AnyRegistry, Target>::BasicTimelineSystem(AnyRegistry& registry)
    : detail::System<AnyRegistry>{registry}, pass_{context()} {}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicTimelineSystem<AnyRegistry, Target>::~BasicTimelineSystem() = default;

template <SupportedRegistry AnyRegistry, FrameTarget Target>
void BasicTimelineSystem<AnyRegistry, Target>::operator()(Time dt) {
    this->runUpdate(dt, [this](const detail::TimeSpans& spans) { pass_.run(spans); });
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
bool BasicTimelineSystem<AnyRegistry, Target>::registerTimeline(std::string_view name, const TimelineDef& timeline) {
    if (const Result<void> valid = validateTimeline(timeline); !valid)
        return pass_.timelines->refuse(name, valid.error().message);
    const auto compiled = std::make_shared<detail::CompiledTimeline>(timeline);
    if (const Result<void> made = detail::TimelineCompiler{*compiled, *pass_.tracks.properties}.run(); !made)
        return pass_.timelines->refuse(name, made.error().message);
    for (const detail::ClipSchedule& schedule : compiled->schedules) startsClips_ = startsClips_ || !schedule.spine;
    return pass_.timelines->add(name, std::exchange(compiled->texts, {}), compiled);
}

using TimelineSystem = BasicTimelineSystem<Registry>;

} // namespace kineo
