#pragma once

#include <kineo/scene/properties.hpp>
#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/handle.hpp>
#include <kineo/tween/path.hpp>
#include <kineo/tween/tween.hpp>

#include <bit>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo {

/// The calls of `BasicTweenSystem` that do not depend on the game's types.
template <class Engine> class TweenCalls : public detail::System {
public:
    /// Steps all tweens, then runs their callbacks, factories and handlers.
    void operator()(Time dt);

    /// Completes when its last member has ended, unless all were cancelled.
    TweenGroup parallel(std::span<const TweenHandle> members) { return stagger(members, {}); }
    TweenGroup parallel(std::initializer_list<TweenHandle> members) { return stagger(members, {}); }

    /// A group in which each member starts `step` after the one before it.
    TweenGroup stagger(std::span<const TweenHandle> members, Time step);
    TweenGroup stagger(std::initializer_list<TweenHandle> members, Time step) {
        return stagger(std::span{members}, step);
    }

    /// Runs the first factory now, and each other when the step before it completes, with the time that is left over.
    TweenSequence sequence(std::vector<TweenFactory> factories);

    /// Moves the scale of a time group, or with `{}` that of the default one. It runs in unscaled time, unless
    /// `options` name a group to follow.
    TweenHandle timeScale(Name group, const TweenValue<float>& from, const TweenValue<float>& end, Time duration,
                          TweenOptions options = {}) {
        if (options.group.empty()) options.group = detail::tweening::unscaledGroup;
        return start("tweens.timeScale", {{}, from, end, {group.hash(), 0, Form::OfTimeScale}}, duration, options);
    }

    void cancel(TweenHandle tween) { tween.cancel(); }

    /// Cancels the entity's running, paused and waiting tweens, and removes its `BasicTween`s.
    void cancelAll(AnyEntity entity);

    /// The same for every tween, including the timers and values that have no entity, as for a new level.
    void cancelAll();

    /// The handle of a stored id.
    TweenHandle handle(TweenId id);

    /// The tweens that have not ended: components, and single tweens and compositions kept here.
    std::size_t size() const;

protected:
    using Request = detail::tweening::Request;

    explicit TweenCalls(const detail::Binding& binding) : detail::System{binding} {}

    using Kind = detail::tweening::Kind;
    using Form = detail::tweening::Form;

    /// `call` is for messages. A shake and a spring go from `current` to their strength or target.
    TweenHandle start(const char* call, const Request& request, Time duration, const TweenOptions& options,
                      Kind kind = Kind::Plain, const detail::tweening::Motion& motion = {});
    void declareTypes(const detail::tweening::ComponentType& type, std::unique_ptr<detail::StatePart> part);
    detail::Channel& channel() const;

private:
    Engine& engine() const { return engineAs<Engine>(); }
};

/// Steps `BasicTween` components, and keeps tweens of its own, of which an entity can be under many. All the instances
/// for one registry share their tweens, so step only one.
///
/// A `property` is a `TweenTarget`, the name of a property, a member pointer or a `member` path. A `Vec3` that is given
/// only x and y keeps its z. Bad input is reported, and gives a handle that reads `Cancelled`.
template <SupportedRegistry AnyRegistry> class BasicTweenSystem : public TweenCalls<detail::TweenEngine> {
    using Entity = EntityOf<AnyRegistry>;
    using Access = detail::Adapter<AnyRegistry>;
    template <class Property> using End = TweenValue<detail::TweenedBy<Property>>;

public:
    explicit BasicTweenSystem(AnyRegistry& registry)
        : TweenCalls{detail::bindTo(registry)}, registry_{registry}, table_{registry} {
        Access::template expose<Tween>(registry);
    }

    /// Moves a property between two values. Nothing is written before the next update; the last value is exactly `end`.
    template <detail::TweenableProperty Property>
    TweenHandle to(AnyEntity entity, const Property& property, const End<Property>& from, const End<Property>& end,
                   Time duration, const TweenOptions& options = {}) {
        return start("tweens.to", request(entity, property, from, end), duration, options);
    }

    /// Swings a property by up to `strength`, each axis on its own, on top of whatever else moves it. It leaves nothing
    /// behind. A shake of a `Transform` goes to the entity's `VisualOffset`. The curve shapes how the swings die away.
    template <detail::ShakeableProperty Property>
    TweenHandle shake(AnyEntity entity, const Property& property, const End<Property>& strength, Time duration,
                      ShakeOptions pattern = {}, const TweenOptions& options = {}) {
        return start("tweens.shake", request(entity, property, current, strength), duration, options, Kind::Shaking,
                     {{pattern}});
    }

    /// A shake along one line, whose first swing is all of `strength`. A seed other than 0 varies the later swings.
    template <detail::ShakeableProperty Property>
    TweenHandle punch(AnyEntity entity, const Property& property, const End<Property>& strength, Time duration,
                      ShakeOptions pattern = {}, const TweenOptions& options = {}) {
        return start("tweens.punch", request(entity, property, current, strength), duration, options, Kind::Shaking,
                     {{pattern, true}});
    }

    /// Pulls a float, a vector or a colour toward `target`, and completes exactly there. As it begins, it takes over
    /// from any spring on the same property and keeps that one's speed, so it may be called on every tick. If only the
    /// target differs, it may give back the same handle.
    template <detail::TweenableProperty Property>
    requires detail::MadeOfFloats<detail::TweenedBy<Property>> TweenHandle spring(AnyEntity entity,
                                                                                  const Property& property,
                                                                                  const End<Property>& target,
                                                                                  const SpringOptions& options = {}) {
        return start("tweens.spring", request(entity, property, current, target), {}, {.group = options.group},
                     Kind::Springing, {.springOptions = &options});
    }

    /// Gives a moving value to `callback` once all tweens have moved. Its type is that of the callback's parameter; for
    /// a generic lambda it is `Value`, or else float.
    template <class Value = void, class Callback,
              class Given = detail::OwnerOr<Value, decltype(detail::givenTo(std::add_pointer_t<Callback>{}))>>
    TweenHandle value(const std::type_identity_t<TweenValue<Given>>& from,
                      const std::type_identity_t<TweenValue<Given>>& end, Time duration, Callback callback,
                      const TweenOptions& options = {}) {
        using namespace detail::tweening;
        ValueCallback erased = [callback](const AnyValue& moved) mutable { callback(unpack<Given>(moved)); };
        if constexpr (std::is_constructible_v<bool, Callback>) {
            if (!std::function<void(const Given&)>{callback}) erased = nullptr;
        }
        return start("tweens.value", {{}, from, end, {0, 0, ForCallback}}, duration, options, Plain,
                     {.onValue = share(std::move(erased))});
    }

    /// Moves `PositionX` and `PositionY` along a path. The curve in `options` gives the share of its length.
    TweenHandle along(AnyEntity entity, const Path& path, Time duration, const TweenOptions& options = {},
                      const PathOptions& facing = {}) {
        return start("tweens.along",
                     {entity,
                      TweenValue{path.at(0).withZ()},
                      {path.at(1).withZ()},
                      {0, 0, facing.face ? Form::PathPose : Form::PathPlace}},
                     duration, options, Kind::OnPath, {{}, path, facing.angle});
    }

    /// A gap, for chains and sequences, or a timer with `onComplete`.
    TweenHandle delay(Time duration, const TweenOptions& options = {}) {
        return start("tweens.delay", {}, duration, options);
    }

    /// Hears of each end that was named with `notify` or `notifyRewind`. The entity is not valid if there is none.
    Subscription onNotice(std::function<void(Name notice, Entity entity)> handler) {
        return listen(channel(), detail::tweening::Named, {}, std::move(handler));
    }

    /// The same for one entity.
    Subscription onNotice(AnyEntity entity, std::function<void(Name notice, Entity entity)> handler) {
        return listen(channel(), detail::tweening::Named, entity, std::move(handler));
    }

    /// What completed or rewound in the last update, for a game that polls. Valid until the next update or restore.
    std::span<const BasicTweenEvent<Entity>> events() const {
        return poll<BasicTweenEvent<Entity>>(channel(), [](const auto& notice) {
            return BasicTweenEvent<Entity>{detail::idAs<Entity>(notice.entity), std::bit_cast<TweenId>(notice.subject),
                                           notice.detail, notice.layer != 0};
        });
    }

    /// From now on, steps, saves and checksums emplaced `BasicTween<Value>`s, and lets any `BasicTween` drive members
    /// of `Components`. `Tween`, the library's components and bound ones are known already. `to` needs no declaration.
    template <Tweenable Value, class... Components> void declare() {
        using namespace detail;
        AnyPool& pool = Access::template pool<BasicTween<Value>>(registry_);
        auto part = makeUniqueAs<StatePart, PoolPart<BasicTween<Value>>>(pool, tweening::componentLabel<Value>(),
                                                                         PoolKind::Library);
        if (!MadeOfFloats<Value>) part->subject = PortableName<Value>::text();
        declareTypes(tweening::ComponentType::of<Value>(pool), std::move(part));
        (Access::template pool<Components>(registry_), ...);
    }

    /// The table that names and `TweenTarget`s go through.
    BasicPropertyTable<AnyRegistry>& properties() { return table_; }

private:
    /// The engine finds the pool of a member by its type, so that pool must have been asked for.
    template <class Given>
    Request request(AnyEntity entity, const Given& given, const End<Given>& from, const End<Given>& end) {
        using Tweened = detail::Tweened<Given>;
        if constexpr (requires { typename Tweened::Component; })
            Access::template pool<typename Tweened::Component>(registry_);
        return {entity, from, end, TweenProperty<typename Tweened::Type>{given}.key};
    }

    AnyRegistry& registry_;
    BasicPropertyTable<AnyRegistry> table_;
};

using TweenSystem = BasicTweenSystem<Registry>;
using TweenEvent = BasicTweenEvent<Entity>;

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/tween/detail/tween_calls.hpp>
#endif
