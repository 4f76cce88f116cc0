// Finds the ways of a graph's arrows, and the places of their labels.
#pragma once

#include <kineo/core/geometry.hpp>

#include <vector>

namespace kineo::editor {

struct ArrowRequest {
    int from = 0, to = 0; ///< Indices of nodes. They are the same for a loop.
    Vec2 labelSize{};
};

struct ArrowRoute {
    std::vector<Vec2> points{}; ///< From the edge of one node to that of the other. At least two.
    FloatRect label{};          ///< Its middle is on the arrow.
};

/// One route for each request. Arrows between the same two nodes bow apart. An arrow bows round the nodes in its way,
/// and its label keeps clear of nodes and of other labels, as far as there is room.
std::vector<ArrowRoute> routeArrows(const std::vector<FloatRect>& nodes, const std::vector<ArrowRequest>& requests);

} // namespace kineo::editor
