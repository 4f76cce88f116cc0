#pragma once

#include "netplay.hpp"

#include <algorithm>
#include <array>

namespace catfight {

/// Makes rollbacks visible. Where one has corrected a cat, a bright shape stays for a moment in the pose that was
/// wrong.
class Ghosts {
public:
    static constexpr int lifeTicks = 30, fadeTicks = 12;

    Registry registry;

    Ghosts() {
        for (const Entity ghost : ghosts_) {
            registry.emplace<Transform>(ghost);
            registry.emplace<Sprite>(ghost, Sprite{.visible = false});
            registry.emplace<Flash>(ghost, Flash{.amount = 1, .color = {0.3f, 1, 1}});
        }
    }

    /// Call it after each `advance`.
    void tick(const Netplay& netplay) {
        for (const std::size_t side : Fight::sides) {
            Sprite& sprite = registry.get<Sprite>(ghosts_[side]);
            int& ticksLeft = ticksLeft_[side];
            ticksLeft = std::max(ticksLeft - 1, 0);
            if (const std::optional<CatPose>& wrong = netplay.wrongPose(side)) {
                registry.get<Transform>(ghosts_[side]) = wrong->transform;
                sprite = wrong->sprite;
                ticksLeft = lifeTicks;
            }
            sprite.visible = ticksLeft > 0;
            sprite.color.a = 0.75f * opacity(side);
        }
    }

    /// From 0, for no ghost, to 1.
    float opacity(std::size_t side) const { return std::min(static_cast<float>(ticksLeft_[side]) / fadeTicks, 1.f); }

    const Vec3& position(std::size_t side) { return registry.get<Transform>(ghosts_[side]).position; }

private:
    std::array<Entity, 2> ghosts_{registry.create(), registry.create()};
    std::array<int, 2> ticksLeft_{};
};

} // namespace catfight
