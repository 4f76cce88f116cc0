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
    CHECK(get<Transform>(hero).scale == Vec2{2, 1.5f});
    after(100ms, 10);
    CHECK(get<Transform>(hero).scale == Vec2{2, 2});
}

TEST_CASE("however shakes overlap, the value ends on the same bits") {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        Stage stage;
        Dice dice{seed};
        const float start = stage.x() = 0.1f * static_cast<float>(dice.below(9'999));
        for (std::uint32_t hit = 0; hit < 30; ++hit) {
            const Time length = ticks(dice.between(1, 30));
            hit % 2 == 0 ? stage.tweens.shake(stage.hero, &Transform::position, {7.7f, 1, 0}, length, {.seed = hit})
                         : stage.tweens.punch(stage.hero, TweenTarget::PositionX, 333.3f, length);
            stage.tick(dice.below(6));
        }
        CHECK((stage.after(ticks(1), 30) == start && stage.y() == 0));
    }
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
