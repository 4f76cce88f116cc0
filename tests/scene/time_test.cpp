#include "../timeline/theatre.hpp"
#include "support/dice.hpp"

#include <limits>

namespace kineo::test {
namespace {

/// Entities whose clip, strip, timeline and root motion all count their time.
struct Clocks : World {
    Clocks() {
        SpriteAnimClip clip = rowClip("count", 100, 1s);
        for (SpriteAnimFrame& frame : clip.frames) frame.move = {0, 3.3f};
        anim.sprites.registerClip(clip);
        anim.timelines.registerTimeline("count", {.duration = 100s});
    }

    TestEntity counter(std::optional<TestEntity> parent = std::nullopt) {
        const TestEntity entity =
            spawn(SpriteAnimator{.clip = "count"}, TimelinePlayer{.timeline = "count", .playing = true}, RootMotion{});
        if (parent) add(entity, BasicParent<TestEntity>{*parent});
        return entity;
    }

    Time lived(TestEntity entity) {
        CHECK(anim.sprites.time(entity) == get<TimelinePlayer>(entity).time());
        return anim.sprites.time(entity);
    }
};

TEST_CASE("An entity's time is its group's, times its own and its ancestors' scales") {
    Clocks world;
    const TestEntity rock = world.counter(), hero = world.counter(), cape = world.counter(hero),
                     tip = world.counter(cape), label = world.counter(tip), menu = world.counter();
    world.add(hero, TimeScale{2});
    world.add(tip, TimeScale{3});
    world.add(label, TimeScale{.group = "ui"});
    world.add(menu, TimeScale{.group = "ui"});
    world.anim.time.setScale(0.25f);
    world.tick(60);
    CHECK((world.lived(rock) == Time{250ms} && world.lived(hero) == Time{500ms} && world.lived(cape) == Time{500ms}));
    CHECK((world.lived(tip) == Time{1500ms} && world.lived(label) == Time{6s} && world.lived(menu) == Time{1s}));
    CHECK(
        (world.anim.time.scaleOf(tip) == 1.5f && world.anim.time.scale() == 0.25f && world.anim.time.scale("ui") == 1));
    CHECK(world.anim.time.elapsed(hero) == Time::frames(1, 120));
}

TEST_CASE("A freeze holds an entity and its descendants, in its group's time, and the longer wins") {
    Clocks world;
    const TestEntity hero = world.counter(), glove = world.counter(hero), other = world.counter();
    world.add(glove, TimeScale{2, "effects"});
    world.anim.time.setScale(0.5f);
    for (const Time duration : {Time{50ms}, Time{200ms}, Time{100ms}}) world.anim.time.freeze(hero, duration);
    world.anim.update(300ms);
    CHECK((world.anim.time.frozen(glove) && !world.anim.time.frozen(other) && world.anim.time.scaleOf(glove) == 0));
    Snapshot saved;
    world.anim.save(saved);
    for (int run = 0; run < 2; ++run) {
        world.anim.update(700ms);
        CHECK((world.lived(hero) == Time{300ms} && world.lived(glove) == Time{1200ms} &&
               world.lived(other) == Time{500ms}));
        world.anim.time.setScale(3);
        world.anim.restore(saved);
    }
}

TEST_CASE("Strips and state machines follow their entity's time") {
    World world;
    int actions = 0;
    world.anim.machines.registerAction("count", [&](TestEntity) { ++actions; });
    world.anim.machines.registerMachine("brain", {"a", {{"a", {}, {"count"}}}});
    const TestEntity hero = world.spawn(StateMachineAgent{"brain"}, TimeScale{0.5f},
                                        Animation{.width = 32, .height = 32, .endFrame = 20, .carryTime = true});
    world.anim.time.freeze(hero, ticks(12));
    world.tick(60);
    CHECK((actions == 48 && world.cell(hero) == 4));
}

TEST_CASE("Systems that are called one by one share each update") {
    Clocks world;
    const TestEntity hero = world.counter();
    world.anim.time.freeze(hero, 250ms);
    for (int i = 0; i < 10; ++i) {
        world.anim.sprites(100ms);
        world.anim.timelines(100ms);
    }
    CHECK(world.lived(hero) == Time{750ms});
}

TEST_CASE("A bad scale or freeze is refused, and changes nothing") {
    Clocks world;
    const TestEntity hero = world.counter();
    const std::uint64_t before = world.anim.checksum();
    for (const float scale : {-1.f, std::numeric_limits<float>::quiet_NaN()}) world.anim.time.setScale("ui", scale);
    world.anim.time.freeze(hero, -1s);
    CHECK((world.errors.size() == 3 && world.reported("group 'ui'") && world.anim.checksum() == before));
    world.add(hero, TimeScale{-2});
    world.tick(60);
    CHECK((world.errors.size() == 4 && world.reported("entity 0: TimeScale") && world.lived(hero) == Time{1s}));
}

TEST_CASE("Scales and freezes in random trees give the same state for any slicing") {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        INFO("seed " << seed);
        const auto play = [&](int slices) {
            Dice dice{seed}, cuts{~seed};
            Clocks world;
            const auto scale = [&] { return static_cast<float>(dice.below(30)) / 13; };
            const Name groups[] = {{}, {}, "a", "b"};
            world.anim.time.setScale(scale());
            world.anim.time.setScale("a", scale());
            std::vector<TestEntity> entities;
            for (int i = 0; i < 8; ++i) {
                entities.push_back(i == 0 || dice.oneIn(3) ? world.counter() : world.counter(dice.pick(entities)));
                if (dice.oneIn(2)) world.add(entities.back(), TimeScale{scale(), dice.pick(groups)});
                if (dice.oneIn(3)) world.anim.time.freeze(entities.back(), Time::fromUnits(dice.below(400'000)));
            }
            Time left = 1s;
            for (int slice = 1; slice < slices; ++slice) {
                const Time dt = Time::fromUnits(cuts.below(504'000 / slices));
                world.anim.update(dt);
                left -= dt;
            }
            world.anim.update(left);
            world.anim.update(0s); // `RootMotion::delta` is of the last update
            return world.anim.checksum();
        };
        REQUIRE(play(1) == play(37));
    }
}

TEST_CASE("the tail of an update is no longer than the update, though no entity has a time of its own") {
    detail::TimeSpans spans;
    spans.advance(100ms);
    const Entity one = detail::makeEntity(0, 1), other = detail::makeEntity(1, 1);
    CHECK(spans.tailFor(one, 101ms, one) == 100ms);
    CHECK(spans.tailFor(other, 101ms, one) == 100ms);
    CHECK(spans.tailFor(other, 99ms, one) == 99ms);
}

} // namespace
} // namespace kineo::test
