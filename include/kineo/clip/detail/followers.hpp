#pragma once

#include <kineo/scene/costume.hpp>
#include <kineo/scene/detail/hierarchy.hpp>
#include <kineo/scene/detail/link_index.hpp>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Knows who follows whom. The clip players of all targets share it.
template <class = void> class Followers final : public Service {
public:
    explicit Followers(Context& context) : all{context.pool<ClipFollower>()}, context_{context} {
        all.any().onEmplace = [pool = all, index = index_](Entity entity) {
            ClipFollower& follower = *pool.find(entity);
            note(*index, entity, follower, rootOf(pool, follower));
        };
    }

    /// Set it when followers have come with no `emplace`.
    bool stale = true;

    const Components<ClipFollower> all;

    /// The entity whose clock it shows, which is no follower. None unless it follows one that exists.
    KINEO_DETAIL_INLINE Entity leaderOf(Entity entity) const {
        const ClipFollower* follower = all.find(entity);
        return follower ? leaderOf(*follower) : Entity{};
    }

    /// Calls `show(entity, leader)` for each that has a leader, and reports the others.
    KINEO_DETAIL_FLATTEN void each(auto show) {
        Entity named{}, leader{}; // the parts of a character are often neighbours
        all.walk([&](Entity entity, ClipFollower& follower) {
            if (std::exchange(named, follower.leader) != follower.leader) leader = leaderOf(follower);
            note(*index_, entity, follower, leader);
            leader == Entity{} ? complain(entity, follower) : show(entity, leader);
        });
    }

    /// The same for those of one leader. It goes by the leaders that were last noted, which are state. The order is
    /// not, so no follower may depend on what another shows.
    void eachOf(Entity leader, auto show) {
        if (std::exchange(stale, false))
            all.walk([this](Entity entity, auto& follower) { note(*index_, entity, follower, follower.internal); });
        index_->walk(leader, [&](Entity entity) {
            const ClipFollower* follower = all.find(entity);
            if (follower && follower->internal == leader && leaderOf(*follower) == leader) show(entity, leader);
            return follower != nullptr;
        });
    }

private:
    /// The end of a chain of followers. None if it is a circle.
    KINEO_DETAIL_INLINE static Entity rootOf(Components<ClipFollower> pool, const ClipFollower& follower) {
        Entity leader = follower.leader;
        for (int depth = 0; const ClipFollower* next = pool.find(leader); leader = next->leader) {
            if (++depth == maxParentDepth) return {};
        }
        return leader;
    }

    KINEO_DETAIL_INLINE Entity leaderOf(const ClipFollower& follower) const {
        const Entity leader = rootOf(all, follower);
        return context_.world.valid(leader) ? leader : Entity{};
    }

    KINEO_DETAIL_INLINE static void note(LinkIndex& index, Entity entity, ClipFollower& follower, Entity leader) {
        follower.internal = leader;
        if (leader != Entity{}) index.link(entity, leader);
    }

    /// A child that is about to go with its leader is no fault.
    KINEO_DETAIL_NOINLINE void complain(Entity entity, const ClipFollower& follower) {
        if (Hierarchy{context_}.place(entity).hidden || !context_.firstTime(hashOf(key, entity, follower))) return;
        context_.reportOn(entity, follower.leader == entity               ? "ClipFollower: it follows itself"
                                  : context_.world.valid(follower.leader) ? "ClipFollower: its leader is a follower, "
                                                                            "in a circle or of an entity that is gone"
                                                                          : "ClipFollower: its leader is gone");
    }

    void restored() override { stale = true; }

    Context& context_;
    const std::shared_ptr<LinkIndex> index_ = std::make_shared<LinkIndex>(); ///< The pool may outlive this engine.
};

} // namespace kineo::detail
