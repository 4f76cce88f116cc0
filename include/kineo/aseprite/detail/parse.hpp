// The header and the frames of an .aseprite file. Frames and chunks are stepped over by their stated sizes, so that
// whatever a later version adds is skipped.
#pragma once

#include <kineo/aseprite/detail/chunk_reader.hpp>
#include <kineo/aseprite/detail/plan.hpp>
#include <kineo/core/detail/extremes.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kineo::aseprite::detail {

/// A frame or a chunk, after its size. That size counts itself, and is at least that of the record's header. Faults are
/// placed at its start from now on.
inline Cursor nextRecord(Cursor& in, std::size_t frame, const char* what, std::uint32_t headerSize) {
    in.load.place = {"frame ", frame, ", byte ", in.offset, ": "};
    const std::size_t left = in.rest.size();
    if (left < 4) in.load.fail({what, " is missing or cut short"});
    const std::uint32_t size = in.u32();
    if (size < headerSize) in.load.fail({what, " cannot be ", size, " bytes long"});
    if (size > left) in.load.fail({what, " of ", size, " bytes is cut short at ", left});
    const std::size_t start = in.offset;
    return {in.load, in.bytes(size - 4), start};
}

/// Checks all but the compressed pixels, which it does not unpack. The document refers to `bytes`.
inline Document parseDocument(Load& load, std::string_view bytes) {
    constexpr int layersHaveOpacity = 1, groupsBlend = 2, usualMilliseconds = 100;
    const auto failAt = [&](std::size_t offset, const Message& cause) { load.fail({"byte ", offset, ": ", cause}); };
    if (bytes.size() > limits::fileBytes) load.fail(tooManyBytes);
    if (bytes.size() >= 6 && bytes.substr(4, 2) != "\xe0\xa5") failAt(4, "this is not an Aseprite file");
    if (bytes.size() < 128) failAt(bytes.size(), "the header is cut short");
    Cursor in{load, bytes};
    in.skip(6);
    const std::size_t frameCount = in.u16();
    Document document{in.u16(), in.u16()};
    const int depth = in.u16();
    const std::uint32_t flags = in.u32();
    const int milliseconds = in.u16();
    in.skip(8);
    document.clearIndex = in.u8();
    document.mode = ColorMode{depth / 8};
    document.groupsBlend = hasFlag(flags, groupsBlend);
    in.skip(99);

    if (frameCount == 0) failAt(6, "it has no frames");
    if (document.width == 0 || document.height == 0) failAt(8, "the canvas has no size");
    load.checkSides("byte 8: the canvas", document.width, document.height);
    load.place = "byte 6: ";
    load.checkPixels(std::uint64_t{sizeof(Rgba)} * frameCount * placeIn(document.width, 0, document.height));
    load.place = {};
    if (depth != 8 && depth != 16 && depth != 32)
        failAt(12, {"the colour depth is ", depth, " bits, and not 8, 16 or 32"});

    ChunkReader chunks{load, document, hasFlag(flags, layersHaveOpacity)};
    document.frames.reserve(smaller(frameCount, in.rest.size() / 16 + 1)); // the reader points into them
    for (std::size_t index = 0; index < frameCount && !load.error; ++index) {
        Cursor frame = nextRecord(in, index, "a frame", 16);
        if (frame.u16() != 0xf1fa) load.fail("this is not the start of a frame");
        const std::uint16_t oldCount = frame.u16(), own = frame.u16();
        document.frames.push_back({own > 0 ? own : milliseconds > 0 ? milliseconds : usualMilliseconds});
        frame.skip(2);
        const std::uint32_t newCount = frame.u32();
        for (std::uint32_t left = newCount > 0 ? newCount : oldCount; left > 0 && !load.error; --left)
            chunks.read(nextRecord(frame, index, "a chunk", 6));
    }

    // Painting it all must stay within the limit. The cels and tiles are counted apart from the frames they make.
    load.place = {};
    std::uint64_t cost = 0;
    for (const auto& [id, tileset] : document.tilesets) cost += tileset.data ? tileset.data->size : 0;
    for (const Frame& frame : document.frames) {
        const auto count = [&](std::optional<std::size_t> only) {
            if (!load.error) load.checkPixels(cost += costOf(planFrame(document, frame, only)));
        };
        if (!load.options.splitLayers) {
            count({});
            continue;
        }
        for (const auto& cel : frame.cels) count(cel.first);
    }
    return document;
}

} // namespace kineo::aseprite::detail
