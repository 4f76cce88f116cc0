#pragma once

#include "editor/flipbook/flipbook.hpp"
#include "editor/ui/canvas.hpp"

namespace kineo::editor {

/// The sheet under its slicing grid, or under the outlines of its packed pictures. Clicks and drags append frames.
class SheetCanvas {
public:
    void draw(Flipbook& book);

private:
    void drawGrid(const AnimClipSheetData& sheet) const;
    void pickCells(Flipbook& book, const AnimClipSheetData& sheet);
    void pickPictures(Flipbook& book, const std::string& texture);
    void markFrames(const Flipbook& book, const std::string& texture, const Area& image) const;
    void append(Flipbook& book, const std::vector<Frame>& frames) const;

    Canvas canvas_{16, true};
    std::optional<int> firstCell_, lastCell_; ///< Of the drag that is going on.
    std::vector<Frame> picked_;               ///< The same, for packed pictures.
    int framesBeforeDrag_ = 0;
};

} // namespace kineo::editor
