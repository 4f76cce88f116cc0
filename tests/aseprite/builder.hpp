// Writes .aseprite files, and looks at what the reader makes of them.
#pragma once

#include "io/files.hpp"

#include <kineo/aseprite.hpp>

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <initializer_list>
#include <iterator>
#include <string>
#include <vector>

namespace kineo::test {

using files::bytesOf;

/// Pixels as 0xRRGGBBAA, row by row.
using Pixels = std::vector<std::uint32_t>;
inline constexpr std::uint32_t red = 0xff0000ff, green = 0x00ff00ff, blue = 0x0000ffff, white = 0xffffffff;

inline std::string numbers(int width, std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values) {
        for (int byte = 0; byte < width; ++byte) bytes += static_cast<char>(value >> 8 * byte);
    }
    return bytes;
}

inline std::string u8(std::initializer_list<std::int64_t> values) {
    return numbers(1, values);
}
inline std::string u16(std::initializer_list<std::int64_t> values) {
    return numbers(2, values);
}
inline std::string u32(std::initializer_list<std::int64_t> values) {
    return numbers(4, values);
}
inline std::string zeros(std::size_t count) {
    return std::string(count, '\0');
}
inline std::int64_t lengthOf(const auto& items) {
    return static_cast<std::int64_t>(items.size());
}
inline std::string text(const std::string& letters) {
    return u16({lengthOf(letters)}) + letters;
}

inline std::string rgba(const Pixels& pixels) {
    std::string bytes;
    for (const std::uint32_t pixel : pixels) bytes += u8({pixel >> 24, pixel >> 16, pixel >> 8, pixel});
    return bytes;
}

/// Level 0 stores the bytes as they are, the same with every zlib.
inline std::string deflated(const std::string& bytes, int level = 0) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
              static_cast<uLong>(bytes.size()), level);
    return packed.substr(0, size);
}

inline std::string chunk(int type, const std::string& body) {
    return u32({lengthOf(body) + 6}) + u16({type}) + body;
}

struct LayerSpec {
    std::string name = "art";
    int flags = 1, kind = 0, depth = 0, blend = 0, opacity = 255, tileset = 0;
};

inline std::string layer(const LayerSpec& spec = {}) {
    return chunk(0x2004, u16({spec.flags, spec.kind, spec.depth, 0, 0, spec.blend}) + u8({spec.opacity}) + zeros(3) +
                             text(spec.name) + (spec.kind == 2 ? u32({spec.tileset}) : ""));
}

struct CelSpec {
    int layer = 0, x = 0, y = 0, opacity = 255, zIndex = 0;
};

inline std::string celOfKind(const CelSpec& spec, int kind, const std::string& body) {
    return chunk(0x2005,
                 u16({spec.layer, spec.x, spec.y}) + u8({spec.opacity}) + u16({kind, spec.zIndex}) + zeros(5) + body);
}

inline std::string cel(const CelSpec& spec, int width, int height, const std::string& bytes) {
    return celOfKind(spec, 2, u16({width, height}) + deflated(bytes));
}

/// One row of RGBA.
inline std::string cel(const CelSpec& spec, const Pixels& row) {
    return cel(spec, static_cast<int>(row.size()), 1, rgba(row));
}

inline std::string linkedCel(const CelSpec& spec, int frame) {
    return celOfKind(spec, 1, u16({frame}));
}

inline constexpr std::int64_t flipX = 0x8000'0000, flipY = 0x4000'0000, transpose = 0x2000'0000;

/// One row of tiles.
inline std::string tilemapCel(const CelSpec& spec, std::initializer_list<std::int64_t> tiles) {
    return celOfKind(spec, 3,
                     u16({lengthOf(tiles), 1, 32}) + u32({transpose - 1, flipX, flipY, transpose}) + zeros(10) +
                         deflated(u32(tiles)));
}

inline std::string tileset(std::int64_t count, int width, int height, const std::string& bytes, int flags = 6) {
    const std::string packed = deflated(bytes);
    return chunk(0x2023, u32({0, flags, count}) + u16({width, height}) + zeros(16) + text("tiles") +
                             u32({lengthOf(packed)}) + packed);
}

inline std::string palette(int first, const Pixels& colors) {
    std::string body = u32({first + lengthOf(colors), first, first + lengthOf(colors) - 1}) + zeros(8);
    for (const std::uint32_t color : colors) body += u16({1}) + rgba({color}) + text("a colour");
    return chunk(0x2019, body);
}

struct TagSpec {
    std::string name{};
    int from = 0, to = 0, direction = 0, repeat = 0;
};

inline std::string tags(const std::vector<TagSpec>& specs) {
    std::string body = u16({lengthOf(specs)}) + zeros(8);
    for (const TagSpec& tag : specs)
        body += u16({tag.from, tag.to}) + u8({tag.direction}) + u16({tag.repeat}) + zeros(10) + text(tag.name);
    return chunk(0x2018, body);
}

/// `keys` are the bytes of `count` keys.
inline std::string slice(const std::string& name, int flags, std::int64_t count, const std::string& keys) {
    return chunk(0x2022, u32({count, flags, 0}) + text(name) + keys);
}

/// `maps` are the bytes of maps of properties, each with its key.
inline std::string userData(const std::string& words, const std::vector<std::string>& maps = {}) {
    std::string all;
    for (const std::string& map : maps) all += map;
    const std::string properties = maps.empty() ? "" : u32({lengthOf(all) + 8, lengthOf(maps)}) + all;
    return chunk(0x2020, u32({maps.empty() ? 3 : 7}) + text(words) + rgba({red}) + properties);
}

using Chunks = std::vector<std::string>;

struct FileSpec {
    int width = 1, height = 1, depth = 32, flags = 1, clearIndex = 0;
    std::vector<int> milliseconds{}; ///< The header's 70 for the frames past its end.
    bool oldCounts = false;
};

inline std::string aseFile(const FileSpec& spec, const std::vector<Chunks>& frames) {
    std::string body;
    for (std::size_t index = 0; index < frames.size(); ++index) {
        std::string chunks;
        for (const std::string& each : frames[index]) chunks += each;
        const std::int64_t count = lengthOf(frames[index]);
        const int duration = index < spec.milliseconds.size() ? spec.milliseconds[index] : 0;
        body += u32({lengthOf(chunks) + 16}) + u16({0xf1fa, count < 0xffff ? count : 0xffff, duration, 0}) +
                u32({spec.oldCounts ? 0 : count}) + chunks;
    }
    return u32({lengthOf(body) + 128}) + u16({0xa5e0, lengthOf(frames), spec.width, spec.height, spec.depth}) +
           u32({spec.flags}) + u16({70}) + zeros(8) + u8({spec.clearIndex}) + zeros(99) + body;
}

inline io::ClipSet parsed(const std::string& bytes, const io::LoadOptions& options = {}) {
    Result<io::ClipSet> set = aseprite::parseClips(bytes, "art/hero.aseprite", options);
    INFO(set.error().message);
    REQUIRE(set);
    return *std::move(set);
}

/// A frame as it is drawn, untrimmed. Every clear pixel is 0.
inline Pixels pictureOf(const std::vector<TextureSource>& sheets, const SpriteAnimFrame& frame) {
    const auto width = static_cast<int>(frame.sourceSize.x), height = static_cast<int>(frame.sourceSize.y);
    Pixels picture(static_cast<std::size_t>(width * height));
    for (const TextureSource& sheet : sheets) {
        if (sheet.name != frame.texture) continue;
        for (int pixel = 0; pixel < frame.rect.width * frame.rect.height; ++pixel) {
            const int x = pixel % frame.rect.width, y = pixel / frame.rect.width;
            const auto from = static_cast<std::size_t>((frame.rect.top + y) * sheet.width + frame.rect.left + x) * 4;
            const int to = (static_cast<int>(frame.offset.y) + y) * width + static_cast<int>(frame.offset.x) + x;
            std::uint32_t color = 0;
            for (std::size_t part = 0; part < 4; ++part) color = color << 8 | sheet.pixels.at(from + part);
            picture.at(static_cast<std::size_t>(to)) = (color & 255) == 0 ? 0 : color;
        }
    }
    return picture;
}

/// The frames of the first clip.
inline std::vector<Pixels> picturesOf(const FileSpec& spec, const std::vector<Chunks>& frames) {
    const io::ClipSet set = parsed(aseFile(spec, frames));
    std::vector<Pixels> pictures;
    for (const SpriteAnimFrame& frame : set.clips.at(0).frames) pictures.push_back(pictureOf(set.textures, frame));
    return pictures;
}

inline Pixels pictureOf(const FileSpec& spec, const Chunks& chunks) {
    return picturesOf(spec, {chunks}).at(0);
}

/// A small file with a chunk of every kind, as in samples/sample.aseprite.
inline std::string sampleFile() {
    const std::string damage = u32({0, 2}) + text("damage") + u16({3}) + u8({12}) + text("at") + u16({17}) + u32({1}) +
                               u16({14}) + u32({3, 4});
    return aseFile(
        {.width = 4, .height = 2, .flags = 3, .milliseconds = {100, 50}},
        {{chunk(0x0004, u16({1}) + u8({0, 1, 9, 9, 9})), palette(0, {0, red}),
          tileset(2, 2, 2, rgba({0, 0, 0, 0, red, green, blue, white})), layer({.name = "ground", .kind = 2}),
          layer({.name = "hero", .kind = 1, .opacity = 200}), layer({.name = "body", .depth = 1}),
          layer({.name = "tint", .depth = 1, .blend = 12}), tags({{"idle", 0, 1}, {"hit", 0, 2, 2, 2}}), userData(""),
          userData("swing", {damage}), slice("hurt", 3, 1, u32({0, 1, 0, 2, 2, 0, 0, 1, 1, 1, 2})),
          tilemapCel({}, {1, 1 | flipX}), cel({.layer = 2, .x = 1}, {green, blue}), userData("step"),
          cel({.layer = 3, .x = -1}, {red, red, 0xff000080})},
         {linkedCel({.layer = 2, .x = 1}, 0)},
         {celOfKind({.layer = 2, .y = 1, .zIndex = 1}, 0, u16({1, 1}) + rgba({white}))}});
}

} // namespace kineo::test
