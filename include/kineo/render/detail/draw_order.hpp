#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/pile.hpp>
#include <kineo/core/name.hpp>
#include <kineo/ecs/entity.hpp>
#include <kineo/render/detail/depth_sort.hpp>
#include <kineo/scene/parent.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace kineo::detail {

using GroupId = std::uint32_t;

inline constexpr GroupId worldGroup = 0, screenGroup = 1, noGroup = UINT32_MAX;

/// One frame's items, in groups that nest. A group is sorted as one among its neighbours. It keeps its memory from
/// frame to frame, and nothing else.
template <class = void> class DrawOrder {
public:
    /// An item is any number below this.
    static constexpr std::uint32_t groupBit = 1U << 31;

    struct Group {
        std::uint64_t depth = 0;
        Entity entity{};
        Name afterSlot{};
        GroupId outer = noGroup;
        std::uint32_t nesting = 0;
        std::uint32_t first = 0, count = 0; ///< Of its members.
    };

    /// Starts a frame that has at most this many items.
    void begin(std::size_t most) {
        inWorld_.clear(), groups_.clear(), members_.clear();
        inWorld_.reserve(most_ = most);
        groups_.push({}), groups_.push({});
    }

    /// Makes a group, which enters `outer` with its first member. With `noGroup` for that, only `membersOf` reaches it.
    KINEO_DETAIL_INLINE GroupId open(GroupId outer, std::uint64_t depth, Entity entity, Name afterSlot = {}) {
        const std::uint32_t nesting = outer == noGroup ? 0 : groups_[outer].nesting + 1;
        if (nesting > maxParentDepth + 1) return outer;
        groups_.push({depth, entity, afterSlot, outer, nesting});
        return static_cast<GroupId>(groups_.size() - 1);
    }

    /// Of two that tie and have the same entity, the one that is added later is in front.
    KINEO_DETAIL_INLINE void add(GroupId group, const Ranked& item) {
        if (group == worldGroup) return inWorld_.push(item);
        members_.push({item, group});
        if (groups_[group].count++ == 0) enter(group);
    }

    /// Comes after the last `add`. `births` is that of a `DepthSort`.
    void close(std::span<const std::uint64_t> births) {
        sort_.births = births;
        sort_.reserve(most_ + groups_.size());
        std::uint32_t end = 0;
        for (Group& group : groups_.all()) group.first = end += group.count;
        if (byGroup_.size() < end) byGroup_.resize(2 * std::size_t{end});
        for (std::size_t left = end; left-- > 0;) byGroup_[--groups_[members_[left].group].first] = members_[left].item;
        for (GroupId id = 0; id < groups_.size(); ++id) sort_(membersOf(id));
    }

    /// From back to front. An item with `groupBit` stands for the members of that group.
    KINEO_DETAIL_INLINE std::span<Ranked> membersOf(GroupId id) {
        return id == worldGroup ? inWorld_.all() : std::span{byGroup_}.subspan(groups_[id].first, groups_[id].count);
    }

    KINEO_DETAIL_INLINE void prefetchGroup(GroupId id) const { prefetch(&groups_[id].first); }

    /// Takes out of `outer`, which holds only groups, those that `wanted(group)` picks, and calls `visit(id)` for
    /// each, from back to front.
    void takeGroups(GroupId outer, auto wanted, auto visit) {
        for (const Ranked& member : membersOf(outer)) {
            Group& group = groups_[member.item - groupBit];
            if (group.outer == noGroup || !wanted(std::as_const(group))) continue;
            group.outer = noGroup;
            visit(member.item - groupBit);
        }
    }

private:
    struct Member {
        Ranked item;
        GroupId group = worldGroup;
    };

    KINEO_DETAIL_NOINLINE void enter(GroupId id) {
        const Group& group = groups_[id];
        if (group.outer != noGroup) add(group.outer, {group.depth, indexOf(group.entity), id | groupBit});
    }

    Pile<Group> groups_;
    Pile<Ranked> inWorld_; ///< The members of `worldGroup`, which are most.
    Pile<Member> members_; ///< Those of the other groups, as they were added.
    std::vector<Ranked> byGroup_;
    std::size_t most_ = 0;
    DepthSort<> sort_;
};

} // namespace kineo::detail
