// What is asked of a pose: boxes, and what is drawn. A pose that is kept is never stale.
#include "support/dice.hpp"
#include "test_rigs.hpp"

#include <kineo/render/detail/debug_lines.hpp>
#include <kineo/scene/detail/scene_links.hpp>

#include <array>

using namespace kineo;
using namespace kineo::test;

namespace {

/// The arm, with an L-shaped "hit" box on the hand in the second half of "swing".
Rig boxedArm() {
    Rig rig = armRig();
    rig.slots.push_back({.name = "hit", .bone = "hand", .picture = -1});
    const RigBox corner{{{0, 0}, {10, 0}, {10, 2}, {2, 2}, {2, 10}, {0, 10}}};
    rig.skins[0].slots.push_back({"hit", {{"fist", corner}}});
    clipOf(rig, "swing").slots = {{"hit", {{0s, -1}, {500ms, 0}}}};
    return rig;
}

} // namespace

TEST_CASE("A rig's box is there while its slot shows it, and is never drawn", "[skeleton][boxes]") {
    RigWorld world{boxedArm()};
    world.skeletons.play(world.hero, "swing");
    CHECK(!world.skeletons.box(world.hero, "hit"));
    Snapshot early, late;
    world.anim.save(early);
    world.anim.update(1s);
    world.anim.save(late);
    CHECK(world.skeletons.box(world.hero, "hit") == FloatRect{0, 20, 10, 10});
    CHECK(!world.skeletons.box(world.hero, "blade"));
    CHECK(world.parts() == "sleeve:0 blade:1 ");

    world.anim.restore(early);
    CHECK(!world.skeletons.contains(world.hero, "hit", {9, 21}));
    world.anim.restore(late);
    world.get<Sprite>(world.hero).visible = false;
    CHECK(world.skeletons.contains(world.hero, "hit", {9, 29}));
    CHECK(world.skeletons.contains(world.hero, "hit", {1, 21}));
    CHECK(!world.skeletons.contains(world.hero, "hit", {5, 25}));
    CHECK(!world.skeletons.contains(world.hero, "hit", {-1, 21}));
    CHECK(!world.skeletons.contains(world.spawn(), "hit", {9, 29}));

    world.get<Sprite>(world.hero).flipX = true;
    world.add(world.hero, BasicParent<TestEntity>{world.spawn(Transform{{100, 0}})});
    CHECK(world.skeletons.box(world.hero, "hit") == FloatRect{90, 20, 10, 10});
    CHECK(world.skeletons.contains(world.hero, "hit", {91, 29}));
}

TEST_CASE("A nested rig's boxes go by their path, and a visitor may change the skeleton", "[skeleton][boxes]") {
    Rig outer = boxedArm(), inner = boxedArm();
    inner.name = "inner";
    inner.slots[2].picture = outer.slots[2].picture = 0;
    outer.skins[0].slots[1].pictures[0].content = RigNested{"inner", "rest"};
    RigWorld world{outer};
    world.skeletons.registerRig(inner);
    CHECK(world.skeletons.box(world.hero, "blade/hit") == FloatRect{60, 0, 10, 10});
    std::string seen;
    world.skeletons.eachBox(world.hero, [&](const auto& name, const auto& box) {
        seen += name + ':' + std::to_string(static_cast<int>(box.left)) + ' ';
        world.skeletons.play(world.hero, "raised");
        CHECK(world.skeletons.box(world.hero, "hit") == FloatRect{0, 20, 10, 10});
    });
    CHECK(seen == "blade/hit:60 hit:30 ");

    int lines = 0;
    detail::eachDebugLine(world.anim, DrawView{}, [&](Vec2, Vec2, Rgba) { ++lines; });
    CHECK(lines == 12);
}

TEST_CASE("A bad box is refused with its place and cause", "[skeleton][boxes]") {
    Rig rig = boxedArm();
    std::get<RigBox>(rig.skins[0].slots[2].pictures[0].content).corners.resize(2);
    const RigWorld world{rig};
    CHECK(world.reported("fist"));
    CHECK(world.reported("corners"));
}

TEST_CASE("A pose that was kept is the one that a skeleton never asked about has", "[skeleton][boxes]") {
    Dice dice{GENERATE(range<std::uint64_t>(0, 40))};
    Rig rig = boxedArm();
    if (dice.oneIn(2)) rig.springs = {{"arm", 300ms}};
    RigWorld asked{rig}, quiet{rig};
    for (RigWorld* world : {&asked, &quiet}) world->skeletons.play(world->hero, "swing");
    for (int round = 0; round < 30; ++round) {
        const int choice = dice.below(9);
        const auto number = static_cast<float>(dice.between(-30, 30));
        const char* clip = std::array{"swing", "walk", "raised"}[static_cast<std::size_t>(dice.below(3))];
        if (choice == 0) rig.bones[1].transform.rotation = number;
        for (RigWorld* world : {&asked, &quiet}) {
            switch (choice) {
            case 0: world->skeletons.registerRig(rig); break;
            case 1: world->get<Skeleton>(world->hero).clip = clip; break;
            case 2: world->skeletons.play(world->hero, clip, {.fade = 200ms}); break;
            case 3: world->skeletons.setIkTarget(world->hero, "reach", {20, number}); break;
            case 4: world->x(world->hero) = number; break;
            case 5: world->skeletons.overrideBone(world->hero, "root", {.rotation = number}); break;
            case 6: world->add(world->hero, RootMotion{false}); break;
            default: world->anim.update(7ms);
            }
        }
        const std::optional<Affine> kept = asked.skeletons.bone(asked.hero, "hand");
        quiet.skeletons.registerRig(rig); // forgets every pose
        REQUIRE(kept == quiet.skeletons.bone(quiet.hero, "hand"));
    }
}

TEST_CASE("A reset rewinds every layer and ends fades", "[skeleton]") {
    RigWorld world;
    world.skeletons.play(world.hero, "raised");
    world.skeletons.play(world.hero, "swing", {.fade = 5s});
    world.skeletons.play(world.hero, "nod", {.fade = 5s, .layer = 3});
    world.anim.update(1500ms);
    world.anim.reset(world.hero);
    CHECK(world.angle("arm") == 0);
    CHECK(world.angle("hand") == 30);
    CHECK(world.skeletons.time(world.hero, 3) == Time{});
    world.anim.update(500ms);
    CHECK(world.angle("arm") == 45);
}

TEST_CASE("No part of a rig lies beyond its reach", "[skeleton][render]") {
    Dice dice{GENERATE(range<std::uint64_t>(0, 60))};
    const auto number = [&](int most) { return static_cast<float>(dice.between(-10 * most, 10 * most)) / 10; };
    const auto vector = [&](int most) { return Vec2{number(most), number(most)}; };
    const RigEasing overshoot{RigEasing::Kind::Bezier, 1, {{0.3f, number(4)}, {0.6f, number(4)}}};
    Rig rig = armRig();
    for (RigBone& bone : rig.bones) {
        bone.transform = {vector(20), number(180), dice.oneIn(3) ? number(80) : 0, vector(2)};
        bone.inherit.scale = !dice.oneIn(4);
    }
    RigMesh mesh{"arm.png", {vector(50), vector(50), vector(50)}, {{}, {}, {}}, {0, 1, 2}};
    if (dice.oneIn(2)) {
        mesh.bindings = {{"hand", {2, 0, 0, 2, number(40), 0}}, {"arm"}};
        mesh.weights = {{0, 0, 1}, {0, 1, 1}, {1, 0, 1}, {2, 1, 1}};
    }
    rig.skins[0].slots[0].pictures[0].content = mesh;
    rig.skins[0].slots[1].pictures[0].transform = {vector(30), number(180), 0, vector(3)};
    rig.clips = {{.name = "wild",
                  .duration = 1s,
                  .bones = {{"arm", {{0s, vector(60), overshoot}, {1s, vector(60)}}, {{0s, 0}, {1s, 720}}},
                            {.bone = "hand", .scale = {{0s, vector(3), overshoot}, {1s, vector(3)}}}},
                  .deforms = {{{}, "sleeve", "sleeve", {{0s, {}, overshoot}, {1s, {0, {number(200), number(200)}}}}}}}};
    RigWorld world{rig};
    world.skeletons.play(world.hero, "wild");
    const float reach =
        contextOf(world.anim.sprites).share<detail::SceneLinks>().meshes->reachOf(AnyEntity{world.hero});
    REQUIRE(std::isfinite(reach));
    for (int update = 0; update < 20; ++update) {
        world.anim.update(50ms);
        world.skeletons.eachPart(world.hero, [&](const auto& part) {
            for (const Vec2 vertex : part.vertices) REQUIRE(std::hypot(vertex.x, vertex.y) <= reach);
        });
    }
    CHECK(world.errors.empty());
}
