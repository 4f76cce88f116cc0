#pragma once

#include "editor/timeline/time_axis.hpp"

namespace kineo::editor {

/// A part of an item that is on the screen, and can be dragged.
struct ItemSpot {
    enum class Part { Body, Start, End, InTangent, OutTangent, FirstControl, SecondControl };

    ItemId id{};
    Area area{};
    Time time{}; ///< Where the part is.
    Part part = Part::Body;
};

/// What the dope sheet and the curves do alike with the pointer: they select by click or by box, begin drags, and have
/// a menu.
class ItemPointer {
public:
    /// Call it just after the item that holds the spots. Of those that overlap, the later is on top. Returns true if
    /// the button went down on none.
    bool follow(Sequencer& sequencer, const std::vector<ItemSpot>& spots);

    /// The spot under the pointer, or null.
    static const ItemSpot* pointedAt(const std::vector<ItemSpot>& spots);

    /// The spot that is being dragged, as it was when the drag began, or null.
    const ItemSpot* dragged() const { return grabbed_ && moved_ ? &*grabbed_ : nullptr; }

    /// How far the drag has taken it, so that it lands on a frame. A drag that is nearly upright leaves it.
    Time draggedBy(const Sequencer& sequencer, const TimeAxis& axis) const;

    /// Opens the menu on a right click, and draws it. `row` is the one under the pointer, or null.
    void drawMenu(Sequencer& sequencer, const std::vector<ItemSpot>& spots, const SheetRow* row, Time time);

private:
    void press(Sequencer& sequencer, const ItemSpot& spot);
    void selectInBox(Sequencer& sequencer, const std::vector<ItemSpot>& spots) const;

    std::optional<ItemSpot> grabbed_;
    std::optional<ItemIds> beforeBox_; ///< What a box adds to, while one is being drawn.
    bool moved_ = false;
    std::optional<SheetRow> menuRow_;
    Time menuTime_;
};

} // namespace kineo::editor
