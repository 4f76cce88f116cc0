// One machine as the canvas draws it, whichever kind of document it is in.
#pragma once

#include "editor/documents/machine.hpp"

namespace kineo::editor {

struct DiagramEdge {
    int target = -1; ///< Negative if there is no state of that name.
    std::string targetName{};
    std::string label{}; ///< What holds the transition back.
};

struct DiagramNode {
    std::string name{};
    std::string caption{}; ///< What the state plays or does.
    Vec2 place{};
    bool initial = false;
    bool nested = false; ///< It is a sub-machine.
    std::vector<DiagramEdge> edges{};
};

/// Nodes are numbered as the states are, after `anyState` if the machine has such a node.
struct Diagram {
    int firstNode = 0;
    std::vector<DiagramNode> nodes{};

    int stateCount() const { return count(nodes) + firstNode; }
    bool hasNode(int node) const { return has(nodes, node - firstNode); }
    const DiagramNode& operator[](int node) const { return at(nodes, node - firstNode); }
};

/// A node of the machine on show, or one of the transitions that leave it.
struct Selection {
    int node = anyState;
    std::optional<int> transition{};

    bool isState() const { return !transition && node != anyState; }
    bool operator==(const Selection&) const = default;
};

} // namespace kineo::editor
