// Seeking, turning back, and root motion.
#include "flipbook_world.hpp"
#include "support/dice.hpp"

namespace kineo::test {
namespace {

TEST_CASE("setTime poses at once, and fires what it crosses only when asked") {
    FlipbookWorld world;
    world.sprites.setTime(world.hero, 150ms);
    CHECK((world.at(1, 50ms) && world.sprites.time(world.hero) == Time{150ms} && world.after(0s).empty()));
    const auto fired = [&](Time time) {
        world.log.clear();
        world.sprites.setTime(world.hero, time, Cues::Fire);
        return world.log;
    };
    CHECK(fired(300ms) == "23");
    CHECK(fired(50ms) == "210");
    CHECK((fired(550ms) == "123L01" && world.at(1, 50ms)));
    CHECK(world.after(0s).empty());
    CHECK(world.sprites.events().size() == 10);

    world.sprites.setTime(world.hero, -1s);
    CHECK((world.reported("setTime in clip 'main'") && world.at(1, 50ms)));
}

TEST_CASE("A one-shot that is put past its end finishes once") {
    FlipbookWorld world{{.clip = "main", .loop = false}};
    world.sprites.setTime(world.hero, 1h, Cues::Fire);
    CHECK((world.log == "0123" && world.sprites.time(world.hero) == Time{400ms}));
    CHECK(world.after(0s) == "F");
}

TEST_CASE("A door closes from where it is, also once it has opened") {
    FlipbookWorld world{{.clip = "main", .speed = 2, .loop = false}};
    world.after(1s);
    world.sprites.playBackward(world.hero);
    CHECK((world.after(75ms) == "2" && world.sprites.time(world.hero) == Time{250ms}));
    world.sprites.playForward(world.hero);
    CHECK((world.after(50ms) == "3" && world.sprites.time(world.hero) == Time{350ms}));
    world.sprites.playBackward(world.hero);
    CHECK((world.after(1s) == "210F" && world.sprites.time(world.hero) == Time{}));
    world.sprites.playBackward(world.hero);
    CHECK(world.after(1s).empty());
}

/// Its four frames of 100 ms move 1, 10, 100 and 1,000 pixels, and the first is an intro.
struct Lunge : FlipbookWorld {
    explicit Lunge(float speed = 1) : FlipbookWorld{{.clip = "main", .speed = speed}} {
        SpriteAnimClip clip = rowClip("main", 4, 100ms);
        clip.loopStart = 1;
        float move = 1;
        for (SpriteAnimFrame& frame : clip.frames) frame.move.x = std::exchange(move, move * 10);
        sprites.registerClip(clip);
        add(hero, RootMotion{});
    }
};

TEST_CASE("Root motion is spread over each frame, across laps, and runs backward") {
    Lunge forward, backward{-1};
    forward.after(850ms);
    CHECK(forward.x(forward.hero) == 1 + 2 * 1110 + 10 + 50);
    forward.after(3'000s);
    CHECK(forward.get<RootMotion>(forward.hero).delta.x == 1110 * 10'000);
    backward.after(350ms);
    CHECK(backward.x(backward.hero) == -1610);
}

TEST_CASE("Root motion is mirrored, scaled and turned, and a jump or a hold moves nothing") {
    Lunge world;
    world.get<Transform>(world.hero) = {.position = {5, 5, 9}, .scale = {2, 1}, .rotation = 90};
    world.get<Sprite>(world.hero).flipX = true;
    world.after(150ms);
    CHECK(world.get<Transform>(world.hero).position == Vec3{5, -7, 9});
    world.sprites.gotoFrame(world.hero, 3);
    world.sprites.setTime(world.hero, 250ms, Cues::Fire);
    world.sprites.freeze(world.hero, 100ms);
    world.after(100ms);
    CHECK(world.get<RootMotion>(world.hero).delta == Vec2{});

    world.get<RootMotion>(world.hero).apply = false;
    world.after(50ms);
    CHECK((world.get<RootMotion>(world.hero).delta.y == -100 && world.get<Transform>(world.hero).position.y == -7));
}

TEST_CASE("Root motion ends on the same bits for any slicing") {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Dice dice{seed};
        const float speed = static_cast<float>(dice.between(-30, 30)) / 7;
        Lunge whole{speed}, sliced{speed};
        whole.get<Transform>(whole.hero) = sliced.get<Transform>(sliced.hero) = {{0.1f, 0.7f, 0}, {0.3f, 1}, 17};
        Time total;
        for (int i = 0; i < 50; ++i) {
            const Time dt = Time::fromUnits(dice.below(30'000));
            sliced.after(dt);
            total += dt;
        }
        whole.after(total);
        CHECK(sliced.get<Transform>(sliced.hero) == whole.get<Transform>(whole.hero));
    }
}

TEST_CASE("A door that has never opened stays shut when it is told to close") {
    FlipbookWorld world{{.clip = "main", .playing = false, .loop = false}};
    for (int tick = 0; tick < 3; ++tick) {
        world.sprites.playBackward(world.hero);
        CHECK((world.after(100ms).empty() && world.cell(world.hero) == 0));
    }
    world.sprites.playForward(world.hero);
    world.after(250ms);
    CHECK(world.sprites.time(world.hero) == 250ms);
}

} // namespace
} // namespace kineo::test
