#include "editor/animator/graph.hpp"

namespace kineo::editor {

void Graph::addStateFor(const std::string& clip, std::optional<Vec2> place) {
    AnimatorState state{.name = "state", .position = place};
    if (!clip.empty()) {
        state.name = clipName(clip);
        state.motion = AnimatorClip{clip};
        state.loop = !shelf.find(clip) || shelf.find(clip)->loop;
    }
    edit("Add state", addState, path, state);
    select(count(machine().states));
    namingState = clip.empty();
}

void Graph::connect(int from, int to) {
    edit("Add transition", addTransition, ref(from), to);
    select(from, count(machine().transitionsFrom(from)));
}

void Graph::duplicateSelection() {
    if (!selection || selection->transition || selection->node == anyState) return;
    edit("Duplicate state", duplicateState, ref(selection->node));
    select(count(machine().states));
}

void Graph::removeSelection() {
    if (!selection) return;
    if (selection->transition)
        edit("Delete transition", removeTransition, ref(selection->node), *selection->transition);
    else if (selection->node != anyState)
        edit("Delete state", removeState, ref(selection->node));
    nextSelection.reset();
}

void Graph::openNode(int node) {
    if (node == anyState) return;
    const AnimatorMotion& motion = at(machine().states, node).motion;
    if (std::holds_alternative<AnimatorSubMachine>(motion)) enter(path / node);
    const auto* single = std::get_if<AnimatorClip>(&motion);
    if (single && extensionOf(document.fileOf(single->clip)) == clipExtension)
        desk.toOpen = document.fileOf(single->clip);
}

} // namespace kineo::editor
