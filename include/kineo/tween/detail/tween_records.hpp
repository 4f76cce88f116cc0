// What a tween system keeps. It is all plain data but for const, shared closures and tables, so a snapshot is a copy.
#pragma once

#include <kineo/tween/detail/any_ends.hpp>
#include <kineo/tween/detail/bezier_table.hpp>
#include <kineo/tween/detail/block_sampler.hpp>
#include <kineo/tween/detail/leftover.hpp>
#include <kineo/tween/detail/path_shape.hpp>
#include <kineo/tween/detail/tween_fields.hpp>
#include <kineo/tween/records.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace kineo::detail {

template <class = void> class BasicTweenStore;
template <class = void> class BasicTweenWriter;

using TweenStore = BasicTweenStore<>;
using TweenWriter = BasicTweenWriter<>;

class TweenReverser;
struct TweenPoint;

/// A named property, or a member of a component. It holds nothing that belongs to one registry.
struct TweenChannel {
    Name name{};
    ComponentAccess::Finder finder = nullptr;
    std::uint32_t offset = 0, bytes = 0;
    std::uint32_t parts = 1;     ///< 0 for a member that is not made of floats.
    TypeId owner = 0, value = 0; ///< The types of a member and of its component.

    bool operator==(const TweenChannel&) const = default;
};

/// What an id leads to.
struct TweenSlot {
    /// Set in `newer` when that is not a node but the index of the entity whose list this slot heads.
    static constexpr std::uint32_t headMark = 1U << 31;

    std::uint32_t generation = 0;
    std::uint32_t place = noNode; ///< Of a single tween's lane among all the blocks, until it ends.
    std::uint32_t extra = noNode;
    std::uint32_t newer = noNode, older = noNode; ///< Its entity's tweens. Later, `older` links ended or vacant slots.
    TweenState state = TweenState::Running;       ///< Never `Paused`, which is a flag. `Running` too while it rests.
    TweenKind kind = TweenKind::Single;
    EndKind fromKind = EndKind::Given, toKind = EndKind::Given;
};

/// One of a list of handlers. A list is never changed, so snapshots share it.
struct TweenHandler {
    std::function<void()> call;
    std::shared_ptr<const TweenHandler> earlier;
};
using TweenHandlers = std::shared_ptr<const TweenHandler>;

/// What only some tweens need: a delay, a loop, a handler, or a place in a composition.
struct TweenExtra : TweenSettings {
    std::uint32_t shape = noNode;  ///< In `TweenRecords::shapes`.
    std::uint32_t offset = noNode; ///< In `TweenRecords::offsets`.
    EntityBits entity = noEntity;  ///< For its events.
    TweenFlags::Set flags = 0;     ///< Of a composition, which has no lane.
    float pace = 1;                ///< The speed times that of everything that holds it.

    TweenNode parent = noNode, previous = noNode, next = noNode;
    TweenNode first = noNode, last = noNode; ///< Its members. Those that end are dropped, unless it is reversible.
    TweenNode cursor = noNode;               ///< The member of a chain or a sequence whose turn it is.
    std::uint32_t unrested = 0;              ///< How many of its members do not rest.
    TweenId leader{};                        ///< Only a short cut to what a chain begins with, however deep that lies.

    // These last for one update only.
    bool touched = false;      ///< Of a group: `leftover` is set.
    std::uint32_t nesting = 0; ///< The sequences that began inside one another to make this.
    Leftover leftover{};       ///< What a tween was granted, or the least that a group's members have left.

    TweenHandlers onComplete{}, onRewind{};
    std::shared_ptr<const std::vector<TweenFactory>> factories{};
};

/// What a single tween needs if it is more than floats on a curve of the table, played once.
struct TweenShape {

    SpringSettings spring{};
    std::uint32_t nextVacant = noNode;

    /// Set for a shake, a spring or a path. For a shake it gives weights.
    Parts (*valueAt)(const TweenShape&, const TweenPoint&) = nullptr;
    ShakePattern shake{};
    std::shared_ptr<const PathShape> path{};
    float facingAngle = 0;

    std::optional<Easing> easing{}; ///< Set unless the curve is that of the lane.
    std::shared_ptr<const std::function<float(float)>> curve{};

    AnyEnds ends{};                        ///< Set for a value, or a member that is not made of floats: it is "boxed".
    std::shared_ptr<const void> onValue{}; ///< As `AnyEnds::deliver` takes it.

    TweenHistory history{};
    AnyEnds boxedHistory{}; ///< `beforeTurn` and `beforeMove`, for a boxed member.
};

/// The offset of a shake, a punch, or a tween with `Overlap::Add`.
struct TweenOffset : OffsetValues {
    ChannelIndex channel = noChannel;
    bool ended = false;           ///< It is dropped when the update closes.
    bool owed = false;            ///< It ended while it was removed, and has yet to be added to the base.
    bool removed = false;         ///< Of an entity's newest: all of that entity's offsets are removed for now.
    bool renewed = false;         ///< Of a component's: the component is still there in this update.
    TweenNode node = noNode;      ///< None for a component's.
    std::uint32_t older = noNode; ///< The offset before it among those of entities with the same index.
    EntityBits entity = 0;
    std::int64_t end = INT64_MAX; ///< Once it has completed: the time units that were then left of the update.
};

/// What an offset needs if its type is not made of floats.
struct BoxedOffset {
    AnyEnds ends{};
    AnyEnds held{}; ///< `base` and `shown`.
};

/// A call to the game that is due.
struct TweenCall {
    enum class Kind : std::uint8_t { Completed, Rewound, NextStep };
    friend constexpr std::string_view enumNames(Kind /*value*/) { return "completed rewound nextStep"; }

    Leftover leftover{};
    std::uint32_t order = 0;
    TweenNode node = noNode;
    Kind kind = Kind::Completed;

    /// The greatest is what happened first.
    bool operator<(const TweenCall& other) const {
        return leftover < other.leftover || (!(other.leftover < leftover) && order > other.order);
    }
};

/// Code that is compiled only into games that use it. Each is set by the first tween that needs it.
struct TweenModules {
    std::unique_ptr<TweenReverser> (*makeReverser)(TweenWriter&) = nullptr;
    void (*beginSpring)(TweenWriter&, TweenNode, const Leftover&) = nullptr;
    void (*sampleSprings)(const TweenStore&, std::size_t block, LaneSet, std::uint32_t parts, BlockSample&) = nullptr;
};

struct TweenRecords {
    std::vector<MotionBlock> blocks;      ///< In order of creation, so the tween created last writes last.
    std::vector<FurtherEnds> furtherEnds; ///< By block, as far as any has needed them.
    std::vector<SpringBlock> springs;     ///< The same.
    std::vector<TweenSlot> slots;
    std::vector<TweenExtra> extras; ///< The vacant ones are linked by `next`.
    std::vector<TweenShape> shapes;
    std::vector<TweenOffset> offsets;      ///< In order of creation.
    std::vector<BoxedOffset> boxedOffsets; ///< By offset, as far as any has needed them.
    std::vector<TweenChannel> channels;
    std::vector<std::shared_ptr<const BezierTable>> beziers;
    std::vector<TweenNode> opening; ///< They may need to read or show a value before the next update moves any.
    std::vector<TweenNode> touched; ///< Their extras hold something that lasts for this update only.
    std::vector<TweenCall> calls;   ///< A heap.
    TweenModules modules;

    /// Lists of slots. Those that end stay readable until the close of the next update, and then become vacant.
    TweenNode ended = noNode, expiring = noNode, vacant = noNode;
    std::uint32_t vacantExtra = noNode, vacantShape = noNode;
    std::uint32_t generation = 0, callOrder = 0;
    std::uint32_t live = 0, motions = 0, endedMotions = 0, endedOffsets = 0;
};

/// A plain tween's share of all the above, and of its entity's list. The arrays grow by a quarter at a time.
inline constexpr std::size_t plainTweenBytes = sizeof(MotionBlock) / laneCount + sizeof(TweenSlot) + sizeof(TweenNode);
static_assert(plainTweenBytes * 5 / 4 <= 96);

} // namespace kineo::detail
