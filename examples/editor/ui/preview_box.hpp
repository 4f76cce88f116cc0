#pragma once

#include "editor/ui/widgets.hpp"

namespace kineo::editor {

/// The backdrop of a preview, which also flashes the names of events.
class PreviewBox {
public:
    /// Takes up the width of the panel, and returns the room for the sprite. Drawing is clipped until `end`.
    Area begin(float height) {
        area_ = Area::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, height});
        ImGui::Dummy(area_.size());
        drawCheckers(area_);
        ImGui::GetWindowDrawList()->PushClipRect(area_.min, area_.max, true);
        return area_.grown(px(-4));
    }

    void end(const std::string& caption, const std::vector<std::string>& events, float seconds) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        flash_ = events.empty() ? std::max<float>(flash_ - 2 * seconds, 0) : 1;
        if (!events.empty()) event_ = events.back();
        const ImU32 ink = colors::faded(colors::warning, static_cast<ImU32>(255 * flash_));
        list.AddNgonFilled(area_.min + ImVec2{px(13), px(13)}, px(7), ink, 4);
        list.AddText(area_.min + ImVec2{px(24), px(5)}, ink, event_.c_str());
        list.AddText({area_.min.x + px(7), area_.max.y - px(21)}, colors::text, caption.c_str());
        list.PopClipRect();
    }

private:
    Area area_;
    std::string event_;
    float flash_ = 0;
};

} // namespace kineo::editor
