#include "bout.hpp"

namespace catfight::test {
namespace {

TEST_CASE("Art that is missing is an error that names the folder") {
    const Result<Art> missing = loadArt("no-such-art");
    REQUIRE(!missing);
    CHECK(missing.error().message.find("no-such-art") != std::string::npos);
}

TEST_CASE("Input counts only once the round has begun") {
    Fight fight{art()};
    const float start = fight.position(0).x;
    for (int tick = 0; tick < Fight::readyTicks; ++tick) fight.step({Input{.walk = 1}, Input{}});
    CHECK(fight.position(0).x == start);
    fight.step({Input{.walk = 1}, Input{}});
    CHECK(fight.position(0).x > start);
}

TEST_CASE("A cat walks backward away from its rival, and stops at the wall") {
    Bout bout{100};
    bout.hold(200, {.walk = -1});
    const SpriteAnimator& animator = bout.registry.get<SpriteAnimator>(bout.cats[0]);
    CHECK(animator.clip == "ginger/cat_walk");
    const int frame = animator.currentFrame;
    bout.hold(4, {.walk = -1});
    CHECK(animator.currentFrame == (frame + 5) % 6);
    CHECK(bout.facing(0) == 1);
    CHECK(bout.position(0).x == 24);
}

TEST_CASE("Cats cannot walk through each other, but turn round after a jump over") {
    Bout bout{40};
    bout.hold(60, {.walk = 1}, {.walk = -1});
    CHECK(bout.position(1).x - bout.position(0).x == 24);
    bout.hold(45, {.walk = 1, .jump = true});
    CHECK(bout.position(0).x > bout.position(1).x);
    CHECK(bout.facing(0) == -1);
    CHECK(bout.facing(1) == 1);
}

TEST_CASE("A jump stretches the cat, a landing squashes it, and both raise dust") {
    Bout bout{100};
    const auto height = [&] { return bout.registry.get<Transform>(bout.cats[0]).scale.y; };
    bout.hold(1, {.jump = true});
    CHECK(bout.cues == std::vector<Cue>{{Cue::Kind::Dust, {100, roofY}}});
    bout.hold(1);
    CHECK(height() > 1);
    bout.until([&] { return bout.state(0) == "stand"; });
    CHECK(height() < 1);
    CHECK(bout.cues.size() == 1);
    bout.hold(20);
    CHECK(height() == 1);
}

TEST_CASE("A toy leaves the hand on the release frame, on either side") {
    Bout bout{160};
    bout.hold(1, {.toss = true}, {.toss = true});
    CHECK(bout.until([&] { return bout.toys() == 2; }) == 12);
    for (auto [entity, toy, transform] : bout.registry.view<Toy, Transform>().each())
        CHECK(transform.position.x == (toy.thrower == 0 ? 118 : 242));

    SECTION("and two toys knock each other out of the air") {
        bout.until([&] { return bout.toys() == 0; });
        CHECK(bout.cues.size() == 2);
        CHECK(bout.cat(0).health + bout.cat(1).health == 2 * fullHealth);
    }
}

TEST_CASE("A toy hurts a cat that stands, and passes under one that jumps") {
    Bout bout{100};
    bout.hold(22, {.toss = true});
    const bool jumps = GENERATE(false, true);
    bout.hold(100, {}, {.jump = jumps});
    CHECK(bout.cat(1).health == fullHealth - (jumps ? 0 : Fight::toyDamage));
    CHECK(bout.toys() == 0);
}

TEST_CASE("A well-timed swipe bats a toy out of the air") {
    Bout bout{100};
    bout.hold(23, {.toss = true});
    bout.hold(12, {}, {.swipe = true});
    CHECK(bout.toys() == 0);
    CHECK(bout.cat(1).health == fullHealth);
}

TEST_CASE("A swipe reaches as far as its box, and hits once") {
    const float gap = GENERATE(26.f, 36.f, 37.f);
    Bout bout{gap};
    bout.hold(60, {.swipe = true});
    CHECK(bout.cat(1).health == fullHealth - (gap < 37 ? Fight::swipeDamage : 0));
}

TEST_CASE("Two swipes on one tick both hit") {
    Bout bout{30};
    bout.hold(30, {.swipe = true}, {.swipe = true});
    CHECK(bout.cat(0).health == fullHealth - Fight::swipeDamage);
    CHECK(bout.cat(1).health == fullHealth - Fight::swipeDamage);
}

TEST_CASE("Hit-stop lengthens a swipe by its ticks") {
    const auto length = [](float gap) {
        Bout bout{gap};
        bout.hold(1, {.swipe = true});
        return bout.until([&] { return bout.state(0) == "stand"; });
    };
    CHECK(length(100) == 24);
    CHECK(length(30) == 24 + Fight::hitStopTicks);
}

TEST_CASE("A hit shakes the camera, and knocks back after the hit-stop; then all settles") {
    Bout bout{30};
    const auto camera = [&] { return bout.anim.scene.world(bout.camera).position(); };
    const Vec2 centre = camera();
    bout.hold(1, {.swipe = true});
    bout.until([&] { return bout.state(1) == "hurt"; });
    bout.hold(Fight::hitStopTicks);
    CHECK(camera() != centre);
    CHECK(bout.position(1).x == 130);
    CHECK(bout.cat(1).bar < bout.cat(1).barTrail);
    bout.hold(60);
    CHECK(camera() == centre);
    CHECK(bout.position(1).x > 150);
    CHECK(bout.cat(1).bar == fullHealth - Fight::swipeDamage);
    CHECK(bout.cat(1).barTrail == bout.cat(1).bar);
    CHECK(bout.registry.get<Sprite>(bout.cats[1]).color == Color{});
}

TEST_CASE("A press just before a move ends is kept, and an earlier one is not") {
    const int early = GENERATE(5, 15);
    Bout bout{100};
    bout.hold(24 - early, {.swipe = true});
    bout.hold(early + 3, {.jump = true});
    CHECK(bout.state(0) == (early == 5 ? "jump" : "stand"));
}

TEST_CASE("A swipe cancels into a throw only on its frames 2 and 3") {
    const int frame = GENERATE(0, 1, 2, 3, 4);
    Bout bout{100};
    bout.hold(1, {.swipe = true});
    bout.until([&] { return bout.frame(0) == frame; });
    bout.hold(1, {.toss = true});
    CHECK(bout.state(0) == (frame == 2 || frame == 3 ? "throw" : "swipe"));
}

TEST_CASE("A knock-out ends the round, and the next one starts afresh") {
    Bout bout{30};
    bout.cat(1).health = 5;
    bout.hold(100, {.swipe = true});
    CHECK(bout.round().phase == Phase::Over);
    CHECK(bout.state(0) == "cheer");
    CHECK(bout.state(1) == "ko");
    bout.until([&] { return bout.round().phase == Phase::Fight; });
    CHECK(bout.round().number == 2);
    for (const std::size_t side : Fight::sides) {
        CHECK(bout.cat(side).wins == (side == 0 ? 1 : 0));
        CHECK(bout.cat(side).bar == fullHealth);
        CHECK(bout.state(side) == "stand");
    }
}

} // namespace
} // namespace catfight::test
