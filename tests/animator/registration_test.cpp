#include "animator_world.hpp"

namespace kineo::test {
namespace {

/// The fighter's states, inside `depth` containers called "in".
AnimatorControllerDef nestedFighter(int depth) {
    AnimatorControllerDef def = fighterController();
    for (int level = 0; level < depth; ++level) {
        def.states = {
            {.name = "in", .motion = AnimatorSubMachine{def.initialState, def.states, def.anyStateTransitions}}};
        def.initialState = "in";
        def.anyStateTransitions.clear();
    }
    return def;
}

TEST_CASE("Registration names the state at fault, and keeps the old controller") {
    AnimatorWorld world{fighterController()};
    const std::pair<const char*, void (*)(AnimatorSubMachine&)> faults[] = {
        {"'in/idle': transition to unknown state 'in'",
         [](AnimatorSubMachine& machine) { machine.states[0].transitions[0].to = "in"; }},
        {"'in': unknown parameter 'x'",
         [](AnimatorSubMachine& machine) { machine.anyStateTransitions[0].conditions[0].param = "x"; }},
        {"'in': unknown initial state 'x'", [](AnimatorSubMachine& machine) { machine.initialState = "x"; }},
        {"'in/idle': two states", [](AnimatorSubMachine& machine) { machine.states.push_back({.name = "idle"}); }},
        {"'in/a/b': a state's name", [](AnimatorSubMachine& machine) { machine.states.push_back({.name = "a/b"}); }},
        {"'in/idle': parameter 'go' is a trigger",
         [](AnimatorSubMachine& machine) { machine.states[0].transitions[0].conditions[0].op = AnimatorOp::Gt; }},
        {"'in/move': the window",
         [](AnimatorSubMachine& machine) {
             machine.states[1].transitions[0].window = FrameWindow{3, 2};
         }},
        {"'in/move': the blend has no stops",
         [](AnimatorSubMachine& machine) { machine.states[1].motion = AnimatorBlend1D{"speed"}; }},
        {"'in/move': the direction",
         [](AnimatorSubMachine& machine) {
             machine.states[1].motion = AnimatorDirectionalBlend{"speed", "speed", {{{}, "a"}}};
         }},
    };
    for (const auto& [message, spoil] : faults) {
        AnimatorControllerDef def = nestedFighter(1);
        spoil(std::get<AnimatorSubMachine>(def.states[0].motion));
        CHECK(!world.animators.registerController("hero", def));
        CHECK(world.reported(message));
    }
    CHECK(*world.animators.getController("hero") == fighterController());
}

TEST_CASE("Sub-machines nest 32 deep") {
    AnimatorWorld world{nestedFighter(32)};
    world.animators.setTrigger(world.hero, "hit");
    world.tick();
    CHECK((world.player().clip == "hurt" && world.state().size() == 32 * 3 + 4));
    world.animators.setState(world.hero, "in/in");
    CHECK(world.player().clip == "idle");
    CHECK(!world.animators.registerController("deeper", nestedFighter(33)));
}

TEST_CASE("Replacing a controller keeps the state and the parameters whose names survive") {
    AnimatorWorld world{fighterController()};
    world.animators.setState(world.hero, "move");
    world.animators.setFloat(world.hero, "speed", 7);
    world.animators.setTrigger(world.hero, "go", 300ms);
    world.after(250ms);
    Snapshot saved;
    world.anim.save(saved);

    AnimatorControllerDef def = fighterController();
    std::reverse(def.states.begin(), def.states.end());
    def.parameters.insert(def.parameters.begin(),
                          {{"new", AnimatorParamType::Float, 1}, {"new trigger", AnimatorParamType::Trigger}});
    def.states[2].speed = 2;
    SECTION("under its name") {
        world.animators.registerController("hero", def);
    }
    SECTION("across a restore") {
        world.animators.registerController("hero", def);
        world.anim.restore(saved);
    }
    SECTION("by assigning another") {
        world.animators.registerController("other", def);
        world.get<Animator>(world.hero).controller = "other";
    }
    CHECK((world.animators.getFloat(world.hero, "speed") == 7 && world.animators.getFloat(world.hero, "new") == 1));
    CHECK(world.after(0s).empty());
    CHECK((world.state() == "move" && world.shows("move", 2, 50ms) && world.player().speed == 1));
    world.anim.save(saved);
    world.after(200ms);
    world.after(0s);
    CHECK(world.state() == "idle"); // the trigger ran out
    world.anim.restore(saved);
    world.animators.setState(world.hero, "idle");
    world.after(0s);
    CHECK(world.state() == "move"); // it had not yet
}

TEST_CASE("An entity whose state is gone starts over, and an unknown controller waits") {
    AnimatorWorld world{fighterController()};
    world.animators.setState(world.hero, "dead");
    AnimatorControllerDef def = fighterController();
    def.states.pop_back();
    def.anyStateTransitions.clear();
    world.animators.registerController("hero", def);
    CHECK(world.after(0s) == "!dead+idle!idle");

    const TestEntity early = world.spawn(Animator{.controller = "late"});
    world.tick(3);
    CHECK((world.errors.size() == 1 && world.reported("unknown controller 'late'")));
    world.animators.registerController("late", def);
    world.tick();
    CHECK(world.get<SpriteAnimator>(early).clip == "idle");
}

TEST_CASE("Tools can list a controller's clips and unreachable states") {
    AnimatorControllerDef def = nestedFighter(1);
    CHECK(unreachableStates(def).empty());
    std::get<AnimatorSubMachine>(def.states[0].motion).anyStateTransitions.pop_back();
    def.states.push_back({.name = "island", .motion = AnimatorClip{"idle"}, .transitions = {{.to = "in"}}});
    CHECK(unreachableStates(def) == std::vector<std::string>{"island", "in/hurt"});
    CHECK(clipsOf(def) == std::vector<std::string>{"idle", "move", "hurt", "dead"});
}

TEST_CASE("A parameter whose type changes starts at its new default") {
    AnimatorControllerDef def = fighterController();
    AnimatorWorld world{def};
    world.tick();
    def.parameters[3] = {"speed", AnimatorParamType::Bool, 1};
    world.animators.registerController("hero", def);
    CHECK(world.animators.getBool(world.hero, "speed"));
}

TEST_CASE("The asset hash sees the value in a condition") {
    const auto hashWith = [](float least) {
        AnimatorControllerDef def = fighterController();
        def.states[0].transitions[0].conditions.push_back({"speed", AnimatorOp::Gt, least});
        return AnimatorWorld{def}.anim.assetHash();
    };
    CHECK(hashWith(1) != hashWith(2));
}

} // namespace
} // namespace kineo::test
