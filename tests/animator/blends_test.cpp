#include "animator_world.hpp"

namespace kineo::test {
namespace {

AnimatorControllerDef gaitController(bool keepPhase) {
    const AnimatorBlend1D blend{"speed", {{4, "run"}, {0, "walk"}, {2, "walk", 2.f, false}}, keepPhase};
    return {.parameters = {{"speed"}}, .initialState = "move", .states = {{.name = "move", .motion = blend}}};
}

TEST_CASE("A blend restarts another clip, but not a stop that shares the clip") {
    AnimatorWorld world{gaitController(false)};
    world.after(0s);
    world.animators.setFloat(world.hero, "speed", 2);
    CHECK(world.after(250ms).empty());
    CHECK((world.shows("walk", 2, 50ms) && world.player().speed == 1 && world.player().loop));
    world.animators.setFloat(world.hero, "speed", 9);
    CHECK(world.after(10ms) == "!run");
    CHECK((world.shows("run", 0, 0s) && world.player().speed == 1 && world.player().loop));
}

TEST_CASE("With keepPhase, the new clip starts as far through as the old one was") {
    AnimatorWorld world{gaitController(true)};
    world.anim.sprites.registerClip(rowClip("run", 3, 100ms));
    world.after(0s);
    world.animators.setFloat(world.hero, "speed", 9);
    CHECK(world.after(250ms).empty());
    CHECK(world.shows("run", 1, 25ms));
}

AnimatorDirectionalBlend fourWays(const std::string& prefix) {
    return {"x",
            "y",
            {{{0, 1}, prefix + "down"},
             {{0, -1}, prefix + "up"},
             {{5, 0}, prefix + "side"},
             {{-1, 0}, prefix + "side", true}}};
}

TEST_CASE("selectDirectionClip takes the nearest direction, and keeps the current one on a tie") {
    const AnimatorDirectionalBlend blend = fourWays("");
    const auto index = [&](Vec2 value, const AnimatorDirection* current = nullptr) {
        return selectDirectionClip(blend, value, current) - blend.directions.data();
    };
    CHECK((index({0.9f, 1}) == 0 && index({0, -1e-20f}) == 1 && index({1e30f, 1}) == 2 && index({-3, 2}) == 3));
    CHECK((index({}) == 0 && index({}, &blend.directions[3]) == 3));
    CHECK((index({1, 1}) == 0 && index({1, 1}, &blend.directions[2]) == 2));
    CHECK(selectDirectionClip({}, {1, 0}) == nullptr);

    AnimatorDirectionalBlend eight;
    for (const Vec2 way : {Vec2{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}})
        eight.directions.push_back({way});
    CHECK(selectDirectionClip(eight, {1, 0.41f})->direction == Vec2{1, 0});
    CHECK(selectDirectionClip(eight, {1, 0.42f})->direction == Vec2{1, 1});
}

TEST_CASE("A directional blend keeps the phase on a turn, mirrors, and faces the same way at rest") {
    AnimatorWorld world{
        {.parameters = {{"x"}, {"y"}},
         .initialState = "walk",
         .states = {{.name = "walk", .motion = fourWays("")}, {.name = "idle", .motion = fourWays("idle_")}}}};
    CHECK(world.after(0s) == "+walk!down");
    world.animators.setFloat(world.hero, "x", -1);
    CHECK(world.after(250ms).empty());
    CHECK((world.shows("side", 2, 50ms) && world.get<Sprite>(world.hero).flipX));
    world.animators.setFloat(world.hero, "x", 0);
    CHECK(world.after(350ms) == "!side");
    world.animators.setState(world.hero, "idle");
    CHECK((world.shows("idle_side", 0, 0s) && world.get<Sprite>(world.hero).flipX));
    world.animators.setFloat(world.hero, "x", 1);
    world.after(10ms);
    CHECK((world.shows("idle_side", 0, 10ms) && !world.get<Sprite>(world.hero).flipX));
}

AnimatorControllerDef gaitController() {
    return {.parameters = {{"speed"}},
            .initialState = "go",
            .states = {{.name = "go", .motion = AnimatorBlend1D{"speed", {{0, "walk"}, {1, "run"}}, true}}}};
}

TEST_CASE("A blend takes back a clip that the game assigns") {
    AnimatorWorld world{gaitController()};
    world.tick(3);
    world.player().clip = "run";
    world.tick();
    CHECK(world.player().clip == "walk");
}

TEST_CASE("keepPhase holds for clips of many hours") {
    AnimatorWorld world{gaitController()};
    world.anim.sprites.registerClip(rowClip("walk", 8, 1h));
    world.anim.sprites.registerClip(rowClip("run", 16, 1h));
    world.after(0s);
    world.animators.setFloat(world.hero, "speed", 1);
    world.after(5h + 15min);
    CHECK(world.shows("run", 10, 30min));
}

TEST_CASE("The direction at rest outlives a coarser blend and a new controller") {
    const auto blend = [](std::vector<AnimatorDirection> directions) {
        return AnimatorDirectionalBlend{"x", "y", std::move(directions)};
    };
    AnimatorControllerDef def{
        .parameters = {{"x"}, {"y"}},
        .initialState = "fine",
        .states = {{.name = "fine", .motion = blend({{{1, 0}, "east"}, {{0, 1}, "south"}, {{1, 1}, "southeast"}})},
                   {.name = "coarse", .motion = blend({{{1, 0}, "east"}, {{0, 1}, "south"}})}}};
    AnimatorWorld world{def};
    for (const float value : {1.f, 0.f}) {
        world.animators.setFloat(world.hero, "x", value);
        world.animators.setFloat(world.hero, "y", value);
        world.tick();
    }
    world.animators.setState(world.hero, "coarse");
    def.parameters.push_back({"z"});
    world.animators.registerController("hero", def);
    world.animators.setState(world.hero, "fine");
    CHECK(world.player().clip == "southeast");
}

} // namespace
} // namespace kineo::test
