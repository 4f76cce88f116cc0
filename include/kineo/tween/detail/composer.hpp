// Makes chains, groups and sequences.
#pragma once

#include <kineo/tween/detail/tree.hpp>
#include <kineo/tween/handle.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// What a node and its members are made of.
struct Contents {
    bool spring = false, sequence = false, dropped = false, paused = false, takesTime = false;

    /// Whether it can be laid out as a reel.
    bool fixed() const { return !spring && !sequence && !dropped; }
};

template <class Engine> class Composer {
public:
    explicit Composer(Engine& engine) : engine_{engine}, tree_{engine.tree}, turns_{engine.scheduler.turns} {}

    /// A group whose members start `step` apart. This and the next return `none` if they are refused.
    Index group(const char* call, std::span<const TweenHandle> members, Time step) {
        if (step < Time{}) return engine_.refuse(call, step.valid() ? "the step is negative" : "the step is NaN or infinite");
        bool allCancelled = !members.empty(), anyCompleted = false;
        for (const TweenHandle& member : members) {
            if (const char* fault = joinFault(member, none, 1)) return engine_.refuse(call, fault);
            allCancelled = allCancelled && member.state() == TweenState::Cancelled;
            anyCompleted = anyCompleted || member.state() == TweenState::Completed;
        }
        if (allCancelled) return none;
        const Index made = add(Kind::Group);
        tree_[made].set(Dropped, anyCompleted);
        FineTime leadIn = 0;
        for (const TweenHandle& member : members) {
            if (const Index node = wholeOf(member); node != none && tree_[node].parent != made) {
                attach(made, node);
                if (leadIn != 0) postpone(node, tree_.extra(node).leadIn = leadIn);
            }
            leadIn = std::min<FineTime>(leadIn + fineTime(step), forever / 2);
        }
        if (tree_.peek(made).first == none) attach(made, gap());
        return made;
    }

    Index sequence(std::vector<TweenFactory> factories) {
        for (const TweenFactory& factory : factories) {
            if (!factory) return engine_.refuse("tweens.sequence", "a factory is empty");
        }
        if (factories.empty()) return gap();
        const Index node = add(Kind::Sequence);
        tree_.extra(node).factories = std::make_shared<const std::vector<TweenFactory>>(std::move(factories));
        turns_.roundOf(node).nesting = nesting_;
        makeStep(node, {});
        return node;
    }

    /// Returns the whole chain.
    Index then(Index node, const TweenHandle& next) {
        const Index added = wholeOf(next), parent = tree_[node].parent;
        const bool fits = added == none || !tree_[node].is(Clocked) || contentsOf(added).fixed();
        // A chain with a handler, a notice or a loop is closed, so that those stay where they were written.
        const Extra& extra = tree_.peek(node);
        const bool open = tree_[node].kind == Kind::Chain && fits && !extra.onComplete && !extra.onRewind &&
                          extra.notice.empty() && tree_[node].loop == LoopMode::None;
        const bool inChain = parent != none && tree_[parent].kind == Kind::Chain;
        const char* fault = joinFault(next, node, tree_.depth(node) + (open || !inChain ? 1 : 0));
        if (!open && !inChain && tree_.depth(node) + tree_.height(node) >= deepestNesting) fault = tooDeep;
        if (!fits && tree_.clockedRoot(node) != node) fault = "a sequence or a spring cannot join what is kept or repeated already";
        for (Index at = node; at != none; at = tree_[at].parent) {
            if (tree_[at].is(Backward) || (at != node && goesBack(tree_[at].loop, 1)))
                fault = "the tween plays backward, or is in a composition that loops back; add to it before that";
        }
        if (fault) return engine_.refuse("then", fault), node;
        if (added == none && next.state() == TweenState::Cancelled) engine_.cancel(node, {}, false);
        if (added == none) return node;
        const Index chain = open ? node : inChain ? parent : wrap(node);
        attach(chain, added);
        return chain;
    }

    /// Runs a sequence's next factory, and starts what it made. One that throws is a step that takes no time.
    void makeStep(Index node, Moment at) {
        if (!tree_[node].live() || tree_[node].kind != Kind::Sequence || tree_.peek(node).first != none) return;
        const std::size_t step = tree_.extra(node).nextStep++;
        const int nesting = turns_.roundOf(node).nesting, outer = std::exchange(nesting_, nesting + 1);
        TweenHandle made;
        if (const auto* factories = tree_.peek(node).factories.get(); factories && step < factories->size())
            engine_.context.guard([&] { made = (*factories)[step](); });
        nesting_ = outer;
        const Index holder = tree_[node].live() && tree_.depth(node) > 32 ? holderOfLastStep(node) : node;
        const char* const fault = joinFault(made, node, tree_.depth(holder) + 1);
        Index member = fault ? none : wholeOf(made);
        if (!tree_[node].live()) return member != none ? engine_.cancel(member, {}, false) : void(); // the factory did it
        if (fault) engine_.refuse("tweens.sequence", fault);
        if (fault || made.state() == TweenState::Cancelled) return engine_.cancel(node, at, false);

        if (member == none) member = gap();
        if (holder != node) {
            tree_.unlink(node);
            turns_.retire(node, Phase::Completed);
        }
        if (nesting >= maxLaps) { // it repeats by making itself again: the rest is for the next update
            tree_[holder].set(Finishing, false);
            at = {};
        }
        turns_.hold(member);
        attach(holder, member);
        postpone(member, std::exchange(tree_.extra(holder).delay, 0));
        if (tree_[holder].inTurn()) engine_.edit([&] { turns_.start(member, at); });
    }

    Contents contentsOf(Index root) const {
        Contents contents;
        tree_.forEach(root, [&](Index index) {
            const Node& node = tree_[index];
            contents.spring |= node.kind == Kind::Spring;
            contents.sequence |= node.kind == Kind::Sequence;
            contents.dropped |= node.is(Dropped);
            contents.paused |= node.is(Paused);
            contents.takesTime |= node.length != 0 || (index != root && (tree_.peek(index).delay | tree_.peek(index).leadIn) != 0);
        });
        return contents;
    }

    /// Lets a node play again. A composition becomes clocked if it can, and is then paused as a whole or not at all.
    void makeStay(Index root) {
        const Contents contents = contentsOf(root);
        if (tree_[root].single() || tree_[root].is(Clocked) || !contents.fixed()) return turns_.update(root);
        turns_.loosenAll(root);
        if (tree_[root].inTurn()) tree_[root].phase = Phase::Opening;
        turns_.update(root, [&](Node& node) {
            node.set(Clocked);
            node.set(Paused, contents.paused);
        });
    }

    /// Makes a node jump to its end when its turn comes. An endless loop goes to the end of its pass.
    void markFinishing(Index root) {
        turns_.loosenAll(root);
        turns_.update(root, [](Node& node) {
            node.set(Paused, false);
            node.set(Finishing);
            if (node.passes == 0 && !node.is(Backward))
                node.passes = static_cast<std::uint32_t>((node.place.pass = std::min<std::int64_t>(node.place.pass, INT32_MAX - 1)) + 1);
        });
    }

private:
    static constexpr const char* tooDeep = "compositions may lie at most 1000 deep inside one another";

    Index gap() { return engine_.builder.delay({}, {}); }

    Index add(Kind kind) {
        const Index node = tree_.add(kind);
        tree_.extra(node);
        return node;
    }

    /// What joins a composition when a handle is given: all of its chain. `none` if it has ended.
    Index wholeOf(const TweenHandle& handle) const {
        const Index node = engine_.owns(handle) ? tree_.findLive(handle.id()) : none;
        return node == none ? none : tree_.wholeChain(node);
    }

    /// Why a tween cannot join `parent`, where `depth` compositions would lie around it, or null.
    const char* joinFault(const TweenHandle& handle, Index parent, int depth) const {
        const Index node = wholeOf(handle);
        if (node == none && (engine_.owns(handle) || handle == TweenHandle{})) return nullptr;
        if (node == none || tree_[node].parent != none || tree_[node].phase == Phase::Resting || tree_[node].is(Backward) ||
            tree_.holds(node, parent))
            return "the tween is already in a group or a sequence, would hold itself, plays backward or rests, or "
                   "belongs to another registry";
        return depth + tree_.height(node) > deepestNesting ? tooDeep : nullptr;
    }

    /// A sequence that makes itself again as its last step would nest without end. So one that has nothing else left to
    /// do gives way to the sequence around it. Returns whichever takes the step.
    Index holderOfLastStep(Index index) const {
        const Node& node = tree_[index];
        const Extra& extra = tree_.peek(index);
        const bool spent = extra.factories && extra.nextStep >= extra.factories->size() && !extra.onComplete &&
                           extra.notice.empty() && !node.is(Stays) && node.speed == 1;
        return spent && tree_[node.parent].kind == Kind::Sequence ? node.parent : index;
    }

    /// Puts a new chain in a node's place, with the node as its first member.
    Index wrap(Index node) {
        const Index chain = add(Kind::Chain);
        if (tree_[node].parent != none) {
            turns_.loosenAll(node);
            const Index parent = tree_.unlink(node);
            tree_[chain].phase = tree_[node].inTurn() ? Phase::Moving : tree_[node].phase;
            tree_.extra(chain).leadIn = tree_.peek(node).leadIn;
            if (tree_.peek(node).leadIn != 0) tree_.extra(node).leadIn = 0;
            attach(parent, chain);
        }
        attach(chain, node);
        return chain;
    }

    /// Adds a last member, which takes on the parent's speed and pause, and waits if its turn has not come.
    void attach(Index parent, Index member) {
        engine_.builder.split(member);
        const Node& holder = tree_[parent];
        const bool waits = holder.phase == Phase::Waiting || (holder.kind == Kind::Chain && tree_.peek(parent).first != none);
        if (holder.is(Clocked)) engine_.scheduler.reels.loosen(tree_.clockedRoot(parent));
        if (waits || holder.is(Clocked)) turns_.loosenAll(member);
        const int shared = holder.flags & (Paused | Clocked);
        tree_.link(parent, member);
        tree_.follow(member);
        turns_.update(member, [&](Node& node) {
            node.set(Paused, node.is(Paused) && (shared & Clocked) == 0);
            node.set(shared);
            if (waits && node.inTurn()) node.phase = Phase::Waiting;
        });
        if (holder.is(Finishing)) markFinishing(member);
    }

    void postpone(Index node, FineTime wait) {
        if (wait != 0) turns_.loosenAll(node);
        turns_.postpone(node, wait);
    }

    Engine& engine_;
    decltype(Engine::tree)& tree_;
    decltype(Engine::scheduler.turns)& turns_;
    int nesting_ = 0; ///< For the sequences that the running factory makes.
};

} // namespace kineo::detail::tweening
