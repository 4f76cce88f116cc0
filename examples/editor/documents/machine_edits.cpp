#include "editor/documents/machine_edits.hpp"

#include <cmath>
#include <cstdio>

namespace kineo::editor {
namespace {

bool comparesValues(const MachineGuard& guard) {
    return guard.op != GuardOp::Truthy && guard.op != GuardOp::Falsy;
}

MachineInput& inputFor(std::vector<MachineInput>& inputs, const MachineInput& wanted) {
    for (MachineInput& input : inputs) {
        if (input.name == wanted.name && (input.kind == wanted.kind || (input.isValue() && wanted.isValue())))
            return input;
    }
    return inputs.emplace_back(wanted);
}

/// A key is a flag until some guard compares it with a number or a text.
void addGuardInput(std::vector<MachineInput>& inputs, const MachineGuard& guard) {
    MachineInput& input = inputFor(inputs, {guard.key, MachineInput::Kind::Flag});
    const bool ordering = comparesValues(guard) && guard.op != GuardOp::Eq && guard.op != GuardOp::Neq;
    if (ordering || (comparesValues(guard) && guard.value.type() == MachineValue::Type::Number)) {
        const auto number = static_cast<float>(std::isnan(guard.value.number()) ? 0 : guard.value.number());
        input.kind = MachineInput::Kind::Number;
        input.least = std::min<float>(input.least, guard.op == GuardOp::Lt && number == 0 ? -0.5f : number);
        input.most = std::max<float>(input.most, number);
    } else if (comparesValues(guard) && guard.value.type() == MachineValue::Type::Text) {
        input.kind = MachineInput::Kind::Text;
    }
}

} // namespace

ArgumentKind argumentKindOf(const MachineAction& action) {
    for (const BuiltinAction& builtin : builtinActions) {
        if (action.name == builtin.name) return builtin.argument;
    }
    return action.name.empty() ? ArgumentKind::None : ArgumentKind::Free;
}

bool isGameCondition(const std::string& name) {
    return !name.empty() &&
           std::find(builtinConditions.begin(), builtinConditions.end(), name) == builtinConditions.end();
}

std::string clipOf(const MachineState& state) {
    for (const MachineAction* action : {&state.onUpdate, &state.onEnter}) {
        if (argumentKindOf(*action) == ArgumentKind::ClipName && !action->arg.empty()) return action->arg;
    }
    return {};
}

std::vector<std::string> clipNamesOf(const MachineDef& machine) {
    std::vector<std::string> names;
    for (const MachineState& state : machine.states) {
        for (const Hook& hook : hooks) {
            const MachineAction& action = state.*hook.action;
            if (argumentKindOf(action) == ArgumentKind::ClipName && !action.arg.empty()) names.push_back(action.arg);
        }
    }
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

Result<void> addClipState(MachineDef& machine, const std::string& name, const std::string& clip,
                          std::optional<Vec2> place) {
    return addState(machine, {}, {.name = name, .onEnter = {playAction, clip}, .position = place});
}

Result<void> setAction(MachineDef& machine, int state, int hook, const MachineAction& action) {
    return withState(machine, {{}, state}, [&](const Machine<MachineDef>&, MachineState& edited) -> Result<void> {
        if (action.params.contains("")) return Error{"A parameter needs a name."};
        edited.*at(hooks, hook).action = action.name.empty() ? MachineAction{} : action;
        return {};
    });
}

Result<void> addMachineTransition(MachineDef& machine, int from, int to, bool atEnd) {
    if (!has(machine.states, from) || !has(machine.states, to)) return Error{"A transition needs a state at each end."};
    at(machine.states, from)
        .transitions.push_back({.to = at(machine.states, to).name, .condition = atEnd ? finishedCondition : ""});
    return {};
}

Result<void> updateMachineTransition(MachineDef& machine, int from, int index, const MachineTransition& values) {
    if (indexOfName(machine.states, values.to) < 0) return Error{"There is no state called " + values.to + '.'};
    for (const MachineGuard& guard : values.guards) {
        if (guard.key.empty()) return Error{"A test needs the name of a value."};
        if (comparesValues(guard) && guard.value.type() == MachineValue::Type::None)
            return Error{"A test needs something to compare with."};
    }
    return withTransitions(machine, {{}, from}, index, [&](auto& list) { at(list, index) = values; });
}

MachineValue parseValue(const std::string& text) {
    if (text == "true" || text == "false") return text == "true";
    if (text.size() > 1 && text.front() == '"' && text.back() == '"') return text.substr(1, text.size() - 2);
    const double number = MachineValue{text}.number();
    return !text.empty() && std::isfinite(number) ? MachineValue{number} : MachineValue{text};
}

std::string valueText(const MachineValue& value) {
    if (value.type() == MachineValue::Type::None) return "";
    if (value.type() == MachineValue::Type::Bool) return value.truthy() ? "true" : "false";
    if (value.type() == MachineValue::Type::Text)
        return parseValue(value.text()) == value ? value.text() : '"' + value.text() + '"';
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.15g", value.number());
    return digits;
}

std::vector<MachineInput> inputsOf(const MachineDef& machine) {
    std::vector<MachineInput> inputs;
    for (const MachineState& state : machine.states) {
        for (const MachineTransition& transition : state.transitions) {
            if (!transition.trigger.empty()) inputFor(inputs, {transition.trigger, MachineInput::Kind::Trigger});
            if (isGameCondition(transition.condition))
                inputFor(inputs, {transition.condition, MachineInput::Kind::Condition});
            for (const MachineGuard& guard : transition.guards) addGuardInput(inputs, guard);
        }
    }
    return inputs;
}

} // namespace kineo::editor
