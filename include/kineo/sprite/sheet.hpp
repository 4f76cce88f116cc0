// An .esanim document as plain data, and the grid of a sprite sheet. Nothing here needs a registry or JSON.
//
// Each `extra` is the text of a JSON object with the keys of a file that Kineo does not know, kept for the next save.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/scene/texture_source.hpp>
#include <kineo/sprite/clip.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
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
    int zIndex = 0;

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
    return larger(1, static_cast<int>((spacing + page - sheet.margin) / (spacing + cell)));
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
    const auto part = [](double pixels, int page) { return static_cast<float>(pixels / detail::larger(page, 1)); };
    const IntRect rect = animClipCellRect(sheet, cell);
    const double below = static_cast<double>(sheet.pageHeight) - rect.top - rect.height;
    return {{part(rect.left, sheet.pageWidth), part(below, sheet.pageHeight)},
            {part(rect.width, sheet.pageWidth), part(rect.height, sheet.pageHeight)}};
}

/// A looping document of 12 fps over a grid, with no frames yet.
KINEO_DETAIL_API AnimClipAssetData createAnimClip(std::string texture, int cellWidth, int cellHeight, int pageWidth,
                                                  int pageHeight);

/// The clip that a document describes, checked and ready for `registerClip`. Textures keep the names written in it.
KINEO_DETAIL_API Result<SpriteAnimClip> parseAnimClipData(const std::string& name, const AnimClipAssetData& data);

/// The way back from `parseAnimClipData`, to edit or save a clip of any origin. `textures` give the sizes of pages.
KINEO_DETAIL_API AnimClipAssetData toAnimClipData(const SpriteAnimClip& clip,
                                                  const std::vector<TextureSource>& textures = {});

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/sprite/detail/sheet_calls.hpp>
#endif
