// A composition that is kept, sought, reversed or repeated is clocked: it has one playhead, over a flat list of the
// edges at which its members take their turn, begin and end. A member that loops has a reel of its own within that.
//
// A member's time follows from the playhead. Crossing its edges writes its ends, and crossing them back writes what it
// found there the first time. So a property is the same at a given time by whatever way that was reached.
#pragma once

#include <kineo/tween/detail/runner.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

struct Edge {
    /// In order: its time, at which a playhead has crossed it; a stage; a rank; and its member's serial number. At one
    /// time, what was moving ends; then all begins, member by member; and then what must wait shows, the soonest last.
    std::array<FineTime, 4> order;
    FineTime begin; ///< When its member begins to move.
    Node* node;
    Phase before, after;

    FineTime time() const { return order[0]; }
    bool crossed() const { return node->phase >= after; }
    bool operator<(const Edge& other) const { return order < other.order; }
};

/// All of it is derived. Times are those of the outermost reel.
struct Reel {
    std::vector<Edge> edges;
    std::vector<Edge> moving, loops; ///< An edge of each single tween, and of each inner reel, that may be moving.
    Index crossed = 0;
    Span span;
    FineTime position = 0; ///< In a pass. On the way back it falls.
};

/// `Host` is the scheduler, which hears of members that begin, end and write. In the public calls, `root` is a clocked
/// composition that lies in no other.
template <class Lazy, class Host> class Reels {
public:
    Reels(Host& host, Runner<Lazy>& runner) : host_{host}, runner_{runner}, painter_{runner.painter} {}

    /// Of one that is `Driven`.
    Reel& of(const Node& owner) { return *reels_[owner.index]; }

    /// Plays on by `step`. Returns what is left of that, which is negative if the end was not reached.
    FineTime advance(Node& root, FineTime step) {
        const Place from = prepare(root);
        const Span span = of(root).span;
        const bool backward = root.is(Backward);
        const Place target = !root.is(Finishing) ? span.moved(from, backward ? -step : step)
                             : backward          ? Place{}
                                                 : span.end();
        const FineTime left = backward ? -span.timeAt(target) : span.over(target) ? target.elapsed - span.length : -1;
        lapsLeft_ = maxLaps * maxLaps;
        play(root, backward && left >= 0 ? Place{} : target, greater(left, 0), backward && left >= 0);
        return left;
    }

    /// Takes back all that it has written, and samples it at `time`, unless that is negative. Nothing is announced.
    void seek(Node& root, FineTime time) {
        prepare(root);
        silently([&] {
            jump(root, 0);
            sweep(root, -forever - 1);
            if (time >= 0) play(root, of(root).span.moved({}, time), 0);
        });
    }

    /// Gives lanes to the members that move, so that the kernel plays them up to the next edge. With `shows`, they are
    /// also written as they are now.
    void drive(Node& root, bool shows) {
        lift(root);
        runner_.addTimer(root, drive(root, root.is(Backward), root.rate, shows));
    }

    /// Call it before the layout changes. The members then hold their own times, and those give the playhead.
    void loosen(Node& member) {
        if (!member.is(Driven)) return;
        Node& root = member.outermost(Clocked);
        runner_.place(root);
        locate(root, root.place);
        root.forEach([](Node& node) { node.set(Driven, false); });
    }

    /// Lays out one that is `Driven`, after a restore.
    void restore(Node& root) {
        build(root, root.is(Early), 1);
        locate(root, root.place);
        if (root.underWay()) drive(root, false);
    }

    /// Gives every member its time, and writes nothing.
    void locate(Node& owner, Place place) {
        Reel& reel = of(owner);
        reel.position = positionAt(owner, place);
        for (const Edge& edge : reel.edges) {
            if (edge.after == Moving && edge.node->single()) setTime(reel, edge);
            if (edge.after == Moving && hasReel(*edge.node)) locate(*edge.node, placeIn(reel, edge));
        }
    }

private:
    static bool hasReel(const Node& member) { return !member.single() && member.span.passes != 1; }

    void silently(const auto& work, bool silent = true) {
        const bool was = std::exchange(silent_, silent_ || silent);
        work();
        silent_ = was;
    }

    /// Returns where the playhead is.
    Place prepare(Node& root) {
        if (root.is(Driven)) return root.place;
        const FineTime reached = root.measure(1).reached;
        root.forEach([&](Node& node) {
            node.set(Driven);
            if (&node == &root) return node.set(reached < 0 ? Early : 0);
            node.set(Finishing, false);
            if (node.phase == Opening) node.phase = node.single() ? Waiting : Moving;
            if (hasReel(node) && node.inTurn() && node.measure(1).reached < 0) node.phase = Waiting;
            runner_.place(node);
        });
        build(root, root.is(Early), 1);
        const Place place = of(root).span.moved({}, reached);
        locate(root, place);
        return place;
    }

    /// If the reel is `early`, its first members have their turn before it begins.
    void build(Node& owner, bool early, float pace) {
        while (reels_.size() <= owner.index) reels_.emplace_back();
        if (!reels_[owner.index]) reels_[owner.index] = std::make_unique<Reel>();
        Reel& reel = of(owner);
        for (auto* list : {&reel.edges, &reel.moving, &reel.loops}) list->clear();
        reel.span = {
            greater(layMembers(reel, owner, early ? -forever : 0, 0, pace), owner.span.passes == 0 ? normalRate : 0),
            owner.span.passes};
        std::sort(reel.edges.begin(), reel.edges.end());
        for (reel.crossed = 0; reel.crossed < reel.edges.size() && reel.edges[reel.crossed].crossed();) ++reel.crossed;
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
        const FineTime begin = flat ? turn : plus(start, outerTime(node.extra->delay, node.rate));
        const auto add = [&](FineTime time, int stage, Phase before, Phase after) {
            const FineTime rank = stage == 2 ? -begin : stage * static_cast<FineTime>(reel.edges.size());
            reel.edges.push_back({{time, stage, rank, node.serial}, begin, &node, before, after});
        };
        if (turn < begin) add(turn, 2, Waiting, Delayed);
        add(begin, 1, turn < begin ? Delayed : Waiting, Moving);
        if (hasReel(node)) build(node, turn < begin, pace);
        const FineTime end =
            flat ? layMembers(reel, node, turn, start, pace)
                 : plus(begin, node.single() ? outerTime(node.span.whole(), node.rate) : of(node).span.whole());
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
        return node.single() ? node.span.moved({}, innerTime(time, node.rate)) : of(node).span.moved({}, time);
    }

    FineTime positionAt(const Node& owner, Place place) {
        const FineTime length = of(owner).span.length, elapsed = lesser(place.elapsed, length);
        return goesBack(owner.loop, place.pass) ? length - elapsed : elapsed;
    }

    void setTime(const Reel& reel, const Edge& edge) {
        lift(*edge.node);
        edge.node->place = placeIn(reel, edge);
    }

    /// Returns how far the playhead can go before a member needs more than its lane.
    FineTime drive(Node& owner, bool falls, unsigned rate, bool shows) {
        Reel& reel = of(owner);
        falls ^= goesBack(owner.loop, owner.place.pass);
        FineTime distance =
            falls ? reel.position - (reel.crossed == 0 ? 0 : greater(reel.edges[reel.crossed - 1].time(), 0))
                  : (reel.crossed == reel.edges.size() ? 0 : reel.edges[reel.crossed].time()) - reel.position;
        for (const Edge& edge : pruned(reel.moving)) {
            Node& node = *edge.node;
            setTime(reel, edge);
            const bool follows =
                node.rate == normalRate && node.loop != Incremental && node.place.pass < passesOfLane / 4;
            runner_.addLane(node, rate, falls, !follows);
            if (shows) host_.showMember(node);
            if (!follows) distance = 0;
        }
        for (const Edge& edge : pruned(reel.loops)) distance = lesser(distance, drive(*edge.node, falls, rate, shows));
        return lesser(greater(distance, 0), forever);
    }

    /// Goes to a place, through the passes that lie between. Here and below, `left` is the time that the playhead has
    /// yet to spend once it is there. One that `arrives` has played back to its very start.
    void play(Node& owner, Place target, FineTime left, bool arrives = false) {
        const FineTime length = of(owner).span.length, elapsed = lesser(target.elapsed, length);
        auto& pass = owner.place.pass;
        const int way = target.pass < pass ? -1 : 1;
        const auto laps = [&] { return (target.pass - pass) * way; };
        const bool skips = laps() != 0 && (silent_ || lapsLeft_ <= 0);
        if (skips) silently([&] { jump(owner, target.pass); });
        if (laps() >= maxLaps)
            silently([&] { play(owner, {target.pass - way * (maxLaps - 1), way > 0 ? 0 : length - 1}, 0); });
        for (; laps() != 0; --lapsLeft_) {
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
        of(owner).position = position;
        owner.place.elapsed = elapsed;
    }

    /// Changes the pass, in silence. Only in an `Incremental` loop does that change what the members have written.
    void jump(Node& owner, Count pass) {
        const bool shifts = owner.loop == Incremental && pass != owner.place.pass;
        sweep(owner,
              pass != owner.place.pass && owner.incremental() ? of(owner).span.length : greater(of(owner).position, 0));
        if (shifts && owner.place.pass == 0) painter_.measureIncrements(owner);
        owner.place.pass = pass;
        if (shifts) sweep(owner, -1);
    }

    /// Crosses the edges up to a position in this pass. With `keepsStart`, what lies at time 0 goes on showing its
    /// start.
    void sweep(Node& owner, FineTime to, FineTime left = 0, bool keepsStart = false) {
        for (Reel& reel = of(owner);;) {
            const bool rises =
                reel.crossed < reel.edges.size() && reel.edges[reel.crossed].time() <= lesser(to, forever - 1);
            const bool falls = reel.crossed != 0 && reel.edges[reel.crossed - 1].time() > to;
            const Edge* edge = rises ? &reel.edges[reel.crossed++] : falls ? &reel.edges[--reel.crossed] : nullptr;
            reel.position = edge ? edge->time() : to;
            const FineTime after = plus(left, std::abs(greater(to, 0) - greater(reel.position, 0)));
            for (const Edge& loop : pruned(reel.loops)) play(*loop.node, placeIn(reel, loop), after);
            if (!edge) return;
            if (rises == edge->crossed()) continue;
            Node& node = *edge->node;
            const bool keeps = keepsStart && edge->time() == 0;
            if (rises) cross(reel, node, edge->after);
            if (!rises && edge->after != Resting && !(keeps && edge->after == Delayed))
                crossBack(node, edge->after == Moving, after, keeps);
            if (!silent_ && edge->after == (rises ? Resting : Moving)) host_.announceMember(node, !rises, after);
            node.phase = rises ? edge->after : edge->before;
            runner_.place(node);
            enlist(reel, *edge);
        }
    }

    void cross(Reel& reel, Node& node, Phase phase) {
        if (!node.single()) return phase == Delayed ? sweep(node, -1) : void();
        if (phase == Resting) return show(node, node.span.end());
        const bool begins = phase == Moving;
        if (!begins && node.reads()) return;
        node.phase = Delayed;
        runner_.relist(node);
        // What is not made of floats cannot be moved on by a sum, so in an `Incremental` loop it is found afresh.
        const Flag found = begins ? FoundMove : FoundTurn;
        if (node.writes() &&
            (!node.is(found) || (!node.floats() && node.incremental() && Lineage{node, 0}.leads == 0))) {
            if (node.crowded()) showMoving(reel, node.entity);
            painter_.context.guard(
                [&] { (begins ? node.edit().beforeMove : node.edit().beforeTurn) = painter_.read(node); });
            node.set(found);
        }
        begins ? host_.prepare(node, {}) : show(node, beforeStart);
    }

    void crossBack(Node& node, bool begins, FineTime left, bool keepsStart) {
        if (hasReel(node)) {
            silently([&] { jump(node, 0); });
            return sweep(node, begins ? -1 : -forever - 1, left, keepsStart);
        }
        if (!node.single() || (!begins && node.reads())) return;
        if (keepsStart || !node.is(begins ? FoundMove : FoundTurn)) return show(node, beforeStart);
        painter_.putBack(node, begins ? node.extra->beforeMove : node.extra->beforeTurn);
        host_.noteWrite(node);
    }

    void show(Node& node, Place place) {
        painter_.show(node, place, true);
        host_.noteWrite(node);
    }

    /// Shows the members of an entity that have moved by now, for one that begins to read.
    void showMoving(Reel& reel, Entity entity) {
        for (const Edge& edge : pruned(reel.moving)) {
            if (edge.node->entity == entity && edge.begin < reel.position)
                painter_.show(*edge.node, placeIn(reel, edge));
        }
        for (const Edge& edge : reel.loops) showMoving(of(*edge.node), entity);
    }

    Host& host_;
    Runner<Lazy>& runner_;
    Painter<Lazy>& painter_;
    std::vector<std::unique_ptr<Reel>> reels_; ///< By the index of their owner.
    Count lapsLeft_ = 0;                       ///< Bounds the cost of loops within loops.
    bool silent_ = false;
};

} // namespace kineo::detail::tweening
