// What one file holds, and what is wrong with it.
#pragma once

#include "inspect/mermaid.hpp"
#include "inspect/parts.hpp"
#include "inspect/trial.hpp"

#include <kineo/aseprite.hpp>
#include <kineo/io.hpp>
#include <kineo/skeleton.hpp>
#if __has_include(<pugixml.hpp>)
#include <kineo/xml.hpp>
#endif

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace inspect {

namespace fs = std::filesystem;

inline kineo::io::LoadOptions withEveryReader() {
    kineo::io::LoadOptions options{.aseprite = kineo::aseprite::parseClips};
#if __has_include(<pugixml.hpp>)
    options.xml = kineo::xml::parseClips;
#endif
    return options;
}

struct Settings {
    kineo::io::LoadOptions load = withEveryReader();
    std::set<std::string>
        codeNames{}; ///< The clips, actions, conditions and properties that the game registers itself.
};

struct Report {
    std::string path{}, kind{};
    std::vector<kineo::SpriteAnimClip> clips{};
    std::vector<kineo::TextureSource> textures{}; ///< Without their pixels.
    std::vector<Part> parts{};                    ///< Parameters, states, tracks, and what rigs are made of.
    std::string graph{};
    std::vector<std::string> warnings{}, errors{};
};

inline std::string utf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

inline bool isFile(const std::string& utf8Path) {
    std::error_code ignored;
    return fs::is_regular_file(std::u8string{utf8Path.begin(), utf8Path.end()}, ignored);
}

/// In lower case.
inline std::string extensionOf(const fs::path& path) {
    std::string extension = utf8(path.extension());
    for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
    return extension;
}

class Inspector {
public:
    Inspector(const fs::path& path, const Settings& settings)
        : path_{path}, settings_{settings}, report_{utf8(path.lexically_normal())} {}

    Report run() && {
        const std::string extension = extensionOf(path_);
        if (extension == ".esanimator") {
            take("controller", kineo::io::loadAnimatorController(path_));
        } else if (extension == ".estimeline") {
            take("timeline", kineo::io::loadTimeline(path_));
        } else if (extension == ".esfsm") {
            take("state machine", kineo::io::loadMachine(path_));
        } else if (kineo::io::holdsRigs(path_, settings_.load)) {
            take("rigs", kineo::io::loadRigs(path_, settings_.load));
        } else if (const std::optional<std::string> state = stateText()) {
            take("saved state", kineo::io::summarizeState(*state, path_));
            if (report_.errors.empty()) tryToLoad(*state);
        } else {
            take("clips", kineo::io::loadClips(path_, settings_.load));
        }
        return std::move(report_);
    }

private:
    template <class Asset> void take(const char* kind, kineo::Result<Asset> asset) {
        report_.kind = kind;
        if (asset) return add(std::move(*asset));
        report_.errors.push_back(asset.error().message);
    }

    /// A state file may have any extension, so it is known by the name of its format.
    std::optional<std::string> stateText() const {
        const kineo::Result<std::string> bytes = kineo::io::readFile(path_);
        std::string storage;
        const std::optional<std::string_view> text = bytes ? kineo::io::toUtf8(*bytes, storage) : std::nullopt;
        return text && text->find(R"("kineo-state")") != std::string_view::npos ? std::optional{*bytes} : std::nullopt;
    }

    void add(const kineo::io::StateSummary& summary) {
        report_.parts.push_back({"version", std::to_string(summary.version)});
        report_.parts.push_back({"entities", std::to_string(summary.entities)});
        report_.parts.push_back({"tweens", std::to_string(summary.tweens)});
        for (const auto& [name, count] : summary.components)
            report_.parts.push_back({"component", name, std::to_string(count)});
        for (const std::string& asset : summary.assets) report_.parts.push_back({"uses", asset});
        if (!summary.checked) warn("it has no checks, so damage and edits may go unnoticed");
    }

    /// Its warnings are of the assets and the components that only the game has.
    void tryToLoad(const std::string& state) {
        kineo::Registry registry;
        kineo::Systems anim{registry};
        kineo::addSkeletons(anim);
        const kineo::Result<kineo::io::RestoredState> restored = kineo::io::restoreState(anim, state, path_);
        if (!restored) report_.errors.push_back(restored.error().message);
    }

    void error(const std::string& cause) { report_.errors.push_back(report_.path + ": " + cause); }
    void warn(const std::string& cause) { report_.warnings.push_back(report_.path + ": " + cause); }
    void warnOfUnreachable(const std::string& state) { warn("state '" + state + "' is unreachable"); }

    void add(kineo::io::ClipSet set) {
        std::map<std::string, std::pair<int, int>> sizes;
        for (kineo::TextureSource& texture : set.textures) {
            sizes[texture.name] = {texture.width, texture.height};
            if (!seen_.insert(texture.name).second) continue;
            if (texture.pixels.empty() && !isFile(texture.path)) error("texture '" + texture.path + "' is missing");
            report_.textures.push_back({texture.name, texture.path, texture.width, texture.height});
        }
        for (kineo::SpriteAnimClip& clip : set.clips) {
            checkRects(clip, sizes);
            report_.clips.push_back(std::move(clip));
        }
        for (std::string& warning : set.warnings) {
            if (seen_.insert(warning).second) report_.warnings.push_back(std::move(warning));
        }
    }

    void add(kineo::io::RigSet set) {
        for (const kineo::Rig& rig : set.rigs) {
            for (Part& part : partsOf(rig)) report_.parts.push_back(std::move(part));
        }
        add(kineo::io::ClipSet{.textures = std::move(set.textures), .warnings = std::move(set.warnings)});
    }

    /// Tells of the first frame only, as the rest are seldom news.
    void checkRects(const kineo::SpriteAnimClip& clip, std::map<std::string, std::pair<int, int>>& sizes) {
        for (std::size_t index = 0; index < clip.frames.size(); ++index) {
            const kineo::SpriteAnimFrame& frame = clip.frames[index];
            const auto [width, height] = sizes[frame.texture];
            const int right = frame.rect.left + (frame.rotated ? frame.rect.height : frame.rect.width);
            const int bottom = frame.rect.top + (frame.rotated ? frame.rect.width : frame.rect.height);
            if (frame.blank || width == 0 || height == 0 || (right <= width && bottom <= height)) continue;
            return error("clip '" + clip.name + "': frame " + std::to_string(index) + " reaches " +
                         std::to_string(right) + ", " + std::to_string(bottom) + ", outside the " +
                         std::to_string(width) + " x " + std::to_string(height) + " image '" + frame.texture + "'");
        }
    }

    void addClipRef(const std::string& ref) {
        if (!refs_.insert(ref).second) return;
        kineo::Result<kineo::io::ClipSet> set = kineo::io::loadClipRef(ref, path_, settings_.load);
        if (!set) return report_.errors.push_back(set.error().message);
        if (set->clips.empty() && !settings_.codeNames.contains(ref))
            warn("clip '" + ref + "' is in no file; if code registers it, say so with --clip");
        add(std::move(*set));
    }

    void add(const kineo::AnimatorControllerDef& controller) {
        constexpr std::array types{"float", "bool", "trigger"};
        for (const kineo::AnimatorParam& param : controller.parameters)
            report_.parts.push_back({"parameter", param.name, types[static_cast<std::size_t>(param.type)]});
        listStates(controller, "");
        for (const kineo::AnimatorFault& fault : kineo::validateController(controller))
            error((fault.path.empty() ? "" : "state '" + fault.path + "': ") + fault.message);
        for (const std::string& state : kineo::unreachableStates(controller)) warnOfUnreachable(state);
        for (const std::string& ref : kineo::clipsOf(controller)) addClipRef(ref);
        report_.graph = mermaid(controller);
    }

    template <class Scope> void listStates(const Scope& scope, const std::string& parent) {
        constexpr std::array motions{"no motion",       "clip",       "blend", "directional blend",
                                     "Spine animation", "sub-machine"};
        for (const kineo::AnimatorState& state : scope.states) {
            std::string detail = motions[state.motion.index()];
            if (const auto* single = std::get_if<kineo::AnimatorClip>(&state.motion)) detail += ' ' + single->clip;
            if (const auto* spine = std::get_if<kineo::AnimatorSpineMotion>(&state.motion))
                detail += ' ' + spine->animation;
            report_.parts.push_back(
                {"state", parent + state.name, detail + (state.name == scope.initialState ? ", initial" : "")});
            if (const auto* inner = std::get_if<kineo::AnimatorSubMachine>(&state.motion))
                listStates(*inner, parent + state.name + kineo::STATE_PATH_SEP);
        }
    }

    void add(const kineo::TimelineDef& timeline) {
        constexpr std::array wraps{"once", "loop", "pingPong"};
        constexpr std::array types{"property", "spriteAnim", "animFrames",  "activation",
                                   "spine",    "marker",     "customEvent", "audio"};
        report_.parts.push_back({"duration", numberText(timeline.duration.seconds()) + " s",
                                 wraps[static_cast<std::size_t>(timeline.wrapMode)]});
        for (const kineo::TimelineTrack& any : timeline.tracks) {
            const auto list = [&]<class Track>(const Track& track) {
                if constexpr (!std::same_as<Track, kineo::UnknownTrack>) {
                    report_.parts.push_back(
                        {"track", track.name,
                         types[any.index()] + (track.childPath.empty() ? "" : " on " + track.childPath)});
                }
            };
            std::visit(list, any);
            if (const auto* track = std::get_if<kineo::SpriteAnimTrack>(&any); track && !track->clip.empty())
                addClipRef(track->clip);
            if (const auto* track = std::get_if<kineo::AnimFramesTrack>(&any)) {
                for (const kineo::TimelineFrame& frame : track->frames) addTextureRef(frame.texture);
            }
        }
        for (std::string& warning : kineo::io::timelineWarnings(timeline, report_.path))
            report_.warnings.push_back(std::move(warning));
        tryToRegister(timeline);
    }

    template <class Asset> void tryToRegister(const Asset& asset) {
        Trial trial;
        if (const std::string refusal = trial.refusalOf(asset); !refusal.empty()) error(refusal);
        for (const auto& [name, kind] : trial.gameNames()) {
            if (!settings_.codeNames.contains(name))
                warn(std::string{kind}.append(" '").append(name) +
                     "' is not built in; if code registers it, say so with --code");
        }
    }

    void addTextureRef(const std::string& ref) {
        if (ref.empty() || !refs_.insert(ref).second) return;
        const kineo::Result<fs::path> path = kineo::io::resolveRef(ref, path_, settings_.load);
        if (!path) return report_.errors.push_back(path.error().message);
        add(kineo::io::ClipSet{.textures = {{utf8(*path), utf8(*path)}}});
    }

    void add(const kineo::MachineDef& machine) {
        std::map<std::string, const kineo::MachineState*> unseen;
        for (const kineo::MachineState& state : machine.states) {
            unseen[state.name] = &state;
            report_.parts.push_back({"state", state.name, state.name == machine.initial ? "initial" : ""});
            for (const kineo::MachineAction* action : {&state.onEnter, &state.onUpdate, &state.onExit}) {
                const bool playsClip = action->name == "spriteAnim.play" || action->name == "spriteAnim.restart";
                if (playsClip && !action->arg.empty()) addClipRef(action->arg);
            }
        }
        for (std::vector open{machine.initial}; !open.empty();) {
            const auto reached = unseen.extract(open.back());
            open.pop_back();
            if (!reached) continue;
            for (const kineo::MachineTransition& transition : reached.mapped()->transitions)
                open.push_back(transition.to);
        }
        for (const auto& entry : unseen) warnOfUnreachable(entry.first);
        tryToRegister(machine);
        report_.graph = mermaid(machine);
    }

    fs::path path_;
    const Settings& settings_;
    Report report_;
    std::set<std::string> seen_, refs_;
};

} // namespace inspect
