// What the face hands to the engine, with the game's types erased.
#pragma once

#include <kineo/ecs/registry.hpp>
#include <kineo/tween/detail/shake.hpp>
#include <kineo/tween/path.hpp>
#include <kineo/tween/tween.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kineo::detail {

/// A target or a name leads to a float, in a component that the property table knows.
template <class Given> struct Tweened { using Type = float; };
template <class Value, class Owner> struct Tweened<Value Owner::*> {
    using Type = Value;
    using Component = Owner;
};
template <class Value, class Owner> struct Tweened<MemberPath<Owner, Value>> : Tweened<Value Owner::*> {};

/// The type of a property's value.
template <class Given> using TweenedBy = typename Tweened<Given>::Type;

template <class Given>
concept TweenableProperty = Tweenable<TweenedBy<Given>> && std::convertible_to<Given, TweenProperty<TweenedBy<Given>>>;

template <class Given>
concept ShakeableProperty = TweenableProperty<Given> && Addable<TweenedBy<Given>>;

template <class Result, class Parameter> std::remove_cvref_t<Parameter> parameterOf(std::function<Result(Parameter)>);

/// The type of a callback's parameter, or float if it is generic.
auto givenTo(const auto* callback) -> decltype(parameterOf(std::function{*callback}));
float givenTo(const void* callback);

namespace tweening {

/// The kinds of notice on the channel. The `subject` of each holds the bits of the tween's id, and its `layer` is 1
/// if the tween has rewound.
enum NoticeKind : std::uint8_t { Named, Unnamed };

/// No game gives this group a scale, so a tween in it follows the `dt` of the update.
inline constexpr Name unscaledGroup{"#unscaled"};

/// The first four are single tweens, and the others compositions.
enum Kind : std::uint8_t { Plain, Shaking, Springing, OnPath, Chain, Group, Sequence };

constexpr std::string_view enumNames(Kind /*value*/) {
    return "single shake spring path chain group sequence";
}

/// What only some kinds of single tween need.
struct Motion {
    Shake shake{};
    Path path{};
    float facingAngle = 0;
    Shared<ValueCallback> onValue{};
    const SpringOptions* springOptions = nullptr; ///< For the length of the call.
};

/// A property of an entity, and the ends between which it is to move.
struct Request {
    Request() = default;

    template <class Value>
    KINEO_DETAIL_INLINE Request(Entity owner, const TweenValue<Value>& from, const TweenValue<Value>& to,
                                PropertyKey key)
        : entity{owner}, fromKind{from.checkedKind()}, toKind{to.checkedKind()}, property{Property::of<Value>(key)},
          ends{pack(from.value), pack(to.value)} {
        if (!from.flat && !to.flat) return;
        ends[0].parts[2] = ends[1].parts[2] = 0;
        property.parts = 2;
    }

    /// The ends of a value that is made of floats.
    Parts& from() { return ends[0].parts; }
    Parts& to() { return ends[1].parts; }

    /// Whether its ends depend on its property.
    bool reads() const { return fromKind != Given || toKind == Current; }

    Entity entity{}; ///< Of a composition, that of its first member that has one.
    EndKind fromKind = Given, toKind = Given;
    Property property;
    Ends ends;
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
    unsigned parts;              ///< How many floats a value is made of, if any.
    std::vector<Entity> ended{}; ///< Theirs are to be removed.

    template <class Value> static ComponentType of(AnyPool& pool) {
        return {&pool, &openAs<Value>,
                [](void* component, const Ends& ends) {
                    auto& tween = *static_cast<BasicTween<Value>*>(component);
                    tween.from.value = unpack<Value>(ends[0]);
                    tween.to.value = unpack<Value>(ends[1]);
                    tween.from.kind = tween.to.kind = Given;
                },
                Property::of<Value>({}).parts};
    }

    template <class Value> static Opened openAs(Entity entity, void* component) {
        auto& [target, from, to, duration, options, enabled, clock] = *static_cast<BasicTween<Value>*>(component);
        return {{entity, from, to, target.key}, duration, options, enabled, clock.elapsed};
    }
};

/// What dumps and state files call a `BasicTween<Value>`. It is the same with every compiler.
template <class Value> constexpr const char* componentLabel() {
    if constexpr (MadeOfFloats<Value>)
        return std::array{"Tween", "Tween<Vec2>", "Tween<Vec3>", "Tween<Color>"}[sizeof(Value) / 4 - 1];
    return std::integral<Value> ? "Tween<integer>" : std::floating_point<Value> ? "Tween<real>" : "Tween<custom>";
}

} // namespace tweening
} // namespace kineo::detail
