// The tweens of one registry: the order of an update, the calls out to the game, and snapshots.
#pragma once

#include <kineo/tween/detail/builder.hpp>
#include <kineo/tween/detail/components.hpp>
#include <kineo/tween/detail/controls.hpp>
#include <kineo/tween/detail/saved.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

template <class Lazy> class Engine final : public Service {
public:
    explicit Engine(Context& owner) : context{owner} {
        components.layouts.push_back(ComponentLayout::of<float>(context.template pool<Tween>().any()));
    }

    /// What a closure has captured may use a handle as it dies, and then finds it expired.
    ~Engine() override {
        tree.nodes.clear();
        tree.extras.clear();
        routes.table.offsets = nullptr;
    }

    BasicContext<Lazy>& context;
    BasicChannel<Lazy> channel{context.events};
    Tree<Lazy> tree;
    Routes<Lazy> routes{context, tree.properties};
    Offsets<Lazy> offsets{context, routes, tree.offsets};
    Painter<Lazy> painter{context, tree, routes, offsets};
    Runner<Lazy> runner{context, tree, routes, offsets, painter};
    Scheduler<Lazy> scheduler{context, channel, tree, routes, offsets, painter, runner};
    ComponentTweens<Lazy> components{context, channel, routes, offsets, scheduler};
    Builder<Engine> builder{*this};
    Composer<Engine> composer{*this};
    HandleControls<Engine> controls{*this};

    TweenHandle handleOf(Index node) { return controls.handle(node == none ? refusedTween : tree[node].id(node)); }
    bool owns(const TweenHandle& handle) { return handle == controls.handle(handle.id()); }

    /// Returns `none`.
    Index refuse(std::string_view call, std::string_view problem) {
        context.report(std::string{call}.append(": ").append(problem));
        return none;
    }

    /// False, with an error, inside a curve, a setter or a lerp: a change would move what is being stepped.
    KINEO_DETAIL_INLINE bool mayChange() {
        context.checkRegistry();
        if (stepping_) return context.report("tweens were changed from inside a curve, setter or lerp, which is refused");
        if (routes.stale()) reroute();
        return true;
    }

    /// Runs `make`, which gives a node or `none`, for a call from the game.
    template <class Make> KINEO_DETAIL_INLINE TweenHandle start(Make make) {
        const Pass pass{context};
        return handleOf(mayChange() ? make() : none);
    }

    /// Runs `change`, which may write values outside the moves of an update, and then all that follows from it.
    template <class Change> void edit(Change change) {
        if (routes.stale()) reroute();
        stepping_ = true;
        change();
        scheduler.run();
        offsets.putBack();
        components.removeEnded();
        stepping_ = false;
    }

    /// The same, and then the handlers.
    template <class Change> void playNow(Change change) {
        const Pass pass{context};
        edit(change);
        callOut();
    }

    /// It calls no handler. What it makes due, such as a group's completion, waits for the next update.
    void cancel(Index node, Moment at, bool lost) {
        edit([&] { scheduler.turns.cancel(node, at, lost); });
        if (callingOut_) return;
        painter.dueValues.clear();
        while (!scheduler.calls.empty()) {
            const Task call = scheduler.calls.take();
            tree.due.push_back({call.index, static_cast<CallKind>(call.detail)});
        }
    }

    /// Cancels an entity's tweens, the oldest first, but leaves its components.
    void cancelAll(Entity entity) {
        runner.lists.forEach(indexOf(entity), [&](Index node) {
            if (tree[node].entity == entity) order_.add({{}, tree[node].serial, node, Act::Lose});
        });
        while (!order_.empty()) {
            if (const Index node = order_.take().index; tree[node].live()) cancel(node, {}, true);
        }
        components.endOffsets(entity, noSlot);
    }

    void cancelAll() {
        edit([&] {
            for (Index node = 0; node < tree.nodes.size(); ++node) {
                if (tree[node].live() && tree[node].parent == none) scheduler.turns.retire(node, Phase::Cancelled);
            }
        });
    }

    void idReused(Entity entity) override {
        if (!stepping_) cancelAll(entity);
    }

    /// Components move first, so that the tweens kept here win over them.
    void update() override {
        channel.beginUpdate(context.spans.number());
        if (!tree.due.empty()) callOut();
        tree.expire();
        if (routes.stale()) reroute();
        stepping_ = true;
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
        components.removeEnded();
        stepping_ = false;
        callOut();
    }

    /// A node as the state has it: with its time, and without what is derived.
    Node settled(Index index) const {
        Node node = tree.nodes[index];
        node.place = runner.placeOf(index);
        if (node.is(Driven) && !runner.runsByItself(index)) node.place = {node.single() ? 0 : node.place.pass};
        node.set(Stays | InIdleList | InReelList, false);
        node.batch = node.newer = node.older = none;
        return node;
    }

    void save(State<Lazy>& saved) const {
        saved = tree;
        for (Index node = 0; node < tree.nodes.size(); ++node) saved.nodes[node] = settled(node);
        std::erase_if(saved.offsets, [](const Offset& offset) { return offset.ended; });
    }

    void restore(const State<Lazy>& saved) {
        runner.clear();
        offsets.unlinkAll();
        scheduler.springs.aimed.clear();
        const bool sameSlots = saved.properties == tree.properties;
        stepping_ = true; // closures die on the way
        static_cast<State<Lazy>&>(tree) = saved;
        stepping_ = false;
        if (!sameSlots || routes.stale()) routes.rebuild();
        tree.recount();
        offsets.linkAll();
        for (Index index = 0; index < tree.nodes.size(); ++index) {
            if (!tree[index].live()) continue;
            if (routes[tree[index].slot].writes) runner.lists.add(index);
            if (tree[index].is(Aimed)) scheduler.springs.aimed.push_back(index);
            runner.anyGroup |= !tree.peek(index).group.empty();
        }
        placeAll();
    }

    std::uint64_t checksum() const {
        std::uint64_t sum = tree.due.empty() ? 0 : hashOf(tree.due);
        for (Index index = 0; index < tree.nodes.size(); ++index) {
            if (!tree.nodes[index].live()) continue;
            const Node node = settled(index);
            Hasher hasher;
            hasher.add(index);
            visitTween(node, tree.peek(index), propertyOf(node.slot, tree.properties), tree.ends(index), easingOf(node, tree.peek(index)), hasher);
            sum += hasher.result();
        }
        Hasher hasher;
        for (const Offset& offset : tree.offsets) {
            if (!offset.ended) visitOffset(offset, propertyOf(offset.slot, tree.properties), hasher);
        }
        return sum + hasher.result() - Hasher{}.result();
    }

private:
    /// A `bind` may change which loop suits a lane, and which tweens share a float.
    void reroute() {
        routes.rebuild();
        placeAll();
    }

    void placeAll() {
        for (Index node = 0; node < tree.nodes.size(); ++node) {
            if (tree[node].live() && tree[node].parent == none) scheduler.turns.update(node);
        }
        for (Index node = 0; node < tree.nodes.size(); ++node) {
            if (tree[node].live() && tree[node].is(Driven) && runner.runsByItself(node)) scheduler.reels.restore(node);
        }
    }

    /// Runs what is due, in the order in which it happened. What the handlers make due joins the same round.
    void callOut() {
        if (std::exchange(callingOut_, true)) return;
        for (const DueCall& call : tree.due) scheduler.call(call.tween, call.kind, {});
        tree.due.clear();
        for (deliverValues(); !scheduler.calls.empty(); deliverValues()) {
            const Task call = scheduler.calls.take();
            const auto kind = static_cast<CallKind>(call.detail);
            if (kind == CallKind::NextStep) {
                composer.makeStep(call.index, call.at);
            } else if (tree[call.index].phase != Phase::Cancelled) {
                callAll(kind == CallKind::Rewound ? tree.peek(call.index).onRewind : tree.peek(call.index).onComplete);
                scheduler.notify(call.index, kind);
                context.events.deliver();
            }
        }
        context.events.deliver();
        ++scheduler.turns.round;
        callingOut_ = false;
    }

    /// Each runs even if one before it throws. The list is held, since they may add to it.
    void callAll(std::shared_ptr<const Handler> newest) { // NOLINT(performance-unnecessary-value-param)
        if (!newest) return;
        callAll(newest->earlier);
        context.guard(newest->call);
    }

    /// In order of creation. A callback may make more values due.
    void deliverValues() {
        std::vector<DueValue>& due = painter.dueValues;
        for (std::size_t& first = painter.deliveredValues; first < due.size();) {
            const std::size_t end = due.size();
            std::size_t next = first + 1;
            while (next < end && due[next - 1].order < due[next].order) ++next;
            const bool sorted = next == end;
            Agenda<Lazy>& order = valueOrder_;
            for (next = first; !sorted && next < end; ++next) order.add({{}, due[next].order, static_cast<Index>(next), Act::Call});
            for (next = std::exchange(first, end); next < end;) {
                context.guard([&] {
                    while (next < end) {
                        DueValue& value = due[sorted ? next++ : (++next, order.take().index)];
                        if (tree[value.tween].phase == Phase::Cancelled) continue;
                        (*tree.extras[value.extra].onValue)(AnyValue{std::move(value.value)});
                        context.checkRegistry();
                    }
                });
            }
        }
        due.clear();
        painter.deliveredValues = 0;
    }

    Agenda<Lazy> order_, valueOrder_;
    bool stepping_ = false, callingOut_ = false;
};

/// The share of snapshots, checksums and dumps that belongs to the tweens that the engine keeps.
template <class Lazy = void> class TweensPart final : public StatePart {
public:
    explicit TweensPart(Context& context)
        : StatePart{typeId<SavedTweens<Lazy>>(), "tweens"}, engine_{context.share<Engine<Lazy>>()} {}

    void save(std::unique_ptr<SavedPart>& saved) const override {
        auto& copy = reuse<SavedTweens<Lazy>>(saved);
        copy.context = &engine_.context;
        engine_.save(copy.state);
    }

    /// Closures die here, and what they captured may look at the registry, so it waits until that is whole again.
    void restored(const SavedPart* saved) override {
        saved ? engine_.restore(static_cast<const SavedTweens<Lazy>&>(*saved).state) : engine_.restore({});
    }

    std::uint64_t checksum() const override { return engine_.checksum(); }

private:
    Engine<Lazy>& engine_;
};

} // namespace kineo::detail::tweening
