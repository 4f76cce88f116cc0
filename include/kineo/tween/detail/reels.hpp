// A composition that is kept, sought, reversed or repeated is clocked: it has one playhead, over a flat list of the
// edges at which its members take their turn, begin and end. A member that loops has a reel of its own within that.
//
// A member's time follows from the playhead. Crossing its edges writes its ends, and crossing them back writes what it
// found there the first time. So a property is the same at a given time by whatever way that was reached.
#pragma once

#include <kineo/tween/detail/runner.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

struct Edge {
    FineTime time;     ///< A playhead at this very time has crossed it.
    int stage;         ///< At one time, what was moving ends; then all begins in the order of the members; then the rest.
    std::int64_t rank, serial;
 FineTime begin;    ///< When its member begins to move.
    Index node;
    Phase before, after;

    bool operator<(const Edge& other) const {
        return std::tie(time, stage, rank, serial) < std::tie(other.time, other.stage, other.rank, other.serial);
    }
};

/// All of it is derived. Times are those of the outermost reel.
struct Reel {
    std::vector<Edge> edges;
    std::vector<Edge> moving, loops; ///< An edge of each single tween, and of each inner reel, that may be moving.
    std::size_t crossed = 0;
    FineTime length = 0, position = 0; ///< Of one pass, and in it. On the way back the position falls.
};

/// `Host` is the scheduler, which hears of members that begin, end and are to be shown.
template <class Lazy, class Host> class Reels {
public:
    Reels(Host& host, Tree<Lazy>& tree, Painter<Lazy>& painter, Runner<Lazy>& runner)
        : host_{host}, tree_{tree}, painter_{painter}, runner_{runner} {}

    // Here `root` is a clocked composition that lies in no other.

    /// Of one that is `Driven`.
    Span spanOf(Index owner) const { return {reels_[tree_[owner].extra].length, tree_[owner].passes}; }

    /// Plays on by `step`. Returns what is left of that if the end was reached.
    std::optional<FineTime> advance(Index root, FineTime step) {
        const Place from = prepare(root);
        const Span span = spanOf(root);
        const bool backward = tree_[root].is(Backward);
        Place target = span.moved(from, backward ? -step : step);
        if (tree_[root].is(Finishing)) target = backward ? Place{} : span.moved({}, span.whole());
        const FineTime left = backward ? -span.timeAt(target) : target.elapsed - span.length;
        const bool over = backward ? left >= 0 : span.over(target);
        lapsLeft_ = maxLaps * maxLaps;
        play(root, over && backward ? Place{} : target, over ? left : 0, over && backward);
        return over ? std::optional{left} : std::nullopt;
    }

    /// Takes back all that it has written, and samples it at `time`, unless that is negative. Nothing is announced.
    void seek(Index root, FineTime time) {
        prepare(root);
        const bool wasSilent = std::exchange(silent_, true);
        jump(root, 0);
        sweep(root, -forever - 1);
        if (time >= 0) play(root, spanOf(root).moved({}, time), 0);
        silent_ = wasSilent;
    }

    /// Gives lanes to the members that move, so that the kernel plays them up to the next edge. With `shows`, they are
    /// also written as they are now.
    void drive(Index root, bool shows = true) {
        runner_.lift(root);
        runner_.addTimer(root, drive(root, tree_[root].is(Backward), tree_[root].rate, shows));
    }

    /// Gives every member its time, and writes nothing. The root has no lane.
    void locate(Index root) { locate(root, tree_[root].place); }

    /// Call it before the layout changes. The members then hold their own times, and those give the playhead.
    void loosen(Index root) {
        if (!tree_[root].is(Driven)) return;
        runner_.lift(root); locate(root); tree_.forEach(root, [&](Index node) { tree_[node].set(Driven, false); });
        runner_.place(root);
    }

    /// Lays out one that is `Driven`, after a restore.
    void restore(Index root) {
        build(root);
 locate(root);
 if (runner_.underWay(tree_[root])) drive(root, false);
    }

private:
    Reel& reelOf(Index owner) { return reels_[tree_[owner].extra]; }
    bool hasReel(Index member) const { return !tree_[member].single() && tree_[member].passes != 1; }

    /// Returns where the playhead is.
    Place prepare(Index root) {
        if (tree_[root].is(Driven)) return tree_[root].place;
        const FineTime reached = tree_.measure(root, 1).reached;
        tree_[root].set(Early, reached < 0 || tree_[root].is(Early));
        tree_.forEach(root, [&](Index index) {
            Node& node = tree_[index];
            node.set(Driven);
            if (index == root) return;
            node.set(Finishing, false);
            const bool waits = hasReel(index) && node.inTurn() && tree_.measure(index, 1).reached < 0;
            if (waits || node.phase == Phase::Opening) node.phase = waits || node.single() ? Phase::Waiting : Phase::Moving;
            runner_.place(index);
        });
        build(root);
        const Place place = spanOf(root).moved({}, reached);
        locate(root, place);
        return place;
    }

    void build(Index root) {
        if (reels_.size() < tree_.extras.size()) reels_.resize(tree_.extras.size());
        build(root, tree_[root].is(Early), 1);
    }

    /// If the reel is `early`, its first members have their turn before it begins.
    void build(Index owner, bool early, float pace) {
        Reel& reel = reelOf(owner);
        for (std::vector<Edge>* list : {&reel.edges, &reel.moving, &reel.loops}) list->clear();
        reel.length = layMembers(reel, owner, early ? -forever : 0, 0, pace);
        if (tree_[owner].passes == 0) reel.length = std::max<FineTime>(reel.length, normalRate);
        std::sort(reel.edges.begin(), reel.edges.end());
        reel.crossed = 0;
        while (reel.crossed < reel.edges.size() && hasCrossed(reel.edges[reel.crossed])) ++reel.crossed;
        for (const Edge& edge : reel.edges) enlist(reel, edge);
    }

    /// These two return the time at which it ends.
    FineTime layMembers(Reel& reel, Index holder, FineTime turn, FineTime start, float pace) {
        FineTime end = start;
        for (Index at = tree_.peek(holder).first; at != none; at = tree_[at].next) {
            const FineTime own = tree_[holder].kind == Kind::Group
                                     ? plus(start, outerTime(tree_.peek(at).leadIn, measuringRate(pace)))
                                     : end;
            end = std::max<FineTime>(end, lay(reel, at, turn, own, paceOf(tree_[at].speed, pace)));
            if (tree_[holder].kind != Kind::Group) turn = end;
        }
        return end;
    }

    FineTime lay(Reel& reel, Index index, FineTime turn, FineTime start, float pace) {
        Node& node = tree_[index];
        node.rate = measuringRate(pace);
        node.set(InReelList, false);
        const bool flat = !node.single() && !hasReel(index);
        const FineTime begin = flat ? turn : plus(start, node.single() ? outerTime(tree_.peek(index).delay, node.rate) : 0);
        const auto add = [&](FineTime time, int stage, Phase before, Phase after) {
            const auto order = static_cast<std::int64_t>(reel.edges.size());
            reel.edges.push_back({time, stage, stage == 2 ? -begin : stage * order, node.serial, begin, index, before, after});
        };
        if (turn < begin) add(turn, 2, Phase::Waiting, Phase::Delayed); // the soonest last
        add(begin, 1, turn < begin ? Phase::Delayed : Phase::Waiting, Phase::Moving);
        if (hasReel(index)) build(index, turn < begin, pace);
        const FineTime end = flat ? layMembers(reel, index, turn, start, pace)
                                  : plus(begin, node.single() ? outerTime(node.span().whole(), node.rate) : spanOf(index).whole());
        add(end, flat || end == begin ? 1 : 0, Phase::Moving, Phase::Resting);
        return end;
    }

    bool hasCrossed(const Edge& edge) const { return tree_[edge.node].phase >= edge.after; }

    void enlist(Reel& reel, const Edge& edge) {
        Node& node = tree_[edge.node];
        if (node.phase != Phase::Moving || node.is(InReelList) || (!node.single() && !hasReel(edge.node))) return;
        node.set(InReelList);
        (node.single() ? reel.moving : reel.loops).push_back(edge);
    }

    /// Drops from a list those that no longer move.
    const std::vector<Edge>& pruned(std::vector<Edge>& list) {
        std::erase_if(list, [&](const Edge& edge) {
            tree_[edge.node].set(InReelList, tree_[edge.node].phase == Phase::Moving);
            return !tree_[edge.node].is(InReelList);
        });
        return list;
    }

    /// Where a member is, by the position of its reel.
    Place placeIn(const Reel& reel, const Edge& edge) const {
        const Node& node = tree_[edge.node];
        const FineTime time = plus(reel.position, -edge.begin);
        return node.single() ? node.span().moved({}, innerTime(time, node.rate)) : spanOf(edge.node).moved({}, time);
    }

    FineTime positionAt(Index owner, Place place) const {
        const FineTime length = spanOf(owner).length, elapsed = std::min<FineTime>(place.elapsed, length);
        return goesBack(tree_[owner].loop, place.pass) ? length - elapsed : elapsed;
    }

    void setTime(const Reel& reel, const Edge& edge) {
        runner_.lift(edge.node);
        tree_[edge.node].place = placeIn(reel, edge);
    }

    /// Gives every member its time, and writes nothing.
    void locate(Index owner, Place place) {
        Reel& reel = reelOf(owner);
        reel.position = positionAt(owner, place);
        for (const Edge& edge : reel.edges) {
            if (edge.after != Phase::Moving) continue;
            if (tree_[edge.node].single()) setTime(reel, edge);
            if (hasReel(edge.node)) locate(edge.node, placeIn(reel, edge));
        }
    }

    /// Returns how far the playhead can go before a member needs more than its lane.
    FineTime drive(Index owner, bool falls, std::uint32_t rate, bool shows) {
        Reel& reel = reelOf(owner);
        falls = falls != goesBack(tree_[owner].loop, tree_[owner].place.pass);
        const FineTime behind = reel.crossed == 0 ? 0 : std::max<FineTime>(reel.edges[reel.crossed - 1].time, 0);
        const FineTime ahead = reel.crossed == reel.edges.size() ? reel.length : reel.edges[reel.crossed].time;
        FineTime distance = falls ? reel.position - behind : ahead - reel.position;
        for (const Edge& edge : pruned(reel.moving)) {
            const Node& node = tree_[edge.node];
            const bool follows = node.rate == normalRate && node.loop != LoopMode::Incremental &&
                                 node.span().timeAt(placeIn(reel, edge)) < times(node.length, passesOfLane / 4);
            setTime(reel, edge);
            runner_.addLane(edge.node, rate, falls, !follows);
            if (shows) host_.showLater(edge.node);
            if (!follows) distance = 0;
        }
        for (const Edge& edge : pruned(reel.loops)) distance = std::min<FineTime>(distance, drive(edge.node, falls, rate, shows));
        return std::clamp<FineTime>(distance, 0, forever);
    }

    /// Goes to a place, through the passes that lie between. Here and below, `left` is the time that the playhead has
    /// yet to spend once it is there. One that `arrives` has played back to its very start.
    void play(Index owner, Place target, FineTime left, bool arrives = false) {
        Node& node = tree_[owner];
        const FineTime length = reelOf(owner).length;
        const std::int64_t way = target.pass < node.place.pass ? -1 : 1;
        const bool wasSilent = silent_, restarts = !goesBack(node.loop, 1);
        const auto lapsToGo = [&] { return (target.pass - node.place.pass) * way; };
        if (lapsToGo() != 0 && (silent_ || lapsLeft_ <= 0)) {
            silent_ = true;
            jump(owner, target.pass);
        } else if (lapsToGo() >= maxLaps) {
            silent_ = true;
            play(owner, {target.pass - way * (maxLaps - 1), way > 0 ? 0 : length - 1}, 0);
            silent_ = false;
        }
        for (; lapsToGo() != 0; --lapsLeft_) {
            const bool rises = (way > 0) != goesBack(node.loop, node.place.pass);
            const FineTime rest = plus(times(length, lapsToGo() - 1), way > 0 ? std::min<FineTime>(target.elapsed, length) : length - target.elapsed);
            sweep(owner, rises ? length : -1, plus(left, rest), !rises);
            silent_ = true;
            restarts ? jump(owner, node.place.pass + way) : void(node.place.pass += way);
            if (restarts) sweep(owner, way > 0 ? -1 : length);
            silent_ = false;
        }
        const FineTime position = positionAt(owner, target);
        arrives = arrives || (position == 0 && goesBack(node.loop, target.pass));
        sweep(owner, arrives ? -1 : position, left, arrives);
        reelOf(owner).position = position;
        node.place.elapsed = std::min<FineTime>(target.elapsed, length);
        silent_ = wasSilent;
    }

    /// Changes the pass, in silence. Only in an `Incremental` loop does that change what the members have written.
    void jump(Index owner, std::int64_t pass) {
        Node& node = tree_[owner];
        const bool shifts = node.loop == LoopMode::Incremental && pass != node.place.pass;
        sweep(owner, shifts ? reelOf(owner).length : std::max<FineTime>(reelOf(owner).position, 0));
        if (shifts && node.place.pass == 0) painter_.measureIncrements(owner);
        node.place.pass = pass;
        if (shifts) sweep(owner, -1);
    }

    /// Crosses the edges up to a position in this pass. With `keepsStart`, what lies at time 0 goes on showing its start.
    void sweep(Index owner, FineTime to, FineTime left = 0, bool keepsStart = false) {
        Reel& reel = reelOf(owner);
        for (;;) {
            const bool rises = reel.crossed < reel.edges.size() && reel.edges[reel.crossed].time <= std::min<FineTime>(to, forever - 1);
            const bool falls = !rises && reel.crossed != 0 && reel.edges[reel.crossed - 1].time > to;
            const Edge* edge = rises ? &reel.edges[reel.crossed++] : falls ? &reel.edges[--reel.crossed] : nullptr;
            reel.position = edge ? edge->time : to;
            const FineTime after = plus(left, std::abs(std::max<FineTime>(to, 0) - std::max<FineTime>(reel.position, 0)));
            for (const Edge& loop : pruned(reel.loops)) play(loop.node, placeIn(reel, loop), after);
            if (!edge) return;
            if (rises == hasCrossed(*edge)) continue;
            rises ? cross(reel, *edge, after) : crossBack(*edge, after, keepsStart && edge->time == 0);
            tree_[edge->node].phase = rises ? edge->after : edge->before;
            runner_.place(edge->node);
            enlist(reel, *edge);
        }
    }

    void cross(Reel& reel, const Edge& edge, FineTime left) {
        const Index index = edge.node;
        Node& node = tree_[index];
        if (edge.after == Phase::Resting && !silent_) host_.announceMember(index, CallKind::Completed, left);
        if (!node.single()) return edge.after == Phase::Delayed ? sweep(index, -1) : void();
        if (edge.after == Phase::Resting) {
            painter_.show(index, node.span().moved({}, node.span().whole()), true);
            return host_.noteWrite(index, true);
        }
        const bool begins = edge.after == Phase::Moving;
        if (!begins && node.reads()) return;
        node.phase = Phase::Delayed;
        runner_.relist(index);
        if (const int found = begins ? FoundMove : FoundTurn; !node.is(found) && host_.writes(index)) {
            if (runner_.lists.crowded(node)) {
                setTimes(reel);
                host_.showRivals(index);
            }
            (begins ? tree_.extra(index).beforeMove : tree_.extra(index).beforeTurn) = painter_.read(index);
            node.set(found);
        }
        begins ? host_.prepare(index) : painter_.show(index, beforeStart, true);
        if (!begins) host_.noteWrite(index, false);
    }

    void setTimes(Reel& reel) {
        for (const Edge& edge : pruned(reel.moving)) setTime(reel, edge);
        for (const Edge& edge : reel.loops) setTimes(reelOf(edge.node));
    }

    void crossBack(const Edge& edge, FineTime left, bool keepsStart) {
        const Index index = edge.node;
        const Node& node = tree_[index];
        const bool begins = edge.after == Phase::Moving;
        if (edge.after == Phase::Resting || (keepsStart && !begins)) return;
        if (hasReel(index)) {
            const bool wasSilent = std::exchange(silent_, true);
            jump(index, 0);
            silent_ = wasSilent || !begins;
            sweep(index, begins ? -1 : -forever - 1, left, keepsStart);
            silent_ = wasSilent;
        } else if (node.single() && (begins || !node.reads())) {
            const Extra& extra = tree_.peek(index);
            if (node.is(begins ? FoundMove : FoundTurn) && !keepsStart) {
                painter_.putBack(index, begins ? extra.beforeMove : extra.beforeTurn);
            } else {
                painter_.show(index, beforeStart, true);
            }
            host_.noteWrite(index, false);
        }
        if (begins && !silent_) host_.announceMember(index, CallKind::Rewound, left);
    }

    Host& host_;
    Tree<Lazy>& tree_;
    Painter<Lazy>& painter_;
    Runner<Lazy>& runner_;
    std::vector<Reel> reels_; ///< By the index of their owner's extra.
    std::int64_t lapsLeft_ = 0; ///< Bounds the cost of loops within loops.
    bool silent_ = false;
};

} // namespace kineo::detail::tweening
