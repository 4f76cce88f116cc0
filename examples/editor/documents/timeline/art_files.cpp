#include "editor/documents/timeline/art_files.hpp"

#include "editor/documents/files.hpp"

#include <kineo/io/clips.hpp>

namespace kineo::editor {
namespace {

void listRig(ArtFile& file, const std::string& ref) {
    file.problem = file.rigs->problem();
    file.textures = file.rigs->set().textures;
    file.choices.clear();
    const Rig* rig = file.rigs->find(file.rigs->mainRig());
    if (rig == nullptr) return;
    file.survey = surveyRig(file.rigs->set(), *rig);
    const Art art{Art::Kind::Rig, ref + '#' + rig->name};
    for (const RigClip& clip : rig->clips) file.choices.push_back({clip.name, {art.kind, art.ref, clip.name}});
    if (file.choices.empty()) file.choices.push_back({rig->name, art});
}

ArtFile loadArtFile(const Document& document, const Path& path) {
    ArtFile file{FileWatch{path}};
    const std::string ref = document.refTo(path);
    if (isImage(path)) {
        file.textures = {{textOf(path), textOf(path)}};
        if (!isFile(path)) file.problem = textOf(path) + ": there is no such file";
        if (isFile(path))
            file.choices = {{textOf(path.stem()), {Art::Kind::Image, ref}, SpriteAnimFrame{.texture = textOf(path)}}};
    } else if (isRigFile(path)) {
        file.rigs.emplace(path);
        listRig(file, ref);
    } else if (const Result<io::ClipSet> set = io::loadClips(path, everyFormat())) {
        const bool single = extensionOf(path) == clipExtension;
        file.textures = set->textures;
        for (const SpriteAnimClip& clip : set->clips) {
            file.choices.push_back({single ? textOf(path.stem()) : clip.name,
                                    {Art::Kind::Frames, single ? ref : ref + '#' + clip.name},
                                    clip.frames.front()});
        }
    } else {
        file.problem = set.error().message;
    }
    return file;
}

std::vector<std::string> clipsNamedBy(const TimelineDef& timeline, const std::string& childPath) {
    std::vector<std::string> clips;
    for (const TimelineTrack& any : timeline.tracks) {
        const auto* track = std::get_if<SpriteAnimTrack>(&any);
        if (track && track->childPath == childPath && !track->clip.empty()) clips.push_back(track->clip);
    }
    return clips;
}

} // namespace

bool ArtFiles::refresh(const Document& document, const Cast& cast) {
    std::set<Path> paths = added_;
    for (const Actor& actor : cast.actors) {
        if (!actor.art.ref.empty()) paths.insert(document.fileOf(actor.art.ref));
    }
    paths.erase(Path{});
    std::vector<std::string> extensions = clipExtensions();
    extensions.insert(extensions.end(), imageExtensions().begin(), imageExtensions().end());
    const Path folder = document.path().parent_path();
    if (const Result<std::vector<FolderEntry>> entries = listFolder(folder, extensions)) {
        for (const FolderEntry& entry : *entries) {
            if (!entry.folder && !entry.name.ends_with("_tex.json")) paths.insert(folder / pathOf(entry.name));
        }
    }

    bool changed = std::erase_if(files_, [&](const auto& file) { return !paths.contains(file.first); }) > 0;
    for (const Path& path : paths) {
        const auto known = files_.find(path);
        if (known != files_.end() && known->second.rigs) {
            if (!known->second.rigs->refresh()) continue;
            listRig(known->second, document.refTo(path));
        } else {
            if (known != files_.end() && !known->second.watch.changed()) continue;
            files_.insert_or_assign(path, loadArtFile(document, path));
        }
        changed = true;
    }
    if (!changed) return false;
    pages_.clear();
    for (const auto& [path, file] : files_) {
        for (const TextureSource& texture : file.textures) {
            if (!isImage(path)) pages_.insert(pathOf(texture.path));
        }
    }
    return true;
}

Result<void> ArtFiles::add(const Document& document, const Path& file) {
    const ArtFile loaded = loadArtFile(document, file);
    if (loaded.choices.empty()) return Error{loaded.problem.empty() ? "There are no clips in it." : loaded.problem};
    added_.insert(file);
    return {};
}

bool ArtFiles::isOnOffer(const Path& file) const {
    const auto known = files_.find(file);
    return known != files_.end() && !known->second.choices.empty() && (added_.contains(file) || !pages_.contains(file));
}

const ArtFile* ArtFiles::fileOf(const Document& document, const Art& art) const {
    const auto known = art.ref.empty() ? files_.end() : files_.find(document.fileOf(art.ref));
    return known == files_.end() ? nullptr : &known->second;
}

const Rig* ArtFiles::rigOf(const Document& document, const Art& art) const {
    const ArtFile* file = fileOf(document, art);
    return art.kind == Art::Kind::Rig && file && file->rigs ? file->rigs->find(clipName(document, art.ref)) : nullptr;
}

Cast ArtFiles::dress(const Document& document, const TimelineDef& timeline, Cast cast) const {
    for (Actor& actor : cast.actors) {
        std::vector<std::string> names = clipsNamedBy(timeline, actor.childPath);
        std::erase_if(names, [&](const std::string& clip) { return isThere(document.fileOf(clip)); });
        for (const auto& [path, file] : files_) {
            if (names.empty() || actor.art.kind != Art::Kind::None) break;
            const std::vector<ArtChoice>& choices = file.choices;
            const auto isHeld = [&](const std::string& name) { return indexOfName(choices, name) >= 0; };
            if (!isImage(path) && std::all_of(names.begin(), names.end(), isHeld))
                actor.art = at(choices, indexOfName(choices, names.front())).art;
        }
    }
    return cast;
}

std::string ArtFiles::clipMeant(const Document& document, const Actor& actor, const std::string& clip) const {
    const ArtFile* file = actor.art.kind == Art::Kind::Frames ? fileOf(document, actor.art) : nullptr;
    const int index = file ? indexOfName(file->choices, clip) : -1;
    return index < 0 ? clip : at(file->choices, index).art.ref;
}

std::vector<std::string> ArtFiles::clipsFor(const Document& document, const Actor& actor) const {
    if (const Rig* rig = rigOf(document, actor.art)) return namesOf(rig->clips);
    const ArtFile* own = fileOf(document, actor.art);
    std::vector<std::string> clips, others;
    for (const auto& [path, file] : files_) {
        // Clips that are saved one to a file are as likely as the actor's own.
        const bool likely = &file == own || extensionOf(path) == clipExtension;
        for (const ArtChoice& choice : file.choices) {
            if (choice.art.kind == Art::Kind::Frames) (likely ? clips : others).push_back(choice.art.ref);
        }
    }
    clips.insert(clips.end(), others.begin(), others.end());
    return clips;
}

std::vector<std::string> ArtFiles::images() const {
    std::vector<std::string> refs;
    for (const auto& [path, file] : files_) {
        if (isImage(path) && !file.choices.empty()) refs.push_back(file.choices.front().art.ref);
    }
    return refs;
}

} // namespace kineo::editor
