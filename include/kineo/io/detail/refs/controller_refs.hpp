// Loads a controller, with the clips and textures that it refers to.
#pragma once

#include <kineo/animator/validate.hpp>
#include <kineo/io/detail/documents/controller_json.hpp>
#include <kineo/io/detail/refs/clip_refs.hpp>

#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace kineo::io::detail {

inline std::string atState(const std::string& path, const std::string& cause) {
    return path.empty() ? cause : "state " + shown(path) + ": " + cause;
}

/// The first fault of a controller, in an error that starts with `who`.
inline Result<void> firstControllerFault(const AnimatorControllerDef& controller, const std::string& who) {
    const std::vector<AnimatorFault> faults = validateController(controller);
    if (faults.empty()) return {};
    return fault(who, atState(faults[0].path, faults[0].message));
}

inline std::vector<std::string*> clipRefsOf(AnimatorMotion& motion) {
    std::vector<std::string*> refs;
    if (auto* single = std::get_if<AnimatorClip>(&motion)) refs.push_back(&single->clip);
    if (auto* blend = std::get_if<AnimatorBlend1D>(&motion)) {
        for (AnimatorBlendThreshold& stop : blend->thresholds) refs.push_back(&stop.clip);
    }
    if (auto* blend = std::get_if<AnimatorDirectionalBlend>(&motion)) {
        for (AnimatorDirection& direction : blend->directions) refs.push_back(&direction.clip);
    }
    return refs;
}

/// Hands each ref of the states to `gatherer`, and puts the prefix before it.
inline Result<void> gatherClips(std::vector<AnimatorState>& states, const std::string& parent,
                                const std::string& prefix, ClipGatherer& gatherer) {
    for (AnimatorState& state : states) {
        const auto path = [&] { return parent.empty() ? state.name : parent + STATE_PATH_SEP + state.name; };
        for (std::string* ref : clipRefsOf(state.motion)) {
            if (const Result<void> added = gatherer.add(*ref); !added)
                return Error{atState(path(), added.error().message)};
            ref->insert(0, prefix);
        }
        if (auto* machine = std::get_if<AnimatorSubMachine>(&state.motion)) {
            if (Result<void> inner = gatherClips(machine->states, path(), prefix, gatherer); !inner) return inner;
        }
    }
    return {};
}

/// Reads and checks the controller in `bytes` into `controller`, and gives what it refers to.
inline Result<ClipSet> readCharacter(std::string_view bytes, const std::string& file, ClipLoader& loader,
                                     AnimatorControllerDef& controller) {
    Result<AnimatorControllerDef> read = readJson(bytes, file, readControllerDocument, controllerCountLimits);
    if (!read) return read.error();
    controller = std::move(*read);
    if (const Result<void> valid = firstControllerFault(controller, file); !valid) return valid.error();
    ClipGatherer gatherer{loader, file};
    if (const Result<void> all = gatherClips(controller.states, "", loader.options().prefix, gatherer); !all)
        return fault(file, all.error().message);
    return std::move(gatherer).finish();
}

} // namespace kineo::io::detail
