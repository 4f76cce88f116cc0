#include "support/catch.hpp"

#include <kineo/io/state.hpp>

#include <cmath>
#include <string>

namespace {

using namespace kineo;

struct Purse {
    float health = 1;
    int gold = 0;
    Vec2 drift{};
    double depth = 0;
};

void visitFields(const Purse& purse, auto& field) {
    field("hp", purse.health);
    field("gold", purse.gold);
    field("v", purse.drift);
    field("d", purse.depth);
}

struct PurseScene {
    Registry registry;
    Systems anim{registry};
    Entity hero = registry.create();

    void play(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) anim.update(Time{0.07});
    }
};

} // namespace

TEST_CASE("tweens that version 1 saved play on as they did then") {
    struct Case {
        const char* file;
        int ticks;
        float x, y;
        int gold;
    };
    for (const Case& each :
         {Case{"ping_pong_chain", 3, 10, 0, 0}, Case{"ping_pong_chain", 12, 5.666667f, 0, 0},
          Case{"incremental_chain", 3, 25.08889f, 0, 100}, Case{"incremental_chain", 12, 35.666668f, 0, 200},
          Case{"rewinding_stagger", 3, 5.6f, 7.55f, 0}, Case{"rewinding_stagger", 12, 0, 3, 0},
          Case{"added_integer", 3, 0, 0, -28}, Case{"added_integer", 12, 0, 0, -40}}) {
        CAPTURE(each.file, each.ticks);
        PurseScene scene;
        REQUIRE(
            io::loadState<Purse>(scene.anim, KINEO_TESTS_DIR "/io/states/tweens1/" + std::string{each.file} + ".json"));
        scene.play(each.ticks);
        const Vec3 place = scene.registry.get<Transform>(scene.hero).position;
        CHECK(std::fabs(place.x - each.x) + std::fabs(place.y - each.y) < 1e-3f);
        CHECK(scene.registry.get<Purse>(scene.hero).gold == each.gold);
    }
}

TEST_CASE("a file holds a shake of a place, and a tween that leaves z alone") {
    PurseScene saved, loaded;
    saved.registry.emplace<Transform>(saved.hero).position.z = 5;
    saved.anim.tweens.to(saved.hero, &Transform::position, current, Vec2{7, 14}, Time{0.7});
    saved.anim.tweens.shake(saved.hero, &Transform::position, {4, 4}, Time{0.7});
    saved.play(2);
    const auto file = io::serializeState(saved.anim);
    REQUIRE((file && file->warnings.empty() && io::restoreState(loaded.anim, file->text)));
    saved.play(3);
    loaded.play(3);
    CHECK(loaded.registry.get<Transform>(loaded.hero).position == Vec3{3.5f, 7, 5});
    CHECK(loaded.registry.get<VisualOffset>(loaded.hero).position != Vec2{});
    CHECK(loaded.anim.checksum() == saved.anim.checksum());
}

TEST_CASE("a tween whose member is gone keeps its time, also in an incremental loop") {
    PurseScene scene;
    const auto loaded = io::loadState(scene.anim, KINEO_TESTS_DIR "/io/states/tweens1/incremental_chain.json");
    REQUIRE((loaded && !loaded->warnings.empty()));
    scene.play(12);
    CHECK(std::fabs(scene.registry.get<Transform>(scene.hero).position.x - 35.666668f) < 1e-3f);
}
