#include "editor/flipbook/frame_canvas.hpp"

#include <array>
#include <numbers>

namespace kineo::editor {
namespace {

/// Opposite corners are two apart.
std::array<ImVec2, 4> cornersOf(const Area& area) {
    return {area.min, ImVec2{area.max.x, area.min.y}, area.max, ImVec2{area.min.x, area.max.y}};
}

FloatRect rectBetween(ImVec2 a, ImVec2 b) {
    const Area area = Area{a, a}.joined({b, b});
    return {area.min.x, area.min.y, area.size().x, area.size().y};
}

void drawCross(ImVec2 centre, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const auto& [ink, width] : {std::pair{colors::backdrop, px(4)}, std::pair{color, px(2)}}) {
        list.AddLine(centre - ImVec2{px(12), 0}, centre + ImVec2{px(12), 0}, ink, width);
        list.AddLine(centre - ImVec2{0, px(12)}, centre + ImVec2{0, px(12)}, ink, width);
        list.AddCircle(centre + ImVec2{0.5f, 0.5f}, px(7), ink, 0, width);
    }
}

} // namespace

void FrameCanvas::draw(Flipbook& book) {
    ImGui::Checkbox("Onion skin", &book.onionSkin);
    canvas_.drawZoomControls();
    if (book.desk.pressed({Key::F})) canvas_.fit();
    if (std::exchange(grippedFrame_, book.selected()) != book.selected()) grip_ = {};
    if (!has(book.playable.frames, book.selected())) return note("Add frames from the sheet first.");

    const Frame& frame = at(book.clip().frames, book.selected());
    const Sprite sprite = spriteOf(at(book.playable.frames, book.selected()));
    const ImVec2 size = book.desk.pictures.frameSize(sprite);
    const ImVec2 pivot{sprite.pivot.x * size.x, sprite.pivot.y * size.y};
    const Area whole{{}, size};
    canvas_.begin(ImGui::GetContentRegionAvail(), whole.grown(size.y / 12));
    drawCheckers(canvas_.toScreen(whole));
    const FramePlace place{canvas_.toScreen(pivot), canvas_.zoom()};
    drawOnionSkin(book, book.selected(), place);
    book.desk.pictures.draw(sprite, place);
    if (canvas_.pressed()) grip_ = gripAtPointer(frame, pivot);
    if (canvas_.held() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) drag(book, size);
    drawMove(frame, pivot);
    drawMarks(frame, pivot);
    canvas_.end();
}

bool FrameCanvas::takeDelete(Flipbook& book) {
    if (!book.desk.pressed({Key::Delete}) && !book.desk.pressed({Key::Backspace})) return false;
    Frame frame = at(book.clip().frames, book.selected());
    if (grip_.kind == Grip::Kind::Point || grip_.kind == Grip::Kind::Angle) eraseAt(frame.points, grip_.index);
    if (grip_.kind >= Grip::Kind::Corner) eraseAt(frame.boxes, grip_.index);
    if (grip_.kind != Grip::Kind::Nothing) book.edit("Delete box", updateFrame, book.selected(), frame);
    return std::exchange(grip_, {}).kind != Grip::Kind::Nothing;
}

FrameCanvas::Grip FrameCanvas::gripAtPointer(const Frame& frame, ImVec2 pivot) const {
    const ImVec2 pointer = canvas_.pointer();
    const auto reaches = [&](ImVec2 place) { return length(place - pointer) * canvas_.zoom() < px(11); };
    for (int index = 0; index < count(frame.points); ++index) {
        if (reaches(point(at(frame.points, index).position))) return {Grip::Kind::Point, index};
        if (reaches(armTip(at(frame.points, index)))) return {Grip::Kind::Angle, index};
    }
    if (reaches(pivot)) return {Grip::Kind::Pivot};
    Grip grip{Grip::Kind::NewBox, count(frame.boxes), rounded(pointer)};
    float smallest = FLT_MAX; // A box inside another can still be had.
    for (int index = 0; index < count(frame.boxes); ++index) {
        const Area area = Area::of(at(frame.boxes, index).rect);
        const std::array<ImVec2, 4> corners = cornersOf(area);
        for (int corner = 0; corner < 4; ++corner) {
            if (reaches(at(corners, corner))) return {Grip::Kind::Corner, index, at(corners, (corner + 2) % 4)};
        }
        if (!area.contains(pointer) || length(area.size()) > smallest) continue;
        smallest = length(area.size());
        grip = {Grip::Kind::Box, index, pointer - area.min};
    }
    return grip;
}

void FrameCanvas::drag(Flipbook& book, ImVec2 frameSize) {
    Frame frame = at(book.clip().frames, book.selected());
    const ImVec2 pixel = rounded(canvas_.pointer());
    if (grip_.kind == Grip::Kind::Pivot) {
        const ImVec2 half = rounded(canvas_.pointer() * 2) * 0.5f;
        return book.edit("Move pivot", setPivot, book.selected(), Vec2{half.x / frameSize.x, half.y / frameSize.y});
    }
    if (grip_.kind == Grip::Kind::NewBox && grip_.index == count(frame.boxes))
        frame.boxes.push_back({frame.boxes.empty() ? "hurt" : "hit"});
    if (grip_.kind == Grip::Kind::Point && has(frame.points, grip_.index)) {
        at(frame.points, grip_.index).position = {pixel.x, pixel.y};
    } else if (grip_.kind == Grip::Kind::Angle && has(frame.points, grip_.index)) {
        AnimClipPointData& mark = at(frame.points, grip_.index);
        const ImVec2 arm = canvas_.pointer() - point(mark.position);
        const float step = ImGui::GetIO().KeyShift ? 15 : 1;
        mark.angle =
            step * std::round(std::atan2(arm.y, arm.x) * 180 / std::numbers::pi_v<float> / step) + 0.f; // Not -0.
    } else if (grip_.kind >= Grip::Kind::Corner && has(frame.boxes, grip_.index)) {
        FloatRect& rect = at(frame.boxes, grip_.index).rect;
        const ImVec2 corner = rounded(canvas_.pointer() - grip_.anchor);
        rect = grip_.kind == Grip::Kind::Box ? FloatRect{corner.x, corner.y, rect.width, rect.height}
                                             : rectBetween(grip_.anchor, pixel);
        if (rect.empty()) return;
    }
    book.edit(grip_.kind < Grip::Kind::Corner ? "Edit point" : "Edit box", updateFrame, book.selected(), frame);
}

/// The handle that turns a point. It keeps its distance on screen at any zoom.
ImVec2 FrameCanvas::armTip(const AnimClipPointData& mark) const {
    return point(mark.position) + directionOf(mark.angle) * (px(44) / canvas_.zoom());
}

void FrameCanvas::drawMove(const Frame& frame, ImVec2 pivot) const {
    if (frame.move == Vec2{}) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 tip = canvas_.toScreen(pivot + point(frame.move));
    const ImVec2 along = point(frame.move) * (px(12) / length(point(frame.move))),
                 across = ImVec2{-along.y, along.x} * 0.5f;
    list.AddLine(canvas_.toScreen(pivot), tip - along, colors::warning, px(2));
    list.AddTriangleFilled(tip, tip - along + across, tip - along - across, colors::warning);
}

void FrameCanvas::drawMarks(const Frame& frame, ImVec2 pivot) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto caption = [&](const std::string& name, ImVec2 corner) {
        const Area tag = Area::at(corner, ImGui::CalcTextSize(name.c_str()) + ImVec2{px(10), px(2)});
        list.AddRectFilled(tag.min, tag.max, boxColor(name), px(3));
        drawCentred(name, tag.centre(), colors::backdrop);
    };
    for (int index = 0; index < count(frame.boxes); ++index) {
        const AnimClipBoxData& box = at(frame.boxes, index);
        const Area area = canvas_.toScreen(Area::of(box.rect));
        const bool gripped = grip_.kind >= Grip::Kind::Corner && grip_.index == index;
        list.AddRectFilled(area.min, area.max, colors::faded(boxColor(box.name), gripped ? 44 : 20));
        list.AddRect(area.min, area.max, boxColor(box.name), 0, 0, px(2));
        for (const ImVec2 corner : cornersOf(area)) list.AddCircleFilled(corner, px(4), boxColor(box.name));
        caption(box.name, area.min + ImVec2{px(5), px(5)});
    }
    for (const AnimClipPointData& mark : frame.points) {
        const ImVec2 place = canvas_.toScreen(point(mark.position));
        const ImVec2 tip = canvas_.toScreen(armTip(mark));
        list.AddLine(place, tip, colors::backdrop, px(4));
        list.AddLine(place, tip, boxColor(mark.name), px(2));
        list.AddCircleFilled(tip, px(5), colors::backdrop);
        list.AddCircle(tip, px(5), boxColor(mark.name), 0, px(2));
        list.AddCircleFilled(place, px(7), colors::backdrop);
        list.AddCircleFilled(place, px(5), boxColor(mark.name));
        caption(mark.name, place + ImVec2{px(-6), px(directionOf(mark.angle).y < 0 ? 10 : -28)});
    }
    drawCross(canvas_.toScreen(pivot), colors::warning);
}

} // namespace kineo::editor
