// What animators did, as data for games that poll and for tools that ask why.
#pragma once

#include <kineo/animator/controller.hpp>

#include <cstdint>
#include <string>

namespace kineo {

namespace detail {

/// The path of a leaf state, as the notices of animators point to it.
struct StatePath : std::string {
    const AnimatorState* state = nullptr;
};

} // namespace detail

enum class StateChangeKind : std::uint8_t { Enter, Exit };

/// An animator has entered or left a leaf state. The pointers are never null, and valid until the next update or
/// restore.
template <class Id> struct StateChange {
    Id entity{};
    StateChangeKind kind = StateChangeKind::Enter;
    const std::string* path = nullptr;
    const AnimatorState* state = nullptr;
};

/// The transition that brought an animator to its state.
struct TakenTransition {
    std::string from{}, to{};                       ///< The paths of the two leaves.
    const AnimatorTransition* transition = nullptr; ///< Never null. It points into `getController`, and lasts as long.
};

} // namespace kineo
