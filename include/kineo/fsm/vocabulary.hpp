// The table of named actions and conditions.
#pragma once

#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/error.hpp>
#include <kineo/fsm/action.hpp>

#include <concepts>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

template <class Function, class... Args>
concept ActsOn = std::invocable<Function&, Args...> &&
    (std::is_void_v<std::invoke_result_t<Function&, Args...>> ||
     std::same_as<std::invoke_result_t<Function&, Args...>, ActionStatus>);

} // namespace detail

/// Takes `(entity)` or `(entity, const ActionArgs&)`, and returns an `ActionStatus`, or nothing for `Success`.
template <class Function, class AnyEntity>
concept ActionFunction = std::copy_constructible<Function> &&
    (detail::ActsOn<Function, AnyEntity, const ActionArgs&> || detail::ActsOn<Function, AnyEntity>);

namespace detail {

template <class AnyEntity> struct Action {
    std::string name{};
    ActionSignature signature{};
    std::function<ActionStatus(AnyEntity, const ActionArgs&)> run{};
    std::function<Result<void>(const ActionArgs&)> check{}; ///< Optional: refuses a call before it can run.
};

template <class AnyEntity> struct Condition {
    std::string name{};
    std::function<bool(AnyEntity)> test{};
};

/// Gives every form of action one signature.
template <class AnyEntity, class Function> auto uniformAction(Function function) {
    return [function = std::move(function)](AnyEntity entity, [[maybe_unused]] const ActionArgs& args) mutable {
        const auto call = [&] {
            if constexpr (ActsOn<Function, AnyEntity, const ActionArgs&>) {
                return function(entity, args);
            } else {
                return function(entity);
            }
        };
        if constexpr (std::is_void_v<decltype(call())>) {
            call();
            return ActionStatus::Success;
        } else {
            return call();
        }
    };
}

/// An action with its arguments. It keeps the action alive, so that one may replace itself while it runs.
template <class AnyEntity> struct BoundAction {
    std::shared_ptr<const Action<AnyEntity>> action{}; ///< Null: there is nothing to do.
    ActionArgs args{};
};

template <class AnyEntity> struct ActionTable {
    template <class Entry> using Entries = std::map<Name, std::shared_ptr<const Entry>>;

    Entries<Action<AnyEntity>> actions{};
    Entries<Condition<AnyEntity>> conditions{};

    Result<BoundAction<AnyEntity>> bind(const MachineAction& call) const {
        const auto entry = actions.find(call.name);
        if (entry == actions.end()) return Error{unknownName("action", call.name, namesOf(actions))};
        const Action<AnyEntity>& action = *entry->second;
        Result<ActionArgs> args = bindArguments(call, action.signature);
        const Result<void> valid = !args ? args.error() : action.check ? action.check(*args) : Result<void>{};
        if (!valid) return Error{"action " + quote(call.name) + ": " + valid.error().message};
        return BoundAction<AnyEntity>{entry->second, *std::move(args)};
    }

    /// Null if there is none.
    std::shared_ptr<const Condition<AnyEntity>> condition(Name name) const {
        const auto entry = conditions.find(name);
        return entry == conditions.end() ? nullptr : entry->second;
    }

    template <class Entry> static std::vector<std::string> namesOf(const Entries<Entry>& entries) {
        std::vector<std::string> names;
        names.reserve(entries.size());
        for (const auto& entry : entries) names.push_back(entry.second->name);
        return names;
    }
};

} // namespace detail
} // namespace kineo
