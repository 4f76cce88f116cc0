#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/fsm/machine.hpp>
#include <kineo/fsm/vocabulary.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Everything that decides how a machine behaves.
template <class = void> std::uint64_t digestOf(const MachineDef& machine) {
    Hasher hasher;
    hasher.add(machine.initial);
    for (const MachineState& state : machine.states) {
        hasher.add(hashOf(state.name, state.transitions.size()));
        for (const MachineAction* action : {&state.onEnter, &state.onUpdate, &state.onExit}) {
            hasher.add(hashOf(action->name, action->arg));
            for (const auto& [name, value] : action->params) hasher.add(hashOf(name, value));
        }
        for (const MachineTransition& transition : state.transitions) {
            hasher.add(hashOf(transition.to, transition.trigger, transition.condition));
            for (const MachineGuard& guard : transition.guards) hasher.add(hashOf(guard.key, guard.op, guard.value));
        }
    }
    return hasher.result();
}

/// The names in a machine that dumps should be able to spell.
template <class = void> std::vector<std::string_view> textsOf(const MachineDef& machine) {
    std::vector<std::string_view> texts;
    for (const MachineState& state : machine.states) {
        texts.insert(texts.end(), {state.name, state.onEnter.arg, state.onUpdate.arg, state.onExit.arg});
        for (const MachineTransition& transition : state.transitions) {
            texts.emplace_back(transition.trigger);
            for (const MachineGuard& guard : transition.guards) texts.emplace_back(guard.key);
        }
    }
    return texts;
}

/// A machine with every name looked up and every argument parsed.
template <class AnyEntity> struct CompiledMachine {
    static constexpr const char* kind = "state machine";

    struct Guard {
        Name key;
        GuardOp op;
        MachineValue value;
    };

    struct Transition {
        std::uint32_t to;
        Name trigger;
        std::shared_ptr<const Condition<AnyEntity>> condition;
        std::vector<Guard> guards;
    };

    struct State {
        Name name;
        BoundAction<AnyEntity> onEnter, onUpdate, onExit;
        std::vector<Transition> transitions;
    };

    MachineDef source;
    std::uint64_t digest = 0;
    std::vector<State> states;
    std::map<Name, std::uint32_t> places;
    std::uint32_t initial = 0;

    /// Null if there is no such state. There is no look-up while `hint` is right.
    const State* find(Name name, std::uint32_t& hint) const {
        if (hint < states.size() && states[hint].name == name) return &states[hint];
        const auto entry = places.find(name);
        return entry == places.end() ? nullptr : &states[hint = entry->second];
    }

    /// `source` must be valid.
    static Result<std::shared_ptr<const CompiledMachine>> make(const MachineDef& source,
                                                               const ActionTable<AnyEntity>& table) {
        const auto machine = std::make_shared<CompiledMachine>();
        machine->source = source;
        machine->digest = digestOf(source);
        for (const MachineState& state : source.states)
            machine->places.emplace(state.name, static_cast<std::uint32_t>(machine->places.size()));
        machine->initial = machine->places[source.initial];
        for (const MachineState& state : source.states) {
            if (const Result<void> added = machine->add(state, table); !added)
                return Error{"state " + quote(state.name) + ": " + added.error().message};
        }
        return std::shared_ptr<const CompiledMachine>{machine};
    }

private:
    Result<void> add(const MachineState& from, const ActionTable<AnyEntity>& table) {
        State& state = states.emplace_back();
        state.name = from.name;
        for (const auto& [call, bound] :
             {std::pair{&from.onEnter, &state.onEnter}, std::pair{&from.onUpdate, &state.onUpdate},
              std::pair{&from.onExit, &state.onExit}}) {
            if (call->name.empty()) continue;
            Result<BoundAction<AnyEntity>> action = table.bind(*call);
            if (!action) return action.error();
            *bound = *std::move(action);
        }
        state.onEnter.args.entering = true;

        for (const MachineTransition& each : from.transitions) {
            Transition transition{places[each.to], each.trigger, table.condition(each.condition), {}};
            if (!each.condition.empty() && !transition.condition)
                return Error{unknownName("condition", each.condition, table.namesOf(table.conditions))};
            for (const MachineGuard& guard : each.guards)
                transition.guards.push_back({guard.key, guard.op, guard.value});
            state.transitions.push_back(std::move(transition));
        }
        return {};
    }
};

} // namespace kineo::detail
