// Tweens as they run: the links between compositions and their members, and each entity's lists.
#pragma once

#include <kineo/tween/detail/routes.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// Compositions lie at most this deep inside one another, which bounds every recursion.
inline constexpr int deepestNesting = 1000;

struct Batch;
struct Node;
using NodeList = std::vector<Node*>;

/// How long a node lasts with its delay and all its passes, and how far it is. That is negative before a stagger's
/// turn.
struct Extent {
    FineTime duration = 0, reached = 0;
};

/// The rate at which a node is measured. One that holds still counts as very slow, so that its time is not lost.
inline unsigned measuringRate(float pace) {
    return pace > 0 ? rateOf(pace) : 1;
}

/// A record, with all that is derived from the state.
struct Node : Record {
    const Route* route = nullptr;
    Batch* batch = nullptr; ///< Null unless it has a lane.
    Index lane = 0;
    unsigned rate = normalRate; ///< From its speed and those of its compositions. In a reel, up to the reel's.
    Index dueAt = 0;            ///< A guess at where its value waits for its callback.
    Index running = 0;          ///< How many of its members do not rest.
    Node *parent = nullptr, *previous = nullptr, *next = nullptr, *first = nullptr, *last = nullptr;
    Node *newer = nullptr, *older = nullptr; ///< In one of its entity's lists.
    bool idle = false;                       ///< That is the list of those that wait or rest.
    bool enlisted = false;                   ///< It is among those that its reel counts as moving.

    /// Its speed times the pace of its composition.
    float paceIn(float outer) const { return speed * outer < fastestSpeed ? speed * outer : fastestSpeed; }

    /// Whether it is a single tween outside any reel, or the composition that holds a reel's playhead.
    bool runsByItself() const { return is(Clocked) ? !(parent && parent->is(Clocked)) : single(); }

    /// Whether its entity has another tween whose turn it is.
    bool crowded() const { return newer || older; }

    bool writes() const { return route->writes(); }
    bool floats() const { return route->type->floats; }
    bool lost() const { return route->missing(entity); }

    /// The type of its ends.
    const ValueType& type() const { return adds() ? *route->type->offsets : *route->type; }

    /// Visits it and all its members, each before its own.
    void forEach(const auto& visit) {
        visit(*this);
        for (Node* member = first; member; member = member->next) member->forEach(visit);
    }

    /// The same for the members that it goes on with: all of a group's, and one of a chain's.
    void forLeading(const auto& visit) {
        visit(*this);
        for (Node* member = first; member; member = member->next) {
            if (member->phase == Resting) continue;
            member->forLeading(visit);
            if (kind != Group) return;
        }
    }

    /// The outermost composition that is reached through parents which have a flag, or else this node.
    Node& outermost(Flag flag) { return parent && parent->is(flag) ? parent->outermost(flag) : *this; }

    /// A tween that is in a chain stands for all of it.
    Node& wholeChain() { return parent && parent->kind == Chain ? parent->wholeChain() : *this; }

    /// What a cancel takes with it: the chains and sequences that it is in, up to the next group.
    Node& cancelledWith() { return parent && parent->kind != Group ? parent->cancelledWith() : *this; }

    /// Whether it, or a composition around it, is an `Incremental` loop.
    bool incremental() const { return loop == Incremental || (parent && parent->incremental()); }

    /// Whether `inner`, which may be null, is this node or lies within it.
    bool holds(const Node* inner) const { return inner && (inner == this || holds(inner->parent)); }

    /// How many compositions lie around it, and how many lie inside one another from it down.
    int depth() const { return parent ? 1 + parent->depth() : 0; }

    int height() const {
        int most = 0;
        for (Node* member = first; member; member = member->next) most = std::max<int>(most, member->height());
        return single() ? 0 : most + 1;
    }

    /// The node whose entity or group gives it its time.
    const Node& leader() const {
        const Node* found = this;
        for (Node* at = parent; at; at = at->parent) {
            if (at->is(Stays) || (found->entity == Entity{} && found->extra->group.empty())) found = at;
        }
        return *found;
    }

    /// Lets the compositions around it take its entity and its clock, where they have none or a `stale` one.
    void lead(Entity stale = {}) const {
        for (Node* at = parent; at && at->entity == stale; at = at->parent) {
            if (stale != Entity{} || at->extra->group.empty()) at->edit().group = extra->group;
            at->entity = entity;
        }
    }

    /// Becomes the last member of a composition.
    void join(Node& holder) {
        parent = &holder;
        parentIndex = holder.index;
        holder.connect(holder.last, this);
        holder.connect(this, nullptr);
        if (phase != Resting) ++holder.running;
    }

    /// Returns the parent that it had.
    Node* leave() {
        if (!parent) return nullptr;
        parent->connect(previous, next);
        if (phase != Resting) --parent->running;
        previous = next = nullptr;
        parentIndex = previousIndex = none;
        return std::exchange(parent, nullptr);
    }

    /// Makes two of its members neighbours. Null stands for either end.
    void connect(Node* before, Node* after) {
        (before ? before->next : first) = after;
        (after ? after->previous : last) = before;
        if (after) after->previousIndex = before ? before->index : none;
    }

    /// When it starts in a pass of its composition, whose earlier members last until `end`.
    FineTime startAfter(FineTime end, float outerPace) const {
        return parent->kind == Group ? outerTime(extra->leadIn, measuringRate(outerPace)) : end;
    }

    /// Measures it as though its speed and those around it came to `pace`. Its members have no lanes.
    Extent measure(float pace) const {
        const auto outer = [&](FineTime time) {
            return outerTime(plus(single() ? extra->delay : 0, time), measuringRate(pace));
        };
        if (single()) return {outer(span.whole()), outer(lesser(span.timeAt(place), span.whole()))};
        Span own{outer(extra->dropped), span.passes};
        FineTime reached = -forever;
        for (Node* member = first; member; member = member->next) {
            const Extent extent = member->measure(member->paceIn(pace));
            const FineTime start = member->startAfter(own.length, pace);
            const bool over = member->phase == Resting || (member->is(Finishing) && is(Clocked));
            own.length = greater(own.length, plus(start, extent.duration));
            if (over || member->inTurn())
                reached = greater(reached, plus(start, over ? extent.duration : extent.reached));
        }
        if (reached == -forever) reached = outer(extra->dropped);
        return {own.whole(), own.timeAt({place.pass, goesBack(loop, place.pass) ? own.length - reached : reached})};
    }
};

/// Gives nodes out and takes them back. A node stays at one address.
template <class Lazy> struct Nodes {
    std::vector<std::unique_ptr<Node>> all;
    std::string taken;     ///< A byte for each up to the last that is not vacant, which `find` scans quickly.
    Index firstVacant = 0; ///< None before it is vacant.
    NodeList ended, expiring;
    std::size_t liveCount = 0;
    Count lastSerial = 0;
    const Node blank{};

    /// The node that an id leads to, which may have ended, or null.
    Node* find(TweenId id) const {
        const auto index = static_cast<Index>(id);
        return index < taken.size() && taken[index] != 0 && all[index]->id() == id ? all[index].get() : nullptr;
    }

    /// Visits the live ones, by index.
    void forEach(const auto& visit) const {
        for (Index index = 0; index < taken.size(); ++index) {
            if (all[index]->live()) visit(*all[index]);
        }
    }

    /// Makes the node blank at an index, which is at most one past the last.
    Node& reset(Index index) {
        if (index == all.size()) all.push_back(std::make_unique<Node>());
        if (index == taken.size()) taken.push_back(0);
        return *all[index] = blank;
    }

    Node& append(const Record& record) {
        const auto index = static_cast<Index>(taken.size());
        Node& node = reset(index);
        static_cast<Record&>(node) = record;
        node.index = index;
        taken[index] = node.phase != Vacant;
        if (node.live()) ++liveCount;
        if (!node.live() && node.phase != Vacant) ended.push_back(&node);
        return node;
    }

    Node& add(Kind kind, Phase phase) {
        if (taken[firstVacant] != 0) firstVacant = static_cast<Index>(std::strlen(&taken[firstVacant])) + firstVacant;
        Node& node = reset(firstVacant);
        taken[node.index = firstVacant++] = 1;
        node.kind = kind;
        node.phase = phase;
        ++liveCount;
        if (static_cast<Index>(++lastSerial) == 0) ++lastSerial; // the id of nothing
        node.serial = lastSerial;
        return node;
    }

    /// An ended node can be read until the update after the one in which it ended.
    void end(Node& node, Phase how, bool inUpdate) {
        node.phase = how;
        node.set(Expiring, inUpdate);
        ended.push_back(&node);
        --liveCount;
    }

    /// Starts an update. Closures die here, each when all is in order: what they captured may call the system.
    void expire() {
        expiring.swap(ended);
        for (Node* node : expiring) {
            if (!node->is(Expiring)) {
                node->set(Expiring);
                ended.push_back(node);
                continue;
            }
            const Index index = node->index;
            node->extra = {};
            node->phase = Vacant;
            taken[index] = 0;
            if (index < firstVacant) firstVacant = index;
        }
        expiring.clear();
        taken.resize(taken.rfind(1) + 1);
    }

    /// Makes them all vacant.
    void clear() {
        const std::size_t count = taken.size();
        taken.clear();
        for (Index index = 0; index < count; ++index) all[index]->extra = {};
        ended.clear();
        liveCount = firstVacant = 0;
    }
};

/// An entity's tweens. Entities that have had the same index share one.
struct EntityTweens {
    Node* current = nullptr; ///< Those whose turn it is, from the newest down.
    Node* idle = nullptr;    ///< Those that wait or rest, which a long chain has many of.
    Count redrawFrom = 0;    ///< The serial number of the oldest that has written out of order, until the redraw.
    bool contested = false;  ///< It is among those whose tweens may write the same float.

    void add(Node& node) {
        node.idle = !node.inTurn();
        Node** link = node.idle ? &idle : &current;
        for (; !node.idle && *link && (*link)->serial > node.serial; link = &(*link)->older) node.newer = *link;
        node.older = std::exchange(*link, &node);
        if (node.older) node.older->newer = &node;
    }

    void remove(Node& node) {
        (node.newer ? node.newer->older : node.idle ? idle : current) = node.older;
        if (node.older) node.older->newer = node.newer;
        node.newer = node.older = nullptr;
    }
};

} // namespace kineo::detail::tweening
