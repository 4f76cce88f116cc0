#include "editor/graph/arrows.hpp"

#include "editor/documents/arrow_routes.hpp"
#include "editor/documents/graph_layout.hpp"

namespace kineo::editor {
namespace {

Vec2 labelSizeOf(const std::string& label) {
    const ImVec2 text = ImGui::CalcTextSize(label.c_str()) * (labelScale / px(1));
    return {std::min<float>(text.x, 190) + 14, text.y + 6};
}

} // namespace

NodeAreas::NodeAreas(const Diagram& diagram) : firstNode_{diagram.firstNode} {
    for (int node = firstNode_; node < diagram.stateCount(); ++node)
        areas_.push_back(Area::at(point(diagram[node].place), {nodeSize.x, node == anyState ? 34 : nodeSize.y}));
}

std::optional<int> NodeAreas::nodeAt(ImVec2 place, float reach) const {
    for (int node = count(areas_) - 1 + firstNode_; node >= firstNode_; --node) {
        if ((*this)[node].grown(reach).contains(place)) return node;
    }
    return std::nullopt;
}

bool Arrow::touches(ImVec2 place, float reach) const {
    for (std::size_t index = 1; index < points.size(); ++index) {
        if (distanceToSegment(place, points[index - 1], points[index]) < reach) return true;
    }
    return false;
}

std::vector<Arrow> arrowsOf(const Diagram& diagram, const NodeAreas& nodes) {
    std::vector<FloatRect> rects;
    std::vector<ArrowRequest> requests;
    std::vector<Arrow> arrows;
    for (int from = diagram.firstNode; from < diagram.stateCount(); ++from) {
        rects.push_back({nodes[from].min.x, nodes[from].min.y, nodes[from].size().x, nodes[from].size().y});
        const std::vector<DiagramEdge>& transitions = diagram[from].edges;
        for (int index = 0; index < count(transitions); ++index) {
            const int to = at(transitions, index).target;
            if (to < 0) continue;
            const std::string order = transitions.size() > 1 ? std::to_string(index + 1) + ". " : "";
            arrows.push_back({.transition = {from, index}, .label = order + at(transitions, index).label});
            requests.push_back({from - diagram.firstNode, to - diagram.firstNode, labelSizeOf(arrows.back().label)});
        }
    }
    const std::vector<ArrowRoute> routes = routeArrows(rects, requests);
    for (int index = 0; index < count(arrows); ++index) {
        for (const Vec2 place : at(routes, index).points) at(arrows, index).points.push_back(point(place));
        at(arrows, index).labelArea = Area::of(at(routes, index).label);
    }
    return arrows;
}

} // namespace kineo::editor
