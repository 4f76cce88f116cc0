#include "editor/graph/graph.hpp"

namespace kineo::editor {

void Graph::addStateFor(const std::string& ref, std::optional<Vec2> place) {
    createState(ref, place);
    select(diagram.stateCount());
    namingState = ref.empty();
}

void Graph::connect(int from, int to) {
    createTransition(from, to);
    select(from, count(diagram[from].edges));
}

void Graph::duplicateSelection() {
    if (!selection || !selection->isState()) return;
    duplicate(selection->node);
    select(diagram.stateCount());
}

void Graph::removeSelection() {
    if (!selection) return;
    if (selection->transition) disconnect(selection->node, *selection->transition);
    if (selection->isState()) remove(selection->node);
    nextSelection.reset();
}

void Graph::useRig(const Path& file) {
    desk.dialogs.tell("Can't use " + textOf(file.filename()),
                      "A rig is played by a controller. Ctrl+Shift+N starts one.");
}

void Graph::openNode(int node) {
    if (diagram[node].nested) return enter(path / node);
    const std::string ref = node == anyState ? "" : clipToOpen(node);
    if (ref.empty()) return;
    Result<std::unique_ptr<ClipDocument>> clip = openReferredClip(document(), ref);
    if (clip)
        desk.toOpen = std::move(*clip);
    else
        desk.dialogs.tell("Can't open " + clipName(ref), clip.error().message);
}

} // namespace kineo::editor
