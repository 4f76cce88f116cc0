// What common/window.hpp is on the desktop: keys, text and the loop. It is no part of the library.
#pragma once

#include "back_end.hpp"
#include "common/art.hpp"
#include "common/font.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <string_view>

namespace example {

/// Shows 320 by 180 pixels of art.
class Page {
public:
    /// The values are those of the browser's `keyCode`.
    enum class Key { Enter = 13, Space = 32, Left = 37, Up, Right, Down, B = 'B', P = 'P', X = 'X' };

    struct TextStyle {
        float align = 0; ///< 0 starts at the position, 0.5 is centred on it, and 1 ends at it.
    };

    Page() {
        check(backEnd.open({320, 180}));
        emscripten_set_keydown_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, this, false, onKey);
        emscripten_set_keyup_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, this, false, onKey);
        emscripten_set_blur_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, this, false, [](int, const auto*, void* page) {
            static_cast<Page*>(page)->held_.clear();
            return false;
        });
    }
    Page(const Page&) = delete; // the browser points to it
    Page& operator=(const Page&) = delete;
    ~Page() = default;

    /// Has the browser call `frame(dt)`, in seconds, before it paints. The page must outlive `main`.
    void run(std::function<void(float)> frame) {
        frame_ = std::move(frame);
        emscripten_set_main_loop_arg([](void* page) { static_cast<Page*>(page)->paint(); }, this, 0, false);
    }

    bool held(Key key) const { return held_.contains(key); }

    /// Whether the key went down since the last frame.
    bool pressed(Key key) const { return pressed_.contains(key); }
    bool anyPressed() const { return !pressed_.empty(); }

    /// -1, 0 or 1.
    float axis(Key negative, Key positive) const { return (held(positive) ? 1.f : 0.f) - (held(negative) ? 1.f : 0.f); }

    /// One line of ASCII, from `at` down.
    void text(std::string_view line, kineo::Vec2 at, TextStyle style = {0}) const {
        std::vector<kineo::DrawVertex> vertices;
        std::vector<std::uint32_t> indices;
        eachInkedPixel(line, style.align, [&](float x, float y) {
            for (const kineo::Vec2 corner : {kineo::Vec2{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}}) {
                indices.push_back(vertices.size());
                vertices.push_back({at + kineo::Vec2{x, y} + corner, {255, 243, 224}});
            }
        });
        backEnd.draw({.vertices = vertices, .indices = indices});
    }

    /// A line centred at the foot of the canvas.
    void caption(std::string_view line) const { text(line, {160, 164}, {.align = 0.5f}); }

    WebGlBackEnd backEnd;

private:
    /// True keeps a key from the browser, which would scroll.
    static bool onKey(int type, const EmscriptenKeyboardEvent* event, void* data) {
        Page& page = *static_cast<Page*>(data);
        const auto key = static_cast<Key>(event->keyCode);
        if (type == EMSCRIPTEN_EVENT_KEYUP) {
            page.held_.erase(key);
        } else if (event->ctrlKey || event->altKey || event->metaKey) {
            return false;
        } else if (page.held_.insert(key).second) {
            page.pressed_.insert(key);
        }
        return key >= Key::Space && key <= Key::Down;
    }

    void paint() {
        const double now = emscripten_get_now() / 1000;
        glClear(GL_COLOR_BUFFER_BIT);
        frame_(static_cast<float>(std::min(now - std::exchange(lastFrame_, now), 0.25)));
        pressed_.clear();
    }

    std::function<void(float)> frame_;
    double lastFrame_ = emscripten_get_now() / 1000;
    std::set<Key> held_, pressed_;
};

} // namespace example
