#include "stage.hpp"

#include <string>
#include <vector>

namespace kineo::test {
namespace {

TEST_CASE_METHOD(Stage, "nothing is written before the first update, and the last value is exactly to") {
    const TweenHandle tween = slide(1e9f, 0.1f, 100ms);
    CHECK(x() == 0);
    CHECK(after(0ms) == 1e9f);
    CHECK(after(100ms) == 0.1f);
    CHECK(tween.state() == TweenState::Completed);
}

TEST_CASE_METHOD(Stage, "integers end exactly with every curve, and clamp to their type") {
    for (int curve = 0; curve <= static_cast<int>(EasingType::CubicBezier); ++curve) {
        tweens.to(hero, &Gauge::count, 0, -101, 100ms, {.easing = static_cast<EasingType>(curve)});
        tick(6);
        CHECK(gauge().count == -101);
    }
    tweens.to(hero, &Gauge::glow, 0, 255, 1s, {.easing = EasingType::EaseOutBack});
    after(600ms);
    CHECK(gauge().glow == 255);
    tweens.cancelAll(hero);
    tweens.to(hero, &Gauge::glow, current, by(-55), 0s);
    tick();
    CHECK(gauge().glow == 200);
}

TEST_CASE_METHOD(Stage, "a duration of n ticks lasts n updates, at any speed") {
    for (const int speed : {1, 3, 7}) {
        for (int count = 1; count <= 60; ++count) {
            const TweenHandle tween = slide(0, 1, ticks(count * speed), {.speed = static_cast<float>(speed)});
            tick(count - 1);
            REQUIRE(tween.state() == TweenState::Running);
            tick();
            REQUIRE(tween.state() == TweenState::Completed);
        }
    }
}

TEST_CASE_METHOD(Stage, "all the targets are written") {
    add(hero, Camera{});
    for (int target = 0; target < 13; ++target)
        tweens.to(hero, static_cast<TweenTarget>(target), 0, 2 * target + 2, 1s);
    after(500ms);
    CHECK(get<Transform>(hero) == Transform{{1, 2, 3}, {4, 5}, 6});
    CHECK(get<Sprite>(hero).color == Color{7, 8, 9, 10});
    CHECK(get<Sprite>(hero).size == Vec2{11, 12});
    CHECK(get<Camera>(hero).orthoSize == 13);
}

TEST_CASE_METHOD(Stage, "loops count passes") {
    SECTION("restart") {
        slide(0, 100, 1s, {.loop = LoopMode::Restart});
        for (const float expected : {75.f, 50.f, 25.f, 0.f}) CHECK(after(750ms) == expected);
    }
    SECTION("ping-pong swaps the ends and keeps the curve") {
        const TweenHandle tween =
            slide(0, 100, 1s, {.easing = EasingType::EaseInQuad, .loop = LoopMode::PingPong, .loopCount = 2});
        CHECK(after(1s) == 100);
        CHECK(after(500ms) == 75);
        CHECK(after(9s) == 0);
        CHECK(tween.state() == TweenState::Completed);
    }
    SECTION("an hour in one update is exact") {
        const TweenHandle tween = slide(0, 100, 4ms, {.delay = 2ms, .loop = LoopMode::PingPong, .loopCount = -1});
        CHECK(after(1h + 7ms) == 75);
        CHECK(tween.state() == TweenState::Running);
    }
    SECTION("the longest update at the highest speed ends a long tween") {
        slide(0, 100, 1e30f, {.speed = 1e30f});
        CHECK(after(1e30f) == 100);
    }
}

TEST_CASE_METHOD(Stage, "a delayed tween shows from in its first update") {
    SECTION("once") {
        const TweenHandle tween = slide(40, 140, 100ms, {.delay = 100ms});
        CHECK(after(10ms) == 40);
        CHECK(tween.state() == TweenState::Running);
        x() = 3;
        CHECK(after(10ms) == 3);
        CHECK(after(105ms) == 65);
    }
    SECTION("unless it starts from current, which it reads when it begins to move") {
        slide(current, 100, 100ms, {.delay = 100ms});
        x() = 7;
        CHECK(after(50ms) == 7);
        x() = 50;
        CHECK(after(100ms) == 75);
    }
    SECTION("unless a running tween writes that property") {
        const bool component = GENERATE(false, true);
        x() = 20;
        if (component) add(hero, Tween{TweenTarget::PositionX, current, 120, 1s});
        if (!component) slide(current, 120, 1s);
        slide(500, 600, 1s, {.delay = 2s});
        CHECK(after(250ms) == 45);
    }
    SECTION("of two that wait, the sooner shows") {
        slide(10, 20, 1s, {.delay = 1s});
        slide(20, 10, 1s, {.delay = 3s});
        CHECK(after(10ms) == 10);
    }
    SECTION("after a pause") {
        const TweenHandle tween = slide(40, 140, 1s, {.delay = 1s}).pause();
        CHECK(after(10ms) == 0);
        tween.resume();
        CHECK(after(10ms) == 40);
    }
}

TEST_CASE_METHOD(Stage, "ends may be relative") {
    x() = 10;
    y() = 10;
    gauge().bar = {1, 2};
    slide(current, by(20), 1s);
    lift(by(-8), current, 1s);
    tweens.to(hero, &Gauge::bar, current, by(Vec2{2, 4}), 1s);
    tweens.to(hero, &Gauge::level, 5, by(2), 1s);
    CHECK(after(500ms) == 20);
    CHECK(y() == 6);
    CHECK(gauge().bar == Vec2{2, 4});
    CHECK(gauge().level == 6);
}

TEST_CASE_METHOD(Stage, "current is the value before the update, not after an older tween has moved on") {
    slide(0, 100, 1s);
    after(500ms);
    slide(current, 0, 200ms);
    CHECK(after(100ms) == 25);
}

TEST_CASE_METHOD(Stage, "the tween created last wins, whatever ends in between") {
    std::vector<TweenHandle> others;
    for (int i = 0; i < 150; ++i) {
        others.push_back(lift(0, 1, ticks(1 + i % 20)));
        if (i == 10) slide(1, 1, 2s);
        if (i == 70) tweens.to(hero, &Transform::position, {2, 0, 0}, {2, 0, 0}, 1s);
        if (i == 140) slide(3, 3, 500ms);
    }
    add(hero, Tween{TweenTarget::PositionX, 4, 4, 3s});
    for (int tick = 1; tick <= 130; ++tick)
        REQUIRE(after(ticks(1)) == (tick <= 30 ? 3 : tick <= 60 ? 2 : tick <= 120 ? 1 : 4));
}

TEST_CASE_METHOD(Stage, "a tween is cancelled when its entity or its component goes") {
    const bool whole = GENERATE(false, true);
    const std::vector<TweenHandle> all{slide(0, 1, 1s),
                                       slide(0, 1, ticks(2)),
                                       slide(0, 1, 1s).pause(),
                                       slide(0, 1, 1s, {.delay = 1s}),
                                       slide(0, 1, ticks(2)).onComplete(note('c')),
                                       tweens.delay(1s).then(slide(0, 1, 1s))};
    tick();
    whole ? void(registry.destroy(hero)) : void(registry.remove<Transform>(hero));
    const TestEntity heir = spawn();
    tick();
    for (const TweenHandle& tween : all) CHECK(tween.state() == TweenState::Cancelled);
    CHECK((tweens.size() == 0 && log.empty() && errors.empty() && x(heir) == 0));
}

TEST_CASE_METHOD(Stage, "cancelAll takes running, paused and waiting tweens of one entity") {
    const TestEntity other = spawn();
    const TweenHandle spared = tweens.to(other, TweenTarget::PositionX, 0, 100, 1s);
    slide(0, 100, 1s).then(lift(0, 100, 1s)).onComplete(note('c'));
    lift(0, 1, 1s).pause();
    lift(5, 1, 1s, {.delay = 1s});
    add(hero, Tween{TweenTarget::PositionX, 0, 1, 1s});
    tweens.cancelAll(hero);
    CHECK(tweens.size() == 1);
    CHECK(after(3s) == 0);
    CHECK((y() == 0 && log.empty() && spared.state() == TweenState::Completed));

    registry.destroy(other);
    const TweenHandle heir = tweens.to(spawn(), TweenTarget::PositionX, 0, 1, 1s);
    tweens.cancelAll(other);
    CHECK(heir.state() == TweenState::Running);
}

TEST_CASE_METHOD(Stage, "an ended tween expires, and its handle then does nothing") {
    const TweenHandle old = slide(0, 1, 0s).onComplete(note('c'));
    CHECK((old.state() == TweenState::Running && tweens.handle(old.id()) == old));
    CHECK(after(0s) == 1);
    CHECK((old.state() == TweenState::Completed && log == "c" && tweens.size() == 0));
    tick(2);
    const TweenHandle fresh = slide(0, 100, 1s);
    for (const TweenHandle& dead : {old, TweenHandle{}, tweens.handle(TweenId{})}) {
        CHECK(dead.state() == TweenState::Expired);
        dead.pause().resume().setSpeed(9).bezier(0, 1, 0, 1).onComplete(note('x')).finish();
        dead.cancel();
    }
    CHECK(after(500ms) == 50);
    CHECK((fresh.state() == TweenState::Running && log == "c" && errors.empty()));
}

TEST_CASE_METHOD(Stage, "speed scales a tween, and 0 holds it") {
    const TweenHandle tween = slide(0, 100, 1s, {.speed = 2, .delay = 500ms});
    CHECK(after(375ms) == 25);
    tween.setSpeed(0);
    CHECK(after(1h) == 25);
    tween.setSpeed(0.5f).setSpeed(-1);
    CHECK(after(500ms) == 50);
    CHECK(reported("setSpeed: the speed is negative"));
    tween.setSpeed(notANumber);
    CHECK(after(500ms) == 50);
    CHECK(reported("NaN"));
}

TEST_CASE_METHOD(Stage, "curves of the game's own") {
    const float power = 4;
    slide(0, 100, 1s, {.easing = [](float t) { return t / 2; }});
    lift(0, 100, 1s).curve([power](float t) { return t * power; });
    tweens.to(hero, &Gauge::level, 0, 100, 1s, {.easing = CubicBezier{0, 0, 0, 1}});
    CHECK(after(125ms) == 6.25f);
    CHECK((y() == 50 && gauge().level == Approx(50)));
    CHECK((after(1s) == 100 && y() == 100));

    slide(0, 100, 1s).curve([this](float) {
        return slide(0, 1, 1s).state() == TweenState::Cancelled ? notANumber : 1;
    });
    CHECK(after(500ms) == 0);
    CHECK(reported("inside a curve"));
}

TEST_CASE_METHOD(Stage, "bad tweens are refused with a reason, and change nothing") {
    const TestEntity gone = spawn();
    registry.destroy(gone);
    const std::uint64_t before = anim.checksum();
    const auto refused = [&](const TweenHandle& tween, const std::string& reason) {
        CAPTURE(reason, errors);
        CHECK((tween.state() == TweenState::Cancelled && errors.size() == 1 && reported(reason)));
        errors.clear();
    };
    refused(slide(notANumber, 1, 1s), "entity 0: tweens.to: a value is NaN");
    refused(tweens.to(hero, &Gauge::count, 0, notANumber, 1s), "a value is NaN");
    refused(tweens.to(hero, &Gauge::bar, current, {0, notANumber}, 1s), "a value is NaN");
    refused(slide(0, 1, notANumber), "duration is NaN");
    refused(slide(0, 1, -1s), "duration is negative");
    refused(slide(0, 1, 1s, {.delay = -1s}), "delay is negative");
    refused(slide(0, 1, 1s, {.speed = -1}), "speed is negative");
    refused(slide(0, 1, 0s, {.loop = LoopMode::Restart}), "endless loop");
    refused(slide(0, 1, 1s, {.loopCount = -2}), "loopCount");
    refused(slide(0, 1, 1s, {.easing = CubicBezier{2, 0, 0, 1}}), "curve is not valid");
    refused(tweens.to(gone, TweenTarget::PositionX, 0, 1, 1s), "entity that exists");
    refused(tweens.to(hero, TweenTarget::CameraOrthoSize, 0, 1, 1s), "Camera");
    refused(tweens.to(hero, "Sprite.pivto.x", 0, 1, 1s), "did you mean 'Sprite.pivot.x'");
    refused(tweens.value(current, 1, 1s, [](float) {}), "no current value");
    refused(tweens.delay(-1s), "tweens.delay");
    refused(tweens.shake(hero, TweenTarget::PositionX, 1, 1s, {.swings = 0}), "swing");
    refused(tweens.sequence({TweenFactory{}}), "factory is empty");
    CHECK(anim.checksum() == before);

    slide(5, 100, 1s, {.speed = notANumber});
    CHECK(after(1s) == 5);
    CHECK(reported("holds"));
}

TEST_CASE_METHOD(Stage, "a loopCount with no loop mode is reported, and the tween plays once") {
    GENERATE(false, true) ? void(slide(0, 8, 1s, {.loopCount = 3}))
                          : add(hero, Tween{TweenTarget::PositionX, 0, 8, 1s, {.loopCount = 3}});
    CHECK((after(500ms, 3) == 8 && tweens.size() == 0 && errors.size() == 1 && reported("loop mode")));
}

TEST_CASE_METHOD(Stage, "a bad dt changes no tween") {
    slide(0, 100, 1s);
    tweens(-1s);
    tweens(notANumber);
    CHECK((errors.size() == 2 && after(500ms) == 50));
}

} // namespace
} // namespace kineo::test
