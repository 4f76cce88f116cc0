// Handlers that replace clips, throw, or pull the registry from under the systems.
#include "../animator/animator_world.hpp"
#include "../sprite/flipbook_world.hpp"
#include "../timeline/theatre.hpp"
#include "support/death.hpp"

#include <functional>
#include <memory>
#include <stdexcept>

namespace kineo::test {
namespace {

TEST_CASE("However a handler replaces or restarts a clip, the rest of its notices are dropped") {
    using Change = void (*)(FlipbookWorld&);
    const Change changes[] = {
        [](FlipbookWorld& world) { world.sprites.play(world.hero, "other"); },
        [](FlipbookWorld& world) { world.sprites.restart(world.hero); },
        [](FlipbookWorld& world) { world.sprites.gotoFrame(world.hero, 0); },
        [](FlipbookWorld& world) { world.sprites.setTime(world.hero, 0s); },
        [](FlipbookWorld& world) { world.sprites.playBackward(world.hero); },
        [](FlipbookWorld& world) { world.animator().clip = "other"; },
        [](FlipbookWorld& world) { world.animator().playing = true; },
        [](FlipbookWorld& world) { world.add(world.hero, SpriteAnimator{.clip = "main"}); },
        [](FlipbookWorld& world) { world.sprites.play(world.hero, "other"), world.sprites.play(world.hero, "main"); },
    };
    for (const Change change : changes) {
        FlipbookWorld world{{.clip = "main", .loop = false}};
        world.sprites.registerClip(rowClip("other", 2, 1s));
        world.spawn(SpriteAnimator{.clip = "main", .loop = false});
        world.sprites.onEvent(world.hero,
                              [&](const SpriteAnimEvent& event) { event.frame == 1 ? change(world) : void(); });
        CHECK(world.after(1s) == "010123F");
        CHECK((world.sprites.events().size() == 6 && world.sprites.notices().size() == 7));
    }
}

TEST_CASE("A handler that plays the current clip drops nothing") {
    FlipbookWorld world;
    world.sprites.onEvent(world.hero, [&](const SpriteAnimEvent&) { world.sprites.play(world.hero, "main"); });
    CHECK(world.after(450ms) == "0123L0");
}

/// Runs every system with handlers of every kind, of which the `thrower`th to be called throws. Returns what they
/// heard.
std::string heardWhenOneThrows(int thrower, int& caught) {
    AnimatorWorld world{fighterController()};
    int calls = 0;
    std::string heard;
    const auto hear = [&](const std::string& what) {
        heard += what + ' ';
        if (++calls == thrower) throw std::runtime_error{what};
    };
    auto& anim = world.anim;
    anim.onError([&](const Error&) { hear("error"); });
    anim.sprites.onEventGlobal([&](const SpriteAnimEvent& event, TestEntity) { hear(event.name); });
    anim.sprites.onEventGlobal([&](const SpriteAnimEvent&, TestEntity) { hear("again"); });
    anim.sprites.onFinished([&](TestEntity) { hear("finished"); });
    anim.animators.onStateEnter([&](TestEntity, const std::string& path) { hear('+' + path); });
    anim.timelines.registerTimeline("show", slide());
    anim.timelines.onEventGlobal([&](const TimelineEvent& cue, TestEntity) { hear(cue.name); });
    anim.machines.registerAction("say", [&](TestEntity) { hear("action"); });
    anim.machines.registerMachine("brain", {"a", {{"a", {"say"}, {"say"}}}});
    world.add(world.hero, TimelinePlayer{.timeline = "show", .playing = true});
    world.add(world.hero, StateMachineAgent{"brain"});
    world.spawn(SpriteAnimator{.clip = "missing"});
    world.animators.setTrigger(world.hero, "go");
    Snapshot saved;
    for (int update = 0; update < 4; ++update) {
        try {
            anim.update(400ms);
        } catch (const std::runtime_error&) {
            ++caught;
        }
        CHECK((anim.save(saved) && anim.restore(saved)));
    }
    return heard + std::to_string(anim.checksum());
}

TEST_CASE("An exception reaches the caller, and the update is otherwise as if there had been none") {
    int caught = 0;
    const std::string calm = heardWhenOneThrows(0, caught);
    const auto handlers = static_cast<int>(std::count(calm.begin(), calm.end(), ' '));
    REQUIRE(handlers > 15);
    for (int thrower = 1; thrower <= handlers; ++thrower) CHECK(heardWhenOneThrows(thrower, caught) == calm);
    CHECK(caught == handlers);
}

TEST_CASE("An error handler may throw from any call, every time") {
    AnimatorWorld world{fighterController()};
    world.anim.onError([](const Error& error) { throw std::runtime_error{error.message}; });
    for (int round = 0; round < 2; ++round) {
        CHECK_THROWS_WITH(world.animators.setFloat(world.hero, "sped", 1),
                          "entity 0: setFloat: unknown parameter 'sped'; did you mean 'speed'?");
        CHECK_THROWS(world.anim.sprites.restart(world.hero));
        CHECK_THROWS(world.anim.update(-1s));
    }
    CHECK(world.after(0s) == "+idle!idle");
}

TEST_CASE("Clearing the registry resets a level, also from a handler") {
    AnimatorWorld world{fighterController()};
    world.tick();
    world.anim.tweens.to(world.hero, TweenTarget::PositionX, 0, 1, 1s);
    world.anim.sprites.onEvent(world.hero, [&](const SpriteAnimEvent&) { world.log += "old"; });
    const Subscription reset = world.anim.sprites.onLap([&](TestEntity) { world.registry.clear(); });
    CHECK(world.after(700ms).empty());
    reset();
    CHECK(!world.registry.valid(world.hero));
    world.hero = world.spawn(Animator{.controller = "hero"});
    CHECK(world.after(100ms) == "+idle!idle");
    CHECK((world.x(world.hero) == 0 && world.errors.empty()));
}

TEST_CASE("Replacing the registry under its systems, or destroying them from a handler, stops with a message") {
    CHECK(stopsWith("use clear()", [] {
        World world;
        world.registry = TestRegistry{};
        world.tick();
    }));
    CHECK(stopsWith("use clear()", [] {
        World world;
        const TestRegistry thief = std::move(world.registry);
        world.tick();
    }));
    CHECK(stopsWith("use clear()", [] {
        World world;
        const TestRegistry thief = std::move(world.registry);
        world.anim.sprites.play({}, "idle");
    }));
    CHECK(stopsWith("use clear()", [] {
        World world;
        world.anim.tweens.delay(0s).onComplete([&] { world.registry = TestRegistry{}; });
        world.tick();
    }));
    CHECK(stopsWith("destroyed from inside a handler", [] {
        auto world = std::make_unique<World>();
        world->anim.tweens.delay(0s).onComplete([&] { world.reset(); });
        world->tick();
    }));
}

TEST_CASE("Every system's events can be polled, with no handler") {
    World world;
    for (const char* name : {"idle", "move", "hurt", "dead"}) world.anim.sprites.registerClip(rowClip(name, 2, 100ms));
    world.anim.animators.registerController("hero", fighterController());
    world.anim.timelines.registerTimeline("show", slide());
    world.anim.machines.registerMachine("brain", {"a", {{.name = "a", .transitions = {{"b"}}}, {"b"}}});
    const TestEntity hero = world.spawn(Animator{.controller = "hero"}, StateMachineAgent{"brain"},
                                        TimelinePlayer{.timeline = "show", .playing = true});
    world.anim.animators.setState(hero, "idle");
    CHECK(world.anim.animators.events().empty());
    world.anim.sprites.onLap([](TestEntity) {});
    world.anim.update(1s);

    const auto states = world.anim.animators.events();
    REQUIRE(states.size() == 1);
    for (int i = 0; i < 100; ++i) world.anim.animators.setState(hero, "move"); // it leaves the list where it is
    CHECK((*states[0].path == "idle" && states[0].kind == StateChangeKind::Enter));
    const auto laps = world.anim.sprites.notices();
    CHECK((laps.size() == 5 && laps[4].kind == ClipNoticeKind::Lap && laps[4].clip == "idle"));
    const auto cues = world.anim.timelines.events();
    CHECK((cues.size() == 4 && cues[1].event->name == "mid" && cues[3].event == nullptr));
    const auto changes = world.anim.machines.events();
    CHECK((changes.size() == 2 && changes[1].from == "a" && world.anim.textOf(changes[1].to) == "b"));

    world.anim.update(200ms);
    CHECK((world.anim.animators.events().size() == 202 && world.anim.timelines.events().empty()));
    CHECK(world.anim.sprites.notices().back().kind == ClipNoticeKind::Finish);
}

TEST_CASE("The dump of an old snapshot names the state that it had") {
    AnimatorWorld world{fighterController()};
    world.animators.setState(world.hero, "move");
    Snapshot saved;
    world.anim.save(saved);
    AnimatorControllerDef def = fighterController();
    std::reverse(def.states.begin(), def.states.end());
    world.animators.registerController("hero", def);
    CHECK(dump(saved).find("currentState = 'move'") != std::string::npos);
}

TEST_CASE("A controller's faults suggest a spelling") {
    AnimatorControllerDef def = fighterController();
    def.initialState = "Idle";
    def.states[0].transitions = {onTrigger("mvoe", "goo")};
    std::string messages;
    for (const AnimatorFault& fault : validateController(def)) messages += fault.message;
    for (const std::string meant : {"idle", "move", "go"})
        CHECK(messages.find("did you mean '" + meant) != messages.npos);
}

#ifdef KINEO_TEST_ON_ENTT
TEST_CASE("On EnTT, an entity that is given an old id inherits nothing") {
    FlipbookWorld world{{}};
    int calls = 0;
    const TestEntity boss = world.spawn(SpriteAnimator{.clip = "main"});
    world.sprites.onEvent(boss, [&](const SpriteAnimEvent&) { ++calls; });
    world.anim.timelines.bind(world.hero, "boss", boss);
    Snapshot saved;
    world.anim.save(saved);

    world.registry.destroy(boss);
    REQUIRE((world.registry.create(boss) == boss));
    world.add(boss, SpriteAnimator{.clip = "main"});
    world.add(boss, 7);
    world.tick();
    CHECK((calls == 0 && !world.anim.timelines.boundTo(world.hero, "boss")));

    world.anim.restore(saved);
    world.tick();
    CHECK((calls == 1 && world.anim.timelines.boundTo(world.hero, "boss") == boss && !world.has<int>(boss)));
}

TEST_CASE("On EnTT, a restore rewinds the next ids however sparse they are") {
    for (const std::uint32_t start : {0U, 5'000U}) {
        World world, peer;
        for (World* each : {&world, &peer}) {
            each->registry.storage<entt::entity>().start_from(entt::entity{start});
            each->registry.destroy(each->spawn());
            each->spawn(), each->spawn();
            (void)each->registry.create(entt::entity{70});
        }
        Snapshot saved;
        world.anim.save(saved);
        (void)world.registry.create(entt::entity{100});
        for (int i = 0; i < 5; ++i) world.spawn();
        world.anim.restore(saved);
        CHECK(world.anim.checksum() == peer.anim.checksum());
        for (int i = 0; i < 200; ++i) REQUIRE((world.registry.create() == peer.registry.create()));
    }
}
#endif

TEST_CASE("Offsets that begin in one update have an order that a wrong guess, once rolled back, does not change") {
    const auto play = [](bool guesses) {
        World world;
        const TestEntity one = world.spawn(), other = world.spawn();
        const auto lift = [&] {
            world.anim.tweens.to(other, TweenTarget::PositionY, 0, 9, 1s, {.overlap = Overlap::Add});
        };
        Snapshot saved;
        world.anim.save(saved);
        if (guesses) {
            lift();
            world.tick();
        }
        world.anim.restore(saved);
        world.anim.tweens.to(one, TweenTarget::PositionX, 0, 5, 1s, {.overlap = Overlap::Add});
        lift();
        world.tick();
        return world.anim.checksum();
    };
    CHECK(play(true) == play(false));
}

} // namespace
} // namespace kineo::test
