#include "support/world.hpp"

namespace kineo::test {
namespace {

struct Weapon : Sprite {};

struct Tile {
    int column = -1;
    int writes = 0;
};

TEST_CASE("Layers share clips and controllers, step once, and are in snapshots") {
    World world;
    Snapshot beforeLayers, saved;
    world.anim.sprites.registerClip(rowClip("swing", 8, 100ms));
    world.anim.animators.registerController(
        "one", {.initialState = "a", .states = {{.name = "a", .motion = AnimatorClip{"swing"}, .speed = 2}}});
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "swing"});
    world.anim.save(beforeLayers);

    auto& weapons = world.anim.addLayer<Weapon>();
    CHECK(&world.anim.addLayer<Weapon>() == &weapons);
    world.add(hero, Weapon{});
    world.add(hero, BasicAnimator<Weapon>{.controller = "one"});
    world.anim.update(0s);
    world.anim.update(150ms);
    CHECK((world.cell(hero) == 1 && world.get<Weapon>(hero).rect.left == 3 * 32));

    world.anim.save(saved);
    const std::uint64_t sum = world.anim.checksum();
    weapons.sprites.gotoFrame(hero, 7);
    CHECK((world.cell(hero) == 1 && world.anim.checksum() != sum));
    world.anim.restore(saved);
    CHECK((world.get<Weapon>(hero).rect.left == 3 * 32 && world.anim.checksum() == sum));
    world.anim.restore(beforeLayers);
    CHECK(!world.has<Weapon>(hero));
    CHECK(world.errors.empty());
}

TEST_CASE("The game's own sprite type gets frames through a writer, only when they change") {
    World world;
    world.anim.sprites.registerClip(rowClip("run", 8, 100ms));
    const TestEntity clip = world.spawn(Tile{}, BasicSpriteAnimator<Tile>{.clip = "run"});
    const TestEntity strip =
        world.spawn(Tile{}, BasicAnimation<Tile>{.width = 32, .height = 32, .endFrame = 7, .carryTime = true});
    SECTION("with a writer") {
        world.anim.addLayer<Tile>([](Tile& tile, const FramePose& pose) {
            tile = {pose.rect.left / 32, tile.writes + 1};
        });
        world.tick(13);
        CHECK((world.get<Tile>(clip).column == 2 && world.get<Tile>(clip).writes == 3 &&
               world.get<Tile>(strip).column == 2));
        CHECK(world.get<Sprite>(clip) == Sprite{});
    }
    SECTION("without one") {
        world.anim.addLayer<Tile>();
        world.tick(13);
        CHECK((world.errors.size() == 1 && world.reported("need a FrameWriter")));
    }
}

#ifdef KINEO_TEST_ON_ENTT
struct SignalCounter {
    int count = 0;
    void note(entt::registry& /*registry*/, entt::entity /*entity*/) { ++count; }
};

TEST_CASE("A restore raises EnTT's signals only for what comes and goes, and keeps groups whole") {
    SignalCounter made, lost;
    World world;
    const auto group = world.registry.group<Transform, Camera>();
    const TestEntity doomed = world.spawn(Camera{1}), kept = world.spawn(Camera{2});
    world.spawn();
    Snapshot saved;
    world.anim.save(saved);
    world.registry.destroy(doomed);
    world.spawn(Camera{3});
    world.registry.on_construct<Sprite>().connect<&SignalCounter::note>(made);
    world.registry.on_destroy<Sprite>().connect<&SignalCounter::note>(lost);
    world.anim.restore(saved);
    CHECK((made.count == 1 && lost.count == 1 && group.size() == 2));
    CHECK((group.get<Camera>(doomed).orthoSize == 1 && group.get<Camera>(kept).orthoSize == 2));
}
#endif

} // namespace
} // namespace kineo::test
