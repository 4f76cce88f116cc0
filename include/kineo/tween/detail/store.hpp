#pragma once

#include <kineo/tween/detail/tween_records.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The id of every tween that was refused.
inline constexpr TweenId refusedTween{UINT64_MAX};

constexpr TweenId makeTweenId(TweenNode node, std::uint32_t generation) {
    return TweenId{std::uint64_t{generation} << 32 | node};
}

/// The ends of the lane at `place`, in the order of its present pass.
template <class Records> TweenEnds passEnds(const Records& records, std::uint32_t place, std::uint32_t parts) {
    const std::size_t block = place / laneCount, lane = place % laneCount;
    TweenEnds ends{{records.blocks[block].from[lane]}, {records.blocks[block].to[lane]}};
    for (std::uint32_t part = 1; part < parts && block < records.furtherEnds.size(); ++part) {
        ends.from[part] = records.furtherEnds[block].from[part - 1][lane];
        ends.to[part] = records.furtherEnds[block].to[part - 1][lane];
    }
    return ends;
}

/// How many floats a channel has. It is 0 for none, and for a member of another type.
template <class Records> std::uint32_t partsOfChannel(const Records& records, ChannelIndex channel) {
    if (channel >= firstListedChannel) return records.channels[channel - firstListedChannel].parts;
    return channel < noChannel ? 1 : channel == noChannel ? 0 : channel == pathChannel ? 2 : 3;
}

/// Gives out and takes back the records of tweens, and keeps each entity's list of them.
template <class> class BasicTweenStore : public TweenRecords {
public:
    /// `indexBits` is the adapter's.
    explicit BasicTweenStore(int indexBits) : indexMask_{(EntityBits{1} << indexBits) - 1} {}

    std::uint32_t indexOf(EntityBits entity) const { return static_cast<std::uint32_t>(entity & indexMask_); }
    TweenId idOf(TweenNode node) const { return makeTweenId(node, slots[node].generation); }

    /// The node of a tween that has not ended, or `noNode`.
    TweenNode liveNode(TweenId id) const {
        return storedState(id) == TweenState::Running ? static_cast<TweenNode>(id) : noNode;
    }

    /// `Running` covers tweens that are paused or rest.
    TweenState storedState(TweenId id) const {
        const auto node = static_cast<TweenNode>(id);
        if (node < slots.size() && idOf(node) == id) return slots[node].state;
        return id == refusedTween ? TweenState::Cancelled : TweenState::Expired;
    }

    bool running(TweenNode node) const { return slots[node].state == TweenState::Running; }
    bool isSingle(TweenNode node) const { return slots[node].kind == TweenKind::Single; }

    /// Whether a reversible node has come to one of its ends, and waits there.
    bool rests(TweenNode node) const {
        return slots[node].extra != noNode && extras[slots[node].extra].rest != TweenRest::None;
    }

    /// In these four, the node must be running.
    TweenFlags::Set& flags(TweenNode node) { return isSingle(node) ? flagsAt(slots[node].place) : extra(node).flags; }
    bool has(TweenNode node, TweenFlags::Set any) { return (flags(node) & any) != 0; }
    void set(TweenNode node, TweenFlags::Set these) { flags(node) |= these; }
    void clear(TweenNode node, TweenFlags::Set these) { flags(node) &= static_cast<TweenFlags::Set>(~these); }

    // From here to `shape`, the node must be a single tween that is running.

    KINEO_DETAIL_INLINE TweenMotion motion(TweenNode node) const {
        return blocks[slots[node].place / laneCount].get(slots[node].place % laneCount);
    }

    KINEO_DETAIL_INLINE void setMotion(TweenNode node, const TweenMotion& changed) {
        blocks[slots[node].place / laneCount].put(slots[node].place % laneCount, changed);
    }

    std::uint32_t parts(TweenNode node) const {
        return partsOfChannel(*this, blocks[slots[node].place / laneCount].channel[slots[node].place % laneCount]);
    }

    /// As they were given, whichever way the present pass runs.
    TweenEnds ends(TweenNode node) {
        const TweenEnds now = passEnds(*this, slots[node].place, parts(node));
        return has(node, TweenFlags::swapped) ? TweenEnds{now.to, now.from} : now;
    }

    void setEnds(TweenNode node, const TweenEnds& given) {
        const bool swapped = has(node, TweenFlags::swapped);
        putEnds(slots[node].place, swapped ? TweenEnds{given.to, given.from} : given, parts(node));
    }

    /// `setMotion`, after a change to the tween's pass, loop or mirroring, and with the direction that it now has.
    void orient(TweenNode node, const TweenMotion& changed, bool backward) {
        const TweenExtra& settings = extra(node);
        const Orientation way = orientationOf(settings.loop, settings.pass, settings.mirrored);
        if (way.swapped != has(node, TweenFlags::swapped)) {
            const TweenEnds old = passEnds(*this, slots[node].place, parts(node));
            putEnds(slots[node].place, {old.to, old.from}, parts(node));
        }
        clear(node, TweenFlags::swapped | TweenFlags::reflected | TweenFlags::backward);
        if (way.swapped) set(node, TweenFlags::swapped);
        if (way.reflected) set(node, TweenFlags::reflected);
        if (backward) set(node, TweenFlags::backward);
        setMotion(node, changed);
    }

    /// Call it after a change to the tween's loop.
    void copyLoopToLane(TweenNode node) {
        const TweenExtra& settings = extra(node);
        blocks[slots[node].place / laneCount].endless[slots[node].place % laneCount] =
            settings.passes == 0 ? settings.loop : LoopMode::None;
    }

    /// Adds one if the node has none, which moves the others.
    TweenShape& shape(TweenNode node) {
        if (extra(node).shape == noNode) addShape(extra(node));
        return shapes[extra(node).shape];
    }

    /// The same.
    TweenExtra& extra(TweenNode node) {
        if (slots[node].extra == noNode) addExtra(node);
        return extras[slots[node].extra];
    }

    TweenExtra* findExtra(TweenNode node) { return slots[node].extra == noNode ? nullptr : &extras[slots[node].extra]; }

    TweenShape* findShape(TweenNode node) {
        const TweenExtra* found = findExtra(node);
        return found && found->shape != noNode ? &shapes[found->shape] : nullptr;
    }

    /// Works out a node's pace from its speed and its parent's pace, or sets it to 1.
    void inheritPace(TweenNode node, bool toOne = false) {
        constexpr float fastest = 32767;
        TweenExtra& own = extra(node);
        const float outer = own.parent == noNode ? 1 : extra(own.parent).pace;
        own.pace = toOne ? 1 : std::min<float>(own.speed * outer, fastest);
        if (!isSingle(node)) return;
        TweenMotion changed = motion(node);
        changed.rate = rateOf(own.pace);
        setMotion(node, changed);
    }

    KINEO_DETAIL_INLINE TweenNode add(TweenKind kind) {
        TweenNode node = vacant;
        if (node == noNode) {
            node = static_cast<TweenNode>(slots.size());
            growTo(slots, slots.size() + 1, {});
        } else {
            vacant = slots[node].older;
        }
        if (++generation == 0) ++generation;
        slots[node] = {.generation = generation, .kind = kind};
        ++live;
        return node;
    }

    /// Makes `node` a single tween, in the next lane, and the newest of its entity's.
    KINEO_DETAIL_INLINE void addMotion(TweenNode node, const TweenMotion& added, TweenFlags::Set addedFlags,
                                       const TweenEnds& addedEnds, std::uint32_t partsInUse) {
        if (motions / laneCount == blocks.size()) addBlock();
        place(node, motions, added, addedFlags);
        putEnds(motions++, addedEnds, partsInUse);
        if (added.channel == noChannel) return;

        TweenNode& head = headOf(indexOf(added.entity));
        slots[node].newer = indexOf(added.entity) | TweenSlot::headMark;
        slots[node].older = head;
        if (head != noNode) slots[head].newer = node;
        head = node;
    }

    /// The newest tween of the entities that have had this one's index. `TweenSlot::older` leads to the rest.
    TweenNode newest(EntityBits entity) const {
        return indexOf(entity) < heads_.size() ? heads_[indexOf(entity)] : noNode;
    }

    TweenNode newerThan(TweenNode node) const {
        return (slots[node].newer & TweenSlot::headMark) == 0 ? slots[node].newer : noNode;
    }

    /// Ends a tween. Its slot and its extra stay until they expire.
    KINEO_DETAIL_INLINE void retire(TweenNode node, TweenState state) {
        TweenSlot& slot = slots[node];
        if (slot.place != noNode) {
            if ((flagsAt(slot.place) & TweenFlags::offset) != 0) endOffset(offsets[extras[slot.extra].offset]);
            flagsAt(slot.place) = TweenFlags::ended;
            ++endedMotions;
        }
        if (slot.newer != noNode) {
            (isHead(slot) ? heads_[slot.newer & ~TweenSlot::headMark] : slots[slot.newer].older) = slot.older;
            if (slot.older != noNode) slots[slot.older].newer = slot.newer;
        }
        slot.state = state;
        slot.newer = noNode;
        slot.older = std::exchange(ended, node);
        --live;
    }

    /// An offset that is applied simply stays in its property.
    void endOffset(TweenOffset& offset) {
        if (std::exchange(offset.ended, true)) return;
        offset.owed = !std::exchange(offset.applied, false);
        ++endedOffsets;
    }

    /// Starts an update: frees the tweens that had ended when the last one closed.
    void expire() {
        while (expiring != noNode) {
            const TweenNode node = std::exchange(expiring, slots[expiring].older);
            slots[node].state = TweenState::Expired;
            slots[node].older = std::exchange(vacant, node);
            if (slots[node].extra != noNode) freeExtra(std::exchange(slots[node].extra, noNode));
        }
    }

    /// Closes an update.
    void tidy() {
        expiring = std::exchange(ended, noNode);
        if (endedMotions > motions / 8) compact();
        if (live != 0 || expiring != noNode) return;
        slots.clear(); // so that a snapshot of an idle system is empty, however busy it once was
        extras.clear();
        shapes.clear();
        opening.clear();
        vacant = vacantExtra = vacantShape = noNode;
    }

    /// The heads of the entities' lists are derived, which keeps a snapshot's size apart from the number of entities.
    void restore(const TweenRecords& saved) {
        for (const TweenSlot& slot : slots) {
            if (isHead(slot)) heads_[slot.newer & ~TweenSlot::headMark] = noNode;
        }
        static_cast<TweenRecords&>(*this) = saved;
        for (TweenNode node = 0; node < slots.size(); ++node) {
            if (isHead(slots[node])) headOf(slots[node].newer & ~TweenSlot::headMark) = node;
        }
    }

private:
    static bool isHead(const TweenSlot& slot) { return slot.newer != noNode && slot.newer >= TweenSlot::headMark; }

    /// Keeps at most a quarter spare, where a vector would double.
    template <class T>
    KINEO_DETAIL_NOINLINE static void growTo(std::vector<T>& items, std::size_t size, const T& filler) {
        if (size > items.capacity()) items.reserve(size + size / 4);
        while (items.size() < size) items.push_back(filler);
    }

    KINEO_DETAIL_NOINLINE void addBlock() { growTo(blocks, blocks.size() + 1, {}); }
    KINEO_DETAIL_NOINLINE void addFurtherEnds(std::size_t block) { growTo(furtherEnds, block + 1, {}); }

    TweenFlags::Set& flagsAt(std::uint32_t at) { return blocks[at / laneCount].flags[at % laneCount]; }

    KINEO_DETAIL_INLINE void place(TweenNode node, std::uint32_t at, const TweenMotion& placed, TweenFlags::Set with) {
        MotionBlock& block = blocks[at / laneCount];
        slots[node].place = at;
        block.node[at % laneCount] = node;
        block.flags[at % laneCount] = with;
        block.put(at % laneCount, placed);
    }

    KINEO_DETAIL_INLINE void putEnds(std::uint32_t at, const TweenEnds& given, std::uint32_t partsInUse) {
        const std::size_t block = at / laneCount, lane = at % laneCount;
        blocks[block].from[lane] = given.from[0];
        blocks[block].to[lane] = given.to[0];
        bool finite = isFinite(given.to[0] - given.from[0]);
        if (partsInUse > 1 && block >= furtherEnds.size()) addFurtherEnds(block);
        for (std::uint32_t part = 1; part < partsInUse; ++part) {
            furtherEnds[block].from[part - 1][lane] = given.from[part];
            furtherEnds[block].to[part - 1][lane] = given.to[part];
            finite = finite && isFinite(given.to[part] - given.from[part]);
        }
        if (!finite) flagsAt(at) |= TweenFlags::general;
    }

    TweenNode& headOf(std::uint32_t entityIndex) {
        if (entityIndex >= heads_.size()) growTo(heads_, std::size_t{entityIndex} + 1, noNode);
        return heads_[entityIndex];
    }

    KINEO_DETAIL_NOINLINE void addExtra(TweenNode node) {
        if (vacantExtra == noNode) {
            vacantExtra = static_cast<std::uint32_t>(extras.size());
            extras.push_back({});
        }
        slots[node].extra = vacantExtra;
        TweenExtra& added = extras[vacantExtra];
        vacantExtra = std::exchange(added.next, noNode);
        if (!isSingle(node)) return;
        added.entity = motion(node).entity;
        added.speed = added.pace = static_cast<float>(motion(node).rate) / normalRate;
    }

    KINEO_DETAIL_NOINLINE void addShape(TweenExtra& owner) {
        if (vacantShape == noNode) {
            vacantShape = static_cast<std::uint32_t>(shapes.size());
            shapes.push_back({});
        }
        owner.shape = std::exchange(vacantShape, shapes[vacantShape].nextVacant);
    }

    /// The closures die last, when the store is in order: what they captured may call the system as it goes.
    void freeExtra(std::uint32_t index) {
        const TweenExtra dying = std::exchange(extras[index], {});
        extras[index].next = std::exchange(vacantExtra, index);
        if (dying.shape == noNode) return;
        const TweenShape dyingShape = std::exchange(shapes[dying.shape], {.nextVacant = vacantShape});
        vacantShape = dying.shape;
    }

    /// Closes the gaps that ended tweens have left, keeping the order.
    void compact() {
        std::uint32_t kept = 0;
        for (std::uint32_t at = 0; kept < motions - endedMotions; ++at) {
            if (flagsAt(at) == TweenFlags::ended) continue;
            if (at != kept) {
                const TweenMotion moved = blocks[at / laneCount].get(at % laneCount);
                const std::uint32_t partsInUse = partsOfChannel(*this, moved.channel);
                place(blocks[at / laneCount].node[at % laneCount], kept, moved,
                      std::exchange(flagsAt(at), TweenFlags::ended));
                putEnds(kept, passEnds(*this, at, partsInUse), partsInUse);
                if ((flagsAt(kept) & TweenFlags::spring) != 0)
                    springs[kept / laneCount].copy(kept % laneCount, springs[at / laneCount], at % laneCount);
            }
            ++kept;
        }
        while (blocks.size() > (kept + laneCount - 1) / laneCount) blocks.pop_back();
        while (furtherEnds.size() > blocks.size()) furtherEnds.pop_back();
        while (springs.size() > blocks.size()) springs.pop_back();
        motions = kept;
        endedMotions = 0;
    }

    EntityBits indexMask_;
    std::vector<TweenNode> heads_; ///< By entity index.
};

} // namespace kineo::detail
