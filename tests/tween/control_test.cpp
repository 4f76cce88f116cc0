// Keeping, seeking, playing backward, repeating and staggering.
#include "stage.hpp"

#include "support/dice.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace kineo::test {
namespace {

TEST_CASE_METHOD(Stage, "a single tween seeks and reverses without being kept") {
    const TweenHandle tween = slide(0, 100, 1s, {.delay = 500ms}).onComplete(note('c')).onRewind(note('r'));
    CHECK((tween.duration() == Time{1500ms} && tween.time() == Time{}));
    tween.seek(750ms);
    CHECK((x() == 25 && after(250ms) == 50 && tween.time() == Time{1s}));
    tween.playBackward();
    CHECK((after(250ms) == 25 && after(500ms) == 0 && log.empty()));
    CHECK((after(250ms) == 0 && log == "r" && tween.state() == TweenState::Completed));
    tick(2);
    CHECK((tweens.size() == 0 && errors.empty()));
}

TEST_CASE_METHOD(Stage, "a seek clamps and fires nothing, and the next update completes what is not kept") {
    const TweenHandle tween = slide(10, 20, 1s).onComplete(note('c'));
    tween.seek(Time{-5.0});
    CHECK(x() == 10);
    tween.seek(9s);
    CHECK((x() == 20 && log.empty() && tween.time() == Time{1s}));
    after(0ms);
    CHECK(log == "c");
}

TEST_CASE_METHOD(Stage, "a kept tween rests at either end, and goes with its entity") {
    const TweenHandle door = slide(0, 100, 1s).keep().onComplete(note('c')).onRewind(note('r'));
    after(2s, 3);
    x() = 7;
    CHECK((after(1s) == 7 && door.state() == TweenState::Completed && tweens.size() == 1));
    door.playBackward();
    CHECK((door.state() == TweenState::Running && after(250ms) == 75 && after(1s, 3) == 0));
    door.playForward().finish();
    CHECK((x() == 100 && log == "crc"));
    registry.destroy(hero);
    tick();
    CHECK((door.state() == TweenState::Cancelled && tweens.size() == 0));
}

TEST_CASE_METHOD(Stage, "`current` is read once, in playback order") {
    x() = 5;
    const TweenHandle walk = slide(current, by(10), 1s).then(slide(current, by(100), 1s)).keep().pause();
    walk.seek(1500ms);
    CHECK(x() == 65);
    x() = -1000;
    walk.seek(500ms);
    CHECK(x() == 10);
}

TEST_CASE_METHOD(Stage, "a chain tells its time after it has dropped a member") {
    const TweenHandle chain = tweens.parallel({slide(0, 1, 1s), lift(0, 1, 4s, {.speed = 2})}).then(slide(1, 2, 1s));
    for (int halves = 0; halves < 6; ++halves) {
        CHECK((chain.time() == Time{500ms} * halves && chain.duration() == Time{3s}));
        after(500ms);
    }
}

TEST_CASE_METHOD(Stage, "each loop mode, on a tween and on a composition") {
    struct Case {
        LoopMode mode;
        float second, last;
    };
    const Case expected = GENERATE(Case{LoopMode::Restart, 4, 64}, Case{LoopMode::PingPong, 60, 0},
                                   Case{LoopMode::Yoyo, 36, 0}, Case{LoopMode::Incremental, 68, 256});
    const EasingType quad = EasingType::EaseInQuad;
    const int form = GENERATE(0, 1, 2);
    const TweenHandle loop = form == 0 ? slide(0, 64, 1s, {.easing = quad, .loop = expected.mode, .loopCount = 4})
                             : form == 1
                                 ? slide(0, 64, 1s, {.easing = quad}).repeat(4, expected.mode)
                                 : tweens.parallel({slide(0, 64, 1s, {.easing = quad})}).repeat(4, expected.mode);
    loop.onComplete(note('c'));
    CHECK(loop.duration() == Time{4s});
    CHECK(after(1250ms) == Approx(expected.second));
    CHECK((after(10s) == expected.last && log == "c"));
}

TEST_CASE_METHOD(Stage, "a tween of no duration shows its start while it waits, and ends where its last pass does") {
    slide(3, 9, 0s, {.delay = 1s});
    lift(3, 9, 0s, {.loop = LoopMode::Yoyo, .loopCount = 2});
    CHECK((after(500ms) == 3 && y() == 3 && after(500ms) == 9));
}

TEST_CASE_METHOD(Stage, "a seek takes back what the passes of an incremental composition have added") {
    const TweenHandle steps = tweens.delay(1s).then(slide(current, by(10), 1s)).repeat(3, LoopMode::Incremental).keep();
    steps.seek(4500ms);
    CHECK(x() == 20);
    steps.seek(500ms);
    CHECK(x() == 0);
}

TEST_CASE_METHOD(Stage, "a cancel that makes a group loop leaves the entity's offsets on") {
    lift(5, 5, 9s, {.overlap = Overlap::Add});
    const TweenHandle last = tweens.delay(5s);
    tweens.parallel({slide(0, 100, 1s), last}).repeat(0);
    after(2s);
    last.cancel();
    CHECK((y() == 5 && after(250ms) == 25 && y() == 5));
}

TEST_CASE("a repeated sequence keeps exact time at any rate, and does not grow") {
    for (const int rate : {30, 144}) {
        Stage stage;
        int laps = 0;
        stage.tweens.sequence({[&] { return ++laps, stage.tweens.delay(210ms); }}).repeat(0);
        stage.after(Time::frames(1, rate), 60 * rate);
        CHECK((laps == 286 && stage.tweens.size() == 2));
    }
}

TEST_CASE_METHOD(Stage, "an update of an hour runs at most 64 laps, and lands on the right place") {
    slide(0, 100, 100ms).onComplete(note('c')).then(tweens.delay(110ms)).repeat(0);
    CHECK(after(3600s + 70ms) == Approx(40)); // 17,143 laps of 210 ms, and 40 ms
    CHECK((!log.empty() && log.size() <= 64));
}

TEST_CASE_METHOD(Stage, "a stagger starts its members in turn, and all show their start") {
    const TestEntity second = spawn();
    tweens.stagger({slide(10, 20, 1s), tweens.to(second, TweenTarget::PositionX, 10, 20, 1s)}, 500ms)
        .onComplete(note('c'));
    CHECK((after(250ms) == 12.5f && x(second) == 10));
    CHECK((after(750ms) == 20 && x(second) == 15 && log.empty()));
    after(500ms);
    CHECK(log == "c");
}

TEST_CASE_METHOD(Stage, "`shortest` turns by at most 180 degrees") {
    float& angle = get<Transform>(hero).rotation;
    for (const auto& [from, to, end] : {std::array{350.f, 10.f, 370.f}, {10.f, 350.f, -10.f}, {725.f, 90.f, 810.f}}) {
        angle = from;
        tweens.to(hero, TweenTarget::RotationZ, current, shortest(to), 1s);
        CHECK((after(500ms), angle == (from + end) / 2));
        CHECK((after(500ms), angle == end));
    }
}

TEST_CASE_METHOD(Stage, "what cannot seek, reverse or repeat says what to do, and plays on") {
    const TweenHandle member = slide(0, 1, 1s), chain = member.then(slide(1, 2, 9s));
    const TweenHandle sequence = tweens.sequence({[&] { return tweens.delay(9s); }}).keep();
    const TweenHandle spring = tweens.spring(hero, TweenTarget::PositionY, 5, {.period = 9s});
    const TweenHandle instant = tweens.parallel({tweens.delay(0s)});
    const auto refused = [&](auto call, const char* advice) {
        errors.clear();
        const std::uint64_t before = anim.checksum();
        call();
        CHECK((errors.size() == 1 && reported(advice) && anim.checksum() == before));
    };
    refused([&] { member.seek(0s); }, "call it on the whole");
    refused([&] { chain.seek(notANumber); }, "NaN");
    refused([&] { chain.repeat(-2); }, "0 is for ever");
    refused([&] { chain.repeat(2, LoopMode::None); }, "needs a loop mode");
    refused([&] { instant.repeat(0); }, "a duration above zero");
    refused([&] { sequence.seek(0s); }, "make a chain");
    refused([&] { sequence.repeat(2, LoopMode::Yoyo); }, "make a chain");
    refused([&] { spring.playBackward(); }, "another target");
    refused([&] { tweens.stagger({chain}, notANumber); }, "NaN");
    after(2s);
    refused([&] { chain.playBackward(); }, "keep()");
    refused([&] { chain.repeat(2); }, "keep()");
}

/// A kept composition of random depth. The members of a chain share their entities, and those of a group split them.
struct Medley : Stage {
    Dice dice;
    std::vector<TestEntity> actors;
    TweenHandle root;

    explicit Medley(std::uint32_t seed) : dice{seed} {
        while (actors.size() < 27) actors.push_back(spawn(Gauge{}));
        root = grow(3, actors).keep();
    }

    Time someTime(int most) { return Time{10ms} * dice.below(most); }

    TweenHandle grow(int depth, std::span<const TestEntity> cast) {
        if (depth == 0 || (depth < 3 && dice.oneIn(3))) return single(cast.front());
        const int form = dice.below(4);
        const std::size_t third = cast.size() / 3;
        std::vector<TweenHandle> members;
        for (std::size_t index = 0; index < 3; ++index)
            members.push_back(grow(depth - 1, form < 2 ? cast.subspan(index * third, third) : cast));
        const TweenHandle made = form == 0   ? tweens.parallel(members)
                                 : form == 1 ? tweens.stagger(members, someTime(9))
                                             : tweens.parallel({members[0].then(members[1]).then(members[2])});
        if (depth < 3 && dice.oneIn(4)) made.setSpeed(dice.oneIn(2) ? 0.5f : 2);
        const auto mode = static_cast<LoopMode>(dice.between(1, 4));
        return dice.oneIn(4) ? made.repeat(dice.between(2, 3), mode) : made;
    }

    TweenHandle single(TestEntity actor) {
        const Time duration = someTime(20);
        TweenOptions options{.easing = static_cast<EasingType>(dice.below(28)),
                             .delay = dice.below(4) == 0 ? someTime(9) : Time{},
                             .loop = dice.below(3) == 0 ? static_cast<LoopMode>(dice.below(5)) : LoopMode::None,
                             .loopCount = dice.between(1, 3)};
        if (options.loop == LoopMode::None) options.loopCount = 0;
        const int first = dice.below(100), last = dice.below(100);
        switch (dice.below(8)) {
        case 0: return tweens.to(actor, TweenTarget::PositionX, first, last, duration, options);
        case 1: return tweens.to(actor, TweenTarget::PositionX, current, by(last), duration, options);
        case 2: return tweens.to(actor, &Transform::scale, current, {first, last}, duration, options);
        case 3: return tweens.to(actor, &Gauge::count, current, last, duration, options);
        case 4: return tweens.shake(actor, &Transform::position, {4, 4, 0}, duration, {}, options);
        case 5: return tweens.to(actor, TweenTarget::PositionY, 0, last, duration, {.overlap = Overlap::Add});
        case 6: return tweens.along(actor, Path::lines({{0, 0}, {30, 0}, {30, 40}}), duration, options);
        default: return tweens.delay(duration);
        }
    }

    void playFor(Time span) {
        for (Time slice; span > Time{}; span -= slice) {
            slice = std::min(span, Time::fromUnits(dice.between(1, 60'000)));
            anim.update(slice);
        }
    }

    std::vector<float> outputs() {
        std::vector<float> all;
        for (const TestEntity actor : actors) {
            const Transform& transform = get<Transform>(actor);
            all.insert(all.end(), {transform.position.x, transform.position.y, transform.scale.x, transform.scale.y,
                                   static_cast<float>(get<Gauge>(actor).count), anim.scene.world(actor).x});
        }
        return all;
    }
};

TEST_CASE("a repeated member of a stagger seeks as it plays") {
    const LoopMode mode = GENERATE(LoopMode::Restart, LoopMode::PingPong, LoopMode::Yoyo, LoopMode::Incremental);
    const auto make = [&](Stage& stage) {
        stage.x() = stage.y() = 7;
        const TweenHandle loop = stage.slide(10, 20, 100ms).then(stage.lift(current, by(8), 100ms)).repeat(3, mode);
        return stage.tweens.stagger({stage.tweens.delay(900ms), loop}, 250ms).keep();
    };
    for (Time time = 10ms; time < Time{900ms}; time += 40ms) {
        Stage played, sought, returned;
        make(played);
        make(sought).seek(900ms).seek(time);
        const TweenHandle back = make(returned);
        played.after(10ms, static_cast<int>(time.units() / Time{10ms}.units()));
        returned.after(1s);
        back.playBackward();
        returned.after(Time{900ms} - time);
        CAPTURE(mode, time.seconds());
        CHECK((time > Time{250ms} || (played.x() == 10 && played.y() == 7)));
        CHECK((sought.x() == played.x() && sought.y() == played.y()));
        CHECK((returned.x() == played.x() && returned.y() == played.y()));
    }
}

TEST_CASE_METHOD(Stage, "an integer in a loop within an incremental loop comes back to what it was") {
    gauge().count = 7;
    const TweenHandle swing = tweens.delay(1s).then(tweens.to(hero, &Gauge::count, current, 20, 1s));
    const TweenHandle steps = tweens.parallel({swing.repeat(2, LoopMode::Yoyo)})
                                  .then(tweens.to(hero, &Gauge::count, current, 50, 1s))
                                  .repeat(3, LoopMode::Incremental)
                                  .keep();
    after(500ms, 25);
    steps.playBackward();
    after(500ms, 24);
    CHECK((steps.time() == Time{500ms} && gauge().count == 7));
}

TEST_CASE("a clocked composition goes on alike from a snapshot, whatever is done to it") {
    for (std::uint32_t seed = 0; seed < 25; ++seed) {
        Medley straight{seed}, rewound{seed};
        Dice dice{seed};
        Snapshot saved;
        for (int frame = 0; frame < 40; ++frame) {
            const int action = dice.below(14), actor = dice.below(27);
            const Time span = Time::fromUnits(dice.below(80'000));
            for (Medley* medley : {&straight, &rewound}) {
                if (action == 0) medley->root.playBackward();
                if (action == 1) medley->root.playForward();
                if (action == 2) medley->root.seek(span * 9);
                if (action == 3) medley->root.setSpeed(0.3f * static_cast<float>(actor % 7));
                if (action == 4) medley->tweens.cancelAll(medley->actors[static_cast<std::size_t>(actor)]);
                if (action == 5) medley->root.pause();
            }
            rewound.anim.save<Gauge>(saved);
            rewound.tick(3);
            rewound.anim.restore(saved);
            straight.anim.update(span);
            rewound.anim.update(span);
            CAPTURE(seed, frame);
            REQUIRE(straight.outputs() == rewound.outputs());
            REQUIRE(straight.anim.checksum() == rewound.anim.checksum());
        }
        Snapshot other;
        straight.anim.save(saved);
        rewound.anim.save(other);
        REQUIRE(diff(saved, other).value_or(SnapshotDiff{}).field.empty());
    }
}

TEST_CASE_METHOD(Stage, "a composition that is kept while it runs goes on from where it is") {
    const TweenHandle walk = tweens.parallel({slide(0, 100, 1s).then(slide(100, 0, 1s)), lift(0, 30, 3s)});
    after(250ms);
    walk.keep();
    CHECK((after(250ms) == 50 && y() == 5 && walk.time() == Time{500ms} && after(1s) == 50));
    walk.playBackward();
    CHECK((after(1250ms) == 25 && y() == 2.5f && errors.empty()));
}

TEST_CASE_METHOD(Stage, "the members of a clocked composition pause, finish and change speed with its one clock") {
    const TweenHandle first = slide(0, 100, 1s).onComplete(note('a')), second = lift(0, 100, 1s);
    const TweenHandle chain = first.then(second).keep();
    after(250ms);
    first.pause();
    CHECK((after(1s) == 25 && chain.state() == TweenState::Paused));
    first.resume().setSpeed(2);
    CHECK((after(125ms) == 50 && chain.duration() == Time{1500ms}));
    first.finish();
    CHECK((x() == 100 && log == "a" && (after(500ms), y() == 50)));
}

TEST_CASE_METHOD(Stage, "a repeated chain that holds a sequence starts its members again") {
    slide(0, 100, 1s)
        .then(tweens.sequence({[&] { return log += 's', lift(0, 10, 1s); }}))
        .repeat(3)
        .onComplete(note('.'));
    CHECK((after(2500ms) == 50 && log == "s"));
    CHECK((after(1s) == 100 && y() == 5 && log == "ss"));
    after(9s);
    CHECK((log == "sss." && tweens.size() == 0));
}

TEST_CASE("seeking, playing, and playing past and back agree on random nested compositions") {
    std::vector<std::uint32_t> seeds{1464, 1820, 1980, 3242, 3920}; // these have integers in loops within loops
    for (std::uint32_t seed = 0; seed < 150; ++seed) seeds.push_back(seed);
    for (const std::uint32_t seed : seeds) {
        Medley played{seed}, sought{seed}, returned{seed};
        Dice dice{seed};
        const auto whole = static_cast<int>(played.root.duration().units());
        const Time time = Time::fromUnits(dice.between(1, whole)), beyond = Time::fromUnits(dice.below(whole));
        played.playFor(time);
        sought.root.seek(beyond).seek(time);
        returned.playFor(time + beyond);
        returned.playFor(returned.root.playBackward().time() - time);
        CAPTURE(seed, time.seconds(), beyond.seconds());
        CHECK((played.root.time() == time && sought.root.time() == time && returned.root.time() == time));
        CHECK(played.outputs() == sought.outputs());
        CHECK(played.outputs() == returned.outputs());
        CHECK(played.errors.empty());
    }
}

} // namespace
} // namespace kineo::test
