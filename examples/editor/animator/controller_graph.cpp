#include "editor/animator/controller_graph.hpp"

namespace kineo::editor {

void ControllerGraph::takeClips() {
    for (const auto& [reference, known] : shelf.entries()) player.loadClip(known.clip);
    problems = findProblems(data(), shelf.entries());
}

std::string ControllerGraph::captionOf(const AnimatorState& state) const {
    if (const auto* single = std::get_if<AnimatorClip>(&state.motion))
        return clipName(single->clip) + (state.loop ? "" : ", once");
    if (const auto* blend = std::get_if<AnimatorBlend1D>(&state.motion)) return "blend by " + blend->parameter;
    if (const auto* blend = std::get_if<AnimatorDirectionalBlend>(&state.motion))
        return "blend by " + blend->parameterX + ", " + blend->parameterY;
    if (const auto* spine = std::get_if<AnimatorSpineMotion>(&state.motion)) return "Spine: " + spine->animation;
    if (const auto* inner = std::get_if<AnimatorSubMachine>(&state.motion))
        return std::to_string(inner->states.size()) + (inner->states.size() == 1 ? " state inside" : " states inside");
    return "no motion";
}

bool ControllerGraph::hasHastyTransition() const {
    bool hasty = false;
    eachTransition(data(), [&](const AnimatorTransition& each) { hasty = hasty || isHasty(each); });
    return hasty;
}

/// Of a blend's clips, the one that the preview shows, or else the first.
std::string ControllerGraph::clipToOpen(int node) const {
    const std::vector<std::string> clips = clipsIn(at(machine().states, node));
    const auto playing = std::find(clips.begin(), clips.end(), player.clipName());
    return playing != clips.end() ? *playing : clips.empty() ? "" : clips.front();
}

void ControllerGraph::createState(const std::string& clip, std::optional<Vec2> place) {
    AnimatorState state{.name = "state", .position = place};
    if (!clip.empty()) {
        state.name = clipName(clip);
        state.motion = AnimatorClip{clip};
        state.loop = !shelf.find(clip) || shelf.find(clip)->loop;
    }
    edit("Add state", addState<Controller>, path, state);
}

} // namespace kineo::editor
