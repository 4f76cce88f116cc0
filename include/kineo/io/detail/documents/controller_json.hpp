// Reads and writes the JSON of an .esanimator file.
#pragma once

#include <kineo/animator/controller.hpp>
#include <kineo/io/detail/documents/document.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace kineo::io::detail {

inline constexpr std::array controllerCountLimits{
    CountLimit{"states", limits::parts},      CountLimit{"parameters", limits::parts},
    CountLimit{"transitions", limits::links}, CountLimit{"anyStateTransitions", limits::links},
    CountLimit{"conditions", limits::links},  CountLimit{"thresholds", limits::links},
    CountLimit{"directions", limits::links}};

/// These are in the order of their enumerators.
inline constexpr std::array<std::string_view, 3> paramTypeNames{"float", "bool", "trigger"};
inline constexpr std::array<std::string_view, 7> animatorOpNames{"gt", "lt", "eq", "neq", "true", "false", "trigger"};

/// The members that can give a state its motion, in the order of `AnimatorMotion`. Of several, the last one counts.
inline constexpr std::array<std::string_view, 5> motionKeys{"clip", "blend", "directional", "spine", "stateMachine"};

template <std::size_t count, class Enum>
std::string_view nameIn(const std::array<std::string_view, count>& names, Enum value) {
    return static_cast<std::size_t>(value) < count ? names[static_cast<std::size_t>(value)] : "";
}

inline AnimatorParam readParam(Json param) {
    const Json usual = param["default"];
    return {param["name"].text(), param["type"].choice<AnimatorParamType>(paramTypeNames),
            keepIfUsual(usual, usual.kind() == JsonKind::Boolean ? (usual.boolean() ? 1.f : 0.f) : usual.realOr(0)),
            param.extra()};
}

inline void writeParam(JsonWriter& out, const AnimatorParam& param) {
    out.object(param.extra, [&] {
        out.member("name", param.name);
        out.member("type", nameIn(paramTypeNames, param.type));
        if (param.type != AnimatorParamType::Float && param.defaultValue == 1) return out.member("default", true);
        out.member("default", param.defaultValue, 0);
    });
}

inline bool comparesValue(AnimatorOp op) {
    return op <= AnimatorOp::Neq;
}

inline AnimatorCondition readCondition(Json condition) {
    const auto op = condition["op"].choice<AnimatorOp>(animatorOpNames);
    const Json value = condition["value"];
    return {condition["param"].text(), op, comparesValue(op) ? value.real() : optionalMember(value, 0.f),
            condition.extra()};
}

inline void writeCondition(JsonWriter& out, const AnimatorCondition& condition) {
    out.object(condition.extra, [&] {
        out.member("param", condition.param);
        out.member("op", nameIn(animatorOpNames, condition.op));
        if (comparesValue(condition.op) || condition.value != 0) out.member("value", condition.value);
    });
}

inline std::optional<FrameWindow> readWindow(Json window) {
    if (!window) return std::nullopt;
    const auto [first, last] = pairOf(window);
    return FrameWindow{first.integer(), last.integer()};
}

inline AnimatorTransition readAnimatorTransition(Json transition) {
    AnimatorTransition read{transition["to"].text(), transition["conditions"].list(readCondition),
                            optionalMember(transition["hasExitTime"], false), readWindow(transition["window"])};
    const Json fade = laterMember(transition, "fade", JsonKind::Number);
    read.carryTime = optionalMember(laterMember(transition, "carryTime", JsonKind::Boolean), true);
    read.fade = keepIfUsual(fade, Time{fade.numberOr(0)});
    if (!read.fade.valid()) fade.failExpecting("a number of seconds");
    read.extra = transition.extra();
    return read;
}

inline void writeAnimatorTransition(JsonWriter& out, const AnimatorTransition& transition) {
    out.object(transition.extra, [&] {
        out.member("to", transition.to);
        out.member("hasExitTime", transition.hasExitTime, false);
        out.member("carryTime", transition.carryTime, true);
        if (!transition.fade.valid()) out.fail("the fade to " + shown(transition.to) + " is NaN or infinite");
        out.member("fade", transition.fade, Time{});
        if (transition.window) writePair(out, "window", transition.window->first, transition.window->last);
        out.key("conditions").array(transition.conditions, writeCondition);
    });
}

inline AnimatorBlendThreshold readThreshold(Json stop) {
    const Json speed = stop["speed"], loop = stop["loop"];
    return {stop["value"].real(), stop["clip"].text(), speed ? std::optional{speed.real()} : std::nullopt,
            loop ? std::optional{loop.boolean()} : std::nullopt, stop.extra()};
}

inline void writeThreshold(JsonWriter& out, const AnimatorBlendThreshold& stop) {
    out.object(stop.extra, [&] {
        out.member("value", stop.value);
        out.member("clip", stop.clip);
        if (stop.speed) out.member("speed", *stop.speed);
        if (stop.loop) out.member("loop", *stop.loop);
    });
}

inline AnimatorDirection readDirection(Json direction) {
    return {{direction["x"].real(), direction["y"].real()},
            direction["clip"].text(),
            optionalMember(direction["flipX"], false),
            direction.extra()};
}

inline void writeDirection(JsonWriter& out, const AnimatorDirection& direction) {
    out.object(direction.extra, [&] {
        out.member("x", direction.direction.x);
        out.member("y", direction.direction.y);
        out.member("clip", direction.clip);
        out.member("flipX", direction.flipX, false);
    });
}

inline AnimatorState readAnimatorState(Json state);
inline void writeAnimatorState(JsonWriter& out, const AnimatorState& state);

/// The members that a controller and a sub-machine share.
template <class Machine> Machine readAnimatorMachine(Json json, Machine machine) {
    machine.states = json["states"].required().list(readAnimatorState);
    machine.initialState = json["initialState"].textOr();
    machine.anyStateTransitions = optionalList(json["anyStateTransitions"], readAnimatorTransition);
    machine.extra = json.extra();
    return machine;
}

template <class Machine> void writeAnimatorMachine(JsonWriter& out, const Machine& machine) {
    out.member("initialState", machine.initialState);
    out.key("states").array(machine.states, writeAnimatorState);
    writeOptionalList(out, "anyStateTransitions", machine.anyStateTransitions, writeAnimatorTransition);
}

/// If a state has several motions, those that lose are never asked for, and so stay in `extra`.
inline AnimatorMotion readMotion(Json state) {
    if (const Json machine = state["stateMachine"]) return readAnimatorMachine(machine, AnimatorSubMachine{});
    if (const Json spine = state["spine"])
        return AnimatorSpineMotion{spine["animation"].text(), optionalMember(spine["loop"], true), spine.extra()};
    if (const Json blend = state["directional"]) {
        return AnimatorDirectionalBlend{blend["parameterX"].text(), blend["parameterY"].text(),
                                        blend["directions"].list(readDirection),
                                        optionalMember(blend["keepPhase"], true), blend.extra()};
    }
    if (const Json blend = state["blend"]) {
        return AnimatorBlend1D{blend["parameter"].text(), blend["thresholds"].list(readThreshold),
                               optionalMember(blend["keepPhase"], false), blend.extra()};
    }
    std::string clip = keepIfUsual(state["clip"], state["clip"].textOr());
    return clip.empty() ? AnimatorMotion{} : AnimatorClip{std::move(clip)};
}

inline void writeMotion(JsonWriter& out, const AnimatorMotion& motion) {
    // A motion in `extra` must not come back in place of the one that the state has been given since.
    for (std::size_t other = motion.index(); other < motionKeys.size(); ++other) {
        const std::string kept = out.take(motionKeys[other]);
        if (kept == R"("")") out.key(motionKeys[other]).writeJson(kept);
    }
    if (motion.index() == 0) return;
    out.key(motionKeys[motion.index() - 1]);
    if (const auto* single = std::get_if<AnimatorClip>(&motion)) {
        out.write(single->clip);
    } else if (const auto* blend = std::get_if<AnimatorBlend1D>(&motion)) {
        out.object(blend->extra, [&] {
            out.member("parameter", blend->parameter);
            out.member("keepPhase", blend->keepPhase, false);
            out.key("thresholds").array(blend->thresholds, writeThreshold);
        });
    } else if (const auto* directional = std::get_if<AnimatorDirectionalBlend>(&motion)) {
        out.object(directional->extra, [&] {
            out.member("parameterX", directional->parameterX);
            out.member("parameterY", directional->parameterY);
            out.member("keepPhase", directional->keepPhase, true);
            out.key("directions").array(directional->directions, writeDirection);
        });
    } else if (const auto* spine = std::get_if<AnimatorSpineMotion>(&motion)) {
        out.object(spine->extra, [&] {
            out.member("animation", spine->animation);
            out.member("loop", spine->loop, true);
        });
    } else if (const auto* machine = std::get_if<AnimatorSubMachine>(&motion)) {
        out.object(machine->extra, [&] { writeAnimatorMachine(out, *machine); });
    }
}

inline AnimatorState readAnimatorState(Json state) {
    const Json x = state["x"], y = state["y"];
    return {state["name"].text(),
            readMotion(state),
            optionalMember(state["speed"], 1.f),
            optionalMember(state["loop"], true),
            state["transitions"].list(readAnimatorTransition),
            x || y ? std::optional{Vec2{x.realOr(0), y.realOr(0)}} : std::nullopt,
            state.extra()};
}

inline void writeAnimatorState(JsonWriter& out, const AnimatorState& state) {
    out.object(state.extra, [&] {
        out.member("name", state.name);
        if (state.position) {
            out.member("x", state.position->x);
            out.member("y", state.position->y);
        }
        writeMotion(out, state.motion);
        out.member("speed", state.speed, 1);
        out.member("loop", state.loop, true);
        out.key("transitions").array(state.transitions, writeAnimatorTransition);
    });
}

inline AnimatorControllerDef readControllerDocument(Json root) {
    refuseNewerVersion(root, 1);
    return readAnimatorMachine(root, AnimatorControllerDef{.parameters = root["parameters"].list(readParam)});
}

} // namespace kineo::io::detail
