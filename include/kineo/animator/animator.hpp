#pragma once

#include <kineo/animator/validate.hpp>
#include <kineo/core/name.hpp>
#include <kineo/scene/components.hpp>

#include <array>
#include <cstdint>

namespace kineo {
namespace detail {

/// The system's own part of an `Animator`. What an update reads of every animator comes first.
struct AnimatorMemory {
    Name controller{};       ///< The one that the indices and parameters belong to.
    bool awake = true;       ///< Asleep, nothing has changed that could make a transition fire.
    bool entered = false;    ///< The state's motion was started.
    bool stale = false;      ///< The controller was replaced, so the motion may have been too.
    std::uint16_t hint = 0;  ///< For `Library::find`.
    std::uint16_t state = 0; ///< An index into the controller's leaves.
    std::uint64_t bools = 0, triggers = 0;
    std::array<float, maxFloats> floats{};
    Vec2 facing{}; ///< The last direction that a blend was turned to.
    Name path{};   ///< Of `state`.
};

/// The time that each trigger with a lifetime has left, in units. Few entities have one, and not for long.
template <class Target> struct TriggerClocks {
    std::uint64_t timed = 0;
    std::array<std::int32_t, maxFlags> left{};

    friend void visitFields(const TriggerClocks& clocks, auto& field) {
        field("timed", clocks.timed);
        field("left", clocks.left);
    }
};

} // namespace detail

/// Runs a registered controller, which picks the clips of the entity's `BasicSpriteAnimator<Target>` (added if
/// missing). Its state and parameters are reached through the animator system.
template <class Target> struct BasicAnimator {
    Name controller{};   ///< Assigning another keeps the state and the parameters whose names it has too.
    bool enabled = true; ///< Off: no decisions, and trigger lifetimes stand still. The clip plays on.
    detail::AnimatorMemory internal{};
};

using Animator = BasicAnimator<Sprite>;

template <class Target> void visitFields(const BasicAnimator<Target>& animator, auto& field) {
    field("controller", animator.controller);
    field("enabled", animator.enabled);
    field("boundTo", animator.internal.controller);
    field("currentState", animator.internal.path);
    field("entered", animator.internal.entered);
    field("floats", animator.internal.floats);
    field("bools", animator.internal.bools);
    field("triggers", animator.internal.triggers);
    field("facing", animator.internal.facing);
}

} // namespace kineo
