#pragma once

#include "game.hpp"

namespace platformer {

/// What a simple player would press now. It plays until you do, and in the tests.
inline Input botInput(const Game& game) {
    const Vec2 feet = game.stage.worldPlace(game.hero);
    const Act act = game.state().act;
    Input input{.run = act == Act::Journey ? 1.f : 0.f, .holdsJump = true};
    input.jump =
        act == Act::Journey && (isSolid(cellAt({feet.x + 22, feet.y - 1})) || !isSolid(cellAt({feet.x + 2, floorY})));
    for (const Entity entity : game.registry.view<Foe>()) {
        const Vec2 at = game.stage.worldPlace(entity);
        const float gap = at.x - feet.x;
        if (!game.stage.box(entity, "hurt")) { // a wave
            input.jump = input.jump || std::fabs(gap) < 34;
        } else if (entity == game.king ? act == Act::Duel : gap > 0 && gap < 48 && std::fabs(at.y - feet.y) < 12) {
            const bool hasRoom = entity != game.king || std::fabs(gap) > 38;
            input.run = (gap < 0) == hasRoom ? -1 : 1;
            input.attack = hasRoom && std::fabs(gap) < 52;
        }
    }
    return input;
}

} // namespace platformer
