#include "support/world.hpp"

#include <cmath>
#include <functional>

namespace kineo::test {
namespace {

struct Drifter {
    float x = 0;
};

struct Sky : World {
    TestEntity cloud = spawn();

    TweenHandle glide(float from, float to, Time duration, const TweenOptions& options = {}) {
        return anim.tweens.to(cloud, TweenTarget::PositionX, from, to, duration, options);
    }

    void playKeys(std::vector<Keyframe> keys, float speed = 1) {
        for (Keyframe& key : keys) key.interpolation = InterpType::Linear;
        const PropertyTrack track{.childPath = "cloud", .component = "Transform", .channels = {{"position.x", keys}}};
        anim.timelines.registerTimeline("drift", {.duration = 500ms, .wrapMode = WrapMode::Loop, .tracks = {track}});
        anim.timelines.bind(spawn(TimelinePlayer{.timeline = "drift", .playing = true, .speed = speed}), "cloud",
                            cloud);
    }

    /// Plays three laps of 500 ms while the game moves the cloud down. Returns how many ticks were not interpolated
    /// along x, and checks that those are the ones in which it jumped.
    int cuts() {
        int count = 0;
        tick(2);
        for (int step = 0; step < 90; ++step) {
            const Vec2 before = anim.scene.world(cloud).position();
            anim.scene.beginTick();
            if (has<Transform>(cloud)) get<Transform>(cloud).position.y += 2;
            tick();
            const Vec2 after = anim.scene.world(cloud).position(), half = anim.scene.world(cloud, 0.5f).position();
            const bool jumped = std::fabs(after.x - before.x) > 100;
            CAPTURE(step, before.x, after.x);
            REQUIRE(half.x == Approx(jumped ? after.x : (before.x + after.x) / 2).margin(1e-3));
            REQUIRE(half.y == Approx((before.y + after.y) / 2));
            count += jumped;
        }
        CHECK(errors.empty());
        return count;
    }
};

TEST_CASE("a loop's jump back to its start is not interpolated, whatever loops") {
    const TweenOptions loop{.loop = LoopMode::Restart};
    const std::function<void(Sky&)> loops[]{
        [&](Sky& sky) { sky.glide(0, 300, 500ms, loop); },
        [&](Sky& sky) { sky.glide(0, 300, 500ms, {.loop = LoopMode::Restart, .overlap = Overlap::Add}); },
        [&](Sky& sky) {
            sky.anim.tweens.along(sky.cloud, Path::through({{0, 0}, {300, 0}}), 500ms, loop);
        },
        [&](Sky& sky) {
            sky.add(sky.cloud, Tween{TweenTarget::PositionX, 0, 300, 500ms, loop});
        },
        [&](Sky& sky) { sky.glide(0, 100, 200ms).then(sky.glide(100, 300, 300ms)).repeat(0); },
        [&](Sky& sky) { sky.anim.tweens.parallel({sky.glide(0, 300, 500ms, loop)}).keep(); },
        [&](Sky& sky) {
            sky.anim.tweens
                .sequence({[&sky] { return sky.glide(0, 100, 200ms); }, [&sky] { return sky.glide(100, 300, 300ms); }})
                .repeat(0);
        },
        [&](Sky& sky) {
            sky.playKeys({{0s, 0}, {500ms, 300}});
        },
        [&](Sky& sky) {
            sky.playKeys({{0s, 0}, {500ms, 300}}, -1);
        },
        [&](Sky& sky) {
            sky.registry.remove<Transform>(sky.cloud);
            sky.add(sky.cloud, Drifter{});
            sky.anim.properties().bind(TweenTarget::PositionX, &Drifter::x);
            sky.anim.tweens.to(sky.cloud, &Drifter::x, 0.f, 300.f, 500ms, loop);
        }};
    for (const auto& start : loops) {
        CAPTURE(&start - loops);
        Sky sky;
        start(sky);
        CHECK(sky.cuts() == 3);
    }
}

TEST_CASE("a loop that ends where it began is interpolated all the way round") {
    Sky patrol, keyed, spun;
    patrol.glide(0, 100, 200ms).then(patrol.glide(100, 0, 300ms)).repeat(0);
    CHECK(patrol.cuts() == 0);
    keyed.playKeys({{0s, 0}, {200ms, 100}, {500ms, 0}});
    CHECK(keyed.cuts() == 0);

    spun.anim.tweens.to(spun.cloud, TweenTarget::RotationZ, 0, 360, ticks(6), {.loop = LoopMode::Restart});
    for (int step = 0; step < 6; ++step) spun.anim.scene.beginTick(), spun.tick();
    CHECK(spun.anim.scene.world(spun.cloud, 0.5f).b == Approx(-0.5));
}

} // namespace
} // namespace kineo::test
