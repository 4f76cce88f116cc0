#pragma once

#include <kineo/animator/detail/binder.hpp>
#include <kineo/animator/detail/motion_player.hpp>
#include <kineo/animator/detail/state_notices.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>

namespace kineo::detail {

/// Takes the decisions of the animators of one target type.
template <class AnyRegistry, class Target> class Director {
    using Controller = CompiledController;
    using Entity = EntityOf<AnyRegistry>;
    using Animator = BasicAnimator<Target>;
    using Bound = BoundAnimator<Target>;
    using Leaf = typename Controller::Leaf;
    using Phase = AnimatorCursor::Phase;
    using Progress = typename MotionPlayer<AnyRegistry, Target>::Progress;

public:
    explicit Director(Context<AnyRegistry>& context)
        : binder{context}, notices{context}, context_{context}, motions_{context} {
        binder.controllers->onReplace(this, [this](const auto& before) {
            for (const auto& entry : before) notices.retain(entry.second);
            binder.migrate(before);
        });
        motions_.flipbook->wake = [](AnyRegistry& registry, std::span<const Entity> entities) {
            const PoolRef<AnyRegistry, Animator> animators{registry};
            for (const Entity entity : entities) {
                if (Animator* animator = animators.find(entity)) animator->cursor.awake = true;
            }
        };
    }
    ~Director() { binder.controllers->forget(this); }

    Binder<AnyRegistry, Target> binder;
    StateNotices<AnyRegistry> notices;

    /// Hold a `Pass`.
    void step(Time dt) {
        const PoolRef<AnyRegistry, Animator> animators = context_.template pool<Animator>();
        for (std::size_t first = 0; first < animators.size(); first += stride) stepBlock(animators, first);
        binder.ageTriggers(dt);
        motions_.flipbook->notices.deliver();
        notices.deliver();
    }

    /// Goes to a leaf at once, or when a disabled animator is enabled again. Hold a `Pass`.
    void setState(Entity entity, const Bound& bound, std::uint16_t state) {
        AnimatorCursor& cursor = bound.animator->cursor;
        const bool enabled = bound.animator->enabled;
        if (enabled && cursor.entered()) notices.left(entity, bound.leaf());
        cursor = {.hint = cursor.hint, .state = state};
        if (!enabled) return;
        enter(entity, bound, false);
        notices.deliver();
    }

private:
    /// Most animators sleep. The others lie far apart, so their memory is asked for as they are found, on the guess
    /// that the pools share their order.
    KINEO_DETAIL_NOINLINE void stepBlock(PoolRef<AnyRegistry, Animator> animators, std::size_t first) {
        const auto players = context_.template pool<BasicSpriteAnimator<Target>>();
        const auto targets = context_.template pool<Target>();
        const std::size_t shared = std::min<std::size_t>(players.size(), targets.size());
        std::size_t* end = awake_.data();
        sift(
            &animators.at(first), std::min<std::size_t>(stride, animators.size() - first),
            [](Animator& animator) {
                if (animator.internal.controller != animator.controller) [[unlikely]]
                    animator.cursor.awake = true;
                return animator.cursor.awake;
            },
            [&](std::size_t i) {
                const std::size_t place = *end++ = first + i;
                if (place >= shared) return;
                prefetch(&animators.entityAt(place));
                prefetch(&players.entityAt(place));
                prefetch(&targets.entityAt(place));
                prefetchBytes(&players.at(place), sizeof(BasicSpriteAnimator<Target>));
                prefetchBytes(&targets.at(place), offsetof(Sprite, flipX));
            });
        for (const std::size_t place : std::span{awake_.data(), end}) {
            if (animators.at(place).enabled) decide(animators.entityAt(place), animators.at(place), place);
        }
    }

    KINEO_DETAIL_INLINE void decide(Entity entity, Animator& animator, std::size_t place) {
        motions_.guess = place;
        const Bound bound = binder.bind(entity, animator);
        if (bound.controller == nullptr) return binder.controllers->reportUnknown(entity, animator.controller);
        AnimatorCursor& cursor = animator.cursor;
        const Leaf& leaf = bound.leaf();

        const Progress progress = leaf.needsExitTime || leaf.needsFrame ? progressOf(entity, cursor, leaf) : Progress{};
        const typename Controller::Transition* taken =
            bound.controller->choose(leaf, bound.params, progress.ended, progress.frame);
        if (taken && (taken->target != cursor.state || taken->triggers != 0 || taken->hasExitTime)) {
            bound.params.triggers() &= ~taken->triggers;
            if (!cursor.entered()) notices.entered(entity, leaf); // handlers hear of an initial state that never shows
            notices.left(entity, leaf);
            cursor.state = taken->target;
            return enter(entity, bound, true);
        }
        if (!cursor.entered()) return enter(entity, bound, true);
        if (cursor.phase == Phase::Stale || leaf.stops.size() > 1) play(entity, bound, false, true);
        cursor.awake = leaf.polls;
    }

    Progress progressOf(Entity entity, const AnimatorCursor& cursor, const Leaf& leaf) {
        if (!cursor.entered()) return {false, leaf.stops.empty() ? -1 : 0};
        if (!motionOf<AnimatorSpineMotion>(leaf)) return motions_.watch(entity, leaf);
        return {leaf.needsExitTime && notices.driver && notices.driver->completed(entity), -1};
    }

    /// The animator may sleep at once if it has just started a clip and nothing else is ready.
    KINEO_DETAIL_INLINE void enter(Entity entity, const Bound& bound, bool announce) {
        const Leaf& leaf = bound.leaf();
        notices.entered(entity, leaf);
        play(entity, bound, true, announce);
        bound.animator->cursor.awake =
            leaf.polls || leaf.stops.empty() || bound.controller->choose(leaf, bound.params, false, 0);
    }

    KINEO_DETAIL_NOINLINE void play(Entity entity, const Bound& bound, bool restart, bool announce) {
        bound.animator->cursor.phase = Phase::Running;
        motions_.play(entity, *bound.controller, bound.leaf(), bound.params, restart, announce);
    }

    Context<AnyRegistry>& context_;
    MotionPlayer<AnyRegistry, Target> motions_;
    std::array<std::size_t, stride> awake_{};
};

} // namespace kineo::detail
