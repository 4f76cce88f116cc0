#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/ecs/detail/library.hpp>
#include <kineo/ecs/detail/sift.hpp>
#include <kineo/sprite/clip_notices.hpp>
#include <kineo/sprite/detail/playback.hpp>
#include <kineo/sprite/target_writer.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace kineo::detail {

/// Plays the clips of one target type in one registry. The sprite, animator, timeline and machine systems share it.
///
/// Every change to an animator goes `open`, change, `close`.
template <class AnyRegistry, class Target> class Flipbook {
    using Entity = EntityOf<AnyRegistry>;
    using Animator = BasicSpriteAnimator<Target>;
    using Clips = Library<AnyRegistry, CompiledClip>;

public:
    explicit Flipbook(Context<AnyRegistry>& context)
        : clips{context.template share<Clips>()}, writer{context.template share<TargetWriter<AnyRegistry, Target>>()},
          notices{context}, context_{context}, state_{context} {
        state_.template pool<Animator>("SpriteAnimator");
        state_.template pool<Freeze<Target>>("Freeze");
        state_.afterRestore([this] { notices.clear(); });
        clips->onReplace(this, [this](const typename Clips::Catalog& before) { migrate(before); });
    }
    ~Flipbook() { clips->forget(this); }

    const std::shared_ptr<Clips> clips;
    const std::shared_ptr<TargetWriter<AnyRegistry, Target>> writer;
    ClipNotices<AnyRegistry> notices;

    /// Wakes the `Animator`s whose clips have finished, ended a watched lap, or been replaced by the game.
    void (*wake)(AnyRegistry&, std::span<const Entity>) = nullptr;

    /// Acts on the game's writes, and returns the clip: null if there is none yet. Hold a `Pass`.
    KINEO_DETAIL_INLINE const CompiledClip* open(Entity entity, Animator& animator) {
        if (clipWasAssigned(animator)) unseat(animator);
        const CompiledClip* clip = find(entity, animator);
        if (clip) Playback<Target>{animator, *clip}.obey();
        return clip;
    }

    /// Poses the target, which may be at the place `guess`, and seals the animator.
    KINEO_DETAIL_INLINE void close(Entity entity, Animator& animator, const CompiledClip* clip, std::size_t guess = 0) {
        Playhead& head = animator.internal;
        if (clip == nullptr) {
            head.due = animator.clip.empty() && !head.has(Playhead::Frozen) ? UINT32_MAX : 0;
            head.rate = 0;
            head.seal = sealOf(animator);
            return;
        }
        if (head.has(Playhead::Unposed) && animator.enabled) {
            if (Target* target = findNear(context_.template pool<Target>(), entity, guess)) {
                pose(*target, clip->frame(animator.currentFrame), writer->direct(), false);
                head.set(Playhead::Unposed, false);
            }
        }
        if (!isFinite(animator.speed)) context_.reportOnce(entity, "speed is NaN or infinite", "SpriteAnimator: ");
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

    /// Leaves the animator to start its clip afresh.
    static void unseat(Animator& animator) {
        animator.playing = animator.playing || animator.finished;
        animator.finished = false;
        animator.currentFrame = 0;
        animator.internal.elapsed = 0;
        animator.internal.status &= Playhead::Frozen | Playhead::Watched;
    }

    /// Advances every animator, and collects the notices. Hold a `Pass`.
    void step(Time dt) {
        notices.clear();
        const PoolRef<AnyRegistry, Animator> animators = context_.template pool<Animator>();
        if (dt.units() <= INT32_MAX) {
            for (std::size_t first = 0; first < animators.size(); first += stride) stepBlock(animators, first, dt);
        } else { // `rate * dt` could overflow
            for (std::size_t place = 0; place < animators.size(); ++place)
                play(animators.entityAt(place), animators.at(place), dt);
        }
        if (wake && !toWake_.empty()) wake(context_.registry, toWake_);
        toWake_.clear();
    }

    /// Plays `dt` of one animator outside the pass, for a clip that started within this update. Hold a `Pass`, and have
    /// the notices delivered. Unless it `fires`, there are none.
    void catchUp(Entity entity, Animator& animator, Time dt, bool fires) {
        if (!animator.enabled) return;
        const CompiledClip* clip = open(entity, animator);
        if (clip && animator.playing)
            Playback<Target>{animator, *clip}.advance(dt, Listener{fires ? &notices : nullptr, entity});
        close(entity, animator, clip);
        if (wake) wake(context_.registry, {&entity, 1});
    }

private:
    struct Due {
        Animator* animator;
        Target* target;
        Entity entity;
    };

    /// What holds for a whole pass.
    struct Turn {
        bool heedsLaps, direct;
    };

    struct Listener {
        ClipNotices<AnyRegistry>* notices;
        Entity entity;

        void entered(const Playback<Target>& playback) const {
            if (notices && playback.frame().hasEvents)
                notices->entered(entity, playback.clip, playback.animator.currentFrame);
        }
        void lapped() const {
            if (notices) notices->notice(entity, notices->lap);
        }
        void finished() const {
            if (notices) notices->notice(entity, notices->finish);
        }
    };

    /// Most animators only count time. A branch-free pass does that and picks out the others, which a second advances.
    KINEO_DETAIL_NOINLINE void stepBlock(PoolRef<AnyRegistry, Animator> animators, std::size_t first, Time dt) {
        Animator* const block = &animators.at(first);
        const auto units = static_cast<std::uint64_t>(dt.units());
        const PoolRef<AnyRegistry, Target> targets = context_.template pool<Target>();
        Due* end = due_.data();
        sift(
            block, std::min<std::size_t>(stride, animators.size() - first),
            [units](Animator& animator) { return countTime(animator, units); },
            [&](std::size_t i) {
                const Entity entity = animators.entityAt(first + i);
                *end++ = {&block[i], findNear(targets, entity, first + i), entity};
            });

        const Turn turn{!notices.lap.empty(), writer->direct()};
        for (const Due* due = due_.data(); due != end; ++due) {
            prefetchBytes(due[lookAhead].target, plainPoseBytes);
            if (turnPage(*due, turn)) continue;
            due->animator->internal.elapsed -= due->animator->internal.rate * units;
            play(due->entity, *due->animator, dt);
        }
    }

    /// Returns whether there is more to do.
    KINEO_DETAIL_INLINE static bool countTime(Animator& animator, std::uint64_t units) {
        Playhead& head = animator.internal;
        if (head.seal != sealOf(animator)) [[unlikely]]
            head.due = 0;
        head.elapsed += head.rate * units;
        return head.elapsed >> rateBits >= head.due;
    }

    /// The usual change of frame: one forward, with nothing else to see to. Returns false if that is not the case.
    /// `play` gives the same result.
    KINEO_DETAIL_INLINE bool turnPage(const Due& due, Turn turn) {
        Animator& animator = *due.animator;
        Playhead& head = animator.internal;
        const CompiledClip* clip = clips->hinted(animator.clip, head.clipHint);
        if (!clip || !due.target || static_cast<std::size_t>(animator.currentFrame) >= clip->frames.size())
            return false;

        const CompiledFrame& frame = clip->frame(animator.currentFrame);
        const CompiledFrame& next = clip->frame(frame.next);
        const std::uint64_t elapsed = head.elapsed - (std::uint64_t{frame.length} << rateBits);
        if (head.due != frame.length || head.has(Playhead::Backward) || elapsed >> rateBits >= next.length)
            return false;
        const bool quietLap = animator.loop & clip->loop & !turn.heedsLaps & !head.has(Playhead::Watched);
        if (frame.last > quietLap) return false; // one branch, since either alone is hard to predict

        head.elapsed = elapsed;
        head.due = next.length;
        head.set(Playhead::Starting, false);
        animator.currentFrame = frame.next;
        pose(*due.target, next, turn.direct, clip->plain);
        if (next.hasEvents) notices.entered(due.entity, *clip, animator.currentFrame);
        return true;
    }

    KINEO_DETAIL_NOINLINE void play(Entity entity, Animator& animator, Time dt) {
        Playhead& head = animator.internal;
        head.set(Playhead::Lapped, false);
        if (!animator.enabled) { // it keeps all else for when it is enabled again
            head.rate = 0;
            head.due = UINT32_MAX;
            if (!clipWasAssigned(animator)) head.seal = sealOf(animator);
            return;
        }
        const bool replaced = clipWasAssigned(animator);
        const CompiledClip* clip = open(entity, animator);
        const bool held = head.has(Playhead::Frozen) && !thaw(entity, head, dt);
        if (clip && animator.playing && !held)
            Playback<Target>{animator, *clip}.advance(dt, Listener{&notices, entity});
        close(entity, animator, clip);
        if (replaced || animator.finished || head.has(Playhead::Lapped)) toWake_.push_back(entity);
    }

    /// Spends `dt` on the freeze, and returns whether some is left for the clip.
    bool thaw(Entity entity, Playhead& head, Time& dt) {
        const auto freezes = context_.template pool<Freeze<Target>>();
        if (Freeze<Target>* freeze = freezes.find(entity)) {
            const Time spent = std::min<Time>(freeze->left, dt);
            dt -= spent;
            if ((freeze->left -= spent) > Time{}) return false;
            freezes.remove(entity);
        }
        head.set(Playhead::Frozen, false);
        return dt > Time{};
    }

    /// With `plain`, the target already shows a frame of the same plain clip.
    KINEO_DETAIL_INLINE void pose(Target& target, const CompiledFrame& frame, [[maybe_unused]] bool direct,
                                  [[maybe_unused]] bool plain) {
        if constexpr (SpriteLike<Target>) {
            if (direct) return plain ? frame.writePlainTo(target) : frame.writeTo(target);
        }
        poseThroughWriter(target, frame);
    }

    KINEO_DETAIL_NOINLINE void poseThroughWriter(Target& target, const CompiledFrame& frame) {
        writer->write(target, frame.pose());
    }

    void migrate(const typename Clips::Catalog& before) {
        for (const auto& entry : before) notices.retain(entry.second);
        const auto animators = context_.template pool<Animator>();
        for (std::size_t place = 0; place < animators.size(); ++place) {
            Animator& animator = animators.at(place);
            const auto old = before.find(animator.clip);
            if (old == before.end() || !animator.internal.has(Playhead::Seated) || clipWasAssigned(animator)) continue;
            const CompiledClip* clip = clips->find(animator.clip);
            if (clip == nullptr || clip->sameAs(*old->second)) continue;
            const Playback<Target> was{animator, *old->second}, now{animator, *clip};
            was.obey();
            now.resumeAt(was.position());
            close(animators.entityAt(place), animator, clip);
        }
    }

    Context<AnyRegistry>& context_;
    StateList<AnyRegistry> state_;
    std::vector<Entity> toWake_;
    std::array<Due, stride + lookAhead> due_{};
};

} // namespace kineo::detail
