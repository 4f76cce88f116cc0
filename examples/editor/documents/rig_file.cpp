#include "editor/documents/rig_file.hpp"

#include "editor/documents/extra.hpp"
#include "editor/documents/lists.hpp"

#include <kineo/io/rigs.hpp>

namespace kineo::editor {
namespace {

constexpr const char* previewRigKey = "previewRig";

} // namespace

bool isRigFile(const Path& path) {
    return io::holdsRigs(path);
}

void RigFile::load() {
    watches_ = {{path_, FileWatch{path_}}};
    const auto watch = [this](const std::string& file) { watches_.try_emplace(pathOf(file), pathOf(file)); };
    Result<io::RigSet> loaded = io::loadRigs(path_, {.onDependency = watch});
    if (loaded && loaded->rigs.empty()) loaded = Error{textOf(path_) + ": there are no rigs in it"};
    problem_ = loaded.error().message;
    if (loaded) set_ = std::move(*loaded);
}

bool RigFile::refresh() {
    const bool changed =
        std::any_of(watches_.begin(), watches_.end(), [](auto& each) { return each.second.changed(); });
    if (changed) load();
    return changed;
}

const Rig* RigFile::find(const std::string& name) const {
    const int index = indexOfName(set_.rigs, name);
    return index < 0 ? nullptr : &at(set_.rigs, index);
}

std::string RigFile::mainRig() const {
    const auto largest = std::max_element(set_.rigs.begin(), set_.rigs.end(),
                                          [](const Rig& a, const Rig& b) { return a.bones.size() < b.bones.size(); });
    return largest == set_.rigs.end() ? "" : largest->name;
}

std::string findRigBeside(const Document& document, const std::vector<std::string>& clips) {
    const auto inAFile = [&](const std::string& clip) { return isFile(document.fileOf(clip)); };
    if (clips.empty() || std::any_of(clips.begin(), clips.end(), inAFile)) return {};
    const Path folder = document.path().parent_path();
    const Result<std::vector<FolderEntry>> entries = listFolder(folder, {".json"});
    if (!entries) return {};
    for (const FolderEntry& entry : *entries) {
        if (entry.folder || !isRigFile(folder / pathOf(entry.name))) continue;
        const RigFile file{folder / pathOf(entry.name)};
        for (const Rig& rig : file.set().rigs) {
            const auto isHeld = [&](const std::string& clip) { return indexOfName(rig.clips, clip) >= 0; };
            if (std::all_of(clips.begin(), clips.end(), isHeld)) return document.refTo(file.path()) + '#' + rig.name;
        }
    }
    return {};
}

std::string previewRigOf(const AnimatorControllerDef& controller) {
    auto object = objectOf(controller.extra);
    return object[previewRigKey].is_string() ? object[previewRigKey].get<std::string>() : "";
}

Result<void> setPreviewRig(AnimatorControllerDef& controller, const std::string& ref) {
    if (ref == previewRigOf(controller)) return {};
    auto object = objectOf(controller.extra);
    if (ref.empty())
        object.erase(previewRigKey);
    else
        object[previewRigKey] = ref;
    controller.extra = extraOf(object);
    return {};
}

} // namespace kineo::editor
