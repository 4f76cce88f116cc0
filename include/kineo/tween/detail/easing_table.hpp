// Each named curve as equal cubic pieces, so that one loop with no branch serves them all.
#pragma once

#include <kineo/core/detail/exact.hpp>

#include <array>
#include <cmath>

namespace kineo::detail {

/// c0 + c1 u + c2 u^2 + c3 u^3 for u from 0 to 1.
struct alignas(16) CubicPiece {
    float c0, c1, c2, c3;
};

/// By `EasingType`, the first piece of each curve. Each has the fewest that follow its formula within 1.5e-6.
inline constexpr std::array<unsigned, 30> firstPieces{0,   1,   2,   3,   5,   6,   7,   9,   20,  31,
                                                      49,  64,  79,  105, 113, 121, 134, 165, 196, 248,
                                                      249, 250, 252, 340, 428, 534, 545, 556, 578, 579};

/// exp(x) cos(y), with no libm: a series for a sixteenth of x + iy, squared four times.
inline double dampedCosine(double x, double y) {
    std::array<double, 2> sum{1, 0};
    const auto multiply = [&](double real, double imaginary) {
        sum = {product(sum[0], real) - product(sum[1], imaginary), product(sum[0], imaginary) + product(sum[1], real)};
    };
    for (int term = 20; term > 0; --term) {
        multiply(x / (16 * term), y / (16 * term));
        sum[0] += 1;
    }
    for (int squaring = 0; squaring < 4; ++squaring) multiply(sum[0], sum[1]);
    return sum[0];
}

/// Penner's ease-in formulas, in the order of `EasingType`. An in-out curve is made of two that are `halves`.
inline double easeIn(unsigned family, double t, bool halves) {
    const double overshoot = halves ? 1.70158 * 1.525 : 1.70158, fall = product(t - 1, 6.931471805599453);
    if (family < 4) return product(t * t, std::array{1.0, t, t * t, t * t * t}[family]);
    if (family == 4) return 1 - dampedCosine(0, t * 1.5707963267948966);
    if (family == 6) return product(t * t, product(overshoot + 1, t) - overshoot);
    if (family < 8) return dampedCosine(fall, family == 5 ? 0 : (t - 1) * 6.283185307179586 / (halves ? 0.45 : 0.3));
    const double along = product(t, 11), height = along < 1 ? 0.5 : along < 3 ? 1 : along < 7 ? 2 : 4; // of a bounce
    const double past = along - (3 * height - 1);
    return (height * height - product(past, past)) / 16;
}

inline double formulaOf(unsigned curve, double t) {
    if (curve == 0 || curve == 28) return curve == 0 ? t : 0; // linear, and a step
    const unsigned family = (curve - 1) / 3;
    if (curve % 3 != 0) return curve % 3 == 1 ? easeIn(family, t, false) : 1 - easeIn(family, 1 - t, false);
    return t < 0.5 ? easeIn(family, t + t, true) / 2 : 1 - easeIn(family, 2 - (t + t), true) / 2;
}

/// The cubic through four points of a piece, but at an end so flat that it would dip below 0 or rise above 1.
inline CubicPiece fitPiece(unsigned curve, unsigned piece, unsigned count) {
    const auto at = [&](double u) { return formulaOf(curve, (piece + u) / count); };
    const double a = at(0), b = at(0.25) - a, c = at(0.75) - a, d = at(1) - a;
    std::array row{a, 8 * b - c * 8 / 3 + d, (product(40, c) - product(56, b) - 16 * d) / 3,
                   (2 * (b - c) + d) * 16 / 3};
    const bool flat = curve >= 10 && curve <= 12; // the quintics
    if (flat && a == 0 && curve % 3 != 2) row = {a, 0, 0, d};
    if (flat && piece + 1 == count && curve % 3 != 1) row = {a, 3 * d, -3 * d, d};
    const auto rounded = [&](unsigned term) { return toFloat(std::round(row[term] * 1e8) / 1e8); };
    return {rounded(0), rounded(1), rounded(2), rounded(3)};
}

/// They are worked out at the first call.
inline const CubicPiece* curvePieces() {
    static const auto pieces = [] {
        std::array<CubicPiece, firstPieces.back()> fitted{};
        for (unsigned at = 0, curve = 0; at < fitted.size(); ++curve) {
            for (unsigned piece = 0, count = firstPieces[curve + 1] - at; piece < count; ++piece)
                fitted[at++] = fitPiece(curve, piece, count);
        }
        return fitted;
    }();
    return pieces.data();
}

} // namespace kineo::detail
