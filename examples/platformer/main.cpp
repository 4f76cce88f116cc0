// The window, the keys and the fixed step. The game itself is in game.hpp.
#include "bot.hpp"
#include "common/art.hpp"
#include "common/window.hpp"

#include <kineo/sfml.hpp>

using namespace platformer;
using example::Key;

namespace {

/// A press waits in `input` until a tick has used it, since a fast screen shows frames that have no tick.
void readKeys(const example::Window& window, Input& input) {
    input.run = window.axis(Key::Left, Key::Right);
    input.holdsJump = window.held(Key::Space) || window.held(Key::Up);
    input.jump |= window.pressed(Key::Space) || window.pressed(Key::Up);
    input.attack |= window.pressed(Key::X);
    input.pause |= window.pressed(Key::P);
    input.confirm |= window.pressed(Key::Enter);
    input.menuStep += (window.pressed(Key::Down) ? 1 : 0) - (window.pressed(Key::Up) ? 1 : 0);
}

void drawDebugText(example::Window& window, const Game& game, std::size_t drawCalls) {
    float y = 14;
    for (const Entity entity : {game.hero, game.king}) {
        const auto last = game.anim.animators.lastTransition(entity);
        const std::string state = game.anim.animators.currentState(entity);
        window.text((entity == game.hero ? "hero: " : "king: ") + state +
                        (last ? ", after " + std::string{last->from} : ""),
                    {7, y += 10});
    }
    window.text(std::to_string(game.registry.size()) + " entities, " + std::to_string(drawCalls) + " draw calls",
                {7, y + 10});
}

} // namespace

int main() {
    example::Window window{"Lantern Hill"};
    sfml::Textures textures;
    sfml::Renderer renderer{textures};
    Stage stage;
    io::Watcher watcher{stage.anim, textures};
    example::check(Stage::watchArt(watcher));
    Game game{stage, std::filesystem::temp_directory_path() / "kineo-platformer.json"};

    FixedStep step{tickLength}, polls{500ms, 1};
    Input input;
    bool botPlays = true, debug = false;
    return window.run([&](float dt) {
        if (polls.advance(dt) != 0) watcher.poll();
        if (window.pressed(Key::B)) {
            debug = !debug;
        } else if (window.anyPressed() && std::exchange(botPlays, false)) {
            game.restart();
        }
        readKeys(window, input);
        for (int due = step.advance(dt); due > 0; --due) {
            game.tick(botPlays ? botInput(game) : input);
            input = {.run = input.run, .holdsJump = input.holdsJump};
        }

        renderer.setAlpha(step.alpha());
        renderer.draw(stage.registry, window);
        if (debug) renderer.drawBoxes(stage.anim, window), drawDebugText(window, game, renderer.drawCalls());
        if (game.menu.isOpen()) {
            window.caption(game.status);
        } else if (game.state().act == Act::Cutscene) {
            window.text("Enter: skip", {314, 169}, {.align = 1});
        } else if (botPlays || stage.place(game.hero).x < 150) {
            window.text("Arrows: run   Space: jump   X: lunge   P: pause   B: debug", {160, 168}, {.align = 0.5f});
        }
    });
}
