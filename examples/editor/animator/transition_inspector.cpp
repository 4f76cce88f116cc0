#include "editor/animator/graph.hpp"
#include "editor/documents/parameter_edits.hpp"

namespace kineo::editor {
namespace {

/// Buttons that move a transition up or down its list. Returns its new index.
int drawOrderButtons(Graph& graph, int node, int index) {
    int newIndex = index;
    if (iconButton(Icon::Up, "Try it earlier", index > 0)) --newIndex;
    ImGui::SameLine(0, 0);
    if (iconButton(Icon::Down, "Try it later", index + 1 < count(graph.machine().transitionsFrom(node)))) ++newIndex;
    if (newIndex != index) graph.edit("Reorder transitions", moveTransition, graph.ref(node), index, newIndex);
    return newIndex;
}

/// Returns true if it is to be removed.
bool drawCondition(const Controller& controller, AnimatorCondition& condition) {
    ImGui::SetNextItemWidth(px(116));
    if (const auto chosen = choose("##parameter", condition.param, namesOf(controller.parameters)))
        aimCondition(condition, at(controller.parameters, *chosen));
    const int parameter = indexOfName(controller.parameters, condition.param);
    const AnimatorParamType type = parameter < 0 ? AnimatorParamType::Float : at(controller.parameters, parameter).type;
    const std::vector<AnimatorOp> operators = operatorsFor(type);
    std::vector<std::string> texts(operators.size());
    std::transform(operators.begin(), operators.end(), texts.begin(), operatorText);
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
void drawNewConditionMenu(Graph& graph, int node, int index) {
    const std::vector<AnimatorParam>& parameters = graph.controller().parameters;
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

void drawTransitionList(Graph& graph, int node) {
    const std::vector<AnimatorTransition>& transitions = graph.machine().transitionsFrom(node);
    if (headingWithAdd("Transitions", "Add a transition")) ImGui::OpenPopup("target");
    if (ImGui::BeginPopup("target")) {
        drawTargetMenu(graph, node);
        ImGui::EndPopup();
    }
    if (transitions.empty()) note("Drag from the node's dot to a state to make one.");
    for (int index = 0; index < count(transitions); ++index) {
        const IdScope scope{index};
        const std::string text = at(transitions, index).to + ": " + describe(at(transitions, index));
        ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, ImVec2{0, 0.5f});
        if (ImGui::Button(text.c_str(), {-3 * ImGui::GetFrameHeight() - px(12), 0})) graph.select(node, index);
        ImGui::PopStyleVar();
        ImGui::SameLine();
        drawOrderButtons(graph, node, index);
        if (removeButton("Remove the transition"))
            graph.edit("Delete transition", removeTransition, graph.ref(node), index);
    }
}

void drawTransitionInspector(Graph& graph, int node, int index) {
    const std::vector<AnimatorTransition>& transitions = graph.machine().transitionsFrom(node);
    AnimatorTransition transition = at(transitions, index);
    heading("Transition");
    row("From");
    if (ImGui::Button(graph.nodeName(node).c_str())) graph.select(node);
    row("To");
    if (const auto target = choose("##to", transition.to, namesOf(graph.machine().states)))
        transition.to = graph.nodeName(*target);
    row("Order");
    ImGui::Text("%d of %d", index + 1, count(transitions));
    ImGui::SameLine();
    if (const int newIndex = drawOrderButtons(graph, node, index); newIndex != index) graph.select(node, newIndex);
    ImGui::Checkbox("Wait for the clip's end (exit time)", &transition.hasExitTime);
    drawWindow(transition.window);

    sectionBreak();
    if (headingWithAdd("Conditions", "Add a condition")) ImGui::OpenPopup("condition");
    if (ImGui::BeginPopup("condition")) {
        drawNewConditionMenu(graph, node, index);
        ImGui::EndPopup();
    }
    editEach(transition.conditions,
             [&](AnimatorCondition& condition) { return drawCondition(graph.controller(), condition); });
    if (transition.conditions.size() != 1) note(transition.conditions.empty() ? "None yet." : "All of them must hold.");
    if (transition != at(transitions, index))
        graph.edit("Edit transition", updateTransition, graph.ref(node), index, transition);

    sectionBreak();
    if (ImGui::Button("Delete transition")) graph.removeSelection();
}

void drawTargetMenu(Graph& graph, int from) {
    if (graph.machine().states.empty()) ImGui::TextDisabled("There are no states yet.");
    for (int target = 0; target < count(graph.machine().states); ++target) {
        const IdScope scope{target};
        if (ImGui::MenuItem(graph.nodeName(target).c_str())) graph.connect(from, target);
    }
}

} // namespace kineo::editor
