#pragma once

#include "editor/graph/graph_painter.hpp"

namespace kineo::editor {

/// One machine as nodes and arrows, to select, move and connect.
class GraphCanvas {
public:
    void draw(Graph& graph);

private:
    enum class Drag { Nothing, Pan, Move, Connect };

    void drawToolbar(Graph& graph);
    void press(Graph& graph, const NodeAreas& nodes, const std::optional<Selection>& pointedAt);
    void followDrag(Graph& graph, const NodeAreas& nodes);
    void acceptClip(Graph& graph);
    void drawMenu(Graph& graph) const;

    Canvas canvas_{1, false};
    MachinePath shownPath_;
    std::vector<Arrow> arrows_;
    int arrowsVersion_ = -1; ///< Of the diagram that they were routed for.
    Drag drag_ = Drag::Nothing;
    int draggedNode_ = anyState;
    ImVec2 grabOffset_, menuPlace_;
    bool leftNode_ = false; ///< An arrow may end on its own node only after it has been away.
};

} // namespace kineo::editor
