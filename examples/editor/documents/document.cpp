#include "editor/documents/document.hpp"

#include "editor/documents/clip_edits.hpp"
#include "editor/documents/graph_layout.hpp"
#include "editor/documents/image.hpp"
#include "editor/documents/machine_edits.hpp"
#include "editor/documents/rig_file.hpp"
#include "editor/documents/timeline/cast.hpp"

#include <kineo/io/clip_file.hpp>
#include <kineo/io/clips.hpp>
#include <kineo/io/controller_file.hpp>
#include <kineo/io/machine_file.hpp>
#include <kineo/io/timeline_file.hpp>

namespace kineo::editor {
namespace {

struct Referent {
    Path file{};
    std::string clip{}; ///< With its `#`, as in "cat.json#walk". Empty for a whole file.
    bool exists = false;
};

Referent follow(const std::string& ref, const Path& from) {
    const auto upTo = [&](std::size_t end) -> Referent {
        const Result<Path> file = io::resolveRef(ref.substr(0, end), from);
        return file ? Referent{fullPath(*file), ref.substr(end), isThere(*file)} : Referent{};
    };
    for (std::size_t mark = ref.find('#'); mark != std::string::npos; mark = ref.find('#', mark + 1)) {
        if (Referent sheet = upTo(mark); sheet.exists) return sheet;
    }
    return upTo(ref.size());
}

/// A reference in a document at `from`, as one at `to` must spell it: the same, if it leads to the same file.
std::string rebased(const std::string& ref, const Path& from, const Path& to) {
    if (from == to) return ref;
    const Referent referent = follow(ref, from);
    const bool bareName = !isFile(referent.file) && referent.clip.empty() &&
                          ref.find_first_of("/\\") == std::string::npos && !isImage(referent.file) &&
                          extensionOf(referent.file) != clipExtension;
    if (referent.file.empty() || bareName || follow(ref, to).file == referent.file) return ref;
    return refFrom(to, referent.file) + (isFolder(referent.file) ? "/" : "") + referent.clip;
}

/// `spellings` gives the references whose new spelling is known already.
Clip rebased(Clip clip, const Path& from, const Path& to, std::map<std::string, std::string> spellings = {}) {
    eachTextureRef(clip, [&](std::string& ref) {
        if (!spellings.contains(ref)) spellings[ref] = rebased(ref, from, to);
        ref = spellings[ref];
    });
    return clip;
}

Controller rebased(Controller controller, const Path& from, const Path& to) {
    const std::string rig = previewRigOf(controller);
    eachClipRef(controller, [&](std::string& ref) {
        // The name of a rig's clip may look like a path.
        if (rig.empty() || follow(ref, from).exists) ref = rebased(ref, from, to);
    });
    if (!rig.empty()) static_cast<void>(setPreviewRig(controller, rebased(rig, from, to)));
    return controller;
}

MachineDef rebased(MachineDef machine, const Path& from, const Path& to) {
    for (MachineState& state : machine.states) {
        for (const Hook& hook : hooks) {
            MachineAction& action = state.*hook.action;
            if (argumentKindOf(action) == ArgumentKind::ClipName) action.arg = rebased(action.arg, from, to);
        }
    }
    return machine;
}

Error noStatesToSave() {
    return {"A state machine needs at least one state."};
}

} // namespace

// The name holds a hash of the pixels, so a file that is there already is right.
Result<void> writePackedSheet(const TextureSource& sheet, const Path& folder) {
    const Path file = folder / pathOf(sheet.name), draft = folder / pathOf('.' + sheet.name);
    if (isFile(file)) return {};
    const sf::Image image = imageOf(sheet.width, sheet.height, sheet.pixels.data());
    std::error_code failure;
    if (image.saveToFile(draft.string())) std::filesystem::rename(draft, file, failure);
    std::filesystem::remove(draft, failure);
    return isFile(file) ? Result<void>{} : Error{textOf(file) + ": can't be written"};
}

TimelineDef rebasedTimeline(TimelineDef timeline, const Path& from, const Path& to) {
    eachFileRef(timeline, [&](std::string& ref) {
        // What is in no file may be the name of a rig's clip, or of a texture or a sound of the game's.
        const Referent referent = follow(ref, from);
        if (referent.exists || extensionOf(referent.file) == clipExtension) ref = rebased(ref, from, to);
    });
    return timeline;
}

Document::Document(const Path& path, std::string unsavedName)
    : home_{fullPath(path), fullPath(path), std::move(unsavedName), digestOf(path)}, checkedDigest_{home_.digest} {}

void Document::resume(const DocumentHome& home) {
    home_ = home;
    files_.clear();
    markSaved(false);
    agreeWithFile(home.digest);
}

void Document::agreeWithFile(std::int64_t digest) {
    home_.digest = checkedDigest_ = digest;
    fileState_ = FileState::Untouched;
    watch_.reset();
}

Result<void> Document::saveAs(const Path& target) {
    const Path file = fullPath(target);
    if (Result<void> written = write(file); !written) return written;
    home_.path = file;
    home_.unsavedName.clear();
    markSaved(true);
    agreeWithFile(digestOf(file));
    return {};
}

bool Document::changedOnDisk() const {
    return onDisk() && isFile(path()) && digestOf(path()) != home_.digest;
}

bool Document::checkFile() {
    if (!editable() || !onDisk() || (watch_ && !watch_->changed())) return false;
    if (!watch_) watch_.emplace(path());
    const std::int64_t digest = digestOf(path());
    if (std::exchange(checkedDigest_, digest) == digest) return false;
    if (!isFile(path())) {
        fileState_ = FileState::Missing;
        return false;
    }
    const Result<bool> known = digest == home_.digest ? Result<bool>{true} : recognizeFile();
    if (known && *known) {
        agreeWithFile(digest);
        return false;
    }
    fileState_ = known ? FileState::Changed : FileState::Broken;
    fileFault_ = known.error().message;
    if (const std::string named = textOf(path()) + ": "; fileFault_.starts_with(named))
        fileFault_.erase(0, named.size());
    return known && !edited() && reload();
}

Result<void> Document::reload() {
    const std::int64_t digest = digestOf(path()); // Taken first, so that a write during the read is seen later.
    if (Result<void> taken = takeFile(); !taken) return taken;
    markSaved(true);
    agreeWithFile(digest);
    return {};
}

void Document::ignoreFileChange() {
    markSaved(false);
    agreeWithFile(checkedDigest_);
}

Path Document::fileOf(const std::string& ref) const {
    if (const auto known = files_.find(ref); known != files_.end()) return known->second;
    const Referent referent = follow(ref, origin());
    // Where "hero.json#run" ends cannot be told until that sheet exists.
    if (referent.exists || ref.find('#') == std::string::npos) files_[ref] = referent.file;
    return referent.file;
}

Result<std::string> ClipDocument::serialize() const {
    return io::serializeAnimClip(data());
}

Result<Clip> ClipDocument::read() const {
    const Result<Clip> clip = io::loadAnimClipAsset(path());
    if (!clip) return clip.error();
    return rebased(*clip, path(), origin());
}

Result<void> ClipDocument::write(const Path& target) const {
    std::map<std::string, std::string> spellings;
    for (const TextureSource& sheet : art->packedSheets) {
        bool used = false;
        eachTextureRef(data(), [&](const std::string& ref) { used = used || ref == sheet.name; });
        if (!used) continue;
        if (Result<void> written = writePackedSheet(sheet, target.parent_path()); !written) return written;
        spellings[sheet.name] = sheet.name;
    }
    return io::saveAnimClipAsset(target, rebased(data(), origin(), target, spellings));
}

Result<std::string> ControllerDocument::serialize() const {
    return io::serializeAnimatorController(data());
}

Result<Controller> ControllerDocument::read() const {
    Result<Controller> controller = io::loadAnimatorController(path());
    if (!controller) return controller;
    placeNodes(*controller);
    return rebased(*controller, path(), origin());
}

Result<void> ControllerDocument::write(const Path& target) const {
    return io::saveAnimatorController(target, rebased(data(), origin(), target));
}

Result<std::string> MachineDocument::serialize() const {
    if (data().states.empty()) return noStatesToSave();
    return io::serializeMachine(data());
}

Result<MachineDef> MachineDocument::read() const {
    Result<MachineDef> machine = io::loadMachine(path());
    if (!machine) return machine;
    placeNodes(*machine);
    return rebased(*machine, path(), origin());
}

Result<void> MachineDocument::write(const Path& target) const {
    if (data().states.empty()) return noStatesToSave();
    return io::saveMachine(target, rebased(data(), origin(), target));
}

Result<std::string> TimelineDocument::serialize() const {
    return io::serializeTimeline(data());
}

Result<TimelineDef> TimelineDocument::read() const {
    const Result<TimelineDef> timeline = io::loadTimeline(path());
    if (!timeline) return timeline.error();
    return rebasedTimeline(*timeline, path(), origin());
}

Result<void> TimelineDocument::write(const Path& target) const {
    return io::saveTimeline(target, rebasedTimeline(data(), origin(), target));
}

} // namespace kineo::editor
