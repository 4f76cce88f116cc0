#include "support/world.hpp"

#include <limits>

namespace kineo::test {
namespace {

TEST_CASE("A bad dt is reported once and changes nothing") {
    World world;
    world.anim.sprites.registerClip(rowClip("run", 4, 100ms));
    world.spawn(SpriteAnimator{.clip = "run"}, Animation{.width = 8, .height = 8, .endFrame = 3});
    world.tick();
    const std::uint64_t before = world.anim.checksum();
    for (const float dt : {-0.1f, std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
        world.anim.update(dt);
        world.anim.sprites(dt);
    }
    CHECK(world.errors.size() == 6);
    CHECK((world.reported("negative") && world.reported("NaN")));
    CHECK(world.anim.checksum() == before);
}

TEST_CASE("Update, save and restore are refused inside a handler") {
    World world;
    world.anim.sprites.registerClip(rowClip("run", 4, 100ms));
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "run"});
    Snapshot saved, inner;
    world.anim.save(saved);
    world.anim.sprites.onLap([&](TestEntity) {
        world.anim.update(100ms);
        CHECK(!world.anim.save(inner));
        CHECK(!world.anim.restore(saved));
    });
    world.anim.update(500ms);
    CHECK(world.errors.size() == 3);
    CHECK(inner.empty());
    CHECK(world.cell(hero) == 1);
}

TEST_CASE("An error handler may change the registry, even for an error met in a pass") {
    World world;
    for (const char* clip : {"a", "b", "c"}) world.spawn(SpriteAnimator{.clip = clip});
    int calls = 0;
    world.anim.onError([&](const Error&) {
        ++calls;
        for (int i = 0; i < 100; ++i) world.spawn(SpriteAnimator{});
    });
    world.tick(2);
    CHECK(calls == 3);
}

TEST_CASE("Systems work alone, share what they register, and take it with them") {
    TestRegistry registry;
    const TestEntity hero = registry.create();
    registry.emplace<Sprite>(hero);
    registry.emplace<Animator>(hero, Animator{.controller = "one"});
    {
        BasicAnimatorSystem<TestRegistry> animators{registry};
        BasicSpriteAnimationSystem<TestRegistry> sprites{registry};
        sprites.registerClip(rowClip("run", 4, 100ms));
        animators.registerController("one",
                                     {.initialState = "a", .states = {{.name = "a", .motion = AnimatorClip{"run"}}}});
        animators(0s);
        sprites(250ms);
        CHECK(registry.get<Sprite>(hero).rect.left == 64);
    }
    BasicSpriteAnimationSystem<TestRegistry> sprites{registry};
    CHECK(sprites.getClip("run") == nullptr);
    sprites.registerClip(rowClip("other", 1, 1s));
    sprites.registerClip(rowClip("run", 4, 100ms));
    sprites(50ms);
    CHECK(registry.get<Sprite>(hero).rect.left == 96);
}

} // namespace
} // namespace kineo::test
