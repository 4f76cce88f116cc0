// What holds a state machine's transition back, and the panel that sets those things for the preview.
#include "editor/fsm/machine_graph.hpp"

namespace kineo::editor {
namespace {

template <class Wanted> std::vector<std::string> inputNames(const MachineDef& machine, const Wanted& wanted) {
    std::vector<MachineInput> inputs = inputsOf(machine);
    std::erase_if(inputs, [&](const MachineInput& input) { return !wanted(input); });
    return namesOf(inputs);
}

/// Returns true if it is to be removed.
bool drawGuard(MachineGuard& guard) {
    constexpr int operators = static_cast<int>(GuardOp::Falsy) + 1;
    std::vector<std::string> texts(operators);
    for (int index = 0; index < operators; ++index) at(texts, index) = operatorText(static_cast<GuardOp>(index));
    const auto compares = [&] { return guard.op != GuardOp::Truthy && guard.op != GuardOp::Falsy; };

    ImGui::SetNextItemWidth(px(104));
    textField("##key", guard.key, "name", ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    fillBefore(1);
    if (compares()) ImGui::SetNextItemWidth(px(62));
    if (const auto chosen = choose("##operator", operatorText(guard.op), texts)) {
        guard.op = static_cast<GuardOp>(*chosen);
        guard.value = !compares() ? MachineValue{} : guard.value == MachineValue{} ? MachineValue{0} : guard.value;
    }
    if (compares()) {
        ImGui::SameLine();
        fillBefore(1);
        if (std::string text = valueText(guard.value);
            textField("##value", text, "", ImGuiInputTextFlags_AutoSelectAll))
            guard.value = parseValue(text);
        tooltip("A number, true, false or a text");
    }
    return removeButton("Remove the test");
}

MachineGuard guardOn(const MachineInput& input) {
    if (input.kind == MachineInput::Kind::Flag) return {input.name, GuardOp::Truthy};
    if (input.kind == MachineInput::Kind::Text) return {input.name, GuardOp::Eq, "text"};
    return {input.name, GuardOp::Gt, 0};
}

/// Offers each value that the machine tests already, and a new one of each type.
void drawNewGuardMenu(const MachineDef& machine, std::vector<MachineGuard>& guards) {
    const std::vector<MachineInput> inputs = inputsOf(machine);
    for (const MachineInput& input : inputs) {
        if (input.isValue() && ImGui::MenuItem(input.name.c_str())) guards.push_back(guardOn(input));
    }
    const auto offer = [&](const char* label, const char* name, MachineInput::Kind kind) {
        if (ImGui::MenuItem(label)) guards.push_back(guardOn({freeNameAmong(inputs, name), kind}));
    };
    offer("New number", "speed", MachineInput::Kind::Number);
    offer("New flag: on or off", "grounded", MachineInput::Kind::Flag);
    offer("New text", "weapon", MachineInput::Kind::Text);
}

void drawInput(MachineGraph& graph, const MachineInput& input) {
    const MachineValue value = graph.player.value(input);
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(input.name.c_str());
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max<float>(ImGui::GetCursorPosX(), left + px(104)));
    fillBefore(0);
    if (input.kind == MachineInput::Kind::Trigger) {
        drawTriggerButton(graph, input.name);
    } else if (input.kind == MachineInput::Kind::Number) {
        float number = value.truthy() ? static_cast<float>(value.number()) : 0;
        // By way of its text, 0.1f becomes the 0.1 that a test compares with.
        if (valueSlider(number, input.least, input.most)) graph.player.set(input, parseValue(numberText(number)));
    } else if (input.kind == MachineInput::Kind::Text) {
        if (std::string text = value.text(); textField("##text", text, "text")) graph.player.set(input, text);
    } else if (bool on = value.truthy(); ImGui::Checkbox(on ? "true###flag" : "false###flag", &on)) {
        graph.player.set(input, on);
    }
}

} // namespace

void MachineGraph::drawInputs() {
    heading("Inputs");
    const std::vector<MachineInput> inputs = inputsOf(data());
    for (int index = 0; index < count(inputs); ++index) {
        const IdScope scope{index};
        drawInput(*this, at(inputs, index));
    }
    note(inputs.empty() ? "The triggers and values that the transitions test will show here, to steer the preview."
                        : "These steer the preview only. A game sets them with setTrigger and setValue.");
}

void MachineGraph::drawTransitionFields(int node, int index) {
    using Kind = MachineInput::Kind;
    const MachineTransition& original = at(at(data().states, node).transitions, index);
    MachineTransition transition = original;
    row("Trigger");
    suggestingField("##trigger", transition.trigger, "none, or such as attack",
                    inputNames(data(), [](const MachineInput& input) { return input.kind == Kind::Trigger; }));
    std::vector<std::string> conditions =
        inputNames(data(), [](const MachineInput& input) { return input.kind == Kind::Condition; });
    conditions.insert(conditions.begin(), builtinConditions.begin(), builtinConditions.end());
    row("Condition");
    suggestingField("##condition", transition.condition, "none", conditions);

    sectionBreak();
    if (headingWithAdd("Tests of values", "Add a test, such as speed > 0")) ImGui::OpenPopup("guard");
    if (ImGui::BeginPopup("guard")) {
        drawNewGuardMenu(data(), transition.guards);
        ImGui::EndPopup();
    }
    editEach(transition.guards, drawGuard);
    note("The trigger, the condition and every test must hold.");
    if (transition != original) edit("Edit transition", updateMachineTransition, node, index, transition);
}

} // namespace kineo::editor
