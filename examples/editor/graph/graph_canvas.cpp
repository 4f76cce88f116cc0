#include "editor/graph/graph_canvas.hpp"

#include "editor/documents/graph_layout.hpp"

namespace kineo::editor {
namespace {

constexpr float handleReach = 12;

Vec2 snapped(ImVec2 place) {
    const ImVec2 onGrid = rounded(place * 0.1f) * 10;
    return {onGrid.x, onGrid.y};
}

/// The place of a new node with its middle here.
Vec2 placeAround(ImVec2 centre) {
    return snapped(centre - point(nodeSize) * 0.5f);
}

Area contentOf(const Graph& graph, const NodeAreas& nodes, const std::vector<Arrow>& arrows) {
    // The first few states that are added come into view without a jump.
    const Area usual = Area::at(point(firstPlace), {470, 230});
    Area content = graph.diagram.nodes.empty() ? usual : nodes[graph.diagram.firstNode];
    for (int node = 0; node < graph.diagram.stateCount(); ++node) content = content.joined(nodes[node]);
    for (const Arrow& arrow : arrows) content = content.joined(arrow.labelArea);
    if (graph.diagram.stateCount() < 4 && usual.grown(firstPlace.y + 1).contains(content.min))
        content = content.joined(usual);
    return content.grown(16);
}

std::optional<Selection> selectionAt(ImVec2 place, const NodeAreas& nodes, const std::vector<Arrow>& arrows) {
    const std::optional<int> close = nodes.nodeAt(place, handleReach);
    if (close && length(handleOf(nodes[*close]) - place) < handleReach) return Selection{*close};
    for (auto arrow = arrows.rbegin(); arrow != arrows.rend(); ++arrow) {
        if (arrow->labelArea.contains(place)) return arrow->transition;
    }
    if (const std::optional<int> node = nodes.nodeAt(place)) return Selection{*node};
    for (auto arrow = arrows.rbegin(); arrow != arrows.rend(); ++arrow) {
        if (arrow->touches(place, 6)) return arrow->transition;
    }
    return std::nullopt;
}

void showProblemsAt(const Graph& graph, int node) {
    std::string lines;
    for (const Problem& problem : graph.problems) {
        if (isWithin(problem.node, graph.path / node)) lines += (lines.empty() ? "" : "\n") + problem.message;
    }
    if (!lines.empty()) tooltip(lines);
}

} // namespace

void GraphCanvas::draw(Graph& graph) {
    if (std::exchange(shownPath_, graph.path) != graph.path || graph.desk.pressed({Key::F})) canvas_.fit();
    drawToolbar(graph);
    const NodeAreas nodes{graph.diagram};
    if (std::exchange(arrowsVersion_, graph.diagramVersion) != graph.diagramVersion)
        arrows_ = arrowsOf(graph.diagram, nodes);
    canvas_.begin(ImGui::GetContentRegionAvail(), contentOf(graph, nodes, arrows_));
    const auto pointedAt = canvas_.hovered() ? selectionAt(canvas_.pointer(), nodes, arrows_) : std::nullopt;

    const GraphPainter painter{graph, canvas_};
    painter.drawDots();
    for (const Arrow& arrow : arrows_) painter.drawArrow(arrow, pointedAt == arrow.transition);
    for (int node = graph.diagram.firstNode; node < graph.diagram.stateCount(); ++node)
        painter.drawNode(node, nodes[node], pointedAt == Selection{node});
    for (const Arrow& arrow : arrows_) painter.drawLabel(arrow);
    if (graph.diagram.stateCount() == 0) {
        drawCentred("Drag a clip here from the left, or double-click for an empty state.", canvas_.screen().centre(),
                    colors::faint, canvas_.screen().size().x);
    }
    if (canvas_.pressed()) press(graph, nodes, pointedAt);
    followDrag(graph, nodes);
    canvas_.end();

    if (pointedAt && !pointedAt->transition) showProblemsAt(graph, pointedAt->node);
    acceptClip(graph);
    if (canvas_.menuRequested()) {
        graph.nextSelection = pointedAt;
        menuPlace_ = canvas_.pointer();
        ImGui::OpenPopup("menu");
    } else if (ImGui::BeginPopup("menu")) {
        drawMenu(graph);
        ImGui::EndPopup();
    }
}

void GraphCanvas::drawToolbar(Graph& graph) {
    if (ImGui::Button("Add state")) graph.addStateFor("");
    MachinePath crumb;
    for (int depth = 0; depth <= count(graph.path) && !graph.path.empty(); ++depth) {
        const IdScope scope{depth};
        std::string name = "Top level";
        if (depth > 0) {
            crumb.push_back(at(graph.path, depth - 1));
            name = graph.nameOf(crumb);
            name.erase(0, name.rfind(STATE_PATH_SEP) + 1);
        }
        ImGui::SameLine(0, px(depth == 0 ? 20 : 6));
        if (depth > 0) inlineLabel("/");
        if (depth == count(graph.path))
            heading(name);
        else if (ImGui::Button(name.c_str()))
            graph.enter(crumb);
    }
    canvas_.drawZoomControls();
}

void GraphCanvas::press(Graph& graph, const NodeAreas& nodes, const std::optional<Selection>& pointedAt) {
    const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    graph.nextSelection = pointedAt;
    drag_ = pointedAt || twice ? Drag::Nothing : Drag::Pan;
    if (!pointedAt && twice) {
        canvas_.hold();
        graph.addStateFor("", placeAround(canvas_.pointer()));
    }
    if (!pointedAt || pointedAt->transition) return;
    if (twice) return graph.openNode(pointedAt->node);
    draggedNode_ = pointedAt->node;
    grabOffset_ = canvas_.pointer() - nodes[draggedNode_].min;
    leftNode_ = false;
    const bool onHandle = length(handleOf(nodes[draggedNode_]) - canvas_.pointer()) < handleReach;
    drag_ = onHandle || ImGui::GetIO().KeyShift ? Drag::Connect : Drag::Move;
}

void GraphCanvas::followDrag(Graph& graph, const NodeAreas& nodes) {
    if (drag_ != Drag::Pan && !graph.diagram.hasNode(draggedNode_)) drag_ = Drag::Nothing;
    const bool moved = canvas_.held() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (drag_ == Drag::Pan && moved) canvas_.panWithPointer();
    if (drag_ == Drag::Move && moved) {
        canvas_.hold();
        graph.move(draggedNode_, snapped(canvas_.pointer() - grabOffset_));
    }
    if (drag_ == Drag::Connect) {
        const std::optional<int> target = nodes.nodeAt(canvas_.pointer(), handleReach);
        leftNode_ = leftNode_ || target != draggedNode_;
        const bool lands = leftNode_ && target && *target != anyState;
        GraphPainter{graph, canvas_}.drawArrowLine({handleOf(nodes[draggedNode_]), canvas_.pointer()},
                                                   lands ? colors::accent : colors::text);
        if (lands && !canvas_.held()) graph.connect(draggedNode_, *target);
    }
    if (!canvas_.held()) drag_ = Drag::Nothing;
}

void GraphCanvas::acceptClip(Graph& graph) {
    if (!ImGui::BeginDragDropTarget()) return;
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(clipPayload)) {
        canvas_.hold();
        graph.addStateFor(static_cast<const char*>(payload->Data), placeAround(canvas_.pointer()));
    }
    ImGui::EndDragDropTarget();
}

void GraphCanvas::drawMenu(Graph& graph) const {
    if (!graph.selection) {
        if (ImGui::MenuItem("Add state")) graph.addStateFor("", placeAround(menuPlace_));
        return;
    }
    const int node = graph.selection->node;
    if (!graph.selection->transition && ImGui::BeginMenu("Add transition to")) {
        drawTargetMenu(graph, node);
        ImGui::EndMenu();
    }
    const bool isState = graph.selection->isState();
    if (isState) {
        if (ImGui::MenuItem("Start here")) graph.startAt(node);
        if (ImGui::MenuItem("Preview from here")) graph.preview().setState(graph.nameOf(graph.path / node));
        if (ImGui::MenuItem("Open", "Enter")) graph.openNode(node);
        if (ImGui::MenuItem("Rename", "F2")) graph.namingState = true;
        if (ImGui::MenuItem("Duplicate", "Ctrl+D")) graph.duplicateSelection();
    }
    if ((isState || graph.selection->transition) && ImGui::MenuItem("Delete", "Delete")) graph.removeSelection();
}

} // namespace kineo::editor
