#include "support/dice.hpp"
#include "support/world.hpp"

#include <kineo/sprite/detail/strips.hpp>

#include <limits>

namespace kineo::test {
namespace {

TEST_CASE("Without carryTime, a strip advances once its time is past the duration, and drops the leftover") {
    World world;
    const TestEntity coin = world.spawn(Animation{32, 16, 1, 0.f, 0.25f, 1, 2, true, false});
    world.anim.update(250ms);
    CHECK(world.get<Sprite>(coin).rect == IntRect{32, 0, 32, 16});
    world.anim.update(10s);
    CHECK((world.cell(coin) == 2 && world.get<Animation>(coin).elapsedTime == 0));
    world.anim.update(1s);
    CHECK(world.cell(coin) == 1);
    world.get<Animation>(coin).loop = false;
    for (int i = 0; i < 3; ++i) world.anim.update(1s);
    CHECK(world.cell(coin) == 2);
}

TEST_CASE("A 100 ms strip frame lasts 6 ticks, or 7 without carryTime") {
    World world;
    const TestEntity plain = world.spawn(Animation{.width = 32, .height = 32, .endFrame = 99, .carryTime = false});
    const TestEntity exact = world.spawn(Animation{.width = 32, .height = 32, .endFrame = 99});
    world.tick(41);
    CHECK((world.cell(plain) == 5 && world.cell(exact) == 6));
    world.tick();
    CHECK((world.cell(plain) == 6 && world.cell(exact) == 7));
}

TEST_CASE("A strip keeps the size and row of a sprite's own rect") {
    World world;
    const TestEntity coin = world.spawn(Animation{.width = 32, .height = 32, .currentFrame = 2, .endFrame = 3});
    world.get<Sprite>(coin).rect = {0, 48, 16, 24};
    world.tick();
    CHECK(world.get<Sprite>(coin).rect == IntRect{32, 48, 16, 24});
}

TEST_CASE("With carryTime, every slicing of a span gives the same strip") {
    Dice dice{2};
    for (int round = 0; round < 40; ++round) {
        const Animation start{
            32,  32, 2, 0.f, static_cast<float>(dice.between(5, 300)) / 1000, 2, dice.between(2, 9), dice.oneIn(2),
            true};
        Animation whole = start, sliced = start;
        Time total;
        for (int i = 0; i < 50; ++i) {
            const Time dt = Time::fromUnits(dice.below(40'000));
            detail::stepStrip(sliced, dt);
            total += dt;
        }
        detail::stepStrip(whole, total);
        CHECK(whole == sliced);
    }
}

TEST_CASE("A strip that is disabled or unplayable writes nothing") {
    World world;
    const Animation strips[] = {{.width = 8, .endFrame = 3, .enabled = false},
                                {.width = 8, .frameDuration = 0},
                                {.width = 8, .frameDuration = std::numeric_limits<float>::quiet_NaN()}};
    for (const Animation& strip : strips) {
        const TestEntity entity = world.spawn(strip);
        world.tick(10);
        CHECK(world.get<Sprite>(entity) == Sprite{});
    }
    CHECK(world.errors.size() == 2);
}

} // namespace
} // namespace kineo::test
