// The members of an .esfsm file, and the calls that read and write one.
#pragma once

#include <kineo/io/detail/documents/document.hpp>
#include <kineo/io/machine_file.hpp>

#include <cmath>
#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io {
namespace detail {

template <> inline constexpr std::string_view wordsOf<GuardOp> = "== != < <= > >= truthy falsy";

inline void carry(Port port, MachineValue& value) {
    const Json json = port.json;
    if (!port.out) {
        if (json.kind() >= JsonKind::Array) json.failExpecting("a string, a number or a bool");
        if (json.kind() == JsonKind::Boolean) value = json.boolean();
        if (json.isNumber()) value = json.number();
        if (json.isText()) value = json.text();
    } else if (value.type() == MachineValue::Type::Number) {
        std::isfinite(value.number()) ? void(*port.out = numberOf(value.number()))
                                      : json.fail("a number is NaN or infinite");
    } else if (value.type() != MachineValue::Type::None) {
        *port.out =
            value.type() == MachineValue::Type::Bool ? JsonTree(value.truthy()) : JsonTree(port.checked(value.text()));
    }
}

/// One that is only a name is a string.
inline void carry(Port port, MachineAction& call) {
    if (port.out ? call == MachineAction{call.name} : !port.json.isObject()) return carry(port, call.name);
    carryObject(port, call.extra, [&](Members& members) {
        members.need("name", call.name);
        members.unless("arg", call.arg);
        members.unless("params", call.params);
    });
}

inline void describe(Members& members, MachineGuard& guard) {
    members.need("key", guard.key);
    members.need("op", guard.op);
    members.unless("value", guard.value);
}

/// A single guard needs no array.
inline void describe(Members& members, MachineTransition& transition) {
    members.need("to", transition.to);
    members.unless("trigger", transition.trigger);
    members.unless("condition", transition.condition);
    const bool single = members.out ? transition.guards.size() == 1 : members.json["guard"].isObject();
    if (single) transition.guards.resize(1);
    single ? members.need("guard", transition.guards[0]) : members.unless("guard", transition.guards);
}

inline void describe(Members& members, MachineState& state) {
    members.need("name", state.name);
    members.position(state.position);
    members.unless("onEnter", state.onEnter);
    members.unless("onUpdate", state.onUpdate);
    members.unless("onExit", state.onExit);
    members.unless("transitions", state.transitions);
}

inline void describe(Members& members, MachineDef& machine) {
    members.need("initial", machine.initial);
    members.need("states", machine.states);
    members.json.faults().check(validateMachine(machine));
}

} // namespace detail

KINEO_DETAIL_API Result<MachineDef> parseMachine(std::string_view bytes, const std::filesystem::path& path) {
    return detail::parseDocument<MachineDef>(bytes, path);
}

KINEO_DETAIL_API Result<MachineDef> loadMachine(const std::filesystem::path& path) {
    return detail::loadDocument<MachineDef>(path);
}

KINEO_DETAIL_API Result<std::string> serializeMachine(const MachineDef& machine) {
    return detail::serializeDocument(machine, "state machine");
}

KINEO_DETAIL_API Result<void> saveMachine(const std::filesystem::path& path, const MachineDef& machine) {
    return detail::saveDocument(path, serializeMachine(machine));
}

} // namespace kineo::io
