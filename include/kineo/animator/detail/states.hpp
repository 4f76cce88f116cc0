// What the code that walks a controller shares.
#pragma once

#include <kineo/animator/controller.hpp>
#include <kineo/core/detail/text.hpp>

#include <cstdint>
#include <string>
#include <variant>

namespace kineo {
namespace detail {

inline const AnimatorSubMachine* machineOf(const AnimatorState& state) {
    return std::get_if<AnimatorSubMachine>(&state.motion);
}

inline std::string statePath(const std::string& path, const std::string& name) {
    return path.empty() ? name : path + STATE_PATH_SEP + name;
}

/// Calls `visit(name)` for each clip that a motion names. That is const if the motion is.
void eachClipOf(auto& motion, auto visit) {
    if (auto* single = std::get_if<AnimatorClip>(&motion)) visit(single->clip);
    if (auto* blend = std::get_if<AnimatorBlend1D>(&motion)) {
        for (auto& stop : blend->thresholds) visit(stop.clip);
    }
    if (auto* blend = std::get_if<AnimatorDirectionalBlend>(&motion)) {
        for (auto& direction : blend->directions) visit(direction.clip);
    }
    if (auto* random = std::get_if<AnimatorRandom>(&motion)) {
        for (auto& choice : random->choices) visit(choice.clip);
    }
}

/// Any operator but `Trigger`.
constexpr bool compare(AnimatorOp op, float param, float value) {
    switch (op) {
    case AnimatorOp::Gt: return param > value;
    case AnimatorOp::Lt: return param < value;
    case AnimatorOp::Eq: return param == value;
    case AnimatorOp::Neq: return param != value;
    case AnimatorOp::True: return param != 0;
    default: return param == 0;
    }
}

inline std::string typeText(AnimatorParamType type) {
    return std::string{wordAt(enumNames(type), static_cast<std::uint64_t>(type))};
}

} // namespace detail
} // namespace kineo
