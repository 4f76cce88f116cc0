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

/// The parameter at which a valid curve reaches `x`. Newton's method fails near a flat tangent, so this halves the
/// curve until the piece that holds `x` is as good as straight. Each piece is a s^3 + b s^2 + c s, for s from 0 to 1.
inline double bezierParameter(const CubicBezier& curve, double x) {
    const auto fixed = [](double value) { return static_cast<std::int64_t>(value * 0x1p58); };
    const auto size = [](std::int64_t value) { return value < 0 ? -value : value; };
    std::int64_t c = 3 * fixed(curve.x1), b = 3 * fixed(curve.x2) - 2 * c, a = fixed(1) - b - c;
    std::int64_t rest = fixed(x), start = 0;
    constexpr int precision = 22;
    int depth = 0;
    for (; depth < precision && (size(a) + size(b)) >> depth > (a + b + c) >> (precision - 2); ++depth) {
        a >>= 3;
        b >>= 2;
        c >>= 1;
        const std::int64_t middle = a + b + c, beyond = rest >= middle ? -1 : 0; // a mask, as a branch would mispredict
        rest -= middle & beyond;
        c += (3 * a + 2 * b) & beyond;
        b += (3 * a) & beyond;
        start = 2 * start - beyond;
    }
    const std::int64_t width = a + b + c;
    const double within = rest < width ? static_cast<double>(rest) / static_cast<double>(width) : 1;
    return (static_cast<double>(start) + within) / static_cast<double>(std::int64_t{1} << depth);
}

inline double bezierAt(const CubicBezier& curve, double x) {
    const double s = bezierParameter(curve, x), r = 1 - s;
    const double controls = product(curve.y1, r) + product(curve.y2, s);
    return product(3 * s * r, controls) + product(s * s, s);
}

} // namespace detail

inline float CubicBezier::operator()(float t) const {
    if (!(t > 0 && t < 1)) return t >= 1 ? 1.f : 0.f;
    return valid() ? static_cast<float>(detail::bezierAt(*this, t)) : t;
}

} // namespace kineo
