// A composition that is kept, sought, reversed or repeated is clocked: it has one playhead, over a flat list of the
// edges at which its members take their turn, begin and end. A member that loops has a reel of its own within that.
//
// A member's time follows from the playhead. Crossing its edges writes its ends, and crossing them back writes what it
// found there the first time. So a property is the same at a given time by whatever way that was reached.
#pragma once

#include <kineo/tween/detail/runner.hpp>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// `Host` is the scheduler, which hears of members that begin, end and write. In the public calls, `root` is a clocked
/// composition that lies in no other.
template <class Lazy, class Host> struct Reels {
    Host& host;
    Runner<Lazy>& runner;
    Painter<Lazy>& painter;
    Count lapsLeft = 0; ///< Bounds the cost of loops within loops.
    bool silent = false;

    /// Plays on by `step`. Returns what is left of that, which is negative if the end was not reached.
    FineTime advance(Node& root, FineTime step) {
        const Place from = prepare(root);
        const Span span = *root.reel;
        const bool backward = root.backward;
        const Place target = !root.finishing ? span.moved(from, backward ? -step : step)
                             : backward      ? Place{}
                                             : span.end();
        const FineTime left = backward ? -span.timeAt(target) : span.over(target) ? target.elapsed - span.length : -1;
        lapsLeft = maxLaps * maxLaps;
        play(root, backward && left >= 0 ? Place{} : target, greater(left, 0), backward && left >= 0);
        return left;
    }

    /// Takes back all that it has written, and samples it at `time`, unless that is negative. Nothing is announced.
    void seek(Node& root, FineTime time) {
        prepare(root);
        silently([&] {
            jump(root, 0);
            sweep(root, -forever - 1);
            if (time >= 0) play(root, root.reel->moved({}, time), 0);
        });
    }

    /// Gives lanes to the members that move, so that the kernel plays them up to the next edge. With `shows`, they are
    /// also written as they are now.
    void drive(Node& root, bool shows) {
        lift(root);
        runner.addTimer(root, drive(root, root.backward, root.rate, shows));
    }

    /// Call it before the layout changes. The members then hold their own times, and those give the playhead.
    void loosen(Node& member) {
        if (!member.driven) return;
        Node& root = member.reelRoot();
        runner.place(root);
        locate(root, root.place);
        root.forEach([](Node& node) { node.driven = false; });
    }

    /// Lays out one that is `Driven`, after a restore.
    void restore(Node& root) {
        build(root, root.early, 1);
        locate(root, root.place);
        if (root.underWay()) drive(root, false);
    }

    /// Gives every member its time, and writes nothing.
    void locate(Node& owner, Place place) {
        Reel& reel = *owner.reel;
        reel.position = positionAt(owner, place);
        for (const Edge& edge : reel.edges) {
            if (edge.after == Moving && edge.node->single()) setTime(reel, edge);
            if (edge.after == Moving && hasReel(*edge.node)) locate(*edge.node, placeIn(reel, edge));
        }
    }

private:
    static bool isCrossed(const Edge& edge) { return edge.node->phase >= edge.after; }
    static bool hasReel(const Node& member) { return !member.single() && member.passes != 1; }

    void silently(const auto& work, bool wanted = true) {
        const bool was = std::exchange(silent, silent || wanted);
        work();
        silent = was;
    }

    /// Returns where the playhead is.
    Place prepare(Node& root) {
        if (root.driven) return root.place;
        const FineTime reached = root.measure(1).reached;
        root.forEach([&](Node& node) {
            node.driven = true;
            if (&node == &root) return void(node.early |= reached < 0);
            node.finishing = false;
            if (node.phase == Opening) node.phase = node.single() ? Waiting : Moving;
            if (hasReel(node) && node.inTurn() && node.measure(1).reached < 0) node.phase = Waiting;
            runner.place(node);
        });
        build(root, root.early, 1);
        const Place place = root.reel->moved({}, reached);
        locate(root, place);
        return place;
    }

    /// If the reel is `early`, its first members have their turn before it begins.
    void build(Node& owner, bool early, float pace) {
        if (!owner.reel) owner.reel = std::make_unique<Reel>();
        Reel& reel = *owner.reel;
        for (auto* list : {&reel.edges, &reel.moving, &reel.loops}) list->clear();
        reel.passes = owner.passes;
        reel.length =
            greater(layMembers(reel, owner, early ? -forever : 0, 0, pace), owner.passes == 0 ? normalRate : 0);
        std::sort(reel.edges.begin(), reel.edges.end());
        for (reel.crossed = 0; reel.crossed < reel.edges.size() && isCrossed(reel.edges[reel.crossed]);) ++reel.crossed;
        for (const Edge& edge : reel.edges) enlist(reel, edge);
    }

    /// These two return the time at which it ends.
    FineTime layMembers(Reel& reel, Node& holder, FineTime turn, FineTime start, float pace) {
        FineTime end = start;
        for (Node* member = holder.first; member; member = member->next) {
            end = greater(end, lay(reel, *member, turn, plus(start, member->startAfter(end - start, pace)),
                                   member->paceIn(pace)));
            if (holder.kind != Group) turn = end;
        }
        return end;
    }

    FineTime lay(Reel& reel, Node& node, FineTime turn, FineTime start, float pace) {
        node.rate = measuringRate(pace);
        node.enlisted = false;
        const bool flat = !node.single() && !hasReel(node);
        const FineTime begin = flat ? turn : plus(start, outerTime(node.delay, node.rate));
        const auto add = [&](FineTime time, int stage, Phase before, Phase after) {
            const FineTime rank = stage == 2 ? -begin : stage * static_cast<FineTime>(reel.edges.size());
            reel.edges.push_back({{time, stage, rank, node.serial}, begin, &node, before, after});
        };
        if (turn < begin) add(turn, 2, Waiting, Delayed);
        add(begin, 1, turn < begin ? Delayed : Waiting, Moving);
        if (hasReel(node)) build(node, turn < begin, pace);
        const FineTime end = flat
                                 ? layMembers(reel, node, turn, start, pace)
                                 : plus(begin, node.single() ? outerTime(node.whole(), node.rate) : node.reel->whole());
        add(end, flat || end == begin ? 1 : 0, Moving, Resting);
        return end;
    }

    static void enlist(Reel& reel, const Edge& edge) {
        Node& node = *edge.node;
        if (node.phase == Moving && (node.single() || hasReel(node)) && !std::exchange(node.enlisted, true))
            (node.single() ? reel.moving : reel.loops).push_back(edge);
    }

    /// Drops from a list those that no longer move.
    static const std::vector<Edge>& pruned(std::vector<Edge>& list) {
        std::erase_if(list, [](const Edge& edge) { return !(edge.node->enlisted = edge.node->phase == Moving); });
        return list;
    }

    /// Where a member is, by the position of its reel.
    Place placeIn(const Reel& reel, const Edge& edge) {
        const Node& node = *edge.node;
        const FineTime time = plus(reel.position, -edge.begin);
        return node.single() ? node.moved({}, innerTime(time, node.rate)) : node.reel->moved({}, time);
    }

    FineTime positionAt(const Node& owner, Place place) {
        const FineTime length = owner.reel->length, elapsed = lesser(place.elapsed, length);
        return goesBack(owner.loop, place.pass) ? length - elapsed : elapsed;
    }

    void setTime(const Reel& reel, const Edge& edge) {
        lift(*edge.node);
        edge.node->place = placeIn(reel, edge);
    }

    /// Returns how far the playhead can go before a member needs more than its lane.
    FineTime drive(Node& owner, bool falls, unsigned rate, bool shows) {
        Reel& reel = *owner.reel;
        falls ^= goesBack(owner.loop, owner.place.pass);
        FineTime distance =
            falls ? reel.position - (reel.crossed == 0 ? 0 : greater(reel.edges[reel.crossed - 1].time(), 0))
                  : (reel.crossed == reel.edges.size() ? 0 : reel.edges[reel.crossed].time()) - reel.position;
        for (const Edge& edge : pruned(reel.moving)) {
            Node& node = *edge.node;
            setTime(reel, edge);
            const bool follows =
                node.rate == normalRate && node.loop != Incremental && node.place.pass < passesOfLane / 4;
            runner.addLane(node, rate, falls, !follows);
            if (shows) host.showMember(node);
            if (!follows) distance = 0;
        }
        for (const Edge& edge : pruned(reel.loops)) distance = lesser(distance, drive(*edge.node, falls, rate, shows));
        return lesser(greater(distance, 0), forever);
    }

    /// Goes to a place, through the passes that lie between. Here and below, `left` is the time that the playhead has
    /// yet to spend once it is there. One that `arrives` has played back to its very start.
    void play(Node& owner, Place target, FineTime left, bool arrives = false) {
        const FineTime length = owner.reel->length, elapsed = lesser(target.elapsed, length);
        auto& pass = owner.place.pass;
        const int way = target.pass < pass ? -1 : 1;
        const auto laps = [&] { return (target.pass - pass) * way; };
        const bool skips = laps() != 0 && (silent || lapsLeft <= 0);
        if (skips) silently([&] { jump(owner, target.pass); });
        if (laps() >= maxLaps)
            silently([&] { play(owner, {target.pass - way * (maxLaps - 1), way > 0 ? 0 : length - 1}, 0); });
        for (; laps() != 0; --lapsLeft) {
            const bool rises = (way > 0) != goesBack(owner.loop, pass);
            sweep(owner, rises ? length : -1,
                  plus(left, plus(times(length, laps() - 1), way > 0 ? elapsed : length - elapsed)), !rises);
            if (goesBack(owner.loop, 1)) {
                pass += way;
                continue;
            }
            silently([&] {
                jump(owner, pass + way);
                sweep(owner, way > 0 ? -1 : length);
            });
        }
        const FineTime position = positionAt(owner, target);
        arrives = arrives || (position == 0 && goesBack(owner.loop, pass));
        silently([&] { sweep(owner, arrives ? -1 : position, left, arrives); }, skips);
        owner.reel->position = position;
        owner.place.elapsed = elapsed;
    }

    /// Changes the pass, in silence. Only in an `Incremental` loop does that change what the members have written.
    void jump(Node& owner, Count pass) {
        const bool shifts = owner.loop == Incremental && pass != owner.place.pass;
        sweep(owner,
              pass != owner.place.pass && owner.incremental() ? owner.reel->length : greater(owner.reel->position, 0));
        if (shifts && owner.place.pass == 0) painter.measureIncrements(owner);
        owner.place.pass = pass;
        if (shifts) sweep(owner, -1);
    }

    /// Crosses the edges up to a position in this pass. With `keepsStart`, what lies at time 0 goes on showing its
    /// start.
    void sweep(Node& owner, FineTime to, FineTime left = 0, bool keepsStart = false) {
        for (Reel& reel = *owner.reel;;) {
            const bool rises =
                reel.crossed < reel.edges.size() && reel.edges[reel.crossed].time() <= lesser(to, forever - 1);
            const bool falls = reel.crossed != 0 && reel.edges[reel.crossed - 1].time() > to;
            const Edge* edge = rises ? &reel.edges[reel.crossed++] : falls ? &reel.edges[--reel.crossed] : nullptr;
            reel.position = edge ? edge->time() : to;
            const FineTime after = plus(left, std::abs(greater(to, 0) - greater(reel.position, 0)));
            for (const Edge& loop : pruned(reel.loops)) play(*loop.node, placeIn(reel, loop), after);
            if (!edge) return;
            if (rises == isCrossed(*edge)) continue;
            Node& node = *edge->node;
            const bool keeps = keepsStart && edge->time() == 0;
            if (rises) cross(reel, node, edge->after);
            if (!rises && edge->after != Resting && !(keeps && edge->after == Delayed))
                crossBack(node, edge->after == Moving, after, keeps);
            if (!silent && edge->after == (rises ? Resting : Moving)) host.announceMember(node, !rises, after);
            node.phase = rises ? edge->after : edge->before;
            runner.place(node);
            enlist(reel, *edge);
        }
    }

    void cross(Reel& reel, Node& node, Phase phase) {
        if (!node.single()) return phase == Delayed ? sweep(node, -1) : void();
        if (phase == Resting) return show(node, node.end());
        const bool begins = phase == Moving;
        if (!begins && node.reads()) return;
        node.phase = Delayed;
        runner.relist(node);
        // What is not made of floats cannot be moved on by a sum, so in an `Incremental` loop it is found afresh.

        if (node.writes() && (!node.extra->found[begins].made ||
                              (!node.route->floats && node.incremental() && Lineage{node, 0}.leads == 0))) {
            if (node.crowded()) showMoving(reel, node.entity);
            painter.context.guard([&] { node.edit().found[begins] = {true, painter.read(node)}; });
        }
        begins ? host.prepare(node, {}) : show(node, beforeStart);
    }

    void crossBack(Node& node, bool begins, FineTime left, bool keepsStart) {
        if (hasReel(node)) {
            silently([&] { jump(node, 0); });
            return sweep(node, begins ? -1 : -forever - 1, left, keepsStart);
        }
        if (!node.single() || (!begins && node.reads())) return;
        const auto& [made, value] = node.extra->found[begins];
        if (keepsStart || !made) return show(node, beforeStart);
        painter.putBack(node, value);
        host.noteWrite(node);
    }

    void show(Node& node, Place place) {
        painter.show(node, place, true);
        host.noteWrite(node);
    }

    /// Shows the members of an entity that have moved by now, for one that begins to read.
    void showMoving(Reel& reel, Entity entity) {
        for (const Edge& edge : pruned(reel.moving)) {
            if (edge.node->entity == entity && edge.begin < reel.position)
                painter.show(*edge.node, placeIn(reel, edge));
        }
        for (const Edge& edge : reel.loops) showMoving(*edge.node->reel, entity);
    }
};

} // namespace kineo::detail::tweening
