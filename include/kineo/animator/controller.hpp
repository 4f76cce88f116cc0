// An animator controller as plain data. Nothing here needs a registry.
//
// Each `extra` is the text of a JSON object with the keys of a file that Kineo does not know, kept for the next save.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/core/time.hpp>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kineo {

/// Joins the names of nested states, as in "locomotion/run".
inline constexpr char STATE_PATH_SEP = '/';

enum class AnimatorParamType { Float, Bool, Trigger };

/// For dumps and state files.
constexpr std::string_view enumNames(AnimatorParamType /*type*/) {
    return "float bool trigger";
}

/// A controller has at most 16 floats, and 64 bools and 64 triggers.
struct AnimatorParam {
    std::string name{};
    AnimatorParamType type = AnimatorParamType::Float;
    float defaultValue = 0; ///< A bool is true unless this is 0. A trigger starts clear.
    std::string extra{};

    bool operator==(const AnimatorParam&) const = default;
};

/// `Gt`, `Lt`, `Eq` and `Neq` compare a float exactly; `True` and `False` test a bool; `Trigger` tests and uses a
/// trigger.
enum class AnimatorOp { Gt, Lt, Eq, Neq, True, False, Trigger };

/// A test of one parameter, whose type must fit `op`. Only the float operators use `value`.
struct AnimatorCondition {
    std::string param{};
    AnimatorOp op = AnimatorOp::True;
    float value = 0;
    std::string extra{};

    bool operator==(const AnimatorCondition&) const = default;
};

/// The frames from `first` to `last`, both included.
struct FrameWindow {
    int first = 0, last = 0;

    bool operator==(const FrameWindow&) const = default;
};

/// An edge to another state, or to the same one. With nothing set, it is always taken.
struct AnimatorTransition {
    std::string to{};                            ///< A state of the machine that holds this list or its state.
    std::vector<AnimatorCondition> conditions{}; ///< All must hold.
    bool hasExitTime = false;                    ///< Also waits until the clip finishes or ends a lap.
    std::optional<FrameWindow> window{}; ///< A cancel window: playback must have been in here during the update.
    std::string extra{};
    bool carryTime = true; ///< After an exit time, the new state starts with the time that was left over.
    Time fade{};           ///< How long a skeleton cross-fades into the new state. Flipbooks ignore it.

    bool operator==(const AnimatorTransition&) const = default;
};

/// A registered clip, which may also arrive later.
struct AnimatorClip {
    std::string clip{};

    bool operator==(const AnimatorClip&) const = default;
};

/// One stop of a blend: `clip` plays from `value` up to the next stop.
struct AnimatorBlendThreshold {
    float value = 0;
    std::string clip{};
    std::optional<float> speed{}; ///< Replaces the state's.
    std::optional<bool> loop{};   ///< Replaces the state's.
    std::string extra{};

    bool operator==(const AnimatorBlendThreshold&) const = default;
};

/// Picks a clip by one float: see `selectBlendClip`.
struct AnimatorBlend1D {
    std::string parameter{};
    std::vector<AnimatorBlendThreshold> thresholds{}; ///< In any order.
    bool keepPhase = false;                           ///< A new clip starts as far through as the old one was.
    std::string extra{};

    bool operator==(const AnimatorBlend1D&) const = default;
};

/// One direction of a blend, and the clip that shows it.
struct AnimatorDirection {
    Vec2 direction{}; ///< Of any length but 0; y is down.
    std::string clip{};
    bool flipX = false; ///< Mirrors the clip. A blend with no mirrored direction leaves the sprite's flip alone.
    std::string extra{};

    bool operator==(const AnimatorDirection&) const = default;
};

/// Picks a clip by the direction of two floats: see `selectDirectionClip`.
struct AnimatorDirectionalBlend {
    std::string parameterX{};
    std::string parameterY{};
    std::vector<AnimatorDirection> directions{};
    bool keepPhase = true; ///< On a turn, the new clip starts as far through as the old one was.
    std::string extra{};
    float hysteresis = 5; ///< A direction stays until another is nearer by this many degrees, from 0 to 180.

    bool operator==(const AnimatorDirectionalBlend&) const = default;
};

/// One clip of an `AnimatorRandom`.
struct AnimatorChoice {
    std::string clip{};
    float weight = 1; ///< Not negative. Its chance is its share of all the weights, which must not all be 0.
    std::string extra{};

    bool operator==(const AnimatorChoice&) const = default;
};

/// Picks a clip by weight, on entry and as each lap ends. Among loops, a one-shot counts as one lap.
struct AnimatorRandom {
    std::vector<AnimatorChoice> choices{};
    std::string extra{};

    bool operator==(const AnimatorRandom&) const = default;
};

/// Played by the `SpineDriver`; the `SpriteAnimator` is left alone.
struct AnimatorSpineMotion {
    std::string animation{};
    bool loop = true;
    std::string extra{};

    bool operator==(const AnimatorSpineMotion&) const = default;
};

struct AnimatorState;

/// States inside a state, to a depth of 32. Entering it goes to `initialState`; there is no history.
struct AnimatorSubMachine {
    std::string initialState{};
    std::vector<AnimatorState> states;
    std::vector<AnimatorTransition> anyStateTransitions{};
    std::string extra{};

    /// A template, since `AnimatorState` must be complete first. Clang 14 crashes on a default that is given later.
    template <std::same_as<AnimatorSubMachine> Machine>
    friend bool operator==(const Machine& one, const Machine& other) {
        return one.initialState == other.initialState && one.states == other.states &&
               one.anyStateTransitions == other.anyStateTransitions && one.extra == other.extra;
    }
};

/// What a state plays. With none, the clip from before runs on.
using AnimatorMotion = std::variant<std::monostate, AnimatorClip, AnimatorBlend1D, AnimatorDirectionalBlend,
                                    AnimatorSpineMotion, AnimatorSubMachine, AnimatorRandom>;

/// What to play, and the ways out. `speed` and `loop` belong to its clip: with `loop` off, no clip loops.
struct AnimatorState {
    std::string name{}; ///< Without a `/`, and unlike its siblings'.
    AnimatorMotion motion{};
    float speed = 1;
    bool loop = true;
    std::vector<AnimatorTransition>
        transitions{};              ///< Tried in order. Those of a sub-machine leave from any state in it.
    std::optional<Vec2> position{}; ///< Where an editor draws it.
    std::string extra{};
    std::string speedParameter{}; ///< A float that multiplies the speed. Empty: none.
    bool randomStart = false;     ///< A loop is entered at a random time, and what lies before that does not fire.

    bool operator==(const AnimatorState&) const = default;
};

/// A whole state machine. `anyStateTransitions` are tried first, from every state.
struct AnimatorControllerDef {
    std::vector<AnimatorParam> parameters{};
    std::string initialState{};
    std::vector<AnimatorState> states{};
    std::vector<AnimatorTransition> anyStateTransitions{};
    std::string extra{};

    bool operator==(const AnimatorControllerDef&) const = default;
};

} // namespace kineo
