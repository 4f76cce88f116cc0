#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/fwd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kineo {
namespace detail {

inline constexpr std::size_t maxFloats = 16, maxFlags = 64;

/// Where an animator is in its controller.
struct AnimatorCursor {
    bool awake = true; ///< Asleep, nothing has changed that could make a transition fire.
    enum class Phase : std::uint8_t {
        Arriving, ///< The state's motion has yet to start.
        Stale,    ///< The controller was replaced or the animator copied, so another clip may be playing.
        Lent,     ///< A timeline has had its clip, so the state's motion must start again.
        Running,
    } phase = Phase::Arriving;
    std::uint16_t state = 0; ///< An index into the controller's leaves.

    bool entered() const { return phase != Phase::Arriving; }
    bool started() const { return phase == Phase::Running || phase == Phase::Stale; }

    friend constexpr std::string_view enumNames(Phase /*phase*/) { return "arriving stale lent running"; }
};

/// The values of parameters. Triggers are the first bits of `flags`, and bools follow.
template <std::size_t Floats, std::size_t FlagWords> struct ParamStore {
    std::array<float, Floats> floats{};
    std::array<std::uint64_t, FlagWords> flags{};

    friend void visitFields(const ParamStore& store, auto& field) {
        field("floats", store.floats);
        field("flags", store.flags);
    }
};

/// What most controllers need. It is inside the `Animator`, which an update scans, so it is kept small.
using FewParams = ParamStore<4, 1>;

/// What any controller needs, with two floats for the way that directional blends face. It is a component of the
/// entities whose controller has more than `FewParams`.
using AllParams = ParamStore<maxFloats + 2, 2>;

/// The parameters of an animator, and how it came to its state.
struct AnimatorMemory {
    Name controller{}; ///< The one that the cursor and the parameters belong to.
    FewParams params{};
    std::uint32_t cameBy = 0;   ///< The transition that led to the state, counted from 1, or 0 if none did.
    std::uint16_t cameFrom = 0; ///< The leaf that it left.
};

} // namespace detail

/// Runs a registered controller, which picks the clips of the entity's `BasicSpriteAnimator<Target>` or its skeleton.
/// If it has neither, the first update adds the sprite animator. Its state and parameters are reached through the
/// animator system.
template <class Target> struct BasicAnimator {
    Name controller{};               ///< Assigning another keeps the state and the parameters whose names it has too.
    bool enabled = true;             ///< Off: no decisions, and trigger lifetimes stand still. The clip plays on.
    detail::AnimatorCursor cursor{}; ///< This and `internal` are the system's own.
    detail::AnimatorMemory internal{};
};

static_assert(sizeof(Animator) == 56);

template <class Target> void visitFields(const BasicAnimator<Target>& animator, auto& field) {
    const detail::AnimatorMemory& memory = animator.internal;
    field("controller", animator.controller);
    field("enabled", animator.enabled);
    if (detail::inFile(field)) return; // a file has the rest by name, in an `AnimatorRecord`

    field("boundTo", memory.controller);
    field("currentState", detail::PartOf{memory.controller, animator.cursor.state});
    field("entered", animator.cursor.entered()); // and not the phase, since a reload that changed nothing must not show
    field("started", animator.cursor.started());
    field("parameters", memory.params);
    field("cameBy", memory.cameBy);
    if (memory.cameBy != 0) field("cameFrom", detail::PartOf{memory.controller, memory.cameFrom});
}

} // namespace kineo
