// A second sprite type is a second layer, with its own playhead. The layers share their clips.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

using namespace kineo;

namespace {
struct Hat : Sprite {};
} // namespace

int main() {
    example::Window window{"Layers"};
    sfml::Textures textures;
    example::check(textures.add("cat", example::art("cat.png")));
    example::check(textures.add("hat", example::art("hat.png")));
    sfml::Renderer renderer{textures};

    Registry registry;
    Systems anim{registry};
    anim.addLayer<Hat>(); // from now on it is stepped, saved and checksummed with the rest

    // The two sheets have one layout, and these clips name no texture, so each clip serves both.
    float x = -30;
    for (const SpriteAnimClip& clip : {example::catIdle, example::catWalk, example::catThrow}) {
        anim.sprites.registerClip(clip);
        const Entity cat = registry.create();
        registry.emplace<Transform>(cat, Transform{.position = {x += 95, 84}, .scale = {2, 2}});
        registry.emplace<Sprite>(cat, Sprite{.texture = "cat"});
        registry.emplace<SpriteAnimator>(cat, SpriteAnimator{.clip = clip.name});
        registry.emplace<Hat>(cat).texture = "hat";
        registry.emplace<BasicSpriteAnimator<Hat>>(cat, BasicSpriteAnimator<Hat>{.clip = clip.name});
    }

    return window.run([&](float dt) {
        if (window.pressed(example::Key::Space))
            registry.view<Hat>().each([](Hat& hat) { hat.visible = !hat.visible; });
        anim.update(dt);
        renderer.draw<Hat>(registry, window);
        window.caption("Space: hats on or off");
    });
}
