// Divides a view among its panels, with bars between them that the user can drag.
#pragma once

#include "editor/ui/geometry.hpp"

#include <map>
#include <string>

namespace kineo::editor {

enum class Side { Left, Right, Top, Bottom };

/// Each panel keeps its share of the room, in every tab and at any size of the window.
class Layout {
public:
    /// Cuts a panel off one side of `room`, which keeps the rest. `usualShare` is its part of the room until the bar is
    /// dragged, and again after a double click on it.
    Area cut(Area& room, Side side, const char* name, float usualShare);

private:
    std::map<std::string, float> shares_;
};

/// What is left of the current window.
Area roomLeft();

} // namespace kineo::editor
