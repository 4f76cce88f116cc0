#pragma once

#include <kineo/ecs/detail/library.hpp>
#include <kineo/fsm/detail/action_table.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::detail {

/// A machine with every name looked up and every argument parsed.
template <class = void> class BasicCompiledMachine final : public Asset {
public:
    struct Guard {
        Name key;
        const MachineGuard* source;
    };

    struct Transition {
        std::uint32_t to;
        Name trigger;
        std::shared_ptr<const Callable> condition;
        std::vector<Guard> guards;
    };

    struct State {
        Name name;
        BoundAction onEnter, onUpdate, onExit;
        std::vector<Transition> transitions;
    };

    /// `machine` must be valid.
    BasicCompiledMachine(MachineDef machine, const ActionTable& table) : source{std::move(machine)} {
        for (const MachineState& state : source.states)
            places_.emplace(state.name, static_cast<std::uint32_t>(places_.size()));
        initial = places_[source.initial];
        hasher_.add(source.initial);
        for (const MachineState& state : source.states) {
            if (const Result<void> added = add(state, table); !added && fault.empty())
                fault = "state " + quote(state.name) + ": " + added.error().message;
        }
        digest = hasher_.result();
    }

    /// Null if there is no such state. There is no look-up while `hint` is right.
    const State* find(Name name, std::uint32_t& hint) const {
        if (hint < states.size() && states[hint].name == name) return &states[hint];
        const auto entry = places_.find(name);
        return entry == places_.end() ? nullptr : &states[hint = entry->second];
    }

    std::vector<Name> partNames() const override {
        std::vector<Name> names;
        for (const State& state : states) names.push_back(state.name);
        return names;
    }

    const MachineDef source;
    std::vector<State> states;
    std::uint32_t initial = 0;
    std::vector<std::string_view> texts; ///< The names in it that dumps should be able to spell.
    std::string fault;                   ///< Empty unless it does not fit the table, and so must not be used.

private:
    Result<void> add(const MachineState& from, const ActionTable& table) {
        State& state = states.emplace_back();
        state.name = texts.emplace_back(from.name);
        hasher_.add(hashOf(from.name, from.transitions.size()));
        for (const auto& [call, bound] :
             {std::pair{&from.onEnter, &state.onEnter}, std::pair{&from.onUpdate, &state.onUpdate},
              std::pair{&from.onExit, &state.onExit}}) {
            hasher_.add(hashOf(call->name, texts.emplace_back(call->arg)));
            for (const auto& [name, value] : call->params) hasher_.add(hashOf(name, value));
            if (call->name.empty()) continue;
            Result<BoundAction> action = table.bind(*call);
            if (!action) return action.error();
            *bound = *std::move(action);
        }
        state.onEnter.args.entering = true;

        for (const MachineTransition& each : from.transitions) {
            Transition transition{
                places_[each.to], texts.emplace_back(each.trigger), table.find(false, each.condition), {}};
            if (!each.condition.empty() && !transition.condition)
                return Error{unknownName("condition", each.condition, table.names(false))};
            hasher_.add(hashOf(each.to, each.trigger, each.condition));
            for (const MachineGuard& guard : each.guards) {
                transition.guards.push_back({texts.emplace_back(guard.key), &guard});
                hasher_.add(hashOf(guard.key, guard.op, guard.value));
            }
            state.transitions.push_back(std::move(transition));
        }
        return {};
    }

    std::unordered_map<Name, std::uint32_t> places_;
    Hasher hasher_;
};

using CompiledMachine = BasicCompiledMachine<>;

} // namespace kineo::detail
