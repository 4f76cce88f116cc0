// Makes imported clips as easy to edit as those that were made here. Nothing changes about how they play.
#pragma once

#include "editor/documents/clip_edits.hpp"

namespace kineo::editor {

/// Restates a clip with a frame rate and one pivot, as far as its frames agree.
void simplify(Clip& clip);

/// Each picture that is not a cell, once.
std::vector<Frame> paletteOf(const std::vector<Clip>& clips);

/// The grid whose cells the pictures are, if they are untrimmed, upright, of one size and in one image.
std::optional<AnimClipSheetData> gridUnder(const std::vector<Frame>& pictures);

/// Turns the frames into cells of a grid from `gridUnder`.
void useCells(Clip& clip, const AnimClipSheetData& grid);

} // namespace kineo::editor
