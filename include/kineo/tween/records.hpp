// What a tween system keeps. It is all plain data but for const, shared closures, so a snapshot is a copy.
#pragma once

#include <kineo/scene/property_access.hpp>
#include <kineo/tween/any_ends.hpp>
#include <kineo/tween/shake.hpp>
#include <kineo/tween/timing.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

namespace kineo {

/// A tween as a plain number, to keep in a component: a 32-bit index and a 32-bit generation. `TweenId{}` is no tween.
enum class TweenId : std::uint64_t {};

enum class TweenState : std::uint8_t {
    Running, ///< Also while it waits for its delay or its turn.
    Paused,
    Completed,
    Cancelled, ///< Also one that was refused.
    Expired,   ///< It ended some updates ago, or the handle is empty.
};

class TweenHandle;

/// Makes a step of a sequence when its turn comes. An empty handle is a step that takes no time.
using TweenFactory = std::function<TweenHandle()>;

namespace detail {

/// The index of a `TweenSlot`.
using TweenNode = std::uint32_t;
inline constexpr std::uint32_t noNode = UINT32_MAX;

/// What a tween writes to: a `TweenTarget`, or `noChannel`, or beyond that one of `TweenRecords::channels`.
using ChannelIndex = std::uint16_t;
inline constexpr auto noChannel = static_cast<ChannelIndex>(targetNames.size());

/// A named property, or a member of a component. It holds nothing that belongs to one registry.
struct TweenChannel {
    Name name{};
    ComponentAccess::Finder finder = nullptr;
    std::uint32_t offset = 0;

    bool operator==(const TweenChannel&) const = default;
};

/// Each flag is a reason to leave the fast path.
struct TweenFlags {
    using Set = std::uint8_t;
    static constexpr Set ended = 1 << 0;
    static constexpr Set paused = 1 << 1;
    static constexpr Set queued = 1 << 2;    ///< It waits for its turn in a chain.
    static constexpr Set general = 1 << 3;   ///< It is no float on a curve of the table.
    static constexpr Set unbegun = 1 << 4;   ///< Its delay or its reading of the property is still to come.
    static constexpr Set unshown = 1 << 5;   ///< It is delayed, and has yet to show `from`.
    static constexpr Set granted = 1 << 6;   ///< Its turn came in this update, with `TweenExtra::leftover` to spend.
    static constexpr Set finishing = 1 << 7; ///< It jumps to its end when its turn comes.
    static constexpr Set still = ended | paused | queued;
};

/// The pass that a single tween is in: all that the fast path reads.
struct TweenMotion {
    EntityBits entity = 0;
    FineTime elapsed = 0; ///< Negative during the delay.
    double length = 0;    ///< A `FineTime`, ready to divide by.
    float from = 0, to = 0;
    std::uint32_t rate = normalRate;
    ChannelIndex channel = noChannel;
    EasingType curve = EasingType::Linear;
    TweenFlags::Set flags = 0;
};

enum class TweenKind : std::uint8_t { Single, Chain, Group, Sequence };

/// What an id leads to.
struct TweenSlot {
    /// Set in `newer` when that is not a node but the index of the entity whose list this slot heads.
    static constexpr std::uint32_t headMark = 1U << 31;

    std::uint32_t generation = 0;
    std::uint32_t place = noNode; ///< Of a single tween's motion, until it ends.
    std::uint32_t extra = noNode;
    std::uint32_t newer = noNode, older = noNode; ///< Its entity's tweens. Later, `older` links ended or vacant slots.
    TweenState state = TweenState::Running;       ///< Never `Paused`, which is a flag.
    TweenKind kind = TweenKind::Single;
    EndKind fromKind = EndKind::Given, toKind = EndKind::Given;
};

/// What only some tweens need: a loop, another curve or type, a closure, or a place in a composition.
struct TweenExtra {
    Easing easing{};
    Wobble wobble{};
    AnyEnds ends{};           ///< Set unless the ends are the floats of the motion.
    std::uint64_t pass = 0;   ///< Passes that are over, or the steps that a sequence has made.
    std::uint32_t passes = 1; ///< 0 for ever.
    bool pingPong = false;

    TweenFlags::Set flags = 0; ///< Of a composition, which has no motion.
    bool anyCompleted = false; ///< Of a group's members.
    float speed = 1;
    float pace = 1; ///< The speed times that of everything that holds it.
    TweenNode parent = noNode, previous = noNode, next = noNode;
    TweenNode first = noNode, last = noNode; ///< Members that have not ended.

    FineTime leftover = longestFineTime; ///< In this update: a grant, or the least that a group's members have left.
    std::uint32_t nesting = 0;           ///< In this update: the sequences that began inside one another to make this.

    std::shared_ptr<const std::function<void()>> onComplete{};
    std::shared_ptr<const std::function<float(float)>> curve{};
    std::shared_ptr<const void> onValue{}; ///< As `AnyEnds::deliver` takes it.
    std::shared_ptr<const std::vector<TweenFactory>> factories{};

    bool swapped() const { return pingPong && pass % 2 == 1; }
};

/// A call to the game that is due: a completed tween's `onComplete`, or a running sequence's next factory.
struct TweenCall {
    FineTime leftover = noTime;
    std::uint32_t order = 0;
    TweenNode node = noNode;
    bool completion = false;

    /// The greatest is what happened first.
    bool operator<(const TweenCall& other) const {
        return leftover != other.leftover ? leftover < other.leftover : order > other.order;
    }
};

struct TweenRecords {
    std::vector<TweenMotion> motions; ///< In order of creation, so the tween created last writes last.
    std::vector<TweenNode> owners;    ///< Of each motion.
    std::vector<TweenSlot> slots;
    std::vector<TweenExtra> extras; ///< The vacant ones are linked by `next`.
    std::vector<TweenChannel> channels;
    std::vector<TweenNode> opening; ///< May need to read or show a value before the next pass.
    std::vector<TweenNode> touched; ///< Their extras hold something that lasts for this update only.
    std::vector<TweenCall> calls;   ///< A heap.
    TweenNode ended = noNode, expiring = noNode, vacant = noNode;
    std::uint32_t vacantExtra = noNode;
    std::uint32_t generation = 0, callOrder = 0;
    std::uint32_t live = 0, endedMotions = 0;
};

/// A plain tween's share of all the above, and of its entity's list.
inline constexpr std::size_t plainTweenBytes = sizeof(TweenMotion) + sizeof(TweenSlot) + 2 * sizeof(TweenNode);
static_assert(plainTweenBytes <= 72);

} // namespace detail
} // namespace kineo
