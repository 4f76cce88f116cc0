#pragma once

#include "editor/timeline/sequencer.hpp"

namespace kineo::editor {

/// Where times lie across the dope sheet and the curves, with the ruler above them. Until the user zooms or pans, the
/// whole timeline is kept in view.
class TimeAxis {
public:
    /// Dragging along the ruler scrubs, and dragging the tab at the timeline's end sets its length.
    void drawRuler(Sequencer& sequencer, const Area& area);

    /// Lets the wheel zoom, and the right or middle button pan, over the last item.
    void navigate();

    /// The lines of the ruler's steps and the shade past the end, under the items.
    void drawGrid(const Sequencer& sequencer, const Area& area) const;

    /// It goes over the items.
    void drawPlayhead(const Sequencer& sequencer, const Area& area) const;

    void fit() { fitting_ = true; }

    float xOf(Time time) const;
    Time timeAt(float x) const { return Time{first_ + (x - left_) / pixelsPerSecond_}; }

    /// The time that so many pixels stand for.
    Time spanOf(float pixels) const { return Time{pixels / pixelsPerSecond_}; }

private:
    /// In seconds: that of the labels.
    double stepOf(const Sequencer& sequencer) const;
    void drawTicks(const Sequencer& sequencer, const Area& area) const;
    void followPointer(Sequencer& sequencer, const Area& endTab);

    float left_ = 0;
    double first_ = 0; ///< The seconds at `left_`.
    double pixelsPerSecond_ = 100;
    bool fitting_ = true;
    std::optional<Time> grabbedLength_; ///< What it was when the drag of its tab began.
};

/// Makes an area one item that takes every button.
void takeButtonsIn(const char* id, const Area& area);

} // namespace kineo::editor
