// Runs what happens to single tweens and reels in an update, in the order of time: they begin, end, or lose their
// component. It calls none of the game's handlers, but lists them in `calls`.
#pragma once

#include <kineo/tween/detail/reels.hpp>
#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/detail/springs.hpp>
#include <kineo/tween/detail/turns.hpp>

#include <bit>
#include <cstddef>
#include <forward_list>
#include <string>
#include <vector>

namespace kineo::detail::tweening {

template <class Lazy> struct Scheduler {
    BasicContext<Lazy>& context;
    Nodes<Lazy>& nodes;
    Painter<Lazy>& painter;
    Runner<Lazy>& runner;
    BasicChannel<Lazy> channel{context.events};

    Turns<Lazy> turns{*this, runner};
    Agenda<Lazy> agenda{}, delayed{}, calls{};
    std::vector<Watch> replaced{}; ///< A tween has replaced whatever else sets these, which may be a component.
    NodeList rivals{};
    std::forward_list<Reel<Lazy>> reels{};
    Moment playedFrom{}; ///< For the reel that is being played.
    Count lapsLeft = 0;  ///< The same. It bounds the cost of loops within loops.
    Count callCount = 0;
    std::size_t mostWatches = 0;
    bool opening = false; ///< An update has begun, and its time has not been given out.

    Moment whole() const { return {fineTime(context.spans.whole()) >> rateBits}; }

    /// Opens an update: lifts the offsets, and cancels the tweens that do not write, and whose component has gone. It
    /// looks at them all only if a watched one has gone, or if the watches have grown stale.
    void findLosses() {
        opening = true;
        painter.offsets.liftAll([&](Node& node) {
            if (node.findsOut() && node.lost()) add(Lose, node, {});
        });
        auto& watches = runner.watches;
        bool sound = watches.size() <= mostWatches;
        for (const auto [entity, route] : watches) sound = sound && !route->missing(entity);
        if (sound) return run();
        watches.clear();
        nodes.forEach([&](Node& node) {
            if (!node.findsOut()) node.lost() ? add(Lose, node, {}) : runner.relist(node);
        });
        mostWatches = watches.size() + nodes.taken.size() / 4 + 16;
        run();
    }

    /// Before anything moves, the tweens that start read their properties, so that they see the same values however
    /// long the update is. Returns whether any is left for `showDelayed`.
    bool open() {
        while (!runner.opening.empty()) {
            for (Node* node : runner.opening) open(*node);
            runner.opening.clear();
            run();
        }
        return opening = !delayed.empty();
    }

    /// Shows the start of delayed tweens, the soonest to begin last. Whatever is running then writes over them.
    void showDelayed() {
        while (!delayed.empty()) {
            Node& node = *delayed.take().node;
            if (node.phase == Opening) node.single() ? show(node) : play(node, {});
        }
        run();
    }

    /// The moves of an update.
    void move() {
        runner.run();
        std::erase_if(runner.contested, [&](Entity entity) {
            Node* node = nodes.of(entity).current;
            while (node && !(node->underWay() && runner.hasRival(*node))) node = node->older;
            if (node) agenda.add({whole(), Redraw, 0, node});
            return !(nodes.of(entity).contested = node != nullptr);
        });
        for (Node* node : runner.unshown) add(node->lost() ? Lose : Show, *node, whole());
        const bool realTime =
            context.spans.uniform() && context.spans.usual() == context.spans.whole() && !runner.anyGroup;
        for (auto index = runner.stopped.find(1); index != std::string::npos;
             index = runner.stopped.find(1, index + 1)) {
            Node& node = *nodes.all[index];
            if (node.runsByItself() && !(realTime && endsSimply(node))) advance(node, whole());
        }
        runner.unshown.clear();
        runner.stopped.clear();
        run();
    }

    /// Runs all that is due, and all that follows from it.
    void run() {
        while (!agenda.empty()) {
            const auto [at, act, rank, due, call] = agenda.take();
            Node& node = *due;
            if (act == Redraw) redraw(node.entity, rank);
            if (act == Lose && node.live()) turns.cancel(node, at, true);
            if (!node.inTurn()) continue;
            if (act == End) end(node, at);
            if (act == Begin && node.phase != Moving) begin(node, at);
            if (act == Play) play(node, at);
            if (act == Show) show(node);
        }
    }

    KINEO_DETAIL_INLINE Clock clockOf(const Node& node) const { return Clock::of(node, context.spans); }

    KINEO_DETAIL_INLINE void add(Act act, Node& node, Moment at) { agenda.add({at, act, node.serial, &node}); }

    /// Gives a node that runs by itself the time from a moment on. It writes nothing yet.
    void advance(Node& node, Moment from) {
        lift(node);
        if (!node.single() || node.lost()) return add(node.single() ? Lose : Play, node, from);
        const FineTime step = after(node, from);
        node.place = node.moved(node.place, node.backward ? -step : step);
        schedule(node, from);
    }

    /// Puts a single tween that has no lane at a time, and writes it.
    void seek(Node& node, FineTime time) {
        const bool begins = time >= 0 && node.phase != Moving;
        node.place = node.moved({}, time);
        node.phase = time >= 0 ? Moving : Delayed;
        runner.relist(node);
        if (begins) prepare(node, {});
        if (!node.mustRead()) painter.show(node, node.place);
        noteWrite(node);
        runner.place(node);
    }

    /// Does what a single tween does as it begins to move: it replaces others, reads its property and takes over.
    void prepare(Node& node, Moment at) {
        if (node.overlap == Replace) {
            replace(node, at);
            replaced.push_back({node.entity, node.route});
        }
        painter.readEnds(node);
        if (node.kind != Springing) return;
        cancelRivals(node, at, [&](Node& rival) {
            if (rival.kind != Springing || rival.phase != Moving) return false;
            const bool spent = takeOver(node, rival, rival.paused ? 0 : after(rival, at));
            runner.place(rival);
            return spent;
        });
        node.measureSpring(0);
    }

    /// Cancels the older tweens of its floats, but no shake and no member that still waits for its turn.
    void replace(const Node& taker, Moment at) {
        cancelRivals(taker, at, [&](const Node& rival) {
            const bool waits = rival.clocked ? rival.phase == Delayed : placeOf(rival).elapsed < -rival.delay;
            return rival.kind != Shaking && !waits && rival.serial < taker.serial;
        });
    }

    /// Lists a call to the game or, if there is nothing to call, a notice to poll.
    KINEO_DETAIL_INLINE void announce(Node& node, CallKind kind, Moment at) {
        kind == NextStep || node.heard() ? calls.add({opening ? whole() : at, {}, ++callCount, &node, kind})
                                         : notify(node, kind == Rewinding);
    }

    void notify(const Node& node, bool rewound) {
        const Name name = rewound ? node.rewindNotice : node.notice;
        const bool outlives = !name.empty() && !node.single() && !context.world.valid(node.entity);
        channel.push({outlives ? Entity{} : node.entity, name.empty() ? Unnamed : Named, rewound,
                      std::bit_cast<Name>(node.id()), nullptr, name});
    }

    /// Call it as a tween writes out of the order of creation, so that the newer ones of its entity write again. With
    /// `all`, so do the older ones.
    KINEO_DETAIL_INLINE void noteWrite(Node& node, bool all = false) {
        if (node.crowded() && (all || !node.adds())) agenda.add({{-2}, Redraw, all ? 0 : node.serial, &node});
    }

    Reel<Lazy>& reelOf(Node& node) {
        if (!node.reel) node.reel = &reels.emplace_front(*this, node);
        return *static_cast<Reel<Lazy>*>(node.reel);
    }

    /// Gives the members of a node's reel, if it is laid out, their times. Returns the reel's owner.
    Node& locate(Node& member) {
        Node& root = member.reelRoot();
        runner.place(root);
        if (root.driven) reelOf(root).locate(root.place);
        return root;
    }

    /// Call it before the layout of a reel changes. The members then hold their own times, and those give the playhead.
    void loosen(Node& member) {
        if (member.driven) locate(member).forEach([](Node& node) { node.driven = false; });
    }

private:
    /// The time of its own that a node counts from a moment on.
    KINEO_DETAIL_INLINE FineTime after(const Node& node, Moment at) const {
        return toLocal(clockOf(node).after(at), node.rate);
    }

    /// Lists what happens to a node when it has `left` of that time to go.
    KINEO_DETAIL_INLINE void addBefore(Act act, Node& node, FineTime left, Moment from) {
        add(act, node, node.finishing ? Moment{} : clockOf(node).before(left, node.rate, from));
    }

    /// The usual case of `advance` through a whole update of real time: a tween ends its one pass. False for any other.
    KINEO_DETAIL_INLINE bool endsSimply(Node& node) {
        lift(node);
        const FineTime span = fineTime(context.spans.whole()), left = node.place.elapsed + span - node.length;
        if (!node.single() || node.phase != Moving || node.passes != 1 || node.rate != normalRate || node.backward ||
            node.finishing || node.unmeasured || left < 0 || left >= span || node.lost())
            return false;
        node.place.elapsed += span;
        return add(End, node, {left >> rateBits, left & fractionMask}), true;
    }

    KINEO_DETAIL_INLINE void open(Node& node) {
        if (node.phase != Opening || node.paused || !node.runsByItself()) return;
        const bool waits = !node.single() || node.place.elapsed < 0;
        if (!waits && !node.reads() && node.overlap == Cover && node.kind != Shaking) {
            node.phase = Moving;
            const bool brief = !node.parent && !node.crowded() && node.whole() >> rateBits <= whole().units;
            brief ? runner.stop(node) : runner.place(node); // a lane would not pay
        } else if (const bool lost = node.lost(); lost || !waits) {
            add(lost ? Lose : Begin, node, {});
        } else {
            delayed.add({{-node.place.elapsed}, {}, node.serial, &node});
        }
    }

    /// Lists the next thing that happens to a tween which has been given its time.
    void schedule(Node& node, Moment from) {
        const bool backward = node.backward;
        if (node.unmeasured && (node.finishing || node.place.elapsed >= node.length)) node.measureSpring(node.length);
        if (node.finishing) node.place = backward ? Place{0, -node.delay} : node.phase == Moving ? node.end() : Place{};
        const FineTime time = node.timeAt(node.place);

        if (backward && time <= -node.delay) return addBefore(End, node, -node.delay - time, from);
        if (node.phase != Moving && time >= 0) return addBefore(Begin, node, time, from);
        if (!backward && node.over(node.place)) return addBefore(End, node, node.place.elapsed - node.length, from);
        add(Show, node, from);
    }

    void begin(Node& node, Moment at) {
        prepare(node, at);
        node.phase = Moving;
        opening && !node.finishing ? runner.place(node) : schedule(node, at);
    }

    void show(Node& node) {
        const Place place = placeOf(node);
        const bool shows = node.phase == Moving || (node.phase == Opening && !node.reads()), waits = place.elapsed < 0;
        if (!node.clocked && (waits || !node.batch)) {
            if (waits) node.phase = Delayed;
            runner.place(node);
        }
        if (shows) painter.show(node, place);
        if (shows && !opening) noteWrite(node, waits);
    }

    KINEO_DETAIL_NOINLINE KINEO_DETAIL_FLATTEN void end(Node& node, Moment at) {
        lift(node);
        if (node.single()) {
            node.place.elapsed = node.backward ? -node.delay : node.length;
            if (node.phase == Moving) painter.show(node, node.backward ? beforeStart : node.place);
            // An offset that ends is added to the base, where a tween that runs on then writes over it.
            noteWrite(node, node.overlap == Add && at.units > 0);
        }
        turns.complete(node, at);
    }

    void play(Node& root, Moment from) {
        playedFrom = from;
        lift(root);
        root.phase = Moving;
        const FineTime left = reelOf(root).advance(after(root, from));
        left < 0 ? reelOf(root).drive(true) : addBefore(End, root, left, from);
    }

    /// Shows an entity's tweens that are under way, from the oldest that is no older than `from`.
    void redraw(Entity entity, Count from) {
        Node* node = nullptr;
        for (Node* at = nodes.of(entity).current; at && at->serial >= from; at = at->older) node = at;
        for (; node; node = node->newer) {
            if (node->underWay()) painter.show(*node, placeOf(*node));
        }
    }

    /// Cancels the `wanted` among the tweens whose turn it is on the taker's floats, unless it cannot do without them.
    void cancelRivals(const Node& taker, Moment at, const auto& wanted) {
        const auto first = rivals.size(); // a cancel may lead back here
        const auto consider = [&](Node& node) {
            if (!node.cancelledWith().stayingRoot().holds(&taker) && wanted(node)) rivals.push_back(&node);
        };
        for (Node* node = nodes.of(taker.entity).current; node; node = node->older) {
            if (node->entity == taker.entity && taker.route->overlaps(*node->route)) consider(*node);
        }
        if (taker.property.form == OfTimeScale) { // these are in no entity's list
            nodes.forEach([&](Node& node) {
                if (node.route == taker.route && node.inTurn()) consider(node);
            });
        }
        for (; rivals.size() > first; rivals.pop_back()) {
            if (rivals.back()->live()) turns.cancel(*rivals.back(), at, false);
        }
    }
};

} // namespace kineo::detail::tweening
