// The members of an .esanimator file, and the calls that read and write one.
#pragma once

#include <kineo/io/controller_file.hpp>
#include <kineo/io/detail/documents/document.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>

namespace kineo::io {
namespace detail {

template <> inline constexpr std::string_view wordsOf<AnimatorOp> = "gt lt eq neq true false trigger";

inline void describe(Members& members, AnimatorParam& param) {
    members.need("name", param.name);
    members.need("type", param.type);
    bool on = param.defaultValue == 1;
    if (members.out ? on && param.type != AnimatorParamType::Float
                    : members.json["default"].kind() == JsonKind::Boolean) {
        members.unless("default", on);
        param.defaultValue = on;
    } else {
        members.unless("default", param.defaultValue);
    }
}

inline void describe(Members& members, AnimatorCondition& condition) {
    members.need("param", condition.param);
    members.need("op", condition.op);
    condition.op <= AnimatorOp::Neq ? members.need("value", condition.value) : members.unless("value", condition.value);
}

inline void carry(Port port, FrameWindow& window) {
    port.least = INT_MIN; // the check of a controller explains a negative frame
    carryNumbers(port, window.first, window.last);
}

inline void describe(Members& members, AnimatorTransition& transition) {
    members.need("to", transition.to);
    members.unless("hasExitTime", transition.hasExitTime);
    members.later("carryTime", transition.carryTime, true);
    members.later("fade", transition.fade);
    members.unless("window", transition.window);
    members.always("conditions", transition.conditions);
}

inline void describe(Members& members, AnimatorBlendThreshold& stop) {
    members.need("value", stop.value);
    members.need("clip", stop.clip);
    members.unless("speed", stop.speed);
    members.unless("loop", stop.loop);
}

inline void describe(Members& members, AnimatorBlend1D& blend) {
    members.need("parameter", blend.parameter);
    members.unless("keepPhase", blend.keepPhase);
    members.always("thresholds", blend.thresholds);
}

inline void describe(Members& members, AnimatorDirection& direction) {
    members.need("x", direction.direction.x);
    members.need("y", direction.direction.y);
    members.need("clip", direction.clip);
    members.unless("flipX", direction.flipX);
}

inline void describe(Members& members, AnimatorDirectionalBlend& blend) {
    members.need("parameterX", blend.parameterX);
    members.need("parameterY", blend.parameterY);
    members.unless("keepPhase", blend.keepPhase, true);
    members.later("hysteresis", blend.hysteresis, AnimatorDirectionalBlend{}.hysteresis);
    members.always("directions", blend.directions);
}

inline void describe(Members& members, AnimatorChoice& choice) {
    members.need("clip", choice.clip);
    members.unless("weight", choice.weight, 1);
}

inline void describe(Members& members, AnimatorRandom& random) {
    members.need("choices", random.choices);
}

inline void describe(Members& members, AnimatorSpineMotion& spine) {
    members.need("animation", spine.animation);
    members.unless("loop", spine.loop, true);
}

/// A controller or a sub-machine.
template <AnimatorScope Machine> void describe(Members& members, Machine& machine) {
    if constexpr (requires { machine.parameters; }) members.always("parameters", machine.parameters);
    members.always("initialState", machine.initialState);
    members.need("states", machine.states);
    members.unless("anyStateTransitions", machine.anyStateTransitions);
}

/// Returns whether the state has this kind of motion. While writing, asking takes the key out of `extra`, so that an
/// old motion cannot come back in place of the one that the state has been given since.
template <class Motion> bool describeMotion(Members& members, const char* key, AnimatorMotion& motion) {
    if (members.json[key] && !members.out) motion = Motion{};
    Motion* const held = std::get_if<Motion>(&motion);
    if (held) members.need(key, *held);
    return held;
}

/// A file of the first release may hold this key with a meaning of its own, which then stays in `extra`.
inline bool describeRandom(Members& members, AnimatorMotion& motion) {
    const Json random = members.json["random"];
    if (std::holds_alternative<AnimatorRandom>(motion) || (random.isObject() && random["choices"]))
        return describeMotion<AnimatorRandom>(members, "random", motion);
    random.keep();
    return false;
}

inline void carry(Port port, AnimatorClip& single) {
    carry(port, single.clip);
}

/// Of several motions the first below wins. The others are never asked for, and so stay in `extra`.
inline void describe(Members& members, AnimatorState& state) {
    members.need("name", state.name);
    members.position(state.position);
    AnimatorMotion& motion = state.motion;
    if (!describeMotion<AnimatorSubMachine>(members, "stateMachine", motion) &&
        !describeMotion<AnimatorSpineMotion>(members, "spine", motion) &&
        !describeMotion<AnimatorDirectionalBlend>(members, "directional", motion) &&
        !describeMotion<AnimatorBlend1D>(members, "blend", motion) && !describeRandom(members, motion)) {
        const Json clip = members.json["clip"];
        if (clip.json() != R"("")" || motion.index() != 0) {
            describeMotion<AnimatorClip>(members, "clip", motion);
        } else { // An empty name is no motion, and stays in its place.
            members.out ? members.stamp("clip", "") : clip.keep();
        }
    }
    members.unless("speed", state.speed, 1);
    members.later("speedParameter", state.speedParameter);
    members.unless("loop", state.loop, true);
    members.later("randomStart", state.randomStart);
    members.always("transitions", state.transitions);
}

} // namespace detail

KINEO_DETAIL_API Result<AnimatorControllerDef> parseAnimatorController(std::string_view bytes,
                                                                       const std::filesystem::path& path) {
    return detail::parseDocument<AnimatorControllerDef>(bytes, path);
}

KINEO_DETAIL_API Result<AnimatorControllerDef> loadAnimatorController(const std::filesystem::path& path) {
    return detail::loadDocument<AnimatorControllerDef>(path);
}

KINEO_DETAIL_API Result<std::string> serializeAnimatorController(const AnimatorControllerDef& controller) {
    return detail::serializeDocument(controller, "controller");
}

KINEO_DETAIL_API Result<void> saveAnimatorController(const std::filesystem::path& path,
                                                     const AnimatorControllerDef& controller) {
    return detail::saveDocument(path, serializeAnimatorController(controller));
}

} // namespace kineo::io
