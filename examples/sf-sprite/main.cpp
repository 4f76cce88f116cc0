// Clips and tweens on a plain sf::Sprite component, which the game draws as it always has.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

#include <chrono>

using namespace kineo;
using namespace std::chrono_literals;

int main() {
    example::Window window{"sf::Sprite"};
    sfml::Textures textures;
    example::check(textures.add("cat", example::art("cat.png")));

    Registry registry;
    BasicSystems<Registry, sf::Sprite> anim{registry, sfml::spriteWriter(registry, textures)};
    sfml::bindSprite(anim.properties());
    anim.sprites.registerClip(example::catWalk);

    const Entity cat = registry.create();
    registry.emplace<sf::Sprite>(cat, *textures.find("cat")).setPosition({0, 80});
    registry.emplace<BasicSpriteAnimator<sf::Sprite>>(cat, BasicSpriteAnimator<sf::Sprite>{.clip = "walk"});
    anim.tweens.to(cat, TweenTarget::PositionX, -24, 344, 6s, {.loop = LoopMode::Restart});

    return window.run([&](float dt) {
        anim.update(dt);
        registry.view<sf::Sprite>().each([&](const sf::Sprite& sprite) { window.draw(sprite); });
        window.caption("window.draw(sprite)");
    });
}
