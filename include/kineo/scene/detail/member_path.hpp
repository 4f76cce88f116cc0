// Members of a component as byte offsets, and the conversion of a number to a member's type.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <type_traits>

namespace kineo::detail {

template <class... Path> struct PathEnd {};
template <class Member, class Owner> struct PathEnd<Member Owner::*> { using Type = Member; };
template <class Member, class Owner, class Next, class Inner, class... Rest>
requires std::is_base_of_v<Inner, Member>
struct PathEnd<Member Owner::*, Next Inner::*, Rest...> : PathEnd<Next Inner::*, Rest...> {
};

/// The type at the end of a path of member pointers.
template <class... Path> using MemberAt = typename PathEnd<Path...>::Type;

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::is_const_v<T>;
template <class... Path>
concept NumberPath = Number<MemberAt<Path...>>;

template <class Owner, class Fallback> using OwnerOr = std::conditional_t<std::is_void_v<Owner>, Fallback, Owner>;

/// How many bytes into a `T` a path of member pointers ends.
template <class T, class... Path> std::uint32_t offsetOf(Path... path) {
    union Unbuilt {
        Unbuilt() : nothing{} {}
        ~Unbuilt() {} // NOLINT(modernize-use-equals-default): `T` may have a destructor
        char nothing;
        T object;
    } probe;
    const void* field = std::addressof((probe.object.*....*path));
    return static_cast<std::uint32_t>(static_cast<const char*>(field) - &probe.nothing);
}

template <class Value> Value& fieldAt(void* owner, std::uint32_t offset) {
    return *static_cast<Value*>(static_cast<void*>(static_cast<char*>(owner) + offset));
}

/// Integers round, halves away from zero, and clamp to their type. NaN gives them 0.
template <Number To> constexpr To toNumber(double value) {
    using Limits = std::numeric_limits<To>;
    if constexpr (std::is_floating_point_v<To>) {
        return static_cast<To>(value);
    } else if constexpr (std::is_same_v<To, bool>) {
        return value >= 0.5;
    } else {
        if (value >= static_cast<double>((Limits::max)())) return (Limits::max)();
        if (!(value > static_cast<double>(Limits::lowest()))) return value == value ? Limits::lowest() : To{};
        const auto whole = static_cast<To>(value);
        const double rest = value - static_cast<double>(whole);
        return static_cast<To>(whole + (rest >= 0.5) - (rest <= -0.5));
    }
}

} // namespace kineo::detail
