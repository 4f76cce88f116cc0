#include "editor/animator/controller_graph.hpp"
#include "editor/documents/parameter_edits.hpp"

namespace kineo::editor {
namespace {

/// The least and the most of 0 and the values that a float is compared with.
std::pair<float, float> comparedRange(const Controller& controller, const AnimatorParam& parameter) {
    float least = 0, most = 0;
    const auto reach = [&](const std::string& name, float value) {
        if (name != parameter.name) return;
        least = std::min<float>(least, value);
        most = std::max<float>(most, value);
    };
    reach(parameter.name, parameter.defaultValue);
    eachCondition(controller, [&](const AnimatorCondition& condition) {
        reach(condition.param, condition.op == AnimatorOp::Lt && condition.value == 0 ? -0.5f : condition.value);
    });
    eachMachine(controller, [&](const Machine<const Controller>& machine) {
        for (const AnimatorState& state : machine.states) {
            if (const auto* blend = std::get_if<AnimatorBlend1D>(&state.motion)) {
                for (const AnimatorBlendThreshold& stop : blend->thresholds) reach(blend->parameter, stop.value);
            }
            if (const auto* blend = std::get_if<AnimatorDirectionalBlend>(&state.motion)) {
                reach(blend->parameterX, -0.5f);
                reach(blend->parameterY, -0.5f);
            }
        }
    });
    return {least, most};
}

/// Steers the preview. The document changes only when the value is made the default.
void drawLiveValue(ControllerGraph& graph, int index) {
    const AnimatorParam& parameter = at(graph.data().parameters, index);
    float value = graph.player.value(parameter);
    if (parameter.type == AnimatorParamType::Trigger) return drawTriggerButton(graph, parameter.name);
    if (parameter.type == AnimatorParamType::Float) {
        const auto [least, most] = comparedRange(graph.data(), parameter);
        ImGui::SetNextItemWidth(px(112));
        if (valueSlider(value, least, most)) graph.player.set(parameter, value);
        ImGui::SameLine();
        inlineLabel("default", -FLT_MIN);
        if (float start = parameter.defaultValue; numberField("##default", start))
            graph.edit("Set default", setParameterDefault, index, start);
        return;
    }
    const float left = ImGui::GetCursorPosX();
    if (bool on = value != 0; ImGui::Checkbox(on ? "true###value" : "false###value", &on))
        graph.player.set(parameter, on ? 1.f : 0.f);
    ImGui::SameLine(left + px(112) + ImGui::GetStyle().ItemSpacing.x);
    inlineLabel("default");
    if (bool start = parameter.defaultValue != 0; ImGui::Checkbox("##default", &start))
        graph.edit("Set default", setParameterDefault, index, start ? 1.f : 0.f);
}

void drawParameter(ControllerGraph& graph, int index) {
    const std::vector<std::string> types{"float", "bool", "trigger"};
    const AnimatorParam& parameter = at(graph.data().parameters, index);
    const IdScope scope{index};
    if (index == count(graph.data().parameters) - 1 && graph.edit.empty() &&
        std::exchange(graph.namingParameter, false)) {
        ImGui::SetKeyboardFocusHere();
        ImGui::SetScrollHereY();
    }
    ImGui::SetNextItemWidth(px(112));
    if (std::string name = parameter.name; textField("##name", name, "name", ImGuiInputTextFlags_AutoSelectAll))
        graph.edit("Rename parameter", renameParameter, index, name);
    ImGui::SameLine();
    fillBefore(1);
    if (const auto type = choose("##type", at(types, static_cast<int>(parameter.type)), types))
        graph.edit("Change type", setParameterType, index, static_cast<AnimatorParamType>(*type));
    if (removeButton("Remove it, and the conditions on it")) graph.edit("Remove parameter", removeParameter, index);
    drawLiveValue(graph, index);
    sectionBreak();
}

} // namespace

void ControllerGraph::drawInputs() {
    if (headingWithAdd("Parameters", "Add a parameter")) ImGui::OpenPopup("add");
    if (ImGui::BeginPopup("add")) {
        for (const NewParameter& choice : newParameters) {
            if (!ImGui::MenuItem(choice.label)) continue;
            edit("Add parameter", addParameter, std::string{choice.name}, choice.type);
            namingParameter = true;
        }
        ImGui::EndPopup();
    }
    if (data().parameters.empty()) note("The game sets parameters, such as speed or jump, and transitions test them.");
    for (int index = 0; index < count(data().parameters); ++index) drawParameter(*this, index);
}

} // namespace kineo::editor
