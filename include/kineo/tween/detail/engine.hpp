// The tweens that a system keeps, and the calls out to the game. Nothing here depends on the registry's type.
#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/tween/detail/stepper.hpp>
#include <kineo/tween/handle.hpp>
#include <kineo/tween/options.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

template <class> class BasicTweenEngine {
public:
    BasicTweenEngine(Reporter& reporter, PropertyList& properties, EntityIndexer indexer)
        : routes{properties, store.channels}, reporter_{reporter}, poser_{store, routes, indexer} {}
    BasicTweenEngine(const BasicTweenEngine&) = delete;
    BasicTweenEngine& operator=(const BasicTweenEngine&) = delete;

    /// What a closure has captured may use a handle as it dies, and then finds it expired.
    ~BasicTweenEngine() { store.slots.clear(); }

    TweenStore store;
    TweenRoutes routes;

    TweenHandle handle(TweenId id) { return {this, id}; }
    TweenHandle handleOf(TweenNode node) { return handle(store.idOf(node)); }

    TweenHandle refuse(const std::string& problem) {
        reporter_.report(problem);
        return handle(refusedTween);
    }

    /// False, with an error, inside a curve, a setter or a lerp: a change would move what is being stepped.
    bool mayChange() {
        return !stepping_ ||
               reporter_.report("tweens were changed from inside a curve, setter or lerp, which is refused");
    }

    /// Adds a single tween, whose timing has no fault, to what `motion` gives of its entity, channel and ends.
    KINEO_DETAIL_INLINE TweenNode start(TweenMotion motion, TweenFlags::Set flags, Time duration,
                                        const TweenOptions& options) {
        motion.elapsed = -fineTime(options.delay);
        motion.length = fineTime(duration);
        motion.rate = rateOf(options.speed);
        motion.curve = piecesOf(EasingParts::type(options.easing));
        const TweenNode node = store.add(motion, flags);
        const bool tabled = EasingParts::isNamed(options.easing) && inTable(EasingParts::type(options.easing));
        if (!tabled || options.delay != Time{} || options.loop != LoopMode::None) applyOptions(node, options, tabled);
        return node;
    }

    /// For a tween that learns its ends from its property.
    void readLater(TweenNode node, EndKind from, EndKind to) {
        store.slots[node].fromKind = from;
        store.slots[node].toKind = to;
        if (!store.has(node, TweenFlags::unbegun)) store.opening.push_back(node);
        store.flags(node) |= TweenFlags::unbegun;
        store.clear(node, TweenFlags::unshown);
    }

    TweenNode gap(Time duration) { return start({}, TweenFlags::general, duration, {}); }

    TweenHandle parallel(std::span<const TweenHandle> members) {
        if (!mayChange()) return handle(refusedTween);
        bool anyLive = false, allCancelled = !members.empty();
        for (const TweenHandle& member : members) {
            if (!joinable(member, noNode)) return refuse(std::string{"tweens.parallel"} + cannotJoin);
            anyLive |= store.liveNode(member.id_) != noNode;
            allCancelled &= store.storedState(member.id_) == TweenState::Cancelled;
        }
        if (allCancelled) return handle(refusedTween);
        const TweenNode group = store.add(TweenKind::Group);
        for (const TweenHandle& member : members) {
            const TweenNode node = store.liveNode(member.id_);
            store.extra(group).anyCompleted |= store.storedState(member.id_) == TweenState::Completed;
            if (node != noNode && tree_.parentOf(tree_.wholeChain(node)) != group) {
                tree_.attach(group, tree_.wholeChain(node));
            }
        }
        if (!anyLive) tree_.attach(group, gap({}));
        return handleOf(group);
    }

    TweenHandle sequence(std::vector<TweenFactory> factories) {
        if (!mayChange()) return handle(refusedTween);
        for (const TweenFactory& factory : factories) {
            if (!factory) return refuse("tweens.sequence: a factory is empty");
        }
        if (factories.empty()) return handleOf(gap({}));
        const Pass pass{reporter_};
        const TweenNode node = store.add(TweenKind::Sequence);
        store.extra(node).factories = std::make_shared<const std::vector<TweenFactory>>(std::move(factories));
        store.extra(node).nesting = nesting_;
        if (nesting_ != 0) store.touched.push_back(node);
        makeStep(node, noTime);
        return handleOf(node);
    }

    void cancelAll(EntityBits entity) {
        // One cancel can take others out of the entity's list, so the list is read first.
        for (TweenNode node = poser_.newestOf(entity); node != noNode; node = store.slots[node].older) {
            if (store.motion(node).entity == entity) doomed_.push_back(node);
        }
        for (const TweenNode node : doomed_) {
            if (store.running(node)) tree_.cancel(node, noTime);
        }
        doomed_.clear();
    }

    void restore(const TweenRecords& saved) {
        if (saved.channels != store.channels) routes.invalidate();
        stepping_ = true; // closures die on the way
        store.restore(saved);
        stepping_ = false;
    }

    /// One update, under a `Pass`. `components` has `readStarts()` and `step(dt)`, and yields to the tweens kept here.
    template <class Components> void update(Time dt, Components& components) {
        store.expire();
        if (!store.calls.empty() || !store.touched.empty())
            callOut(); // what a cancel has made due since the last update
        routes.refresh();
        stepping_ = true;
        if (stepper_.readStarts()) {
            components.readStarts();
            stepper_.showDelayed();
        }
        components.step(dt);
        stepper_.pass(dt);
        stepping_ = false;
        callOut();
        store.tidy();
    }

private:
    friend class kineo::TweenHandle;

    static constexpr const char* cannotJoin =
        ": the tween is already in a group or a sequence, would hold itself, or belongs to another registry";

    KINEO_DETAIL_NOINLINE void applyOptions(TweenNode node, const TweenOptions& options, bool tabled) {
        if (!tabled) {
            store.flags(node) |= TweenFlags::general;
            store.extra(node).easing = options.easing;
        }
        if (options.delay != Time{}) {
            store.flags(node) |= TweenFlags::unbegun | TweenFlags::unshown;
            store.opening.push_back(node);
        }
        if (options.loop != LoopMode::None) {
            store.extra(node).passes = passesOf(options);
            store.extra(node).pingPong = options.loop == LoopMode::PingPong;
        }
    }

    /// True also of a tween that has ended, which joins nothing.
    bool joinable(const TweenHandle& handle, TweenNode parent) {
        if (handle.engine_ != this) return handle.engine_ == nullptr;
        const TweenNode node = store.liveNode(handle.id_);
        return node == noNode || tree_.canJoin(tree_.wholeChain(node), parent);
    }

    TweenHandle then(TweenNode node, const TweenHandle& next) {
        const TweenHandle before = handleOf(node);
        if (!joinable(next, node)) {
            reporter_.report(std::string{"then"} + cannotJoin);
        } else if (const TweenNode added = store.liveNode(next.id_); added != noNode) {
            const TweenNode chain = tree_.chainFor(node);
            tree_.attach(chain, tree_.wholeChain(added));
            return handleOf(chain);
        } else if (store.storedState(next.id_) == TweenState::Cancelled) {
            tree_.cancel(node, noTime);
        }
        return before;
    }

    template <class Shape> void reshape(TweenNode root, Shape shape) {
        tree_.walk(root, TweenTree::Reach::Active, [&](TweenNode node) {
            if (store.slots[node].kind != TweenKind::Single) return;
            store.flags(node) |= TweenFlags::general;
            shape(store.extra(node));
        });
    }

    void finish(TweenNode node) {
        const Pass pass{reporter_};
        tree_.markFinishing(node);
        tree_.wake(node, noTime);
        takeTurns();
        callOut();
    }

    void takeTurns() {
        routes.refresh();
        stepping_ = true;
        stepper_.takeTurns();
        stepping_ = false;
    }

    /// Runs what is due, in the order in which it happened. What the handlers make due joins the same round.
    void callOut() {
        if (std::exchange(callingOut_, true)) return;
        for (deliver(); !store.calls.empty(); deliver()) {
            std::pop_heap(store.calls.begin(), store.calls.end());
            const TweenCall call = store.calls.back();
            store.calls.pop_back();
            if (call.completion) {
                reporter_.guard(
                    *store.extra(call.node).onComplete); // nothing replaces the closures of a tween that has ended
            } else if (store.running(call.node)) {
                nesting_ = store.extra(call.node).nesting + 1;
                makeStep(call.node, call.leftover);
                nesting_ = 0;
            }
            if (!tree_.turns.empty()) takeTurns();
        }
        for (const TweenNode node : store.touched) {
            store.extra(node).leftover = longestFineTime;
            store.extra(node).nesting = 0;
        }
        store.touched.clear();
        store.callOrder = 0;
        callingOut_ = false;
    }

    void deliver() {
        for (std::size_t next = 0; next < poser_.deliveries.size(); ++next) {
            const TweenPoser::Delivery due = poser_.deliveries[next];
            if (store.slots[due.node].state == TweenState::Cancelled) continue;
            const TweenExtra& extra = store.extra(due.node);
            reporter_.guard([&] { extra.ends.deliver(due.weights, due.swapped, extra.onValue.get()); });
        }
        poser_.deliveries.clear();
    }

    /// Runs a sequence's next factory, and starts what it made.
    void makeStep(TweenNode node, FineTime leftover) {
        const auto index = static_cast<std::size_t>(store.extra(node).pass++);
        TweenHandle made;
        reporter_.guard([&] { made = (*store.extra(node).factories)[index](); });
        const bool fits = joinable(made, node);
        const TweenNode live = fits ? store.liveNode(made.id_) : noNode;
        if (!store.running(node)) { // the factory cancelled its own sequence
            if (live != noNode) tree_.cancel(live, noTime);
            return;
        }
        if (!fits || store.storedState(made.id_) == TweenState::Cancelled) {
            tree_.cancel(node, leftover);
            if (!fits) reporter_.report(std::string{"tweens.sequence"} + cannotJoin);
            return;
        }
        if (store.extra(node).nesting >=
            maxLaps) { // it repeats by making itself again: the rest is for the next update
            store.clear(node, TweenFlags::finishing);
            leftover = noTime;
        }
        const TweenNode step = live != noNode ? tree_.wholeChain(live) : gap({});
        tree_.attach(node, step);
        if (!store.has(node, TweenFlags::queued)) tree_.wake(step, leftover);
    }

    Reporter& reporter_;
    TweenTree tree_{store};
    TweenPoser poser_;
    TweenStepper stepper_{store, tree_, routes, poser_};
    std::vector<TweenNode> doomed_;
    std::uint32_t nesting_ = 0; ///< For the sequences that the running factory makes.
    bool stepping_ = false, callingOut_ = false;
};

} // namespace kineo::detail
