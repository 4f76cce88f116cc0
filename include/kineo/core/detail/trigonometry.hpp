// Sines and angles without libm, so that they have the same bits everywhere.
#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/geometry.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace kineo::detail {

inline constexpr double degreesPerRadian = 57.29577951308232;

/// The cosine (x) and sine (y) of an angle in degrees, computed in integers. Exact at multiples of 90 degrees. An angle
/// that is not finite counts as 0.
inline Vec2 directionOf(float degrees) {
    constexpr std::int64_t one = std::int64_t{1} << 30, degree = std::int64_t{1} << 24, quarter = 90 * degree;
    constexpr std::int64_t radiansPerDegree = 4'797'524'517; // pi / 180, with 38 bits of fraction
    constexpr float largest = 1e6f;
    constexpr std::int64_t wholeTurns = 4 * quarter * 4096; // more than `largest`, to make every angle positive
    if (!(std::fabs(degrees) <= largest)) degrees = isFinite(degrees) ? std::fmod(degrees, 360.f) : 0; // fmod is exact

    const std::int64_t angle = static_cast<std::int64_t>(degrees * degree) + wholeTurns;
    const std::uint64_t quarters = static_cast<std::uint64_t>(angle + quarter / 2) / quarter;
    const std::int64_t radians = (angle - static_cast<std::int64_t>(quarters) * quarter) * radiansPerDegree >> 32;
    const std::int64_t square = radians * radians >> 30;

    // Taylor series within pi / 4 of 0, from the last term to the first.
    const auto term = [&](std::int64_t later, std::int64_t factorial) {
        return one / factorial - (later * square >> 30);
    };
    const std::int64_t cosine = term(term(term(term(term(one / 3'628'800, 40'320), 720), 24), 2), 1);
    const std::int64_t sine = term(term(term(term(one / 362'880, 5'040), 120), 6), 1) * radians >> 30;

    const std::array<std::int64_t, 5> turned{sine, cosine, -sine, -cosine, sine};
    const auto turn = static_cast<std::size_t>(quarters % 4);
    return {static_cast<float>(turned[turn + 1]) / one, static_cast<float>(turned[turn]) / one};
}

/// atan2 in degrees, from operations that round alike everywhere.
inline double degreesOf(double y, double x) {
    const double across = std::fabs(x), up = std::fabs(y);
    if (across == 0 && up == 0) return 0;
    double tangent = up < across ? up / across : across / up;
    double scale = degreesPerRadian;
    for (; tangent > 0.2; scale += scale) tangent /= 1 + std::sqrt(1 + product(tangent, tangent)); // halves the angle
    double series = 0;
    for (int odd = 13; odd > 0; odd -= 2) series = 1.0 / odd - product(series, tangent * tangent);
    double degrees = product(tangent * series, scale);
    if (up >= across) degrees = 90 - degrees;
    if (x < 0) degrees = 180 - degrees;
    return y < 0 ? -degrees : degrees;
}

} // namespace kineo::detail
