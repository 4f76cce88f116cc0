// The type of the value that a tween moves, from the way in which its property or its callback is given.
#pragma once

#include <kineo/tween/tween.hpp>

#include <concepts>
#include <functional>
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

} // namespace kineo::detail
