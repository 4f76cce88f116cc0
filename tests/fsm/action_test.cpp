#include "script.hpp"

#include <cmath>
#include <functional>

namespace kineo::test {
namespace {

const ActionSignature spawnSignature{
    {{"count", ActionParamType::Number}, {"boss", ActionParamType::Bool}, {"label", ActionParamType::Text}}};

TEST_CASE("A text is the decimal that it spells", "[fsm]") {
    const std::vector<std::pair<const char*, double>> decimals{{"0.1", 0.1},    {" -12.5e1 ", -125},
                                                               {"+.5", 0.5},    {"3.", 3},
                                                               {"1E-3", 0.001}, {"100000000000000000000000", 1e23}};
    for (const auto& [text, number] : decimals) CHECK(MachineValue{text}.number() == number);
    for (const char* text : {"-", ".", "1,5", "1.2.3", "1e", "e5", "12px", "nan"})
        CHECK(std::isnan(MachineValue{text}.number()));
}

TEST_CASE("arg is split into declared parameters, and params are joined into arg", "[fsm]") {
    Script script;
    ActionArgs got;
    script.machines.registerAction(
        "spawn", [&](TestEntity, const ActionArgs& args) { got = args; }, spawnSignature);
    const auto call = [&](const MachineAction& action) { return script.machines.runAction(script.hero, action); };

    CHECK(call({"spawn", "2.5:true:a:b"}) == ActionStatus::Success);
    CHECK((got["count"] == 2.5 && got["boss"] == true && got["label"] == "a:b" && got.arg == "2.5:true:a:b"));
    call({"spawn", ":0"});
    CHECK((got["count"] == MachineValue{} && got["boss"] == false && got["label"] == MachineValue{}));
    call({"spawn", "9:true:x", {{"label", 7}, {"count", "3"}}});
    CHECK((got["count"] == 3 && got["label"] == "7" && got.arg == "3::7"));
    call({"spawn", "", {{"count", 1}}});
    CHECK(got.arg == "1");
    CHECK(script.errors.empty());

    CHECK(call({"spawn", "many"}) == ActionStatus::Failure);
    CHECK(script.reported("action 'spawn': parameter 'count' needs a number, not 'many'"));
    call({"spawn", "1:maybe"});
    CHECK(script.reported("parameter 'boss' needs a bool, not 'maybe'"));
    call({"spawn", "", {{"cuont", 1}}});
    CHECK(script.reported("unknown parameter 'cuont'; did you mean 'count'?"));

    script.machines.registerAction("free", [&](TestEntity, const ActionArgs& args) { got = args; });
    call({"free", "a:b", {{"speed", 2}}});
    CHECK((got.arg == "a:b" && got["speed"] == 2));

    script.machines.registerAction(
        "any", [&](TestEntity, const ActionArgs& args) { got = args; },
        {{{"a", ActionParamType::Any}, {"b", ActionParamType::Any}, {"c", ActionParamType::Any}}, "=>"});
    call({"any", "false=>\"12\"=>-4"});
    CHECK((got["a"] == false && got["b"] == "12" && got["c"] == -4));
}

TEST_CASE("A behaviour tree can call actions and conditions by name", "[fsm]") {
    Script script;
    int steps = 0;
    script.machines.registerAction(
        "walk", [&](TestEntity) { return ++steps < 2 ? ActionStatus::Running : ActionStatus::Success; });
    script.machines.registerCondition("there", [&](TestEntity) { return steps == 2; });
    CHECK(script.machines.runAction(script.hero, {"walk"}) == ActionStatus::Running);
    CHECK_FALSE(script.machines.testCondition(script.hero, "there"));
    CHECK(script.machines.runAction(script.hero, {"walk"}) == ActionStatus::Success);
    CHECK(script.machines.testCondition(script.hero, "there"));

    CHECK(script.machines.runAction(script.hero, {"wlak"}) == ActionStatus::Failure);
    CHECK(script.reported("unknown action 'wlak'; did you mean 'walk'?"));
    CHECK_FALSE(script.machines.testCondition(script.hero, "timeline.finishd"));
    CHECK(script.reported("unknown condition 'timeline.finishd'; did you mean 'timeline.finished'?"));
    script.registry.destroy(script.hero);
    CHECK(script.machines.runAction(script.hero, {"walk"}) == ActionStatus::Failure);
    CHECK_FALSE(script.machines.testCondition(script.hero, "there"));
}

TEST_CASE("The game's own word replaces a built-in in machines that are registered already", "[fsm]") {
    Script script;
    script.define({{"a", {}, {"timeline.play", "many"}, {}, {{"b", "", "spriteAnim.finished"}}}, chatty("b")});
    const auto mine = [&](TestEntity) { script.said = "mine"; };
    CHECK_FALSE(script.machines.registerAction("timeline.play", mine, spawnSignature));
    CHECK(script.reported("state machine 'brain': state 'a': action 'timeline.play': parameter 'count'"));
    script.machines.runAction(script.hero, {"timeline.play"});
    CHECK((script.said.empty() && script.step().empty()));

    CHECK(script.machines.registerAction("timeline.play", mine));
    CHECK(script.step() == "mine");
    CHECK(script.machines.registerCondition("spriteAnim.finished", [](TestEntity) { return true; }));
    CHECK(script.step() == "+b");

    CHECK_FALSE(script.machines.registerAction("", mine));
    CHECK_FALSE(script.machines.registerAction("x", mine, {{}, ""}));
    CHECK_FALSE(script.machines.registerAction("x", std::function<void(TestEntity)>{}));
    CHECK_FALSE(script.machines.registerCondition("x", nullptr));
}

struct Fighter : Script {
    Fighter() {
        SpriteAnimClip attack = rowClip("attack", 3, ticks(2));
        attack.loop = false;
        anim.sprites.registerClip(attack);
        anim.sprites.registerClip(rowClip("idle", 4, ticks(2)));
        add(hero, SpriteAnimator{});
    }

    SpriteAnimator& animator() { return get<SpriteAnimator>(hero); }
};

TEST_CASE("An attack state needs no code, also when it is entered twice running", "[fsm]") {
    Fighter fighter;
    fighter.define({{.name = "wait", .transitions = {{"attack", "hit"}}},
                    {"attack", {"spriteAnim.play", "attack"}, {}, {}, {{"wait", "", "spriteAnim.finished"}}}});
    for (int round = 0; round < 2; ++round) {
        fighter.machines.setTrigger(fighter.hero, "hit");
        fighter.tick();
        CHECK((fighter.state() == "attack" && fighter.cell(fighter.hero) == 0));
        fighter.tick(5);
        CHECK((fighter.state() == "attack" && fighter.cell(fighter.hero) == 2));
        fighter.tick();
        CHECK(fighter.state() == "wait");
    }
}

TEST_CASE("spriteAnim.play is safe in every update; restart and stop do as they say", "[fsm]") {
    Fighter fighter;
    const auto call = [&](const MachineAction& action) { fighter.machines.runAction(fighter.hero, action); };
    const auto finished = [&] { return fighter.machines.testCondition(fighter.hero, "spriteAnim.finished"); };
    fighter.define({{"swing", {}, {"spriteAnim.play", "attack"}}});
    fighter.tick(20);
    call({"spriteAnim.play"});
    CHECK((finished() && fighter.cell(fighter.hero) == 2));
    fighter.animator().clip = "idle";
    CHECK_FALSE(finished());

    fighter.registry.remove<StateMachineAgent>(fighter.hero);
    fighter.tick(2);
    call({"spriteAnim.stop"});
    fighter.tick(2);
    CHECK((!finished() && fighter.cell(fighter.hero) == 1));
    call({"spriteAnim.play"});
    fighter.tick(2);
    CHECK(fighter.cell(fighter.hero) == 2);
    call({"spriteAnim.restart"});
    CHECK((fighter.animator().clip == "idle" && fighter.cell(fighter.hero) == 0));
    call({"spriteAnim.restart", "attack"});
    CHECK(fighter.animator().clip == "attack");
}

TEST_CASE("The timeline built-ins play, pause and replay a cutscene", "[fsm]") {
    Script script;
    script.anim.timelines.registerTimeline("intro", {ticks(4)});
    script.add(script.hero, TimelinePlayer{"intro"});
    script.define({{"watch", {"timeline.play"}, {}, {}, {{"play", "", "timeline.finished"}}},
                   chatty("play", {{"watch", "replay"}})});
    for (int round = 0; round < 2; ++round) {
        script.tick(3);
        script.machines.runAction(script.hero, {"timeline.pause"});
        script.tick(9);
        script.machines.runAction(script.hero, {"timeline.play"});
        script.tick();
        CHECK(script.state() == "watch");
        CHECK(script.step() == "+play");
        script.machines.setTrigger(script.hero, "replay");
    }
}

TEST_CASE("property.set writes numbers, bools and radians", "[fsm]") {
    Script script;
    script.anim.properties().bind("Sprite.flipX", &Sprite::flipX);
    script.define(
        {{"a", {"property.set", "Transform.position.x=-1.5"}, {}, {"property.set", "Sprite.flipX=true"}, {{"b"}}},
         {"b", {"property.set", "", {{"path", "Transform.rotation.angle"}, {"value", 1.5707963267948966}}}}});
    script.tick();
    CHECK((script.x(script.hero) == -1.5f && script.get<Sprite>(script.hero).flipX));
    CHECK(script.get<Transform>(script.hero).rotation == 90);
}

TEST_CASE("Built-ins do nothing to an entity that lacks their component", "[fsm]") {
    Script script;
    const std::uint64_t before = script.anim.checksum();
    for (const char* name :
         {"spriteAnim.play", "spriteAnim.restart", "spriteAnim.stop", "timeline.play", "timeline.pause"})
        CHECK(script.machines.runAction(script.hero, {name, "idle"}) == ActionStatus::Success);
    script.machines.runAction(script.hero, {"property.set", "Camera.orthoSize=1"});
    CHECK_FALSE(script.machines.testCondition(script.hero, "spriteAnim.finished"));
    CHECK_FALSE(script.machines.testCondition(script.hero, "timeline.finished"));
    CHECK((script.errors.empty() && script.anim.checksum() == before));
}

} // namespace
} // namespace kineo::test
