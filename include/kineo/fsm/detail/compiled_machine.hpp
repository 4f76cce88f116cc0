#pragma once

#include <kineo/core/detail/asset_check.hpp>
#include <kineo/ecs/detail/library.hpp>
#include <kineo/fsm/detail/action_table.hpp>

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::detail {

/// A machine with every name looked up and every argument parsed.
template <class = void> class BasicCompiledMachine final : public Asset {
public:
    struct Transition {
        std::uint32_t to;
        Name trigger;
        BoundAction condition;
        std::vector<std::pair<Name, const MachineGuard*>> guards{}; ///< Each with its key.
    };

    struct State {
        Name name;
        BoundAction onEnter, onUpdate, onExit;
        std::vector<Transition> transitions{};
    };

    /// `machine` must be valid.
    BasicCompiledMachine(MachineDef machine, const ActionTable& actions, const ActionTable& conditions)
        : source{std::move(machine)} {
        for (const MachineState& state : source.states) places_.emplace(parts.emplace_back(state.name), places_.size());
        initial = places_[source.initial];
        note(source.initial);
        for (const MachineState& from : source.states) {
            check.part = from.name;
            note(from.name, from.transitions.size());
            State& state = states.emplace_back(State{from.name, bind(actions, from.onEnter),
                                                     bind(actions, from.onUpdate), bind(actions, from.onExit)});
            state.onEnter.args.entering = true;
            for (const MachineTransition& each : from.transitions) {
                note(each.to, each.trigger);
                state.transitions.push_back(
                    {places_[each.to], texts.emplace_back(each.trigger), bind(conditions, {each.condition})});
                for (const MachineGuard& guard : each.guards) {
                    state.transitions.back().guards.emplace_back(texts.emplace_back(guard.key), &guard);
                    note(guard.key, guard.op, guard.value);
                }
            }
        }
    }

    /// Null if there is no such state. There is no look-up while `hint` is right.
    KINEO_DETAIL_INLINE const State* find(Name name, std::uint32_t& hint) const {
        if (hint < states.size() && states[hint].name == name) return &states[hint];
        const auto entry = places_.find(name);
        return entry == places_.end() ? nullptr : &states[hint = entry->second];
    }

    const MachineDef source;
    std::vector<State> states;
    std::uint32_t initial = 0;
    std::vector<std::string_view> texts; ///< The names in it that dumps should be able to spell.
    AssetCheck check; ///< If it has a fault, the machine does not fit the tables, and must not be used.

private:
    BoundAction bind(const ActionTable& table, const MachineAction& call) {
        note(call.name, call.arg, call.params);
        if (!call.arg.empty()) texts.push_back(call.arg);
        if (call.name.empty() || !check.faults.empty()) return {};
        const Result<BoundAction> bound = table.bind(call);
        return bound ? *bound : (check.fault(bound.error().message), BoundAction{});
    }

    std::unordered_map<Name, std::uint32_t> places_;
};

using CompiledMachine = BasicCompiledMachine<>;

} // namespace kineo::detail
