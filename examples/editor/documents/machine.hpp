// Ways through the states of a controller, with its nested machines, and of a state machine.
#pragma once

#include "editor/documents/lists.hpp"

#include <kineo/animator/controller.hpp>
#include <kineo/animator/validate.hpp>
#include <kineo/fsm/machine.hpp>

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace kineo::editor {

using Controller = AnimatorControllerDef;

/// The index of each sub-machine on the way down from the top. Empty is the controller itself.
using MachinePath = std::vector<int>;

/// In place of a state's index: the source of a machine's any-state transitions.
inline constexpr int anyState = -1;

/// The types of a `Controller`'s or a `MachineDef`'s parts.
template <class Def> using StateOf = typename decltype(Def::states)::value_type;
template <class Def> using TransitionOf = typename decltype(StateOf<Def>::transitions)::value_type;

/// What a controller, a sub-machine and a state machine have in common. `Owner` is `Controller` or `MachineDef`, const
/// or not.
template <class Owner> struct Machine {
    template <class Part> using Like = std::conditional_t<std::is_const_v<Owner>, const Part, Part>;
    using Transitions = Like<std::vector<TransitionOf<Owner>>>;

    Like<std::string>& initialState;
    Like<std::vector<StateOf<Owner>>>& states;
    Transitions* anyStateTransitions; ///< Null in a state machine, which has none.
    Like<std::string>& extra;

    static Machine of(auto& scope) {
        if constexpr (std::is_same_v<const Owner, const MachineDef>)
            return {scope.initial, scope.states, nullptr, scope.extra};
        else
            return {scope.initialState, scope.states, &scope.anyStateTransitions, scope.extra};
    }

    int firstSource() const { return anyStateTransitions ? anyState : 0; }
    bool hasSource(int source) const { return source >= firstSource() && source < count(states); }

    Transitions& transitionsFrom(int source) const {
        return source == anyState ? *anyStateTransitions : at(states, source).transitions;
    }
};

/// None if the path leads to no sub-machine.
template <class Owner> std::optional<Machine<Owner>> machineAt(Owner& owner, const MachinePath& path) {
    std::optional<Machine<Owner>> machine = Machine<Owner>::of(owner);
    if constexpr (std::is_same_v<const Owner, const MachineDef>) {
        if (!path.empty()) return std::nullopt;
    } else {
        for (const int index : path) {
            if (!has(machine->states, index)) return std::nullopt;
            auto* inner = std::get_if<AnimatorSubMachine>(&at(machine->states, index).motion);
            if (!inner) return std::nullopt;
            machine.emplace(Machine<Owner>::of(*inner));
        }
    }
    return machine;
}

/// Visits a controller or sub-machine, and then every machine inside it.
template <class Scope, class Visit> void eachMachine(Scope& scope, const Visit& visit) {
    visit(Machine<std::conditional_t<std::is_const_v<Scope>, const Controller, Controller>>::of(scope));
    for (auto& state : scope.states) {
        if (auto* inner = std::get_if<AnimatorSubMachine>(&state.motion)) eachMachine(*inner, visit);
    }
}

/// Visits the lists of transitions whose targets are states of this machine.
template <class Owner, class Visit> void eachTransitionList(const Machine<Owner>& machine, const Visit& visit) {
    for (int source = machine.firstSource(); source < count(machine.states); ++source)
        visit(machine.transitionsFrom(source));
}

template <class Owner, class Visit> void eachTransition(Owner& controller, const Visit& visit) {
    eachMachine(controller, [&](const Machine<Owner>& machine) {
        eachTransitionList(machine, [&](auto& list) { std::for_each(list.begin(), list.end(), visit); });
    });
}

template <class Owner, class Visit> void eachCondition(Owner& controller, const Visit& visit) {
    eachTransition(controller, [&](auto& transition) {
        std::for_each(transition.conditions.begin(), transition.conditions.end(), visit);
    });
}

/// Visits every reference to a clip, empty ones too.
template <class Owner, class Visit> void eachClipRef(Owner& controller, const Visit& visit) {
    eachMachine(controller, [&](const Machine<Owner>& machine) {
        for (auto& state : machine.states) {
            if (auto* single = std::get_if<AnimatorClip>(&state.motion)) visit(single->clip);
            if (auto* blend = std::get_if<AnimatorBlend1D>(&state.motion)) {
                for (auto& stop : blend->thresholds) visit(stop.clip);
            }
            if (auto* blend = std::get_if<AnimatorDirectionalBlend>(&state.motion)) {
                for (auto& direction : blend->directions) visit(direction.clip);
            }
            if (auto* random = std::get_if<AnimatorRandom>(&state.motion)) {
                for (auto& choice : random->choices) visit(choice.clip);
            }
        }
    });
}

/// The clips that a state plays, or that the states inside it do, each once.
inline std::vector<std::string> clipsIn(const AnimatorState& state) {
    return clipsOf({.states = {state}});
}

/// The path as the library spells it, such as "locomotion/run". Every index must name a state.
inline std::string statePath(const Controller& controller, const MachinePath& path) {
    std::string text;
    const std::vector<AnimatorState>* states = &controller.states;
    for (const int index : path) {
        const AnimatorState& state = at(*states, index);
        if (states != &controller.states) text += STATE_PATH_SEP;
        text += state.name;
        if (const auto* inner = std::get_if<AnimatorSubMachine>(&state.motion)) states = &inner->states;
    }
    return text;
}

/// The reverse of `statePath`, as far as the names can be followed.
inline MachinePath indexPath(const Controller& controller, const std::string& text) {
    MachinePath path;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min<std::size_t>(text.find(STATE_PATH_SEP, start), text.size());
        const auto machine = machineAt(controller, path);
        const int index = machine ? indexOfName(machine->states, text.substr(start, end - start)) : -1;
        if (index < 0) break;
        path.push_back(index);
        start = end + 1;
    }
    return path;
}

inline std::string statePath(const MachineDef& machine, const MachinePath& path) {
    return path.empty() ? "" : at(machine.states, path.front()).name;
}

inline MachinePath indexPath(const MachineDef& machine, const std::string& name) {
    const int index = indexOfName(machine.states, name);
    return index < 0 ? MachinePath{} : MachinePath{index};
}

inline MachinePath operator/(MachinePath path, int index) {
    path.push_back(index);
    return path;
}

} // namespace kineo::editor
