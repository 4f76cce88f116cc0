// Lets animators, timelines and state machines play a rig's clips, on layer 0.
#pragma once

#include <kineo/skeleton/detail/rig_player.hpp>
#include <kineo/sprite/detail/motion.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace kineo::detail {

/// The frames of a clip, at its own frame rate, that playback was on.
inline FrameRuns framesPlayed(const CompiledRigClip& clip, const BaseOutcome& outcome, bool backward) {
    const auto frameAt = [&](ClipTime time) { // half a unit makes up for the rounding of a frame's start
        const double units = std::max<ClipTime>(std::min<ClipTime>(time, clip.duration - 2), 0) + 0.5;
        return static_cast<int>(units * clip.source->frameRate / Time::unitsPerSecond);
    };
    const int low = frameAt(backward ? outcome.to : outcome.from), high = frameAt(backward ? outcome.from : outcome.to);
    if (outcome.laps == 0) return {low, high};
    if (outcome.laps == 1 || outcome.laps == -1) return {low, frameAt(clip.duration), 0, high};
    return {0, frameAt(clip.duration)};
}

template <class AnyRegistry> class RigMotion final : public Motion<EntityOf<AnyRegistry>> {
    using Entity = EntityOf<AnyRegistry>;

public:
    RigMotion(Context<AnyRegistry>& context, RigPlayer<AnyRegistry>& player) : context_{context}, player_{player} {}

    bool drives(Entity entity) const override { return find(entity).skeleton != nullptr; }

    void play(Entity entity, const MotionRequest& request) override {
        const Base base = open(entity);
        if (base.skeleton == nullptr) return;
        const RigPlayhead* old = base.head;
        const bool goesOn = old && !request.restart && (request.keepPhase || old->clip == request.clip);
        RigPlayhead head = goesOn ? *old : successorOn(base.skeleton->internal.playheads, 0, request.clip);
        mixStops(head, base.rig, {request.clip, request.speed.value_or(old ? old->speed : 1)},
                 {request.mixClip, request.mixSpeed}, request.mix);
        head.set(RigPlayhead::NoLoop, !request.loop.value_or(!old || !old->has(RigPlayhead::NoLoop)));
        head.set(RigPlayhead::Driven);
        head.set(RigPlayhead::Paused, false);
        setWatch(head, request.watch);
        if (goesOn) {
            head.set(RigPlayhead::Finished, stillFinished(head, base.rig));
            *base.head = head;
            base.skeleton->clip = head.clip;
            return;
        }
        player_.start(entity, *base.skeleton, head, request.fade);
        if (request.announce) catchUp(entity, {}, Cues::Fire);
    }

    MotionProgress progress(Entity entity, MotionWatch watch) override {
        const Base base = open(entity);
        if (base.head == nullptr || base.head->clip.empty()) return {true};
        setWatch(*base.head, watch);
        if (base.clip == nullptr) return {};
        const ClipCursor cursor{*base.head, *base.clip};
        const BaseOutcome* outcome = player_.outcomes.find(static_cast<EntityBits>(entity));
        const ClipTime now = cursor.point().time;
        const bool played = outcome && watch.detail && outcome->to == now;
        return {base.head->has(RigPlayhead::Finished) || (outcome && outcome->overrun) ||
                    (cursor.endless() && base.clip->duration == 0),
                framesPlayed(*base.clip, played ? *outcome : BaseOutcome{now, now}, cursor.backward()),
                outcome ? outcome->overrun.value_or(Time{}) : Time{}};
    }

    float phase(Entity entity) const override {
        const Base base = find(entity);
        if (base.clip == nullptr || base.clip->duration == 0 || clipWasAssigned(*base.skeleton)) return 0;
        const ClipTime time = ClipCursor{*base.head, *base.clip}.point().time;
        return static_cast<float>(time) / static_cast<float>(base.clip->duration);
    }

    MotionBookmark bookmark(Entity entity) const override {
        const Base base = find(entity);
        if (base.skeleton == nullptr) return {};
        if (base.head == nullptr || clipWasAssigned(*base.skeleton)) return {base.skeleton->clip};
        const RigPlayhead& head = *base.head;
        return {head.clip,
                Time::fromUnits(base.clip ? ClipCursor{head, *base.clip}.position() : head.time),
                head.speed,
                !head.has(RigPlayhead::NoLoop),
                !head.has(RigPlayhead::Paused | RigPlayhead::Finished),
                head.has(RigPlayhead::Finished)};
    }

    void returnTo(Entity entity, const MotionBookmark& mark) override {
        const Base base = open(entity);
        if (base.skeleton == nullptr) return;
        RigPlayhead head = successorOn(base.skeleton->internal.playheads, 0, mark.clip);
        head.speed = mark.speed;
        head.set(RigPlayhead::NoLoop, !mark.loop);
        steer(head, base.skeleton->speed);
        seekPlayhead(head, base.rig ? base.rig->findClip(mark.clip) : nullptr, std::max<Time>(mark.time, {}));
        head.set(RigPlayhead::Finished, mark.finished);
        head.set(RigPlayhead::Paused, !mark.playing && !mark.finished);
        player_.start(entity, *base.skeleton, head, {});
    }

    void setPaused(Entity entity, bool paused) override {
        if (RigPlayhead* head = open(entity).head) head->set(RigPlayhead::Paused, paused);
    }

    /// The other playheads have had their time in this update, except those of the nested rigs that have just started.
    void catchUp(Entity entity, Time tail, Cues cues) override {
        const Base base = open(entity);
        if (base.clip == nullptr || !base.skeleton->enabled) return;
        auto played =
            player_.playback(entity, *base.skeleton, *base.rig, cues == Cues::Fire && player_.hasRootMotion(entity));
        played.silent = cues == Cues::Skip;
        played.playOnly(tail, [&](const RigPlayhead& head) {
            return &head == base.head || (head.nested() && head.has(RigPlayhead::Unplayed));
        });
        player_.conclude(entity, played);
    }

    /// Of several cuts in one update, the earliest counts.
    void cutShort(Entity entity, Time tail) override {
        const Time* known = player_.tails.find(static_cast<EntityBits>(entity));
        if (known == nullptr || *known < tail) player_.tails.put(static_cast<EntityBits>(entity), tail);
    }

    void leaveAtExit(Entity entity) override {
        const BaseOutcome* found = player_.outcomes.find(static_cast<EntityBits>(entity));
        if (found == nullptr) return;
        BaseOutcome outcome = *found;
        player_.moveRoot(entity, Travel{} - std::exchange(outcome.afterLap, {}));
        player_.outcomes.put(static_cast<EntityBits>(entity), outcome);
    }

    void scrub(Entity entity, Time from, Time to, Cues cues) override {
        const Base base = open(entity);
        if (base.clip == nullptr || !base.skeleton->enabled) return;
        RigPlayhead& head = *base.head;
        auto played = player_.playback(entity, *base.skeleton, *base.rig, player_.hasRootMotion(entity));
        if (cues == Cues::Fire) {
            const bool entering = head.has(RigPlayhead::Entering);
            head.set(RigPlayhead::Backward, to < from);
            seekPlayhead(head, base.clip, from, entering);
            const ClipCursor cursor{head, *base.clip};
            const auto within = [&](Time time) { return std::clamp<std::int64_t>(time.units(), 0, cursor.span()); };
            if (entering || within(to) != within(from)) played.shift(head, *base.clip, within(to) - within(from));
        }
        head.set(RigPlayhead::Backward, false);
        seekPlayhead(head, base.clip, std::max<Time>(to, {}));
        played.carryOut();
        player_.conclude(entity, played);
    }

    void deliver(bool decided) override { player_.deliver(decided); }

private:
    /// An entity's skeleton, and what plays on its layer 0. Any of them may be null.
    struct Base {
        Skeleton* skeleton = nullptr;
        const CompiledRig* rig = nullptr;
        RigPlayhead* head = nullptr;
        const CompiledRigClip* clip = nullptr;
    };

    Base find(Entity entity) const {
        Base base{context_.template pool<Skeleton>().find(entity)};
        if (base.skeleton == nullptr) return base;
        base.rig = player_.rigOf(*base.skeleton);
        base.head = newestOf(base.skeleton->internal.playheads, 0);
        if (base.rig && base.head) base.clip = base.rig->findClip(base.head->clip, base.head->clipHint);
        return base;
    }

    Base open(Entity entity) {
        if (Skeleton* skeleton = context_.template pool<Skeleton>().find(entity)) player_.settle(entity, *skeleton);
        return find(entity);
    }

    /// A blend that moves on from a finished clip stays at the end, unless it moves to an endless one.
    static bool stillFinished(const RigPlayhead& head, const CompiledRig* rig) {
        const CompiledRigClip* clip = rig ? rig->findClip(head.clip) : nullptr;
        return head.has(RigPlayhead::Finished) && clip && !ClipCursor{head, *clip}.endless();
    }

    static void setWatch(RigPlayhead& head, MotionWatch watch) {
        head.set(RigPlayhead::WatchedExit, watch.exitTime);
        head.set(RigPlayhead::WatchedFrames, watch.detail);
    }

    Context<AnyRegistry>& context_;
    RigPlayer<AnyRegistry>& player_;
};

} // namespace kineo::detail
