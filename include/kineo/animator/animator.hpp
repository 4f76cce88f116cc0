#pragma once

#include <kineo/animator/validate.hpp>
#include <kineo/core/name.hpp>
#include <kineo/scene/components.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kineo {
namespace detail {

/// Where an animator is in its controller.
struct AnimatorCursor {
    bool awake = true; ///< Asleep, nothing has changed that could make a transition fire.
    enum class Phase : std::uint8_t {
        Arriving, ///< The state's motion has yet to start.
        Stale,    ///< The controller was replaced, so the motion may have been too.
        Lent,     ///< A timeline has had its clip, so the state's motion must start again.
        Running,
    } phase = Phase::Arriving;
    std::uint16_t hint = 0;  ///< For `Library::find`.
    std::uint16_t state = 0; ///< An index into the controller's leaves.

    bool entered() const { return phase != Phase::Arriving; }

    friend constexpr std::string_view enumNames(Phase /*phase*/) { return "arriving stale lent running"; }
};

/// For a state file, which leaves out what is usual: an animator that is `bound` to a controller runs, and sleeps.
void visitProgress(const AnimatorCursor& cursor, bool bound, auto& field) {
    const auto usual = bound ? AnimatorCursor::Phase::Running : AnimatorCursor::Phase::Arriving;
    std::optional<AnimatorCursor::Phase> phase;
    if (cursor.phase != usual) phase = cursor.phase;
    bool awake = bound && cursor.awake;
    whenRead(field, cursor, [&](AnimatorCursor& /*read*/) { // a field that is absent is usual
        phase.reset();
        awake = false;
    });
    field("phase", phase);
    field("awake", awake);
    whenRead(field, cursor, [&](AnimatorCursor& read) {
        read.phase = phase.value_or(usual);
        read.awake = awake || !bound;
    });
}

/// The values of parameters. Triggers are the first bits of `flags`, and bools follow. A state file names each slot.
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

/// What any controller needs, with two floats for the way that directional blends face.
using AllParams = ParamStore<maxFloats + 2, 2>;

/// Holds the parameters of an animator whose controller has more than `FewParams`.
template <class Target> struct ManyParams : AllParams {
    friend void visitFields(const ManyParams& many, auto& field) {
        field("parameters", static_cast<const AllParams&>(many));
    }
};

/// A view of either store.
struct Params {
    float* floats = nullptr;
    std::uint64_t* flags = nullptr;

    Params() = default;
    template <std::size_t Floats, std::size_t FlagWords>
    explicit Params(ParamStore<Floats, FlagWords>& store) : floats{store.floats.data()}, flags{store.flags.data()} {}

    std::uint64_t& triggers() const { return flags[0]; }
    bool flag(std::uint32_t slot) const { return (flags[slot / 64] >> slot % 64 & 1) != 0; }
    void setFlag(std::uint32_t slot, bool on) const {
        const std::uint64_t bit = std::uint64_t{1} << slot % 64;
        flags[slot / 64] = on ? flags[slot / 64] | bit : flags[slot / 64] & ~bit;
    }
};

/// The parameters of an animator, and how it came to its state.
struct AnimatorMemory {
    Name controller{}; ///< The one that the cursor and the parameters belong to.
    FewParams params{};
    std::uint32_t cameBy = 0;   ///< The transition that led to the state, counted from 1, or 0 if none did.
    std::uint16_t cameFrom = 0; ///< The leaf that it left.
};

/// The time that each trigger with a lifetime has left, in units. A state file names each trigger.
struct TriggerTimes {
    std::uint64_t timed = 0;
    std::array<std::int32_t, maxFlags> left{};

    friend void visitFields(const TriggerTimes& times, auto& field) {
        field("timed", times.timed);
        field("left", times.left);
    }
};

/// Few entities have these, and not for long.
template <class Target> struct TriggerClocks : TriggerTimes {
    friend void visitFields(const TriggerClocks& clocks, auto& field) {
        field("triggers", static_cast<const TriggerTimes&>(clocks));
    }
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

using Animator = BasicAnimator<Sprite>;

static_assert(sizeof(Animator) == 56);

template <class Target> void visitFields(const BasicAnimator<Target>& animator, auto& field) {
    const detail::AnimatorCursor& cursor = animator.cursor;
    const detail::AnimatorMemory& memory = animator.internal;
    std::optional<Name> boundTo; // set while an assignment to `controller` has yet to be taken up
    if (memory.controller != animator.controller) boundTo = memory.controller;

    field("controller", animator.controller);
    field("enabled", animator.enabled);
    field("boundTo", boundTo);
    detail::whenRead(field, memory,
                     [&](detail::AnimatorMemory& read) { read.controller = boundTo.value_or(animator.controller); });
    field("currentState", detail::PartOf{memory.controller, cursor.state});
    if (detail::inFile(field)) {
        detail::visitProgress(cursor, !memory.controller.empty(), field);
    } else { // a reload that changed nothing must not show
        field("entered", cursor.entered());
        field("lent", cursor.phase == detail::AnimatorCursor::Phase::Lent);
    }
    field("parameters", memory.params);
    field("cameBy", memory.cameBy);
    if (memory.cameBy != 0) field("cameFrom", detail::PartOf{memory.controller, memory.cameFrom});
}

} // namespace kineo
