#include "flipbook_world.hpp"
#include "support/dice.hpp"

namespace kineo::test {
namespace {

TEST_CASE("60 updates of 16 ms, or one of 960 ms, give frame 3, 10 ms in") {
    FlipbookWorld sliced{{.clip = "main"}, 8, 50ms}, whole{{.clip = "main"}, 8, 50ms};
    for (int i = 0; i < 60; ++i) sliced.anim.update(16ms);
    CHECK(whole.after(960ms) == sliced.log);
    CHECK((sliced.at(3, 10ms) && whole.at(3, 10ms)));
}

SpriteAnimClip randomClip(Dice& dice) {
    SpriteAnimClip clip = rowClip("main", dice.between(1, 9), 1s);
    const int count = static_cast<int>(clip.frames.size());
    for (SpriteAnimFrame& frame : clip.frames) frame.duration = std::chrono::milliseconds{dice.between(30, 200)};
    for (int left = dice.below(6); left > 0; --left) clip.events.push_back({dice.below(count), std::to_string(left)});
    clip.loop = !dice.oneIn(4);
    clip.loopStart = dice.oneIn(2) ? dice.below(count) : 0;
    return clip;
}

TEST_CASE("However a span is sliced, a clip reaches the same state and fires the same events") {
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Dice dice{seed};
        World worlds[2];
        std::string logs[2];
        const SpriteAnimClip clip = randomClip(dice);
        const bool loop = !dice.oneIn(5), hearsLaps = dice.oneIn(2);
        TestEntity hero{};
        for (std::size_t i = 0; i < 2; ++i) {
            worlds[i].anim.sprites.registerClip(clip);
            hero = worlds[i].spawn(SpriteAnimator{.clip = "main", .loop = loop});
            worlds[i].anim.sprites.onEvent(hero, [&log = logs[i]](const SpriteAnimEvent& event) { log += event.name; });
            worlds[i].anim.sprites.onFinished([&log = logs[i]](TestEntity) { log += 'F'; });
            if (hearsLaps) worlds[i].anim.sprites.onLap([&log = logs[i]](TestEntity) { log += 'L'; });
        }
        for (int span = 0; span < 5; ++span) {
            const float speed = static_cast<float>(dice.between(-150, 250)) / 100;
            const Time hold = dice.oneIn(3) ? Time::fromUnits(dice.below(100'000)) : Time{};
            for (World& world : worlds) {
                world.get<SpriteAnimator>(hero).speed = speed;
                world.anim.sprites.freeze(hero, hold);
            }
            Time total;
            for (int slice = dice.between(1, 30); slice > 0; --slice) {
                const Time dt = Time::fromUnits(dice.oneIn(6) ? 0 : dice.below(12'000));
                worlds[0].anim.update(dt);
                total += dt;
            }
            worlds[1].anim.update(total);
        }
        INFO("seed " << seed);
        CHECK((logs[0] == logs[1] && worlds[0].anim.checksum() == worlds[1].anim.checksum()));
    }
}

TEST_CASE("Thousands of animators, across blocks, each keep their own time") {
    World world;
    world.anim.sprites.registerClip(rowClip("run", 7, 50ms));
    std::vector<TestEntity> entities;
    entities.reserve(2500);
    for (int i = 0; i < 2500; ++i)
        entities.push_back(world.spawn(SpriteAnimator{.clip = "run", .speed = static_cast<float>(i % 5)}));
    for (int i = 0; i < 13; ++i) world.anim.update(10ms);
    int wrong = 0;
    for (std::size_t i = 0; i < entities.size(); ++i)
        wrong += world.cell(entities[i]) != static_cast<int>(130 * (i % 5) / 50 % 7);
    CHECK(wrong == 0);
}

TEST_CASE("Hours at a great speed stay exact") {
    World world;
    world.anim.sprites.registerClip(rowClip("run", 7, 100ms));
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "run", .speed = 1 << 14});
    world.anim.update(0s);
    world.anim.update(Time::fromUnits(std::int64_t{1} << 34));
    const std::int64_t into = (std::int64_t{1} << 48) % Time{700ms}.units(), each = Time{100ms}.units();
    CHECK(world.cell(hero) == into / each);
    CHECK(world.get<SpriteAnimator>(hero).frameTimer().units() == into % each);
}

TEST_CASE("An intro that is longer than 64 laps plays in full") {
    World world;
    SpriteAnimClip clip = rowClip("charge", 4, 10ms);
    clip.frames[1].duration = 10s;
    clip.loopStart = 2;
    world.anim.sprites.registerClip(clip);
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "charge"});
    world.anim.update(5s);
    CHECK((world.cell(hero) == 1 && world.get<SpriteAnimator>(hero).frameTimer() == 4990ms));
}

} // namespace
} // namespace kineo::test
