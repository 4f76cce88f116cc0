// Kineo drives a game's own components: a frame writer shows the frames, and the property table routes the tweens.
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/kineo.hpp>

#include <chrono>

using namespace kineo;
using namespace std::chrono_literals;

namespace {

// The game's types and its drawing know nothing of Kineo.
struct Picture {
    sf::IntRect cell{};
};

struct Body {
    sf::Vector2f at{};
};

void draw(sf::RenderTarget& target, const sf::Texture& sheet, const Picture& picture, const Body& body) {
    sf::Sprite sprite{sheet, picture.cell};
    sprite.setPosition(body.at);
    target.draw(sprite);
}

} // namespace

int main() {
    example::Window window{"Own types"};
    sf::Texture sheet;
    if (!sheet.loadFromFile(example::art("cat.png"))) return 1;

    Registry registry;
    BasicSystems<Registry, Picture> anim{
        registry, [](Picture& picture, const FramePose& pose) {
            picture.cell = {{pose.rect.left, pose.rect.top}, {pose.rect.width, pose.rect.height}};
        }};
    anim.properties().bind(TweenTarget::PositionX, &Body::at, &sf::Vector2f::x);
    anim.properties().bind(TweenTarget::PositionY, &Body::at, &sf::Vector2f::y);
    anim.sprites.registerClip(example::catJump);

    const Entity cat = registry.create();
    registry.emplace<Picture>(cat);
    registry.emplace<Body>(cat);
    registry.emplace<BasicSpriteAnimator<Picture>>(cat, BasicSpriteAnimator<Picture>{.clip = "jump"});
    anim.tweens.to(cat, TweenTarget::PositionX, -48, 320, 6s, {.loop = LoopMode::Restart});
    anim.tweens.to(cat, TweenTarget::PositionY, 90, 40, 300ms,
                   {.easing = EasingType::EaseInOutSine, .loop = LoopMode::PingPong});

    return window.run([&](float dt) {
        anim.update(dt);
        for (auto [entity, picture, body] : registry.view<Picture, Body>().each()) draw(window, sheet, picture, body);
        window.caption("No kineo::Sprite and no kineo::Transform");
    });
}
