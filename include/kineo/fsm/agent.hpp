#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/ecs/detail/name_map.hpp>
#include <kineo/fsm/value.hpp>

#include <cstdint>

namespace kineo {
namespace detail {

/// The state is held by name, so it survives the replacement of its machine.
struct MachineCursor {
    Name machine{}; ///< What `state` belongs to. It lags behind an assignment.
    Name state{};   ///< Empty until one has been entered.
    std::uint32_t stateHint = 0;
};

/// An entity's triggers and values. It is added when the first is set, and outlasts any agent.
struct Blackboard {
    NameMap<bool> triggers{};
    NameMap<MachineValue> values{};

    friend void visitFields(const Blackboard& board, auto& field) {
        field("triggers", board.triggers);
        field("values", board.values);
    }
};

} // namespace detail

/// Runs a registered state machine on its entity.
struct StateMachineAgent {
    Name fsm{};          ///< Assigning another starts it afresh, with no `onExit` and the same blackboard.
    bool enabled = true; ///< False freezes it.
    detail::MachineCursor internal{};
};

/// An agent has entered a state. `anim.textOf` spells the names.
template <class Id> struct MachineChange {
    Id entity{};
    Name from{}; ///< Empty as the machine starts.
    Name to{};
};

void visitFields(const StateMachineAgent& agent, auto& field) {
    field("fsm", agent.fsm);
    field("enabled", agent.enabled);
    field("runningFsm", agent.internal.machine);
    field("state", agent.internal.state);
}

} // namespace kineo
