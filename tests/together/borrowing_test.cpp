// Timelines that borrow the clips of characters.
#include "../animator/animator_world.hpp"
#include "support/dice.hpp"

namespace kineo::test {
namespace {

/// A hero in a fast one-shot state, and another entity that plays "scene" on it.
struct Cutscene : AnimatorWorld {
    TestEntity stage = spawn(TimelinePlayer{.timeline = "scene"});

    explicit Cutscene(std::vector<TimelineTrack> tracks) : AnimatorWorld{controller()} {
        for (const std::string name : {"dance", "bow"}) {
            SpriteAnimClip clip = rowClip(name, 4, 100ms);
            clip.events = {{0, name + '0'}, {2, name + '2'}};
            anim.sprites.registerClip(clip);
        }
        anim.timelines.registerTimeline("scene", {.duration = 2s, .tracks = std::move(tracks)});
        anim.timelines.registerTimeline("other", {.duration = 2s});
        anim.timelines.bind(stage, "hero", hero);
        after(0s);
        anim.timelines.play(stage);
    }

    static AnimatorControllerDef controller() {
        AnimatorControllerDef def = fighterController();
        def.states[0].speed = 2;
        def.states[0].loop = false;
        return def;
    }
};

SpriteAnimTrack heroTrack(const char* clip, Time start, bool locked = false) {
    return {.childPath = "hero", .clip = clip, .startTime = start, .locked = locked};
}

TEST_CASE("A clip track borrows the entity, and every way of ending gives it back") {
    using Ending = void (*)(Cutscene&);
    const Ending endings[] = {
        [](Cutscene& scene) { scene.anim.update(1450ms); },
        [](Cutscene& scene) { scene.anim.timelines.stop(scene.stage); },
        [](Cutscene& scene) { scene.anim.timelines.skipToEnd(scene.stage); },
        [](Cutscene& scene) { scene.anim.timelines.play(scene.stage, "other"); },
        [](Cutscene& scene) { scene.get<TimelinePlayer>(scene.stage).timeline = "other"; },
        [](Cutscene& scene) { scene.add(scene.stage, TimelinePlayer{}); },
        [](Cutscene& scene) { scene.registry.remove<TimelinePlayer>(scene.stage); },
        [](Cutscene& scene) { scene.registry.destroy(scene.stage); },
    };
    for (const Ending end : endings) {
        for (const bool locked : {false, true}) {
            Cutscene scene{{heroTrack("dance", 0s, locked)}};
            scene.after(550ms);
            CHECK(scene.shows("dance", 1, 50ms));
            scene.animators.setBool(scene.hero, "dead", true);
            scene.anim.timelines.pause(scene.stage);
            scene.after(0s);
            CHECK((scene.state() == "idle" && scene.player().clip == "dance"));
            scene.animators.setBool(scene.hero, "dead", false);
            scene.anim.timelines.play(scene.stage);
            Snapshot saved;
            scene.anim.save(saved);
            for (int run = 0; run < 2; ++run) {
                end(scene);
                scene.anim.update(0s);
                CHECK((scene.shows("idle", 0, 0s) && scene.player().speed == 1 && scene.player().playing));
                scene.anim.restore(saved);
            }
            CHECK(scene.log.find('+') == std::string::npos);
        }
    }
}

TEST_CASE("setState during a cutscene waits for its end") {
    Cutscene scene{{heroTrack("dance", 0s)}};
    scene.after(100ms);
    scene.animators.setState(scene.hero, "dead");
    CHECK((scene.state() == "dead" && scene.player().clip == "dance"));
    scene.after(2s);
    CHECK(scene.shows("dead", 1, 0s)); // the timeline ended 100 ms ago
}

TEST_CASE("A track's own speed and loop do not leak into the next track") {
    SpriteAnimTrack quick = heroTrack("dance", 0s);
    quick.speed = 3;
    quick.loop = false;
    Cutscene scene{{quick, heroTrack("bow", 1s)}};
    scene.registry.remove<Animator>(scene.hero);
    scene.anim.sprites.play(scene.hero, "idle", {.speed = 0.5f, .loop = true});
    scene.after(500ms);
    CHECK((scene.player().finished && scene.cell(scene.hero) == 3));
    scene.after(1400ms);
    CHECK(scene.shows("bow", 1, 0s));
}

TEST_CASE("A locked track follows the timeline's speed, pauses and seeks, and gives back what the entity had") {
    Cutscene scene{{heroTrack("dance", 500ms, true)}};
    scene.registry.remove<Animator>(scene.hero);
    scene.anim.sprites.play(scene.hero, "move", {.speed = 1});
    scene.get<TimelinePlayer>(scene.stage).speed = 2;
    CHECK(scene.after(375ms) == "!move!dance0!dance2");
    CHECK(scene.shows("dance", 2, 50ms));
    scene.anim.timelines.pause(scene.stage);
    CHECK((scene.after(1s).empty() && scene.shows("dance", 2, 50ms)));
    scene.anim.timelines.setTime(scene.stage, 1220ms);
    CHECK(scene.shows("dance", 3, 20ms));

    scene.get<TimelinePlayer>(scene.stage).speed = -1;
    scene.anim.timelines.play(scene.stage);
    CHECK(scene.after(450ms) == "!dance2!dance0!dance2");
    scene.anim.timelines.setTime(scene.stage, 100ms);
    CHECK((scene.shows("move", 2, 50ms) && scene.player().speed == 1 && scene.player().playing));
}

TEST_CASE("A locked clip that the game replaces or speeds up never runs by itself") {
    using Meddling = void (*)(Cutscene&);
    const Meddling meddlings[] = {
        [](Cutscene& scene) { scene.player().speed = 3; },
        [](Cutscene& scene) { scene.anim.sprites.play(scene.hero, "bow", {.speed = -2}); },
        [](Cutscene& scene) { scene.add(scene.hero, SpriteAnimator{.clip = "bow"}); },
    };
    for (const Meddling meddle : meddlings) {
        Cutscene scene{{heroTrack("dance", 0s, true)}};
        scene.after(150ms);
        meddle(scene);
        CHECK(scene.after(300ms) == "!dance2!dance0");
        scene.anim.timelines.pause(scene.stage);
        meddle(scene);
        CHECK((scene.after(300ms).empty() && scene.shows("dance", 0, 50ms)));
    }
}

TEST_CASE("Binding a path to another entity gives the first one back") {
    Cutscene scene{{heroTrack("dance", 0s, true)}};
    scene.after(250ms);
    const TestEntity standIn = scene.spawn();
    scene.anim.timelines.bind(scene.stage, "hero", standIn);
    CHECK(scene.cell(standIn) == 2);
    scene.after(100ms);
    CHECK(scene.shows("idle", 2, 0s));
    CHECK(scene.cell(standIn) == 3);
}

TEST_CASE("Clips that two paths start on one entity play in the order of time") {
    for (const int slices : {1, 30}) {
        Cutscene scene{{heroTrack("dance", 250ms),
                        SpriteAnimTrack{.childPath = "twin", .clip = "bow", .startTime = 20ms},
                        SpriteAnimTrack{.childPath = "twin", .clip = "bow", .startTime = 280ms}}};
        scene.anim.timelines.bind(scene.stage, "twin", scene.hero);
        std::string heard;
        for (int slice = 0; slice < slices; ++slice) heard += scene.after(300ms / slices);
        CHECK(heard == "!bow0!bow2!dance0!bow0");
        CHECK(scene.shows("bow", 0, 20ms));
    }
}

TEST_CASE("A locked track plays only while no other timeline has its entity, under any slicing") {
    for (const int slices : {1, 2, 7, 60}) {
        Cutscene scene{{heroTrack("dance", 0s, true)}};
        scene.anim.timelines.registerTimeline("other", {.duration = 500ms, .tracks = {heroTrack("bow", 150ms)}});
        const TestEntity rival = scene.spawn(TimelinePlayer{.timeline = "other", .playing = true});
        scene.anim.timelines.bind(rival, "hero", scene.hero);
        std::string heard;
        scene.anim.sprites.onEvent(scene.hero, [&](const SpriteAnimEvent& event) { heard += event.name + ' '; });
        for (int slice = 0; slice < slices; ++slice) scene.anim.update(Time::frames(7, 10 * slices));
        CHECK(heard == "dance0 bow0 bow2 dance2 ");
        CHECK(scene.shows("dance", 3, 0s));
    }
}

TEST_CASE("A paused locked track has its entity back as soon as another timeline leaves it") {
    for (const int slices : {1, 2, 7}) {
        Cutscene scene{
            {heroTrack("dance", 0s, true), MarkerTrack{.markers = {{.time = 120ms, .name = "wait", .pauses = true}}}}};
        scene.anim.timelines.registerTimeline("other", {.duration = 650ms, .tracks = {heroTrack("bow", 150ms)}});
        scene.anim.timelines.bind(scene.spawn(TimelinePlayer{.timeline = "other", .playing = true}), "hero",
                                  scene.hero);
        for (int slice = 0; slice < slices; ++slice) scene.anim.update(Time::frames(7, 10 * slices));
        CHECK(scene.shows("dance", 1, 20ms));
    }
}

TEST_CASE("A clip whose time stands still fires its first event before a track replaces it") {
    Cutscene scene{{heroTrack("dance", 100ms)}};
    std::string heard;
    scene.anim.sprites.onEvent(scene.hero, [&](const SpriteAnimEvent& event) { heard += event.name + ' '; });
    scene.add(scene.hero, TimeScale{0});
    scene.anim.sprites.play(scene.hero, "bow");
    scene.anim.update(200ms);
    CHECK(heard == "bow0 dance0 ");
}

TEST_CASE("The hit-stop of a disabled flipbook waits, also while a track starts on it") {
    Cutscene scene{{heroTrack("dance", 100ms)}};
    scene.anim.sprites.freeze(scene.hero, 150ms);
    scene.player().enabled = false;
    scene.anim.update(200ms);
    scene.player().enabled = true;
    scene.anim.update(200ms);
    CHECK(scene.shows("dance", 0, 50ms));
}

TEST_CASE("What a looping timeline gives back before a locked track plays on at once") {
    for (const int slices : {1, 7, 70}) {
        Cutscene scene{{heroTrack("dance", 100ms, true), heroTrack("bow", 1900ms)}};
        scene.registry.remove<Animator>(scene.hero);
        scene.anim.sprites.play(scene.hero, "move", {.speed = 1});
        scene.get<TimelinePlayer>(scene.stage).wrapMode = WrapMode::Loop;
        scene.after(1940ms);
        for (int slice = 0; slice < slices; ++slice) scene.after(140ms / slices);
        CHECK(scene.shows("move", 1, 80ms));
    }
}

TEST_CASE("Before a locked track, a sprite with no clip shows its own picture") {
    World world;
    world.anim.sprites.registerClip(rowClip("walk", 4, 100ms));
    world.anim.timelines.registerTimeline(
        "scene", {1s, WrapMode::Loop, {SpriteAnimTrack{.clip = "walk", .startTime = 500ms, .locked = true}}});
    const Sprite own{.texture = "own.png", .rect = {1, 2, 3, 4}};
    const TestEntity hero = world.spawn(own, TimelinePlayer{.timeline = "scene", .playing = true});
    world.anim.update(750ms);
    CHECK(world.cell(hero) == 2);
    world.anim.update(300ms);
    CHECK(world.get<Sprite>(hero) == own);
}

TEST_CASE("A timeline's clips ignore slicing under hit-stop, freezes and scales") {
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        INFO("seed " << seed);
        const auto play = [&](int slices) {
            Dice dice{seed}, cuts{seed + 1000};
            const auto when = [&] { return Time{50ms} * dice.below(20); };
            const Time first = when(), second = when();
            const bool firstLocked = dice.oneIn(2), secondLocked = dice.oneIn(2);
            Cutscene scene{{heroTrack("dance", first, firstLocked), heroTrack("bow", second, secondLocked)}};
            const float scales[] = {1, 1, 0.5f, 0.37f, 1.3f};
            scene.add(scene.hero, TimeScale{dice.pick(scales)});
            scene.add(scene.stage, TimeScale{dice.pick(scales)});
            if (dice.oneIn(2)) scene.anim.sprites.freeze(scene.hero, when());
            if (dice.oneIn(3)) scene.anim.time.freeze(scene.hero, when());
            if (dice.oneIn(3)) scene.anim.time.freeze(scene.stage, when());
            Time left = 1400ms;
            for (int slice = 1; slice < slices; ++slice) {
                const Time dt = Time::fromUnits(cuts.below(1'400 * 504 / slices));
                scene.anim.update(dt);
                left -= dt;
            }
            scene.anim.update(left);
            return scene.log + std::to_string(scene.anim.sprites.time(scene.hero).units());
        };
        REQUIRE(play(1) == play(23));
    }
}

TEST_CASE("The built-in actions use their argument") {
    Cutscene scene{{}};
    const auto run = [&](TestEntity entity, const MachineAction& action) {
        return scene.anim.machines.runAction(entity, action);
    };
    run(scene.stage, {"timeline.play", "other"});
    run(scene.stage, {"timeline.pause", "scene"});
    CHECK(
        (scene.get<TimelinePlayer>(scene.stage).timeline == "other" && scene.get<TimelinePlayer>(scene.stage).playing));
    run(scene.hero, {.name = "spriteAnim.play", .params = {{"clip", "bow"}}});
    run(scene.hero, {"spriteAnim.stop", "dance"});
    CHECK((scene.player().clip == "bow" && scene.player().playing));
    run(scene.hero, {"spriteAnim.stop", "bow"});
    CHECK(!scene.player().playing);
    CHECK(run(scene.hero, {.name = "spriteAnim.play", .params = {{"clp", "bow"}}}) == ActionStatus::Failure);
    CHECK(scene.reported("did you mean 'clip'"));
}

} // namespace
} // namespace kineo::test
