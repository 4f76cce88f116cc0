// Makes chains, groups and sequences.
#pragma once

#include <kineo/tween/detail/builder.hpp>
#include <kineo/tween/detail/scheduler.hpp>
#include <kineo/tween/handle.hpp>

#include <span>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

template <class> class Engine;

/// What a node and its members are made of.
struct Contents {
    bool spring{}, sequence{}, takesTime{}, paused{}, lostMember{};

    explicit Contents(Node& root) {
        root.forEach([&](const Node& node) {
            spring |= node.kind == Springing;
            sequence |= node.kind == Sequence;
            takesTime |= node.length != 0 || (&node != &root && (node.delay | node.leadIn) != 0);
            paused |= node.paused;
            lostMember |= node.lostMember;
        });
    }

    /// Why it cannot be laid out as a reel, or null. If it only plays `forward`, it needs none.
    const char* fault(bool forward = false) const {
        if (sequence && !forward)
            return "a sequence of factories only plays forward; make a chain with then(), and keep() it";
        if (spring && !forward) return "a spring only plays forward; call tweens.spring with another target";
        return lostMember ? "the composition has dropped a member that ended; call keep() when you make it" : nullptr;
    }
};

template <class Lazy> struct Composer {
    static constexpr auto tooDeep = "compositions may lie at most 1000 deep inside one another";

    Engine<Lazy>& engine;
    Turns<Lazy>& turns = engine.scheduler.turns;
    Builder<Lazy>& builder = engine.builder;
    int nesting = 0; ///< For the sequences that the running factory makes.

    /// A group whose members start `step` apart. This and the next return null if they are refused.
    Node* group(std::span<const TweenHandle> members, Time step) {
        const char* const call = step == Time{} ? "tweens.parallel" : "tweens.stagger";
        if (step < Time{})
            return builder.refuse(call, step.valid() ? "the step is negative" : "the step is NaN or infinite");
        bool allCancelled = !members.empty(), anyCompleted = false;
        for (const TweenHandle& member : members) {
            if (const char* fault = joinFault(member, nullptr, 1)) return builder.refuse(call, fault);
            allCancelled &= member.state() == TweenState::Cancelled;
            anyCompleted |= member.state() == TweenState::Completed;
        }
        if (allCancelled) return nullptr;
        Node& made = engine.nodes.add(Group, Moving);
        made.lostMember = anyCompleted;
        FineTime leadIn = 0;
        for (const TweenHandle& member : members) {
            if (Node* node = wholeOf(member); node && !node->parent) {
                attach(made, *node);
                if (leadIn != 0) turns.postpone(*node, node->leadIn = leadIn);
            }
            leadIn = lesser(leadIn + fineTime(step), forever / 2);
        }
        if (!made.first) attach(made, gap());
        return &made;
    }

    Node* sequence(std::vector<TweenFactory> factories) {
        for (const TweenFactory& factory : factories) {
            if (!factory) return builder.refuse("tweens.sequence", "a factory is empty");
        }
        Node& node = engine.nodes.add(Sequence, Moving);
        node.edit().factories = share(std::move(factories));
        turns.roundOf(node).nesting = nesting;
        makeStep(node, {});
        return &node;
    }

    /// Returns the whole chain.
    Node& then(Node& node, const TweenHandle& next) {
        const Pass pass{engine.context};
        Node* const added = wholeOf(next);
        const bool fits = !added || !node.clocked || !Contents{*added}.fault();
        const bool open = fits && isOpen(node);
        if (added && !open && isOpen(*added) && !node.parent && !added->parent && node.untouched() &&
            added->untouched() && added->speed == 1 && node.height() < deepestNesting)
            return prepend(node, *added);
        Node* const chain = open ? &node : &node.wholeChain() != &node ? node.parent : nullptr;
        const char* fault = joinFault(next, &node, (chain ? chain : &node)->depth() + 1);
        if (!chain && node.depth() + node.height() >= deepestNesting) fault = tooDeep;
        if (!fits && !node.runsByItself())
            fault = "a sequence or a spring cannot join what is kept or repeated already";
        for (Node* at = &node; at; at = at->parent) {
            if (at->backward || (at != &node && goesBack(at->loop, 1)))
                fault = "the tween plays backward, or is in a composition that loops back; add to it before that";
        }
        if (fault) builder.refuse("then", fault);
        if (!fault && next.state() == TweenState::Cancelled) engine.cancel(node);
        return fault || !added ? node : attach(chain ? *chain : wrap(node), *added);
    }

    /// Runs a sequence's next factory, and starts what it made. One that throws is a step that takes no time.
    void makeStep(Node& node, Moment at) {
        if (!node.live() || node.kind != Sequence || node.first) return;
        const int depth = turns.roundOf(node).nesting, outer = std::exchange(nesting, depth + 1);
        TweenHandle made;
        if (node.hasStepsLeft())
            engine.context.guard([&] { made = (*node.extra->factories)[node.edit().nextStep++](); });
        nesting = outer;
        const char* const fault = joinFault(made, &node, node.depth() + 1);
        Node* member = fault ? nullptr : wholeOf(made);
        if (!node.live()) return member ? engine.cancel(*member) : void(); // the factory has cancelled it
        if (fault) builder.refuse("tweens.sequence", fault);
        if (fault || made.state() == TweenState::Cancelled) return engine.cancel(node, at);

        // A sequence that makes itself again as its last step would nest without end. So a deep one that has nothing
        // else left to do gives way to the sequence around it.
        const bool spent = node.depth() > 32 && node.parent->kind == Sequence && !node.hasStepsLeft() &&
                           !node.heard() && !node.stays && node.speed == 1;
        Node& holder = spent ? *node.leave() : node;
        if (spent) turns.retire(node, Completed);
        if (depth >= maxLaps) holder.finishing = false, at = {}; // the rest is for the next update
        if (!member) member = &gap();
        attach(holder, *member, true);
        turns.postpone(*member, std::exchange(holder.delay, 0));
        if (holder.inTurn()) engine.edit([&] { turns.start(*member, at); });
    }

    /// Lets a node play again. A composition becomes clocked if it can, and is then paused as a whole or not at all.
    void makeStay(Node& root) {
        const Contents contents{root};
        if (root.single() || root.clocked || contents.fault()) return turns.update(root);
        turns.loosen(root);
        if (root.inTurn()) root.phase = Opening;
        turns.update(root, [&](Node& node) { node.clocked = true, node.paused = contents.paused; });
    }

    /// Makes a node jump to its end when its turn comes. An endless loop goes to the end of its pass.
    void markFinishing(Node& root) {
        turns.loosen(root);
        turns.update(root, [](Node& node) {
            node.paused = false;
            node.finishing = true;
            if (node.passes == 0 && !node.backward) node.passes = passesUpTo(node.place);
        });
    }

    Node& gap() { return *builder.add("", {}, {}, {}, Plain, {}); }

    /// What joins a composition when a handle is given: all of its chain. Null if it has ended.
    Node* wholeOf(const TweenHandle& handle) const {
        Node* const node = engine.controls.owns(handle) ? engine.nodes.find(handle.id()) : nullptr;
        return node && node->live() ? &node->wholeChain() : nullptr;
    }

    /// Why a tween cannot join `parent`, where `depth` compositions would lie around it, or null.
    const char* joinFault(const TweenHandle& handle, const Node* parent, int depth) const {
        const Node* const node = wholeOf(handle);
        if (node ? node->parent || node->phase == Resting || node->backward || node->holds(parent)
                 : !engine.controls.owns(handle) && handle != TweenHandle{})
            return "the tween is already in a group or a sequence, would hold itself, plays backward or rests, or "
                   "belongs to another registry";
        return node && depth + node->height() > deepestNesting ? tooDeep : nullptr;
    }

    /// A chain with a handler, a notice or a loop is closed, so that those stay where they were written.
    static bool isOpen(const Node& node) { return node.kind == Chain && !node.heard() && node.loop == None; }

    /// A chain that grows at its start stays flat.
    Node& prepend(Node& node, Node& chain) {
        Node& second = *chain.first;
        turns.loosen(second);
        turns.update(second, [](Node& member) {
            if (member.inTurn()) member.phase = Waiting;
        });
        node.join(chain, &second);
        if (node.entity != Entity{}) chain.entity = node.entity;
        if (node.hasClock()) chain.group = node.group;
        turns.update(node);
        return chain;
    }

    /// Puts a new chain in a node's place, with the node as its first member.
    Node& wrap(Node& node) {
        Node& chain = engine.nodes.add(Chain, Moving);
        if (node.parent) {
            turns.loosen(node);
            chain.leadIn = std::exchange(node.leadIn, 0);
            attach(*node.leave(), chain);
            chain.phase = node.inTurn() ? Moving : node.phase;
        }
        return attach(chain, node);
    }

    /// Adds a last member, which takes on the holder's speed and pause. It `waits` if its turn has not come. Returns
    /// the holder.
    Node& attach(Node& holder, Node& member, bool waits = false) {
        builder.split(member);
        waits |= holder.phase == Waiting || (holder.kind == Chain && holder.first);
        engine.scheduler.loosen(holder);
        if (waits || holder.clocked) turns.loosen(member);
        member.join(holder);
        member.lead();
        turns.update(member, [&](Node& node) {
            node.paused = holder.paused || (node.paused && !holder.clocked);
            node.clocked |= holder.clocked;
            if (waits && node.inTurn()) node.phase = Waiting;
        });
        if (holder.finishing) markFinishing(member);
        return holder;
    }
};

} // namespace kineo::detail::tweening
