// Reads and writes the JSON of an .esfsm file.
#pragma once

#include <kineo/fsm/machine.hpp>
#include <kineo/io/detail/documents/document.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

inline constexpr std::array machineCountLimits{CountLimit{"states", limits::parts},
                                               CountLimit{"transitions", limits::links},
                                               CountLimit{"params", limits::links}, CountLimit{"guard", limits::items}};

/// In the order of `GuardOp`.
inline constexpr std::array<std::string_view, 8> guardOpNames{"==", "!=", "<", "<=", ">", ">=", "truthy", "falsy"};

struct MachineReader {
    static MachineValue value(Json json) {
        if (json.kind() == JsonKind::Boolean) return json.boolean();
        if (json.kind() == JsonKind::Number) return json.number();
        if (json.kind() == JsonKind::String) return json.text();
        if (json) json.failExpecting("a string, a number or a bool");
        return {};
    }

    static MachineAction action(Json json) {
        if (json.kind() != JsonKind::Object) return {json.textOr()};
        MachineAction read{json["name"].text(), json["arg"].textOr()};
        for (const Json& param : json["params"].members()) read.params[std::string{param.key()}] = value(param);
        read.extra = json.extra();
        return read;
    }

    static MachineGuard guard(Json json) {
        return {json["key"].text(), json["op"].choice<GuardOp>(guardOpNames), value(json["value"]), json.extra()};
    }

    static MachineTransition transition(Json json) {
        const Json guards = json["guard"];
        return {json["to"].text(), json["trigger"].textOr(), json["condition"].textOr(),
                guards.kind() == JsonKind::Object ? std::vector<MachineGuard>{guard(guards)} : guards.list(guard),
                json.extra()};
    }

    static MachineState state(Json json) {
        MachineState read{json["name"].text(), action(json["onEnter"]), action(json["onUpdate"]),
                          action(json["onExit"]), json["transitions"].list(transition)};
        if (const Json x = json["x"], y = json["y"]; x || y) read.position = Vec2{x.realOr(0), y.realOr(0)};
        read.extra = json.extra();
        return read;
    }

    static MachineDef machine(Json root) {
        refuseNewerVersion(root, 1);
        MachineDef read{root["initial"].text(), root["states"].required().list(state), root.extra()};
        if (const Result<void> valid = validateMachine(read); !valid) root.fail(valid.error().message);
        return read;
    }
};

struct MachineWriter {
    static void value(JsonWriter& out, std::string_view key, const MachineValue& held) {
        switch (held.type()) {
        case MachineValue::Type::None: return out.key(key).writeJson("null");
        case MachineValue::Type::Bool: return out.member(key, held.truthy());
        case MachineValue::Type::Text: return out.member(key, held.text());
        case MachineValue::Type::Number: break;
        }
        if (!std::isfinite(held.number())) out.fail(shown(key) + " is NaN or infinite");
        out.member(key, held.number());
    }

    static void action(JsonWriter& out, std::string_view hook, const MachineAction& call) {
        if (call == MachineAction{call.name}) return out.member(hook, call.name, {});
        out.key(hook).object(call.extra, [&] {
            out.member("name", call.name);
            out.member("arg", call.arg, {});
            if (call.params.empty()) return;
            out.key("params").object({}, [&] {
                for (const auto& [name, held] : call.params) value(out, name, held);
            });
        });
    }

    static void guard(JsonWriter& out, const MachineGuard& test) {
        out.object(test.extra, [&] {
            out.member("key", test.key);
            out.member("op", guardOpNames[static_cast<std::size_t>(test.op) % guardOpNames.size()]);
            if (test.value.type() != MachineValue::Type::None) value(out, "value", test.value);
        });
    }

    static void transition(JsonWriter& out, const MachineTransition& edge) {
        out.object(edge.extra, [&] {
            out.member("to", edge.to);
            out.member("trigger", edge.trigger, {});
            out.member("condition", edge.condition, {});
            if (edge.guards.size() == 1) guard(out.key("guard"), edge.guards[0]);
            if (edge.guards.size() > 1) out.key("guard").array(edge.guards, guard);
        });
    }

    static void state(JsonWriter& out, const MachineState& node) {
        out.object(node.extra, [&] {
            out.member("name", node.name);
            if (node.position) {
                out.member("x", node.position->x);
                out.member("y", node.position->y);
            }
            action(out, "onEnter", node.onEnter);
            action(out, "onUpdate", node.onUpdate);
            action(out, "onExit", node.onExit);
            if (!node.transitions.empty()) out.key("transitions").array(node.transitions, transition);
        });
    }

    static Result<std::string> machine(const MachineDef& whole, const std::string& file) {
        JsonWriter out;
        out.object(whole.extra, [&] {
            out.member("initial", whole.initial);
            out.key("states").array(whole.states, state);
        });
        return out.finish(file, MachineReader::machine, machineCountLimits);
    }
};

} // namespace kineo::io::detail
