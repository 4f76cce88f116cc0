#include "editor/fixtures.hpp"

#include <kineo/io/clip_file.hpp>
#include <kineo/io/controller_file.hpp>

namespace kineo::test {
namespace {

History<int>::Edit becomes(int value) {
    return [value](int& data) -> Result<void> {
        data = value;
        return value < 0 ? Error{"negative"} : Result<void>{};
    };
}

TEST_CASE("an edit that is refused, or changes nothing, makes no undo step") {
    History<int> history{1};
    CHECK(history.apply("set", becomes(-5)).error().message == "negative");
    CHECK(history.apply("set", becomes(1)));
    CHECK(history.data() == 1);
    CHECK_FALSE(history.undo());
}

TEST_CASE("a new edit ends the way forward") {
    History<int> history{1};
    CHECK(history.apply("first", becomes(2)));
    CHECK(history.undo());
    CHECK(history.redoLabel() == "first");
    CHECK(history.apply("second", becomes(3)));
    CHECK_FALSE(history.redo());
    CHECK(history.undoLabel() == "second");
}

TEST_CASE("the edits of one gesture replace each other") {
    History<int> history{1};
    const auto add = [&](int amount, Gesture gesture) {
        return history.apply(
            "add", [&](int& data) { return becomes(data + amount)(data); }, gesture);
    };
    CHECK(add(10, 7));
    CHECK(add(20, 7));
    CHECK(history.data() == 21);

    SECTION("and are undone as one") {
        CHECK(history.undo());
        CHECK(history.data() == 1);
        CHECK_FALSE(history.undo());
    }
    SECTION("and one that is repeated is no change") {
        const std::uint64_t revision = history.revision();
        CHECK(add(20, 7));
        CHECK(history.revision() == revision);
    }
    SECTION("until it ends") {
        history.endGesture();
        CHECK(add(100, 7));
        CHECK(add(1000, 8));
        CHECK(history.data() == 1121);
    }
    SECTION("and a refused one goes back to where the gesture began") {
        CHECK_FALSE(add(-9, 7));
        CHECK(history.data() == 1);
        CHECK_FALSE(history.undo());
    }
    SECTION("and one that comes to nothing leaves redo as it was") {
        CHECK(history.undo());
        CHECK(add(5, 9));
        CHECK(add(0, 9));
        CHECK(history.redo());
        CHECK(history.data() == 21);
    }
}

/// Its numbers are often out of range, as those of a stale selection would be.
struct Dice {
    std::mt19937 engine;

    int below(int limit) { return static_cast<int>(engine() % static_cast<unsigned>(limit)); }
    int index(int size) { return below(size + 2) - 1; }
    std::string name() {
        constexpr const char* names[] = {"idle", "run", "speed", "jump", "", "a/b", "\xc3\xa9t\xc3\xa9", "x"};
        return at(names, below(8));
    }
};

Result<void> editAtRandom(Clip& clip, Dice& dice) {
    const int frame = dice.index(count(clip.frames)), other = dice.index(count(clip.frames));
    const int number = dice.index(7);
    const std::string name = dice.name();
    switch (dice.below(18)) {
    case 0: return setSheet(clip, {"sheet.png", 8 * number, 16, other, 0, 64, 32});
    case 1: return setFps(clip, 2.5 * number);
    case 2: return setLooping(clip, number > 2, frame);
    case 3: return duplicateFrames(clip, {frame});
    case 4: return removeFrames(clip, frameRun(frame, other));
    case 5: return moveFrames(clip, {frame}, other);
    case 6: return reverseAll(clip);
    case 7: return setPivot(clip, frame, {0.25f, static_cast<float>(number) / 7});
    case 8: return shareBoxes(clip, frame, allFrames(clip), number > 3 ? Namesakes::Keep : Namesakes::Replace);
    case 9: return addEvent(clip, frame);
    case 10: return updateEvent(clip, number, {frame, name, name});
    case 11: return removeEvent(clip, number);
    case 12: return addLabel(clip, frame);
    case 13: return renameLabel(clip, frame, 0, name);
    case 14: return removeLabel(clip, name);
    case 15:
        return updateFrame(clip, frame, {.cell = 1, .duration = Time{0.01 * number}, .boxes = {{name, {1, 2, 3, 4}}}});
    default: return appendFrames(clip, cellRun(number + 1, 3));
    }
}

Result<void> editAtRandom(Controller& controller, Dice& dice) {
    MachinePath path;
    if (dice.below(3) == 0) path.push_back(dice.below(2));
    const StateRef state{path, dice.index(3)};
    const int number = dice.index(3), transition = dice.index(1);
    const std::string name = dice.name();
    const auto type = static_cast<AnimatorParamType>(dice.below(3));
    switch (dice.below(19)) {
    case 0: return duplicateState(controller, state);
    case 1: return removeState(controller, state);
    case 2: return renameState(controller, state, name);
    case 3: return makeInitial(controller, state);
    case 4: return moveNode(controller, state, {10.f * static_cast<float>(number), 20});
    case 5: return setMotionKind(controller, state, static_cast<MotionKind>(dice.below(6)));
    case 6: return updateState(controller, state, {.motion = AnimatorClip{"clip"}, .speed = 2, .loop = false});
    case 7: return removeTransition(controller, state, transition);
    case 8: return moveTransition(controller, state, transition, number);
    case 9:
        return addCondition(controller, state, transition,
                            has(controller.parameters, number)
                                ? at(controller.parameters, number)
                                : AnimatorParam{freeNameAmong(controller.parameters, "new"), type});
    case 10: return addParameter(controller, name, type);
    case 11: return renameParameter(controller, number, name);
    case 12: return setParameterType(controller, number, type);
    case 13: return setParameterDefault(controller, number, 3);
    case 14: return removeParameter(controller, number);
    case 15:
    case 16: return addTransition(controller, state, number);
    default: return addState(controller, path, {.name = name});
    }
}

bool holdsTogether(const Clip& clip) {
    const bool marks = !clip.events.empty() || !clip.labels.empty() || clip.loopStart != 0;
    return clip.frames.empty() ? !marks : bool{parseAnimClipData("clip", clip)};
}

bool holdsTogether(const Controller& controller) {
    bool whole = true;
    eachMachine(controller, [&](const Machine<const Controller>& machine) {
        whole = whole && (machine.states.empty() || indexOfName(machine.states, machine.initialState) >= 0);
        eachTransitionList(machine, [&](const std::vector<AnimatorTransition>& list) {
            for (const AnimatorTransition& each : list) whole = whole && indexOfName(machine.states, each.to) >= 0;
        });
    });
    eachCondition(controller, [&](const AnimatorCondition& condition) {
        const int parameter = indexOfName(controller.parameters, condition.param);
        const auto fitting =
            parameter < 0 ? std::vector<AnimatorOp>{} : operatorsFor(at(controller.parameters, parameter).type);
        whole = whole && std::count(fitting.begin(), fitting.end(), condition.op) == 1;
    });
    return whole;
}

bool survivesSaving(const Clip& clip) {
    const Result<std::string> text = io::serializeAnimClip(clip);
    INFO(text.error().message);
    REQUIRE(text);
    return *io::parseAnimClipAsset(*text) == clip;
}

bool survivesSaving(const Controller& controller) {
    const Result<std::string> text = io::serializeAnimatorController(controller);
    INFO(text.error().message);
    REQUIRE(text);
    return *io::serializeAnimatorController(*io::parseAnimatorController(*text)) == *text;
}

/// Keeps every version in a list of its own, for the history to agree with. Returns how many edits took effect.
template <class AnyDocument, class Data> int checkRandomRun(const Data& original, unsigned seed) {
    INFO("seed " << seed);
    Dice dice{std::mt19937{seed}};
    AnyDocument document{original, "unsaved"};
    std::vector<Data> versions{original};
    int now = 0, effects = 0;
    for (int turn = 0; turn < 80; ++turn) {
        if (const int roll = dice.below(10); roll == 0) {
            now -= document.undo() ? 1 : 0;
        } else if (roll == 1) {
            now += document.redo() ? 1 : 0;
        } else {
            const bool accepted{document.edit("edit", [&](Data& data) { return editAtRandom(data, dice); })};
            if (accepted && document.data() != at(versions, now)) {
                versions.resize(static_cast<std::size_t>(++now));
                versions.push_back(document.data());
                ++effects;
            }
        }
        REQUIRE((has(versions, now) && document.data() == at(versions, now)));
        REQUIRE(holdsTogether(document.data()));
    }
    CHECK(survivesSaving(document.data()));
    while (document.undo()) REQUIRE((now > 0 && document.data() == at(versions, --now)));
    CHECK((document.data() == original && !document.modified()));
    while (document.redo()) REQUIRE((has(versions, ++now) && document.data() == at(versions, now)));
    CHECK(now == count(versions) - 1);
    return effects;
}

TEST_CASE("undoing any run of edits restores the document, and no edit leaves a reference dangling") {
    int clipEdits = 0, controllerEdits = 0;
    for (unsigned seed = 0; seed < 100; ++seed) {
        clipEdits += checkRandomRun<ClipDocument>(sampleClip(), seed);
        controllerEdits += checkRandomRun<ControllerDocument>(sampleController(), seed);
    }
    CHECK(clipEdits > 2000);
    CHECK(controllerEdits > 2000);
}

} // namespace
} // namespace kineo::test
