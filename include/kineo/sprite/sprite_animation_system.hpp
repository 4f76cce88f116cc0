#pragma once

#include <kineo/sprite/cues.hpp>
#include <kineo/sprite/detail/clip_pass.hpp>
#include <kineo/sprite/detail/frame_places.hpp>

#include <cmath>
#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace kineo {

/// What `play` also sets. A member that is left out stays as it is.
struct PlayOptions {
    std::optional<float> speed{};
    std::optional<bool> loop{};
};

/// Plays the clips of every `BasicSpriteAnimator<Target>`. All the systems of a registry share its clips.
///
/// The calls that take an entity need it to have that component, and pose its target at once.
template <SupportedRegistry AnyRegistry, FrameTarget Target = Sprite>
class BasicSpriteAnimationSystem : public detail::System<AnyRegistry> {
    using detail::System<AnyRegistry>::context;
    using Animator = BasicSpriteAnimator<Target>;
    using Flipbook = detail::Flipbook<AnyRegistry, Target>;
    using Playback = detail::Playback<Target>;

public:
    using Entity = EntityOf<AnyRegistry>;

    explicit BasicSpriteAnimationSystem(AnyRegistry& registry, FrameWriter<Target> writer = {});

    /// One update. A negative or invalid `dt`, or a call from a handler, is reported and refused.
    void operator()(Time dt);

    /// Adds a clip, or replaces the one of that name: entities keep their time, wrapped or clamped into the new one.
    bool registerClip(const SpriteAnimClip& clip);

    /// Null if there is none. Valid until that name is registered again.
    const SpriteAnimClip* getClip(Name name) const {
        const detail::CompiledClip* clip = flipbook_->clips->find(name);
        return clip ? &clip->source : nullptr;
    }

    /// Starts another clip. With the current one it applies the options and resumes a pause, but never rewinds or
    /// replays, so it is safe to call every tick.
    void play(Entity entity, Name clip, const PlayOptions& options = {}) {
        edit(entity, "play", [&](Animator& animator) {
            animator.clip = clip;
            animator.speed = options.speed.value_or(animator.speed);
            animator.loop = options.loop.value_or(animator.loop);
            animator.playing = animator.playing || !animator.finished;
        });
    }

    /// Rewinds and plays `clip`, or the current clip if none is given.
    void restart(Entity entity, Name clip = {}) {
        edit(entity, "restart", [&](Animator& animator) {
            if (!clip.empty()) animator.clip = clip;
            animator.playing = true;
            Flipbook::forgetPlace(animator);
        });
    }

    /// Pauses, and keeps the position.
    void stop(Entity entity) {
        edit(entity, "stop", [&](Animator& animator) {
            flipbook_->open(entity, animator);
            animator.playing = false;
        });
    }

    /// Plays on from where the clip is, at the same pace but toward its start, also after it has finished at its end:
    /// a door that was opening closes. It makes `speed` negative. `playForward` is the way back.
    void playBackward(Entity entity) { playToward(entity, "playBackward", true); }
    void playForward(Entity entity) { playToward(entity, "playForward", false); }

    /// Goes to a time from the start of the current clip, wrapped or clamped into it, and leaves `playing` alone. With
    /// `Cues::Fire`, the events of the frames on the way fire, forward or backward. It moves no root.
    void setTime(Entity entity, Time time, Cues cues = Cues::Skip) {
        const detail::Pass pass{context()};
        editKnown(entity, "setTime", [&](Animator& animator, const detail::CompiledClip& clip) -> Result<void> {
            if (time < Time{}) return Error{"the time must be finite and not negative"};
            flipbook_->open(entity, animator);
            flipbook_->events.queue.dropRestOf(detail::bitsOf(entity));
            const Playback playback{animator, clip};
            const std::int64_t target = time.units() - (playback.time() - playback.position());
            if (cues == Cues::Fire && animator.enabled) {
                flipbook_->fireBetween(entity, animator, clip, std::max<std::int64_t>(playback.position(), 0),
                                       std::max<std::int64_t>(target, 0), false);
            }
            playback.seek(time.units());
            return {};
        });
        if (cues == Cues::Fire) flipbook_->events.deliver(false);
    }

    /// The time from the start of the current clip, from 0 to its length. It is 0 with no animator or no known clip.
    Time time(Entity entity) const {
        Animator animator;
        const detail::CompiledClip* clip = flipbook_->peek(entity, animator);
        return clip ? Time::fromUnits(Playback{animator, *clip}.time()) : Time{};
    }

    /// Jumps to the start of a frame of the current clip, and plays or pauses there.
    void gotoFrame(Entity entity, int frame, bool andPlay = true) {
        jump(entity, "gotoFrame", andPlay, [&](const detail::CompiledClip& clip) -> Result<int> {
            if (frame >= 0 && frame <= clip.lastFrame()) return frame;
            return Error{"no frame " + std::to_string(frame) + "; the frames are 0 to " +
                         std::to_string(clip.lastFrame())};
        });
    }

    void gotoLabel(Entity entity, Name label, bool andPlay = true) {
        jump(entity, "gotoLabel", andPlay, [&](const detail::CompiledClip& clip) -> Result<int> {
            for (const auto& [text, frame] : clip.source.labels) {
                if (Name{text} == label) return frame;
            }
            std::vector<std::string> known;
            for (const auto& entry : clip.source.labels) known.push_back(entry.first);
            return Error{context().names->unknown("label", label, std::move(known))};
        });
    }

    /// Hit-stop: holds the entity's clip, and any that replaces it, for a time. Of two freezes the longer wins.
    void freeze(Entity entity, Time duration) {
        if (duration < Time{}) {
            context().reportOn(entity, "freeze needs a time that is finite and not negative");
            return;
        }
        Animator* animator = require(entity, "freeze");
        if (animator == nullptr || duration == Time{}) return;
        const auto freezes = context().template pool<detail::Freeze<Target>>();
        const auto* running = animator->internal.has(detail::Playhead::Frozen) ? freezes.find(entity) : nullptr;
        freezes.put(entity, {running && running->left > duration ? running->left : duration});
        animator->internal.set(detail::Playhead::Frozen);
        animator->internal.due = 0;
    }

    /// Writes a frame of no clip to the entity's target, if it has one. It needs no animator.
    void show(Entity entity, const FramePose& pose) {
        const detail::Pass pass{context()};
        if (Target* target = context().template pool<Target>().find(entity)) flipbook_->writer->write(*target, pose);
    }

    /// Handlers run after the pass, and may create, destroy, play and subscribe. Once one has destroyed the entity, or
    /// replaced, restarted or moved its clip, the rest of that clip's notices from the update are dropped.
    Subscription onEvent(Entity entity, std::function<void(const SpriteAnimEvent&)> handler) {
        if (!handler) return {};
        return flipbook_->events.frameEvent.connect(
            entity, [call = std::move(handler)](const SpriteAnimEvent& event, Entity) { call(event); });
    }

    Subscription onEventGlobal(std::function<void(const SpriteAnimEvent&, Entity)> handler) {
        return flipbook_->events.frameEvent.connect(std::move(handler));
    }

    /// When any one-shot finishes.
    Subscription onFinished(std::function<void(Entity)> handler) {
        return flipbook_->events.finish.connect(std::move(handler));
    }

    /// When any looping clip ends a lap.
    Subscription onLap(std::function<void(Entity)> handler) {
        return flipbook_->events.lap.connect(std::move(handler));
    }

    /// The frame events of the last update, in order. Valid until the next update or restore.
    std::span<const FiredEvent<Entity>> events() const { return flipbook_->events.fired(); }

    /// The same together with the finishes, and with the laps while there is an `onLap` handler.
    std::span<const ClipNotice<Entity>> notices() const { return flipbook_->events.queue.polled(); }

    /// The frame that the entity is on, or null if it has no animator or no known clip. Valid as `getClip` is.
    const SpriteAnimFrame* frame(Entity entity) const {
        Animator animator;
        const detail::CompiledClip* clip = flipbook_->peek(entity, animator);
        return clip ? &clip->source.frames[static_cast<std::size_t>(animator.currentFrame)] : nullptr;
    }

    /// Calls `visit(name, rect)` for each box of that frame, in world space. On a rotated entity, the rect bounds the
    /// box.
    template <std::invocable<const std::string&, FloatRect> Visit> void eachBox(Entity entity, Visit visit) const {
        const SpriteAnimFrame* shown = frame(entity);
        if (shown == nullptr || shown->boxes.empty()) return;
        const auto kept = flipbook_->clips->hold(context().template pool<Animator>().find(entity)->clip);
        const detail::FrameToWorld toWorld = placeOf(entity, *shown);
        for (const FrameBox& each : shown->boxes) visit(each.name, toWorld(each.rect));
    }

    /// The first box of that name on the entity's frame, in world space.
    std::optional<FloatRect> box(Entity entity, Name name) const {
        const SpriteAnimFrame* shown = frame(entity);
        if (shown == nullptr) return std::nullopt;
        for (const FrameBox& each : shown->boxes) {
            const FloatRect rect = each.rect; // an error handler may replace the clip
            if (Name{each.name} == name) return placeOf(entity, *shown)(rect);
        }
        return std::nullopt;
    }

    /// The first point of that name on the entity's frame, in world space.
    std::optional<Vec2> point(Entity entity, Name name) const {
        const SpriteAnimFrame* shown = frame(entity);
        if (shown == nullptr) return std::nullopt;
        for (const FramePoint& each : shown->points) {
            const Vec2 position = each.position;
            if (Name{each.name} == name) return placeOf(entity, *shown)(position);
        }
        return std::nullopt;
    }

private:
    detail::FrameToWorld placeOf(Entity entity, const SpriteAnimFrame& shown) const {
        const detail::Pass pass{context()};
        return places_->toWorld(entity, shown);
    }

    Animator* require(Entity entity, const char* call) {
        return context().template require<Animator>(entity, call, "SpriteAnimator");
    }

    template <class Change> void edit(Entity entity, const char* call, Change change) {
        const detail::Pass pass{context()};
        Animator* animator = require(entity, call);
        if (animator == nullptr) return;
        if (detail::clipWasAssigned(*animator)) {
            Flipbook::forgetPlace(*animator);
            animator->internal.fingerprint = detail::fingerprintOf(*animator);
        }
        change(*animator);
        flipbook_->close(entity, *animator, flipbook_->open(entity, *animator));
    }

    /// An edit that needs the clip to be known. `change` opens the animator, unless it returns an error.
    template <class Change> void editKnown(Entity entity, const char* call, Change change) {
        const detail::Pass pass{context()};
        Animator* animator = require(entity, call);
        if (animator == nullptr) return;
        const detail::CompiledClip* clip = flipbook_->clips->find(animator->clip);
        if (clip == nullptr) return flipbook_->clips->refuseUnknown(entity, call, animator->clip);
        if (const Result<void> changed = change(*animator, *clip); !changed) {
            context().reportOn(entity, call + (" in clip " + detail::quote(clip->source.name)) + ": " +
                                           changed.error().message);
            return;
        }
        flipbook_->close(entity, *animator, clip);
    }

    template <class FindFrame> void jump(Entity entity, const char* call, bool andPlay, FindFrame findFrame) {
        editKnown(entity, call, [&](Animator& animator, const detail::CompiledClip& clip) -> Result<void> {
            const Result<int> index = findFrame(clip);
            if (!index) return index.error();
            flipbook_->open(entity, animator);
            flipbook_->events.queue.dropRestOf(detail::bitsOf(entity));
            Playback{animator, clip}.jump(*index);
            animator.internal.set(detail::Playhead::Backward, animator.speed < 0);
            animator.playing = andPlay;
            return {};
        });
    }

    void playToward(Entity entity, const char* call, bool backward) {
        edit(entity, call, [&](Animator& animator) {
            const detail::CompiledClip* clip = flipbook_->open(entity, animator);
            const float pace = animator.speed == 0 ? 1 : std::fabs(animator.speed);
            animator.speed = backward ? -pace : pace;
            if (animator.internal.has(detail::Playhead::Backward) != backward) {
                animator.finished = false;
                flipbook_->events.queue.dropRestOf(detail::bitsOf(entity));
                if (clip) Playback{animator, *clip}.finishIfUnplayed(backward);
            }
            animator.playing = !animator.finished;
        });
    }

    std::shared_ptr<Flipbook> flipbook_;
    std::shared_ptr<detail::FramePlaces<AnyRegistry, Target>> places_;
    detail::ClipPass<AnyRegistry, Target> pass_;
};

// These are defined outside the class so that `kineo::compiled` can hold them.

template <SupportedRegistry AnyRegistry, FrameTarget Target>
BasicSpriteAnimationSystem<AnyRegistry, Target>::BasicSpriteAnimationSystem(AnyRegistry& registry,
                                                                            FrameWriter<Target> writer)
    : detail::System<AnyRegistry>{registry}, flipbook_{context().template share<Flipbook>()},
      places_{context().template share<detail::FramePlaces<AnyRegistry, Target>>()}, pass_{*flipbook_} {
    flipbook_->writer->use(std::move(writer));
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
void BasicSpriteAnimationSystem<AnyRegistry, Target>::operator()(Time dt) {
    this->runUpdate(dt, [this](const detail::TimeSpans& spans) {
        pass_.run(spans);
        flipbook_->events.deliver(false);
    });
}

template <SupportedRegistry AnyRegistry, FrameTarget Target>
bool BasicSpriteAnimationSystem<AnyRegistry, Target>::registerClip(const SpriteAnimClip& clip) {
    if (const Result<void> valid = validateClip(clip); !valid) return context().report(valid.error().message);
    std::vector<std::string_view> texts;
    for (const SpriteAnimFrame& frame : clip.frames) {
        texts.push_back(frame.texture);
        for (const FramePoint& point : frame.points) texts.push_back(point.name);
    }
    for (const auto& label : clip.labels) texts.push_back(label.first);
    return flipbook_->clips->add(clip.name, std::move(texts), std::make_shared<const detail::CompiledClip>(clip));
}

using SpriteAnimationSystem = BasicSpriteAnimationSystem<Registry>;

} // namespace kineo
