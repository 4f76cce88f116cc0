// Takes back the writes of reversible tweens, so that a property is the same at a given time whether that was reached
// by playing, by playing past it and back, or by a seek.
#pragma once

#include <kineo/tween/detail/layout.hpp>
#include <kineo/tween/detail/writer.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

namespace kineo::detail {

template <class = void> class BasicTweenUndoer {
public:
    BasicTweenUndoer(TweenWriter& writer, TweenLayout& layout)
        : writer_{writer}, store_{writer.store}, tree_{writer.tree}, layout_{layout} {}

    /// The composition that keeps a reversible node when it ends, or `noNode`. A sequence drops its steps.
    TweenNode keeperOf(TweenNode node) {
        const TweenNode parent = tree_.parentOf(node);
        const bool keeps = parent != noNode && tree_.kind(parent) != TweenKind::Sequence;
        return keeps && store_.has(parent, TweenFlags::reversible) ? parent : noNode;
    }

    /// Returns whether the turn is new.
    bool noteTurn(TweenNode node) {
        TweenShape* shape = store_.findShape(node);
        if (!shape) return true;
        if (std::exchange(shape->history.inTurn, true)) return false;
        remember(node, false);
        return true;
    }

    void noteMove(TweenNode node) {
        noteTurn(node);
        remember(node, true);
    }

    /// For a tween that has come back to where it began to move.
    void undoMove(TweenNode node) { waited(node) ? putBack(node, true) : writer_.showStart(node); }

    /// For a member of a chain that has come back to its start, and now gives the turn to the one before it.
    void undoTurn(TweenNode member) {
        tree_.walk(member, Reach::Leading, [&](TweenNode node) {
            if (store_.isSingle(node)) undoTurnOfSingle(node);
        });
    }

    /// Puts the members of a composition at the start or the end of its pass, and writes what they show there.
    void resetMembers(TweenNode composition, bool toStart) {
        layout_.measure(composition);
        pushMembers({.node = composition, .backward = toStart, .turnOver = true}, toStart);
        reset();
    }

    /// Takes back all that a node has written.
    void resetToStart(TweenNode root) {
        layout_.measure(root);
        stack_.push_back({.node = root, .backward = true, .turnOver = true});
        reset();
    }

    /// As the first pass of an `Incremental` composition ends, finds how far it has moved each float.
    void measureIncrements(TweenNode composition) {
        layout_.measure(composition);
        pushMembers({.node = composition, .backward = true}, true);
        listLastRuns(false);
        for (std::size_t order = 0; order < runs_.size(); ++order) {
            const Run& run = runs_[runs_.size() - 1 - order];
            TweenShape* shape = store_.findShape(run.node);
            if (!shape || run.level >= mostIncrements || shape->history.increments[run.level].measured) continue;
            if (shape->shake.swings == 0 && !store_.has(run.node, TweenFlags::spring))
                startIncrement(run, order, *shape);
        }
        std::sort(floats_.begin(), floats_.end());
        for (std::size_t index = 0, first = 0; index < floats_.size(); ++index) {
            const WrittenFloat& written = floats_[index];
            if (written.address != floats_[first].address) first = index;
            TweenIncrement& increment = store_.shape(written.node).history.increments[written.level];
            increment.step[written.part] = floats_[first].change;
            if (index == first) increment.leads |= static_cast<std::uint8_t>(1U << written.part);
        }
        floats_.clear();
        runs_.clear();
    }

    /// What the `Incremental` compositions around a tween have added to it.
    struct Shift {
        Parts amount{};
        unsigned leads = 0; ///< The parts in which it starts where the last pass ended.
        bool any = false;
    };

    Shift shiftOf(TweenNode node) {
        Shift shift;
        const TweenHistory& history = store_.shape(node).history;
        std::size_t level = 0;
        for (TweenNode at = keeperOf(node); history.incremented && at != noNode && level < mostIncrements;
             at = keeperOf(at)) {
            if (store_.extra(at).loop != LoopMode::Incremental) continue;
            const TweenIncrement& increment = history.increments[level++];
            const auto passes = static_cast<float>(store_.extra(at).pass);
            if (passes == 0) continue;
            for (std::size_t part = 0; part < mostParts; ++part)
                shift.amount[part] = mulAdd(passes, increment.step[part], shift.amount[part]);
            shift.leads |= increment.leads;
            shift.any = true;
        }
        return shift;
    }

private:
    /// The last time that a node plays on the way to one end of a composition.
    struct Run {
        TweenNode node = noNode;
        FineTime end = 0; ///< When that is over. For a single tween, when it stops moving.
        bool backward = false;
        bool turnOver = false;  ///< It played backward, and then the turn went on to an earlier tween.
        std::size_t level = 0;  ///< How many `Incremental` compositions lie between it and that one.
        std::uint32_t rank = 0; ///< Among those that end together.

        bool operator<(const Run& other) const { return std::tie(end, rank) < std::tie(other.end, other.rank); }
    };

    /// A float that a tween of an `Incremental` composition sets.
    struct WrittenFloat {
        std::tuple<EntityBits, std::uintptr_t, std::uint32_t> address;
        std::size_t order, level, part;
        TweenNode node;
        float change; ///< From the tween's start to the end of the composition's pass.

        bool operator<(const WrittenFloat& other) const {
            return std::tie(address, order) < std::tie(other.address, other.order);
        }
    };

    void pushMembers(const Run& run, bool backward) {
        if (tree_.kind(run.node) == TweenKind::Sequence) return;
        const bool isChain = tree_.kind(run.node) == TweenKind::Chain;
        for (TweenNode at = store_.extra(run.node).first; at != noNode; at = store_.extra(at).next) {
            const NodeTimes& times = layout_[at];
            const FineTime after =
                backward ? times.start : layout_[run.node].pass - saturatedSum(times.start, times.duration);
            const bool turnOver =
                backward && ((run.backward && run.turnOver) || (isChain && store_.extra(at).previous != noNode));
            stack_.push_back({at, saturatedSum(run.end, -after), backward, turnOver, run.level});
        }
    }

    /// Lists the single tweens under `stack_` in `runs_`, by when they last move. With `rests`, all rest there too.
    void listLastRuns(bool rests) {
        while (!stack_.empty()) {
            Run run = stack_.back();
            stack_.pop_back();
            TweenExtra& extra = store_.extra(run.node);
            const std::uint64_t pass = run.backward ? 0 : extra.passes == 0 ? extra.pass : extra.passes - 1;
            if (rests) {
                extra.pass = pass;
                extra.unrested = 0;
                extra.rest = run.backward ? TweenRest::Start : TweenRest::End;
                store_.set(run.node, TweenFlags::queued);
            }
            if (store_.isSingle(run.node)) {
                const std::uint32_t place = store_.slots[run.node].place;
                if (run.backward) run.end -= outerTime(extra.delay, store_.motion(run.node).rate);
                run.rank = run.backward ? ~place : place;
                runs_.push_back(run);
            } else {
                run.level += extra.loop == LoopMode::Incremental ? 1 : 0;
                pushMembers(run, run.backward != goesBack(extra.loop, pass));
            }
        }
        std::sort(runs_.begin(), runs_.end());
    }

    void reset() {
        listLastRuns(true);
        for (const Run& run : runs_) {
            TweenMotion motion = store_.motion(run.node);
            motion.elapsed = run.backward ? -store_.extra(run.node).delay : motion.length;
            store_.orient(run.node, motion, run.backward);
            store_.clear(run.node, TweenFlags::unbegun | TweenFlags::unshown);
            if (run.backward) store_.set(run.node, TweenFlags::unbegun);
            if (run.turnOver) {
                undoTurnOfSingle(run.node);
            } else if (TweenShape* shape = store_.findShape(run.node)) {
                shape->history.inTurn = true;
                run.backward ? undoMove(run.node) : writer_.show(run.node);
            }
        }
        runs_.clear();
    }

    void undoTurnOfSingle(TweenNode node) {
        TweenShape* shape = store_.findShape(node);
        if (!shape || !(shape->history.inTurn || shape->history.shifted)) return;
        putBack(node, false);
        shape->history.inTurn = false;
        shape->history.shifted = shiftOf(node).any;
    }

    /// Whether a tween has a delay, or a stagger holds it back, once its turn has come.
    bool waited(TweenNode node) {
        bool waits = store_.extra(node).delay != 0;
        for (; !waits && keeperOf(node) != noNode; node = keeperOf(node)) {
            if (tree_.kind(keeperOf(node)) == TweenKind::Chain && store_.extra(node).previous != noNode) break;
            waits = store_.extra(node).leadIn != 0;
        }
        return waits;
    }

    /// What was read in the first pass of an `Incremental` composition serves for all the others.
    void remember(TweenNode node, bool asItMoves) {
        const TweenTargetRef target = writer_.locate(store_.motion(node));
        if (!target.owner || shiftOf(node).any) return;
        TweenShape& shape = store_.shape(node);
        Parts& kept = asItMoves ? shape.history.beforeMove : shape.history.beforeTurn;
        if (store_.has(node, TweenFlags::offset)) return void(kept = store_.offsets[store_.extra(node).offset].amount);
        if (store_.endedOffsets != 0) writer_.offsets.pay(target.entity, true);
        if (!shape.ends) return void(kept = writer_.routes.read(target));
        writer_.reporter.guard([&] {
            asItMoves ? shape.boxedHistory.copyToSecond(target.field())
                      : shape.boxedHistory.copyToFirst(target.field());
        });
    }

    void putBack(TweenNode node, bool asItMoved) {
        const TweenShape* shape = store_.findShape(node);
        if (!shape) return;
        const TweenTargetRef target = writer_.locate(store_.motion(node));
        const Shift shift = shiftOf(node);
        const bool isOffset = store_.has(node, TweenFlags::offset);
        if (!target.owner || (shape->ends && shift.any)) return writer_.showStart(node);
        if (shape->ends && !isOffset)
            return void(writer_.reporter.guard(
                [&] { shape->boxedHistory.write(evenly(asItMoved ? 1 : 0), false, target.field()); }));

        Parts value = asItMoved ? shape->history.beforeMove : shape->history.beforeTurn;
        for (std::size_t part = 0; shift.any && part < mostParts; ++part)
            value[part] =
                ((shift.leads >> part & 1) != 0 ? store_.ends(node).from[part] : value[part]) + shift.amount[part];
        isOffset ? void(store_.offsets[store_.extra(node).offset].amount = value) : writer_.routes.write(target, value);
    }

    /// An offset and a boxed tween go on by their own travel. The floats of any other are listed in `floats_`.
    void startIncrement(const Run& run, std::size_t order, TweenShape& shape) {
        const TweenMotion motion = store_.motion(run.node);
        const TweenTargetRef target = writer_.locate(motion);
        TweenIncrement& increment = shape.history.increments[run.level];
        if (shape.ends) {
            increment.step = {TweenWriter::boxedAmount(writer_.poseOf(run.node, motion))[0]};
        } else if (store_.has(run.node, TweenFlags::offset)) {
            increment.step = store_.offsets[store_.extra(run.node).offset].amount;
        } else if (target.owner) {
            const Parts now = writer_.routes.read(target), from = store_.ends(run.node).from;
            for (std::size_t part = 0; part < (shape.path ? 2 : target.route.parts); ++part) {
                const TweenRoute::Extent extent = target.route.extentOf(part);
                const void* place =
                    extent.bytes != 0 ? static_cast<const void*>(extent.component) : target.route.bindings[part];
                floats_.push_back({{motion.entity, reinterpret_cast<std::uintptr_t>(place), extent.offset},
                                   order,
                                   run.level,
                                   part,
                                   run.node,
                                   now[part] - from[part]});
            }
        }
        increment.measured = shape.history.incremented = true;
        store_.set(run.node, TweenFlags::general);
    }

    TweenWriter& writer_;
    TweenStore& store_;
    TweenTree& tree_;
    TweenLayout& layout_;
    std::vector<Run> stack_, runs_;
    std::vector<WrittenFloat> floats_;
};
using TweenUndoer = BasicTweenUndoer<>;

} // namespace kineo::detail
