#include "editor/documents/controller_rig.hpp"
#include "editor/fixtures.hpp"

namespace kineo::test {
namespace {

/// One bone with a square on it. "move/out" slides it `reach` pixels in a second, and "still" holds it.
Path writeRig(const Scratch& folder, const std::string& reach) {
    folder.write("art/arm_tex.json", R"({"name": "arm", "imagePath": "arm_tex.png", "width": 64, "height": 16,
        "SubTexture": [{"name": "block", "x": 0, "y": 0, "width": 16, "height": 16}]})");
    return folder.write("art/arm_ske.json", R"({"version": "5.5", "frameRate": 10, "name": "arm", "armature": [
        {"name": "arm", "bone": [{"name": "root", "length": 5}], "slot": [{"name": "s", "parent": "root"}],
         "skin": [{"slot": [{"name": "s", "display": [{"name": "block"}]}]}],
         "animation": [{"name": "still", "duration": 10, "playTimes": 0},
             {"name": "move/out", "duration": 10, "playTimes": 1,
              "frame": [{"duration": 5}, {"duration": 5, "events": [{"name": "half"}]}],
              "bone": [{"name": "root", "translateFrame": [{"duration": 10, "tweenEasing": 0}, {"duration": 0, "x": )" +
                                                reach + "}]}]}]}]}");
}

TEST_CASE("a rig opens to be played, follows its file, and is never unsaved") {
    const Scratch folder;
    const auto document = openAs<RigDocument>(writeRig(folder, "40"));
    RigFile& file = document->file;
    RigPlayer player;
    player.showRig(file.set(), file.mainRig());
    player.play("move/out");
    CHECK(player.update(0.5) == std::vector<std::string>{"half"});
    CHECK(player.pose().bones.at(0).tip == Vec2{25, 0});
    CHECK(boundsOf(player.pose()) == FloatRect{12, -8, 16, 16});
    CHECK_FALSE(file.refresh());

    writeRig(folder, "100");
    REQUIRE(file.refresh());
    CHECK_FALSE(player.showRig(file.set(), "arm"));
    CHECK(player.pose().bones.at(0).joint == Vec2{50, 0});

    folder.write("art/arm_tex.json", "{");
    CHECK((file.refresh() && file.find("arm") != nullptr));
    CHECK(file.problem().find("arm_tex.json") != std::string::npos);
    CHECK_FALSE(openFile(file.path()));
    std::filesystem::remove(file.path());
    CHECK((!document->checkFile() && !document->modified() && !document->saveAs(folder / "copy.json")));
}

TEST_CASE("a controller's preview fades between the clips of a rig, which it finds from a new folder") {
    const Scratch folder;
    const auto made = newControllerFor(writeRig(folder, "40"), "arm");
    REQUIRE(made->edit("Wire", [](Controller& data) -> Result<void> {
        data.initialState = "out";
        data.states = {{.name = "out",
                        .motion = AnimatorClip{"move/out"},
                        .loop = false,
                        .transitions = {{.to = "still", .hasExitTime = true, .fade = 0.5}}},
                       {.name = "still", .motion = AnimatorClip{"still"}},
                       {.name = "slip", .motion = AnimatorClip{"stlil"}}};
        return {};
    }));
    REQUIRE(made->saveAs(folder / "game/arm.esanimator"));
    const auto document = openAs<ControllerDocument>(folder / "game/arm.esanimator");
    CHECK(previewRigOf(document->data()) == "../art/arm_ske.json#arm");

    ControllerRig noted;
    REQUIRE((noted.refresh(*document, document->data()) && noted.rig() != nullptr));
    CHECK_FALSE(noted.refresh(*document, document->data()));
    CHECK((noted.problemsOf(document->data()) == std::vector<Problem>{{{2}, "the rig arm has no clip 'stlil'"}}));
    ControllerPlayer player;
    player.showRig(noted.set(), "arm");
    REQUIRE(player.load(document->data()));
    for (const double seconds : {0.0, 1.0, 0.25}) player.update(seconds);
    CHECK(player.state() == "still");
    CHECK(player.pose().bones.at(0).joint == Vec2{20, 0});

    std::filesystem::remove(folder / "art/arm_ske.json");
    CHECK(noted.refresh(*document, document->data()));
    CHECK(noted.problemsOf(document->data()).at(0).message.find("arm_ske.json") != std::string::npos);
}

} // namespace
} // namespace kineo::test
