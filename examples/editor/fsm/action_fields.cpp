// A state's three actions, each with the fields that suit its argument.
#include "editor/fsm/machine_graph.hpp"

namespace kineo::editor {
namespace {

/// A clip is carried over to another action that takes one. Any other argument is dropped.
void changeAction(MachineAction& action, const std::string& name) {
    if (name == action.name) return;
    const MachineAction before = std::exchange(action, {.name = name, .extra = action.extra});
    const ArgumentKind kind = argumentKindOf(action);
    if (kind == ArgumentKind::Property) action.arg = "Sprite.color.a=1";
    if (kind == argumentKindOf(before)) {
        action.arg = before.arg;
        action.params = before.params;
    }
}

void drawActionChoice(const MachineDef& machine, MachineAction& action) {
    if (!ImGui::BeginCombo("##action", action.name.empty() ? "Nothing" : action.name.c_str(),
                           ImGuiComboFlags_HeightLarge))
        return;
    if (ImGui::MenuItem("Nothing")) changeAction(action, "");
    for (const BuiltinAction& builtin : builtinActions) {
        if (ImGui::MenuItem(builtin.name, builtin.about)) changeAction(action, builtin.name);
    }
    std::set<std::string> others;
    for (const MachineState& state : machine.states) {
        for (const Hook& hook : hooks) {
            if (argumentKindOf(state.*hook.action) == ArgumentKind::Free) others.insert((state.*hook.action).name);
        }
    }
    for (const std::string& name : others) {
        if (ImGui::MenuItem(name.c_str(), "The game's own")) changeAction(action, name);
    }
    ImGui::SetNextItemWidth(px(320));
    if (std::string typed;
        textField("##other", typed, "or type one of the game's, then Enter", ImGuiInputTextFlags_EnterReturnsTrue)) {
        changeAction(action, typed);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
}

/// A file may give the path and the value by name. An edit writes them as one argument.
void drawPropertyFields(const MachinePlayer& player, MachineAction& action) {
    const std::size_t sign = std::min<std::size_t>(action.arg.find('='), action.arg.size());
    std::string property = action.arg.substr(0, sign);
    std::string value = action.arg.substr(std::min<std::size_t>(sign + 1, action.arg.size()));
    if (action.params.contains("path")) property = action.params["path"].text();
    if (action.params.contains("value")) value = valueText(action.params["value"]);
    row("  Property");
    bool changed = suggestingField("##property", property, "such as Sprite.color.a", player.properties());
    row("  Value");
    changed |= textField("##value", value, "a number", ImGuiInputTextFlags_AutoSelectAll);
    if (changed) action = {.name = action.name, .arg = property + '=' + value, .extra = action.extra};
}

void drawNamedParameters(std::map<std::string, MachineValue>& parameters) {
    std::map<std::string, MachineValue> edited = parameters;
    for (const auto& [name, value] : parameters) {
        const IdScope scope{name.c_str()};
        row(("  " + name).c_str());
        fillBefore(1);
        if (std::string text = valueText(value); textField("##value", text, "value", ImGuiInputTextFlags_AutoSelectAll))
            edited[name] = parseValue(text);
        if (removeButton("Remove the parameter")) edited.erase(name);
    }
    row("");
    if (std::string name; textField("##new", name, "add a parameter by name", ImGuiInputTextFlags_EnterReturnsTrue))
        edited.try_emplace(name, 0);
    tooltip("Type its name, then Enter. Parameters by name take the place of the argument.");
    parameters = std::move(edited);
}

} // namespace

void MachineGraph::drawStateFields(int node) {
    for (int hook = 0; hook < static_cast<int>(std::size(hooks)); ++hook) {
        const IdScope scope{hook};
        const MachineAction& original = at(data().states, node).*at(hooks, hook).action;
        MachineAction action = original;
        row(at(hooks, hook).label);
        drawActionChoice(data(), action);
        switch (argumentKindOf(action)) {
        case ArgumentKind::None: break;
        case ArgumentKind::ClipName:
            row("  Clip");
            action.arg = chooseClip(*this, clipName(action.arg)).value_or(action.arg);
            break;
        case ArgumentKind::TimelineName:
            row("  Timeline");
            textField("##timeline", action.arg, "the entity's own");
            break;
        case ArgumentKind::Property: drawPropertyFields(player, action); break;
        case ArgumentKind::Free:
            row("  Argument");
            textField("##argument", action.arg, "none");
            drawNamedParameters(action.params);
            break;
        }
        if (action != original) edit("Edit action", setAction, node, hook, action);
    }
}

} // namespace kineo::editor
