// The table of named actions and conditions, and the arguments of a call.
#pragma once

#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/detail/text.hpp>
#include <kineo/core/error.hpp>
#include <kineo/ecs/detail/reporter.hpp>
#include <kineo/fsm/action.hpp>
#include <kineo/fsm/machine.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::detail {

/// A value as it would be written in an `arg`.
inline std::string spell(const MachineValue& value) {
    if (value.type() == MachineValue::Type::Bool) return value.truthy() ? "true" : "false";
    return value.type() == MachineValue::Type::Number ? numberText(value.number()) : value.text();
}

/// None if the value cannot be of that type.
template <class = void> std::optional<MachineValue> convert(const MachineValue& value, ActionParamType type) {
    using enum ActionParamType;
    const std::string text = spell(value);
    if (type == Text) return text;
    if (type != Number && (text == "true" || text == "false")) return text == "true";
    if (type == Bool && (text == "1" || text == "0")) return text == "1";
    if (type != Bool && (value.type() == MachineValue::Type::Number || parseDecimal(text))) return value.number();
    if (type != Any) return std::nullopt;
    return text.size() > 1 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
}

template <class = void>
Result<ActionArgs> bindArguments(const MachineAction& action, const ActionSignature& signature) {
    const auto& [declared, separator] = signature;
    std::map<std::string, MachineValue> given = action.params;
    std::string_view rest = action.params.empty() ? std::string_view{action.arg} : "";
    for (const ActionParam& param : declared) { // an empty piece of `arg` gives no parameter
        const std::size_t end = &param == &declared.back() ? rest.npos : rest.find(separator);
        if (end != 0 && !rest.empty()) given.emplace(param.name, rest.substr(0, end));
        rest = end == rest.npos ? "" : rest.substr(end + separator.size());
    }

    ActionArgs args{.arg = action.arg};
    for (const auto& [name, value] : given) {
        const auto param = std::ranges::find(declared, name, &ActionParam::name);
        if (param == declared.end() && !declared.empty())
            return Error{unknownName("parameter", name, namesOf(declared))};
        const std::optional<MachineValue> typed =
            declared.empty() || value == MachineValue{} ? value : convert(value, param->type);
        if (!typed)
            return Error{Message{"parameter ", quote(name), " needs a ",
                                 param->type == ActionParamType::Bool ? "bool" : "number", ", not ",
                                 quote(spell(value))}};
        args.params.put(name, *typed);
    }

    // Parameters that were given by name are joined into `arg`.
    std::string joined, gap;
    for (const ActionParam& param : declared) {
        if (const std::string piece = spell(args[param.name]); !piece.empty()) joined += std::exchange(gap, {}) + piece;
        gap += separator;
    }
    if (!action.params.empty() && !declared.empty()) args.arg = joined;
    return args;
}

/// An action, or a condition, which holds if it succeeds.
struct Callable {
    std::string name{};
    AnyAction run{};
    ActionSignature signature{};
    std::function<Result<void>(const ActionArgs&)> check{}; ///< Optional: refuses a call before it can run.
};

/// An action or a condition with its arguments. It keeps that alive, so that one may replace itself while it runs.
struct BoundAction {
    std::shared_ptr<const Callable> callable{}; ///< Null: there is nothing to do.
    ActionArgs args{};

    /// One that throws fails.
    ActionStatus run(auto& context, Entity entity) const {
        ActionStatus status = ActionStatus::Failure;
        context.guard([&] { status = callable->run(entity, args); });
        return status;
    }
};

/// The actions, or the conditions, by name.
template <class = void> struct BasicActionTable {
    const char* kind;
    std::map<Name, std::shared_ptr<Callable>> entries{};

    /// Null if there is none.
    std::shared_ptr<const Callable> find(Name name) const {
        return entries.contains(name) ? entries.at(name) : nullptr;
    }

    Texts names() const {
        Texts all;
        for (const auto& entry : entries) all.push_back(entry.second->name);
        return all;
    }

    Result<BoundAction> bind(const MachineAction& call) const {
        const std::shared_ptr<const Callable> callable = find(call.name);
        if (!callable) return Error{unknownName(kind, call.name, names())};
        Result<ActionArgs> args = bindArguments(call, callable->signature);
        const Result<void> valid = !args ? args.error() : callable->check ? callable->check(*args) : Result<void>{};
        if (!valid) return Error{"action " + quote(call.name) + ": " + valid.error().message};
        return BoundAction{callable, *std::move(args)};
    }
};

using ActionTable = BasicActionTable<>;

} // namespace kineo::detail
