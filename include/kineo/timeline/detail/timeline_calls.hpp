#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/timeline/detail/timelines.hpp>

#include <functional>
#include <memory>
#include <string_view>
#include <utility>

namespace kineo {
namespace detail {

/// Calls `change(player)` if the entity has one, carries out what that commands, and tells the handlers.
template <class Engine, class Change>
void changePlayer(Engine& timelines, Entity entity, const char* call, Change change) {
    const Pass pass{timelines.context};
    TimelinePlayer* player = timelines.context.require(timelines.players, entity, call, "TimelinePlayer");
    if (!player) return;
    timelines.applyWrites(entity, *player);
    change(*player);
    timelines.clips.flush();
    timelines.context.events.deliver();
}

/// The same with a `BoundPlayer`, for a call that needs the timeline to be known.
template <class Engine, class Change>
void changeKnown(Engine& timelines, Entity entity, const char* call, Change change) {
    changePlayer(timelines, entity, call, [&](TimelinePlayer& player) {
        const CompiledTimeline* timeline = timelines.named(player.timeline);
        timeline ? change(BoundPlayer{entity, player, *timeline})
                 : timelines.library.refuseUnknown(entity, call, player.timeline);
    });
}

} // namespace detail

template <class Engine> detail::Channel& TimelineCalls<Engine>::channel() const {
    return engine().channel;
}

template <class Engine> void TimelineCalls<Engine>::operator()(Time dt) {
    runIfMade(dt, "timeline", &TimelinePlayer::timeline);
}

template <class Engine>
bool TimelineCalls<Engine>::registerTimeline(std::string_view name, const TimelineDef& timeline) {
    Engine& timelines = engine();
    if (!timelines.library.accept(name, validateTimeline(timeline))) return false;
    const auto compiled = std::make_shared<detail::CompiledTimeline>(timeline);
    detail::TimelineCompiler compiler{*compiled, timelines.tracks.properties};
    if (!timelines.library.accept(name, compiler.run())) return false;
    timelines.anySchedules |= !compiled->schedules.empty();
    return timelines.library.add(name, std::move(compiler.texts), compiled);
}

template <class Engine> const TimelineDef* TimelineCalls<Engine>::getTimeline(Name name) const {
    const detail::CompiledTimeline* timeline = engine().named(name);
    return timeline ? &timeline->source : nullptr;
}

template <class Engine> void TimelineCalls<Engine>::bind(AnyEntity player, Name childPath, AnyEntity child) {
    Engine& timelines = engine();
    const detail::Pass pass{context()};
    if (!context().requireEntity(player, "bind") || !context().requireEntity(child, "bind")) return;
    if (childPath.empty())
        return void(
            context().reportOn(player, "bind needs a childPath; the empty one is always the player's own entity"));
    const Entity old = childOf(player, childPath);
    if (old == child) return;
    timelines.clips.release(player, old);
    context().template pool<detail::TimelineBindings>().obtain(player).children.put(childPath, {child});

    TimelinePlayer* playing = timelines.players.find(player);
    const detail::CompiledTimeline* timeline =
        playing && playing->enabled ? timelines.named(playing->timeline) : nullptr;
    if (timeline) timelines.clips.keep({player, *playing, *timeline}, {});
    timelines.clips.flush();
}

template <class Engine> Entity TimelineCalls<Engine>::childOf(Entity player, Name childPath) const {
    detail::World& world = engine().context.world;
    return world.valid(player) ? detail::childAt(world, player, childPath).value_or(Entity{}) : Entity{};
}

template <class Engine> void TimelineCalls<Engine>::play(AnyEntity entity, Name timeline) {
    changePlayer(engine(), entity, "play", [&](TimelinePlayer& player) {
        if (!timeline.empty()) player.timeline = timeline;
        player.playing = true;
        engine().applyWrites(entity, player);
    });
}

template <class Engine> void TimelineCalls<Engine>::pause(AnyEntity entity) {
    changePlayer(engine(), entity, "pause", [](TimelinePlayer& player) { player.playing = false; });
}

template <class Engine> void TimelineCalls<Engine>::stop(AnyEntity entity) {
    changePlayer(engine(), entity, "stop", [&](TimelinePlayer& player) {
        player.playing = false;
        engine().rewind(entity, player);
    });
}

template <class Engine> void TimelineCalls<Engine>::setTime(AnyEntity entity, Time time, Cues cues) {
    changeKnown(engine(), entity, "setTime", [&](const detail::BoundPlayer& bound) {
        if (!time.valid()) return void(context().reportOn(entity, "setTime needs a time that is finite"));
        engine().seekTo(bound, detail::larger(time.units(), 0), cues);
    });
}

template <class Engine> void TimelineCalls<Engine>::skipToEnd(AnyEntity entity, Cues cues) {
    changeKnown(engine(), entity, "skipToEnd", [&](const detail::BoundPlayer& bound) {
        if (!bound.player.finished) engine().skipToEnd(bound, cues);
    });
}

template <class Engine>
Subscription TimelineCalls<Engine>::onEvent(AnyEntity entity, std::function<void(const TimelineEvent&)> handler) {
    return listen(channel(), detail::TimelineNoticeKind::Cue, entity, std::move(handler));
}

template <class Engine> void TimelineCalls<Engine>::useDriver(const detail::AnySpineDriver& driver) {
    context().template share<detail::ClipPlayer>(target_).spine = driver;
}

} // namespace kineo
