#pragma once

#include "editor/flipbook/flipbook.hpp"

namespace kineo::editor {

/// The frames in a row: thumbnails to select and reorder, with their durations and marks.
class FrameStrip {
public:
    void draw(Flipbook& book, const Area& area);

private:
    void drawFrames(Flipbook& book);
    void drawFrame(Flipbook& book, int index);
    void followClicks(Flipbook& book, int index);
    void followDrag(Flipbook& book, ImVec2 start);

    std::optional<int> dragged_;
    bool narrowOnRelease_ = false;
};

} // namespace kineo::editor
