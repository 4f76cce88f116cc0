#include "theatre.hpp"

#include <limits>
#include <type_traits>

namespace kineo::test {
namespace {

static_assert(std::is_trivially_copyable_v<TimelinePlayer>);

TEST_CASE("A timeline plays once, finishes, and then lets go", "[timeline]") {
    Theatre theatre{slide()};
    CHECK(theatre.run(0s) == Log{"start"});
    CHECK(theatre.run(0s).empty());
    CHECK(theatre.run(500ms) == Log{"mid"});
    CHECK(theatre.x(theatre.hero) == 50);
    CHECK(theatre.run(499ms).empty());
    CHECK_FALSE(theatre.player().finished);
    CHECK(theatre.run(1ms) == Log{"end", "finished"});
    CHECK((theatre.player().finished && !theatre.player().playing && theatre.x(theatre.hero) == 100));

    theatre.x(theatre.hero) = 7;
    CHECK(theatre.run(1s).empty());
    CHECK(theatre.x(theatre.hero) == 7);

    theatre.player().playing = true;
    CHECK(theatre.run(250ms) == Log{"start"});
    CHECK((!theatre.player().finished && theatre.x(theatre.hero) == 25));
    CHECK(theatre.errors.empty());
}

TEST_CASE("A timeline of n ticks lasts n updates", "[timeline]") {
    Theatre theatre{{}};
    for (int count = 1; count <= 60; ++count) {
        theatre.anim.timelines.registerTimeline("show", {ticks(count)});
        theatre.anim.timelines.play(theatre.hero);
        theatre.tick(count - 1);
        REQUIRE_FALSE(theatre.player().finished);
        theatre.tick();
        REQUIRE(theatre.player().finished);
    }
}

TEST_CASE("Cues fire once per crossing, in every mode and direction", "[timeline]") {
    struct Case {
        WrapMode mode;
        float speed;
        Time dt;
        Log fired;
        float x;
    };
    const std::vector<Case> cases{
        {WrapMode::Once, 2, 250ms, {"start", "mid"}, 50},
        {WrapMode::Once, -1, 250ms, {"end"}, 75},
        {WrapMode::Once, -1, 5s, {"end", "mid", "start", "finished"}, 0},
        {WrapMode::Loop, 1, 1s, {"start", "mid", "end", "start"}, 0},
        {WrapMode::Loop, 1, 2250ms, {"start", "mid", "end", "start", "mid", "end", "start"}, 25},
        {WrapMode::Loop, -1, 1250ms, {"end", "mid", "start", "end"}, 75},
        {WrapMode::PingPong, 1, 1250ms, {"start", "mid", "end"}, 75},
        {WrapMode::PingPong, 1, 2s, {"start", "mid", "end", "mid", "start"}, 0},
        {WrapMode::PingPong, 1, 2500ms, {"start", "mid", "end", "mid", "start", "mid"}, 50},
        {WrapMode::PingPong, -1, 1250ms, {"end", "mid", "start"}, 25},
    };
    for (const Case& each : cases) {
        Theatre theatre{slide(each.mode)};
        theatre.player().speed = each.speed;
        CHECK(theatre.run(each.dt) == each.fired);
        CHECK(theatre.x(theatre.hero) == each.x);
        CHECK(theatre.run(0s).empty());
    }
}

TEST_CASE("Turning round on a cue does not fire it again", "[timeline]") {
    Theatre theatre{slide()};
    theatre.run(500ms);
    theatre.player().speed = -1;
    CHECK(theatre.run(250ms).empty());
    theatre.player().speed = 1;
    CHECK(theatre.run(250ms) == Log{"mid"});
}

TEST_CASE("Cues carry their data, and those of one instant keep their order both ways", "[timeline]") {
    Theatre theatre{{1s,
                     WrapMode::PingPong,
                     {AudioTrack{"sfx", "Door", {{500ms, "creak.wav", 0.5f}}},
                      CustomEventTrack{.name = "story", .events = {{500ms, "give", R"({"item":3})"}, {2s, "never"}}}}}};
    std::vector<TimelineEvent> events;
    const Subscription unsubscribe =
        theatre.anim.timelines.onEvent(theatre.hero, [&](const TimelineEvent& event) { events.push_back(event); });
    CHECK(theatre.run(1s) == Log{"creak.wav", "give"});
    unsubscribe();
    CHECK(theatre.run(1s) == Log{"creak.wav", "give"});
    CHECK(events ==
          std::vector<TimelineEvent>{{TimelineEventKind::Audio, 500ms, "creak.wav", "", 0.5f, "sfx", "Door"},
                                     {TimelineEventKind::Custom, 500ms, "give", R"({"item":3})", 1, "story"}});
}

TEST_CASE("The player's wrap mode replaces the timeline's", "[timeline]") {
    Theatre theatre{slide(WrapMode::PingPong)};
    theatre.run(1250ms);
    theatre.player().wrapMode = WrapMode::Once;
    CHECK(theatre.run(1s) == Log{"end", "finished"});
}

TEST_CASE("A huge update keeps the position and fires at most 64 laps", "[timeline]") {
    for (const WrapMode mode : {WrapMode::Loop, WrapMode::PingPong}) {
        Theatre theatre{slide(mode)};
        const Log fired = theatre.run(1h + 1750ms);
        CHECK(std::count(fired.begin(), fired.end(), "mid") == (mode == WrapMode::Loop ? 64 : 128));
        CHECK(theatre.x(theatre.hero) == (mode == WrapMode::Loop ? 75 : 25));
        theatre.player().speed = 1e30f;
        CHECK(theatre.run(1e30).size() <= 256);
    }
}

TEST_CASE("A timeline of no length finishes in its first update, even as a loop", "[timeline]") {
    Theatre theatre{{0s, WrapMode::Loop, {MarkerTrack{.markers = {{0s, "only"}}}}}};
    CHECK(theatre.run(1s) == Log{"only", "finished"});
}

TEST_CASE("A speed of 0 or NaN holds, and a disabled player is frozen", "[timeline]") {
    Theatre theatre{slide()};
    theatre.run(250ms);
    theatre.player().speed = 0;
    CHECK(theatre.run(1s).empty());
    CHECK(theatre.errors.empty());
    theatre.player().speed = std::numeric_limits<float>::quiet_NaN();
    theatre.tick(3);
    CHECK((theatre.errors.size() == 1 && theatre.reported("speed is NaN") && theatre.x(theatre.hero) == 25));

    theatre.player().speed = 1;
    theatre.player().enabled = false;
    theatre.x(theatre.hero) = 7;
    CHECK(theatre.run(1s).empty());
    theatre.anim.timelines.setTime(theatre.hero, 600ms);
    CHECK(theatre.x(theatre.hero) == 7);
    theatre.player().enabled = true;
    theatre.run(150ms);
    CHECK(theatre.x(theatre.hero) == 75);
}

TEST_CASE("pause keeps the position, and stop rewinds", "[timeline]") {
    Theatre theatre{slide()};
    theatre.run(250ms);
    theatre.anim.timelines.pause(theatre.hero);
    CHECK(theatre.run(1s).empty());
    theatre.anim.timelines.play(theatre.hero);
    CHECK(theatre.run(250ms) == Log{"mid"});
    theatre.anim.timelines.stop(theatre.hero);
    CHECK(theatre.run(1s).empty());
    CHECK((theatre.player().time() == Time{} && theatre.x(theatre.hero) == 50 && !theatre.player().finished));
    theatre.anim.timelines.play(theatre.hero);
    CHECK(theatre.run(250ms) == Log{"start"});
}

TEST_CASE("A seek poses at once and fires nothing; playback then starts there", "[timeline]") {
    Theatre theatre{slide()};
    theatre.anim.timelines.setTime(theatre.hero, 750ms);
    CHECK((theatre.log.empty() && theatre.x(theatre.hero) == 75));
    CHECK(theatre.run(1s) == Log{"end", "finished"});

    theatre.anim.timelines.setTime(theatre.hero, 500ms);
    CHECK((!theatre.player().finished && !theatre.player().playing && theatre.x(theatre.hero) == 50));
    theatre.anim.timelines.play(theatre.hero);
    CHECK(theatre.run(250ms) == Log{"mid"});

    theatre.player().wrapMode = WrapMode::PingPong;
    theatre.anim.timelines.setTime(theatre.hero, 1250ms);
    theatre.run(500ms);
    CHECK(theatre.x(theatre.hero) == 25);

    theatre.anim.timelines.setTime(theatre.hero, std::numeric_limits<float>::infinity());
    CHECK((theatre.reported("setTime needs a time that is finite") && theatre.x(theatre.hero) == 25));
}

TEST_CASE("skipToEnd finishes without cues, at the end that it is heading for", "[timeline]") {
    for (const float speed : {1.f, -1.f}) {
        Theatre theatre{slide(WrapMode::Loop)};
        theatre.player().speed = speed;
        theatre.run(250ms);
        theatre.log.clear();
        theatre.anim.timelines.skipToEnd(theatre.hero);
        theatre.anim.timelines.skipToEnd(theatre.hero);
        theatre.tick();
        CHECK(theatre.log == Log{"finished"});
        CHECK((theatre.player().finished && theatre.x(theatre.hero) == (speed > 0 ? 100 : 0)));
    }
}

TEST_CASE("Assigning another timeline rewinds; an unknown one is reported once and plays when it arrives",
          "[timeline]") {
    Theatre theatre{slide()};
    theatre.run(2s);
    theatre.player().timeline = "shwo";
    CHECK(theatre.player().time() == Time{});
    theatre.tick(3);
    CHECK((theatre.errors.size() == 1 && theatre.reported("unknown timeline 'shwo'; did you mean 'show'?")));
    theatre.anim.timelines.setTime(theatre.hero, 1s);
    CHECK(theatre.reported("setTime: unknown timeline"));

    theatre.anim.timelines.registerTimeline("shwo", slide());
    CHECK(theatre.run(250ms) == Log{"start"});
    theatre.anim.timelines.play(theatre.hero, "shwo");
    CHECK(theatre.player().time() == Time{250ms});
    theatre.anim.timelines.play(theatre.hero, "show");
    CHECK(theatre.run(0s) == Log{"start"});

    theatre.anim.timelines.play(theatre.spawn());
    CHECK(theatre.reported("play needs a component that is missing: TimelinePlayer"));
}

TEST_CASE("Replacing a timeline keeps the time, wrapped or clamped, across a restore too", "[timeline]") {
    for (const WrapMode mode : {WrapMode::Once, WrapMode::Loop}) {
        Theatre theatre{slide(mode)};
        theatre.run(650ms);
        Snapshot before;
        theatre.anim.save(before);
        theatre.anim.timelines.registerTimeline("show", {400ms, mode});
        const Time expected = mode == WrapMode::Loop ? 250ms : 400ms;
        CHECK(theatre.player().time() == expected);
        theatre.anim.restore(before);
        CHECK(theatre.player().time() == expected);
    }
}

TEST_CASE("Handlers may replace, seek, spawn and destroy", "[timeline]") {
    Theatre theatre{slide()};
    const TestEntity second = theatre.spawn(theatre.player());
    theatre.anim.timelines.onEvent(theatre.hero, [&](const TimelineEvent& event) {
        theatre.anim.timelines.registerTimeline("show", {2s});
        for (int i = 0; i < 50; ++i) theatre.spawn(TimelinePlayer{});
        theatre.anim.timelines.setTime(theatre.hero, 100ms);
        if (event.name == "start") theatre.registry.destroy(second);
        theatre.anim.update(1s);
    });
    CHECK(theatre.run(750ms) == Log{"start"}); // the seek has dropped "mid"
    CHECK(theatre.player().time() == Time{100ms});
    CHECK(theatre.reported("from inside a handler"));
}

TEST_CASE("A timeline system works alone", "[timeline]") {
    TestRegistry registry;
    BasicTimelineSystem<TestRegistry> timelines{registry};
    const TestEntity entity = registry.create();
    registry.emplace<Transform>(entity);
    registry.emplace<TimelinePlayer>(entity, TimelinePlayer{"show", true});
    REQUIRE(timelines.registerTimeline("show", slide()));
    timelines(250ms);
    CHECK(registry.get<Transform>(entity).position.x == 25);
}

} // namespace
} // namespace kineo::test
