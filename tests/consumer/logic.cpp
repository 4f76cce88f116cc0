#include "logic.hpp"

#include <kineo/kineo.hpp>

kineo::Entity spawnCat(kineo::Systems& anim, kineo::Name clip) {
    kineo::Registry& registry = anim.registry();
    const kineo::Entity cat = registry.create();
    registry.emplace<kineo::Transform>(cat, kineo::Transform{.position = {64, 64, 0}});
    registry.emplace<kineo::Sprite>(cat);
    registry.emplace<kineo::SpriteAnimator>(cat);
    registry.emplace<Lives>(cat);
    anim.sprites.play(cat, clip);
    anim.tweens.to(cat, kineo::TweenTarget::PositionX, kineo::current, kineo::by(32), 1.0);
    anim.tweens.to(cat, &Lives::count, 9, 8, 1.0);
    return cat;
}
