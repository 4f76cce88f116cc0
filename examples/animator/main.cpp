// The game sets parameters; a controller picks the clips.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>

using namespace kineo;
using namespace std::chrono_literals;
using example::Key;

namespace {

AnimatorControllerDef catController() {
    const AnimatorBlend1D gait{.parameter = "speed",
                               .thresholds = {{.value = 0, .clip = "idle"},
                                              {.value = 10, .clip = "walk"},
                                              {.value = 100, .clip = "walk", .speed = 2.f}}};
    const AnimatorTransition whenDone{.to = "move", .hasExitTime = true};
    return {
        .parameters = {{"speed", AnimatorParamType::Float}, {"throw", AnimatorParamType::Trigger}},
        .initialState = "move",
        .states = {{.name = "move",
                    .motion = gait,
                    .transitions = {{.to = "throw", .conditions = {{"throw", AnimatorOp::Trigger}}}}},
                   {.name = "throw", .motion = AnimatorClip{"throw"}, .loop = false, .transitions = {whenDone}}},
    };
}

} // namespace

int main() {
    example::Window window{"Animator"};
    sfml::Textures textures;
    example::check(textures.add("cat", example::art("cat.png")));
    sfml::Renderer renderer{textures};

    Registry registry;
    Systems anim{registry};
    for (const SpriteAnimClip& clip : {example::catIdle, example::catWalk, example::catThrow})
        anim.sprites.registerClip(clip);
    anim.animators.registerController("cat", catController());

    const Entity cat = registry.create();
    registry.emplace<Transform>(cat, Transform{.position = {160, 90}, .scale = {2, 2}});
    registry.emplace<Sprite>(cat, Sprite{.texture = "cat"});
    registry.emplace<Animator>(cat, Animator{.controller = "cat"});

    return window.run([&](float dt) {
        const float velocity = window.axis(Key::Left, Key::Right) * (window.held(Key::LShift) ? 160.f : 70.f);
        anim.animators.setFloat(cat, "speed", std::abs(velocity));
        if (window.pressed(Key::Space)) anim.animators.setTrigger(cat, "throw", 200ms); // a press may come a bit early
        anim.update(dt);

        const std::string state = anim.animators.currentState(cat);
        if (state == "move" && velocity != 0) {
            float& x = registry.get<Transform>(cat).position.x;
            x = std::clamp(x + velocity * dt, 30.f, 290.f);
            registry.get<Sprite>(cat).flipX = velocity < 0;
        }
        renderer.draw(registry, window);
        window.text("state: " + state + "   clip: " + registry.get<SpriteAnimator>(cat).clip.text(), {8, 8});
        window.caption("Left, Right: walk    Shift: run    Space: throw");
    });
}
