#pragma once

#include "editor/timeline/curve_view.hpp"
#include "editor/timeline/dope_sheet.hpp"

namespace kineo::editor {

/// The controls for playing, the names of the actors and their tracks, and beside those the dope sheet or the curves.
class TrackPanel {
public:
    void draw(Sequencer& sequencer, const Area& area);

    void fit() { axis_.fit(); }
    void toggleCurves() { showingCurves_ = !showingCurves_; }

private:
    void drawTransport(Sequencer& sequencer);
    void drawViewChoice(Sequencer& sequencer);

    /// Returns how far they are scrolled.
    float drawNames(Sequencer& sequencer, const Area& area);

    TimeAxis axis_;
    DopeSheet sheet_;
    CurveView curves_;
    bool showingCurves_ = false;
    float scrollBy_ = 0;         ///< What a pan over the dope sheet has asked for.
    TimelineSelection revealed_; ///< The rows scroll once to each new selection.
};

} // namespace kineo::editor
