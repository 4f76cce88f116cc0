#include "animator_world.hpp"

#include <limits>

namespace kineo::test {
namespace {

TEST_CASE("A new state shows its first frame, and fires its events, in the update that enters it") {
    AnimatorWorld world{fighterController()};
    SpriteAnimClip move = rowClip("move", 3, ticks(3));
    move.frames[1].duration = ticks(2);
    move.frames[2].duration = ticks(5);
    move.events = {{0, "go"}};
    world.anim.sprites.registerClip(move);
    CHECK(world.after(ticks(1)) == "+idle!idle");
    world.tick(8);
    world.animators.setTrigger(world.hero, "go");
    CHECK(world.after(ticks(1)) == "-idle+move!go");
    CHECK(world.shows("move", 0, 0s));
    std::string frames;
    for (int tick = 11; tick < 20; ++tick) {
        frames += world.after(ticks(1));
        frames += std::to_string(world.cell(world.hero));
    }
    CHECK(frames == "001122222");
    CHECK(world.after(ticks(1)) == "-move+idle!idle");
}

TEST_CASE("There is one transition per update, and a trigger waits for it") {
    AnimatorWorld world{fighterController()};
    world.animators.setTrigger(world.hero, "go");
    world.animators.setTrigger(world.hero, "hit");
    CHECK(world.after(0s) == "+idle-idle+hurt!hurt");
    world.after(1s);
    CHECK(world.state() == "idle");
    world.after(0s);
    CHECK(world.state() == "move");
}

TEST_CASE("Exit time holds at the end of a lap, and not in a pause") {
    AnimatorControllerDef def = fighterController();
    def.states[0].transitions = {{.to = "move", .conditions = {{"speed", AnimatorOp::Gt, 5}}, .hasExitTime = true}};
    AnimatorWorld world{def};
    world.after(0s);
    world.after(600ms);
    world.animators.setFloat(world.hero, "speed", 6); // too late for that lap
    world.after(0s);
    world.anim.sprites.stop(world.hero);
    world.after(1s);
    world.player().playing = true;
    world.tick(35);
    CHECK(world.state() == "idle");
    world.tick();
    CHECK(world.state() == "move");
}

TEST_CASE("A transition to the current state restarts it only if it used a trigger or an exit time") {
    AnimatorWorld world{fighterController()};
    world.anim.sprites.registerClip(rowClip("hurt", 20, ticks(1)));
    for (int tick = 0; tick <= 28; ++tick) {
        if (tick == 0 || tick == 8) world.animators.setTrigger(world.hero, "hit");
        world.tick();
        CHECK(world.state() == (tick < 28 ? "hurt" : "idle"));
    }
    world.log.clear();
    world.animators.setBool(world.hero, "dead", true);
    world.tick(10);
    world.animators.setTrigger(world.hero, "hit");
    world.tick(90);
    CHECK(world.log == "-idle+dead!dead");
    CHECK(world.player().finished);
}

TEST_CASE("setState acts at once and leaves the update its transition") {
    AnimatorWorld world{fighterController()};
    world.animators.setState(world.hero, "move");
    CHECK((world.state() == "move" && world.shows("move", 0, 0s) && world.log == "+move"));
    CHECK(world.after(600ms) == "!move-move+idle!idle");
    world.animators.setState(world.hero, "mvoe");
    CHECK(world.reported("unknown state 'mvoe'; did you mean 'move'?"));
    CHECK(world.state() == "idle");
}

TEST_CASE("A window limits a transition to some frames, and a lifetime buffers a trigger") {
    AnimatorControllerDef def = fighterController();
    def.states[1].transitions.push_back(onTrigger("hurt", "go"));
    def.states[1].transitions.back().window = FrameWindow{2, 3}; // ticks 12 to 23
    const auto cancels = [&](int pressedAfter, std::optional<Time> lifetime) {
        AnimatorWorld world{def};
        world.animators.setState(world.hero, "move");
        world.tick(pressedAfter);
        world.animators.setTrigger(world.hero, "go", ticks(1));
        world.animators.setTrigger(world.hero, "go", lifetime);
        world.tick(30 - pressedAfter);
        return world.state() == "hurt";
    };
    CHECK(cancels(0, std::nullopt));
    CHECK(!cancels(7, ticks(4)));
    CHECK(cancels(8, ticks(4)));
    CHECK(cancels(22, Time{}));
    CHECK(!cancels(23, std::nullopt));
}

TEST_CASE("Parameters start at their defaults, and misuse changes nothing") {
    AnimatorWorld world{fighterController()};
    const std::uint64_t unbound = world.anim.checksum();
    CHECK(world.animators.getFloat(world.hero, "speed") == 3);
    CHECK((!world.animators.getBool(world.hero, "dead") && world.state() == "idle"));
    CHECK(world.anim.checksum() == unbound);
    world.animators.setTrigger(world.hero, "go");
    world.animators.resetTrigger(world.hero, "go");
    world.tick();
    CHECK((world.state() == "idle" && world.errors.empty()));

    const std::uint64_t before = world.anim.checksum();
    world.animators.setFloat(world.hero, "sped", 1);
    world.animators.setFloat(world.hero, "dead", 1);
    world.animators.setFloat(world.hero, "speed", std::numeric_limits<float>::quiet_NaN());
    world.animators.setTrigger(world.hero, "go", -1s);
    CHECK(world.anim.checksum() == before);
    world.animators.setBool(world.spawn(), "dead", true);
    for (const char* text :
         {"'sped'; did you mean 'speed'", "'dead' is a bool", "finite value", "lifetime", "missing: Animator"}) {
        CHECK(world.reported(text));
    }
}

TEST_CASE("A controller holds 16 floats, 64 bools and 64 triggers") {
    AnimatorControllerDef def{.initialState = "a", .states = {{.name = "a"}, {.name = "b"}}};
    for (int i = 0; i < 64; ++i) {
        if (i < 16) def.parameters.push_back({"f" + std::to_string(i)});
        def.parameters.push_back({"b" + std::to_string(i), AnimatorParamType::Bool});
        def.parameters.push_back({"t" + std::to_string(i), AnimatorParamType::Trigger});
    }
    def.states[0].transitions = {
        {.to = "b",
         .conditions = {{"f15", AnimatorOp::Eq, 2}, {"b63", AnimatorOp::True}, {"t63", AnimatorOp::Trigger}}}};
    AnimatorWorld world{def};
    world.animators.setFloat(world.hero, "f15", 2);
    world.animators.setTrigger(world.hero, "t63", 1s);
    world.tick(3);
    CHECK(world.state() == "a");
    world.animators.setBool(world.hero, "b63", true);
    world.tick();
    CHECK(world.state() == "b");
    def.parameters.push_back({"one more"});
    CHECK(!world.animators.registerController("hero", def));
}

TEST_CASE("A disabled animator decides nothing") {
    AnimatorWorld world{fighterController()};
    world.tick();
    world.get<Animator>(world.hero).enabled = false;
    world.animators.setTrigger(world.hero, "go", ticks(1));
    CHECK(world.after(100ms).empty());
    world.get<Animator>(world.hero).enabled = true;
    CHECK(world.after(0s) == "-idle+move!move");
}

TEST_CASE("State handlers may destroy, set states and replace the controller") {
    AnimatorWorld world{fighterController()};
    world.tick();
    SECTION("set states") {
        world.animators.onStateEnter([&](TestEntity entity, const std::string& path) {
            AnimatorControllerDef def = fighterController();
            def.states[0].speed = 2;
            world.animators.registerController("hero", def);
            if (path == "move") world.animators.setState(entity, "hurt");
        });
        world.animators.setTrigger(world.hero, "go");
        CHECK(world.after(0s) == "-idle+move-move+hurt");
    }
    SECTION("for ever") {
        world.animators.onStateEnter(
            [&](TestEntity entity, const std::string&) { world.animators.setState(entity, "idle"); });
        world.animators.setState(world.hero, "move");
        CHECK(world.reported("handlers keep causing events"));
    }
    SECTION("destroy") {
        world.animators.onStateExit([&](TestEntity entity, const std::string&) { world.registry.destroy(entity); });
        world.animators.setTrigger(world.hero, "go");
        CHECK(world.after(0s) == "-idle");
    }
}

/// Records what it is asked, and knows every animation but "nope".
struct RecordingSpine final : BasicSpineDriver<TestEntity> {
    std::string calls;
    bool done = false;

    Result<void> play(TestEntity /*entity*/, std::string_view animation, bool loop, float /*speed*/) override {
        if (animation == "nope") return Error{"unknown animation 'nope'"};
        calls += std::string{animation} + (loop ? "*" : ".");
        return {};
    }
    void stop(TestEntity /*entity*/) override { calls += '|'; }
    bool completed(TestEntity /*entity*/) override { return std::exchange(done, false); }
};

TEST_CASE("A Spine state calls the driver on entry, and leaves the SpriteAnimator alone") {
    AnimatorWorld world{{.initialState = "a",
                         .states = {{.name = "a",
                                     .motion = AnimatorSpineMotion{"jump", false},
                                     .transitions = {{.to = "b", .hasExitTime = true}}},
                                    {.name = "b", .motion = AnimatorSpineMotion{"run"}},
                                    {.name = "c", .motion = AnimatorSpineMotion{"nope"}}}}};
    RecordingSpine driver;
    world.anim.setSpineDriver(&driver);
    world.tick(5);
    CHECK(driver.calls == "jump.");
    driver.done = true;
    world.tick(5);
    CHECK((driver.calls == "jump.run*" && !world.has<SpriteAnimator>(world.hero)));
    world.animators.setState(world.hero, "c");
    CHECK(world.reported("state 'c': unknown animation 'nope'"));
    world.anim.setSpineDriver(nullptr);
    world.animators.setState(world.hero, "a");
    CHECK(world.reported("setSpineDriver"));
}

TEST_CASE("An exit time back into the same state plays it again") {
    AnimatorControllerDef def = fighterController();
    def.initialState = "move";
    def.states[1].transitions[0].to = "move";
    AnimatorWorld world{def};
    world.after(0s);
    CHECK(world.after(600ms) == "-move+move!move");
    CHECK(world.shows("move", 0, 0s));
}

TEST_CASE("A clip that a handler replays as it finishes has not reached its exit time") {
    AnimatorWorld world{fighterController()};
    world.animators.setState(world.hero, "move");
    world.anim.sprites.onFinished([&](TestEntity) { world.player().playing = true; });
    world.after(600ms);
    CHECK(world.state() == "move");
}

TEST_CASE("A new controller calls the Spine driver again only if the state's animation changed") {
    AnimatorControllerDef def{.initialState = "a",
                              .states = {{.name = "a", .motion = AnimatorSpineMotion{"hop", false}}}};
    AnimatorWorld world{def};
    RecordingSpine driver;
    world.anim.setSpineDriver(&driver);
    for (const char* animation : {"hop", "hop", "skip"}) {
        def.parameters.push_back({"p" + std::to_string(def.parameters.size())});
        def.states[0].motion = AnimatorSpineMotion{animation, false};
        world.animators.registerController("hero", def);
        world.tick();
    }
    CHECK(driver.calls == "hop.skip.");
}

} // namespace
} // namespace kineo::test
