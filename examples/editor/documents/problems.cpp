#include "editor/documents/problems.hpp"

#include <kineo/animator/validate.hpp>

#include <cstdio>

namespace kineo::editor {
namespace {

/// The library lays an any-state transition's fault at its machine. Those faults go when such transitions do.
void addErrors(const Controller& controller, std::vector<Problem>& problems) {
    Controller bare = controller;
    eachMachine(bare, [](const Machine<Controller>& machine) { machine.anyStateTransitions.clear(); });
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
    const Controller& controller;
    const KnownClips& clips;
    std::vector<Problem>& problems;
    bool somePivot = false;

    void checkMachine(const MachinePath& path) const {
        const auto machine = machineAt(controller, path);
        for (int node = anyState; node < count(machine->states); ++node) {
            for (const AnimatorTransition& transition : machine->transitionsFrom(node)) {
                if (isHasty(transition))
                    problems.push_back(
                        {path / node, "goes to " + transition.to + " at once: add a condition or an exit time"});
            }
            if (machineAt(controller, path / node)) {
                checkMachine(path / node);
            } else if (node != anyState) {
                for (const std::string& ref : clipsIn(at(machine->states, node))) checkClip(path / node, ref);
            }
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
    NodeCheck check{controller, clips, problems};
    for (const std::string& ref : clipsOf(controller))
        check.somePivot = check.somePivot || (clips.contains(ref) && hasPivot(clips.at(ref).clip));
    check.checkMachine({});
    for (const std::string& path : unreachableStates(controller))
        problems.push_back({indexPath(controller, path), "no transition leads here"});
    problems.erase(std::unique(problems.begin(), problems.end()), problems.end());
    std::stable_partition(problems.begin(), problems.end(), [](const Problem& problem) { return problem.error; });
    return problems;
}

bool isHasty(const AnimatorTransition& transition) {
    return transition.conditions.empty() && !transition.hasExitTime && !transition.window;
}

bool isWithin(const MachinePath& path, const MachinePath& ancestor) {
    return path.size() >= ancestor.size() && std::equal(ancestor.begin(), ancestor.end(), path.begin());
}

std::string describe(const AnimatorTransition& transition) {
    std::string text;
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
    for (const AnimatorCondition& condition : transition.conditions) add(conditionText(condition));
    if (const auto& window = transition.window)
        add("frames " + std::to_string(window->first) + '-' + std::to_string(window->last));
    if (transition.hasExitTime) add("at end");
    return text.empty() ? "at once" : text;
}

std::string operatorText(AnimatorOp op) {
    constexpr const char* texts[] = {">", "<", "==", "!=", "is true", "is false", "fires"};
    return at(texts, static_cast<int>(op));
}

} // namespace kineo::editor
