// The platformer on the desktop. The game itself is in game.hpp.
#include "common/art.hpp"
#include "common/window.hpp"
#include "session.hpp"

#include <kineo/sfml.hpp>

using namespace platformer;

int main() {
    example::Window window{"Lantern Hill"};
    sfml::Textures textures;
    sfml::Renderer renderer{textures};
    Stage stage;
    io::Watcher watcher{stage.anim, textures};
    example::check(Stage::watchArt(watcher));
    Game game{stage, std::filesystem::temp_directory_path() / "kineo-platformer.json"};
    Session session{window, game};

    FixedStep polls{500ms, 1};
    return window.run([&](float dt) {
        if (polls.advance(dt) != 0) watcher.poll();
        renderer.setAlpha(session.advance(dt));
        renderer.draw(stage.registry, window);
        if (session.debug) renderer.drawBoxes(stage.anim, window);
        session.drawText(renderer.drawCalls());
    });
}
