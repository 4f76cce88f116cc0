// The closed form of a damped oscillator, in arithmetic that gives the same bits everywhere and that vectorises.
//
// At time t, a spring that began at distance x from its target is at
//
//     exp(-decay t) (x cos(w t) + push reach(t))
//
// where `push` is its first velocity plus `decay * x`. Up to critical damping, w is its frequency and the reach is
// sin(w t) / w. Beyond that, w is 0 and the reach is (1 - exp(-spread t)) / spread.
#pragma once

#include <kineo/tween/detail/motion_block.hpp>
#include <kineo/tween/detail/tween_fields.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace kineo::detail {

inline constexpr double fineTimePerSecond = static_cast<double>(Time::unitsPerSecond << rateBits);
inline constexpr double radiansPerTurn = 6.283185307179586;

/// exp(-x) for an x that is not negative. It is within 2e-7 of that, and never less than 1e-18.
KINEO_DETAIL_INLINE float decayed(float x, Unfused math) {
    const auto bits = std::bit_cast<std::int32_t>(math.times(x, 1.442695f)), most = std::bit_cast<std::int32_t>(60.f);
    const auto halvings = std::bit_cast<float>(bits < most ? bits : most);
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and either neighbour would do
    const auto whole = static_cast<std::int32_t>(halvings + 0.5f);
    const float rest = static_cast<float>(whole) - halvings;
    const auto term = [&](float factor, float later) { return factor + math.times(rest, later); };
    const float power = term(
        1, term(0.69314718f, term(0.24022651f, term(0.05550411f, term(0.00961813f, term(0.00133336f, 0.00015404f))))));
    return math.times(power, std::bit_cast<float>((127 - whole) << 23));
}

/// The parts of the closed form that depend on the time alone.
struct SpringFactors {
    float envelope, cosine, sine, reach;
    float fastPart; ///< exp(-spread t).

    KINEO_DETAIL_INLINE float distance(float first, float push, Unfused math) const {
        return math.times(envelope, math.times(first, cosine) + math.times(push, reach));
    }
};

/// `along` is a `FineTime` that is not negative, and at most the spring's length.
KINEO_DETAIL_INLINE SpringFactors springFactors(const SpringRates& rates, double along, Unfused math) {
    const auto seconds = static_cast<float>(along * (1 / fineTimePerSecond));
    const double turns = math.timesWide(along, rates.turns);
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): as above
    const auto turn = static_cast<float>(turns - static_cast<double>(static_cast<std::int32_t>(turns + 0.5)));

    // Taylor series for half of the angle, which is within a quarter turn of 0.
    const float half = math.times(turn, 3.14159265f), square = math.times(half, half);
    const auto term = [&](float factorial, float later) { return 1 / factorial - math.times(square, later); };
    const float sine = math.times(half, term(1, term(6, term(120, term(5'040, term(362'880, 1 / 39'916'800.f))))));
    const float cosine = term(1, term(2, term(24, term(720, term(40'320, term(3'628'800, 1 / 479'001'600.f))))));

    const float wholeSine = math.times(sine + sine, cosine),
                fastPart = decayed(math.times(rates.spread, seconds), math);
    return {decayed(math.times(rates.decay, seconds), math), 1 - math.times(sine + sine, sine), wholeSine,
            math.times(wholeSine + (1 - fastPart), rates.reachScale), fastPart};
}

inline SpringRates ratesOf(const SpringSettings& spring) {
    const double natural = radiansPerTurn / spring.period.seconds(), damping = spring.damping;
    const double root = std::sqrt(std::fabs(product(1 - damping, 1 + damping)));
    if (damping > 1 + 1e-5) {
        const double spread = 2 * natural * root;
        return {0, toFloat(natural / (damping + root)), toFloat(spread), static_cast<float>(1 / spread)};
    }
    // Critical damping is a swing too slow to see, whose reach is the time itself.
    const double frequency = natural * (damping < 1 ? root : 1e-6);
    return {frequency / radiansPerTurn / fineTimePerSecond, static_cast<float>(natural * damping), 0,
            static_cast<float>(1 / frequency)};
}

inline float pushOf(const SpringRates& rates, float distance, float velocity) {
    return mulAdd(rates.decay, distance, velocity);
}

/// In units a second.
inline float springVelocity(const SpringRates& rates, const SpringFactors& now, float first, float push) {
    const Unfused math;
    const auto frequency = static_cast<float>(rates.turns * (radiansPerTurn * fineTimePerSecond));
    const float swing =
        math.times(push, math.times(now.cosine, now.fastPart)) - math.times(first, math.times(frequency, now.sine));
    return math.times(now.envelope, swing) - math.times(rates.decay, now.distance(first, push, math));
}

/// At least ln(x), and at most 0.07 more, for an x above 0.
inline double roughLogarithm(double x) {
    const std::int64_t aboveOne = std::bit_cast<std::int64_t>(x) - std::bit_cast<std::int64_t>(1.0);
    return product(static_cast<double>(aboveOne) / 0x1p52 + 0.09, 0.6931471805599453);
}

/// How long a spring runs at most: its count of turns must fit an `int`.
inline FineTime longestSpring(const SpringSettings& spring) {
    return fineTime(Time{spring.period.seconds() * 0x1p30});
}

/// When one part of a spring is at rest: it then stays within a ten-thousandth of its way, and within 0.001, of its
/// target. One that starts there, or too far away for floats, lands at once.
inline FineTime restingTime(const SpringSettings& spring, const SpringRates& rates, float distance, float velocity) {
    const double first = std::fabs(distance), push = std::fabs(pushOf(rates, distance, velocity));
    const double way = first + product(std::fabs(velocity), spring.period.seconds() / radiansPerTurn);
    if (!(way > 1e-6 && way < 1e24)) return 0;
    if (rates.decay < 1e-12f) return longestSpring(spring);
    const double tolerance = std::clamp<double>(way / 10'000, 1e-6, 1e-3);
    double seconds = 1.0 / rates.decay;
    for (int round = 0; round < 4; ++round) {
        const double farthest = first + product(push, std::min<double>(seconds, rates.reachScale));
        seconds = roughLogarithm(1 + farthest / tolerance) / rates.decay;
    }
    return std::min<FineTime>(fineTime(Time{seconds}), longestSpring(spring));
}

} // namespace kineo::detail
