#pragma once

#include "editor/timeline/item_pointer.hpp"

namespace kineo::editor {

/// The values of the selected channels over time, with keys to drag and handles that shape the curves. With no channel
/// selected, it shows all those of the selected actor.
class CurveView {
public:
    void draw(Sequencer& sequencer, TimeAxis& axis, const Area& area);

private:
    float yOf(float value) const;
    float valueAt(float y) const;

    void chooseLanes(const Sequencer& sequencer);
    void fitValues(const Sequencer& sequencer);
    void drawValueGrid() const;
    void drawCurve(const TimeAxis& axis, const PropertyChannel& channel, ImU32 color) const;
    void drawKeys(const Sequencer& sequencer, const TimeAxis& axis, LaneId lane, ImU32 color,
                  std::vector<ItemSpot>& spots) const;
    void drawHandles(const TimeAxis& axis, const PropertyChannel& channel, ItemId key,
                     std::vector<ItemSpot>& spots) const;
    void dragKeys(Sequencer& sequencer, const TimeAxis& axis) const;
    void dragHandle(Sequencer& sequencer, const TimeAxis& axis, const ItemSpot& spot) const;

    ItemPointer pointer_;
    std::set<LaneId> lanes_;
    Area area_;
    float least_ = 0, most_ = 1; ///< The values at the bottom and at the top.
};

} // namespace kineo::editor
