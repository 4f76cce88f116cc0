#include "editor/documents/clipboard.hpp"
#include "editor/documents/frame_selection.hpp"
#include "editor/fixtures.hpp"

namespace kineo::test {
namespace {

TEST_CASE("frames are selected as files are") {
    FrameSelection selection;
    selection.select(2, 2);
    selection.extendTo(4);
    CHECK(selection.frames() == FrameSet{2, 3, 4});
    selection.extendTo(1);
    CHECK(selection.frames() == FrameSet{1, 2});
    selection.toggle(6);
    selection.toggle(1);
    CHECK(selection.frames() == FrameSet{2, 6});
    selection.fitTo(5);
    selection.toggle(2);
    CHECK((selection.frames() == FrameSet{2} && selection.current() == 2));
    selection.fitTo(0);
    CHECK(selection.frames() == FrameSet{0});
}

TEST_CASE("pasted frames bring their events, and their labels where those are free") {
    const Scratch folder;
    ClipDocument document{sampleClip(), folder / "a.esanim"};
    const CopiedFrames copied = *copyFrames(document, {1, 2});
    REQUIRE(pasteFrames(document, 1, copied));
    CHECK(cellsOf(document.data()) == std::vector{0, 1, 2, 1, 2, 3});
    CHECK((document.data().events == std::vector<AnimClipEventData>{{3, "step"}, {1, "step"}}));
    CHECK((document.data().labels.at("peak") == 4 && document.data().loopStart == 4));
    REQUIRE(document.undo());
    CHECK_FALSE(document.modified());

    REQUIRE(document.edit("Cut", [](Clip& clip) { return removeFrames(clip, {1, 2}); }));
    REQUIRE(pasteFrames(document, 2, copied));
    CHECK(document.data().labels.at("peak") == 3);
    CHECK_FALSE(pasteFrames(document, 9, copied));
}

TEST_CASE("frames play the same when pasted into a clip with another sheet, folder, grid, rate or pivot") {
    const Scratch folder;
    Clip clip = sampleClip();
    clip.pivot = Vec2{0.5f, 1};
    clip.frames[1].boxes = {{"hit", {1, 2, 3, 4}}};
    clip.frames[3].move = {5, 0};
    BlockSheet{.rows = 2}.save(folder / "art/sheet.png");
    const ClipDocument source{clip, folder / "art/a.esanim"};
    const std::vector<SpriteAnimFrame> frames = playableClip(source)->frames;

    const std::pair<AnimClipSheetData, bool> sheets[] = {{{"../art/sheet.png", 16, 16, 0, 0, 64, 32}, true},
                                                         {{"../art/sheet.png", 32, 32, 0, 0, 64, 32}, false},
                                                         {{"sheet.png", 16, 16, 0, 0, 64, 32}, false}};
    BlockSheet{.rows = 2}.save(folder / "other/sheet.png");
    for (const auto& [sheet, keepsCells] : sheets) {
        ClipDocument target{{.fps = 30, .pivot = Vec2{}, .sheet = sheet}, folder / "other/b.esanim"};
        REQUIRE(pasteFrames(target, 0, *copyFrames(source, {1, 3})));
        CHECK(target.data().frames[0].cell.has_value() == keepsCells);
        CHECK((playableClip(target)->frames == std::vector{frames[1], frames[3]}));
    }
}

TEST_CASE("frames from an image that is only in memory take it along") {
    const Scratch folder;
    ClipDocument source{sampleClip(), folder / "art/a.esanim", "Imported"};
    source.art = std::make_shared<SheetArt>(SheetArt{{{"sheet.png", "", 64, 32, BlockSheet{.rows = 2}.pixels()}}});
    ClipDocument target{{}, folder / "other/b.esanim"};
    REQUIRE(pasteFrames(target, 0, *copyFrames(source, {0})));
    REQUIRE(target.saveAs(folder / "third/b.esanim"));
    const auto saved = openAs<ClipDocument>(folder / "third/b.esanim");
    CHECK(isFile(saved->fileOf(saved->data().frames.at(0).texture)));
}

} // namespace
} // namespace kineo::test
