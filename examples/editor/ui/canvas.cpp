#include "editor/ui/canvas.hpp"

#include "editor/ui/widgets.hpp"

namespace kineo::editor {

float zoomToFit(ImVec2 content, ImVec2 room, bool pixelArt) {
    const float zoom = std::min<float>(room.x / std::max<float>(content.x, 1), room.y / std::max<float>(content.y, 1));
    return pixelArt && zoom > 1 ? std::floor(zoom) : std::max<float>(zoom, 0.01f);
}

void Canvas::begin(ImVec2 size, const Area& content) {
    screen_ = Area::at(ImGui::GetCursorScreenPos(), {std::max<float>(size.x, 1), std::max<float>(size.y, 1)});
    ImGui::InvisibleButton("canvas", screen_.size(),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    hovered_ = ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    active_ = ImGui::IsItemActive();
    if (hovered_ && ImGui::GetIO().MouseWheel != 0) zoomAbout(ImGui::GetMousePos(), ImGui::GetIO().MouseWheel);
    if (active_ && (ImGui::IsMouseDragging(ImGuiMouseButton_Right) || ImGui::IsMouseDragging(ImGuiMouseButton_Middle)))
        panWithPointer();
    if (fitting_ && !active_) {
        zoom_ = std::min<float>(zoomToFit(content.size(), screen_.grown(px(-14)).size(), pixelArt_), px(closestFit_));
        centre_ = content.centre();
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(screen_.min, screen_.max, colors::canvas, px(4));
    list.PushClipRect(screen_.min, screen_.max, true);
}

void Canvas::end() {
    ImGui::GetWindowDrawList()->PopClipRect();
}

void Canvas::panWithPointer() {
    centre_ = centre_ - ImGui::GetIO().MouseDelta * (1 / zoom_);
    hold();
}

bool Canvas::drawZoomControls() {
    const std::string percent = numberText(std::round(zoom_ * 100)) + '%';
    const float width = ImGui::CalcTextSize((percent + "Fit").c_str()).x + px(22);
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max<float>(ImGui::GetContentRegionAvail().x - width, 0));
    inlineLabel(percent);
    const bool pressed = ImGui::Button("Fit");
    if (pressed) fit();
    tooltip("Show everything (F). The wheel zooms, and the right or middle button pans.");
    return pressed;
}

bool Canvas::menuRequested() const {
    return hovered_ && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
           length(ImGui::GetMouseDragDelta(ImGuiMouseButton_Right)) == 0;
}

void Canvas::zoomAbout(ImVec2 place, float notches) {
    const ImVec2 anchor = toPlane(place);
    float zoom = zoom_ * std::pow(1.2f, notches);
    if (pixelArt_ && zoom > 1) zoom = notches > 0 ? std::ceil(zoom) : std::floor(zoom);
    zoom_ =
        pixelArt_ ? std::clamp(zoom, 0.02f, 64.f) : std::clamp(zoom, std::min<float>(zoom_, 0.2f), px(2 * closestFit_));
    centre_ = anchor - (place - screen_.centre()) * (1 / zoom_);
    hold();
}

} // namespace kineo::editor
