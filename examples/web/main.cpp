// The platformer in a browser. The game itself is in ../platformer, and index.html keeps /saves.
#include "page.hpp"
#include "platformer/session.hpp"

#include <emscripten.h>

using namespace platformer;

// For the page's scripts, and for the test that plays it.
EM_JS(void, publish, (float heroX, bool paused, int choice, const char* status),
      { Module.game = {heroX, paused, choice, status : UTF8ToString(status)}; })

int main() {
    // The browser runs the frames after `main` has returned.
    static example::Page page;
    static Stage stage;
    static io::Watcher watcher{stage.anim, page.backEnd};
    example::check(Stage::watchArt(watcher));
    static Game game{stage, "/saves/platformer.json"};
    static Session session{page, game};

    page.run([](float dt) {
        const float alpha = session.advance(dt);
        session.drawText(page.backEnd.draw(stage.registry, alpha));
        publish(stage.place(game.hero).x, game.menu.isOpen(), game.menu.choice, game.status.c_str());
    });
}
