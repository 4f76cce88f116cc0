#pragma once

#include "editor/timeline/item_pointer.hpp"

namespace kineo::editor {

inline float sheetRowHeight() {
    return px(21);
}

/// The items of every row over time: keys and cues as marks, and clips, frames and ranges as blocks.
class DopeSheet {
public:
    /// `scroll` is how far the rows are moved up.
    void draw(Sequencer& sequencer, TimeAxis& axis, const Area& area, float scroll);

private:
    void followDrag(Sequencer& sequencer, const TimeAxis& axis) const;

    ItemPointer pointer_;
};

} // namespace kineo::editor
