// Each entity's tweens. All of it is derived.
#pragma once

#include <kineo/tween/detail/state.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail::tweening {

/// Entities that have had the same index share one.
struct EntityTweens {
    Index current = none; ///< Those whose turn it is, from the newest down.
    Index idle = none;    ///< Those that wait or rest, which a long chain has many of.

    // A tween that writes in each update finds out by itself that its component has gone. The others are watched.
    Entity watchedEntity{};         ///< None if there have been several.
    std::uint64_t watchedSlots = 0; ///< A bit for each slot, modulo 64. It may have more than it needs.

    // These serial numbers last until the next redraw.
    std::int64_t redrawFrom = 0; ///< The oldest that has written out of order.
    std::int64_t lastEnded = 0;
    bool contested = false; ///< It is among those whose tweens may write the same float.

    void watch(const Node& node) {
        watchedEntity = watchedSlots == 0 || watchedEntity == node.entity ? node.entity : Entity{};
        watchedSlots |= std::uint64_t{1} << node.slot % 64;
    }
};

template <class Lazy> class EntityLists {
public:
    explicit EntityLists(std::vector<Node>& nodes) : nodes_{nodes} {}

    /// The indices of the entities that have `watchedSlots`, and of those that are `contested`.
    std::vector<Index> watched, contested;

    EntityTweens& operator[](Index entity) { return lists_[entity]; }

    /// The newest of an entity's current tweens.
    Index newest(Entity entity) const { return indexOf(entity) < lists_.size() ? lists_[indexOf(entity)].current : none; }

    /// Whether a current tween's entity has another.
    static bool crowded(const Node& node) { return node.newer != none || node.older != none; }

    /// `visit` must not change the lists.
    template <class Visit> void forEach(Index entity, Visit visit) {
        if (entity >= lists_.size()) return;
        for (const Index head : {lists_[entity].current, lists_[entity].idle}) {
            for (Index at = head; at != none; at = nodes_[at].older) visit(at);
        }
    }

    void add(Index index) {
        Node& node = nodes_[index];
        while (lists_.size() <= indexOf(node.entity)) lists_.emplace_back();
        node.set(InIdleList, !node.inTurn());
        node.newer = none;
        Index* link = &headOf(node);
        for (; node.inTurn() && *link != none && nodes_[*link].serial > node.serial; link = &nodes_[*link].older)
            node.newer = *link;
        node.older = std::exchange(*link, index);
        if (node.older != none) nodes_[node.older].newer = index;
    }

    void remove(Index index) {
        Node& node = nodes_[index];
        (node.newer == none ? headOf(node) : nodes_[node.newer].older) = node.older;
        if (node.older != none) nodes_[node.older].newer = node.newer;
        node.newer = node.older = none;
    }

    void watch(const Node& node) {
        EntityTweens& list = lists_[indexOf(node.entity)];
        if (list.watchedSlots == 0) watched.push_back(indexOf(node.entity));
        list.watch(node);
    }

    void contest(Entity entity) {
        if (!std::exchange(lists_[indexOf(entity)].contested, true)) contested.push_back(indexOf(entity));
    }

    /// Call it before the nodes are replaced. It takes a time that grows with them, and not with the entities.
    void clear() {
        const auto forget = [&](Index entity) {
            if (entity < lists_.size()) lists_[entity] = {};
        };
        for (const Node& node : nodes_) forget(indexOf(node.entity));
        for (std::vector<Index>* listed : {&watched, &contested}) {
            for (const Index entity : *listed) forget(entity);
            listed->clear();
        }
    }

private:
    Index& headOf(const Node& node) {
        EntityTweens& list = lists_[indexOf(node.entity)];
        return node.is(InIdleList) ? list.idle : list.current;
    }

    std::vector<Node>& nodes_;
    std::vector<EntityTweens> lists_; ///< By entity index.
};

} // namespace kineo::detail::tweening
