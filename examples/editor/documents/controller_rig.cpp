#include "editor/documents/controller_rig.hpp"

#include "editor/documents/files.hpp"

namespace kineo::editor {
namespace {

void addMissingClips(const Controller& controller, const MachinePath& path, const Rig& rig,
                     std::vector<Problem>& problems) {
    const std::vector<AnimatorState>& states = machineAt(controller, path)->states;
    for (int node = 0; node < count(states); ++node) {
        if (machineAt(controller, path / node)) {
            addMissingClips(controller, path / node, rig, problems);
            continue;
        }
        for (const std::string& clip : clipsIn(at(states, node))) {
            if (indexOfName(rig.clips, clip) < 0)
                problems.push_back({path / node, "the rig " + rig.name + " has no clip '" + clip + '\''});
        }
    }
}

} // namespace

std::string ControllerRig::refFor(const Document& document, const Controller& controller) {
    if (std::string noted = previewRigOf(controller); !noted.empty()) return noted;
    std::vector<std::string> clips = clipsOf(controller);
    std::erase(clips, "");
    if (looking_ && found_.empty() && std::exchange(soughtClips_, clips) != clips)
        found_ = findRigBeside(document, clips);
    return found_;
}

bool ControllerRig::refresh(const Document& document, const Controller& controller) {
    const std::string ref = refFor(document, controller);
    const Path path = ref.empty() ? Path{} : document.fileOf(ref);
    if (ref == ref_ && (!file_ || file_->path() == path)) {
        if (!file_ || !file_->refresh()) return false;
    } else {
        ref_ = ref;
        name_ = clipName(document, ref);
        file_ = ref.empty() ? std::nullopt : std::optional{RigFile{path}};
    }
    survey_ = rig() ? surveyRig(set(), *rig()) : RigSurvey{};
    return true;
}

std::vector<Problem> ControllerRig::problemsOf(const Controller& controller) const {
    std::vector<Problem> problems;
    if (file_ && !file_->problem().empty())
        problems.push_back({{}, "the preview's rig won't load. " + file_->problem()});
    else if (file_ && rig() == nullptr)
        problems.push_back({{}, textOf(file_->path().filename()) + " has no rig called " + name_});
    if (rig()) addMissingClips(controller, {}, *rig(), problems);
    return problems;
}

} // namespace kineo::editor
