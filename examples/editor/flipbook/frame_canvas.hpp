#pragma once

#include "editor/flipbook/flipbook.hpp"
#include "editor/ui/canvas.hpp"

namespace kineo::editor {

/// The selected frame up close, with its pivot, boxes and points to drag. The plane is pixels of the untrimmed frame.
class FrameCanvas {
public:
    void draw(Flipbook& book);

    /// If Delete was pressed, removes the box or point that was last clicked, and returns true.
    bool takeDelete(Flipbook& book);

private:
    struct Grip {
        enum class Kind { Nothing, Pivot, Point, Angle, Corner, Box, NewBox } kind = Kind::Nothing;
        int index = 0;
        ImVec2 anchor{}; ///< The corner that stays put, or the pointer's offset from a box that moves.
    };

    Grip gripAtPointer(const Frame& frame, ImVec2 pivot) const;
    void drag(Flipbook& book, ImVec2 frameSize);
    ImVec2 armTip(const AnimClipPointData& mark) const;
    void drawMove(const Frame& frame, ImVec2 pivot) const;
    void drawMarks(const Frame& frame, ImVec2 pivot) const;

    Canvas canvas_{24, true};
    Grip grip_;
    int grippedFrame_ = -1;
};

} // namespace kineo::editor
