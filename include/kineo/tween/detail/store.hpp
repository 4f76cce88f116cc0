#pragma once

#include <kineo/tween/records.hpp>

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

/// Gives out and takes back the records of tweens, and keeps each entity's list of them.
template <class = void> class BasicTweenStore : public TweenRecords {
public:
    TweenId idOf(TweenNode node) const { return makeTweenId(node, slots[node].generation); }

    /// The node of a tween that has not ended, or `noNode`.
    TweenNode liveNode(TweenId id) const {
        return storedState(id) == TweenState::Running ? static_cast<TweenNode>(id) : noNode;
    }

    /// `Running` covers paused tweens too.
    TweenState storedState(TweenId id) const {
        const auto node = static_cast<TweenNode>(id);
        if (node < slots.size() && idOf(node) == id) return slots[node].state;
        return id == refusedTween ? TweenState::Cancelled : TweenState::Expired;
    }

    bool running(TweenNode node) const { return slots[node].state == TweenState::Running; }

    /// The node must be a single tween that is running.
    KINEO_DETAIL_INLINE TweenMotion motion(TweenNode node) const {
        return blocks[slots[node].place / laneCount].get(slots[node].place % laneCount);
    }
    KINEO_DETAIL_INLINE void setMotion(TweenNode node, const TweenMotion& changed) {
        blocks[slots[node].place / laneCount].put(slots[node].place % laneCount, changed);
    }

    /// The node must be running.
    TweenFlags::Set& flags(TweenNode node) {
        return slots[node].kind == TweenKind::Single ? flagsAt(slots[node].place) : extra(node).flags;
    }
    bool has(TweenNode node, TweenFlags::Set any) { return (flags(node) & any) != 0; }
    void clear(TweenNode node, TweenFlags::Set these) { flags(node) &= static_cast<TweenFlags::Set>(~these); }

    TweenExtra* findExtra(TweenNode node) { return slots[node].extra == noNode ? nullptr : &extras[slots[node].extra]; }

    /// Adds one if the node has none, which moves the others.
    TweenExtra& extra(TweenNode node) {
        if (slots[node].extra == noNode) addExtra(node);
        return extras[slots[node].extra];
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

    KINEO_DETAIL_INLINE TweenNode add(const TweenMotion& added, TweenFlags::Set addedFlags) {
        const TweenNode node = add(TweenKind::Single);
        if (motions / laneCount == blocks.size()) addBlock();
        place(node, motions++, added, addedFlags);
        return node;
    }

    /// Puts a tween first in the list of the entity with this index.
    KINEO_DETAIL_INLINE void link(TweenNode node, std::uint32_t entityIndex) {
        TweenNode& head = headOf(entityIndex);
        slots[node].newer = entityIndex | TweenSlot::headMark;
        slots[node].older = head;
        if (head != noNode) slots[head].newer = node;
        head = node;
    }

    /// The newest tween of the entities that have had this index. `older` leads to the rest.
    TweenNode newest(std::uint32_t entityIndex) const {
        return entityIndex < heads_.size() ? heads_[entityIndex] : noNode;
    }

    TweenNode newerThan(TweenNode node) const {
        return (slots[node].newer & TweenSlot::headMark) == 0 ? slots[node].newer : noNode;
    }

    /// Ends a tween. Its slot and its extra stay until they expire.
    KINEO_DETAIL_INLINE void retire(TweenNode node, TweenState state) {
        TweenSlot& slot = slots[node];
        if (slot.place != noNode) {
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
        opening.clear();
        vacant = vacantExtra = noNode;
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
        items.resize(size, filler);
    }

    KINEO_DETAIL_NOINLINE void addBlock() { growTo(blocks, blocks.size() + 1, {}); }

    TweenFlags::Set& flagsAt(std::uint32_t at) { return blocks[at / laneCount].flags[at % laneCount]; }

    KINEO_DETAIL_INLINE void place(TweenNode node, std::uint32_t at, const TweenMotion& placed, TweenFlags::Set set) {
        MotionBlock& block = blocks[at / laneCount];
        slots[node].place = at;
        block.node[at % laneCount] = node;
        block.flags[at % laneCount] = set;
        block.put(at % laneCount, placed);
    }

    TweenNode& headOf(std::uint32_t entityIndex) {
        if (entityIndex >= heads_.size()) growTo(heads_, std::size_t{entityIndex} + 1, noNode);
        return heads_[entityIndex];
    }

    void addExtra(TweenNode node) {
        if (vacantExtra == noNode) {
            vacantExtra = static_cast<std::uint32_t>(extras.size());
            extras.emplace_back();
        }
        slots[node].extra = vacantExtra;
        TweenExtra& added = extras[vacantExtra];
        vacantExtra = std::exchange(added.next, noNode);
        if (slots[node].kind != TweenKind::Single) return;

        added.speed = added.pace = static_cast<float>(motion(node).rate) / normalRate;
    }

    /// The closures die last, when the store is in order: what they captured may call the system as it goes.
    void freeExtra(std::uint32_t index) {
        const TweenExtra dying = std::exchange(extras[index], {.next = vacantExtra});
        vacantExtra = index;
    }

    /// Closes the gaps that ended tweens have left, keeping the order.
    void compact() {
        std::uint32_t kept = 0;
        for (std::uint32_t at = 0; kept < motions - endedMotions; ++at) {
            if (flagsAt(at) == TweenFlags::ended) continue;
            if (at != kept) {
                const MotionBlock& block = blocks[at / laneCount];
                place(block.node[at % laneCount], kept, block.get(at % laneCount),
                      std::exchange(flagsAt(at), TweenFlags::ended));
            }
            ++kept;
        }
        blocks.resize((kept + laneCount - 1) / laneCount);
        motions = kept;
        endedMotions = 0;
    }

    std::vector<TweenNode> heads_; ///< By entity index.
};
using TweenStore = BasicTweenStore<>;

} // namespace kineo::detail
