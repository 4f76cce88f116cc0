// CatFight: a rollback fighting game. Its rules are in logic/, which needs no window.
#include "screen.hpp"

#include <cstdio>

using namespace catfight;
using example::Key;

namespace {

/// Buttons held now, or tapped and released since the last tick.
Input readKeyboard(const example::Window& window, const Input& tapped) {
    return {.walk = static_cast<int>(window.axis(Key::Left, Key::Right)),
            .jump = tapped.jump || window.held(Key::Up),
            .swipe = tapped.swipe || window.held(Key::X),
            .toss = tapped.toss || window.held(Key::C)};
}

int fail(const Error& error) {
    std::fprintf(stderr, "catfight: %s\n", error.message.c_str());
    return 1;
}

} // namespace

int main() {
    Result<Art> art = loadArt(KINEO_EXAMPLES_DIR "/catfight/art");
    if (!art) return fail(art.error());
    art->textures.push_back({.name = "rooftop", .path = KINEO_EXAMPLES_DIR "/catfight/art/rooftop.png"});

    example::Window window{"CatFight"};
    sfml::Textures textures;
    if (const Result<void> loaded = textures.load(art->textures); !loaded) return fail(loaded.error());

    Match match{*art, 80};
    Effects effects{*art};
    Ghosts ghosts;
    Screen screen{window, textures};
    Bot standIn{0, 81}; // plays the player's cat until a key is pressed
    bool attract = true;
    Input tapped;
    Time backlog;

    return window.run([&](float dt) {
        if (window.pressed(Key::B)) {
            screen.showBoxes = !screen.showBoxes;
        } else if (window.pressed(Key::G)) {
            screen.showGhosts = !screen.showGhosts;
        } else if (window.pressed(Key::Num1) || window.pressed(Key::Num2)) {
            match.setLatency(match.latency() + (window.pressed(Key::Num1) ? -1 : 1));
        } else if (window.anyPressed()) {
            attract = false;
        }
        tapped.jump |= window.pressed(Key::Up);
        tapped.swipe |= window.pressed(Key::X);
        tapped.toss |= window.pressed(Key::C);

        for (backlog += dt; backlog >= ticks(1); backlog -= ticks(1)) {
            match.tick(attract ? standIn.next(match.remote) : readKeyboard(window, std::exchange(tapped, {})));
            effects.tick(match.local.ledger);
            ghosts.tick(match.local);
        }
        screen.draw(match, effects, ghosts, attract);
    });
}
