// Reads any file that a watcher knows, together with the clips and textures that it refers to.
#pragma once

#include <kineo/io/detail/refs/controller_refs.hpp>
#include <kineo/io/machine_file.hpp>
#include <kineo/io/timeline_file.hpp>

#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace kineo::io::detail {

/// One load of one file. Unless that is a sheet, it gives one of the three definitions.
template <class = void> class WatchedAsset : public ClipGatherer {
public:
    using ClipGatherer::ClipGatherer;

    std::optional<AnimatorControllerDef> controller;
    std::optional<TimelineDef> timeline;
    std::optional<MachineDef> machine;
    TextSet clipsBefore; ///< Those that the last good load of this file registered.

    Result<ClipSet> readAll() {
        const std::string extension = extensionOf(file);
        if (extension == ".esanimator") {
            controller = readController(*this, read(file));
        } else if (extension == ".estimeline") {
            timeline = take(parseTimeline(read(file), nativePath(file)));
            warnings = timelineWarnings(*timeline, file);
            for (TimelineTrack& any : timeline->tracks) {
                if (auto* track = std::get_if<SpriteAnimTrack>(&any)) followClip(track->clip);
                if (const auto* track = std::get_if<AnimFramesTrack>(&any)) {
                    for (const TimelineFrame& frame : track->frames) followTexture(frame.texture);
                }
            }
        } else if (extension == ".esfsm") {
            machine = take(parseMachine(read(file), nativePath(file)));
            for (MachineState& state : machine->states) {
                for (MachineAction* action : {&state.onEnter, &state.onUpdate, &state.onExit}) {
                    if (action->name == "spriteAnim.play" || action->name == "spriteAnim.restart")
                        followClip(action->arg);
                }
            }
        } else {
            return readClips(nativePath(file), refs);
        }
        return found();
    }

private:
    /// Turns the fault, if there is one, into a warning. Returns whether there was one.
    bool forgive() {
        if (error) warnings.push_back(error->message);
        return std::exchange(error, {}).has_value();
    }

    /// The game may register a clip under such a ref itself, so one that has never loaded is only a warning.
    void followClip(std::string& ref) {
        if (error || !endOfSource(ref) || failed_.contains(ref)) return;
        add(ref);
        !clipsBefore.contains(options.prefix + ref) && forgive() ? void(failed_.insert(ref))
                                                                 : void(ref.insert(0, options.prefix));
    }

    /// The texture keeps the name that the timeline gives it. One that is in no file is left to the game.
    void followTexture(const std::string& ref) {
        if (error || ref.empty() || !textureRefs_.insert(ref).second) return;
        const std::string path = refs.find(ref, *this);
        if (!error && !files.isFile(path)) fail({"texture ", shown(ref), " is in no file"});
        if (!forgive()) textures.emplace_back(measureImage(*this, {path})).name = ref;
    }

    TextSet failed_, textureRefs_;
};

} // namespace kineo::io::detail
