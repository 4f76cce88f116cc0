#include "animator/animator_world.hpp"
#include "support/dice.hpp"

#include <kineo/io/controller_file.hpp>
#include <kineo/io/state.hpp>
#include <kineo/skeleton.hpp>

#include <set>

namespace kineo::test {
namespace {

AnimatorControllerDef onlyState(AnimatorState state) {
    state.name = "go";
    return {
        .parameters = {{"x"}, {"y"}, {"pace", AnimatorParamType::Float, 1}}, .initialState = "go", .states = {state}};
}

const AnimatorRandom fidgets{{{"idle", 3}, {"never", 0}, {"yawn", 1}}};

TEST_CASE("a speed parameter multiplies the speed, from the very next update") {
    const AnimatorMotion motion =
        GENERATE(AnimatorMotion{AnimatorClip{"walk"}}, AnimatorRandom{{{"walk"}, {"none", 0}}},
                 AnimatorBlend1D{"x", {{0, "walk"}, {1, "run"}}},
                 AnimatorDirectionalBlend{"x", "y", {{{1, 0}, "walk"}, {{0, 1}, "down"}}});
    AnimatorWorld world{onlyState({.motion = motion, .speed = 2, .speedParameter = "pace"})};
    if (GENERATE(false, true)) {
        addSkeletons(world.anim).registerRig({.name = "rig", .bones = {{.name = "root"}}, .clips = {{"walk", 600ms}}});
        world.add(world.hero, Skeleton{.rig = "rig"});
    }
    world.after(0s);
    for (const auto& [pace, time] : {std::pair{1.f, 100}, {0.5f, 150}, {0.f, 150}, {-1.f, 50}, {3.f, 350}}) {
        world.animators.setFloat(world.hero, "pace", pace);
        if (world.has<Skeleton>(world.hero) && std::holds_alternative<AnimatorBlend1D>(motion)) world.after(0s);
        world.after(50ms);
        CHECK(std::lround(world.animators.progress(world.hero) * 600) == time);
    }
    CHECK(world.errors.empty());
}

TEST_CASE("a random start lies in the loop, fires nothing before it, and leaves a one-shot alone") {
    AnimatorWorld world{onlyState({.motion = AnimatorClip{"walk"}, .randomStart = true})};
    SpriteAnimClip walk = *world.anim.sprites.getClip("walk");
    walk.loopStart = 2;
    world.anim.sprites.registerClip(walk);
    CHECK(world.after(0s) == "+go");
    std::set<int> cells;
    for (int round = 0; round < 60; ++round) {
        world.animators.setState(world.hero, "go");
        cells.insert(world.cell(world.hero));
        REQUIRE(world.after(1ms).empty());
    }
    CHECK(cells == std::set{2, 3, 4, 5});
    walk.loop = false;
    world.anim.sprites.registerClip(walk);
    world.animators.setState(world.hero, "go");
    CHECK(world.after(1ms) == "!walk");
}

TEST_CASE("a random motion picks by weight as each lap ends, alike at any frame rate") {
    const auto laps = [](std::uint64_t seed, int steps) {
        AnimatorWorld world{onlyState({.motion = fidgets})};
        SpriteAnimClip yawn = *world.anim.sprites.getClip("yawn");
        yawn.loop = false;
        world.anim.sprites.registerClip(yawn);
        world.animators.setSeed(world.hero, seed);
        std::string log = world.after(0s);
        for (int step = 0; step < steps; ++step) log += world.after(Time::fromUnits(Time{240s}.units() / steps));
        return log;
    };
    const std::string log = laps(1, 960);
    CHECK(std::ranges::count(log, '!') == 401);
    CHECK(std::abs(std::ranges::count(log, 'y') - 100) < 25);
    CHECK(log.find("never") == log.npos);
    CHECK(laps(1, 4800) == log);
    CHECK(laps(2, 960) != log);
    CHECK(log.substr(0, 43) == "+go!yawn!yawn!idle!yawn!idle!yawn!idle!idle"); // on every machine
}

TEST_CASE("a random motion of one-shots holds its end, and an exit time goes before a pick") {
    AnimatorControllerDef def = onlyState({.motion = fidgets, .loop = false});
    AnimatorWorld world{def};
    world.after(0s);
    CHECK((world.after(700ms) + world.after(700ms)).empty());
    CHECK(world.player().finished);

    def.states = {{.name = "go", .motion = fidgets, .transitions = {{.to = "end", .hasExitTime = true}}},
                  {.name = "end", .motion = AnimatorClip{"never"}}};
    world.animators.registerController("hero", def);
    world.animators.setState(world.hero, "go");
    world.after(0s);
    CHECK(world.after(700ms) == "-go+end!never");
}

TEST_CASE("a direction stays until another is nearer by the hysteresis") {
    AnimatorDirectionalBlend blend{"x", "y", {{{0, 1}, "down"}, {{1, 0}, "side"}}};
    blend.hysteresis = GENERATE(0.f, 5.f, 40.f);
    AnimatorWorld world{onlyState({.motion = blend})};
    const auto clipAt = [&](float degrees) {
        const Vec2 way = detail::directionOf(degrees);
        world.animators.setFloat(world.hero, "x", way.x);
        world.animators.setFloat(world.hero, "y", way.y);
        world.tick();
        return world.player().clip;
    };
    const float half = blend.hysteresis / 2;
    CHECK(clipAt(44.9f) == "side"); // there is none to keep yet
    CHECK(clipAt(44.9f + half) == "side");
    CHECK(clipAt(45.1f + half) == "down");
    CHECK(clipAt(45.1f - half) == "down");
    CHECK(clipAt(44.9f - half) == "side");
}

TEST_CASE("variation that makes no sense is refused") {
    const auto refused = [](const AnimatorState& state, const char* words) {
        return validateController(onlyState(state)).at(0).message.find(words) != std::string::npos;
    };
    CHECK(refused({.speedParameter = "pase"}, "did you mean 'pace'"));
    CHECK(refused({.motion = AnimatorRandom{}}, "more than 0"));
    CHECK(refused({.motion = AnimatorRandom{{{"a", 0}, {"b", 0}}}}, "more than 0"));
    CHECK(refused({.motion = AnimatorRandom{{{"a", 1}, {"b", -1}}}}, "the weight of 'b'"));
    CHECK(refused({.motion = AnimatorDirectionalBlend{"x", "y", {{{1, 0}, "a"}}, true, "", NAN}}, "hysteresis"));
}

TEST_CASE("variation goes through a controller's file, which has its keys only where they are used") {
    AnimatorControllerDef def = onlyState({.motion = fidgets, .speedParameter = "pace", .randomStart = true});
    def.states.push_back({.name = "turn", .motion = AnimatorDirectionalBlend{"x", "y", {{{1, 0}, "a"}}, true, "", 12}});
    CHECK((*io::parseAnimatorController(*io::serializeAnimatorController(def)) == def));

    const std::string plain =
        *io::serializeAnimatorController(onlyState({.motion = AnimatorDirectionalBlend{"x", "y"}}));
    for (const char* key : {"random", "speedParameter", "hysteresis"}) CHECK(plain.find(key) == plain.npos);

    const auto old = io::parseAnimatorController(
        R"({"states": [{"name": "a", "clip": "a", "random": {"n": 1}, "randomStart": 3}]})");
    CHECK((old->states[0].motion == AnimatorMotion{AnimatorClip{"a"}}));
    CHECK((*io::parseAnimatorController(*io::serializeAnimatorController(*old)) == *old));
    CHECK(old->states[0].extra == R"({"random":{"n":1},"randomStart":3})");
}

TEST_CASE("a varied crowd plays alike after a restore, and from a state file") {
    const AnimatorControllerDef def = onlyState({.motion = fidgets, .speedParameter = "pace", .randomStart = true});
    AnimatorWorld world{def}, later{def};
    std::vector<TestEntity> mobs;
    while (mobs.size() < 20) mobs.push_back(world.spawn(Animator{.controller = "hero"}));
    world.animators.setSeed(mobs[0], UINT64_MAX);
    const auto play = [&](AnimatorWorld& stage, Dice dice) {
        for (int step = 0; step < 30; ++step) {
            stage.animators.setFloat(mobs[static_cast<std::size_t>(dice.below(20))], "pace",
                                     static_cast<float>(dice.between(-1, 3)));
            stage.anim.update(ticks(dice.below(20)));
        }
        return stage.anim.checksum();
    };
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        Snapshot saved;
        world.anim.save(saved);
        REQUIRE(io::restoreState(later.anim, io::serializeState(world.anim)->text));
        const std::uint64_t first = play(world, Dice{seed});
        world.anim.restore(saved);
        REQUIRE(play(world, Dice{seed}) == first);
        REQUIRE(play(later, Dice{seed}) == first);
    }
}

} // namespace
} // namespace kineo::test
