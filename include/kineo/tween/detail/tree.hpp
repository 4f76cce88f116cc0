// Chains, groups and sequences: who waits for whom, and what follows when a member ends. Nothing here recurses, so they
// may nest to any depth.
#pragma once

#include <kineo/tween/detail/store.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace kineo::detail {

template <class = void> class BasicTweenTree {
public:
    /// A single tween whose turn has come, and the time that it has to spend.
    struct Turn {
        TweenNode node;
        FineTime leftover;
    };

    /// A group's active members are all of them; a chain's or a sequence's is the first.
    enum class Reach { All, Active };

    explicit BasicTweenTree(TweenStore& store) : store_{store} {}

    /// For the stepper to take.
    std::vector<Turn> turns;

    /// Visits a node and its members, each before its own. `visit` must not start another walk.
    template <class Visit> void walk(TweenNode root, Reach reach, Visit visit) {
        for (stack_.push_back(root); !stack_.empty();) {
            const TweenNode node = stack_.back();
            stack_.pop_back();
            visit(node);
            if (kind(node) == TweenKind::Single) continue;
            const bool all = reach == Reach::All || kind(node) == TweenKind::Group;
            for (TweenNode at = all ? extra(node).last : extra(node).first; at != noNode; at = extra(at).previous) {
                stack_.push_back(at);
            }
        }
    }

    TweenNode parentOf(TweenNode node) {
        const TweenExtra* found = store_.findExtra(node);
        return found ? found->parent : noNode;
    }

    /// A tween that is in a chain stands for all of it.
    TweenNode wholeChain(TweenNode node) {
        while (parentOf(node) != noNode && kind(parentOf(node)) == TweenKind::Chain) node = parentOf(node);
        return node;
    }

    /// Whether `node`, which has no parent, can join `parent` without holding itself.
    bool canJoin(TweenNode node, TweenNode parent) {
        if (parentOf(node) != noNode || node == parent) return false;
        while (kind(node) != TweenKind::Single && parent != noNode && parent != node) parent = parentOf(parent);
        return parent != node;
    }

    /// The chain that `then` adds to. One with an `onComplete` is closed, so that the handler runs where it was
    /// written.
    TweenNode chainFor(TweenNode node) {
        if (kind(node) == TweenKind::Chain && !extra(node).onComplete) return node;
        const TweenNode parent = parentOf(node);
        if (parent != noNode && kind(parent) == TweenKind::Chain) return parent;
        const TweenNode chain = store_.add(TweenKind::Chain);
        store_.flags(chain) = store_.flags(node) & TweenFlags::queued;
        if (parent != noNode) {
            detach(node);
            attach(parent, chain);
        }
        attach(chain, node);
        return chain;
    }

    /// Adds a last member, which takes on the parent's speed and pause, and waits if it is not active.
    void attach(TweenNode parent, TweenNode node) {
        const TweenNode previous = std::exchange(extra(parent).last, node);
        extra(node).parent = parent;
        extra(node).previous = previous;
        (previous == noNode ? extra(parent).first : extra(previous).next) = node;
        if (extra(parent).pace != 1) spreadPace(node);
        if (store_.has(parent, TweenFlags::paused)) pause(node);
        if (store_.has(parent, TweenFlags::finishing)) markFinishing(node);
        if (store_.has(parent, TweenFlags::queued) || (previous != noNode && kind(parent) == TweenKind::Chain)) {
            walk(node, Reach::Active, [&](TweenNode member) { store_.flags(member) |= TweenFlags::queued; });
        }
    }

    /// Starts a node's turn.
    void wake(TweenNode root, FineTime leftover) {
        walk(root, Reach::Active, [&](TweenNode node) {
            store_.clear(node, TweenFlags::queued);
            if (kind(node) != TweenKind::Single) return;
            if (leftover != noTime || store_.has(node, TweenFlags::finishing)) {
                turns.push_back({node, leftover});
            } else {
                reopen(node);
            }
        });
    }

    void pause(TweenNode root) {
        walk(root, Reach::All, [&](TweenNode node) { store_.flags(node) |= TweenFlags::paused; });
    }

    void resume(TweenNode root) {
        walk(root, Reach::All, [&](TweenNode node) {
            if (store_.has(node, TweenFlags::paused)) reopen(node);
            store_.clear(node, TweenFlags::paused);
        });
    }

    void markFinishing(TweenNode root) {
        walk(root, Reach::All, [&](TweenNode node) {
            store_.clear(node, TweenFlags::paused);
            store_.flags(node) |= TweenFlags::finishing;
        });
    }

    void setSpeed(TweenNode node, float speed) {
        extra(node).speed = speed;
        spreadPace(node);
    }

    /// `leftover` is the part of this update that came after the end.
    void complete(TweenNode node, FineTime leftover) {
        while (node != noNode) {
            const bool wasActive = extra(node).previous == noNode;
            const TweenNode parent = detach(node);
            if (extra(node).onComplete) call({.leftover = leftover, .node = node, .completion = true});
            store_.retire(node, TweenState::Completed);
            node = parent != noNode && goOn(parent, wasActive, leftover) ? parent : noNode;
        }
    }

    void cancel(TweenNode node, FineTime leftover) {
        for (;;) {
            while (parentOf(node) != noNode && kind(parentOf(node)) != TweenKind::Group) node = parentOf(node);
            const TweenNode group = detach(node);
            walk(node, Reach::All, [&](TweenNode member) { store_.retire(member, TweenState::Cancelled); });
            if (group == noNode || extra(group).first != noNode) return;
            if (extra(group).anyCompleted) return complete(group, leastLeftover(group, leftover));
            node = group;
        }
    }

private:
    TweenKind kind(TweenNode node) const { return store_.slots[node].kind; }
    TweenExtra& extra(TweenNode node) { return store_.extra(node); }

    /// Returns the parent.
    TweenNode detach(TweenNode node) {
        if (parentOf(node) == noNode) return noNode;
        const TweenNode parent = std::exchange(extra(node).parent, noNode);
        const TweenNode previous = std::exchange(extra(node).previous, noNode);
        const TweenNode next = std::exchange(extra(node).next, noNode);
        (previous == noNode ? extra(parent).first : extra(previous).next) = next;
        (next == noNode ? extra(parent).last : extra(next).previous) = previous;
        return parent;
    }

    /// Moves a composition on after a member has completed. Returns whether it is over, with `leftover` then its own.
    bool goOn(TweenNode parent, bool wasActive, FineTime& leftover) {
        TweenExtra& held = extra(parent);
        if (kind(parent) == TweenKind::Group) {
            held.anyCompleted = true;
            leftover = leastLeftover(parent, leftover);
        } else if (kind(parent) == TweenKind::Sequence && held.pass < held.factories->size()) {
            call({.leftover = leftover, .node = parent});
            return false;
        } else if (held.first != noNode && wasActive && (held.flags & TweenFlags::queued) == 0) {
            wake(held.first, leftover);
        }
        return held.first == noNode;
    }

    /// A group ends with the member that ended last, which need not be the one that was stepped last.
    FineTime leastLeftover(TweenNode group, FineTime leftover) {
        FineTime& least = extra(group).leftover;
        if (least == longestFineTime) store_.touched.push_back(group);
        return least = std::min<FineTime>(least, leftover);
    }

    void spreadPace(TweenNode root) {
        walk(root, Reach::All, [&](TweenNode node) {
            constexpr float fastest = 32767;
            const float outer = parentOf(node) == noNode ? 1 : extra(parentOf(node)).pace;
            extra(node).pace = std::min<float>(extra(node).speed * outer, fastest);
            if (kind(node) != TweenKind::Single) return;
            TweenMotion motion = store_.motion(node);
            motion.rate = rateOf(extra(node).pace);
            store_.setMotion(node, motion);
        });
    }

    void reopen(TweenNode node) {
        if (store_.has(node, TweenFlags::unbegun)) store_.opening.push_back(node);
    }

    void call(TweenCall due) {
        due.order = store_.callOrder++;
        store_.calls.push_back(due);
        std::push_heap(store_.calls.begin(), store_.calls.end());
    }

    TweenStore& store_;
    std::vector<TweenNode> stack_;
};
using TweenTree = BasicTweenTree<>;

} // namespace kineo::detail
