#include "editor/animator/controller_graph.hpp"
#include "editor/documents/parameter_edits.hpp"

namespace kineo::editor {
namespace {

/// Returns true if it is to be removed.
bool drawCondition(const Controller& controller, AnimatorCondition& condition) {
    ImGui::SetNextItemWidth(px(116));
    if (const auto chosen = choose("##parameter", condition.param, namesOf(controller.parameters)))
        aimCondition(condition, at(controller.parameters, *chosen));
    const int parameter = indexOfName(controller.parameters, condition.param);
    const AnimatorParamType type = parameter < 0 ? AnimatorParamType::Float : at(controller.parameters, parameter).type;
    const std::vector<AnimatorOp> operators = operatorsFor(type);
    std::vector<std::string> texts(operators.size());
    std::transform(operators.begin(), operators.end(), texts.begin(), [](AnimatorOp op) { return operatorText(op); });
    ImGui::SameLine();
    fillBefore(1);
    if (type == AnimatorParamType::Float) ImGui::SetNextItemWidth(px(62));
    if (const auto chosen = choose("##operator", operatorText(condition.op), texts))
        condition.op = at(operators, *chosen);
    if (type == AnimatorParamType::Float) {
        ImGui::SameLine();
        fillBefore(1);
        numberField("##value", condition.value);
    }
    return removeButton("Remove the condition");
}

/// Offers each parameter, and a new one of each type.
void drawNewConditionMenu(ControllerGraph& graph, int node, int index) {
    const std::vector<AnimatorParam>& parameters = graph.data().parameters;
    for (const AnimatorParam& parameter : parameters) {
        const IdScope scope{parameter.name.c_str()};
        if (ImGui::MenuItem(parameter.name.c_str()))
            graph.edit("Add condition", addCondition, graph.ref(node), index, parameter);
    }
    if (!parameters.empty()) ImGui::Separator();
    for (const NewParameter& choice : newParameters) {
        if (!ImGui::MenuItem(choice.label)) continue;
        const AnimatorParam parameter{freeNameAmong(parameters, choice.name), choice.type};
        graph.edit("Add condition", addCondition, graph.ref(node), index, parameter);
        graph.namingParameter = true;
    }
}

void drawWindow(std::optional<FrameWindow>& window) {
    if (bool limited = window.has_value(); ImGui::Checkbox("Only in frames", &limited))
        window = limited ? std::optional{FrameWindow{}} : std::nullopt;
    tooltip("A cancel window: the frame on show must be in this range.");
    if (!window) return;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(46));
    if (integerField("##first", window->first, 0, 65'534, false))
        window->last = std::max<int>(window->first, window->last);
    ImGui::SameLine();
    inlineLabel("to", px(46));
    integerField("##last", window->last, window->first, 65'534, false);
}

} // namespace

void ControllerGraph::drawTransitionFields(int node, int index) {
    const AnimatorTransition& original = at(machine().transitionsFrom(node), index);
    AnimatorTransition transition = original;
    row("Fade");
    if (std::optional fade = transition.fade == Time{} ? std::nullopt : std::optional{transition.fade};
        durationField("##fade", fade, "0 ms", 0))
        transition.fade = fade.value_or(Time{});
    tooltip("Milliseconds over which a rig blends into the new state. Clips of frames switch at once.");
    ImGui::Checkbox("Wait for the clip's end (exit time)", &transition.hasExitTime);
    if (transition.hasExitTime) {
        ImGui::Checkbox("Carry the time left over", &transition.carryTime);
        tooltip("The new state starts that far in, so that a chain of states keeps its pace at any frame rate.");
    }
    drawWindow(transition.window);

    sectionBreak();
    if (headingWithAdd("Conditions", "Add a condition")) ImGui::OpenPopup("condition");
    if (ImGui::BeginPopup("condition")) {
        drawNewConditionMenu(*this, node, index);
        ImGui::EndPopup();
    }
    editEach(transition.conditions, [&](AnimatorCondition& condition) { return drawCondition(data(), condition); });
    if (transition.conditions.size() != 1) note(transition.conditions.empty() ? "None yet." : "All of them must hold.");
    if (transition != original) edit("Edit transition", updateTransition, ref(node), index, transition);
}

} // namespace kineo::editor
