// The commands that only a state machine has, and what the editor reads from one.
#pragma once

#include "editor/documents/graph_edits.hpp"

#include <array>

namespace kineo::editor {

/// What the editor offers for an action's argument.
enum class ArgumentKind { None, ClipName, TimelineName, Property, Free };

struct BuiltinAction {
    const char *name, *about;
    ArgumentKind argument;
};

inline constexpr const char* playAction = "spriteAnim.play";
inline constexpr const char* finishedCondition = "spriteAnim.finished";

inline constexpr BuiltinAction builtinActions[] = {
    {playAction, "Play a clip", ArgumentKind::ClipName},
    {"spriteAnim.restart", "Play a clip from its start", ArgumentKind::ClipName},
    {"spriteAnim.stop", "Pause the clip", ArgumentKind::None},
    {"timeline.play", "Play a timeline", ArgumentKind::TimelineName},
    {"timeline.pause", "Pause the timeline", ArgumentKind::None},
    {"property.set", "Set a property", ArgumentKind::Property}};

inline constexpr std::array builtinConditions{finishedCondition, "timeline.finished"};

/// `Free` for an action that the game registers, and `None` for no action.
ArgumentKind argumentKindOf(const MachineAction& action);

bool isGameCondition(const std::string& name);

/// One of the three moments at which a state acts.
struct Hook {
    const char* label;
    MachineAction MachineState::*action;
};

inline constexpr Hook hooks[] = {
    {"On enter", &MachineState::onEnter}, {"On update", &MachineState::onUpdate}, {"On exit", &MachineState::onExit}};

/// The clip that a state shows while it lasts. Empty if it names none.
std::string clipOf(const MachineState& state);

/// Every clip that an action names, once.
std::vector<std::string> clipNamesOf(const MachineDef& machine);

/// Adds a state that plays a clip on entry. `clip` is a reference to its file, or a name that the game registers.
Result<void> addClipState(MachineDef& machine, const std::string& name, const std::string& clip,
                          std::optional<Vec2> place);

/// Sets the action of `hooks[hook]`.
Result<void> setAction(MachineDef& machine, int state, int hook, const MachineAction& action);

/// The new transition is tried last. With `atEnd`, it waits for the clip to finish.
Result<void> addMachineTransition(MachineDef& machine, int from, int to, bool atEnd);

/// Refuses what the file could not hold: a guard with no key, or a comparison with no value.
Result<void> updateMachineTransition(MachineDef& machine, int from, int index, const MachineTransition& values);

/// Reads what the user typed: true, false, a number, a "quoted" text, or else plain text. `valueText` is its reverse.
MachineValue parseValue(const std::string& text);
std::string valueText(const MachineValue& value);

/// Something that the game sets to steer a machine.
struct MachineInput {
    enum class Kind { Trigger, Flag, Number, Text, Condition };

    std::string name{};
    Kind kind = Kind::Trigger;
    float least = 0, most = 0; ///< Of 0 and the numbers that it is compared with.

    bool isValue() const { return kind != Kind::Trigger && kind != Kind::Condition; }
};

/// The triggers, the keys of guards and the game's own conditions that the transitions name, each once.
std::vector<MachineInput> inputsOf(const MachineDef& machine);

} // namespace kineo::editor
