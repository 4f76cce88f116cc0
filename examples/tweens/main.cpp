// A coin for each of some easing curves, beside the curve's graph.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

#include <chrono>

using namespace kineo;
using namespace std::chrono_literals;

namespace {

struct Exhibit {
    const char* label = "";
    EasingType easing = EasingType::Linear;
};

constexpr Exhibit gallery[] = {
    {"Linear", EasingType::Linear},
    {"EaseInQuad", EasingType::EaseInQuad},
    {"EaseOutCubic", EasingType::EaseOutCubic},
    {"EaseInOutSine", EasingType::EaseInOutSine},
    {"EaseInOutExpo", EasingType::EaseInOutExpo},
    {"EaseOutCirc", EasingType::EaseOutCirc},
    {"EaseInOutBack", EasingType::EaseInOutBack},
    {"EaseOutElastic", EasingType::EaseOutElastic},
    {"EaseOutBounce", EasingType::EaseOutBounce},
};

void drawExhibit(example::Window& window, const Exhibit& exhibit, float y) {
    window.text(exhibit.label, {8, y - 4});
    for (int step = 0; step <= 64; ++step) {
        const float t = static_cast<float>(step) / 64;
        window.fill({82 + 16 * t, y + 5 - 11 * ease(exhibit.easing, t)}, {0.67f, 0.67f}, {127, 240, 216});
    }
    window.fill({160, y}, {110, 1}, {102, 90, 140});
}

} // namespace

int main() {
    example::Window window{"Tweens"};
    sfml::Textures textures;
    example::check(textures.add("coin", example::art("coin.png")));
    sfml::Renderer renderer{textures};

    Registry registry;
    TweenSystem tweens{registry};
    float y = 0;
    for (const Exhibit& exhibit : gallery) {
        const Entity coin = registry.create();
        registry.emplace<Exhibit>(coin, exhibit);
        registry.emplace<Transform>(coin, Transform{.position = {0, y += 18}});
        registry.emplace<Sprite>(coin, Sprite{.texture = "coin", .rect = {0, 0, 16, 16}});

        // There and back for ever, after growing out of nothing.
        tweens.to(coin, TweenTarget::PositionX, 160, 270, 1400ms,
                  {.easing = exhibit.easing, .loop = LoopMode::PingPong});
        tweens.to(coin, &Transform::scale, Vec2{0, 0}, Vec2{1, 1}, 400ms,
                  {.easing = EasingType::EaseOutBack, .delay = y / 300});
    }

    return window.run([&](float dt) {
        tweens(dt);
        for (auto [coin, exhibit, transform] : registry.view<Exhibit, Transform>().each())
            drawExhibit(window, exhibit, transform.position.y);
        renderer.draw(registry, window);
    });
}
