// Runs what happens to single tweens and reels in an update, in the order of time: they begin, end, or lose their
// component. It calls none of the game's handlers, but lists them in `calls`.
#pragma once

#include <kineo/tween/detail/reels.hpp>
#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/detail/springs.hpp>
#include <kineo/tween/detail/turns.hpp>

#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

template <class Lazy> class Scheduler {
public:
    Scheduler(Channel& channel, Nodes<Lazy>& nodes, Runner<Lazy>& runner)
        : reels{*this, runner}, springs{runner}, turns{*this, nodes, runner}, channel_{channel}, runner_{runner} {}

    Reels<Lazy, Scheduler> reels;
    Springs<Lazy> springs;
    Turns<Lazy, Scheduler> turns;
    Agenda<Lazy> calls;
    std::vector<Watch> replaced; ///< A tween has replaced whatever else sets these, which may be a component.

    Moment whole() const { return {fineTime(runner_.context.spans.whole()) >> rateBits}; }

    /// Opens an update: cancels the tweens that do not write, and whose component has gone. It looks at them all only
    /// if a watched one has gone, or if the watches have grown stale.
    void findLosses() {
        opening_ = true;
        bool sound = runner_.watches.size() <= mostWatches_;
        for (const auto [entity, route] : runner_.watches) sound = sound && !route->missing(entity);
        if (sound) return;
        runner_.watches.clear();
        turns.nodes.forEach([&](Node& node) {
            if (!findsOut(node)) node.lost() ? add(Lose, node, {}) : runner_.relist(node);
        });
        mostWatches_ = runner_.watches.size() + turns.nodes.taken.size() / 4 + 16;
        run();
    }

    /// Before anything moves, the tweens that start read their properties, so that they see the same values however
    /// long the update is. Returns whether any is left for `showDelayed`.
    bool open() {
        while (!runner_.opening.empty()) {
            for (Node* node : runner_.opening) open(*node);
            runner_.opening.clear();
            run();
        }
        return opening_ = !delayed_.empty();
    }

    /// Shows the start of delayed tweens, the soonest to begin last. Whatever is running then writes over them.
    void showDelayed() {
        while (!delayed_.empty()) {
            Node& node = *delayed_.take().node;
            if (node.phase == Opening) node.single() ? show(node) : play(node, {});
        }
        run();
    }

    /// The moves of an update.
    void move() {
        runner_.run();
        std::erase_if(runner_.contested, [&](Entity entity) {
            Node* node = runner_.listOf(entity).current;
            while (node && !(node->underWay() && runner_.hasRival(*node))) node = node->older;
            if (node) agenda_.add({whole(), Redraw, indexOf(entity), node});
            return !(runner_.listOf(entity).contested = node != nullptr);
        });
        for (Node* node : runner_.unshown) add(node->lost() ? Lose : Show, *node, whole());
        for (Node* node : runner_.stopped) {
            if (node->runsByItself()) advance(*node, whole());
        }
        runner_.unshown.clear();
        runner_.stopped.clear();
        run();
    }

    /// Runs all that is due, and all that follows from it.
    void run() {
        while (!agenda_.empty()) {
            const Task task = agenda_.take();
            Node& node = *task.node;
            if (task.act == Redraw)
                redraw(node.entity, task.at.any() ? 0 : std::exchange(runner_.listOf(node.entity).redrawFrom, 0));
            if (task.act == Lose && node.live()) turns.cancel(node, task.at, true);
            if (!node.inTurn()) continue;
            if (task.act == End) end(node, task.at);
            if (task.act == Begin && node.phase != Moving) begin(node, task.at);
            if (task.act == Play) play(node, task.at);
            if (task.act == Show) show(node);
        }
    }

    void add(Act act, Node& node, Moment at) { agenda_.add({at, act, node.serial, &node}); }

    /// Gives a node that runs by itself the time from a moment on. It writes nothing yet.
    void advance(Node& node, Moment from) {
        lift(node);
        if (!node.single() || node.lost()) return add(node.single() ? Lose : Play, node, from);
        const FineTime step = toLocal(clockOf(node).after(from), node.rate);
        node.place = node.span.moved(node.place, node.is(Backward) ? -step : step);
        schedule(node, from);
    }

    /// Does what a single tween does as it begins to move: it replaces others, reads its property and takes over.
    void prepare(Node& node, Moment at) {
        if (node.overlap == Replace) {
            replace(node, at);
            replaced.push_back({node.entity, node.route});
        }
        runner_.painter.readEnds(node);
        if (node.kind != Springing) return;
        cancelRivals(node, at, [&](Node& rival) {
            const FineTime ago = rival.is(Paused) ? 0 : toLocal(clockOf(rival).after(at), rival.rate);
            return rival.kind == Springing && rival.phase == Moving && springs.takeOver(node, rival, ago);
        });
        measureSpring(node, 0);
    }

    /// Cancels the older tweens of its floats, but no shake and no member that still waits for its turn.
    void replace(const Node& taker, Moment at) {
        cancelRivals(taker, at, [&](const Node& rival) {
            const bool waits =
                rival.is(Clocked) ? rival.phase == Delayed : placeOf(rival).elapsed < -rival.extra->delay;
            return rival.kind != Shaking && !waits && rival.serial < taker.serial;
        });
    }

    /// Lists a call to the game or, if there is nothing to call, a notice to poll.
    void announce(Node& node, CallKind kind, Moment at) {
        const bool heard = kind == NextStep || (kind == Rewinding ? node.extra->onRewind != nullptr : node.heard());
        heard ? calls.add({opening_ ? whole() : at, {}, ++callCount_, &node, kind}) : notify(node, kind == Rewinding);
    }

    void notify(const Node& node, bool rewound) {
        const Name name = rewound ? Name{} : node.extra->notice;
        const bool outlives = !name.empty() && !node.single() && !runner_.context.world.valid(node.entity);
        channel_.push({outlives ? Entity{} : node.entity,
                       rewound        ? Rewind
                       : name.empty() ? Unnamed
                                      : Named,
                       0, std::bit_cast<Name>(node.id()), nullptr, name});
    }

    /// Call it as a tween writes out of the order of creation, so that the newer ones of its entity write again. With
    /// `all`, so do the older ones.
    void noteWrite(Node& node, bool all = false) {
        if (!node.crowded() || (node.adds() && !all)) return;
        auto& oldest = runner_.listOf(node.entity).redrawFrom;
        if (oldest == 0) agenda_.add({{-2}, Redraw, indexOf(node.entity), &node});
        oldest = all ? 1 : oldest == 0 ? node.serial : lesser(oldest, node.serial);
    }

    // For the reel that is being played.
    void showMember(Node& node) { add(Show, node, playedFrom_); }

    void announceMember(Node& node, bool rewound, FineTime left) {
        announce(node, rewound ? Rewinding : Completion,
                 clockOf(node).before(left, node.outermost(Clocked).rate, playedFrom_));
    }

private:
    Clock clockOf(const Node& node) const { return Clock::of(node, runner_.context.spans); }

    void open(Node& node) {
        if (node.phase != Opening || node.is(Paused) || !node.runsByItself()) return;
        const bool waits = !node.single() || node.place.elapsed < 0;
        if (!waits && !node.reads() && node.overlap == Cover && node.kind != Shaking) {
            node.phase = Moving;
            const bool brief = !node.parent && !node.crowded() && node.span.whole() >> rateBits <= whole().units;
            brief ? runner_.stopped.push_back(&node) : runner_.place(node); // a lane would not pay
        } else if (const bool lost = node.lost(); lost || !waits) {
            add(lost ? Lose : Begin, node, {});
        } else {
            delayed_.add({{-node.place.elapsed}, {}, node.serial, &node});
        }
    }

    /// Lists the next thing that happens to a tween which has been given its time.
    void schedule(Node& node, Moment from) {
        const bool backward = node.is(Backward);
        if (node.is(Unmeasured) && (node.is(Finishing) || node.place.elapsed >= node.span.length))
            measureSpring(node, node.span.length);
        if (node.is(Finishing))
            node.place = backward ? Place{0, -node.extra->delay} : node.phase == Moving ? node.span.end() : Place{};
        const FineTime time = node.span.timeAt(node.place);
        const auto due = [&](Act act, FineTime left) {
            add(act, node, node.is(Finishing) ? Moment{} : clockOf(node).before(left, node.rate, from));
        };
        if (backward && time <= -node.extra->delay) return due(End, -node.extra->delay - time);
        if (node.phase != Moving && time >= 0) return due(Begin, time);
        if (!backward && node.span.over(node.place)) return due(End, node.place.elapsed - node.span.length);
        add(Show, node, from);
    }

    void begin(Node& node, Moment at) {
        prepare(node, at);
        node.phase = Moving;
        opening_ && !node.is(Finishing) ? runner_.place(node) : schedule(node, at);
    }

    void show(Node& node) {
        const Place place = placeOf(node);
        const bool shows = node.phase == Moving || (node.phase == Opening && !node.reads()), waits = place.elapsed < 0;
        if (!node.is(Clocked) && (waits || !node.batch)) {
            if (waits) node.phase = Delayed;
            runner_.place(node);
        }
        if (shows) runner_.painter.show(node, place);
        if (shows && !opening_) noteWrite(node, waits);
    }

    void end(Node& node, Moment at) {
        lift(node);
        if (node.single()) {
            node.place.elapsed = node.is(Backward) ? -node.extra->delay : node.span.length;
            if (node.phase == Moving) runner_.painter.show(node, node.is(Backward) ? beforeStart : node.place);
            // An offset that ends is added to the base, where a tween that runs on then writes over it.
            noteWrite(node, node.overlap == Add && at.units > 0);
        }
        turns.complete(node, at);
    }

    void play(Node& root, Moment from) {
        playedFrom_ = from;
        lift(root);
        root.phase = Moving;
        const FineTime left = reels.advance(root, toLocal(clockOf(root).after(from), root.rate));
        left < 0 ? reels.drive(root, true)
                 : add(End, root, root.is(Finishing) ? Moment{} : clockOf(root).before(left, root.rate, from));
    }

    /// Shows an entity's tweens that are under way, from the oldest that is no older than `from`.
    void redraw(Entity entity, Count from) {
        Node* oldest = nullptr;
        for (Node* node = runner_.listOf(entity).current; node && node->serial >= from; node = node->older)
            oldest = node;
        for (Node* node = oldest; node; node = node->newer) {
            if (node->underWay()) runner_.painter.show(*node, placeOf(*node));
        }
    }

    /// Cancels the `wanted` among the tweens whose turn it is on the taker's floats, unless it cannot do without them.
    void cancelRivals(const Node& taker, Moment at, const auto& wanted) {
        const auto first = rivals_.size(); // a cancel may lead back here
        for (Node* node = runner_.listOf(taker.entity).current; node; node = node->older) {
            if (node->entity == taker.entity && taker.route->overlaps(*node->route) &&
                !node->cancelledWith().outermost(Stays).holds(&taker) && wanted(*node))
                rivals_.push_back(node);
        }
        for (; rivals_.size() > first; rivals_.pop_back()) {
            if (rivals_.back()->live()) turns.cancel(*rivals_.back(), at, false);
        }
    }

    BasicChannel<Lazy>& channel_;
    Runner<Lazy>& runner_;
    Agenda<Lazy> agenda_, delayed_;
    NodeList rivals_;
    Moment playedFrom_;
    Count callCount_ = 0;
    std::size_t mostWatches_ = 0;
    bool opening_ = false; ///< An update has begun, and its time has not been given out.
};

} // namespace kineo::detail::tweening
