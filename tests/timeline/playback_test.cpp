#include "stage.hpp"

#include <limits>
#include <type_traits>

namespace kineo::test {
namespace {

static_assert(std::is_trivially_copyable_v<TimelinePlayer>);

TEST_CASE("A timeline plays once, finishes, and then lets go", "[timeline]") {
    Stage stage{slide()};
    CHECK(stage.run(0s) == Log{"start"});
    CHECK(stage.run(0s).empty());
    CHECK(stage.run(500ms) == Log{"mid"});
    CHECK(stage.x(stage.hero) == 50);
    CHECK(stage.run(499ms).empty());
    CHECK_FALSE(stage.player().finished);
    CHECK(stage.run(1ms) == Log{"end", "finished"});
    CHECK((stage.player().finished && !stage.player().playing && stage.x(stage.hero) == 100));

    stage.x(stage.hero) = 7;
    CHECK(stage.run(1s).empty());
    CHECK(stage.x(stage.hero) == 7);

    stage.player().playing = true;
    CHECK(stage.run(250ms) == Log{"start"});
    CHECK((!stage.player().finished && stage.x(stage.hero) == 25));
    CHECK(stage.errors.empty());
}

TEST_CASE("A timeline of n ticks lasts n updates", "[timeline]") {
    Stage stage{{}};
    for (int count = 1; count <= 60; ++count) {
        stage.anim.timelines.registerTimeline("show", {ticks(count)});
        stage.anim.timelines.play(stage.hero);
        stage.tick(count - 1);
        REQUIRE_FALSE(stage.player().finished);
        stage.tick();
        REQUIRE(stage.player().finished);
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
        Stage stage{slide(each.mode)};
        stage.player().speed = each.speed;
        CHECK(stage.run(each.dt) == each.fired);
        CHECK(stage.x(stage.hero) == each.x);
        CHECK(stage.run(0s).empty());
    }
}

TEST_CASE("Turning round on a cue does not fire it again", "[timeline]") {
    Stage stage{slide()};
    stage.run(500ms);
    stage.player().speed = -1;
    CHECK(stage.run(250ms).empty());
    stage.player().speed = 1;
    CHECK(stage.run(250ms) == Log{"mid"});
}

TEST_CASE("Cues carry their data, and those of one instant keep their order both ways", "[timeline]") {
    Stage stage{{1s,
                 WrapMode::PingPong,
                 {AudioTrack{"sfx", "Door", {{500ms, "creak.wav", 0.5f}}},
                  CustomEventTrack{.name = "story", .events = {{500ms, "give", R"({"item":3})"}, {2s, "never"}}}}}};
    std::vector<TimelineEvent> events;
    const Subscription unsubscribe =
        stage.anim.timelines.onEvent(stage.hero, [&](const TimelineEvent& event) { events.push_back(event); });
    CHECK(stage.run(1s) == Log{"creak.wav", "give"});
    unsubscribe();
    CHECK(stage.run(1s) == Log{"creak.wav", "give"});
    CHECK(events ==
          std::vector<TimelineEvent>{{TimelineEventKind::Audio, 500ms, "creak.wav", "", 0.5f, "sfx", "Door"},
                                     {TimelineEventKind::Custom, 500ms, "give", R"({"item":3})", 1, "story"}});
}

TEST_CASE("The player's wrap mode replaces the timeline's", "[timeline]") {
    Stage stage{slide(WrapMode::PingPong)};
    stage.run(1250ms);
    stage.player().wrapMode = WrapMode::Once;
    CHECK(stage.run(1s) == Log{"end", "finished"});
}

TEST_CASE("A huge update keeps the position and fires at most 64 laps", "[timeline]") {
    for (const WrapMode mode : {WrapMode::Loop, WrapMode::PingPong}) {
        Stage stage{slide(mode)};
        const Log fired = stage.run(1h + 1750ms);
        CHECK(std::count(fired.begin(), fired.end(), "mid") == (mode == WrapMode::Loop ? 64 : 128));
        CHECK(stage.x(stage.hero) == (mode == WrapMode::Loop ? 75 : 25));
        stage.player().speed = 1e30f;
        CHECK(stage.run(1e30).size() <= 256);
    }
}

TEST_CASE("A timeline of no length finishes in its first update, even as a loop", "[timeline]") {
    Stage stage{{0s, WrapMode::Loop, {MarkerTrack{.markers = {{0s, "only"}}}}}};
    CHECK(stage.run(1s) == Log{"only", "finished"});
}

TEST_CASE("A speed of 0 or NaN holds, and a disabled player is frozen", "[timeline]") {
    Stage stage{slide()};
    stage.run(250ms);
    stage.player().speed = 0;
    CHECK(stage.run(1s).empty());
    CHECK(stage.errors.empty());
    stage.player().speed = std::numeric_limits<float>::quiet_NaN();
    stage.tick(3);
    CHECK((stage.errors.size() == 1 && stage.reported("speed is NaN") && stage.x(stage.hero) == 25));

    stage.player().speed = 1;
    stage.player().enabled = false;
    stage.x(stage.hero) = 7;
    CHECK(stage.run(1s).empty());
    stage.anim.timelines.setTime(stage.hero, 600ms);
    CHECK(stage.x(stage.hero) == 7);
    stage.player().enabled = true;
    stage.run(150ms);
    CHECK(stage.x(stage.hero) == 75);
}

TEST_CASE("pause keeps the position, and stop rewinds", "[timeline]") {
    Stage stage{slide()};
    stage.run(250ms);
    stage.anim.timelines.pause(stage.hero);
    CHECK(stage.run(1s).empty());
    stage.anim.timelines.play(stage.hero);
    CHECK(stage.run(250ms) == Log{"mid"});
    stage.anim.timelines.stop(stage.hero);
    CHECK(stage.run(1s).empty());
    CHECK((stage.player().time() == Time{} && stage.x(stage.hero) == 50 && !stage.player().finished));
    stage.anim.timelines.play(stage.hero);
    CHECK(stage.run(250ms) == Log{"start"});
}

TEST_CASE("A seek poses at once and fires nothing; playback then starts there", "[timeline]") {
    Stage stage{slide()};
    stage.anim.timelines.setTime(stage.hero, 750ms);
    CHECK((stage.log.empty() && stage.x(stage.hero) == 75));
    CHECK(stage.run(1s) == Log{"end", "finished"});

    stage.anim.timelines.setTime(stage.hero, 500ms);
    CHECK((!stage.player().finished && !stage.player().playing && stage.x(stage.hero) == 50));
    stage.anim.timelines.play(stage.hero);
    CHECK(stage.run(250ms) == Log{"mid"});

    stage.player().wrapMode = WrapMode::PingPong;
    stage.anim.timelines.setTime(stage.hero, 1250ms);
    stage.run(500ms);
    CHECK(stage.x(stage.hero) == 25);

    stage.anim.timelines.setTime(stage.hero, std::numeric_limits<float>::infinity());
    CHECK((stage.reported("setTime needs a time that is finite") && stage.x(stage.hero) == 25));
}

TEST_CASE("skipToEnd finishes without cues, at the end that it is heading for", "[timeline]") {
    for (const float speed : {1.f, -1.f}) {
        Stage stage{slide(WrapMode::Loop)};
        stage.player().speed = speed;
        stage.run(250ms);
        stage.log.clear();
        stage.anim.timelines.skipToEnd(stage.hero);
        stage.anim.timelines.skipToEnd(stage.hero);
        stage.tick();
        CHECK(stage.log == Log{"finished"});
        CHECK((stage.player().finished && stage.x(stage.hero) == (speed > 0 ? 100 : 0)));
    }
}

TEST_CASE("Assigning another timeline rewinds; an unknown one is reported once and plays when it arrives",
          "[timeline]") {
    Stage stage{slide()};
    stage.run(2s);
    stage.player().timeline = "shwo";
    CHECK(stage.player().time() == Time{});
    stage.tick(3);
    CHECK((stage.errors.size() == 1 && stage.reported("unknown timeline 'shwo'; did you mean 'show'?")));
    stage.anim.timelines.setTime(stage.hero, 1s);
    CHECK(stage.reported("setTime: unknown timeline"));

    stage.anim.timelines.registerTimeline("shwo", slide());
    CHECK(stage.run(250ms) == Log{"start"});
    stage.anim.timelines.play(stage.hero, "shwo");
    CHECK(stage.player().time() == Time{250ms});
    stage.anim.timelines.play(stage.hero, "show");
    CHECK(stage.run(0s) == Log{"start"});

    stage.anim.timelines.play(stage.spawn());
    CHECK(stage.reported("play needs a component that it lacks: TimelinePlayer"));
}

TEST_CASE("Replacing a timeline keeps the time, wrapped or clamped, across a restore too", "[timeline]") {
    for (const WrapMode mode : {WrapMode::Once, WrapMode::Loop}) {
        Stage stage{slide(mode)};
        stage.run(650ms);
        Snapshot before;
        stage.anim.save(before);
        stage.anim.timelines.registerTimeline("show", {400ms, mode});
        const Time expected = mode == WrapMode::Loop ? 250ms : 400ms;
        CHECK(stage.player().time() == expected);
        stage.anim.restore(before);
        CHECK(stage.player().time() == expected);
    }
}

TEST_CASE("Handlers may replace, seek, spawn and destroy", "[timeline]") {
    Stage stage{slide()};
    const TestEntity second = stage.spawn(stage.player());
    stage.anim.timelines.onEvent(stage.hero, [&](const TimelineEvent& event) {
        stage.anim.timelines.registerTimeline("show", {2s});
        for (int i = 0; i < 50; ++i) stage.spawn(TimelinePlayer{});
        stage.anim.timelines.setTime(stage.hero, 100ms);
        if (event.name == "mid") stage.registry.destroy(second);
        stage.anim.update(1s);
    });
    CHECK(stage.run(750ms) == Log{"start", "mid"});
    CHECK(stage.player().time() == Time{100ms});
    CHECK(stage.reported("from inside a handler"));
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
