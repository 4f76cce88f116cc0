#include "editor/documents/players.hpp"
#include "editor/fixtures.hpp"

namespace kineo::test {
namespace {

TEST_CASE("the clip preview plays, steps, and keeps its place through an edit") {
    Clip clip = sampleClip();
    clip.fps = 10;
    ClipPlayer player;
    player.load(*parseAnimClipData("clip", clip));
    CHECK(player.update(0.15) == std::vector<std::string>{"step"});
    CHECK(player.sprite().rect == IntRect{16, 0, 16, 16});

    clip.frames[1].cell = 5;
    player.load(*parseAnimClipData("clip", clip));
    player.update(0.0);
    CHECK(player.sprite().rect == IntRect{16, 16, 16, 16});

    player.show(3);
    player.update(1.0);
    CHECK(player.frame() == 3);
    CHECK_FALSE(player.playing());
}

TEST_CASE("a paused preview stays put when its clip is loaded again, as after Save as") {
    Clip clip = sampleClip();
    clip.pivot = Vec2{0.5f, 1};
    ClipPlayer player;
    player.load(*parseAnimClipData("old name", clip));
    player.show(2);
    const Sprite before = player.sprite();
    for (const double fps : {12, 20}) {
        clip.fps = fps;
        player.load(*parseAnimClipData("new name", clip));
        player.update(0.1);
        CHECK(player.sprite().pivot == before.pivot);
        if (fps == 12) CHECK((player.sprite() == before));
    }
    clip.pivot.reset();
    player.load(*parseAnimClipData("new name", clip));
    CHECK(player.sprite().pivot == Sprite{}.pivot);
}

TEST_CASE("parameters steer the controller preview") {
    Controller controller = sampleController();
    ControllerPlayer player;
    CHECK(player.state().empty());
    for (const std::string& clip : clipsOf(controller)) player.loadClip({.name = clip});
    REQUIRE(player.load(controller));
    CHECK(player.state() == "ground/idle");
    player.set(controller.parameters[0], 2);
    player.update(0.0);
    CHECK(player.state() == "ground/run");

    SECTION("it says which arrow it came by, what is waiting, and how far it is") {
        const PreviewStatus::Taken inside = player.status().last.value();
        CHECK((inside.from == "ground/idle" && inside.reason == "speed > 1"));
        CHECK((inside.source == MachinePath{0, 0} && inside.index == 0));
        player.setTrigger("jump", true);
        CHECK(player.status().triggers == std::vector<std::string>{"jump"});
        player.update(0.0);
        player.update(0.25);
        const PreviewStatus status = player.status();
        CHECK((status.triggers.empty() && status.last.value().source == MachinePath{0}));
        CHECK(status.progress == 0.25f);
        player.set(controller.parameters[2], 1);
        player.update(0.0);
        CHECK(player.status().last.value().source == MachinePath{anyState});
    }
    SECTION("a clip with no file lasts a second") {
        player.set(controller.parameters[1], 1);
        player.update(0.0);
        player.update(0.9);
        CHECK(player.state() == "air");
        player.update(0.1);
        CHECK(player.state() == "ground/idle");
    }
    SECTION("so does a Spine motion") {
        controller.states[1].motion = AnimatorSpineMotion{"leap", false};
        REQUIRE(player.load(controller));
        player.setState("air");
        player.update(0.9);
        CHECK(player.state() == "air");
        player.update(0.1);
        CHECK(player.state() == "ground/idle");
    }
    SECTION("a broken controller leaves the last good one playing") {
        controller.initialState = "nowhere";
        CHECK_FALSE(player.load(controller));
        CHECK(player.state() == "ground/run");
        CHECK(player.value(controller.parameters[0]) == 2);
    }
    SECTION("a restart goes back to the defaults") {
        player.restart();
        CHECK(player.state() == "ground/idle");
        CHECK(player.value(controller.parameters[0]) == 0);
    }
}

} // namespace
} // namespace kineo::test
