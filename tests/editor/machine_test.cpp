#include "editor/documents/machine_player.hpp"
#include "editor/documents/problems.hpp"
#include "editor/fixtures.hpp"

#include <kineo/io/machine_file.hpp>
#include <kineo/io/watcher.hpp>
#include <kineo/systems.hpp>

namespace kineo::test {
namespace {

/// Idle, run and attack, made with the commands that the canvas uses.
MachineDef wiredMachine() {
    MachineDef machine;
    for (const std::string clip : {"idle", "run", "attack"}) REQUIRE(addClipState(machine, clip, clip, {}));
    for (const auto& [from, to] : {std::pair{0, 1}, {1, 0}, {0, 2}, {2, 0}})
        REQUIRE(addMachineTransition(machine, from, to, from == 2));
    REQUIRE(updateMachineTransition(machine, 0, 0, {.to = "run", .guards = {{"speed", GuardOp::Gt, 0.1}}}));
    REQUIRE(updateMachineTransition(machine, 1, 0, {.to = "idle", .guards = {{"speed", GuardOp::Le, 0.1}}}));
    REQUIRE(updateMachineTransition(machine, 0, 1, {.to = "attack", .trigger = "hit"}));
    return machine;
}

KnownClips wiredClips() {
    KnownClips clips;
    for (const std::string name : {"idle", "run", "attack"})
        clips[name].clip = {.name = name, .frames = {{.texture = name, .duration = 0.5}}, .loop = name != "attack"};
    return clips;
}

TEST_CASE("idle, run and attack play in the preview, which says why it is where it is") {
    MachineDef machine = wiredMachine();
    MachinePlayer player;
    for (const auto& [name, known] : wiredClips()) player.loadClip(known.clip);
    REQUIRE(player.load(machine));
    CHECK((player.state() == "idle" && player.clipName() == "idle" && !player.status().last));

    const MachineInput speed = inputsOf(machine).at(0);
    player.set(speed, 1);
    player.update(0.1);
    player.setTrigger("hit", true);
    player.update(0.1);
    CHECK(player.clipName() == "run");
    CHECK(player.status().triggers == std::vector<std::string>{"hit"});
    CHECK(player.status().last.value().reason == "speed > 0.1");

    player.set(speed, 0);
    player.update(0.1);
    player.update(0.1);
    const PreviewStatus status = player.status();
    CHECK((player.clipName() == "attack" && status.triggers.empty()));
    CHECK((status.last->source == MachinePath{0} && status.last->index == 1));

    SECTION("the attack ends by itself") {
        for (int step = 0; step < 7; ++step) player.update(0.1);
        CHECK(player.state() == "idle");
    }
    SECTION("a new action shows at once, and a faulty one leaves the last good machine playing") {
        REQUIRE(setAction(machine, 2, 0, {"property.set", "Sprite.color.a=0.5"}));
        REQUIRE(player.load(machine));
        CHECK(player.sprite().color.a == 0.5f);
        REQUIRE(setAction(machine, 2, 0, {"property.set", "Sprite.colour.a=0.5"}));
        CHECK_FALSE(player.load(machine));
        CHECK(player.state() == "attack");
    }
    SECTION("the game's own actions show their names, and its conditions are set by hand") {
        REQUIRE(setAction(machine, 2, 2, {"shout"}));
        REQUIRE(updateMachineTransition(machine, 2, 0, {.to = "idle", .condition = "tired"}));
        REQUIRE(player.load(machine));
        CHECK(player.update(1.0).empty());
        player.set({"tired", MachineInput::Kind::Condition}, true);
        CHECK(player.update(0.1) == std::vector<std::string>{"shout"});
        CHECK(player.state() == "idle");
    }
}

TEST_CASE("each problem of a state machine is laid at its state") {
    MachinePlayer player;
    const auto problemsOf = [&](const MachineDef& machine) {
        return findProblems(machine, wiredClips(), [&](const MachineAction& action) { return player.faultOf(action); });
    };
    CHECK(problemsOf(wiredMachine()).empty());
    struct Case {
        History<MachineDef>::Edit edit;
        int state;
        const char* words;
        bool error;
    };
    const Case cases[] = {
        {[](MachineDef& def) {
             return setAction(def, 1, 1, {"property.set", "Sprite.colour.a=1"});
         },
         1, "colour", true},
        {[](MachineDef& def) { return setAction(def, 1, 2, {"shout"}); }, 1, "must register", false},
        {[](MachineDef& def) { return addMachineTransition(def, 1, 2, true); }, 1, "never ends", false},
        {[](MachineDef& def) { return addMachineTransition(def, 2, 1, false); }, 2, "at once", false},
        {[](MachineDef& def) {
             return removeTransition(def, {{}, 0}, 1);
         },
         2, "no transition leads here", false}};
    for (const Case& each : cases) {
        MachineDef machine = wiredMachine();
        REQUIRE(each.edit(machine));
        const std::vector<Problem> problems = problemsOf(machine);
        REQUIRE(problems.size() == 1);
        INFO(problems[0].message);
        CHECK((problems[0].node == MachinePath{each.state} && problems[0].error == each.error));
        CHECK(problems[0].message.find(each.words) != std::string::npos);
    }
}

TEST_CASE("a saved state machine is all that a game has to load, from whatever folder") {
    const Scratch folder;
    const auto run = openAs<ClipDocument>(BlockSheet{}.save(folder / "sheet.png"));
    addCells(*run, 2, 3);
    REQUIRE(run->saveAs(folder / "art/run.esanim"));
    MachineDef wired = wiredMachine();
    REQUIRE(setAction(wired, 1, 0, {playAction, "run.esanim"}));
    REQUIRE(makeInitial(wired, {{}, 1}));
    MachineDocument document{wired, folder / "art/a.esfsm", "New state machine"};
    REQUIRE(document.saveAs(folder / "game/hero.esfsm"));
    const std::vector<std::string> clips = clipNamesOf(openAs<MachineDocument>(document.path())->data());
    CHECK(clips == std::vector<std::string>{"../art/run.esanim", "attack", "idle"});

    Registry registry;
    Systems anim{registry};
    io::Watcher watcher{anim};
    REQUIRE(watcher.watch(document.path()).error().message.empty());
    const Entity hero = registry.create();
    registry.emplace<Sprite>(hero);
    registry.emplace<SpriteAnimator>(hero);
    registry.emplace<StateMachineAgent>(hero, StateMachineAgent{.fsm = "hero"});
    anim.machines.setValue(hero, "speed", 1);
    anim.update(0.01);
    CHECK(registry.get<Sprite>(hero).rect == IntRect{32, 0, 16, 16});
    CHECK_FALSE(newMachine(folder / "")->saveAs(folder / "empty.esfsm"));
}

TEST_CASE("no edit makes a state machine that can't be saved") {
    std::mt19937 dice{7};
    const auto pick = [&](int size) { return static_cast<int>(dice() % static_cast<unsigned>(size + 2)) - 1; };
    const std::string names[] = {"", "idle", "run", "a b", "1"};
    History<MachineDef> history{wiredMachine()};
    for (int step = 0; step < 400; ++step) {
        const int states = count(history.data().states), state = pick(states), other = pick(states), index = pick(1);
        const std::string& name = at(names, pick(3) + 1);
        const MachineGuard guard{name, GuardOp::Lt, index < 0 ? MachineValue{} : parseValue(name)};
        static_cast<void>(history.apply("Edit", [&](MachineDef& def) -> Result<void> {
            switch (pick(6)) {
            case 0: return renameState(def, {{}, state}, name);
            case 1: return removeState(def, {{}, state});
            case 2: return addMachineTransition(def, state, other, false);
            case 3: return updateMachineTransition(def, state, index, {.to = "run", .guards = {guard}});
            case 4: return redirectTransition(def, {{}, state}, index, other);
            case 5: return setAction(def, state, 1, {name, name, {{name, 1}}});
            case 6: return duplicateState(def, {{}, state});
            default: return addClipState(def, name, "", {});
            }
        }));
        if (!history.data().states.empty()) REQUIRE(io::serializeMachine(history.data()).error().message.empty());
    }
}

TEST_CASE("a value is shown as it would be typed") {
    for (const MachineValue& value : std::vector<MachineValue>{true, 0.1, -3, "sword", "3", "true", "", "\"q\""})
        CHECK((parseValue(valueText(value)) == value));
    CHECK(parseValue("3").type() == MachineValue::Type::Number);
}

} // namespace
} // namespace kineo::test
