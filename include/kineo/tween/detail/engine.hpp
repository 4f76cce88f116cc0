// The tweens that a system keeps: how they are added and composed, the order of an update, and the calls out to the
// game. Nothing here depends on the registry's type.
#pragma once

#include <kineo/ecs/detail/reporter.hpp>
#include <kineo/tween/detail/block_stepper.hpp>
#include <kineo/tween/detail/builder.hpp>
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

/// Hears of each completion that was given a name with `notify`.
class NoticeListener {
public:
    virtual ~NoticeListener() = default;

    /// With `ofComposition`, the entity is only that of a member.
    virtual void tellNotice(Name notice, EntityBits entity, bool ofComposition) = 0;
};

template <class> class BasicTweenEngine : public TweenWriter {
public:
    BasicTweenEngine(Reporter& errors, const TimeSpans& spans, PropertyList& properties, int indexBits,
                     NoticeListener& listener)
        : TweenWriter{errors, spans, properties, indexBits}, listener_{listener} {}
    BasicTweenEngine(const BasicTweenEngine&) = delete;
    BasicTweenEngine& operator=(const BasicTweenEngine&) = delete;

    /// What a closure has captured may use a handle as it dies, and then finds it expired.
    ~BasicTweenEngine() { store.slots.clear(); }

    TweenBuilder builder{*this};

    TweenHandle handle(TweenId id) { return {this, id}; }
    TweenHandle handleOf(TweenNode node) { return handle(store.idOf(node)); }

    TweenHandle refuse(std::string_view call, std::string_view problem) {
        reporter.report(std::string{call}.append(": ").append(problem));
        return handle(refusedTween);
    }

    /// False, with an error, inside a curve, a setter or a lerp: a change would move what is being stepped.
    bool mayChange() {
        reporter.checkRegistry();
        return !stepping_ ||
               reporter.report("tweens were changed from inside a curve, setter or lerp, which is refused");
    }

    /// Null unless the value type is declared.
    TweenComponents* componentsOf(TypeId valueType) const {
        for (const auto& each : components) {
            if (each->type == valueType) return each.get();
        }
        return nullptr;
    }

    /// The tweens and components that have not ended.
    std::size_t size() const {
        std::size_t count = store.live;
        for (const auto& each : components) count += each->size();
        return count;
    }

    /// A group whose members start `step` apart.
    TweenHandle group(const char* call, std::span<const TweenHandle> members, Time step) {
        if (!mayChange()) return handle(refusedTween);
        if (step < Time{}) return refuse(call, step.valid() ? "the step is negative" : "the step is NaN or infinite");
        bool anyLive = false, allCancelled = !members.empty();
        for (const TweenHandle& member : members) {
            if (!joinable(member, noNode)) return refuse(call, cannotJoin);
            anyLive |= store.liveNode(member.id_) != noNode;
            allCancelled &= store.storedState(member.id_) == TweenState::Cancelled;
        }
        if (allCancelled) return handle(refusedTween);
        const TweenNode made = store.add(TweenKind::Group);
        FineTime leadIn = 0;
        for (const TweenHandle& member : members) {
            const TweenNode node = store.liveNode(member.id_);
            store.extra(made).anyCompleted |= store.storedState(member.id_) == TweenState::Completed;
            if (const TweenNode whole = node != noNode ? tree.wholeChain(node) : noNode;
                whole != noNode && tree.parentOf(whole) != made) {
                tree.attach(made, whole);
                if (leadIn != 0) tree.postpone(whole, store.extra(whole).leadIn = leadIn);
            }
            leadIn = std::min<FineTime>(leadIn + fineTime(step), longestFineTime / 2);
        }
        if (!anyLive) tree.attach(made, builder.gap({}));
        return handleOf(made);
    }

    TweenHandle sequence(std::vector<TweenFactory> factories) {
        if (!mayChange()) return handle(refusedTween);
        for (const TweenFactory& factory : factories) {
            if (!factory) return refuse("tweens.sequence", "a factory is empty");
        }
        if (factories.empty()) return handleOf(builder.gap({}));
        const Pass pass{reporter};
        const TweenNode node = store.add(TweenKind::Sequence);
        store.extra(node).factories = std::make_shared<const std::vector<TweenFactory>>(std::move(factories));
        store.extra(node).nesting = nesting_;
        if (nesting_ != 0) store.touched.push_back(node);
        makeStep(node, {});
        return handleOf(node);
    }

    TweenHandle then(TweenNode node, const TweenHandle& next) {
        const TweenHandle before = handleOf(node);
        if (!joinable(next, node)) {
            refuse("then", cannotJoin);
        } else if (goesBothWays(node)) {
            refuse("then", "the tween plays backward, or is in a composition that loops back; add to it before that");
        } else if (const TweenNode added = store.liveNode(next.id_); added != noNode) {
            const TweenNode chain = tree.chainFor(node);
            tree.attach(chain, tree.wholeChain(added));
            return handleOf(chain);
        } else if (store.storedState(next.id_) == TweenState::Cancelled) {
            cancel(node, {});
        }
        return before;
    }

    /// For outside the moves of an update. A group that loops may then start its next pass, which writes values.
    void cancel(TweenNode node, const Leftover& leftover) {
        if (!tree.reverser) return tree.cancel(node, leftover);
        const Pass pass{reporter};
        routes.refresh();
        stepping_ = true;
        tree.cancel(node, leftover);
        offsets.putBack();
        stepping_ = false;
    }

    /// Cancels an entity's tweens, but leaves its components. It calls no handler.
    void cancelAll(EntityBits entity) {
        if (stepping_) return;
        // One cancel can take others out of the entity's list, so the list is read first.
        for (TweenNode node = store.newest(entity); node != noNode; node = store.slots[node].older) {
            if (store.motion(node).entity == entity) doomed_.push_back(node);
        }
        for (const TweenNode node : doomed_) {
            if (store.running(node)) cancel(node, {});
        }
        doomed_.clear();
        offsets.endOfComponents(entity, noChannel);
    }

    /// The same for every tween, with an entity or without.
    void cancelAll() {
        for (TweenNode node = 0; node < store.slots.size(); ++node) {
            if (store.running(node)) store.retire(node, TweenState::Cancelled);
        }
        for (TweenOffset& offset : store.offsets) store.endOffset(offset);
    }

    /// Runs `start`, which gives tweens time outside an update, and then all that follows from it, handlers too.
    template <class Start> void playNow(Start start) {
        const Pass pass{reporter};
        routes.refresh();
        stepping_ = true;
        start(stepper_);
        settle();
        callOut();
    }

    void restore(const TweenRecords& saved) {
        if (saved.channels != store.channels) routes.invalidate();
        offsets.unlinkAll();
        stepping_ = true; // closures die on the way
        store.restore(saved);
        stepping_ = false;
        offsets.linkAll();
        events.clear();
        tree.turns.clear();
        dueValues.clear();
        if (saved.modules.makeReverser && !tree.reverser) tree.reverser = saved.modules.makeReverser(*this);
    }

    /// One update, under a `Pass`. Components move first, so that the tweens kept here win over them.
    void update() {
        events.beginUpdate();
        store.expire();
        if (!store.calls.empty() || !store.touched.empty())
            callOut(); // what a cancel has made due since the last update
        routes.refresh();
        stepping_ = true;
        movedPlaces = 0;
        offsets.removeAll();
        if (stepper_.readStarts()) {
            for (const auto& each : components) each->readStarts();
            stepper_.showDelayed();
        }
        for (const auto& each : components) each->step();
        stepper_.takeTurns(0);
        blockStepper_.stepAll();
        movedPlaces = SIZE_MAX;
        stepper_.settle();
        offsets.applyAll();
        for (const auto& each : components) each->removeEnded();
        stepping_ = false;
        callOut();
        offsets.tidy();
        store.tidy();
    }

private:
    static constexpr const char* cannotJoin = "the tween is already in a group or a sequence, would hold itself, plays "
                                              "backward or rests, or belongs to another registry";

    /// True also of a tween that has ended, which joins nothing.
    bool joinable(const TweenHandle& handle, TweenNode parent) {
        if (handle.engine_ != this) return handle.engine_ == nullptr;
        if (store.liveNode(handle.id_) == noNode) return true;
        const TweenNode node = tree.wholeChain(store.liveNode(handle.id_));
        return tree.parentOf(node) == noNode && !store.rests(node) && !store.has(node, TweenFlags::backward) &&
               !tree.holds(node, parent);
    }

    /// Whether what `then` adds to a node might be played backward at once.
    bool goesBothWays(TweenNode node) {
        if (!store.has(node, TweenFlags::reversible)) return false;
        for (TweenNode at = tree.parentOf(node); at != noNode && store.has(at, TweenFlags::reversible);
             at = tree.parentOf(at)) {
            if (goesBack(store.extra(at).loop, 1)) return true;
        }
        return store.extra(node).rewinding;
    }

    /// Closes some moves outside those of an update.
    void settle() {
        stepping_ = true;
        stepper_.settle();
        offsets.putBack();
        for (const auto& each : components) each->removeEnded();
        stepping_ = false;
    }

    /// Runs what is due, in the order in which it happened. What the handlers make due joins the same round.
    void callOut() {
        if (std::exchange(callingOut_, true)) return;
        for (deliverValues(); !store.calls.empty(); deliverValues()) {
            std::pop_heap(store.calls.begin(), store.calls.end());
            const TweenCall call = store.calls.back();
            store.calls.pop_back();
            if (call.kind != TweenCall::Kind::NextStep) {
                if (store.slots[call.node].state != TweenState::Cancelled)
                    tell(call.node, call.kind == TweenCall::Kind::Rewound);
            } else if (store.running(call.node)) {
                nesting_ = store.extra(call.node).nesting + 1;
                makeStep(call.node, call.leftover);
                nesting_ = 0;
            }
            if (tree.turns.empty()) continue;
            routes.refresh();
            settle();
        }
        for (const TweenNode node : store.touched) {
            store.extra(node).touched = false;
            store.extra(node).nesting = 0;
        }
        store.touched.clear();
        store.callOrder = 0;
        if (tree.reverser) tree.reverser->closeUpdate();
        callingOut_ = false;
    }

    void tell(TweenNode node, bool rewound) {
        const TweenExtra& told = store.extra(node);
        const BasicTweenEvent<EntityBits> event{told.entity, store.idOf(node), rewound ? Name{} : told.notice, rewound};
        const TweenHandlers handlers = rewound ? told.onRewind : told.onComplete; // they may add to the list
        events.record(event);
        if (handlers) callAll(*handlers);
        if (!event.notice.empty()) listener_.tellNotice(event.notice, event.entity, !store.isSingle(node));
    }

    /// Each runs even if one before it throws.
    void callAll(const TweenHandler& newest) {
        if (newest.earlier) callAll(*newest.earlier);
        reporter.guard(newest.call);
    }

    void deliverValues() {
        while (deliveredValues < dueValues.size()) {
            const DueValue due = dueValues[deliveredValues++];
            if (store.slots[due.node].state == TweenState::Cancelled) continue;
            const TweenShape& shape = *store.findShape(due.node);
            reporter.guard([&] { shape.ends.deliver(due.pose.parts, due.pose.swapped, shape.onValue.get()); });
        }
        dueValues.clear();
        deliveredValues = 0;
    }

    /// Runs a sequence's next factory, and starts what it made. One that throws is a step that takes no time.
    void makeStep(TweenNode node, Leftover leftover) {
        const std::size_t index = store.extra(node).nextStep++;
        TweenHandle made;
        if (const auto* factories = store.extra(node).factories.get())
            reporter.guard([&] { made = (*factories)[index](); });
        const bool fits = joinable(made, node);
        const TweenNode live = fits ? store.liveNode(made.id_) : noNode;
        if (!store.running(node))
            return live != noNode ? cancel(live, {}) : void(); // the factory cancelled its sequence
        if (!fits || store.storedState(made.id_) == TweenState::Cancelled) {
            cancel(node, leftover.nominal ? Leftover{} : leftover);
            if (!fits) refuse("tweens.sequence", cannotJoin);
            return;
        }
        if (store.extra(node).nesting >=
            maxLaps) { // it repeats by making itself again: the rest is for the next update
            store.clear(node, TweenFlags::finishing);
            leftover = {};
        }
        const TweenNode step = live != noNode ? tree.wholeChain(live) : builder.gap({});
        tree.attach(node, step);
        if (store.extra(node).delay != 0) tree.postpone(step, std::exchange(store.extra(node).delay, 0));
        if (!store.has(node, TweenFlags::queued)) tree.wake(step, leftover);
    }

    NoticeListener& listener_;
    TweenStepper stepper_{*this};
    BlockStepper blockStepper_{*this, stepper_};
    std::vector<TweenNode> doomed_;
    std::uint32_t nesting_ = 0; ///< For the sequences that the running factory makes.
    bool stepping_ = false, callingOut_ = false;
};

} // namespace kineo::detail
