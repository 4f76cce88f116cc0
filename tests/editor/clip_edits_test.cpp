#include "editor/documents/grid_guess.hpp"
#include "editor/fixtures.hpp"

namespace kineo::test {
namespace {

TEST_CASE("a drag across cells runs in reading order, either way") {
    CHECK(cellsOf({.frames = cellRun(2, 5)}) == std::vector{2, 3, 4, 5});
    CHECK(cellsOf({.frames = cellRun(2, 0)}) == std::vector{2, 1, 0});
    CHECK(cellsOf({.frames = cellRun(7, 7)}) == std::vector{7});
    Clip clip;
    CHECK_FALSE(appendFrames(clip, cellRun(0, 100'000'000)));
}

TEST_CASE("the margin, the spaces and what is left over belong to no cell") {
    const AnimClipSheetData sheet{"sheet.png", 10, 20, 3, 2, 40, 50};
    const std::pair<Vec2, int> places[] = {{{3, 3}, 0},     {{12.9f, 22.9f}, 0}, {{15, 3}, 1},  {{27, 25}, 5},
                                           {{2.9f, 3}, -1}, {{13, 3}, -1},       {{3, 24}, -1}, {{39, 3}, -1},
                                           {{3, 47}, -1},   {{-9, -9}, -1}};
    for (const auto& [pixel, cell] : places) CHECK(cellAt(sheet, pixel).value_or(-1) == cell);
}

TEST_CASE("slicing again moves every frame, and leaves those outside the grid to come back") {
    Clip clip = sampleClip();
    REQUIRE(setSheet(clip, {"sheet.png", 32, 32, 0, 0, 64, 32}));
    CHECK(parseAnimClipData("clip", clip)->frames[1].rect == IntRect{32, 0, 32, 32});
    CHECK_FALSE(outsideGrid(clip, clip.frames[1]));
    CHECK(outsideGrid(clip, clip.frames[2]));
    REQUIRE(setSheet(clip, *sampleClip().sheet));
    CHECK((clip == sampleClip()));
}

TEST_CASE("frames keep their row and column, whatever happens to the image or the grid") {
    Clip clip = sampleClip();
    clip.frames = cellRun(2, 6);
    const Clip original = clip;
    const auto places = [&](const AnimClipSheetData& sheet) {
        REQUIRE(setSheet(clip, sheet));
        std::vector<int> found; // The row in the tens, and the column in the units.
        for (const Frame& frame : clip.frames) {
            const IntRect rect = animClipCellRect(sheet, *frame.cell);
            found.push_back(outsideGrid(clip, frame) ? -1 : rect.top / rect.height * 10 + rect.left / rect.width);
        }
        return found;
    };
    CHECK(places({"sheet.png", 16, 16, 0, 0, 96, 48}) == std::vector{2, 3, 10, 11, 12});
    CHECK(places({"twice.png", 16, 16, 0, 0, 128, 64}) == std::vector{2, 3, 10, 11, 12});
    CHECK(places({"twice.png", 32, 32, 0, 0, 128, 64}) == std::vector{2, 3, 10, 11, 12});
    CHECK(places({"sheet.png", 16, 16, 0, 0, 48, 32}) == std::vector{2, -1, 10, 11, 12});
    CHECK(places({"sheet.png", 16, 16, 0, 0, 96, 16}) == std::vector{2, 3, -1, -1, -1});
    CHECK(places({"sheet.png", 16, 16, 1, 0, 64, 48}) == std::vector{2, -1, 10, 11, 12});
    REQUIRE(setSheet(clip, *original.sheet));
    CHECK((clip == original));
}

TEST_CASE("a sheet is cut by a count only into equal cells") {
    Clip clip{.sheet = AnimClipSheetData{"sheet.png", 1, 1, 1, 2, 72, 35}};
    REQUIRE((setColumns(clip, 4) && setRows(clip, 2))); // The bottom margin is missing.
    CHECK((clip.sheet->cellWidth == 16 && clip.sheet->cellHeight == 16));
    CHECK(setColumns(clip, 5).error().message.starts_with("72 pixels can't be cut into 5"));
    CHECK_FALSE(setRows(clip, 100));
    CHECK(cellCount(*clip.sheet) == 8);
}

TEST_CASE("copying boxes to other frames leaves their other boxes and points") {
    const FloatRect old{1, 1, 1, 1}, fresh{2, 2, 2, 2};
    Clip clip = sampleClip();
    clip.frames[0].boxes = {{"hurt", fresh}, {"feet", fresh}};
    clip.frames[0].points = {{"hat", {2, 2}}};
    clip.frames[1].boxes = {{"hit", old}, {"hurt", old}, {"hurt", old}};
    clip.frames[1].points = {{"hand", {1, 1}}};
    const Clip before = clip;
    using Boxes = std::vector<AnimClipBoxData>;

    for (int time = 0; time < 2; ++time) {
        REQUIRE(shareBoxes(clip, 0, allFrames(clip), Namesakes::Keep, "hurt"));
        CHECK((clip.frames[1] == before.frames[1] && clip.frames[2].boxes == Boxes{{"hurt", fresh}}));
    }
    clip = before;
    REQUIRE(shareBoxes(clip, 0, {1, 2}, Namesakes::Replace, "feet"));
    CHECK((clip.frames[1].boxes == Boxes{{"hit", old}, {"hurt", old}, {"hurt", old}, {"feet", fresh}}));
    CHECK((clip.frames[3] == before.frames[3]));
    for (int time = 0; time < 2; ++time) {
        REQUIRE(shareBoxes(clip, 0, allFrames(clip), Namesakes::Replace));
        CHECK((clip.frames[1].boxes == Boxes{{"hit", old}, {"hurt", fresh}, {"hurt", old}, {"feet", fresh}}));
        CHECK(namesOf(clip.frames[1].points) == std::vector<std::string>{"hand", "hat"});
        CHECK((clip.frames[3].boxes == before.frames[0].boxes && clip.frames[0] == before.frames[0]));
    }
}

TEST_CASE("a box or a point is renamed in every selected frame") {
    using Names = std::vector<std::string>;
    Clip clip = sampleClip();
    for (Frame& frame : clip.frames) {
        frame.boxes = {{"hurt"}, {"hit"}, {"hurt"}};
        frame.points = {{"hurt"}};
    }
    clip.frames[1].boxes = {{"hit"}, {"feet"}, {"hurt"}, {"hurt"}};
    clip.frames[1].points = {{"hand"}, {"hurt"}};

    REQUIRE(renameMark(clip, 0, {0, 1, 2}, MarkKind::Box, 2, "head"));
    CHECK(namesOf(clip.frames[0].boxes) == Names{"hurt", "hit", "head"});
    CHECK(namesOf(clip.frames[1].boxes) == Names{"hit", "feet", "hurt", "head"});
    CHECK(namesOf(clip.frames[3].boxes) == Names{"hurt", "hit", "hurt"});
    CHECK(renameMark(clip, 0, {0, 1}, MarkKind::Point, 0, "hand").error().message.starts_with("Frame 1 has"));
    CHECK_FALSE(renameMark(clip, 0, {0, 1}, MarkKind::Point, 0, ""));
    REQUIRE(renameMark(clip, 0, {0, 1}, MarkKind::Point, 0, "hat"));
    CHECK(namesOf(clip.frames[1].points) == Names{"hand", "hat"});
    CHECK(namesOf(clip.frames[2].points) == Names{"hurt"});
}

TEST_CASE("events, labels and the loop's start stay with their frames") {
    struct Case {
        History<Clip>::Edit edit;
        std::vector<int> cells;
        int event, label, loopStart;
    };
    const Case cases[] = {{[](Clip& clip) { return moveFrames(clip, {1}, 3); }, {0, 2, 3, 1}, 3, 1, 1},
                          {[](Clip& clip) { return moveFrames(clip, {3}, 0); }, {3, 0, 1, 2}, 2, 3, 3},
                          {[](Clip& clip) { return duplicateFrames(clip, {1}); }, {0, 1, 1, 2, 3}, 1, 3, 3},
                          {[](Clip& clip) { return removeFrames(clip, frameRun(0, 0)); }, {1, 2, 3}, 0, 1, 1},
                          {[](Clip& clip) { return removeFrames(clip, frameRun(1, 2)); }, {0, 3}, -1, -1, 1},
                          {[](Clip& clip) { return removeFrames(clip, frameRun(2, 3)); }, {0, 1}, 1, -1, 0},
                          {reverseAll, {3, 2, 1, 0}, 2, 1, 1},
                          {[](Clip& clip) {
                               return moveFrames(clip, {0, 2}, 2);
                           },
                           {1, 3, 0, 2},
                           0,
                           3,
                           3},
                          {[](Clip& clip) {
                               return duplicateFrames(clip, {0, 1});
                           },
                           {0, 1, 0, 1, 2, 3},
                           1,
                           4,
                           4},
                          {[](Clip& clip) {
                               return removeFrames(clip, {0, 2});
                           },
                           {1, 3},
                           0,
                           -1,
                           1},
                          {[](Clip& clip) {
                               return reverseFrames(clip, {1, 3});
                           },
                           {0, 3, 2, 1},
                           3,
                           2,
                           2}};
    for (const Case& each : cases) {
        Clip clip = sampleClip();
        REQUIRE(each.edit(clip));
        CHECK(cellsOf(clip) == each.cells);
        CHECK((clip.events.empty() ? -1 : clip.events[0].frame) == each.event);
        CHECK((clip.labels.empty() ? -1 : clip.labels["peak"]) == each.label);
        CHECK(clip.loopStart == each.loopStart);
    }
}

TEST_CASE("a loop from frame 0 gains no intro when that frame moves") {
    Clip clip = sampleClip();
    clip.loopStart = 0;
    REQUIRE(moveFrames(clip, {0}, 2));
    CHECK(clip.loopStart == 0);
}

TEST_CASE("the pivot that moves is the frame's own if it has one") {
    Clip clip = sampleClip();
    clip.frames[1].pivot = Vec2{};
    REQUIRE(setPivot(clip, 0, {0.5f, 1}));
    REQUIRE(setPivot(clip, 1, {1, 1}));
    CHECK(clip.pivot == Vec2{0.5f, 1});
    CHECK(clip.frames[1].pivot == Vec2{1, 1});
    CHECK_FALSE(clip.frames[0].pivot);
}

TEST_CASE("labels keep names of their own") {
    Clip clip = sampleClip();
    REQUIRE(addLabel(clip, 0));
    REQUIRE(addLabel(clip, 1));
    CHECK_FALSE(renameLabel(clip, 0, 0, "peak"));
    REQUIRE(renameLabel(clip, 0, 0, "start"));
    CHECK(clip.labels == std::map<std::string, int>{{"start", 0}, {"label2", 1}, {"peak", 2}});
}

TEST_CASE("an event's JSON data becomes text once it no longer parses") {
    Clip clip = sampleClip();
    clip.events[0] = {1, "hit", R"({"damage":3})", true};
    REQUIRE(updateEvent(clip, 0, {1, "hit", R"({"damage":4})"}));
    CHECK(clip.events[0].dataIsJson);
    REQUIRE(updateEvent(clip, 0, {1, "hit", "heavy", true}));
    CHECK_FALSE(clip.events[0].dataIsJson);
}

TEST_CASE("the grid is guessed from the image") {
    const BlockSheet sheets[] = {
        {},
        {.columns = 6, .rows = 4, .cellWidth = 48, .cellHeight = 48},
        {.columns = 1, .rows = 5, .cellWidth = 32, .cellHeight = 24},
        {.columns = 7, .rows = 2, .cellWidth = 25, .cellHeight = 37, .inset = 1},
        {.columns = 4, .rows = 2, .cellWidth = 16, .cellHeight = 32, .emptyCells = 3},
        {.columns = 8, .emptyCells = 3},
        {.columns = 3, .rows = 3, .cellWidth = 32, .cellHeight = 32, .opaque = true},
        {.columns = 4, .rows = 3, .cellWidth = 32, .cellHeight = 32, .margin = 1, .spacing = 2},
        {.columns = 5, .rows = 2, .margin = 0, .spacing = 1, .inset = 0},
        {.columns = 5, .inset = 0},
        {.columns = 1, .cellWidth = 40, .cellHeight = 30}};
    for (const BlockSheet& sheet : sheets) {
        const Grid grid = guessGrid(sheet.pixels(), sheet.width(), sheet.height());
        CHECK(std::vector{grid.cellWidth, grid.cellHeight, grid.margin, grid.spacing} ==
              std::vector{sheet.cellWidth, sheet.cellHeight, sheet.margin, sheet.spacing});
    }
    const std::uint8_t onePixel[] = {0, 0, 0, 0};
    CHECK(guessGrid(onePixel, 1, 1) == Grid{1, 1});
}

TEST_CASE("the examples' sheets are sliced as they were drawn") {
    for (const auto& [name, side] : {std::pair{"cat.png", 48}, std::pair{"coin.png", 16}}) {
        const Result<AnimClipSheetData> sheet = sliceImage(Path{KINEO_EXAMPLES_DIR} / "art" / name);
        REQUIRE(sheet);
        CHECK(std::vector{sheet->cellWidth, sheet->cellHeight, sheet->margin, sheet->spacing} ==
              std::vector{side, side, 0, 0});
    }
}

} // namespace
} // namespace kineo::test
