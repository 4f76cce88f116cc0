#include "builder.hpp"

#include <random>

namespace kineo::test {
namespace {

std::string errorOf(std::string_view bytes) {
    return aseprite::parseClips(bytes, "hero.ase").error().message;
}

std::string patched(std::string bytes, std::size_t offset, const std::string& patch) {
    return bytes.replace(offset, patch.size(), patch);
}

void checkDamage(const std::vector<std::pair<std::string, std::string>>& cases) {
    for (const auto& [bytes, expected] : cases) {
        const std::string error = errorOf(bytes);
        CAPTURE(error, expected);
        CHECK(error.starts_with("hero.ase: "));
        CHECK(error.find(expected) != std::string::npos);
    }
}

std::string oneFrame(const Chunks& chunks) {
    return aseFile({}, {chunks});
}

TEST_CASE("a file that is cut short at any byte is an error") {
    const std::string whole = sampleFile();
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const std::vector<char> start(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
        const std::string error = errorOf({start.data(), size});
        CAPTURE(size, error);
        REQUIRE(error.find("byte ") != std::string::npos);
        REQUIRE(error.find("cut short") != std::string::npos);
    }
}

TEST_CASE("a chunk that is too short for what it holds is an error") {
    const std::string properties = u32({0, 1}) + text("v") + u16({6}) + u32({1});
    for (const std::string& whole :
         {layer(), cel({}, {red}), celOfKind({}, 0, u16({1, 1}) + rgba({red})), palette(0, {red}), tags({{"idle"}}),
          slice("box", 3, 1, zeros(44)), userData("step", {properties}), tileset(1, 1, 1, rgba({red})),
          chunk(0x0004, u16({1}) + u8({0, 1, 9, 9, 9}))}) {
        const int type = static_cast<unsigned char>(whole[4]) | whole[5] << 8;
        REQUIRE(errorOf(oneFrame({layer(), cel({}, {red}), whole})).empty());
        for (std::size_t size = 0; size + 6 < whole.size(); ++size) {
            CAPTURE(type, size);
            REQUIRE(errorOf(oneFrame({layer(), cel({}, {red}), chunk(type, whole.substr(6, size))}))
                        .starts_with("hero.ase: frame 0, "));
        }
    }
}

TEST_CASE("an error names the file, the place and the cause") {
    const std::string good = oneFrame({layer(), cel({}, {red})}), tiled = layer({.kind = 2});
    const std::string tiles = tileset(1, 1, 1, rgba({red})), map = tilemapCel({}, {0});
    checkDamage({
        {"\x89PNG\r\n", "byte 4: this is not an Aseprite file"},
        {patched(good, 6, u16({0})), "byte 6: it has no frames"},
        {patched(good, 6, u16({2})), "frame 1, byte " + std::to_string(good.size()) + ": a frame is missing"},
        {patched(good, 8, u16({0})), "byte 8: the canvas has no size"},
        {patched(good, 12, u16({24})), "byte 12: the colour depth is 24 bits"},
        {patched(good, 128, u32({15})), "frame 0, byte 128: a frame cannot be 15 bytes long"},
        {patched(good, 132, u16({0})), "frame 0, byte 128: this is not the start of a frame"},
        {patched(good, 140, u32({-1})), "a chunk is missing"},
        {patched(good, 144, u32({0})), "frame 0, byte 144: a chunk cannot be 0 bytes long"},
        {patched(good, 144, u32({-1})), "byte 144: a chunk of 4294967295 bytes is cut short"},
        {patched(good, good.size() - 5, "x"), "frame 0, layer 'art', byte 197: the compressed pixels are damaged"},
        {oneFrame({layer(), cel({}, 2, 1, rgba({red}))}), "not of the stated size"},
        {oneFrame({layer(), cel({}, 1, 1, rgba({red, red}))}), "not of the stated size"},
        {oneFrame({layer({.name = "two\nlines", .kind = 3})}), "layer 'two\\nlines' is of the unknown type 3"},
        {oneFrame({layer({.blend = 19})}), "unknown blend mode 19"},
        {oneFrame({layer(), layer({.depth = 1})}), "at depth 1, under no group"},
        {oneFrame({layer(), cel({1}, {red})}), "on layer 1, which does not exist"},
        {oneFrame({layer(), celOfKind({}, 4, "")}), "unknown type 4"},
        {oneFrame({layer({.kind = 1}), cel({}, {red})}), "not of the type of its layer"},
        {oneFrame({tiles, layer(), map}), "not of the type of its layer"},
        {oneFrame({layer(), linkedCel({}, 0)}), "linked to frame 0, which is not an earlier one"},
        {aseFile({}, {{layer(), linkedCel({}, 1)}, {linkedCel({}, 0)}}), "not an earlier one"},
        {aseFile({}, {{layer()}, {linkedCel({}, 0)}}), "frame 1, byte 187: a cel is linked to frame 0, where"},
        {oneFrame({tiled, map}), "tileset does not exist"},
        {oneFrame({tileset(1, 1, 1, "", 5), tiled, map}), "kept in another file"},
        {oneFrame({tiles, tiled, patched(map, 26, u16({8}))}), "8 bits a tile"},
        {oneFrame({tiles, tiled, patched(map, 28, u32({0}))}), "no bits for the numbers"},
        {oneFrame({tileset(2, 1, 1, rgba({red})), tiled, map}), "not of the stated size"},
        {oneFrame({tileset(1, 0, 1, "")}), "tiles have no size"},
        {oneFrame({tiles, tiles}), "two tilesets have the id 0"},
        {aseFile({}, {{tags({{"run", 1, 0}})}, {}}), "tag 'run': frames 1 to 0 are out of range"},
        {oneFrame({tags({{"run"}}), userData("", {u32({0, 1}) + text("v") + u16({99})})}), "unknown type"},
    });
}

TEST_CASE("what is past a limit, or claims more than it holds, is refused before it is unpacked") {
    // None of these pixels can be unpacked, so an attempt would give another error.
    const std::string huge = celOfKind({}, 2, u16({8'192, 8'192}) + zeros(300'000));
    const std::string bloated = celOfKind({}, 2, u16({1, 1}) + zeros(200'000));
    const auto repeated = [](const Chunks& first, std::size_t count) {
        std::vector<Chunks> frames(count, {linkedCel({}, 0)});
        frames[0] = first;
        return aseFile({}, frames);
    };
    std::string nested = u32({0});
    Chunks groups;
    for (int depth = 0; depth < 257; ++depth) {
        nested += u32({1}) + text("") + u16({18});
        groups.push_back(layer({.kind = 1, .depth = depth}));
    }
    checkDamage({
        {aseFile({16'385, 1}, {{}}), "the canvas is 16385 x 1, past the limit of 16,384 px a side"},
        {oneFrame({layer(), cel({}, 1, 16'385, "")}), "a cel is 1 x 16385, past the limit"},
        {oneFrame({tileset(1, 16'385, 1, "")}), "a tile is 16385 x 1, past the limit"},
        {aseFile({16'384, 16'384}, {{}, {}}), "limit of 1 GiB"},
        {oneFrame({tileset(0xffff'ffff, 16'384, 16'384, "")}), "limit of 1 GiB"},
        {repeated({layer(), huge}, 5), "limit of 1 GiB"},
        {repeated({layer(), bloated}, 6'000), "limit of 1 GiB"},
        {repeated({layer(), bloated, tags({{"long", 0, 1, 0, 40'000}})}, 2), "limit of 65,535 frames"},
        {repeated({layer(), cel({}, 2, 1, ""), userData(std::string(60'000, 'x'))}, 3'000), "limit of 128 MiB"},
        {oneFrame({layer(), cel({}, 16'384, 16'384, "")}), "11 compressed bytes cannot hold"},
        {oneFrame({layer(), celOfKind({}, 0, u16({16'384, 16'384}))}), "too short"},
        {oneFrame({slice("box", 0, 0xffff'ffff, "")}), "too short"},
        {oneFrame({chunk(0x2019, u32({-1, 0, -1, 0, 0}))}), "too short"},
        {oneFrame({tags({{"run"}}), userData("", {u32({0, -1})})}), "too short"},
        {oneFrame({tags({{"run"}}), userData("", {nested + u32({0})})}), "limit of 256 levels"},
        {oneFrame(groups), "limit of 256 levels"},
    });
    CHECK(errorOf(aseFile({16'384, 16'384}, {{}})).empty());
}

TEST_CASE("a file with any bytes changed gives valid clips or an error") {
    const std::string whole = sampleFile();
    std::mt19937 random{11};
    int loaded = 0;
    for (int round = 0; round < 3'000; ++round) {
        std::string bytes = whole;
        for (int change = 0; change <= round % 3; ++change)
            bytes[128 + random() % (bytes.size() - 128)] = static_cast<char>(random() % (round % 2 == 0 ? 4 : 256));
        const Result<io::ClipSet> set = aseprite::parseClips(bytes, "hero.ase");
        CAPTURE(round, set.error().message);
        REQUIRE((set ? validateClip(set->clips.at(0)) && !set->textures.empty()
                     : set.error().message.starts_with("hero.ase: ")));
        loaded += set ? 1 : 0;
    }
    CHECK((loaded > 300 && loaded < 2'700));
}

} // namespace
} // namespace kineo::test
