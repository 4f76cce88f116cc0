#pragma once

#include <cstdint>
#include <span>

namespace kineo::editor {

struct Grid {
    int cellWidth = 1, cellHeight = 1, margin = 0, spacing = 0;

    bool operator==(const Grid&) const = default;
};

/// The finest even grid whose lines pass between the pictures of a sheet. With no gaps to go by, the cells are square
/// if the image's size allows. `pixels` is RGBA, row by row, and not empty.
Grid guessGrid(std::span<const std::uint8_t> pixels, int width, int height);

} // namespace kineo::editor
