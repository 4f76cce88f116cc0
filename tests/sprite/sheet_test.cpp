#include "support/catch.hpp"

#include <kineo/sprite/sheet.hpp>

#include <climits>

namespace kineo::test {
namespace {

TEST_CASE("a grid counts its margin once, and clamps a cell outside it", "[sheet]") {
    const AnimClipSheetData sheet{"a.png", 16, 8, 3, 2, 55, 21};
    CHECK(animClipSheetCols(sheet) == 3);
    CHECK(animClipSheetRows(sheet) == 2);
    CHECK(animClipCellRect(sheet, 4) == IntRect{21, 13, 16, 8});
    CHECK(animClipCellRect(sheet, 99) == animClipCellRect(sheet, 5));
    CHECK(animClipCellRect(sheet, -1) == animClipCellRect(sheet, 0));
    CHECK(animClipCellUv(sheet, 3).offset == Vec2{3.f / 55, 0});
    CHECK(animClipSheetCols({.cellWidth = 0}) == 1);
    CHECK(animClipCellRect({"", 1, 1, 0, 0, INT_MAX, INT_MAX}, INT_MAX) == IntRect{0, 1, 1, 1});
}

TEST_CASE("a document gives its frames their cells, durations and pivots", "[sheet]") {
    AnimClipAssetData data = createAnimClip("run.png", 32, 32, 128, 64);
    data.pivot = Vec2{0.5f, 1};
    data.frames = {{.cell = 5, .texture = "loses.png"}, {.texture = "b.png", .duration = 0.25, .pivot = Vec2{}}};
    data.events = {{1, "step", "left"}};
    const SpriteAnimClip expected{.name = "run",
                                  .frames = {{.texture = "run.png",
                                              .rect = {32, 32, 32, 32},
                                              .duration = Time::frames(1, 12),
                                              .pivot = Vec2{0.5f, 1}},
                                             {.texture = "b.png", .duration = 0.25, .pivot = Vec2{}}},
                                  .events = {{1, "step", "left"}}};
    CHECK(*parseAnimClipData("run", data) == expected);

    const AnimClipAssetData back = toAnimClipData(expected, {{"run.png", "", 128, 64}});
    CHECK(back.frames.at(0).atlasFrame == AnimClipAtlasFrame{{32, 32, 32, 32}, 128, 64});
    CHECK(*parseAnimClipData("run", back) == expected);
}

TEST_CASE("a document that cannot play is refused, with the cause", "[sheet]") {
    const auto errorAfter = [](void (*spoil)(AnimClipAssetData&)) {
        AnimClipAssetData data = createAnimClip("run.png", 32, 32, 128, 64);
        data.frames = {{.cell = 0}};
        spoil(data);
        return parseAnimClipData("run", data).error().message;
    };
    CHECK(errorAfter([](auto& data) { data.frames.clear(); }) == "clip 'run': it has no frames");
    CHECK(errorAfter([](auto& data) { data.fps = 0; }) == "clip 'run': fps must be above 0");
    CHECK(errorAfter([](auto& data) { data.sheet.reset(); }) ==
          "clip 'run': frame 0 has a cell, but there is no sheet");
    CHECK(errorAfter([](auto& data) { data.frames[0].cell = -1; }) == "clip 'run': frame 0 has a negative cell");
    CHECK(errorAfter([](auto& data) { data.sheet->cellWidth = 0; }) ==
          "clip 'run': the sheet's cell and page sizes must be above 0");
    CHECK(errorAfter([](auto& data) { data.sheet->spacing = -1; }) ==
          "clip 'run': the sheet's margin or spacing is negative");
}

} // namespace
} // namespace kineo::test
