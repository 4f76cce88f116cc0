#include "stage.hpp"

#include "support/dice.hpp"

#include <functional>
#include <memory>
#include <tuple>
#include <vector>

namespace kineo::test {
namespace {

TEST_CASE_METHOD(Stage, "leftover time carries through chains and sequences") {
    const int form = GENERATE(0, 1, 2, 3);
    const auto first = [&] { return slide(0, 100, 100ms); };
    const auto second = [&] { return slide(current, 200, 100ms); };
    if (form == 0) first().then(second());
    if (form == 1) tweens.sequence({first, second});
    if (form == 2) tweens.sequence({first}).then(tweens.parallel({second(), lift(0, 1, 10ms)}));
    if (form == 3) {
        const TweenHandle madeFirst = second();
        first().then(madeFirst);
    }
    if (GENERATE(false, true)) {
        CHECK(after(16ms, 7) == 112);
    } else {
        CHECK((after(250ms) == 200 && tweens.size() == 0));
    }
}

TEST_CASE_METHOD(Stage, "a chain runs in order, and a chained tween writes nothing before its turn") {
    const TweenHandle a = slide(0, 10, 1s).onComplete(note('a'));
    const TweenHandle b = lift(5, 10, 1s, {.delay = 1s}).onComplete(note('b'));
    const TweenHandle c = slide(10, 20, 1s).onComplete(note('c'));
    const TweenHandle chain = a.then(b);
    CHECK((GENERATE(false, true) ? chain : b).then(c) == chain);
    chain.onComplete(note('.')).onComplete(note('!'));
    CHECK((after(500ms) == 5 && y() == 0 && c.state() == TweenState::Running));
    CHECK((after(1s) == 10 && y() == 5));
    CHECK((after(2s) == 15 && log == "ab"));
    CHECK((after(1s) == 20 && log == "abc.!" && chain.state() == TweenState::Completed));
}

TEST_CASE_METHOD(Stage, "a handler in the middle of a chain runs where it was written") {
    tweens.delay(1s).then(tweens.delay(1s)).onComplete(note('m')).then(tweens.delay(1s)).onComplete(note('e'));
    after(2s);
    CHECK(log == "m");
    after(1s);
    CHECK(log == "me");
}

TEST_CASE_METHOD(Stage, "bezier on a chain shapes its first tween") {
    slide(0, 100, 1s).then(slide(0, 100, 1s)).bezier(0, 0, 0, 1).bezier(0, 0, 2, 1);
    CHECK(after(125ms) == Approx(50));
    CHECK(after(1s) == 12.5f);
    CHECK(reported("bezier"));
}

TEST_CASE_METHOD(Stage, "a chain at an awkward speed ends on its update") {
    const TweenHandle chain = tweens.delay(100ms).then(tweens.delay(120ms)).setSpeed(11);
    after(20ms);
    CHECK(chain.state() == TweenState::Completed);
}

TEST_CASE_METHOD(Stage, "a composition's speed multiplies those of its members, future ones too") {
    tweens.sequence({[&] { return tweens.delay(1s); }, [&] { return slide(0, 100, 1s, {.speed = 0.25f}); }})
        .setSpeed(2);
    CHECK(after(1500ms) == 50);
}

TEST_CASE_METHOD(Stage, "a group completes once, with its longest member") {
    tweens.parallel({slide(0, 1, 1s), lift(0, 1, 500ms)}).onComplete(note('g')).then(slide(0, 100, 1s));
    SECTION("in ticks") {
        tick(59);
        CHECK(log.empty());
        tick();
    }
    SECTION("in one update") {
        CHECK(after(1250ms) == 25);
    }
    CHECK(log == "g");
    after(5s);
    CHECK(log == "g");
}

TEST_CASE_METHOD(Stage, "pause, resume and cancel reach every member") {
    const TweenHandle a = slide(0, 100, 1s), b = lift(0, 100, 1s), c = slide(100, 200, 1s).onComplete(note('c'));
    const TweenHandle all = tweens.parallel({a.then(c), tweens.sequence({[&] { return b; }})}).onComplete(note('g'));
    after(500ms);
    all.pause();
    for (const TweenHandle& each : {a, b, c, all}) CHECK(each.state() == TweenState::Paused);
    CHECK((after(9s) == 50 && y() == 50));
    all.resume();
    CHECK((after(750ms) == 125 && y() == 100));
    all.cancel();
    CHECK((c.state() == TweenState::Cancelled && after(9s) == 125 && log.empty() && tweens.size() == 0));
}

TEST_CASE_METHOD(Stage, "a cancelled member cancels its chain or sequence") {
    const TweenHandle step = slide(0, 100, 1s);
    const auto rest = [&] { return lift(5, 10, 1s).onComplete(note('r')); };
    const TweenHandle whole = GENERATE(false, true) ? step.then(rest()) : tweens.sequence({[&] { return step; }, rest});
    whole.onComplete(note('w'));
    after(500ms);
    step.cancel();
    CHECK(whole.state() == TweenState::Cancelled);
    CHECK((after(9s) == 50 && y() == 0 && log.empty() && tweens.size() == 0));
}

TEST_CASE_METHOD(Stage, "a group goes on without a cancelled member, and is cancelled only if all were") {
    const TweenHandle a = slide(0, 100, 1s), b = lift(0, 100, 2s);
    const TweenHandle group = tweens.parallel({a, b}).onComplete(note('g'));
    group.then(slide(0, 10, 1s));
    SECTION("one") {
        b.cancel();
        CHECK((after(1500ms) == 5 && log == "g"));
    }
    SECTION("the last that was left") {
        after(1500ms);
        b.cancel();
        CHECK((group.state() == TweenState::Completed && log.empty()));
        CHECK((after(500ms) == 5 && log == "g"));
    }
    SECTION("all") {
        a.cancel();
        b.cancel();
        CHECK((group.state() == TweenState::Cancelled && after(9s) == 0 && log.empty()));
    }
}

TEST_CASE_METHOD(Stage, "a sequence runs its first factory at once, and the others in their turn") {
    const auto step = [&](char letter) { return [this, letter] { return log += letter, tweens.delay(1s); }; };
    const TweenHandle steps =
        tweens.sequence({step('a'), [&] { return log += '-', TweenHandle{}; }, step('b'), step('c')});
    CHECK(log == "a");
    after(1500ms);
    CHECK(log == "a-b");
    after(1500ms);
    CHECK((log == "a-bc" && steps.state() == TweenState::Completed));
}

TEST_CASE_METHOD(Stage, "empty compositions complete in the first update") {
    tweens.parallel({}).onComplete(note('p'));
    tweens.sequence({}).onComplete(note('s'));
    TweenHandle grown;
    for (int i = 0; i < 3; ++i) grown = grown.then(slide(i, i + 1, 1s));
    CHECK((after(2500ms) == 2.5f && log == "ps"));
}

TEST_CASE_METHOD(Stage, "a step that starts in the middle of an update does not beat a newer tween") {
    const TweenHandle waiting = slide(0, 100, 1s);
    slide(7, 7, 1s);
    tweens.delay(100ms).then(waiting);
    CHECK(after(200ms) == 7);
}

TEST_CASE_METHOD(Stage, "handlers run in the order in which things happened") {
    tweens.delay(300ms).onComplete(note('c'));
    tweens.sequence({[&] { return tweens.delay(50ms); }, [&] { return tweens.delay(150ms).onComplete(note('b')); }});
    tweens.delay(100ms).onComplete(note('a'));
    after(1s);
    CHECK(log == "abc");
}

TEST_CASE_METHOD(Stage, "a tween made in a callback starts with the next pass") {
    tweens.delay(10ms).onComplete([&] {
        for (int i = 0; i < 300; ++i) slide(50, 150, 1s).onComplete([] {});
    });
    CHECK(after(500ms) == 0);
    CHECK(after(500ms) == 100);
}

TEST_CASE_METHOD(Stage, "handlers may destroy and cancel, but not update") {
    for (int i = 0; i < 3; ++i) {
        const TestEntity spark = spawn();
        tweens.to(spark, TweenTarget::ColorA, 1, 0, 100ms).onComplete([this, spark] {
            log += 'd', registry.destroy(spark);
        });
        tweens.to(spark, TweenTarget::PositionX, 0, 1, 9s).onComplete(note('x'));
    }
    TweenHandle self;
    self = tweens.sequence(
        {[&] { return tweens.delay(200ms); }, [&] { return self.cancel(), anim.update(1s), slide(5, 6, 1s); }});
    CHECK(after(1s, 2) == 0);
    CHECK((log == "ddd" && tweens.size() == 0 && reported("inside a handler")));
}

TEST_CASE_METHOD(Stage, "finish jumps to the end at once") {
    SECTION("of a paused, delayed loop") {
        slide(10, 20, 1s, {.delay = 1s, .loop = LoopMode::PingPong, .loopCount = 2})
            .onComplete(note('c'))
            .pause()
            .finish();
        CHECK((x() == 10 && log == "c"));
    }
    SECTION("of the pass that an endless loop is in") {
        const TweenHandle loop = slide(10, 20, 1s, {.loop = LoopMode::PingPong});
        after(1500ms);
        loop.finish();
        CHECK((x() == 10 && loop.state() == TweenState::Completed));
    }
    SECTION("of everything in a composition") {
        const TweenHandle steps =
            tweens.sequence({[&] { return slide(0, 5, 1s); }, [&] { return slide(current, by(5), 1s); }});
        tweens.parallel({steps.then(slide(current, by(1), 1s)), lift(0, 3, 1s)}).onComplete(note('g')).finish();
        CHECK((x() == 11 && y() == 3 && log == "g" && tweens.size() == 0));
    }
    SECTION("of one member, after which its chain goes on") {
        const TweenHandle head = slide(0, 5, 1s);
        head.then(lift(0, 100, 1s));
        head.finish();
        CHECK((x() == 5 && y() == 0));
        after(500ms);
        CHECK(y() == 50);
    }
}

TEST_CASE_METHOD(Stage, "a tween joins one composition, and never itself") {
    const TweenHandle a = slide(0, 100, 1s), b = lift(0, 100, 1s);
    const TweenHandle group = tweens.parallel({a, a, b});
    Stage elsewhere;
    a.then(group);
    group.then(group);
    group.then(elsewhere.tweens.delay(1s));
    CHECK(tweens.parallel({a}).state() == TweenState::Cancelled);
    CHECK(errors.size() == 4);
    CHECK((after(1s) == 100 && group.state() == TweenState::Completed));
}

TEST_CASE_METHOD(Stage, "a chain may be of any length, and nesting past 1,000 is refused at once", "[long]") {
    TweenHandle flat, deep = lift(current, by(1), 1ms);
    for (int i = 0; i < 20'000; ++i) flat = flat.then(slide(current, by(1), 1ms));
    for (int i = 0; i < 1'000; ++i) deep = tweens.parallel({deep});
    if (GENERATE(false, true)) flat.repeat(1), deep.repeat(1);
    CHECK(errors.empty());
    CHECK((tweens.parallel({deep}).state() == TweenState::Cancelled && reported("1000 deep")));
    CHECK((after(1h) == 20'000 && y() == 1 && tweens.size() == 0));
}

TEST_CASE_METHOD(Stage, "a sequence may make itself again for ever, and does not grow") {
    int laps = 0;
    std::function<TweenHandle()> again = [&] {
        return ++laps, tweens.sequence({[&] { return tweens.delay(1s); }, again});
    };
    again();
    after(1s, 1'500);
    CHECK((laps == 1'501 && tweens.size() < 40 && errors.empty()));
}

TEST_CASE("a chain whose later member loses its entity ends the same way at every frame rate") {
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        const auto play = [&](int rate) {
            Stage stage;
            Dice dice{seed};
            const TestEntity doomed = stage.spawn();
            TweenHandle later = stage.tweens.to(doomed, TweenTarget::PositionX, 0, 1, 1s);
            for (int depth = dice.below(3); depth > 0; --depth)
                later = dice.oneIn(2) ? stage.tweens.parallel({later}) : stage.tweens.delay(1s).then(later);
            const TweenHandle first = stage.slide(0, 100, ticks(dice.between(31, 70))).onComplete(stage.note('a'));
            const TweenHandle chain =
                (dice.oneIn(2) ? first : stage.tweens.parallel({first, stage.lift(0, 9, 1s)})).then(later);
            if (dice.oneIn(3)) chain.keep();
            stage.after(Time::frames(1, rate), rate / 2);
            stage.registry.destroy(doomed);
            stage.after(Time::frames(1, rate));
            CHECK(chain.state() == TweenState::Cancelled);
            return std::tuple{stage.after(1s, 2), stage.y(), stage.log, stage.tweens.size()};
        };
        CAPTURE(seed);
        CHECK((play(2) == play(30) && play(30) == play(240)));
    }
}

TEST_CASE_METHOD(Stage, "a kept or repeated group ends when all its entities have gone") {
    const TestEntity other = spawn();
    const TweenHandle group =
        tweens.parallel({slide(0, 1, 1s), tweens.to(other, TweenTarget::PositionX, 0, 8, 4s), tweens.delay(5s)});
    GENERATE(false, true) ? group.keep() : group.repeat(0);
    after(1s);
    registry.destroy(hero);
    anim.update(1s);
    CHECK((x(other) == 4 && group.state() == TweenState::Running));
    registry.destroy(other);
    tick();
    CHECK((group.state() == TweenState::Cancelled && tweens.size() == 0));
}

TEST_CASE_METHOD(Stage, "a sequence that makes itself again costs a bounded time") {
    std::function<TweenHandle()> again = [&] {
        return log += '.', tweens.sequence({[&] { return tweens.delay(0s); }, again});
    };
    const TweenHandle endless = again();
    after(1h);
    CHECK((log.size() >= 64 && log.size() < 70));
    endless.cancel();
    CHECK(tweens.size() == 0);
}

TEST_CASE("closures are released, and what they captured may use a handle as it dies") {
    int released = 0;
    {
        Stage stage;
        const TweenHandle other = stage.slide(0, 1, 1h);
        for (const Time duration : {Time{0s}, Time{1h}}) {
            const std::shared_ptr<void> guard{nullptr, [&released, other](void*) { ++released, other.pause(); }};
            stage.tweens.delay(duration).onComplete([guard] {});
        }
        stage.tick(2);
        CHECK((released == 1 && other.state() == TweenState::Paused));
    }
    CHECK(released == 2);
}

TEST_CASE_METHOD(Stage, "a chain that grows at its start stays flat, and plays in order") {
    TweenHandle chain;
    for (int link = 1500; link > 0; --link)
        chain = slide(static_cast<float>(link - 1), static_cast<float>(link), 1s).then(chain);
    CHECK((after(2500ms) == 2.5f && after(1497s) == 1499.5f && errors.empty()));
    CHECK((after(1s) == 1500 && chain.state() == TweenState::Completed));
}

} // namespace
} // namespace kineo::test
