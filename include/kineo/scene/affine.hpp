// A 2D matrix. Nothing here needs a registry, and every result has the same bits everywhere.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/exact.hpp>
#include <kineo/core/geometry.hpp>

#include <optional>

namespace kineo {
namespace detail {

/// a * b + c * d + e. Each product of two floats is exact in a double, so a fused multiply-add changes nothing.
constexpr float sumOfProducts(double a, double b, double c, double d, double e = 0) {
    return toFloat(a * b + c * d + e);
}

} // namespace detail

/// Maps the point (u, v) to (a * u + c * v + x, b * u + d * v + y). So (a, b) is where one step along the x axis leads,
/// (c, d) is the same for the y axis, and (x, y) is the origin. The default changes nothing.
struct Affine {
    float a = 1, b = 0, c = 0, d = 1, x = 0, y = 0;

    constexpr Vec2 position() const { return {x, y}; }

    /// Maps a point.
    KINEO_DETAIL_INLINE constexpr Vec2 operator()(Vec2 point) const {
        return {detail::sumOfProducts(a, point.x, c, point.y, x), detail::sumOfProducts(b, point.x, d, point.y, y)};
    }

    /// Maps a direction or a distance, which the origin does not move.
    KINEO_DETAIL_INLINE constexpr Vec2 vector(Vec2 step) const {
        return {detail::sumOfProducts(a, step.x, c, step.y), detail::sumOfProducts(b, step.x, d, step.y)};
    }

    /// The factor by which areas grow. It is negative if the matrix mirrors.
    constexpr double determinant() const { return static_cast<double>(a) * d - static_cast<double>(b) * c; }

    /// The matrix that undoes this one. There is none if a scale is 0.
    constexpr std::optional<Affine> inverse() const {
        const double area = determinant();
        if (!(area > 0 || area < 0)) return std::nullopt;
        const auto divided = [area](double part) { return detail::toFloat(part / area); };
        Affine undo{divided(d), divided(-b), divided(-c), divided(a)};
        undo.x = divided(static_cast<double>(c) * y - static_cast<double>(d) * x);
        undo.y = divided(static_cast<double>(b) * x - static_cast<double>(a) * y);
        return undo;
    }

    /// `inner` first and then `outer`, as in `parent * child`.
    KINEO_DETAIL_INLINE friend constexpr Affine operator*(const Affine& outer, const Affine& inner) {
        const Vec2 across = outer.vector({inner.a, inner.b}), down = outer.vector({inner.c, inner.d});
        const Vec2 origin = outer(inner.position());
        return {across.x, across.y, down.x, down.y, origin.x, origin.y};
    }

    bool operator==(const Affine&) const = default;
};

void visitFields(const Affine& matrix, auto& field) {
    field("a", matrix.a);
    field("b", matrix.b);
    field("c", matrix.c);
    field("d", matrix.d);
    field("x", matrix.x);
    field("y", matrix.y);
}

} // namespace kineo
