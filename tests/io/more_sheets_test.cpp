// PNG grids, libGDX atlases and Tiled's JSON tilesets.
#include "io/files.hpp"

#include <kineo/kineo.hpp>
#include <kineo/scene/quad.hpp>

namespace kineo::test {
namespace {

using namespace files;
using namespace std::chrono_literals;

Result<io::ClipSet> cutUp(unsigned width, unsigned height, const io::Grid& grid) {
    return clipsIn(png(width, height), "run.png", {.grid = grid});
}

TEST_CASE("a PNG is cut by a count of cells or by their size", "[io]") {
    struct Case {
        unsigned width, height;
        io::Grid grid;
        std::size_t count;
        IntRect last;
    };
    for (const auto& [width, height, grid, count, last] : std::vector<Case>{
             {64, 20, {.columns = 4}, 4, {48, 0, 16, 20}},
             {64, 20, {.cellWidth = 16}, 4, {48, 0, 16, 20}},
             {20, 64, {.rows = 4}, 4, {0, 48, 20, 16}},
             {64, 32, {.cellWidth = 16, .cellHeight = 16}, 8, {48, 16, 16, 16}},
             {64, 32, {.columns = 3, .rows = 1, .cellWidth = 16, .cellHeight = 16}, 3, {32, 0, 16, 16}},
             {36, 24, {.columns = 3, .rows = 2, .margin = 1, .spacing = 2}, 6, {25, 13, 10, 10}},
             {35, 23, {.columns = 3, .rows = 2, .margin = 1, .spacing = 2}, 6, {25, 13, 10, 10}},
             {36, 24, {.cellWidth = 10, .cellHeight = 10, .margin = 1, .spacing = 2}, 6, {25, 13, 10, 10}},
         }) {
        CAPTURE(width, height, count);
        const io::ClipSet set = loaded(cutUp(width, height, grid));
        REQUIRE(namesOf(set.clips) == Names{"run"});
        CHECK(set.clips[0].frames.size() == count);
        CHECK(set.clips[0].frames.back().rect == last);
        CHECK(set.warnings.empty());
    }
    checkHolds(loaded(cutUp(70, 20, {.cellWidth = 16})).warnings.at(0), "cells of 16 x 20 do not fill its 70 x 20 px");
    for (const auto& [grid, message] : std::vector<std::pair<io::Grid, std::string>>{
             {{.columns = 7}, "600 px do not divide into 7 columns"},
             {{.cellHeight = 601}, "600 px are too few for 1 rows of 601 px"},
             {{.columns = -1}, "the numbers of LoadOptions::grid must be from 0"},
             {{.cellWidth = 1, .cellHeight = 1}, "clip 'run': it has more than the limit of 65,535 frames"},
             {{.columns = 2, .clips = {{"hop", 1}}}, "clip 'hop': cells 2 to 3 are outside the grid of 2 x 1"},
             {{.clips = {{"hop", -1}}}, "clip 'hop': its row, first, count and fps must not be negative"},
         })
        checkHolds(cutUp(600, 600, grid).error().message, "run.png: " + message);
}

TEST_CASE("the rows and ranges of a grid have names, and a folder may hold strips", "[io]") {
    const io::Grid grid{
        .columns = 3,
        .rows = 3,
        .clips = {{"idle", 0}, {"tail", 1, 1}, {.name = "hit", .first = 5, .count = 2, .loop = false, .fps = 20}}};
    const io::ClipSet set = loaded(cutUp(3, 3, grid));
    CHECK(leftsOf(set.clips.at(0)) == Numbers{0, 1, 2});
    CHECK(leftsOf(set.clips.at(1)) == Numbers{1, 2});
    CHECK(set.clips.at(2) ==
          SpriteAnimClip{"hit",
                         {{"run.png", {2, 1, 1, 1}, 50ms, {}, {1, 1}}, {"run.png", {0, 2, 1, 1}, 50ms, {}, {1, 1}}},
                         false});
    const Contents strips{{"f/Idle.png", png(4, 2)}, {"f/Run.png", png(6, 2)}};
    const io::ClipSet folder = loaded(io::loadClips("f", inArchive(strips, {.grid = {.cellWidth = 2}})));
    CHECK(namesOf(folder.clips) == Names{"Idle", "Run"});
    CHECK(leftsOf(folder.clips.at(1)) == Numbers{0, 2, 4});
    CHECK(
        loaded(io::loadClipRef("f/Run.png#tail", "a.esanimator", inArchive({{"f/Run.png", png(3, 3)}}, {.grid = grid})))
            .clips.size() == 1);
}

TEST_CASE("events, boxes and points from the load options survive a hot reload", "[io]") {
    const Scratch disk{{{"knight.png", png(64, 16)}, {"bat.json", sheetOf({"fly0", "fly1"}, "", "")}}};
    const io::GridClip slash{.name = "slash",
                             .first = 1,
                             .events = {{1, "swing"}},
                             .boxes = {{{"hurt", {2, 0, 8, 16}}}, {{"hit", {8, 4, 8, 4}}, 1, 1}},
                             .points = {{{"hand", {12, 6}}, 2}}};
    Registry registry;
    Systems anim{registry};
    io::Watcher watcher{anim};
    const auto addFlap = [](SpriteAnimClip& clip) { clip.events.push_back({1, clip.name + "ing"}); };
    REQUIRE(watcher.watch(disk / "knight.png", {.grid = {.cellWidth = 16, .clips = {slash}}}));
    REQUIRE(watcher.watch(disk / "bat.json", {.prefix = "bat/", .editClip = addFlap}));
    disk.write("knight.png", png(80, 16));
    disk.write("bat.json", sheetOf({"fly0", "fly1", "fly2"}, "", ""));
    CHECK(watcher.poll().size() == 2);
    const SpriteAnimClip& clip = *anim.sprites.getClip("slash");
    Numbers boxes, points;
    for (const SpriteAnimFrame& frame : clip.frames) {
        boxes.push_back(static_cast<int>(frame.boxes.size()));
        points.push_back(static_cast<int>(frame.points.size()));
    }
    CHECK((boxes == Numbers{1, 2, 1, 1} && points == Numbers{0, 0, 1, 1} && clip.events == slash.events));
    CHECK(anim.sprites.getClip("bat/fly")->events == std::vector<SpriteAnimEvent>{{1, "flying"}});

    CHECK(cutUp(48, 16, {.cellWidth = 16, .clips = {slash}}).error().message ==
          "run.png: clip 'slash': 'hand' is not within its frames, which are 0 to 1");
    CHECK(!cutUp(16, 16, {.clips = {{.name = "still", .events = {{1, "late"}}}}}));
}

TEST_CASE("a libGDX atlas reads alike in both syntaxes, however it was saved", "[io]") {
    const std::string old = sample("old.atlas");
    const io::ClipSet set = loaded(clipsIn(old, "a.atlas"));
    REQUIRE(namesOf(set.clips) == Names{"walk", "hop"});
    CHECK(set.clips[0].frames.at(0).blank);
    CHECK(set.clips[0].frames.at(1) == SpriteAnimFrame{.texture = "page.png",
                                                       .rect = {20, 2, 6, 10},
                                                       .duration = Time::frames(1, 12),
                                                       .offset = {3, 5},
                                                       .sourceSize = {16, 16},
                                                       .rotated = true,
                                                       .anticlockwise = true});
    CHECK(leftsOf(set.clips[1]) == Numbers{40, 30});
    CHECK(set.textures.at(1) == TextureSource{"page2.png", "page2.png", 64, 64});

    std::string crlf, cr, utf16 = "\xff\xfe";
    for (const char letter : old) {
        crlf += letter == '\n' ? " \r\n" : std::string(1, letter);
        cr += letter == '\n' ? '\r' : letter;
        utf16 += std::string{letter, '\0'};
    }
    for (const std::string& variant : {sample("new.atlas"), "\xef\xbb\xbf" + sample("new.atlas"), crlf, cr, utf16,
                                       "\nkey: 1\n" + old + "\n\n", replaced(old, "page2.png", "C:\\art\\page2.png"),
                                       replaced(old, "hop1\n", "\nhop1\n\n"), replaced(old, "  xy: 20", "\n  xy: 20")})
        CHECK(loaded(clipsIn(variant, "a.txt")).clips == set.clips);
    CHECK(leftsOf(loaded(clipsIn(replaced(old, "hop1", "walk"))).clips.at(0)) == Numbers{9, 20, 30});
}

TEST_CASE("an atlas's pma and filter, and a tileset's transparent colour, reach their textures", "[io]") {
    const auto pageWith = [](const std::string& keys) {
        const io::ClipSet set = loaded(clipsIn("a.png\n" + keys + "run\nbounds:0,0,1,1\n\nb.png\n", "a.atlas"));
        CHECK((set.warnings.empty() && set.textures.at(1) == TextureSource{"b.png", "b.png"}));
        return set.textures[0];
    };
    CHECK((pageWith("pma: true\n").premultiplied && !pageWith("pma:false\n").premultiplied));
    CHECK(pageWith("filter: MipMapNearestNearest, Linear\n").smooth == true);
    CHECK(pageWith("filter:Linear,Nearest\n").smooth == false);
    const std::string keyed = replaced(sample("water.tsj"), "{", R"({"transparentcolor": "#ff00fe",)");
    CHECK(loaded(clipsIn(keyed)).textures.at(0).colorKey == 0xff00feU);
}

TEST_CASE("a rotated libGDX frame shows its top left pixel from the bottom left of its area", "[io]") {
    const SpriteAnimFrame frame = loaded(clipsIn(sample("new.atlas"))).clips.at(0).frames.at(1);
    const Sprite sprite{.rect = frame.rect, .rotated = frame.rotated, .anticlockwise = frame.anticlockwise};
    CHECK(detail::texelsOf(sprite, {6, 10}) == std::array<Vec2, 4>{{{20, 8}, {20, 2}, {30, 2}, {30, 8}}});
    const AnimClipAssetData document = toAnimClipData(loaded(clipsIn(sample("new.atlas"))).clips.at(0));
    CHECK(loaded(clipsIn(loaded(io::serializeAnimClip(document)), "art/walk.esanim"))
              .clips.at(0)
              .frames.at(1)
              .anticlockwise);
}

TEST_CASE("a bad libGDX atlas is refused with its line and the cause", "[io]") {
    checkBreakages(
        sample("new.atlas"), "a.atlas",
        {{"20,2,6,10", "20,2,6.5,10", "line 7: bounds: expected 4 whole numbers from 0 to 16384, found '20,2,6.5,10'"},
         {"20,2,6,10", "20,2,6", "line 7: bounds: expected 4"},
         {"rotate:90", "rotate:180", "line 6: rotate: expected true, false, 0 or 90"},
         {"bounds:40,0,8,8", "", "line 18: region 'hop0' needs bounds"},
         {"hop1", "h\xe9", "line 9: the name is not UTF-8"},
         {"page.png", repeated("p.png\n\n", 1025), "line 2049: the atlas has more than the limit of 1,024 pages"},
         {"hop1", repeated("a\n", 262'144), "line 262152: it holds more than the limit of 262,144 regions"}});
    checkSurvivesDamage(sample("old.atlas"), "a.atlas");
}

TEST_CASE("each animated tile of a Tiled tileset is a clip", "[io]") {
    const std::string water = sample("water.tsj");
    const io::ClipSet set = loaded(clipsIn(water, "water.tsj"));
    REQUIRE(namesOf(set.clips) == Names{"sea/1", "sea/2"});
    CHECK(set.clips[0].frames.at(0) == SpriteAnimFrame{"water.png", {21, 9, 8, 6}, 100ms, {}, {8, 6}});
    CHECK(leftsOf(set.clips[1]) == Numbers{21, 31});
    CHECK((set.clips[0].loop && !set.clips[1].loop));

    const std::string collection =
        R"({"tilewidth":9,"tiles":{"7":{"image":"a.png","animation":[{"tileid":7,"duration":1},{"tileid":40,"duration":1}]},
        "40":{"image":"b.png","x":2,"y":1,"width":3,"height":4}}})";
    const io::ClipSet tiles = loaded(io::parseClips(collection, "t.json", inArchive({{"a.png", png(5, 6)}})));
    REQUIRE(namesOf(tiles.clips) == Names{"t/7"});
    CHECK(tiles.clips[0].frames.at(0).rect == IntRect{0, 0, 5, 6});
    CHECK(tiles.clips[0].frames.at(1) == SpriteAnimFrame{"b.png", {2, 1, 3, 4}, 1ms, {}, {3, 4}});
    checkHolds(loaded(clipsIn(R"({"type":"tileset"})")).warnings.at(0), "none of its tiles is animated");

    checkBreakages(water, "w.tsj",
                   {{"250", "-1", "tiles[1].animation[1].duration: expected a whole number from 0 to 3600000"},
                    {"\"tilewidth\": 8,", "", "image: it needs a tilewidth"}});
    checkSurvivesDamage(water, "w.tsj");
}

TEST_CASE("a frame that shows a tile which is gone is left out", "[io]") {
    const io::ClipSet set = loaded(clipsIn(replaced(sample("water.tsj"), "\"tileid\": 6", "\"tileid\": 20"), "w.tsj"));
    CHECK((set.clips.size() == 2 && set.clips[0].frames.size() == 1));
    checkHolds(set.warnings.at(0), "clip 'sea/1' shows tile 20, which is not in the tileset");
    CHECK(loaded(clipsIn(R"({"type":"tileset","tiles":[{"id":0,"animation":[{"tileid":1}]}]})")).clips.empty());
}

TEST_CASE("a Tiled map gives the animated tiles of the tilesets in it and beside it", "[io]") {
    const std::string water = sample("water.tsj"), map = sample("pond.tmj");
    const io::ClipSet set = loaded(io::parseClips(map, "pond.tmj", inArchive({{"sets/water.tsj", water}})));
    CHECK(namesOf(set.clips) == Names{"reeds/0", "sea/1", "sea/2"});
    CHECK((namesOf(set.textures) == Names{"reeds.png", "sets/water.png"} && set.warnings.empty()));
    CHECK(loaded(clipsIn(map, "pond.tmj")).warnings == Names{"pond.tmj: the tileset 'sets/water.tsj' is missing"});
    checkHolds(io::parseClips(map, "pond.tmj", inArchive({{"sets/water.tsj", "{"}})).error().message,
               "pond.tmj: tileset sets/water.tsj: line 1");
    checkSurvivesDamage(map, "pond.tmj");
}

TEST_CASE("a frame that reaches outside its image gets a warning", "[io]") {
    const auto warningsOf = [](const std::string& region) {
        return loaded(clipsIn("a.png\nsize:32,16\nrun\n" + region, "a.atlas")).warnings;
    };
    CHECK(warningsOf("bounds:16,0,16,16").empty());
    CHECK(warningsOf("bounds:0,0,16,32\nrotate:90").empty());
    CHECK(warningsOf("bounds:0,0,32,16\nrotate:90").size() == 1);
    CHECK(warningsOf("bounds:20,0,16,16") ==
          Names{"a.atlas: clip 'run': frame 0 reaches outside 'a.png', which is 32 x 16"});
    CHECK(loaded(clipsIn(sheetOf({"a", "b", "c"}, R"("size":{"w":2,"h":1})", ""))).warnings.size() == 1);
}

TEST_CASE("the four digits that Adobe Animate adds are told from a symbol's own", "[io]") {
    const auto clipsOf = [](const Names& frames) { return namesOf(loaded(clipsIn(sheetOf(frames, "", ""))).clips); };
    CHECK(clipsOf({"slash10000", "slash10001", "slash20000", "slash0000"}) == Names{"slash1", "slash2", "slash"});
    CHECK(clipsOf({"Symbol 120000", "Symbol 120001"}) == Names{"Symbol 12"});
    CHECK(clipsOf({"hit010001.png", "hit020001.png", "hit020002.png"}) == Names{"hit01", "hit02"});
    CHECK(clipsOf({"rain_00000", "rain_00001"}) == Names{"rain"});
    CHECK(clipsOf({"rain_00000", "rain_09999", "rain_10000"}) == Names{"rain"});
    CHECK(clipsOf({"tile10001", "tile10002"}) == Names{"tile"});
    CHECK(clipsOf({"tile10234", "tile20000"}) == Names{"tile"});
}

} // namespace
} // namespace kineo::test
