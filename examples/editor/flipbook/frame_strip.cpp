#include "editor/flipbook/frame_strip.hpp"

namespace kineo::editor {
namespace {

float thumbnailSide() {
    return px(96);
}

float framePitch() {
    return thumbnailSide() + px(8);
}

std::string summaryOf(const Flipbook& book) {
    const FrameSet frames = book.severalOrAll();
    Time total;
    for (const int frame : frames) {
        if (has(book.playable.frames, frame)) total += at(book.playable.frames, frame).duration;
    }
    return framesText(count(frames)) + (book.selection.several() ? " selected, " : ", ") +
           numberText(std::round(total.seconds() * 1000)) + " ms";
}

void drawStripToolbar(Flipbook& book) {
    const Clip& clip = book.clip();
    heading("Frames");
    ImGui::SameLine(0, px(14));
    ImGui::BeginDisabled(!book.hasSelection());
    if (ImGui::Button("Add event")) book.addEventHere();
    tooltip("At the selected frame (E)");
    ImGui::SameLine();
    if (ImGui::Button("Duplicate")) book.duplicateSelected();
    ImGui::SameLine();
    if (ImGui::Button("Delete")) book.removeSelected();
    ImGui::SameLine();
    if (ImGui::Button("Reverse")) book.edit("Reverse frames", reverseFrames, book.severalOrAll());
    tooltip("The selected frames, or all of them if only one is selected");
    ImGui::SameLine();
    if (ImGui::Button("Clear")) book.edit("Clear frames", removeFrames, allFrames(clip));
    ImGui::EndDisabled();
    ImGui::SameLine(0, px(14));
    const auto outside = std::count_if(clip.frames.begin(), clip.frames.end(),
                                       [&](const Frame& frame) { return outsideGrid(clip, frame); });
    ImGui::TextDisabled("%s", summaryOf(book).c_str());
    if (outside == 0) return;
    ImGui::SameLine();
    note(std::to_string(outside) + " outside the grid", colors::error);
}

/// Events as diamonds along the top, and the first label along the bottom. Returns them as lines of text.
std::string drawFrameMarks(const Clip& clip, int index, const Area& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::string lines;
    ImVec2 place{area.max.x - px(11), area.min.y + px(11)};
    for (const AnimClipEventData& event : clip.events) {
        if (event.frame != index) continue;
        if (place.x > area.min.x + px(30)) list.AddNgonFilled(place, px(7), colors::warning, 4);
        place.x -= px(12);
        lines += "\nEvent: " + event.name;
    }
    std::vector<std::string> labels = labelsAt(clip, index);
    for (const std::string& label : labels) lines += "\nLabel: " + label;
    if (index != 0 && index == clip.loopStart) labels.emplace_back("loop start");
    if (labels.empty()) return lines;
    const Area band{{area.min.x, area.max.y - px(19)}, area.max};
    list.AddRectFilled(band.min, band.max, colors::faded(colors::backdrop, 210));
    drawCentred(labels.front(), band.centre(), colors::label, band.size().x - px(6), 0.9f);
    return lines;
}

} // namespace

void drawDurationField(Flipbook& book, int shown, const FrameSet& frames) {
    std::optional<Time> duration = at(book.clip().frames, shown).duration;
    const std::string usual = numberText(std::round(1e4 / book.clip().fps) / 10) + " ms";
    if (durationField("##duration", duration, usual, shortestMs))
        book.edit("Set duration", setDuration, frames, duration);
    tooltip("Milliseconds. Empty means 1000 / FPS.");
}

void FrameStrip::draw(Flipbook& book, const Area& area) {
    const Panel panel{"strip", area, noScrolling};
    drawStripToolbar(book);
    const int frames = count(book.clip().frames);
    ImGui::SetNextWindowContentSize({static_cast<float>(frames) * framePitch(), 0});
    ImGui::BeginChild("frames", {0, ImGui::GetContentRegionAvail().y + px(6)}, false,
                      ImGuiWindowFlags_HorizontalScrollbar);
    if (frames == 0) {
        drawCentred("Click a cell of the sheet, or drag across several, to add frames.",
                    Area::at(ImGui::GetWindowPos(), ImGui::GetWindowSize()).centre(), colors::faint);
    } else {
        drawFrames(book);
    }
    ImGui::EndChild();
}

void FrameStrip::drawFrames(Flipbook& book) {
    const ImVec2 start = ImGui::GetCursorScreenPos() + ImVec2{2, 2};
    const float scroll = ImGui::GetScrollX(), width = ImGui::GetWindowWidth();
    if (ImGui::IsWindowHovered() && ImGui::GetIO().MouseWheel != 0)
        ImGui::SetScrollX(scroll - ImGui::GetIO().MouseWheel * framePitch());
    // A frame that has only just been asked for is not in the clip until the next time round.
    if (book.hasSelection() && std::exchange(book.revealSelected, false)) {
        const float left = static_cast<float>(book.selected()) * framePitch();
        ImGui::SetScrollX(std::min<float>(std::max<float>(scroll, left + framePitch() - width), left));
    }
    const int first = static_cast<int>(scroll / framePitch()), last = static_cast<int>((scroll + width) / framePitch());
    for (int index = std::max<int>(first - 1, 0); index <= last + 1 && has(book.clip().frames, index); ++index) {
        ImGui::SetCursorScreenPos(start + ImVec2{static_cast<float>(index) * framePitch(), 0});
        drawFrame(book, index);
    }
    followDrag(book, start);
}

void FrameStrip::drawFrame(Flipbook& book, int index) {
    const IdScope scope{index};
    const Frame& frame = at(book.clip().frames, index);
    const Area area = Area::at(ImGui::GetCursorScreenPos(), {thumbnailSide(), thumbnailSide()});
    ImGui::InvisibleButton("thumbnail", area.size());
    followClicks(book, index);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool outside = outsideGrid(book.clip(), frame), selected = book.selection.contains(index);
    const ImU32 fill = selected ? colors::selectedFill : ImGui::IsItemHovered() ? colors::hovered : colors::raised;
    list.AddRectFilled(area.min, area.max, outside ? IM_COL32(110, 36, 42, 255) : fill, px(4));
    if (outside)
        drawCentred("off the grid", area.centre(), colors::text, area.size().x);
    else if (has(book.playable.frames, index))
        book.desk.pictures.drawThumbnail(at(book.playable.frames, index), area, book.desk.showingBoxes);
    list.AddText(area.min + ImVec2{px(6), px(3)}, colors::text, std::to_string(index).c_str());
    const std::string marks = drawFrameMarks(book.clip(), index, area);
    if (!marks.empty()) tooltip("Frame " + std::to_string(index) + marks);
    const ImU32 edge = index == book.selected() && book.selection.several() ? colors::text : colors::accent;
    if (selected || outside) list.AddRect(area.min, area.max, selected ? edge : colors::error, px(4), 0, px(2));
    if (book.player.playing() && book.player.frame() == index)
        list.AddRectFilled({area.min.x, area.max.y + px(2)}, {area.max.x, area.max.y + px(5)}, colors::live);

    ImGui::SetCursorScreenPos({area.min.x, area.max.y + px(7)});
    ImGui::SetNextItemWidth(thumbnailSide());
    drawDurationField(book, index, {index});
    if (ImGui::IsItemActivated()) book.select(index);
}

void FrameStrip::followClicks(Flipbook& book, int index) {
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActivated()) {
        // A press on one of several selected frames may start a drag of them all, so only its release selects it alone.
        narrowOnRelease_ = !io.KeyCtrl && !io.KeyShift;
        if (io.KeyShift)
            book.selection.extendTo(index);
        else if (io.KeyCtrl)
            book.selection.toggle(index);
        else if (!book.selection.contains(index))
            book.selection.select(index, index);
        if (narrowOnRelease_ && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) book.showingFrame = true;
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left) && book.selection.contains(index))
        dragged_ = index;
    if (ImGui::IsItemDeactivated() && narrowOnRelease_ && !dragged_) book.selection.select(index, index);
}

void FrameStrip::followDrag(Flipbook& book, ImVec2 start) {
    if (!dragged_ || !has(book.playable.frames, *dragged_)) return dragged_.reset();
    const ImVec2 pointer = ImGui::GetMousePos();
    const int gap =
        std::clamp(static_cast<int>(std::round((pointer.x - start.x) / framePitch())), 0, count(book.clip().frames));
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const FrameSet frames = book.selection.frames();
        const int first = gap - static_cast<int>(std::lower_bound(frames.begin(), frames.end(), gap) - frames.begin());
        book.edit("Move frames", moveFrames, frames, first);
        book.select(first, first + count(frames) - 1);
        return dragged_.reset();
    }
    const float x = std::max<float>(start.x + static_cast<float>(gap) * framePitch() - px(4), start.x);
    ImGui::GetWindowDrawList()->AddLine({x, start.y}, {x, start.y + thumbnailSide()}, colors::text, px(3));
    book.desk.pictures.drawThumbnail(at(book.playable.frames, *dragged_), Area{pointer, pointer}.grown(px(32)));
    const float left = ImGui::GetWindowPos().x + px(24), right = left + ImGui::GetWindowWidth() - px(48);
    ImGui::SetScrollX(ImGui::GetScrollX() +
                      (pointer.x - std::clamp(pointer.x, left, std::max<float>(left, right))) / 4);
}

} // namespace kineo::editor
