#include "editor/documents/parameter_edits.hpp"

namespace kineo::editor {
namespace {

Error noSuchParameter() {
    return {"There is no such parameter."};
}

void renameInStates(Controller& controller, const std::string& from, const std::string& to) {
    const auto rename = [&](std::string& name) {
        if (name == from) name = to;
    };
    eachMachine(controller, [&](const Machine<Controller>& machine) {
        for (AnimatorState& state : machine.states) {
            if (!state.speedParameter.empty()) rename(state.speedParameter);
            if (auto* blend = std::get_if<AnimatorBlend1D>(&state.motion)) rename(blend->parameter);
            if (auto* blend = std::get_if<AnimatorDirectionalBlend>(&state.motion)) {
                rename(blend->parameterX);
                rename(blend->parameterY);
            }
        }
    });
}

} // namespace

Result<void> addParameter(Controller& controller, const std::string& name, AnimatorParamType type) {
    if (name.empty()) return Error{"A parameter needs a name."};
    controller.parameters.push_back({freeNameAmong(controller.parameters, name), type});
    return {};
}

Result<void> renameParameter(Controller& controller, int index, const std::string& name) {
    if (!has(controller.parameters, index)) return noSuchParameter();
    const std::string old = at(controller.parameters, index).name;
    if (name == old) return {};
    if (name.empty()) return Error{"A parameter needs a name."};
    if (indexOfName(controller.parameters, name) >= 0)
        return Error{"There is already a parameter called " + name + '.'};
    at(controller.parameters, index).name = name;
    if (indexOfName(controller.parameters, old) >= 0) return {}; // A namesake keeps the references.
    eachCondition(controller, [&](AnimatorCondition& condition) {
        if (condition.param == old) condition.param = name;
    });
    renameInStates(controller, old, name);
    return {};
}

Result<void> setParameterType(Controller& controller, int index, AnimatorParamType type) {
    if (!has(controller.parameters, index)) return noSuchParameter();
    AnimatorParam& parameter = at(controller.parameters, index);
    if (parameter.type == type) return {};
    parameter.type = type;
    parameter.defaultValue = 0;
    eachCondition(controller, [&](AnimatorCondition& condition) {
        if (condition.param == parameter.name) aimCondition(condition, parameter);
    });
    return {};
}

Result<void> setParameterDefault(Controller& controller, int index, float value) {
    if (!has(controller.parameters, index)) return noSuchParameter();
    AnimatorParam& parameter = at(controller.parameters, index);
    if (parameter.type == AnimatorParamType::Trigger) return Error{"A trigger always starts clear."};
    parameter.defaultValue = parameter.type == AnimatorParamType::Bool && value != 0 ? 1 : value;
    return {};
}

Result<void> removeParameter(Controller& controller, int index) {
    if (!has(controller.parameters, index)) return noSuchParameter();
    const std::string name = at(controller.parameters, index).name;
    eraseAt(controller.parameters, index);
    if (indexOfName(controller.parameters, name) >= 0) return {};
    eachTransition(controller, [&](AnimatorTransition& transition) {
        std::erase_if(transition.conditions,
                      [&](const AnimatorCondition& condition) { return condition.param == name; });
    });
    renameInStates(controller, name, "");
    return {};
}

std::vector<AnimatorOp> operatorsFor(AnimatorParamType type) {
    if (type == AnimatorParamType::Trigger) return {AnimatorOp::Trigger};
    if (type == AnimatorParamType::Bool) return {AnimatorOp::True, AnimatorOp::False};
    return {AnimatorOp::Gt, AnimatorOp::Lt, AnimatorOp::Eq, AnimatorOp::Neq};
}

void aimCondition(AnimatorCondition& condition, const AnimatorParam& parameter) {
    const std::vector<AnimatorOp> fitting = operatorsFor(parameter.type);
    condition.param = parameter.name;
    if (std::find(fitting.begin(), fitting.end(), condition.op) != fitting.end()) return;
    condition.op = fitting.front();
    condition.value = 0;
}

} // namespace kineo::editor
