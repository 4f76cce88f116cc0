// What the tween systems of one registry share. It checks their input, and erases its types for the engine.
#pragma once

#include <kineo/scene/properties.hpp>
#include <kineo/tween/detail/engine.hpp>
#include <kineo/tween/detail/layers.hpp>
#include <kineo/tween/detail/state_part.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace kineo::detail {

template <class Property> struct Tweened {};
template <> struct Tweened<TweenTarget> { using Type = float; };
template <class Text>
requires std::convertible_to<const Text&, Name>
struct Tweened<Text> {
    using Type = float;
};
template <class Value, class Owner> struct Tweened<Value Owner::*> { using Type = Value; };
template <class Value, class Owner> struct Tweened<MemberPath<Owner, Value>> { using Type = Value; };

/// The type of a property's value.
template <class Property> using TweenedBy = typename Tweened<Property>::Type;

template <class Property>
concept TweenableProperty = Tweenable<TweenedBy<Property>>;

template <class Result, class Parameter> std::remove_cvref_t<Parameter> parameterOf(std::function<Result(Parameter)>);

template <class Callback> struct ParameterOf { using Type = float; };
template <class Callback>
requires requires(Callback callback) {
    parameterOf(std::function{callback});
}
struct ParameterOf<Callback> {
    using Type = decltype(parameterOf(std::function{std::declval<Callback>()}));
};

/// The type that a value tween gives to its callback.
template <class Value, class Callback> using Delivered = OwnerOr<Value, typename ParameterOf<Callback>::Type>;

template <class AnyRegistry> class TweenMachinery {
    using Entity = EntityOf<AnyRegistry>;

public:
    explicit TweenMachinery(Context<AnyRegistry>& context)
        : table{context.template share<BasicPropertyTable<AnyRegistry>>()},
          engine{context, PropertyBackdoor::list(*table), &entityIndex}, context_{context}, state_{context} {
        state_.add(std::make_unique<TweenStatePart<AnyRegistry>>(engine));
        declare<float>();
    }

    const std::shared_ptr<BasicPropertyTable<AnyRegistry>> table;
    TweenEngine engine;
    TweenLayers layers;

    template <class Value, class... Components> void declare() {
        if (!engine.mayChange()) return;
        (PropertyBackdoor::access<Components>(*table), ...);
        for (const auto& layer : layers.all) {
            if (layer->type == typeId<Value>()) return;
        }
        layers.all.push_back(std::make_unique<BasicTweenLayer<AnyRegistry, Value>>(context_, *table));
        state_.template pool<BasicTween<Value>>(std::same_as<Value, float> ? "Tween" : typeName<BasicTween<Value>>());
    }

    template <class Property, class Value>
    TweenHandle drive(const char* call, Entity entity, const Property& property, const TweenValue<Value>& from,
                      const TweenValue<Value>& to, Time duration, const TweenOptions& options, Wobble pattern = {}) {
        if (!engine.mayChange()) return engine.handle(refusedTween);
        const auto bits = static_cast<EntityBits>(entity);
        if (const char* fault = faultOf(from, to, duration, options)) return refuse(call, entity, fault);
        const std::optional<ChannelIndex> channel = channelOf(property);
        if (!channel) return refuse(call, entity, unknown(property));
        engine.routes.refresh();
        if (!engine.routes[*channel].find(bits)) return refuseMissing(call, entity, engine.routes[*channel]);

        const TweenNode node = start({.entity = bits, .channel = *channel}, from, to, duration, options);
        engine.store.link(node, Adapter<AnyRegistry>::index(entity));
        if (pattern.swings != 0) {
            engine.store.flags(node) |= TweenFlags::general;
            engine.store.extra(node).wobble = pattern;
            engine.store.extra(node).pingPong = false;
        }
        const TweenHandle made = engine.handleOf(node);
        if (!isFinite(options.speed)) refuse(call, entity, badSpeed);
        return made;
    }

    template <class Property, class Value>
    TweenHandle wobble(bool punch, Entity entity, const Property& property, TweenValue<Value> strength, Time duration,
                       ShakeOptions pattern, const TweenOptions& options) {
        const char* call = punch ? "tweens.punch" : "tweens.shake";
        if (pattern.swings < 1) return refuse(call, entity, "it needs at least one swing");
        if (strength.kind == EndKind::Current) return refuse(call, entity, "the strength cannot be `current`");
        if (strength.kind == EndKind::Given) strength.kind = EndKind::Plus;
        return drive(call, entity, property, TweenValue<Value>{current}, strength, duration, options,
                     {static_cast<std::uint32_t>(pattern.swings), pattern.seed, punch});
    }

    template <class Value>
    TweenHandle deliver(const TweenValue<Value>& from, const TweenValue<Value>& to, Time duration,
                        std::function<void(const Value&)> callback, const TweenOptions& options) {
        if (!engine.mayChange()) return engine.handle(refusedTween);
        const char* fault = faultOf(from, to, duration, options);
        if (readsProperty(from.kind, to.kind) && !fault) fault = "there is no current value to read";
        if (!callback) fault = "the callback is empty";
        if (fault) return engine.refuse(std::string{"tweens.value: "} + fault);
        const TweenNode node = start({}, from, to, duration, options);
        engine.store.extra(node).onValue =
            std::make_shared<const std::function<void(const Value&)>>(std::move(callback));
        const TweenHandle made = engine.handleOf(node);
        if (!isFinite(options.speed)) context_.report(std::string{"tweens.value: "} + badSpeed);
        return made;
    }

    TweenHandle delay(Time duration) {
        if (!engine.mayChange()) return engine.handle(refusedTween);
        if (const char* fault = timingFault(duration, {})) return engine.refuse(std::string{"tweens.delay: "} + fault);
        return engine.handleOf(engine.gap(duration));
    }

private:
    static std::uint32_t entityIndex(EntityBits entity) {
        return Adapter<AnyRegistry>::index(static_cast<Entity>(entity));
    }

    template <class Value>
    static const char* faultOf(const TweenValue<Value>& from, const TweenValue<Value>& to, Time duration,
                               const TweenOptions& options) {
        return validEnd(from) && validEnd(to) ? timingFault(duration, options) : badValue;
    }

    /// The floats of a property lie in the motion. Any other ends go in the extra.
    template <class Value>
    KINEO_DETAIL_INLINE TweenNode start(TweenMotion motion, const TweenValue<Value>& from, const TweenValue<Value>& to,
                                        Time duration, const TweenOptions& options) {
        Value first = from.value, last = to.value;
        const bool reads = readsProperty(from.kind, to.kind);
        if (!reads) resolveEnds(first, from.kind, last, to.kind, first);
        bool inMotion = false;
        if constexpr (std::same_as<Value, float>) {
            inMotion = motion.channel != noChannel;
            if (inMotion) motion.from = first;
            if (inMotion) motion.to = last;
        }

        const TweenNode node = engine.start(motion, inMotion ? 0 : TweenFlags::general, duration, options);
        if (!inMotion) engine.store.extra(node).ends = AnyEnds{std::move(first), std::move(last)};
        if (reads) engine.readLater(node, from.kind, to.kind);
        return node;
    }

    static std::optional<ChannelIndex> channelOf(TweenTarget target) {
        const auto channel = static_cast<ChannelIndex>(target);
        return channel < noChannel ? std::optional{channel} : std::nullopt;
    }

    std::optional<ChannelIndex> channelOf(Name name) {
        const std::optional<PropertyIndex> index = table->find(name);
        if (index && *index < noChannel) return static_cast<ChannelIndex>(*index);
        return engine.routes.indexOf({.name = name});
    }

    template <class Value, class Owner> std::optional<ChannelIndex> channelOf(MemberPath<Owner, Value> path) {
        return engine.routes.indexOf({.finder = PropertyBackdoor::access<Owner>(*table).finder, .offset = path.offset});
    }

    template <class Value, class Owner> std::optional<ChannelIndex> channelOf(Value Owner::*field) {
        return channelOf(member(field));
    }

    template <class Property> std::string unknown(const Property& property) const {
        if constexpr (std::convertible_to<const Property&, Name>) {
            if (!table->find(property)) return PropertyBackdoor::unknown(*table, property);
        }
        return std::same_as<Property, TweenTarget> ? "the TweenTarget is unknown" : "too many properties are tweened";
    }

    KINEO_DETAIL_NOINLINE TweenHandle refuse(const char* call, Entity entity, std::string_view problem) {
        context_.reportOn(entity, std::string{call}.append(": ").append(problem));
        return engine.handle(refusedTween);
    }

    KINEO_DETAIL_NOINLINE TweenHandle refuseMissing(const char* call, Entity entity, const TweenRoute& route) {
        if (!context_.registry.valid(entity)) return refuse(call, entity, "it needs an entity that exists");
        const std::string_view name = route.component ? route.component->name : "the property is not bound here";
        return refuse(call, entity, std::string{"it needs a component that is missing: "}.append(name));
    }

    Context<AnyRegistry>& context_;
    StateList<AnyRegistry> state_;
};

} // namespace kineo::detail
