#include "editor/animator/controller_graph.hpp"

namespace kineo::editor {

void ControllerGraph::drawStateFields(int node) {
    const AnimatorState& original = at(machine().states, node);
    AnimatorState state = original;
    const std::vector<std::string> kinds{"Nothing new",       "A clip",        "A blend",         "A directional blend",
                                         "A Spine animation", "A sub-machine", "A clip at random"};
    row("Plays");
    if (const auto kind = choose("##kind", kinds[state.motion.index()], kinds))
        edit("Change motion", setMotionKind, ref(node), static_cast<MotionKind>(*kind));
    drawMotionFields(*this, state);

    if (std::holds_alternative<AnimatorSubMachine>(state.motion)) {
        row("");
        if (ImGui::Button("Go inside")) openNode(node);
    } else {
        auto* spine = std::get_if<AnimatorSpineMotion>(&state.motion);
        row("Speed");
        ImGui::SetNextItemWidth(px(70));
        numberField("##speed", state.speed);
        ImGui::SameLine(0, px(16));
        ImGui::Checkbox("Loop", spine ? &spine->loop : &state.loop);
        drawVariationFields(*this, state);
    }
    if (state != original) edit("Edit state", updateState, ref(node), state);
}

} // namespace kineo::editor
