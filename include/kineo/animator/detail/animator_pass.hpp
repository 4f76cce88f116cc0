#pragma once

#include <kineo/animator/detail/controller_binder.hpp>
#include <kineo/animator/detail/state_events.hpp>
#include <kineo/animator/detail/state_motions.hpp>
#include <kineo/sprite/detail/clip_loan.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace kineo::detail {

/// Takes the decisions of the animators of one target type. Get it with `Context::share`.
///
/// An animator sleeps, and costs an update next to nothing, until something happens that could make a transition fire:
/// a parameter changes, or its motion reaches an exit time.
template <class AnyRegistry, class Target> class AnimatorPass final : MotionObserver<EntityOf<AnyRegistry>> {
    using Entity = EntityOf<AnyRegistry>;
    using Animator = BasicAnimator<Target>;
    using Bound = BoundAnimator<Target>;
    using Leaf = CompiledController::Leaf;
    using Transition = CompiledController::Transition;
    using Phase = AnimatorCursor::Phase;

public:
    explicit AnimatorPass(Context<AnyRegistry>& context)
        : binder{context}, motions{context}, events{context, motions.spine}, context_{context}, state_{context} {
        binder.controllers->onReplace(this, [this](const Catalog& before) {
            for (const auto& entry : before) events.queue.retain(entry.second);
            binder.migrate(before);
        });
        state_.afterRestore([this] { events.queue.clear(); });
        motions.links->animators = this;
    }
    ~AnimatorPass() override {
        motions.links->animators = nullptr;
        binder.controllers->forget(this);
    }

    ControllerBinder<AnyRegistry, Target> binder;
    StateMotions<AnyRegistry, Target> motions;
    StateEvents<AnyRegistry> events;

    /// Hold a `Pass`.
    void run(const TimeSpans& spans) {
        events.queue.beginUpdate();
        anyLoans_ = loans().size() != 0;
        for (std::size_t first = 0; first < animators().size(); first += stride) stepBlock(animators(), first);
        binder.ageTriggers([&](Entity entity) -> std::optional<Time> {
            const Time span = spans.of(bitsOf(entity)) - motions.of(entity).heldFor(entity);
            return span > Time{} || spans.whole() == Time{} ? std::optional{std::max<Time>(span, Time{})}
                                                            : std::nullopt;
        });
        motions.flipbooks->deliver(true);
        if (motions.links->skeletons) motions.links->skeletons->deliver(true);
        events.deliver();
    }

    /// Goes to a leaf at once, or when a disabled animator is enabled again. While a timeline has the entity's clip,
    /// the state changes and its motion waits. Hold a `Pass`.
    void setState(Entity entity, const Bound& bound, std::uint16_t state) {
        AnimatorCursor& cursor = bound.animator->cursor;
        const bool enabled = bound.animator->enabled;
        if (enabled && cursor.entered()) events.left(entity, bound.leaf());
        cursor = {.hint = cursor.hint, .state = state};
        bound.animator->internal.cameBy = bound.animator->internal.cameFrom = 0;
        if (!enabled) return;
        events.entered(entity, bound.leaf());
        if (loans().find(entity)) {
            cursor.phase = Phase::Lent;
        } else {
            start(entity, bound, {.announce = false});
        }
        events.deliver();
    }

private:
    PoolRef<AnyRegistry, Animator> animators() const { return context_.template pool<Animator>(); }
    auto loans() const { return context_.template pool<ClipLoan<Entity, Target>>(); }

    /// The animators that are awake lie far apart, so their memory is asked for as they are found, on the guess that
    /// the pools share their order.
    KINEO_DETAIL_NOINLINE void stepBlock(PoolRef<AnyRegistry, Animator> pool, std::size_t first) {
        const auto players = context_.template pool<BasicSpriteAnimator<Target>>();
        const auto targets = context_.template pool<Target>();
        const std::size_t shared = std::min<std::size_t>(players.size(), targets.size());
        prefetchEntities(pool, first);
        std::size_t* end = awake_.data();
        scanAndPick(
            &pool.at(first), std::min<std::size_t>(stride, pool.size() - first),
            [](Animator& animator) {
                if (animator.internal.controller != animator.controller) [[unlikely]]
                    animator.cursor.awake = true;
                return animator.cursor.awake;
            },
            [&](std::size_t i) {
                const std::size_t place = *end++ = first + i;
                if (place >= shared) return;
                prefetch(&players.entityAt(place));
                prefetch(&targets.entityAt(place));
                prefetchBytes(&players.at(place), sizeof(BasicSpriteAnimator<Target>));
                prefetchBytes(&targets.at(place), offsetof(Sprite, flipX));
            });
        for (const std::size_t place : std::span{awake_.data(), end}) {
            motions.flipbooks->guess = place;
            if (pool.at(place).enabled) decide(pool.entityAt(place), pool.at(place));
        }
    }

    KINEO_DETAIL_INLINE void decide(Entity entity, Animator& animator) {
        const Bound bound = binder.bind(entity, animator);
        if (bound.controller == nullptr) return binder.controllers->reportUnknown(entity, animator.controller);
        if (anyLoans_ && loans().find(entity)) return;
        AnimatorCursor& cursor = animator.cursor;
        const Leaf& leaf = bound.leaf();
        const bool started = cursor.entered() && cursor.phase != Phase::Lent;

        MotionProgress progress;
        if (leaf.watch.exitTime || leaf.needsFrame)
            progress = started ? motions.progress(entity, leaf) : progressAtStart(entity, leaf);
        const Transition* taken = bound.controller->choose(leaf, bound.params, progress);
        if (!cursor.entered()) events.entered(entity, leaf); // also an initial state that never shows
        if (taken && (taken->target != cursor.state || taken->triggers != 0 || taken->hasExitTime))
            return take(entity, bound, *taken, progress.overrun);
        if (!started) return resume(entity, bound);
        if (cursor.phase == Phase::Stale || leaf.stops.size() > 1) play(entity, bound, {.restart = false});
        cursor.awake = leaf.polls;
    }

    /// For a state whose motion has yet to start. One with no motion of its own has ended if nothing else plays.
    MotionProgress progressAtStart(Entity entity, const Leaf& leaf) {
        if (!leaf.stops.empty()) return {.frames = {0, 0}};
        if (leaf.spine) return {};
        const MotionProgress other = motions.progress(entity, leaf);
        return {.ended = other.ended && !other.frames.touches(0, INT32_MAX)};
    }

    KINEO_DETAIL_INLINE void take(Entity entity, const Bound& bound, const Transition& transition, Time overrun) {
        Animator& animator = *bound.animator;
        bound.params.triggers() &= ~transition.triggers;
        events.left(entity, bound.leaf());
        animator.internal.cameBy = bound.controller->numberOf(transition);
        animator.internal.cameFrom = std::exchange(animator.cursor.state, transition.target);
        events.entered(entity, bound.leaf());

        const bool replacesAtExit = transition.hasExitTime && !bound.leaf().stops.empty();
        if (replacesAtExit) motions.of(entity).leaveAtExit(entity);
        start(entity, bound, {.fade = transition.fade});
        if (replacesAtExit && transition.carryTime && overrun > Time{})
            motions.of(entity).catchUp(entity, overrun, Cues::Fire);
    }

    /// Starts the motion of an initial state, or of one that a timeline has given back.
    KINEO_DETAIL_NOINLINE void resume(Entity entity, const Bound& bound) { start(entity, bound, {}); }

    /// The animator may sleep at once if it has just started a clip and no transition is ready.
    KINEO_DETAIL_INLINE void start(Entity entity, const Bound& bound, MotionStart how) {
        const Leaf& leaf = bound.leaf();
        play(entity, bound, how);
        bound.animator->cursor.awake =
            leaf.polls || leaf.stops.empty() || bound.controller->choose(leaf, bound.params, {.frames = {0, 0}});
    }

    KINEO_DETAIL_NOINLINE void play(Entity entity, const Bound& bound, MotionStart how) {
        bound.animator->cursor.phase = Phase::Running;
        motions.play(entity, bound, how);
    }

    void wake(std::span<const Entity> entities) override {
        const PoolRef<AnyRegistry, Animator> pool = animators();
        for (const Entity entity : entities) {
            if (Animator* animator = pool.find(entity)) animator->cursor.awake = true;
        }
    }

    bool wouldLeave(Entity entity) override {
        Animator* animator = animators().find(entity);
        if (animator == nullptr || !animator->enabled || loans().find(entity)) return false;
        AnimatorStart<Target> scratch;
        const Bound bound = binder.peek(entity, *animator, scratch);
        if (bound.controller == nullptr || bound.leaf().spine || !bound.leaf().watch.exitTime) return false;
        const Transition* taken =
            bound.controller->choose(bound.leaf(), bound.params, motions.progress(entity, bound.leaf()));
        return taken && taken->hasExitTime;
    }

    bool lend(Entity entity) override {
        Animator* animator = animators().find(entity);
        if (animator == nullptr) return false;
        if (animator->cursor.entered()) animator->cursor.phase = Phase::Lent;
        animator->cursor.awake = true;
        return true;
    }

    bool isEnabled(Entity entity) const override {
        const Animator* animator = context_.template pool<Animator>().find(entity);
        return animator && animator->enabled;
    }

    Context<AnyRegistry>& context_;
    StateList<AnyRegistry> state_;
    std::array<std::size_t, stride> awake_{};
    bool anyLoans_ = false;
};

} // namespace kineo::detail
