#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/scene/properties.hpp>
#include <kineo/tween/detail/property_types.hpp>
#include <kineo/tween/detail/service.hpp>
#include <kineo/tween/handle_calls.hpp>
#include <kineo/tween/path.hpp>
#include <kineo/tween/tween.hpp>

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace kineo {

/// Steps `BasicTween` components, and keeps tweens of its own, of which an entity can be under many. All the instances
/// for one registry share their tweens, so step only one.
///
/// A `property` is a `TweenTarget`, the name of a property, a member pointer or a `member` path. Bad input is reported,
/// and gives a handle that reads `Cancelled`.
template <SupportedRegistry AnyRegistry> class BasicTweenSystem : public detail::System<AnyRegistry> {
    using Entity = EntityOf<AnyRegistry>;
    template <class Property> using End = TweenValue<detail::TweenedBy<Property>>;

public:
    explicit BasicTweenSystem(AnyRegistry& registry);

    /// Steps all tweens, then runs their callbacks, factories and handlers.
    void operator()(Time dt);

    /// Moves a property between two values. Nothing is written before the next update; the last value is exactly `end`.
    template <detail::TweenableProperty Property>
    TweenHandle to(Entity entity, const Property& property, const End<Property>& start, const End<Property>& end,
                   Time duration, const TweenOptions& options = {}) {
        return shared_->to(entity, property, start, end, duration, options);
    }

    /// Swings a property by up to `strength`, each axis on its own, on top of whatever else moves it. It leaves nothing
    /// behind. The curve in `options` shapes how the swings die away.
    template <detail::TweenableProperty Property>
    requires detail::Addable<detail::TweenedBy<Property>> TweenHandle shake(Entity entity, const Property& property,
                                                                            const End<Property>& strength,
                                                                            Time duration, ShakeOptions pattern = {},
                                                                            const TweenOptions& options = {}) {
        return shared_->shake(false, entity, property, strength, duration, pattern, options);
    }

    /// A shake along one line, whose first swing is all of `strength`. A seed other than 0 varies the later swings.
    template <detail::TweenableProperty Property>
    requires detail::Addable<detail::TweenedBy<Property>> TweenHandle punch(Entity entity, const Property& property,
                                                                            const End<Property>& strength,
                                                                            Time duration, ShakeOptions pattern = {},
                                                                            const TweenOptions& options = {}) {
        return shared_->shake(true, entity, property, strength, duration, pattern, options);
    }

    /// Pulls a float, a vector or a colour toward `target`, and completes exactly there. As it begins, it takes over
    /// from any spring on the same property and keeps that one's speed, so it may be called on every tick.
    template <detail::TweenableProperty Property>
    requires detail::MadeOfFloats<detail::TweenedBy<Property>> TweenHandle spring(Entity entity,
                                                                                  const Property& property,
                                                                                  const End<Property>& target,
                                                                                  const SpringOptions& options = {}) {
        return shared_->spring(entity, property, target, options);
    }

    /// Moves `PositionX` and `PositionY` along a path. The curve in `options` gives the share of its length.
    TweenHandle along(Entity entity, const Path& path, Time duration, const TweenOptions& options = {},
                      const PathOptions& facing = {}) {
        return shared_->along(entity, shapeOf(path), duration, options, facing);
    }

    /// Gives a moving value to `callback` once all tweens have moved. Its type is that of the callback's parameter; for
    /// a generic lambda it is `Value`, or else float.
    template <class Value = void, class Callback>
    TweenHandle value(const TweenValue<detail::Delivered<Value, Callback>>& start,
                      const TweenValue<detail::Delivered<Value, Callback>>& end, Time duration, Callback callback,
                      const TweenOptions& options = {}) {
        return shared_->template value<detail::Delivered<Value, Callback>>(start, end, duration, std::move(callback),
                                                                           options);
    }

    /// A gap, for chains and sequences, or a timer with `onComplete`.
    TweenHandle delay(Time duration, const TweenOptions& options = {}) { return shared_->delay(duration, options); }

    /// Completes when its last member has ended, unless all were cancelled.
    TweenGroup parallel(std::span<const TweenHandle> members);
    TweenGroup parallel(std::initializer_list<TweenHandle> members) {
        return parallel(std::span<const TweenHandle>{members.begin(), members.size()});
    }

    /// A group in which each member starts `step` after the one before it.
    TweenGroup stagger(std::span<const TweenHandle> members, Time step);
    TweenGroup stagger(std::initializer_list<TweenHandle> members, Time step) {
        return stagger(std::span<const TweenHandle>{members.begin(), members.size()}, step);
    }

    /// Runs the first factory now, and each other when the step before it completes, with the time that is left over.
    TweenSequence sequence(std::vector<TweenFactory> factories);

    void cancel(TweenHandle tween) { tween.cancel(); }

    /// Cancels the entity's running, paused and waiting tweens, and removes its `BasicTween`s.
    void cancelAll(Entity entity);

    /// The same for every tween, including the timers and values that have no entity, as for a new level.
    void cancelAll();

    /// Hears of each completion that was named with `TweenHandle::notify`. The entity is not valid if there is none.
    Subscription onNotice(std::function<void(Name notice, Entity entity)> handler) {
        return shared_->notices.connect(std::move(handler));
    }

    /// The same for one entity.
    Subscription onNotice(Entity entity, std::function<void(Name notice, Entity entity)> handler) {
        return shared_->notices.connect(entity, std::move(handler));
    }

    /// What completed or rewound in the last update, for a game that polls. Valid until the next update or restore.
    std::span<const BasicTweenEvent<Entity>> events() const { return shared_->events(); }

    /// The handle of a stored id.
    TweenHandle handle(TweenId id) { return shared_->engine.handle(id); }

    /// The tweens that have not ended: components, and single tweens and compositions kept here.
    std::size_t size() const { return shared_->engine.size(); }

    /// From now on, steps, saves and checksums emplaced `BasicTween<Value>`s, and lets any `BasicTween` drive members
    /// of `Components`. `Tween`, the library's components and bound ones are known already. `to` needs no declaration.
    template <Tweenable Value, class... Components> void declare() {
        shared_->template declare<Value, Components...>();
    }

    /// The table that names and `TweenTarget`s go through.
    BasicPropertyTable<AnyRegistry>& properties() { return *shared_->table; }

private:
    std::shared_ptr<detail::TweenService<AnyRegistry>> shared_;
};

// These are defined outside the class so that `kineo::compiled` can hold them.

template <SupportedRegistry AnyRegistry>
BasicTweenSystem<AnyRegistry>::BasicTweenSystem(AnyRegistry& registry)
    : detail::System<AnyRegistry>{registry}, shared_{
                                                 this->context().template share<detail::TweenService<AnyRegistry>>()} {}

template <SupportedRegistry AnyRegistry> void BasicTweenSystem<AnyRegistry>::operator()(Time dt) {
    this->runUpdate(dt, [&](const detail::TimeSpans& /*spans*/) { shared_->engine.update(); });
}

template <SupportedRegistry AnyRegistry>
TweenGroup BasicTweenSystem<AnyRegistry>::parallel(std::span<const TweenHandle> members) {
    return shared_->engine.group("tweens.parallel", members, {});
}

template <SupportedRegistry AnyRegistry>
TweenGroup BasicTweenSystem<AnyRegistry>::stagger(std::span<const TweenHandle> members, Time step) {
    return shared_->engine.group("tweens.stagger", members, step);
}

template <SupportedRegistry AnyRegistry>
TweenSequence BasicTweenSystem<AnyRegistry>::sequence(std::vector<TweenFactory> factories) {
    return shared_->engine.sequence(std::move(factories));
}

template <SupportedRegistry AnyRegistry> void BasicTweenSystem<AnyRegistry>::cancelAll(Entity entity) {
    if (!shared_->engine.mayChange()) return;
    shared_->engine.cancelAll(static_cast<detail::EntityBits>(entity));
    for (const auto& components : shared_->engine.components) components->remove(detail::bitsOf(entity));
}

template <SupportedRegistry AnyRegistry> void BasicTweenSystem<AnyRegistry>::cancelAll() {
    if (!shared_->engine.mayChange()) return;
    shared_->engine.cancelAll();
    for (const auto& components : shared_->engine.components) components->removeAll();
}

using TweenSystem = BasicTweenSystem<Registry>;
using TweenEvent = BasicTweenEvent<Entity>;

} // namespace kineo
