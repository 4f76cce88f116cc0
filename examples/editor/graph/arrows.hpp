// The shapes of a graph's nodes and transitions, in the plane.
#pragma once

#include "editor/graph/diagram.hpp"
#include "editor/ui/geometry.hpp"
#include "editor/ui/theme.hpp"

namespace kineo::editor {

/// The areas of a machine's nodes.
class NodeAreas {
public:
    explicit NodeAreas(const Diagram& diagram);

    const Area& operator[](int node) const { return at(areas_, node - firstNode_); }

    /// The topmost node within `reach` of a place.
    std::optional<int> nodeAt(ImVec2 place, float reach = 0) const;

private:
    int firstNode_;
    std::vector<Area> areas_;
};

struct Arrow {
    Selection transition{};
    std::vector<ImVec2> points{}; ///< From the edge of one node to that of the other. At least two.
    Area labelArea{};
    std::string label{};

    /// Whether its line passes within `reach` of a place.
    bool touches(ImVec2 place, float reach) const;
};

inline constexpr float labelScale = 0.88f;

/// See `routeArrows`. A transition to a state that does not exist has none.
std::vector<Arrow> arrowsOf(const Diagram& diagram, const NodeAreas& nodes);

} // namespace kineo::editor
