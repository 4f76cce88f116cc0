#include "builder.hpp"

#include <chrono>
#include <cstdlib>
#include <memory>
#include <random>

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

const std::filesystem::path samplePath = KINEO_TESTS_DIR "/aseprite/samples/sample.aseprite";

TEST_CASE("tags, slices and user data become clips, boxes and events") {
    const io::ClipSet set = parsed(sampleFile());
    REQUIRE(set.clips.size() == 2);
    const SpriteAnimClip &idle = set.clips[0], &hit = set.clips[1];
    CHECK((idle.name == "idle" && idle.loop && idle.frames.size() == 2));
    CHECK((hit.name == "hit" && !hit.loop));
    std::vector<Time> durations;
    for (const SpriteAnimFrame& frame : hit.frames) durations.push_back(frame.duration);
    CHECK(durations == std::vector<Time>{100ms, 50ms, 70ms, 50ms, 100ms});

    CHECK(idle.events == std::vector<SpriteAnimEvent>{{0, "step"}, {1, "step"}});
    CHECK(hit.events.at(0) == SpriteAnimEvent{0, "swing", R"({"damage":12,"at":[{"x":3,"y":4}]})"});
    CHECK(hit.frames[2].boxes == std::vector<FrameBox>{{"hurt", {1, 0, 2, 2}}});
    CHECK(hit.frames[2].pivot == Vec2{0.5f, 1});
    REQUIRE(set.textures.size() == 1);
    CHECK(set.textures[0].name == "art/hero.aseprite");
    CHECK(set.warnings.empty());
}

TEST_CASE("a tag that reaches past the last frame is cut there") {
    const io::ClipSet set = parsed(aseFile({}, {{tags({{"run", 1, 5}, {"gone", 2, 3}})}, {}}));
    CHECK((set.clips.size() == 1 && set.clips[0].frames.size() == 1 && set.warnings.size() == 2));
}

TEST_CASE("the sample on disk is the one that the builder writes") {
    if (std::getenv("KINEO_WRITE_SAMPLES") != nullptr) std::ofstream{samplePath, std::ios::binary} << sampleFile();
    CHECK(bytesOf(samplePath) == sampleFile());
    const Result<io::ClipSet> set = aseprite::loadClips(samplePath);
    REQUIRE(set);
    CHECK(set->textures.at(0).pixels == parsed(sampleFile()).textures.at(0).pixels);
}

TEST_CASE("the options of the other readers apply") {
    const auto archive = std::make_shared<io::Archive>();
    archive->paths = {"art/Hero.ASE"};
    archive->read = [](const std::string&) -> Result<std::string> { return aseFile({.milliseconds = {33}}, {{}}); };
    const Result<io::ClipSet> set =
        aseprite::loadClips("art/Hero.ASE", {.tickRate = 60, .prefix = "p1/", .archive = archive});
    REQUIRE(set);
    CHECK(set->clips.at(0).name == "p1/Hero");
    CHECK(set->clips.at(0).frames.at(0).duration == Time::frames(2, 60));
    CHECK(aseprite::loadClips("art/absent.ase").error().message == "art/absent.ase: there is no such file");
    CHECK_FALSE(aseprite::parseClips(sampleFile(), ""));
}

TEST_CASE("what a later version adds is skipped, and either chunk count serves") {
    const std::string longer = celOfKind({}, 0, u16({1, 1}) + rgba({red}) + "later");
    CHECK(pictureOf({.oldCounts = true}, {chunk(0x7777, "later"), layer(), longer}) == Pixels{red});
    Chunks many(70'000, chunk(0x7777, ""));
    many.insert(many.end(), {layer(), cel({}, {green})});
    CHECK(pictureOf({}, many) == Pixels{green});
    CHECK(parsed(sampleFile() + "trailing").clips == parsed(sampleFile()).clips);
}

TEST_CASE("user data goes to the chunk before it, and a hidden layer's is left out") {
    const io::ClipSet set = parsed(aseFile(
        {}, {{userData("of the sprite"), layer(), userData("of a layer"), layer({.flags = 0}), tags({{"only"}}),
              userData("of the tag"), userData("spare"), cel({}, {red}), chunk(0x2006, zeros(36)),
              userData("of the cel"), cel({1}, {red}), userData("hidden"), slice("box", 0, 1, u32({0, 0, 0, 1, 1})),
              userData("of the slice"), tileset(0, 1, 1, ""), userData("of the tileset")}}));
    CHECK(set.clips.at(0).events ==
          std::vector<SpriteAnimEvent>{{0, "of the tag"}, {0, "of the cel"}, {0, "of the slice"}});
}

TEST_CASE("properties of every type become JSON") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {u16({1}) + u8({1}), "true"},
        {u16({2}) + u8({-5}), "-5"},
        {u16({3}) + u8({250}), "250"},
        {u16({4, -300}), "-300"},
        {u16({5, 65'535}), "65535"},
        {u16({6}) + u32({-70'000}), "-70000"},
        {u16({7}) + u32({4'000'000'000}), "4000000000"},
        {u16({8}) + u32({-2, -1}), "-2"},
        {u16({9}) + u32({-1, -1}), "18446744073709551615"},
        {u16({10}) + u32({0x1'8000}), "1.5"},
        {u16({11}) + u32({0x3dcc'cccd}), "0.1"},
        {u16({11}) + u32({0x7fc0'0000}), "null"},
        {u16({12}) + u32({0, 0xc004'0000}), "-2.5"},
        {u16({13}) + text("a\"\\\n\xc3\xa9"), "\"a\\\"\\\\\\n\xc3\xa9\""},
        {u16({15}) + u32({1, 2}), R"({"w":1,"h":2})"},
        {u16({16}) + u32({-1, 2, 3, 4}), R"({"x":-1,"y":2,"w":3,"h":4})"},
        {u16({17}) + u32({2}) + u16({0, 5, 7, 13}) + text("x"), R"([7,"x"])"},
        {u16({18}) + u32({0}), "{}"},
        {u16({19}) + u32({0xab, 1, 2, 3}), R"("ab000000-0100-0000-0200-000003000000")"},
    };
    const std::string ofAnExtension = u32({7, 1}) + text("theirs") + u16({1}) + u8({0});
    for (const auto& [value, json] : cases) {
        const std::string data = userData("", {ofAnExtension, u32({0, 1}) + text("v") + value});
        CHECK(parsed(aseFile({}, {{layer(), cel({}, {red}), data}})).clips.at(0).events ==
              std::vector<SpriteAnimEvent>{{0, "art", "{\"v\":" + json + '}'}});
    }
}

TEST_CASE("frames are trimmed, equal ones share their place, and a blank one shows nothing") {
    const io::ClipSet set =
        parsed(aseFile({16'000, 2'000}, {{layer(), cel({.x = 5, .y = 7}, {0, red, green, 0xffffff00})},
                                         {cel({.x = 900}, {red, green})},
                                         {cel({}, 1, 2, rgba({red, green}))},
                                         {}}));
    const std::vector<SpriteAnimFrame>& frames = set.clips.at(0).frames;
    CHECK((frames[0].offset == Vec2{6, 7} && frames[0].sourceSize == Vec2{16'000, 2'000}));
    CHECK((frames[1].offset == Vec2{900, 0} && frames[1].rect == frames[0].rect));
    CHECK((frames[0].rect.width == 2 && frames[2].rect.height == 2));
    CHECK_FALSE(frames[3].rect.empty());
    CHECK(set.textures.at(0).pixels.size() <= 4 * 8 * 8);
}

TEST_CASE("packed frames keep their pixels and never touch, on as many sheets as they need") {
    std::mt19937 random{5};
    const auto upTo = [&](unsigned most) { return static_cast<int>(1 + random() % most); };
    std::vector<IntRect> sizes{{0, 0, 5'000, 1}, {0, 0, 1, 5'000}, {0, 0, 4'096, 3}};
    while (sizes.size() < 200) sizes.push_back({0, 0, upTo(40), upTo(40)});

    aseprite::detail::Atlas atlas;
    for (std::size_t picture = 0; picture < sizes.size(); ++picture) {
        aseprite::detail::Image art{sizes[picture]};
        art.pixels.back().a = static_cast<std::uint8_t>(picture + 1);
        REQUIRE(atlas.add(art) == picture);
    }
    const std::vector<TextureSource> pages = atlas.pack();
    CHECK(pages.size() > 1);
    std::size_t touching = 0;
    for (std::size_t picture = 0; picture < sizes.size(); ++picture) {
        const auto [page, rect] = atlas.places[picture];
        const int last = (rect.top + rect.height - 1) * pages.at(page).width + rect.left + rect.width - 1;
        REQUIRE(rect.left + rect.width <= pages[page].width);
        REQUIRE(pages[page].pixels.at(static_cast<std::size_t>(last) * 4 + 3) == picture + 1);
        const IntRect padded{rect.left - 1, rect.top - 1, rect.width + 2, rect.height + 2};
        for (std::size_t other = 0; other < picture; ++other)
            touching += atlas.places[other].page == page && atlas.places[other].rect.overlaps(padded);
    }
    CHECK(touching == 0);
}

TEST_CASE("each further sheet has a name of its own") {
    const io::ClipSet set = parsed(aseFile(
        {4'096, 4'096}, {{layer(), cel({}, 1, 4'096, rgba(Pixels(4'096, red)))}, {cel({}, Pixels(4'096, blue))}}));
    REQUIRE(set.textures.size() == 2);
    CHECK(set.textures[1].name == "art/hero.aseprite#2");
    CHECK(set.clips.at(0).frames.at(1).texture == set.textures[1].name);
    CHECK(set.textures[1].height == 1);
}

} // namespace
} // namespace kineo::test
