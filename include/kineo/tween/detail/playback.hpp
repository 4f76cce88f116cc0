// Moves reversible tweens. Their beginnings and ends run in the order of time, not of creation, so that what they read
// and leave behind is the same in either direction and for any slicing.
#pragma once

#include <kineo/tween/detail/history.hpp>
#include <kineo/tween/detail/layout.hpp>
#include <kineo/tween/detail/reverser.hpp>
#include <kineo/tween/detail/stepper.hpp>
#include <kineo/tween/detail/turn_taker.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <tuple>
#include <vector>

namespace kineo::detail {

template <class = void> class BasicTweenPlayback final : public TweenReverser {
public:
    explicit BasicTweenPlayback(TweenWriter& writer) : writer_{writer}, store_{writer.store}, tree_{writer.tree} {}

    static std::unique_ptr<TweenReverser> make(TweenWriter& writer) {
        return std::make_unique<BasicTweenPlayback>(writer);
    }

    /// That of an engine, made when it is first asked for.
    static BasicTweenPlayback& of(TweenWriter& writer) {
        writer.store.modules.makeReverser = &make;
        if (!writer.tree.reverser) writer.tree.reverser = make(writer);
        return static_cast<BasicTweenPlayback&>(*writer.tree.reverser);
    }

    /// The times of a node before its own speed.
    NodeTimes timesOf(TweenNode node) {
        if (store_.isSingle(node))
            return localTimes(store_.motion(node), store_.findExtra(node)
                                                       ? static_cast<TweenSettings>(store_.extra(node))
                                                       : TweenSettings{});
        tree_.spreadPace(node, true);
        layout_.measure(node);
        tree_.spreadPace(node);
        return layout_[node];
    }

    /// Here and in `seek`, the node is reversible and is in no composition.
    void setDirection(TweenNode root, bool backward) {
        if (store_.has(root, TweenFlags::backward) == backward) return;
        tree_.spreadPace(root, true);
        turns_.turnRound(root);
        tree_.spreadPace(root);
    }

    /// Takes everything back, and plays forward to `time` with nothing announced.
    void seek(TweenNode root, FineTime time, TweenStepper& stepper) {
        const bool backward = store_.has(root, TweenFlags::backward);
        const FineTime duration = timesOf(root).duration;
        const bool toEnd = time + normalRate / 2 > duration; // a duration is told in whole units
        tree_.spreadPace(root, true);
        closeUpdate();
        turns_.seeking = true;
        undoer_.resetToStart(root);
        turns_.enterRoot(root, false, nominalLeftover(toEnd ? duration + normalRate : time));
        stepper.settle();
        turns_.seeking = false;
        closeUpdate();
        if (!store_.running(root)) return; // it has lost its entity

        const bool kept = store_.extra(root).kept, rests = store_.extra(root).rest != TweenRest::None;
        if (backward || (rests && !kept)) turns_.turnRound(root);
        if (!backward && rests && !kept) turns_.turnRound(root); // so that the next update completes it
        if (backward && kept && time == 0) turns_.park(root, TweenRest::Start);
        tree_.spreadPace(root);
    }

    void adopt(TweenNode root) override {
        for (nodes_.push_back(root); !nodes_.empty();) {
            const TweenNode node = nodes_.back();
            nodes_.pop_back();
            if (store_.has(node, TweenFlags::reversible)) continue;
            store_.set(node, TweenFlags::reversible);
            if (store_.isSingle(node)) adoptSingle(node);
            if (store_.isSingle(node) || tree_.kind(node) == TweenKind::Sequence) continue;
            store_.extra(node).unrested = 0;
            for (TweenNode at = store_.extra(node).first; at != noNode; at = store_.extra(at).next) {
                ++store_.extra(node).unrested;
                nodes_.push_back(at);
            }
        }
    }

    void step(TweenNode node, const Leftover& given, bool late) override {
        const bool jumps = store_.has(node, TweenFlags::finishing) && !given.nominal;
        const Leftover from = jumps ? nominalLeftover(longestFineTime / 2) : given;
        const FineTime span = writer_.clock.spanOf(writer_.shareOf(node), from);
        if (store_.has(node, TweenFlags::unshown) && !store_.has(node, TweenFlags::backward))
            push({from, Event::Show, store_.motion(node).elapsed, node});
        travel(node, toLocal(span, store_.motion(node).rate), from, late);
    }

    bool runNextEvent() override {
        if (events_.empty()) return showMoved(), false;
        std::pop_heap(events_.begin(), events_.end());
        const Event event = events_.back();
        events_.pop_back();
        if (!store_.running(event.node)) return true;
        touch(event.node);
        if (event.kind == Event::Show) {
            if (store_.has(event.node, TweenFlags::unshown)) writer_.showStart(event.node);
            store_.clear(event.node, TweenFlags::unshown);
        } else if (event.kind == Event::Begin || event.kind == Event::Unbegin) {
            event.kind == Event::Begin ? begin(event.node, event.at) : unbegin(event.node);
            if (store_.running(event.node)) travel(event.node, event.local, event.at, true);
        } else {
            if (!store_.has(event.node, TweenFlags::backward)) writer_.show(event.node);
            writer_.complete(event.node, event.at);
        }
        return true;
    }

    TweenNode arrive(TweenNode node, Leftover& leftover) override { return turns_.arrive(node, leftover); }
    FineTime durationOf(TweenNode node) override { return timesOf(node).duration; }
    void noteTurn(TweenNode node) override { undoer_.noteTurn(node); }
    void noteMove(TweenNode node) override { undoer_.noteMove(node); }
    Parts shiftOf(TweenNode node) override { return undoer_.shiftOf(node).amount; }

    void closeUpdate() override {
        turns_.closeUpdate();
        ++update_;
    }

private:
    /// A tween reaches a border.
    struct Event {
        /// In the order in which those of one moment run. An `InstantEnd` is that of a tween that takes no time.
        enum Kind : std::uint8_t { End, Unbegin, Begin, Show, InstantEnd };

        Leftover at;
        Kind kind;
        std::int64_t rank; ///< Among those of one moment and kind.
        TweenNode node;
        FineTime local = 0; ///< Its own time that is left after the border.

        /// The greatest runs first.
        bool operator<(const Event& other) const {
            if (at < other.at || other.at < at) return at < other.at;
            return std::tie(other.kind, other.rank, other.node) < std::tie(kind, rank, node);
        }
    };

    /// The moment for which a tween's clock stands, if it has been given time in this update outside its block.
    struct Moment {
        std::uint64_t update = 0;
        Leftover at{};
    };

    void adoptSingle(TweenNode node) {
        const TweenMotion motion = store_.motion(node);
        const bool moved =
            !store_.has(node, TweenFlags::unbegun) && (motion.elapsed > 0 || store_.extra(node).pass != 0);
        if (!moved && !store_.has(node, TweenFlags::unbegun)) store_.opening.push_back(node);
        if (!moved) store_.set(node, TweenFlags::unbegun);
        store_.extra(node);
        if (motion.channel == noChannel) return;
        TweenShape& shape = store_.shape(node);
        shape.boxedHistory = shape.ends;
        // Its offset stays on top until all that it belongs to has ended, and so outlasts whatever sets the base.
        if (store_.has(node, TweenFlags::offset)) store_.offsets[store_.extra(node).offset].end = 0;
        if (!moved) return;
        shape.history.inTurn = true; // what it found is lost, and its start takes the place of that
        if (!store_.has(node, TweenFlags::offset))
            shape.history.beforeTurn = shape.history.beforeMove = store_.ends(node).from;
    }

    void push(const Event& event) {
        events_.push_back(event);
        std::push_heap(events_.begin(), events_.end());
    }

    /// From where the first pass begins.
    FineTime positionOf(TweenNode node) {
        const TweenMotion motion = store_.motion(node);
        return saturatedSum(timeOfPasses(motion.length, store_.extra(node).pass), motion.elapsed);
    }

    void setPosition(TweenNode node, FineTime position) {
        TweenMotion motion = store_.motion(node);
        const PassPlace place = placeAmongPasses(position, motion.length, store_.extra(node).passes);
        store_.extra(node).pass = place.crossed;
        motion.elapsed = place.finished() ? motion.length + place.leftover : place.elapsed;
        store_.orient(node, motion, store_.has(node, TweenFlags::backward));
    }

    /// Moves a tween by up to `local` of its own time, as far as its next border.
    void travel(TweenNode node, FineTime local, const Leftover& from, bool late) {
        TweenExtra& extra = store_.extra(node);
        const TweenMotion motion = store_.motion(node);
        const bool backward = store_.has(node, TweenFlags::backward), waits = store_.has(node, TweenFlags::unbegun);
        const bool jumps = store_.has(node, TweenFlags::finishing);
        if (jumps && !backward && extra.passes == 0) extra.passes = passesUpTo(extra.pass);
        const FineTime position = positionOf(node);
        const FineTime border = backward != waits ? 0
                                : backward        ? -extra.delay
                                                  : lengthOfPasses(motion.length, extra.passes);
        const FineTime distance = std::max<FineTime>(backward ? position - border : border - position, 0);

        // A moment that lies on a border belongs to what comes after it. So a rewind must cross a border, not just
        // reach it.
        const bool crosses = local > distance || (local == distance && (!extra.rewinding || atStartOfAll(node)));
        if (!jumps && (!crosses || border == longestFineTime)) {
            setPosition(node, saturatedSum(position, backward ? -local : local));
            note(node, {.units = 0, .nominal = from.nominal});
            if (late && motion.channel != noChannel) return touch(node);
            return writer_.underWay(node) ? writer_.show(node) : void();
        }
        setPosition(node, border);
        const TimeShare share = writer_.shareOf(node);
        const FineTime left = std::max<FineTime>(local - distance, 0);
        const Leftover at =
            writer_.clock.leftoverOf(share, toOuter(left, motion.rate, writer_.clock.spanOf(share, from)), from);
        const auto ends = motion.length == 0 ? Event::InstantEnd : Event::End;
        const std::int64_t place = store_.slots[node].place;
        note(node, at);
        push({at,
              backward == waits ? ends
              : backward        ? Event::Unbegin
                                : Event::Begin,
              backward ? -place : place, node, left});
    }

    /// Whether the border that a tween is about to reach is the start of all that it belongs to.
    bool atStartOfAll(TweenNode node) {
        if (!store_.has(node, TweenFlags::backward)) return false;
        if (!store_.has(node, TweenFlags::unbegun) && store_.extra(node).delay != 0) return false;
        for (TweenNode keeper; (keeper = undoer_.keeperOf(node)) != noNode; node = keeper) {
            if (store_.extra(keeper).pass != 0 || store_.extra(node).leadIn != 0) return false;
            if (tree_.kind(keeper) == TweenKind::Chain && store_.extra(node).previous != noNode) return false;
        }
        return true;
    }

    void begin(TweenNode node, const Leftover& at) {
        if (writer_.mustRead(node) && inGroup(node)) showRivalsAt(node, at);
        writer_.begin(node, at);
    }

    void unbegin(TweenNode node) {
        store_.set(node, TweenFlags::unbegun);
        undoer_.undoMove(node);
    }

    bool inGroup(TweenNode node) {
        while (node != noNode && tree_.kind(node) != TweenKind::Group) node = undoer_.keeperOf(node);
        return node != noNode;
    }

    /// Shows the entity's other reversible tweens as they were at a moment of this update, for `node` to read.
    void showRivalsAt(TweenNode node, const Leftover& at) {
        for (TweenNode rival = oldestOf(store_.motion(node).entity); rival != noNode; rival = store_.newerThan(rival)) {
            const bool noted = rival < moments_.size() && moments_[rival].update == update_;
            if (!store_.has(rival, TweenFlags::reversible) ||
                store_.has(rival, TweenFlags::queued | TweenFlags::unbegun))
                continue;
            if (!noted && (at.nominal || store_.has(rival, TweenFlags::paused))) continue;
            const TimeShare share = writer_.shareOf(rival);
            const FineTime since =
                writer_.clock.spanOf(share, at) - (noted ? writer_.clock.spanOf(share, moments_[rival].at) : 0);
            const FineTime now = positionOf(rival),
                           local = toLocal(std::max<FineTime>(since, 0), store_.motion(rival).rate);
            setPosition(rival, store_.has(rival, TweenFlags::backward) ? saturatedSum(now, local)
                                                                       : std::max<FineTime>(now - local, 0));
            if (positionOf(rival) != 0 && writer_.underWay(rival)) writer_.show(rival); // not one that begins with it
            setPosition(rival, now);
        }
    }

    TweenNode oldestOf(EntityBits entity) {
        TweenNode node = store_.newest(entity);
        while (node != noNode && store_.slots[node].older != noNode) node = store_.slots[node].older;
        return node;
    }

    void note(TweenNode node, const Leftover& at) {
        if (moments_.size() <= node) moments_.resize(store_.slots.size());
        moments_[node] = {update_, at};
    }

    /// Marks a tween's entity for `showMoved`.
    void touch(TweenNode node) {
        const TweenMotion motion = store_.motion(node);
        if (motion.channel != noChannel && (touched_.empty() || touched_.back() != motion.entity))
            touched_.push_back(motion.entity);
    }

    /// Whatever is under way has the last word over what began or ended, and among those the one created last.
    void showMoved() {
        std::sort(touched_.begin(), touched_.end());
        touched_.erase(std::unique(touched_.begin(), touched_.end()), touched_.end());
        for (const EntityBits entity : touched_) {
            for (TweenNode node = oldestOf(entity); node != noNode; node = store_.newerThan(node)) {
                const bool sought = node < moments_.size() && moments_[node].update == update_;
                if ((sought || !store_.has(node, TweenFlags::paused)) && writer_.underWay(node)) writer_.show(node);
            }
        }
        touched_.clear();
    }

    TweenWriter& writer_;
    TweenStore& store_;
    TweenTree& tree_;
    TweenLayout layout_{store_, tree_};
    TweenUndoer undoer_{writer_, layout_};
    TurnTaker turns_{writer_, layout_, undoer_};
    std::vector<Event> events_;   ///< A heap.
    std::vector<Moment> moments_; ///< By node.
    std::vector<EntityBits> touched_;
    std::vector<TweenNode> nodes_;
    std::uint64_t update_ = 1;
};

} // namespace kineo::detail
