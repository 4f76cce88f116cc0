// Whose turn it is in a reversible composition: entering it from either end, turning it round, and looping it.
//
// A composition has no clock of its own, since its members may follow different ones. All its time is in its single
// tweens: one that must wait for the others to catch up is given a time before its start, or beyond its end.
#pragma once

#include <kineo/tween/detail/history.hpp>
#include <kineo/tween/detail/layout.hpp>
#include <kineo/tween/detail/writer.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace kineo::detail {

template <class = void> class BasicTurnTaker {
public:
    BasicTurnTaker(TweenWriter& writer, TweenLayout& layout, TweenUndoer& undoer)
        : writer_{writer}, store_{writer.store}, tree_{writer.tree}, layout_{layout}, undoer_{undoer} {}

    bool seeking = false; ///< Nothing is announced, and nothing ends for good.

    /// Starts a node that is in no composition, from its end if `backward`.
    void enterRoot(TweenNode root, bool backward, const Leftover& leftover) {
        entries_.push_back({root, {backward, false, backward}, 0});
        enterListed(leftover);
    }

    /// Makes a node that is in no composition go the other way from where it is.
    void turnRound(TweenNode root) {
        const bool backward = !store_.has(root, TweenFlags::backward);
        if (store_.extra(root).rest != TweenRest::None) return enterRoot(root, backward, {});
        layout_.measure(root);
        for (active_.push_back(root); !active_.empty();) {
            const TweenNode node = active_.back();
            active_.pop_back();
            store_.extra(node).rewinding = backward;
            if (store_.isSingle(node)) {
                store_.orient(node, store_.motion(node), !store_.has(node, TweenFlags::backward));
                tree_.reopen(node);
                continue;
            }
            store_.flags(node) ^= TweenFlags::backward;
            tree_.kind(node) == TweenKind::Group ? turnMembers(node) : active_.push_back(store_.extra(node).cursor);
        }
        enterListed({});
    }

    /// Brings a node that has nothing left to show to rest, with no announcement.
    void park(TweenNode root, TweenRest where) {
        tree_.walk(root, Reach::Active, [&](TweenNode node) {
            store_.set(node, TweenFlags::queued);
            store_.extra(node).rest = where;
            store_.extra(node).unrested = 0;
            if (!store_.isSingle(node)) return;
            TweenMotion motion = store_.motion(node);
            motion.elapsed = std::clamp<FineTime>(motion.elapsed, -store_.extra(node).delay, motion.length);
            store_.setMotion(node, motion);
        });
    }

    /// As `TweenReverser::arrive`.
    TweenNode arrive(TweenNode node, Leftover& leftover) {
        for (;;) {
            if (!store_.isSingle(node) && startNextPass(node, leftover)) return noNode;
            const TweenNode keeper = undoer_.keeperOf(node);
            const bool backward = store_.has(node, TweenFlags::backward);
            rest(node, keeper, leftover);
            if (keeper == noNode) return seeking ? noNode : node;
            if (tree_.kind(keeper) == TweenKind::Group) {
                leftover = tree_.leastLeftover(keeper, leftover);
                if (--store_.extra(keeper).unrested != 0) return noNode;
            } else if (const TweenNode next = backward ? store_.extra(node).previous : store_.extra(node).next;
                       next != noNode) {
                if (backward) undoer_.undoTurn(node);
                store_.extra(keeper).cursor = next;
                entries_.push_back({next, wayWithin(keeper), 0});
                enterListed(leftover);
                return noNode;
            }
            node = keeper;
        }
    }

    /// Forgets the passes that were counted.
    void closeUpdate() { ++update_; }

private:
    struct Way {
        bool backward, mirrored, rewinding; ///< As in `TweenFlags` and `TweenSettings`.
    };

    struct Entry {
        TweenNode node;
        Way way;
        FineTime wait;
        bool measured = false; ///< The layout covers it already.
    };

    /// The ends of a composition's passes in one update.
    struct PassCount {
        std::uint64_t update = 0;
        std::int64_t all = 0, inARow = 0;
        std::array<Leftover, 2> last{}; ///< By the parity of `inARow`.
    };

    /// The way in which the members of a composition play in its present pass.
    Way wayWithin(TweenNode node) {
        const TweenExtra& extra = store_.extra(node);
        const bool back = goesBack(extra.loop, extra.pass);
        return {store_.has(node, TweenFlags::backward) != back,
                extra.mirrored != (back && extra.loop == LoopMode::PingPong), extra.rewinding};
    }

    PassCount& countOf(TweenNode node) {
        if (counts_.size() <= node) counts_.resize(store_.slots.size());
        if (counts_[node].update != update_) counts_[node] = {update_};
        return counts_[node];
    }

    void rest(TweenNode node, TweenNode keeper, Leftover& leftover) {
        const bool backward = store_.has(node, TweenFlags::backward);
        store_.extra(node).rest = backward ? TweenRest::Start : TweenRest::End;
        store_.set(node, TweenFlags::queued);
        if (store_.has(node, TweenFlags::finishing) &&
            (keeper == noNode || !store_.has(keeper, TweenFlags::finishing))) {
            tree_.walk(node, Reach::All, [&](TweenNode member) { store_.clear(member, TweenFlags::finishing); });
            leftover = {};
        }
        if (!seeking) tree_.announce(node, backward ? TweenCall::Kind::Rewound : TweenCall::Kind::Completed, leftover);
    }

    /// Gives the turn to the nodes in `entries_`, and to the members that they start with.
    void enterListed(const Leftover& leftover) {
        for (std::size_t next = 0; next < entries_.size(); ++next) {
            const Entry entry = entries_[next];
            TweenExtra& extra = store_.extra(entry.node);
            extra.rest = TweenRest::None;
            extra.mirrored = entry.way.mirrored;
            extra.rewinding = entry.way.rewinding;
            if (!entry.way.backward || extra.passes != 0) extra.pass = entry.way.backward ? extra.passes - 1 : 0;
            store_.clear(entry.node, TweenFlags::queued);
            if (store_.isSingle(entry.node)) {
                enterSingle(entry, leftover);
                continue;
            }
            entry.way.backward ? store_.set(entry.node, TweenFlags::backward)
                               : store_.clear(entry.node, TweenFlags::backward);
            if (extra.passes != 1) countOf(entry.node).inARow = 0;
            listMembers(entry.node, entry.wait, entry.measured, leftover);
        }
        entries_.clear();
    }

    void enterSingle(const Entry& entry, const Leftover& leftover) {
        TweenMotion motion = store_.motion(entry.node);
        const FineTime wait = toLocal(entry.wait, motion.rate);
        motion.elapsed = entry.way.backward ? saturatedSum(motion.length, wait)
                                            : -saturatedSum(store_.extra(entry.node).delay, wait);
        store_.orient(entry.node, motion, entry.way.backward);
        store_.clear(entry.node, TweenFlags::unbegun);
        if (!entry.way.backward) {
            const TweenSlot& slot = store_.slots[entry.node];
            const bool shows =
                undoer_.noteTurn(entry.node) && motion.elapsed < 0 && !readsProperty(slot.fromKind, slot.toKind);
            store_.set(entry.node, shows ? TweenFlags::unbegun | TweenFlags::unshown : TweenFlags::unbegun);
        }
        tree_.giveTurn(entry.node, leftover);
    }

    /// Lists the members that a pass starts with.
    void listMembers(TweenNode node, FineTime wait, bool measured, const Leftover& leftover) {
        TweenExtra& extra = store_.extra(node);
        const Way way = wayWithin(node);
        if (tree_.kind(node) == TweenKind::Sequence) return startSequence(node, wait, leftover);
        if (tree_.kind(node) == TweenKind::Chain) {
            extra.cursor = way.backward ? extra.last : extra.first;
            return entries_.push_back({extra.cursor, way, wait, measured});
        }
        if (way.backward && !measured) layout_.measure(node);
        extra.touched = false;
        extra.unrested = 0;
        for (TweenNode at = extra.first; at != noNode; at = store_.extra(at).next, ++extra.unrested) {
            const FineTime own = way.backward
                                     ? layout_[node].pass - saturatedSum(layout_[at].start, layout_[at].duration)
                                     : layout_.leadInOf(at);
            entries_.push_back({at, way, saturatedSum(wait, own), measured || way.backward});
        }
    }

    /// In its first pass, a sequence has made its first step already.
    void startSequence(TweenNode node, FineTime wait, const Leftover& leftover) {
        TweenExtra& extra = store_.extra(node);
        if (extra.first != noNode) return tree_.wake(node, leftover);
        extra.nextStep = 0;
        extra.dropped = 0;
        extra.delay = wait;
        tree_.announce(node, TweenCall::Kind::NextStep, leftover);
    }

    /// The members of a group that rest start again when its time reaches them, and those that only waited now rest.
    void turnMembers(TweenNode group) {
        const Way way = wayWithin(group);
        const FineTime now = layout_[group].inPass;
        std::uint32_t unrested = 0;
        for (TweenNode at = store_.extra(group).first; at != noNode; at = store_.extra(at).next) {
            const NodeTimes& times = layout_[at];
            const bool waits = way.backward ? times.time < 0 : times.time > times.duration;
            if (store_.extra(at).rest != TweenRest::None) {
                const FineTime wait =
                    way.backward ? now - saturatedSum(times.start, times.duration) : times.start - now;
                entries_.push_back({at, way, std::clamp<FineTime>(wait, 0, longestFineTime), true});
            } else if (waits && (unrested != 0 || store_.extra(at).next != noNode)) {
                park(at, way.backward ? TweenRest::Start : TweenRest::End);
                continue;
            } else {
                active_.push_back(at);
            }
            ++unrested;
        }
        store_.extra(group).unrested = unrested;
        store_.extra(group).touched = false;
    }

    /// For a composition whose members have run out. False if that was its last pass.
    bool startNextPass(TweenNode node, Leftover leftover) {
        const TweenExtra& extra = store_.extra(node);
        const bool backward = store_.has(node, TweenFlags::backward);
        if (extra.passes == 0 && !backward && store_.has(node, TweenFlags::finishing))
            store_.extra(node).passes = passesUpTo(extra.pass);
        const std::uint64_t left = backward ? extra.pass
                                   : extra.passes == 0
                                       ? UINT64_MAX
                                       : extra.passes - std::min<std::uint64_t>(extra.passes, extra.pass + 1);
        if (left == 0) return false;
        if (extra.loop == LoopMode::Incremental && extra.pass == 0) undoer_.measureIncrements(node);

        const std::uint64_t passes = 1 + skipPasses(node, left - 1, leftover);
        store_.extra(node).pass = backward ? extra.pass - passes : extra.pass + passes;
        if (extra.loop != LoopMode::Yoyo && extra.loop != LoopMode::PingPong) undoer_.resetMembers(node, !backward);
        listMembers(node, 0, false, leftover);
        enterListed(leftover);
        return true;
    }

    /// Bounds the cost of a huge leftover. Two passes in a row show how long a pair takes, whatever their clocks and
    /// factories; whole pairs, up to `spare` passes, are then taken out of the leftover. Returns how many passes.
    std::uint64_t skipPasses(TweenNode node, std::uint64_t spare, Leftover& leftover) {
        PassCount& count = countOf(node);
        const Leftover twoAgo = std::exchange(count.last[static_cast<std::size_t>(count.inARow % 2)], leftover);
        const bool many = ++count.all >= maxLaps;
        if (count.all > maxLaps * maxLaps) leftover = {}; // loops within loops: the rest is for the next update
        if (++count.inARow < 3) return 0;

        const LeftoverClock& clock = writer_.clock;
        const FineTime span = leftover.any() ? clock.spanOf(leftover.share, leftover) : 0;
        const FineTime pair = leftover.any() ? clock.spanOf(leftover.share, twoAgo) - span : 0;
        if (pair <= 0) { // passes that take no time
            const bool endless = spare >= INT32_MAX;
            if (many && endless) leftover = {};
            return (many || seeking) && !endless ? spare / 2 * 2 : 0;
        }
        const std::uint64_t pairs = std::min<std::uint64_t>(static_cast<std::uint64_t>(span / pair), spare / 2);
        const std::uint64_t played = many || seeking ? 0 : maxLaps / 2 - 2;
        if (pairs <= played + (played == 0 ? 0 : 1)) return 0;
        leftover = clock.leftoverOf(leftover.share, span - static_cast<FineTime>(pairs - played) * pair, leftover);
        count.inARow = 0;
        return 2 * (pairs - played);
    }

    TweenWriter& writer_;
    TweenStore& store_;
    TweenTree& tree_;
    TweenLayout& layout_;
    TweenUndoer& undoer_;
    std::vector<Entry> entries_;
    std::vector<TweenNode> active_;
    std::vector<PassCount> counts_; ///< By node.
    std::uint64_t update_ = 1;
};
using TurnTaker = BasicTurnTaker<>;

} // namespace kineo::detail
