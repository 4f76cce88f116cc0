// Poses: fades, layers, the game's own changes, meshes and sockets.
#include "test_rigs.hpp"

#include <kineo/render.hpp>
#include <kineo/skeleton/detail/layers.hpp>

using namespace kineo;
using namespace kineo::test;

TEST_CASE("a fade is linear, takes the short way round, and only its newest clip fires", "[skeleton]") {
    RigWorld world;
    world.skeletons.play(world.hero, "raised", {.fade = 100ms}); // from the set-up pose
    world.anim.update(25ms);
    CHECK(world.angle("arm") == 22.5);
    world.skeletons.play(world.hero, "left");
    world.skeletons.play(world.hero, "right", {.fade = 200ms});
    world.anim.update(50ms);
    CHECK(world.angle("arm") == 175);

    world.skeletons.play(world.hero, "beat");
    world.skeletons.play(world.hero, "swing", {.fade = 900ms});
    world.anim.update(600ms);
    CHECK((world.heard == "hit " && world.angle("arm") == 36));
    world.anim.update(300ms);
    CHECK(world.get<Skeleton>(world.hero).internal.playheads.size() == 1);
}

TEST_CASE("fades that are cut short do not jump, however many", "[skeleton]") {
    RigWorld world;
    const char* const clips[] = {"rest", "raised", "draw"};
    for (int tick = 0; tick < 200; ++tick) {
        const double before = world.angle("arm");
        world.skeletons.play(world.hero, clips[tick % 3], {.fade = 200ms});
        CHECK(std::abs(world.angle("arm") - before) <= 0.05);
        world.tick();
    }
    CHECK(world.get<Skeleton>(world.hero).internal.playheads.size() == detail::mostFadingClips);
}

TEST_CASE("pictures and order switch with the heavier clip, and colours blend", "[skeleton]") {
    RigWorld world;
    world.skeletons.play(world.hero, "rest");
    world.skeletons.play(world.hero, "draw", {.fade = 400ms});
    world.anim.update(100ms);
    CHECK(world.parts() == "sleeve:0 blade:1 ");
    CHECK(world.part("blade").second == Color{1, 0.75f, 0.75f, 1});
    world.anim.update(200ms);
    CHECK(world.parts() == "blade:2 sleeve:0 ");
    world.get<Sprite>(world.hero).color.a = 0.5f;
    CHECK(world.part("blade").second == Color{1, 0.25f, 0.25f, 0.5f});
    world.get<Sprite>(world.hero).visible = false;
    CHECK(world.parts().empty());
}

TEST_CASE("a layer moves only the bones that it has keys for, by its weight and within its mask", "[skeleton]") {
    struct Case {
        const char* clip;
        SkeletonPlayOptions options;
        double arm, hand;
        const char* parts;
    };
    const Case cases[] = {
        {"nod", {.layer = 1}, 90, 120, "sleeve:0 blade:1 "},
        {"draw", {.layer = 3}, 40, 60, "blade:2 sleeve:0 "},
        {"draw", {.layer = 1, .weight = 0.2f}, 80, 84, "sleeve:0 blade:1 "},
        {"draw", {.layer = 1, .mask = "hand"}, 90, 110, "blade:2 sleeve:0 "},
        {"draw", {.layer = 1, .mask = "arm"}, 40, 60, "blade:2 sleeve:0 "},
        {"draw", {.layer = 1, .mask = "upper"}, 40, 40, "blade:1 sleeve:0 "},
        {"draw", {.fade = 500ms, .layer = 1}, 80, 84, "sleeve:0 blade:1 "},
    };
    for (const Case& each : cases) {
        INFO(&each - cases);
        RigWorld world;
        world.skeletons.play(world.hero, each.clip, each.options);
        world.skeletons.play(world.hero, "raised");
        world.anim.update(100ms);
        CHECK((world.angle("arm") == each.arm && world.angle("hand") == each.hand && world.parts() == each.parts));
        world.skeletons.clearLayer(world.hero, each.options.layer, 200ms);
        world.anim.update(100ms);
        CHECK(world.angle("arm") == (each.arm + 90) / 2);
        world.anim.update(100ms);
        CHECK((world.angle("hand") == 90 && world.get<Skeleton>(world.hero).internal.playheads.size() == 1));
    }
}

TEST_CASE("overrides, IK targets, pictures and skins are state, and right when flipped", "[skeleton]") {
    RigWorld world;
    auto& skeletons = world.skeletons;
    const TestEntity hero = world.hero, sword = world.spawn(BasicParent<TestEntity>{hero, "hand"});
    world.x(sword) = 10;
    world.x(hero) = 100;
    skeletons.play(hero, "raised");
    Snapshot saved;
    world.anim.save(saved);

    skeletons.overrideBone(hero, "arm", {.rotation = 30.f, .weight = 0.5f});
    CHECK(world.angle("arm") == 60);
    skeletons.overrideBone(hero, "arm",
                           {.position = Vec2{0, 5}, .rotation = -90.f, .scale = Vec2{2, 1}, .additive = true});
    world.get<Sprite>(hero).flipX = true;
    CHECK(closeTo(world.at("hand"), {50, 5}));
    std::vector<float> xs;
    skeletons.eachBone(hero, [&](const RigBone&, const Affine& matrix) { xs.push_back(matrix.x); });
    CHECK(xs == std::vector<float>{100, 90, 50, 100});
    skeletons.clearOverride(hero, "arm");

    for (const char* name : {"reach", "goal"}) {
        skeletons.setIkTarget(hero, name, {80, -15});
        for (const float x : {100.f, 75.f}) { // the point stays in the world
            world.x(hero) = x;
            world.get<Sprite>(hero).flipX = x == 100;
            world.get<Transform>(hero).rotation = x - 100;
            CHECK(closeTo(world.anim.scene.world(sword).position(), {80, -15}));
            CHECK(closeTo((*skeletons.bone(hero, "hand"))({10, 0}), {80, -15}));
        }
        skeletons.clearIkTarget(hero, name);
        CHECK(world.angle("arm") == 65);
    }

    world.get<Skeleton>(hero).skin = "gold";
    CHECK(world.parts() == "sleeve:0 blade:3 ");
    skeletons.setPicture(hero, "blade", "axe");
    skeletons.setPicture(hero, "sleeve", "");
    CHECK(world.parts() == "blade:2 ");
    world.anim.restore(saved);
    CHECK((world.parts() == "sleeve:0 blade:1 " && world.errors.empty()));
}

TEST_CASE("a mesh follows its weights and its deform keys, through fades", "[skeleton]") {
    Rig rig = armRig();
    rig.skins[0].slots[0].pictures[0].content = RigMesh{.vertices = {{30, 0}, {10, 0}},
                                                        .texels = {{}, {}},
                                                        .bindings = {{"root"}, {"arm", {.x = -10}}},
                                                        .weights = {{0, 0, 0.5f}, {0, 1, 0.5f}, {1, 0}}};
    rig.clips.push_back(
        {.name = "bulge", .duration = 1s, .deforms = {{"", "sleeve", "sleeve", {{0s, {}}, {1s, {1, {8}}}}}}});
    RigWorld world{rig};
    world.skeletons.play(world.hero, "raised");
    CHECK(closeTo(world.part("sleeve").first, {20, 10}));
    world.skeletons.play(world.hero, "rest");
    world.skeletons.play(world.hero, "bulge", {.fade = 1s});
    world.anim.update(500ms);
    CHECK(closeTo(world.part("sleeve").first, {30, 2}));
    world.skeletons.play(world.hero, "bulge", {.layer = 1, .weight = 0.5f});
    world.skeletons.setTime(world.hero, 750ms, Cues::Skip, 1);
    CHECK(closeTo(world.part("sleeve").first, {30, 4}));
}

TEST_CASE("keys of IK set its weight and its bend", "[skeleton]") {
    Rig rig = armRig();
    rig.bones[3].transform.position = {30, 10};
    rig.clips.push_back(
        {.name = "grab", .duration = 1s, .iks = {{"reach", {{0s, {0}}, {500ms, {1}}, {750ms, {1, false}}}}}});
    RigWorld world{rig};
    world.skeletons.play(world.hero, "grab", {.loop = false});
    world.anim.update(250ms);
    CHECK(world.angle("hand") == 45);
    world.anim.update(250ms);
    CHECK(closeTo(world.at("hand"), {30, 0}));
    world.anim.update(250ms);
    CHECK(closeTo(world.at("hand"), {22, 16}));
}

TEST_CASE("a visitor of parts may ask about, replace and destroy what it visits", "[skeleton]") {
    RigWorld world;
    const TestEntity other = world.spawn(Skeleton{.rig = "arm", .clip = "raised"});
    std::vector<float> lefts;
    world.skeletons.eachPart(world.hero, [&](const SkeletonPart& part) {
        world.skeletons.eachPart(other, [](const SkeletonPart&) {});
        world.skeletons.registerRig(armRig());
        if (world.registry.valid(world.hero)) world.registry.destroy(world.hero);
        lefts.push_back(part.vertices[0].x);
    });
    CHECK(lefts == std::vector<float>{10, 30});
}

TEST_CASE("the draw list has a rig's parts in order with sprites, tinted and flipped", "[skeleton]") {
    RigWorld world;
    world.get<Sprite>(world.hero) = {.zIndex = 1};
    world.get<Sprite>(world.hero).color.g = 0;
    world.get<Sprite>(world.hero).flipX = true;
    world.x(world.hero) = 100;
    for (const int zIndex : {2, 0}) {
        const TestEntity prop = world.spawn();
        world.get<Sprite>(prop) = {.texture = zIndex == 0 ? "back.png" : "front.png", .zIndex = zIndex};
    }
    DrawList list;
    list.build(world.registry, {.cull = false}, [](Name) { return TextureInfo{{64, 4}}; });
    REQUIRE(list.batches().size() == 3);
    const DrawBatch& rig = list.batches()[1];
    CHECK((list.batches()[0].texture == "back.png" && rig.texture == "arm.png" && rig.indices.size() == 12));
    CHECK((closeTo(rig.vertices[4].position, {70, -2}) && rig.vertices[4].color == Rgba{255, 0, 255, 255}));
}
