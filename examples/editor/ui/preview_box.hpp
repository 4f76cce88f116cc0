#pragma once

#include "editor/documents/players.hpp"
#include "editor/ui/desk.hpp"

namespace kineo::editor {

/// The backdrop of a preview, which also flashes the names of events.
class PreviewBox {
public:
    /// Takes up the panel but for `heightBelow`, and returns the room for the sprite. Drawing is clipped until `end`.
    Area begin(float heightBelow) {
        Area area = roomLeft();
        area.max.y = std::max<float>(area.max.y - heightBelow, area.min.y + px(16));
        ImGui::Dummy(area.size());
        drawCheckers(area);
        beginOver(area);
        return area.grown(px(-4));
    }

    /// The same, over a backdrop that is there already.
    void beginOver(const Area& area) {
        area_ = area;
        ImGui::GetWindowDrawList()->PushClipRect(area_.min, area_.max, true);
    }

    /// The player's entity with its boxes. Once root motion has carried it, marks on the ground slide by.
    void drawPlayer(const Desk& desk, const Player& player, FramePlace place) const {
        if (player.travel() != Vec2{}) drawGround(point(player.travel()) * place.zoom);
        desk.pictures.draw(player.pose(), place);
        desk.pictures.drawEntity(player.sprite(), player.transform(), place);
        if (const SpriteAnimFrame* frame = player.shownFrame(); frame && desk.showingBoxes)
            desk.pictures.drawMarks(*frame, player.sprite(), place);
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
    void drawGround(ImVec2 travelled) const {
        const float pitch = px(48);
        const ImVec2 first = area_.min - ImVec2{std::fmod(travelled.x, pitch), std::fmod(travelled.y, pitch)};
        const ImVec2 marks = area_.size() * (1 / pitch);
        for (int y = 0; y <= static_cast<int>(marks.y) + 1; ++y) {
            for (int x = 0; x <= static_cast<int>(marks.x) + 1; ++x)
                ImGui::GetWindowDrawList()->AddCircleFilled(first + point(x, y) * pitch, px(2), colors::line);
        }
    }

    Area area_;
    std::string event_;
    float flash_ = 0;
};

} // namespace kineo::editor
