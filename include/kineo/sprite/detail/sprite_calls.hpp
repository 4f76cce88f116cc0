#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/scene/detail/hierarchy.hpp>
#include <kineo/sprite/detail/flipbooks.hpp>

#include <cmath>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

/// Calls `change(seat)` if the entity has a sprite animator, and with `needsClip` only if its clip is known. Then it
/// stores the seat, unless `change` has returned false, and tells the handlers.
template <class Engine, class Change>
void changeSeat(Engine& flipbooks, Entity entity, const char* call, bool needsClip, Change change) {
    const Pass pass{flipbooks.context};
    Seat seat;
    if (!flipbooks.read(entity, seat)) return flipbooks.context.reportMissing(entity, call, "SpriteAnimator");
    if (needsClip && !seat.asset) return flipbooks.clips.refuseUnknown(entity, call, seat.clip);
    if (change(seat)) flipbooks.write(entity, seat);
    flipbooks.context.events.deliver();
}

template <class Engine>
void playClip(Engine& flipbooks, Entity entity, const char* call, ClipRequest request, const PlayOptions& options) {
    changeSeat(flipbooks, entity, call, false, [&](const Seat& seat) {
        if (!isFinite(options.speed.value_or(1)))
            return flipbooks.context.reportOn(entity, Message{call, ": the speed is NaN or infinite"});
        if (request.restart && request.clip.empty()) request.clip = seat.clip;
        request.speed = options.speed;
        request.chooseLoop(options.loop);
        flipbooks.player.play(entity, flipbooks, request);
        return false;
    });
}

/// A one-shot that has not left the end that it turns toward has arrived already, and so fires nothing.
template <class Engine> void playToward(Engine& flipbooks, Entity entity, const char* call, bool backward) {
    changeSeat(flipbooks, entity, call, false, [&](Seat& seat) {
        const float pace = seat.speed == 0 ? 1 : std::fabs(seat.speed);
        seat.speed = backward != (seat.entitySpeed < 0) ? -pace : pace;
        if (seat.has(Backward) != backward) {
            flipbooks.channel.dropRestOf(entity);
            const bool arrived = seat.has(Unplayed) && seat.asset && !seat.course().endless();
            seat.set(Finished, arrived);
            if (arrived) seat.set(Backward, backward), seat.set(Unplayed | Entering, false);
        }
        seat.set(Locked | Waiting, false);
        seat.set(Paused, seat.has(Finished));
        seat.settle();
        return true;
    });
}

/// Reports a fault of a call that needs the clip, and returns false.
template <class Engine>
bool refuseInClip(Engine& flipbooks, Entity entity, const char* call, const Seat& seat, const std::string& why) {
    return flipbooks.context.reportOn(entity,
                                      Message{call, " in clip ", flipbooks.context.quoted(seat.clip), ": ", why});
}

/// `findFrame(clip)` gives the frame, or why there is none.
template <class Engine, class FindFrame>
void jumpTo(Engine& flipbooks, Entity entity, const char* call, bool andPlay, FindFrame findFrame) {
    changeSeat(flipbooks, entity, call, true, [&](Seat& seat) {
        const Result<int> frame = findFrame(static_cast<const CompiledClip&>(*seat.asset));
        if (!frame) return refuseInClip(flipbooks, entity, call, seat, frame.error().message);
        flipbooks.channel.dropRestOf(entity);
        seat.set(Backward, seat.pace() < 0);
        seat.set(Locked, false);
        seat.set(Paused, !andPlay);
        seat.jump(*frame);
        return true;
    });
}

/// Takes pixels of a frame that an entity shows into the world.
template <class Engine>
KINEO_DETAIL_INLINE Placement placementOf(const Engine& flipbooks, Entity entity, const CompiledFrame& frame) {
    const Sprite sprite = flipbooks.spriteShowing(entity, frame);
    const Hierarchy hierarchy{flipbooks.context};
    if (hierarchy.parents.find(entity)) return {sprite, hierarchy.matrixOf(entity), artSize(sprite)};
    return {sprite, hierarchy.local(entity, nullptr), artSize(sprite)};
}

} // namespace detail

template <class Engine>
SpriteCalls<Engine>::SpriteCalls(const detail::Binding& binding, const detail::AnyFrameWriter& writer)
    : detail::System{binding} {
    engine().targets.use(writer);
}

template <class Engine> detail::Channel& SpriteCalls<Engine>::channel() const {
    return engine().channel;
}

template <class Engine> void SpriteCalls<Engine>::operator()(Time dt) {
    Engine& flipbooks = engine();
    runUpdate(dt, &flipbooks, [&] {
        flipbooks.update();
        flipbooks.player.callOut(false);
        flipbooks.player.template showFollowers<Engine>();
    });
}

template <class Engine> bool SpriteCalls<Engine>::registerClip(const SpriteAnimClip& clip) {
    if (const auto valid = validateClip(clip); !valid) return context().report(valid.error().message);
    std::vector<std::string_view> texts;
    for (const SpriteAnimFrame& each : clip.frames) {
        texts.push_back(each.texture);
        for (const FramePoint& place : each.points) texts.push_back(place.name);
    }
    for (const auto& label : clip.labels) texts.push_back(label.first);
    return engine().clips.add(clip.name, std::move(texts), std::make_shared<detail::CompiledClip>(clip));
}

template <class Engine> const SpriteAnimClip* SpriteCalls<Engine>::getClip(Name name) const {
    const detail::CompiledClip* clip = engine().clipNamed(name);
    return clip ? &clip->source : nullptr;
}

template <class Engine> void SpriteCalls<Engine>::play(AnyEntity entity, Name clip, const PlayOptions& options) {
    if (options.speed || options.loop || !engine().runs(entity, clip, 0))
        playClip(engine(), entity, "play", {.clip = clip}, options);
}

template <class Engine> void SpriteCalls<Engine>::restart(AnyEntity entity, Name clip, const PlayOptions& options) {
    playClip(engine(), entity, "restart", {.clip = clip, .restart = true}, options);
}

template <class Engine> void SpriteCalls<Engine>::stop(AnyEntity entity) {
    changeSeat(engine(), entity, "stop", false, [](detail::Seat& seat) { return seat.set(detail::Paused), true; });
}

template <class Engine> void SpriteCalls<Engine>::playBackward(AnyEntity entity) {
    playToward(engine(), entity, "playBackward", true);
}

template <class Engine> void SpriteCalls<Engine>::playForward(AnyEntity entity) {
    playToward(engine(), entity, "playForward", false);
}

template <class Engine> void SpriteCalls<Engine>::setTime(AnyEntity entity, Time time, Cues cues) {
    Engine& flipbooks = engine();
    changeSeat(flipbooks, entity, "setTime", true, [&](const detail::Seat& seat) {
        if (time < Time{})
            return refuseInClip(flipbooks, entity, "setTime", seat, "the time must be finite and not negative");
        flipbooks.player.setTime(entity, flipbooks, seat, time, cues);
        return false;
    });
}

template <class Engine> Time SpriteCalls<Engine>::time(AnyEntity entity) const {
    detail::Seat seat;
    return Time::fromUnits(engine().read(entity, seat) && seat.asset ? seat.time : 0);
}

template <class Engine> void SpriteCalls<Engine>::gotoFrame(AnyEntity entity, int frame, bool andPlay) {
    jumpTo(engine(), entity, "gotoFrame", andPlay, [&](const auto& clip) -> Result<int> {
        if (frame >= 0 && frame <= clip.lastFrame()) return frame;
        return Error{detail::Message{"no frame ", frame, "; the frames are 0 to ", clip.lastFrame()}};
    });
}

template <class Engine> void SpriteCalls<Engine>::gotoLabel(AnyEntity entity, Name label, bool andPlay) {
    jumpTo(engine(), entity, "gotoLabel", andPlay, [&](const auto& clip) -> Result<int> {
        for (const auto& [text, index] : clip.source.labels) {
            if (label == text) return index;
        }
        return Error{context().names->unknown("label", label, detail::namesOf(clip.source.labels))};
    });
}

template <class Engine> void SpriteCalls<Engine>::freeze(AnyEntity entity, Time duration) {
    auto& player = engine().player;
    if (duration < Time{}) {
        context().reportOn(entity, "freeze needs a time that is finite and not negative");
    } else if (detail::Seat seat; !player.kindOf(entity).read(entity, seat)) {
        context().reportMissing(entity, "freeze", "SpriteAnimator");
    } else if (duration > Time{}) {
        Time& left = player.stops.obtain(entity).clip;
        left = detail::larger(left, duration);
    }
}

template <class Engine> void SpriteCalls<Engine>::show(AnyEntity entity, const FramePose& pose) {
    const detail::Pass pass{context()};
    auto& targets = engine().targets;
    targets.write(entity, targets.pool.find(entity), pose);
}

template <class Engine> const SpriteAnimFrame* SpriteCalls<Engine>::frame(AnyEntity entity) const {
    const auto [clip, index] = engine().frameOf(entity);
    return clip ? &clip->source.frames[static_cast<std::size_t>(index)] : nullptr;
}

template <class Engine>
void SpriteCalls<Engine>::eachBox(AnyEntity entity, detail::Visitor<const std::string&, FloatRect> visit) const {
    Engine& flipbooks = engine();
    const auto [clip, index] = flipbooks.frameOf(entity);
    const SpriteAnimFrame* shown = frame(entity);
    if (!shown || shown->boxes.empty()) return;
    const auto kept = flipbooks.clips.catalog()[clip->name].asset; // `visit` may replace the clip
    const detail::Placement place = placementOf(flipbooks, entity, clip->frame(index));
    for (const FrameBox& each : shown->boxes) visit(each.name, place.bounds(each.rect));
}

template <class Engine> std::optional<FloatRect> SpriteCalls<Engine>::box(AnyEntity entity, Name name) const {
    const auto [clip, index] = engine().frameOf(entity);
    const auto* found = clip ? clip->find(index, name, false) : nullptr;
    if (!found) return std::nullopt;
    const FloatRect rect = found->rect; // an error handler may replace the clip
    return placementOf(engine(), entity, clip->frame(index)).bounds(rect);
}

template <class Engine> std::optional<Vec2> SpriteCalls<Engine>::point(AnyEntity entity, Name name) const {
    const auto [clip, index] = engine().frameOf(entity);
    const auto* found = clip ? clip->find(index, name, true) : nullptr;
    if (!found) return std::nullopt;
    const Vec2 position{found->rect.left, found->rect.top};
    return placementOf(engine(), entity, clip->frame(index))(position);
}

template <class Engine>
Subscription SpriteCalls<Engine>::onEvent(AnyEntity entity, std::function<void(const SpriteAnimEvent&)> handler) {
    return listen(channel(), ClipNoticeKind::Event, entity, std::move(handler));
}

} // namespace kineo
