#include "editor/timeline/dope_sheet.hpp"

#include "editor/documents/files.hpp"

namespace kineo::editor {
namespace {

bool changesAfter(const PropertyChannel& channel, int index) {
    if (!has(channel.keyframes, index + 1)) return false;
    const Keyframe &key = at(channel.keyframes, index), &next = at(channel.keyframes, index + 1);
    return key.value != next.value || (usesTangents(key) && (key.outTangent != 0 || next.inTangent != 0));
}

/// Draws one row's items, and notes where they are.
struct RowPainter {
    const Sequencer& sequencer;
    const TimeAxis& axis;
    const SheetRow& row;
    Area area;
    std::vector<ItemSpot>& spots;

    template <class Track> bool holds() const {
        return row.lane && std::holds_alternative<Track>(at(sequencer.data().tracks, row.lane->track));
    }

    void drawLabel(const std::string& text, float left, float right, ImU32 color) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        left = std::max<float>(left, area.min.x + px(4));
        if (right <= left) return;
        list.PushClipRect({left, area.min.y}, {right, area.max.y}, true);
        list.AddText(font(Font::Body), 0.88f * ImGui::GetFontSize(), rounded({left, area.min.y + px(3)}), color,
                     text.c_str());
        list.PopClipRect();
    }

    void drawBlock(const SheetRow::Entry& entry, bool selected) const {
        const float left = std::round(axis.xOf(entry.start));
        const float right = std::max<float>(std::round(axis.xOf(*entry.end)) - 1, left + px(8));
        const Area block{{left, area.min.y + px(2)}, {right, area.max.y - px(2)}};
        spots.push_back({entry.id, block, entry.start});
        // A clip has no length of its own, and a frame starts where the one before ends.
        const float edge = std::min<float>(px(6), block.size().x / 3);
        if (row.lane)
            spots.push_back({entry.id, {{right - edge, block.min.y}, block.max}, *entry.end, ItemSpot::Part::End});
        if (row.lane && !holds<AnimFramesTrack>())
            spots.push_back({entry.id, {block.min, {left + edge, block.max.y}}, entry.start, ItemSpot::Part::Start});
        if (!ImGui::IsRectVisible(block.min, block.max)) return;

        ImDrawList& list = *ImGui::GetWindowDrawList();
        const ImU32 fill = holds<ActivationTrack>() ? colors::liveFill : IM_COL32(84, 68, 128, 255);
        list.AddRectFilled(block.min, block.max, selected ? colors::accentFill : fill, px(3));
        list.AddRect(block.min, block.max, selected ? colors::text : colors::faded(colors::line, 120), px(3));
        const std::string label = row.lane ? entry.label : clipName(sequencer.document, entry.label);
        drawLabel(label, left + px(5), right - px(2), colors::text);
    }

    void drawMark(const SheetRow::Entry& entry, float nextX, bool selected) const {
        const ImVec2 centre{std::round(axis.xOf(entry.start)), std::round(area.centre().y)};
        spots.push_back({entry.id, {{centre.x - px(6), area.min.y}, {centre.x + px(6), area.max.y}}, entry.start});
        if (!ImGui::IsRectVisible({centre.x - px(8), area.min.y}, {nextX + px(8), area.max.y})) return;
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const PropertyChannel* channel = channelAt(sequencer.data(), entry.id.lane);
        // A line joins the keys between which the value changes.
        if (channel && changesAfter(*channel, entry.id.index))
            list.AddLine(centre, {nextX, centre.y}, colors::faded(colors::line, 130), px(2));
        list.AddNgonFilled(centre, px(selected ? 7.5f : 6), selected || channel ? colors::text : colors::warning, 4);
        if (selected) list.AddNgonFilled(centre, px(5.5f), colors::accentFill, 4);
        if (!channel) drawLabel(entry.label, centre.x + px(9), nextX - px(8), colors::warning);
    }

    void draw() const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const bool chosen = row.childPath == sequencer.selection.actor && row.lane == sequencer.selection.lane;
        if (chosen || !row.lane)
            list.AddRectFilled(area.min, area.max, colors::faded(chosen ? colors::selectedFill : colors::raised, 90));
        std::vector<Time> starts;
        for (const SheetRow::Entry& entry : row.entries) starts.push_back(entry.start);
        std::sort(starts.begin(), starts.end());
        for (const SheetRow::Entry& entry : row.entries) {
            const bool selected = sequencer.selection.items.contains(entry.id);
            const auto next = std::upper_bound(starts.begin(), starts.end(), entry.start);
            if (entry.end)
                drawBlock(entry, selected);
            else
                drawMark(entry, next == starts.end() ? area.max.x : axis.xOf(*next), selected);
        }
    }
};

/// A clip starts there, and an image becomes a frame of the actor's frame track.
void dropOnRow(Sequencer& sequencer, const SheetRow& row, Time time, const ArtChoice& choice) {
    Actor actor = *sequencer.cast.find(row.childPath);
    const bool rig = choice.art.kind == Art::Kind::Rig;
    const bool bare = actor.art.kind == Art::Kind::None;
    if (choice.art.kind == Art::Kind::Box) return sequencer.desk.say("Drop a box on the stage.", colors::warning);
    if (!bare && (rig ? actor.art.ref != choice.art.ref : actor.art.kind == Art::Kind::Rig))
        return sequencer.desk.say("A rig plays only its own clips, and no other actor can.", colors::warning);
    if (bare && rig) actor.art = {Art::Kind::Rig, choice.art.ref};
    sequencer.edit("Drop art", [=, lane = row.lane](TimelineDef& timeline, TimelineSelection& selection) {
        if (Result<void> cast = setActor(timeline, actor); !cast) return cast;
        if (choice.art.kind != Art::Kind::Image)
            return addClip(timeline, selection, actor.childPath, time, choice.trackClip());
        const bool onFrames = lane && std::holds_alternative<AnimFramesTrack>(at(timeline.tracks, lane->track));
        const LaneId frames = onFrames ? *lane : laneLike(timeline, AnimFramesTrack{.childPath = actor.childPath});
        return addItem(timeline, selection, frames, time, choice.art.ref);
    });
}

} // namespace

void DopeSheet::draw(Sequencer& sequencer, TimeAxis& axis, const Area& area, float scroll) {
    takeButtonsIn("lanes", area);
    axis.navigate();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(area.min, area.max, true);
    list.AddRectFilled(area.min, area.max, colors::canvas);
    axis.drawGrid(sequencer, area);
    std::vector<ItemSpot> spots;
    const SheetRow* pointedRow = nullptr;
    Area line = Area::at(area.min - ImVec2{0, scroll}, {area.size().x, sheetRowHeight()});
    for (const SheetRow& row : sequencer.rows) {
        RowPainter{sequencer, axis, row, line, spots}.draw();
        if (line.contains(ImGui::GetMousePos())) pointedRow = &row;
        line = Area::at({line.min.x, line.max.y}, line.size());
    }
    axis.drawPlayhead(sequencer, area);

    const Time time = std::max<Time>(sequencer.snapped(axis.timeAt(ImGui::GetMousePos().x)), Time{});
    if (const ItemSpot* spot = ItemPointer::pointedAt(spots); spot && spot->part != ItemSpot::Part::Body)
        list.AddRectFilled(spot->area.min, spot->area.max, colors::faded(colors::text, 160), px(2));
    if (pointer_.follow(sequencer, spots)) {
        if (sequencer.selection.items.empty())
            sequencer.selection =
                pointedRow ? TimelineSelection{pointedRow->childPath, pointedRow->lane} : TimelineSelection{};
        if (pointedRow && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) sequencer.addItemAt(*pointedRow, time);
    }
    followDrag(sequencer, axis);
    list.PopClipRect();
    if (const ArtChoice* choice = acceptArt(sequencer); choice && pointedRow)
        dropOnRow(sequencer, *pointedRow, time, *choice);
    pointer_.drawMenu(sequencer, spots, pointedRow, time);
}

void DopeSheet::followDrag(Sequencer& sequencer, const TimeAxis& axis) const {
    const ItemSpot* spot = pointer_.dragged();
    if (spot == nullptr) return;
    const Time by = pointer_.draggedBy(sequencer, axis),
               shortest = sequencer.snapping ? sequencer.frameLength() : 0.001;
    sequencer.edit(spot->part == ItemSpot::Part::Body ? "Move" : "Stretch",
                   [=, part = spot->part](TimelineDef& timeline, TimelineSelection& selection) {
                       if (part == ItemSpot::Part::Body) return moveItems(timeline, selection, by);
                       const bool start = part == ItemSpot::Part::Start;
                       return stretchItems(timeline, selection, start ? by : Time{}, start ? Time{} : by, shortest);
                   });
}

} // namespace kineo::editor
