// Chains, groups and sequences: who waits for whom, and what follows when a member ends. Nothing here recurses, so they
// may nest to any depth.
#pragma once

#include <kineo/ecs/detail/event_queue.hpp>
#include <kineo/tween/detail/reverser.hpp>
#include <kineo/tween/detail/store.hpp>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace kineo::detail {

using TweenEventQueue = EventQueue<BasicTweenEvent<EntityBits>>;

/// A single tween whose turn has come, and the time that it has to spend.
struct TweenTurn {
    TweenNode node;
    Leftover leftover;
};

/// Which members a walk visits. Of a group, the leading ones are all, and the active ones those that do not rest.
enum class Reach {
    All,
    Active,  ///< Those whose turn it is.
    Leading, ///< Those that a composition starts with.
};

template <class = void> class BasicTweenTree {
public:
    BasicTweenTree(TweenStore& store, TweenEventQueue& queue) : events{queue}, store_{store} {}

    TweenEventQueue& events;
    std::vector<TweenTurn> turns;            ///< For the stepper to take.
    std::unique_ptr<TweenReverser> reverser; ///< There is one if any node is reversible.

    TweenKind kind(TweenNode node) const { return store_.slots[node].kind; }

    /// Visits a node and its members, each before its own. `visit` must not start another walk.
    template <class Visit> void walk(TweenNode root, Reach reach, Visit visit) {
        for (stack_.push_back(root); !stack_.empty();) {
            const TweenNode node = stack_.back();
            stack_.pop_back();
            visit(node);
            if (kind(node) != TweenKind::Single) pushMembers(node, reach);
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

    /// What a cancel of this node takes with it: the chains and sequences that it is in, up to the next group.
    TweenNode cancelledWith(TweenNode node) {
        while (parentOf(node) != noNode && kind(parentOf(node)) != TweenKind::Group) node = parentOf(node);
        return node;
    }

    /// Whether `inner` is `outer` or lies within it. It climbs from `inner` for no more steps than `outer` has members,
    /// so that adding a little to a deep composition takes little time.
    bool holds(TweenNode outer, TweenNode inner) {
        for (stack_.push_back(outer); !stack_.empty() && inner != noNode && inner != outer; inner = parentOf(inner)) {
            const TweenNode counted = stack_.back();
            stack_.pop_back();
            if (counted != outer && extra(counted).next != noNode) stack_.push_back(extra(counted).next);
            if (kind(counted) != TweenKind::Single && extra(counted).first != noNode)
                stack_.push_back(extra(counted).first);
        }
        stack_.clear();
        return inner == outer;
    }

    /// The chain that `then` adds to. One with a handler, a notice or a loop is closed, so that those stay where they
    /// were written.
    TweenNode chainFor(TweenNode node) {
        if (kind(node) == TweenKind::Chain && !closed(extra(node))) return node;
        const TweenNode parent = parentOf(node);
        if (parent != noNode && kind(parent) == TweenKind::Chain) return parent;
        const TweenNode chain = store_.add(TweenKind::Chain);
        store_.flags(chain) = store_.flags(node) & TweenFlags::queued;
        if (parent != noNode) {
            detach(node);
            attach(parent, chain);
            const TweenExtra member = extra(node);
            extra(chain).leadIn = std::exchange(extra(node).leadIn, 0);
            extra(chain).mirrored = member.mirrored;
            extra(chain).rewinding = member.rewinding;
            store_.set(chain, store_.flags(node) & TweenFlags::backward);
        }
        attach(chain, node);
        extra(chain).leader = store_.idOf(leaderOf(node));
        return chain;
    }

    /// The first member of a chain that is no chain itself. Any other node leads itself.
    TweenNode leaderOf(TweenNode node) {
        while (kind(node) == TweenKind::Chain) {
            const TweenNode known = store_.liveNode(extra(node).leader);
            node = known != noNode && extra(known).parent != noNode ? known : extra(node).first;
        }
        return node;
    }

    /// Adds a last member, which takes on the parent's speed and pause, and waits if it is not active.
    void attach(TweenNode parent, TweenNode node) {
        const EntityBits entity = extra(node).entity;
        TweenExtra& holder = extra(parent);
        const TweenNode previous = std::exchange(holder.last, node);
        extra(node).parent = parent;
        extra(node).previous = previous;
        (previous == noNode ? holder.first : extra(previous).next) = node;
        if (holder.cursor == noNode) holder.cursor = node;
        if (holder.entity == noEntity) holder.entity = entity;
        ++holder.unrested;
        if (holder.pace != 1) spreadPace(node);
        if (store_.has(parent, TweenFlags::paused)) pause(node);
        if (store_.has(parent, TweenFlags::finishing)) markFinishing(node);
        if (store_.has(parent, TweenFlags::queued) || (previous != noNode && kind(parent) == TweenKind::Chain))
            walk(node, Reach::Active, [&](TweenNode member) { store_.set(member, TweenFlags::queued); });
        if (store_.has(parent, TweenFlags::reversible) && kind(parent) != TweenKind::Sequence) reverser->adopt(node);
    }

    /// Makes what a node starts with wait longer, unless it has begun.
    void postpone(TweenNode root, FineTime wait) {
        walk(root, Reach::Leading, [&](TweenNode node) {
            if (kind(node) != TweenKind::Single || wait == 0) return;
            TweenMotion motion = store_.motion(node);
            if (motion.elapsed > 0 || extra(node).pass != 0) return;
            motion.elapsed = std::max<FineTime>(motion.elapsed - toLocal(wait, motion.rate), -longestFineTime);
            store_.setMotion(node, motion);
            const bool reads = readsProperty(store_.slots[node].fromKind, store_.slots[node].toKind);
            if (!store_.has(node, TweenFlags::unbegun)) store_.opening.push_back(node);
            store_.set(node, reads ? TweenFlags::unbegun : TweenFlags::unbegun | TweenFlags::unshown);
        });
    }

    /// Starts a node's turn.
    void wake(TweenNode root, const Leftover& leftover) {
        walk(root, Reach::Active, [&](TweenNode node) {
            store_.clear(node, TweenFlags::queued);
            if (kind(node) == TweenKind::Single) giveTurn(node, leftover);
        });
    }

    void giveTurn(TweenNode single, const Leftover& leftover) {
        if (leftover.any() || store_.has(single, TweenFlags::finishing)) return turns.push_back({single, leftover});
        reopen(single);
    }

    /// Lets the next update look again at a tween that has not begun, before it moves any.
    void reopen(TweenNode node) {
        if (store_.has(node, TweenFlags::unbegun)) store_.opening.push_back(node);
    }

    void pause(TweenNode root) {
        walk(root, Reach::All, [&](TweenNode node) { store_.set(node, TweenFlags::paused); });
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
            store_.set(node, TweenFlags::finishing);
        });
    }

    /// Works out the pace of a node and its members from their speeds. With `asIfAtOne`, the node's own pace is 1.
    void spreadPace(TweenNode root, bool asIfAtOne = false) {
        walk(root, Reach::All, [&](TweenNode node) { store_.inheritPace(node, asIfAtOne && node == root); });
    }

    /// Goes on from a node that has run out. `leftover` is the part of this update that came after that.
    void complete(TweenNode node, Leftover leftover) {
        while (node != noNode) {
            if (!store_.has(node, TweenFlags::reversible)) {
                announce(node, TweenCall::Kind::Completed, leftover);
            } else if (node = reverser->arrive(node, leftover); node == noNode) {
                return;
            }
            const bool wasActive = extra(node).previous == noNode;
            if (parentOf(node) != noNode) countAsDropped(node);
            const TweenNode parent = detach(node);
            if (!extra(node).kept) retire(node, TweenState::Completed);
            if (extra(node).kept && parent != noNode) standAlone(node);
            node = parent != noNode && goOn(parent, wasActive, leftover) ? parent : noNode;
        }
    }

    void cancel(TweenNode node, const Leftover& leftover) {
        for (;;) {
            node = cancelledWith(node);
            const TweenNode group = detach(node);
            retire(node, TweenState::Cancelled);
            if (group == noNode) return;
            extra(group).lostMember = true;
            const bool isEmpty = extra(group).first == noNode;
            if (store_.has(group, TweenFlags::reversible) && !isEmpty) {
                const bool ranOut = extra(group).unrested == 0 && !store_.has(group, TweenFlags::queued);
                return ranOut ? complete(group, leastLeftover(group, leftover)) : void();
            }
            if (!isEmpty) return;
            if (extra(group).anyCompleted && !store_.has(group, TweenFlags::reversible))
                return complete(group, leastLeftover(group, leftover));
            node = group;
        }
    }

    /// A group ends with the member that ended last, which need not be the one that was stepped last.
    Leftover leastLeftover(TweenNode group, const Leftover& leftover) {
        TweenExtra& held = extra(group);
        if (!held.touched) store_.touched.push_back(group);
        if (!std::exchange(held.touched, true) || leftover < held.leftover) held.leftover = leftover;
        return held.leftover;
    }

    /// Queues a call to the game, or an event if there is nobody to call.
    void announce(TweenNode node, TweenCall::Kind what, const Leftover& leftover) {
        const TweenExtra& told = extra(node);
        const bool rewound = what == TweenCall::Kind::Rewound;
        const bool heard = rewound ? told.onRewind != nullptr : told.onComplete || !told.notice.empty();
        if (!heard && what != TweenCall::Kind::NextStep)
            return events.record({told.entity, store_.idOf(node), {}, rewound});
        store_.calls.push_back({leftover, store_.callOrder++, node, what});
        std::push_heap(store_.calls.begin(), store_.calls.end());
    }

private:
    TweenExtra& extra(TweenNode node) { return store_.extra(node); }

    static bool closed(const TweenExtra& chain) {
        return chain.onComplete || chain.onRewind || !chain.notice.empty() || chain.passes != 1;
    }

    void pushMembers(TweenNode node, Reach reach) {
        const TweenExtra& holder = extra(node);
        if (reach != Reach::All && kind(node) != TweenKind::Group) {
            if (holder.first != noNode) stack_.push_back(reach == Reach::Active ? holder.cursor : holder.first);
            return;
        }
        for (TweenNode at = holder.last; at != noNode; at = extra(at).previous) {
            if (reach != Reach::Active || extra(at).rest == TweenRest::None) stack_.push_back(at);
        }
    }

    void retire(TweenNode root, TweenState state) {
        walk(root, Reach::All, [&](TweenNode node) { store_.retire(node, state); });
    }

    /// Lets the parent of a member that has completed go on telling its time and its duration.
    void countAsDropped(TweenNode node) {
        FineTime own = extra(node).dropped;
        if (kind(node) == TweenKind::Single) {
            own = saturatedSum(extra(node).delay, timeOfPasses(store_.motion(node).length, extra(node).pass + 1));
        } else if (store_.has(node, TweenFlags::reversible)) {
            own = reverser->durationOf(node);
        }
        own = outerTime(own, rateOf(extra(node).speed));
        FineTime& dropped = extra(parentOf(node)).dropped;
        const bool together = kind(parentOf(node)) == TweenKind::Group;
        dropped =
            together ? std::max<FineTime>(dropped, saturatedSum(extra(node).leadIn, own)) : saturatedSum(dropped, own);
    }

    /// For a kept node that its composition has dropped.
    void standAlone(TweenNode node) {
        extra(node).leadIn = 0;
        spreadPace(node);
    }

    /// Returns the parent.
    TweenNode detach(TweenNode node) {
        if (parentOf(node) == noNode) return noNode;
        TweenExtra& member = extra(node);
        const TweenNode parent = std::exchange(member.parent, noNode);
        const TweenNode previous = std::exchange(member.previous, noNode), next = std::exchange(member.next, noNode);
        TweenExtra& holder = extra(parent);
        (previous == noNode ? holder.first : extra(previous).next) = next;
        (next == noNode ? holder.last : extra(next).previous) = previous;
        if (holder.cursor == node) holder.cursor = holder.first;
        if (member.rest == TweenRest::None) --holder.unrested;
        return parent;
    }

    /// Moves a composition on after dropping a member. Returns whether it is over, with `leftover` then its own.
    bool goOn(TweenNode parent, bool wasActive, Leftover& leftover) {
        TweenExtra& holder = extra(parent);
        holder.lostMember = kind(parent) != TweenKind::Sequence;
        if (kind(parent) == TweenKind::Group) {
            holder.anyCompleted = true;
            leftover = leastLeftover(parent, leftover);
        } else if (holder.factories && holder.nextStep < holder.factories->size()) {
            announce(parent, TweenCall::Kind::NextStep, leftover);
            return false;
        } else if (holder.first != noNode && wasActive && (holder.flags & TweenFlags::queued) == 0) {
            wake(holder.first, leftover);
        }
        return holder.first == noNode;
    }

    TweenStore& store_;
    std::vector<TweenNode> stack_;
};
using TweenTree = BasicTweenTree<>;

} // namespace kineo::detail
