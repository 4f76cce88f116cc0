// A flat state machine as plain data. Nothing here needs a registry.
//
// Each `extra` is the text of a JSON object with the keys of a file that Kineo does not know, kept for the next save.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/fsm/value.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kineo {

/// A call of a registered action.
struct MachineAction {
    std::string name{};                           ///< Empty: no action.
    std::string arg{};                            ///< Split into the action's parameters, if it declares any.
    std::map<std::string, MachineValue> params{}; ///< If there are any, they win over `arg`.
    std::string extra{};

    bool operator==(const MachineAction&) const = default;
};

/// `Eq` and `Neq` convert nothing; the four orderings compare as numbers; the last two ignore the guard's value.
enum class GuardOp : std::uint8_t { Eq, Neq, Lt, Le, Gt, Ge, Truthy, Falsy };

/// A test of one value on the entity's blackboard.
struct MachineGuard {
    std::string key{};
    GuardOp op = GuardOp::Truthy;
    MachineValue value{};
    std::string extra{};

    bool operator==(const MachineGuard&) const = default;
};

/// Taken when its trigger, its condition and its guards hold, tested in that order. With none, it is always taken.
struct MachineTransition {
    std::string to{};
    std::string trigger{};   ///< Taking the transition clears it.
    std::string condition{}; ///< The name of a registered condition.
    std::vector<MachineGuard> guards{};
    std::string extra{};

    bool operator==(const MachineTransition&) const = default;
};

/// The actions of one state, and its ways out. Its name is unlike the others'.
struct MachineState {
    std::string name{};
    MachineAction onEnter{};
    MachineAction onUpdate{}; ///< Runs in each update that takes no transition.
    MachineAction onExit{};
    std::vector<MachineTransition> transitions{}; ///< Tried in order.
    std::optional<Vec2> position{};               ///< Where an editor draws it.
    std::string extra{};

    bool operator==(const MachineState&) const = default;
};

/// A machine that starts in the state `initial`. `registerMachine` copies it.
struct MachineDef {
    std::string initial{};
    std::vector<MachineState> states{};
    std::string extra{};

    bool operator==(const MachineDef&) const = default;
};

/// What `registerMachine` checks, apart from its actions and conditions. The error names the state and the first fault.
KINEO_DETAIL_API Result<void> validateMachine(const MachineDef& machine);

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/fsm/detail/machine_check.hpp>
#endif
