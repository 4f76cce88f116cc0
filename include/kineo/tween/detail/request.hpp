// What the face hands to the engine, with the game's types erased.
#pragma once

#include <kineo/tween/tween.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>
#include <utility>

namespace kineo::detail::tweening {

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

/// The kinds of notice on the channel. The `subject` of each holds the bits of the tween's id.
enum NoticeKind : std::uint8_t { Named, Unnamed, Rewind };

/// A property of an entity, and the ends between which it is to move.
struct Request {
    template <class Value>
    Request(Entity owner, const TweenValue<Value>& from, const TweenValue<Value>& to)
        : entity{owner}, ends{pack(from.value), pack(to.value)}, fromKind{from.kind}, toKind{to.kind}, flat{from.flat || to.flat} {
        if (flat) ends[0].parts[2] = ends[1].parts[2] = 0;
    }

    Entity entity;
    Ends ends;
    EndKind fromKind, toKind;
    bool flat;
    int target = -1; ///< A `TweenTarget`, which takes the place of `property`.
    Property property{};

    template <class AnyRegistry> Request& on(TweenTarget builtIn) { return target = static_cast<int>(builtIn), *this; }
    template <class AnyRegistry> Request& on(Name name) { return property.name = name, *this; }

    template <class AnyRegistry, class Owner, class Value> Request& on(MemberPath<Owner, Value> path) {
        property.member = memberOf<AnyRegistry, Owner, Value>(path.offset);
        if (flat) property.member = property.member.flattened();
        return *this;
    }

    template <class AnyRegistry, class Owner, class Value> Request& on(Value Owner::*field) {
        return on<AnyRegistry>(member(field));
    }
};

/// Where the members of a `BasicTween` of some value type lie. Those after `duration` lie as they do in a `Tween`.
struct ComponentLayout {
    AnyPool* pool;
    Member value;
    std::uint32_t from, to, duration;
    std::uint32_t kind; ///< Within an end, where `flat` follows it.

    template <class Value> static ComponentLayout of(AnyPool& pool) {
        using Component = BasicTween<Value>;
        return {&pool, valueMember<Value>(), offsetOf<Component>(&Component::from), offsetOf<Component>(&Component::to),
                offsetOf<Component>(&Component::duration), offsetOf<TweenValue<Value>>(&TweenValue<Value>::kind)};
    }
};

/// What dumps and state files call a `BasicTween<Value>`. It is the same with every compiler.
template <class Value> constexpr std::string_view componentLabel() {
    if constexpr (MadeOfFloats<Value>)
        return std::array{"Tween", "Tween<Vec2>", "Tween<Vec3>", "Tween<Color>"}[partCount<Value> - 1];
    return std::integral<Value> ? "Tween<integer>" : std::floating_point<Value> ? "Tween<real>" : "Tween<custom>";
}

} // namespace kineo::detail::tweening
