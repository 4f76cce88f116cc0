#include "editor/fsm/machine_graph.hpp"

namespace kineo::editor {

std::string MachineGraph::sourceOf(const std::string& clip) const {
    for (const auto& [reference, known] : shelf.entries()) {
        if (reference != clip && clipName(reference) == clip) return reference;
    }
    return clip;
}

std::vector<std::string> MachineGraph::usedClips() const {
    std::vector<std::string> references = clipNamesOf(data());
    for (std::string& reference : references) reference = sourceOf(reference);
    return references;
}

void MachineGraph::takeClips() {
    clips_.clear();
    for (const std::string& name : clipNamesOf(data())) {
        const auto entry = shelf.entries().find(sourceOf(name));
        KnownClip& known = clips_[name] = entry == shelf.entries().end() ? KnownClip{} : entry->second;
        known.clip.name = name;
        if (known.clip.frames.empty()) known.clip.loop = false; // So that a wait for its end can be tried.
        player.loadClip(known.clip);
    }
    problems = findProblems(data(), clips_, [this](const MachineAction& action) { return player.faultOf(action); });
}

std::string MachineGraph::captionOf(const MachineState& state) const {
    if (const auto clip = clips_.find(clipOf(state)); clip != clips_.end())
        return clipName(clip->first) + (clip->second.clip.loop || clip->second.clip.frames.empty() ? "" : ", once");
    for (const Hook& hook : hooks) {
        if (const std::string& action = (state.*hook.action).name; !action.empty()) return action;
    }
    return "no action";
}

bool MachineGraph::hasHastyTransition() const {
    return std::any_of(data().states.begin(), data().states.end(), [](const MachineState& state) {
        return std::any_of(state.transitions.begin(), state.transitions.end(),
                           [](const MachineTransition& transition) { return isHasty(transition); });
    });
}

std::string MachineGraph::clipToOpen(int node) const {
    const std::string clip = clipOf(at(data().states, node));
    return clip.empty() ? "" : sourceOf(clip);
}

void MachineGraph::createState(const std::string& clip, std::optional<Vec2> place) {
    if (clip.empty()) return edit("Add state", addState<MachineDef>, path, MachineState{.position = place});
    edit("Add state", addClipState, clipName(clip), clip, place);
}

void MachineGraph::createTransition(int from, int to) {
    const auto clip = clips_.find(clipOf(at(data().states, from)));
    const bool oneShot = clip != clips_.end() && !clip->second.clip.frames.empty() && !clip->second.clip.loop;
    edit("Add transition", addMachineTransition, from, to, oneShot);
}

} // namespace kineo::editor
