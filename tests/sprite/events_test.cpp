#include "flipbook_world.hpp"

namespace kineo::test {
namespace {

TEST_CASE("An event fires each time playback enters its frame") {
    FlipbookWorld world;
    SECTION("in one long update") {
        CHECK(world.after(1050ms) == "0123L0123L012");
    }
    SECTION("and the first frame's even in an update of 0 ms") {
        CHECK(world.after(0s) == "0");
        CHECK(world.after(0s).empty());
        CHECK(world.after(399ms) == "123");
        CHECK(world.after(1ms) == "L0");
        CHECK(world.after(0s).empty());
    }
    SECTION("but not while disabled") {
        world.animator().enabled = false;
        CHECK(world.after(1s).empty());
        world.sprites.gotoFrame(world.hero, 2);
        CHECK(world.get<Sprite>(world.hero) == Sprite{});
        world.animator().enabled = true;
        CHECK(world.after(0s) == "2");
    }
}

TEST_CASE("The last update's events can be polled, with their data") {
    World world;
    SpriteAnimClip clip = rowClip("run", 4, 100ms);
    clip.events = {{2, "step", "left"}, {1, "dust"}, {2, "sound"}};
    world.anim.sprites.registerClip(clip);
    const TestEntity hero = world.spawn(SpriteAnimator{.clip = "run"});
    world.anim.update(200ms);
    world.anim.sprites.registerClip(rowClip("run", 4, 100ms)); // the events outlive their clip
    const auto events = world.anim.sprites.events();
    REQUIRE(events.size() == 3);
    CHECK((events[0].entity == hero && events[0].clip == "run" && events[0].event->name == "dust"));
    CHECK((events[1].event->data == "left" && events[2].event->name == "sound"));
    world.anim.update(0s);
    CHECK(world.anim.sprites.events().empty());
}

TEST_CASE("Handlers may destroy entities") {
    FlipbookWorld world{{.clip = "main", .loop = false}};
    const TestEntity entities[] = {world.hero, world.spawn(world.animator()),
                                   world.spawn(SpriteAnimator{.clip = "main", .loop = false})};
    SECTION("when they finish") {
        world.sprites.onFinished([&](TestEntity entity) { world.registry.destroy(entity); });
        CHECK(world.after(1s) == "0123F0123F0123F");
        for (const TestEntity entity : entities) CHECK(!world.registry.valid(entity));
    }
    SECTION("whose later events are then dropped") {
        world.sprites.onEvent(world.hero, [&](const SpriteAnimEvent& event) {
            if (event.frame == 1) world.registry.destroy(entities[1]);
            if (event.frame == 2) world.registry.destroy(world.hero);
        });
        CHECK(world.after(1s) == "010123F");
    }
}

TEST_CASE("Handlers may switch and replace clips, subscribe and unsubscribe") {
    FlipbookWorld world;
    std::string heard;
    Subscription once;
    once = world.sprites.onEvent(world.hero, [&](const SpriteAnimEvent& event) {
        once();
        world.sprites.registerClip(rowClip("main", 2, 1s));
        world.sprites.restart(world.hero);
        for (int i = 0; i < 40; ++i)
            world.sprites.onEvent(world.spawn(), [&](const SpriteAnimEvent&) { heard += '?'; });
        world.sprites.onEvent(world.hero, [&](const SpriteAnimEvent& later) { heard += later.name; });
        heard += '<' + event.name + '>';
    });
    world.after(250ms);
    once();
    CHECK(heard == "<0>"); // the restart drops what the old clip had left
    CHECK(world.at(0, 0s));
    CHECK(world.errors.empty());
}

TEST_CASE("A subscription does not pass to the entity that gets the index next") {
    FlipbookWorld world;
    int calls = 0;
    const Subscription late = world.sprites.onEvent(world.hero, [&](const SpriteAnimEvent&) { ++calls; });
    world.registry.destroy(world.hero);
    world.spawn(SpriteAnimator{.clip = "main"});
    CHECK(world.after(0s) == "0");
    CHECK(calls == 0);
    late();
    world.sprites.onEvent(world.hero, [](const SpriteAnimEvent&) {});
    CHECK(world.reported("needs an entity that exists"));
}

TEST_CASE("A global handler that an entity's handler adds hears the next event, and a restore empties the poll") {
    World world;
    SpriteAnimClip clip = rowClip("run", 4, 100ms);
    clip.events = {{1, "left"}, {2, "right"}};
    world.anim.sprites.registerClip(clip);
    std::string heard;
    world.anim.sprites.onEvent(world.spawn(SpriteAnimator{.clip = "run"}), [&](const SpriteAnimEvent& first) {
        if (first.name != "left") return;
        world.anim.sprites.onEventGlobal([&](const SpriteAnimEvent& event, TestEntity) { heard += event.name; });
    });
    Snapshot saved;
    world.anim.save(saved);
    world.anim.update(250ms);
    CHECK((heard == "right" && world.anim.sprites.events().size() == 2));
    world.anim.restore(saved);
    CHECK(world.anim.sprites.events().empty());
}

} // namespace
} // namespace kineo::test
