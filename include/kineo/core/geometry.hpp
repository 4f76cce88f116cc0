// Space is SFML's: pixels, y down, degrees clockwise.
#pragma once

namespace kineo {

struct Vec2 {
    float x = 0, y = 0;

    bool operator==(const Vec2&) const = default;
};

struct Vec3 {
    float x = 0, y = 0, z = 0;

    bool operator==(const Vec3&) const = default;
};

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
