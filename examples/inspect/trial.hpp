// Registers a timeline or a state machine with real systems, to learn whether a game's would refuse it.
#pragma once

#include <kineo/kineo.hpp>

#include <map>
#include <string>
#include <utility>
#include <variant>

namespace inspect {

/// The actions, conditions and properties that only a game's code can give are left out of the trial, and noted.
class Trial {
public:
    Trial() {
        anim_.onError([this](const kineo::Error& error) { lastError_ = error.message; });
    }

    /// Why it is refused. It is empty if it is not.
    std::string refusalOf(kineo::TimelineDef timeline) {
        for (kineo::TimelineTrack& any : timeline.tracks) {
            auto* track = std::get_if<kineo::PropertyTrack>(&any);
            if (track == nullptr) continue;
            for (kineo::PropertyChannel& channel : track->channels) {
                const std::string path =
                    track->component.empty() ? channel.property : track->component + '.' + channel.property;
                if (!channel.keyframes.empty() && isGameProperty(path)) channel.keyframes.clear();
            }
        }
        return attempt(timeline);
    }

    std::string refusalOf(kineo::MachineDef machine) {
        for (kineo::MachineState& state : machine.states) {
            for (kineo::MachineAction* action : {&state.onEnter, &state.onUpdate, &state.onExit}) {
                if (isGameAction(*action)) *action = {};
            }
            for (kineo::MachineTransition& transition : state.transitions) {
                const kineo::MachineDef alone{
                    "a", {{.name = "a", .transitions = {{.to = "a", .condition = transition.condition}}}}};
                if (isGameName("condition", transition.condition, alone)) transition.condition.clear();
            }
        }
        return attempt(machine);
    }

    /// The kind of each name that was left out.
    const std::map<std::string, std::string>& gameNames() const { return gameNames_; }

private:
    /// These give the error without the asset's name before it.
    std::string attempt(const kineo::TimelineDef& timeline) {
        return anim_.timelines.registerTimeline("trial", timeline) ? "" : lastError_.substr(lastError_.find(": ") + 2);
    }
    std::string attempt(const kineo::MachineDef& machine) {
        return anim_.machines.registerMachine("trial", machine) ? "" : lastError_.substr(lastError_.find(": ") + 2);
    }

    /// A name is taken for the game's if an asset with that name `alone` is refused, unless the name is in one of
    /// Kineo's own families or is a slip of the keyboard away from one of Kineo's.
    template <class Asset> bool isGameName(const char* kind, const std::string& name, const Asset& alone) {
        if (name.empty()) return false;
        if (gameNames_.contains(name)) return true;
        for (const char* family : {"spriteAnim.", "timeline.", "property.", "Transform.", "Sprite.", "Camera."}) {
            if (name.starts_with(family)) return false;
        }
        const std::string refusal = attempt(alone);
        if (refusal.empty() || refusal.find("did you mean") != std::string::npos) return false;
        gameNames_[name] = kind;
        return true;
    }

    bool isGameProperty(const std::string& path) {
        const kineo::PropertyTrack track{.channels = {{.property = path, .keyframes = {kineo::Keyframe{}}}}};
        return isGameName("property", path, kineo::TimelineDef{.duration = 1.0, .tracks = {track}});
    }

    bool isGameAction(const kineo::MachineAction& action) {
        if (action.name != "property.set")
            return isGameName("action", action.name, kineo::MachineDef{"a", {{.name = "a", .onEnter = {action.name}}}});
        const auto path = action.params.find("path");
        return isGameProperty(path != action.params.end() ? std::string{path->second.text()}
                                                          : action.arg.substr(0, action.arg.find('=')));
    }

    kineo::Registry registry_;
    kineo::Systems anim_{registry_};
    std::string lastError_;
    std::map<std::string, std::string> gameNames_;
};

} // namespace inspect
