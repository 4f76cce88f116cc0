#include "io/files.hpp"
#include "support/shared.hpp"

#include <nlohmann/json.hpp>

#include <csignal>
#include <limits>
#include <random>

#include <nlohmann/json.hpp>

#ifdef __unix__
#include <sys/resource.h>
#endif

namespace kineo::test {
namespace {

using namespace files;
using namespace std::chrono_literals;

/// The same members in the same order, whatever the layout.
bool sameJson(const std::string& one, const std::string& other) {
    return nlohmann::ordered_json::parse(one) == nlohmann::ordered_json::parse(other);
}

std::string clipSavedAgain(const std::string& text) {
    return loaded(io::serializeAnimClip(loaded(io::parseAnimClipAsset(text))));
}

std::string controllerSavedAgain(const std::string& text) {
    return loaded(io::serializeAnimatorController(loaded(io::parseAnimatorController(text))));
}

TEST_CASE("the kept .esanim 1.4 reads as it did, and is written again with nothing lost", "[io]") {
    const std::string text = sample("swipe-1.4.esanim");
    CHECK(sameJson(clipSavedAgain(text), text));
    checkHolds(text, R"("id": 9007199254740993, "push": 1.50)");

    const SpriteAnimClip clip = loaded(clipsIn(text, "swipe.esanim")).clips.at(0);
    CHECK(clip ==
          SpriteAnimClip{
              .name = "swipe",
              .frames = {{.texture = "cat.png", .rect = {1, 1, 16, 24}, .duration = 1 / 7.5, .pivot = Vec2{0.5f, 0.9f}},
                         {.texture = "cat.png",
                          .rect = {19, 27, 16, 24},
                          .duration = 50ms,
                          .pivot = Vec2{0.25f, -0.2f},
                          .boxes = {{"hit", {8, 2.5f, 12, 6}}},
                          .points = {{"paw", {14, 5}}}},
                         {"spark.png", {2, 3, 10, 6}, Time::frames(1, 60), {3, 9}, {16, 24}, true, Vec2{0.5f, 0.9f}}},
              .loop = false,
              .loopStart = 1,
              .labels = {{"recover", 2}, {"strike", 1}},
              .events = {
                  {1, "whoosh", "42"}, {1, "hit", R"({"damage":3,"id":9007199254740993,"push":1.5})"}, {2, "fin é"}}});
}

TEST_CASE("the kept .esanimator reads as it did, and is written again with nothing lost", "[io]") {
    const std::string text = sample("cat-1.esanimator");
    CHECK(sameJson(controllerSavedAgain(text), text));

    const AnimatorControllerDef def = loaded(io::parseAnimatorController(text));
    CHECK(def.parameters.at(0) == AnimatorParam{"speed", AnimatorParamType::Float, 0.1f});
    CHECK(def.parameters.at(3) == AnimatorParam{"alive", AnimatorParamType::Bool, 1, R"({"hint":"off for good"})"});
    CHECK(def.anyStateTransitions == std::vector<AnimatorTransition>{{"ghost", {{"alive", AnimatorOp::False}}}});
    CHECK(def.states.at(1) ==
          AnimatorState{"swipe",
                        AnimatorClip{"swipe-1.4.esanim"},
                        1.25f,
                        false,
                        {{"swipe", {{"swipe", AnimatorOp::Trigger}}, false, FrameWindow{1, 2}, R"({"bend":-20})"},
                         {"ground", {}, true}},
                        Vec2{300, 80},
                        R"({"colour":"#ff8800"})"});
    CHECK(std::get<AnimatorSpineMotion>(def.states.at(2).motion) ==
          AnimatorSpineMotion{"float", false, R"({"track":1})"});
    const auto& ground = std::get<AnimatorSubMachine>(def.states[0].motion);
    CHECK(std::get<AnimatorBlend1D>(ground.states.at(0).motion) ==
          AnimatorBlend1D{"speed",
                          {{0, "hero.json#idle"}, {20, "hero.json#walk", 1.9f, false, R"({"id":7})"}},
                          true,
                          R"({"curve":"step"})"});
    CHECK(std::get<AnimatorDirectionalBlend>(ground.states.at(1).motion) ==
          AnimatorDirectionalBlend{"dx",
                                   "dy",
                                   {{{1, 0}, "side"}, {{-1, 0}, "side", true, R"({"tag":"west"})"}},
                                   false,
                                   R"({"dead zone":0.2})"});
}

TEST_CASE("real clips and controllers lose nothing in a round trip", "[io]") {
    const auto folder = sharedPath("corpus/estella/sprite-animation/assets/animations");
    const auto vectors = sharedPath("vectors/animator.jsonl");
    if (!folder || !vectors) return;
    for (const char* name : {"coin.esanim", "idle.esanim", "walk.esanim"}) {
        nlohmann::json expected = nlohmann::json::parse(bytesOf(*folder / name));
        expected["version"] = "1.4";
        expected["type"] = "animation-clip";
        CHECK(nlohmann::json::parse(clipSavedAgain(bytesOf(*folder / name))) == expected);
    }
    Names controllers{bytesOf(*folder / "player.esanimator")};
    std::ifstream lines{*vectors};
    for (std::string line; std::getline(lines, line);)
        controllers.push_back(nlohmann::json::parse(line)["controller"].dump());
    for (const std::string& text : controllers)
        CHECK(nlohmann::json::parse(controllerSavedAgain(text)) == nlohmann::json::parse(text));
}

TEST_CASE("what a file spelt out is kept, but never wins over an edit", "[io]") {
    const std::string text =
        R"({"initialState":"a","states":[{"name":"a","loop":true,"speed":null,"clip":"old","spine":{"animation":"x"}},{"name":"new"}]})";
    AnimatorControllerDef def = loaded(io::parseAnimatorController(text));
    CHECK(def.states[0].extra == R"({"loop":true,"speed":null,"clip":"old"})");
    def.states[0].loop = false;
    def.states[0].speed = 2;
    def.states[0].motion = {};
    const AnimatorControllerDef again =
        loaded(io::parseAnimatorController(loaded(io::serializeAnimatorController(def))));
    CHECK(again.states == std::vector<AnimatorState>{{.name = "a", .speed = 2, .loop = false}, {.name = "new"}});

    AnimClipAssetData clip = loaded(io::parseAnimClipAsset(sample("swipe-1.4.esanim")));
    clip.frames.at(1).pivot.reset();
    CHECK_FALSE(loaded(io::parseAnimClipAsset(loaded(io::serializeAnimClip(clip)))).frames.at(1).pivot);
}

TEST_CASE("an older version is saved as ours, a later minor one as itself, and a later major one is refused", "[io]") {
    for (const auto& [read, written] : {std::pair{"1.3", "1.4"}, {"0.9", "1.4"}, {"1.5", "1.5"}, {"1.10", "1.10"}})
        checkHolds(clipSavedAgain(replaced(sample("swipe-1.4.esanim"), "1.4", read)),
                   "\"version\": \"" + std::string{written} + '"');
    checkHolds(io::parseAnimatorController(R"({"version":"2.1","states":7})", "a.esanimator").error().message,
               "a.esanimator: version: version 2.1 is newer");
}

TEST_CASE("any clip survives being saved as a document", "[io]") {
    std::mt19937 random{5};
    const auto real = [&] { return static_cast<float>(static_cast<int>(random() % 4'000'001) - 2'000'000) / 977.f; };
    SpriteAnimClip clip = loaded(clipsIn(sample("hero.json"), "hero.json")).clips.at(1);
    clip.labels = {{"\"quoted\"\\\n", 1}};
    for (int i = 0; i < 200; ++i) {
        clip.frames.push_back({.texture = "hero.png",
                               .duration = Time::fromUnits(static_cast<int>(random() % 1'000'000) + 1),
                               .offset = {real(), real()},
                               .pivot = Vec2{real(), real() / 1000}});
    }
    const AnimClipAssetData data = toAnimClipData(clip);
    CHECK(loaded(io::parseAnimClipAsset(loaded(io::serializeAnimClip(data)))) == data);
    CHECK(loaded(parseAnimClipData(clip.name, data)) == clip);
}

TEST_CASE("a cell past the grid is clamped with a warning, and a whole image gets its size", "[io]") {
    const std::string text =
        replaced(cellsOf(1), R"({"cell":1})", R"({"cell":2},{"texture":"a.png"},{"texture":"./a.png"})");
    const io::ClipSet set = loaded(io::parseClips(text, "c.esanim", inArchive({{"a.png", png(5, 7)}})));
    CHECK(set.warnings == Names{"c.esanim: frames[0].cell: 2 is outside the grid, so its last cell, 1, is shown"});
    CHECK(set.clips[0].frames.at(0).rect == IntRect{32, 0, 32, 32});
    CHECK(set.clips[0].frames.at(2).rect == IntRect{0, 0, 5, 7});
    CHECK(namesOf(set.textures) == Names{"sheet.png", "a.png"});
    checkHolds(loaded(clipsIn(replaced(sample("swipe-1.4.esanim"), "whoosh", ""))).warnings.at(0),
               "events[0].name: it is empty");
}

TEST_CASE("a save that fails leaves the old file, and nothing beside it", "[io]") {
    const Scratch disk{{{"é.esanim", "old"}}};
    const auto path = disk / "é.esanim";
    const AnimClipAssetData good = loaded(io::parseAnimClipAsset(sample("swipe-1.4.esanim")));
    const auto failure = [&](void (*spoil)(AnimClipAssetData&)) {
        AnimClipAssetData bad = good;
        spoil(bad);
        return io::saveAnimClipAsset(path, bad).error().message;
    };
    checkHolds(failure([](auto& data) { data.frames[2].offset.x = std::numeric_limits<float>::quiet_NaN(); }),
               R"(é.esanim: not saved: clip: frames[2].offset[0]: expected a number, found "NaN")");
    checkHolds(failure([](auto& data) { data.events[1].data = "1,\"name\":2"; }), "not saved: clip: data ");
    checkHolds(failure([](auto& data) { data.extra = "[1]"; }), "not a JSON object");
    checkHolds(failure([](auto& data) { data.events[0].name = "\xff"; }), "UTF-8");
    checkHolds(io::saveAnimClipAsset(disk / "none/a.esanim", good).error().message, "a.esanim: cannot save it: ");
    checkHolds(io::saveAnimatorController(disk / "", {}).error().message, "it is not a file");
#include <nlohmann/json.hpp>

#ifdef __unix__
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit fullDisk{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &fullDisk);
    const Result<void> cutOff = io::saveAnimClipAsset(path, good);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    checkHolds(cutOff.error().message, "cannot save it");
#endif
    CHECK(bytesOf(path) == "old");
    CHECK(io::saveAnimClipAsset(path, good));
    CHECK(loaded(io::loadAnimClipAsset(path)) == good);
    CHECK(std::distance(std::filesystem::directory_iterator{disk / ""}, {}) == 1);
}

TEST_CASE("a save goes through a link, and keeps the file's permissions", "[io]") {
    namespace fs = std::filesystem;
    const Scratch disk{{{"real.esanimator", "old"}}};
    std::error_code noLinks;
    fs::create_symlink("real.esanimator", disk / "link.esanimator", noLinks);
    if (noLinks) return;
    fs::permissions(disk / "real.esanimator", fs::perms::owner_all);
    const fs::perms before = fs::status(disk / "real.esanimator").permissions();
    const AnimatorControllerDef def{.initialState = "nowhere yet"};
    CHECK(io::saveAnimatorController(disk / "link.esanimator", def));
    CHECK(loaded(io::loadAnimatorController(disk / "real.esanimator")) == def);
    CHECK(fs::status(disk / "real.esanimator").permissions() == before);
    fs::permissions(disk / "real.esanimator", fs::perms::owner_read);
    checkHolds(io::saveAnimatorController(disk / "link.esanimator", def).error().message, "read-only");
}

} // namespace
} // namespace kineo::test
