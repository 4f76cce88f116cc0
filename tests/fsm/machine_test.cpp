#include "script.hpp"

#include <limits>

namespace kineo::test {
namespace {

TEST_CASE("An update enters, then takes one transition or else updates", "[fsm]") {
    Script script;
    REQUIRE(script.define({chatty("a", {{"b", "go"}}), chatty("b", {{"c"}, {"a"}}), chatty("c", {{"c", "again"}})}));
    script.anim.update(0s);
    CHECK((script.said.empty() && script.state().empty()));
    CHECK(script.step() == "+a a");
    CHECK(script.step() == "a");
    script.machines.setTrigger(script.hero, "again");
    script.machines.setTrigger(script.hero, "go");
    CHECK(script.step() == "-a +b");
    CHECK(script.state() == "b");
    CHECK(script.step() == "-b +c");
    CHECK(script.step() == "-c +c");
    CHECK(script.step() == "c");
    CHECK(script.errors.empty());
}

TEST_CASE("A trigger can be set before the first update, and waits for its condition and guards", "[fsm]") {
    Script script;
    int asked = 0;
    bool ready = false;
    script.machines.registerCondition("ready", [&](TestEntity) { return ++asked, ready; });
    script.machines.setTrigger(script.hero, "go");
    script.define({chatty("a", {{"b", "go", "ready", {{"armed"}, {"hp", GuardOp::Gt, 0}}}}), chatty("b")});
    CHECK(script.step() == "+a a");
    ready = true;
    script.machines.setValue(script.hero, "armed", true);
    CHECK(script.step() == "a");
    script.machines.setValue(script.hero, "hp", 3);
    script.machines.resetTrigger(script.hero, "go");
    CHECK(script.step() == "a");
    CHECK(asked == 2);
    script.machines.setTrigger(script.hero, "go");
    CHECK(script.step() == "-a +b");
}

TEST_CASE("Guards compare without converting, and order as numbers", "[fsm]") {
    struct Case {
        MachineValue held, wanted;
        std::string holds; ///< One letter for each of == != < <= > >= truthy falsy.
    };
    const std::vector<Case> cases{
        {1, 1.0, "y--y-yy-"},       {1, true, "-y-y-yy-"},
        {1, 2, "-yyy--y-"},         {0, -1, "-y--yy-y"},
        {false, false, "y--y-y-y"}, {"10", 9, "-y--yyy-"},
        {"0", 0, "-y-y-yy-"},       {"", 0, "-y-y-y-y"},
        {"red", "red", "y-----y-"}, {"red", "Red", "-y----y-"},
        {{}, 0, "-y-----y"},        {std::numeric_limits<double>::quiet_NaN(), 0, "-y-----y"}};
    Script script;
    for (const Case& each : cases) {
        script.machines.setValue(script.hero, "key", each.held);
        std::string holds;
        for (int op = 0; op < 8; ++op) {
            script.define(
                {{.name = "no", .transitions = {{.to = "yes", .guards = {{"key", GuardOp(op), each.wanted}}}}},
                 {"yes"}});
            script.get<StateMachineAgent>(script.hero) = {"brain"};
            script.tick();
            holds += script.state() == "yes" ? 'y' : '-';
        }
        CHECK(holds == each.holds);
    }
}

TEST_CASE("The blackboard gives back what it was given", "[fsm]") {
    Script script;
    const TestEntity bare = script.spawn();
    script.machines.setValue(bare, "mood", "a text too long to be stored in place");
    CHECK(script.machines.getValue(bare, "mood").text() == "a text too long to be stored in place");
    CHECK(script.machines.getValue(script.hero, "mood") == MachineValue{});
    script.machines.setValue(bare, "mood", {});
    CHECK(script.machines.getValue(bare, "mood").type() == MachineValue::Type::None);
    script.registry.destroy(bare);
    script.machines.setTrigger(bare, "go");
    CHECK(script.reported("setTrigger needs an entity that exists"));
}

TEST_CASE("A bad machine is refused by name, and the old one stays", "[fsm]") {
    Script script;
    script.define({chatty("Patrol")});
    const std::vector<std::pair<MachineDef, std::string>> cases{
        {{"patrol", {{"Patrol"}}}, "initial: unknown state 'patrol'; did you mean 'Patrol'?"},
        {{"a", {}}, "initial: unknown state 'a'"},
        {{"a", {{"a"}, {}}}, "states[1]: it needs a name"},
        {{"a", {{"a"}, {"a"}}}, "state 'a': another state has that name"},
        {{"a", {chatty("a", {{"somewhere far away"}})}},
         "state 'a': a transition goes to unknown state 'somewhere far away'"},
        {{"a", {{"a", {}, {}, {"spriteAnim.paly"}}}},
         "state 'a': unknown action 'spriteAnim.paly'; did you mean 'spriteAnim.play'?"},
        {{"a", {chatty("a", {{"a", "", "seesThePlayer"}})}}, "state 'a': unknown condition 'seesThePlayer'"},
        {{"a", {chatty("a", {{.to = "a", .guards = {{"hp", GuardOp::Lt}}}})}},
         "state 'a': guard 'hp' on the way to 'a' needs a value"},
        {{"a", {chatty("a", {{.to = "a", .guards = {{""}}}})}}, "state 'a': guard '' on the way to 'a' needs a key"},
        {{"a", {{"a", {"property.set", "Text.content=1"}}}},
         "state 'a': action 'property.set': unknown property 'Text.content'"},
        {{"a", {{"a", {"property.set", "Sprite.zIndex=top"}}}},
         "state 'a': action 'property.set': property 'Sprite.zIndex' needs a finite number"},
    };
    for (const auto& [machine, complaint] : cases) {
        INFO(complaint);
        script.errors.clear();
        CHECK_FALSE(script.machines.registerMachine("brain", machine));
        CHECK(script.reported("state machine 'brain': " + complaint));
    }
    CHECK(script.machines.getMachine("brain")->initial == "Patrol");
    CHECK(script.step() == "+Patrol Patrol");
}

TEST_CASE("An unknown machine is reported once and runs when it arrives; a disabled agent is frozen", "[fsm]") {
    Script script;
    script.tick(3);
    CHECK((script.errors.size() == 1 && script.reported("unknown state machine 'brain'")));
    script.define({chatty("a")});
    script.get<StateMachineAgent>(script.hero).enabled = false;
    CHECK(script.step().empty());
    script.get<StateMachineAgent>(script.hero).enabled = true;
    CHECK(script.step() == "+a a");
}

TEST_CASE("Assigning another machine restarts without onExit, and keeps the blackboard", "[fsm]") {
    Script script;
    script.define({chatty("a")});
    script.machines.registerMachine("other", {"a", {chatty("a", {{"b", "go"}}), chatty("b")}});
    script.machines.setTrigger(script.hero, "go");
    script.tick();
    script.get<StateMachineAgent>(script.hero).fsm = "other";
    CHECK(script.state().empty());
    CHECK(script.step() == "+a -a +b");
}

TEST_CASE("Replacing a machine keeps a state whose name survives", "[fsm]") {
    Script script;
    script.define({chatty("a", {{"b"}}), chatty("b")});
    script.tick();
    Snapshot inB;
    script.anim.save(inB);
    script.define({chatty("c"), chatty("d"), chatty("b")});
    CHECK(script.step() == "b");
    script.anim.restore(inB);
    CHECK(script.step() == "b");
    script.define({chatty("c")});
    CHECK(script.step() == "+c c");
}

TEST_CASE("An action or a condition that destroys its entity ends that entity's update only", "[fsm]") {
    for (const std::string doomed : {"+a", "test", "-a", "+b"}) {
        Script script;
        script.spawn(StateMachineAgent{"brain"});
        std::string other;
        const auto visit = [&](TestEntity entity, const std::string& word) {
            (entity == script.hero ? script.said : other) += word;
            if (entity != script.hero || word != doomed) return;
            script.registry.destroy(entity);
            for (int i = 0; i < 40; ++i) script.spawn(StateMachineAgent{"brain"});
        };
        script.machines.registerAction(
            "say", [&](TestEntity entity, const ActionArgs& args) { visit(entity, args.arg.text()); });
        script.machines.registerCondition("test", [&](TestEntity entity) { return visit(entity, "test"), true; });
        script.define({chatty("a", {{"b", "", "test"}}), chatty("b")});
        CHECK(script.step().ends_with(doomed));
        CHECK(other == "+atest-a+b");
    }
}

TEST_CASE("An action may replace itself and its machine while it runs", "[fsm]") {
    Script script;
    const std::string farewell = "a text that lives in the closure of the action";
    script.machines.registerAction("shed", [&script, farewell](TestEntity, const ActionArgs& args) {
        script.machines.registerAction("shed", [](TestEntity) {});
        script.define({chatty("z"), chatty("b")});
        script.anim.update(1s);
        script.said = farewell + args.arg.text();
    });
    script.define({{"a", {}, {}, {"shed", "!"}, {{"b"}}}, chatty("b")});
    CHECK(script.step() == farewell + "! +b");
    CHECK(script.reported("from inside a handler"));
    CHECK(script.step() == "b");
}

TEST_CASE("An action that switches its agent's machine ends the update", "[fsm]") {
    Script script;
    script.machines.registerAction("switch",
                                   [&](TestEntity entity) { script.get<StateMachineAgent>(entity).fsm = "other"; });
    script.machines.registerMachine("other", {"z", {chatty("z")}});
    script.define({{"a", {}, {}, {"switch"}, {{"b"}}}, chatty("b")});
    CHECK(script.step().empty());
    CHECK(script.step() == "+z z");
}

TEST_CASE("States, triggers and values are in snapshots and the checksum", "[fsm]") {
    Script script;
    script.define({chatty("a", {{"b", "go"}}), chatty("b", {{.to = "a", .guards = {{"n", GuardOp::Ge, 2}}}})});
    script.tick();
    std::vector<std::uint64_t> sums{script.anim.checksum()};
    script.machines.setTrigger(script.hero, "go");
    sums.push_back(script.anim.checksum());
    script.machines.setValue(script.hero, "n", 1);
    sums.push_back(script.anim.checksum());
    Snapshot armed;
    script.anim.save(armed);
    CHECK(dump(armed).find("'go'") != std::string::npos);
    script.machines.resetTrigger(script.hero, "go");
    sums.push_back(script.anim.checksum());
    script.anim.restore(armed);
    CHECK(script.step() == "-a +b");
    sums.push_back(script.anim.checksum());
    std::sort(sums.begin(), sums.end());
    CHECK(std::adjacent_find(sums.begin(), sums.end()) == sums.end());

    CHECK_FALSE(syncTest(script.anim, 40, [&](int tick) {
        if (tick % 5 == 0) script.machines.setTrigger(script.hero, "go");
        script.machines.setValue(script.hero, "n", tick % 3);
        script.tick();
    }));
}

TEST_CASE("The asset hash follows what a machine does, and not its layout", "[fsm]") {
    const auto hashWith = [](const MachineState& state) {
        Script script;
        script.define({state});
        return script.anim.assetHash();
    };
    const MachineState plain = chatty("a", {{.to = "a", .guards = {{"n", GuardOp::Eq, 1}}}});
    MachineState moved = plain, guarded = plain, argued = plain;
    moved.position = Vec2{1, 2};
    guarded.transitions[0].guards[0].value = true;
    argued.onExit.arg = "bye";
    CHECK(hashWith(moved) == hashWith(plain));
    CHECK(hashWith(guarded) != hashWith(plain));
    CHECK(hashWith(argued) != hashWith(plain));
}

} // namespace
} // namespace kineo::test
