// kineo-editor [FILE]: authors clips, controllers, state machines and timelines, and plays rigs.
// With KINEO_SCREENSHOT set to a file, it runs for a second, saves a picture there and exits. It then leaves
// the recent files and any unsaved work alone.
#include "editor/ui/app.hpp"
#include "editor/ui/window.hpp"

#include <cstdio>
#include <cstdlib>
#include <string_view>

int main(int argc, char** argv) {
    using namespace kineo::editor;
    if (argc > 1 && argv[1][0] == '-') {
        std::puts("Usage: kineo-editor [FILE...]\n"
                  "FILE is an image, an .esanim, an .esanimator, an .esfsm, an .estimeline, a sprite sheet, "
                  "a folder of frames or a rig.");
        return argv[1] == std::string_view{"--help"} || argv[1] == std::string_view{"-h"} ? 0 : 2;
    }
    const char* screenshot = std::getenv("KINEO_SCREENSHOT");
    if (screenshot && *screenshot == '\0') screenshot = nullptr;
    constexpr int screenshotFrame = 60;

    Window window;
    App app{screenshot ? Path{} : stateFolder(), {argv + 1, argv + argc}};
    for (int frame = 0; !app.done(); frame += screenshot ? 1 : 0) {
        const float seconds = window.beginFrame();
        app.draw(window.input(), screenshot ? 1.f / 60 : seconds);
        if (frame == screenshotFrame) return window.endFrame(screenshot) ? 0 : 1;
        window.endFrame();
        window.setTitle(app.title());
    }
}
