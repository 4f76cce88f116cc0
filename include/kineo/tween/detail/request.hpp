// What the face hands to the engine, with the game's types erased.
#pragma once

#include <kineo/ecs/registry.hpp>
#include <kineo/tween/path.hpp>
#include <kineo/tween/tween.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>
#include <utility>

namespace kineo::detail {

template <class Given> struct Tweened {};
template <> struct Tweened<TweenTarget> { using Type = float; };
template <class Text>
requires std::convertible_to<const Text&, Name>
struct Tweened<Text> {
    using Type = float;
};
template <class Value, class Owner> struct Tweened<Value Owner::*> {
    using Type = Value;
    using Component = Owner;
};
template <class Value, class Owner> struct Tweened<MemberPath<Owner, Value>> {
    using Type = Value;
    using Component = Owner;
};

/// The type of a property's value.
template <class Given> using TweenedBy = typename Tweened<Given>::Type;

template <class Given>
concept TweenableProperty = Tweenable<TweenedBy<Given>>;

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

namespace tweening {

/// The kinds of notice on the channel. The `subject` of each holds the bits of the tween's id.
enum NoticeKind : std::uint8_t { Named, Unnamed, Rewind };

/// The first four are single tweens, and the others compositions.
enum Kind : std::uint8_t { Plain, Shaking, Springing, OnPath, Chain, Group, Sequence };

constexpr std::string_view enumNames(Kind /*value*/) {
    return "single shake spring path chain group sequence";
}

/// What kind of single tween a call makes, and what that kind needs.
struct Motion {
    const char* call; ///< For messages.
    Kind kind = Plain;
    ShakeOptions shake{};
    bool punch = false;
    const SpringOptions* spring = nullptr;
    const Path* path = nullptr;
    float facingAngle = 0;
    ValueCallback* callback = nullptr;
};

/// A property of an entity, and the ends between which it is to move.
struct Request {
    template <class Value>
    KINEO_DETAIL_INLINE Request(Entity owner, const TweenValue<Value>& from, const TweenValue<Value>& to,
                                const Property& given)
        : entity{owner}, ends{pack(from.value), pack(to.value)}, fromKind{from.kind}, toKind{to.kind}, property{given} {
        if (!from.flat && !to.flat) return;
        ends[0].parts[2] = ends[1].parts[2] = 0;
        property.parts = 2;
    }

    Entity entity;
    Ends ends;
    EndKind fromKind, toKind;
    Property property;
};

/// What the engine needs of the `BasicTween` components of one value type.
struct ComponentType {
    /// A component, without that type.
    struct Opened {
        Request request;
        Time duration;
        const TweenOptions& options;
        bool& enabled;
        FineTime& elapsed;
    };

    AnyPool* pool;
    Opened (*open)(Entity entity, void* component);
    void (*setEnds)(void* component, const Ends& ends);

    template <class Value> static ComponentType of(AnyPool& pool) {
        return {&pool, &openAs<Value>, [](void* component, const Ends& ends) {
                    auto& tween = *static_cast<BasicTween<Value>*>(component);
                    tween.from.value = unpack<Value>(ends[0]);
                    tween.to.value = unpack<Value>(ends[1]);
                    tween.from.kind = tween.to.kind = Given;
                }};
    }

    template <class Value> KINEO_DETAIL_INLINE static Opened openAs(Entity entity, void* component) {
        auto& tween = *static_cast<BasicTween<Value>*>(component);
        return {{entity, tween.from, tween.to, Property::of<Value>(tween.target.key())},
                tween.duration,
                tween.options,
                tween.enabled,
                tween.clock.elapsed};
    }
};

/// What dumps and state files call a `BasicTween<Value>`. It is the same with every compiler.
template <class Value> constexpr std::string_view componentLabel() {
    if constexpr (MadeOfFloats<Value>)
        return std::array{"Tween", "Tween<Vec2>", "Tween<Vec3>", "Tween<Color>"}[sizeof(Value) / sizeof(float) - 1];
    return std::integral<Value> ? "Tween<integer>" : std::floating_point<Value> ? "Tween<real>" : "Tween<custom>";
}

} // namespace tweening
} // namespace kineo::detail
