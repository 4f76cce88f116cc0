#pragma once

#include <kineo/animator/detail/compiled_controller.hpp>
#include <kineo/ecs/detail/saved_state.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace kineo::detail {

/// The time that each trigger with a lifetime has left, in units. Few entities have it, and not for long.
struct TriggerClocks {
    std::uint64_t timed = 0;
    std::array<std::int32_t, maxFlags> left{};

    void set(std::uint32_t trigger, std::optional<Time> lifetime) {
        const std::uint64_t bit = std::uint64_t{1} << trigger;
        timed = lifetime ? timed | bit : timed & ~bit;
        left[trigger] =
            static_cast<std::int32_t>(std::clamp<std::int64_t>(lifetime.value_or(Time{}).units(), 0, INT32_MAX));
    }

    friend void visitFields(const TriggerClocks& clocks, auto& field) {
        field("timed", clocks.timed);
        field("left", clocks.left);
    }
};

/// All that an animator knows, by name, so that it needs no controller to be understood. It carries an animator from
/// one controller to another, and into a state file. As a component, it waits for a controller that is not registered.
struct AnimatorRecord {
    struct Parameter {
        Name name{};
        AnimatorParamType type = AnimatorParamType::Float;
        float value = 0;
        std::optional<Time> lifetime{};

        friend void visitFields(const Parameter& parameter, auto& field) {
            field("name", parameter.name);
            field("type", parameter.type);
            field("value", parameter.value);
            field("lifetime", parameter.lifetime);
        }
    };

    Name controller{}, state{};
    std::uint64_t digest = 0, spine = 0; ///< Of the controller, and of the state's Spine motion if it has one.
    AnimatorCursor::Phase phase = AnimatorCursor::Phase::Running;
    std::vector<Parameter> parameters{};
    Vec2 facing{};
    std::uint32_t cameBy = 0;
    Name cameFrom{};
    bool awake = true;

    friend void visitFields(const AnimatorRecord& record, auto& field) {
        field("controller", record.controller);
        field("digest", record.digest);
        field("state", record.state);
        field("spine", record.spine);
        field("phase", record.phase);
        field("parameters", record.parameters);
        field("facing", record.facing);
        field("cameBy", record.cameBy);
        field("cameFrom", record.cameFrom);
        field("awake", record.awake);
    }
};

/// An animator with its controller and its parameters. Valid until a component or a controller is added or removed.
struct BoundAnimator {
    Animator* animator = nullptr;
    const CompiledController* controller = nullptr; ///< Null if it is unknown.
    Params params;

    template <class = void> const auto& leaf() const { return controller->leaves[animator->cursor.state]; }
};

/// An animator as it will be once it has taken up a controller.
struct AnimatorStart {
    Animator animator;
    AllParams params;
    TriggerClocks clocks;
};

/// Keeps the state and the parameters of each animator in step with its controller.
template <class = void> class ControllerBinder {
    using Controller = CompiledController;
    using Phase = AnimatorCursor::Phase;

public:
    ControllerBinder(Context& context, TypeId layer)
        : controllers{Library::of(context, "controller")}, animators{context.pool<Animator>(layer)},
          clocks{context.pool<TriggerClocks>(layer)}, many_{context.pool<AllParams>(layer)},
          records_{context.pool<AnimatorRecord>(layer)}, layer_{layer} {
        controllers.onChange([this](const Catalog& before) { migrate(before); });
    }

    Library& controllers;
    const Components<Animator> animators;
    const Components<TriggerClocks> clocks;

    const Controller* named(Name name) const { return controllers.find<Controller>(name); }

    /// Takes up a controller that the game has just assigned. A call that only `peeks` leaves the animator as it is,
    /// and gets a copy if that would have to change. The copy lasts until the next such call.
    KINEO_DETAIL_INLINE BoundAnimator bind(Entity entity, Animator& animator, bool peeks = false) {
        // A branch on the last controller lets the work go on while the animator is still on its way from memory.
        if (animator.controller != recentName_) recent_ = named(recentName_ = animator.controller);
        const Controller* controller = recent_;
        if (!controller) return {};
        const Params params = paramsOf(entity, animator, *controller);
        if (animator.internal.controller == animator.controller && params.floats) [[likely]]
            return {&animator, controller, params};
        return bindAnew(entity, animator, peeks);
    }

    /// Leaves the animator as a new one is.
    void forget(Entity entity, Animator& animator) {
        animator.cursor = {};
        animator.internal = {};
        records_.remove(entity);
    }

    /// Binds the animators whose records have waited for a controller that is here now.
    void takeUpRecords() {
        records_.each([this](Entity entity, const AnimatorRecord& record) {
            Animator* animator = animators.find(entity);
            if (animator && named(record.controller))
                assign(entity, *animator, startOf(*animator, record, record.controller));
        });
    }

    /// Turns the bound animators of a snapshot, which must be that of the present state, into records.
    void prepareFile(SavedState& saved) const {
        SavedPool<AnimatorRecord>& records = saved.pool<AnimatorRecord>(layer_);
        const auto controllerOf = [this](Entity entity) {
            const Animator* animator = animators.find(entity);
            return animator ? named(animator->internal.controller) : nullptr;
        };
        for (const Entity entity : saved.pool<Animator>(layer_).owners) {
            if (!controllerOf(entity)) continue;
            records.owners.push_back(entity);
            records.values.push_back(recordOf(entity, *animators.find(entity), controllerOf(entity)));
        }
        const auto keepOrphans = [&]<class T>(Components<T> live) {
            SavedPool<T>& kept = saved.pool<T>(layer_);
            kept.reset();
            live.each([&](Entity entity, const T& value) {
                if (!controllerOf(entity)) kept.owners.push_back(entity), kept.values.push_back(value);
            });
        };
        keepOrphans(many_);
        keepOrphans(clocks);
    }

private:
    /// Null if the animator does not fit the controller, as a copy from another entity or registry may not.
    KINEO_DETAIL_INLINE Params paramsOf(Entity entity, Animator& animator, const Controller& controller) const {
        if (animator.cursor.state >= controller.leaves.size()) return {};
        if (controller.compact) return Params{animator.internal.params};
        AllParams* many = many_.find(entity);
        return many ? Params{*many} : Params{};
    }

    KINEO_DETAIL_NOINLINE BoundAnimator bindAnew(Entity entity, Animator& animator, bool peeks) {
        const AnimatorRecord* waiting = records_.find(entity);
        const AnimatorStart start =
            startOf(animator, waiting ? *waiting : recordOf(entity, animator, named(animator.internal.controller)),
                    animator.controller);
        if (peeks) return {&(scratch_ = start).animator, recent_, Params{scratch_.params}};
        assign(entity, animator, start);
        return {&animator, recent_, paramsOf(entity, animator, *recent_)};
    }

    /// It is empty if `controller` is null, or is none that the animator fits.
    AnimatorRecord recordOf(Entity entity, Animator& animator, const Controller* controller) const {
        const Params params = controller ? paramsOf(entity, animator, *controller) : Params{};
        if (!params.floats) return {};
        const AnimatorMemory& memory = animator.internal;
        const auto& leaf = controller->leaves[animator.cursor.state];
        AnimatorRecord record{memory.controller, leaf.name, controller->digest, leaf.spine, animator.cursor.phase};
        record.awake = animator.cursor.awake;
        const TriggerClocks* times = clocks.find(entity);
        for (const auto& [name, type, slot, borders, steers] : controller->params) {
            const bool timed = type == AnimatorParamType::Trigger && times && (times->timed >> slot & 1) != 0;
            record.parameters.push_back({name, type,
                                         type == AnimatorParamType::Float ? params.floats[slot] : params.flag(slot),
                                         timed ? std::optional{Time::fromUnits(times->left[slot])} : std::nullopt});
        }
        if (controller->faces)
            record.facing = {params.floats[controller->facingSlot], params.floats[controller->facingSlot + 1]};
        if (memory.cameBy != 0 && memory.cameFrom < controller->leaves.size())
            record.cameBy = memory.cameBy, record.cameFrom = controller->leaves[memory.cameFrom].name;
        return record;
    }

    /// The start of the controller `name`, with the state and the parameters of `record` whose names survive.
    AnimatorStart startOf(const Animator& animator, const AnimatorRecord& record, Name name) const {
        const Controller& now = *named(name);
        AnimatorStart start{
            {animator.controller, animator.enabled, {.state = now.leafAt(record.state).value_or(now.initial)}, {name}},
            now.defaults,
            {}};
        const auto& leaf = now.leaves[start.animator.cursor.state];
        const bool unchanged = record.controller == name && record.digest == now.digest;
        if (leaf.name == record.state && (unchanged || leaf.spine == 0 || leaf.spine == record.spine))
            start.animator.cursor.phase = record.phase == Phase::Running && !unchanged ? Phase::Stale : record.phase;
        if (unchanged) {
            start.animator.cursor.awake = record.awake;
            start.animator.internal.cameBy = record.cameBy;
            start.animator.internal.cameFrom = now.leafAt(record.cameFrom).value_or(0);
        }

        const Params params{start.params};
        if (now.faces)
            params.floats[now.facingSlot] = record.facing.x, params.floats[now.facingSlot + 1] = record.facing.y;
        for (const AnimatorRecord::Parameter& was : record.parameters) {
            const auto* param = now.param(was.name);
            if (!param || param->type != was.type) continue;
            was.type == AnimatorParamType::Float ? void(params.floats[param->slot] = was.value)
                                                 : params.setFlag(param->slot, was.value != 0);
            if (was.type == AnimatorParamType::Trigger) start.clocks.set(param->slot, was.lifetime);
        }
        return start;
    }

    void assign(Entity entity, Animator& animator, const AnimatorStart& start) {
        animator = start.animator;
        const bool compact = named(animator.internal.controller)->compact;
        if (compact) {
            FewParams& few = animator.internal.params;
            std::copy_n(start.params.floats.begin(), few.floats.size(), few.floats.begin());
            few.flags[0] = start.params.flags[0];
        }
        compact ? many_.remove(entity) : void(many_.put(entity, start.params));
        start.clocks.timed == 0 ? clocks.remove(entity) : void(clocks.put(entity, start.clocks));
        records_.remove(entity);
    }

    /// Carries each animator of a changed controller over to the new version, by way of a record.
    void migrate(const Catalog& before) {
        recent_ = named(recentName_);
        animators.each([&](Entity entity, Animator& animator) {
            const auto* old = static_cast<const Controller*>(before[animator.internal.controller].asset.get());
            const Controller* now = named(animator.internal.controller);
            if (!old || (now && now->digest == old->digest)) return;
            records_.put(entity, recordOf(entity, animator, old));
            animator = {animator.controller, animator.enabled};
        });
        takeUpRecords();
    }

    const Components<AllParams> many_;
    const Components<AnimatorRecord> records_;
    const TypeId layer_;
    AnimatorStart scratch_;
    Name recentName_;
    const Controller* recent_ = nullptr;
};

} // namespace kineo::detail
