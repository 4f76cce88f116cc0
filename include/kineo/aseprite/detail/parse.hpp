// The header and the frames of an .aseprite file. Frames and chunks are stepped over by their stated sizes, so that
// whatever a later version adds is skipped.
#pragma once

#include <kineo/aseprite/detail/chunk_reader.hpp>
#include <kineo/aseprite/detail/cursor.hpp>
#include <kineo/aseprite/detail/document.hpp>
#include <kineo/aseprite/detail/plan.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace kineo::detail::ase {

inline Error faultIn(std::size_t frame, const Error& fault) {
    return {"frame " + std::to_string(frame) + ", " + fault.message};
}

/// A frame or a chunk, after its size. That size counts itself, and is at least that of the record's header.
inline Result<Cursor> nextRecord(Cursor& in, const std::string& what, std::uint32_t headerSize) {
    const std::size_t start = in.offset(), left = in.left();
    const std::uint32_t size = in.u32();
    if (in.ranOut()) return faultAt(start, "a " + what + " is missing or cut short");
    if (size < headerSize) return faultAt(start, "a " + what + " cannot be " + std::to_string(size) + " bytes long");
    if (size <= left) return in.part(size - 4);
    return faultAt(start,
                   "a " + what + " of " + std::to_string(size) + " bytes is cut short at " + std::to_string(left));
}

inline Result<void> readFrame(Cursor& file, Frame& frame, ChunkReader& chunks) {
    const std::size_t frameStart = file.offset();
    Result<Cursor> in = nextRecord(file, "frame", 16);
    if (!in) return in.error();
    if (in->u16() != 0xf1fa) return faultAt(frameStart, "this is not the start of a frame");
    const int oldCount = in->u16(), milliseconds = in->u16();
    if (milliseconds > 0) frame.milliseconds = milliseconds;
    in->skip(2);
    const std::uint32_t newCount = in->u32();
    for (std::uint32_t left = newCount > 0 ? newCount : static_cast<std::uint32_t>(oldCount); left > 0; --left) {
        const std::size_t start = in->offset();
        Result<Cursor> chunk = nextRecord(*in, "chunk", 6);
        if (!chunk) return chunk.error();
        const Result<void> read = chunks.read(chunk->u16(), *chunk);
        if (chunk->ranOut()) return faultAt(start, "a chunk is too short for what it holds");
        if (!read) return faultAt(start, read.error().message);
    }
    return {};
}

/// Whether painting it all stays within the limit. The cels and tiles are counted apart from the frames they make.
inline bool withinPixelLimit(const Document& document) {
    std::uint64_t bytes = 0;
    for (const auto& [id, tileset] : document.tilesets) bytes += tileset.data ? tileset.data->size : 0;
    for (const Frame& frame : document.frames) {
        bytes += costOf(planFrame(document, frame));
        if (bytes > io::limits::pixelBytes) return false;
    }
    return true;
}

/// Checks all but the compressed pixels, which it does not unpack. The document refers to `bytes`.
inline Result<Document> parseDocument(std::string_view bytes) {
    constexpr int layersHaveOpacity = 1, groupsBlend = 2, usualMilliseconds = 100;
    Document document;
    Cursor file{bytes};
    Cursor header = file.part(128);
    if (bytes.size() >= 6 && bytes.substr(4, 2) != "\xe0\xa5") return faultAt(4, "this is not an Aseprite file");
    if (file.ranOut()) return faultAt(bytes.size(), "the header is cut short");
    header.skip(6);
    const auto frameCount = static_cast<std::size_t>(header.u16());
    document.width = header.u16();
    document.height = header.u16();
    const int depth = header.u16();
    const std::uint32_t flags = header.u32();
    const int milliseconds = header.u16();
    header.skip(8);
    document.clearIndex = header.u8();
    document.mode = static_cast<ColorMode>(depth / 8);
    document.groupsBlend = hasFlag(flags, groupsBlend);

    const std::uint64_t frameBytes = std::uint64_t{sizeof(Rgba)} * placeIn(document.width, 0, document.height);
    if (frameCount == 0) return faultAt(6, "it has no frames");
    if (frameBytes == 0) return faultAt(8, "the canvas has no size");
    if (const Result<void> fit = checkSides("the canvas", document.width, document.height); !fit)
        return faultAt(8, fit.error().message);
    if (frameCount * frameBytes > io::limits::pixelBytes) return faultAt(6, tooManyPixels().message);
    if (depth != 8 && depth != 16 && depth != 32)
        return faultAt(12, "the colour depth is " + std::to_string(depth) + " bits, and not 8, 16 or 32");

    ChunkReader chunks{document, hasFlag(flags, layersHaveOpacity)};
    document.frames.reserve(std::min<std::size_t>(frameCount, file.left() / 16 + 1)); // the reader points into them
    for (std::size_t index = 0; index < frameCount; ++index) {
        Frame& frame = document.frames.emplace_back();
        frame.milliseconds = milliseconds > 0 ? milliseconds : usualMilliseconds;
        if (const Result<void> read = readFrame(file, frame, chunks); !read) return faultIn(index, read.error());
    }
    if (!withinPixelLimit(document)) return tooManyPixels();
    return document;
}

} // namespace kineo::detail::ase
