// The tweens of one registry: the order of an update, the calls out to the game, and snapshots.
#pragma once

#include <kineo/tween/detail/components.hpp>
#include <kineo/tween/detail/controls.hpp>
#include <kineo/tween/detail/saved.hpp>
#include <kineo/tween/detail/wraps.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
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
    Nodes<Lazy> nodes;
    Routes<Lazy> routes{context};
    Offsets<Lazy> offsets{nodes, routes};
    Painter<Lazy> painter{context, routes, offsets};
    Runner<Lazy> runner{context, nodes, painter};
    Scheduler<Lazy> scheduler{context, nodes, painter, runner};
    Builder<Lazy> builder{context, nodes, routes, runner};
    ComponentTweens<Lazy> components{context, painter, scheduler, builder};
    Controls<Lazy> controls{*this};
    bool anyDoomsAnother = false; ///< It may be true when none does.

    /// False, with an error, inside a curve, a setter or a lerp: a change would move what is being stepped.
    KINEO_DETAIL_INLINE bool mayChange() {
        context.checkRegistry();
        if (stepping_)
            return context.report("tweens were changed from inside a curve, setter or lerp, which is refused");
        if (routes.refresh()) placeAll(); // a `bind` may change which loop suits a lane, and which tweens share a float
        return true;
    }

    /// Runs `make()`, which gives a node or null, for a call from the game.
    KINEO_DETAIL_INLINE TweenHandle start(const auto& make) {
        const Pass pass{context};
        return controls.handleOf(mayChange() ? make() : nullptr);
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
    void cancel(Node& node, Moment at = {}) {
        edit([&] { scheduler.turns.cancel(node, at, false); });
        putOffCalls();
    }

    void idReused(Entity entity) override {
        cancelKept(entity);
        if (!std::exchange(anyDoomsAnother, false)) return;
        nodes.forEach([&](Node& node) {
            if (node.doomed == entity) node.doomed = {};
            anyDoomsAnother |= node.doomsAnother();
        });
    }

    void reset(Entity entity) override {
        cancelAll(entity);
        idReused(entity); // so that another entity's tween does not go on to destroy it
        if (VisualOffset* offset = context.template pool<VisualOffset>().find(entity)) *offset = {};
    }

    /// Cancels an entity's tweens, but leaves its components.
    void cancelKept(Entity entity) {
        if (stepping_ || indexOf(entity) >= nodes.lists.size()) return;
        edit([&] {
            const EntityTweens list = nodes.of(entity);
            for (Node* node : {list.current, list.idle}) {
                for (; node; node = node->older) {
                    if (node->entity == entity) scheduler.add(Lose, *node, {});
                }
            }
            offsets.endOfComponents(entity, nullptr);
        });
        putOffCalls();
    }

    /// Those of one entity or, with none, all.
    void cancelAll(std::optional<Entity> entity) {
        const Pass pass{context};
        if (!mayChange()) return;
        entity ? cancelKept(*entity) : edit([&] {
            nodes.forEach([&](Node& node) {
                if (!node.parent) scheduler.turns.retire(node, Cancelled);
            });
        });
        for (const ComponentType& type : components.types) {
            AnyPool& pool = *type.pool;
            if (entity) pool.remove(*entity);
            while (!entity && pool.size() != 0) pool.remove(pool.entityAt(pool.size() - 1));
        }
    }

    /// Components move first, so that the tweens kept here win over them.
    void update() override {
        scheduler.channel.beginUpdate(context.spans.number());
        if (!due_.empty()) callOut();
        nodes.expire();
        wraps_.beforeUpdate();
        edit([&] {
            scheduler.findLosses();
            builder.takeAims();
            while (scheduler.open()) {
                components.step(true);
                scheduler.showDelayed();
            }
            components.step();
            scheduler.move();
            offsets.applyAll();
        });
        callOut();
        wraps_.afterUpdate();
    }

    /// Runs what is due, in the order in which it happened. What the handlers make due joins the same round.
    void callOut() {
        if (std::exchange(callingOut_, true)) return;
        for (const auto [tween, kind] : due_) scheduler.announce(*nodes.all[tween], kind, {});
        due_.clear();
        for (deliverValues(); !scheduler.calls.empty(); deliverValues()) {
            const auto [at, act, rank, due, call] = scheduler.calls.take();
            Node& node = *due;
            if (call == NextStep) controls.makeStep(node, at);
            if (call == NextStep || node.phase == Cancelled) continue;
            const bool rewound = call == Rewinding;
            const auto handlers = node.handlers; // they may add to the list
            callAll(handlers.get(), rewound);
            scheduler.notify(node, rewound);
            context.events.deliver();
            if (!rewound && node.doomed != Entity{}) context.guard([&] { context.world.destroy(node.doomed); });
        }
        context.events.deliver();
        ++scheduler.turns.round;
        callingOut_ = false;
    }

    void declareState() {
        context.declare(makeUniqueAs<StatePart, Part>(*this));
        context.template declarePool<Tween>("Tween");
        context.findPart(typeId<Tween>())->cloned = false;
    }

private:
    /// The share of snapshots, checksums and dumps that belongs to the tweens kept here.
    struct Part final : StatePart {
        explicit Part(Engine& owner) : StatePart{typeId<Part>(), "tweens"}, engine{owner} {}

        void save(std::unique_ptr<SavedPart>& part) const override {
            auto& [list, savedOffsets, due, lastSerial, savedRoutes] = reuse<State<Lazy>>(part);
            savedRoutes = &engine.routes;
            const auto& all = engine.nodes.all;
            list.resize(engine.nodes.taken.size());
            for (Index index = 0; Record & record : list) {
                const Node& node = *all[index++];
                record = node;
                record.place = settledPlace(node);
                if (!node.live()) record.handlers = nullptr;
            }
            for (const DueCall& call : due = engine.due_) list[call.tween].handlers = all[call.tween]->handlers;
            std::erase_if(savedOffsets = engine.offsets.all, hasEnded);
            lastSerial = engine.nodes.lastSerial;
        }

        std::uint64_t checksum(const SavedPart* part, FileNameHashes& paths) const override {
            std::uint64_t sum = 0;
            if (const auto* saved = static_cast<const State<Lazy>*>(part)) {
                for (const Record& record : saved->list) sum += record.live() ? hash(record, record.place, paths) : 0;
                return sum + hash(saved->offsets, saved->due, paths);
            }
            engine.nodes.forEach([&](const Node& node) { sum += hash(node, settledPlace(node), paths); });
            return sum + hash(engine.offsets.all, engine.due_, paths);
        }

        KINEO_DETAIL_NOINLINE KINEO_DETAIL_FLATTEN static std::uint64_t hash(const Record& record, const Place& place,
                                                                             FileNameHashes& paths) {
            Checksummer hasher{paths, record.index};
            record.visit(place, hasher);
            return hasher.result();
        }

        KINEO_DETAIL_NOINLINE KINEO_DETAIL_FLATTEN static std::uint64_t
        hash(const std::vector<Offset>& applied, const std::vector<DueCall>& due, FileNameHashes& paths) {
            Checksummer hasher{paths};
            hasher.add(applied);
            hasher.add(due);
            return hasher.result();
        }

        void restored(const SavedPart* saved) override {
            saved ? engine.restore(static_cast<const State<Lazy>&>(*saved)) : engine.restore({});
        }

        Engine& engine;
    };

    /// The time of a member that a reel drives follows from the playhead, and is no state.
    static Place settledPlace(const Node& node) {
        return (node.driven || !node.single()) && !node.runsByItself() ? Place{node.single() ? 0 : node.place.pass}
                                                                       : placeOf(node);
    }

    void restore(const State<Lazy>& saved) {
        nodes.forEach([&](Node& node) {
            lift(node);
            if (node.writes()) nodes.of(node.entity).remove(node);
        });
        runner.opening.clear();
        runner.watches.clear();
        builder.aimed.clear();
        nodes.load(saved.list);
        nodes.lastSerial = saved.lastSerial;
        routes.refresh();
        nodes.forEach([&](Node& node) {
            node.route = &routes.of(node.property);
            if (node.single() && !node.route->type) node.keepOnlyTiming();
            runner.admit(node);
            anyDoomsAnother |= node.doomsAnother();
            if (node.aimed) builder.aimed.push_back(&node);
        });
        offsets.restore(saved.offsets);
        due_ = saved.due;
        placeAll();
    }

    KINEO_DETAIL_NOINLINE void placeAll() {
        nodes.forEach([&](Node& root) {
            if (root.parent) return;
            scheduler.turns.update(root);
            root.forEach([&](Node& node) {
                if (!node.driven || !node.runsByItself()) return;
                auto& reel = scheduler.reelOf(node);
                reel.build(node.early);
                reel.locate(node.place);
                if (node.underWay()) reel.drive(false);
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
    void callAll(const Handler* newest, bool rewound) {
        if (!newest) return;
        callAll(newest->earlier.get(), rewound);
        if (newest->onRewind == rewound) context.guard(newest->call);
    }

    /// In order of creation. A callback may make more values due.
    void deliverValues() {
        for (; !painter.dueValues.empty(); values_.clear()) {
            values_.swap(painter.dueValues);
            if (!std::is_sorted(values_.begin(), values_.end())) std::sort(values_.begin(), values_.end());
            for (auto next = values_.begin(); next != values_.end();) {
                context.guard([&] { // one for all, unless one throws
                    while (next != values_.end()) {
                        const DueValue& due = *next++;
                        if (due.tween->phase != Cancelled) (*due.tween->extra->onValue)(due.value);
                    }
                });
            }
        }
    }

    Wraps<Lazy> wraps_{context, nodes, components};
    std::vector<DueCall> due_;
    std::vector<DueValue> values_;
    bool stepping_ = false, callingOut_ = false;
};

} // namespace kineo::detail::tweening
