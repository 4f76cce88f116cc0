// Cuts a PNG strip or grid into clips.
#pragma once

#include <kineo/io/detail/files/paths.hpp>
#include <kineo/io/detail/sheets/finish.hpp>
#include <kineo/sprite/sheet.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// One axis of a grid, in pixels. A `count` or a `cell` of 0 is still to be worked out.
struct GridAxis {
    int length = 0, count = 0, cell = 0, margin = 0, spacing = 0;

    /// Where the last cell ends.
    int end() const { return margin + count * (cell + spacing) - spacing; }
};

/// Works out what the caller left open. `cells` is "columns" or "rows", for the error.
inline Result<void> fitAxis(GridAxis& axis, const std::string& cells) {
    const std::string pixels = std::to_string(axis.length) + " px" +
                               (axis.margin > 0 || axis.spacing > 0 ? ", less the margin and the spacing," : "");
    if (axis.cell == 0) {
        if (axis.count == 0) axis.count = 1;
        int room = axis.length - 2 * axis.margin - (axis.count - 1) * axis.spacing;
        if (room <= 0 || room % axis.count != 0) room += axis.margin;
        if (room <= 0 || room % axis.count != 0)
            return Error{pixels + " do not divide into " + std::to_string(axis.count) + ' ' + cells};
        axis.cell = room / axis.count;
    }
    const int fitting = (axis.length - axis.margin + axis.spacing) / (axis.cell + axis.spacing);
    if (axis.count == 0) axis.count = fitting > 0 ? fitting : 1;
    if (axis.count <= fitting) return {};
    return Error{pixels + " are too few for " + std::to_string(axis.count) + ' ' + cells + " of " +
                 std::to_string(axis.cell) + " px"};
}

/// Lays a grid over an image. The page of the result ends with the last cell.
inline Result<AnimClipSheetData> fitGrid(const Grid& grid, const TextureSource& image,
                                         std::vector<std::string>& warnings) {
    for (const int value : {grid.columns, grid.rows, grid.cellWidth, grid.cellHeight, grid.margin, grid.spacing}) {
        if (value < 0 || value > limits::imageSide)
            return fault(image.path, "the numbers of LoadOptions::grid must be from 0 to 16,384");
    }
    GridAxis across{image.width, grid.columns, grid.cellWidth, grid.margin, grid.spacing};
    GridAxis down{image.height, grid.rows, grid.cellHeight, grid.margin, grid.spacing};
    if (const Result<void> fit = fitAxis(across, "columns"); !fit) return fault(image.path, fit.error().message);
    if (const Result<void> fit = fitAxis(down, "rows"); !fit) return fault(image.path, fit.error().message);
    const auto leavesPixels = [&](const GridAxis& axis) {
        return axis.length - axis.end() > grid.margin + grid.spacing;
    };
    if ((grid.columns == 0 && leavesPixels(across)) || (grid.rows == 0 && leavesPixels(down))) {
        warnings.push_back(remark(image.path, "cells of " + std::to_string(across.cell) + " x " +
                                                  std::to_string(down.cell) + " do not fill its " +
                                                  std::to_string(image.width) + " x " + std::to_string(image.height) +
                                                  " px; is their size right?"));
    }
    return AnimClipSheetData{image.name, across.cell, down.cell, grid.margin, grid.spacing, across.end(), down.end()};
}

inline int cellCount(const AnimClipSheetData& sheet) {
    return animClipSheetCols(sheet) * animClipSheetRows(sheet);
}

/// A frame that shows an area as it is, with no trim.
inline SpriteAnimFrame untrimmedFrame(const std::string& texture, const IntRect& rect, Time duration) {
    return {.texture = texture,
            .rect = rect,
            .duration = duration,
            .sourceSize = {static_cast<float>(rect.width), static_cast<float>(rect.height)}};
}

/// Appends `count` cells to a clip. The error gives only the cause.
inline Result<void> addCells(SpriteAnimClip& clip, const AnimClipSheetData& sheet, int first, int count, double fps,
                             ClipBudget& budget) {
    const auto frames = static_cast<std::size_t>(count);
    if (clip.frames.size() + frames > limits::clipFrames) return Error{std::string{tooManyFrames}};
    if (!budget.spend(std::uint64_t{frames} * (frameWeight + sheet.texture.size())))
        return Error{std::string{tooMuchData}};
    for (int cell = first; cell < first + count; ++cell)
        clip.frames.push_back(untrimmedFrame(sheet.texture, animClipCellRect(sheet, cell), Time::frames(1, fps)));
    return {};
}

/// The clips that `options.grid` makes of an image.
inline Result<ClipSet> clipsFromGrid(const TextureSource& image, const LoadOptions& options) {
    ClipSet set{.textures = {image}};
    const Result<AnimClipSheetData> sheet = fitGrid(options.grid, image, set.warnings);
    if (!sheet) return sheet.error();
    const std::int64_t columns = animClipSheetCols(*sheet), cells = cellCount(*sheet);
    const std::vector<GridClip> whole{{.name = stemOf(image.path), .count = cellCount(*sheet)}};
    ClipBudget budget;
    for (const GridClip& run : options.grid.clips.empty() ? whole : options.grid.clips) {
        const auto clipFault = [&](const std::string& cause) {
            return fault(image.path, "clip " + shown(run.name) + ": " + cause);
        };
        if (run.row < 0 || run.first < 0 || run.count < 0 || !(run.fps >= 0))
            return clipFault("its row, first, count and fps must not be negative");
        const std::int64_t first = run.row * columns + run.first;
        const std::int64_t count = run.count > 0 ? run.count : columns - first % columns;
        if (first + count > cells) {
            return clipFault("cells " + std::to_string(first) + " to " + std::to_string(first + count - 1) +
                             " are outside the grid of " + std::to_string(columns) + " x " +
                             std::to_string(cells / columns));
        }
        set.clips.push_back({.name = run.name, .loop = run.loop});
        const Result<void> added = addCells(set.clips.back(), *sheet, static_cast<int>(first), static_cast<int>(count),
                                            run.fps > 0 ? run.fps : options.fps, budget);
        if (!added) return clipFault(added.error().message);
    }
    return finishClips(std::move(set), image.path, options);
}

} // namespace kineo::io::detail
