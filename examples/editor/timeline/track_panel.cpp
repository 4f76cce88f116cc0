#include "editor/timeline/track_panel.hpp"

#include <cstdio>

namespace kineo::editor {
namespace {

void drawRowMenu(Sequencer& sequencer, const SheetRow& row) {
    if (!row.lane) {
        drawTrackMenu(sequencer, *sequencer.cast.find(row.childPath));
        if (row.childPath.empty()) return;
        ImGui::Separator();
        if (ImGui::MenuItem("Duplicate the actor")) sequencer.copyActor(row.childPath);
    } else if (ImGui::MenuItem("Add at the playhead")) {
        sequencer.addItemAt(row, sequencer.holdPlayhead());
    }
    if (ImGui::MenuItem(row.lane ? "Delete the track" : "Delete the actor"))
        sequencer.removeRow(row.childPath, row.lane);
}

/// The + of an actor offers tracks, and that of a lane adds an item at the playhead.
void drawRowName(Sequencer& sequencer, const SheetRow& row, const Area& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Area button{{area.max.x - area.size().y, area.min.y}, area.max};
    const bool chosen = row.childPath == sequencer.selection.actor && row.lane == sequencer.selection.lane;
    takeButtonsIn("name", area);
    const bool hovered = ImGui::IsItemHovered(), onButton = hovered && button.contains(ImGui::GetMousePos());
    if (chosen || hovered || !row.lane)
        list.AddRectFilled(area.min, area.max,
                           chosen ? colors::selectedFill : colors::faded(colors::raised, hovered ? 255 : 150));
    list.PushClipRect(area.min, {button.min.x, area.max.y}, true);
    list.AddText(font(row.lane ? Font::Body : Font::Bold), ImGui::GetFontSize(),
                 area.min + ImVec2{px(row.lane ? 18 : 6), px(2)}, row.lane && !chosen ? colors::faint : colors::text,
                 row.label.c_str());
    list.PopClipRect();
    drawIcon(Icon::Add, rounded(button.centre()), px(5),
             onButton   ? colors::accent
             : row.lane ? colors::line
                        : colors::text);
    if (onButton) tooltip(row.lane ? "Add at the playhead" : "Add a track");

    const bool released = hovered && ImGui::IsItemDeactivated();
    if (ImGui::IsItemActivated()) sequencer.selection = {row.childPath, row.lane};
    if (released && onButton && row.lane && ImGui::IsMouseReleased(ImGuiMouseButton_Left))
        sequencer.addItemAt(row, sequencer.holdPlayhead());
    else if (released && (onButton || ImGui::IsMouseReleased(ImGuiMouseButton_Right)))
        ImGui::OpenPopup("row");
    if (!ImGui::BeginPopup("row")) return;
    drawRowMenu(sequencer, row);
    ImGui::EndPopup();
}

} // namespace

void TrackPanel::draw(Sequencer& sequencer, const Area& area) {
    const Panel panel{"tracks", area, noScrolling};
    drawTransport(sequencer);
    drawViewChoice(sequencer);
    Area lanes = roomLeft();
    Area names = sequencer.desk.layout.cut(lanes, Side::Left, "timeline names", 0.19f);
    const Area ruler{lanes.min, {lanes.max.x, lanes.min.y + px(24)}};
    names.min.y = lanes.min.y = ruler.max.y;

    char time[64];
    const double seconds = sequencer.player.time().seconds();
    std::snprintf(time, sizeof time, "%.2f s   frame %.0f", seconds, std::floor(seconds * sequencer.cast.fps + 1e-3));
    drawCentred(time, {names.centre().x, ruler.centre().y}, colors::live, names.size().x);
    const float scroll = drawNames(sequencer, names);
    axis_.drawRuler(sequencer, ruler);
    if (showingCurves_) return curves_.draw(sequencer, axis_, lanes);
    sheet_.draw(sequencer, axis_, lanes, scroll);
    const bool panning =
        ImGui::IsMouseDragging(ImGuiMouseButton_Right) || ImGui::IsMouseDragging(ImGuiMouseButton_Middle);
    if (panning && ImGui::IsItemActive()) scrollBy_ -= ImGui::GetIO().MouseDelta.y;
}

void TrackPanel::drawTransport(Sequencer& sequencer) {
    if (iconButton(Icon::Restart, "Go to the start (Home)")) sequencer.scrub({});
    ImGui::SameLine();
    if (iconButton(Icon::Previous, "Previous frame (Left)")) sequencer.step(-1);
    ImGui::SameLine();
    if (iconButton(sequencer.player.playing() ? Icon::Pause : Icon::Play, "Play or pause (Space)"))
        sequencer.togglePlaying();
    ImGui::SameLine();
    if (iconButton(Icon::Next, "Next frame (Right)")) sequencer.step(1);
    ImGui::SameLine();
    speedChoice(sequencer.speed);
    ImGui::SameLine(0, px(16));
    ImGui::Checkbox("Loop", &sequencer.repeating);
    tooltip("Repeat the preview (L). How the game plays it is set under Wrap.");
}

void TrackPanel::drawViewChoice(Sequencer& sequencer) {
    ImGui::SameLine(0, px(16));
    ImGui::Checkbox("Snap", &sequencer.snapping);
    tooltip("Keep times on frames");
    ImGui::SameLine(0, px(24));
    if (toggleButton("Keys", !showingCurves_)) showingCurves_ = false;
    ImGui::SameLine();
    if (toggleButton("Curves", showingCurves_)) showingCurves_ = true;
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max<float>(ImGui::GetContentRegionAvail().x - px(36), 0));
    if (ImGui::Button("Fit", {px(36), 0})) fit();
    tooltip("Show the whole timeline (F). The wheel zooms, and the right or middle button pans.");
}

float TrackPanel::drawNames(Sequencer& sequencer, const Area& area) {
    ImGui::SetCursorScreenPos(area.min);
    ImGui::SetNextWindowContentSize({0, static_cast<float>(count(sequencer.rows)) * sheetRowHeight()});
    ImGui::BeginChild("names", {std::max<float>(area.size().x, 1), std::max<float>(area.size().y, 1)});
    const float scroll = ImGui::GetScrollY();
    if (scrollBy_ != 0) ImGui::SetScrollY(scroll + std::exchange(scrollBy_, 0.f));
    const TimelineSelection selected{sequencer.selection.actor, sequencer.selection.lane};
    const bool reveal = !ImGui::IsAnyMouseDown() && std::exchange(revealed_, selected) != selected;
    Area line = Area::at(ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, sheetRowHeight()});
    int index = 0;
    for (const SheetRow& row : sequencer.rows) {
        const IdScope scope{index++};
        if (reveal && row.childPath == selected.actor && row.lane == selected.lane)
            scrollBy_ = std::min<float>(line.min.y - area.min.y, 0) + std::max<float>(line.max.y - area.max.y, 0);
        if (ImGui::IsRectVisible(line.min, line.max)) drawRowName(sequencer, row, line);
        line = Area::at({line.min.x, line.max.y}, line.size());
    }
    ImGui::EndChild();
    return scroll;
}

} // namespace kineo::editor
