// An .esanim document as plain data, and the grid of a sprite sheet. Nothing here needs a registry or JSON.
//
// Each `extra` is the text of a JSON object with the keys of a file that Kineo does not know, kept for the next save.
#pragma once

#include <kineo/core/error.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/core/time.hpp>
#include <kineo/scene/texture_source.hpp>
#include <kineo/sprite/clip.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo {

/// A grid over one image, in pixels. Cells count from 0, row by row from the top left.
struct AnimClipSheetData {
    std::string texture{};
    int cellWidth = 32, cellHeight = 32;
    int margin = 0;                    ///< Before the first column and the first row only.
    int spacing = 0;                   ///< Between cells.
    int pageWidth = 1, pageHeight = 1; ///< The size of the image.
    std::string extra{};

    bool operator==(const AnimClipSheetData&) const = default;
};

/// A part of an image, in pixels.
struct AnimClipAtlasFrame {
    IntRect rect{};
    int pageWidth = 1, pageHeight = 1; ///< The size of the image.
    std::string extra{};

    bool operator==(const AnimClipAtlasFrame&) const = default;
};

/// A `FrameBox` in a document.
struct AnimClipBoxData {
    std::string name{};
    FloatRect rect{};
    std::string extra{};

    bool operator==(const AnimClipBoxData&) const = default;
};

/// A `FramePoint` in a document.
struct AnimClipPointData {
    std::string name{};
    Vec2 position{};
    std::string extra{};
    float angle = 0;

    bool operator==(const AnimClipPointData&) const = default;
};

/// Shows a `cell` of the sheet, or else a `texture`. The members from `offset` on are those of `SpriteAnimFrame`.
struct AnimClipFrameData {
    std::optional<int> cell{};
    std::string texture{};
    std::optional<AnimClipAtlasFrame> atlasFrame{}; ///< None: the whole texture.
    std::optional<Time> duration{};                 ///< None: 1 / fps.
    std::optional<Vec2> pivot{};                    ///< None: the clip's.
    Vec2 offset{};
    Vec2 sourceSize{};
    bool rotated = false;
    std::vector<AnimClipBoxData> boxes{};
    std::vector<AnimClipPointData> points{};
    std::string extra{};
    Vec2 move{};
    bool anticlockwise = false;
    bool blank = false;

    bool operator==(const AnimClipFrameData&) const = default;
};

/// A `SpriteAnimEvent` in a document.
struct AnimClipEventData {
    int frame = 0;
    std::string name{};
    std::string data{};
    bool dataIsJson = false; ///< `data` is saved as the JSON value that it spells, and not as a string.
    std::string extra{};

    bool operator==(const AnimClipEventData&) const = default;
};

/// A clip as an editor sees it. Pivots are y down, as everywhere in Kineo; only the file holds them y up.
struct AnimClipAssetData {
    double fps = 12; ///< For the frames with no duration of their own.
    bool loop = true;
    int loopStart = 0;
    std::optional<Vec2> pivot{};
    std::optional<AnimClipSheetData> sheet{};
    std::vector<AnimClipFrameData> frames{};
    std::map<std::string, int> labels{};
    std::vector<AnimClipEventData> events{};
    std::string extra{};

    bool operator==(const AnimClipAssetData&) const = default;
};

/// A part of an image in fractions of its size. Unlike the rest of Kineo, the origin is at the bottom left.
struct UvWindow {
    Vec2 offset{};
    Vec2 scale{1, 1};

    bool operator==(const UvWindow&) const = default;
};

namespace detail {

inline int cellsAcross(int page, int cell, const AnimClipSheetData& sheet) {
    if (page <= 0 || cell <= 0 || sheet.margin < 0 || sheet.spacing < 0) return 1;
    const std::int64_t spacing = sheet.spacing;
    return std::max<int>(1, static_cast<int>((spacing + page - sheet.margin) / (spacing + cell)));
}

/// Whether the frame shows a cell. A sheet with no texture gives way to a frame that has one.
inline bool showsCell(const AnimClipAssetData& data, const AnimClipFrameData& frame) {
    return frame.cell && data.sheet && (!data.sheet->texture.empty() || frame.texture.empty());
}

} // namespace detail

/// The size of the grid: at least 1.
inline int animClipSheetCols(const AnimClipSheetData& sheet) {
    return detail::cellsAcross(sheet.pageWidth, sheet.cellWidth, sheet);
}
inline int animClipSheetRows(const AnimClipSheetData& sheet) {
    return detail::cellsAcross(sheet.pageHeight, sheet.cellHeight, sheet);
}

/// The pixels of a cell. A cell outside the grid gives the first or the last.
inline IntRect animClipCellRect(const AnimClipSheetData& sheet, int cell) {
    const std::int64_t columns = animClipSheetCols(sheet), spacing = sheet.spacing;
    const std::int64_t index = std::clamp<std::int64_t>(cell, 0, columns * animClipSheetRows(sheet) - 1);
    return {static_cast<int>(sheet.margin + index % columns * (sheet.cellWidth + spacing)),
            static_cast<int>(sheet.margin + index / columns * (sheet.cellHeight + spacing)), sheet.cellWidth,
            sheet.cellHeight};
}

/// The same cell, for a renderer that works in texture coordinates.
inline UvWindow animClipCellUv(const AnimClipSheetData& sheet, int cell) {
    const auto part = [](double pixels, int page) { return static_cast<float>(pixels / std::max<int>(page, 1)); };
    const IntRect rect = animClipCellRect(sheet, cell);
    const double below = static_cast<double>(sheet.pageHeight) - rect.top - rect.height;
    return {{part(rect.left, sheet.pageWidth), part(below, sheet.pageHeight)},
            {part(rect.width, sheet.pageWidth), part(rect.height, sheet.pageHeight)}};
}

/// A looping document of 12 fps over a grid, with no frames yet.
template <class = void>
AnimClipAssetData createAnimClip(std::string texture, int cellWidth, int cellHeight, int pageWidth, int pageHeight) {
    return {.sheet = AnimClipSheetData{std::move(texture), cellWidth, cellHeight, 0, 0, pageWidth, pageHeight}};
}

/// The clip that a document describes, checked and ready for `registerClip`. Textures keep the names written in it.
template <class = void>
Result<SpriteAnimClip> parseAnimClipData(const std::string& name, const AnimClipAssetData& data) {
    SpriteAnimClip clip{.name = name, .loop = data.loop, .loopStart = data.loopStart, .labels = data.labels};
    const auto fault = [&](const std::string& what) { return Error{"clip " + detail::quote(clip.name) + ": " + what}; };
    if (!(data.fps > 0)) return fault("fps must be above 0");
    if (const auto& sheet = data.sheet) {
        if (sheet->cellWidth <= 0 || sheet->cellHeight <= 0 || sheet->pageWidth <= 0 || sheet->pageHeight <= 0)
            return fault("the sheet's cell and page sizes must be above 0");
        if (sheet->margin < 0 || sheet->spacing < 0) return fault("the sheet's margin or spacing is negative");
    }
    clip.frames.reserve(data.frames.size());
    for (const AnimClipFrameData& source : data.frames) {
        const auto frameFault = [&](const char* what) {
            return fault("frame " + std::to_string(clip.frames.size()) + what);
        };
        SpriteAnimFrame frame{.texture = source.texture,
                              .rect = source.atlasFrame ? source.atlasFrame->rect : IntRect{},
                              .duration = source.duration.value_or(Time::frames(1, data.fps)),
                              .offset = source.offset,
                              .sourceSize = source.sourceSize,
                              .rotated = source.rotated,
                              .pivot = source.pivot ? source.pivot : data.pivot,
                              .move = source.move,
                              .anticlockwise = source.anticlockwise,
                              .blank = source.blank};
        if (detail::showsCell(data, source)) {
            if (*source.cell < 0) return frameFault(" has a negative cell");
            frame.texture = data.sheet->texture;
            frame.rect = animClipCellRect(*data.sheet, *source.cell);
        } else if (source.texture.empty() && !source.atlasFrame && !source.blank) {
            return frameFault(source.cell ? " has a cell, but there is no sheet" : " needs a cell or a texture");
        }
        for (const AnimClipBoxData& box : source.boxes) frame.boxes.push_back({box.name, box.rect});
        for (const AnimClipPointData& point : source.points)
            frame.points.push_back({point.name, point.position, point.angle});
        clip.frames.push_back(std::move(frame));
    }
    for (const AnimClipEventData& event : data.events) clip.events.push_back({event.frame, event.name, event.data});
    if (const Result<void> valid = validateClip(clip); !valid) return valid.error();
    return clip;
}

/// The way back from `parseAnimClipData`, to edit or save a clip of any origin. `textures` give the sizes of pages.
template <class = void>
AnimClipAssetData toAnimClipData(const SpriteAnimClip& clip, const std::vector<TextureSource>& textures = {}) {
    std::map<std::string_view, std::pair<int, int>> pages;
    for (const TextureSource& texture : textures) pages[texture.name] = {texture.width, texture.height};
    AnimClipAssetData data{.loop = clip.loop, .loopStart = clip.loopStart, .labels = clip.labels};
    for (const SpriteAnimFrame& source : clip.frames) {
        AnimClipFrameData frame{.texture = source.texture,
                                .duration = source.duration,
                                .pivot = source.pivot,
                                .offset = source.offset,
                                .sourceSize = source.sourceSize,
                                .rotated = source.rotated,
                                .move = source.move,
                                .anticlockwise = source.anticlockwise,
                                .blank = source.blank};
        if (source.rect != IntRect{} || source.texture.empty()) {
            const auto [width, height] = pages[source.texture];
            frame.atlasFrame = AnimClipAtlasFrame{source.rect, std::max<int>(width, 1), std::max<int>(height, 1)};
        }
        // Boxes and points are placed by the size of the frame, which must then be known without the image.
        if (source.rect.empty() && frame.sourceSize == Vec2{} && !(source.boxes.empty() && source.points.empty())) {
            const auto [width, height] = pages[source.texture];
            frame.sourceSize = {static_cast<float>(width), static_cast<float>(height)};
        }
        for (const FrameBox& box : source.boxes) frame.boxes.push_back({box.name, box.rect});
        for (const FramePoint& point : source.points)
            frame.points.push_back({.name = point.name, .position = point.position, .angle = point.angle});
        data.frames.push_back(std::move(frame));
    }
    for (const SpriteAnimEvent& event : clip.events) data.events.push_back({event.frame, event.name, event.data});
    return data;
}

} // namespace kineo
