// The library does not say which transition a machine took. So the copy that plays has the player's own condition on
// each transition, and its own action on each exit. They take note, and then call what the document names.
#include "editor/documents/machine_player.hpp"

#include "editor/documents/preview_scene.hpp"
#include "editor/documents/problems.hpp"

namespace kineo::editor {
namespace {

constexpr const char* exitAction = "preview exit";
constexpr const char* trialName = "trial";

MachineValue startingValue(const MachineInput& input) {
    if (input.kind == MachineInput::Kind::Number) return 0;
    return input.kind == MachineInput::Kind::Text ? MachineValue{""} : MachineValue{false};
}

} // namespace

MachinePlayer::MachinePlayer() {
    scene().anim.machines.registerAction(exitAction, [this](Entity) { leave(); });
}

bool MachinePlayer::load(const MachineDef& machine) {
    addStandIns(machine);
    if (!scene().anim.machines.registerMachine(trialName, machine)) return false;
    const std::string active = state();
    const int before = indexOfName(machine_.states, active), after = indexOfName(machine.states, active);
    const bool sameEntry =
        before >= 0 && after >= 0 && at(machine_.states, before).onEnter == at(machine.states, after).onEnter;
    const auto waysOut = [this](const MachineDef& version) {
        const int from = last_->source.front();
        return has(version.states, from) ? at(version.states, from).transitions : std::vector<MachineTransition>{};
    };
    if (last_ && (indexPath(machine, last_->from) != last_->source || waysOut(machine) != waysOut(machine_)))
        last_.reset();
    machine_ = machine;
    resetValues(false);
    if (sameEntry)
        install(machine_.initial);
    else
        setState(after >= 0 ? active : machine_.initial);
    return true;
}

std::string MachinePlayer::faultOf(const MachineAction& action) {
    if (scene().anim.machines.registerMachine(trialName, {trialName, {{.name = trialName, .onEnter = action}}}))
        return {};
    const std::string& message = scene().lastError;
    const std::size_t cause = message.find("action ");
    return cause == std::string::npos ? message : message.substr(cause);
}

void MachinePlayer::restart() {
    scene().respawn();
    triggers_.clear();
    trueConditions_.clear();
    resetValues(true);
    setState(machine_.initial);
}

std::string MachinePlayer::state() const {
    return scene().anim.machines.currentState(scene().entity);
}

void MachinePlayer::setState(const std::string& name) {
    if (indexOfName(machine_.states, name) < 0) return;
    install(name);
    last_.reset();
    scene().registry.remove<StateMachineAgent>(scene().entity);
    scene().registry.emplace<StateMachineAgent>(scene().entity, StateMachineAgent{.fsm = previewName});
    scene().anim.machines(Time::frames(1, 60)); // Enters the state, which a paused preview would not.
}

void MachinePlayer::setTrigger(const std::string& name, bool waiting) {
    if (waiting) {
        triggers_.insert(name);
        scene().anim.machines.setTrigger(scene().entity, name);
    } else {
        triggers_.erase(name);
        scene().anim.machines.resetTrigger(scene().entity, name);
    }
}

PreviewStatus MachinePlayer::status() const {
    return {scene().clipProgress(), last_, {triggers_.begin(), triggers_.end()}};
}

MachineValue MachinePlayer::value(const MachineInput& input) const {
    if (!input.isValue()) return trueConditions_.contains(input.name);
    return scene().anim.machines.getValue(scene().entity, input.name);
}

void MachinePlayer::set(const MachineInput& input, const MachineValue& value) {
    if (input.isValue())
        scene().anim.machines.setValue(scene().entity, input.name, value);
    else if (value.truthy())
        trueConditions_.insert(input.name);
    else
        trueConditions_.erase(input.name);
}

std::vector<std::string> MachinePlayer::properties() const {
    return scene().anim.properties().names();
}

void MachinePlayer::addStandIns(const MachineDef& machine) {
    for (const MachineState& each : machine.states) {
        for (const Hook& hook : hooks) {
            const MachineAction& action = each.*hook.action;
            if (argumentKindOf(action) != ArgumentKind::Free || !registered_.insert("do " + action.name).second)
                continue;
            scene().anim.machines.registerAction(
                action.name, [this, name = action.name](Entity) { scene().flashes.push_back(name); });
        }
    }
    for (const MachineInput& input : inputsOf(machine)) {
        if (input.kind != MachineInput::Kind::Condition || !registered_.insert("if " + input.name).second) continue;
        scene().anim.machines.registerCondition(
            input.name, [this, name = input.name](Entity) { return trueConditions_.contains(name); });
    }
}

void MachinePlayer::install(const std::string& initial) {
    MachineDef watched = machine_;
    watched.initial = initial;
    for (int from = 0; from < count(watched.states); ++from) {
        MachineState& each = at(watched.states, from);
        each.onExit = {exitAction};
        for (int index = 0; index < count(each.transitions); ++index) {
            const std::string name = "preview " + std::to_string(from) + ' ' + std::to_string(index);
            at(each.transitions, index).condition = name;
            if (registered_.insert(name).second)
                scene().anim.machines.registerCondition(name, [this, from, index](Entity) {
                    return test({from, index});
                });
        }
    }
    scene().anim.machines.registerMachine(previewName, watched);
}

bool MachinePlayer::test(Route route) {
    tested_ = route;
    const std::string& condition = at(at(machine_.states, route.first).transitions, route.second).condition;
    return condition.empty() || scene().anim.machines.testCondition(scene().entity, condition);
}

void MachinePlayer::leave() {
    const MachineState& from = at(machine_.states, tested_.first);
    const MachineTransition& taken = at(from.transitions, tested_.second);
    last_ = {from.name, taken.to, describe(taken), {tested_.first}, tested_.second};
    triggers_.erase(taken.trigger);
    if (!from.onExit.name.empty()) scene().anim.machines.runAction(scene().entity, from.onExit);
}

void MachinePlayer::resetValues(bool all) {
    const std::vector<MachineInput> inputs = inputsOf(machine_);
    for (const MachineInput& input : inputs) {
        if (input.isValue() && (all || value(input).type() != startingValue(input).type()))
            set(input, startingValue(input));
    }
    for (const std::string& trigger : status().triggers) {
        if (indexOfName(inputs, trigger) < 0) setTrigger(trigger, false);
    }
}

} // namespace kineo::editor
