#pragma once

#include <kineo/animator/detail/compiled_controller.hpp>
#include <kineo/ecs/detail/library.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>

namespace kineo::detail {

/// An animator with its controller and its parameters. Valid until a component or a controller is added or removed.
template <class Target> struct BoundAnimator {
    using Controller = CompiledController;

    BasicAnimator<Target>* animator = nullptr;
    const Controller* controller = nullptr;
    Params params;

    const typename Controller::Leaf& leaf() const { return controller->leaves[animator->cursor.state]; }
};

/// An animator as it will be once it has taken up a controller.
template <class Target> struct AnimatorStart {
    BasicAnimator<Target> animator;
    AllParams params;
};

/// Keeps the state and the parameters of each animator in step with its controller.
template <class AnyRegistry, class Target> class ControllerBinder {
    using Controller = CompiledController;
    using Entity = EntityOf<AnyRegistry>;
    using Animator = BasicAnimator<Target>;
    using Bound = BoundAnimator<Target>;
    using Clocks = TriggerClocks<Target>;
    using Controllers = Library<AnyRegistry, Controller>;

public:
    explicit ControllerBinder(Context<AnyRegistry>& context)
        : controllers{context.template share<Controllers>()}, context_{context}, state_{context} {
        state_.template pool<Animator>("Animator");
        state_.template pool<ManyParams<Target>>("AnimatorParameters");
        state_.template pool<Clocks>("TriggerLifetimes");
    }

    const std::shared_ptr<Controllers> controllers;

    /// Takes up a controller that the game has just assigned. The controller is null if it is unknown.
    KINEO_DETAIL_INLINE Bound bind(Entity entity, Animator& animator) {
        // A branch on the last controller lets the work go on while the animator is still on its way from memory.
        if (animator.controller != recentName_ || recent_ == nullptr) {
            recent_ = controllers->find(animator.controller, animator.cursor.hint);
            recentName_ = animator.controller;
        }
        const Controller* controller = recent_;
        if (controller == nullptr) return {};
        if (animator.internal.controller != animator.controller || !paramsOf(entity, animator, *controller).floats)
            [[unlikely]] {
            rebind(entity, animator, controllers->find(animator.internal.controller), animator.controller);
        }
        return {&animator, controller, paramsOf(entity, animator, *controller)};
    }

    /// What `bind` would give, made in `scratch` if the animator would have to change.
    Bound peek(Entity entity, Animator& animator, AnimatorStart<Target>& scratch) const {
        const Controller* controller = controllers->find(animator.controller, animator.cursor.hint);
        if (controller == nullptr) return {};
        const Params params =
            animator.internal.controller == animator.controller ? paramsOf(entity, animator, *controller) : Params{};
        if (params.floats != nullptr) return {&animator, controller, params};
        scratch = carryOver(entity, animator, controllers->find(animator.internal.controller), *controller);
        return {&scratch.animator, controller, Params{scratch.params}};
    }

    /// Carries each animator of a replaced controller over to the new version.
    void migrate(const Catalog& before) {
        recent_ = nullptr;
        const auto animators = context_.template pool<Animator>();
        for (std::size_t place = 0; place < animators.size(); ++place) {
            const Name name = animators.at(place).internal.controller;
            const Controller* old = findIn<Controller>(before, name);
            const Controller* now = old ? controllers->find(name) : nullptr;
            if (now && now->digest != old->digest) rebind(animators.entityAt(place), animators.at(place), old, name);
        }
    }

    /// Gives a trigger a lifetime, or takes it away.
    void setLifetime(Entity entity, std::uint32_t trigger, std::optional<Time> lifetime) {
        const auto pool = context_.template pool<Clocks>();
        Clocks* clocks = pool.find(entity);
        if (clocks == nullptr && !lifetime) return;
        if (clocks == nullptr) clocks = &pool.put(entity, {});
        const std::uint64_t bit = std::uint64_t{1} << trigger;
        clocks->timed = lifetime ? clocks->timed | bit : clocks->timed & ~bit;
        clocks->left[trigger] =
            static_cast<std::int32_t>(std::min<std::int64_t>(lifetime.value_or(Time{}).units(), INT32_MAX));
    }

    /// Clears the triggers whose lifetime ends within `spanOf(entity)`. That gives none while the entity is frozen.
    template <class SpanOf> void ageTriggers(SpanOf spanOf) {
        const auto pool = context_.template pool<Clocks>();
        for (std::size_t place = pool.size(); place-- > 0;) {
            const Entity entity = pool.entityAt(place);
            Animator* animator = context_.template pool<Animator>().find(entity);
            if (animator && !animator->enabled) continue;
            const Bound bound = animator ? bind(entity, *animator) : Bound{};
            const std::optional<Time> span = bound.controller ? spanOf(entity) : std::nullopt;
            if (span) age(pool.at(place), bound.params.triggers(), *span);
            if (!bound.controller || pool.at(place).timed == 0) pool.remove(entity);
        }
    }

private:
    static void age(Clocks& clocks, std::uint64_t& triggers, Time dt) {
        for (std::uint64_t rest = clocks.timed; rest != 0; rest &= rest - 1) {
            const std::uint64_t bit = rest & (~rest + 1);
            std::int32_t& left = clocks.left[static_cast<std::size_t>(std::countr_zero(rest))];
            const bool lasts = (triggers & bit) != 0 && left > dt.units();
            left = lasts ? static_cast<std::int32_t>(left - dt.units()) : 0;
            if (lasts) continue;
            clocks.timed &= ~bit;
            triggers &= ~bit;
        }
    }

    /// Null if the animator does not fit the controller, as a copy from another entity or registry may not.
    KINEO_DETAIL_INLINE Params paramsOf(Entity entity, Animator& animator, const Controller& controller) const {
        if (animator.cursor.state >= controller.leaves.size()) return {};
        if (controller.compact) return Params{animator.internal.params};
        AllParams* many = manyParamsOf(entity);
        return many ? Params{*many} : Params{};
    }

    KINEO_DETAIL_NOINLINE AllParams* manyParamsOf(Entity entity) const {
        return context_.template pool<ManyParams<Target>>().find(entity);
    }

    /// The start of `now`, with the state and the parameters of `before` whose names survive.
    AnimatorStart<Target> carryOver(Entity entity, Animator& animator, const Controller* before,
                                    const Controller& now) const {
        AnimatorStart<Target> start{{animator.controller, animator.enabled, {.state = now.initial}}, now.defaults};
        const Params old = before ? paramsOf(entity, animator, *before) : Params{}, params{start.params};
        if (old.floats == nullptr) return start;

        const typename Controller::Leaf& left = before->leaves[animator.cursor.state];
        if (const std::uint16_t* kept = now.leafAt(left.name)) start.animator.cursor.state = *kept;
        const typename Controller::Leaf& leaf = now.leaves[start.animator.cursor.state];
        const auto *spine = motionOf<AnimatorSpineMotion>(leaf), *spineLeft = motionOf<AnimatorSpineMotion>(left);
        const bool otherSpine = spine && (spineLeft == nullptr || *spine != *spineLeft);
        using Phase = AnimatorCursor::Phase;
        if (animator.cursor.entered() && leaf.name == left.name && !otherSpine)
            start.animator.cursor.phase = animator.cursor.phase == Phase::Lent ? Phase::Lent : Phase::Stale;

        if (before->faces && now.faces) std::copy_n(old.floats + before->facingSlot, 2, params.floats + now.facingSlot);
        for (const typename Controller::Param& param : now.params) {
            const typename Controller::Param* was = before->param(param.name);
            if (was == nullptr || was->type != param.type) continue;
            if (param.type == AnimatorParamType::Float) {
                params.floats[param.slot] = old.floats[was->slot];
            } else {
                params.setFlag(param.slot, old.flag(was->slot));
            }
        }
        return start;
    }

    static Clocks carryOver(const Clocks& old, const Controller* before, const Controller& now) {
        Clocks clocks;
        for (const typename Controller::Param& param : now.params) {
            const typename Controller::Param* was = before ? before->param(param.name) : nullptr;
            if (!was || was->type != AnimatorParamType::Trigger || param.type != was->type) continue;
            clocks.timed |= (old.timed >> was->slot & 1) << param.slot;
            clocks.left[param.slot] = old.left[was->slot];
        }
        return clocks;
    }

    /// Makes the animator one of the controller `name`, keeping what it can of `before`, which may be null.
    KINEO_DETAIL_NOINLINE void rebind(Entity entity, Animator& animator, const Controller* before, Name name) {
        const Controller& now = *controllers->find(name);
        const AnimatorStart<Target> start = carryOver(entity, animator, before, now);
        animator = start.animator;
        animator.internal.controller = name;
        const auto many = context_.template pool<ManyParams<Target>>();
        if (now.compact) {
            FewParams& few = animator.internal.params;
            std::copy_n(start.params.floats.begin(), few.floats.size(), few.floats.begin());
            few.flags[0] = start.params.flags[0];
            many.remove(entity);
        } else {
            many.put(entity, {start.params});
        }
        if (Clocks* clocks = context_.template pool<Clocks>().find(entity)) *clocks = carryOver(*clocks, before, now);
    }

    Context<AnyRegistry>& context_;
    StateList<AnyRegistry> state_;
    Name recentName_;
    const Controller* recent_ = nullptr;
};

} // namespace kineo::detail
