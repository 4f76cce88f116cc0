#include "script_files.hpp"
#include "support/shared.hpp"
#include "support/world.hpp"

#include <kineo/io/machine_file.hpp>

#include <limits>
#include <random>

namespace kineo::test {
namespace {

TEST_CASE("A state machine file gives every part, and is saved as it was", "[fsm]") {
    const MachineState guard{.name = "Guard",
                             .onEnter = {"spriteAnim.play", "idle"},
                             .onUpdate = {"look"},
                             .transitions = {{.to = "Flee", .guards = {{"hp", GuardOp::Le, 0.25, R"({"note":1})"}}},
                                             {"Flee",
                                              "scare",
                                              "alone",
                                              {{"brave", GuardOp::Falsy}, {"team", GuardOp::Neq, "red"}},
                                              R"({"label":"eek"})"}},
                             .position = Vec2{80.5f, -110},
                             .extra = R"({"colour":"blue"})"};
    const MachineAction shout{"shout", "", {{"loud", true}, {"times", 3}, {"words", "help"}}, R"({"disabled":false})"};
    MachineDef expected{"Guard", {guard, {.name = "Flee", .onExit = shout}}, R"({"view":{"zoom":2}})"};
    const std::string kept = scriptText("all.esfsm");
    CHECK(*io::parseMachine(kept) == expected);

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("kineo-" + std::to_string(std::random_device{}()) + ".esfsm");
    REQUIRE(io::saveMachine(path, expected));
    CHECK(*io::loadMachine(path) == expected);
    CHECK_FALSE(io::saveMachine(path, {"nowhere"}));
    expected.states[1].onExit.params["times"] = std::numeric_limits<double>::infinity();
    CHECK_FALSE(io::saveMachine(path, expected));
    CHECK(sameDocument(scriptText(path), kept));
    std::filesystem::remove(path);
}

TEST_CASE("A broken state machine file is refused with the place and the cause", "[fsm]") {
    const auto state = [](const std::string& members) {
        return R"({"initial":"a","states":[{"name":"a",)" + members + "}]}";
    };
    checkRefusals(
        io::parseMachine,
        {{"[]", "expected an object"},
         {R"({"initial":"a"})", "states: it is missing"},
         {R"({"initial":"b","states":[{"name":"a"}]})", "initial: unknown state 'b'"},
         {state(R"("onEnter":3)"), "states[0].onEnter: expected a string"},
         {state(R"("onExit":{"name":"x","params":{"p":[]}})"),
          "states[0].onExit.params.p: expected a string, a number"},
         {state(R"("transitions":[{"to":"nowhere"}])"), "state 'a': a transition goes to unknown state 'nowhere'"},
         {state(R"("transitions":[{"to":"a","guard":{"key":"k","op":"=<"}}])"), "guard.op: expected one of =="}});
}

TEST_CASE("The reference enemy patrols and chases", "[fsm]") {
    const auto path = sharedPath("corpus/estella/enemy-ai/enemy.esfsm");
    if (!path) return;
    const MachineDef machine = *io::loadMachine(*path);
    CHECK(sameDocument(*io::serializeMachine(machine), scriptText(std::filesystem::absolute(*path))));

    World world;
    auto& machines = world.anim.machines;
    CHECK_FALSE(machines.registerMachine("enemy", machine));
    CHECK(world.reported("unknown condition 'seesPlayer'"));
    float player = 100;
    machines.registerCondition("seesPlayer", [&](TestEntity enemy) { return player - world.x(enemy) < 50; });
    machines.registerCondition("lostPlayer", [&](TestEntity enemy) { return player - world.x(enemy) > 80; });
    machines.registerAction("chase", [&](TestEntity enemy) { world.x(enemy) += 1; });
    REQUIRE(machines.registerMachine("enemy", machine));

    const TestEntity enemy = world.spawn(StateMachineAgent{"enemy"});
    world.tick(5);
    CHECK((machines.currentState(enemy) == "Patrol" && world.x(enemy) == 0));
    player = 40;
    world.tick(5);
    CHECK((machines.currentState(enemy) == "Chase" && world.x(enemy) == 4));
    player = 200;
    world.tick(5);
    CHECK((machines.currentState(enemy) == "Patrol" && world.x(enemy) == 4));
}

} // namespace
} // namespace kineo::test
