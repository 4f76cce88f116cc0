// The everyday endings that need no closure: a time scale, a destroyed entity and a named rewind.
#include "stage.hpp"

namespace kineo::test {
namespace {

TEST_CASE_METHOD(Stage, "a tween of a time scale runs in unscaled time, even from a pause") {
    anim.time.setScale(0);
    tweens.timeScale({}, current, 1, 2s).notify("thawed");
    tweens.timeScale("sky", 4, by(-2), 2s);
    tweens.onNotice([&](Name notice, TestEntity) { log += notice.text(); });
    slide(0, 100, 1s);
    CHECK((after(1s) == 0 && anim.time.scale() == 0.5f && anim.time.scale("sky") == 3));
    CHECK((after(1s) == 50 && anim.time.scale() == 1 && anim.time.scale("sky") == 2));
    CHECK((log == "thawed" && errors.empty()));
}

TEST_CASE_METHOD(Stage, "a tween of a time scale follows a group that it names") {
    anim.time.setScale("ui", 0.5f);
    tweens.timeScale({}, 0, 1, 1s, {.group = "ui"});
    after(1s);
    CHECK(anim.time.scale() == 0.5f);
}

TEST_CASE_METHOD(Stage, "a dip of the time scale is the same at any rate, and can be rewound") {
    const int updates = GENERATE(1, 7, 90);
    const TweenHandle dip =
        tweens.timeScale({}, 1, 0.25f, 100ms).then(tweens.delay(200ms)).then(tweens.timeScale({}, current, 1, 800ms));
    if (GENERATE(false, true)) dip.keep();
    Snapshot start;
    anim.save(start);
    for (int run = 0; run < 2; ++run) {
        after(Time::fromUnits(Time{700ms}.units() / updates), updates);
        CHECK(anim.time.scale() == 0.625f);
        anim.restore(start);
        CHECK(anim.time.scale() == 1);
    }
}

TEST_CASE_METHOD(Stage, "of two tweens of one time scale the newer wins, and may replace the older") {
    const TweenHandle older = tweens.timeScale({}, 0, 8, 8s), other = tweens.timeScale("sky", 0, 8, 8s);
    after(1s);
    const Overlap overlap = GENERATE(Overlap::Cover, Overlap::Replace);
    tweens.timeScale({}, current, 0, 2s, {.overlap = overlap});
    after(1s);
    CHECK(anim.time.scale() == 0.5f);
    CHECK(older.state() == (overlap == Overlap::Cover ? TweenState::Running : TweenState::Cancelled));
    CHECK(other.state() == TweenState::Running);
}

TEST_CASE_METHOD(Stage, "a time scale that overshoots stops at a pause, and bad ones are refused") {
    const TweenHandle brake = tweens.timeScale({}, 1, 0, 1s, {.easing = EasingType::EaseOutBack});
    after(600ms);
    CHECK((anim.time.scale() == 0 && errors.empty()));
    brake.cancel();
    CHECK(tweens.timeScale({}, 1, -1, 1s).state() == TweenState::Cancelled);
    CHECK(tweens.timeScale({}, notANumber, 1, 1s).state() == TweenState::Cancelled);
    CHECK(tweens.timeScale({}, 0, 1, 1s, {.overlap = Overlap::Add}).state() == TweenState::Cancelled);
    CHECK((errors.size() == 3 && reported("tweens.timeScale: a scale is negative")));

    TestRegistry bare;
    BasicTweenSystem<TestRegistry> alone{bare};
    alone.onError([&](const Error& error) { log = error.message; });
    alone.timeScale({}, 0, 1, 1s);
    CHECK(log.starts_with("tweens.timeScale: it needs a time system"));
}

TEST_CASE_METHOD(Stage, "thenDestroy comes after the handlers and the notice") {
    tweens.onNotice([&](Name, TestEntity entity) { log += entity == hero && x() == 9 ? 'n' : '?'; });
    const TweenHandle fade = slide(0, 9, 1s).thenDestroy().notify("faded").onComplete(note('h'));
    after(999ms);
    GENERATE(false, true) ? fade.finish() : anim.update(1ms);
    CHECK((log == "hn" && !registry.valid(hero) && errors.empty()));
}

TEST_CASE_METHOD(Stage, "thenDestroy does nothing on a cancel or a rewind") {
    slide(0, 9, 1s).thenDestroy().cancel();
    lift(0, 9, 1s).thenDestroy().seek(500ms).playBackward();
    anim.update(2s);
    CHECK(registry.valid(hero));
}

TEST_CASE_METHOD(Stage, "thenDestroy on a composition waits for all of it, and takes no other entity") {
    const TestEntity camera = spawn(), bullet = spawn();
    tweens.parallel({slide(0, 9, 1s), tweens.to(camera, TweenTarget::PositionX, 0, 1, 2s)}).thenDestroy();
    tweens.delay(1s).thenDestroy(bullet).then(tweens.delay(5s));
    anim.update(500ms);
    const bool early = GENERATE(false, true);
    if (early) registry.destroy(hero);
    anim.update(1s);
    CHECK((registry.valid(hero) != early && !registry.valid(bullet)));
    anim.update(1s);
    CHECK((!registry.valid(hero) && registry.valid(camera)));

    tweens.delay(1s).thenDestroy().thenDestroy(bullet);
    CHECK((reported("thenDestroy: the tween has no entity") && reported("thenDestroy needs an entity that exists")));
}

#ifdef KINEO_TEST_ON_ENTT
TEST_CASE_METHOD(Stage, "thenDestroy spares a later entity with the very same id") {
    tweens.delay(1s).thenDestroy(hero);
    registry.destroy(hero);
    REQUIRE(registry.create(hero) == hero);
    anim.update(2s);
    CHECK(registry.valid(hero));
}
#endif

TEST_CASE_METHOD(Stage, "notifyRewind names the way back, and notify the way there") {
    tweens.onNotice([&](Name notice, TestEntity entity) { log += notice.text() + (entity == hero ? " " : "? "); });
    const TweenHandle menu =
        tweens.stagger({slide(0, 1, 1s), lift(0, 1, 1s)}, 100ms).keep().notify("open").notifyRewind("shut");
    after(2s);
    menu.playBackward();
    after(1s);
    CHECK(log == "open ");
    after(1s);
    CHECK(log == "open shut ");
    CHECK((tweens.events().back().rewound && tweens.events().back().notice == Name{"shut"}));
}

} // namespace
} // namespace kineo::test
