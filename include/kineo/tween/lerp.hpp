// Values between two values.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/scene/detail/member_path.hpp>
#include <kineo/tween/easing.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace kineo {

/// Specialise it, with `T operator()(const T& from, const T& to, float t) const`, to tween a type of your own. `t` goes
/// outside [0, 1] when a curve overshoots. A type for which `from + (to - from) * t` works needs no specialisation.
template <class T> struct Lerp;

namespace detail {

/// The parts of a type that is made of floats.
template <class T> inline constexpr std::nullptr_t partsOf = nullptr;
template <> inline constexpr std::array<float Vec2::*, 2> partsOf<Vec2>{&Vec2::x, &Vec2::y};
template <> inline constexpr std::array<float Vec3::*, 3> partsOf<Vec3>{&Vec3::x, &Vec3::y, &Vec3::z};
template <> inline constexpr std::array<float Color::*, 4> partsOf<Color>{&Color::r, &Color::g, &Color::b, &Color::a};

template <class T>
concept FloatParts = std::same_as<T, Vec2> || std::same_as<T, Vec3> || std::same_as<T, Color>;
template <class T>
concept HasLerp = requires(const T& value) {
    { Lerp<T>{}(value, value, 0.f) } -> std::convertible_to<T>;
};
template <class T>
concept VectorLike = std::is_class_v<T> && requires(const T& from, const T& to) {
    { from + (to - from) * 0.f } -> std::convertible_to<T>;
};

} // namespace detail

/// A number, `Vec2`, `Vec3`, `Color`, or a copyable type that `Lerp` covers.
template <class T>
concept Tweenable = std::semiregular<T> &&
    (detail::Number<T> || detail::FloatParts<T> || detail::HasLerp<T> || detail::VectorLike<T>);

namespace detail {

/// A float, `Vec2`, `Vec3` or `Color` as the floats that it is made of. Those that it lacks are 0.
using Parts = std::array<float, 4>;

template <class T>
concept MadeOfFloats = std::same_as<T, float> || FloatParts<T>;

KINEO_DETAIL_INLINE Parts difference(const Parts& a, const Parts& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]};
}

/// Whether `mixFloats` serves two ends. It errs on the safe side where the sum of their differences is too large.
KINEO_DETAIL_INLINE bool canMix(const Parts& from, const Parts& to) {
    const auto [x, y, z, w] = difference(to, from);
    return isFinite(x + y + z + w);
}

KINEO_DETAIL_INLINE constexpr unsigned bitsOf(float number) {
    return std::bit_cast<unsigned>(number);
}

KINEO_DETAIL_INLINE constexpr float floatOf(unsigned bits) {
    return std::bit_cast<float>(bits);
}

/// All ones or all zeros. Choosing by a mask, and comparing floats by their bits, lets a loop vectorise.
constexpr unsigned maskOf(bool condition) {
    return condition ? UINT32_MAX : 0;
}

/// `condition ? yes : no`, by a mask.
KINEO_DETAIL_INLINE float choose(bool condition, float yes, float no) {
    return floatOf((bitsOf(yes) & maskOf(condition)) | (bitsOf(no) & ~maskOf(condition)));
}

/// `lerp`, for floats whose difference is finite.
KINEO_DETAIL_INLINE float mixFloats(float from, float to, float weight, Unfused math) {
    return choose(bitsOf(weight) == bitsOf(1), to, from + math.times(to - from, weight));
}

} // namespace detail

/// What a tween shows at eased time `t`: exactly `from` at 0 and `to` at 1. Integers round, and clamp to their type.
template <Tweenable Value>
KINEO_DETAIL_INLINE Value lerp(const Value& from, const std::type_identity_t<Value>& to, float t) {
    using namespace detail;
    if constexpr (FloatParts<Value>) {
        Value mixed;
        KINEO_DETAIL_UNROLL
        for (const auto part : partsOf<Value>) mixed.*part = lerp(from.*part, to.*part, t);
        return mixed;
    } else if constexpr (Number<Value>) {
        if constexpr (std::same_as<Value, float>) {
            if (isFinite(to - from)) return mixFloats(from, to, t, {});
        }
        if (t == 0 || t == 1 || from == to) return t == 0 ? from : to;
        return toNumber<Value>(product(static_cast<double>(from), 1 - double{t}) + product(static_cast<double>(to), t));
    } else if (t == 0 || t == 1) {
        return t == 0 ? from : to;
    } else if constexpr (HasLerp<Value>) {
        return Lerp<Value>{}(from, to, t);
    } else {
        return from + (to - from) * t;
    }
}

} // namespace kineo
