#pragma once

#include <kineo/sprite/detail/flipbook.hpp>
#include <kineo/sprite/detail/motion.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>

namespace kineo::detail {

/// Flipbooks, as animators and timelines drive them. Get it with `Context::share`.
template <class AnyRegistry, class Target> class FlipbookMotion final : public Motion<EntityOf<AnyRegistry>> {
    using Entity = EntityOf<AnyRegistry>;
    using Animator = BasicSpriteAnimator<Target>;

public:
    explicit FlipbookMotion(Context<AnyRegistry>& context)
        : flipbook{context.template share<Flipbook<AnyRegistry, Target>>()} {}

    const std::shared_ptr<Flipbook<AnyRegistry, Target>> flipbook;

    /// Where the next entity's components may be in their pools. Any value is safe.
    std::size_t guess = 0;

    bool drives(Entity entity) const override { return find(entity) != nullptr; }

    /// Adds a `SpriteAnimator` if there is none.
    KINEO_DETAIL_INLINE void play(Entity entity, const MotionRequest& request) override {
        Animator* found = find(entity);
        Animator& animator = found ? *found : flipbook->animators.put(entity, {});
        const bool switches = request.restart || animator.clip != request.clip;
        const bool phased = switches && !request.restart && request.keepPhase;
        const CompiledClip* before = phased ? flipbook->open(entity, animator) : nullptr;
        animator.speed = request.speed.value_or(animator.speed);
        animator.loop = request.loop.value_or(animator.loop);
        setWatch(animator, request.watch);

        const CompiledClip* clip =
            switches ? switchClip(entity, animator, request, before) : flipbook->open(entity, animator);
        if (clip && request.announce && switches && animator.enabled && animator.internal.has(Playhead::Entering)) {
            animator.internal.set(Playhead::Entering, false);
            if (clip->frame(animator.currentFrame).hasEvents)
                flipbook->events.entered(entity, *clip, animator.currentFrame);
        }
        flipbook->close(entity, animator, clip, guess);
    }

    KINEO_DETAIL_INLINE MotionProgress progress(Entity entity, MotionWatch watch) override {
        Animator* animator = find(entity);
        if (animator) setWatch(*animator, watch);
        if (animator == nullptr || animator->clip.empty()) return {.ended = true};
        if (!animator->internal.has(Playhead::Seated) || clipWasAssigned(*animator)) return {};
        const int frame = animator->currentFrame;
        MotionProgress progress{(animator->finished && !animator->playing) || animator->internal.has(Playhead::Lapped),
                                {frame, frame}};
        // A trace is of no use once a handler has made the clip jump.
        const bool traced = watch.detail && !animator->internal.has(Playhead::Entering);
        if (const ClipTrace* trace = traced ? flipbook->traces.find(bitsOf(entity)) : nullptr) {
            if (trace->frames.touches(frame, frame)) progress.frames = trace->frames;
            progress.overrun = trace->overrun;
        }
        return progress;
    }

    float phase(Entity entity) const override {
        Animator copy;
        const CompiledClip* clip = flipbook->peek(entity, copy);
        if (clip == nullptr) return 0;
        return static_cast<float>(static_cast<double>(Playback<Target>{copy, *clip}.time()) /
                                  static_cast<double>(clip->length()));
    }

    MotionBookmark bookmark(Entity entity) const override {
        Animator copy;
        const CompiledClip* clip = flipbook->peek(entity, copy);
        const Time time = clip ? Time::fromUnits(Playback<Target>{copy, *clip}.time()) : Time{};
        return {copy.clip, time, copy.speed, copy.loop, copy.playing, copy.finished};
    }

    void returnTo(Entity entity, const MotionBookmark& mark) override {
        play(entity, {.clip = mark.clip, .speed = mark.speed, .loop = mark.loop});
        change(entity, [&](Animator& animator, Playback<Target> playback) {
            playback.seek(std::max<std::int64_t>(mark.time.units(), 0));
            animator.playing = mark.playing;
            if (mark.finished) playback.finish();
        });
    }

    Time heldFor(Entity entity) const override {
        const ClipTrace* trace = flipbook->traces.find(bitsOf(entity));
        return trace ? trace->held : Time{};
    }

    void catchUp(Entity entity, Time tail, Cues cues) override {
        Animator* animator = find(entity);
        if (animator == nullptr || !animator->enabled) return;
        if (cues == Cues::Fire) {
            flipbook->play(entity, *animator, tail);
        } else if (tail > Time{}) { // otherwise the first frame's events are still to come
            change(entity, [&](Animator&, Playback<Target> playback) { playback.advance(tail, NoListener{}); });
        }
        if (auto* observer = flipbook->links->animators) observer->wake({&entity, 1});
    }

    void cutShort(Entity entity, Time tail) override {
        Animator* animator = find(entity);
        const Time* known = flipbook->cutTails.find(bitsOf(entity));
        if (animator == nullptr || (known && *known >= tail)) return;
        flipbook->cutTails.put(bitsOf(entity), tail);
        animator->internal.due = 0;
    }

    void leaveAtExit(Entity entity) override {
        if (const ClipTrace* trace = flipbook->traces.find(bitsOf(entity)))
            flipbook->roots->move(entity, trace->overrunTravel * -1, flipbook->spriteOf(entity));
    }

    void scrub(Entity entity, Time from, Time to, Cues cues) override {
        change(entity, [&](Animator& animator, Playback<Target> playback) {
            const bool fires = cues == Cues::Fire && animator.enabled, wasFinished = animator.finished;
            if (!fires && to == Time{} && animator.internal.has(Playhead::Entering)) return;
            if (fires) flipbook->fireBetween(entity, animator, playback.clip, from.units(), to.units(), true);
            playback.seek(to.units());
            animator.playing = true;
            if (playback.loops() || to.units() < playback.clip.length()) return;
            playback.finish();
            if (fires && !wasFinished)
                flipbook->events.queue.push({entity, animator.clip, nullptr, ClipNoticeKind::Finish});
        });
    }

    void deliver(bool decided) override { flipbook->events.deliver(decided); }

    /// Sets the flip of the entity's target, for a directional blend.
    void mirror(Entity entity, bool flipX) {
        Animator animator;
        const CompiledClip* clip = flipbook->peek(entity, animator);
        Target* target = flipbook->targets.find(entity);
        if (target == nullptr || !animator.enabled) return;
        if (clip) {
            FramePose pose = clip->frame(animator.currentFrame).pose();
            pose.flipX = flipX;
            flipbook->writer->write(*target, pose);
        } else if constexpr (SpriteLike<Target>) {
            target->flipX = flipX;
        }
    }

private:
    /// A listener for `Playback::advance` that hears nothing.
    struct NoListener {
        void entered(const auto&...) const {}
        void lapped(const auto&...) const {}
        void finished(const auto&...) const {}
    };

    KINEO_DETAIL_INLINE Animator* find(Entity entity) const { return findNear(flipbook->animators, entity, guess); }

    static void setWatch(Animator& animator, MotionWatch watch) {
        animator.internal.set(Playhead::Watched, watch.exitTime);
        animator.internal.set(Playhead::Traced, watch.detail);
    }

    /// Calls `edit(animator, playback)` between `open` and `close`, if the entity has an animator with a known clip.
    template <class Edit> void change(Entity entity, Edit edit) {
        Animator* animator = find(entity);
        if (animator == nullptr) return;
        const CompiledClip* clip = flipbook->open(entity, *animator);
        if (clip) edit(*animator, Playback<Target>{*animator, *clip});
        flipbook->close(entity, *animator, clip);
    }

    /// Starts the request's clip, or takes over the phase of `before`.
    KINEO_DETAIL_INLINE const CompiledClip* switchClip(Entity entity, Animator& animator, const MotionRequest& request,
                                                       const CompiledClip* before) {
        flipbook->events.queue.dropRestOf(bitsOf(entity));
        animator.clip = request.clip;
        if (request.clipHint) animator.internal.clipHint = *request.clipHint;
        const CompiledClip* clip = flipbook->find(entity, animator);
        if (request.clipHint) *request.clipHint = animator.internal.clipHint;
        if (clip && before) {
            Playback<Target>{animator, *clip}.keepPhaseOf(*before);
            Playback<Target>{animator, *clip}.applyWrites();
            return clip;
        }
        Flipbook<AnyRegistry, Target>::forgetPlace(animator);
        animator.playing = true;
        if (clip) Playback<Target>{animator, *clip}.rewind();
        return clip;
    }
};

} // namespace kineo::detail
