// The top-down game's window. The game itself is in game.hpp.
#include "common/art.hpp"
#include "common/window.hpp"
#include "game.hpp"

#include <kineo/sfml.hpp>

#include <utility>

using namespace topdown;
using example::Key;

namespace {

/// Paints gold each clear pixel that lies beside a solid one.
constexpr const char* outlineSource = R"(
uniform sampler2D art;
uniform vec2 texel;
void main() {
    vec2 at = gl_TexCoord[0].xy, across = vec2(texel.x, 0.0), down = vec2(0.0, texel.y);
    vec4 own = texture2D(art, at);
    float beside = max(max(texture2D(art, at + across).a, texture2D(art, at - across).a),
                       max(texture2D(art, at + down).a, texture2D(art, at - down).a));
    gl_FragColor = own.a < 0.9 && beside > 0.9 ? vec4(1.0, 0.85, 0.3, 1.0) : own * gl_Color;
})";

void drawLabel(example::Window& window, const std::string& text, Vec2 at, example::TextStyle style) {
    example::TextStyle shadow = style;
    shadow.color = {36, 28, 52, style.color.a};
    window.text(text, {at.x + 1, at.y + 1}, shadow);
    window.text(text, {at.x, at.y}, style);
}

} // namespace

int main() {
    example::Window window{"Thicket", static_cast<unsigned>(viewSize.x), static_cast<unsigned>(viewSize.y)};
    sfml::Textures textures;
    sfml::Renderer renderer{textures};
    sf::Shader outline;
    if (!outline.loadFromMemory(outlineSource, sf::Shader::Type::Fragment)) return EXIT_FAILURE;
    outline.setUniform("art", sf::Shader::CurrentTexture);
    renderer.setMaterial("outline", [&](sf::RenderStates& states) {
        const sf::Vector2f size{states.texture->getSize()};
        outline.setUniform("texel", sf::Vector2f{1 / size.x, 1 / size.y});
        states.shader = &outline;
    });

    Registry registry;
    Systems anim{registry};
    io::Watcher watcher{anim, textures};
    Game game{anim, watcher};
    example::check(game.start());

    FixedStep step{tickLength};
    Input input;
    bool botPlays = true;
    int ticks = 0;
    return window.run([&](float dt) {
        botPlays = botPlays && !window.anyPressed();
        input.heading = {window.axis(Key::Left, Key::Right), window.axis(Key::Up, Key::Down)};
        input.swing = window.held(Key::Space);
        input.changeArmour |= window.pressed(Key::A); // it waits for a tick
        for (int due = step.advance(dt); due > 0; --due) {
            example::check(game.tick(botPlays ? botInput(game, ticks++) : input));
            input.changeArmour = false;
        }

        renderer.setAlpha(step.alpha());
        renderer.draw(registry, window, [&](Entity number, const Affine& toTarget, Color tint) {
            drawLabel(window, std::to_string(registry.get<Damage>(number).points), toTarget.position(),
                      {.color = sfml::toSfml(tint), .align = 0.5f});
        });
        drawLabel(window, std::to_string(game.beaten) + " beaten", {viewSize.x - 8, 6}, {.align = 1});
        drawLabel(window, "Beat the big one.   Arrows: walk   Space: swing   A: armour",
                  {viewSize.x / 2, viewSize.y - 14}, {.align = 0.5f});
    });
}
