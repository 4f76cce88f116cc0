#include "editor/ui/input.hpp"

#include <SFML/Config.hpp>
#include <SFML/Window/Event.hpp>
#include <imgui.h>

#include <utility>

namespace kineo::editor {
namespace {

/// A dialog opens, or a field takes the keyboard, this many frames after the input that asked for it.
constexpr int settlingFrames = 4;

/// The keys that text fields use.
constexpr std::pair<Key, decltype(ImGuiKey_Tab)> fieldKeys[] = {{Key::Tab, ImGuiKey_Tab},
                                                                {Key::Left, ImGuiKey_LeftArrow},
                                                                {Key::Right, ImGuiKey_RightArrow},
                                                                {Key::Up, ImGuiKey_UpArrow},
                                                                {Key::Down, ImGuiKey_DownArrow},
                                                                {Key::Home, ImGuiKey_Home},
                                                                {Key::End, ImGuiKey_End},
                                                                {Key::Insert, ImGuiKey_Insert},
                                                                {Key::Delete, ImGuiKey_Delete},
                                                                {Key::Backspace, ImGuiKey_Backspace},
                                                                {Key::Enter, ImGuiKey_Enter},
                                                                {Key::Escape, ImGuiKey_Escape},
                                                                {Key::A, ImGuiKey_A},
                                                                {Key::C, ImGuiKey_C},
                                                                {Key::V, ImGuiKey_V},
                                                                {Key::X, ImGuiKey_X},
                                                                {Key::Y, ImGuiKey_Y},
                                                                {Key::Z, ImGuiKey_Z}};

// Dear ImGui 1.87 replaced its table of keys with events.
void setKey(decltype(ImGuiKey_Tab) key, bool down) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddKeyEvent(key, down);
#else
    ImGui::GetIO().KeysDown[key] = down;
#endif
}

void setModifiers(bool control, bool shift) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
#elif IMGUI_VERSION_NUM >= 18700
    io.AddKeyEvent(ImGuiKey_ModCtrl, control);
    io.AddKeyEvent(ImGuiKey_ModShift, shift);
#else
    io.KeyCtrl = control;
    io.KeyShift = shift;
#endif
}

} // namespace

Input::Input() {
#if IMGUI_VERSION_NUM < 18700
    for (const auto& [ours, theirs] : fieldKeys) ImGui::GetIO().KeyMap[theirs] = theirs;
#endif
}

void Input::feed(sf::Window& window) {
    collect(window);
    keystroke_ = {};
    closeRequested_ = false;
    const auto next = [&](Event::Kind kind) { return !queue_.empty() && queue_.front().kind == kind; };
    const auto take = [&] {
        apply(queue_.front());
        queue_.pop_front();
    };
    if (framesToSettle_ > 0) --framesToSettle_;
    if (next(Event::Kind::Move) || next(Event::Kind::Wheel)) {
        const Event::Kind kind = queue_.front().kind;
        while (next(kind)) take();
    } else if (!queue_.empty() && framesToSettle_ == 0) {
        take();
        while (next(Event::Kind::Text)) take();
    }
}

void Input::collect(sf::Window& window) {
    using Kind = Event::Kind;
    const auto key = [&](const auto& event, bool down) {
        queue_.push_back(
            {.kind = Kind::Stroke, .down = down, .stroke = {event.code, event.control || event.system, event.shift}});
    };
    const auto move = [&](int x, int y) {
        queue_.push_back({Kind::Move, static_cast<float>(x), static_cast<float>(y)});
    };
    const auto button = [&](sf::Mouse::Button which, int x, int y, bool down) {
        move(x, y);
        queue_.push_back({.kind = Kind::Button, .code = static_cast<unsigned>(which), .down = down});
    };
    const auto wheel = [&](const auto& event) {
        const bool upright = event.wheel == sf::Mouse::Wheel{}; // The vertical one, whose name differs by version.
        queue_.push_back({Kind::Wheel, upright ? 0 : event.delta, upright ? event.delta : 0});
    };
#if SFML_VERSION_MAJOR >= 3
    using Of = sf::Event;
    window.handleEvents(
        [&](const Of::Closed&) { queue_.push_back({Kind::Close}); },
        [&](const Of::FocusLost&) { queue_.push_back({Kind::FocusLost}); },
        [&](const Of::TextEntered& event) { queue_.push_back({.kind = Kind::Text, .code = event.unicode}); },
        [&](const Of::KeyPressed& event) { key(event, true); },
        [&](const Of::KeyReleased& event) { key(event, false); },
        [&](const Of::MouseMoved& event) { move(event.position.x, event.position.y); },
        [&](const Of::MouseWheelScrolled& event) { wheel(event); },
        [&](const Of::MouseButtonPressed& event) { button(event.button, event.position.x, event.position.y, true); },
        [&](const Of::MouseButtonReleased& event) { button(event.button, event.position.x, event.position.y, false); });
#else
    for (sf::Event event{}; window.pollEvent(event);) {
        switch (event.type) {
        case sf::Event::Closed: queue_.push_back({Kind::Close}); break;
        case sf::Event::LostFocus: queue_.push_back({Kind::FocusLost}); break;
        case sf::Event::TextEntered: queue_.push_back({.kind = Kind::Text, .code = event.text.unicode}); break;
        case sf::Event::KeyPressed:
        case sf::Event::KeyReleased: key(event.key, event.type == sf::Event::KeyPressed); break;
        case sf::Event::MouseMoved: move(event.mouseMove.x, event.mouseMove.y); break;
        case sf::Event::MouseWheelScrolled: wheel(event.mouseWheelScroll); break;
        case sf::Event::MouseButtonPressed:
        case sf::Event::MouseButtonReleased:
            button(event.mouseButton.button, event.mouseButton.x, event.mouseButton.y,
                   event.type == sf::Event::MouseButtonPressed);
            break;
        default: break;
        }
    }
#endif
}

void Input::apply(const Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.kind) {
    case Event::Kind::Move: io.MousePos = {event.x, event.y}; break;
    case Event::Kind::Wheel:
        io.MouseWheelH += event.x;
        io.MouseWheel += event.y;
        break;
    case Event::Kind::Button:
        if (event.code < 3) io.MouseDown[event.code] = event.down;
        if (!event.down) framesToSettle_ = settlingFrames;
        break;
    case Event::Kind::Stroke: applyKey(event); break;
    case Event::Kind::Text:
        if (event.code >= ' ' && event.code != 127) io.AddInputCharacter(event.code);
        break;
    case Event::Kind::FocusLost:
        for (const auto& [ours, theirs] : fieldKeys) setKey(theirs, false);
        setModifiers(false, false);
        break;
    case Event::Kind::Close: closeRequested_ = true; break;
    }
}

void Input::applyKey(const Event& event) {
    const auto [key, control, shift] = event.stroke;
    // An event's flags say how the modifiers were before it.
    const bool isControl = key == Key::LControl || key == Key::RControl || key == Key::LSystem || key == Key::RSystem;
    const bool isShift = key == Key::LShift || key == Key::RShift;
    setModifiers(isControl ? event.down : control, isShift ? event.down : shift);
    for (const auto& [ours, theirs] : fieldKeys) {
        if (ours == key) setKey(theirs, event.down);
    }
    if (!event.down || isControl || isShift) return;
    keystroke_ = event.stroke;
    framesToSettle_ = settlingFrames;
}

} // namespace kineo::editor
