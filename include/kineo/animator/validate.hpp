// Checks of a controller's plain data, for registration and for tools. Nothing here needs a registry.
#pragma once

#include <kineo/animator/controller.hpp>
#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>

#include <string>
#include <vector>

namespace kineo {

struct AnimatorFault {
    std::string path{}; ///< The state at fault, or empty for the controller itself.
    std::string message{};
};

/// Everything that would make `registerController` refuse it. Clips are not checked, since they may arrive later.
KINEO_DETAIL_API std::vector<AnimatorFault> validateController(const AnimatorControllerDef& def);

namespace detail {

/// The first of those faults, as "state 'idle': problem".
KINEO_DETAIL_API Result<void> checkController(const AnimatorControllerDef& def);

} // namespace detail

/// The paths of the states that no run of transitions leads to. Only `setState` can reach them.
KINEO_DETAIL_API std::vector<std::string> unreachableStates(const AnimatorControllerDef& def);

/// The clips that a controller plays, each once.
KINEO_DETAIL_API std::vector<std::string> clipsOf(const AnimatorControllerDef& def);

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/animator/detail/controller_check.hpp>
#endif
