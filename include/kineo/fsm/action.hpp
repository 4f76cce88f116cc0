// What an action declares, and what it is given. Nothing here needs a registry.
#pragma once

#include <kineo/core/error.hpp>
#include <kineo/ecs/detail/describer.hpp>
#include <kineo/ecs/detail/name_map.hpp>
#include <kineo/fsm/machine.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kineo {

/// For behaviour trees. A state machine ignores it.
enum class ActionStatus : std::uint8_t { Success, Failure, Running };

/// `Any` takes `true`, `false`, a decimal or a "quoted" text for what it spells, and the rest as text.
enum class ActionParamType : std::uint8_t { Text, Number, Bool, Any };

struct ActionParam {
    std::string name{};
    ActionParamType type = ActionParamType::Text;
};

/// An action's parameters, in order. A call's `arg` is split into them at `separator`; the last takes the remainder.
struct ActionSignature {
    std::vector<ActionParam> params{};
    std::string separator = ":";
};

/// The arguments of one call, worked out when its machine was registered.
struct ActionArgs {
    MachineValue arg = "";                  ///< Always a text. Declared parameters given by name are joined into it.
    bool entering = false;                  ///< The call is a state's `onEnter`.
    detail::NameMap<MachineValue> params{}; ///< Read them with `[]`.

    /// The parameter, which is of its declared type, or else nothing.
    const MachineValue& operator[](Name param) const { return detail::valueIn(params, param); }
};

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

} // namespace detail
} // namespace kineo
