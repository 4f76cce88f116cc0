#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/render/view.hpp>
#include <kineo/sprite/sprite_animator.hpp>
#include <kineo/sprite/strip.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace kineo::detail {

/// Reports, once for each kind, the mistakes that leave a game's screen empty.
class SceneChecks {
public:
    template <class AnyRegistry> void run(AnyRegistry& registry) {
        checkCamera(registry);
        checkPairs<Sprite, Transform>(registry, checked_[0], "it has a Sprite but no Transform, so it is not drawn");
        checkPairs<SpriteAnimator, Sprite>(registry, checked_[1],
                                           "it has a SpriteAnimator but no Sprite to show it on");
        checkPairs<Animation, Sprite>(registry, checked_[2], "it has an Animation but no Sprite to show it on");
    }

private:
    static constexpr std::size_t reported = SIZE_MAX;

    template <class AnyRegistry> void checkCamera(AnyRegistry& registry) {
        const auto entity = activeCamera(registry);
        const bool bad = entity && !hasView(*PoolRef<AnyRegistry, Camera>{registry}.find(*entity));
        if (std::exchange(badCamera_, bad) || !bad) return;
        Context<AnyRegistry>::of(registry)->reportOn(*entity, "Camera.orthoSize must be finite and above 0");
    }

    /// Reports the first entity that has a `Has` and no `Needs`. It looks again only when their number has changed.
    template <class Has, class Needs, class AnyRegistry>
    static void checkPairs(AnyRegistry& registry, std::size_t& checked, const char* problem) {
        const PoolRef<AnyRegistry, Has> owners{registry};
        const PoolRef<AnyRegistry, Needs> needed{registry};
        if (checked == reported || std::exchange(checked, owners.size()) == owners.size()) return;
        for (std::size_t place = 0; place < owners.size() && checked != reported; ++place) {
            if (needed.find(owners.entityAt(place)) != nullptr) continue;
            checked = reported;
            Context<AnyRegistry>::of(registry)->reportOn(owners.entityAt(place), problem);
        }
    }

    std::array<std::size_t, 3> checked_{}; ///< For each pair, how many owners it had when last checked, or `reported`.
    bool badCamera_ = false;
};

} // namespace kineo::detail
