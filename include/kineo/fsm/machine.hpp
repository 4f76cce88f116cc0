// A flat state machine as plain data. Nothing here needs a registry.
//
// Each `extra` is the text of a JSON object with the keys of a file that Kineo does not know, kept for the next save.
#pragma once

#include <kineo/core/detail/asset_check.hpp>
#include <kineo/core/error.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/fsm/value.hpp>

#include <map>
#include <optional>
#include <set>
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

namespace detail {

inline bool guardHolds(GuardOp op, const MachineValue& actual, const MachineValue& wanted) {
    switch (op) {
    case GuardOp::Eq: return actual == wanted;
    case GuardOp::Neq: return !(actual == wanted);
    case GuardOp::Lt: return actual.number() < wanted.number();
    case GuardOp::Le: return actual.number() <= wanted.number();
    case GuardOp::Gt: return actual.number() > wanted.number();
    case GuardOp::Ge: return actual.number() >= wanted.number();
    case GuardOp::Truthy: return actual.truthy();
    case GuardOp::Falsy: return !actual.truthy();
    }
    return false;
}

/// What is wrong with a guard, or null.
inline const char* guardFault(const MachineGuard& guard) {
    if (guard.key.empty()) return "needs a key";
    const bool compares = guard.op != GuardOp::Truthy && guard.op != GuardOp::Falsy;
    if (compares && guard.value.type() == MachineValue::Type::None) return "needs a value to compare with";
    return nullptr;
}

} // namespace detail

/// What `registerMachine` checks, apart from its actions and conditions. The error names the state and the first fault.
template <class = void> Result<void> validateMachine(const MachineDef& machine) {
    detail::AssetCheck check{"state"};
    std::set<std::string_view> states;
    std::set<Name> hashes;
    check.each("states", machine.states,
               [&](const MachineState& state) { check.require(!state.name.empty(), "it needs a name"); });
    for (const MachineState& state : machine.states) {
        check.part = state.name;
        states.insert(state.name);
        if (!check.require(hashes.insert(state.name).second, "another state has that name, or its hash")) break;
    }
    check.part.clear();
    if (!states.contains(machine.initial)) check.unknown("initial: unknown state", machine.initial, states);
    for (const MachineState& state : machine.states) {
        if (!check.faults.empty()) break;
        check.part = state.name;
        for (const MachineTransition& transition : state.transitions) {
            if (!states.contains(transition.to))
                check.unknown("a transition goes to unknown state", transition.to, states);
            for (const MachineGuard& guard : transition.guards) {
                if (const char* what = detail::guardFault(guard))
                    check.fault("guard " + detail::quote(guard.key) + " on the way to " + detail::quote(transition.to) +
                                ' ' + what);
            }
        }
    }
    return check.result();
}

} // namespace kineo
