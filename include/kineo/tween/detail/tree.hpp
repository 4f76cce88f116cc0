// Tweens as they run: the links between compositions and their members, and each entity's lists.
#pragma once

#include <kineo/tween/detail/routes.hpp>

#include <cstring>
#include <forward_list>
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

/// What is derived from the state, for one record.
struct Links {
    const Route* route = &gapRoute;
    Batch* batch = nullptr; ///< Null unless it has a lane.
    Index lane = 0;
    unsigned rate = normalRate; ///< From its speed and those of its compositions. In a reel, up to the reel's.
    Index slot = 0;             ///< Where its offset lies or its value waits for its callback, if it has either.
    Index running = 0;          ///< How many of its members do not rest.
    FineTime begin = 0;         ///< When it begins to move, in its reel.
    Node *parent{}, *previous{}, *next{}, *first{}, *last{};
    Node *newer{}, *older{}; ///< In one of its entity's lists.
    bool idle = false;       ///< That is the list of those that wait or rest.
    bool enlisted = false;   ///< It is among those that its reel counts as moving.
};

struct Node : Record, Links {
    void* reel = nullptr; ///< Its `Reel`, if it has ever needed one.

    /// Its speed times the pace of its composition.
    float paceIn(float outer) const { return smaller(speed * outer, fastestSpeed); }

    float pace() const { return paceIn(parent ? parent->pace() : 1); }

    /// Whether it is a single tween outside any reel, or the composition that holds a reel's playhead.
    bool runsByItself() const { return clocked ? !(parent && parent->clocked) : single(); }

    /// Whether it has an entity or a group, whose time it can follow.
    bool hasClock() const { return entity != Entity{} || !group.empty(); }

    /// Whether its entity has another tween whose turn it is.
    bool crowded() const { return newer || older; }

    bool writes() const { return route->writes(); }

    KINEO_DETAIL_INLINE bool lost() const { return route->missing(entity); }

    /// Whether it finds out by itself, in the next update, that its component has gone.
    bool findsOut() const {
        return !paused && !clocked && (phase == Opening || (phase == Moving && (route->direct || !adds())));
    }

    /// The type of its ends.
    const ValueType& type() const { return adds() ? *route->type->offsets : *route->type; }

    /// Turns both ends into plain values. `now` is the property's value. Those of an offset count from zero.
    KINEO_DETAIL_NOINLINE void resolveEnds(const AnyValue& now) {
        auto& [start, finish] = ends;
        const ValueType& given = *route->type;
        const auto offset = [&](const AnyValue& value, EndKind meant) {
            if (meant == Current) return given.change(value, value); // a type's default need not be zero
            return meant == Minus ? given.change(value, {}) : given.offsets == &given ? value : given.change({}, value);
        };
        if (adds()) {
            ends = {offset(start, std::exchange(fromKind, Given)), offset(finish, toKind)};
            toKind = toKind == Current ? Given : toKind == Minus ? Plus : toKind;
        }
        start = type().resolve(start, fromKind, now);
        finish = type().resolve(finish, toKind, toKind == Current ? now : start);
        fromKind = reads() ? Read : Given;
        toKind = Given;
    }

    /// Becomes the single tween that was asked for, which has no fault.
    KINEO_DETAIL_INLINE void fill(const Request& request, const Route& way, Time duration,
                                  const TweenOptions& options) {
        Request::operator=(request);
        route = &way;
        length = fineTime(duration);
        passes = passesOf(options.loop, options.loopCount);
        delay = fineTime(options.delay);
        place.elapsed = -delay;
        speed = isFinite(options.speed) ? options.speed : 0;
        rate = rateOf(speed);
        loop = options.loop;
        overlap = way.type ? options.overlap : Cover;
        easing = options.easing;
        group = options.group;
        if (adds() || (toKind != Given && !reads())) resolveEnds({});
    }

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

    /// The outermost of the compositions around it that are clocked, and of those that stay; or else this node.
    Node& reelRoot() { return parent && parent->clocked ? parent->reelRoot() : *this; }
    Node& stayingRoot() { return parent && parent->stays ? parent->stayingRoot() : *this; }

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
        for (Node* member = first; member; member = member->next) most = larger(most, member->height());
        return most + !single();
    }

    /// The node whose entity or group gives it its time.
    const Node& leader() const {
        const Node* found = this;
        for (Node* at = parent; at; at = at->parent) {
            if (at->stays || !found->hasClock()) found = at;
        }
        return *found;
    }

    /// Lets the compositions around it take its entity and its clock, where they have none or a `stale` one.
    void lead(Entity stale = {}) const {
        for (Node* at = parent; at && at->entity == stale; at = at->parent) {
            if (stale != Entity{} || at->group.empty()) at->group = group;
            at->entity = entity;
        }
    }

    /// Becomes a member of a composition: its last, or the one before `later`.
    void join(Node& holder, Node* later = nullptr) {
        parent = &holder;
        parentIndex = holder.index;
        holder.connect(later ? later->previous : holder.last, this);
        holder.connect(this, later);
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
        return parent->kind == Group ? outerTime(leadIn, measuringRate(outerPace)) : end;
    }

    /// Measures it as though its speed and those around it came to `pace`. Its members have no lanes.
    KINEO_DETAIL_NOINLINE Extent measure(float pace) const {
        const auto outer = [&](FineTime time) {
            return outerTime(plus(single() ? delay : 0, time), measuringRate(pace));
        };
        if (single()) return {outer(whole()), outer(smaller(timeAt(place), whole()))};
        Span own{outer(dropped), passes};
        FineTime reached = -forever;
        for (Node* member = first; member; member = member->next) {
            const Extent extent = member->measure(member->paceIn(pace));
            const FineTime start = member->startAfter(own.length, pace);
            const bool over = member->phase == Resting || (member->finishing && clocked);
            own.length = larger(own.length, plus(start, extent.duration));
            if (over || member->inTurn())
                reached = larger(reached, plus(start, over ? extent.duration : extent.reached));
        }
        if (reached == -forever) reached = outer(dropped);
        return {own.whole(), own.timeAt({place.pass, goesBack(loop, place.pass) ? own.length - reached : reached})};
    }
};

/// An entity's tweens. Entities that have had the same index share one.
struct EntityTweens {
    Node* current = nullptr; ///< Those whose turn it is, from the newest down.
    Node* idle = nullptr;    ///< Those that wait or rest, which a long chain has many of.
    Index newestOffset = none;
    bool contested = false; ///< It is among those whose tweens may write the same float.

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

/// Gives nodes out and takes them back. A node stays at one address.
template <class Lazy> struct Nodes {
    std::forward_list<Node> storage;
    Node blank;            ///< To copy from, since g++ would clear a node with an instruction that is slow to start.
    NodeList all;          ///< By index.
    std::string taken;     ///< A byte for each up to the last that is not vacant, which can be scanned quickly.
    Index firstVacant = 0; ///< None before it is vacant.
    NodeList ended, expiring;
    Index liveCount = 0;
    Count lastSerial = 0;
    std::vector<EntityTweens> lists; ///< By entity index.

    KINEO_DETAIL_INLINE EntityTweens& of(Entity entity) {
        while (lists.size() <= indexOf(entity)) lists.emplace_back();
        return lists[indexOf(entity)];
    }

    /// Null unless it is live.
    Node* at(Index index) const { return index < taken.size() && all[index]->live() ? all[index] : nullptr; }

    /// The node that an id leads to, which may have ended, or null.
    Node* find(TweenId id) const {
        const auto index = static_cast<Index>(id);
        return index < taken.size() && taken[index] && all[index]->id() == id ? all[index] : nullptr;
    }

    /// Visits the live ones, by index.
    void forEach(const auto& visit) const {
        for (Index index = 0; index < taken.size(); ++index) {
            if (at(index)) visit(*all[index]);
        }
    }

    KINEO_DETAIL_NOINLINE void grow() { all.push_back(&storage.emplace_front()); }

    /// Gives a record the node at an index, which is at most one past the last. With none, the node must be vacant, and
    /// keeps its old `Request`.
    KINEO_DETAIL_INLINE Node& put(Index index, const Record* record) {
        if (index == all.size()) grow();
        if (index == taken.size()) taken += '\0';
        Node& node = *all[index];
        record ? void(node.Record::operator=(*record)) : void(node.Settings::operator=(blank));
        node.Links::operator=(blank);
        node.index = index;
        return node;
    }

    /// Takes the first vacant node. A single tween that is not `like` another must be filled next.
    KINEO_DETAIL_INLINE Node& add(Kind kind, Phase phase, const Record* like = nullptr) {
        if (taken[firstVacant]) firstVacant += static_cast<Index>(std::strlen(&taken[firstVacant]));
        Node& node = put(firstVacant, like);
        if (kind >= Chain) node.Request::operator=({});
        taken[firstVacant++] = 1;
        node.kind = kind;
        node.phase = phase;

        ++liveCount;
        if (static_cast<Index>(++lastSerial) == 0) ++lastSerial; // the id of nothing
        node.serial = lastSerial;
        return node;
    }

    /// Closures die here, each when all is in order: what they captured may call the system.
    static void release(Node& node) {
        node.handlers = nullptr;
        node.extra = {};
        node.phase = Vacant;
    }

    /// Starts an update. An ended node can be read until the update after the one in which it ended.
    void expire() {
        expiring.swap(ended);
        for (Node* node : expiring) {
            if (std::exchange(node->expiring, true)) {
                release(*node);
                taken[node->index] = 0;
                firstVacant = smaller(firstVacant, node->index);
            } else {
                ended.push_back(node);
            }
        }
        expiring.clear();
        taken.resize(taken.rfind(1) + 1);
    }

    /// Makes them all vacant.
    void clear() {
        auto count = taken.size();
        taken.clear();
        while (count > 0) release(*all[--count]);
        ended.clear();
        liveCount = firstVacant = 0;
    }

    /// Replaces them all, and links the members to their compositions. Returns whether those links were sound.
    bool load(const std::vector<Record>& list) {
        clear();
        Index count = 0;
        for (Index index = 0; const Record& record : list) {
            Node& node = put(index, &record);
            taken[index++] = node.phase != Vacant;
            count += node.live();
            if (!node.live() && node.phase != Vacant) ended.push_back(&node);
        }

        // Each node makes one link to itself, so none is reached twice. One that lies in a cycle is not reached at all.

        forEach([&](Node& node) {
            Node *parent = at(node.parentIndex), *previous = at(node.previousIndex);
            if (parent) (previous ? previous->next : parent->first) = &node;
        });
        forEach([&](Node& node) {
            if (node.parentIndex == none) link(node, 0);
        });
        return liveCount == count;
    }

    /// Counts a node as live if it fits where it lies.
    void link(Node& node, int depth) {
        if (depth > deepestNesting) return;
        for (Node* member = node.first; member && member->parentIndex == node.index; member = member->next) {
            member->parent = &node;
            member->previous = std::exchange(node.last, member);
            node.running += member->phase != Resting;
            if (!member->backward && (!node.clocked || (member->clocked && member->driven == node.driven)))
                link(*member, depth + 1);
        }
        const bool filled = node.kind == Sequence ? node.first == node.last : node.single() == !node.first;
        const bool timed = node.clocked ? !node.single() || !node.runsByItself() : !node.driven;
        liveCount += filled && timed && (node.parent || !node.next);
    }
};

} // namespace kineo::detail::tweening
