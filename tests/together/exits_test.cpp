// Exit times, cancel windows and buffered triggers, at any frame rate and under hit-stop.
#include "../animator/animator_world.hpp"

namespace kineo::test {
namespace {

AnimatorControllerDef swingController(AnimatorTransition way) {
    return {.parameters = {{"go", AnimatorParamType::Trigger}, {"done", AnimatorParamType::Bool}},
            .initialState = "swing",
            .states = {{.name = "swing", .motion = AnimatorClip{"swing"}, .transitions = {std::move(way)}},
                       {.name = "idle", .motion = AnimatorClip{"idle"}}}};
}

TEST_CASE("A loop that is left at its exit time fires nothing from the lap that it never shows") {
    for (const Time dt : {Time{600ms}, Time{650ms}, Time{5s}}) {
        AnimatorWorld world{swingController({.to = "idle", .hasExitTime = true, .carryTime = false})};
        int laps = 0;
        world.anim.sprites.onLap([&](TestEntity) { ++laps; });
        world.after(0s);
        CHECK(world.after(dt) == "-swing+idle!idle");
        CHECK((laps == 1 && world.anim.sprites.events().size() == 1));
    }
}

TEST_CASE("Whether the next lap fires depends on what the animator then does") {
    const AnimatorTransition whenDone{.to = "idle", .conditions = {{"done", AnimatorOp::True}}, .hasExitTime = true};
    AnimatorWorld world{swingController(whenDone)};
    world.after(0s);
    CHECK(world.after(650ms) == "!swing");
    SECTION("a handler of the lap lets it leave") {
        world.anim.sprites.onLap([&](TestEntity hero) { world.animators.setBool(hero, "done", true); });
        CHECK(world.after(650ms) == "-swing+idle!idle");
    }
    SECTION("a later handler keeps it from leaving") {
        world.animators.setBool(world.hero, "done", true);
        world.anim.tweens.delay(0s).onComplete([&] { world.animators.setBool(world.hero, "done", false); });
        CHECK(world.after(650ms) == "!swing");
    }
}

TEST_CASE("A window holds if playback was inside it at any time in the update") {
    const auto cancels = [](int frame, Time before, Time dt, float speed = 1) {
        AnimatorControllerDef def = swingController(onTrigger("idle", "go"));
        def.states[0].transitions[0].window = FrameWindow{frame, frame};
        def.states[0].speed = speed;
        AnimatorWorld world{def};
        world.after(0s);
        world.after(before);
        world.animators.setTrigger(world.hero, "go");
        world.after(dt);
        return world.state() == "idle";
    };
    CHECK((cancels(2, 0s, 450ms) && !cancels(5, 0s, 450ms)));
    CHECK((cancels(2, 250ms, 100ms) && !cancels(1, 250ms, 100ms)));
    CHECK((cancels(5, 450ms, 300ms) && cancels(0, 450ms, 300ms) && !cancels(2, 450ms, 300ms)));
    CHECK((cancels(4, 0s, 350ms, -1) && !cancels(1, 0s, 350ms, -1)));
    CHECK(cancels(1, 250ms, 1h));
}

TEST_CASE("A trigger's lifetime waits for as long as its entity is held") {
    using Hold = void (*)(AnimatorWorld&);
    const Hold holds[] = {[](AnimatorWorld&) {},
                          [](AnimatorWorld& world) { world.anim.sprites.freeze(world.hero, 255ms); },
                          [](AnimatorWorld& world) { world.anim.time.freeze(world.hero, 255ms); },
                          [](AnimatorWorld& world) { world.anim.time.setScale(0.25f); }};
    for (const Hold hold : holds) {
        for (const Time lifetime : {Time{80ms}, Time{110ms}}) {
            AnimatorControllerDef def = swingController(onTrigger("idle", "go"));
            def.states[0].transitions[0].window = FrameWindow{1, 1};
            AnimatorWorld world{def};
            world.after(0s);
            hold(world);
            world.animators.setTrigger(world.hero, "go", lifetime);
            CHECK(world.animators.pendingTriggers(world.hero) == std::vector<std::string>{"go"});
            for (int i = 0; i < 60; ++i) world.after(10ms);
            CHECK((world.state() == "idle") == (lifetime > Time{100ms}));
            CHECK(world.animators.pendingTriggers(world.hero).empty());
        }
    }
}

TEST_CASE("With nothing playing, the exit time has come") {
    AnimatorControllerDef def = swingController({.to = "idle", .hasExitTime = true});
    def.states[0].motion = {};
    AnimatorWorld bare{def}, empty{def}, busy{def};
    empty.add(empty.hero, SpriteAnimator{});
    busy.add(busy.hero, SpriteAnimator{.clip = "idle"});
    for (AnimatorWorld* world : {&bare, &empty, &busy}) world->tick(2);
    CHECK((bare.state() == "idle" && empty.state() == "idle" && busy.state() == "swing"));
}

TEST_CASE("With carryTime, a repeated state keeps its pace and its root motion at any rate") {
    for (const int rate : {30, 60, 144}) {
        for (const bool loop : {false, true}) {
            AnimatorControllerDef def = swingController({.to = "swing", .hasExitTime = true, .carryTime = true});
            def.states[0].loop = loop;
            AnimatorWorld world{def};
            SpriteAnimClip clip = rowClip("swing", 3, 70ms);
            for (SpriteAnimFrame& frame : clip.frames) frame.move = {7, 0};
            clip.events = {{0, "swing"}};
            world.anim.sprites.registerClip(clip);
            world.add(world.hero, RootMotion{});
            world.after(0s);
            for (int i = 0; i < 10 * rate; ++i) world.anim.update(Time::frames(1, rate));
            CHECK(std::count(world.log.begin(), world.log.end(), '!') == 48);
            CHECK((world.anim.sprites.time(world.hero) == Time{130ms} && world.x(world.hero) == Approx(1000)));
        }
    }
}

TEST_CASE("An animator says why it is in its state, and a restore brings that back") {
    AnimatorControllerDef def = fighterController();
    def.states[1].motion = AnimatorBlend1D{"speed", {{5, "run"}, {0, "move"}}};
    AnimatorWorld world{def};
    world.tick();
    CHECK((!world.animators.lastTransition(world.hero) && !world.animators.blendStop(world.hero)));
    world.animators.setTrigger(world.hero, "go");
    world.after(0s);
    world.after(150ms);
    CHECK((world.animators.blendStop(world.hero) == 1U && world.animators.progress(world.hero) == 0.25f));
    Snapshot saved;
    world.anim.save(saved);
    world.animators.setState(world.hero, "dead");
    CHECK(!world.animators.lastTransition(world.hero));
    world.anim.restore(saved);
    const std::optional<TakenTransition> last = world.animators.lastTransition(world.hero);
    REQUIRE(last);
    CHECK((last->from == "idle" && last->to == "move" && *last->transition == onTrigger("move", "go")));
}

} // namespace
} // namespace kineo::test
