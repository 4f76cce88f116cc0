// Calls that come between a write to a `SpriteAnimator` and the update that would notice it.
#include "support/world.hpp"

namespace kineo::test {
namespace {

/// A one-shot of 8 x 100 ms, 250 ms in.
struct WriteWorld : World {
    BasicSpriteAnimationSystem<TestRegistry>& sprites = anim.sprites;
    TestEntity hero = spawn(SpriteAnimator{.clip = "run", .loop = false});
    SpriteAnimator& player = get<SpriteAnimator>(hero);

    WriteWorld() {
        sprites.registerClip(rowClip("run", 8, 100ms));
        sprites.registerClip(rowClip("jump", 8, 100ms));
        anim.update(250ms);
    }
};

TEST_CASE("The frame that is read is that of a clip just assigned") {
    WriteWorld world;
    world.player.clip = "jump";
    CHECK(world.sprites.frame(world.hero) == world.sprites.getClip("jump")->frames.data());
}

TEST_CASE("A replay that was just asked for is seen by frame and by stop") {
    WriteWorld world;
    world.anim.update(1s);
    world.player.playing = true;
    CHECK(world.sprites.frame(world.hero)->rect.left == 0);
    world.sprites.stop(world.hero);
    CHECK((world.cell(world.hero) == 0 && !world.player.finished && !world.player.playing));
}

TEST_CASE("Playing the old clip after assigning another rewinds") {
    WriteWorld world;
    world.player.clip = "jump";
    world.sprites.play(world.hero, "run");
    CHECK(world.cell(world.hero) == 0);
}

TEST_CASE("A change of direction survives the replacement of the clip") {
    WriteWorld world;
    world.player.speed = -1;
    world.sprites.registerClip(rowClip("run", 9, 100ms));
    world.anim.update(100ms);
    CHECK(world.cell(world.hero) == 1);
}

TEST_CASE("A clip that is reversed before any time has passed starts at its last frame") {
    WriteWorld world;
    world.sprites.play(world.hero, "jump");
    world.player.speed = -1;
    world.anim.update(50ms);
    CHECK(world.cell(world.hero) == 7);
}

} // namespace
} // namespace kineo::test
