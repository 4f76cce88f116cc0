#include "editor/ui/clip_shelf.hpp"

#include "editor/documents/files.hpp"

namespace kineo::editor {
namespace {

/// The clips in the graph's folder, those that are open, and those that it uses, however it spells them.
std::set<std::string> refsOnOffer(const Desk& desk, const Document& document, std::set<std::string> refs) {
    refs.erase("");
    std::set<Path> known;
    for (const std::string& ref : refs) known.insert(document.fileOf(ref));
    const auto offer = [&](const Path& file) {
        if (extensionOf(file) == clipExtension && known.insert(file).second) refs.insert(document.refTo(file));
    };
    const Path folder = document.path().parent_path();
    if (const auto entries = listFolder(folder, {clipExtension})) {
        for (const FolderEntry& entry : *entries) offer(folder / pathOf(entry.name));
    }
    for (const Tab& tab : desk.tabs) {
        if (tab.document->onDisk()) offer(tab.document->path());
    }
    return refs;
}

Result<SpriteAnimClip> withPictures(const Pictures& pictures, const SpriteAnimClip& clip) {
    for (const SpriteAnimFrame& frame : clip.frames) {
        if (!frame.texture.empty() && !pictures.find(frame.texture))
            return Error{"can't load the image " + frame.texture};
    }
    return clip;
}

Result<SpriteAnimClip> fetchClip(Desk& desk, const Document& graph, const std::string& ref, const ClipDocument* open) {
    if (open) {
        desk.pictures.loadFor(*open);
        const Result<SpriteAnimClip> clip = playableClip(*open);
        return clip ? withPictures(desk.pictures, *clip) : clip;
    }
    const Result<ReferredClip> loaded = loadReferredClip(graph, ref);
    if (!loaded) return loaded.error();
    desk.pictures.load(loaded->textures);
    return withPictures(desk.pictures, loaded->clip);
}

} // namespace

bool ClipShelf::refresh(Desk& desk, const Document& document, std::vector<std::string> used) {
    used_ = std::move(used);
    std::set<std::string> refs = added_;
    refs.insert(used_.begin(), used_.end());
    refs = refsOnOffer(desk, document, std::move(refs));
    bool changed = std::erase_if(entries_, [&](const auto& entry) { return !refs.contains(entry.first); }) > 0;
    for (const std::string& ref : refs) {
        const Path file = document.fileOf(ref);
        const Tab* tab = desk.tabOf(file);
        const auto* open = tab ? dynamic_cast<const ClipDocument*>(tab->document.get()) : nullptr;
        const std::string version =
            open ? std::to_string(tab->id) + '.' + std::to_string(open->revision()) : "file " + textOf(file);
        FileWatch& watch = watches_.try_emplace(ref, file).first->second;
        if (watch.path() != file) watch = FileWatch{file};
        const bool same = !watch.changed() && entries_[ref].version == version;
        KnownClip& entry = entries_[ref];
        // What is broken may be mended in another file, such as its image.
        if (same && (entry.problem.empty() || !desk.diskCheckDue)) continue;
        const Result<SpriteAnimClip> clip = fetchClip(desk, document, ref, open);
        changed = changed || !same || clip.error().message != entry.problem;
        entry = {clip ? *clip : SpriteAnimClip{}, clip.error().message, version};
        entry.clip.name = ref;
    }
    return changed;
}

void ClipShelf::offerOnly(const std::vector<RigClip>& clips) {
    used_.clear();
    entries_.clear();
    for (const RigClip& clip : clips) entries_[clip.name].clip = {.name = clip.name, .loop = clip.passes == 0};
}

const SpriteAnimClip* ClipShelf::find(const std::string& ref) const {
    const auto entry = entries_.find(ref);
    return entry == entries_.end() || entry->second.clip.frames.empty() ? nullptr : &entry->second.clip;
}

} // namespace kineo::editor
