// On the left, a coin for each of some easing curves. On the right, tweens that compose. Space reverses the menu.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/kineo.hpp>
#include <kineo/sfml.hpp>

#include <chrono>
#include <vector>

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

const sf::Color ink{127, 240, 216}, rail{102, 90, 140};

Entity addCoin(Registry& registry, Vec2 at) {
    const Entity coin = registry.create();
    registry.emplace<Transform>(coin, Transform{.position = {at.x, at.y}});
    registry.emplace<Sprite>(coin, Sprite{.texture = "coin", .rect = {0, 0, 16, 16}});
    return coin;
}

void addGallery(Registry& registry, TweenSystem& tweens) {
    float y = 0;
    for (const Exhibit& exhibit : gallery) {
        const Entity coin = addCoin(registry, {0, y += 18});
        registry.emplace<Exhibit>(coin, exhibit);

        // There and back for ever, after growing out of nothing.
        tweens.to(coin, TweenTarget::PositionX, 120, 230, 1400ms,
                  {.easing = exhibit.easing, .loop = LoopMode::PingPong});
        tweens.to(coin, &Transform::scale, Vec2{0, 0}, Vec2{1, 1}, 400ms,
                  {.easing = EasingType::EaseOutBack, .delay = y / 300});
    }
}

/// Coins that drop in one after another. It is kept, so it can close from wherever it is.
TweenHandle addMenu(Registry& registry, TweenSystem& tweens) {
    std::vector<TweenHandle> drops;
    for (int item = 0; item < 5; ++item) {
        const Entity coin = addCoin(registry, {380 + 20 * static_cast<float>(item), 0});
        drops.push_back(tweens.to(coin, TweenTarget::PositionY, -10, 18, 400ms, {.easing = EasingType::EaseOutBack}));
    }
    return tweens.stagger(drops, 80ms).keep();
}

/// A shake and a punch ride on top of a move.
void addShaken(Registry& registry, TweenSystem& tweens) {
    const Entity coin = addCoin(registry, {0, 54});
    tweens.to(coin, TweenTarget::PositionX, 380, 460, 2s,
              {.easing = EasingType::EaseInOutSine, .loop = LoopMode::Yoyo});
    tweens.shake(coin, &Transform::position, {4, 6, 0}, 500ms)
        .then(tweens.punch(coin, &Transform::scale, {0.8f, -0.5f}, 500ms, {.swings = 4}, {.delay = 300ms}))
        .then(tweens.delay(300ms))
        .repeat(0);
}

void drawExhibit(example::Window& window, const Exhibit& exhibit, float y) {
    window.text(exhibit.label, {8, y - 4});
    for (int step = 0; step <= 64; ++step) {
        const float t = static_cast<float>(step) / 64;
        window.fill({82 + 16 * t, y + 5 - 11 * ease(exhibit.easing, t)}, {0.67f, 0.67f}, ink);
    }
    window.fill({120, y}, {110, 1}, rail);
}

void drawPath(example::Window& window, const Path& path) {
    for (int step = 0; step < 80; ++step) { // the dots are evenly spaced, since a path is walked by distance
        const Vec2 point = path.at(static_cast<float>(step) / 80);
        window.fill({point.x, point.y}, {1, 1}, ink);
    }
}

} // namespace

int main() {
    example::Window window{"Tweens", 480, 180, 3};
    sfml::Textures textures;
    example::check(textures.add("coin", example::art("coin.png")));
    sfml::Renderer renderer{textures};

    Registry registry;
    TweenSystem tweens{registry};
    addGallery(registry, tweens);
    addShaken(registry, tweens);
    const TweenHandle menu = addMenu(registry, tweens);
    bool open = true;

    const Path track =
        Path::through({{290, 110}, {340, 160}, {420, 105}, {460, 150}, {380, 160}, {330, 100}, {290, 110}});
    const Entity leader = addCoin(registry, {}), follower = addCoin(registry, {370, 130});
    registry.get<Transform>(leader).scale = {1.3f, 0.7f};
    registry.get<Sprite>(follower).color = {0.5f, 1, 1, 1};
    tweens.along(leader, track, 6s, {.loop = LoopMode::Restart}, {.face = true});

    return window.run([&](float dt) {
        if (window.pressed(example::Key::Space)) {
            open = !open;
            open ? menu.playForward() : menu.playBackward();
        }
        tweens.spring(follower, &Transform::position, registry.get<Transform>(leader).position,
                      {.period = 1500ms, .damping = 0.5f});
        tweens(dt);

        for (auto [coin, exhibit, transform] : registry.view<Exhibit, Transform>().each())
            drawExhibit(window, exhibit, transform.position.y);
        window.text("Stagger (Space)", {270, 14});
        window.text("Shake on a move", {270, 50});
        window.text("A path, and a spring that follows", {270, 80});
        drawPath(window, track);
        renderer.draw(registry, window);
    });
}
