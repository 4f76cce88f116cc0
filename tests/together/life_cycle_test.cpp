// `spawn`, `clone` and `reset`.
#include "support/world.hpp"

#include <map>
#include <set>

namespace kineo::test::lives {
namespace {

using Link = BasicParent<TestEntity>;

struct Pack {
    int health = 0;
    TestEntity leader{}, prey{};
    std::optional<TestEntity> shield{};
    std::set<TestEntity> members{};
    std::map<TestEntity, TestEntity> guards{};
    TweenId knockBack{};
};

void visitFields(const Pack& pack, auto& field) {
    field("health", pack.health);
    field("leader", pack.leader);
    field("prey", pack.prey);
    field("shield", pack.shield);
    field("members", pack.members);
    field("guards", pack.guards);
    field("knockBack", pack.knockBack);
}

struct Unlisted {
    int value = 0;
};

struct Shield : Sprite {};

struct Den : World {
    std::string log;

    Den() {
        SpriteAnimClip die = rowClip("die", 3, 100ms);
        die.loop = false;
        die.events = {{0, "scream"}};
        anim.sprites.registerClip(die);
        anim.sprites.registerClip(rowClip("walk", 4, 100ms));
        anim.sprites.onEventGlobal([this](const SpriteAnimEvent& event, TestEntity) { log += event.name + ' '; });
        anim.animators.registerController(
            "imp",
            {{{"hit", AnimatorParamType::Trigger}, {"a"}, {"b"}, {"c"}, {"d"}, {"e"}},
             "go",
             {{.name = "go", .motion = AnimatorClip{"walk"}, .transitions = {{"dead", {{"e", AnimatorOp::Gt, 1}}}}},
              {.name = "dead", .motion = AnimatorClip{"die"}}}});
        anim.timelines.registerTimeline(
            "fall",
            {.duration = 1s, .tracks = {SpriteAnimTrack{.childPath = "actor", .clip = "die", .startTime = 100ms}}});
    }

    TestEntity childOf(TestEntity parent, const auto&... components) { return spawn(Link{parent}, components...); }
    TestEntity onlyChild(TestEntity parent) {
        REQUIRE(anim.scene.children(parent).size() == 1);
        return anim.scene.children(parent)[0];
    }
};

TEST_CASE_METHOD(Den, "a spawned effect shows at once, plays once, and goes after its finish is heard") {
    const int updates = GENERATE(1, 24, 96);
    anim.sprites.onFinished([&](TestEntity who) { log += registry.valid(who) ? "finished" : "gone"; });
    const TestEntity spark = anim.spawn("walk", {120, 80}), other = anim.spawn("walk", Vec2{3, 4});
    CHECK((x(spark) == 120 && x(other) == 3 && get<Sprite>(spark).rect.width == 32));
    anim.time.freeze(other, 1ms);
    Snapshot start;
    anim.save(start);
    for (int replay = 0; replay < 2; ++replay) {
        for (int update = 0; update < updates; ++update) anim.update(Time::fromUnits(Time{400ms}.units() / updates));
        CHECK((!registry.valid(spark) && registry.valid(other) && std::exchange(log, "") == "finished"));
        anim.restore(start);
    }
    CHECK(errors.empty());
}

TEST_CASE_METHOD(Den, "a handler may spawn, and may give an effect one more clip") {
    const TestEntity bomb = anim.spawn("walk");
    TestEntity smoke{};
    anim.sprites.onFinished([&](TestEntity who) {
        if (who != bomb || get<SpriteAnimator>(who).clip == Name{"die"}) return;
        get<SpriteAnimator>(who) = {.clip = "die"};
        smoke = anim.spawn("walk");
    });
    anim.update(400ms);
    CHECK((registry.valid(bomb) && registry.valid(smoke)));
    anim.update(300ms);
    CHECK((!registry.valid(bomb) && cell(smoke) == 3 && log == "scream "));
}

TEST_CASE_METHOD(Den, "an effect with an unknown clip is reported, and leaves nothing behind") {
    const TestEntity spark = anim.spawn("wlak");
    CHECK(reported("unknown clip 'wlak'; did you mean 'walk'?"));
    tick();
    CHECK(!registry.valid(spark));
}

TEST_CASE("an effect is placed on the game's own target") {
    struct Art {
        float x = 0, y = 0;
        int left = -1;
    };
    TestRegistry registry;
    BasicSystems<TestRegistry, Art> anim{registry, [](Art& art, const FramePose& pose) { art.left = pose.rect.left; }};
    anim.properties().bind(TweenTarget::PositionX, &Art::x);
    anim.properties().bind(TweenTarget::PositionY, &Art::y);
    anim.sprites.registerClip(rowClip("walk", 4, 100ms));
    const TestEntity spark = anim.spawn("walk", {5, 6});
    const Art art = registry.get<Art>(spark);
    CHECK((art.x == 5 && art.y == 6 && art.left == 0 && !find<Transform>(registry, spark)));
    anim.update(400ms);
    CHECK(!registry.valid(spark));
}

TEST_CASE_METHOD(Den, "a clone has the family's components, with links that point to the copies") {
    const TestEntity cave = spawn(), hero = spawn(), imp = childOf(cave, Unlisted{}, Flash{});
    const TestEntity hat = childOf(imp), feather = childOf(hat, Pack{.leader = imp, .prey = hero});
    const TweenId knock = anim.tweens.to(imp, TweenTarget::PositionX, 0, 9, 1s).id();
    add(imp, Pack{7, imp, hero, hat, {hero, hat, feather}, {{hat, hero}, {hero, feather}}, knock});

    const TestEntity twin = anim.clone<Pack>(imp), itsHat = onlyChild(twin), itsFeather = onlyChild(itsHat);
    const Pack pack = get<Pack>(twin);
    CHECK((pack.health == 7 && pack.leader == twin && pack.prey == hero && pack.shield == itsHat));
    CHECK(pack.members == std::set{hero, itsHat, itsFeather});
    CHECK(pack.guards == std::map<TestEntity, TestEntity>{{itsHat, hero}, {hero, itsFeather}});
    CHECK((pack.knockBack == TweenId{} && get<Pack>(itsFeather).leader == twin && get<Link>(twin).entity == cave));
    CHECK((has<Flash>(twin) && !has<Unlisted>(twin) && onlyChild(imp) == hat && get<Pack>(imp).shield == hat));
    CHECK(errors.empty());
}

TEST_CASE_METHOD(Den, "a clone plays on as its original does, on every layer") {
    anim.addLayer<Shield>();
    const TestEntity imp = spawn(Animator{"imp"}, Shield{}, BasicSpriteAnimator<Shield>{.clip = "walk", .speed = 2});
    const TestEntity puppet = childOf(imp, TimeScale{.scale = 0.5f});
    add(imp, TimelinePlayer{.timeline = "fall", .playing = true});
    anim.timelines.bind(imp, "actor", puppet);
    anim.animators.setFloat(imp, "d", 4);
    tick(13);
    anim.sprites.freeze(imp, 50ms);
    const TestEntity twin = anim.clone(imp), itsPuppet = onlyChild(twin);
    CHECK(anim.animators.getFloat(twin, "d") == 4);
    for (int step = 0; step < 70; ++step, tick()) {
        REQUIRE(anim.sprites.time(twin) == anim.sprites.time(imp));
        REQUIRE(anim.sprites.time(itsPuppet) == anim.sprites.time(puppet));
        REQUIRE(get<Shield>(twin).rect == get<Shield>(imp).rect);
    }
    CHECK((cell(itsPuppet) == 2 && errors.empty()));
}

TEST_CASE_METHOD(Den, "a clone has no tweens, and nothing of their offsets") {
    anim.tweens.declare<Vec2>();
    const TestEntity imp =
        spawn(Tween{TweenTarget::ColorA, 1, 0, 1s}, BasicTween<Vec2>{&Sprite::size, Vec2{}, Vec2{}, 1s});
    anim.tweens.punch(imp, &Transform::scale, {0.5f, -0.5f}, 400ms);
    anim.tweens.to(imp, TweenTarget::PositionX, 0, 10, 1s, {.overlap = Overlap::Add});
    anim.update(100ms);
    const Affine before = anim.scene.world(imp);
    const TestEntity twin = anim.clone<Tween>(imp);
    CHECK((anim.scene.world(twin) == Affine{} && anim.scene.world(imp) == before && before.a != 1 && before.x == 1));
    CHECK(anim.tweens.size() == 4);
}

TEST_CASE_METHOD(Den, "the clone of a borrowed entity goes back to its animator") {
    const TestEntity imp = spawn(Animator{"imp"}),
                     director = spawn(TimelinePlayer{.timeline = "fall", .playing = true});
    anim.timelines.bind(director, "actor", imp);
    tick(12);
    const TestEntity twin = anim.clone(imp);
    tick();
    CHECK((get<SpriteAnimator>(imp).clip == Name{"die"} && get<SpriteAnimator>(twin).clip == Name{"walk"}));
}

TEST_CASE_METHOD(Den, "cloning and resetting refuse an entity that is gone, and end on a cycle") {
    const TestEntity first = spawn(), second = childOf(first);
    add(first, Link{second});
    const TestEntity twin = anim.clone(first);
    CHECK(onlyChild(onlyChild(twin)) == twin);
    anim.reset(first);
    registry.destroy(first);
    const std::uint64_t before = anim.checksum();
    CHECK(!registry.valid(anim.clone(first)));
    anim.reset(first);
    CHECK((anim.checksum() == before && reported("entity 0: clone needs") && reported("entity 0: reset needs")));
}

TEST_CASE_METHOD(Den, "a reset ends the tweens, offsets and freezes of a family") {
    const TestEntity imp = spawn(SpriteAnimator{.clip = "walk"}),
                     hat = childOf(imp, Tween{TweenTarget::ColorA, 1, 0, 9s});
    const TestEntity other = spawn();
    anim.tweens.punch(imp, &Transform::scale, {0.5f, -0.5f}, 400ms);
    anim.tweens.to(imp, member(&VisualOffset::position, &Vec2::y), 0.f, -30.f, 1s);
    anim.tweens.to(other, TweenTarget::PositionX, 0, 9, 200ms).thenDestroy(imp);
    tick(8);
    anim.time.freeze(hat, 5s);
    anim.sprites.freeze(imp, 5s);
    anim.reset(imp);
    CHECK((anim.tweens.size() == 1 && anim.scene.world(hat) == Affine{} && !anim.time.frozen(hat) && cell(imp) == 0));
    tick(13);
    CHECK((registry.valid(imp) && cell(imp) == 2 && x(other) == 9 && errors.empty()));
}

TEST_CASE_METHOD(Den, "a reset replays what has finished, and leaves a pause") {
    const TestEntity imp = spawn(SpriteAnimator{.clip = "die"}, TimelinePlayer{.timeline = "fall", .playing = true});
    const TestEntity door = childOf(imp, SpriteAnimator{.clip = "walk"});
    const TestEntity torch =
        childOf(imp, Animation{.width = 32, .height = 32, .currentFrame = 1, .startFrame = 1, .endFrame = 20});
    anim.update(1100ms);
    anim.sprites.stop(door);
    anim.reset(imp);
    CHECK((cell(imp) == 0 && cell(door) == 0 && cell(torch) == 1));
    anim.update(150ms);
    CHECK((cell(imp) == 1 && cell(door) == 0 && cell(torch) == 2 && get<TimelinePlayer>(imp).time() == 150ms));
}

TEST_CASE_METHOD(Den, "a reset animator or state machine starts afresh, and its last clip fires nothing") {
    anim.machines.registerMachine("brain", {"go",
                                            {{.name = "go",
                                              .onEnter = {"spriteAnim.play", "walk"},
                                              .transitions = {{"dead", "", "", {{"e", GuardOp::Gt, 1}}}}},
                                             {.name = "dead", .onEnter = {"spriteAnim.play", "die"}}}});
    const TestEntity imp = spawn(Animator{"imp"}), bat = childOf(imp, StateMachineAgent{"brain"}, SpriteAnimator{});
    anim.animators.setFloat(imp, "e", 2);
    anim.machines.setValue(bat, "e", 2);
    tick(30);
    anim.animators.setTrigger(imp, "hit", 5s);
    REQUIRE(std::exchange(log, "") == "scream scream ");
    anim.animators.onStateExit([&](TestEntity, const std::string& state) { log += "left " + state; });
    anim.reset(imp);
    CHECK((anim.animators.currentState(imp) == "go" && anim.machines.currentState(bat) == "go"));
    CHECK((anim.animators.getFloat(imp, "e") == 0 && anim.animators.pendingTriggers(imp).empty()));
    tick(13);
    CHECK((cell(imp) == 2 && cell(bat) == 2 && log == "left dead" && errors.empty()));
}

TEST_CASE_METHOD(Den, "a reset reaches the animator of a layer before the first update") {
    struct Aura : Sprite {};
    anim.addLayer<Aura>();
    const TestEntity imp = spawn(Aura{}, BasicAnimator<Aura>{"imp"});
    anim.reset(imp);
    CHECK(get<Aura>(imp).texture == "sheet.png");
}

TEST_CASE_METHOD(Den, "a handler may clone and reset, and both roll back") {
    const TestEntity imp = spawn(SpriteAnimator{.clip = "die"});
    childOf(imp, Animator{"imp"});
    anim.sprites.onFinished([&](TestEntity who) { anim.reset(anim.clone(who)); });
    CHECK(!syncTest(anim, 60, [&](int) { tick(); }));
    CHECK((log.starts_with("scream scream ") && errors.empty()));
}

} // namespace
} // namespace kineo::test::lives
