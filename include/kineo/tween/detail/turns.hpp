// Whose turn it is in a composition that is not clocked, and what follows when a member ends. Such a composition has no
// time of its own. It drops each member as that ends, unless it `Stays`: then it holds a sequence or a spring, whose
// length is not known in advance, and it loops by starting its members again.
#pragma once

#include <kineo/tween/detail/runner.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// What a composition has done in one round, which is an update or a call that plays at once.
struct Round {
    Count number = 0;
    int laps = 0;
    int nesting = 0; ///< The sequences that began inside one another to make it.
    Moment lapStart{}, lastEnd{INT64_MAX};
};

template <class Lazy> struct Turns {
    Scheduler<Lazy>& host;
    Runner<Lazy>& runner;
    Count round = 1;
    std::vector<Round> rounds{}; ///< By the index of their composition.

    Round& roundOf(const Node& node) {
        while (rounds.size() <= node.index) rounds.emplace_back();
        Round& counts = rounds[node.index];
        return counts.number == round ? counts : counts = {round};
    }

    /// Changes a node and its members by `change(node)`, and works out again what they have from their compositions.
    template <class Change = std::identity> KINEO_DETAIL_NOINLINE void update(Node& root, Change change = {}) {
        root.forEach([&](Node& node) {
            lift(node);
            void(change(node));
            if (!node.clocked || node.runsByItself()) node.rate = rateOf(node.pace());
            node.stays = node.kept || node.clocked || (!node.single() && node.loop != None) ||
                         (node.parent && node.parent->keepsMembers());
            runner.place(node);
        });
    }

    /// Loosens the reels around a node and within it.
    void loosen(Node& root) {
        root.forEach([&](Node& node) { host.loosen(node); });
    }

    /// Starts a node's turn, with the time from a moment on.
    void start(Node& root, Moment at) {
        root.forLeading([&](Node& node) {
            if (node.phase != Waiting) return;
            node.phase = node.runsByItself() || node.single() ? Opening : Moving;
            if (node.kind == Sequence && !node.first) host.announce(node, NextStep, at);
            if (!node.runsByItself() || node.paused || !(at.any() || node.finishing)) return runner.place(node);
            runner.relist(node);
            host.advance(node, at);
        });
    }

    /// Makes what a node starts with wait longer, unless it has begun. `wait` is in the time of its composition.
    void postpone(Node& node, FineTime wait) {
        wait = toLocal(wait, rateOf(node.speed));
        if (wait == 0 || node.place.pass != 0) return;
        host.loosen(node);
        for (Node* member = node.first; member; member = node.kind == Group ? member->next : nullptr)
            postpone(*member, wait);
        if (node.kind == Sequence && !node.first) node.delay = plus(node.delay, wait);
        if (!node.single() || placeOf(node).elapsed > 0) return;
        lift(node);
        node.place.elapsed = plus(node.place.elapsed, -wait);
        if (node.inTurn()) node.phase = Opening;
        runner.place(node);
    }

    /// Goes on from a node that has run out at a moment.
    void complete(Node& node, Moment at) {
        if (!node.single() && !node.clocked && startNextPass(node, at)) return;
        Node *const parent = node.parent, *const next =
                                              !node.previous || node.previous->phase == Resting ? node.next : nullptr;
        host.announce(node, node.backward ? Rewinding : Completion, at);
        if (parent && parent->keepsMembers()) {
            --parent->running;
            rest(node);
        } else {
            drop(node);
        }
        if (parent) goOn(*parent, next, at);
    }

    /// If the tween was `lost` with its entity, a kept or repeated composition that has no other goes too.
    void cancel(Node& member, Moment at, bool lost) {
        Node& node = member.cancelledWith();
        if (!node.runsByItself()) host.loosen(node);
        Node* const group = node.leave();
        retire(node, Cancelled);
        if (!group) return;
        Node& whole = group->stayingRoot();
        if (lost && whole.stays && !hasTarget(whole)) return cancel(whole, at, lost);
        if (!group->first && !group->lostMember) return cancel(*group, at, lost);
        Node* heir = group->first;
        while (heir && heir->entity == Entity{}) heir = heir->next;
        if (heir && node.entity != Entity{}) heir->lead(node.entity);
        if (group->running == 0 && !group->clocked && (group->inTurn() || !group->first)) goOn(*group, nullptr, at);
    }

    /// Ends a node and its members, and tells nobody.
    void retire(Node& node, Phase how) {
        lift(node);
        if (node.writes()) host.nodes.of(node.entity).remove(node);
        if (node.adds()) host.painter.offsets.end(node);
        node.phase = how;
        node.expiring = host.context.updating();
        host.nodes.ended.push_back(&node);
        --host.nodes.liveCount;
        for (Node* member = node.first; member; member = member->next) retire(*member, how);
    }

    KINEO_DETAIL_NOINLINE void rest(Node& node) {
        node.phase = Resting;
        runner.place(node);
        if (node.finishing && !(node.parent && node.parent->finishing))
            node.forEach([](Node& member) { member.finishing = false; });
    }

    /// Takes a node that has completed out of its composition, which goes on telling its time and its duration.
    void drop(Node& node) {
        if (Node* parent = node.parent) {
            FineTime& dropped = parent->dropped;
            dropped = larger(dropped, plus(node.startAfter(dropped, 1), node.measure(node.speed).duration));
            parent->lostMember = parent->kind != Sequence;
            node.leave();
        }
        if (!node.kept) return retire(node, Completed);
        node.leadIn = 0;
        rest(node);
        update(node);
    }

    /// Moves a composition on after one of its members.
    KINEO_DETAIL_NOINLINE void goOn(Node& holder, Node* next, Moment at) {
        if (holder.kind == Group) {
            // It ends with the member that ended last, which need not be the one that was stepped last.
            Moment& last = roundOf(holder).lastEnd;
            if (at < last) last = at;
            if (holder.running == 0) at = std::exchange(last, {INT64_MAX});
        } else if (holder.hasStepsLeft()) {
            return host.announce(holder, NextStep, at);
        } else if (next && holder.inTurn()) {
            start(*next, at);
        }
        if (holder.running == 0) complete(holder, at);
    }

    bool hasTarget(const Node& node) const {
        bool found = node.writes() || (node.kind == Sequence && host.context.world.valid(node.entity));
        for (Node* member = node.first; member && !found; member = member->next) found = hasTarget(*member);
        return found;
    }

    /// For a composition whose members have run out. False if that was its last pass.
    KINEO_DETAIL_NOINLINE bool startNextPass(Node& loop, Moment at) {
        const auto spare = loop.passes == 0 ? forever : FineTime{loop.passes} - 2 - loop.place.pass;
        if (spare < 0) return false;
        if (loop.loop == Incremental && loop.place.pass == 0) host.painter.measureIncrements(loop);
        loop.place.pass += 1 + skipPasses(loop, spare, at);
        update(loop, [&](Node& node) {
            if (node.clocked && node.runsByItself()) {
                host.reelOf(node).seek(-1);
                host.loosen(node);
            }
            if (&node != &loop) node.place = {0, node.single() ? -node.delay : 0}, ++node.parent->running;
            node.phase = Waiting;
            node.running = node.edit().nextStep = 0;
            node.dropped = 0;
            if (node.adds()) host.painter.putBack(node, host.painter.read(node));
        });
        loop.forEach([&](Node& node) { postpone(node, &node == &loop ? 0 : node.leadIn); });
        start(loop, at);
        return true;
    }

    /// Bounds the cost of a huge update. The last pass shows how long one takes, and as many as fit, up to `spare`, are
    /// then taken out of the time that is left. Returns how many.
    Count skipPasses(const Node& loop, Count spare, Moment& at) {
        Round& counts = roundOf(loop);
        const Moment before = std::exchange(counts.lapStart, at);
        if (++counts.laps < maxLaps - 2) return 0;
        const Clock clock = Clock::of(loop, host.context.spans);
        const FineTime left = clock.after(at), lap = clock.after(before) - left;
        const auto skipped = lap > 0 ? smaller(left / lap, spare) : spare == forever ? 0 : spare;
        if (lap > 0) at = counts.lapStart = clock.before(left - skipped * lap, normalRate, at);
        if (counts.laps >= maxLaps && spare == forever) at = {}; // the rest is for the next update
        return skipped;
    }
};

} // namespace kineo::detail::tweening
