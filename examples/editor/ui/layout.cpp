#include "editor/ui/layout.hpp"

#include "editor/ui/theme.hpp"

namespace kineo::editor {

Area Layout::cut(Area& room, Side side, const char* name, float usualShare) {
    float ImVec2::*const axis = side == Side::Left || side == Side::Right ? &ImVec2::x : &ImVec2::y;
    const bool first = side == Side::Left || side == Side::Top;
    const float gap = ImGui::GetStyle().ItemSpacing.*axis, span = std::max<float>(room.size().*axis - gap, 2);
    const float least = std::min<float>(px(axis == &ImVec2::x ? 160 : 56), span / 2);
    float& share = shares_.try_emplace(name, usualShare).first->second;
    const float size = std::round(std::clamp(share * span, least, span - least));

    Area bar = room;
    bar.min.*axis += first ? size : span - size;
    bar.max.*axis = bar.min.*axis + gap;
    ImGui::SetCursorScreenPos(bar.min);
    ImGui::PushID("bars");
    ImGui::InvisibleButton(name, {std::max<float>(bar.size().x, 1), std::max<float>(bar.size().y, 1)});
    ImGui::PopID();
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::GetWindowDrawList()->AddRectFilled(bar.grown(-1).min, bar.grown(-1).max, colors::accent, gap);
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        const float before = ImGui::GetMousePos().*axis - room.min.*axis - gap / 2;
        share = std::clamp(first ? before : span - before, least, span - least) / span;
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) share = usualShare;

    Area panel = room;
    (first ? panel : room).max.*axis = bar.min.*axis;
    (first ? room : panel).min.*axis = bar.max.*axis;
    return panel;
}

Area roomLeft() {
    return Area::at(ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail());
}

} // namespace kineo::editor
