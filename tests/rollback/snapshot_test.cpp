#include "support/dice.hpp"
#include "support/world.hpp"

#include <cstring>
#include <memory>

namespace kineo::test {
namespace {

struct Points {
    int value = 0;
};

struct Body {
    bool grounded = false;
    double speed = 0;
};

void visitFields(const Body& body, auto& field) {
    field("grounded", body.grounded);
    field("speed", body.speed);
}

struct Stunned {};

static_assert(Checksummable<Points> && Checksummable<Body> && Checksummable<Stunned>);
static_assert(!Saveable<std::unique_ptr<int>> && !Checksummable<std::pair<char, float>>);

TEST_CASE("A restore brings back the entities, their ids and the listed components") {
    World world;
    const TestEntity gone = world.spawn(), kept = world.spawn(Points{1}, Body{true, 2}, Stunned{}),
                     doomed = world.spawn(Points{5}, Body{});
    world.registry.destroy(gone);
    Snapshot saved;
    CHECK(world.anim.save<Points, Stunned, Transform>(saved));
    const std::uint64_t sum = world.anim.checksum<Points, Stunned>();

    const TestEntity first = world.spawn(Body{}), second = world.spawn(Points{9});
    world.registry.destroy(doomed);
    world.registry.remove<Stunned>(kept);
    world.get<Points>(kept).value = 2;
    world.get<Body>(kept).speed = 3;
    world.add(kept, Camera{});
    CHECK(world.anim.restore(saved));

    CHECK(world.anim.checksum<Points, Stunned>() == sum);
    CHECK((world.get<Points>(kept).value == 1 && world.get<Points>(doomed).value == 5 && world.has<Stunned>(kept)));
    CHECK((world.get<Body>(kept).speed == 3 && !world.has<Body>(doomed) && !world.has<Camera>(kept)));
    CHECK((!world.registry.valid(first) && !world.registry.valid(second) && !world.registry.valid(gone)));
    CHECK((world.registry.create() == first && world.registry.create() == second));
    CHECK(!world.has<Body>(first));
}

TEST_CASE("Any snapshot of a random history can be restored, in any order") {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        struct Moment {
            Snapshot snapshot;
            std::uint64_t checksum;
            std::vector<TestEntity> living;
            TestEntity next;
        };
        Dice dice{seed};
        World world;
        std::vector<TestEntity> living;
        std::vector<Moment> moments;
        int wrong = 0;
        for (int step = 0; step < 300; ++step) {
            const int roll = dice.below(10);
            if (roll < 4 || living.empty()) {
                living.push_back(world.spawn(Points{step}));
            } else if (roll < 7) {
                std::swap(dice.pick(living), living.back());
                world.registry.destroy(living.back());
                living.pop_back();
            } else if (roll < 9 || moments.empty()) {
                Moment moment{{}, world.anim.checksum<Points>(), living, {}};
                world.anim.save<Points>(moment.snapshot);
                living.push_back(moment.next = world.spawn());
                moments.push_back(moment);
            } else {
                const Moment& moment = dice.pick(moments);
                world.anim.restore(moment.snapshot);
                wrong += world.anim.checksum<Points>() != moment.checksum;
                living = moment.living;
                living.push_back(world.spawn());
                wrong += living.back() != moment.next;
            }
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("A copy of a snapshot keeps its state, and a reused one forgets its old list") {
    World world;
    const TestEntity hero = world.spawn(Points{1});
    Snapshot saved;
    world.anim.save<Points>(saved);
    const Snapshot copy = saved;
    world.x(hero) = 5;
    world.anim.save<Points>(saved);
    world.anim.save(saved);
    world.get<Points>(hero).value = 2;
    world.anim.restore(saved);
    CHECK(world.get<Points>(hero).value == 2);
    world.anim.restore(copy);
    CHECK((world.x(hero) == 0 && world.get<Points>(hero).value == 1));
    CHECK(!world.anim.restore(Snapshot{}));
    CHECK((world.reported("nothing was saved") && world.registry.valid(hero)));
}

TEST_CASE("A snapshot survives re-registration, and other systems that registered in another order") {
    World world, other;
    world.anim.sprites.registerClip(rowClip("run", 8, 100ms));
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "run"});
    world.anim.update(650ms);
    Snapshot saved;
    world.anim.save(saved);

    other.anim.sprites.registerClip(rowClip("idle", 1, 1s));
    other.anim.sprites.registerClip(rowClip("run", 8, 100ms));
    other.anim.restore(saved);
    CHECK(other.anim.checksum() == world.anim.checksum());
    other.anim.update(50ms);
    CHECK(other.cell(hero) == 7);

    world.anim.sprites.registerClip(rowClip("run", 2, 200ms));
    world.anim.update(1s);
    world.anim.restore(saved);
    CHECK((world.cell(hero) == 1 && world.get<SpriteAnimator>(hero).frameTimer() == Time{50ms}));
}

TEST_CASE("Subscriptions are not state") {
    World world;
    SpriteAnimClip clip = rowClip("run", 1, 100ms);
    clip.events = {{0, "step"}};
    world.anim.sprites.registerClip(clip);
    std::string heard;
    const auto listen = [&](TestEntity entity, char mark) {
        return world.anim.sprites.onEvent(entity, [&heard, mark](const SpriteAnimEvent&) { heard += mark; });
    };
    const SpriteAnimator runner{.clip = "run"};
    const TestEntity revived = world.spawn(runner), silenced = world.spawn(runner);
    listen(revived, 'r');
    const Subscription silence = listen(silenced, 's');
    Snapshot saved;
    world.anim.save(saved);

    silence();
    const TestEntity removed = world.spawn(runner), cameAndWent = world.spawn(runner);
    const Subscription late = listen(removed, 'x');
    listen(cameAndWent, 'y');
    world.registry.destroy(cameAndWent);
    world.registry.destroy(revived);
    for (int i = 0; i < 100; ++i) listen(silenced, '?')(); // makes it drop the handlers that it no longer needs
    world.anim.restore(saved);
    CHECK((world.spawn(runner) == removed && world.spawn(runner) == cameAndWent));
    listen(removed, 'n');
    late();
    late();
    world.anim.update(0s);
    CHECK(heard == "rn");
}

TEST_CASE("The handlers of entities that are gone for good are released") {
    World world;
    const auto token = std::make_shared<int>();
    for (int i = 0; i < 1000; ++i) {
        const TestEntity entity = world.spawn();
        world.anim.sprites.onEvent(entity, [token](const SpriteAnimEvent&) {});
        world.registry.destroy(entity);
    }
    CHECK(token.use_count() < 50);
}

TEST_CASE("The checksum sees every library component") {
    World world;
    world.anim.sprites.registerClip(rowClip("run", 4, 100ms));
    world.anim.animators.registerController("one", {.parameters = {{"x"}, {"t", AnimatorParamType::Trigger}},
                                                    .initialState = "a",
                                                    .states = {{.name = "a"}, {.name = "b"}}});
    const TestEntity hero =
        world.spawn(Camera{}, Animation{}, SpriteAnimator{.clip = "run"}, Animator{.controller = "one"});
    world.tick();
    std::vector<std::uint64_t> sums{world.anim.checksum()};
    const std::function<void()> changes[] = {
        [&] { world.get<Transform>(hero).scale.y = 2; },
        [&] { world.get<Sprite>(hero).texture = "other.png"; },
        [&] { world.get<Sprite>(hero).color.a = 0; },
        [&] { world.get<Camera>(hero).orthoSize = 1; },
        [&] { world.get<Animation>(hero).loop = false; },
        [&] { world.anim.sprites(Time::fromUnits(1)); },
        [&] { world.anim.sprites.freeze(hero, 1s); },
        [&] { world.anim.sprites.freeze(hero, 2s); },
        [&] { world.anim.animators.setFloat(hero, "x", 1); },
        [&] { world.anim.animators.setTrigger(hero, "t"); },
        [&] { world.anim.animators.setTrigger(hero, "t", 1s); },
        [&] { world.anim.animators.setState(hero, "b"); },
        [&] { world.anim.tweens.delay(1s); },
        [&] { world.add(hero, TimelinePlayer{}); },
        [&] { world.add(hero, StateMachineAgent{}); },
        [&] { world.registry.destroy(world.registry.create()); },
    };
    for (const std::function<void()>& change : changes) {
        change();
        INFO("change " << sums.size());
        CHECK(std::count(sums.begin(), sums.end(), world.anim.checksum()) == 0);
        sums.push_back(world.anim.checksum());
    }
}

TEST_CASE("The checksum and the asset hash ignore padding, registration order and the install folder") {
    World worlds[2];
    for (World& world : worlds) {
        const bool second = &world != worlds;
        SpriteAnimClip run = rowClip("run", 4, 100ms);
        for (SpriteAnimFrame& frame : run.frames) frame.texture = second ? "C:/Games/cats/sheet.png" : "sheet.png";
        if (second) world.anim.sprites.registerClip(rowClip("idle", 1, 1s));
        world.anim.sprites.registerClip(run);
        if (!second) world.anim.sprites.registerClip(rowClip("idle", 1, 1s));
        Body& body = world.get<Body>(world.spawn(SpriteAnimator{.clip = "run"}, Body{}));
        std::memset(static_cast<void*>(&body), second ? 0xff : 0, sizeof body);
        body.grounded = true;
        body.speed = 1;
        world.tick(10);
    }
    CHECK(worlds[0].anim.checksum<Body>() == worlds[1].anim.checksum<Body>());
    CHECK(worlds[0].anim.assetHash() == worlds[1].anim.assetHash());
    worlds[1].anim.sprites.registerClip(rowClip("idle", 1, 999ms));
    CHECK(worlds[0].anim.assetHash() != worlds[1].anim.assetHash());
}

TEST_CASE("A dump is readable, and a diff names the first entity and field") {
    World world;
    world.anim.sprites.registerClip(rowClip("a_rather_long_name", 4, 100ms));
    const TestEntity first = world.spawn(Body{}), second = world.spawn(SpriteAnimator{.clip = "a_rather_long_name"});
    world.anim.update(150ms);
    Snapshot before, after;
    world.anim.save<Body>(before);
    for (const char* line : {"entity 1\n", "  SpriteAnimator.clip = 'a_rather_long_name'\n",
                             "  SpriteAnimator.frameTimer = 0.05 s\n", "Body.grounded = false\n"}) {
        CHECK(dump(before).find(line) != std::string::npos);
    }
    const auto difference = [&] {
        world.anim.save<Body>(after);
        return diff(before, after).value_or(SnapshotDiff{}).text();
    };
    CHECK(difference() == SnapshotDiff{}.text());
    world.spawn();
    CHECK(difference() == "entity 2: exists: absent != true");
    world.x(second) = 12.5f;
    CHECK(difference() == "entity 1: Transform.position.x: 0 != 12.5");
    world.get<Body>(first).speed = 2;
    CHECK(difference().starts_with("entity 0: "));
    CHECK(difference().ends_with("Body.speed: 0 != 2"));
}

TEST_CASE("syncTest passes a game that saves its state, and names what one that does not gets wrong") {
    const auto run = [](auto test) {
        World world;
        const TestEntity hero = world.spawn(Points{});
        return test(world.anim, [&](int tick) {
            if (tick >= 12) world.x(hero) = static_cast<float>(++world.get<Points>(hero).value);
            world.tick();
        });
    };
    CHECK(!run([](auto& anim, auto step) { return syncTest<Points>(anim, 30, step); }));
    const auto mismatch = run([](auto& anim, auto step) { return syncTest(anim, 30, step); });
    CHECK(mismatch.value_or(SyncMismatch{}).text() == "tick 12: entity 0: Transform.position.x: 1 != 2");
}

TEST_CASE("syncTest replays as far back as it is told") {
    World world;
    std::string steps;
    CHECK(!syncTest(
        world.anim, 4, [&](int tick) { steps += std::to_string(tick); }, 3));
    CHECK(steps == "0010120123123"); // 0 0, 1 01, 2 012, 3 123
}

TEST_CASE("A second bundle of systems on the registry does not change the checksum") {
    World world;
    world.spawn();
    const std::uint64_t alone = world.anim.checksum();
    const BasicSystems<TestRegistry> second{world.registry};
    CHECK(world.anim.checksum() == alone);
}

TEST_CASE("A subscription does not pass to the entity that is given its id after a restore") {
    World world;
    SpriteAnimClip clip = rowClip("run", 4, 100ms);
    clip.events = {{0, "step"}};
    world.anim.sprites.registerClip(clip);
    int heard = 0;
    const auto spawnAndListen = [&] {
        const TestEntity entity = world.spawn(SpriteAnimator{.clip = "run"});
        world.anim.sprites.onEvent(entity, [&](const SpriteAnimEvent&) { ++heard; });
        return entity;
    };
    Snapshot without, with;
    SECTION("it came and went since the save") {
        world.anim.save(without);
        const TestEntity gone = spawnAndListen();
        world.registry.destroy(gone);
        world.anim.restore(without);
        CHECK(world.spawn(SpriteAnimator{.clip = "run"}) == gone);
    }
    SECTION("a later snapshot removed it") {
        const TestEntity removed = spawnAndListen();
        world.anim.save(with);
        world.registry.destroy(removed);
        world.anim.save(without);
        world.anim.restore(with);
        world.anim.restore(without);
        world.anim.restore(with);
    }
    world.tick();
    CHECK((heard == 0 && world.anim.sprites.events().size() == 1));
}

} // namespace
} // namespace kineo::test
