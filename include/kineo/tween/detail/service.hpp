// What the tween systems of one registry share. It checks their input, and erases its types for the engine. The members
// that are templates are thin, since each game compiles them even when it links `kineo::compiled`.
#pragma once

#include <kineo/ecs/signal.hpp>
#include <kineo/scene/properties.hpp>
#include <kineo/tween/detail/components.hpp>
#include <kineo/tween/detail/engine.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Get it with `Context::share`.
template <class AnyRegistry> class TweenService final : EntityListener<AnyRegistry>, NoticeListener {
    using Entity = EntityOf<AnyRegistry>;

public:
    explicit TweenService(Context<AnyRegistry>& context)
        : table{context.template share<BasicPropertyTable<AnyRegistry>>()}, engine{context, context.spans,
                                                                                   PropertyTableAccess::list(*table),
                                                                                   Adapter<AnyRegistry>::indexBits,
                                                                                   *this},
          notices{context}, context_{context}, state_{context} {
        declare<float>();
        context_.listeners.push_back(this);
    }
    TweenService(const TweenService&) = delete;
    TweenService& operator=(const TweenService&) = delete;
    ~TweenService() override { std::erase(context_.listeners, static_cast<EntityListener<AnyRegistry>*>(this)); }

    const std::shared_ptr<BasicPropertyTable<AnyRegistry>> table;
    TweenEngine engine;
    Signal<AnyRegistry, Name, Entity> notices;

    template <class Value, class... Components> void declare() {
        if (!engine.mayChange()) return;
        (PropertyTableAccess::access<Components>(*table), ...);
        if (engine.componentsOf(typeId<Value>())) return;
        engine.components.push_back(
            makeUniqueAs<TweenComponents, PooledTweens<AnyRegistry, Value>>(context_, *table, engine));
        if constexpr (!std::same_as<Value, float>) // `declareLibraryState` has that one
            state_.template pool<BasicTween<Value>>(componentLabel<Value>());
    }

    template <class Property, class Value>
    TweenHandle to(Entity entity, const Property& property, const TweenValue<Value>& from, const TweenValue<Value>& to,
                   Time duration, const TweenOptions& options) {
        constexpr const char* call = "tweens.to";
        const ChannelIndex channel = admit(call, entity, property, tweenFault(from, to, duration, options));
        if (channel == noChannel) return engine.handle(refusedTween);
        TweenPlan plan{bitsOf(entity), channel, duration, options, from.kind, to.kind};
        if constexpr (MadeOfFloats<Value>) {
            return startFloats(plan, {toParts(from.value), toParts(to.value)}, partCount<Value>);
        } else {
            const AnyEnds ends = box(plan, from.value, to.value);
            return startBoxed(call, plan, ends, nullptr);
        }
    }

    template <class Property, class Value>
    TweenHandle shake(bool punch, Entity entity, const Property& property, const TweenValue<Value>& strength,
                      Time duration, ShakeOptions pattern, const TweenOptions& options) {
        const char* const call = punch ? "tweens.punch" : "tweens.shake";
        const char* fault = validEnd(strength) ? timingFault(duration, options) : badValue;
        if (strength.kind == EndKind::Current) fault = "the strength cannot be `current`";
        if (strength.kind == EndKind::Shortest) fault = "the strength cannot be `shortest`";
        if (pattern.swings < 1) fault = "it needs at least one swing";
        const ChannelIndex channel = admit(call, entity, property, fault);
        if (channel == noChannel) return engine.handle(refusedTween);
        const EndKind sign = strength.kind == EndKind::Minus ? EndKind::Minus : EndKind::Plus;
        const TweenPlan plan{bitsOf(entity), channel, duration, options, EndKind::Current, sign};
        const ShakePattern swings{static_cast<std::uint32_t>(pattern.swings), pattern.seed, punch};
        if constexpr (MadeOfFloats<Value>) {
            return startShake(call, plan, swings, toParts(strength.value), {});
        } else {
            return startShake(call, plan, swings, {}, {Value{}, strength.value});
        }
    }

    template <class Property, class Value>
    TweenHandle spring(Entity entity, const Property& property, const TweenValue<Value>& target,
                       const SpringOptions& spring) {
        const char* fault = validEnd(target) ? springFault(spring.period, spring.damping) : badValue;
        const ChannelIndex channel = admit("tweens.spring", entity, property, fault);
        if (channel == noChannel) return engine.handle(refusedTween);
        const TweenOptions options{.group = spring.group};
        const TweenPlan plan{bitsOf(entity), channel, {}, options, EndKind::Current, target.kind};
        return startSpring(plan, toParts(target.value), {spring.period, spring.damping});
    }

    TweenHandle along(Entity entity, const std::shared_ptr<const PathShape>& path, Time duration,
                      const TweenOptions& options, const PathOptions& facing);

    template <class Value>
    TweenHandle value(const TweenValue<Value>& from, const TweenValue<Value>& to, Time duration,
                      std::function<void(const Value&)> callback, const TweenOptions& options) {
        constexpr const char* call = "tweens.value";
        if (!engine.mayChange()) return engine.handle(refusedTween);
        const char* fault = tweenFault(from, to, duration, options);
        if (readsProperty(from.kind, to.kind) && !fault) fault = "there is no current value to read";
        if (options.overlap != Overlap::Cover && !fault) fault = "it has no property to share, so leave `overlap` out";
        if (!callback) fault = "the callback is empty";
        if (fault) return engine.refuse(call, fault);
        TweenPlan plan{noEntity, noChannel, duration, options, from.kind, to.kind};
        const AnyEnds ends = box(plan, from.value, to.value);
        return startBoxed(call, plan, ends,
                          std::make_shared<const std::function<void(const Value&)>>(std::move(callback)));
    }

    TweenHandle delay(Time duration, const TweenOptions& options);

    /// The engine's events, with entities of this registry.
    std::span<const BasicTweenEvent<Entity>> events() {
        events_.clear();
        for (const BasicTweenEvent<EntityBits>& event : engine.events.polled())
            events_.push_back({entityOf(event.entity), event.tween, event.notice, event.rewound});
        return events_;
    }

    /// The channel of a property, if a tween of it may start. Otherwise it reports `fault` or another cause, and
    /// returns `noChannel`.
    ChannelIndex admit(const char* call, Entity entity, TweenTarget target, const char* fault);

    ChannelIndex admit(const char* call, Entity entity, Name name, const char* fault);

    template <class Value, class Owner>
    ChannelIndex admit(const char* call, Entity entity, MemberPath<Owner, Value> path, const char* fault) {
        return admitMember(call, entity, memberChannel<Value>(PropertyTableAccess::access<Owner>(*table), path.offset),
                           fault);
    }

    template <class Value, class Owner>
    ChannelIndex admit(const char* call, Entity entity, Value Owner::*field, const char* fault) {
        return admit(call, entity, member(field), fault);
    }

private:
    static Entity entityOf(EntityBits bits) {
        return bits == noEntity ? Adapter<AnyRegistry>::none : static_cast<Entity>(bits);
    }

    /// Resolves the ends at once if they need no property.
    template <class Value> static AnyEnds box(TweenPlan& plan, Value from, Value to) {
        if (!readsProperty(plan.fromKind, plan.toKind))
            resolveEnds(from, plan.fromKind, to, std::exchange(plan.toKind, EndKind::Given), from);
        return {std::move(from), std::move(to)};
    }

    TweenHandle startFloats(const TweenPlan& plan, const TweenEnds& ends, std::uint32_t parts);

    TweenHandle startBoxed(const char* call, const TweenPlan& plan, const AnyEnds& ends,
                           std::shared_ptr<const void> onValue);

    TweenHandle startShake(const char* call, const TweenPlan& plan, const ShakePattern& pattern, const Parts& strength,
                           const AnyEnds& boxedStrength);

    TweenHandle startSpring(const TweenPlan& plan, const Parts& target, const SpringSettings& settings);

    TweenHandle started(const char* call, const TweenPlan& plan, TweenNode node) {
        const TweenHandle made = engine.handleOf(node);
        if (!isFinite(plan.options.speed)) [[unlikely]]
            plan.entity == noEntity ? void(engine.refuse(call, badSpeed))
                                    : void(refuse(call, entityOf(plan.entity), badSpeed));
        return made;
    }

    bool mayStart(const char* call, Entity entity, const char* fault) {
        return engine.mayChange() && (!fault || refuse(call, entity, fault));
    }

    /// Whether the entity has the component that a channel writes to. Reports it if not.
    bool isPresent(const char* call, Entity entity, ChannelIndex channel) {
        engine.routes.refresh();
        return engine.routes[channel].find(bitsOf(entity)) || refuseMissing(call, entity, engine.routes[channel]);
    }

    ChannelIndex admitMember(const char* call, Entity entity, const TweenChannel& member, const char* fault);

    ChannelIndex admitListed(const char* call, Entity entity, std::optional<ChannelIndex> channel) {
        if (!channel) refuse(call, entity, "too many properties are tweened");
        return channel && isPresent(call, entity, *channel) ? *channel : noChannel;
    }

    /// These two return false.
    KINEO_DETAIL_NOINLINE bool refuse(const char* call, Entity entity, std::string_view problem) {
        return context_.reportOn(entity, std::string{call}.append(": ").append(problem));
    }

    KINEO_DETAIL_NOINLINE bool refuseMissing(const char* call, Entity entity, const TweenRoute& route) {
        if (!context_.registry.valid(entity)) return refuse(call, entity, "it needs an entity that exists");
        return refuse(call, entity,
                      std::string{"it needs a component that is missing: "}.append(route.missingName(bitsOf(entity))));
    }

    void idReused(Entity entity) override { engine.cancelAll(bitsOf(entity)); }

    /// A composition outlives the entity of its first member.
    void tellNotice(Name notice, EntityBits bits, bool ofComposition) override {
        const bool gone = ofComposition && !context_.registry.valid(entityOf(bits));
        const Entity entity = entityOf(gone ? noEntity : bits);
        notices.emit(entity, notice, entity);
    }

    Context<AnyRegistry>& context_;
    StateList<AnyRegistry> state_;
    std::vector<BasicTweenEvent<Entity>> events_;
};

// These are defined outside the class so that `kineo::compiled` can hold them.

template <class AnyRegistry>
ChannelIndex TweenService<AnyRegistry>::admit(const char* call, Entity entity, TweenTarget target, const char* fault) {
    const auto channel = static_cast<ChannelIndex>(target);
    if (!fault && channel >= noChannel) fault = "the TweenTarget is unknown";
    return mayStart(call, entity, fault) && isPresent(call, entity, channel) ? channel : noChannel;
}

template <class AnyRegistry>
ChannelIndex TweenService<AnyRegistry>::admit(const char* call, Entity entity, Name name, const char* fault) {
    if (!mayStart(call, entity, fault)) return noChannel;
    if (table->find(name)) return admitListed(call, entity, engine.routes.indexOf(name));
    context_.reportOn(entity, hashOf(std::string_view{call}, name, table->names().size()),
                      [&] { return call + (": " + PropertyTableAccess::unknown(*table, name)); });
    return noChannel;
}

template <class AnyRegistry>
ChannelIndex TweenService<AnyRegistry>::admitMember(const char* call, Entity entity, const TweenChannel& member,
                                                    const char* fault) {
    return mayStart(call, entity, fault) ? admitListed(call, entity, engine.routes.indexOf(member)) : noChannel;
}

template <class AnyRegistry>
TweenHandle TweenService<AnyRegistry>::startFloats(const TweenPlan& plan, const TweenEnds& ends, std::uint32_t parts) {
    return started("tweens.to", plan, engine.builder.floats(plan, ends, parts));
}

template <class AnyRegistry>
TweenHandle TweenService<AnyRegistry>::startBoxed(const char* call, const TweenPlan& plan, const AnyEnds& ends,
                                                  std::shared_ptr<const void> onValue) {
    const TweenNode node = engine.builder.boxed(plan, ends);
    engine.store.shape(node).onValue = std::move(onValue);
    return started(call, plan, node);
}

template <class AnyRegistry>
TweenHandle TweenService<AnyRegistry>::startShake(const char* call, const TweenPlan& plan, const ShakePattern& pattern,
                                                  const Parts& strength, const AnyEnds& boxedStrength) {
    return started(call, plan, engine.builder.shake(plan, pattern, strength, boxedStrength));
}

template <class AnyRegistry>
TweenHandle TweenService<AnyRegistry>::startSpring(const TweenPlan& plan, const Parts& target,
                                                   const SpringSettings& settings) {
    return engine.handleOf(engine.builder.spring(plan, target, settings));
}

template <class AnyRegistry>
TweenHandle TweenService<AnyRegistry>::along(Entity entity, const std::shared_ptr<const PathShape>& path, Time duration,
                                             const TweenOptions& options, const PathOptions& facing) {
    constexpr const char* call = "tweens.along";
    const char* fault = !path ? badPath : isFinite(facing.angle) ? timingFault(duration, options) : badValue;
    const TweenPlan plan{bitsOf(entity), facing.face ? facingChannel : pathChannel, duration, options};
    if (!mayStart(call, entity, fault) || !isPresent(call, entity, plan.channel)) return engine.handle(refusedTween);
    return started(call, plan, engine.builder.path(plan, path, facing.angle));
}

template <class AnyRegistry> TweenHandle TweenService<AnyRegistry>::delay(Time duration, const TweenOptions& options) {
    constexpr const char* call = "tweens.delay";
    if (!engine.mayChange()) return engine.handle(refusedTween);
    if (const char* fault = timingFault(duration, options)) return engine.refuse(call, fault);
    return started(call, {noEntity, noChannel, duration, options}, engine.builder.gap(duration, options));
}

} // namespace kineo::detail
