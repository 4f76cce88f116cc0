#include "editor/documents/document.hpp"

#include "editor/documents/clip_edits.hpp"
#include "editor/documents/image.hpp"
#include "editor/documents/machine.hpp"

#include <kineo/io/clip_file.hpp>
#include <kineo/io/clips.hpp>
#include <kineo/io/controller_file.hpp>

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
        return file ? Referent{fullPath(*file), ref.substr(end), isFile(*file) || isFolder(*file)} : Referent{};
    };
    for (std::size_t mark = ref.find('#'); mark != std::string::npos; mark = ref.find('#', mark + 1)) {
        if (Referent sheet = upTo(mark); sheet.exists) return sheet;
    }
    return upTo(ref.size());
}

/// The name holds a hash of the pixels, so a file that is there already is right.
Result<void> writePackedSheet(const TextureSource& sheet, const Path& folder) {
    const Path file = folder / pathOf(sheet.name), draft = folder / pathOf('.' + sheet.name);
    if (isFile(file)) return {};
    const sf::Image image = imageOf(sheet.width, sheet.height, sheet.pixels.data());
    std::error_code failure;
    if (image.saveToFile(draft.string())) std::filesystem::rename(draft, file, failure);
    std::filesystem::remove(draft, failure);
    return isFile(file) ? Result<void>{} : Error{textOf(file) + ": can't be written"};
}

} // namespace

Document::Document(const Path& path, std::string unsavedName)
    : path_{fullPath(path)}, origin_{path_}, unsavedName_{std::move(unsavedName)}, stamp_{stampOf(path_)} {}

Result<void> Document::saveAs(const Path& target) {
    const Path file = fullPath(target);
    if (Result<void> written = write(file); !written) return written;
    path_ = file;
    unsavedName_.clear();
    stamp_ = stampOf(path_);
    markSaved();
    return {};
}

bool Document::changedOnDisk() const {
    return onDisk() && isFile(path_) && stampOf(path_) != stamp_;
}

Path Document::fileOf(const std::string& ref) const {
    const auto [entry, isNew] = files_.try_emplace(ref);
    if (isNew) entry->second = follow(ref, origin_).file;
    return entry->second;
}

std::string Document::rebased(const std::string& ref, const Path& target) const {
    const Referent referent = follow(ref, origin_);
    const bool bareName = !isFile(referent.file) && referent.clip.empty() &&
                          ref.find_first_of("/\\") == std::string::npos && !isImage(referent.file) &&
                          extensionOf(referent.file) != clipExtension;
    if (referent.file.empty() || bareName || follow(ref, target).file == referent.file) return ref;
    return refFrom(target, referent.file) + (isFolder(referent.file) ? "/" : "") + referent.clip;
}

Result<void> ClipDocument::write(const Path& target) const {
    std::map<std::string, std::string> spellings;
    for (const TextureSource& sheet : art->packedSheets) {
        if (Result<void> written = writePackedSheet(sheet, target.parent_path()); !written) return written;
        spellings[sheet.name] = sheet.name;
    }
    Clip clip = data();
    eachTextureRef(clip, [&](std::string& ref) {
        if (!spellings.contains(ref)) spellings[ref] = rebased(ref, target);
        ref = spellings[ref];
    });
    return io::saveAnimClipAsset(target, clip);
}

Result<void> ControllerDocument::write(const Path& target) const {
    Controller controller = data();
    eachClipRef(controller, [&](std::string& ref) { ref = rebased(ref, target); });
    return io::saveAnimatorController(target, controller);
}

} // namespace kineo::editor
