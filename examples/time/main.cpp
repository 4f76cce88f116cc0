// Three cats with time of their own, and a menu that runs on while their world is paused.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

#include <chrono>
#include <string>

using namespace kineo;
using namespace std::chrono_literals;
using example::Key;

namespace {

/// A cat that walks across for ever. Its hat is a child, and so shares its time.
Entity spawnCat(Systems& anim, float y, float pace) {
    Registry& registry = anim.registry();
    const Entity cat = registry.create(), hat = registry.create();
    registry.emplace<Transform>(cat).position.y = y;
    registry.emplace<TimeScale>(cat, TimeScale{.scale = pace});
    registry.emplace<Sprite>(cat, Sprite{.texture = "cat"});
    registry.emplace<SpriteAnimator>(cat, SpriteAnimator{.clip = "walk"});
    anim.tweens.to(cat, TweenTarget::PositionX, 70, 344, 4s, {.loop = LoopMode::Restart});

    registry.emplace<Transform>(hat).position.z = 1;
    registry.emplace<Parent>(hat, Parent{cat});
    registry.emplace<Sprite>(hat, Sprite{.texture = "hat"});
    registry.emplace<SpriteAnimator>(hat, SpriteAnimator{.clip = "walk"});
    return cat;
}

/// A spinning coin in the group "ui", whose scale stays 1.
Entity spawnMenuCoin(Registry& registry) {
    const Entity coin = registry.create();
    registry.emplace<Transform>(coin, Transform{.position = {160, -30, 2}, .scale = {3, 3}});
    registry.emplace<TimeScale>(coin, TimeScale{.group = "ui"});
    registry.emplace<Sprite>(coin, Sprite{.texture = "coin"});
    registry.emplace<Animation>(coin, Animation{.width = 16, .height = 16, .frameDuration = 0.1f, .endFrame = 5});
    return coin;
}

} // namespace

int main() {
    example::Window window{"Time"};
    sfml::Textures textures;
    for (const std::string name : {"cat", "hat", "coin"})
        example::check(textures.add(name, example::art(name + ".png")));
    sfml::Renderer renderer{textures};

    Registry registry;
    Systems anim{registry};
    anim.sprites.registerClip(example::catWalk);
    spawnCat(anim, 35, 0.5f);
    const Entity hero = spawnCat(anim, 80, 1);
    spawnCat(anim, 125, 2);
    const Entity coin = spawnMenuCoin(registry);

    bool paused = false;
    return window.run([&](float dt) {
        if (window.pressed(Key::P)) {
            paused = !paused;
            anim.tweens.to(coin, TweenTarget::PositionY, current, paused ? 80.f : -30.f, 400ms,
                           {.easing = EasingType::EaseOutBack});
        }
        if (window.pressed(Key::Space)) anim.time.freeze(hero, 300ms);
        const float worldScale = window.held(Key::S) ? 0.25f : 1.f;
        anim.time.setScale(paused ? 0 : worldScale);
        anim.update(dt);

        renderer.draw(registry, window);
        window.text("half", {8, 35});
        window.text(anim.time.frozen(hero) ? "frozen" : "normal", {8, 80});
        window.text("double", {8, 125});
        window.caption("S: slow motion    Space: hit-stop    P: pause");
    });
}
