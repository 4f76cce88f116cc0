#pragma once

#include <kineo/clip/detail/followers.hpp>
#include <kineo/scene/detail/targets.hpp>

namespace kineo::detail {

/// Turns each follower the way that its leader faces.
template <class = void> struct FollowerFlips {
    const Followers<>& followers;
    const Targets<>& targets;
    Components<Parent> parents;

    /// Gives the follower's sprite those flips of its leader that it does not inherit.
    KINEO_DETAIL_INLINE void show(Entity entity, Entity leader) const {
        Sprite* const sprite = targets.spriteOf(entity);
        if (!sprite) return;
        const Entity parent = flipperOf(entity);
        const unsigned flips = parent == leader ? 0 : flipsOf(leader) ^ flipsOf(parent);
        sprite->flipX = flips % 2 == 1;
        sprite->flipY = flips >= 2;
    }

    /// Flips are the bits 1 for x and 2 for y. These are the entity's own, with those that it inherits. A follower has
    /// its leader's, whatever its sprite shows so far.
    KINEO_DETAIL_NOINLINE unsigned flipsOf(Entity entity) const {
        unsigned flips = 0;
        for (int depth = 0; entity != Entity{} && depth <= maxParentDepth; ++depth, entity = flipperOf(entity)) {
            const Entity leader = followers.leaderOf(entity);
            if (leader != Entity{} && targets.spriteOf(entity)) entity = leader;
            if (const Sprite* sprite = targets.spriteOf(entity)) flips ^= sprite->flipX + 2U * sprite->flipY;
        }
        return flips;
    }

    /// The parent whose flips the entity inherits, or none.
    KINEO_DETAIL_INLINE Entity flipperOf(Entity entity) const {
        const Parent* link = parents.find(entity);
        return link && link->inherit.flip ? link->entity : Entity{};
    }
};

} // namespace kineo::detail
