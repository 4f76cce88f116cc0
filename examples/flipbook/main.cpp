// Load a sheet, play its clips by name, and hear their frame events.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/io.hpp>
#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

using namespace kineo;

int main() {
    example::Window window{"Flipbook"};
    const Result<io::ClipSet> sheet = io::loadClips(example::art("cat.json"));
    example::check(sheet);
    sfml::Textures textures;
    example::check(textures.load(sheet->textures));
    sfml::Renderer renderer{textures};

    Registry registry;
    SpriteAnimationSystem sprites{registry};
    for (SpriteAnimClip clip : sheet->clips) {
        if (clip.name == "walk") clip.events = {{.frame = 0, .name = "step"}, {.frame = 3, .name = "step"}};
        sprites.registerClip(clip);
    }

    const auto spawn = [&](float x, const SpriteAnimator& animator) {
        const Entity cat = registry.create();
        registry.emplace<Transform>(cat, Transform{.position = {x, 70}});
        registry.emplace<Sprite>(cat);
        registry.emplace<SpriteAnimator>(cat, animator);
        return cat;
    };
    const Entity walker = spawn(60, {.clip = "walk"});
    spawn(160, {.clip = "walk", .speed = -0.5f});
    const Entity thrower = spawn(260, {.clip = "throw"});

    int steps = 0;
    sprites.onEvent(walker, [&](const SpriteAnimEvent& event) { steps += event.name == "step"; });
    sprites.onFinished([&](Entity cat) { sprites.play(cat, "idle"); });

    return window.run([&](float dt) {
        if (window.pressed(example::Key::Space)) sprites.restart(thrower, "throw");
        sprites(dt);

        renderer.draw(registry, window);
        window.text(std::to_string(steps) + " steps", {60, 104}, {.align = 0.5f});
        window.text("speed -0.5", {160, 104}, {.align = 0.5f});
        window.text("Space: throw", {260, 104}, {.align = 0.5f});
        window.caption("The tags of cat.json, as clips");
    });
}
