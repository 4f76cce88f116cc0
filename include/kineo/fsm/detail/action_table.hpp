// The table of named actions and conditions, and the arguments of a call.
#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/fsm/action.hpp>
#include <kineo/fsm/agent.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo {
namespace detail {

/// A value as it would be written in an `arg`.
inline std::string spell(const MachineValue& value) {
    if (value.type() == MachineValue::Type::Bool) return value.truthy() ? "true" : "false";
    return value.type() == MachineValue::Type::Number ? numberText(value.number()) : value.text();
}

template <class = void> std::optional<MachineValue> convert(const MachineValue& value, ActionParamType type) {
    const std::string text = spell(value);
    const bool isText = value.type() == MachineValue::Type::Text;
    switch (type) {
    case ActionParamType::Text: return text;
    case ActionParamType::Number:
        if (value.type() == MachineValue::Type::Number || parseDecimal(text)) return value.number();
        break;
    case ActionParamType::Bool:
        if (text == "true" || text == "1") return true;
        if (text == "false" || text == "0") return false;
        break;
    case ActionParamType::Any:
        if (isText && (text == "true" || text == "false")) return text == "true";
        if (isText && parseDecimal(text)) return value.number();
        if (text.size() > 1 && text.front() == '"' && text.back() == '"') return text.substr(1, text.size() - 2);
        return value;
    }
    return std::nullopt;
}

/// The parameters that `arg` gives. An empty piece gives none.
template <class = void>
std::map<std::string, MachineValue> split(std::string_view arg, const ActionSignature& signature) {
    std::map<std::string, MachineValue> params;
    for (const ActionParam& param : signature.params) {
        const std::size_t end = &param == &signature.params.back() ? arg.npos : arg.find(signature.separator);
        if (end != 0 && !arg.empty()) params.emplace(param.name, arg.substr(0, end));
        arg = end == arg.npos ? std::string_view{} : arg.substr(end + signature.separator.size());
    }
    return params;
}

template <class = void> std::string join(const ActionArgs& args, const ActionSignature& signature) {
    std::string text;
    std::size_t used = 0;
    for (const ActionParam& param : signature.params) {
        const std::string piece = spell(args[param.name]);
        text += piece;
        if (!piece.empty()) used = text.size();
        text += signature.separator;
    }
    return text.substr(0, used);
}

template <class = void>
Result<ActionArgs> bindArguments(const MachineAction& action, const ActionSignature& signature) {
    ActionArgs args{.arg = action.arg};
    if (signature.params.empty()) {
        for (const auto& [name, value] : action.params) args.params.put(name, value);
        return args;
    }
    for (const auto& given : action.params.empty() ? split(action.arg, signature) : action.params) {
        const auto param = std::find_if(signature.params.begin(), signature.params.end(),
                                        [&](const ActionParam& each) { return each.name == given.first; });
        if (param == signature.params.end()) {
            std::vector<std::string> known;
            for (const ActionParam& each : signature.params) known.push_back(each.name);
            return Error{unknownName("parameter", given.first, std::move(known))};
        }
        if (given.second.type() == MachineValue::Type::None) continue;
        const std::optional<MachineValue> value = convert(given.second, param->type);
        if (!value) {
            return Error{"parameter " + quote(given.first) + " needs a " +
                         (param->type == ActionParamType::Bool ? "bool" : "number") + ", not " +
                         quote(spell(given.second))};
        }
        args.params.put(given.first, *value);
    }
    if (!action.params.empty()) args.arg = join(args, signature);
    return args;
}

/// An action, or a condition, which holds if it succeeds.
struct Callable {
    std::string name{};
    bool acts = true;
    ActionSignature signature{};
    AnyAction run{};
    std::function<Result<void>(const ActionArgs&)> check{}; ///< Optional: refuses a call before it can run.

    template <class Test> static std::shared_ptr<Callable> condition(std::string_view text, Test test) {
        auto made = std::make_shared<Callable>(Callable{std::string{text}, false});
        if constexpr (requires { test.operator bool(); }) {
            if (!test) return made;
        }
        made->run = [test = std::move(test)](Entity entity, const ActionArgs&) {
            return test(entity) ? ActionStatus::Success : ActionStatus::Failure;
        };
        return made;
    }

    /// A condition that throws does not hold.
    template <class AnyContext> bool holds(AnyContext& context, Entity entity) const {
        ActionStatus status = ActionStatus::Failure;
        static const ActionArgs none;
        context.guard([&] { status = run(entity, none); });
        return status == ActionStatus::Success;
    }
};

/// An action with its arguments. It keeps the action alive, so that one may replace itself while it runs.
struct BoundAction {
    std::shared_ptr<const Callable> action{}; ///< Null: there is nothing to do.
    ActionArgs args{};
};

template <class = void> struct BasicActionTable {
    std::unordered_map<std::uint64_t, std::shared_ptr<Callable>> entries; ///< By `hashOf(acts, name)`.

    /// The action or the condition of that name, or null.
    std::shared_ptr<const Callable> find(bool acts, Name name) const {
        const auto entry = entries.find(hashOf(acts, name));
        return entry == entries.end() ? nullptr : entry->second;
    }

    std::vector<std::string> names(bool acts) const {
        std::vector<std::string> all;
        for (const auto& entry : entries) {
            if (entry.second->acts == acts) all.push_back(entry.second->name);
        }
        return all;
    }

    Result<BoundAction> bind(const MachineAction& call) const {
        const std::shared_ptr<const Callable> action = find(true, call.name);
        if (!action) return Error{unknownName("action", call.name, names(true))};
        Result<ActionArgs> args = bindArguments(call, action->signature);
        const Result<void> valid = !args ? args.error() : action->check ? action->check(*args) : Result<void>{};
        if (!valid) return Error{"action " + quote(call.name) + ": " + valid.error().message};
        return BoundAction{action, *std::move(args)};
    }
};

using ActionTable = BasicActionTable<>;

} // namespace detail
} // namespace kineo
