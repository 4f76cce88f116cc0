#pragma once

#include "editor/graph/arrows.hpp"
#include "editor/graph/graph.hpp"
#include "editor/ui/canvas.hpp"

namespace kineo::editor {

/// Draws the parts of a graph on a canvas.
struct GraphPainter {
    const Graph& graph;
    const Canvas& canvas;

    void drawDots() const;
    void drawArrow(const Arrow& arrow, bool hovered) const;
    void drawLabel(const Arrow& arrow) const;
    void drawArrowLine(std::vector<ImVec2> points, ImU32 color) const;
    void drawNode(int node, const Area& area, bool hovered) const;
};

/// The dot on a node from which a transition is drawn.
inline ImVec2 handleOf(const Area& node) {
    return {node.max.x, node.centre().y};
}

} // namespace kineo::editor
