// Skeletons under animators, timelines, state machines and time groups.
#include "test_rigs.hpp"

using namespace kineo;
using namespace kineo::test;

namespace {

/// A blend of "still", "walk" and "run" by "pace", and a "swing" on "go" that fades back.
AnimatorControllerDef strideController() {
    const AnimatorBlend1D stride{.parameter = "pace", .thresholds = {{0, "still"}, {1, "walk"}, {2, "run"}}};
    return {.parameters = {{"pace", AnimatorParamType::Float}, {"go", AnimatorParamType::Trigger}},
            .initialState = "move",
            .states = {{.name = "move",
                        .motion = stride,
                        .transitions = {{.to = "swing", .conditions = {{"go", AnimatorOp::Trigger}}}}},
                       {.name = "swing",
                        .motion = AnimatorClip{"swing"},
                        .loop = false,
                        .transitions = {{.to = "move", .hasExitTime = true, .fade = 100ms}}}}};
}

struct AnimatedRig : RigWorld {
    explicit AnimatedRig(const AnimatorControllerDef& controller = strideController()) {
        anim.animators.registerController("c", controller);
        add(hero, Animator{.controller = "c"});
        add(hero, RootMotion{});
    }

    void setPace(float pace) {
        anim.animators.setFloat(hero, "pace", pace);
        anim.update(0ms);
    }
};

} // namespace

TEST_CASE("a 1D blend mixes two of a rig's clips in phase", "[skeleton]") {
    AnimatedRig world;
    world.setPace(1.5f); // a lap takes 750 ms, and covers 75
    world.anim.update(1500ms);
    CHECK(world.x(world.hero) == Approx(150).margin(0.01));
    CHECK(world.heard == "step lap step lap ");

    world.setPace(1);
    world.anim.update(250ms);
    world.setPace(9);
    CHECK(world.skeletons.clip(world.hero) == "run");
    CHECK(world.skeletons.time(world.hero).seconds() == Approx(0.125).margin(0.001));

    world.setPace(0.25f); // a still pose has no time to keep, so the walk keeps it
    const float before = world.x(world.hero);
    world.anim.update(1s);
    CHECK(world.x(world.hero) - before == Approx(15).margin(0.01));
    CHECK((!world.has<SpriteAnimator>(world.hero) && world.errors.empty()));
}

TEST_CASE("an animator's transition fades a rig", "[skeleton]") {
    AnimatedRig world;
    world.anim.animators.setTrigger(world.hero, "go");
    world.tick(61);
    CHECK((world.heard == "hit finished " && world.anim.animators.currentState(world.hero) == "move"));
    CHECK(world.angle("arm") == 90);
    world.tick(3);
    CHECK(world.angle("arm") == 45);
}

TEST_CASE("a rig's loop that is left at its exit time fires and travels nothing more", "[skeleton]") {
    for (const bool carries : {false, true}) {
        AnimatedRig world{
            {.initialState = "beat",
             .states = {
                 {.name = "beat",
                  .motion = AnimatorClip{"beat"},
                  .transitions = {{.to = "run", .hasExitTime = true, .carryTime = carries}}},
                 {.name = "run", .motion = AnimatorClip{"run"}, .transitions = {{.to = "end", .hasExitTime = true}}},
                 {.name = "end", .motion = AnimatorClip{"still"}}}}};
        world.anim.update(0ms);
        world.anim.update(550ms);
        CHECK(world.heard == "first second last lap ");
        CHECK(world.skeletons.time(world.hero) == (carries ? Time{150ms} : Time{}));
        world.anim.update(600ms);
        CHECK(world.x(world.hero) == 90);
    }
}

TEST_CASE("a cancel window counts a rig's frames", "[skeleton]") {
    AnimatorControllerDef controller = strideController();
    controller.initialState = "swing";
    controller.states[1].transitions = {{.to = "move", .window = FrameWindow{31, 31}}};
    AnimatedRig world{controller};
    world.anim.update(0ms);
    world.anim.update(ticks(30));
    CHECK(world.anim.animators.currentState(world.hero) == "swing");
    world.anim.update(ticks(2));
    CHECK(world.anim.animators.currentState(world.hero) == "move");
}

TEST_CASE("a skeleton follows time scales and hit-stop", "[skeleton]") {
    RigWorld world;
    world.add(world.hero, RootMotion{});
    world.add(world.hero, TimeScale{0.5f});
    world.skeletons.play(world.hero, "walk");
    world.skeletons.play(world.hero, "raised", {.fade = 1s, .layer = 1});
    world.anim.time.freeze(world.hero, 200ms);
    world.anim.update(1s);
    CHECK((world.x(world.hero) == 24 && world.angle("arm") == 36));
}

TEST_CASE("a flipbook beside a rig is held by the rig's hit-stop, which counts once", "[skeleton]") {
    RigWorld world;
    world.anim.sprites.registerClip(rowClip("glow", 10, 100ms));
    world.add(world.hero, SpriteAnimator{.clip = "glow"});
    world.skeletons.play(world.hero, "walk");
    world.anim.sprites.freeze(world.hero, 200ms);
    world.anim.update(150ms);
    world.anim.update(350ms);
    CHECK(world.anim.sprites.time(world.hero) == 300ms);
    CHECK(world.skeletons.time(world.hero) == 300ms);
}

TEST_CASE("a timeline that gives a rig back leaves the frame of the flipbook beside it", "[skeleton]") {
    RigWorld world;
    world.anim.sprites.registerClip(rowClip("glow", 10, 100ms));
    world.anim.timelines.registerTimeline(
        "scene", {.duration = 1s, .tracks = {SpriteAnimTrack{.clip = "walk", .startTime = 100ms, .locked = true}}});
    world.add(world.hero, SpriteAnimator{.clip = "glow"});
    world.add(world.hero, TimelinePlayer{.timeline = "scene", .playing = true});
    world.anim.update(550ms);
    world.anim.timelines.setTime(world.hero, 0s);
    CHECK(world.cell(world.hero) == 5);
}

TEST_CASE("a timeline borrows a rig from its animator, alike under any slicing", "[skeleton]") {
    const TimelineDef scene{.duration = 1500ms, .tracks = {SpriteAnimTrack{.clip = "beat", .startTime = 610ms}}};
    for (const int slices : {1, 7, 72}) {
        INFO(slices);
        AnimatedRig world;
        world.setPace(1);
        world.anim.timelines.registerTimeline("scene", scene);
        world.add(world.hero, TimelinePlayer{.timeline = "scene", .playing = true});
        for (int slice = 0; slice < slices; ++slice) world.anim.update(Time::fromUnits(604'800 / slices));
        CHECK(world.heard == "step first second last lap first second ");
        CHECK(world.skeletons.time(world.hero) == Time{190ms});
        CHECK(world.x(world.hero) == Approx(36.6).margin(0.001));
        world.anim.update(300ms);
        CHECK((world.skeletons.clip(world.hero) == "walk" && world.errors.empty()));
    }
}

TEST_CASE("a locked track scrubs a rig, gives back what it had, and rests at its end", "[skeleton]") {
    RigWorld world;
    world.skeletons.play(world.hero, "beat");
    world.anim.update(150ms);
    world.anim.timelines.registerTimeline(
        "scene", {.duration = 1s, .tracks = {SpriteAnimTrack{.clip = "swing", .startTime = 200ms, .locked = true}}});
    world.add(world.hero, TimelinePlayer{.timeline = "scene"});
    world.anim.timelines.setTime(world.hero, 400ms);
    CHECK(world.angle("arm") == 18);
    world.anim.timelines.setTime(world.hero, 0ms);
    CHECK((world.skeletons.clip(world.hero) == "beat" && world.skeletons.time(world.hero) == Time{150ms}));

    world.anim.timelines.setTime(world.hero, 400ms);
    world.heard.clear();
    world.anim.timelines.play(world.hero);
    world.tick(90);
    CHECK((world.heard == "hit " && world.angle("arm") == 72));
    world.skeletons.play(world.hero, "swing");
    world.anim.update(100ms);
    CHECK(world.angle("arm") == 81);
}

TEST_CASE("a rig that is borrowed and given back within one update loses only the time between", "[skeleton]") {
    const SpriteAnimTrack swing{.clip = "swing", .startTime = 100ms, .locked = true};
    for (const int slices : {1, 2, 9}) {
        RigWorld world;
        world.skeletons.play(world.hero, "walk");
        world.anim.timelines.registerTimeline("scene", {200ms, WrapMode::PingPong, {swing}});
        world.add(world.hero, TimelinePlayer{.timeline = "scene", .playing = true});
        for (int slice = 0; slice < slices; ++slice) world.anim.update(std::chrono::milliseconds{360 / slices});
        CHECK(world.skeletons.clip(world.hero) == "walk");
        CHECK(world.skeletons.time(world.hero).seconds() == Approx(0.16).margin(1e-5));
    }
}

TEST_CASE("a rig that gets its clip back from a timeline in reverse plays the rest of that update", "[skeleton]") {
    AnimatedRig world;
    world.get<Animator>(world.hero).enabled = false; // so it will not play its state
    world.skeletons.play(world.hero, "walk");
    const SpriteAnimTrack swing{.clip = "swing", .startTime = 100ms, .locked = true};
    world.anim.timelines.registerTimeline("scene", {.duration = 1s, .tracks = {swing}});
    world.add(world.hero, TimelinePlayer{.timeline = "scene", .playing = true});
    world.anim.update(150ms);
    world.get<TimelinePlayer>(world.hero).speed = -1;
    world.anim.update(250ms);
    CHECK(world.skeletons.clip(world.hero) == "walk");
    CHECK(world.skeletons.time(world.hero).seconds() == Approx(0.3).margin(1e-5));
}

TEST_CASE("a rig mirrors though the game has just given its sprite animator a shorter clip", "[skeleton]") {
    RigWorld world;
    world.anim.sprites.registerClip(rowClip("long", 8, 100ms));
    world.anim.sprites.registerClip(rowClip("short", 2, 100ms));
    world.add(world.hero, SpriteAnimator{.clip = "long"});
    world.anim.update(750ms);
    world.get<SpriteAnimator>(world.hero).clip = "short";

    const AnimatorDirectionalBlend left{"x", "y", {{.direction = {-1, 0}, .clip = "walk", .flipX = true}}};
    world.anim.animators.registerController("side", {{{"x"}, {"y"}}, "go", {{.name = "go", .motion = left}}});
    world.add(world.hero, Animator{.controller = "side"});
    world.anim.animators.setState(world.hero, "go");
    CHECK(world.get<Sprite>(world.hero).flipX);
    world.anim.update(0s);
    CHECK(world.cell(world.hero) == 0);
}

TEST_CASE("a state machine plays a rig's clips, and waits for one to finish", "[skeleton]") {
    RigWorld world;
    world.anim.machines.registerMachine(
        "guard",
        {.initial = "walk",
         .states = {
             {.name = "walk", .onUpdate = {"spriteAnim.play", "walk"}, .transitions = {{"swing", "go"}}},
             {.name = "swing",
              .onEnter = {"spriteAnim.play", "swing"},
              .transitions = {{"swing", "again", "spriteAnim.finished"}, {"walk", "", "spriteAnim.finished"}}}}});
    world.add(world.hero, StateMachineAgent{.fsm = "guard"});
    world.add(world.hero, RootMotion{});
    world.tick(31); // the first update starts the walk, and the others do not rewind it
    CHECK(world.x(world.hero) == Approx(30).margin(0.01));

    world.anim.machines.setTrigger(world.hero, "go");
    world.anim.machines.setTrigger(world.hero, "again");
    world.tick(121);
    CHECK(world.heard == "step hit finished hit finished ");
    CHECK(world.anim.machines.currentState(world.hero) == "walk");
    CHECK((!world.has<SpriteAnimator>(world.hero) && world.errors.empty()));
}

TEST_CASE("a state machine's actions pause, resume and restart a rig's clip", "[skeleton]") {
    RigWorld world;
    const auto timeAfter = [&](const MachineAction& action) {
        world.anim.machines.runAction(world.hero, action);
        world.anim.update(100ms);
        return world.skeletons.time(world.hero);
    };
    CHECK(timeAfter({"spriteAnim.restart"}) == Time{}); // nothing plays yet
    CHECK(timeAfter({"spriteAnim.play", "swing"}) == Time{100ms});
    CHECK(timeAfter({"spriteAnim.stop", "walk"}) == Time{200ms});
    CHECK(timeAfter({"spriteAnim.stop"}) == Time{200ms});
    CHECK(timeAfter({"spriteAnim.play"}) == Time{300ms});
    CHECK(timeAfter({"spriteAnim.restart"}) == Time{100ms});
    CHECK(world.errors.empty());

    timeAfter({"spriteAnim.play", "swign"});
    REQUIRE(world.errors.size() == 1);
    CHECK(world.errors[0].find("did you mean 'swing'") != std::string::npos);
}
