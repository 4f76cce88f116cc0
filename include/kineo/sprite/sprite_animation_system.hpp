#pragma once

#include <kineo/playback/cues.hpp>
#include <kineo/scene/detail/binding.hpp>
#include <kineo/sprite/clip.hpp>
#include <kineo/sprite/clip_notices.hpp>
#include <kineo/sprite/sprite_animator.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace kineo {

/// How a clip is played. Both belong to that clip, and end with it. What is left out stays as it is for the current
/// clip; another starts at speed 1, and loops if it says so itself.
struct PlayOptions {
    std::optional<float> speed{}; ///< It multiplies the animator's. 0 holds; a negative speed plays backward.
    std::optional<bool> loop{};   ///< True makes a one-shot loop, and false plays a looping clip once.
};

/// The calls of `BasicSpriteAnimationSystem` that do not depend on the registry. Those that change an entity need it to
/// have a sprite animator, and pose its target at once.
template <class Engine> class SpriteCalls : public detail::System {
public:
    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

    /// Adds a clip, or replaces the one of that name: entities keep their time, wrapped or clamped into the new one.
    bool registerClip(const SpriteAnimClip& clip);

    /// Null if there is none. Valid until that name is registered again or unregistered.
    const SpriteAnimClip* getClip(Name name) const;

    /// Removes a clip. Its entities wait where they are until it is registered again. An unknown name is reported.
    bool unregisterClip(Name name) { return unregister("clip", name); }

    /// Starts another clip. With the current one it applies the options and resumes a pause, but never rewinds or
    /// replays, so it is safe to call every tick.
    void play(AnyEntity entity, Name clip, const PlayOptions& options = {});

    /// Rewinds and plays `clip`, or the current clip if none is given.
    void restart(AnyEntity entity, Name clip = {}, const PlayOptions& options = {});

    /// Pauses, and keeps the position.
    void stop(AnyEntity entity);

    /// Plays on from where the clip is, at the same pace but toward its start, also after it has finished at its end:
    /// a door that was opening closes. It changes the sign of the clip's speed. `playForward` is the way back.
    void playBackward(AnyEntity entity);
    void playForward(AnyEntity entity);

    /// Goes to a time from the start of the current clip, wrapped or clamped into it, and leaves `playing` alone. With
    /// `Cues::Fire`, the events of the frames on the way fire, forward or backward. It moves no root.
    void setTime(AnyEntity entity, Time time, Cues cues = Cues::Skip);

    /// The time from the start of the current clip, from 0 to its length. It is 0 with no animator or no known clip.
    Time time(AnyEntity entity) const;

    /// Jumps to the start of a frame of the current clip, and plays or pauses there.
    void gotoFrame(AnyEntity entity, int frame, bool andPlay = true);
    void gotoLabel(AnyEntity entity, Name label, bool andPlay = true);

    /// Hit-stop: holds the entity's clip, and any that replaces it, for a time. Of two freezes the longer wins. It
    /// holds the clips of a skeleton too.
    void freeze(AnyEntity entity, Time duration);

    /// Writes a frame of no clip to the entity's target, if it has one. It needs no animator.
    void show(AnyEntity entity, const FramePose& pose);

    /// The frame that the entity is on, or null if it has no animator or no known clip. Valid as `getClip` is.
    const SpriteAnimFrame* frame(AnyEntity entity) const;

    /// Calls `visit(name, rect)` for each box of that frame, in world space. On a rotated entity, the rect bounds the
    /// box.
    void eachBox(AnyEntity entity, detail::Visitor<const std::string&, FloatRect> visit) const;

    /// The first box of that name on the entity's frame, in world space.
    std::optional<FloatRect> box(AnyEntity entity, Name name) const;

    /// The first point of that name on the entity's frame, in world space.
    std::optional<Vec2> point(AnyEntity entity, Name name) const;

    /// Hears of one entity's frame events. Handlers run after the pass, and may create, destroy, play and subscribe.
    /// Once one has destroyed the entity, or replaced, restarted or moved its clip, the rest of that clip's notices
    /// from the update are dropped.
    Subscription onEvent(AnyEntity entity, std::function<void(const SpriteAnimEvent&)> handler);

protected:
    SpriteCalls(const detail::Binding& binding, const detail::AnyFrameWriter& writer);

    detail::Channel& channel() const;

private:
    Engine& engine() const { return engineAs<Engine>(); }
};

/// Plays the clips of every `BasicSpriteAnimator<Target>`. All the systems of a registry share its clips.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicSpriteAnimationSystem : public SpriteCalls<detail::Flipbooks<>> {
public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicSpriteAnimationSystem(AnyRegistry& registry, FrameWriter<Target> writer = {})
        : SpriteCalls{detail::bindTo<Target, BasicSpriteAnimator>(registry), detail::eraseWriter(std::move(writer))} {}

    /// The same as `onEvent`, for all entities.
    Subscription onEventGlobal(std::function<void(const SpriteAnimEvent&, Entity)> handler) {
        return listen(channel(), ClipNoticeKind::Event, {}, std::move(handler));
    }

    /// When any one-shot finishes.
    Subscription onFinished(std::function<void(Entity)> handler) {
        return listen(channel(), ClipNoticeKind::Finish, {}, std::move(handler));
    }

    /// When any looping clip ends a lap.
    Subscription onLap(std::function<void(Entity)> handler) {
        return listen(channel(), ClipNoticeKind::Lap, {}, std::move(handler));
    }

    /// The frame events of the last update, in order. Valid until the next update or restore.
    std::span<const FiredEvent<Entity>> events() const {
        return poll<FiredEvent<Entity>>(channel(), [](const detail::Notice& notice) {
            const ClipNotice<Entity> typed = noticeOf(notice);
            return typed.event ? std::optional{FiredEvent<Entity>{typed.entity, typed.clip, typed.event}}
                               : std::nullopt;
        });
    }

    /// The same, together with the laps and the finishes.
    std::span<const ClipNotice<Entity>> notices() const { return poll<ClipNotice<Entity>>(channel(), noticeOf, 1); }

private:
    static ClipNotice<Entity> noticeOf(const detail::Notice& notice) {
        return {detail::idAs<Entity>(notice.entity), notice.subject, static_cast<const SpriteAnimEvent*>(notice.data),
                ClipNoticeKind{notice.kind}};
    }
};

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/sprite/detail/sprite_calls.hpp>
#endif
