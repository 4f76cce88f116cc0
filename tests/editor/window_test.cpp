#include "editor/running_editor.hpp"

#include <kineo/io/clips.hpp>

namespace kineo::test {
namespace {

TEST_CASE("a clip is made from a PNG with the mouse and the keys", "[display]") {
    const Scratch folder;
    const Path sheet = BlockSheet{}.save(folder / "sheet.png"), broken = folder.write("broken.esanim", "{");
    const auto open = [](const Path& file) {
        xdotool("key ctrl+o type '" + file.string() + "'");
        xdotool("key Return");
    };
    std::optional<RunningEditor> running{folder / "state"};
    RunningEditor& editor = *running;
    REQUIRE(editor.appears());
    editor.pointAt(360, 330);
    open(sheet);
    REQUIRE(editor.shows("sheet.png"));

    // The four cells fill the view, each about 200 pixels wide. This is from the second to the last.
    xdotool("mousedown 1");
    editor.pointAt(780, 330);
    xdotool("mouseup 1");
    REQUIRE(editor.shows("*sheet.png"));

    // The last frame is deleted and brought back, which leaves the one before selected. That gets an event.
    xdotool("key Delete ctrl+z e type footstep");
    xdotool("key Return");

    // Neither a kill, nor a broken file, nor a quit that is called off loses the work.
    REQUIRE(eventually([&] { return draftsHold(folder / "state", "footstep"); }));
    running.emplace(folder / "state");
    REQUIRE((editor.appears() && editor.shows("*sheet.png")));
    editor.pointAt(360, 330);
    open(broken.filename()); // The dialog starts in the last folder.
    xdotool("key Return ctrl+q Escape ctrl+s type walk");
    xdotool("key Return");
    REQUIRE(editor.shows("walk.esanim"));
    xdotool("key ctrl+q");
    CHECK(editor.exitsCleanly());
    CHECK_FALSE(draftsHold(folder / "state", "footstep"));

    const Result<io::ClipSet> saved = io::loadClips(folder / "walk.esanim");
    REQUIRE(saved.error().message.empty());
    const SpriteAnimClip& clip = saved->clips.at(0);
    REQUIRE(clip.frames.size() == 3);
    for (int frame = 0; frame < 3; ++frame) CHECK(at(clip.frames, frame).rect == IntRect{16 * (frame + 1), 0, 16, 16});
    REQUIRE(clip.events.size() == 1);
    CHECK(clip.events[0].name == "footstep");
    CHECK(clip.events[0].frame == 1);
    CHECK(pathOf(saved->textures.at(0).path) == sheet);
}

} // namespace
} // namespace kineo::test
