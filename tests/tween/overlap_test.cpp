// Tweens that share a property: offsets on top of a base value, and one that takes over.
#include "stage.hpp"

#include "support/dice.hpp"

#include <cmath>
#include <cstdint>

namespace kineo::test {
namespace {

constexpr TweenOptions adding{.overlap = Overlap::Add}, replacing{.overlap = Overlap::Replace};

TEST_CASE_METHOD(Stage, "offsets add up under any name, keep the game's changes, and stay when they end") {
    x() = 1000;
    slide(current, 100, 1s, adding);
    tweens.to(hero, &Transform::position, current, by(Vec3{8, 8, 0}), 2s, adding);
    add(hero, Tween{"Transform.position.x", 0, 40, 4s, adding});
    CHECK(after(500ms) == 1057);
    x() += 1000;
    CHECK((after(500ms) == 2114 && after(9s, 3) == 2148 && y() == 8 && tweens.size() == 0));
}

TEST_CASE_METHOD(Stage, "a tween sets the base under an offset, and `current` reads that base") {
    slide(50, 50, 4s, adding);
    after(1s);
    slide(current, 10, 1s);
    CHECK((after(500ms) == 55 && after(500ms) == 60));
    anim.properties().set(*anim.properties().find("Transform.position.x"), hero, 0);
    CHECK((x() == 50 && after(9s) == 50));
}

TEST_CASE_METHOD(Stage, "an integer takes offsets too") {
    gauge().count = 10;
    tweens.to(hero, &Gauge::count, current, by(-30), 1s, adding);
    tweens.shake(hero, &Gauge::count, 9, 300ms);
    tick(30);
    CHECK(gauge().count == -5);
    gauge().count += 100;
    tick(40);
    CHECK(gauge().count == 80);
}

TEST_CASE_METHOD(Stage, "a punch rides on a grow, which ends where it would have") {
    tweens.to(hero, &Transform::scale, {1, 1}, {2, 2}, 1s);
    after(250ms);
    tweens.punch(hero, TweenTarget::ScaleX, 0.5f, 1s, {.swings = 2});
    after(250ms);
    CHECK((get<Transform>(hero).scale == Vec2{1.5f, 1.5f} && anim.scene.world(hero).a == 2));
    after(100ms, 10);
    CHECK((get<Transform>(hero).scale == Vec2{2, 2} && anim.scene.world(hero).a == 2));
}

TEST_CASE("however shakes overlap, the value ends on the same bits") {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        Stage stage;
        Dice dice{seed};
        const float start = stage.gauge().bar.x = 0.1f * static_cast<float>(dice.below(9'999));
        for (std::uint32_t hit = 0; hit < 30; ++hit) {
            const Time length = ticks(dice.between(1, 30));
            hit % 2 == 0 ? stage.tweens.shake(stage.hero, &Gauge::bar, {7.7f, 1}, length, {.seed = hit})
                         : stage.tweens.punch(stage.hero, member(&Gauge::bar, &Vec2::x), 333.3f, length);
            stage.tick(dice.below(6));
        }
        stage.tick(30);
        CHECK(stage.gauge().bar == Vec2{start, 0});
    }
}

TEST_CASE("a shake of a Transform is only shown, so it is the same whatever the game does with the place") {
    const auto swing = [](int rate, bool assigns) {
        Stage stage;
        stage.tweens.shake(stage.hero, &Transform::position, {10, 0, 0}, 2s, {.swings = 7});
        stage.tweens.punch(stage.hero, TweenTarget::RotationZ, 30, 2s);
        for (int frame = 0; frame < rate / 2; ++frame) {
            if (assigns) stage.x() = 0;
            stage.after(Time::frames(1, rate));
        }
        CHECK(stage.get<Transform>(stage.hero) == Transform{});
        return stage.get<VisualOffset>(stage.hero);
    };
    CHECK((swing(30, false).position.x != 0 && swing(30, false).rotation != 0 && swing(240, true) == swing(30, false)));
}

TEST_CASE_METHOD(Stage, "a cancelled shake or punch leaves nothing behind, and a cancelled offset stays") {
    gauge().count = 50;
    const TweenHandle all = tweens.parallel(
        {tweens.punch(hero, &Transform::scale, {0.3f, -0.3f}, 1s), tweens.punch(hero, TweenTarget::ColorA, -0.5f, 1s),
         tweens.punch(hero, &Gauge::count, 20, 1s), tweens.to(hero, TweenTarget::ColorA, 0, 2, 1s, adding)});
    after(250ms);
    CHECK((get<VisualOffset>(hero) != VisualOffset{} && gauge().count != 50));
    GENERATE(false, true) ? all.cancel() : tweens.cancelAll(hero);
    for (int update = 0; update < 2; ++update, tick())
        CHECK((get<VisualOffset>(hero) == VisualOffset{} && gauge().count == 50 &&
               get<Sprite>(hero).color.a == Approx(1.5)));
}

TEST_CASE("an offset that ends stays, for a tween that reads the value later in the same update") {
    for (const int rate : {1, 30, 144, 1000}) {
        Stage stage;
        stage.slide(current, by(38), 200ms, {.delay = 90ms});
        stage.slide(0, 24, 85ms, adding);
        CHECK(stage.after(Time::frames(1, rate), rate) == 62);
    }
}

TEST_CASE_METHOD(Stage, "Replace spares a member that still waits for its turn") {
    const TweenHandle first = slide(0, 300, 1s), later = lift(0, 5, 1s);
    const TweenHandle whole = GENERATE(false, true) ? first.then(later) : tweens.stagger({first, later}, 1s);
    if (GENERATE(false, true)) whole.keep();
    after(250ms);
    lift(current, 9, 250ms, replacing);
    CHECK((after(500ms, 4) == 300 && y() == 5));
}

TEST_CASE_METHOD(Stage, "Replace cancels the older tweens of its floats as it begins to move") {
    const TweenHandle whole = tweens.to(hero, &Transform::position, {0, 0, 0}, {80, 0, 0}, 8s);
    const TweenHandle other = tweens.to(hero, TweenTarget::ScaleX, 1, 2, 8s);
    const TweenHandle shake = tweens.shake(hero, TweenTarget::PositionX, 0, 8s);
    add(hero, Tween{TweenTarget::PositionX, 0, 1, 8s});
    slide(current, 0, 1s, {.delay = 1s, .overlap = Overlap::Replace});
    CHECK((after(500ms) == 5 && whole.state() == TweenState::Running));
    CHECK((after(500ms) == 10 && whole.state() == TweenState::Cancelled && !has<Tween>(hero)));
    CHECK((after(2s, 2) == 0 && other.state() == TweenState::Running && shake.state() == TweenState::Running));
}

TEST_CASE_METHOD(Stage, "Replace spares its own chain, and works from a component") {
    const TweenHandle chain = slide(0, 10, 1s, replacing).then(slide(current, 20, 1s, replacing));
    CHECK(after(1500ms) == 15);
    add(hero, Tween{TweenTarget::PositionX, current, 5, 1s, replacing});
    CHECK((after(500ms) == 10 && chain.state() == TweenState::Cancelled));
}

TEST_CASE_METHOD(Stage, "a tween from `current` goes on from what was written, though it is stored wrapped") {
    anim.properties().bind<Gauge>(
        "Gauge.angle", [](const Gauge& dial) { return dial.level; },
        [](Gauge& dial, float angle) { dial.level = angle < 0 ? angle + 360 : angle; });
    tweens.to(hero, "Gauge.angle", current, -20, 1s).then(tweens.to(hero, "Gauge.angle", current, 0, 1s));
    after(500ms, 3);
    CHECK(gauge().level == 350);
}

} // namespace
} // namespace kineo::test
