#pragma once

#include <kineo/core/detail/asset_check.hpp>
#include <kineo/fsm/machine.hpp>

#include <set>
#include <string_view>

namespace kineo {
KINEO_DETAIL_API Result<void> validateMachine(const MachineDef& machine) {
    detail::AssetCheck check;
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
                const bool lacksValue = guard.op < GuardOp::Truthy && guard.value == MachineValue{};
                if (guard.key.empty() || lacksValue)
                    check.fault({"guard ", detail::quote(guard.key), " on the way to ", detail::quote(transition.to),
                                 guard.key.empty() ? " needs a key" : " needs a value to compare with"});
            }
        }
    }
    return check.result();
}

} // namespace kineo
