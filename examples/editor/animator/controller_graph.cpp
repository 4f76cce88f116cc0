#include "editor/animator/controller_graph.hpp"

namespace kineo::editor {

bool ControllerGraph::refreshClips() {
    const bool newRig = rig_.refresh(document(), data());
    const Rig* rig = rig_.rig();
    if (newRig) {
        shelf.offerOnly(rig ? rig->clips : std::vector<RigClip>{});
        if (rig) desk.pictures.load(rig_.set().textures);
        if (rig ? player.showRig(rig_.set(), rig->name) : player.showRig({}, "")) player.restart();
    }
    return (rig == nullptr && Graph::refreshClips()) || newRig;
}

void ControllerGraph::useRig(const Path& file) {
    const RigFile rigs{file};
    if (!rigs.problem().empty()) return desk.dialogs.tell("Can't read " + textOf(file.filename()), rigs.problem());
    edit("Choose rig", setPreviewRig, document().refTo(file) + '#' + rigs.mainRig());
}

void ControllerGraph::drawRigChoice() {
    if (!rig_.chosen()) return;
    const std::string& noted = rig_.ref();
    const std::vector<std::string> names = rig_.rig() ? namesOf(rig_.set().rigs) : std::vector<std::string>{};
    inlineLabel("Rig");
    fillBefore(1);
    if (const auto chosen = choose("##rig", clipName(noted), names))
        edit("Choose rig", setPreviewRig, document().refTo(document().fileOf(noted)) + '#' + at(names, *chosen));
    tooltip(noted);
    if (!removeButton("Remove the rig from the preview")) return;
    edit("Remove rig", setPreviewRig, std::string{});
    rig_.stopLookingBeside();
    desk.secondsToDiskCheck = 0;
}

void ControllerGraph::takeClips() {
    if (rig_.rig() == nullptr) {
        for (const auto& [reference, known] : shelf.entries()) player.loadClip(known.clip);
    }
    problems = findProblems(data(), rig_.chosen() ? KnownClips{} : shelf.entries());
    for (const Problem& problem : rig_.problemsOf(data())) problems.push_back(problem);
}

std::string ControllerGraph::captionOf(const AnimatorState& state) const {
    if (const auto* single = std::get_if<AnimatorClip>(&state.motion))
        return clipName(single->clip) + (state.loop ? "" : ", once");
    if (const auto* blend = std::get_if<AnimatorBlend1D>(&state.motion)) return "blend by " + blend->parameter;
    if (const auto* blend = std::get_if<AnimatorDirectionalBlend>(&state.motion))
        return "blend by " + blend->parameterX + ", " + blend->parameterY;
    if (const auto* random = std::get_if<AnimatorRandom>(&state.motion))
        return "one of " + std::to_string(random->choices.size()) + " at random";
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
    if (rig_.chosen()) return {};
    const std::vector<std::string> clips = clipsIn(at(machine().states, node));
    const auto playing = std::find(clips.begin(), clips.end(), player.clipName());
    return playing != clips.end() ? *playing : clips.empty() ? "" : clips.front();
}

void ControllerGraph::createState(const std::string& clip, std::optional<Vec2> place) {
    AnimatorState state{.name = "state", .position = place};
    if (!clip.empty()) {
        state.name = clipName(clip);
        state.motion = AnimatorClip{clip};
        state.loop = !shelf.entries().contains(clip) || shelf.entries().at(clip).clip.loop;
    }
    edit("Add state", addState<Controller>, path, state);
}

} // namespace kineo::editor
