#pragma once

#include <kineo/core/detail/exact.hpp>

#include <cstdint>
#include <cstdlib>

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

/// The parameter at which a valid curve reaches `time`. Newton's method fails near a flat tangent, so the curve is
/// halved instead, until the piece that holds that time is as good as straight.
inline double bezierParameter(const CubicBezier& curve, double time) {
    using Fixed = std::int64_t; // with 58 bits of fraction
    const auto fixed = [](double value) { return static_cast<Fixed>(value * 0x1p58); };

    // The piece's x is `a s^3 + b s^2 + c s`, for s from 0 to 1, and `rest` is how far into it the time lies.
    Fixed c = 3 * fixed(curve.x1), b = 3 * fixed(curve.x2) - 2 * c, a = fixed(1) - b - c, rest = fixed(time);
    int index = 0, depth = 0;
    for (; depth < 22 && (std::abs(a) + std::abs(b)) >> depth > (a + b + c) >> 20; ++depth) {
        const Fixed width = (a >>= 3) + (b >>= 2) + (c >>= 1);
        const int second = rest >= width ? -1 : 0; // a mask, since a branch would be mispredicted
        rest -= width & second;
        c += (3 * a + 2 * b) & second;
        b += 3 * a & second;
        index += index - second;
    }
    return (index + (rest < a + b + c ? static_cast<double>(rest) / static_cast<double>(a + b + c) : 1)) / (1 << depth);
}

} // namespace detail

inline float CubicBezier::operator()(float t) const {
    if (!(t > 0 && t < 1)) return t >= 1 ? 1.f : 0.f;
    if (!valid()) return t;
    using namespace detail;
    const double s = bezierParameter(*this, t), r = 1 - s;
    return toFloat(product(3 * s * r, product(y1, r) + product(y2, s)) + product(s * s, s));
}

} // namespace kineo
