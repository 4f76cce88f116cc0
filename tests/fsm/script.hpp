// A world whose action "say" logs its argument.
#pragma once

#include "support/world.hpp"

#include <string>
#include <utility>

namespace kineo::test {

/// A state that says "+name" on entering, "name" on updating and "-name" on leaving.
inline MachineState chatty(const std::string& name, std::vector<MachineTransition> transitions = {}) {
    return {name, {"say", '+' + name}, {"say", name}, {"say", '-' + name}, std::move(transitions)};
}

/// One entity that runs the machine "brain".
struct Script : World {
    BasicStateMachineSystem<TestRegistry>& machines = anim.machines;
    TestEntity hero = spawn(StateMachineAgent{"brain"});
    std::string said;

    Script() {
        machines.registerAction(
            "say", [this](TestEntity, const ActionArgs& args) { said += (said.empty() ? "" : " ") + args.arg.text(); });
    }

    /// The first state is the initial one.
    bool define(std::vector<MachineState> states) {
        const std::string initial = states.front().name;
        return machines.registerMachine("brain", {initial, std::move(states)});
    }

    /// What is said in one tick.
    std::string step() {
        said.clear();
        tick();
        return said;
    }

    std::string state() const { return machines.currentState(hero); }
};

} // namespace kineo::test
