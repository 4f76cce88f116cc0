#pragma once

#include <kineo/scene/affine.hpp>

#include <array>
#include <limits>
#include <span>

namespace kineo::detail {

/// Where `map(point)` takes the corners of an area, clockwise from its top left.
std::array<Vec2, 4> mapCorners(const FloatRect& area, const auto& map) {
    const float right = area.left + area.width, bottom = area.top + area.height;
    return {map({area.left, area.top}), map({right, area.top}), map({right, bottom}), map({area.left, bottom})};
}

/// An upright box. The default holds every finite point. A point with a NaN is in none.
struct Bounds {
    static constexpr float largest = (std::numeric_limits<float>::max)();

    Vec2 low{-largest, -largest}, high{largest, largest};

    /// There must be a point.
    static Bounds around(std::span<const Vec2> points) {
        Bounds box{points[0], points[0]};
        for (const Vec2 point : points) {
            box.low = {point.x < box.low.x ? point.x : box.low.x, point.y < box.low.y ? point.y : box.low.y};
            box.high = {point.x > box.high.x ? point.x : box.high.x, point.y > box.high.y ? point.y : box.high.y};
        }
        return box;
    }

    /// Around all that `matrix` maps into `area`.
    static Bounds seenIn(const FloatRect& area, const Affine& matrix) {
        const auto back = matrix.inverse();
        if (!back) return {};
        return around(mapCorners(area, *back));
    }

    /// It makes all four comparisons, because a branch on each would often be mispredicted.
    bool touches(const Bounds& other) const {
        const auto bit = [](bool holds) { return static_cast<unsigned>(holds); };
        return (bit(other.high.x >= low.x) & bit(other.low.x <= high.x) & bit(other.high.y >= low.y) &
                bit(other.low.y <= high.y)) != 0;
    }

    FloatRect rect() const { return {low.x, low.y, high.x - low.x, high.y - low.y}; }
    bool holds(Vec2 point) const { return touches({point, point}); }
};

} // namespace kineo::detail
