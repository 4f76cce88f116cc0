// The tweens of one registry: the order of an update, the calls out to the game, and snapshots.
#pragma once

#include <kineo/tween/detail/components.hpp>
#include <kineo/tween/detail/controls.hpp>
#include <kineo/tween/detail/saved.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

template <class Lazy> class Engine final : public Service {
public:
    explicit Engine(Context& owner) : context{owner} {}

    /// What a closure has captured may use a handle as it dies, and then finds it expired.
    ~Engine() override {
        nodes.clear();
        routes.table.offsets = nullptr;
    }

    BasicContext<Lazy>& context;
    BasicChannel<Lazy> channel{context.events};
    Nodes<Lazy> nodes;
    Routes<Lazy> routes{context};
    Offsets<Lazy> offsets{routes};
    Painter<Lazy> painter{context, routes, offsets};
    Runner<Lazy> runner{context, painter};
    Scheduler<Lazy> scheduler{channel, nodes, runner};
    ComponentTweens<Lazy> components{channel, routes, runner, scheduler};
    Builder<Lazy> builder{nodes, routes, runner, scheduler.springs};
    Composer<Lazy> composer{*this};
    HandleControls<Lazy> controls{*this};

    /// False, with an error, inside a curve, a setter or a lerp: a change would move what is being stepped.
    KINEO_DETAIL_INLINE bool mayChange() {
        context.checkRegistry();
        if (stepping_)
            return context.report("tweens were changed from inside a curve, setter or lerp, which is refused");
        if (routes.refresh()) placeAll(); // a `bind` may change which loop suits a lane, and which tweens share a float
        return true;
    }

    /// Runs `make(engine)`, which gives a node or null, for a call from the game.
    KINEO_DETAIL_INLINE TweenHandle start(const auto& make) {
        const Pass pass{context};
        return controls.handleOf(mayChange() ? make(*this) : nullptr);
    }

    /// Runs `change`, which may write values, and then all that follows from it but the handlers.
    void edit(const auto& change) {
        const Pass pass{context};
        if (!mayChange()) return;
        stepping_ = true;
        change();
        scheduler.run();
        offsets.putBack();
        components.removeEnded();
        stepping_ = false;
    }

    /// It calls no handler. What it makes due, such as a group's completion, waits for the next update.
    void cancel(Node& node, Moment at, bool lost) {
        edit([&] { scheduler.turns.cancel(node, at, lost); });
        putOffCalls();
    }

    /// Cancels an entity's tweens, but leaves its components.
    void cancelAll(Entity entity) {
        edit([&] {
            const EntityTweens list = indexOf(entity) < runner.lists.size() ? runner.listOf(entity) : EntityTweens{};
            for (Node* head : {list.current, list.idle}) {
                for (Node* node = head; node; node = node->older) {
                    if (node->entity == entity) scheduler.add(Lose, *node, {});
                }
            }
            components.endOffsets(entity, nullptr);
        });
        putOffCalls();
    }

    void cancelAll() {
        edit([&] {
            nodes.forEach([&](Node& node) {
                if (!node.parent) scheduler.turns.retire(node, Cancelled);
            });
        });
    }

    void idReused(Entity entity) override {
        if (!stepping_) cancelAll(entity);
    }

    /// Components move first, so that the tweens kept here win over them.
    void update() override {
        channel.beginUpdate(context.spans.number());
        if (!due_.empty()) callOut();
        nodes.expire();
        edit([&] {
            offsets.liftAll();
            scheduler.findLosses();
            scheduler.springs.takeAims();
            while (scheduler.open()) {
                components.readStarts();
                scheduler.showDelayed();
            }
            components.step();
            scheduler.move();
            offsets.applyAll();
        });
        callOut();
    }

    /// Runs what is due, in the order in which it happened. What the handlers make due joins the same round.
    void callOut() {
        if (std::exchange(callingOut_, true)) return;
        for (const DueCall& call : due_) scheduler.announce(*nodes.all[call.tween], call.kind, {});
        due_.clear();
        for (deliverValues(); !scheduler.calls.empty(); deliverValues()) {
            const Task task = scheduler.calls.take();
            Node& node = *task.node;
            if (task.call == NextStep) composer.makeStep(node, task.at);
            if (task.call == NextStep || node.phase == Cancelled) continue;
            const bool rewound = task.call == Rewinding;
            const auto handlers = rewound ? node.extra->onRewind : node.extra->onComplete; // they may add to the list
            callAll(handlers.get());
            scheduler.notify(node, rewound);
            context.events.deliver();
        }
        context.events.deliver();
        ++scheduler.turns.round;
        callingOut_ = false;
    }

    void declareState() {
        if (!context.findPart(typeId<Part>())) context.declare(makeUniqueAs<StatePart, Part>(*this));
        context.template declarePool<Tween>("Tween");
    }

private:
    /// The share of snapshots, checksums and dumps that belongs to the tweens kept here.
    struct Part final : StatePart {
        explicit Part(Engine& owner) : StatePart{typeId<Part>(), "tweens"}, engine{owner} {}

        void save(std::unique_ptr<SavedPart>& saved) const override { engine.save(reuse<SavedTweens<Lazy>>(saved)); }
        std::uint64_t checksum() const override { return engine.checksum(); }

        void restored(const SavedPart* saved) override {
            saved ? engine.restore(static_cast<const SavedTweens<Lazy>*>(saved)->state) : engine.restore({});
        }

        Engine& engine;
    };

    /// The time of a member that a reel drives follows from the playhead, and is no state.
    static Place settledPlace(const Node& node) {
        return (node.is(Driven) || !node.single()) && !node.runsByItself() ? Place{node.single() ? 0 : node.place.pass}
                                                                           : placeOf(node);
    }

    void save(SavedTweens<Lazy>& saved) {
        auto& [list, savedOffsets, due, lastSerial] = saved.state;
        saved.routes = &routes;
        list.resize(nodes.taken.size());
        for (Index index = 0; index < list.size(); ++index) {
            const Node& node = *nodes.all[index];
            list[index] = node;
            if (node.live()) list[index].place = settledPlace(node);
            const auto isDue = [&](const DueCall& call) { return call.tween == index; };
            if (!node.live() && node.extra.used() && std::none_of(due_.begin(), due_.end(), isDue))
                list[index].extra = {};
        }
        savedOffsets.clear();
        for (const Offset& offset : offsets.all) {
            if (!offset.ended) savedOffsets.push_back(offset);
        }
        due = due_;
        lastSerial = nodes.lastSerial;
    }

    void restore(const State<Lazy>& saved) {
        nodes.forEach([&](Node& node) {
            lift(node);
            if (node.writes()) runner.listOf(node.entity).remove(node);
        });
        runner.opening.clear();
        runner.watches.clear();
        scheduler.springs.aimed.clear();
        nodes.clear();
        routes.refresh();
        for (const Record& record : saved.list) {
            Node& node = nodes.append(record);
            node.route = &routes.of(node.live() ? node.property : Property{});
            if (node.live() && node.single() && !node.route->type) keepOnlyTiming(node);
            if (node.live()) runner.admit(node);
            if (node.is(Aimed)) scheduler.springs.aimed.push_back(&node);
        }
        nodes.lastSerial = saved.lastSerial;
        linkMembers(nodes);
        offsets.restore(saved.offsets);
        due_ = saved.due;
        placeAll();
    }

    /// A tween whose property is gone becomes a gap, so that what waits for it still starts on time.
    static void keepOnlyTiming(Node& node) {
        if (node.kind == Springing && node.mustRead()) node.span.length = normalRate;
        node.property = {};
        node.kind = Plain;
        node.overlap = Cover;
        node.fromKind = node.toKind = Given;
        node.set(Aimed | Unmeasured | FoundTurn | FoundMove, false);
    }

    std::uint64_t checksum() const {
        Hasher hasher;
        nodes.forEach([&](const Node& node) {
            Hasher own;
            visitTween(node, settledPlace(node), own);
            hasher.add(own.result() + node.index);
        });
        for (const Offset& offset : offsets.all) {
            if (!offset.ended) hasher.add<OffsetRecord>(offset);
        }
        hasher.add(due_);
        return hasher.result();
    }

    void placeAll() {
        nodes.forEach([&](Node& root) {
            if (root.parent) return;
            scheduler.turns.update(root);
            root.forEach([&](Node& node) {
                if (node.is(Driven) && node.runsByItself()) scheduler.reels.restore(node);
            });
        });
    }

    /// Outside a round of calls, those that are due wait in the state for the next update.
    void putOffCalls() {
        if (callingOut_) return;
        painter.dueValues.clear();
        while (!scheduler.calls.empty()) {
            const Task task = scheduler.calls.take();
            due_.push_back({task.node->index, task.call});
        }
    }

    /// Each runs even if one before it throws.
    void callAll(const Handler* newest) {
        if (!newest) return;
        callAll(newest->earlier.get());
        context.guard(newest->call);
    }

    /// In order of creation. A callback may make more values due.
    void deliverValues() {
        for (; !painter.dueValues.empty(); values_.clear()) {
            values_.swap(painter.dueValues);
            if (!std::is_sorted(values_.begin(), values_.end())) std::sort(values_.begin(), values_.end());
            for (auto next = values_.begin(); next != values_.end();) {
                context.guard([&] {
                    while (next != values_.end()) {
                        const DueValue& due = *next++;
                        if (due.tween->phase != Cancelled) (*due.tween->extra->onValue)(due.value);
                    }
                });
            }
        }
    }

    std::vector<DueCall> due_;
    std::vector<DueValue> values_;
    bool stepping_ = false, callingOut_ = false;
};

} // namespace kineo::detail::tweening
