// Passes SFML's input to Dear ImGui.
#pragma once

#include <SFML/Window/Keyboard.hpp>
#include <SFML/Window/Window.hpp>

#include <deque>

namespace kineo::editor {

using Key = sf::Keyboard::Key;

/// A key that went down, or repeated, in this frame. `control` is also the Command key.
struct Keystroke {
    Key key = Key::Unknown;
    bool control = false;
    bool shift = false;

    bool operator==(const Keystroke&) const = default;
};

/// Dear ImGui reads the state of the mouse and the keys once a frame. So that a slow frame loses no click and no
/// letter, events wait in a queue, and each frame takes only as many as can be told apart.
class Input {
public:
    /// Needs Dear ImGui's context.
    Input();

    /// Call before each `ImGui::NewFrame`.
    void feed(sf::Window& window);

    Keystroke keystroke() const { return keystroke_; }
    bool closeRequested() const { return closeRequested_; }

    /// Whether events are still waiting.
    bool behind() const { return !queue_.empty(); }

private:
    struct Event {
        enum class Kind { Move, Button, Wheel, Stroke, Text, FocusLost, Close } kind = Kind::Move;
        float x = 0, y = 0; ///< The pointer, or the wheel's turn.
        unsigned code = 0;  ///< The button, or the letter.
        bool down = false;
        Keystroke stroke{};
    };

    void collect(sf::Window& window);
    void apply(const Event& event);
    void applyKey(const Event& event);

    std::deque<Event> queue_;
    Keystroke keystroke_;
    int framesToSettle_ = 2;
    bool closeRequested_ = false;
};

} // namespace kineo::editor
