// Loads a controller, with the clips and textures that it refers to.
#pragma once

#include <kineo/animator/detail/states.hpp>
#include <kineo/animator/validate.hpp>
#include <kineo/io/controller_file.hpp>
#include <kineo/io/detail/refs/clip_refs.hpp>

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kineo::io::detail {

/// Adds the clip of each ref of the states, and puts the prefix before the ref.
inline void gatherClips(ClipGatherer& load, std::vector<AnimatorState>& states, const std::string& parent = {}) {
    for (AnimatorState& state : states) {
        const std::string path = statePath(parent, state.name);
        load.place = {"state ", shown(path), ": "};
        eachClipOf(state.motion, [&](std::string& ref) {
            load.add(ref);
            ref.insert(0, load.options.prefix);
        });
        if (auto* machine = std::get_if<AnimatorSubMachine>(&state.motion)) gatherClips(load, machine->states, path);
    }
}

inline AnimatorControllerDef readController(ClipGatherer& load, std::string_view bytes) {
    AnimatorControllerDef controller = load.take(parseAnimatorController(bytes, nativePath(load.file)));
    load.check(checkController(controller));
    if (!load.error) gatherClips(load, controller.states);
    return controller;
}

} // namespace kineo::io::detail
