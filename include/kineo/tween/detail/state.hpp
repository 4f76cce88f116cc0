// What a tween system keeps. It is plain data but for const, shared closures and paths, so a snapshot is a copy.
#pragma once

#include <kineo/tween/detail/any_value.hpp>
#include <kineo/tween/detail/path_shape.hpp>
#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/detail/shake.hpp>
#include <kineo/tween/detail/spring.hpp>
#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/records.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

namespace kineo::detail::tweening {

/// The place of a record in its list.
using Index = std::uint32_t;
inline constexpr Index none = UINT32_MAX;

/// From `Waiting` on, a tween is live, and goes through these in order.
enum Phase : std::uint8_t {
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
    Paused = 1,
    Backward = 2,
    Kept = 4,
    Stays = 8,        ///< It is kept, clocked or a composition that loops, or is a member of one.
    Finishing = 16,   ///< It jumps to its end when its turn comes.
    Clocked = 32,     ///< It is, or is in, a composition that plays from a reel. See reels.hpp.
    Driven = 64,      ///< That reel is laid out, so its playhead gives the members their times.
    Early = 128,      ///< That reel had to wait for a stagger.
    Aimed = 256,      ///< A spring has a new target.
    Unmeasured = 512, ///< A spring lasts at least its length, and has not worked out how much longer.
    FoundTurn = 1024, ///< `Extra::beforeTurn` is set.
    FoundMove = 2048, ///< `Extra::beforeMove` is set.
    Dropped = 4096,   ///< A member has completed and gone, so the composition cannot play again.
    Expiring = 8192,  ///< It has ended, and the next update makes it vacant.
};

inline constexpr std::string_view flagNames =
    "paused backward kept stays finishing clocked driven early aimed unmeasured foundTurn foundMove dropped expiring";

/// One of a list of handlers. A list is never changed, so snapshots share it.
struct Handler {
    std::function<void()> call;
    Shared<Handler> earlier;
};

/// What an `Incremental` composition adds to one of its tweens with each pass.
struct Increment {
    Parts step{};       ///< For a type that is not made of floats, the first is a share of the way between its ends.
    unsigned leads = 0; ///< A bit for each part that no earlier tween of the composition writes.
    bool measured = false;
};

/// What only some tweens need.
struct Extra {
    Shared<ValueCallback> onValue{};
    Shake shake{};
    float facingAngle = 0;
    PathShape::Shared path{};
    Spring spring{};
    Shared<std::function<float(float)>> curve{}; ///< It takes the place of the easing.

    Name group{}; ///< Of a composition, that of its first member that has a group or an entity.
    Name notice{};
    Shared<Handler> onComplete{}, onRewind{};
    FineTime delay = 0;   ///< Of a single tween. Of a sequence, what its next step must wait for a stagger.
    FineTime leadIn = 0;  ///< How long after the start of its stagger it starts.
    FineTime dropped = 0; ///< Of a composition: how far into its pass the members that it has dropped reached.
    Index nextStep = 0;
    Shared<std::vector<TweenFactory>> factories{};

    // For a member of a reel: its property as its turn first came, and as it first began to move.
    AnyValue beforeTurn{}, beforeMove{};
    std::array<Increment, 4> increments{}; ///< From the innermost `Incremental` composition outward.
};

inline const Extra noExtra{};

/// An `Extra` that takes no room until it is first edited. It then keeps its memory, so that reuse allocates nothing.
class SomeExtra {
public:
    SomeExtra() = default;
    SomeExtra(const SomeExtra& other) { *this = other; }

    SomeExtra& operator=(const SomeExtra& other) { // NOLINT(bugprone-unhandled-self-assignment): it is harmless
        if (other.used() || used()) edit() = *other.seen_;
        if (!other.used()) seen_ = &noExtra;
        return *this;
    }

    bool used() const { return seen_ != &noExtra; }
    const Extra* operator->() const { return seen_; }

    Extra& edit() {
        if (!memory_) memory_ = std::make_unique<Extra>();
        seen_ = memory_.get();
        return *memory_;
    }

private:
    const Extra* seen_ = &noExtra;
    std::unique_ptr<Extra> memory_;
};

/// A single tween or a composition.
struct Record {
    Entity entity{};  ///< Of a composition, that of its first member that has one.
    Count serial = 0; ///< Counts the tweens that were ever made, from 1.
    Index index = 0;  ///< With the low half of the serial number, it makes the `TweenId`.
    std::uint16_t flags = 0;
    Kind kind = Plain;
    Phase phase = Vacant;
    SomeExtra extra{};
    Span span{};   ///< A composition has no length here.
    Place place{}; ///< While it has a lane, that holds the time which has passed since.
    float speed = 1;
    LoopMode loop = None;
    Overlap overlap = Cover;
    EndKind fromKind = Given, toKind = Given;
    Index parentIndex = none, previousIndex = none; ///< Its composition, and the member before it there.
    Ends ends{};
    Property property{};
    Easing easing{};

    Extra& edit() { return extra.edit(); }
    Spring& spring() { return edit().spring; }

    /// The ends of a value that is made of floats.
    Parts& from() { return ends[0].parts; }
    Parts& to() { return ends[1].parts; }
    const Parts& from() const { return ends[0].parts; }
    const Parts& to() const { return ends[1].parts; }

    bool is(int any) const { return (flags & any) != 0; }
    void set(int these, bool on = true) { flags = static_cast<std::uint16_t>(on ? flags | these : flags & ~these); }

    TweenId id() const { return TweenId{static_cast<std::uint64_t>(serial) << 32 | index}; }
    bool live() const { return phase >= Waiting; }
    bool inTurn() const { return phase > Waiting && phase < Resting; }
    bool underWay() const { return phase == Moving && !is(Paused); }
    bool single() const { return kind < Chain; }
    bool adds() const { return kind == Shaking || overlap == Add; }
    bool keepsMembers() const { return is(Stays) && kind != Sequence; }
    bool hasStepsLeft() const { return extra->factories && extra->nextStep < extra->factories->size(); }

    /// Whether the game is to hear of its completion.
    bool heard() const { return extra->onComplete || !extra->notice.empty(); }

    /// Whether its ends depend on its property, and whether it has yet to read that.
    bool reads() const { return readsProperty(fromKind, toKind); }
    bool mustRead() const { return reads() && fromKind != Read; }
};

/// What a shake, a punch or a tween with `Overlap::Add` has on top of a property.
struct OffsetRecord {
    Entity entity{};
    Index tween = none; ///< None for that of a `BasicTween` component.
    bool applied = false;
    AnyValue amount{}, base{}, shown{}; ///< The last two are the property before and after it was applied.
    Property property{};
};

enum CallKind : std::uint8_t { Completion, Rewinding, NextStep };

constexpr std::string_view enumNames(CallKind /*value*/) {
    return "completed rewound nextStep";
}

/// A call to the game that a cancel has made due, and that the next update will make.
struct DueCall {
    Index tween = 0;
    CallKind kind = Completion;
};

/// All of it, as a snapshot and a state file hold it.
template <class = void> struct State {
    std::vector<Record> list;          ///< By index. A new tween takes the first that is vacant.
    std::vector<OffsetRecord> offsets; ///< From the lowest up.
    std::vector<DueCall> due;
    Count lastSerial = 0;
};

} // namespace kineo::detail::tweening
