// Draws a match. It changes nothing in it.
#pragma once

#include "common/window.hpp"
#include "logic/effects.hpp"
#include "logic/ghosts.hpp"
#include "logic/match.hpp"

#include <kineo/sfml.hpp>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <string>

namespace catfight {

class Screen {
public:
    bool showBoxes = true, showGhosts = true;

    /// The store holds the art's textures, and "rooftop".
    Screen(example::Window& window, const sfml::Textures& textures)
        : window_{window}, rooftop_{*textures.find("rooftop")}, cats_{textures}, effects_{textures}, ghosts_{textures} {
        rooftop_.setPosition({-8, -8}); // a margin for the camera to shake into
    }

    void draw(Match& match, Effects& effects, Ghosts& ghosts, bool attract) {
        Fight& fight = match.local.fight;
        window_.setView(sfml::cameraView(fight.registry, window_));
        window_.draw(rooftop_);
        for (const std::size_t side : Fight::sides) shadow(fight.position(side));
        if (showGhosts) drawGhosts(ghosts);
        cats_.draw(fight.registry, window_);
        effects_.draw(effects.registry, window_);
        if (showBoxes) boxes(fight);

        window_.resetView();
        for (const std::size_t side : Fight::sides) healthBar(side, fight.cat(side));
        outlined(std::to_string(fight.cat(0).wins) + " - " + std::to_string(fight.cat(1).wins), {160, 9},
                 {.align = 0.5f});
        banner(fight.round());
        overlay(match, effects, attract);
    }

private:
    static inline const sf::Color ink{42, 26, 51}, gold{255, 224, 102}, red{255, 84, 112}, mint{127, 240, 216},
        dim{168, 144, 196};

    void shadow(const Vec3& cat) {
        const float half = std::round(12 - (groundY - cat.y) / 10), x = std::round(cat.x);
        window_.fill({x - half, roofY - 1}, {2 * half, 2}, {102, 57, 92, 110});
        window_.fill({x - half + 3, roofY + 1}, {2 * half - 6, 1}, {102, 57, 92, 110});
    }

    void drawGhosts(Ghosts& ghosts) {
        ghosts_.draw(ghosts.registry, window_);
        for (const std::size_t side : Fight::sides) {
            const auto alpha = static_cast<std::uint8_t>(255 * ghosts.opacity(side));
            const float height = side == 0 ? 66 : 56; // so that the two labels never overlap
            const sf::Vector2f top{std::round(ghosts.position(side).x), std::round(ghosts.position(side).y) - height};
            window_.fill(top - sf::Vector2f{16, 2}, {32, 9}, {77, 255, 255, alpha});
            window_.text("rollback", top, {{ink.r, ink.g, ink.b, alpha}, smallPrint, 0.5f});
        }
    }

    void boxes(Fight& fight) {
        for (const Entity entity : fight.registry.view<SpriteAnimator>()) {
            fight.anim.sprites.eachBox(entity, [&](const std::string& name, FloatRect box) {
                const sf::Color color = name == "hit" ? red : mint;
                sf::RectangleShape shape{{box.width, box.height}};
                shape.setPosition({box.left, box.top});
                shape.setFillColor({color.r, color.g, color.b, 24});
                shape.setOutlineColor(color);
                shape.setOutlineThickness(-smallPrint);
                window_.draw(shape);
            });
        }
    }

    void healthBar(std::size_t side, const Cat& cat) {
        constexpr float width = 124;
        const auto bar = [&](float inset, float length, float top, float height, sf::Color color) {
            window_.fill({side == 0 ? inset : stageWidth - inset - length, top}, {length, height}, color);
        };
        const auto length = [](float health) { return std::ceil(health * width / fullHealth); };
        bar(10, width + 4, 8, 9, {255, 243, 224});
        bar(11, width + 2, 7, 11, {255, 243, 224});
        bar(11, width + 2, 8, 9, ink);
        bar(12, length(cat.barTrail), 9, 7, red);
        bar(12, length(cat.bar), 9, 7, side == 0 ? sf::Color{255, 171, 74} : sf::Color{154, 166, 207});
        bar(12, length(cat.bar), 10, 2, {255, 255, 255, 110});
        outlined(side == 0 ? "Ginger" : "Smokey", {side == 0 ? 12 : stageWidth - 12, 21},
                 {.align = static_cast<float>(side)});
    }

    void banner(const Round& round) {
        const std::string text = round.phase == Phase::Ready   ? "ROUND " + std::to_string(round.number)
                                 : round.phase == Phase::Fight ? "MEOW!"
                                                               : "K.O.";
        const float size = 3 * round.bannerSize;
        if (size > 0) outlined(text, {stageWidth / 2, 72 - 3.5f * size}, {.color = red, .size = size, .align = 0.5f});
    }

    void overlay(const Match& match, const Effects& effects, bool attract) {
        const Netplay::Stats& stats = match.local.stats();
        char checksum[9];
        std::snprintf(checksum, sizeof checksum, "%08x", static_cast<unsigned>(stats.checksum >> 32));
        reading(8, "latency", std::to_string(match.latency() * 1000 / 60) + " ms");
        reading(66, "rollbacks", std::to_string(stats.rollbacks));
        reading(120, "effects withdrawn", std::to_string(effects.withdrawn));
        reading(206, "checksum", checksum);
        const bool agreed = stats.desyncs == 0;
        window_.text(agreed ? "in sync" : "DESYNC", {312, 162}, {agreed ? mint : red, smallPrint, 1});
        const std::string keys =
            attract ? "Press any key to play Ginger" : "Arrows: walk, jump    X: swipe    C: throw";
        window_.text(keys + "    1, 2: latency    B: boxes    G: ghosts", {stageWidth / 2, 171},
                     {dim, smallPrint, 0.5f});
    }

    void reading(float x, const std::string& label, const std::string& value) {
        window_.text(label, {x, 162}, {dim, smallPrint});
        window_.text(value, {x + static_cast<float>(example::textWidth(label) + 5) * smallPrint, 162},
                     {gold, smallPrint});
    }

    void outlined(const std::string& text, sf::Vector2f at, const example::TextStyle& style) {
        for (const float x : {-1.f, 0.f, 1.f}) {
            for (const float y : {-1.f, 0.f, 1.f})
                window_.text(text, at + sf::Vector2f{x, y}, {ink, style.size, style.align});
        }
        window_.text(text, at, style);
    }

    static constexpr float smallPrint = 2.f / 3; ///< Two screen pixels.

    example::Window& window_;
    sf::Sprite rooftop_;
    sfml::Renderer cats_, effects_, ghosts_;
};

} // namespace catfight
