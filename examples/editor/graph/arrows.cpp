#include "editor/graph/arrows.hpp"

#include "editor/documents/graph_layout.hpp"

#include <array>
#include <map>

namespace kineo::editor {
namespace {

struct Curve {
    std::array<ImVec2, 4> controls;

    ImVec2 operator()(float t) const {
        const float u = 1 - t;
        return controls[0] * (u * u * u) + controls[1] * (3 * u * u * t) + controls[2] * (3 * u * t * t) +
               controls[3] * (t * t * t);
    }

    /// Where the curve comes out of an area, on the way from one of its ends to the other.
    float exit(const Area& area, float inside, float outside) const {
        for (int halving = 0; halving < 12; ++halving) {
            const float middle = (inside + outside) / 2;
            (area.contains((*this)(middle)) ? inside : outside) = middle;
        }
        return outside;
    }
};

/// `lane` counts outwards, to the right of the way; lane 0 is straight.
Curve curveBetween(ImVec2 from, ImVec2 to, float lane) {
    const ImVec2 span = to - from, right = ImVec2{-span.y, span.x} * (1 / std::max<float>(length(span), 1));
    // Labels are wider than they are high, so upright arrows need more room between them.
    const ImVec2 bow = right * (lane * (110 * right.x * right.x + 46));
    return {{from, from + span * (1.f / 3) + bow, from + span * (2.f / 3) + bow, to}};
}

Curve loopOver(ImVec2 centre, int earlierLoops) {
    const float height = 90 + 36 * static_cast<float>(earlierLoops);
    return {
        {centre - ImVec2{20, 0}, centre - ImVec2{90, height}, centre + ImVec2{90, -height}, centre + ImVec2{20, 0}}};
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

Area Arrow::labelArea() const {
    const ImVec2 text = ImGui::CalcTextSize(label.c_str()) * (labelScale / px(1));
    const ImVec2 size{std::min<float>(text.x, 190) + 14, text.y + 6};
    return Area::at(labelCentre - size * 0.5f, size);
}

bool Arrow::touches(ImVec2 place, float reach) const {
    for (std::size_t index = 1; index < points.size(); ++index) {
        if (distanceToSegment(place, points[index - 1], points[index]) < reach) return true;
    }
    return labelArea().contains(place);
}

std::vector<Arrow> arrowsOf(const Diagram& diagram, const NodeAreas& nodes) {
    constexpr int segments = 20;
    std::vector<Arrow> arrows;
    for (int from = diagram.firstNode; from < diagram.stateCount(); ++from) {
        const std::vector<DiagramEdge>& transitions = diagram[from].edges;
        std::map<int, int> earlier;
        for (int index = 0; index < count(transitions); ++index) {
            const int to = at(transitions, index).target;
            if (to < 0) continue;
            const std::vector<DiagramEdge>& back = diagram[to].edges;
            const bool twoWay = from != anyState && std::any_of(back.begin(), back.end(), [&](const DiagramEdge& edge) {
                                    return edge.target == from;
                                });
            const int rank = earlier[to]++;
            const Curve curve = from == to ? loopOver(nodes[from].centre(), rank)
                                           : curveBetween(nodes[from].centre(), nodes[to].centre(),
                                                          static_cast<float>(rank) + (twoWay ? 0.5f : 0));
            const float first = curve.exit(nodes[from].grown(2), 0, 0.5f),
                        last = curve.exit(nodes[to].grown(3), 1, 0.5f);
            const std::string order = transitions.size() > 1 ? std::to_string(index + 1) + ". " : "";
            Arrow arrow{{from, index}, {}, curve((first + last) / 2), order + at(transitions, index).label};
            for (int step = 0; step <= segments; ++step)
                arrow.points.push_back(curve(first + (last - first) * static_cast<float>(step) / segments));
            arrows.push_back(std::move(arrow));
        }
    }
    return arrows;
}

} // namespace kineo::editor
