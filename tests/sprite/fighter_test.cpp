#include "flipbook_world.hpp"

namespace kineo::test {
namespace {

TEST_CASE("A 10-tick clip frozen for 8 ticks ends on tick 18") {
    FlipbookWorld world{{.clip = "main", .loop = false}, 5, ticks(2)};
    world.anim.tweens.to(world.hero, TweenTarget::PositionX, 0, 18, ticks(18));
    world.tick(3);
    world.sprites.freeze(world.hero, ticks(3));
    world.sprites.freeze(world.hero, ticks(8));
    world.sprites.freeze(world.hero, ticks(2)); // the longer wins
    world.tick(8);
    CHECK(world.at(1, ticks(1)));
    CHECK(world.x(world.hero) == Approx(11));
    world.tick(6);
    CHECK(!world.animator().finished);
    world.tick();
    CHECK(world.animator().finished);
}

TEST_CASE("A freeze outlasts a change of clip, and a bad one is refused") {
    FlipbookWorld world;
    world.sprites.freeze(world.hero, 100ms);
    world.sprites.freeze(world.hero, -1s);
    world.sprites.restart(world.hero);
    CHECK(world.after(100ms).empty());
    CHECK(world.after(150ms) == "01");
    CHECK((world.at(1, 50ms) && world.errors.size() == 1));
}

SpriteAnimClip punchClip() {
    SpriteAnimClip clip{.name = "main"};
    clip.frames.resize(2, {.rect = {0, 0, 30, 40},
                           .duration = 100ms,
                           .offset = {10, 0},
                           .sourceSize = {64, 40},
                           .pivot = Vec2{20.f / 64, 1}});
    clip.frames[1].boxes = {{"hit", {10, 5, 30, 10}}, {"hurt", {0, 0, 8, 8}}};
    clip.frames[1].points = {{"hand", {44, 20}}};
    return clip;
}

TEST_CASE("Boxes and points are in world space, and mirror about the pivot") {
    FlipbookWorld world;
    world.sprites.registerClip(punchClip());
    world.get<Transform>(world.hero).position = {100, 50, 0};
    CHECK(!world.sprites.box(world.hero, "hit"));
    world.after(100ms);
    CHECK(world.sprites.box(world.hero, "hit") == FloatRect{90, 15, 30, 10});
    CHECK(world.sprites.point(world.hero, "hand") == Vec2{124, 30});
    CHECK(!world.sprites.point(world.hero, "foot"));

    world.get<Sprite>(world.hero).flipX = true;
    CHECK(world.sprites.box(world.hero, "hit") == FloatRect{80, 15, 30, 10});
    world.get<Transform>(world.hero).scale = {2, 1};
    world.get<Transform>(world.hero).rotation = 90;
    CHECK(world.sprites.point(world.hero, "hand") == Vec2{120, 2});
    std::string names;
    world.sprites.eachBox(world.hero, [&](const std::string& name, FloatRect) { names += name; });
    CHECK(names == "hithurt");
}

TEST_CASE("Boxes are right straight after a restore or an assignment, and reading them changes nothing") {
    FlipbookWorld world;
    world.sprites.registerClip(punchClip());
    world.sprites.registerClip(rowClip("idle", 2, 1s));
    world.after(100ms);
    Snapshot saved;
    world.anim.save(saved);
    world.animator().clip = "idle";
    const std::uint64_t before = world.anim.checksum();
    CHECK(!world.sprites.box(world.hero, "hit"));
    CHECK(world.anim.checksum() == before);
    world.after(10ms);
    world.anim.restore(saved);
    CHECK(world.sprites.box(world.hero, "hit") == FloatRect{-10, -35, 30, 10});
    CHECK(world.sprites.frame(world.spawn()) == nullptr);
}

} // namespace
} // namespace kineo::test
