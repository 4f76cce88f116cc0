// Runs what happens to single tweens and reels in an update, in the order of time: they begin, end, or lose their
// component. It calls none of the game's handlers, but lists them in `calls`.
#pragma once

#include <kineo/tween/detail/reels.hpp>
#include <kineo/tween/detail/request.hpp>
#include <kineo/tween/detail/springs.hpp>
#include <kineo/tween/detail/turns.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {



/// A tween has replaced whatever else sets these floats, which may be a `BasicTween` component.
struct Replacement {
    Entity entity;
    Slot slot;
};

template <class Lazy> class Scheduler {
public:
    Scheduler(Context& context, Channel& channel, Tree<Lazy>& tree, Routes<Lazy>& routes, Offsets<Lazy>& offsets,
              Painter<Lazy>& painter, Runner<Lazy>& runner)
        : reels{*this, tree, painter, runner}, springs{tree, routes, runner}, turns{context, *this, tree, offsets, painter, runner},
          context_{context}, channel_{channel}, tree_{tree}, routes_{routes}, painter_{painter}, runner_{runner} {}

    Reels<Lazy, Scheduler> reels;
    Springs<Lazy> springs;
    Turns<Lazy, Scheduler> turns;
    Agenda<Lazy> calls; ///< The `detail` of each is a `CallKind`.
    std::vector<Replacement> replacements;

    Moment whole() const { return {fineTime(context_.spans.whole()) >> rateBits}; }

    /// Opens an update: cancels the tweens that do not write, and whose component has gone.
    void findLosses() {
        opening_ = true;
        std::erase_if(runner_.lists.watched, [&](Index entity) { return !watch(entity); });
        run();
    }

    /// Before anything moves, the tweens that start read their properties, so that they see the same values however
    /// long the update is. Returns whether any is left for `showDelayed`.
    bool open() {
        while (!runner_.opening.empty()) {
            for (std::size_t next = 0; next < runner_.opening.size(); ++next) open(runner_.opening[next]);
            runner_.opening.clear();
            run();
        }
        return opening_ = !delayed_.empty();
    }

    /// Shows the start of delayed tweens, the soonest to begin last. Whatever is running then writes over them.
    void showDelayed() {
        while (!delayed_.empty()) {
            if (const Task task = delayed_.take(); tree_[task.index].phase == Phase::Opening) perform(task);
        }
        run();
    }

    /// The moves of an update.
    void move() {
        runner_.run();
        std::erase_if(runner_.lists.contested, [&](Index entity) { return !contest(entity); });
        for (const Index node : runner_.shown) add(Act::Show, node, whole());
        for (const Index node : runner_.lost) {
            if (!tree_[node].is(Clocked)) add(Act::Lose, node, whole());
        }
        for (const Index node : runner_.stopped) {
            if (runner_.runsByItself(node)) advance(node, whole());
        }
        for (std::vector<Index>* list : {&runner_.shown, &runner_.lost, &runner_.stopped}) list->clear();
        run();
    }

    /// Runs all that is due, and all that follows from it.
    void run() {
        while (!agenda_.empty()) perform(agenda_.take());
    }

    /// Gives a node that runs by itself the time from a moment on. It writes nothing yet.
    void advance(Index index, Moment from) {
        Node& node = tree_[index];
        runner_.lift(index);
        if (!node.single()) return add(Act::Play, index, from);
        if (isLost(node)) return add(Act::Lose, index, from);
        const Clock clock = runner_.clockOf(index);
        const FineTime step = toLocal(clock.after(from), node.rate);
        node.place = node.span().moved(node.place, node.is(Backward) ? -step : step);
        schedule(index, clock, from);
    }

    /// Does what a single tween does as it begins to move: it replaces others, reads its property and takes over.
    void prepare(Index index, Moment at = {}) {
        const Node& node = tree_[index];
        if (node.overlap == Overlap::Replace) {
            replace(node.entity, node.slot, index, at);
            replacements.push_back({node.entity, node.slot});
        }
        if (node.mustRead()) painter_.readEnds(index);
        if (node.kind != Kind::Spring) return;
        cancelRivals(node.entity, node.slot, index, at, [&](Index rival) {
            return tree_[rival].kind == Kind::Spring && tree_[rival].phase == Phase::Moving &&
                   springs.takeOver(index, rival, timeSince(rival, at));
        });
        springs.measure(index, 0);
    }

    /// Cancels the older tweens of a slot's floats, but no shake and no member that still waits for its turn.
    void replace(Entity entity, Slot slot, Index taker, Moment at) {
        cancelRivals(entity, slot, taker, at, [&](Index index) {
            const Node& rival = tree_[index];
            const bool waits = rival.is(Clocked) ? rival.phase == Phase::Delayed
                                                 : runner_.placeOf(index).elapsed < -tree_.peek(index).delay;
            return rival.kind != Kind::Shake && !waits && (taker == none || rival.serial < tree_[taker].serial);
        });
    }

    /// Lists a call to the game or, if there is nothing to call, a notice to poll.
    void announce(Index index, CallKind kind, Moment at) {
        const Extra& extra = tree_.peek(index);
        const bool heard = kind == CallKind::Rewound ? extra.onRewind != nullptr : extra.onComplete || !extra.notice.empty();
        heard || kind == CallKind::NextStep ? call(index, kind, opening_ ? whole() : at) : notify(index, kind);
    }

    void call(Index node, CallKind kind, Moment at) {
        calls.add({at, callCount_++, node, Act::Call, static_cast<std::uint8_t>(kind)});
    }

    void notify(Index index, CallKind kind) {
        const Node& node = tree_[index];
        const Name name = kind == CallKind::Rewound ? Name{} : tree_.peek(index).notice;
        const bool outlives = !name.empty() && !node.single() && !context_.world.valid(node.entity);
        channel_.push({outlives ? Entity{} : node.entity, kind == CallKind::Rewound ? Rewind : name.empty() ? Unnamed : Named, 0,
                       std::bit_cast<Name>(node.id(index)), nullptr, name});
    }

    /// Call it as a tween writes out of the order of creation, so that the newer ones of its entity write again.
    void noteWrite(Index index, bool ended) {
        const Node& node = tree_[index];
        if (!runner_.lists.crowded(node) || node.adds()) return;
        redrawLater(node.entity, node.serial);
        if (ended) runner_.lists[indexOf(node.entity)].lastEnded = node.serial;
    }

    void redrawLater(Entity entity, std::int64_t from) {
        std::int64_t& oldest = runner_.lists[indexOf(entity)].redrawFrom;
        if (oldest == 0) agenda_.add({{-2}, 0, indexOf(entity), Act::Redraw});
        oldest = oldest == 0 ? from : std::min<std::int64_t>(oldest, from);
    }

    /// Shows the other tweens of an entity as they were at a moment, for one that begins then to read. One that has
    /// just ended has the last word over those older than it.
    void showRivals(Index index, Moment at = {}) {
        const Entity entity = tree_[index].entity;
        redraw(indexOf(entity), runner_.lists[indexOf(entity)].lastEnded, at);
        if (at.any()) redrawLater(entity, 1);
    }

    // For the reels.
    bool writes(Index node) const { return routes_[tree_[node].slot].writes; }
    void showLater(Index node) { add(Act::Show, node, playing_.at); }

    void announceMember(Index node, CallKind kind, FineTime left) {
        announce(node, kind, runner_.clockOf(node).before(left, tree_[playing_.index].rate, playing_.at));
    }

private:
    void add(Act act, Index node, Moment at) { agenda_.add({at, tree_[node].serial, node, act}); }

    bool isLost(const Node& node) const { return routes_[node.slot].writes && !routes_[node.slot].find(node.entity); }

    /// Returns whether the entity needs watching still.
    bool watch(Index entity) {
        EntityTweens& list = runner_.lists[entity];
        if (list.current == none && list.idle == none) list.watchedSlots = 0;
        bool found = true;
        for (std::uint64_t slots = list.watchedSlots; slots != 0; slots &= slots - 1) {
            for (auto slot = static_cast<std::size_t>(std::countr_zero(slots)); slot < routes_.size(); slot += 64)
                found = found && routes_[static_cast<Slot>(slot)].find(list.watchedEntity);
        }
        if (found) return list.watchedSlots != 0;
        list.watchedSlots = 0;
        runner_.lists.forEach(entity, [&](Index index) {
            const Node& node = tree_[index];
            if (runner_.findsOut(node)) return;
            isLost(node) ? add(Act::Lose, index, {}) : list.watch(node);
        });
        return list.watchedSlots != 0;
    }

    /// Returns whether the entity is contested still.
    bool contest(Index entity) {
        Index at = runner_.lists[entity].current;
        while (at != none && !(runner_.underWay(tree_[at]) && runner_.hasRival(at))) at = tree_[at].older;
        if (at != none) agenda_.add({whole(), 0, entity, Act::Contest});
        return runner_.lists[entity].contested = at != none;
    }

    void open(Index index) {
        Node& node = tree_[index];
        if (node.phase != Phase::Opening || node.is(Paused) || !runner_.runsByItself(index)) return;
        const bool waits = !node.single() || node.place.elapsed < 0;
        if (!waits && !node.reads() && node.overlap == Overlap::Cover && node.kind != Kind::Shake) {
            node.phase = Phase::Moving;
            runner_.place(index);
        } else if (isLost(node)) {
            add(Act::Lose, index, {});
        } else if (waits) {
            delayed_.add({{node.single() ? -node.place.elapsed : 0}, node.serial, index, node.single() ? Act::Show : Act::Play});
        } else {
            add(Act::Begin, index, {});
        }
    }

    /// Lists the next thing that happens to a tween which has been given its time.
    void schedule(Index index, const Clock& clock, Moment from) {
        Node& node = tree_[index];
        const FineTime delay = tree_.peek(index).delay;
        if (node.is(Unmeasured) && (node.is(Finishing) || node.span().timeAt(node.place) >= node.length))
            springs.measure(index, node.length);
        if (node.is(Finishing)) {
            node.place = node.is(Backward) ? Place{0, -delay} : node.span().moved({}, node.phase == Phase::Moving ? node.span().whole() : 0);
            from = {};
        }
        const FineTime time = node.span().timeAt(node.place);
        if (node.is(Backward) && time <= -delay) {
            add(Act::End, index, clock.before(-delay - time, node.rate, from));
        } else if (node.phase != Phase::Moving && time >= 0) {
            add(Act::Begin, index, clock.before(time, node.rate, from));
        } else if (node.span().over(node.place) && !node.is(Backward)) {
            add(Act::End, index, clock.before(node.place.elapsed - node.length, node.rate, from));
        } else {
            add(Act::Show, index, from);
        }
    }

    void perform(const Task& task) {
        if (task.act == Act::Contest) return redraw(task.index, 0);
        if (task.act == Act::Redraw) {
            runner_.lists[task.index].lastEnded = 0;
            return redraw(task.index, std::exchange(runner_.lists[task.index].redrawFrom, 0));
        }
        if (!tree_[task.index].live()) return;
        if (task.act == Act::Lose) return turns.cancel(task.index, task.at, true);
        if (!tree_[task.index].inTurn()) return;
        switch (task.act) {
        case Act::End: return end(task.index, task.at);
        case Act::Begin: return begin(task.index, task.at);
        case Act::Play: return play({opening_ ? Moment{} : task.at, 0, task.index, Act::Play});
        default: return show(task.index);
        }
    }

    void begin(Index index, Moment at) {
        Node& node = tree_[index];
        if (node.phase == Phase::Moving) return;
        if (at.any() && runner_.lists.crowded(node) && (node.reads() || node.overlap == Overlap::Replace)) showRivals(index, at);
        prepare(index, at);
        node.phase = Phase::Moving;
        opening_ && !node.is(Finishing) ? runner_.place(index) : schedule(index, runner_.clockOf(index), at);
    }

    void show(Index index) {
        Node& node = tree_[index];
        const Place place = runner_.placeOf(index);
        const bool shows = node.phase == Phase::Moving || (node.phase == Phase::Opening && !node.reads());
        const bool waits = place.elapsed < 0 && !node.is(Clocked);
        if (waits) node.phase = Phase::Delayed;
        if (node.batch == none && !node.is(Clocked)) runner_.place(index);
        if (!shows) return;
        painter_.show(index, waits ? beforeStart : place);
        if (opening_ && waits) return; // all that moves has yet to write
        waits && runner_.lists.crowded(node) ? redrawLater(node.entity, 1) : noteWrite(index, false);
    }

    void end(Index index, Moment at) {
        Node& node = tree_[index];
        runner_.lift(index);
        if (node.single()) {
            node.place.elapsed = node.is(Backward) ? -tree_.peek(index).delay : node.length;
            if (node.phase == Phase::Moving) painter_.show(index, node.is(Backward) ? beforeStart : node.place);
            noteWrite(index, true);
        }
        // An offset that ends is added to the base, where a tween that runs on then writes over it.
        if (node.overlap == Overlap::Add && runner_.lists.crowded(node) && at.units > 0) redrawLater(node.entity, 1);
        turns.complete(index, at);
    }

    void play(const Task& task) {
        const Index root = task.index;
        playing_ = task;
        runner_.lift(root);
        tree_[root].phase = Phase::Moving;
        const Clock clock = runner_.clockOf(root);
        const std::uint32_t rate = tree_[root].rate;
        const std::optional<FineTime> left = reels.advance(root, toLocal(clock.after(task.at), rate));
        left ? add(Act::End, root, tree_[root].is(Finishing) ? Moment{} : clock.before(*left, rate, task.at)) : reels.drive(root);
    }

    /// What a tween's clock has counted since a moment, or 0 if it has not been given the time of this update.
    FineTime timeSince(Index index, Moment at) const {
        const Node& node = tree_[index];
        return at.any() && !node.is(Clocked | Paused) ? toLocal(runner_.clockOf(index).after(at), node.rate) : 0;
    }

    /// Shows an entity's tweens that are under way, from the oldest that is no older than `from`. With a moment, it
    /// shows them as they were then, and leaves out those that had not yet moved.
    void redraw(Index entity, std::int64_t from, std::optional<Moment> at = {}) {
        Index oldest = none;
        for (Index node = runner_.lists[entity].current; node != none && tree_[node].serial >= from; node = tree_[node].older)
            oldest = node;
        for (Index index = oldest; index != none; index = tree_[index].newer) {
            const Node& node = tree_[index];
            if (!runner_.underWay(node)) continue;
            const FineTime since = at ? timeSince(index, *at) : 0;
            const Place place = node.span().moved(runner_.placeOf(index), node.is(Backward) ? since : -since);
            if (!at || node.span().timeAt(place) > 0) painter_.show(index, place);
        }
    }

    /// Cancels the `wanted` among the tweens whose turn it is on a slot's floats, unless `taker` cannot do without them.
    template <class Wanted> void cancelRivals(Entity entity, Slot slot, Index taker, Moment at, Wanted wanted) {
        const std::size_t first = rivals_.size(); // a cancel may lead back here
        for (Index index = runner_.lists.newest(entity); index != none; index = tree_[index].older) {
            if (tree_[index].entity != entity || !routes_[slot].overlaps(routes_[tree_[index].slot])) continue;
            const Index whole = tree_.climb(tree_.cancelledWith(index), [](const Node& parent) { return parent.is(Stays); });
            if (!tree_.holds(whole, taker) && wanted(index)) rivals_.push_back(index);
        }
        while (rivals_.size() > first) {
            const Index rival = rivals_.back();
            rivals_.pop_back();
            if (tree_[rival].live()) turns.cancel(rival, at, false);
        }
    }

    BasicContext<Lazy>& context_;
    BasicChannel<Lazy>& channel_;
    Tree<Lazy>& tree_;
    Routes<Lazy>& routes_;
    Painter<Lazy>& painter_;
    Runner<Lazy>& runner_;
    Agenda<Lazy> agenda_, delayed_;
    std::vector<Index> rivals_;
    Task playing_{}; ///< The reel that is being played.
    std::int64_t callCount_ = 0;
    bool opening_ = false; ///< An update has begun, and its time has not been given out.
};

} // namespace kineo::detail::tweening
