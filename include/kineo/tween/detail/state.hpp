// What a tween system keeps. It is plain data but for const, shared closures and paths, so a snapshot is a copy.
#pragma once

#include <kineo/tween/detail/any_value.hpp>
#include <kineo/tween/detail/path_shape.hpp>
#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/detail/shake.hpp>
#include <kineo/tween/detail/spring.hpp>
#include <kineo/tween/detail/timing.hpp>
#include <kineo/tween/detail/tween_controls.hpp>
#include <kineo/tween/records.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::detail::tweening {

/// The place of a record in its list.
using Index = unsigned;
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

/// One of a list of handlers. A list is never changed, so snapshots share it.
struct Handler {
    std::function<void()> call;
    bool onRewind;
    Shared<Handler> earlier;
};

/// What an `Incremental` composition adds to one of its tweens with each pass.
struct Increment {
    Parts step{};       ///< For a type that is not made of floats, the first is a share of the way between its ends.
    unsigned leads = 0; ///< A bit for each part that no earlier tween of the composition writes.
    bool measured = false;
};

/// What a member of a reel found in its property.
struct Finding {
    bool made = false;
    AnyValue value;
};

/// What only some tweens need.
struct Extra : Motion {
    Spring spring;
    Shared<Curve> curve; ///< It takes the place of the easing.
    Index nextStep = 0;
    Shared<std::vector<TweenFactory>> factories;
    std::array<Finding, 2> found;        ///< As its turn first came, and as it first began to move.
    std::array<Increment, 4> increments; ///< From the innermost `Incremental` composition outward.
};

inline const Extra noExtra{};

/// An `Extra` that takes no room until it is first edited. It then keeps its memory, so that reuse allocates nothing.
class SomeExtra {
public:
    SomeExtra() = default;
    SomeExtra(const SomeExtra& other) { *this = other; }

    SomeExtra& operator=(const SomeExtra& other) { // NOLINT(bugprone-unhandled-self-assignment): it does nothing
        if (other.seen_ != seen_) edit() = *other.seen_;
        if (other.seen_ == &noExtra) seen_ = &noExtra;
        return *this;
    }

    const Extra* operator->() const { return seen_; }

    KINEO_DETAIL_INLINE Extra& edit() {
        if (!memory_) allocate();
        seen_ = memory_.get();
        return *memory_;
    }

private:
    KINEO_DETAIL_NOINLINE void allocate() { memory_ = std::make_unique<Extra>(); }

    const Extra* seen_ = &noExtra;
    std::unique_ptr<Extra> memory_;
};

/// The part of a `Record` that is copied as bytes.
struct Settings : Span {
    Count serial = 0; ///< Counts the tweens that were ever made, from 1.
    Index index = 0;  ///< With the low half of the serial number, it makes the `TweenId`.
    float speed = 1;
    Place place; ///< While it has a lane, that holds the time which has passed since.
    Kind kind = Plain;
    Phase phase = Vacant;
    LoopMode loop = None;
    Overlap overlap = Cover;

    bool paused{}, backward{}, kept{};
    bool stays{};      ///< It is kept, clocked or a composition that loops, or is a member of one.
    bool finishing{};  ///< It jumps to its end when its turn comes.
    bool clocked{};    ///< It is, or is in, a composition that plays from a reel. See reels.hpp.
    bool driven{};     ///< That reel is laid out, so its playhead gives the members their times.
    bool early{};      ///< That reel had to wait for a stagger.
    bool aimed{};      ///< A spring has a new target.
    bool unmeasured{}; ///< A spring lasts at least its length, and has not worked out how much longer.
    bool lostMember{}; ///< A member has completed and gone, so the composition cannot play again.
    bool expiring{};   ///< It has ended, and the next update makes it vacant.

    Index parentIndex = none, previousIndex = none; ///< Its composition, and the member before it there.
    Easing easing;
    Name group; ///< Of a composition, that of its first member that has a group or an entity.
    Name notice, rewindNotice;
    Entity doomed{};      ///< It is destroyed as this completes.
    FineTime delay = 0;   ///< Of a single tween. Of a sequence, what its next step must wait for a stagger.
    FineTime leadIn = 0;  ///< How long after the start of its stagger it starts.
    FineTime dropped = 0; ///< Of a composition: how far into its pass the members that it has dropped reached.
};

/// A single tween or a composition. A composition has no length here.
struct Record : Request, Settings {
    Shared<Handler> handlers;
    SomeExtra extra;

    Extra& edit() { return extra.edit(); }
    Spring& spring() { return edit().spring; }

    TweenId id() const { return TweenId{static_cast<std::uint64_t>(serial) << 32 | index}; }
    bool live() const { return phase >= Waiting; }
    bool inTurn() const { return phase > Waiting && phase < Resting; }
    bool underWay() const { return phase == Moving && !paused; }
    bool single() const { return kind < Chain; }
    bool adds() const { return kind == Shaking || overlap == Add; }
    bool keepsMembers() const { return stays && kind != Sequence; }
    bool hasStepsLeft() const { return extra->factories && extra->nextStep < extra->factories->size(); }

    /// Whether anything follows from its end, either way.
    bool heard() const { return handlers || !notice.empty() || !rewindNotice.empty() || doomed != Entity{}; }

    /// Whether it could outlive the entity that it is to destroy.
    bool doomsAnother() const { return doomed != Entity{} && (!single() || doomed != entity); }

    bool mustRead() const { return reads() && fromKind != Read; }

    /// Whether nothing but time has acted on it.
    bool untouched() const { return !(paused || backward || stays || finishing || aimed || lostMember); }

    /// Works out how long a spring lasts, which is at least `least`. It has no lane.
    void measureSpring(FineTime least) {
        const FineTime time = timeAt(place);
        length = larger(spring().restingTime(from(), to()), least);
        place = moved({}, time);
        unmeasured = false;
    }

    /// A tween whose property is gone becomes a gap, so that what waits for it still starts on time.
    void keepOnlyTiming() {
        if (kind == Springing && mustRead()) length = normalRate;
        property = {};
        kind = Plain;
        overlap = Cover;
        fromKind = toKind = Given;
        aimed = unmeasured = false;
        if (stays) edit().found = {};
    }

    // These are in saved.hpp.
    void visit(const Place& at, auto& field) const; ///< Lists its fields, as it is `at` a place.
    std::string label() const;
    const char* loss() const;  ///< What a file cannot hold of it, or null.
    const char* fault() const; ///< The field that is wrong, and why, or null.
};

struct Route;

/// What a shake, a punch or a tween with `Overlap::Add` has on top of a property.
struct Offset {
    Entity entity{};
    Index tween = none; ///< None for that of a `BasicTween` component.
    Property property{};
    bool renewed{}; ///< Of a component's: the component is still there in this update.
    bool applied{}, ended{};
    Index older = none; ///< Among its entity's offsets. This and the route are derived.
    const Route* route{};
    AnyValue amount{}, base{}, shown{}; ///< The last two are the property before and after it was applied.
};

enum CallKind { Completion, Rewinding, NextStep };

constexpr std::string_view enumNames(CallKind /*value*/) {
    return "completed rewound nextStep";
}

/// A call to the game that a cancel has made due, and that the next update will make.
struct DueCall {
    Index tween = 0;
    CallKind kind = Completion;
};

} // namespace kineo::detail::tweening
