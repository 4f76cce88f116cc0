// The closed form of a damped oscillator, in arithmetic that gives the same bits everywhere and that vectorises.
//
// At time t, a spring that began at distance x from its target is at
//
//     exp(-decay t) (x cos(w t) + push reach(t))
//
// where `push` is its first velocity plus `decay * x`. Up to critical damping, w is its frequency and the reach is
// sin(w t) / w. Beyond that, w is 0 and the reach is (1 - exp(-spread t)) / spread.
#pragma once

#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/lerp.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace kineo::detail::tweening {

inline constexpr double fineTimePerSecond = wide(Time::unitsPerSecond << rateBits);
inline constexpr double radiansPerTurn = 6.283185307179586;

/// exp(-x) for an x that is not negative. It is within 2e-7 of that, and never less than 1e-18.
KINEO_DETAIL_INLINE float decayed(float x, Unfused math) {
    const float halvings = floatOf(smaller(bitsOf(math.times(std::fabs(x), 1.442695f)), bitsOf(60)));
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and either neighbour would do
    const auto whole = static_cast<int>(halvings + 0.5f);
    const float rest = narrow(whole) - halvings;
    const float power =
        polynomial(rest, math, 0.00015404f, 0.00133336f, 0.00961813f, 0.05550411f, 0.24022651f, 0.69314718f, 1.f);
    return math.times(power, std::bit_cast<float>((127 - whole) << 23));
}

/// The parts of the closed form that depend on the time alone.
struct SpringFactors {
    float envelope, cosine, sine;
    float fastPart; ///< exp(-spread t).
};

/// `along` is a `FineTime` that is not negative, and at most the spring's length.
KINEO_DETAIL_INLINE SpringFactors springFactors(double turnRate, float decay, float spread, double along,
                                                Unfused math) {
    const auto seconds = narrow(along * (1 / fineTimePerSecond));
    const double turns = math.timesWide(along, turnRate);
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): as above
    const auto turn = narrow(turns - static_cast<int>(turns + 0.5));

    // Taylor series for half of the angle, which is within a quarter turn of 0. The numbers are 1 / n!.
    const float half = math.times(turn, 3.14159265f), square = -math.times(half, half);
    const float sine = math.times(
        half, polynomial(square, math, 2.5052108e-08f, 2.7557319e-06f, 0.0001984127f, 0.008333334f, 0.16666667f, 1.f));
    const float cosine =
        polynomial(square, math, 2.0876756e-09f, 2.755732e-07f, 2.4801588e-05f, 0.0013888889f, 0.041666668f, 0.5f, 1.f);

    return {decayed(math.times(decay, seconds), math), 1 - math.times(sine + sine, sine),
            math.times(sine + sine, cosine), decayed(math.times(spread, seconds), math)};
}

/// At least ln(x), and at most 0.07 more, for an x above 0.
inline double roughLogarithm(double x) {
    const Count aboveOne = std::bit_cast<Count>(x) - std::bit_cast<Count>(1.0);
    return product(wide(aboveOne) / 0x1p52 + 0.09, 0.6931471805599453);
}

/// A spring goes from where it began, `from`, to its target, `to`. Velocities are in units a second.
struct Spring {
    Time period{};
    float damping = 1;
    Parts velocity{}; ///< As its time began.
    Parts aim{};      ///< The target that it takes on in the next update, if it has been given one.

    // These follow from the rest.
    double turns = 0;            ///< For each unit of `FineTime`.
    float decay = 0, spread = 0; ///< For each second.
    float reachScale = 0;        ///< In seconds: 1 / w, or 1 / spread.
    SpringFactors now{};         ///< At the time that it was last worked out for.

    /// Why it must be refused, or null.
    const char* fault() const {
        if (period <= Time{}) return "the period must be above zero; for a jump, use a tween of no duration";
        return damping >= 0 && damping <= 1000 ? nullptr : "the damping must be from 0 to 1000, where 1 is critical";
    }

    void findRates() {
        const double natural = radiansPerTurn / period.seconds(), ratio = damping;
        const double root = std::sqrt(std::fabs(product(1 - ratio, 1 + ratio)));
        const bool creeps = ratio > 1 + 1e-5;
        // Critical damping is a swing too slow to see, whose reach is the time itself.
        const double pace = creeps ? 2 * natural * root : natural * (ratio < 1 ? root : 1e-6);
        turns = creeps ? 0 : pace / radiansPerTurn / fineTimePerSecond;
        decay = toFloat(creeps ? natural / (ratio + root) : natural * ratio);
        spread = creeps ? toFloat(pace) : 0;
        reachScale = toFloat(1 / pace);
    }

    /// Sets `now`.
    void goTo(FineTime time) { now = springFactors(turns, decay, spread, wide(time), {}); }

    /// These two are as of `now`.
    KINEO_DETAIL_INLINE Parts value(const Parts& from, const Parts& to) const {
        Parts sum = blend(from, to, now.cosine, reach(), now.envelope);
        for (unsigned part = 0; part < 4; ++part) sum[part] += to[part];
        return sum;
    }

    KINEO_DETAIL_INLINE Parts speed(const Parts& from, const Parts& to) const {
        const Unfused math;
        const auto frequency = narrow(turns * (radiansPerTurn * fineTimePerSecond));
        return blend(from, to, -math.times(frequency, now.sine) - math.times(decay, now.cosine),
                     math.times(now.cosine, now.fastPart) - math.times(decay, reach()), now.envelope);
    }

    /// How long it runs at most: its count of turns must fit an `int`.
    FineTime longest() const { return smaller(times(fineTime(period), 1 << 30), forever / 2); }

    /// When it is at rest: each part then stays within a ten-thousandth of its way, and within 0.001, of its target.
    /// One that starts there, or too far away for floats, lands at once.
    FineTime restingTime(const Parts& from, const Parts& to) const {
        const Parts pushes = blend(from, to, 0, 1, 1);
        FineTime latest = normalRate;
        for (unsigned part = 0; part < 4; ++part) {
            const double first = std::fabs(from[part] - to[part]);
            const double way = first + product(std::fabs(velocity[part]), period.seconds() / radiansPerTurn);
            if (!(way > 1e-6 && way < 1e24)) continue;
            if (decay < 1e-12f) return longest();
            double seconds = 1.0 / decay;
            for (int round = 0; round < 4; ++round) {
                const double farthest = first + product(std::fabs(pushes[part]), smaller(seconds, reachScale));
                seconds = roughLogarithm(1 + farthest / std::clamp(way / 10'000, 1e-6, 1e-3)) / decay;
            }
            latest = larger(latest, fineTime(Time{seconds}));
        }
        return smaller(latest, longest());
    }

private:
    KINEO_DETAIL_INLINE float reach() const { return Unfused{}.times(now.sine + (1 - now.fastPart), reachScale); }

    /// `scale * (x * ofDistance + push * ofPush)`, for each part.
    KINEO_DETAIL_INLINE Parts blend(const Parts& from, const Parts& to, float ofDistance, float ofPush,
                                    float scale) const {
        const Unfused math;
        Parts sum;
        for (unsigned part = 0; part < 4; ++part) {
            const float first = from[part] - to[part], push = math.times(decay, first) + velocity[part];
            sum[part] = math.times(scale, math.times(first, ofDistance) + math.times(push, ofPush));
        }
        return sum;
    }
};

void visitFields(const Spring& spring, auto& field) {
    field("period", spring.period);
    field("damping", spring.damping);
    field("velocity", spring.velocity);
    field("aim", spring.aim);
}

} // namespace kineo::detail::tweening
