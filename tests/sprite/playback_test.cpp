#include "flipbook_world.hpp"

#include <limits>

namespace kineo::test {
namespace {

TEST_CASE("A one-shot finishes when its last frame's time is up, and replays when playing is raised") {
    FlipbookWorld world{{.clip = "main", .loop = false}};
    CHECK(world.after(399ms) == "0123");
    CHECK(!world.animator().finished);
    CHECK(world.after(1ms) == "F");
    CHECK((world.animator().finished && !world.animator().playing && world.at(3, 100ms)));
    CHECK(world.after(1s).empty());
    world.animator().playing = true;
    CHECK(world.after(150ms) == "01");
    CHECK((!world.animator().finished && world.at(1, 50ms)));
}

TEST_CASE("A duration of n ticks lasts n updates") {
    for (int count = 1; count <= 60; ++count) {
        FlipbookWorld world{{.clip = "main", .loop = false}, 1, static_cast<float>(count) / 60};
        world.tick(count - 1);
        const bool early = world.animator().finished;
        world.tick();
        CHECK((!early && world.animator().finished));
    }
}

TEST_CASE("A clip at any speed ends on the update that it should") {
    for (const auto& [speed, updates] : {std::pair{0.1f, 240}, {0.3f, 80}, {0.6f, 40}, {1.2f, 20}, {-2.4f, 10}}) {
        FlipbookWorld world{{.clip = "main", .speed = speed, .loop = false}};
        world.tick(updates - 1);
        const bool early = world.animator().finished;
        world.tick();
        CHECK((!early && world.animator().finished));
    }
}

TEST_CASE("A clip loops only if it and the component say so, after its intro") {
    FlipbookWorld world;
    SpriteAnimClip clip = FlipbookWorld::numbered("main", 4, 100ms);
    SECTION("intro") {
        clip.loopStart = 2;
        world.sprites.registerClip(clip);
        CHECK(world.after(650ms) == "0123L23L2");
    }
    SECTION("backward skips the intro") {
        clip.loopStart = 2;
        world.sprites.registerClip(clip);
        world.animator().speed = -1;
        CHECK(world.after(450ms) == "32L32L3");
    }
    SECTION("one-shot clip") {
        clip.loop = false;
        world.sprites.registerClip(clip);
        CHECK(world.after(1s) == "0123F");
    }
}

TEST_CASE("Assigning a clip rewinds it") {
    FlipbookWorld world{{.clip = "main", .loop = false}};
    world.sprites.registerClip(FlipbookWorld::numbered("other", 8, 50ms));
    world.after(250ms);
    SECTION("and it plays for the whole next update") {
        world.animator().clip = "other";
        CHECK(world.after(60ms) == "01");
        CHECK(world.at(1, 10ms));
    }
    SECTION("unless it is the same") {
        world.animator().clip = "main";
        world.after(0s);
        CHECK(world.at(2, 50ms));
    }
    SECTION("and a finished animator starts again") {
        world.after(1s);
        world.animator().clip = "other";
        world.after(60ms);
        CHECK((world.at(1, 10ms) && world.animator().playing && !world.animator().finished));
    }
    SECTION("and a paused one shows frame 0") {
        world.animator().playing = false;
        world.animator().clip = "other";
        CHECK(world.after(60ms).empty());
        CHECK((world.at(0, 0s) && !world.animator().playing));
    }
    SECTION("even while it is disabled") {
        world.animator().enabled = false;
        world.animator().clip = "other";
        CHECK(world.after(1s).empty());
        CHECK(world.cell(world.hero) == 2);
        world.animator().enabled = true;
        CHECK(world.after(60ms) == "01");
    }
}

TEST_CASE("play is safe every tick") {
    FlipbookWorld world{{}};
    for (int i = 0; i < 60; ++i) {
        world.sprites.play(world.hero, "main", {.speed = 2.f, .loop = false});
        world.tick();
    }
    CHECK(world.log == "0123F");
    world.sprites.restart(world.hero);
    CHECK(world.at(0, 0s));
    world.after(60ms);
    world.sprites.stop(world.hero);
    CHECK(world.after(1s).empty());
    world.sprites.play(world.hero, "main", {.speed = 1.f});
    world.after(10ms);
    CHECK((world.at(1, 30ms) && world.animator().loop));
    CHECK(world.after(1s) == "23F");
}

TEST_CASE("Jumps pose at once, act on the clip as now assigned, and fire only where they land") {
    FlipbookWorld world;
    SpriteAnimClip other = FlipbookWorld::numbered("other", 8, 50ms);
    other.labels["lunge"] = 6;
    world.sprites.registerClip(other);
    world.after(10ms);
    world.animator().clip = "other";
    world.sprites.gotoLabel(world.hero, "lunge");
    CHECK(world.at(6, 0s));
    CHECK(world.after(0s) == "6");
    world.sprites.gotoFrame(world.hero, 2, false);
    CHECK(world.after(1s).empty());
    world.animator().playing = true;
    CHECK(world.after(0s) == "2");

    const std::uint64_t before = world.anim.checksum();
    world.sprites.gotoFrame(world.hero, 8);
    world.sprites.gotoFrame(world.hero, -1);
    world.sprites.gotoLabel(world.hero, "lung");
    CHECK(world.anim.checksum() == before);
    CHECK(world.errors.size() == 3);
    CHECK(world.reported("'lung'; did you mean 'lunge'"));
    world.sprites.play(world.spawn(), "main");
    CHECK(world.reported("missing: SpriteAnimator"));
}

TEST_CASE("Speed 0 holds with no backlog, and a negative speed plays backward") {
    FlipbookWorld world{{.clip = "main", .speed = -1}, 10};
    CHECK(world.after(250ms) == "987");
    CHECK(world.at(7, 50ms));
    world.animator().speed = 0;
    CHECK(world.after(10s).empty());
    world.animator().speed = -1;
    world.after(20ms);
    CHECK(world.at(7, 70ms));
    world.animator().speed = 1; // 30 ms from the frame's start
    CHECK(world.after(69ms).empty());
    CHECK(world.after(1ms) == "8");
    world.animator() = {.clip = "main", .speed = -1, .loop = false};
    CHECK(world.after(1s) == "9876543210F");
    CHECK(world.cell(world.hero) == 0);
}

TEST_CASE("A speed that is not finite is reported once and holds") {
    for (const float speed : {std::numeric_limits<float>::quiet_NaN(), -std::numeric_limits<float>::infinity()}) {
        FlipbookWorld world;
        world.after(150ms);
        world.animator().speed = speed;
        world.tick(30);
        CHECK((world.at(1, 50ms) && world.errors.size() == 1));
    }
}

TEST_CASE("A huge dt keeps the position exact and fires at most 64 laps") {
    for (const Time dt : {Time{1h}, Time{24h * 400}}) {
        FlipbookWorld world;
        const std::string log = world.after(dt + 250ms);
        CHECK(world.at(2, 50ms));
        CHECK(std::count(log.begin(), log.end(), '2') == 64);
        CHECK(std::count(log.begin(), log.end(), 'L') == 63); // and the lap under way
    }
    FlipbookWorld world;
    CHECK(world.after(Time{400ms} * 64).size() == 64 * 5 + 1);
    world.animator().speed = 1e30f;
    CHECK(world.after(1e30).size() <= 65 * 5);
}

TEST_CASE("Replacing a clip keeps each entity's time") {
    FlipbookWorld world{{.clip = "main"}, 8};
    world.after(650ms);
    SpriteAnimClip shorter = FlipbookWorld::numbered("main", 4, 100ms);
    SECTION("wrapped") {
        world.sprites.registerClip(shorter);
        CHECK(world.at(2, 50ms));
        CHECK(world.after(50ms) == "3");
    }
    SECTION("clamped") {
        shorter.loop = false;
        world.sprites.registerClip(shorter);
        CHECK(world.cell(world.hero) == 3);
        CHECK(world.after(0s) == "F");
    }
    SECTION("with other durations, while paused") {
        world.sprites.stop(world.hero);
        world.sprites.registerClip(rowClip("main", 8, 200ms));
        CHECK(world.at(3, 50ms));
    }
    SECTION("with another texture") {
        SpriteAnimClip moved = FlipbookWorld::numbered("main", 8, 100ms);
        for (SpriteAnimFrame& frame : moved.frames) frame.texture = "hd/sheet.png";
        world.sprites.registerClip(moved);
        CHECK((world.at(6, 50ms) && world.get<Sprite>(world.hero).texture == "hd/sheet.png"));
    }
}

TEST_CASE("An unknown clip is reported once, and plays when it arrives") {
    FlipbookWorld world{{.clip = "mian"}};
    world.spawn(SpriteAnimator{.clip = "mian"});
    world.tick(5);
    REQUIRE(world.errors.size() == 1);
    CHECK(world.reported("unknown clip 'mian'; did you mean 'main'?"));
    world.sprites.registerClip(rowClip("mian", 4, 100ms));
    world.after(150ms);
    CHECK(world.at(1, 50ms));
}

TEST_CASE("A bad clip is refused, and leaves the old one") {
    FlipbookWorld world;
    const std::pair<const char*, void (*)(SpriteAnimClip&)> faults[] = {
        {"no frames", [](SpriteAnimClip& clip) { clip.frames.clear(); }},
        {"frame 1 needs a duration", [](SpriteAnimClip& clip) { clip.frames[1].duration = 0s; }},
        {"frame 0 needs a duration",
         [](SpriteAnimClip& clip) { clip.frames[0].duration = std::numeric_limits<float>::quiet_NaN(); }},
        {"event 'hit' is at frame 2",
         [](SpriteAnimClip& clip) {
             clip.events = {{2, "hit"}};
         }},
        {"label 'up' is at frame -1", [](SpriteAnimClip& clip) { clip.labels["up"] = -1; }},
        {"loopStart", [](SpriteAnimClip& clip) { clip.loopStart = 2; }},
        {"negative size", [](SpriteAnimClip& clip) { clip.frames[0].rect.width = -1; }},
    };
    for (const auto& [message, spoil] : faults) {
        SpriteAnimClip clip = rowClip("main", 2, 100ms);
        spoil(clip);
        CHECK(!world.sprites.registerClip(clip));
        CHECK(world.reported(message));
    }
    CHECK(world.sprites.getClip("main")->frames.size() == 4);
}

TEST_CASE("A frame writes its texture, trim and pivot") {
    FlipbookWorld world;
    world.get<Sprite>(world.hero).pivot = {0, 1};
    world.after(0s);
    CHECK(world.get<Sprite>(world.hero).pivot == Vec2{0, 1});
    world.sprites.registerClip({.name = "main",
                                .frames = {{.texture = "a.png", .duration = 1s, .pivot = Vec2{1, 1}},
                                           {"b.png", {1, 2, 3, 4}, 1s, {5, 6}, {7, 8}, true},
                                           {.duration = 1s}}});
    CHECK(world.get<Sprite>(world.hero) == Sprite{.texture = "a.png", .pivot = {1, 1}});
    world.after(1s);
    CHECK(world.get<Sprite>(world.hero) == Sprite{"b.png", 0, {1, 2, 3, 4}, {5, 6}, {7, 8}, {0, 1}, true});
    world.after(1s);
    CHECK(world.get<Sprite>(world.hero) == Sprite{.texture = "b.png", .pivot = {0, 1}});
}

TEST_CASE("An animator plays without a sprite, and poses one that is added later") {
    FlipbookWorld world;
    world.registry.remove<Sprite>(world.hero);
    CHECK(world.after(250ms) == "012");
    world.add(world.hero, Sprite{});
    world.after(0s);
    CHECK(world.at(2, 50ms));
}

TEST_CASE("pingPong shows each end once") {
    FlipbookWorld world;
    SpriteAnimClip clip = FlipbookWorld::numbered("main", 3, 100ms);
    world.sprites.registerClip(pingPong(clip));
    CHECK(world.after(500ms) == "0121L01");
    clip.loop = false;
    CHECK(pingPong(clip).frames.size() == 5);
    CHECK(pingPong(rowClip("still", 1, 1s)).frames.size() == 1);
}

} // namespace
} // namespace kineo::test
