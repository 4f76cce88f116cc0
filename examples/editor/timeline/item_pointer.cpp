#include "editor/timeline/item_pointer.hpp"

namespace kineo::editor {
namespace {

bool addsToSelection() {
    return ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift;
}

bool isHandle(const ItemSpot& spot) {
    return spot.part >= ItemSpot::Part::InTangent;
}

/// Selects the items, and the actor and the lane that they all share, if they do.
void selectItems(Sequencer& sequencer, ItemIds items) {
    // The file may have been loaded again while the button was down.
    std::erase_if(items, [&](const ItemId& item) { return !has(sequencer.data().tracks, item.lane.track); });
    if (items.empty()) return sequencer.selection.items.clear();
    const LaneId lane = items.begin()->lane;
    const TimelineTrack& track = at(sequencer.data().tracks, lane.track);
    TimelineSelection selection{childPathOf(track), lane, items};
    for (const ItemId& item : items) {
        if (item.lane != lane || std::holds_alternative<SpriteAnimTrack>(track)) selection.lane.reset();
        if (childPathOf(at(sequencer.data().tracks, item.lane.track)) != selection.actor) selection.actor.reset();
    }
    sequencer.selection = std::move(selection);
}

} // namespace

const ItemSpot* ItemPointer::pointedAt(const std::vector<ItemSpot>& spots) {
    const auto found = std::find_if(spots.rbegin(), spots.rend(),
                                    [](const ItemSpot& spot) { return spot.area.contains(ImGui::GetMousePos()); });
    return found == spots.rend() || !ImGui::IsItemHovered() ? nullptr : &*found;
}

bool ItemPointer::follow(Sequencer& sequencer, const std::vector<ItemSpot>& spots) {
    if (ImGui::IsItemClicked()) {
        const ItemSpot* spot = pointedAt(spots);
        moved_ = false;
        if (spot) {
            press(sequencer, *spot);
            return false;
        }
        if (!addsToSelection()) sequencer.selection.items.clear();
        if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) beforeBox_ = sequencer.selection.items;
        return true;
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        moved_ = moved_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3));
        if (beforeBox_ && moved_) selectInBox(sequencer, spots);
        return false;
    }
    // A press on one of several leaves them all selected, so that they can be dragged together.
    if (grabbed_ && !moved_ && !addsToSelection() && !isHandle(*grabbed_) &&
        sequencer.selection.items.contains(grabbed_->id))
        selectItems(sequencer, {grabbed_->id});
    grabbed_.reset();
    beforeBox_.reset();
    return false;
}

void ItemPointer::press(Sequencer& sequencer, const ItemSpot& spot) {
    grabbed_ = spot;
    if (isHandle(spot)) return;
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !addsToSelection()) sequencer.scrub(spot.time);
    ItemIds items = sequencer.selection.items;
    if (addsToSelection() && items.erase(spot.id) > 0) {
        grabbed_.reset();
    } else {
        if (!addsToSelection() && !items.contains(spot.id)) items.clear();
        items.insert(spot.id);
    }
    selectItems(sequencer, items);
}

/// A block is taken if it starts in the box, since a clip reaches to the next one however short it is.
void ItemPointer::selectInBox(Sequencer& sequencer, const std::vector<ItemSpot>& spots) const {
    const ImVec2 from = ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left], to = ImGui::GetMousePos();
    const Area box = Area{from, from}.joined({to, to});
    ImGui::GetWindowDrawList()->AddRectFilled(box.min, box.max, colors::faded(colors::accent, 40));
    ImGui::GetWindowDrawList()->AddRect(box.min, box.max, colors::accent);
    ItemIds items = *beforeBox_;
    for (const ItemSpot& spot : spots) {
        const ImVec2 start{spot.area.min.x + px(6), spot.area.centre().y};
        if (spot.part == ItemSpot::Part::Body && box.grown(px(4)).contains(start)) items.insert(spot.id);
    }
    selectItems(sequencer, items);
}

Time ItemPointer::draggedBy(const Sequencer& sequencer, const TimeAxis& axis) const {
    const ImVec2 pixels = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
    if (std::abs(pixels.x) < std::min<float>(px(4), std::abs(pixels.y))) return {};
    return sequencer.snapped(grabbed_->time + axis.spanOf(pixels.x)) - grabbed_->time;
}

void ItemPointer::drawMenu(Sequencer& sequencer, const std::vector<ItemSpot>& spots, const SheetRow* row, Time time) {
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
        length(ImGui::GetMouseDragDelta(ImGuiMouseButton_Right)) == 0) {
        const ItemSpot* spot = pointedAt(spots);
        if (spot && !sequencer.selection.items.contains(spot->id)) selectItems(sequencer, {spot->id});
        if (!spot && row && row->childPath != sequencer.selection.actor && sequencer.selection.items.empty())
            sequencer.selection = {row->childPath, row->lane};
        menuRow_ = row ? std::optional{SheetRow{row->childPath, row->lane}} : std::nullopt;
        menuTime_ = std::max<Time>(sequencer.snapped(time), Time{});
        ImGui::OpenPopup("items");
    }
    if (!ImGui::BeginPopup("items")) return;
    // The document may have been loaded again since the menu was opened.
    const bool rowStands =
        menuRow_ && std::any_of(sequencer.rows.begin(), sequencer.rows.end(), [&](const SheetRow& each) {
            return each.childPath == menuRow_->childPath && each.lane == menuRow_->lane;
        });
    if (rowStands && menuRow_->lane && ImGui::MenuItem("Add here")) sequencer.addItemAt(*menuRow_, menuTime_);
    if (rowStands && !menuRow_->lane && ImGui::BeginMenu("Play a clip here")) {
        drawClipMenu(sequencer, *sequencer.cast.find(menuRow_->childPath), menuTime_);
        ImGui::EndMenu();
    }
    const ItemIds& items = sequencer.selection.items;
    const auto isKey = [&](const ItemId& item) { return channelAt(sequencer.data(), item.lane) != nullptr; };
    if (ImGui::BeginMenu("Curve", std::any_of(items.begin(), items.end(), isKey))) {
        drawCurveMenu(sequencer);
        ImGui::EndMenu();
    }
    ImGui::Separator();
    for (const Command& command : sequencer.itemCommands()) {
        if (ImGui::MenuItem(command.label.c_str(), command.shortcutText, false, command.enabled)) command.run();
    }
    ImGui::EndPopup();
}

} // namespace kineo::editor
