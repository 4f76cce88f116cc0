#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/entity.hpp>

#include <cstdint>
#include <vector>

namespace kineo::detail {

/// Leads from an entity back to those whose component names it, as from a parent to its children. It is no state, and
/// it hears of no link that goes, so whoever walks a list checks each member.
class LinkIndex {
public:
    /// Puts `from` on the list of `to`, and takes it off any other. It takes constant time.
    KINEO_DETAIL_INLINE void link(Entity from, Entity to) {
        const std::uint32_t index = indexOf(from);
        if (index >= nodes_.size() || nodes_[index].entity != from || nodes_[index].list != indexOf(to)) [[unlikely]]
            move(from, indexOf(to));
    }

    /// Calls `keep(from)` for each on the list of `to`, the latest first, and drops those for which it returns false.
    KINEO_DETAIL_INLINE void walk(Entity to, auto keep) {
        for (std::uint32_t at = indexOf(to) < nodes_.size() ? nodes_[indexOf(to)].first : none; at != none;) {
            Node& node = nodes_[at];
            at = node.next;
            if (!keep(node.entity)) unlink(node);
        }
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    /// An entity's place on a list, and the start of its own.
    struct Node {
        Entity entity{};
        std::uint32_t list = none, previous = none, next = none, first = none;
    };

    void unlink(Node& node) {
        if (node.list == none) return;
        (node.previous == none ? nodes_[node.list].first : nodes_[node.previous].next) = node.next;
        if (node.next != none) nodes_[node.next].previous = node.previous;
        node.list = none;
    }

    KINEO_DETAIL_NOINLINE void move(Entity from, std::uint32_t list) {
        nodes_.resize(larger(nodes_.size(), std::size_t{larger(indexOf(from), list)} + 1));
        Node& node = nodes_[indexOf(from)];
        unlink(node);
        node = {from, list, none, nodes_[list].first, node.first};
        nodes_[list].first = indexOf(from);
        if (node.next != none) nodes_[node.next].previous = indexOf(from);
    }

    std::vector<Node> nodes_; ///< By entity index.
};

} // namespace kineo::detail
