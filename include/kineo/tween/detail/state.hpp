// What a tween system keeps. It is plain data but for const, shared closures and paths, so a snapshot is a copy.
#pragma once

#include <kineo/scene/property_access.hpp>
#include <kineo/tween/detail/agenda.hpp>
#include <kineo/tween/detail/any_value.hpp>
#include <kineo/tween/detail/path_shape.hpp>
#include <kineo/tween/detail/shake.hpp>
#include <kineo/tween/detail/spring.hpp>
#include <kineo/tween/records.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

namespace kineo::detail::tweening {

/// The place of a node or another record in its list.
using Index = std::uint32_t;
inline constexpr Index none = UINT32_MAX;

/// Compositions lie at most this deep inside one another, which bounds every recursion.
inline constexpr int deepestNesting = 1000;

/// What a tween writes to: a `TweenTarget`, one of the next three, or an entry of `State::properties`.
using Slot = std::uint16_t;
inline constexpr auto noSlot = static_cast<Slot>(targetNames.size());
inline constexpr Slot pathSlot = noSlot + 1;   ///< The position's x and y.
inline constexpr Slot facingSlot = noSlot + 2; ///< The same, and the rotation.
inline constexpr Slot firstListedSlot = noSlot + 3;

/// The first four are single tweens, and the others compositions.
enum class Kind : std::uint8_t { Single, Shake, Spring, Path, Chain, Group, Sequence };

constexpr std::string_view enumNames(Kind /*value*/) {
    return "single shake spring path chain group sequence";
}

/// From `Waiting` on, a node is live, and goes through these in order.
enum class Phase : std::uint8_t {
    Vacant,
    Completed,
    Cancelled,
    Waiting, ///< Its turn has not come.
    Opening, ///< Its turn has come, and the next update will start it.
    Delayed,
    Moving,
    Resting, ///< It is over, and stays so that it can play again.
};

constexpr std::string_view enumNames(Phase /*value*/) {
    return "vacant completed cancelled waiting opening delayed moving resting";
}

enum Flag : std::uint16_t {
    Paused = 1 << 0,
    Backward = 1 << 1,
    Kept = 1 << 2,
    Finishing = 1 << 3,    ///< It jumps to its end when its turn comes.
    Clocked = 1 << 4,      ///< It is, or is in, a composition that plays from a reel. See reels.hpp.
    Driven = 1 << 5,       ///< That reel is laid out, so its playhead gives the members their times.
    Early = 1 << 6,        ///< That reel had to wait for a stagger.
    Aimed = 1 << 7,        ///< A spring has a new target.
    Unmeasured = 1 << 8,   ///< A spring lasts at least its length, and has not worked out how much longer.
    FoundTurn = 1 << 9,    ///< `Extra::beforeTurn` is set.
    FoundMove = 1 << 10,   ///< `Extra::beforeMove` is set.
    Dropped = 1 << 11,     ///< A member has completed and gone, so the composition cannot play again.
    Expiring = 1 << 12,    ///< It has ended, and the next update makes it vacant.
    Stays = 1 << 13,       ///< It is kept, clocked or a composition that loops, or is a member of one. This is derived.
    InIdleList = 1 << 14,  ///< See entity_lists.hpp. This is derived.
    InReelList = 1 << 15,  ///< See `Reel::moving`. This is derived.
};

inline constexpr std::string_view flagNames =
    "paused backward kept finishing clocked driven early aimed unmeasured foundTurn foundMove dropped expiring";

/// A single tween or a composition. Its index and the low half of its serial number make its `TweenId`.
struct Node {
    Entity entity{};         ///< Of a composition, that of its first member that has one.
    std::int64_t serial = 0; ///< Counts the nodes that were ever made, from 1.
    Parts from{}, to{};
    FineTime length = 0; ///< Of one pass of a single tween.
    Place place{};       ///< While it has a lane, that holds the time which has passed since.
    std::uint32_t passes = 1;
    float speed = 1;
    Index extra = 0;
    Index parent = none, previous = none, next = none;
    Slot slot = noSlot;
    std::uint16_t flags = 0;
    Kind kind = Kind::Single;
    Phase phase = Phase::Vacant;
    EndKind fromKind = EndKind::Given, toKind = EndKind::Given;
    LoopMode loop = LoopMode::None;
    Overlap overlap = Overlap::Cover;
    EasingType curve = EasingType::Linear; ///< If that is not in the table, `Extra::curve` or `Extra::easing` is the curve.

    // The rest is derived.
    std::uint32_t rate = normalRate; ///< From its speed and those of its compositions. In a reel, up to the reel's.
    Index batch = none, lane = 0;
    Index newer = none, older = none; ///< Among its entity's tweens.

    bool is(int any) const { return (flags & any) != 0; }
    void set(int these, bool on = true) { flags = static_cast<std::uint16_t>(on ? flags | these : flags & ~these); }

    TweenId id(Index index) const { return TweenId{static_cast<std::uint64_t>(serial) << 32 | index}; }
    Span span() const { return {length, passes}; }
    bool live() const { return phase >= Phase::Waiting; }
    bool inTurn() const { return phase > Phase::Waiting && phase < Phase::Resting; }
    bool single() const { return kind < Kind::Chain; }
    bool adds() const { return kind == Kind::Shake || overlap == Overlap::Add; }

    /// Whether its ends depend on its property, and whether it has yet to read that.
    bool reads() const { return readsProperty(fromKind, toKind); }
    bool mustRead() const { return reads() && fromKind != EndKind::Read; }
};

/// One of a list of handlers. A list is never changed, so snapshots share it.
struct Handler {
    std::function<void()> call;
    std::shared_ptr<const Handler> earlier;
};

/// What an `Incremental` composition adds to one of its tweens with each pass.
struct Increment {
    Parts step{};           ///< For a type that is not made of floats, the first is a share of the way between its ends.
    std::uint8_t leads = 0; ///< A bit for each part that no earlier tween of the composition writes.
    bool measured = false;
};

/// What only some nodes need. Those that need none of it share the first, which holds the defaults.
struct Extra {
    std::shared_ptr<const ValueCallback> onValue{};
    Index dueAt = 0; ///< A guess at where its value waits for that callback. This is derived.
    Easing easing{};
    Shake shake{};
    PathOptions facing{};
    std::shared_ptr<const PathShape> path{};
    Spring spring{};
    std::shared_ptr<const std::function<float(float)>> curve{};
    std::shared_ptr<const void> boxedFrom{}, boxedTo{};

    Name group{}; ///< Of a composition, that of its first member that has a group or an entity.
    Name notice{};
    std::shared_ptr<const Handler> onComplete{}, onRewind{};
    FineTime delay = 0;  ///< Of a single tween. Of a sequence, what its next step must wait for a stagger.
    FineTime leadIn = 0; ///< How long after the start of its stagger it starts.

    // For a composition.
    Index first = none, last = none;
    Index running = 0; ///< How many of its members do not rest.
    std::uint32_t nextStep = 0;
    FineTime dropped = 0; ///< How far into its pass the members that it has dropped reached.
    std::shared_ptr<const std::vector<TweenFactory>> factories{};

    // For a member of a reel: its property as its turn first came, and as it first began to move.
    AnyValue beforeTurn{}, beforeMove{};
    std::array<Increment, 4> increments{}; ///< From the innermost `Incremental` composition outward.

    /// What a composition has done in one round, which is an update or a call that plays at once. It is no state.
    struct Round {
        std::uint64_t number = 0;
        int laps = 0, nesting = 0;
        Moment lapStart{}, lastEnd{INT64_MAX};
    } round{};
};

/// What a shake, a punch or a tween with `Overlap::Add` has on top of a property.
struct Offset {
    Entity entity{};
    Index tween = none; ///< None for that of a `BasicTween` component.
    Slot slot = noSlot;
    bool applied = false;
    AnyValue amount{}, base{}, shown{}; ///< The last two are the property before and after it was applied.

    // The rest is derived.
    Index older = none; ///< Among its entity's offsets.
    bool ended = false, lifted = false, renewed = false;
};

enum class CallKind : std::uint8_t { Completed, Rewound, NextStep };

constexpr std::string_view enumNames(CallKind /*value*/) {
    return "completed rewound nextStep";
}

/// A call to the game that a cancel has made due, and that the next update will make.
struct DueCall {
    Index tween = 0;
    CallKind kind = CallKind::Completed;
};

template <class = void> struct State {
    std::vector<Node> nodes; ///< A new one takes the first vacant place, so the ids to come follow from this list.
    std::vector<Extra> extras{1};
    std::vector<Index> spareExtras;
    std::vector<Offset> offsets; ///< From the lowest up.
    std::vector<Property> properties;
    std::vector<DueCall> due;
    std::int64_t lastSerial = 0;
};

} // namespace kineo::detail::tweening
