#include "editor/timeline/time_axis.hpp"

namespace kineo::editor {

void takeButtonsIn(const char* id, const Area& area) {
    ImGui::SetCursorScreenPos(area.min);
    ImGui::InvisibleButton(id, {std::max<float>(area.size().x, 1), std::max<float>(area.size().y, 1)},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
}

float TimeAxis::xOf(Time time) const {
    // What is far off the screen needs no exact place, and would overflow the draw list's arithmetic.
    return left_ + static_cast<float>(std::clamp((time.seconds() - first_) * pixelsPerSecond_, -1e5, 1e5));
}

void TimeAxis::drawRuler(Sequencer& sequencer, const Area& area) {
    left_ = area.min.x + px(12);
    if (fitting_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        first_ = 0;
        pixelsPerSecond_ = std::max<float>(area.max.x - left_ - px(36), 1) /
                           std::max<double>(sequencer.data().duration.seconds(), 0.1);
    }
    takeButtonsIn("ruler", area);
    navigate();
    const float end = std::round(xOf(sequencer.data().duration));
    const Area endTab{{end + px(4), area.min.y + px(4)}, {end + px(20), area.max.y - px(2)}};
    const bool onTab = ImGui::IsItemHovered() && endTab.contains(ImGui::GetMousePos());
    if (onTab) tooltip("Drag to set the length");
    followPointer(sequencer, endTab);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(area.min, area.max, true);
    list.AddRectFilled(area.min, area.max, colors::field);
    drawTicks(sequencer, area);
    list.AddRectFilled(endTab.min, endTab.max, onTab || grabbedLength_ ? colors::accentFill : colors::hovered, px(3));
    drawIcon(Icon::Pause, endTab.centre(), px(4), colors::text);
    const float head = std::round(xOf(sequencer.player.time()));
    list.AddTriangleFilled({head - px(6), area.max.y - px(9)}, {head + px(6), area.max.y - px(9)}, {head, area.max.y},
                           colors::live);
    list.PopClipRect();
}

void TimeAxis::followPointer(Sequencer& sequencer, const Area& endTab) {
    if (ImGui::IsItemClicked() && endTab.contains(ImGui::GetMousePos())) grabbedLength_ = sequencer.data().duration;
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        grabbedLength_.reset();
    } else if (!grabbedLength_) {
        sequencer.scrub(sequencer.snapped(timeAt(ImGui::GetMousePos().x)));
    } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(2))) {
        const Time dragged = *grabbedLength_ + spanOf(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, px(2)).x);
        const Time length = std::max<Time>(sequencer.snapped(dragged), sequencer.frameLength());
        sequencer.edit("Set length",
                       [length](TimelineDef& timeline, TimelineSelection&) { return setLength(timeline, length); });
    }
}

void TimeAxis::navigate() {
    const ImGuiIO& io = ImGui::GetIO();
    const bool hovered = ImGui::IsItemHovered() && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const bool panning = ImGui::IsItemActive() && (ImGui::IsMouseDragging(ImGuiMouseButton_Right) ||
                                                   ImGui::IsMouseDragging(ImGuiMouseButton_Middle));
    const float pan = (panning ? io.MouseDelta.x : 0) + (hovered ? io.MouseWheelH * px(40) : 0);
    const float notches = hovered ? io.MouseWheel : 0;
    if (pan == 0 && notches == 0) return;
    const double anchor = first_ + (io.MousePos.x - left_) / pixelsPerSecond_;
    pixelsPerSecond_ = std::clamp(pixelsPerSecond_ * std::pow(1.2, notches), 0.005, 20'000.0);
    first_ =
        std::clamp(anchor - (io.MousePos.x + pan - left_) / pixelsPerSecond_, -px(200) / pixelsPerSecond_, 86'400.0);
    fitting_ = false;
}

double TimeAxis::stepOf(const Sequencer& sequencer) const {
    for (const double step : {0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1., 2., 5., 10., 30., 60., 300., 600., 3600.}) {
        const bool onFrames = step >= 1 || step * sequencer.cast.fps >= 1;
        if (onFrames && step * pixelsPerSecond_ >= px(56)) return step;
    }
    return 21'600;
}

void TimeAxis::drawTicks(const Sequencer& sequencer, const Area& area) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto eachTick = [&](double step, const auto& draw) {
        for (auto tick = std::max<std::int64_t>(static_cast<std::int64_t>(first_ / step) - 1, 0);; ++tick) {
            const double seconds = static_cast<double>(tick) * step;
            if (xOf(seconds) > area.max.x) return;
            draw(std::round(xOf(seconds)), seconds);
        }
    };
    if (const double frame = 1.0 / sequencer.cast.fps; frame * pixelsPerSecond_ >= px(4))
        eachTick(frame, [&](float x, double) {
            list.AddLine({x, area.max.y - px(4)}, {x, area.max.y}, colors::hovered);
        });
    eachTick(stepOf(sequencer), [&](float x, double seconds) {
        list.AddLine({x, area.min.y + px(6)}, {x, area.max.y}, colors::line);
        list.AddText({x + px(4), area.min.y + px(1)}, colors::faint, numberText(seconds).c_str());
    });
}

void TimeAxis::drawGrid(const Sequencer& sequencer, const Area& area) const {
    if (const float end = std::round(xOf(sequencer.data().duration)); end < area.max.x)
        ImGui::GetWindowDrawList()->AddRectFilled({end, area.min.y}, area.max, IM_COL32(0, 0, 0, 70));
    const double step = stepOf(sequencer);
    for (auto tick = std::max<std::int64_t>(static_cast<std::int64_t>(first_ / step), 0);; ++tick) {
        const float x = std::round(xOf(static_cast<double>(tick) * step));
        if (x > area.max.x) return;
        ImGui::GetWindowDrawList()->AddLine({x, area.min.y}, {x, area.max.y}, colors::faded(colors::line, 36));
    }
}

void TimeAxis::drawPlayhead(const Sequencer& sequencer, const Area& area) const {
    const float head = std::round(xOf(sequencer.player.time()));
    ImGui::GetWindowDrawList()->AddLine({head, area.min.y}, {head, area.max.y}, colors::live, px(1.5f));
}

} // namespace kineo::editor
