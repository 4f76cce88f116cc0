#include "editor/graph/graph.hpp"

namespace kineo::editor {
namespace {

/// Buttons that move a transition up or down its list. Returns its new index.
int drawOrderButtons(Graph& graph, int node, int index) {
    int newIndex = index;
    if (iconButton(Icon::Up, "Try it earlier", index > 0)) --newIndex;
    ImGui::SameLine(0, 0);
    if (iconButton(Icon::Down, "Try it later", index + 1 < count(graph.diagram[node].edges))) ++newIndex;
    if (newIndex != index) graph.reorder(node, index, newIndex);
    return newIndex;
}

void drawState(Graph& graph, int node) {
    if (node == anyState) {
        heading("Any state");
        return note("These transitions are tried from every state of this machine, before the state's own.");
    }
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    heading("State");
    ImGui::SameLine(right - ImGui::CalcTextSize("Start here").x - ImGui::GetFrameHeightWithSpacing());
    if (bool initial = graph.diagram[node].initial; ImGui::Checkbox("Start here", &initial)) graph.startAt(node);
    row("Name");
    if (!graph.hasPendingEdits() && !ImGui::IsAnyMouseDown() && std::exchange(graph.namingState, false))
        ImGui::SetKeyboardFocusHere();
    if (std::string name = graph.diagram[node].name; textField("##name", name, "", ImGuiInputTextFlags_AutoSelectAll))
        graph.rename(node, name);
    graph.drawStateFields(node);
}

void drawTransitionList(Graph& graph, int node) {
    const std::vector<DiagramEdge>& edges = graph.diagram[node].edges;
    if (headingWithAdd("Transitions", "Add a transition")) ImGui::OpenPopup("target");
    if (ImGui::BeginPopup("target")) {
        drawTargetMenu(graph, node);
        ImGui::EndPopup();
    }
    if (edges.empty()) note("Drag from the node's dot to a state to make one.");
    for (int index = 0; index < count(edges); ++index) {
        const IdScope scope{index};
        const std::string text = at(edges, index).targetName + ": " + at(edges, index).label;
        ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, ImVec2{0, 0.5f});
        if (ImGui::Button(text.c_str(), {-3 * ImGui::GetFrameHeight() - px(12), 0})) graph.select(node, index);
        ImGui::PopStyleVar();
        ImGui::SameLine();
        drawOrderButtons(graph, node, index);
        if (removeButton("Remove the transition")) graph.disconnect(node, index);
    }
}

void drawTransition(Graph& graph, int node, int index) {
    const std::vector<DiagramEdge>& edges = graph.diagram[node].edges;
    std::vector<std::string> states = namesOf(graph.diagram.nodes);
    states.erase(states.begin(), states.begin() - graph.diagram.firstNode);
    heading("Transition");
    row("From");
    if (ImGui::Button(graph.diagram[node].name.c_str())) graph.select(node);
    row("To");
    if (const auto target = choose("##to", at(edges, index).targetName, states)) graph.redirect(node, index, *target);
    if (edges.size() > 1) {
        row("Order");
        ImGui::Text("%d of %d", index + 1, count(edges));
        ImGui::SameLine();
        if (const int newIndex = drawOrderButtons(graph, node, index); newIndex != index) graph.select(node, newIndex);
    }
    graph.drawTransitionFields(node, index);
    sectionBreak();
    if (ImGui::Button("Delete transition")) graph.removeSelection();
}

} // namespace

void drawGraphInspector(Graph& graph, const Area& area) {
    const Panel panel{"inspector", area};
    if (!graph.selection) {
        heading("Nothing selected");
        return note(
            "Click a state or an arrow to edit it.\n\nThe green state is the one that the preview is in, and the "
            "green arrow is the way it came. Steer it from the panel at the top left.");
    }
    const auto [node, transition] = *graph.selection;
    // A field that is being typed in must not carry over to another selection.
    const IdScope scope{(std::to_string(node) + ' ' + std::to_string(transition.value_or(-1))).c_str()};
    if (transition) return drawTransition(graph, node, *transition);
    drawState(graph, node);
    sectionBreak();
    drawTransitionList(graph, node);
    for (const Problem& problem : graph.problems) {
        if (problem.node == graph.path / node) note(problem.message, problem.error ? colors::error : colors::warning);
    }
}

void drawTargetMenu(Graph& graph, int from) {
    if (graph.diagram.stateCount() == 0) ImGui::TextDisabled("There are no states yet.");
    for (int target = 0; target < graph.diagram.stateCount(); ++target) {
        const IdScope scope{target};
        if (ImGui::MenuItem(graph.diagram[target].name.c_str())) graph.connect(from, target);
    }
}

std::optional<std::string> chooseClip(const Graph& graph, const std::string& shown) {
    if (!ImGui::BeginCombo("##clip", shown.empty() ? "Choose a clip" : shown.c_str(), ImGuiComboFlags_HeightLarge))
        return std::nullopt;
    std::optional<std::string> chosen;
    for (const auto& [ref, entry] : graph.shelf.entries()) {
        const IdScope scope{ref.c_str()};
        if (ImGui::Selectable(graph.clipName(ref).c_str(), graph.clipName(ref) == shown)) chosen = ref;
        tooltip(ref);
    }
    ImGui::SetNextItemWidth(px(200));
    if (std::string typed;
        textField("##other", typed, "or type a name, then Enter", ImGuiInputTextFlags_EnterReturnsTrue)) {
        chosen = typed;
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
    return chosen;
}

void drawTriggerButton(Graph& graph, const std::string& trigger) {
    const std::vector<std::string>& triggers = graph.status.triggers;
    const bool waiting = std::find(triggers.begin(), triggers.end(), trigger) != triggers.end();
    ImGui::PushStyleColor(ImGuiCol_Button, waiting ? colors::warningFill : colors::raised);
    if (ImGui::Button(waiting ? "Waiting###fire" : "Fire###fire", {-FLT_MIN, 0}))
        graph.preview().setTrigger(trigger, !waiting);
    ImGui::PopStyleColor();
    if (waiting) tooltip("No transition has used it yet. Click to take it back.");
}

} // namespace kineo::editor
