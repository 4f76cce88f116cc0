#pragma once

#include "editor/documents/machine_edits.hpp"
#include "editor/documents/players.hpp"

#include <set>

namespace kineo::editor {

/// The preview of a state machine. An action that the game would register only shows its name, as an event does, and
/// such a condition holds when it is told to.
class MachinePlayer final : public GraphPlayer {
public:
    MachinePlayer();

    /// The state and the values last where their names do, and a state whose `onEnter` has changed is entered again.
    /// A machine with faults is refused, and the last good one plays on.
    bool load(const MachineDef& machine);

    /// Why a game would refuse a call of a built-in action, or nothing.
    std::string faultOf(const MachineAction& action);

    /// Every value starts as false, 0 or the empty text.
    void restart() override;
    std::string state() const override;
    void setState(const std::string& name) override;
    void setTrigger(const std::string& name, bool waiting) override;
    PreviewStatus status() const override;

    /// Of a guard's key, or of one of the game's conditions.
    MachineValue value(const MachineInput& input) const;
    void set(const MachineInput& input, const MachineValue& value);

    /// The names that `property.set` knows before a game adds its own.
    std::vector<std::string> properties() const;

private:
    /// A transition of `machine_`, by the index of its state and its own.
    using Route = std::pair<int, int>;

    void addStandIns(const MachineDef& machine);
    void install(const std::string& initial);
    bool test(Route route);
    void leave();
    void resetValues(bool all);

    MachineDef machine_;
    std::set<std::string> registered_, triggers_, trueConditions_;
    Route tested_;
    std::optional<PreviewStatus::Taken> last_;
};

} // namespace kineo::editor
