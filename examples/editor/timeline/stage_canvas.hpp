#pragma once

#include "editor/timeline/gizmo.hpp"
#include "editor/ui/preview_box.hpp"

namespace kineo::editor {

/// The actors as the timeline poses them, to drop, select and drag.
class StageCanvas {
public:
    /// `cues` are the names of those that fired in this frame.
    void draw(Sequencer& sequencer, const Area& area, const std::vector<std::string>& cues);

    /// Brings the camera's frame and the actors into view.
    void fit();

private:
    struct Drag {
        Gizmo start;
        Grip grip;
        ImVec2 from; ///< In the world.
        bool moved = false;
    };

    Canvas& canvas() { return following_ ? cameraCanvas_ : freeCanvas_; }

    void drawToolbar(Sequencer& sequencer);
    void press(Sequencer& sequencer, const std::vector<Gizmo>& gizmos);
    void followDrag(Sequencer& sequencer);
    void drop(Sequencer& sequencer, const std::vector<Gizmo>& gizmos, const ArtChoice& choice);

    Canvas freeCanvas_{8, true}, cameraCanvas_{64, false};
    std::optional<Area> content_; ///< It is found once, so that the view stands still as the timeline plays.
    bool following_ = false;      ///< The view keeps to the camera's frame.
    Vec2 view_;                   ///< The cast's, when `content_` was found.
    std::optional<Drag> drag_;
    PreviewBox box_;
};

} // namespace kineo::editor
