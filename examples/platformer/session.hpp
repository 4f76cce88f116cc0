// The keys, the fixed step and the captions, for a window on the desktop or in a browser.
#pragma once

#include "bot.hpp"

namespace platformer {

/// A bot plays until a key is pressed.
template <class Window> class Session {
public:
    Session(Window& window, Game& game) : window_{window}, game_{game} {}

    /// Runs the ticks that are due, and returns the moment of the last that is to be drawn.
    float advance(float dt) {
        if (window_.pressed(Key::B)) {
            debug = !debug;
        } else if (window_.anyPressed() && std::exchange(botPlays_, false)) {
            game_.restart();
        }
        readKeys();
        for (int due = step_.advance(dt); due > 0; --due) {
            game_.tick(botPlays_ ? botInput(game_) : input_);
            input_ = {.run = input_.run, .holdsJump = input_.holdsJump};
        }
        return step_.alpha();
    }

    void drawText(std::size_t drawCalls) const {
        if (debug) drawDebugText(drawCalls);
        if (game_.menu.isOpen()) {
            window_.caption(game_.status);
        } else if (game_.state().act == Act::Cutscene) {
            window_.text("Enter: skip", {314, 169}, {.align = 1});
        } else if (botPlays_ || game_.stage.place(game_.hero).x < 150) {
            window_.text("Arrows: run   Space: jump   X: lunge   P: pause   B: debug", {160, 168}, {.align = 0.5f});
        }
    }

    bool debug = false;

private:
    using Key = typename Window::Key;

    /// A press waits in the input until a tick has used it, since a fast screen shows frames that have no tick.
    void readKeys() {
        input_.run = window_.axis(Key::Left, Key::Right);
        input_.holdsJump = window_.held(Key::Space) || window_.held(Key::Up);
        input_.jump |= window_.pressed(Key::Space) || window_.pressed(Key::Up);
        input_.attack |= window_.pressed(Key::X);
        input_.pause |= window_.pressed(Key::P);
        input_.confirm |= window_.pressed(Key::Enter);
        input_.menuStep += (window_.pressed(Key::Down) ? 1 : 0) - (window_.pressed(Key::Up) ? 1 : 0);
    }

    void drawDebugText(std::size_t drawCalls) const {
        float y = 14;
        for (const Entity entity : {game_.hero, game_.king}) {
            const auto last = game_.anim.animators.lastTransition(entity);
            const std::string state = game_.anim.animators.currentState(entity);
            window_.text((entity == game_.hero ? "hero: " : "king: ") + state +
                             (last ? ", after " + std::string{last->from} : ""),
                         {7, y += 10});
        }
        window_.text(std::to_string(game_.registry.size()) + " entities, " + std::to_string(drawCalls) + " draw calls",
                     {7, y + 10});
    }

    Window& window_;
    Game& game_;
    FixedStep step_{tickLength};
    Input input_;
    bool botPlays_ = true;
};

} // namespace platformer
