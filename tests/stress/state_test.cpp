#include "twins.hpp"

#include <kineo/io/state.hpp>

namespace kineo::test::arena {
namespace {

/// Now and then writes the state as text, plays on wrongly, and reads the text back.
void playThroughText(Arena& arena, const Step& step) {
    Dice dice{step.seed};
    if (dice.oneIn(25)) {
        arena.write("serializeState");
        const Result<io::SavedState> saved = io::serializeState<Roster, Gauge>(arena.anim);
        if (!saved) return arena.complain(saved.error().message);
        playWrongly(arena, dice);
        arena.write("restoreState");
        const Result<io::RestoredState> restored = io::restoreState<Roster, Gauge>(arena.anim, saved->text);
        if (!restored) return arena.complain(restored.error().message);
        for (const std::string& warning : saved->warnings) arena.complain(warning);
        for (const std::string& warning : restored->warnings) arena.complain(warning);
    }
    playPlainly(arena, step);
}

TEST_CASE("In random play, going through a state file leaves no trace", "[twins]") {
    checkTwin({.features = Everything | NoClosures, .play = playThroughText});
}

} // namespace
} // namespace kineo::test::arena
