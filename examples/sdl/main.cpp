// The SDL back end: a camera, a flash, a shadow that multiplies, and a HUD. Save examples/art/cat.json or cat.png
// while it runs, and the cat changes.
#include "common/art.hpp"
#include "window.hpp"

#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/sdl.hpp>

#include <chrono>

using namespace kineo;
using namespace std::chrono_literals;

int main(int /*argc*/, char** /*argv*/) {
    example::SdlWindow window{"SDL: hold B for the boxes"};
    sdl::Textures textures{window.target};
    sdl::Renderer renderer{textures};

    Registry registry;
    Systems anim{registry};
    io::Watcher watcher{anim, textures};
    example::check(watcher.watch(KINEO_EXAMPLES_DIR "/art/cat.json"));
    example::check(textures.add("backdrop", KINEO_EXAMPLES_DIR "/art/backdrop.png"));
    example::check(textures.add("coin", KINEO_EXAMPLES_DIR "/art/coin.png"));

    const auto spawn = [&](const Sprite& sprite, float x, float y) {
        const Entity entity = registry.create();
        registry.emplace<Transform>(entity).position = {x, y, 0};
        registry.emplace<Sprite>(entity, sprite);
        return entity;
    };
    spawn({.texture = "backdrop", .zIndex = -9}, 160, 90);

    // The cat walks to and fro, and flashes at each turn.
    const Entity cat = spawn({}, 120, 128);
    registry.emplace<SpriteAnimator>(cat).clip = "walk";
    registry.emplace<Flash>(cat);
    const auto walkTo = [&](float x) {
        registry.get<Sprite>(cat).flipX = x < 160;
        anim.tweens.to(cat, &Flash::amount, 1.f, 0.f, 400ms);
        return anim.tweens.to(cat, TweenTarget::PositionX, current, x, 2s);
    };
    TweenHandle walk = walkTo(200);

    const Entity shadow = spawn({.zIndex = -1, .size = {28, 3}, .color = {0.5f, 0.4f, 0.7f}}, 0, 22);
    registry.emplace<Parent>(shadow, Parent{.entity = cat, .inherit = {.color = false}});
    registry.emplace<Blending>(shadow).mode = BlendMode::Multiply;

    const Entity eye = registry.create();
    registry.emplace<Transform>(eye).position = {0, -12, 0};
    registry.emplace<Parent>(eye, Parent{cat});
    registry.emplace<Camera>(eye).orthoSize = 60;

    for (const float x : {16.f, 34.f, 52.f}) {
        const Entity coin = spawn({.texture = "coin"}, x, 16);
        registry.emplace<Animation>(coin, Animation{.width = 16, .height = 16, .frameDuration = 0.1f, .endFrame = 5});
        registry.emplace<ScreenSpace>(coin);
    }

    FixedStep polls{250ms, 1};
    return window.run([&](float dt) {
        if (polls.advance(dt) != 0) watcher.poll();
        anim.update(dt);
        if (walk.state() != TweenState::Running) walk = walkTo(registry.get<Sprite>(cat).flipX ? 200 : 120);
        renderer.draw(registry, window.target);
        if (window.held(SDL_SCANCODE_B)) renderer.drawBoxes(anim, window.target);
    });
}
