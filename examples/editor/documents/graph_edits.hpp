// The commands that edit the states and transitions of a `Controller` or a `MachineDef`, which is what `Def` stands
// for. Each keeps every reference to a state right.
#pragma once

#include "editor/documents/graph_layout.hpp"

#include <kineo/core/error.hpp>

namespace kineo::editor {

/// A state, or `anyState`, in a machine.
struct StateRef {
    MachinePath machine{};
    int index = anyState;
};

/// Returns what `edit(machine, state)` does, or an error if there is no such state.
template <class Def, class Edit> Result<void> withState(Def& def, const StateRef& ref, const Edit& edit) {
    const auto machine = machineAt(def, ref.machine);
    if (!machine || !has(machine->states, ref.index)) return Error{"There is no such state."};
    return edit(*machine, at(machine->states, ref.index));
}

/// Calls `edit` with the list that holds a transition, or returns an error if there is no such transition.
template <class Def, class Edit>
Result<void> withTransitions(Def& def, const StateRef& from, int index, const Edit& edit) {
    const auto machine = machineAt(def, from.machine);
    if (!machine || !machine->hasSource(from.index) || !has(machine->transitionsFrom(from.index), index))
        return Error{"There is no such transition."};
    edit(machine->transitionsFrom(from.index));
    return {};
}

/// A file may hold two states of one name. References to it then stay with the one that keeps the name.
template <class State> bool nameIsShared(const std::vector<State>& states, const State& state) {
    return std::any_of(states.begin(), states.end(),
                       [&](const State& other) { return &other != &state && other.name == state.name; });
}

/// Adds a state at the end of a machine, under a free name like its own. A machine's first state is its initial one.
template <class Def> Result<void> addState(Def& def, const MachinePath& path, StateOf<Def> state) {
    const auto machine = machineAt(def, path);
    if (!machine) return Error{"There is no such sub-machine."};
    std::replace(state.name.begin(), state.name.end(), STATE_PATH_SEP, '_');
    state.name = freeNameAmong(machine->states, state.name.empty() ? "state" : state.name);
    if (!state.position) state.position = freePlace(machine->states);
    if (machine->states.empty()) machine->initialState = state.name;
    machine->states.push_back(std::move(state));
    return {};
}

/// Adds a copy at the end of the same machine, a little to one side.
template <class Def> Result<void> duplicateState(Def& def, const StateRef& ref) {
    return withState(def, ref, [&](const Machine<Def>&, const StateOf<Def>& state) {
        StateOf<Def> copy = state;
        if (copy.position) copy.position = Vec2{copy.position->x + 30, copy.position->y + nodeSize.y + 20};
        return addState(def, ref.machine, std::move(copy));
    });
}

/// Also removes the transitions to it, and picks another initial state if need be.
template <class Def> Result<void> removeState(Def& def, const StateRef& ref) {
    return withState(def, ref, [&](const Machine<Def>& machine, const StateOf<Def>& state) -> Result<void> {
        const bool shared = nameIsShared(machine.states, state);
        const std::string name = state.name;
        eraseAt(machine.states, ref.index);
        if (shared) return {};
        eachTransitionList(machine, [&](std::vector<TransitionOf<Def>>& list) {
            std::erase_if(list, [&](const TransitionOf<Def>& transition) { return transition.to == name; });
        });
        if (machine.initialState == name) machine.initialState = machine.states.empty() ? "" : machine.states[0].name;
        return {};
    });
}

/// Refuses an empty name, a sibling's, and one with a `/`.
template <class Def> Result<void> renameState(Def& def, const StateRef& ref, const std::string& name) {
    return withState(def, ref, [&](const Machine<Def>& machine, StateOf<Def>& state) -> Result<void> {
        if (name == state.name) return {};
        if (name.empty()) return Error{"A state needs a name."};
        if (name.find(STATE_PATH_SEP) != std::string::npos) return Error{"A state's name can't hold a /."};
        if (indexOfName(machine.states, name) >= 0) return Error{"There is already a state called " + name + '.'};
        if (!nameIsShared(machine.states, state)) {
            eachTransitionList(machine, [&](std::vector<TransitionOf<Def>>& list) {
                for (TransitionOf<Def>& transition : list) {
                    if (transition.to == state.name) transition.to = name;
                }
            });
            if (machine.initialState == state.name) machine.initialState = name;
        }
        state.name = name;
        return {};
    });
}

template <class Def> Result<void> makeInitial(Def& def, const StateRef& ref) {
    return withState(def, ref, [](const Machine<Def>& machine, const StateOf<Def>& state) -> Result<void> {
        machine.initialState = state.name;
        return {};
    });
}

/// `anyState` can be moved too.
template <class Def> Result<void> moveNode(Def& def, const StateRef& node, Vec2 place) {
    const auto machine = machineAt(def, node.machine);
    if (!machine || !machine->hasSource(node.index)) return Error{"There is no such state."};
    if (node.index == anyState)
        setAnyStatePlace(machine->extra, place);
    else
        at(machine->states, node.index).position = place;
    return {};
}

template <class Def> Result<void> removeTransition(Def& def, const StateRef& from, int index) {
    return withTransitions(def, from, index, [&](auto& list) { eraseAt(list, index); });
}

/// Changes the order in which a state's transitions are tried.
template <class Def> Result<void> moveTransition(Def& def, const StateRef& from, int index, int newIndex) {
    return withTransitions(def, from, index, [&](auto& list) { moveItem(list, index, newIndex); });
}

/// Points a transition at another state of its machine.
template <class Def> Result<void> redirectTransition(Def& def, const StateRef& from, int index, int to) {
    return withState(def, {from.machine, to}, [&](const Machine<Def>&, const StateOf<Def>& target) {
        return withTransitions(def, from, index, [&](auto& list) { at(list, index).to = target.name; });
    });
}

} // namespace kineo::editor
