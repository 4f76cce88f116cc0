// A game's own logic, tested with no window, no textures and no waiting.
#include <kineo/kineo.hpp>

#if __has_include(<catch2/catch_test_macros.hpp>) && !defined(KINEO_CATCH2_V2)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <chrono>

using namespace kineo;
using namespace std::chrono_literals;

namespace {

/// The game: an arrow leaves the bow on the third frame of the shot.
struct Archer {
    Registry registry;
    SpriteAnimationSystem sprites{registry};
    Entity body = registry.create();
    int arrowsShot = 0;

    Archer() {
        const SpriteAnimFrame frame{.duration = 100ms};
        sprites.registerClip({.name = "idle", .frames = {frame}});
        sprites.registerClip(
            {.name = "shoot", .frames = {frame, frame, frame, frame}, .loop = false, .events = {{2, "loose"}}});
        registry.emplace<SpriteAnimator>(body, SpriteAnimator{.clip = "idle"});
        sprites.onEvent(body, [this](const SpriteAnimEvent& event) { arrowsShot += event.name == "loose"; });
        sprites.onFinished([this](Entity entity) { sprites.play(entity, "idle"); });
    }

    void shoot() { sprites.play(body, "shoot"); }
    void flinch() { sprites.play(body, "idle"); }
    void update(Time dt) { sprites(dt); }
    bool isIdle() const { return registry.get<SpriteAnimator>(body).clip == "idle"; }
};

} // namespace

TEST_CASE("The arrow leaves 200 ms into the shot") {
    Archer archer;
    archer.shoot();
    archer.update(199ms);
    CHECK(archer.arrowsShot == 0);
    archer.update(1ms);
    CHECK(archer.arrowsShot == 1);
}

TEST_CASE("A long frame does not lose the arrow") {
    Archer archer;
    archer.shoot();
    archer.update(5s);
    CHECK(archer.arrowsShot == 1);
    CHECK(archer.isIdle());
}

TEST_CASE("A flinch spoils the shot") {
    Archer archer;
    archer.shoot();
    archer.update(150ms);
    archer.flinch();
    archer.update(1s);
    CHECK(archer.arrowsShot == 0);
}
