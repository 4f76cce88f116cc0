#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/render/detail/cameras.hpp>
#include <kineo/scene/detail/hierarchy.hpp>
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
    /// `context` is null if the registry has no systems.
    void run(const Binding& binding, Context* context) {
        const Entity entity = activeCamera(binding.world);
        const Camera* camera = binding.world.pool<Camera>().find(entity);
        const bool bad = camera && !hasView(*camera);
        if (!std::exchange(badCamera_, bad) && bad)
            Context::of(binding)->reportOn(entity, "Camera.orthoSize must be finite and above 0");
        const Hierarchy hierarchy{binding.world, context};
        const auto isPlaced = [&](Entity owner) { return hierarchy.placed(owner); };
        const auto hasSprite = [&](Entity owner) { return hierarchy.sprites.find(owner) != nullptr; };
        checkOwners<Sprite>(binding, checked_[0], isPlaced, "it has a Sprite but no Transform, so it is not drawn");
        checkOwners<SpriteAnimator>(binding, checked_[1], hasSprite,
                                    "it has a SpriteAnimator but no Sprite to show it on");
        checkOwners<Animation>(binding, checked_[2], hasSprite, "it has an Animation but no Sprite to show it on");
    }

private:
    static constexpr std::size_t reported = SIZE_MAX;

    /// Reports the first entity that has a `Has` and is not `fine`. It looks again only when their number has changed.
    template <class Has>
    static void checkOwners(const Binding& binding, std::size_t& checked, auto fine, const char* problem) {
        const auto owners = binding.world.pool<Has>();
        if (checked == reported || std::exchange(checked, owners.size()) == owners.size()) return;
        owners.walk([&](Entity owner, const Has&) {
            if (checked == reported || fine(owner)) return;
            checked = reported;
            Context::of(binding)->reportOn(owner, problem);
        });
    }

    std::array<std::size_t, 3> checked_{}; ///< For each kind, how many owners it had when last checked, or `reported`.
    bool badCamera_ = false;
};

} // namespace kineo::detail
