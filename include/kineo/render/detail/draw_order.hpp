#pragma once

#include <kineo/core/detail/compiler.hpp>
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
        if (inWorld_.size() < most) inWorld_.resize(most + most / 2);
        groups_.assign(2, {});
        members_.clear();
        inWorldCount_ = 0;
    }

    /// Makes a group, which enters `outer` with its first member. With `noGroup` for that, only `membersOf` reaches it.
    GroupId open(GroupId outer, std::uint64_t depth, Entity entity, Name afterSlot = {}) {
        const std::uint32_t nesting = outer == noGroup ? 0 : groups_[outer].nesting + 1;
        if (nesting > maxParentDepth + 1) return outer;
        groups_.push_back({depth, entity, afterSlot, outer, nesting});
        return static_cast<GroupId>(groups_.size() - 1);
    }

    /// Of two that tie and have the same entity, the one that is added later is in front.
    KINEO_DETAIL_INLINE void add(GroupId group, const Ranked& item) {
        if (group == worldGroup) return void(inWorld_[inWorldCount_++] = item);
        members_.push_back({item, group});
        if (groups_[group].count++ == 0) enter(group);
    }

    /// Comes after the last `add`. `births` is that of a `DepthSort`.
    void close(std::span<const std::uint64_t> births) {
        sort_.births = births;
        sort_.reserve(inWorld_.size() + groups_.size());
        std::uint32_t end = 0;
        for (Group& group : groups_) group.first = end += group.count;
        if (byGroup_.size() < end) byGroup_.resize(members_.capacity());
        for (auto member = members_.rbegin(); member != members_.rend(); ++member)
            byGroup_[--groups_[member->group].first] = member->item;
    }

    /// From back to front. An item with `groupBit` stands for the members of that group.
    KINEO_DETAIL_INLINE std::span<const Ranked> membersOf(GroupId id) {
        const std::span<Ranked> members = id == worldGroup
                                              ? std::span{inWorld_}.first(inWorldCount_)
                                              : std::span{byGroup_}.subspan(groups_[id].first, groups_[id].count);
        sort_(members);
        return members;
    }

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

    void enter(GroupId id) {
        const Group& group = groups_[id];
        if (group.outer != noGroup) add(group.outer, {group.depth, indexOf(group.entity), id | groupBit});
    }

    std::vector<Group> groups_;
    std::vector<Ranked> inWorld_; ///< The members of `worldGroup`, which are most.
    std::vector<Member> members_; ///< Those of the other groups, as they were added.
    std::vector<Ranked> byGroup_;
    std::size_t inWorldCount_ = 0;
    DepthSort<> sort_;
};

} // namespace kineo::detail
