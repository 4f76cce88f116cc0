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
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// Where a member of a reel goes from one phase to the next.
struct Edge {
    /// In order: its time, at which a playhead has crossed it; a stage; a rank; and its member's serial number. At one
    /// time, what was moving ends; then all begins, member by member; and then what must wait shows, the soonest last.
    std::array<FineTime, 4> order;
    Node* node;
    Phase before, after;

    FineTime time() const { return order[0]; }
    bool crossed() const { return node->phase >= after; }
    bool operator<(const Edge& other) const { return order < other.order; }
};

/// The playhead of a clocked composition, or of a member of one that loops. All that it holds is derived, and its times
/// are those of the outermost reel. The public calls are for that outermost one.
template <class Lazy> class Reel : public Span {
public:
    Reel(Scheduler<Lazy>& host, Node& owner) : host_{host}, owner_{owner} {}

    /// Plays on by `step`. Returns what is left of that, which is negative if the end was not reached.
    FineTime advance(FineTime step) {
        const Place from = prepare();
        const bool backward = owner_.backward;
        const Place target = !owner_.finishing ? moved(from, backward ? -step : step) : backward ? Place{} : end();
        const FineTime left = backward ? -timeAt(target) : over(target) ? target.elapsed - length : -1;
        const bool arrives = backward && left >= 0;
        host_.lapsLeft = maxLaps * maxLaps;
        play(arrives ? Place{} : target, larger(left, 0), arrives);
        return left;
    }

    /// Takes back all that it has written, and goes on from `time`, unless that is negative. Nothing is announced.
    void seek(FineTime time) {
        prepare();
        jump(0);
        sweep(-forever - 1);
        if (time < 0) return;
        owner_.phase = Moving;
        play(moved({}, time));
        drive(true);
    }

    /// Gives lanes to the members that move, so that the kernel plays them up to the next edge. With `shows`, they are
    /// also written as they are now.
    void drive(bool shows) {
        lift(owner_);
        host_.runner.addTimer(owner_, drive(owner_.backward, owner_.rate, shows));
    }

    /// Lays it out. If it is `early`, its first members have their turn before it begins.
    void build(bool early, float pace = 1) {
        edges_.clear();
        moving_.clear();
        loops_.clear();
        passes = owner_.passes;
        length = larger(layMembers(owner_, early ? -forever : 0, 0, pace), passes == 0 ? normalRate : 0);
        std::sort(edges_.begin(), edges_.end());
        for (crossed_ = 0; crossed_ < edges_.size() && edges_[crossed_].crossed();) ++crossed_;
        for (const Edge& edge : edges_) enlist(*edge.node);
    }

    /// Gives every member its time, and writes nothing.
    void locate(Place place) {
        position_ = positionAt(place);
        for (const auto& [order, node, before, after] : edges_) {
            if (after == Moving && node->single()) setTime(*node);
            if (after == Moving && hasReel(*node)) of(*node).locate(placeOf(*node));
        }
    }

private:
    /// As the time that is left, it says that the playhead only passes by, and announces nothing.
    static constexpr FineTime silently = -1;

    Reel& of(Node& member) { return host_.reelOf(member); }
    static bool hasReel(const Node& member) { return !member.single() && member.passes != 1; }

    /// Returns where the playhead is.
    Place prepare() {
        if (owner_.driven) return owner_.place;
        const FineTime reached = owner_.measure(1).reached;
        owner_.forEach([&](Node& node) {
            node.driven = true;
            if (&node == &owner_) return;
            node.finishing = false;
            if (node.phase == Opening) node.phase = node.single() ? Waiting : Moving;
            if (hasReel(node) && node.inTurn() && node.measure(1).reached < 0) node.phase = Waiting;
            host_.runner.place(node);
        });
        build(owner_.early |= reached < 0);
        const Place place = moved({}, reached);
        locate(place);
        return place;
    }

    /// These two return the time at which it ends.
    FineTime layMembers(Node& holder, FineTime turn, FineTime start, float pace) {
        FineTime last = start;
        for (Node* member = holder.first; member; member = member->next) {
            last = larger(
                last, lay(*member, turn, plus(start, member->startAfter(last - start, pace)), member->paceIn(pace)));
            if (holder.kind != Group) turn = last;
        }
        return last;
    }

    FineTime lay(Node& node, FineTime turn, FineTime start, float pace) {
        node.rate = measuringRate(pace);
        node.enlisted = false;
        const bool flat = !node.single() && !hasReel(node);
        const FineTime begin = node.begin = flat ? turn : plus(start, outerTime(node.delay, node.rate));
        const bool waits = turn < begin;
        const auto add = [&](FineTime time, int stage, Phase before, Phase after) {
            const FineTime rank = stage == 2 ? -begin : stage * std::ssize(edges_);
            edges_.push_back({{time, stage, rank, node.serial}, &node, before, after});
        };
        if (waits) add(turn, 2, Waiting, Delayed);
        add(begin, 1, waits ? Delayed : Waiting, Moving);
        if (hasReel(node)) of(node).build(waits, pace);
        const FineTime last = flat ? layMembers(node, turn, start, pace)
                                   : plus(begin, node.single() ? outerTime(node.whole(), node.rate) : of(node).whole());
        add(last, flat || last == begin, Moving, Resting);
        return last;
    }

    void enlist(Node& node) {
        if (node.phase == Moving && (node.single() || hasReel(node)) && !std::exchange(node.enlisted, true))
            (node.single() ? moving_ : loops_).push_back(&node);
    }

    /// Drops from a list those that no longer move.
    static NodeList& pruned(NodeList& list) {
        std::erase_if(list, [](Node* node) { return !(node->enlisted = node->phase == Moving); });
        return list;
    }

    /// Where a member is, by the playhead.
    Place placeOf(Node& node) {
        const FineTime time = plus(position_, -node.begin);
        if (!node.single()) return of(node).moved({}, time);
        return node.moved({}, time < 0 ? -toLocal(-time, node.rate) : toLocal(time, node.rate));
    }

    FineTime positionAt(Place place) const {
        const FineTime elapsed = smaller(place.elapsed, length);
        return goesBack(owner_.loop, place.pass) ? length - elapsed : elapsed;
    }

    void setTime(Node& node) {
        lift(node);
        node.place = placeOf(node);
    }

    /// Returns how far the playhead can go before a member needs more than its lane.
    FineTime drive(bool falls, unsigned rate, bool shows) {
        falls ^= goesBack(owner_.loop, pass_);
        FineTime distance = falls ? position_ - (crossed_ == 0 ? 0 : larger(edges_[crossed_ - 1].time(), 0))
                                  : (crossed_ == edges_.size() ? 0 : edges_[crossed_].time()) - position_;
        for (Node* node : pruned(moving_)) {
            setTime(*node);
            const bool follows =
                node->rate == normalRate && node->loop != Incremental && node->place.pass < passesOfLane / 4;
            host_.runner.addLane(*node, rate, falls, !follows);
            if (shows) host_.add(Show, *node, host_.playedFrom);
            if (!follows) distance = 0;
        }
        for (Node* node : pruned(loops_)) distance = smaller(distance, of(*node).drive(falls, rate, shows));
        return smaller(larger(distance, 0), forever);
    }

    /// Goes to a place, through the passes that lie between. Here and below, `left` is the time that the playhead has
    /// yet to spend once it is there. One that `arrives` has played back to its very start.
    void play(Place target, FineTime left = silently, bool arrives = false) {
        const FineTime elapsed = smaller(target.elapsed, length);
        const int way = target.pass < pass_ ? -1 : 1;
        const auto laps = [&] { return (target.pass - pass_) * way; };
        if (laps() != 0 && (left == silently || host_.lapsLeft <= 0)) {
            left = silently;
            jump(target.pass);
        }
        if (laps() >= maxLaps) play({target.pass - way * (maxLaps - 1), way > 0 ? 0 : length - 1});
        for (; laps() != 0; --host_.lapsLeft) {
            const bool rises = (way > 0) != goesBack(owner_.loop, pass_);
            sweep(rises ? length : -1,
                  plus(left, plus(times(length, laps() - 1), way > 0 ? elapsed : length - elapsed)), !rises);
            if (goesBack(owner_.loop, 1)) {
                pass_ += way;
            } else {
                jump(pass_ + way);
                sweep(way > 0 ? -1 : length);
            }
        }
        const FineTime position = positionAt(target);
        arrives |= position == 0 && goesBack(owner_.loop, pass_);
        sweep(arrives ? -1 : position, left, arrives);
        position_ = position;
        owner_.place.elapsed = elapsed;
    }

    /// Changes the pass, in silence. Only in an `Incremental` loop does that change what the members have written.
    void jump(Count pass) {
        const bool shifts = owner_.loop == Incremental && pass != pass_;
        sweep(pass != pass_ && owner_.incremental() ? length : larger(position_, 0));
        if (shifts && pass_ == 0) painter_.measureIncrements(owner_);
        pass_ = pass;
        if (shifts) sweep(-1);
    }

    /// Crosses the edges up to a position in this pass. With `keepsStart`, what lies at time 0 goes on showing its
    /// start.
    void sweep(FineTime to, FineTime left = silently, bool keepsStart = false) {
        for (;;) {
            const bool rises = crossed_ < edges_.size() && edges_[crossed_].time() <= smaller(to, forever - 1);
            const bool falls = crossed_ != 0 && edges_[crossed_ - 1].time() > to;
            const Edge* edge = rises ? &edges_[crossed_++] : falls ? &edges_[--crossed_] : nullptr;
            position_ = edge ? edge->time() : to;
            const FineTime rest = left == silently ? left : plus(left, std::abs(larger(to, 0) - larger(position_, 0)));
            for (Node* loop : pruned(loops_)) of(*loop).play(placeOf(*loop), rest);
            if (!edge) return;
            if (rises == edge->crossed()) continue;
            Node& node = *edge->node;
            const Phase after = edge->after;
            const bool keeps = keepsStart && position_ == 0;
            if (rises) cross(node, after);
            if (!rises && after != Resting && !(keeps && after == Delayed))
                crossBack(node, after == Moving, rest, keeps);
            if (left != silently && after == (rises ? Resting : Moving))

                host_.announce(node, rises ? Completion : Rewinding,
                               host_.clockOf(node).before(rest, node.reelRoot().rate, host_.playedFrom));
            node.phase = rises ? after : edge->before;
            host_.runner.place(node);
            enlist(node);
        }
    }

    void cross(Node& node, Phase phase) {
        if (!node.single()) return phase == Delayed ? of(node).sweep(-1) : void();
        if (phase == Resting) return show(node, node.end());
        const bool begins = phase == Moving;
        if (!begins && node.reads()) return;
        node.phase = Delayed;
        host_.runner.relist(node);
        // What is not made of floats cannot be moved on by a sum, so in an `Incremental` loop it is found afresh. The
        // first tween of the property is the exception: what it found is all that is left of the time before the loop.
        const Lineage lineage{node, 0};
        if (node.writes() &&
            (!node.extra->found[begins].made || (!node.route->floats && lineage.follows && !lineage.leads))) {
            if (node.crowded()) showMoving(node.entity);
            host_.context.guard([&] { node.edit().found[begins] = {true, painter_.read(node)}; });
        }
        begins ? host_.prepare(node, {}) : show(node, beforeStart);
    }

    void crossBack(Node& node, bool begins, FineTime left, bool keepsStart) {
        if (hasReel(node)) {
            of(node).jump(0);
            return of(node).sweep(begins ? -1 : -forever - 1, left, keepsStart);
        }
        if (!node.single() || (!begins && node.reads())) return;
        const auto& [made, value] = node.extra->found[begins];
        if (keepsStart || !made) return show(node, beforeStart);
        painter_.putBack(node, value);
        host_.noteWrite(node);
    }

    void show(Node& node, Place place) {
        painter_.show(node, place, true);
        host_.noteWrite(node);
    }

    /// Shows the members of an entity that have moved by now, for one that begins to read.
    void showMoving(Entity entity) {
        for (Node* node : pruned(moving_)) {
            if (node->entity == entity && node->begin < position_) painter_.show(*node, placeOf(*node));
        }
        for (Node* node : loops_) of(*node).showMoving(entity);
    }

    Scheduler<Lazy>& host_;
    Painter<Lazy>& painter_ = host_.painter;
    Node& owner_;
    Count& pass_ = owner_.place.pass;
    std::vector<Edge> edges_;
    NodeList moving_, loops_; ///< The single tweens, and the inner reels, that may be moving.
    Index crossed_ = 0;
    FineTime position_ = 0; ///< In a pass. On the way back it falls.
};

} // namespace kineo::detail::tweening
