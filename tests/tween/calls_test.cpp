// What tweens tell the game, and what happens when the game's code throws or its entities go.
#include "stage.hpp"

#include <stdexcept>
#include <string>

namespace kineo::test {
namespace {

TEST_CASE_METHOD(Stage, "notices reach the entity's handlers and then everyone's, and can be polled") {
    tweens.onNotice([&](Name notice, TestEntity entity) { log += notice.text() + (entity == hero ? "@hero " : " "); });
    tweens.onNotice(hero, [&](Name, TestEntity) { log += '*'; });
    tweens.delay(2s).notify("timer");
    const TweenHandle landing = slide(0, 1, 1s).notify("landed");
    lift(0, 1, 1s).notify("never").cancel();
    after(3s);
    CHECK(log == "*landed@hero timer ");
    REQUIRE(tweens.events().size() == 2);
    const auto first = tweens.events()[0];
    CHECK((first.entity == hero && first.tween == landing.id() && first.notice == Name{"landed"} && !first.rewound));
    CHECK(!registry.valid(tweens.events()[1].entity));
    tick();
    CHECK(tweens.events().empty());
}

TEST_CASE_METHOD(Stage, "a plain tween, a component and a rewind can be polled too") {
    slide(0, 1, 1s);
    add(hero, Tween{TweenTarget::ScaleX, 0, 1, 1s});
    lift(0, 1, 1s).seek(500ms).playBackward();
    after(1s);
    REQUIRE(tweens.events().size() == 3);
    CHECK((tweens.events()[0].tween == TweenId{} && tweens.events()[1].rewound && !tweens.events()[2].rewound));
}

TEST_CASE_METHOD(Stage, "the first exception comes out after the whole update, and nothing is lost or repeated") {
    const auto fail = [&](char letter) {
        log += letter;
        throw std::runtime_error{std::string{letter}};
    };
    lift(0, 1, 2s).curve([&](float time) { return log.empty() ? fail('a') : void(), time; });
    tweens.value(0, 1, 1s, [&](float) { fail('b'); });
    tweens.delay(100ms).onComplete([&] { fail('c'); }).onComplete(note('d')).notify("done");
    tweens.onNotice([&](Name, TestEntity) { fail('e'); });
    tweens.sequence({[&] { return tweens.delay(200ms); }, [&] { return fail('f'), TweenHandle{}; },
                     [&] { return slide(0, 100, 1s); }});
    CHECK_THROWS_WITH(after(1s), "a");
    CHECK((log == "abcdef" && x() == 80));
    Snapshot saved;
    CHECK((anim.save(saved) && anim.restore(saved)));
    CHECK((after(1s) == 100 && y() == 1 && log == "abcdef" && errors.empty()));
}

TEST_CASE_METHOD(Stage, "a level reset cancels the entities' tweens, and cancelAll the rest") {
    const TweenHandle kept = slide(0, 1, 1s).then(lift(0, 1, 1s)).keep();
    tweens.shake(hero, TweenTarget::PositionX, 9, 9s);
    tweens.delay(9s).onComplete(note('t'));
    after(3100ms);
    registry.clear();
    hero = spawn();
    CHECK((after(1s) == 0 && kept.state() == TweenState::Cancelled && tweens.size() == 1));
    add(hero, Tween{TweenTarget::PositionX, 5, 9, 1s});
    tweens.cancelAll();
    CHECK((tweens.size() == 0 && after(9s) == 0 && log.empty()));
}

#ifdef KINEO_TEST_ON_ENTT
TEST_CASE_METHOD(Stage, "no tween or offset reaches an entity that is given a used or a distant id") {
    const TestEntity distant = registry.create(TestEntity{900'000});
    add(distant, Transform{});
    tweens.to(distant, TweenTarget::PositionX, 0, 8, 2s);
    slide(5, 100, 9s).onComplete(note('c'));
    tweens.shake(hero, TweenTarget::PositionX, 9, 9s);
    after(1s);
    registry.destroy(hero);
    REQUIRE(registry.create(hero) == hero);
    add(hero, Transform{});
    CHECK((after(1s, 9) == 0 && x(distant) == 8 && log.empty()));
}
#endif

} // namespace
} // namespace kineo::test
