// Mixing: the way round that bones turn, weights that ease, and what a mix fires and travels.
#include "support/dice.hpp"
#include "test_rigs.hpp"

#include <array>

using namespace kineo;
using namespace kineo::test;

namespace {

/// The arm, with a clip that turns it from one angle to another in each pass.
Rig sweepingRig(float from, float to, int passes) {
    Rig rig = armRig();
    rig.clips.push_back({.name = "sweep",
                         .duration = 400ms,
                         .passes = passes,
                         .bones = {{.bone = "arm", .rotation = {{0s, from}, {400ms, to}}}}});
    return rig;
}

double turnBetween(double from, double to) {
    return std::abs(std::remainder(to - from, 360));
}

/// The largest turn of the arm in one of `count` updates of 10 ms.
double largestTurn(RigWorld& world, int count) {
    double largest = 0;
    for (int update = 0; update < count; ++update) {
        const double before = world.angle("arm");
        world.anim.update(10ms);
        largest = std::max(largest, turnBetween(before, world.angle("arm")));
    }
    return largest;
}

void addBlend(RigWorld& world, const std::vector<std::string>& clips) {
    AnimatorBlend1D blend{.parameter = "pace"};
    for (const std::string& clip : clips)
        blend.thresholds.push_back({static_cast<float>(blend.thresholds.size()), clip});
    world.anim.animators.registerController("mix", {{{"pace"}}, "move", {{.name = "move", .motion = blend}}});
    world.add(world.hero, Animator{.controller = "mix"});
}

/// Loops of one second that turn the arm by at most 720 degrees a second, and that end as they began or a turn on.
Rig wildRig(Dice& dice) {
    Rig rig = armRig();
    for (const char* name : {"a", "b", "c", "d"}) {
        const auto first = static_cast<float>(dice.below(720) - 360);
        const float middle = first + static_cast<float>(dice.below(360) - 180);
        const float last = first + (dice.below(4) != 0 ? 0.f : middle > first ? 360.f : -360.f);
        rig.clips.push_back({.name = name,
                             .duration = 1s,
                             .bones = {{.bone = "arm", .rotation = {{0s, first}, {500ms, middle}, {1s, last}}}}});
    }
    return rig;
}

/// Starts a fade of some kind, on a layer from `lowest` to 2.
void fadeAtRandom(RigWorld& world, Dice& dice, int lowest) {
    const int layer = lowest + dice.below(3 - lowest);
    const Time fade = std::chrono::milliseconds{300 + dice.below(900)};
    if (dice.below(5) == 0) return world.skeletons.clearLayer(world.hero, layer, fade);
    SkeletonPlayOptions options{.fade = fade, .layer = layer};
    if (dice.below(2) == 0) options.weight = static_cast<float>(dice.below(5)) / 4;
    if (dice.below(6) == 0) options.mask = dice.below(2) == 0 ? "hand" : "";
    if (dice.below(6) == 0) options.additive = dice.below(2) == 0;
    world.skeletons.play(world.hero, std::array{"a", "b", "c", "d"}[static_cast<std::size_t>(dice.below(4))], options);
}

} // namespace

TEST_CASE("a fade keeps the way round that it began with", "[skeleton]") {
    RigWorld world{sweepingRig(125, 245, 1)};
    world.skeletons.play(world.hero, "rest");
    world.skeletons.play(world.hero, "sweep", {.fade = 400ms});
    world.anim.update(300ms);
    CHECK(world.angle("arm") == 161.25); // three quarters of 215

    Snapshot saved;
    world.anim.save(saved);
    CHECK(largestTurn(world, 15) < 9.2);
    world.anim.restore(saved);
    CHECK(world.angle("arm") == 161.25);
}

TEST_CASE("a spinning bone stays smooth across laps, in a fade, under a layer and in a blend", "[skeleton]") {
    for (const float speed : {1.f, -1.f}) {
        RigWorld fading{sweepingRig(0, 360, 0)}, layered{sweepingRig(0, 360, 0)};
        fading.skeletons.play(fading.hero, "sweep", {.speed = speed});
        fading.skeletons.play(fading.hero, "rest", {.fade = 1s});
        CHECK(largestTurn(fading, 120) < 9.1);

        layered.skeletons.play(layered.hero, "sweep", {.speed = speed});
        layered.skeletons.play(layered.hero, "raised", {.layer = 1, .weight = 0.5f});
        CHECK(largestTurn(layered, 200) == Approx(4.5).margin(0.02));
    }
    RigWorld blended{sweepingRig(0, 360, 0)};
    addBlend(blended, {"beat", "sweep"});
    blended.anim.animators.setFloat(blended.hero, "pace", 0.25f);
    CHECK(largestTurn(blended, 200) == Approx(2.25).margin(0.02));
}

TEST_CASE("a key that steps by a whole turn does not show in a fade", "[skeleton]") {
    Rig rig = armRig();
    rig.clips.push_back({.name = "flick",
                         .duration = 1s,
                         .bones = {{.bone = "arm", .rotation = {{0s, 179, {RigEasing::Kind::Step}}, {200ms, -179}}}}});
    RigWorld world{rig};
    world.skeletons.play(world.hero, "flick", {.fade = 400ms});
    CHECK(largestTurn(world, 50) < 6);
}

TEST_CASE("poses are continuous through random fades, layers and blends", "[skeleton][long]") {
    for (unsigned seed = 0; seed < 24; ++seed) {
        INFO("seed " << seed);
        Dice dice{seed};
        RigWorld world{wildRig(dice)};
        const bool blends = seed % 3 == 0;
        if (blends) addBlend(world, {"a", "b", "c"});
        world.anim.update(0ms);
        double largestJump = 0, largestStep = 0;
        for (int step = 0; step < 1200; ++step) {
            const double before = world.angle("arm");
            if (dice.below(seed % 2 == 0 ? 60 : 6) == 0) fadeAtRandom(world, dice, blends ? 1 : 0);
            largestJump = std::max(largestJump, turnBetween(before, world.angle("arm")));
            if (blends) world.anim.animators.setFloat(world.hero, "pace", static_cast<float>(step) / 500);
            world.anim.update(2ms);
            largestStep = std::max(largestStep, turnBetween(before, world.angle("arm")));
        }
        CHECK(largestJump < (seed % 2 == 0 ? 0.05 : 1)); // a full layer drops its lightest clip
        CHECK(largestStep < 15);
        CHECK(world.errors.empty());
    }
}

TEST_CASE("fades that go round and round, and are always cut short, do not jump", "[skeleton]") {
    RigWorld world{sweepingRig(-90, -90, 0)};
    const std::array clips{"rest", "raised", "left", "sweep"};
    for (std::size_t cut = 0; cut < 100; ++cut) {
        const double before = world.angle("arm");
        world.skeletons.play(world.hero, clips[cut % 4], {.fade = 300ms});
        CHECK(turnBetween(before, world.angle("arm")) < 0.1);
        world.anim.update(100ms);
    }
}

TEST_CASE("mixes reach the same state under any slicing", "[skeleton]") {
    for (unsigned seed = 0; seed < 12; ++seed) {
        INFO("seed " << seed);
        std::array<std::uint64_t, 2> sums{};
        for (const int slices : {1, 7}) {
            Dice dice{seed};
            RigWorld world{wildRig(dice)};
            world.get<Skeleton>(world.hero).speed = 0.7f;
            for (int round = 0; round < 20; ++round) {
                fadeAtRandom(world, dice, 0);
                const std::int64_t part = 1 + dice.below(200'000);
                for (int slice = 0; slice < slices; ++slice) world.anim.update(Time::fromUnits(part * 7 / slices));
            }
            sums[slices == 1] = world.anim.checksum();
        }
        CHECK(sums[0] == sums[1]);
    }
}

TEST_CASE("a layer's weight eases, also when it is set on every tick", "[skeleton]") {
    RigWorld world;
    world.skeletons.play(world.hero, "raised", {.layer = 1});
    for (int tick = 0; tick < 6; ++tick) {
        world.skeletons.play(world.hero, "raised", {.fade = 200ms, .layer = 1, .weight = 0.f});
        world.tick();
    }
    CHECK(world.angle("arm") == 45);
    for (int tick = 0; tick < 100; ++tick) {
        const double before = world.angle("arm");
        world.skeletons.play(world.hero, "raised",
                             {.fade = 200ms, .layer = 1, .weight = static_cast<float>(tick) / 99});
        CHECK(turnBetween(before, world.angle("arm")) < 0.02);
        world.tick();
    }
    CHECK(world.get<Skeleton>(world.hero).internal.playheads.size() == 1);
    world.tick(11);
    CHECK(world.angle("arm") == 90);
}

TEST_CASE("a fade is hurried by a shorter one, and by no other", "[skeleton]") {
    RigWorld world;
    world.skeletons.play(world.hero, "raised", {.fade = 2s});
    world.anim.update(500ms);
    world.skeletons.play(world.hero, "raised");
    world.skeletons.play(world.hero, "raised", {.fade = 5s});
    world.anim.update(500ms);
    CHECK(world.angle("arm") == 45);
    world.skeletons.play(world.hero, "raised", {.fade = 100ms});
    CHECK(world.angle("arm") == 45);
    world.anim.update(50ms);
    CHECK(world.angle("arm") == 67.5);
    world.skeletons.play(world.hero, "raised", {.fade = 0ms});
    CHECK(world.angle("arm") == 90);

    world.skeletons.clearLayer(world.hero, 0, 2s);
    world.anim.update(1s);
    world.skeletons.clearLayer(world.hero, 0, 100ms);
    world.anim.update(50ms);
    CHECK(world.angle("arm") == 22.5);
    world.skeletons.clearLayer(world.hero, 0);
    CHECK(world.get<Skeleton>(world.hero).internal.playheads.empty());
}

TEST_CASE("a skeleton's speed scales its fades, in either direction", "[skeleton]") {
    for (const float speed : {0.25f, -0.25f, 2.f}) {
        RigWorld world;
        world.get<Skeleton>(world.hero).speed = speed;
        world.skeletons.play(world.hero, "raised", {.fade = 1s});
        world.tick(12);
        CHECK(world.angle("arm") == 18 * std::abs(speed));
    }
}

TEST_CASE("a layer moves only the channels that its clip has keys for", "[skeleton]") {
    Rig rig = armRig();
    rig.clips.push_back({.name = "bob", .duration = 1s, .bones = {{"arm", {{0s, {0, -12}}}, {}, {}, {{0s, {2, 1}}}}}});
    RigWorld world{rig};
    world.skeletons.play(world.hero, "bob");
    world.skeletons.play(world.hero, "raised", {.layer = 1});
    CHECK(closeTo(world.at("hand"), {10, 28}));
}

TEST_CASE("an additive layer adds its difference from the set-up pose", "[skeleton]") {
    Rig rig = armRig();
    rig.bones[1].transform.rotation = 5;
    rig.skins[0].slots[0].pictures[0].content = RigMesh{.vertices = {{0, 0}}, .texels = {{}}};
    rig.clips.push_back({.name = "puff",
                         .duration = 1s,
                         .bones = {{"arm", {{0s, {0, 8}}}, {{0s, -10}}}},
                         .slots = {{"blade", {}, {{0s, {0.5f, 0.5f, 1, 1}}}}},
                         .deforms = {{"", "sleeve", "sleeve", {{0s, {0, {4}}}}}}});
    RigWorld world{rig};
    world.skeletons.play(world.hero, "draw");
    world.skeletons.play(world.hero, "puff", {.layer = 1, .weight = 0.5f, .additive = true});
    CHECK((world.angle("arm") == 40 && closeTo(world.at("arm"), {10, 4})));
    CHECK(world.part("blade").second == Color{0.75f, 0, 0, 1});

    world.skeletons.play(world.hero, "puff");
    const Vec2 along = world.part("sleeve").first - world.at("arm");
    CHECK((world.angle("arm") == -10 && std::hypot(along.x, along.y) == Approx(6)));
    world.skeletons.play(world.hero, "raised", {.layer = 1}); // the layer stays additive
    CHECK(world.angle("arm") == 40);
}

TEST_CASE("a blend fires the events of the clip that was the heavier as the lap began", "[skeleton]") {
    Rig rig = armRig();
    rig.clips.push_back({.name = "amble", .duration = 1s, .events = {{250ms, "early"}}});
    rig.clips.push_back({.name = "jog", .duration = 700ms, .events = {{350ms, "late"}}});
    for (const float pace : {0.6f, 1.f, 2.f}) {
        for (const Time first : {Time{100ms}, Time{250ms}, Time{300ms}}) {
            RigWorld world{rig};
            addBlend(world, {"amble", "jog", "run"});
            world.anim.update(0ms);
            world.anim.update(first);
            world.anim.animators.setFloat(world.hero, "pace", pace);
            while (std::ranges::count(world.heard, ' ') < 4) world.tick();
            CHECK(world.heard == (pace == 2 ? "early lap step lap " : "early lap late lap "));
        }
    }
}

TEST_CASE("a clip that barely counts is silent", "[skeleton]") {
    RigWorld blended, muted;
    addBlend(blended, {"still", "walk"});
    blended.anim.animators.setFloat(blended.hero, "pace", 0.1f);
    blended.anim.update(0ms);
    blended.anim.update(2s);
    CHECK(blended.heard == "lap lap ");

    muted.skeletons.play(muted.hero, "swing", {.layer = 1, .weight = 0.f});
    muted.anim.update(2s);
    CHECK((muted.heard.empty() && muted.skeletons.finished(muted.hero, 1)));
}

TEST_CASE("root motion mixes through layers as the root's position does", "[skeleton]") {
    struct Case {
        const char* clip;
        SkeletonPlayOptions options;
        float travel;
    };
    const Case cases[] = {{"run", {.layer = 1}, 180},
                          {"run", {.layer = 1, .weight = 0.5f}, 120},
                          {"run", {.fade = 1s, .layer = 1}, 120},
                          {"run", {.layer = 1, .mask = "arm"}, 60},
                          {"run", {.layer = 1, .weight = 0.5f, .additive = true}, 150},
                          {"raised", {.layer = 1}, 60}};
    for (const Case& each : cases) {
        for (const int slices : {1, 60}) {
            INFO(&each - cases);
            RigWorld world;
            world.add(world.hero, RootMotion{});
            world.skeletons.play(world.hero, "walk");
            world.skeletons.play(world.hero, each.clip, each.options);
            for (int slice = 0; slice < slices; ++slice) world.anim.update(ticks(60 / slices));
            CHECK(world.x(world.hero) == Approx(each.travel).margin(0.01));
            world.anim.update(250ms);
            CHECK(world.at("root").x == world.x(world.hero));
        }
    }
}

TEST_CASE("setPicture finds a name in any skin, and in the current one first", "[skeleton]") {
    Rig rig = armRig();
    rig.skins.push_back({"bone", {{"blade", {cellPicture("knife", 4), cellPicture("club", 5)}}}});
    RigWorld world{rig};
    world.get<Skeleton>(world.hero).skin = "gold";
    for (const auto& [name, parts] : {std::pair{"club", "sleeve:0 blade:5 "}, {"knife", "sleeve:0 blade:3 "}}) {
        world.skeletons.setPicture(world.hero, "blade", name);
        CHECK(world.parts() == parts);
    }
}

TEST_CASE("bones and parts can be visited by a generic lambda", "[skeleton]") {
    RigWorld world;
    std::size_t letters = 0;
    world.skeletons.eachBone(world.hero, [&](const auto& bone, const auto&) { letters += bone.name.size(); });
    world.skeletons.eachPart(world.hero, [&](auto&& part) { letters += part.slot.size(); });
    CHECK(letters == 26);
}
