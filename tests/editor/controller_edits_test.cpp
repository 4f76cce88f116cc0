#include "editor/documents/graph_layout.hpp"
#include "editor/documents/problems.hpp"
#include "editor/fixtures.hpp"

namespace kineo::test {
namespace {

AnimatorSubMachine& groundOf(Controller& controller) {
    return std::get<AnimatorSubMachine>(controller.states[0].motion);
}

TEST_CASE("renaming a state updates its own machine's references, and no other's") {
    Controller controller = sampleController();
    REQUIRE(renameState(controller, {{0}, 0}, "stand"));
    CHECK(groundOf(controller).initialState == "stand");
    CHECK(groundOf(controller).anyStateTransitions[0].to == "stand");
    CHECK(controller.anyStateTransitions[0].to == "idle");

    REQUIRE(renameState(controller, {{}, 0}, "floor"));
    REQUIRE(renameState(controller, {{}, 1}, "sky"));
    CHECK(controller.initialState == "floor");
    CHECK(controller.states[1].transitions[0].to == "floor");
    CHECK(controller.states[0].transitions[0].to == "sky");
    CHECK(validateController(controller).empty());
}

TEST_CASE("a name that can't be had is refused") {
    Controller controller = sampleController();
    for (const char* name : {"", "air", "a/b"}) CHECK_FALSE(renameState(controller, {{}, 0}, name));
    for (const char* name : {"", "jump"}) CHECK_FALSE(renameParameter(controller, 0, name));
    CHECK((controller == sampleController()));
}

TEST_CASE("typing a name through a sibling's does not take the sibling's transitions") {
    ControllerDocument document{sampleController(), "unsaved"};
    for (const std::string name : {"ai", "air", "air2"})
        static_cast<void>(document.edit(
            "Rename",
            [&](Controller& data) {
                return renameState(data, {{}, 2}, name);
            },
            1));
    CHECK(document.data().states[0].transitions[0].to == "air");
    CHECK(document.data().anyStateTransitions[0].to == "air2");
}

TEST_CASE("two states of one name can be told apart again") {
    Controller controller = sampleController();
    controller.states.push_back({.name = "air"});
    SECTION("by renaming") {
        REQUIRE(renameState(controller, {{}, 3}, "fall"));
    }
    SECTION("by deleting") {
        REQUIRE(removeState(controller, {{}, 3}));
    }
    CHECK(controller.states[0].transitions.at(0).to == "air");
    CHECK(validateController(controller).empty());
}

TEST_CASE("deleting a state deletes the transitions to it") {
    Controller controller = sampleController();
    REQUIRE(removeState(controller, {{}, 0}));
    CHECK(controller.initialState == "air");
    CHECK(controller.states[0].transitions.empty());
    CHECK(controller.anyStateTransitions.size() == 1);
}

TEST_CASE("a parameter's conditions and blends follow it at every depth") {
    Controller controller = sampleController();
    const auto conditions = [&] { return groundOf(controller).states[0].transitions[0].conditions; };
    const auto blended = [&] { return std::get<AnimatorBlend1D>(groundOf(controller).states[1].motion).parameter; };
    SECTION("to a new name") {
        REQUIRE(renameParameter(controller, 0, "pace"));
        CHECK(conditions()[0].param == "pace");
        CHECK(blended() == "pace");
        CHECK(validateController(controller).empty());
    }
    SECTION("to a new type") {
        REQUIRE(setParameterType(controller, 0, AnimatorParamType::Bool));
        CHECK(conditions()[0].op == AnimatorOp::True);
    }
    SECTION("when it goes") {
        REQUIRE(removeParameter(controller, 0));
        CHECK(conditions().empty());
        CHECK(blended().empty());
    }
}

TEST_CASE("a state keeps its clip, and stays valid, whatever it is made to play") {
    for (const MotionKind kind :
         {MotionKind::Blend, MotionKind::Directional, MotionKind::SubMachine, MotionKind::Random}) {
        Controller controller;
        REQUIRE(addState(controller, {}, {.name = "walk", .motion = AnimatorClip{"walk.esanim"}}));
        REQUIRE(setMotionKind(controller, {{}, 0}, kind));
        CHECK(controller.states[0].motion.index() == static_cast<std::size_t>(kind));
        CHECK(validateController(controller).empty());
        REQUIRE(setMotionKind(controller, {{}, 0}, MotionKind::OneClip));
        CHECK((controller.states[0].motion == AnimatorMotion{AnimatorClip{"walk.esanim"}}));
    }
}

TEST_CASE("a state's speed parameter follows a renaming, and goes with its parameter") {
    Controller controller{.parameters = {{"pace"}}};
    REQUIRE(addState(controller, {}, {.name = "walk"}));
    REQUIRE(updateState(controller, {{}, 0}, {.speedParameter = "pace", .randomStart = true}));
    REQUIRE(renameParameter(controller, 0, "haste"));
    CHECK((controller.states[0].speedParameter == "haste" && controller.states[0].randomStart));
    REQUIRE(removeParameter(controller, 0));
    CHECK(controller.states[0].speedParameter.empty());
}

TEST_CASE("a new transition comes last, and waits for the end of a one-shot") {
    Controller controller = sampleController();
    REQUIRE(addTransition(controller, {{}, 1}, 2));
    REQUIRE(addTransition(controller, {{}, anyState}, 1));
    CHECK(describe(controller.states[1].transitions.at(1)) == "at end");
    CHECK(describe(controller.anyStateTransitions.at(1)) == "at once");
    REQUIRE(moveTransition(controller, {{}, 1}, 1, 0));
    CHECK(controller.states[1].transitions[0].to == "idle");
}

TEST_CASE("nodes with no place get one clear of the rest") {
    Controller controller;
    controller.states.resize(12);
    controller.states[5].position = firstPlace;
    placeNodes(controller);
    const auto areaOf = [](const AnimatorState& state) {
        return FloatRect{state.position->x, state.position->y, nodeSize.x, nodeSize.y};
    };
    for (const AnimatorState& state : controller.states) {
        const auto overlaps = [&](const AnimatorState& other) { return areaOf(other).overlaps(areaOf(state)); };
        CHECK(std::count_if(controller.states.begin(), controller.states.end(), overlaps) == 1);
    }
    CHECK(controller.states[5].position == firstPlace);
}

TEST_CASE("each problem is laid at the node at fault") {
    Controller controller = sampleController();
    CHECK(findProblems(controller).empty());
    MachinePath node;
    KnownClips clips;
    bool error = true;
    SECTION("a nested state") {
        groundOf(controller).states[0].transitions[0].conditions[0].param = "sped";
        node = {0, 0};
    }
    SECTION("a nested any-state") {
        groundOf(controller).anyStateTransitions[0].to = "nowhere";
        node = {0, anyState};
    }
    SECTION("the controller") {
        controller.parameters.push_back({"speed"});
    }
    SECTION("a transition that nothing holds back") {
        controller.states[1].transitions[0].hasExitTime = false;
        node = {1};
        error = false;
    }
    SECTION("a state that can't be reached") {
        controller.anyStateTransitions.clear();
        node = {2};
        error = false;
    }
    SECTION("a clip that won't load") {
        clips["run"].problem = "cut short";
        node = {0, 1};
    }
    SECTION("a clip with no pivot among some that have one") {
        clips["air"].clip.frames = {{}};
        clips["run"].clip.frames = {{.pivot = Vec2{0.5f, 1}}};
        node = {1};
        error = false;
    }
    const std::vector<Problem> problems = findProblems(controller, clips);
    REQUIRE(problems.size() == 1);
    CHECK(problems[0].node == node);
    CHECK(problems[0].error == error);
}

} // namespace
} // namespace kineo::test
