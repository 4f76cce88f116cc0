#include "io/files.hpp"
#include "support/shared.hpp"

#include <nlohmann/json.hpp>

namespace kineo::test {
namespace {

using namespace files;
using namespace std::chrono_literals;

std::string tagged(const std::string& tags) {
    return sheetOf({"a", "a", "a", "a"}, R"("frameTags":[)" + tags + ']');
}

TEST_CASE("a tag plays in its direction, as often as it says", "[io]") {
    struct Case {
        const char *direction, *repeat;
        int to;
        Numbers frames;
    };
    for (const auto& [direction, repeat, to, frames] : std::vector<Case>{
             {"forward", "null", 3, {1, 2, 3}},
             {"forward", "\"0\"", 3, {1, 2, 3}},
             {"forward", "\"2\"", 3, {1, 2, 3, 1, 2, 3}},
             {"reverse", "null", 3, {3, 2, 1}},
             {"reverse", "2", 2, {2, 1, 2, 1}},
             {"pingpong", "null", 3, {1, 2, 3, 2}},
             {"pingpong", "null", 2, {1, 2}},
             {"pingpong", "null", 1, {1}},
             {"pingpong", "\"1\"", 3, {1, 2, 3}},
             {"pingpong", "\"2\"", 3, {1, 2, 3, 2, 1}},
             {"pingpong", "\"3\"", 3, {1, 2, 3, 2, 1, 2, 3}},
             {"pingpong", "\"3\"", 1, {1, 1, 1}},
             {"pingpong_reverse", "null", 3, {3, 2, 1, 2}},
             {"pingpong_reverse", "\"2\"", 3, {3, 2, 1, 2, 3}},
         }) {
        CAPTURE(direction, repeat, to);
        const io::ClipSet set =
            loaded(clipsIn(tagged(R"({"name":"t","from":1,"to":)" + std::to_string(to) + R"(,"direction":")" +
                                  direction + R"(","repeat":)" + repeat + '}')));
        CHECK(leftsOf(set.clips.at(0)) == frames);
        CHECK(set.clips[0].loop == (repeat[0] == 'n' || repeat[1] == '0'));
    }
}

TEST_CASE("the frames of an Aseprite hash keep their order and their repeated names", "[io]") {
    const io::ClipSet set = loaded(clipsIn(sheetOf({"man 2", "man 10", "man 2", "man 1"})));
    CHECK(namesOf(set.clips) == Names{"hero"});
    CHECK(leftsOf(set.clips[0]) == Numbers{0, 1, 2, 3});
    CHECK(set.warnings.empty());
    checkHolds(loaded(clipsIn(sheetOf({"man 1", "man 10", "man 2"}))).warnings.at(0), "sorted its keys");
}

TEST_CASE("a repeated tag gets a number that no other tag has, and a warning", "[io]") {
    std::string tags;
    for (const char* name : {"fall", "fall", "fall#3", "fall", ""})
        tags += R"(,{"from":0,"to":0,"name":")" + std::string{name} + "\"}";
    const io::ClipSet set = loaded(clipsIn(tagged(tags.substr(1)), "hero.json", {.prefix = "cat/"}));
    CHECK(namesOf(set.clips) == Names{"cat/fall", "cat/fall#2", "cat/fall#3", "cat/fall#4", "cat/hero"});
    REQUIRE(set.warnings.size() == 2);
    CHECK(set.warnings[0] == "hero.json: the name 'fall' repeats; this one is 'fall#2'");
}

TEST_CASE("trim, inner padding, slices and user data reach the clips", "[io]") {
    const io::ClipSet set = loaded(clipsIn(sample("hero.json")));
    const std::vector<SpriteAnimFrame>& frames = set.clips.at(0).frames;
    CHECK(frames.at(0) == SpriteAnimFrame{.texture = "art/hero.png",
                                          .rect = {1, 1, 10, 12},
                                          .duration = 17ms,
                                          .offset = {3, 4},
                                          .sourceSize = {16, 16},
                                          .pivot = Vec2{0.75f, 0.5f},
                                          .boxes = {{"hand", {10, 6, 2, 2}}},
                                          .points = {{"hand", {12, 8}}}});
    CHECK(frames.at(1).boxes.at(1) == FrameBox{"hit", {9, 2, 7, 5}});
    CHECK(namesOf(frames.at(2).boxes) == Names{"hand", "hit", "Pivot"});
    CHECK(namesOf(frames.at(3).boxes) == Names{"hand", "Pivot"});
    CHECK(frames[2].pivot == Vec2{0.5f, 1});
    CHECK(set.clips.at(1).events ==
          std::vector<SpriteAnimEvent>{
              {0, "départ 🐈", R"({"pace":1.5})"}, {0, "swing"}, {1, "step"}, {3, "step"}, {4, "swing"}});
    CHECK(set.textures == std::vector<TextureSource>{{"art/hero.png", "art/hero.png", 64, 16}});
    CHECK(set.warnings.empty());
}

TEST_CASE("durations round to whole ticks, and to one at least", "[io]") {
    const io::ClipSet set = loaded(clipsIn(sample("hero.json"), "hero.json", {.tickRate = 60}));
    for (std::size_t index = 0; index < 4; ++index)
        CHECK(set.clips[0].frames.at(index).duration == Time::frames(static_cast<int>(index) + 1, 60));
    CHECK(loaded(clipsIn(sample("hero.json"), "hero.json", {.tickRate = 10})).clips[0].frames[0].duration ==
          Time{100ms});
    checkHolds(clipsIn(sample("hero.json"), "hero.json", {.tickRate = -1}).error().message, "tickRate");
    checkHolds(clipsIn(sample("hero.json"), "hero.json", {.fps = 0}).error().message, "fps");
}

TEST_CASE("several sprites on one sheet, with tags that restart, get a warning", "[io]") {
    const Names frames{"cat 0.ase", "cat 1.ase", "dog 0.ase", "dog 1.ase"};
    const std::string tags = R"("frameTags":[{"name":"purr","from":0,"to":1},{"name":"bark","from":0,"to":1}])";
    checkHolds(loaded(clipsIn(sheetOf(frames, tags))).warnings.at(0), "wrong frames");
    CHECK(loaded(clipsIn(sheetOf(frames, replaced(tags, R"("from":0,"to":1}])", R"("from":2,"to":3}])"))))
              .warnings.empty());
}

TEST_CASE("the image of a sheet is found however the artist's tool spelt it", "[io]") {
    struct Case {
        std::string written, present, found;
    };
    for (const auto& [written, present, found] : std::vector<Case>{
             {"", "art/hero.png", "art/hero.png"},
             {"", "", "art/hero.png"},
             {"../img/a b.png", "img/a b.png", "img/a b.png"},
             {R"(img\\é.png)", "art/img/é.png", "art/img/é.png"},
             {"examples/a.png", "art/a.png", "art/a.png"},
             {R"(G:\\Projects\\a.png)", "art/a.png", "art/a.png"},
             {R"(G:\\Projects\\a.png)", "", "art/a.png"},
             {"a.png", "art/a.PNG", "art/a.PNG"},
             {"a.PNG", "art/a.png", "art/a.png"},
             {"gone.png", "art/hero.png", "art/hero.png"},
         }) {
        CAPTURE(written, present);
        const std::string sheet = sheetOf({"a"}, R"("image":")" + written + '"');
        const io::ClipSet set = loaded(io::parseClips(sheet, "./art/hero.json", inArchive({{present, png(5, 7)}})));
        CHECK(set.clips[0].frames[0].texture == found);
        CHECK(set.textures.at(0) == TextureSource{found, found, present.empty() ? 0 : 5, present.empty() ? 0 : 7});
    }
    const io::ClipSet stale =
        loaded(io::parseClips(sample("hero.json"), "hero.json", inArchive({{"hero.png", png(32, 16)}})));
    CHECK(stale.warnings.at(0) == "hero.json: it gives 'hero.png' as 64 x 16, but the image is 32 x 16");
}

TEST_CASE("a packer's frames are grouped by name and ordered by number", "[io]") {
    const Names frames{"run 10.png", "Jump Start_001", "run 9.PNG",     "cap/walk/0002", "3.png",
                       "hero.idle",  "run_-1.png",     "cap/walk/0001", "run.0002",      "1"};
    const io::ClipSet set = loaded(clipsIn(sheetOf(frames, "", ""), "atlas.json", {.fps = 20}));
    REQUIRE(namesOf(set.clips) == Names{"run", "Jump Start", "cap/walk", "atlas", "hero.idle"});
    CHECK(leftsOf(set.clips[0]) == Numbers{6, 8, 2, 0});
    CHECK(leftsOf(set.clips[2]) == Numbers{7, 3});
    CHECK(leftsOf(set.clips[3]) == Numbers{9, 4});
    CHECK(set.clips[0].frames[0].duration == Time{50ms});
}

TEST_CASE("an atlas may have several pages, in files that link to each other", "[io]") {
    const io::LoadOptions both =
        inArchive({{"pixi.json", sample("pixi.json")}, {"phaser.json", sample("phaser.json")}});
    const io::ClipSet set = loaded(io::loadClips("pixi.json", both));
    REQUIRE(namesOf(set.clips) == Names{"twinkle"});
    CHECK(set.clips[0].frames.at(0) ==
          SpriteAnimFrame{"pixi.png", {1, 2, 8, 6}, Time::frames(1, 12), {3, 1}, {12, 10}, true, Vec2{0.25f, 1}});
    CHECK(set.clips[0].frames.at(1).texture == "page-1.png");
    CHECK(loaded(io::loadClips("phaser.json", both)).clips == set.clips);

    const io::ClipSet alone = loaded(clipsIn(sample("phaser.json"), "phaser.json"));
    CHECK(namesOf(alone.clips) == Names{"gem", "phaser"});
    CHECK(namesOf(alone.textures) == Names{"page-0.png", "page-1.png"});
    CHECK(leftsOf(alone.clips[0]) == Numbers{2, 10});
    CHECK(alone.clips[0].frames[1].pivot == Vec2{0.5f, 0});
    CHECK(alone.warnings == Names{"phaser.json: the related pack 'pixi.json' is missing"});
    const std::string plain = sheetOf({"a"}, R"("size":{"w":32,"h":8})", "");
    CHECK(loaded(clipsIn(replaced(plain, "32", R"("32")"))).textures == loaded(clipsIn(plain)).textures);
    const io::ClipSet half = loaded(clipsIn(sample("pixi.json"), "pixi.json"));
    CHECK(half.clips.at(0).frames.size() + 1 == set.clips[0].frames.size());
    CHECK(half.warnings.at(1) == "pixi.json: clip 'twinkle': there is no frame 'gem/0002', so it is left out");
    checkHolds(io::parseClips(sample("pixi.json"), "pixi.json", inArchive({{"phaser.json", "{"}})).error().message,
               "pixi.json: related pack phaser.json: line 1");
}

TEST_CASE("the content tells the format, not the extension", "[io]") {
    CHECK(namesOf(loaded(clipsIn(sample("hero.json"), "hero.esanim")).clips) == Names{"idle", "walk"});
    CHECK(loaded(clipsIn(cellsOf(3), "walk.txt")).clips.at(0).frames.size() == 3);
    CHECK(loaded(clipsIn(png(5, 7), "still.PNG")).clips.at(0).frames.at(0).rect == IntRect{0, 0, 5, 7});
    const std::string native = bytesOf(KINEO_TESTS_DIR "/aseprite/samples/sample.aseprite");
    checkHolds(clipsIn(native).error().message, "LoadOptions::aseprite");
    const auto hook = [](std::string_view, const std::filesystem::path& path,
                         const io::LoadOptions&) -> Result<io::ClipSet> { return Error{path.generic_string()}; };
    CHECK(clipsIn(native, "a.bin", {.aseprite = hook}).error().message == "a.bin");
}

TEST_CASE("every JSON sheet of the corpus loads as expected", "[io]") {
    const auto corpus = sharedPath("corpus");
    if (!corpus) return;
    int sheets = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{*corpus}) {
        const auto expected = std::filesystem::path{entry.path()}.replace_extension(".expected.json");
        if (entry.path().extension() != ".json" || !std::filesystem::exists(expected)) continue;
        ++sheets;
        CAPTURE(entry.path());
        const io::ClipSet set = loaded(io::loadClips(entry.path()));
        const int padding = entry.path().stem() == "paladin" ? 1 : 0; // which its expected file leaves in
        nlohmann::json clips = nlohmann::json::parse(bytesOf(expected))["clips"];
        REQUIRE(set.clips.size() == clips.size());
        for (std::size_t index = 0; index < clips.size(); ++index) {
            const SpriteAnimClip& clip = set.clips[index];
            nlohmann::json frames;
            for (const SpriteAnimFrame& frame : clip.frames) {
                const auto [x, y, w, h] = frame.rect;
                frames.push_back({{"rect", {x - padding, y - padding, w + 2 * padding, h + 2 * padding}},
                                  {"rotated", frame.rotated},
                                  {"offset", {frame.offset.x, frame.offset.y}},
                                  {"sourceSize", {frame.sourceSize.x, frame.sourceSize.y}}});
                if (clips[index]["frames"][0].contains("ms")) frames.back()["ms"] = frame.duration.units() / 504;
            }
            CHECK(clips[index] == nlohmann::json{{"name", clip.name.substr(0, clip.name.rfind('#'))},
                                                 {"loop", clip.loop},
                                                 {"frames", frames}});
        }
    }
    CHECK(sheets > 20);
}

} // namespace
} // namespace kineo::test
