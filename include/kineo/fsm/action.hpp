// What an action declares, and what it is given. Nothing here needs a registry.
#pragma once

#include <kineo/ecs/detail/name_map.hpp>
#include <kineo/ecs/entity.hpp>
#include <kineo/fsm/machine.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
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

/// An action of any form, on any registry.
using AnyAction = std::function<ActionStatus(Entity, const ActionArgs&)>;

/// A condition as an action that succeeds if it holds.
template <class Id> AnyAction conditionOf(auto test) {
    return [holds = std::move(test)](Entity entity, const ActionArgs&) {
        return holds(idAs<Id>(entity)) ? ActionStatus::Success : ActionStatus::Failure;
    };
}

} // namespace detail
} // namespace kineo
