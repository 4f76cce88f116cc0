#include "editor/animator/graph.hpp"

namespace kineo::editor {

void drawStateInspector(Graph& graph, int node) {
    if (node == anyState) {
        heading("Any state");
        return note("These transitions are tried from every state of this machine, before the state's own.");
    }
    const AnimatorState& original = at(graph.machine().states, node);
    AnimatorState state = original;
    heading("State");
    row("Name");
    if (graph.edit.empty() && !ImGui::IsAnyMouseDown() && std::exchange(graph.namingState, false))
        ImGui::SetKeyboardFocusHere();
    if (std::string name = state.name; textField("##name", name, "", ImGuiInputTextFlags_AutoSelectAll))
        graph.edit("Rename state", renameState, graph.ref(node), name);

    const std::vector<std::string> kinds{"Nothing new",       "A clip",       "A blend", "A directional blend",
                                         "A Spine animation", "A sub-machine"};
    row("Plays");
    if (const auto kind = choose("##kind", kinds[state.motion.index()], kinds))
        graph.edit("Change motion", setMotionKind, graph.ref(node), static_cast<MotionKind>(*kind));
    drawMotionFields(graph, state);

    if (std::holds_alternative<AnimatorSubMachine>(state.motion)) {
        row("");
        if (ImGui::Button("Go inside")) graph.openNode(node);
    } else {
        auto* spine = std::get_if<AnimatorSpineMotion>(&state.motion);
        row("Speed");
        ImGui::SetNextItemWidth(px(70));
        numberField("##speed", state.speed);
        ImGui::SameLine(0, px(16));
        ImGui::Checkbox("Loop", spine ? &spine->loop : &state.loop);
    }
    if (state != original) graph.edit("Edit state", updateState, graph.ref(node), state);
    row("");
    if (bool initial = state.name == graph.machine().initialState; ImGui::Checkbox("Start here", &initial))
        graph.edit("Set initial state", makeInitial, graph.ref(node));
}

} // namespace kineo::editor
