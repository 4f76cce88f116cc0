// The same systems, renderer and snapshots, on the game's entt::registry.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/entt.hpp>
#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

#include <entt/entity/registry.hpp>

#include <chrono>

using namespace kineo;
using namespace std::chrono_literals;

int main() {
    example::Window window{"EnTT"};
    sfml::Textures textures;
    example::check(textures.add("cat", example::art("cat.png")));
    sfml::Renderer renderer{textures};

    entt::registry registry;
    BasicSystems anim{registry};
    anim.sprites.registerClip(example::catWalk);

    for (const float y : {30.f, 80.f, 130.f}) {
        const entt::entity cat = registry.create();
        registry.emplace<Transform>(cat, Transform{.position = {0, y}});
        registry.emplace<Sprite>(cat, Sprite{.texture = "cat"});
        registry.emplace<SpriteAnimator>(cat, SpriteAnimator{.clip = "walk"});
        anim.tweens.to(cat, TweenTarget::PositionX, 30, 290, 3 + y / 50).onComplete([&registry, cat] {
            registry.destroy(cat);
        });
    }
    Snapshot start;
    anim.save(start);

    return window.run([&](float dt) {
        // A restore brings back the destroyed cats, with their ids, tweens and callbacks.
        if (window.pressed(example::Key::Space) || registry.view<Sprite>().empty()) anim.restore(start);
        anim.update(dt);
        renderer.draw(registry, window);
        window.caption("Space: rewind to the start");
    });
}
