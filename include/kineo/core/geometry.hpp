// Space is SFML's: pixels, y down, degrees clockwise.
#pragma once

#include <concepts>

namespace kineo {

struct Vec3;

struct Vec2 {
    float x = 0, y = 0;

    /// The same place, as a `Transform` holds it.
    constexpr Vec3 withZ(float z = 0) const;

    bool operator==(const Vec2&) const = default;
};

struct Vec3 {
    float x = 0, y = 0, z = 0;

    /// The place on screen, without the depth.
    constexpr Vec2 xy() const { return {x, y}; }

    bool operator==(const Vec3&) const = default;
};

constexpr Vec3 Vec2::withZ(float z) const {
    return {x, y, z};
}

namespace detail {

template <class T>
concept Vector = std::same_as<T, Vec2> || std::same_as<T, Vec3>;

/// Two numbers of any type, such as a size in whole pixels.
constexpr Vec2 vec2Of(auto x, auto y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

} // namespace detail

// Arithmetic on `Vec2` and `Vec3`, part by part. These are templates, so they give way to a game's own operators.

template <detail::Vector V> constexpr V operator+(V a, V b) {
    a.x += b.x;
    a.y += b.y;
    if constexpr (std::same_as<V, Vec3>) a.z += b.z;
    return a;
}

template <detail::Vector V> constexpr V operator*(V vector, float factor) {
    vector.x *= factor;
    vector.y *= factor;
    if constexpr (std::same_as<V, Vec3>) vector.z *= factor;
    return vector;
}

template <detail::Vector V> constexpr V operator/(V vector, float divisor) {
    vector.x /= divisor;
    vector.y /= divisor;
    if constexpr (std::same_as<V, Vec3>) vector.z /= divisor;
    return vector;
}

template <detail::Vector V> constexpr V operator*(float factor, V vector) {
    return vector * factor;
}

template <detail::Vector V> constexpr V operator-(V vector) {
    return vector * -1.f;
}

template <detail::Vector V> constexpr V operator-(V a, V b) {
    return a + -b;
}

template <detail::Vector V> constexpr V& operator+=(V& vector, const V& step) {
    return vector = vector + step;
}

template <detail::Vector V> constexpr V& operator-=(V& vector, const V& step) {
    return vector = vector - step;
}

template <detail::Vector V> constexpr V& operator*=(V& vector, float factor) {
    return vector = vector * factor;
}

template <detail::Vector V> constexpr V& operator/=(V& vector, float divisor) {
    return vector = vector / divisor;
}

/// Straight (not premultiplied) colour, each part from 0 to 1. The default is opaque white.
struct Color {
    float r = 1, g = 1, b = 1, a = 1;

    bool operator==(const Color&) const = default;
};

/// Covers [left, left + width) and [top, top + height).
template <class Number> struct Rect {
    Number left = 0, top = 0, width = 0, height = 0;

    constexpr bool empty() const { return width == 0 || height == 0; }

    /// Whether the two share any area. Sizes must not be negative.
    constexpr bool overlaps(const Rect& other) const {
        return !empty() && !other.empty() && left < other.left + other.width && other.left < left + width &&
               top < other.top + other.height && other.top < top + height;
    }

    bool operator==(const Rect&) const = default;
};

using IntRect = Rect<int>;
using FloatRect = Rect<float>;

} // namespace kineo
