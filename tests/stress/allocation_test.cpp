#include "arena.hpp"
#include "skeleton/test_rigs.hpp"
#include "support/heap.hpp"

#include <kineo/render.hpp>

namespace kineo::test {
namespace {

/// The allocations that `work` makes once it has run often enough to have its memory.
template <class Work> std::size_t steadyAllocations(Work work) {
    for (int i = 0; i < 300; ++i) work();
    const std::size_t before = heapUse().allocations;
    for (int i = 0; i < 100; ++i) work();
    return heapUse().allocations - before;
}

/// Every system at work, with handlers.
struct BusyWorld : World {
    std::vector<TestEntity> actors;
    int heard = 0;

    BusyWorld() {
        for (int index = 0; index < 6; ++index) anim.sprites.registerClip(arena::clip(index, 0));
        anim.animators.registerController("fighter", arena::controller(3));
        anim.timelines.registerTimeline("loop", arena::timeline(1, 0));
        anim.machines.registerMachine("brain", arena::machine(0));
        anim.sprites.onEventGlobal([this](const SpriteAnimEvent&, TestEntity) { ++heard; });
        anim.animators.onStateEnter([this](TestEntity, const std::string&) { ++heard; });
        anim.timelines.onEventGlobal([this](const TimelineEvent&, TestEntity) { ++heard; });
        for (int i = 0; i < 3; ++i) {
            actors.push_back(spawn(Animator{.controller = "fighter"}));
            anim.tweens.to(actors.back(), TweenTarget::PositionX, 0, 9, 1s, {.loop = LoopMode::PingPong})
                .onComplete([] {});
            spawn(SpriteAnimator{}, StateMachineAgent{.fsm = "brain"});
            anim.timelines.bind(spawn(TimelinePlayer{.timeline = "loop", .playing = true}), "child",
                                spawn(Animation{}));
        }
    }

    void play() {
        for (const TestEntity actor : actors) anim.animators.setTrigger(actor, "jab", ticks(3));
        tick();
    }
};

TEST_CASE("A steady update allocates nothing") {
    BusyWorld world;
    CHECK(steadyAllocations([&] { world.play(); }) == 0);
    CHECK((world.heard > 100 && world.errors.empty()));
}

TEST_CASE("A steady frame of parts, with its world places and its draw list, allocates nothing") {
    BusyWorld world;
    for (const TestEntity actor : world.actors) {
        const TestEntity arm = world.spawn(BasicParent<TestEntity>{actor}, Flash{.amount = 0.5f});
        world.spawn(BasicParent<TestEntity>{arm}, Sprite{.size = {4, 4}}, Blending{BlendMode::Add}, CustomDraw{});
        world.add(actor, SortByY{});
    }
    DrawList list;
    int places = 0;
    CHECK(steadyAllocations([&] {
              world.anim.scene.beginTick();
              world.play();
              world.get<Sprite>(world.actors[0]).zIndex ^= 1;
              world.anim.scene.eachWorld([&](TestEntity, const Affine&) { ++places; });
              list.build(world.registry, viewOf(world.registry, {99, 99}, 0.5f), [](Name) {
                  return TextureInfo{{8, 8}};
              });
          }) == 0);
    CHECK((places > 0 && list.batches().size() > 6 && world.errors.empty()));
}

TEST_CASE("Creating a tween that has no closure allocates nothing") {
    BusyWorld world;
    CHECK(steadyAllocations([&] {
              auto& tweens = world.anim.tweens;
              tweens.to(world.actors[0], TweenTarget::ScaleX, current, 2, ticks(2))
                  .then(tweens.delay(ticks(1)))
                  .bezier(0, 0, 0, 1);
              tweens.parallel({tweens.to(world.actors[1], &Sprite::color, Color{}, Color{0, 0, 0, 0}, ticks(3)),
                               tweens.shake(world.actors[2], TweenTarget::PositionY, 3, ticks(3))});
              world.tick();
          }) == 0);
}

TEST_CASE("Fading, posing and rolling back a skeleton allocates nothing") {
    RigWorld world;
    world.add(world.hero, RootMotion{});
    world.skeletons.play(world.hero, "swing", {.layer = 1});
    world.skeletons.setIkTarget(world.hero, "reach", {});
    Snapshot saved;
    world.anim.save(saved);
    std::size_t vertices = 0;
    CHECK(steadyAllocations([&] {
              world.anim.restore(saved);
              world.heard.clear();
              for (int tick = 0; tick < 12; ++tick) {
                  world.skeletons.play(world.hero, tick / 4 % 2 == 0 ? "run" : "walk", {.fade = 100ms});
                  world.skeletons.setIkTarget(world.hero, "reach", {static_cast<float>(tick), 9});
                  world.tick();
                  world.skeletons.eachPart(world.hero,
                                           [&](const SkeletonPart& part) { vertices += part.vertices.size(); });
              }
          }) == 0);
    CHECK((vertices > 0 && world.errors.empty()));
}

TEST_CASE("A repeated save, checksum and restore allocates nothing") {
    BusyWorld world;
    Snapshot saved;
    CHECK(steadyAllocations([&] {
              world.anim.save<arena::Gauge>(saved);
              const std::uint64_t sum = world.anim.checksum();
              world.registry.destroy(world.actors[0]);
              world.spawn(arena::Gauge{});
              world.tick(3);
              world.anim.restore(saved);
              world.heard -= world.anim.checksum() == sum ? 0 : 1'000'000;
              world.play();
          }) == 0);
    CHECK(world.heard > 0);
}

} // namespace
} // namespace kineo::test
