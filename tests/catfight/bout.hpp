// A fight set up for a test.
#pragma once

#include "support/catch.hpp"

#include "catfight/logic/effects.hpp"
#include "catfight/logic/match.hpp"

#include <string>
#include <vector>

namespace catfight::test {

inline const Art& art() {
    static const Art loaded = *loadArt(KINEO_EXAMPLES_DIR "/catfight/art");
    return loaded;
}

/// Both cats stand `gap` pixels apart, and the round has begun. Any error of the library fails the test.
struct Bout : Fight {
    explicit Bout(float gap) : Fight{art()} {
        anim.onError([](const Error& error) { FAIL_CHECK(error.message); });
        hold(readyTicks);
        position(0).x = 100;
        position(1).x = 100 + gap;
    }

    void hold(int count, const Input& first = {}, const Input& second = {}) {
        for (int tick = 0; tick < count; ++tick) step({first, second});
    }

    /// Steps with no input, and counts the ticks.
    template <class Condition> int until(Condition done) {
        int count = 0;
        for (; !done() && count < 1000; ++count) step({});
        REQUIRE(done());
        return count;
    }

    int frame(std::size_t side) { return registry.get<SpriteAnimator>(cats[side]).currentFrame; }

    int toys() {
        int count = 0;
        registry.view<Toy>().each([&](const Toy&) { ++count; });
        return count;
    }
};

} // namespace catfight::test
