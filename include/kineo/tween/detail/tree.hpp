// The nodes: giving them out and taking them back, and the links between compositions and their members.
#pragma once

#include <kineo/tween/detail/state.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// How long a node lasts with its delay and all its passes, and how far it is. That is negative before a stagger's turn.
struct Extent {
    FineTime duration = 0, reached = 0;
};

/// A member's speed times the pace of its composition.
inline float paceOf(float speed, float outer) {
    return std::min<float>(speed * outer, fastestSpeed);
}

/// The rate at which a node is measured. One that holds still counts as very slow, so that its time is not lost.
inline std::uint32_t measuringRate(float pace) {
    return std::max<std::uint32_t>(rateOf(pace), 1);
}

template <class Lazy> class Tree : public State<Lazy> {
public:
    using State<Lazy>::nodes, State<Lazy>::extras, State<Lazy>::spareExtras;

    std::size_t liveCount = 0;

    Node& operator[](Index node) { return nodes[node]; }

    /// For reading: it may be the shared one.
    const Extra& peek(Index node) const { return extras[nodes[node].extra]; }

    /// Adds one if the node has none, which moves the others. So a node gets it before anything is stepped.
    Extra& extra(Index node) {
        if (nodes[node].extra == 0) {
            if (spareExtras.empty()) {
                spareExtras.push_back(static_cast<Index>(extras.size()));
                extras.emplace_back();
            }
            nodes[node].extra = spareExtras.back();
            spareExtras.pop_back();
        }
        return extras[nodes[node].extra];
    }

    /// The node that an id leads to, which may have ended, or `none`.
    Index find(TweenId id) const {
        const auto node = static_cast<Index>(id);
        return node < nodes.size() && nodes[node].phase != Phase::Vacant && nodes[node].id(node) == id ? node : none;
    }

    Index findLive(TweenId id) const { return find(id) != none && nodes[find(id)].live() ? find(id) : none; }

    Index add(Kind kind) {
        if (firstVacant_ < taken_.size() && taken_[firstVacant_] != 0)
            firstVacant_ = std::min<std::size_t>(taken_.find('\0', firstVacant_), taken_.size());
        const auto index = static_cast<Index>(firstVacant_++);
        if (index == taken_.size()) taken_.push_back(0);
        if (index == nodes.size()) nodes.emplace_back();
        taken_[index] = 1;
        Node& node = nodes[index] = {};
        do {
            node.serial = ++this->lastSerial;
        } while (static_cast<std::uint32_t>(node.serial) == 0); // the id of nothing
        node.kind = kind;
        node.phase = node.single() ? Phase::Opening : Phase::Moving;
        ++liveCount;
        return index;
    }

    /// An ended node can be read until the update after the one in which it ended.
    void end(Index node, Phase how, bool inUpdate) {
        nodes[node].phase = how;
        nodes[node].set(Expiring, inUpdate);
        ended_.push_back(node);
        --liveCount;
    }

    /// Starts an update. Closures die here, each when all is in order: what they captured may call the system.
    void expire() {
        expiring_.swap(ended_);
        for (const Index index : expiring_) {
            Node& node = nodes[index];
            if (!node.is(Expiring)) {
                node.set(Expiring);
                ended_.push_back(index);
                continue;
            }
            node.phase = Phase::Vacant;
            taken_[index] = 0;
            firstVacant_ = std::min<std::size_t>(firstVacant_, index);
            if (node.extra == 0) continue;
            spareExtras.push_back(node.extra);
            const Extra dying = std::exchange(extras[node.extra], {});
        }
        expiring_.clear();
        while (!nodes.empty() && nodes.back().phase == Phase::Vacant) nodes.pop_back();
        if (!nodes.empty()) return;
        while (extras.size() > 1) extras.pop_back(); // so that a snapshot of an idle system is empty
        spareExtras.clear();
    }

    /// Call it once the state has been replaced.
    void recount() {
        taken_.clear();
        ended_.clear();
        firstVacant_ = liveCount = 0;
        for (Index index = 0; index < nodes.size(); ++index) {
            taken_.push_back(nodes[index].phase != Phase::Vacant);
            if (nodes[index].live()) ++liveCount;
            if (!nodes[index].live() && taken_.back() != 0) ended_.push_back(index);
        }
    }

    /// Visits a node and all its members, each before its own.
    template <class Visit> void forEach(Index root, Visit visit) {
        for (Index at = root;;) {
            visit(at);
            if (!nodes[at].single() && peek(at).first != none) {
                at = peek(at).first;
                continue;
            }
            while (at != root && nodes[at].next == none) at = nodes[at].parent;
            if (at == root) return;
            at = nodes[at].next;
        }
    }

    /// Visits a node and the members that it starts with, or goes on with: all of a group's, and one of a chain's.
    template <class Visit> void forLeading(Index node, bool skipsResting, Visit visit) {
        visit(node);
        for (Index at = peek(node).first; at != none; at = nodes[at].next) {
            if (skipsResting && nodes[at].phase == Phase::Resting) continue;
            forLeading(at, skipsResting, visit);
            if (nodes[node].kind != Kind::Group) return;
        }
    }

    /// The outermost composition that is reached from a node through parents that are `wanted`, or else the node.
    template <class Wanted> Index climb(Index node, Wanted wanted) const {
        while (nodes[node].parent != none && wanted(nodes[nodes[node].parent])) node = nodes[node].parent;
        return node;
    }

    /// A tween that is in a chain stands for all of it.
    Index wholeChain(Index node) const {
        return climb(node, [](const Node& parent) { return parent.kind == Kind::Chain; });
    }

    /// What a cancel takes with it: the chains and sequences that a node is in, up to the next group.
    Index cancelledWith(Index node) const {
        return climb(node, [](const Node& parent) { return parent.kind != Kind::Group; });
    }

    /// The composition whose playhead a clocked node follows. Any other node gives itself.
    Index clockedRoot(Index node) const {
        return climb(node, [](const Node& parent) { return parent.is(Clocked); });
    }

    /// Whether `inner`, which may be `none`, is `outer` or lies within it.
    bool holds(Index outer, Index inner) const {
        while (inner != none && inner != outer) inner = nodes[inner].parent;
        return inner != none;
    }

    /// How many compositions lie around a node, and how many lie inside one another from it down.
    int depth(Index node) const { return nodes[node].parent == none ? 0 : 1 + depth(nodes[node].parent); }

    int height(Index node) const {
        int most = 0;
        for (Index at = peek(node).first; at != none; at = nodes[at].next) most = std::max<int>(most, height(at));
        return nodes[node].single() ? 0 : most + 1;
    }

    /// The node whose entity or group gives a node its time.
    Index clockOf(Index node) const {
        const auto leads = [&](Index at) { return nodes[at].entity != Entity{} || !peek(at).group.empty(); };
        for (Index at = nodes[node].parent; at != none; at = nodes[at].parent) {
            if (nodes[at].is(Stays) || !leads(node)) node = at;
        }
        return node;
    }

    /// Lets the compositions around a member take its entity and its clock, where they have none or a `stale` one.
    void follow(Index member, Entity stale = {}) {
        for (Index at = nodes[member].parent; at != none && nodes[at].entity == stale; at = nodes[at].parent) {
            if (stale != Entity{} || peek(at).group.empty()) extra(at).group = peek(member).group;
            nodes[at].entity = nodes[member].entity;
        }
    }

    /// Adds a last member.
    void link(Index parent, Index node) {
        Extra& holder = extra(parent);
        nodes[node].parent = parent;
        nodes[node].previous = std::exchange(holder.last, node);
        (nodes[node].previous == none ? holder.first : nodes[nodes[node].previous].next) = node;
        if (nodes[node].phase != Phase::Resting) ++holder.running;
    }

    /// Returns the parent that it had, or `none`.
    Index unlink(Index index) {
        Node& node = nodes[index];
        if (node.parent == none) return none;
        Extra& holder = extra(node.parent);
        (node.previous == none ? holder.first : nodes[node.previous].next) = node.next;
        (node.next == none ? holder.last : nodes[node.next].previous) = node.previous;
        if (node.phase != Phase::Resting) --holder.running;
        node.previous = node.next = none;
        return std::exchange(node.parent, none);
    }

    Ends ends(Index node) const {
        return {{{nodes[node].from, peek(node).boxedFrom}, {nodes[node].to, peek(node).boxedTo}}};
    }

    void setEnds(Index node, const Ends& ends) {
        nodes[node].from = ends[0].parts;
        nodes[node].to = ends[1].parts;
        if (!ends[0].boxed && !ends[1].boxed) return;
        extra(node).boxedFrom = ends[0].boxed;
        extra(node).boxedTo = ends[1].boxed;
    }

    /// Measures a node as though its speed and those around it came to `pace`. Its members have no lanes.
    Extent measure(Index index, float pace) const {
        const Node& node = nodes[index];
        const Extra& extra = peek(index);
        const std::uint32_t rate = measuringRate(pace);
        if (node.single()) {
            const FineTime whole = node.span().whole(), time = std::min<FineTime>(node.span().timeAt(node.place), whole);
            return {outerTime(plus(extra.delay, whole), rate), outerTime(plus(extra.delay, time), rate)};
        }
        Span span{outerTime(extra.dropped, rate), node.passes};
        FineTime reached = span.length;
        bool any = false;
        for (Index at = extra.first; at != none; at = nodes[at].next) {
            const Extent member = measure(at, paceOf(nodes[at].speed, pace));
            const FineTime start = node.kind == Kind::Group ? outerTime(peek(at).leadIn, rate) : span.length;
            span.length = std::max<FineTime>(span.length, plus(start, member.duration));
            const bool over = nodes[at].phase == Phase::Resting || (nodes[at].is(Finishing) && nodes[at].is(Clocked));
            if (!over && !nodes[at].inTurn()) continue;
            const FineTime own = plus(start, over ? member.duration : member.reached);
            reached = std::exchange(any, true) ? std::max<FineTime>(reached, own) : own;
        }
        const FineTime elapsed = goesBack(node.loop, node.place.pass) ? span.length - reached : reached;
        return {span.whole(), span.timeAt({node.place.pass, elapsed})};
    }

private:
    std::string taken_; ///< A byte for each node, which `find` scans quickly.
    std::size_t firstVacant_ = 0; ///< No node before it is vacant.
    std::vector<Index> ended_, expiring_;
};

} // namespace kineo::detail::tweening
