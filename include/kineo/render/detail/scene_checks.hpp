#pragma once

#include <kineo/ecs/detail/context.hpp>
#include <kineo/render/detail/cameras.hpp>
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
    void run(const Binding& binding) {
        const Entity entity = activeCamera(binding.world);
        const Camera* camera = binding.world.pool<Camera>().find(entity);
        const bool bad = camera && !hasView(*camera);
        if (!std::exchange(badCamera_, bad) && bad)
            Context::of(binding)->reportOn(entity, "Camera.orthoSize must be finite and above 0");
        checkPairs<Sprite, Transform>(binding, checked_[0], "it has a Sprite but no Transform, so it is not drawn");
        checkPairs<SpriteAnimator, Sprite>(binding, checked_[1], "it has a SpriteAnimator but no Sprite to show it on");
        checkPairs<Animation, Sprite>(binding, checked_[2], "it has an Animation but no Sprite to show it on");
    }

private:
    static constexpr std::size_t reported = SIZE_MAX;

    /// Reports the first entity that has a `Has` and no `Needs`. It looks again only when their number has changed.
    template <class Has, class Needs>
    static void checkPairs(const Binding& binding, std::size_t& checked, const char* problem) {
        const auto owners = binding.world.pool<Has>();
        const auto needed = binding.world.pool<Needs>();
        if (checked == reported || std::exchange(checked, owners.size()) == owners.size()) return;
        owners.walk([&](Entity owner, const Has&) {
            if (checked == reported || needed.find(owner)) return;
            checked = reported;
            Context::of(binding)->reportOn(owner, problem);
        });
    }

    std::array<std::size_t, 3> checked_{}; ///< For each pair, how many owners it had when last checked, or `reported`.
    bool badCamera_ = false;
};

} // namespace kineo::detail
