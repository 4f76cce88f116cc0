#include "editor/timeline/curve_view.hpp"

namespace kineo::editor {
namespace {

ImU32 curveColor(int rank) {
    constexpr ImU32 inks[] = {colors::error, colors::live, colors::accent, colors::warning, colors::label};
    return inks[static_cast<std::size_t>(rank) % std::size(inks)];
}

/// The largest of 1, 2 and 5 times a power of ten that is no more than `span`.
double roundStepUpTo(double span) {
    const double power = std::pow(10.0, std::floor(std::log10(span)));
    return power * (span >= 5 * power ? 5 : span >= 2 * power ? 2 : 1);
}

} // namespace

float CurveView::yOf(float value) const {
    return area_.max.y - std::clamp((value - least_) / (most_ - least_), -100.f, 100.f) * area_.size().y;
}

float CurveView::valueAt(float y) const {
    return least_ + (area_.max.y - y) / area_.size().y * (most_ - least_);
}

/// The curves on show stay while keys among them are selected, so that those of several can be.
void CurveView::chooseLanes(const Sequencer& sequencer) {
    const TimelineSelection& selection = sequencer.selection;
    std::set<LaneId> wanted;
    for (const ItemId& item : selection.items) {
        if (channelAt(sequencer.data(), item.lane)) wanted.insert(item.lane);
    }
    std::erase_if(lanes_, [&](LaneId lane) { return !channelAt(sequencer.data(), lane); });
    if (!wanted.empty() && std::ranges::includes(lanes_, wanted)) return;
    if (wanted.empty() && selection.lane && channelAt(sequencer.data(), *selection.lane)) wanted = {*selection.lane};
    const bool wholeActor = wanted.empty();
    for (const SheetRow& row : sequencer.rows) {
        if (wholeActor && row.childPath == selection.actor && row.lane && channelAt(sequencer.data(), *row.lane))
            wanted.insert(*row.lane);
    }
    lanes_ = std::move(wanted);
}

void CurveView::fitValues(const Sequencer& sequencer) {
    constexpr int samples = 12;
    std::vector<float> values;
    for (const LaneId lane : lanes_) {
        const PropertyChannel& channel = *channelAt(sequencer.data(), lane);
        for (int index = 0; index < count(channel.keyframes); ++index) {
            const Keyframe& key = at(channel.keyframes, index);
            values.push_back(key.value);
            if (!has(channel.keyframes, index + 1)) continue;
            const Keyframe& next = at(channel.keyframes, index + 1);
            for (int sample = 1; sample < samples; ++sample)
                values.push_back(
                    evaluateChannel(channel, key.time + (next.time - key.time) * (1.0 * sample / samples)));
            if (const std::optional<CubicBezier> bezier = bezierOf(key)) {
                for (const float height : {bezier->y1, bezier->y2})
                    values.push_back(key.value + height * (next.value - key.value));
            }
        }
    }
    if (values.empty()) values = {0, 1};
    const float least = std::max<float>(*std::ranges::min_element(values), -1e30f);
    const float most = std::min<float>(*std::ranges::max_element(values), 1e30f);
    const bool flat = most - least <= 1e-4f * std::max<float>(std::abs(most), 1);
    const float margin = flat ? std::max<float>(std::abs(most) / 4, 1) : (most - least) / 6;
    least_ = least - margin;
    most_ = most + margin;
}

void CurveView::drawValueGrid() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double step =
        roundStepUpTo(static_cast<double>(most_ - least_) / std::max<float>(area_.size().y / px(70), 1));
    for (int line = 0; line < 100; ++line) {
        const double value = (std::ceil(least_ / step) + line) * step;
        if (value > most_) return;
        const float y = std::round(yOf(static_cast<float>(value)));
        list.AddLine({area_.min.x, y}, {area_.max.x, y}, colors::faded(colors::line, 36));
        list.AddText({area_.min.x + px(16), y - px(17)}, colors::faded(colors::faint, 170), numberText(value).c_str());
    }
}

void CurveView::drawCurve(const TimeAxis& axis, const PropertyChannel& channel, ImU32 color) const {
    if (channel.keyframes.empty()) return;
    std::vector<ImVec2> points;
    for (int across = 0; across <= static_cast<int>(area_.size().x); across += 2) {
        const float x = area_.min.x + static_cast<float>(across);
        points.emplace_back(x, yOf(evaluateChannel(channel, axis.timeAt(x))));
    }
    ImGui::GetWindowDrawList()->AddPolyline(points.data(), count(points), color, 0, px(1.5f));
}

void CurveView::drawKeys(const Sequencer& sequencer, const TimeAxis& axis, LaneId lane, ImU32 color,
                         std::vector<ItemSpot>& spots) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const PropertyChannel& channel = *channelAt(sequencer.data(), lane);
    for (ItemId id{lane}; id.index < count(channel.keyframes); ++id.index) {
        const Keyframe& key = at(channel.keyframes, id.index);
        const ImVec2 centre{axis.xOf(key.time), yOf(key.value)};
        const bool selected = sequencer.selection.items.contains(id);
        if (selected) drawHandles(axis, channel, id, spots);
        spots.push_back({id, Area{centre, centre}.grown(px(6)), key.time});
        if (!area_.grown(px(8)).contains(centre)) continue;
        list.AddNgonFilled(centre, px(selected ? 7.5f : 6), selected ? colors::text : color, 4);
        if (selected) list.AddNgonFilled(centre, px(5.5f), colors::accentFill, 4);
    }
}

void CurveView::drawHandles(const TimeAxis& axis, const PropertyChannel& channel, ItemId id,
                            std::vector<ItemSpot>& spots) const {
    const std::vector<Keyframe>& keys = channel.keyframes;
    const Keyframe& key = at(keys, id.index);
    const ImVec2 centre{axis.xOf(key.time), yOf(key.value)};
    const auto handle = [&](ImVec2 root, ImVec2 tip, ItemSpot::Part part) {
        ImGui::GetWindowDrawList()->AddLine(root, tip, colors::faint);
        ImGui::GetWindowDrawList()->AddCircleFilled(tip, px(4), colors::text);
        spots.push_back({id, Area{tip, tip}.grown(px(6)), key.time, part});
    };
    const auto tangent = [&](float slope, float side, ItemSpot::Part part) {
        const auto secondsAPixel = static_cast<float>(axis.spanOf(100).seconds() / 100);
        const ImVec2 way{1, -slope * secondsAPixel * area_.size().y / (most_ - least_)};
        handle(centre, centre + way * (side * px(44) / length(way)), part);
    };
    if (id.index > 0 && usesTangents(at(keys, id.index - 1))) tangent(key.inTangent, -1, ItemSpot::Part::InTangent);
    if (!has(keys, id.index + 1)) return;
    if (usesTangents(key)) tangent(key.outTangent, 1, ItemSpot::Part::OutTangent);
    if (const std::optional<CubicBezier> bezier = bezierOf(key)) {
        const ImVec2 end{axis.xOf(at(keys, id.index + 1).time), yOf(at(keys, id.index + 1).value)}, span = end - centre;
        handle(centre, centre + ImVec2{span.x * bezier->x1, span.y * bezier->y1}, ItemSpot::Part::FirstControl);
        handle(end, centre + ImVec2{span.x * bezier->x2, span.y * bezier->y2}, ItemSpot::Part::SecondControl);
    }
}

void CurveView::dragKeys(Sequencer& sequencer, const TimeAxis& axis) const {
    const ImVec2 pixels = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left, 0);
    const bool level = std::abs(pixels.y) < std::min<float>(px(4), std::abs(pixels.x));
    const double rise = level ? 0 : valueAt(pixels.y) - valueAt(0);
    const double step = roundStepUpTo(static_cast<double>(valueAt(0) - valueAt(2)));
    sequencer.edit("Move keys",
                   [=, by = pointer_.draggedBy(sequencer, axis)](TimelineDef& timeline, TimelineSelection& selection) {
                       if (Result<void> moved = moveItems(timeline, selection, by); !moved || rise == 0) return moved;
                       return changeItems(timeline, selection, [&](TimedItem& item) {
                           if (auto* key = std::get_if<Keyframe>(&item.data))
                               key->value = static_cast<float>(std::round((key->value + rise) / step) * step);
                       });
                   });
}

/// The two tangents of a key move together while they are equal, unless Shift is down.
void CurveView::dragHandle(Sequencer& sequencer, const TimeAxis& axis, const ItemSpot& spot) const {
    using Part = ItemSpot::Part;
    const PropertyChannel* channel = channelAt(sequencer.data(), spot.id.lane);
    if (channel == nullptr || !has(channel->keyframes, spot.id.index)) return;
    const Keyframe& key = at(channel->keyframes, spot.id.index);
    const Keyframe& next = at(channel->keyframes, std::min<int>(spot.id.index + 1, count(channel->keyframes) - 1));
    const auto run = static_cast<float>((axis.timeAt(ImGui::GetMousePos().x) - key.time).seconds());
    const float rise = valueAt(ImGui::GetMousePos().y) - key.value;
    const auto least = static_cast<float>(axis.spanOf(px(2)).seconds());
    const float slope =
        rise / (spot.part == Part::InTangent ? std::min<float>(run, -least) : std::max<float>(run, least));
    const float across =
        std::clamp(run / std::max<float>(static_cast<float>((next.time - key.time).seconds()), least), 0.f, 1.f);
    const Vec2 control{std::round(across * 100) / 100,
                       next.value == key.value ? 0 : std::round(rise / (next.value - key.value) * 100) / 100};
    const auto shape = [=, part = spot.part, apart = ImGui::GetIO().KeyShift](Keyframe& shaped) {
        const bool together = !apart && shaped.inTangent == shaped.outTangent;
        const CubicBezier old = bezierOf(shaped).value_or(CubicBezier{});
        if (part == Part::FirstControl) shaped.easing = CubicBezier{control.x, control.y, old.x2, old.y2};
        if (part == Part::SecondControl) shaped.easing = CubicBezier{old.x1, old.y1, control.x, control.y};
        if (part == Part::InTangent || (part == Part::OutTangent && together)) shaped.inTangent = slope;
        if (part == Part::OutTangent || (part == Part::InTangent && together)) shaped.outTangent = slope;
    };
    sequencer.edit("Shape curve", [shape, id = spot.id](TimelineDef& timeline, TimelineSelection&) {
        return changeKey(timeline, id, shape);
    });
}

void CurveView::draw(Sequencer& sequencer, TimeAxis& axis, const Area& area) {
    area_ = {area.min, {area.max.x, std::max<float>(area.max.y, area.min.y + 1)}};
    takeButtonsIn("curves", area);
    axis.navigate();
    const bool held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (!held) chooseLanes(sequencer);
    std::erase_if(lanes_, [&](LaneId lane) { return !channelAt(sequencer.data(), lane); });
    if (!held) fitValues(sequencer);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(area.min, area.max, true);
    list.AddRectFilled(area.min, area.max, colors::canvas);
    axis.drawGrid(sequencer, area);
    if (lanes_.empty())
        drawCentred("Select a property at the left to see its curve.", area.centre(), colors::faint, area.size().x);
    else
        drawValueGrid();
    std::vector<ItemSpot> spots;
    const SheetRow* nearest = nullptr;
    float nearestGap = FLT_MAX;
    const Time time = std::max<Time>(sequencer.snapped(axis.timeAt(ImGui::GetMousePos().x)), Time{});
    int rank = 0;
    for (const SheetRow& row : sequencer.rows) {
        if (!row.lane || !lanes_.contains(*row.lane)) continue;
        const PropertyChannel& channel = *channelAt(sequencer.data(), *row.lane);
        const ImVec2 legend{area.max.x - ImGui::CalcTextSize(row.label.c_str()).x - px(44),
                            area.min.y + px(4 + 18 * static_cast<float>(rank))};
        list.AddText(legend, curveColor(rank), row.label.c_str());
        drawCurve(axis, channel, curveColor(rank));
        drawKeys(sequencer, axis, *row.lane, curveColor(rank++), spots);
        const float gap = std::abs(yOf(evaluateChannel(channel, time)) - ImGui::GetMousePos().y);
        if (gap >= nearestGap) continue;
        nearestGap = gap;
        nearest = &row;
    }
    axis.drawPlayhead(sequencer, area);

    if (pointer_.follow(sequencer, spots) && nearest && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        sequencer.addItemAt(*nearest, time);
    if (const ItemSpot* spot = pointer_.dragged())
        spot->part == ItemSpot::Part::Body ? dragKeys(sequencer, axis) : dragHandle(sequencer, axis, *spot);
    list.PopClipRect();
    pointer_.drawMenu(sequencer, spots, nearest, time);
}

} // namespace kineo::editor
