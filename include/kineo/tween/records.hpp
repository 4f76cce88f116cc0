// What a tween system keeps. It is all plain data but for const, shared closures, so a snapshot is a copy.
#pragma once

#include <kineo/scene/property_access.hpp>
#include <kineo/tween/detail/any_ends.hpp>
#include <kineo/tween/detail/motion_block.hpp>
#include <kineo/tween/detail/shake.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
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

/// A named property, or a member of a component. It holds nothing that belongs to one registry.
struct TweenChannel {
    Name name{};
    ComponentAccess::Finder finder = nullptr;
    std::uint32_t offset = 0;

    bool operator==(const TweenChannel&) const = default;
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
    std::optional<Easing> easing{}; ///< Set unless the curve is that of the motion.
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
    std::vector<MotionBlock> blocks; ///< In order of creation, so the tween created last writes last.
    std::vector<TweenSlot> slots;
    std::vector<TweenExtra> extras; ///< The vacant ones are linked by `next`.
    std::vector<TweenChannel> channels;
    std::vector<TweenNode> opening; ///< May need to read or show a value before the next pass.
    std::vector<TweenNode> touched; ///< Their extras hold something that lasts for this update only.
    std::vector<TweenCall> calls;   ///< A heap.
    TweenNode ended = noNode, expiring = noNode, vacant = noNode;
    std::uint32_t vacantExtra = noNode;
    std::uint32_t generation = 0, callOrder = 0;
    std::uint32_t live = 0, motions = 0, endedMotions = 0;
};

/// A plain tween's share of all the above, and of its entity's list. The arrays grow by a quarter at a time.
inline constexpr std::size_t plainTweenBytes = sizeof(MotionBlock) / laneCount + sizeof(TweenSlot) + sizeof(TweenNode);
static_assert(plainTweenBytes * 5 / 4 <= 96);

} // namespace detail
} // namespace kineo
