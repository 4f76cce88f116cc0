// Time: events, passes, reverse play, actions, root motion and hot reload.
#include "support/dice.hpp"
#include "test_rigs.hpp"

using namespace kineo;
using namespace kineo::test;

namespace {

/// The arm, with a flame that "light" shows for its second half and that has a clip called "beat" too.
Rig torchRig() {
    Rig rig = armRig();
    rig.slots.push_back({"torch", "hand", -1, {1, 1, 1, 0.5f}});
    rig.skins[0].slots.push_back({"torch", {{"fire", RigNested{"flame"}, {{0, 5}}}}});
    rig.clips.push_back({.name = "light", .duration = 1s, .slots = {{"torch", {{0s, -1}, {500ms, 0}}}}});
    rig.clips.push_back(
        {.name = "flare", .duration = 1s, .slots = {{"torch", {{0s, 0}}}}, .actions = {{300ms, "beat", "torch"}}});
    rig.clips.push_back({.name = "windup", .duration = 210ms, .passes = 2, .events = {{0s, "go"}}});
    rig.clips.push_back({.name = "lunge", .duration = 130ms, .passes = 1, .actions = {{130ms, "walk"}}});
    clipOf(rig, "walk").fade = 90ms;
    return rig;
}

Rig flameRig() {
    return {.name = "flame",
            .bones = {{"root"}},
            .slots = {{"tongue", "root"}},
            .skins = {{"plain", {{"tongue", {cellPicture("tongue", 5)}}}}},
            .clips = {rootWalk("burn", 1s, 100), rootWalk("beat", 1s, -100)}};
}

} // namespace

TEST_CASE("a rig's events fire as their time is reached, in either direction", "[skeleton]") {
    struct Case {
        const char* clip;
        float speed;
        Time played;
        const char* heard;
        Time time;
    };
    const Case cases[] = {
        {"beat", 1, 0ms, "first ", 0ms},
        {"beat", 1, 399ms, "first second ", 399ms},
        {"beat", 1, 400ms, "first second last lap first ", 0ms},
        {"beat", 2, 250ms, "first second last lap first second ", 100ms},
        {"beat", 0, 900ms, "first ", 0ms},
        {"beat", -1, 299ms, "last ", 101ms},
        {"beat", -1, 450ms, "last second first lap last ", 350ms},
        {"swing", 1, 999ms, "hit ", 999ms},
        {"swing", 1, 1s, "hit finished ", 1s},
        {"swing", -1, 5s, "hit finished ", 0s},
        {"windup", 1, 1s, "go lap go finished ", 420ms},
        {"windup", -1, 1s, "go lap go finished ", 0ms},
        {"still", 1, 1s, "", 0s},
    };
    for (const Case& each : cases) {
        INFO(each.clip << " at speed " << each.speed << " for " << each.played.seconds());
        RigWorld world{torchRig()};
        world.skeletons.play(world.hero, each.clip, {.speed = each.speed});
        world.anim.update(each.played);
        world.anim.update(0ms);
        CHECK(world.heard == each.heard);
        CHECK(world.skeletons.time(world.hero) == each.time);
    }
}

TEST_CASE("a skeleton plays alike however its time is sliced", "[skeleton]") {
    const char* const clips[] = {"beat", "swing", "walk", "run", "light", "flare", "windup", "lunge", "still"};
    const float speeds[] = {1, 1, 0.37f, 2.5f, -1, -0.6f, 0};
    Dice dice{11};
    for (int round = 0; round < 60; ++round) {
        RigWorld whole{torchRig()}, sliced{torchRig()};
        for (RigWorld* world : {&whole, &sliced}) {
            world->skeletons.registerRig(flameRig());
            if (round % 2 == 0) world->add(world->hero, RootMotion{});
        }
        for (int move = 0; move < 6; ++move) {
            const Name clip = dice.pick(clips);
            const SkeletonPlayOptions options{.fade = ticks(dice.below(3) * 13), .speed = dice.pick(speeds)};
            const float speed = dice.oneIn(5) ? -1.f : 1.f;
            for (RigWorld* world : {&whole, &sliced}) {
                world->get<Skeleton>(world->hero).speed = speed;
                world->skeletons.play(world->hero, clip, options);
            }
            std::int64_t left = dice.oneIn(3) ? 50'400 * dice.below(12) : dice.below(700'000);
            whole.anim.update(Time::fromUnits(left));
            do {
                const std::int64_t slice = std::min<std::int64_t>(left, dice.oneIn(2) ? 25'200 : dice.below(60'000));
                sliced.anim.update(Time::fromUnits(slice));
                left -= slice;
            } while (left > 0);
            for (RigWorld* world : {&whole, &sliced}) world->anim.update(0ms);
            INFO("round " << round << ", move " << move << ": " << clip.text());
            REQUIRE(whole.heard == sliced.heard);
            REQUIRE(whole.x(whole.hero) == sliced.x(sliced.hero));
            REQUIRE(whole.anim.checksum() == sliced.anim.checksum());
        }
        CHECK(whole.errors.empty());
    }
}

TEST_CASE("a huge dt tells of 64 laps of a rig's clip, and keeps its place", "[skeleton]") {
    RigWorld world;
    world.add(world.hero, RootMotion{});
    world.skeletons.play(world.hero, "walk");
    world.anim.update(3600.25);
    CHECK(world.skeletons.events().size() == 63); // the 64th lap has yet to reach its event
    CHECK(world.skeletons.time(world.hero) == Time{250ms});
    CHECK(world.x(world.hero) == 216'015);
}

TEST_CASE("play never rewinds a rig's clip, and the other ways do", "[skeleton]") {
    RigWorld world;
    auto& skeletons = world.skeletons;
    for (int tick = 0; tick < 90; ++tick) {
        skeletons.play(world.hero, "swing");
        world.tick();
    }
    CHECK((world.heard == "hit finished " && skeletons.finished(world.hero) && world.angle("arm") == 90));
    skeletons.restart(world.hero, "swing", {.loop = true});
    world.anim.update(1250ms);
    CHECK((!skeletons.finished(world.hero) && world.angle("arm") == 22.5));

    world.get<Skeleton>(world.hero).clip = "raised";
    CHECK((world.angle("arm") == 90 && skeletons.clip(world.hero) == "raised"));
    world.anim.update(100ms);
    CHECK(skeletons.time(world.hero) == Time{100ms});

    world.heard.clear();
    skeletons.play(world.hero, "beat");
    skeletons.setTime(world.hero, 500ms);
    world.anim.update(0ms);
    CHECK((world.heard.empty() && skeletons.time(world.hero) == Time{100ms}));
    skeletons.setTime(world.hero, 450ms, Cues::Fire);
    CHECK(world.heard == "last lap first ");

    skeletons.pause(world.hero);
    world.anim.update(1s);
    skeletons.play(world.hero, "beat");
    world.anim.update(10ms);
    world.get<Skeleton>(world.hero).enabled = false;
    world.anim.update(1s);
    CHECK(skeletons.time(world.hero) == Time{60ms});
}

TEST_CASE("a handler that replaces a rig's clip drops the rest of that layer's notices", "[skeleton]") {
    for (const int layer : {0, 1}) {
        RigWorld world;
        world.skeletons.play(world.hero, "beat", {.layer = layer});
        world.skeletons.play(world.hero, "swing", {.layer = 2});
        world.skeletons.onEvent(world.hero, [&](const SkeletonEvent& event) {
            if (event.name == "second") world.skeletons.play(world.hero, "rest", {.layer = layer});
        });
        world.anim.update(1s);
        CHECK(world.heard == "first second hit finished ");
    }
    RigWorld world;
    world.skeletons.play(world.hero, "beat");
    world.skeletons.onEventGlobal([&](const SkeletonEvent&, TestEntity entity) { world.registry.destroy(entity); });
    world.anim.update(1s);
    CHECK(world.heard == "first ");
}

TEST_CASE("root motion leaves the pose and moves the entity", "[skeleton]") {
    RigWorld world;
    world.add(world.hero, RootMotion{});
    world.skeletons.play(world.hero, "walk");
    world.anim.update(2500ms);
    CHECK((world.x(world.hero) == 150 && closeTo(world.at("hand"), {180, 0})));
    world.skeletons.setTime(world.hero, 0ms);
    world.get<Sprite>(world.hero).flipX = true;
    world.anim.update(500ms);
    CHECK(world.x(world.hero) == 120);
    world.skeletons.play(world.hero, "walk", {.speed = -1});
    world.anim.update(1s);
    CHECK(world.x(world.hero) == 180);
    world.skeletons.play(world.hero, "rest", {.fade = 400ms}); // it slows down evenly
    world.anim.update(1s);
    CHECK(world.x(world.hero) == Approx(192).margin(0.001));
}

TEST_CASE("an action chains a clip, with the time that is left", "[skeleton]") {
    RigWorld world{torchRig()};
    world.skeletons.play(world.hero, "lunge");
    world.anim.update(700ms);
    CHECK((world.heard == "finished step " && world.get<Skeleton>(world.hero).clip == "walk"));
    CHECK(world.skeletons.time(world.hero) == Time{570ms});

    Rig circle = armRig();
    clipOf(circle, "rest").actions = {{0s, "rest"}};
    world.skeletons.registerRig(circle);
    world.skeletons.play(world.hero, "rest");
    world.anim.update(3600s); // it ends
    CHECK(world.skeletons.clip(world.hero) == "rest");
}

TEST_CASE("a nested rig keeps its own time", "[skeleton]") {
    RigWorld world{torchRig()};
    world.skeletons.registerRig(flameRig());
    std::string nested;
    world.skeletons.onNestedEvent([&](const SkeletonEvent& event, TestEntity, Name slot) {
        nested += world.anim.textOf(slot) + ':' + event.name;
    });
    world.skeletons.play(world.hero, "light");
    CHECK(world.parts() == "sleeve:0 blade:1 ");
    world.anim.update(700ms);
    CHECK(world.parts() == "sleeve:0 blade:1 torch/tongue:5 ");
    CHECK((closeTo(world.part("torch/tongue").first, {50, 3}) && world.part("torch/tongue").second.a == 0.5f));

    world.skeletons.play(world.hero, "flare");
    world.anim.update(100ms);
    CHECK(closeTo(world.part("torch/tongue").first, {60, 3}));
    world.anim.update(300ms); // the action starts "beat" after 200 ms
    CHECK(closeTo(world.part("torch/tongue").first, {20, 3}));

    CHECK((nested == "torch:step" && world.heard.empty() && world.skeletons.events().empty()));

    world.skeletons.setPicture(world.hero, "torch", "fire");
    world.skeletons.play(world.hero, "beat"); // the flame has one of that name
    CHECK(closeTo(world.part("torch/tongue").first, {30, 3}));
    CHECK(world.errors.empty());

    Rig endless = flameRig();
    endless.skins[0].slots[0].pictures[0].content = RigNested{"flame"};
    world.skeletons.registerRig(endless);
    world.tick(2);
    CHECK((world.parts() == "sleeve:0 blade:1 " && world.errors.size() == 1 && world.reported("more than 8 deep")));
}

TEST_CASE("a replaced rig keeps its entities' times, and one that is late plays when it comes", "[skeleton]") {
    RigWorld world;
    world.skeletons.play(world.hero, "walk");
    world.skeletons.play(world.hero, "swing", {.layer = 1});
    world.anim.update(650ms);
    const SkeletonEvent* polled = world.skeletons.events()[0].event;
    const std::uint64_t assets = world.anim.assetHash();
    Rig shorter = armRig();
    std::reverse(shorter.bones.begin(), shorter.bones.end());
    shorter.clips = {clipOf(shorter, "swing"), rootWalk("walk", 400ms, 40)};
    shorter.clips[0].duration = 500ms;
    REQUIRE(world.skeletons.registerRig(shorter));
    CHECK((polled->name == "step" && world.anim.assetHash() != assets));
    CHECK((closeTo(world.at("arm"), {35, 0}) && world.angle("arm") == 45));

    world.skeletons.play(world.hero, "wlak");
    world.tick(3);
    CHECK((world.errors.size() == 1 && world.reported("rig 'arm': unknown clip 'wlak'; did you mean 'walk'?")));
    shorter.clips.push_back(rootWalk("wlak", 1s, 60));
    world.skeletons.registerRig(shorter);
    world.tick();
    CHECK(world.skeletons.time(world.hero) == ticks(1));
}

TEST_CASE("bad calls on a skeleton are reported and change nothing", "[skeleton]") {
    RigWorld world;
    auto& skeletons = world.skeletons;
    const TestEntity hero = world.hero;
    skeletons.play(hero, "walk");
    const TestEntity plain = world.spawn();
    const std::uint64_t before = world.anim.checksum();
    skeletons.play(plain, "walk");
    skeletons.play(hero, "rest", {.layer = 16});
    skeletons.play(hero, "rest", {.fade = -1s});
    skeletons.play(hero, "rest", {.weight = 2.f});
    skeletons.play(hero, "rest", {.mask = "uper"});
    skeletons.play(hero, "rest", {.speed = NAN});
    skeletons.setTime(hero, 1s, Cues::Skip, 3);
    skeletons.setTime(hero, -1s);
    skeletons.overrideBone(hero, "hnad", {});
    skeletons.overrideBone(hero, "hand", {.rotation = INFINITY});
    skeletons.setIkTarget(hero, "arm", {});
    skeletons.setPicture(hero, "blade", "ax");
    skeletons.clearPicture(hero, "blde");
    CHECK((world.errors.size() == 13 && world.anim.checksum() == before));
    for (const char* text : {"did you mean 'upper'?", "overrideBone: unknown bone 'hnad'", "did you mean 'axe'?"})
        CHECK(world.reported(text));
    CHECK((!skeletons.bone(hero, "tail") && !skeletons.bone(plain, "hand")));
}

TEST_CASE("a skeleton rolls back", "[skeleton]") {
    RigWorld world{torchRig()};
    world.skeletons.registerRig(flameRig());
    world.add(world.hero, RootMotion{});
    Snapshot saved;
    const auto resimulate = [&] {
        world.anim.restore(saved);
        float sum = 0;
        for (int tick = 0; tick < 40; ++tick) {
            world.skeletons.play(world.hero, tick / 4 % 2 == 0 ? "run" : "flare", {.fade = 100ms});
            world.skeletons.setIkTarget(world.hero, "reach", {static_cast<float>(tick), 9});
            world.tick();
            world.skeletons.eachPart(world.hero, [&](const SkeletonPart& part) { sum += part.vertices[0].x; });
        }
        return std::pair{world.anim.checksum(), sum};
    };
    world.skeletons.play(world.hero, "swing", {.layer = 1});
    world.skeletons.setIkTarget(world.hero, "reach", {});
    world.anim.save(saved);
    const auto first = resimulate();
    CHECK(resimulate() == first);
    CHECK(dump(saved).find("swing") != std::string::npos);
}

TEST_CASE("no state of a skeleton is unsafe", "[skeleton][long]") {
    const Name names[] = {"",      "walk",  "beat",  "flare", "lunge", "windup",
                          "still", "flame", "torch", "hand",  "reach", "x"};
    const float numbers[] = {0, 1, 0.5f, -1, 3e38f, -3e38f, NAN, INFINITY, 1e-40f};
    const std::uint32_t counts[] = {0, 1, 255, 70'000, 504'000, 0x7fff'ffff, 0xffff'ffff};
    const std::uint8_t layers[] = {0, 0, 0, 1, 15, 200, 255};
    Dice dice{5};
    RigWorld world{torchRig()};
    world.skeletons.registerRig(flameRig());
    world.add(world.hero, RootMotion{.apply = false});
    for (int round = 0; round < 400; ++round) {
        Skeleton& skeleton = world.get<Skeleton>(world.hero) = {"arm", dice.pick(names), dice.pick(names)};
        for (int count = dice.below(7); count > 0; --count) skeleton.internal.playheads.push_back({});
        for (detail::RigPlayhead& head : skeleton.internal.playheads) {
            head = {dice.pick(names),
                    dice.pick(names),
                    dice.pick(names),
                    dice.pick(counts),
                    dice.pick(numbers),
                    dice.pick(numbers),
                    dice.pick(numbers),
                    {dice.pick(counts), dice.pick(counts)},
                    {dice.pick(counts), dice.pick(counts)},
                    dice.pick(numbers)};
            head.speaker = dice.pick(names);
            head.additive = dice.oneIn(2);
            for (std::uint16_t* word : {&head.fraction, &head.pass, &head.status})
                *word = static_cast<std::uint16_t>(dice.below(65'536));
            head.layer = dice.pick(layers);
            if (dice.oneIn(2)) skeleton.clip = head.clip;
        }
        skeleton.internal.edits.push_back({static_cast<detail::RigEdit::Kind>(dice.below(4)),
                                           dice.pick(names),
                                           dice.pick(names),
                                           {Vec2{dice.pick(numbers), 1}, dice.pick(numbers), {}, dice.pick(numbers)}});
        CHECK(world.parts().starts_with("sleeve"));
        world.anim.update(dice.oneIn(9) ? Time{1e7} : ticks(dice.below(90)));
        world.skeletons.play(world.hero, dice.pick(names), {.fade = 50ms, .layer = dice.below(2)});
        world.tick();
    }
}
