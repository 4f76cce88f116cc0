#include "stage.hpp"
#include "support/dice.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace kineo::test {
namespace {

constexpr double halfTurn = 3.14159265358979323846;

double bounceOut(double t) {
    const auto hop = [t](double centre, double floor) { return 7.5625 * std::pow(t - centre / 2.75, 2) + floor; };
    return t < 1 / 2.75     ? hop(0, 0)
           : t < 2 / 2.75   ? hop(1.5, 0.75)
           : t < 2.5 / 2.75 ? hop(2.25, 0.9375)
                            : hop(2.625, 0.984375);
}

/// Penner's ease-in formula of a family. `half` asks for the one that the in-out curve is made of.
double pennerIn(EasingType family, double t, bool half) {
    const double back = 1.70158 * (half ? 1.525 : 1), period = half ? 0.45 : 0.3;
    switch (family) {
    case EasingType::EaseInQuad: return t * t;
    case EasingType::EaseInCubic: return std::pow(t, 3);
    case EasingType::EaseInQuart: return std::pow(t, 4);
    case EasingType::EaseInQuint: return std::pow(t, 5);
    case EasingType::EaseInSine: return 1 - std::cos(t * halfTurn / 2);
    case EasingType::EaseInExpo: return std::exp2(10 * t - 10);
    case EasingType::EaseInCirc: return 1 - std::sqrt(1 - t * t);
    case EasingType::EaseInBack: return t * t * ((back + 1) * t - back);
    case EasingType::EaseInElastic:
        return -std::exp2(10 * t - 10) * std::sin((t - 1 - period / 4) * 2 * halfTurn / period);
    default: return 1 - bounceOut(1 - t);
    }
}

TEST_CASE("every named curve follows its formula") {
    for (const EasingType in :
         {EasingType::EaseInQuad, EasingType::EaseInCubic, EasingType::EaseInQuart, EasingType::EaseInQuint,
          EasingType::EaseInSine, EasingType::EaseInExpo, EasingType::EaseInCirc, EasingType::EaseInBack,
          EasingType::EaseInElastic, EasingType::EaseInBounce}) {
        const auto out = static_cast<EasingType>(static_cast<int>(in) + 1),
                   both = static_cast<EasingType>(static_cast<int>(in) + 2);
        double worst = 0;
        for (int step = 1; step < 4000; ++step) {
            const float t = static_cast<float>(step) / 4000;
            const double x = t,
                         halves = x < 0.5 ? pennerIn(in, 2 * x, true) / 2 : 1 - pennerIn(in, 2 - 2 * x, true) / 2;
            worst =
                std::max({worst, std::abs(ease(in, t) - pennerIn(in, x, false)),
                          std::abs(ease(out, t) - (1 - pennerIn(in, 1 - x, false))), std::abs(ease(both, t) - halves)});
        }
        CAPTURE(in);
        CHECK(worst < 3e-6);
    }
    CHECK(ease(EasingType::Step, 0.999f) == 0);
    CHECK(ease(EasingType::Linear, 0.3f) == 0.3f);
}

TEST_CASE("curves have exact ends, and clamp their time") {
    for (int index = 0; index <= static_cast<int>(EasingType::CubicBezier); ++index) {
        const auto type = static_cast<EasingType>(index);
        CAPTURE(index);
        CHECK((ease(type, 0) == 0 && ease(type, -3) == 0 && ease(type, notANumber) == 0));
        CHECK((ease(type, 1) == 1 && ease(type, 3) == 1));
        CHECK(std::abs(ease(type, std::nextafter(1.f, 0.f)) - (type == EasingType::Step ? 0.f : 1.f)) < 2e-3f);
    }
}

TEST_CASE("cubic beziers are right near flat tangents") {
    CHECK(CubicBezier{0, 0, 0, 1}(0.001f) == Approx(0.028).margin(1e-6));
    CHECK(CubicBezier{1, 0, 0, 1}(0.5f) == Approx(0.5).margin(1e-5));
    CHECK(CubicBezier{1, 0, 1, 1}(0.999f) == Approx(0.972).margin(1e-5));
    CHECK(CubicBezier{}(0.3f) == Approx(0.3).margin(1e-6));
    CHECK(CubicBezier{2, 0, 0, 1}(0.3f) == 0.3f);
    CHECK((CubicBezier{0, 9, 1, -9}(0) == 0 && CubicBezier{0, 9, 1, -9}(1) == 1));
}

TEST_CASE("a tween follows its bezier, also where that is flat or vertical, and has the same bits in any crowd") {
    Dice dice{5};
    const auto between = [&](int least, int most) { return static_cast<float>(dice.between(least, most)) / 8; };
    for (int round = 0; round < 60; ++round) {
        Stage stage;
        const CubicBezier curve{between(0, 8), between(-4, 12), between(0, 8), between(-4, 12)};
        const TweenHandle sought = stage.lift(0, 1, 1s, {.easing = curve}).keep().pause();
        stage.slide(0, 1, 1s, {.easing = curve});
        Time time;
        for (const std::int64_t units : {1, 9, 200, 5'000, 90'000, 156'789, 1, 1, 120'000, 131'990, 8}) {
            stage.after(Time::fromUnits(units));
            sought.seek(time += Time::fromUnits(units));
            CAPTURE(round, units);
            REQUIRE(stage.x() == stage.y());
            REQUIRE(stage.x() == Approx(curve(static_cast<float>(time.seconds()))).margin(4e-6));
        }
    }
}

TEST_CASE("lerp rounds, clamps and has exact ends") {
    CHECK(lerp(0, -101, 0.5f) == -51);
    CHECK(lerp(std::uint8_t{10}, 250, 1.5f) == 255);
    CHECK(lerp(std::uint8_t{10}, 250, -0.5f) == 0);
    CHECK(lerp(std::int64_t{0}, INT64_MAX - 1, 1) == INT64_MAX - 1);
    CHECK(lerp(1e9f, 0.1f, 1) == 0.1f);
    CHECK(lerp(-3e38f, 3e38f, 0.5f) == 0);
    CHECK(lerp(Color{0, 0, 0, 0}, Color{1, 2, 3, 4}, 0.5f) == Color{0.5f, 1, 1.5f, 2});
}

TEST_CASE("a tween shows the same bits as ease and lerp, in a full block, a mixed one and a component") {
    Stage stage;
    std::vector<TestEntity> entities;
    const auto curveOf = [](std::size_t i) { return static_cast<EasingType>(i % (i < 128 ? 29 : 33)); };
    for (std::size_t i = 0; i < 240; ++i) entities.push_back(stage.spawn());
    std::reverse(entities.begin() + 64, entities.end());
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (i < 200) stage.tweens.to(entities[i], TweenTarget::PositionX, -7.3f, 91.1f, 1s, {.easing = curveOf(i)});
        if (i >= 200) stage.add(entities[i], Tween{TweenTarget::PositionX, -7.3f, 91.1f, 1s, {.easing = curveOf(i)}});
    }
    int wrong = 0;
    for (int tick = 1; tick <= 60; ++tick) {
        stage.tick();
        for (std::size_t i = 0; i < entities.size(); ++i) {
            wrong += stage.x(entities[i]) != lerp(-7.3f, 91.1f, ease(curveOf(i), static_cast<float>(tick) / 60));
        }
    }
    CHECK(wrong == 0);
}

} // namespace
} // namespace kineo::test
