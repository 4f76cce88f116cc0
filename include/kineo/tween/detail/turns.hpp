// Whose turn it is in a composition that is not clocked, and what follows when a member ends. Such a composition has no
// time of its own. It drops each member as that ends, unless it `Stays`: then it holds a sequence or a spring, whose
// length is not known in advance, and it loops by starting its members again.
#pragma once

#include <kineo/tween/detail/runner.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace kineo::detail::tweening {

/// `Host` is the scheduler.
template <class Lazy, class Host> class Turns {
public:
    Turns(Context& context, Host& host, Tree<Lazy>& tree, Offsets<Lazy>& offsets, Painter<Lazy>& painter, Runner<Lazy>& runner)
        : context_{context}, host_{host}, tree_{tree}, offsets_{offsets}, painter_{painter}, runner_{runner} {}

    std::uint64_t round = 1; ///< Counts updates, and calls that play at once.

    Extra::Round& roundOf(Index node) {
        Extra::Round& counts = tree_.extra(node).round;
        return counts.number == round ? counts : counts = {round};
    }

    /// Changes a node and its members by `change(node)`, and works out again what they have from their compositions.
    template <class Change> void update(Index root, Change change) {
        tree_.forEach(root, [&](Index index) {
            runner_.lift(index);
            change(tree_[index]);
        });
        float pace = 1;
        for (Index at = tree_[root].parent; at != none; at = tree_[at].parent) pace = paceOf(tree_[at].speed, pace);
        inherit(root, pace);
    }

    void update(Index root) {
        update(root, [](Node& /*node*/) {});
    }

    /// Makes a node wait for its turn.
    void hold(Index root) {
        loosenAll(root);
        update(root, [](Node& node) { node.phase = node.inTurn() ? Phase::Waiting : node.phase; });
    }

    void loosenAll(Index root) {
        host_.reels.loosen(tree_.clockedRoot(root));
        tree_.forEach(root, [&](Index node) { host_.reels.loosen(node); });
    }

    /// Starts a node's turn, with the time from a moment on.
    void start(Index root, Moment at) {
        tree_.forLeading(root, true, [&](Index index) {
            Node& node = tree_[index];
            if (node.phase != Phase::Waiting) return;
            const bool runs = runner_.runsByItself(index);
            node.phase = runs || node.single() ? Phase::Opening : Phase::Moving;
            if (node.kind == Kind::Sequence && tree_.peek(index).first == none) host_.announce(index, CallKind::NextStep, at);
            if (!runs || node.is(Paused) || !(at.any() || node.is(Finishing))) return runner_.place(index);
            runner_.relist(index);
            host_.advance(index, at);
        });
    }

    /// Makes what a node starts with wait longer, unless it has begun. `wait` is in the time of its composition.
    void postpone(Index index, FineTime wait) {
        Node& node = tree_[index];
        wait = toLocal(wait, rateOf(node.speed));
        if (wait == 0 || node.place.pass != 0) return;
        if (node.single()) {
            runner_.lift(index);
            if (node.place.elapsed <= 0) node.place.elapsed = plus(node.place.elapsed, -wait);
            if (node.place.elapsed < 0 && node.inTurn()) node.phase = Phase::Opening;
            return runner_.place(index);
        }
        if (tree_.peek(index).first == none) tree_.extra(index).delay = plus(tree_.peek(index).delay, wait);
        for (Index at = tree_.peek(index).first; at != none; at = node.kind == Kind::Group ? tree_[at].next : none)
            postpone(at, wait);
    }

    /// Goes on from a node that has run out at a moment.
    void complete(Index index, Moment at) {
        while (tree_[index].single() || tree_[index].is(Clocked) || !startNextPass(index, at)) {
            const Node& node = tree_[index];
            const Index parent = node.parent, next = node.previous == none || node.is(Stays) ? node.next : none;
            host_.announce(index, node.is(Backward) ? CallKind::Rewound : CallKind::Completed, at);
            if (parent != none && painter_.keepsMembers(tree_[parent])) {
                --tree_.extra(parent).running;
                rest(index);
            } else {
                drop(index);
            }
            if (parent == none || !goOn(parent, next, at)) return;
            index = parent;
        }
    }

    /// If the tween was `lost` with its entity, a kept or repeated composition that has no other goes too.
    void cancel(Index index, Moment at, bool lost) {
        for (;;) {
            index = tree_.cancelledWith(index);
            if (tree_.clockedRoot(index) != index) host_.reels.loosen(tree_.clockedRoot(index));
            const Index group = tree_.unlink(index);
            retire(index, Phase::Cancelled);
            if (group == none) return;
            const Index whole = tree_.climb(group, [](const Node& parent) { return parent.is(Stays); });
            const bool empty = tree_.peek(group).first == none;
            if (lost && tree_[whole].is(Stays) && !hasTarget(whole)) {
                index = whole;
            } else if (empty && !tree_[group].is(Dropped)) {
                index = group;
            } else {
                Index heir = tree_[index].entity == Entity{} ? none : tree_.peek(group).first;
                while (heir != none && tree_[heir].entity == Entity{}) heir = tree_[heir].next;
                if (heir != none) tree_.follow(heir, tree_[index].entity);
                const bool ranOut = tree_.peek(group).running == 0 && (empty || tree_[group].inTurn());
                if (ranOut && !tree_[group].is(Clocked) && goOn(group, none, at)) complete(group, at);
                return;
            }
        }
    }

    /// Ends a node and its members, and tells nobody.
    void retire(Index root, Phase how) {
        tree_.forEach(root, [&](Index index) {
            const Node& node = tree_[index];
            runner_.forget(index);
            if (Offset* offset = node.adds() ? offsets_.find(node.entity, node.slot, index) : nullptr)
                offsets_.end(*offset, node.kind != Kind::Shake);
            tree_.end(index, how, context_.updating());
        });
    }

    void rest(Index index) {
        runner_.lift(index);
        tree_[index].phase = Phase::Resting;
        runner_.place(index);
        const Index parent = tree_[index].parent;
        if (tree_[index].is(Finishing) && (parent == none || !tree_[parent].is(Finishing)))
            tree_.forEach(index, [&](Index member) { tree_[member].set(Finishing, false); });
    }

private:
    void inherit(Index index, float outerPace) {
        Node& node = tree_[index];
        const float pace = paceOf(node.speed, outerPace);
        if (!node.is(Clocked) || runner_.runsByItself(index)) node.rate = rateOf(pace);
        node.set(Stays, node.is(Kept | Clocked) || (!node.single() && node.loop != LoopMode::None) ||
                            (node.parent != none && painter_.keepsMembers(tree_[node.parent])));
        if (node.is(Stays)) tree_.extra(index);
        runner_.place(index);
        for (Index at = tree_.peek(index).first; at != none; at = tree_[at].next) inherit(at, pace);
    }

    /// Takes a node that has completed out of its composition, which goes on telling its time and its duration.
    void drop(Index index) {
        const Node& node = tree_[index];
        if (node.parent != none) {
            Node& parent = tree_[node.parent];
            FineTime& dropped = tree_.extra(node.parent).dropped;
            const FineTime own = tree_.measure(index, node.speed).duration;
            dropped = parent.kind == Kind::Group ? std::max<FineTime>(dropped, plus(tree_.peek(index).leadIn, own))
                                                 : plus(dropped, own);
            parent.set(Dropped, parent.kind != Kind::Sequence);
            tree_.unlink(index);
        }
        if (!node.is(Kept)) return retire(index, Phase::Completed);
        tree_.extra(index).leadIn = 0;
        rest(index);
        update(index);
    }

    /// Moves a composition on after one of its members. Returns whether it is over, with `at` then its own moment.
    bool goOn(Index index, Index next, Moment& at) {
        const Extra& extra = tree_.peek(index);
        if (tree_[index].kind == Kind::Group) {
            // It ends with the member that ended last, which need not be the one that was stepped last.
            Moment& last = roundOf(index).lastEnd;
            if (last.before(at)) last = at;
            if (extra.running == 0) at = std::exchange(last, {INT64_MAX});
        } else if (extra.factories && extra.nextStep < extra.factories->size()) {
            host_.announce(index, CallKind::NextStep, at);
            return false;
        } else if (next != none && tree_[index].inTurn()) {
            start(next, at);
        }
        return extra.running == 0;
    }

    bool hasTarget(Index index) const {
        const Node& node = tree_[index];
        bool found = node.single() ? host_.writes(index) : node.kind == Kind::Sequence && context_.world.valid(node.entity);
        for (Index at = tree_.peek(index).first; at != none && !found; at = tree_[at].next) found = hasTarget(at);
        return found;
    }

    /// For a composition whose members have run out. False if that was its last pass.
    bool startNextPass(Index index, Moment at) {
        Node& node = tree_[index];
        const std::int64_t spare = node.passes == 0 ? forever : node.passes - 2 - node.place.pass;
        if (spare < 0) return false;
        if (node.loop == LoopMode::Incremental && node.place.pass == 0) painter_.measureIncrements(index);
        node.place.pass += 1 + skipPasses(index, spare, at);
        tree_.forEach(index, [&](Index member) {
            if (!tree_[member].is(Clocked) || !runner_.runsByItself(member)) return;
            host_.reels.seek(member, -1);
            host_.reels.loosen(member);
        });
        tree_.forEach(index, [&](Index member) { reset(member, member == index); });
        tree_.forEach(index, [&](Index member) { postpone(member, member == index ? 0 : tree_.peek(member).leadIn); });
        start(index, at);
        return true;
    }

    void reset(Index index, bool isLoop) {
        Node& node = tree_[index];
        Extra& extra = tree_.extra(index);
        runner_.lift(index);
        if (!isLoop) node.place = {0, node.single() ? -extra.delay : 0};
        if (!isLoop) ++tree_.extra(node.parent).running;
        node.phase = Phase::Waiting;
        extra.running = extra.nextStep = 0;
        extra.dropped = 0;
        runner_.place(index);
        if (node.adds()) painter_.putBack(index, painter_.read(index));
    }

    /// Bounds the cost of a huge update. The last pass shows how long one takes, and as many as fit, up to `spare`, are
    /// then taken out of the time that is left. Returns how many.
    std::int64_t skipPasses(Index index, std::int64_t spare, Moment& at) {
        Extra::Round& counts = roundOf(index);
        const Moment start = std::exchange(counts.lapStart, at);
        if (++counts.laps < maxLaps - 2) return 0;
        const Clock clock = runner_.clockOf(index);
        const FineTime left = clock.after(at), lap = clock.after(start) - left;
        const std::int64_t skipped = lap > 0 ? std::min<std::int64_t>(left / lap, spare) : spare == forever ? 0 : spare;
        if (lap > 0) at = counts.lapStart = clock.before(left - skipped * lap, normalRate, at);
        if (counts.laps >= maxLaps && spare == forever) at = {}; // the rest is for the next update
        return skipped;
    }

    BasicContext<Lazy>& context_;
    Host& host_;
    Tree<Lazy>& tree_;
    Offsets<Lazy>& offsets_;
    Painter<Lazy>& painter_;
    Runner<Lazy>& runner_;
};

} // namespace kineo::detail::tweening
