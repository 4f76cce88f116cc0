// Quick arithmetic for vertices. It never reaches a component, so it need not have the same bits everywhere.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/scene/affine.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

namespace kineo::detail {

/// Axis by axis.
constexpr Vec2 times(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
}

constexpr Vec2 mapVector(const Affine& matrix, Vec2 vector) {
    return {matrix.a * vector.x + matrix.c * vector.y, matrix.b * vector.x + matrix.d * vector.y};
}

constexpr Vec2 mapPoint(const Affine& matrix, Vec2 point) {
    return mapVector(matrix, point) + matrix.position();
}

/// Compares two or four floats by their bits, which is quicker than one by one.
template <class Floats> bool bitsDiffer(const Floats& a, const Floats& b) {
    using Words = std::array<std::uint64_t, sizeof(Floats) / 8>;
    const auto first = std::bit_cast<Words>(a), second = std::bit_cast<Words>(b);
    return ((first.front() ^ second.front()) | (first.back() ^ second.back())) != 0;
}

/// An upright box, for culling. The default holds every finite point. A point with a NaN is in none.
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
        const std::optional<Affine> back = matrix.inverse();
        if (!back) return {};
        const float right = area.left + area.width, bottom = area.top + area.height;
        return around(std::array{(*back)({area.left, area.top}), (*back)({right, area.top}), (*back)({right, bottom}),
                                 (*back)({area.left, bottom})});
    }

    /// It makes all four comparisons, because a branch on each would often be mispredicted.
    bool touches(const Bounds& other) const {
        const auto bit = [](bool holds) { return static_cast<unsigned>(holds); };
        return (bit(other.high.x >= low.x) & bit(other.low.x <= high.x) & bit(other.high.y >= low.y) &
                bit(other.low.y <= high.y)) != 0;
    }

    bool holds(Vec2 point) const { return touches({point, point}); }
};

} // namespace kineo::detail
