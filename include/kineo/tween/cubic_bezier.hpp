#pragma once

#include <kineo/core/detail/exact.hpp>

#include <cstdint>

namespace kineo {

/// The curve from (0, 0) to (1, 1) with two control points, as in CSS. `x1` and `x2` lie in [0, 1]; `y1` and `y2` are
/// free, and overshoot outside it. The default is a straight line.
struct CubicBezier {
    float x1 = 0, y1 = 0, x2 = 1, y2 = 1;

    constexpr bool valid() const {
        return x1 >= 0 && x1 <= 1 && x2 >= 0 && x2 <= 1 && detail::isFinite(y1) && detail::isFinite(y2);
    }

    /// The height at `t`: exactly 0 up to 0, and 1 from 1 on. A curve that is not valid is a straight line.
    float operator()(float t) const;

    bool operator==(const CubicBezier&) const = default;
};

namespace detail {

/// A bézier's x has this many bits of fraction.
constexpr std::int64_t fixedX(double value) {
    return static_cast<std::int64_t>(value * 0x1p58);
}

/// A piece of a valid curve's x: `x + a s^3 + b s^2 + c s`, for s from 0 to 1. Newton's method fails near a flat
/// tangent, so the curve is halved instead, until the piece that holds a given x is as good as straight.
struct BezierPiece {
    explicit BezierPiece(const CubicBezier& curve)
        : c{3 * fixedX(curve.x1)}, b{3 * fixedX(curve.x2) - 2 * c}, a{fixedX(1) - b - c} {}

    std::int64_t c, b, a, x = 0;
    std::int64_t index = 0; ///< Among the pieces of its size.
    int depth = 0;          ///< How often the curve was halved.

    std::int64_t width() const { return a + b + c; }

    bool straight() const {
        constexpr int precision = 22;
        const auto size = [](std::int64_t value) { return value < 0 ? -value : value; };
        return depth == precision || (size(a) + size(b)) >> depth <= width() >> (precision - 2);
    }

    void takeFirstHalf() {
        a >>= 3;
        b >>= 2;
        c >>= 1;
        index *= 2;
        ++depth;
    }

    /// Moves from a first half to the second if `mask` is all ones. A branch would be mispredicted.
    void takeOtherHalf(std::int64_t mask) {
        x += width() & mask;
        c += (3 * a + 2 * b) & mask;
        b += (3 * a) & mask;
        index -= mask;
    }
};

/// The curve's parameter at a point `rest` into a straight piece.
inline double parameterInPiece(std::int64_t rest, std::int64_t width, std::int64_t index, int depth) {
    const double within = rest < width ? static_cast<double>(rest) / static_cast<double>(width) : 1;
    return (static_cast<double>(index) + within) / static_cast<double>(std::int64_t{1} << depth);
}

/// The parameter at which a valid curve reaches `time`.
inline double bezierParameter(const CubicBezier& curve, double time) {
    const std::int64_t x = fixedX(time);
    BezierPiece piece{curve};
    while (!piece.straight()) {
        piece.takeFirstHalf();
        piece.takeOtherHalf(x - piece.x >= piece.width() ? -1 : 0);
    }
    return parameterInPiece(x - piece.x, piece.width(), piece.index, piece.depth);
}

/// The height of a curve at the parameter `s`.
inline double bezierHeight(const CubicBezier& curve, double s) {
    const double r = 1 - s, controls = product(curve.y1, r) + product(curve.y2, s);
    return product(3 * s * r, controls) + product(s * s, s);
}

} // namespace detail

inline float CubicBezier::operator()(float t) const {
    if (!(t > 0 && t < 1)) return t >= 1 ? 1.f : 0.f;
    return valid() ? static_cast<float>(detail::bezierHeight(*this, detail::bezierParameter(*this, t))) : t;
}

} // namespace kineo
