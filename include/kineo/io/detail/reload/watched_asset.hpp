// Reads any file that a watcher knows, together with the clips and textures that it refers to.
#pragma once

#include <kineo/io/detail/refs/controller_refs.hpp>
#include <kineo/io/machine_file.hpp>
#include <kineo/io/timeline_file.hpp>

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>

namespace kineo::io::detail {

/// A sheet has only the `set`. Any other file has one of the three definitions too.
struct WatchedAsset {
    ClipSet set{};
    std::optional<AnimatorControllerDef> controller{};
    std::optional<TimelineDef> timeline{};
    std::optional<MachineDef> machine{};
};

/// A reader serves one load of one file.
template <class = void> class WatchedAssetReader {
public:
    /// `clipsBefore` are the clips that the last good load of this file registered.
    WatchedAssetReader(ClipLoader& loader, const std::string& file, const std::set<std::string>& clipsBefore)
        : loader_{loader}, file_{file}, clipsBefore_{clipsBefore}, gatherer_{loader, file} {}

    Result<WatchedAsset> read() && {
        const std::string extension = extensionOf(file_);
        Result<ClipSet> set = extension == ".esanimator" || extension == ".estimeline" || extension == ".esfsm"
                                  ? readDefinition(extension)
                                  : loader_.load(file_);
        if (!set) return set.error();
        asset_.set = std::move(*set);
        return std::move(asset_);
    }

private:
    Result<ClipSet> readDefinition(const std::string& extension) {
        const Result<std::string> bytes = loader_.files().read(file_);
        if (!bytes) return bytes.error();
        if (extension == ".esanimator") return readCharacter(*bytes, file_, loader_, asset_.controller.emplace());
        if (extension == ".estimeline") {
            Result<TimelineDef> timeline = parseTimeline(*bytes, nativePath(file_));
            if (!timeline) return timeline.error();
            own_.warnings = timelineWarnings(*timeline, file_);
            for (TimelineTrack& track : asset_.timeline.emplace(std::move(*timeline)).tracks) follow(track);
        } else {
            Result<MachineDef> machine = parseMachine(*bytes, nativePath(file_));
            if (!machine) return machine.error();
            for (MachineState& state : asset_.machine.emplace(std::move(*machine)).states) {
                for (MachineAction* action : {&state.onEnter, &state.onUpdate, &state.onExit}) {
                    if (action->name == "spriteAnim.play" || action->name == "spriteAnim.restart")
                        followClip(action->arg);
                }
            }
        }
        if (error_) return *error_;
        Result<ClipSet> set = std::move(gatherer_).finish();
        if (!set) return set;
        for (TextureSource& texture : own_.textures) set->textures.push_back(std::move(texture));
        for (std::string& warning : own_.warnings) set->warnings.push_back(std::move(warning));
        return set;
    }

    void warn(const std::string& cause) { own_.warnings.push_back(remark(file_, cause)); }

    void follow(TimelineTrack& any) {
        if (auto* track = std::get_if<SpriteAnimTrack>(&any)) followClip(track->clip);
        if (const auto* track = std::get_if<AnimFramesTrack>(&any)) {
            for (const TimelineFrame& frame : track->frames) followTexture(frame.texture);
        }
    }

    /// The game may register a clip under such a ref itself, so one that has never loaded is only a warning.
    void followClip(std::string& ref) {
        if (!splitClipRef(ref) || failed_.contains(ref)) return;
        const std::string name = loader_.options().prefix + ref;
        const Result<void> added = gatherer_.add(ref);
        if (added) {
            ref = name;
            return;
        }
        failed_.insert(ref);
        warn(added.error().message);
        if (!error_ && clipsBefore_.contains(name)) error_ = fault(file_, added.error().message);
    }

    /// The texture keeps the name that the timeline gives it. One that is in no file is left to the game.
    void followTexture(const std::string& ref) {
        if (ref.empty() || !textureRefs_.insert(ref).second) return;
        const Result<std::string> path = loader_.refs().resolve(ref, file_);
        if (!path) return warn(path.error().message);
        if (!loader_.files().isFile(*path)) return warn("texture " + shown(ref) + " is in no file");
        Result<TextureSource> texture = measureTexture(loader_.files(), *path, 0, 0, file_, own_.warnings);
        if (texture) own_.textures.push_back({ref, *path, texture->width, texture->height});
        if (!texture && !error_) error_ = fault(file_, texture.error().message);
    }

    ClipLoader& loader_;
    const std::string& file_;
    const std::set<std::string>& clipsBefore_;
    ClipGatherer gatherer_;
    WatchedAsset asset_;
    ClipSet own_; ///< The textures and warnings that do not come with a clip.
    std::set<std::string> failed_, textureRefs_;
    std::optional<Error> error_;
};

} // namespace kineo::io::detail
