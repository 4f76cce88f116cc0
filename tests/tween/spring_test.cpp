#include "stage.hpp"

#include <cmath>
#include <complex>
#include <numbers>

namespace kineo::test {
namespace {

/// The textbook solution, from the two roots of the characteristic equation.
struct Oscillator {
    double period, damping, distance, velocity = 0;

    Oscillator after(double seconds) const {
        const double natural = 2 * std::numbers::pi / period;
        const std::complex<double> root = std::sqrt(std::complex<double>{damping == 1 ? 1e-12 : damping * damping - 1});
        const auto slow = natural * (-damping + root), fast = natural * (-damping - root);
        const auto share = (velocity - fast * distance) / (slow - fast);
        const auto first = share * std::exp(slow * seconds), second = (distance - share) * std::exp(fast * seconds);
        return {period, damping, (first + second).real(), (slow * first + fast * second).real()};
    }
};

TEST_CASE("a spring follows its closed form, and keeps its speed when the target moves") {
    for (const float damping : {0.f, 0.2f, 0.999f, 1.f, 1.001f, 3.f, 40.f}) {
        Stage stage;
        const SpringOptions options{.period = 500ms, .damping = damping};
        Oscillator exact{0.5, damping, 0};
        double target = 0;
        for (const double next : {100.0, -30.0, 55.0}) {
            exact.distance += std::exchange(target, next) - next;
            stage.tweens.spring(stage.hero, TweenTarget::PositionX, target, options);
            for (int step = 0; step < 9; ++step) {
                exact = exact.after(0.02);
                CAPTURE(damping, target, step);
                REQUIRE(stage.after(20ms) == Approx(target + exact.distance).margin(0.005));
            }
            CHECK(stage.tweens.size() == 1);
        }
    }
}

TEST_CASE("a spring lands exactly on its target without a jump, and completes once") {
    for (const float damping : {0.1f, 1.f, 4.f}) {
        Stage stage;
        stage.tweens.spring(stage.hero, TweenTarget::PositionX, 33.3f, {.damping = damping})
            .onComplete(stage.note('c'));
        float before = 0;
        for (int step = 0; step < 1'000 && stage.log.empty(); ++step) before = stage.x(), stage.tick();
        CHECK((stage.x() == 33.3f && stage.log == "c" && std::abs(before - 33.3f) < 0.002f));
    }
}

TEST_CASE("a spring that is asked for again on every tick moves as one that is not, and lands") {
    Stage once, again;
    once.tweens.spring(once.hero, &Transform::position, {100, 50, 0});
    for (int step = 0; step < 150; ++step) {
        again.tweens.spring(again.hero, &Transform::position, {100, 50, 0});
        REQUIRE(again.after(10ms) == once.after(10ms));
    }
    CHECK(again.x() == 100);
}

TEST_CASE("a spring that is given a new target where it lies moves as a new one does") {
    Stage aimed, renewed;
    const TweenHandle first = aimed.tweens.spring(aimed.hero, TweenTarget::PositionX, 1);
    for (int step = 0; step < 200; ++step) {
        const int target = std::min(step, 40) * 3;
        if (step != 0) CHECK((step > 60 || aimed.tweens.spring(aimed.hero, TweenTarget::PositionX, target) == first));
        if (step <= 60)
            renewed.tweens.spring(renewed.hero, TweenTarget::PositionX, step == 0 ? 1 : target).notify("own");
        if (step == 20) aimed.x() = renewed.x() = -50; // after the call
        REQUIRE(aimed.after(10ms) == renewed.after(10ms));
    }
    CHECK((aimed.x() == 120 && aimed.tweens.size() == 0));
}

TEST_CASE_METHOD(Stage, "a spring that is to wait in a chain leaves the running one its target") {
    tweens.spring(hero, TweenTarget::PositionX, 100);
    after(10ms);
    tweens.delay(90ms).then(tweens.spring(hero, TweenTarget::PositionX, 0));
    Oscillator exact = Oscillator{0.5, 1, -100}.after(0.1);
    exact.distance += 100;
    CHECK((after(50ms, 4) == Approx(exact.after(0.11).distance).margin(0.005) && tweens.size() == 2));
}

TEST_CASE_METHOD(Stage, "a spring with no damping keeps its phase for an hour") {
    tweens.spring(hero, TweenTarget::PositionX, 100, {.period = 700ms, .damping = 0});
    CHECK(after(3600s) == Approx(100 + Oscillator{0.7, 0, -100}.after(3600).distance).margin(0.005));
}

TEST_CASE("a spring gives the same bits for any slicing, alone or in a crowd") {
    Stage whole, sliced;
    for (int i = 0; i < 100; ++i)
        sliced.tweens.spring(sliced.spawn(), TweenTarget::ScaleX, i, {.period = ticks(1 + i)});
    for (Stage* stage : {&whole, &sliced}) {
        stage->tweens.delay(30ms).then(
            stage->tweens.spring(stage->hero, &Transform::position, {9, 4, 1}, {.damping = 0.3f}));
    }
    whole.after(600ms);
    sliced.after(10ms, 60);
    CHECK((whole.get<Transform>(whole.hero).position == sliced.get<Transform>(sliced.hero).position && whole.x() != 9));
}

TEST_CASE("a spring whose turn comes in the middle of an update takes over at that moment") {
    for (const int slices : {1, 4}) {
        Stage stage;
        stage.tweens.spring(stage.hero, TweenTarget::PositionX, 100);
        stage.tweens.delay(70ms).then(stage.tweens.spring(stage.hero, TweenTarget::PositionX, 0));
        Oscillator exact = Oscillator{0.5, 1, -100}.after(0.07);
        exact.distance += 100;
        CHECK(stage.after(Time::frames(1, 5 * slices), slices) == Approx(exact.after(0.13).distance).margin(0.005));
    }
}

TEST_CASE_METHOD(Stage, "a spring on one axis takes only that axis from a spring on the vector") {
    tweens.spring(hero, &Transform::position, {100, 100, 0}, {.period = 3s});
    after(500ms);
    tweens.spring(hero, TweenTarget::PositionX, -5, {.period = 100ms});
    CHECK((after(500ms, 3) == -5 && y() < 100 && after(60s) == -5 && y() == 100));
}

TEST_CASE_METHOD(Stage, "a bad spring is refused, and the one that runs goes on") {
    const TweenHandle good = tweens.spring(hero, TweenTarget::PositionX, 5);
    for (const SpringOptions& bad :
         {SpringOptions{.period = 0s}, {.period = notANumber}, {.damping = -1}, {.damping = notANumber}})
        CHECK(tweens.spring(hero, TweenTarget::PositionX, 9, bad).state() == TweenState::Cancelled);
    CHECK(tweens.spring(hero, TweenTarget::PositionX, notANumber).state() == TweenState::Cancelled);
    CHECK((errors.size() == 5 && reported("period") && reported("damping")));
    CHECK((after(9s) == 5 && good.state() == TweenState::Completed));
}

} // namespace
} // namespace kineo::test
