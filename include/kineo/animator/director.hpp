#pragma once

#include <kineo/animator/motion_player.hpp>
#include <kineo/animator/state_notices.hpp>
#include <kineo/ecs/library.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>

namespace kineo::detail {

/// Takes the decisions of the animators of one target type.
template <class AnyRegistry, class Target> class Director {
    using Entity = EntityOf<AnyRegistry>;
    using Animator = BasicAnimator<Target>;
    using Clocks = TriggerClocks<Target>;
    using Controllers = Library<AnyRegistry, CompiledController>;
    using Leaf = CompiledController::Leaf;

public:
    explicit Director(Context<AnyRegistry>& context)
        : controllers{context.template share<Controllers>()}, notices{context}, context_{context}, motions_{context},
          state_{context} {
        state_.template pool<Animator>("Animator");
        state_.template pool<Clocks>("TriggerClocks");
        controllers->onReplace(this, [this](const typename Controllers::Catalog& before) { migrate(before); });
    }
    ~Director() { controllers->forget(this); }

    const std::shared_ptr<Controllers> controllers;
    StateNotices<AnyRegistry> notices;

    /// The animator's controller, or null if it is unknown. Takes up one that the game has just assigned.
    KINEO_DETAIL_INLINE const CompiledController* bind(Entity entity, Animator& animator) {
        const CompiledController* controller = controllers->find(animator.controller, animator.internal.hint);
        if (controller && (animator.internal.controller != animator.controller ||
                           animator.internal.state >= controller->leaves.size())) {
            rebind(entity, animator.internal, animator.controller, controllers->find(animator.internal.controller),
                   *controller);
        }
        return controller;
    }

    /// Hold a `Pass`.
    void step(Time dt) {
        const PoolRef<AnyRegistry, Animator> animators = context_.template pool<Animator>();
        for (std::size_t first = 0; first < animators.size(); first += blockSize) stepBlock(animators, first);
        if (context_.template pool<Clocks>().size() != 0) ageTriggers(dt);
        motions_.flipbook->notices.deliver();
        notices.deliver();
    }

    /// Goes to a leaf at once, or when a disabled animator is enabled again. Hold a `Pass`.
    void setState(Entity entity, Animator& animator, const CompiledController& controller, std::uint16_t state) {
        AnimatorMemory& memory = animator.internal;
        if (!animator.enabled) memory.entered = false;
        moveTo(entity, memory, controller, state);
        if (!animator.enabled) return;
        enter(entity, memory, controller.leaves[state], false);
        notices.deliver();
    }

    /// Gives a trigger a lifetime, or takes it away.
    void setLifetime(Entity entity, const CompiledController::Param& trigger, std::optional<Time> lifetime) {
        const auto pool = context_.template pool<Clocks>();
        Clocks* clocks = pool.find(entity);
        if (clocks == nullptr && !lifetime) return;
        if (clocks == nullptr) clocks = &pool.put(entity, {});
        clocks->timed = lifetime ? clocks->timed | trigger.bit() : clocks->timed & ~trigger.bit();
        clocks->left[trigger.slot] =
            static_cast<std::int32_t>(std::min<std::int64_t>(lifetime.value_or(Time{}).units(), INT32_MAX));
    }

private:
    /// Most animators sleep. A branch-free pass lists the others, and asks for the memory that they will need.
    KINEO_DETAIL_NOINLINE void stepBlock(PoolRef<AnyRegistry, Animator> animators, std::size_t first) {
        Animator* const block = &animators.at(first);
        const auto size = static_cast<std::uint32_t>(std::min<std::size_t>(blockSize, animators.size() - first));
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < size; ++i) {
            awake_[count] = i;
            count +=
                block[i].enabled & (block[i].internal.awake | (block[i].internal.controller != block[i].controller));
        }
        const auto players = context_.template pool<BasicSpriteAnimator<Target>>();
        const auto targets = context_.template pool<Target>();
        for (std::size_t i = 0; i < count; ++i) {
            prefetch(players.find(animators.entityAt(first + awake_[i])));
            prefetch(targets.find(animators.entityAt(first + awake_[i])));
        }
        for (std::size_t i = 0; i < count; ++i) decide(animators.entityAt(first + awake_[i]), block[awake_[i]]);
    }

    KINEO_DETAIL_INLINE void decide(Entity entity, Animator& animator) {
        const CompiledController* controller = bind(entity, animator);
        if (controller == nullptr) return controllers->reportUnknown(entity, "controller", animator.controller);
        AnimatorMemory& memory = animator.internal;
        const Leaf& leaf = controller->leaves[memory.state];

        const bool watchesClip = leaf.needsExitTime || leaf.needsFrame;
        const auto progress = watchesClip ? progressOf(entity, memory, leaf) : Progress{};
        const CompiledController::Transition* taken = controller->choose(memory, progress.ended, progress.frame);
        if (taken && (taken->target != memory.state || taken->triggers != 0 || taken->hasExitTime)) {
            memory.triggers &= ~taken->triggers;
            if (!memory.entered) passThrough(entity, memory, leaf);
            moveTo(entity, memory, *controller, taken->target);
            return enter(entity, memory, controller->leaves[memory.state], true);
        }
        if (!memory.entered) return enter(entity, memory, leaf, true);
        if (memory.stale || leaf.stops.size() > 1) refresh(entity, memory, leaf);
        memory.awake = watchesClip;
    }

    using Progress = typename MotionPlayer<AnyRegistry, Target>::Progress;

    Progress progressOf(Entity entity, const AnimatorMemory& memory, const Leaf& leaf) {
        if (!memory.entered) return {false, leaf.stops.empty() ? -1 : 0};
        if (!leaf.motion<AnimatorSpineMotion>()) return motions_.progress(entity);
        return {leaf.needsExitTime && notices.driver && notices.driver->completed(entity), -1};
    }

    /// An initial state that is left in the update that enters it: handlers hear of it, but it plays nothing.
    void passThrough(Entity entity, AnimatorMemory& memory, const Leaf& leaf) {
        notices.entered(entity, leaf);
        memory.entered = true;
    }

    void moveTo(Entity entity, AnimatorMemory& memory, const CompiledController& controller, std::uint16_t state) {
        if (memory.entered) notices.left(entity, controller.leaves[memory.state]);
        memory.state = state;
        memory.path = controller.leaves[state].name;
        memory.awake = true;
    }

    KINEO_DETAIL_NOINLINE void enter(Entity entity, AnimatorMemory& memory, const Leaf& leaf, bool announce) {
        memory.entered = memory.awake = true;
        memory.stale = false;
        notices.entered(entity, leaf);
        motions_.play(entity, memory, leaf, true, announce);
    }

    KINEO_DETAIL_NOINLINE void refresh(Entity entity, AnimatorMemory& memory, const Leaf& leaf) {
        memory.stale = false;
        motions_.play(entity, memory, leaf, false, true);
    }

    void ageTriggers(Time dt) {
        const auto pool = context_.template pool<Clocks>();
        for (std::size_t place = pool.size(); place-- > 0;) {
            Clocks& clocks = pool.at(place);
            Animator* animator = context_.template pool<Animator>().find(pool.entityAt(place));
            if (animator && !animator->enabled) continue;
            for (std::uint64_t rest = animator ? clocks.timed : 0; rest != 0; rest &= rest - 1) {
                const std::uint64_t bit = rest & (~rest + 1);
                std::int32_t& left = clocks.left[static_cast<std::size_t>(std::countr_zero(rest))];
                const bool lasts = (animator->internal.triggers & bit) != 0 && left > dt.units();
                left = lasts ? static_cast<std::int32_t>(left - dt.units()) : 0;
                if (lasts) continue;
                clocks.timed &= ~bit;
                animator->internal.triggers &= ~bit;
            }
            if (animator == nullptr || clocks.timed == 0) pool.remove(pool.entityAt(place));
        }
    }

    KINEO_DETAIL_NOINLINE void rebind(Entity entity, AnimatorMemory& memory, Name name,
                                      const CompiledController* before, const CompiledController& now) {
        const AnimatorMemory old = std::exchange(memory, carryOver(memory, before, now));
        memory.controller = name;
        if (Clocks* clocks = context_.template pool<Clocks>().find(entity)) *clocks = carryOver(*clocks, before, now);
        if (!memory.entered || old.state >= before->leaves.size()) return;
        // A Spine state runs on only if it still plays the same animation.
        const Leaf& leaf = now.leaves[memory.state];
        if (leaf.motion<AnimatorSpineMotion>() && leaf.source->motion != before->leaves[old.state].source->motion)
            memory.entered = false;
    }

    void migrate(const typename Controllers::Catalog& before) {
        for (const auto& entry : before) notices.retain(entry.second);
        const auto animators = context_.template pool<Animator>();
        for (std::size_t place = 0; place < animators.size(); ++place) {
            AnimatorMemory& memory = animators.at(place).internal;
            const auto old = before.find(memory.controller);
            const CompiledController* now = old == before.end() ? nullptr : controllers->find(memory.controller);
            if (now && now->digest != old->second->digest)
                rebind(animators.entityAt(place), memory, memory.controller, old->second.get(), *now);
        }
    }

    Context<AnyRegistry>& context_;
    MotionPlayer<AnyRegistry, Target> motions_;
    StateList<AnyRegistry> state_;
    std::array<std::uint32_t, blockSize> awake_{};
};

} // namespace kineo::detail
