// The simplest animation: a component that steps a sprite along one row of a texture.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

using namespace kineo;

int main() {
    example::Window window{"Strip"};
    sfml::Textures textures;
    example::check(textures.add("coin", example::art("coin.png")));
    sfml::Renderer renderer{textures};

    Registry registry;
    AnimationSystem strips{registry};
    for (int frame = 0; frame < 6; ++frame) {
        const Entity coin = registry.create();
        registry.emplace<Transform>(coin,
                                    Transform{.position = {static_cast<float>(60 + 40 * frame), 80}, .scale = {2, 2}});
        registry.emplace<Sprite>(coin, Sprite{.texture = "coin"});
        registry.emplace<Animation>(
            coin, Animation{.width = 16, .height = 16, .currentFrame = frame, .frameDuration = 0.1f, .endFrame = 5});
    }

    return window.run([&](float dt) {
        strips(dt);
        renderer.draw(registry, window);
        window.caption("One strip of six cells; each coin starts on another");
    });
}
