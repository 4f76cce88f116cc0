#include "builder.hpp"

namespace kineo::test {
namespace {

constexpr int group = 1, tilemap = 2, multiply = 1, hue = 12, background = 9, reference = 65;

TEST_CASE("cels are clipped to the canvas, raw or compressed") {
    const std::string square = rgba({red, green, blue, white});
    CHECK(pictureOf({2, 2}, {layer(), cel({.x = -1, .y = -1}, 2, 2, square)}) == Pixels{white, 0, 0, 0});
    CHECK(pictureOf({2, 2}, {layer(), celOfKind({.x = 1, .y = 1}, 0, u16({2, 2}) + square)}) == Pixels{0, 0, 0, red});
    CHECK(pictureOf({}, {layer(), cel({.x = 32'767, .y = -32'768}, 2, 2, square)}) == Pixels{0});
    CHECK(pictureOf({}, {layer(), cel({}, 0, 0, "")}) == Pixels{0});
}

TEST_CASE("cel opacity multiplies layer opacity, and alpha stays straight") {
    const Chunks faint{layer({.opacity = 128}), cel({.opacity = 128}, {red})};
    CHECK(pictureOf({}, faint) == Pixels{0xff000040});
    CHECK(pictureOf({.flags = 0}, faint) == Pixels{0xff000080});
    CHECK(pictureOf({}, {layer({.flags = background, .opacity = 9}), cel({.opacity = 9}, {red})}) == Pixels{red});
    CHECK(pictureOf({}, {layer(), layer(), cel({}, {0xff000080}), cel({1}, {0x0000ff80})}) == Pixels{0x5500aac0});
}

TEST_CASE("a blend mode acts only as far as there is something beneath") {
    CHECK(pictureOf({3}, {layer(), layer({.blend = multiply}), cel({}, {0, 0xffff00ff, 0x00000080}),
                          cel({1}, {0x808080ff, 0x808080ff, 0x808080ff})}) ==
          Pixels{0x808080ff, 0x808000ff, 0x202020ff});
}

TEST_CASE("every blend mode gives its colour over an opaque pixel") {
    const Pixels expected{0x40c080ff, 0x324b19ff, 0xd6d999ff, 0xad9732ff, 0x406432ff, 0xc8c080ff, 0xffff64ff,
                          0x243100ff, 0x64b233ff, 0xb38232ff, 0x885c4eff, 0xa48e80ff, 0x1bb166ff, 0xbc673cff,
                          0x29a969ff, 0xde7a48ff, 0xffffb2ff, 0x880000ff, 0xff8564ff};
    Pixels found;
    for (int mode = 0; mode < 19; ++mode)
        found.push_back(
            pictureOf({}, {layer(), layer({.blend = mode}), cel({}, {0xc86432ff}), cel({1}, {0x40c080ff})})[0]);
    CHECK(found == expected);
}

TEST_CASE("indexed pixels use the palette of their frame, and the header's transparent index") {
    const FileSpec indexed{.width = 4, .depth = 8, .clearIndex = 1};
    const std::string row = cel({}, 4, 1, u8({0, 1, 2, 200})), colors = palette(0, {red, green, 0x0000ff80});
    CHECK(pictureOf(indexed, {colors, layer({.flags = background}), row}) == Pixels{red, green, 0x0000ff80, 0});
    CHECK(picturesOf(indexed, {{colors, layer(), row}, {palette(2, {white}), linkedCel({}, 0)}, {linkedCel({}, 1)}}) ==
          std::vector<Pixels>{{red, 0, 0x0000ff80, 0}, {red, 0, white, 0}, {red, 0, white, 0}});
    CHECK(pictureOf(indexed, {palette(255, {red, green, blue}), layer(), row}) == Pixels{0, 0, 0, 0});
}

TEST_CASE("the old palette chunks count unless there is a new one") {
    const FileSpec indexed{.width = 2, .depth = 8};
    const std::string row = cel({}, 2, 1, u8({1, 255}));
    const std::string full = chunk(0x0004, u16({1}) + u8({0, 0}) + zeros(255 * 3) + u8({0, 255, 0}));
    const std::string sixBits = chunk(0x0011, u16({2}) + u8({1, 1, 63, 0, 0, 253, 1, 0, 0, 32}));
    CHECK(pictureOf(indexed, {full, layer(), row}) == Pixels{0x000000ff, green});
    CHECK(pictureOf(indexed, {sixBits, layer(), row}) == Pixels{red, 0x000082ff});
    CHECK(pictureOf(indexed, {palette(1, {blue}), full, layer(), row}) == Pixels{blue, 0});
}

TEST_CASE("grey is value then alpha, and has no hue to blend") {
    CHECK(pictureOf({.depth = 16}, {layer(), cel({}, 1, 1, u8({0x20, 0x80}))}) == Pixels{0x20202080});
    CHECK(pictureOf({.depth = 16}, {layer(), layer({.blend = hue}), cel({}, 1, 1, u8({9, 255})),
                                    cel({1}, 1, 1, u8({0x20, 255}))}) == Pixels{0x202020ff});
}

TEST_CASE("hidden groups hide all that is in them, and reference layers are left out") {
    CHECK(pictureOf({4}, {layer({.flags = 0, .kind = group}), layer({.kind = group, .depth = 1}), layer({.depth = 2}),
                          layer({.kind = group, .opacity = 0}), layer({.flags = 0, .depth = 1}), layer({.depth = 1}),
                          layer({.flags = reference}), cel({2, 0}, {red}), cel({4, 1}, {red}), cel({5, 2}, {green}),
                          cel({6, 3}, {red})}) == Pixels{0, 0, green, 0});
}

TEST_CASE("a group is flattened before its opacity applies, if the header says so") {
    const Chunks nested{layer({.kind = group, .opacity = 128}),
                        layer({.depth = 1}),
                        layer({.kind = group, .depth = 1}),
                        layer({.depth = 2}),
                        layer(),
                        cel({1}, {red, red}),
                        cel({3}, {green}),
                        cel({4, 2}, {blue})};
    CHECK(pictureOf({.width = 3, .flags = 3}, nested) == Pixels{0x00ff0080, 0xff000080, blue});
    CHECK(pictureOf({.width = 3, .flags = 1}, nested) == Pixels{green, red, blue});
}

TEST_CASE("a z-index moves a cel by layers, and ties go to the lower z-index") {
    const auto front = [](int first, int second, int third) {
        return pictureOf({},
                         {layer(), layer(), layer(), cel({.layer = 2, .zIndex = third}, {blue}),
                          cel({.layer = 0, .zIndex = first}, {red}), cel({.layer = 1, .zIndex = second}, {green})})[0];
    };
    CHECK(front(0, 0, 0) == blue);
    CHECK(front(1, 0, 0) == blue);
    CHECK(front(2, 0, 0) == red);
    CHECK(front(0, 0, -1) == green);
}

TEST_CASE("no z-index puts a cel behind the background, or the background in front") {
    const auto front = [](int back, int art) {
        return pictureOf({}, {layer({.flags = background}), layer(), cel({.zIndex = back}, {blue}),
                              cel({.layer = 1, .zIndex = art}, {red})})[0];
    };
    CHECK(front(0, -5) == red);
    CHECK(front(5, 0) == red);
}

TEST_CASE("where groups are flattened on their own, a z-index counts only the layers of one group") {
    const auto front = [](int flags, int siblingFlags) {
        return pictureOf({.flags = flags}, {layer(), layer({.flags = siblingFlags, .kind = group}), layer({.depth = 1}),
                                            layer({.depth = 1}), layer(), cel({.zIndex = siblingFlags + 1}, {blue}),
                                            cel({3}, {red}), cel({4}, {green})})[0];
    };
    CHECK(front(3, 1) == blue);
    CHECK(front(1, 1) == green);
    CHECK(front(3, 0) == green); // a hidden group still takes up a place
}

TEST_CASE("a linked cel repeats its own layer's picture at its own place") {
    CHECK(picturesOf({2}, {{layer(), layer(), cel({}, {red}), cel({1}, {green})}, {linkedCel({.x = 1}, 0)}}) ==
          std::vector<Pixels>{{green, 0}, {0, red}});
}

TEST_CASE("tiles flip on three bits") {
    const std::string tiles = rgba({white, white, white, white, red, green, blue, 0});
    const auto tile = [&](std::int64_t cell, int flags = 6) {
        return pictureOf({2, 2},
                         {tileset(2, 2, 2, tiles, flags), layer({.kind = tilemap}), tilemapCel({.x = -2}, {0, cell})});
    };
    CHECK(tile(1) == Pixels{red, green, blue, 0});
    CHECK(tile(1 | flipX) == Pixels{green, red, 0, blue});
    CHECK(tile(1 | flipY) == Pixels{blue, 0, red, green});
    CHECK(tile(1 | transpose) == Pixels{red, blue, green, 0});
    CHECK(tile(1 | transpose | flipX) == Pixels{blue, red, 0, green});
    CHECK(tile(0) == Pixels(4, 0));
    CHECK(tile(2) == Pixels(4, 0));
    CHECK(tile(0, 2) == Pixels(4, white));
    CHECK(pictureOf({2}, {tileset(2, 2, 1, rgba({0, 0, red, green})), layer({.kind = tilemap}),
                          tilemapCel({}, {1 | transpose})}) == Pixels{red, 0});
}

} // namespace
} // namespace kineo::test
