#include "editor/flipbook/flipbook.hpp"

namespace kineo::editor {
namespace {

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
        const ImU32 ink = event.frame == book.selected() ? colors::warning : colors::text;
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
    numberFields({{"x", &pivot.x}, {"y", &pivot.y}});
    tooltip("A fraction of the frame, from its top left");
    row("");
    const bool centred = ImGui::Button("Centre"); // Gives a clip with no pivot one.
    if (centred) pivot = {0.5f, 0.5f};
    ImGui::SameLine();
    if (ImGui::Button("Feet")) pivot = {0.5f, 1};
    if (centred || pivot != current) book.edit("Move pivot", setPivot, book.selected(), pivot);
    ImGui::SameLine();
    if (bool own = frame.pivot.has_value(); ImGui::Checkbox("Own", &own)) {
        frame.pivot = own ? std::optional{current} : std::nullopt;
        book.edit("Set the frame's pivot", updateFrame, book.selected(), frame);
    }
    tooltip("This frame has a pivot of its own, and not the clip's");
}

void drawLabels(Flipbook& book) {
    const IdScope section{"labels"};
    const bool adding = headingWithAdd("Labels", "Name this frame, for gotoLabel (L)");
    const std::vector<std::string> names = labelsAt(book.clip(), book.selected());
    for (int rank = 0; rank < count(names); ++rank) {
        const IdScope scope{rank};
        std::string name = at(names, rank);
        if (name.starts_with("label")) focusIfNew(book, Flipbook::Naming::Label);
        fillBefore(1);
        if (textField("##name", name, "name", ImGuiInputTextFlags_AutoSelectAll))
            book.edit("Rename label", renameLabel, book.selected(), rank, name);
        if (removeButton("Remove the label")) book.edit("Remove label", removeLabel, at(names, rank));
    }
    if (adding) book.addLabelHere();
}

void drawMove(Flipbook& book, Vec2 move) {
    const IdScope scope{"move"};
    row("Move");
    if (numberFields({{"x", &move.x}, {"y", &move.y}})) book.edit("Set move", setMove, book.selection.frames(), move);
    tooltip("Root motion: the pixels that the character travels during each selected frame. y is down.");
}

/// Copies the boxes and points called `name`, or all of them if it is empty.
void copyMarks(Flipbook& book, const std::string& name) {
    const FrameSet frames = book.severalOrAll();
    const int from = book.selected();
    const auto copying = [&](Namesakes namesakes) -> Then {
        return [&book, from, frames, namesakes, name] {
            book.edit("Copy boxes", shareBoxes, from, frames, namesakes, name);
            book.desk.say("Copied to " + framesText(count(frames)) + '.');
        };
    };
    Clip kept = book.clip(), replaced = book.clip();
    const bool namesakesDiffer = shareBoxes(kept, from, frames, Namesakes::Keep, name) &&
                                 shareBoxes(replaced, from, frames, Namesakes::Replace, name) && kept != replaced;
    if (!namesakesDiffer) return copying(Namesakes::Keep)();
    book.desk.dialogs.ask(namesakesQuestion(copying(Namesakes::Keep), copying(Namesakes::Replace)));
}

const char* copyMarksLabel(const Flipbook& book) {
    return book.selection.several() ? "Copy to the selected frames" : "Copy to every frame";
}

/// The boxes or the points of a frame. `drawPlace` draws the numbers of one.
template <class Mark, class DrawPlace>
void drawMarkList(Flipbook& book, MarkKind kind, std::vector<Mark>& marks, const DrawPlace& drawPlace) {
    editEach(marks, [&](Mark& mark) {
        fillBefore(2);
        ImGui::PushStyleColor(ImGuiCol_Text, boxColor(mark.name));
        if (std::string name = mark.name; textField("##name", name, "name", ImGuiInputTextFlags_AutoSelectAll)) {
            book.edit(kind == MarkKind::Box ? "Rename box" : "Rename point", renameMark, book.selected(),
                      book.selection.frames(), kind, static_cast<int>(&mark - marks.data()), name);
        }
        ImGui::PopStyleColor();
        ImGui::SameLine();
        if (iconButton(Icon::Copy, copyMarksLabel(book))) copyMarks(book, mark.name);
        const bool removed = removeButton("Remove");
        drawPlace(mark);
        return removed;
    });
}

void drawBoxesAndPoints(Flipbook& book, const Frame& original) {
    Frame frame = original;
    const bool drawable = has(book.playable.frames, book.selected());
    const ImVec2 size =
        book.desk.pictures.frameSize(drawable ? spriteOf(at(book.playable.frames, book.selected())) : Sprite{});
    const ImVec2 quarter = rounded(size * 0.25f);
    {
        const IdScope section{"boxes"};
        if (headingWithAdd("Boxes", "Add a box, such as a hit box"))
            frame.boxes.push_back(
                {frame.boxes.empty() ? "hurt" : "hit", {quarter.x, quarter.y, 2 * quarter.x, 2 * quarter.y}});
        drawMarkList(book, MarkKind::Box, frame.boxes, [](AnimClipBoxData& box) {
            numberFields(
                {{"x", &box.rect.left}, {"y", &box.rect.top}, {"w", &box.rect.width}, {"h", &box.rect.height}});
        });
    }
    const IdScope section{"points"};
    if (headingWithAdd("Points", "Add a point, such as where a weapon is held"))
        frame.points.push_back({freeNameAmong(frame.points, "point"), {3 * quarter.x, 2 * quarter.y}});
    drawMarkList(book, MarkKind::Point, frame.points, [](AnimClipPointData& mark) {
        numberFields({{"x", &mark.position.x}, {"y", &mark.position.y}, {"angle", &mark.angle}});
        tooltip("Degrees, clockwise. What is attached to the point turns with it.");
        auto zIndex = static_cast<float>(mark.zIndex);
        if (numberFields({{"z index", &zIndex}})) mark.zIndex = static_cast<int>(std::clamp(zIndex, -1e6f, 1e6f));
        tooltip("Is added to that of whatever is attached to the point. Below 0 puts it behind.");
    });
    const std::size_t marks = frame.boxes.size() + frame.points.size();
    if (marks > original.boxes.size() + original.points.size()) book.showingFrame = true;
    if (frame != original) book.edit("Edit boxes", updateFrame, book.selected(), frame);
    if (marks > 0 && ImGui::Button(copyMarksLabel(book))) copyMarks(book, "");
}

} // namespace

void drawClipInspector(Flipbook& book, const Area& area) {
    const Panel panel{"inspector", area};
    drawEvents(book);
    if (!book.hasSelection()) return;
    const Frame& frame = at(book.clip().frames, book.selected());
    const IdScope scope{book.selected()}; // A field that is being typed in must not carry over to another frame.
    sectionBreak();
    heading("Frame " + std::to_string(book.selected()));
    if (book.selection.several()) {
        ImGui::SameLine();
        ImGui::TextDisabled("time, move, names: all %d", count(book.selection.frames()));
    }
    if (outsideGrid(book.clip(), frame))
        note("Its cell is outside the grid. A game would show the last cell.", colors::error);
    row("Duration");
    drawDurationField(book, book.selected(), book.selection.frames());
    drawMove(book, frame.move);
    drawPivot(book, frame);
    drawLabels(book);
    drawBoxesAndPoints(book, frame);
}

} // namespace kineo::editor
