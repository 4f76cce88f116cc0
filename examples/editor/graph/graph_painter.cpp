#include "editor/graph/graph_painter.hpp"

namespace kineo::editor {
namespace {

/// The colour of the worst problem at a node or inside it, or 0.
ImU32 problemColor(const Graph& graph, int node) {
    ImU32 color = 0;
    for (const Problem& problem : graph.problems) {
        if (color != colors::error && isWithin(problem.node, graph.path / node))
            color = problem.error ? colors::error : colors::warning;
    }
    return color;
}

bool wasTaken(const Graph& graph, const Arrow& arrow) {
    const std::optional<PreviewStatus::Taken>& last = graph.status.last;
    return last && last->source == graph.path / arrow.transition.node && last->index == arrow.transition.transition;
}

} // namespace

void GraphPainter::drawDots() const {
    float pitch = 40;
    while (pitch * canvas.zoom() < px(24)) pitch *= 3;
    const ImVec2 first = rounded(canvas.toPlane(canvas.screen().min) * (1 / pitch)) * pitch;
    const ImVec2 dots = canvas.screen().size() * (1 / (pitch * canvas.zoom()));
    for (int y = 0; y <= static_cast<int>(dots.y) + 1; ++y) {
        for (int x = 0; x <= static_cast<int>(dots.x) + 1; ++x) {
            const ImVec2 dot = rounded(canvas.toScreen(first + point(x, y) * pitch));
            ImGui::GetWindowDrawList()->AddRectFilled(dot, dot + ImVec2{2, 2}, IM_COL32(46, 50, 60, 255));
        }
    }
}

void GraphPainter::drawArrowLine(std::vector<ImVec2> points, ImU32 color) const {
    for (ImVec2& place : points) place = canvas.toScreen(place);
    const ImVec2 tip = points.back(), last = tip - points[points.size() - 2];
    const ImVec2 along = last * (11 * canvas.zoom() / std::max<float>(length(last), 0.01f));
    const ImVec2 across = ImVec2{-along.y, along.x} * 0.5f;
    points.back() = tip - last * std::min<float>(3 / std::max<float>(length(last), 0.01f), 0.9f);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddPolyline(points.data(), count(points), color, 0, std::max<float>(2 * canvas.zoom(), 1));
    list.AddTriangleFilled(tip, tip - along + across, tip - along - across, color);
}

void GraphPainter::drawArrow(const Arrow& arrow, bool hovered) const {
    drawArrowLine(arrow.points, wasTaken(graph, arrow)                ? colors::live
                                : graph.selection == arrow.transition ? colors::accent
                                : hovered                             ? colors::text
                                                                      : colors::line);
}

void GraphPainter::drawLabel(const Arrow& arrow) const {
    const bool selected = graph.selection == arrow.transition, taken = wasTaken(graph, arrow);
    const Area label = canvas.toScreen(arrow.labelArea);
    ImGui::GetWindowDrawList()->AddRectFilled(label.min, label.max,
                                              selected ? colors::accentFill
                                              : taken  ? colors::liveFill
                                                       : colors::panel,
                                              label.size().y / 2);
    drawCentred(arrow.label, label.centre(), colors::text, label.size().x - 8 * canvas.zoom(),
                labelScale * canvas.zoom() / px(1));
}

void GraphPainter::drawNode(int node, const Area& planeArea, bool hovered) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Area area = canvas.toScreen(planeArea);
    const float zoom = canvas.zoom(), scale = zoom / px(1), rounding = (node == anyState ? 17.f : 8.f) * zoom;
    const bool active = isWithin(graph.active, graph.path / node), selected = graph.selection == Selection{node};
    const DiagramNode& state = graph.diagram[node];
    const ImU32 problem = problemColor(graph, node);
    const ImU32 plainEdge = problem == colors::error ? problem : active ? colors::live : colors::hovered;
    if (state.nested) {
        const ImVec2 shift = ImVec2{5, 5} * zoom;
        list.AddRect(area.min + shift, area.max + shift, colors::line, rounding, 0, 1.5f * zoom);
    }
    list.AddRectFilled(area.min, area.max,
                       active             ? colors::liveFill
                       : node == anyState ? IM_COL32(62, 50, 92, 255)
                                          : colors::raised,
                       rounding);
    list.AddRect(area.min, area.max, selected ? colors::accent : plainEdge, rounding, 0,
                 (selected ? 3.f : 1.5f) * zoom);

    const float room = area.size().x - 20 * zoom;
    if (node == anyState) {
        drawCentred(state.name, area.centre(), colors::text, room, scale);
    } else {
        drawCentred(state.name, area.centre() - ImVec2{0, 9 * zoom}, colors::text, room, scale, Font::Bold);
        drawCentred(state.caption, area.centre() + ImVec2{0, 11 * zoom}, colors::faded(colors::text, 180), room,
                    labelScale * scale);
        if (state.initial) {
            const Area tag = Area::at(area.min + ImVec2{8, -10} * zoom, ImVec2{42, 16} * zoom);
            list.AddRectFilled(tag.min, tag.max, colors::accentFill, 8 * zoom);
            drawCentred("start", tag.centre(), colors::text, tag.size().x, 0.8f * scale);
        }
    }
    if (active && graph.status.progress) {
        const Area track{{area.min.x + 8 * zoom, area.max.y - 6 * zoom}, area.max - ImVec2{8, 3} * zoom};
        list.AddRectFilled(track.min, track.max, colors::faded(colors::backdrop, 140));
        list.AddRectFilled(track.min, {track.min.x + track.size().x * *graph.status.progress, track.max.y},
                           colors::live);
    }
    const ImVec2 handle = canvas.toScreen(handleOf(planeArea));
    list.AddCircleFilled(handle, (hovered ? 7.f : 4.5f) * zoom, hovered ? colors::accent : colors::line);
    if (problem == 0) return;
    const ImVec2 badge{area.max.x - 16 * zoom, area.min.y - 2 * zoom};
    list.AddCircleFilled(badge, 9 * zoom, problem);
    drawCentred("!", badge, colors::backdrop, 20 * zoom, scale, Font::Bold);
}

} // namespace kineo::editor
