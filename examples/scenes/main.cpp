// Parts follow their parent: a wand in a paw, a coin on the wand, and a bar that does not turn with the cat. The game
// ticks only ten times a second, and the renderer draws the moments between.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

#include <array>
#include <chrono>

using namespace kineo;
using namespace std::chrono_literals;

namespace {

/// The walk, with a point that says where the front paw is on each frame.
SpriteAnimClip walkWithPaw() {
    const std::array<Vec2, 6> paws{{{30, 37}, {34, 36}, {34, 35}, {31, 37}, {29, 37}, {29, 36}}};
    const std::array<float, 6> angles{40, 30, 25, 35, 45, 50};
    SpriteAnimClip walk = example::catWalk;
    for (std::size_t frame = 0; frame < paws.size(); ++frame) {
        walk.frames[frame].duration = 100ms;
        walk.frames[frame].points = {{.name = "paw", .position = paws[frame], .angle = angles[frame]}};
    }
    return walk;
}

} // namespace

int main() {
    example::Window window{"Scenes"};
    sfml::Textures textures;
    for (const std::string name : {"backdrop", "cat", "coin"})
        example::check(textures.add(name, example::art(name + ".png")));
    sfml::Renderer renderer{textures};

    Registry registry;
    Systems anim{registry};
    anim.sprites.registerClip(walkWithPaw());
    const auto spawn = [&](const Sprite& sprite, float x, float y) {
        const Entity entity = registry.create();
        registry.emplace<Transform>(entity).position = {x, y, 0};
        registry.emplace<Sprite>(entity, sprite);
        return entity;
    };
    spawn({.texture = "backdrop", .zIndex = -9}, 160, 90);

    const Entity cat = spawn({.texture = "cat"}, 60, 128);
    registry.emplace<SpriteAnimator>(cat).clip = "walk";

    const Entity wand = spawn({.pivot = {0.5f, 0.9f}, .size = {2, 26}, .color = {1, 0.95f, 0.88f}}, 0, 0);
    registry.emplace<Parent>(wand, Parent{.entity = cat, .point = "paw"});

    const Entity coin = spawn({.texture = "coin"}, 0, -28);
    registry.emplace<Animation>(coin, Animation{.width = 16, .height = 16, .frameDuration = 0.05f, .endFrame = 5});
    registry.emplace<Parent>(coin, Parent{wand});

    const Entity bar = spawn({.pivot = {0, 0.5f}, .size = {24, 3}, .color = {0.4f, 0.9f, 0.5f}}, -12, -24);
    registry.emplace<Parent>(bar, Parent{.entity = cat, .inherit = {.flip = false}});
    anim.tweens.to(bar, TweenTarget::ScaleX, 1, 0.3f, 3s, {.loop = LoopMode::PingPong});

    FixedStep step{100ms};
    bool smooth = true;
    return window.run([&](float dt) {
        if (window.pressed(example::Key::I)) smooth = !smooth;
        if (window.pressed(example::Key::Space)) { // both calls keep the coin where it is in the world
            if (registry.has<Parent>(coin)) {
                anim.scene.detach(coin);
            } else {
                anim.scene.attach(coin, wand);
            }
        }
        for (int due = step.advance(dt); due > 0; --due) {
            anim.scene.beginTick();
            float& x = registry.get<Transform>(cat).position.x;
            bool& facesLeft = registry.get<Sprite>(cat).flipX;
            if (x < 50 || x > 270) facesLeft = x > 270;
            x += facesLeft ? -4.f : 4.f;
            anim.update(step.tick());
        }
        renderer.setAlpha(smooth ? step.alpha() : 1);
        renderer.draw(registry, window);
        window.caption(smooth ? "Space: let go of the coin, or take it   I: show the ticks"
                              : "Space: let go of the coin, or take it   I: interpolate");
    });
}
