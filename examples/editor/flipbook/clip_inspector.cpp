#include "editor/flipbook/flipbook.hpp"

#include <initializer_list>

namespace kineo::editor {
namespace {

/// Named numbers, side by side across the panel.
bool drawNumbers(std::initializer_list<std::pair<const char*, float*>> numbers) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float each = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(numbers.size()) - gap;
    bool changed = false;
    for (const auto& [name, number] : numbers) {
        const IdScope scope{name};
        if (number != numbers.begin()->second) ImGui::SameLine();
        inlineLabel(name, each - gap - ImGui::CalcTextSize(name).x);
        changed |= numberField("##number", *number);
    }
    return changed;
}

/// Gives the keyboard to the next field, if it names what was added in the last frame.
void focusIfNew(Flipbook& book, Flipbook::Naming kind) {
    if (book.naming != kind || !book.edit.empty()) return;
    ImGui::SetKeyboardFocusHere();
    ImGui::SetScrollHereY();
    book.naming = Flipbook::Naming::Nothing;
}

void drawEvents(Flipbook& book) {
    const Clip& clip = book.clip();
    const IdScope section{"events"};
    const bool adding = headingWithAdd("Events", "Add an event at the selected frame (E)");
    if (clip.events.empty()) note("An event tells the game when a frame is reached, such as a footstep.");
    for (int index = 0; index < count(clip.events); ++index) {
        const IdScope scope{index};
        AnimClipEventData event = at(clip.events, index);
        const ImU32 ink = event.frame == book.selected ? colors::warning : colors::text;
        ImGui::PushStyleColor(ImGuiCol_Text, has(clip.frames, event.frame) ? ink : colors::error);
        ImGui::SetNextItemWidth(px(44));
        bool changed = integerField("##frame", event.frame, 0, std::max<int>(count(clip.frames) - 1, 0), false);
        ImGui::PopStyleColor();
        tooltip("The event's frame");
        ImGui::SameLine();
        if (index == count(clip.events) - 1) focusIfNew(book, Flipbook::Naming::Event);
        ImGui::SetNextItemWidth(px(126));
        changed |= textField("##name", event.name, "name", ImGuiInputTextFlags_AutoSelectAll);
        ImGui::SameLine();
        fillBefore(1);
        changed |= textField("##data", event.data, "data");
        if (changed) book.edit("Edit event", updateEvent, index, event);
        if (removeButton("Remove the event")) book.edit("Remove event", removeEvent, index);
    }
    if (adding) book.addEventHere();
}

void drawPivot(Flipbook& book, Frame frame) {
    const Vec2 current = frame.pivot.value_or(book.clip().pivot.value_or(Vec2{0.5f, 0.5f}));
    Vec2 pivot = current;
    row("Pivot");
    drawNumbers({{"x", &pivot.x}, {"y", &pivot.y}});
    tooltip("A fraction of the frame, from its top left");
    row("");
    const bool centred = ImGui::Button("Centre"); // Gives a clip with no pivot one.
    if (centred) pivot = {0.5f, 0.5f};
    ImGui::SameLine();
    if (ImGui::Button("Feet")) pivot = {0.5f, 1};
    if (centred || pivot != current) book.edit("Move pivot", setPivot, book.selected, pivot);
    ImGui::SameLine();
    if (bool own = frame.pivot.has_value(); ImGui::Checkbox("Own", &own)) {
        frame.pivot = own ? std::optional{current} : std::nullopt;
        book.edit("Set the frame's pivot", updateFrame, book.selected, frame);
    }
    tooltip("This frame has a pivot of its own, and not the clip's");
}

void drawLabels(Flipbook& book) {
    const IdScope section{"labels"};
    const bool adding = headingWithAdd("Labels", "Name this frame, for gotoLabel (L)");
    const std::vector<std::string> names = labelsAt(book.clip(), book.selected);
    for (int rank = 0; rank < count(names); ++rank) {
        const IdScope scope{rank};
        std::string name = at(names, rank);
        if (name.starts_with("label")) focusIfNew(book, Flipbook::Naming::Label);
        fillBefore(1);
        if (textField("##name", name, "name", ImGuiInputTextFlags_AutoSelectAll))
            book.edit("Rename label", renameLabel, book.selected, rank, name);
        if (removeButton("Remove the label")) book.edit("Remove label", removeLabel, at(names, rank));
    }
    if (adding) book.addLabelHere();
}

/// The boxes or the points of a frame. `drawPlace` draws the numbers of one.
template <class Mark, class DrawPlace> void drawMarkList(std::vector<Mark>& marks, const DrawPlace& drawPlace) {
    editEach(marks, [&](Mark& mark) {
        fillBefore(1);
        ImGui::PushStyleColor(ImGuiCol_Text, boxColor(mark.name));
        textField("##name", mark.name, "name", ImGuiInputTextFlags_AutoSelectAll);
        ImGui::PopStyleColor();
        const bool removed = removeButton("Remove");
        drawPlace(mark);
        return removed;
    });
}

void drawBoxesAndPoints(Flipbook& book, const Frame& original) {
    Frame frame = original;
    const bool drawable = has(book.playable.frames, book.selected);
    const ImVec2 size =
        book.desk.pictures.frameSize(drawable ? spriteOf(at(book.playable.frames, book.selected)) : Sprite{});
    const ImVec2 quarter = rounded(size * 0.25f);
    {
        const IdScope section{"boxes"};
        if (headingWithAdd("Boxes", "Add a box, such as a hit box"))
            frame.boxes.push_back(
                {frame.boxes.empty() ? "hurt" : "hit", {quarter.x, quarter.y, 2 * quarter.x, 2 * quarter.y}});
        drawMarkList(frame.boxes, [](AnimClipBoxData& box) {
            drawNumbers({{"x", &box.rect.left}, {"y", &box.rect.top}, {"w", &box.rect.width}, {"h", &box.rect.height}});
        });
    }
    const IdScope section{"points"};
    if (headingWithAdd("Points", "Add a point, such as where a weapon is held"))
        frame.points.push_back({freeNameAmong(frame.points, "point"), {3 * quarter.x, 2 * quarter.y}});
    drawMarkList(frame.points, [](AnimClipPointData& mark) {
        drawNumbers({{"x", &mark.position.x}, {"y", &mark.position.y}});
    });
    const std::size_t marks = frame.boxes.size() + frame.points.size();
    if (marks > original.boxes.size() + original.points.size()) book.showingFrame = true;
    if (frame != original) book.edit("Edit boxes", updateFrame, book.selected, frame);
    if (marks > 0 && ImGui::Button("Copy to every frame")) book.edit("Copy boxes", shareBoxes, book.selected);
}

} // namespace

void drawClipInspector(Flipbook& book) {
    const Panel panel{"inspector", {}};
    drawEvents(book);
    if (!book.hasSelection()) return;
    const Frame& frame = at(book.clip().frames, book.selected);
    const IdScope scope{book.selected}; // A field that is being typed in must not carry over to another frame.
    sectionBreak();
    heading("Frame " + std::to_string(book.selected));
    if (outsideGrid(book.clip(), frame))
        note("Cell " + std::to_string(*frame.cell) + " is outside the grid. A game would show the last cell.",
             colors::error);
    row("Duration");
    drawDurationField(book, book.selected);
    drawPivot(book, frame);
    drawLabels(book);
    drawBoxesAndPoints(book, frame);
}

} // namespace kineo::editor
