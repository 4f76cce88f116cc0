#include "editor/documents/problems.hpp"

#include "editor/documents/machine_edits.hpp"

#include <kineo/animator/validate.hpp>

#include <cstdio>

namespace kineo::editor {
namespace {

/// The library lays an any-state transition's fault at its machine. Those faults go when such transitions do.
void addErrors(const Controller& controller, std::vector<Problem>& problems) {
    Controller bare = controller;
    eachMachine(bare, [](const Machine<Controller>& machine) { machine.anyStateTransitions->clear(); });
    const std::vector<AnimatorFault> others = validateController(bare);
    auto other = others.begin();
    for (const AnimatorFault& fault : validateController(controller)) {
        const MachinePath node = indexPath(controller, fault.path);
        const bool remains = other != others.end() && other->path == fault.path && other->message == fault.message;
        if (remains) ++other;
        const auto machine = machineAt(controller, node);
        const bool empty = machine && machine->states.empty() && fault.message.starts_with("unknown initial state");
        problems.push_back({remains ? node : node / anyState, empty ? "there are no states yet" : fault.message, true});
    }
}

bool hasPivot(const SpriteAnimClip& clip) {
    return std::any_of(clip.frames.begin(), clip.frames.end(),
                       [](const SpriteAnimFrame& frame) { return frame.pivot.has_value(); });
}

struct NodeCheck {
    const KnownClips& clips;
    std::vector<Problem>& problems;
    bool somePivot = false;

    void checkMachine(const Controller& controller, const MachinePath& path) const {
        const auto machine = machineAt(controller, path);
        for (int node = anyState; node < count(machine->states); ++node) {
            checkHaste(machine->transitionsFrom(node), path / node, "a condition or an exit time");
            if (machineAt(controller, path / node)) {
                checkMachine(controller, path / node);
            } else if (node != anyState) {
                for (const std::string& ref : clipsIn(at(machine->states, node))) checkClip(path / node, ref);
            }
        }
    }

    void checkState(const MachineState& state, const MachinePath& node, const ActionCheck& faultOf) const {
        for (const Hook& hook : hooks) {
            const MachineAction& action = state.*hook.action;
            if (argumentKindOf(action) == ArgumentKind::ClipName) checkClip(node, action.arg);
            if (argumentKindOf(action) == ArgumentKind::Free)
                problems.push_back({node, "the game must register the action '" + action.name + '\''});
            else if (const std::string fault = action.name.empty() ? "" : faultOf(action); !fault.empty())
                problems.push_back({node, fault, true});
        }
        checkHaste(state.transitions, node, "a trigger, a condition or a test");
        const auto clip = clips.find(clipOf(state));
        const bool loops = clip != clips.end() && clip->second.clip.loop && !clip->second.clip.frames.empty();
        for (const MachineTransition& transition : state.transitions) {
            if (isGameCondition(transition.condition))
                problems.push_back({node, "the game must register the condition '" + transition.condition + '\''});
            if (loops && transition.condition == finishedCondition)
                problems.push_back({node, "waits for the end of " + clip->first + ", which loops and so never ends"});
        }
    }

    template <class Transition>
    void checkHaste(const std::vector<Transition>& transitions, const MachinePath& node, const char* cure) const {
        for (const Transition& transition : transitions) {
            if (isHasty(transition)) problems.push_back({node, "goes to " + transition.to + " at once: add " + cure});
        }
    }

    void checkClip(const MachinePath& node, const std::string& ref) const {
        const auto known = clips.find(ref);
        if (known == clips.end()) return;
        if (!known->second.problem.empty())
            problems.push_back({node, known->second.problem, true});
        else if (known->second.clip.frames.empty())
            problems.push_back({node, "the clip '" + ref + "' has no file, so the game must register it"});
        else if (somePivot && !hasPivot(known->second.clip))
            problems.push_back({node, ref + " has no pivot, so it keeps that of the clip before"});
    }
};

std::vector<bool> reachableStates(const MachineDef& machine) {
    std::vector<bool> reached(machine.states.size());
    std::vector<std::string> waiting{machine.initial};
    while (!waiting.empty()) {
        const int state = indexOfName(machine.states, waiting.back());
        waiting.pop_back();
        if (state < 0 || reached[static_cast<std::size_t>(state)]) continue;
        reached[static_cast<std::size_t>(state)] = true;
        for (const MachineTransition& transition : at(machine.states, state).transitions)
            waiting.push_back(transition.to);
    }
    return reached;
}

std::vector<Problem> errorsFirst(std::vector<Problem> problems) {
    problems.erase(std::unique(problems.begin(), problems.end()), problems.end());
    std::stable_partition(problems.begin(), problems.end(), [](const Problem& problem) { return problem.error; });
    return problems;
}

/// Joins what holds a transition back.
std::string summaryOf(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) {
        if (!part.empty()) text += (text.empty() ? "" : ", ") + part;
    }
    return text.empty() ? "at once" : text;
}

std::string guardText(const MachineGuard& guard) {
    if (guard.op == GuardOp::Truthy) return guard.key;
    if (guard.op == GuardOp::Falsy) return "not " + guard.key;
    return guard.key + ' ' + operatorText(guard.op) + ' ' + valueText(guard.value);
}

std::string conditionText(const AnimatorCondition& condition) {
    if (condition.op == AnimatorOp::True || condition.op == AnimatorOp::Trigger) return condition.param;
    if (condition.op == AnimatorOp::False) return "not " + condition.param;
    char value[32];
    std::snprintf(value, sizeof value, "%g", static_cast<double>(condition.value));
    return condition.param + ' ' + operatorText(condition.op) + ' ' + value;
}

} // namespace

std::vector<Problem> findProblems(const Controller& controller, const KnownClips& clips) {
    std::vector<Problem> problems;
    addErrors(controller, problems);
    NodeCheck check{clips, problems};
    for (const std::string& ref : clipsOf(controller))
        check.somePivot = check.somePivot || (clips.contains(ref) && hasPivot(clips.at(ref).clip));
    check.checkMachine(controller, {});
    for (const std::string& path : unreachableStates(controller))
        problems.push_back({indexPath(controller, path), "no transition leads here"});
    return errorsFirst(std::move(problems));
}

std::vector<Problem> findProblems(const MachineDef& machine, const KnownClips& clips, const ActionCheck& faultOf) {
    if (machine.states.empty()) return {{{}, "there are no states yet", true}};
    std::vector<Problem> problems;
    NodeCheck check{clips, problems};
    for (const auto& [name, known] : clips) check.somePivot = check.somePivot || hasPivot(known.clip);
    const std::vector<bool> reached = reachableStates(machine);
    for (int state = 0; state < count(machine.states); ++state) {
        check.checkState(at(machine.states, state), {state}, faultOf);
        if (!reached[static_cast<std::size_t>(state)]) problems.push_back({{state}, "no transition leads here"});
    }
    return errorsFirst(std::move(problems));
}

bool isHasty(const MachineTransition& transition) {
    return transition.trigger.empty() && transition.condition.empty() && transition.guards.empty();
}

bool isHasty(const AnimatorTransition& transition) {
    return transition.conditions.empty() && !transition.hasExitTime && !transition.window;
}

bool isWithin(const MachinePath& path, const MachinePath& ancestor) {
    return path.size() >= ancestor.size() && std::equal(ancestor.begin(), ancestor.end(), path.begin());
}

std::string describe(const AnimatorTransition& transition) {
    std::vector<std::string> parts(transition.conditions.size());
    std::transform(transition.conditions.begin(), transition.conditions.end(), parts.begin(), conditionText);
    if (const auto& window = transition.window)
        parts.push_back("frames " + std::to_string(window->first) + '-' + std::to_string(window->last));
    if (transition.hasExitTime) parts.emplace_back("at end");
    return summaryOf(parts);
}

std::string describe(const MachineTransition& transition) {
    std::vector<std::string> parts{transition.trigger};
    for (const MachineGuard& guard : transition.guards) parts.push_back(guardText(guard));
    parts.push_back(transition.condition == finishedCondition ? "at end" : transition.condition);
    return summaryOf(parts);
}

std::string operatorText(GuardOp op) {
    constexpr const char* texts[] = {"==", "!=", "<", "<=", ">", ">=", "is on", "is off"};
    return at(texts, static_cast<int>(op));
}

std::string operatorText(AnimatorOp op) {
    constexpr const char* texts[] = {">", "<", "==", "!=", "is true", "is false", "fires"};
    return at(texts, static_cast<int>(op));
}

} // namespace kineo::editor
