// Exports whose tags or order mislead, and what the names of their frames put right.
#include "io/files.hpp"

namespace kineo::test {
namespace {

using namespace files;

/// "idle 0 1; walk 2", with the place on the sheet of each frame.
std::string placesOf(const io::ClipSet& set) {
    std::string text;
    for (const SpriteAnimClip& clip : set.clips) {
        text += (text.empty() ? "" : "; ") + clip.name;
        for (const int left : leftsOf(clip)) text += ' ' + std::to_string(left);
    }
    return text;
}

/// `frames` are between commas, and each replaces the * of `format`. `tags` are words: a name, a first and a last
/// frame.
std::string exportOf(const std::string& format, const std::string& frames, const std::string& tags) {
    Names names;
    std::istringstream parts{frames}, words{tags};
    for (std::string part; std::getline(parts, part, ',');) names.push_back(replaced(format, "*", part));
    std::string list;
    for (std::string name, from, to; words >> name >> from >> to;)
        list.append(R"(,{"name":")").append(name).append(R"(","from":)").append(from).append(R"(,"to":)").append(to) +=
            '}';
    return sheetOf(names, R"("app":"https://www.aseprite.org/","frameTags":[)" + list.erase(0, 1) + ']');
}

TEST_CASE("the names of an Aseprite export's frames decide where its tags cannot be right", "[io]") {
    struct Case {
        std::string format, frames, tags, clips, warning;
    };
    const std::string usual = "hero *.aseprite";
    for (const auto& [format, frames, tags, clips, warning] : std::vector<Case>{
             // Tag by tag.
             {usual, "#idle 0,#idle 1,#walk 0,#walk 1", "idle 1 2 walk 4 5", "idle 0 1; walk 2 3", ""},
             {usual, "#hit 0,#hit 1,#up 0,#up 1,#idle", "hit 0 1 up 0 1 idle 2 2", "hit 0 1; up 2 3; idle 4", ""},
             {usual, "#walk 0,#walk 1", "idle 0 1 walk 2 3", "walk 0 1", ""},
             {usual, "#idle 0,#idle 1", "idle 0 1 walk 2 3", "idle 0 1", ""},
             {usual, "#a 0,#a 1,#a 0,#a 1,#a 2", "a 1 2 a 3 5", "a 0 1; a#2 2 3 4", "repeats"},
             {usual, "(x) #a 0,(x) #a 1,(y) #a 0,(y) #a 1", "a 0 1", "a 0 1; a#2 2 3", "repeats"},
             {usual, "#a 0,#a 2,#b 0", "a 0 2 b 3 3", "a 0 1; b 2", "tag 'a': the sheet has 2 of its 3 frames"},
             {"*", "fast_run_1,fast_run_2,run_1,run_2", "fast_run 1 2 run 3 4", "fast_run 0 1; run 2 3", ""},
             {"*", "a0,a1,b0,a3", "a 0 3 b 2 2", "a 0 1 2 3; b 2", ""},
             {"walk *.ase", "0,1,2,3", "walk 0 1 idle 2 3", "walk 0 1; idle 2 3", ""},
             // Without the empty frames.
             {usual, "0,2,3,4", "idle 0 2 walk 3 3", "idle 0 1; walk 2", "2 of its 3"},
             {usual, "1,2,3", "idle 0 1 walk 2 3", "idle 0; walk 1 2", "1 of its 2"},
             {usual, "0,1,2", "idle 0 1 walk 2 3", "idle 0 1; walk 2", "1 of its 2"},
             {usual, "0,3", "a 0 0 b 1 2 c 3 3", "a 0; c 1", "0 of its 2"},
             {usual, "0,2,3", "a 0 0 b 2 3", "a 0; b 1 2", ""},
             {usual, "0,2", "", "hero 0 1", "gaps"},
             {"h_*", "1,3,4", "a 0 1 b 2 3", "a 0; b 1 2", "1 of its 2"},
             // Numbers that only start elsewhere.
             {"h_*", "1,2,3", "a 0 0 b 1 2", "a 0; b 1 2", ""},
             {"h_*", "10,20,30", "a 0 0 b 1 2", "a 0; b 1 2", ""},
             {usual, "1,2,3", "a 0 0 b 1 2", "a 0; b 1 2", "numbered from 1"},
             // No tags.
             {usual, "(body) 0,(body) 1,(hat) 0", "", "hero 0 1 2", "groupByName"},
         }) {
        CAPTURE(format, frames, tags);
        const io::ClipSet set = loaded(clipsIn(exportOf(format, frames, tags)));
        CHECK(placesOf(set) == clips);
        CHECK(set.warnings.empty() == warning.empty());
        if (!set.warnings.empty()) checkHolds(set.warnings[0], warning);
    }
    checkHolds(clipsIn(exportOf(usual, "0,1", "idle 0 1 walk 2 3")).error().message, "out of range");
}

TEST_CASE("slices and the data of cels follow their frames, without the properties of extensions", "[io]") {
    const io::ClipSet set = loaded(clipsIn(sample("split-tags.json")));
    REQUIRE(placesOf(set) == "hit 0 1; swing 2 2");
    CHECK(set.clips[0].events == std::vector<SpriteAnimEvent>{{1, "whoosh", R"({"power":2})"}});
    CHECK(set.clips[1].events == std::vector<SpriteAnimEvent>{{0, "whoosh", R"({"power":2})"}});
    CHECK(set.clips[0].frames[0].boxes.empty());
    CHECK(namesOf(set.clips[0].frames[1].boxes) == Names{"blade"});
    const std::string onlyExtension =
        replaced(replaced(sample("split-tags.json"), R"("data": "whoosh", )", ""), R"(, "power": 2)", "");
    CHECK(loaded(clipsIn(onlyExtension)).clips[0].events.empty());
    checkSurvivesDamage(sample("split-tags.json"), "hero.json");
}

TEST_CASE("groupByName makes clips of an untagged sheet, and of names with the number inside", "[io]") {
    const io::LoadOptions grouped{.groupByName = true};
    const io::ClipSet layers = loaded(clipsIn(exportOf("*.ase", "run-1,idle-0,run-0", ""), "a.json", grouped));
    CHECK(placesOf(layers) == "run 2 0; idle 1");
    CHECK(layers.warnings.empty());
    CHECK(placesOf(loaded(clipsIn(exportOf("*", "run-0,idle-0", "all 0 1"), "a.json", grouped))) == "all 0 1");

    const std::string packed =
        sheetOf({"hop_1_left.png", "hop_0_left.png", "hop_0_right.png", "hop_1_right.png", "v2/a", "3d"}, "", "");
    CHECK(placesOf(loaded(clipsIn(packed, "a.json", grouped))) == "hop_left 1 0; hop_right 2 3; v2/a 4; 3d 5");
    const io::ClipSet stills = loaded(clipsIn(packed));
    CHECK(stills.clips.size() == 6);
    checkHolds(stills.warnings.at(0), "groupByName");

    const Contents folder{{"f/hop_0_left.png", png(1, 1)}, {"f/hop_1_left.png", png(1, 1)}};
    checkHolds(loaded(io::loadClips("f", inArchive(folder))).warnings.at(0), "groupByName");
    CHECK(placesOf(loaded(io::loadClips("f", inArchive(folder, grouped)))) == "hop_left 0 0");
}

TEST_CASE("a packer's fractions are rounded at the edges, and its empty frames are blank", "[io]") {
    const std::string sheet = R"({"frames":{"a0":{"frame":{"x":0,"y":0,"w":15.5,"h":0.25}},
        "a1":{"frame":{"x":15.5,"y":0,"w":17.5,"h":2}}, "a2":{"frame":{"x":15.5,"y":0,"w":2.5,"h":17.5},"rotated":true},
        "a3":{"frame":{"x":0,"y":0,"w":0,"h":0}}}, "meta":{"image":"a.png","size":{"w":33.5,"h":4}}})";
    const std::vector<SpriteAnimFrame> frames = loaded(clipsIn(sheet)).clips.at(0).frames;
    CHECK(frames.at(0).rect == IntRect{0, 0, 16, 1});
    CHECK(frames.at(1).rect == IntRect{16, 0, 17, 2});
    CHECK(frames.at(2).rect == IntRect{16, 0, 3, 17});
    CHECK((frames.at(3).blank && !frames[0].blank));
    checkBreakages(
        sheet, "a.json",
        {{"a.png", "data:image/png;base64," + std::string(2000, 'A'), "meta.image: the image is embedded as base64"},
         {"15.5", "-1", "frames.a0.frame.w: expected a number from 0 to 16384"}});
}

TEST_CASE("a game's own JSON that passes for a clip gets a warning with the keys that were ignored", "[io]") {
    const std::string own = R"({"speed":2,"frames":[{"texture":"a.png","rotated":false,"x":8}]})";
    CHECK(loaded(clipsIn(own, "a.json")).warnings ==
          Names{"a.json: it is read as an .esanim clip, which ignores these keys: 'speed', 'x'"});
    checkHolds(loaded(clipsIn(own, "a.esanim")).warnings.at(0), "keys: 'x'");
    CHECK(loaded(clipsIn(replaced(own, "\"x\"", "\"note\""), "a.esanim")).warnings.empty());
}

} // namespace
} // namespace kineo::test
