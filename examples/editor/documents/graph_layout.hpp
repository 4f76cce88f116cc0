// Where the nodes of a graph go. A position is a node's top left corner.
#pragma once

#include "editor/documents/machine.hpp"

namespace kineo::editor {

inline constexpr Vec2 nodeSize{150, 54};
inline constexpr Vec2 firstPlace{140, 140};

/// The first place of a roomy grid that is clear of every state.
template <class State> Vec2 freePlace(const std::vector<State>& states);

/// Gives a place to each state that has none.
void placeNodes(Controller& controller);
void placeNodes(MachineDef& machine);

/// The any-state node has no field of its own, so its place is a key in the machine's `extra`.
Vec2 anyStatePlace(const std::string& extra);
void setAnyStatePlace(std::string& extra, Vec2 place);

} // namespace kineo::editor
