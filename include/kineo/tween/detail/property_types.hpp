// The type of the value that a tween moves, from the way in which its property or its callback is given, and what
// follows from that type.
#pragma once

#include <kineo/tween/detail/tween_records.hpp>
#include <kineo/tween/tween.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <string_view>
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

inline constexpr const char* notAddable = "Overlap::Add needs a type that has operator+";

template <class Value> TweenChannel memberChannel(const ComponentAccess& component, std::uint32_t offset) {
    return {.finder = component.finder,
            .offset = offset,
            .bytes = sizeof(Value),
            .parts = partCount<Value>,
            .owner = component.type,
            .value = typeId<Value>()};
}

/// What dumps and state files call a `BasicTween<Value>`. It is the same with every compiler.
template <class Value> constexpr std::string_view componentLabel() {
    if constexpr (MadeOfFloats<Value>)
        return std::array{"Tween", "Tween<Vec2>", "Tween<Vec3>", "Tween<Color>"}[partCount<Value> - 1];
    return std::integral<Value> ? "Tween<integer>" : std::floating_point<Value> ? "Tween<real>" : "Tween<custom>";
}

/// Why a tween with these ends and options must be refused, or null.
template <class Value>
const char* tweenFault(const TweenValue<Value>& from, const TweenValue<Value>& to, Time duration,
                       const TweenOptions& options) {
    if (!validEnd(from) || !validEnd(to)) return badValue;
    if (from.kind == EndKind::Shortest) return "`shortest` is for `to`, not for `from`";
    if (!Addable<Value> && options.overlap == Overlap::Add) return notAddable;
    return timingFault(duration, options);
}

} // namespace kineo::detail
