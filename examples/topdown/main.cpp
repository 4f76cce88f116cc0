// A directional blend picks the clip by heading, mirrors one clip for left and right, and keeps the stride on a turn.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

#include <algorithm>
#include <cmath>

using namespace kineo;
using example::Key;

namespace {

AnimatorControllerDef walkerController() {
    const AnimatorDirectionalBlend heading{.parameterX = "x",
                                           .parameterY = "y",
                                           .directions = {{.direction = {0, 1}, .clip = "down"},
                                                          {.direction = {0, -1}, .clip = "up"},
                                                          {.direction = {1, 0}, .clip = "side"},
                                                          {.direction = {-1, 0}, .clip = "side", .flipX = true}}};
    // When x and y are both 0, the blend keeps its last direction: the cat rests facing the way it went.
    return {
        .parameters = {{"x"}, {"y"}, {"moving", AnimatorParamType::Bool}},
        .initialState = "rest",
        .states = {{.name = "rest",
                    .motion = heading,
                    .speed = 0,
                    .transitions = {{.to = "walk", .conditions = {{"moving", AnimatorOp::True}}}}},
                   {.name = "walk",
                    .motion = heading,
                    .transitions = {{.to = "rest", .conditions = {{"moving", AnimatorOp::False}}}}}},
    };
}

void walk(Registry& registry, Systems& anim, Entity cat, Vec2 heading, float dt) {
    const float length = std::hypot(heading.x, heading.y), stride = length > 0 ? 36 * dt / length : 0;
    anim.animators.setFloat(cat, "x", heading.x);
    anim.animators.setFloat(cat, "y", heading.y);
    anim.animators.setBool(cat, "moving", length > 0);

    Vec3& at = registry.get<Transform>(cat).position;
    at.x = std::clamp(at.x + heading.x * stride, 12.f, 228.f);
    at.y = std::clamp(at.y + heading.y * stride, 12.f, 123.f);
    at.z = at.y; // lower on the screen is in front
}

} // namespace

int main() {
    example::Window window{"Top-down", 240, 135, 4};
    window.background = {56, 133, 105};
    sfml::Textures textures;
    example::check(textures.add("walker", example::art("walker.png")));
    sfml::Renderer renderer{textures};

    Registry registry;
    Systems anim{registry};
    int row = 0;
    for (const char* name : {"down", "up", "side"}) anim.sprites.registerClip(example::rowClip(name, row++, 24, 4, 8));
    anim.animators.registerController("walker", walkerController());

    const auto spawn = [&](Vec3 at) {
        const Entity cat = registry.create();
        registry.emplace<Transform>(cat, Transform{.position = at});
        registry.emplace<Sprite>(cat, Sprite{.texture = "walker"});
        registry.emplace<Animator>(cat, Animator{.controller = "walker"});
        return cat;
    };
    const Entity player = spawn({120, 60});
    const Entity strollers[] = {spawn({120, 24}), spawn({156, 60}), spawn({120, 96}), spawn({84, 60})};

    return window.run([&](float dt) {
        walk(registry, anim, player, {window.axis(Key::Left, Key::Right), window.axis(Key::Up, Key::Down)}, dt);
        for (const Entity cat : strollers) {
            const Vec3 at = registry.get<Transform>(cat).position;
            const Vec2 out{at.x - 120, at.y - 60};
            const float pull = (std::hypot(out.x, out.y) - 36) / 36; // back to a circle about the middle
            walk(registry, anim, cat, {-out.y - out.x * pull, out.x - out.y * pull}, dt);
        }
        anim.update(dt);
        renderer.draw(registry, window);
        window.caption("Arrows: walk");
    });
}
