#pragma once

#include "editor/ui/geometry.hpp"

namespace kineo::editor {

/// A view of a plane. The wheel zooms about the pointer, and the middle or right button pans. Until the user does
/// either, the content is kept in view.
class Canvas {
public:
    /// Fitting never zooms in further than `closestFit`. `pixelArt` keeps zooms above 1 whole.
    Canvas(float closestFit, bool pixelArt) : closestFit_{closestFit}, pixelArt_{pixelArt} {}

    /// Takes up `size` as one item, and clips drawing to it until `end`.
    void begin(ImVec2 size, const Area& content);
    void end();

    /// Brings the content back into view.
    void fit() { fitting_ = true; }

    /// Stops following the content, as when a part of it is being dragged.
    void hold() { fitting_ = false; }

    void panWithPointer();

    /// The zoom, and a button for `fit`, at the right end of the last line. Returns true if that was pressed.
    bool drawZoomControls();

    float zoom() const { return zoom_; }
    const Area& screen() const { return screen_; }
    bool hovered() const { return hovered_; }

    /// Whether the left button went down on it in this frame, and whether it is still down.
    bool pressed() const { return hovered_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left); }
    bool held() const { return active_ && ImGui::IsMouseDown(ImGuiMouseButton_Left); }

    /// The right button came up without having panned.
    bool menuRequested() const;

    ImVec2 toScreen(ImVec2 place) const { return origin() + place * zoom_; }
    Area toScreen(const Area& area) const { return {toScreen(area.min), toScreen(area.max)}; }
    ImVec2 toPlane(ImVec2 place) const { return (place - origin()) * (1 / zoom_); }
    ImVec2 pointer() const { return toPlane(ImGui::GetMousePos()); }

private:
    ImVec2 origin() const { return rounded(screen_.centre() - centre_ * zoom_); }
    void zoomAbout(ImVec2 place, float notches);

    float closestFit_;
    bool pixelArt_;
    Area screen_;
    ImVec2 centre_;
    float zoom_ = 1;
    bool fitting_ = true, hovered_ = false, active_ = false;
};

/// The largest zoom at which `content` fits in `room`.
float zoomToFit(ImVec2 content, ImVec2 room, bool pixelArt);

} // namespace kineo::editor
