#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/ecs/detail/library.hpp>
#include <kineo/scene/detail/root_mover.hpp>
#include <kineo/sprite/detail/clip_events.hpp>
#include <kineo/sprite/detail/playback.hpp>
#include <kineo/sprite/detail/target_writer.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>

namespace kineo::detail {

/// What one update did to one animator, for its `Animator` to read later in the same update.
struct ClipTrace {
    FrameRuns frames{};
    Time held{};            ///< The time that went on hit-stop.
    Time overrun{};         ///< The time since it finished, or since its first lap ended.
    Travel overrunTravel{}; ///< The root motion since its first lap ended.
};

/// Changes and plays single `SpriteAnimator`s of one target type. The sprite, animator, timeline and machine systems
/// share it, and hold a `Pass` for every call.
///
/// An animator is changed in three steps. `open` takes up what the game has written to it, and finds its clip. The
/// caller then makes its change. `close` shows the frame, and notes when the next update must look at it again.
template <class AnyRegistry, class Target> class Flipbook {
    using Entity = EntityOf<AnyRegistry>;
    using Animator = BasicSpriteAnimator<Target>;
    using Clips = Library<AnyRegistry, CompiledClip>;

public:
    explicit Flipbook(Context<AnyRegistry>& shared)
        : context{shared}, clips{context.template share<Clips>()},
          writer{context.template share<TargetWriter<AnyRegistry, Target>>()},
          links{context.template share<MotionLinks<AnyRegistry, Target>>()},
          roots{context.template share<RootMover<AnyRegistry>>()}, events{context, *links}, state_{context} {
        state_.template pool<Animator>("SpriteAnimator");
        state_.template pool<Freeze<Target>>("Freeze");
        state_.afterRestore([this] {
            events.clear();
            traces.clear();
        });
        clips->onReplace(this, [this](const Catalog& before) { migrate(before); });
    }
    ~Flipbook() { clips->forget(this); }

    Context<AnyRegistry>& context;
    const std::shared_ptr<Clips> clips;
    const std::shared_ptr<TargetWriter<AnyRegistry, Target>> writer;
    const std::shared_ptr<MotionLinks<AnyRegistry, Target>> links;
    const std::shared_ptr<RootMover<AnyRegistry>> roots;
    ClipEvents<AnyRegistry, Target> events;

    /// Of the update under way. Only animators that were `Traced`, were frozen or moved a root have one.
    EntityMap<ClipTrace> traces{Adapter<AnyRegistry>::indexBits};

    /// The time at the end of the coming update that belongs to a clip which a timeline is about to start.
    EntityMap<Time> cutTails{Adapter<AnyRegistry>::indexBits};

    /// Looked up once. They are safe under a `Pass`, which has checked that the registry is still the one that was
    /// bound.
    const PoolRef<AnyRegistry, Animator> animators = context.template pool<Animator>();
    const PoolRef<AnyRegistry, Target> targets = context.template pool<Target>();

    /// Returns the clip, which is null if it is not registered yet.
    KINEO_DETAIL_INLINE const CompiledClip* open(Entity entity, Animator& animator) {
        if (clipWasAssigned(animator)) forgetPlace(animator);
        if (!animator.internal.has(Playhead::Seated) || (animator.finished && animator.playing))
            events.queue.dropRestOf(bitsOf(entity));
        const CompiledClip* clip = find(entity, animator);
        if (clip) Playback<Target>{animator, *clip}.applyWrites();
        return clip;
    }

    /// `guess` is where the entity's target may be in its pool. Any value is safe.
    KINEO_DETAIL_INLINE void close(Entity entity, Animator& animator, const CompiledClip* clip, std::size_t guess = 0) {
        Playhead& head = animator.internal;
        if (clip == nullptr) {
            head.due = animator.clip.empty() && !head.has(Playhead::Frozen) ? UINT32_MAX : 0;
            head.rate = 0;
            head.fingerprint = fingerprintOf(animator);
            return;
        }
        if (head.has(Playhead::Unposed) && animator.enabled) {
            if (Target* target = findNear(targets, entity, guess)) {
                pose(*target, clip->frame(animator.currentFrame), false);
                head.set(Playhead::Unposed, false);
            }
        }
        if (!isFinite(animator.speed)) context.reportOnce(entity, "speed is NaN or infinite", "SpriteAnimator: ");
        Playback<Target>{animator, *clip}.arm();
    }

    /// The clip that the animator names. An unknown one is reported once.
    KINEO_DETAIL_INLINE const CompiledClip* find(Entity entity, Animator& animator) {
        std::uint16_t hint = animator.internal.clipHint;
        const CompiledClip* clip = clips->find(animator.clip, hint);
        animator.internal.clipHint = hint;
        if (clip == nullptr) clips->reportUnknown(entity, animator.clip);
        return clip;
    }

    /// For reading, which needs no `Pass`: makes `copy` the entity's animator as `open` would leave it, and returns its
    /// clip. Null if it has no animator or no known clip.
    const CompiledClip* peek(Entity entity, Animator& copy) const {
        const Animator* animator = context.template pool<Animator>().find(entity);
        if (animator == nullptr) return nullptr;
        copy = *animator;
        std::uint16_t hint = copy.internal.clipHint;
        const CompiledClip* clip = clips->find(copy.clip, hint);
        if (clipWasAssigned(copy)) forgetPlace(copy);
        if (clip) Playback<Target>{copy, *clip}.applyWrites();
        return clip;
    }

    /// Takes the animator's place in its clip away, so that `open` starts the clip afresh.
    static void forgetPlace(Animator& animator) {
        animator.playing = animator.playing || animator.finished;
        animator.finished = false;
        animator.currentFrame = 0;
        animator.internal.elapsed = 0;
        animator.internal.status &= Playhead::Frozen | Playhead::Watched | Playhead::Traced;
    }

    /// Opens an enabled animator, spends `dt` on its hit-stop and then on its clip, and closes it. Unless `ticks` is
    /// set, a `dt` of 0 fires no event of a frame that was just entered.
    KINEO_DETAIL_NOINLINE void play(Entity entity, Animator& animator, Time dt, bool ticks = true) {
        const CompiledClip* clip = open(entity, animator);
        ClipTrace trace{.frames = {animator.currentFrame, animator.currentFrame}};
        const bool frozen = animator.internal.has(Playhead::Frozen);
        const Time left = frozen ? spendFreeze(entity, animator.internal, dt) : dt;
        trace.held = dt - left;
        bool moved = false;
        if (clip && animator.playing && (left > Time{} || (ticks && !frozen)))
            moved = advance(entity, {animator, *clip}, left, trace);
        if (frozen || moved || animator.internal.has(Playhead::Traced)) traces.put(bitsOf(entity), trace);
        close(entity, animator, clip);
    }

    /// Plays `dt` of an open animator, queues its notices, and moves its root. Returns whether it has `RootMotion`.
    bool advance(Entity entity, Playback<Target> playback, Time dt, ClipTrace& trace) {
        const bool moves = context.template pool<RootMotion>().find(entity) != nullptr;
        const std::int64_t from = moves ? playback.time() : 0;
        const int firstFrame = playback.animator.currentFrame;
        Listener listener{events, entity, trace};
        const std::int64_t laps = playback.advance(dt, listener);

        // A frame whose time ran out exactly as the update ended is over, so a window of n ticks spans n updates.
        const int frame = playback.animator.currentFrame;
        if (listener.changes == 1 && playback.animator.frameTimer() == Time{} && frame != firstFrame)
            trace.frames = {frame, frame};
        if (!moves) return false;
        roots->move(entity, playback.travelSince(from, laps), spriteOf(entity));
        const CompiledClip& clip = playback.clip;
        const std::int64_t lapStart = clip.length() - (playback.head().has(Playhead::Backward) ? 0 : clip.lapLength());
        if (laps != 0) trace.overrunTravel = playback.travelSince(lapStart, laps - 1);
        return true;
    }

    /// Queues what playing an open animator from the time `from` to the time `to` would fire, and leaves it as it is.
    /// Times past the end of a loop are in its later laps. With `moves`, the root follows.
    void fireBetween(Entity entity, const Animator& animator, const CompiledClip& clip, std::int64_t from,
                     std::int64_t to, bool moves) {
        const bool loops = animator.loop && clip.loop, backward = to < from;
        const std::int64_t last = clip.length() - 1;
        if (loops && backward && from > last && to < last) { // backward, a loop would skip its intro
            fireBetween(entity, animator, clip, from, last, moves);
            return fireBetween(entity, animator, clip, last, to, moves);
        }
        Animator copy{
            .clip = animator.clip, .speed = backward ? -1.f : 1.f, .loop = loops && (!backward || from > last)};
        const Playback<Target> playback{copy, clip};
        const auto inside = [&](std::int64_t time) { return loops ? time : std::min<std::int64_t>(time, last); };
        copy.internal.set(Playhead::Backward, backward);
        playback.resumeAt(inside(from));
        copy.internal.set(Playhead::Entering, animator.internal.has(Playhead::Entering));
        ClipTrace unused;
        const std::int64_t length = backward ? inside(from) - inside(to) : inside(to) - inside(from);
        playback.advance(Time::fromUnits(length), Listener{events, entity, unused});
        if (moves) roots->move(entity, travelUpTo(clip, to, loops) - travelUpTo(clip, from, loops), spriteOf(entity));
    }

    /// Null if the entity has no target, or one that is no `Sprite`.
    const Sprite* spriteOf([[maybe_unused]] Entity entity) const {
        if constexpr (SpriteLike<Target>) {
            return targets.find(entity);
        } else {
            return nullptr;
        }
    }

    /// Shows a frame. With `plain`, the target already shows a frame of the same plain clip, so less is written.
    KINEO_DETAIL_INLINE void pose(Target& target, const CompiledFrame& frame, [[maybe_unused]] bool plain) {
        if constexpr (SpriteLike<Target>) {
            if (writer->direct()) return plain ? frame.writePlainTo(target) : frame.writeTo(target);
        }
        poseThroughWriter(target, frame);
    }

private:
    /// Turns what `Playback::advance` does into notices and a trace.
    struct Listener {
        ClipEvents<AnyRegistry, Target>& events;
        Entity entity;
        ClipTrace& trace;
        int changes = 0; ///< How many frames it has entered.
        bool wrapped = false;

        void entered(const Playback<Target>& playback) {
            const int frame = playback.animator.currentFrame;
            changes += playback.head().has(Playhead::Entering) ? 0 : 1;
            int& low = wrapped ? trace.frames.wrappedFirst : trace.frames.first;
            int& high = wrapped ? trace.frames.wrappedLast : trace.frames.last;
            low = low > high ? frame : std::min<int>(low, frame);
            high = std::max<int>(high, frame);
            if (playback.frame().hasEvents) events.entered(entity, playback.clip, frame, pastExitTime(playback));
        }
        void lapped(const Playback<Target>& playback, const auto& timeLeft) {
            if (!std::exchange(wrapped, true) && playback.head().has(Playhead::Traced)) trace.overrun = timeLeft();
            events.lapped(entity, playback.clip, pastExitTime(playback));
        }
        void finished(const Playback<Target>& playback, const auto& timeLeft) {
            if (playback.head().has(Playhead::Traced)) trace.overrun = timeLeft();
            events.queue.push({entity, playback.clip.name, nullptr, ClipNoticeKind::Finish});
        }
        static bool pastExitTime(const Playback<Target>& playback) { return playback.head().has(Playhead::Lapped); }
    };

    static Travel travelUpTo(const CompiledClip& clip, std::int64_t time, bool loops) {
        if (!loops || time < clip.length()) return clip.travelTo(std::min<std::int64_t>(time, clip.length()));
        const std::int64_t loopStart = clip.length() - clip.lapLength(), looped = time - loopStart;
        const Travel lap = clip.travelTo(clip.length()) - clip.travelTo(loopStart);
        return clip.travelTo(loopStart + looped % clip.lapLength()) + lap * (looped / clip.lapLength());
    }

    /// Spends `dt` on the freeze, and returns what is left for the clip.
    Time spendFreeze(Entity entity, Playhead& head, Time dt) {
        const auto freezes = context.template pool<Freeze<Target>>();
        if (Freeze<Target>* freeze = freezes.find(entity)) {
            dt = spendHold(freeze->left, dt);
            if (freeze->left > Time{}) return dt;
            freezes.remove(entity);
        }
        head.set(Playhead::Frozen, false);
        return dt;
    }

    KINEO_DETAIL_NOINLINE void poseThroughWriter(Target& target, const CompiledFrame& frame) {
        writer->write(target, frame.pose());
    }

    /// Leaves an animator from a state file as the saved one was left, so that both take the same way through an
    /// update.
    void armLoaded(Animator& animator) const {
        std::uint16_t hint = 0;
        const CompiledClip* clip = clips->find(animator.clip, hint);
        animator.internal.clipHint = hint;
        animator.internal.set(Playhead::Steady, false);
        if (clip && animator.internal.has(Playhead::Seated) && animator.currentFrame <= clip->lastFrame())
            Playback<Target>{animator, *clip}.arm();
    }

    void migrate(const Catalog& before) {
        for (const auto& entry : before) events.queue.retain(entry.second);
        for (std::size_t place = 0; place < animators.size(); ++place) {
            Animator& animator = animators.at(place);
            if (animator.internal.has(Playhead::Steady)) armLoaded(animator);
            const CompiledClip* old = findIn<CompiledClip>(before, animator.clip);
            if (old == nullptr || !animator.internal.has(Playhead::Seated) || clipWasAssigned(animator)) continue;
            const CompiledClip* clip = clips->find(animator.clip);
            if (clip == nullptr || clip->sameAs(*old)) continue;
            const Playback<Target> was{animator, *old}, now{animator, *clip};
            was.applyWrites();
            now.resumeAt(was.position());
            close(animators.entityAt(place), animator, clip);
        }
    }

    StateList<AnyRegistry> state_;
};

} // namespace kineo::detail
