// The plain parts of a tween's state. Those with a `visitFields` are the same in memory, in a checksum and in a file.
#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/tween/detail/motion_block.hpp>
#include <kineo/tween/tween_value.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kineo::detail {

enum class TweenKind : std::uint8_t { Single, Chain, Group, Sequence };

constexpr std::string_view enumNames(TweenKind /*value*/) {
    return "single chain group sequence";
}

/// Where something that is reversible has come to rest.
enum class TweenRest : std::uint8_t { None, Start, End };

constexpr std::string_view enumNames(TweenRest /*value*/) {
    return "none start end";
}

/// What a tween or a composition has been told, and how far it is, beyond what a plain tween needs.
struct TweenSettings {
    std::uint64_t pass = 0; ///< The one that it is in, from 0.
    FineTime delay = 0;     ///< Of a single tween. Of a sequence, what its next step must wait for a stagger.
    FineTime leadIn = 0;    ///< How long after the start of its stagger it starts, in the stagger's time.
    FineTime dropped = 0;   ///< Of a composition: how far into its pass the members that it has dropped reached.
    Name group{}, notice{};
    std::uint32_t passes = 1;   ///< 0 for ever.
    std::uint32_t nextStep = 0; ///< Of a sequence.
    float speed = 1;
    LoopMode loop = LoopMode::None;
    Overlap overlap = Overlap::Cover;
    TweenRest rest = TweenRest::None;
    bool kept = false;
    bool mirrored = false;     ///< See `orientationOf`.
    bool rewinding = false;    ///< The whole of what it belongs to is playing backward.
    bool anyCompleted = false; ///< Of a group's members.
    bool lostMember = false;   ///< One has been dropped, so the composition cannot play again.
};

/// What an `Incremental` composition adds to one of its tweens with each pass.
struct TweenIncrement {
    Parts step{};
    std::uint8_t leads = 0; ///< A bit for each part that no earlier tween of the composition writes.
    bool measured = false;
};

/// `Incremental` compositions may lie this deep inside one another.
inline constexpr std::size_t mostIncrements = 4;

/// What a reversible tween needs in order to undo its writes.
struct TweenHistory {
    Parts beforeTurn{};       ///< The property as its turn came.
    Parts beforeMove{};       ///< The property as it began to move.
    bool inTurn = false;      ///< `beforeTurn` is taken, and has not been put back.
    bool shifted = false;     ///< What was put back was moved on by an `Incremental` composition's passes.
    bool incremented = false; ///< It is in an `Incremental` composition.
    std::array<TweenIncrement, mostIncrements> increments{}; ///< From the innermost of those outward.
};

void visitFields(const TweenIncrement& increment, auto& field) {
    field("step", increment.step);
    field("leads", increment.leads);
    field("measured", increment.measured);
}

void visitFields(const TweenHistory& history, auto& field) {
    field("beforeTurn", history.beforeTurn);
    field("beforeMove", history.beforeMove);
    field("inTurn", history.inTurn);
    field("shifted", history.shifted);
    field("incremented", history.incremented);
    if (history.incremented) field("increments", history.increments);
}

struct ShakePattern {
    std::uint32_t swings = 0; ///< 0: the tween is no shake.
    std::uint32_t seed = 0;
    bool punch = false; ///< All axes move together, and the first swing is the whole strength.
};

void visitFields(const ShakePattern& pattern, auto& field) {
    field("swings", pattern.swings);
    field("seed", pattern.seed);
    field("punch", pattern.punch);
}

/// A spring goes from where it began, `from`, to its target, `to`.
struct SpringSettings {
    Time period{}; ///< Zero: the tween is no spring.
    float damping = 1;
    Parts velocity{}; ///< As its time began, in units a second.
};

void visitFields(const SpringSettings& spring, auto& field) {
    field("period", spring.period);
    field("damping", spring.damping);
    field("velocity", spring.velocity);
}

/// How the `amount` of an offset is meant.
enum class OffsetForm : std::uint8_t {
    Plain, ///< It is what is added.
    Shake, ///< It is a share of the strength, for each part.
    Boxed, ///< For a type that is not made of floats: it is the weight between the ends, and then 1 once it shows.
};

constexpr std::string_view enumNames(OffsetForm /*value*/) {
    return "plain shake boxed";
}

/// One offset on top of a property, and what it takes to remove it exactly.
struct OffsetValues {
    Parts amount{}, strength{};
    Parts base{}, shown{}; ///< The property before and after it was `applied`.
    OffsetForm form = OffsetForm::Plain;
    EndKind fromKind = EndKind::Given, toKind = EndKind::Given; ///< Of a `Boxed` one.
    bool applied = false;
};

void visitFields(const OffsetValues& offset, auto& field) {
    field("form", offset.form);
    field("amount", offset.amount);
    if (offset.form == OffsetForm::Shake) field("strength", offset.strength);
    if (offset.form == OffsetForm::Boxed) field("fromKind", offset.fromKind);
    if (offset.form == OffsetForm::Boxed) field("toKind", offset.toKind);
    field("applied", offset.applied);
    if (offset.applied) field("base", offset.base);
    if (offset.applied) field("shown", offset.shown);
}

} // namespace kineo::detail
