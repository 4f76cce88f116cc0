// The window of the examples, for SFML 2.5, 2.6 and 3. It is no part of the library.
#pragma once

#include "font.hpp"

#include <SFML/Graphics.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace example {

using Key = sf::Keyboard::Key;

/// The path of a file in examples/art.
inline std::string art(const std::string& file) {
    return KINEO_EXAMPLES_DIR "/art/" + file;
}

struct TextStyle {
    sf::Color color{255, 243, 224};
    float size = 1;  ///< Of one font pixel.
    float align = 0; ///< 0 starts at the position, 0.5 is centred on it, and 1 ends at it.
};

/// Shows `width` by `height` pixels of art, each `zoom` screen pixels wide at first. When the window is resized, the
/// picture keeps its shape, between black bars.
class Window : public sf::RenderWindow {
public:
    using Key = example::Key;

    explicit Window(const std::string& title, unsigned width = 320, unsigned height = 180, unsigned zoom = 3)
        : size_{static_cast<float>(width), static_cast<float>(height)} {
#if SFML_VERSION_MAJOR >= 3
        const sf::VideoMode mode{{ width * zoom, height * zoom }};
#else
        const sf::VideoMode mode{width * zoom, height * zoom};
#endif
        create(mode, sf::String::fromUtf8(title.begin(), title.end()));
        setKeyRepeatEnabled(false);
    }

    sf::Color background{43, 38, 66};

    /// Calls `frame(dt)`, in seconds, until Escape, and returns the program's exit code. If KINEO_SCREENSHOT names a
    /// file, it plays `screenshotTicks` steps of 1/60 s instead, and saves the last there.
    int run(const std::function<void(float)>& frame, int screenshotTicks = 200) {
        const char* screenshot = std::getenv("KINEO_SCREENSHOT");
        if (screenshot != nullptr && *screenshot != '\0') {
            for (int tick = 0; tick < screenshotTicks; ++tick) paint(frame, 1.f / 60);
            return saveScreenshot(screenshot) ? EXIT_SUCCESS : EXIT_FAILURE;
        }
        setFramerateLimit(60);
        for (sf::Clock clock; readEvents(); display()) paint(frame, std::min(clock.restart().asSeconds(), 0.25f));
        return EXIT_SUCCESS;
    }

    bool held(Key key) const {
        return held_.count(key) != 0;
    }

    /// Whether the key went down since the last frame.
    bool pressed(Key key) const {
        return pressed_.count(key) != 0;
    }
    bool anyPressed() const {
        return !pressed_.empty();
    }

    /// -1, 0 or 1.
    float axis(Key negative, Key positive) const {
        return (held(positive) ? 1.f : 0.f) - (held(negative) ? 1.f : 0.f);
    }

    /// Shows the art's pixels from (0, 0). Each frame starts so.
    void resetView() {
        const sf::Vector2f room{std::max(static_cast<float>(getSize().x), 1.f),
                                std::max(static_cast<float>(getSize().y), 1.f)};
        const float zoom = std::min(room.x / size_.x, room.y / size_.y);
        const sf::Vector2f bar{std::round((room.x - size_.x * zoom) / 2) / room.x,
                               std::round((room.y - size_.y * zoom) / 2) / room.y};
        sf::View view{size_ / 2.f, size_};
        view.setViewport({bar, sf::Vector2f{1, 1} - bar * 2.f});
        setView(view);
    }

    void fill(sf::Vector2f corner, sf::Vector2f size, sf::Color color) {
        sf::VertexArray triangles{sf::PrimitiveType::Triangles};
        addRect(triangles, corner, size, color);
        draw(triangles);
    }

    /// One line of ASCII, `glyphHeight` font pixels high, from `at` down.
    void text(std::string_view line, sf::Vector2f at, const TextStyle& style = {}) {
        sf::VertexArray triangles{sf::PrimitiveType::Triangles};
        eachInkedPixel(line, style.align, [&](float x, float y) {
            addRect(triangles, at + sf::Vector2f{x, y} * style.size, {style.size, style.size}, style.color);
        });
        draw(triangles);
    }

    /// A line centred at the foot of the window.
    void caption(std::string_view line) {
        text(line, {size_.x / 2, size_.y - 16}, {.align = 0.5f});
    }

private:
    static void addRect(sf::VertexArray& triangles, sf::Vector2f corner, sf::Vector2f size, sf::Color color) {
        const sf::Vector2f across{size.x, 0}, down{0, size.y};
        for (const sf::Vector2f offset : {sf::Vector2f{}, across, down, across, size, down})
            triangles.append(sf::Vertex{corner + offset, color, {}});
    }

    void paint(const std::function<void(float)>& frame, float dt) {
        resetView();
        clear(sf::Color::Black);
        fill({}, size_, background);
        frame(dt);
    }

    /// False when the user asks to leave.
    bool readEvents() {
        pressed_.clear();
#if SFML_VERSION_MAJOR >= 3
        while (const auto event = pollEvent()) {
            if (event->is<sf::Event::Closed>()) return false;
            if (event->is<sf::Event::FocusLost>()) held_.clear();
            if (const auto* down = event->getIf<sf::Event::KeyPressed>()) press(down->code);
            if (const auto* up = event->getIf<sf::Event::KeyReleased>()) held_.erase(up->code);
        }
#else
        for (sf::Event event{}; pollEvent(event);) {
            if (event.type == sf::Event::Closed) return false;
            if (event.type == sf::Event::LostFocus) held_.clear();
            if (event.type == sf::Event::KeyPressed) press(event.key.code);
            if (event.type == sf::Event::KeyReleased) held_.erase(event.key.code);
        }
#endif
        return isOpen() && !pressed(Key::Escape);
    }

    void press(Key key) {
        held_.insert(key);
        pressed_.insert(key);
    }

    bool saveScreenshot(const char* file) {
        sf::Texture picture;
#if SFML_VERSION_MAJOR >= 3
        if (!picture.resize(getSize())) return false;
#else
        if (!picture.create(getSize().x, getSize().y)) return false;
#endif
        picture.update(*this);
        return picture.copyToImage().saveToFile(file);
    }

    sf::Vector2f size_;
    std::set<Key> held_, pressed_;
};

} // namespace example
