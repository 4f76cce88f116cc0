// Sprung bones: their closed form, their state, and what they feel.
#include "support/dice.hpp"
#include "test_rigs.hpp"

#include <limits>
#include <numbers>

using namespace kineo;
using namespace kineo::test;

namespace {

constexpr double radiansPerDegree = std::numbers::pi / 180;

Rig sprungArm(std::vector<RigSpring> springs) {
    Rig rig = armRig();
    rig.iks.clear();
    rig.springs = std::move(springs);
    return rig;
}

/// Where a damped oscillator that is let go at 1 is after `time` seconds.
double released(double time, double period, double damping) {
    const double natural = 2 * std::numbers::pi / period, decay = natural * damping;
    const double pace = natural * std::sqrt(std::abs(1 - damping * damping));
    if (damping == 1) return std::exp(-decay * time) * (1 + decay * time);
    if (damping < 1) return std::exp(-decay * time) * (std::cos(pace * time) + decay / pace * std::sin(pace * time));
    return ((pace + decay) * std::exp((pace - decay) * time) + (pace - decay) * std::exp(-(pace + decay) * time)) /
           (2 * pace);
}

std::vector<Affine> bonesOf(const RigWorld& world) {
    std::vector<Affine> bones;
    world.skeletons.eachBone(world.hero, [&](const auto&, const auto& matrix) { bones.push_back(matrix); });
    return bones;
}

} // namespace

TEST_CASE("A sprung bone follows the closed form of a damped oscillator", "[skeleton][springs]") {
    const float damping = GENERATE(0.f, 0.2f, 1.f, 3.f);
    const int milliseconds = GENERATE(30, 400, 3000);
    RigWorld world{sprungArm({{"arm", std::chrono::milliseconds{milliseconds}, damping}})};
    world.tick();
    world.skeletons.play(world.hero, "raised");
    for (int tick = 1; tick <= 120; ++tick) {
        world.tick();
        const double wanted = 90 - 90 * released(tick / 60.0, milliseconds / 1000.0, damping);
        REQUIRE(std::remainder(world.angle("arm") - wanted, 360) == Approx(0).margin(0.02));
    }
    CHECK(closeTo(world.at("arm"), {10, 0}));
}

TEST_CASE("A chain of springs gives the same bits under any slicing", "[skeleton][springs]") {
    Dice dice{GENERATE(range<std::uint64_t>(0, 20))};
    const Rig rig = sprungArm({{"hand", 250ms, 0.2f, {0, 500}}, {"arm", 500ms, 0.1f, {}, 60}});
    RigWorld whole{rig}, sliced{rig};
    const bool moves = dice.oneIn(2);
    for (RigWorld* world : {&whole, &sliced}) {
        if (moves) world->add(world->hero, RootMotion{});
        world->get<Transform>(world->hero).rotation = 40;
    }
    for (int round = 0; round < 12; ++round) {
        const char* clip = dice.oneIn(2) ? "swing" : "run";
        const float kick = round % 2 == 1 ? static_cast<float>(dice.between(-9, 9)) : 0;
        for (RigWorld* world : {&whole, &sliced}) {
            world->skeletons.play(world->hero, clip, {.fade = 100ms});
            world->x(world->hero) += kick;
        }
        Time left = Time::fromUnits(dice.between(1, 400'000));
        whole.anim.update(left);
        while (left > Time{}) {
            const Time slice = std::min(left, Time::fromUnits(dice.below(dice.oneIn(2) ? 3000 : 30'000)));
            sliced.anim.update(slice);
            left -= slice;
        }
        REQUIRE(bonesOf(whole) == bonesOf(sliced));
        REQUIRE(whole.heard == sliced.heard);
    }
}

TEST_CASE("A tail trails steady motion alike at every frame rate", "[skeleton][springs]") {
    const auto trail = [](int rate) {
        RigWorld world{sprungArm({{"arm", 500ms, 0.7f}})};
        for (int update = 0; update < 3 * rate; ++update) {
            world.get<Transform>(world.hero).position.y += 60.f / static_cast<float>(rate);
            world.anim.update(Time::frames(1, rate));
        }
        return world.angle("arm");
    };
    CHECK(trail(60) < -10);
    for (const int rate : {20, 30, 50, 144, 240}) CHECK(trail(rate) == Approx(trail(60)).margin(0.05));
}

TEST_CASE("A sprung bone moves between its steps", "[skeleton][springs]") {
    RigWorld world{sprungArm({{"arm", 1s, 0}})};
    world.tick();
    world.skeletons.play(world.hero, "raised");
    world.tick(15);
    for (int update = 1; update <= 16; ++update) {
        world.anim.update(Time::frames(1, 480));
        REQUIRE(world.angle("arm") == Approx(90 - 90 * released(0.25 + update / 480.0, 1, 0)).margin(1)); // a step is 9
    }
}

TEST_CASE("A sprung bone does not flicker when its clip is cut, or after a jolt", "[skeleton][springs]") {
    RigWorld world{sprungArm({{"arm", 1s, 1}})};
    world.tick(3);
    const bool cut = GENERATE(false, true);
    if (cut) {
        world.skeletons.play(world.hero, "raised");
    } else {
        world.get<Transform>(world.hero).position.y += 10;
        world.tick();
    }
    double last = world.angle("arm");
    CHECK(last == Approx(cut ? 0 : -26.4).margin(0.1));
    for (int update = 0; update < 60; ++update) {
        world.anim.update(Time::frames(1, 240));
        REQUIRE(world.angle("arm") == Approx(last + 1).margin(1));
        last = world.angle("arm");
    }
}

TEST_CASE("Gravity pulls in the world, and a snap leaves a bone where it hangs", "[skeleton][springs]") {
    const bool flipped = GENERATE(false, true);
    RigWorld world{sprungArm({{"arm", 1s, 0.5f, {0, 900}}})};
    world.get<Sprite>(world.hero).flipY = flipped;
    world.tick(400);
    const double hanging = world.angle("arm"), stiffness = 4 * std::numbers::pi * std::numbers::pi;
    CHECK(hanging > 30);
    CHECK(stiffness * hanging * radiansPerDegree ==
          Approx(900.0 / 20 * std::cos(hanging * radiansPerDegree)).margin(0.02));

    const TestEntity cart = world.spawn();
    world.anim.scene.attach(world.hero, cart);
    world.x(cart) += 30;
    world.tick(3);
    CHECK(world.angle("arm") != Approx(hanging).margin(1));
    world.anim.scene.snap(cart);
    CHECK(world.angle("arm") == Approx(hanging).margin(0.02));
    world.x(cart) += 5000;
    for (int tick = 0; tick < 5; ++tick) {
        world.tick();
        CHECK(world.angle("arm") == Approx(hanging).margin(0.02));
    }
}

TEST_CASE("After a snap, sprung bones follow a seek until their next step", "[skeleton][springs]") {
    RigWorld world{sprungArm({{"arm", 1s}})};
    world.skeletons.play(world.hero, "swing");
    world.tick(9);
    world.anim.scene.snap(world.hero);
    world.skeletons.setTime(world.hero, 500ms);
    CHECK(world.angle("arm") == 45);
}

TEST_CASE("A pendulum with no damping gains no energy", "[skeleton][springs]") {
    RigWorld world{sprungArm({{"arm", 100s, 0, {0, 900}}})};
    double furthest = 0;
    for (int tick = 0; tick < 6000; ++tick) {
        world.tick();
        furthest = std::max(furthest, std::abs(std::remainder(world.angle("arm") - 90, 360)));
    }
    CHECK(furthest == Approx(90).margin(1));
}

TEST_CASE("Springs keep their limit and their length, whatever happens", "[skeleton][springs]") {
    Dice dice{GENERATE(range<std::uint64_t>(0, 10))};
    const Time period = Time::fromUnits(std::int64_t{1} << dice.below(30));
    const float damping = dice.oneIn(2) ? 0 : 1000;
    RigWorld world{sprungArm({{"arm", period, damping, {1e6f, -1e6f}, 25}, {"hand", 1ms}})};
    for (int round = 0; round < 50; ++round) {
        Transform& transform = world.get<Transform>(world.hero);
        transform.position.y =
            dice.oneIn(9) ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(dice.below(1'000'000));
        transform.scale = dice.oneIn(5) ? Vec2{} : Vec2{1, 1};
        world.anim.update(dice.oneIn(20) ? Time{1h} : Time::fromUnits(dice.below(50'000)));
        transform = {};
        REQUIRE(std::abs(world.angle("arm")) <= 25);
        const Vec2 bone = world.at("hand") - world.at("arm");
        REQUIRE(std::hypot(bone.x, bone.y) == Approx(20).margin(1e-3));
    }
}

TEST_CASE("A flip mirrors a swing", "[skeleton][springs]") {
    RigWorld plain{sprungArm({{"arm", 400ms, 0.1f}})}, turned{sprungArm({{"arm", 400ms, 0.1f}})};
    for (RigWorld* world : {&plain, &turned}) {
        world->tick();
        world->skeletons.play(world->hero, "raised");
        world->tick(3);
    }
    turned.get<Sprite>(turned.hero).flipX = true;
    plain.tick(4), turned.tick(4);
    CHECK(closeTo(turned.at("hand"), {-plain.at("hand").x, plain.at("hand").y}));
}

TEST_CASE("Springs roll back, follow the entity's time, and outlast a hot reload", "[skeleton][springs]") {
    Rig rig = sprungArm({{"arm", 400ms, 0.1f}});
    RigWorld world{rig};
    const TestEntity sword = world.spawn(BasicParent<TestEntity>{.entity = world.hero, .point = "hand"});
    world.tick();
    world.skeletons.play(world.hero, "raised");
    world.tick(2);
    Snapshot saved;
    world.anim.save(saved);
    const double before = world.angle("arm");
    world.tick(6);
    const double after = world.angle("arm");
    const std::uint64_t checksum = world.anim.checksum();
    CHECK(closeTo(world.anim.scene.world(sword).position(), world.at("hand")));

    world.anim.restore(saved);
    CHECK(world.angle("arm") == before);
    SECTION("plainly") {
        world.tick(6);
        CHECK(world.anim.checksum() == checksum);
    }
    SECTION("in slow motion, after a freeze") {
        world.add(world.hero, TimeScale{0.5f});
        world.anim.time.freeze(world.hero, ticks(4));
        world.tick(16);
        CHECK(world.angle("arm") == after);
    }
    SECTION("through a reload") {
        rig.springs.push_back({"hand", 1s});
        world.skeletons.registerRig(rig);
        world.tick(6);
        CHECK(world.angle("arm") == after);
        rig.springs.clear();
        world.skeletons.registerRig(rig);
        CHECK(world.angle("arm") == 90);
    }
    SECTION("in a copy") {
        world.hero = world.anim.clone(world.hero);
        world.tick(6);
        CHECK(world.angle("arm") == after);
    }
    SECTION("until a reset") {
        world.anim.reset(world.hero);
        CHECK(world.angle("arm") == 90);
        world.tick();
        CHECK(world.angle("arm") == 90);
    }
    CHECK(world.errors.empty());
}

TEST_CASE("A bad spring is refused with its place and cause", "[skeleton][springs]") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const auto refuses = [](std::vector<RigSpring> springs, const char* cause) {
        const RigWorld world{sprungArm(std::move(springs))};
        return !world.skeletons.getRig("arm") && world.reported("'hand'") && world.reported(cause);
    };
    CHECK(refuses({{"hand"}}, "period"));
    CHECK(refuses({{"hand", 1s, nan}}, "damping"));
    CHECK(refuses({{"hand", 1s, 1, {nan, 0}}}, "NaN"));
    CHECK(refuses({{"hand", 1s, 1, {}, -1}}, "limit"));
    CHECK(refuses({{"hnad", 1s}}, "hnad"));
    CHECK(refuses({{"hand", 1s}, {"hand", 2s}}, "spring"));
}
