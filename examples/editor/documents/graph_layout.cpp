#include "editor/documents/graph_layout.hpp"

#include "editor/documents/extra.hpp"

#include <cmath>

namespace kineo::editor {
namespace {

constexpr const char* anyStateKey = "anyStatePosition";
constexpr Vec2 gridPitch{320, 170};

template <class State> void placeStates(std::vector<State>& states) {
    for (State& state : states) {
        if (!state.position) state.position = freePlace(states);
    }
}

} // namespace

template <class State> Vec2 freePlace(const std::vector<State>& states) {
    const int columns = std::max<int>(2, static_cast<int>(std::sqrt(count(states))));
    // Odd rows are shifted by half, so that arrows seldom run through a node.
    for (int row = 0;; ++row) {
        for (int column = 0; column < columns; ++column) {
            const float across = static_cast<float>(column) + (row % 2 == 0 ? 0.f : 0.5f);
            const Vec2 place{firstPlace.x + across * gridPitch.x, firstPlace.y + static_cast<float>(row) * gridPitch.y};
            const auto inTheWay = [&](const State& state) {
                return state.position && std::abs(state.position->x - place.x) < nodeSize.x + 40 &&
                       std::abs(state.position->y - place.y) < nodeSize.y + 40;
            };
            if (std::none_of(states.begin(), states.end(), inTheWay)) return place;
        }
    }
}

template Vec2 freePlace(const std::vector<AnimatorState>&);
template Vec2 freePlace(const std::vector<MachineState>&);

void placeNodes(Controller& controller) {
    eachMachine(controller, [](const Machine<Controller>& machine) { placeStates(machine.states); });
}

void placeNodes(MachineDef& machine) {
    placeStates(machine.states);
}

Vec2 anyStatePlace(const std::string& extra) {
    const auto object = objectOf(extra);
    const auto place = object.find(anyStateKey);
    if (place == object.end() || !place->is_array() || place->size() != 2 || !place->front().is_number() ||
        !place->back().is_number())
        return {firstPlace.x + gridPitch.x / 2, 0};
    return {place->front().get<float>(), place->back().get<float>()};
}

void setAnyStatePlace(std::string& extra, Vec2 place) {
    auto object = objectOf(extra);
    object[anyStateKey] = {std::lround(place.x), std::lround(place.y)};
    extra = extraOf(object);
}

} // namespace kineo::editor
