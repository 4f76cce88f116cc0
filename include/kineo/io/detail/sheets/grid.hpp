// Cuts a PNG strip or grid into clips.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/sheets/images.hpp>
#include <kineo/sprite/sheet.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// Works out the size of the cells along one axis of an image, and where the last one ends. A `count` or a `cell` of 0
/// was left open. `cells` is "columns" or "rows", for the error.
inline std::pair<int, int> fitAxis(Load& load, int length, int count, int cell, const char* cells) {
    const int margin = load.options.grid.margin, spacing = load.options.grid.spacing;
    const Message pixels{length, " px", margin > 0 || spacing > 0 ? ", less the margin and the spacing," : ""};
    if (cell == 0) {
        if (count == 0) count = 1;
        int room = length - 2 * margin - (count - 1) * spacing;
        if (room <= 0 || room % count != 0) room += margin;
        if (room <= 0 || room % count != 0) load.fail({pixels, " do not divide into ", count, ' ', cells});
        cell = larger(room / count, 1);
    }
    const int fitting = (length - margin + spacing) / (cell + spacing);
    if (count == 0) count = larger(fitting, 1);
    if (count > fitting) load.fail({pixels, " are too few for ", count, ' ', cells, " of ", cell, " px"});
    return {cell, margin + count * (cell + spacing) - spacing};
}

/// Adds the PNG that is `load.file`, and lays the grid of the options over it. The page ends with the last cell.
inline AnimClipSheetData addGridImage(Load& load, std::string_view bytes) {
    const Grid& grid = load.options.grid;
    const TextureSource image = load.textures.emplace_back(measurePng(load, bytes, load.file));
    for (const int value : {grid.columns, grid.rows, grid.cellWidth, grid.cellHeight, grid.margin, grid.spacing}) {
        if (value < 0 || value > limits::imageSide)
            load.fail("the numbers of LoadOptions::grid must be from 0 to 16,384");
    }
    if (load.error) return {};
    const auto [width, right] = fitAxis(load, image.width, grid.columns, grid.cellWidth, "columns");
    const auto [height, bottom] = fitAxis(load, image.height, grid.rows, grid.cellHeight, "rows");
    const int slack = grid.margin + grid.spacing;
    if ((grid.columns == 0 && image.width - right > slack) || (grid.rows == 0 && image.height - bottom > slack))
        load.warn({"cells of ", sizeText(width, height), " do not fill its ", sizeText(image.width, image.height),
                   " px; is their size right?"});
    return {image.name, width, height, grid.margin, grid.spacing, right, bottom};
}

inline int cellCount(const AnimClipSheetData& sheet) {
    return animClipSheetCols(sheet) * animClipSheetRows(sheet);
}

/// Appends the cells from `first` up to `end` to the last clip. An `fps` of 0 is that of the options.
inline void addCells(Load& load, const AnimClipSheetData& sheet, std::int64_t first, std::int64_t end, double fps = 0) {
    for (; first < end && !load.error; ++first) {
        SpriteAnimFrame frame = load.frameOf(sheet.texture, animClipCellRect(sheet, static_cast<int>(first)));
        if (fps > 0) frame.duration = Time::frames(1, fps);
        load.addFrame(frame);
    }
}

/// Puts a box or a point on a run of the last clip's frames.
template <class Mark>
void markFrames(Load& load, std::vector<Mark> SpriteAnimFrame::*list, const Mark& mark, int first, int count) {
    std::vector<SpriteAnimFrame>& frames = load.clips.back().frames;
    const std::int64_t size = std::ssize(frames), end = count == 0 ? size : std::int64_t{first} + count;
    if (first < 0 || first >= end || end > size)
        load.fail({shown(mark.name), " is not within its frames, which are 0 to ", size - 1});
    for (std::int64_t frame = first; frame < end && load.spend(namedWeight + mark.name.size()); ++frame)
        (frames[static_cast<std::size_t>(frame)].*list).push_back(mark);
}

inline void readGrid(Load& load, std::string_view bytes) {
    const AnimClipSheetData sheet = addGridImage(load, bytes);
    const std::int64_t columns = animClipSheetCols(sheet), cells = cellCount(sheet);
    const std::vector<GridClip> whole{{.name = stemOf(load.file), .count = cellCount(sheet)}};
    for (const GridClip& run : load.options.grid.clips.empty() ? whole : load.options.grid.clips) {
        load.place = {"clip ", shown(run.name), ": "};
        if (run.row < 0 || run.first < 0 || run.count < 0 || !(run.fps >= 0))
            load.fail("its row, first, count and fps must not be negative");
        const std::int64_t first = run.row * columns + run.first,
                           end = first + (run.count > 0 ? run.count : columns - first % columns);
        if (end > cells)
            load.fail({"cells ", first, " to ", end - 1, " are outside the grid of ", columns, " x ", cells / columns});
        load.addClip(run.name, run.loop).events = run.events;
        addCells(load, sheet, first, end, run.fps);
        for (const auto& [box, from, count] : run.boxes) markFrames(load, &SpriteAnimFrame::boxes, box, from, count);
        for (const auto& [point, from, count] : run.points)
            markFrames(load, &SpriteAnimFrame::points, point, from, count);
    }
}

} // namespace kineo::io::detail
