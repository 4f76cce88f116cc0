// The commands that edit a controller's parameters. Each keeps the conditions and blends that use them right.
#pragma once

#include "editor/documents/machine.hpp"

#include <kineo/core/error.hpp>

namespace kineo::editor {

/// Adds it at the end, under a free name like `name`.
Result<void> addParameter(Controller& controller, const std::string& name, AnimatorParamType type);

/// Refuses an empty name, and another parameter's.
Result<void> renameParameter(Controller& controller, int index, const std::string& name);

/// Conditions on it get an operator that fits the new type.
Result<void> setParameterType(Controller& controller, int index, AnimatorParamType type);

Result<void> setParameterDefault(Controller& controller, int index, float value);

/// Also removes the conditions on it. A blend that used it is left with no parameter.
Result<void> removeParameter(Controller& controller, int index);

/// The operators that a condition on such a parameter can have. The first is the usual one.
std::vector<AnimatorOp> operatorsFor(AnimatorParamType type);

/// Points a condition at a parameter, and keeps its operator if that fits.
void aimCondition(AnimatorCondition& condition, const AnimatorParam& parameter);

} // namespace kineo::editor
