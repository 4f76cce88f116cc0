#include "support/catch.hpp"

#include <kineo/spine.hpp>

#include <limits>

namespace kineo::test {
namespace {

/// Entity 1 has a state with two animations, which the driver plays on track 1. No other entity has one.
struct SpineBoy {
    spine::Animation walk{{"walk"}, 1}, jump{{"jump"}, 0.5f};
    spine::AnimationState state{{{{&walk, &jump}}}};
    BasicSpineCppDriver<int> driver{[this](int entity) { return entity == 1 ? &state : nullptr; }, 1};

    bool completedAfter(float seconds) {
        state.update(seconds);
        return driver.completed(1);
    }
};

TEST_CASE("The Spine driver plays on its track, in reverse at a negative speed") {
    SpineBoy boy;
    REQUIRE(boy.driver.play(1, "walk", true, -2));
    const spine::TrackEntry& entry = *boy.state.tracks.at(1);
    CHECK((entry.animation == &boy.walk && entry.loop && entry.reverse && entry.timeScale == 2));
    boy.driver.stop(1);
    CHECK(boy.state.tracks[1] == nullptr);
}

TEST_CASE("A Spine one-shot stays completed, and a loop completes once a lap") {
    SpineBoy boy;
    CHECK(boy.completedAfter(0)); // the track is empty
    REQUIRE(boy.driver.play(1, "jump", false, 1));
    CHECK((!boy.completedAfter(0.25f) && boy.completedAfter(0.25f) && boy.completedAfter(0.25f)));
    REQUIRE(boy.driver.play(1, "walk", true, 1));
    CHECK((!boy.completedAfter(0.75f) && boy.completedAfter(0.5f) && !boy.completedAfter(0.5f)));
}

TEST_CASE("The Spine driver refuses what spine-cpp would assert on") {
    SpineBoy boy;
    const Result<void> misspelt = boy.driver.play(1, "wlak", true, 1);
    REQUIRE(!misspelt);
    CHECK(misspelt.error().message.find("did you mean 'walk'") != std::string::npos);
    CHECK(!boy.driver.play(1, "walk", true, std::numeric_limits<float>::quiet_NaN()));
    CHECK(!boy.driver.play(2, "walk", true, 1));
    CHECK(boy.state.tracks.empty());
}

} // namespace
} // namespace kineo::test
