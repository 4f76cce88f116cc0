#include "stage.hpp"

#include <cmath>

namespace kineo::test {
namespace {

struct Lamp {
    float glow = 0;
    bool on = true;
};

TimelineDef transformTrack(std::vector<PropertyChannel> channels, std::string childPath = {}) {
    return {1s, WrapMode::Once, {PropertyTrack{"", std::move(childPath), "Transform", std::move(channels)}}};
}

TEST_CASE("Property tracks write the game's own properties, and the later track wins", "[timeline]") {
    Stage stage{{}};
    stage.add(stage.hero, Lamp{});
    stage.anim.properties().bind("Lamp.glow", &Lamp::glow);
    REQUIRE(stage.anim.timelines.registerTimeline(
        "show", {1s,
                 WrapMode::Once,
                 {PropertyTrack{.component = "Lamp", .channels = {ramp("glow", 1s, 0, 1), {"unkeyed"}}},
                  PropertyTrack{.component = "Lamp", .channels = {ramp("glow", 1s, 0, 8)}}, UnknownTrack{"video"}}}));
    stage.run(500ms);
    CHECK(stage.get<Lamp>(stage.hero).glow == 4);

    stage.registry.remove<Lamp>(stage.hero);
    stage.tick();
    const std::size_t count = stage.errors.size();
    stage.tick(3);
    CHECK((stage.errors.size() == count && stage.reported("lacks the component of 'Lamp.glow'")));
}

TEST_CASE("Degrees, radians and quaternions all set the rotation, and flipY mirrors each", "[timeline]") {
    const std::vector<std::vector<PropertyChannel>> spellings{
        {ramp("rotation", 1s, 0, 120)},
        {ramp("rotation.angle", 1s, 0, 2.0943951f)},
        {ramp("rotation.z", 1s, 0, 0.8660254f), ramp("rotation.w", 1s, 1, 0.5f), ramp("rotation.x", 1s, 0, 0)}};
    for (std::vector<PropertyChannel> channels : spellings) {
        channels.push_back(ramp("position.y", 1s, 0, 10));
        const TimelineDef timeline = transformTrack(channels);
        CHECK(flipY(flipY(timeline)) == timeline);
        for (const float sign : {1.f, -1.f}) {
            Stage stage{sign > 0 ? timeline : flipY(timeline)};
            stage.run(500ms);
            CHECK(std::abs(stage.get<Transform>(stage.hero).rotation - 60 * sign) < 1e-4f);
            CHECK(stage.get<Transform>(stage.hero).position.y == 5 * sign);
        }
    }
}

TEST_CASE("An unbound path is reported once, and plays once it is bound", "[timeline]") {
    TimelineDef timeline =
        transformTrack({ramp("position.x", 1s, 0, 100), ramp("position.y", 1s, 0, 1)}, "Cast/Villain");
    timeline.tracks.emplace_back(SpriteAnimTrack{.childPath = "Extra", .clip = "walk"});
    Stage stage{timeline};
    stage.run(100ms);
    stage.run(100ms);
    CHECK((stage.errors.size() == 2 && stage.reported("'Cast/Villain' is not bound") && stage.reported("'Extra'")));
    CHECK_FALSE(stage.anim.timelines.boundTo(stage.hero, "Cast/Villain"));

    const TestEntity villain = stage.spawn();
    stage.anim.timelines.bind(stage.hero, "Cast/Villain", villain);
    stage.run(50ms);
    CHECK((stage.x(villain) == 25 && stage.x(stage.hero) == 0));
    CHECK((stage.anim.timelines.boundTo(stage.hero, "Cast/Villain") == villain));

    stage.registry.destroy(villain);
    const TestEntity successor = stage.spawn();
    stage.tick();
    CHECK((stage.errors.size() == 2 && stage.x(successor) == 0));
    stage.anim.timelines.bind(stage.hero, "Extra", villain);
    CHECK(stage.reported("bind needs an entity that exists"));
    stage.anim.timelines.bind(stage.hero, "", successor);
    CHECK(stage.reported("bind needs a childPath"));
}

TEST_CASE("Frame and activation tracks act on the bound entity", "[timeline]") {
    Stage stage{{1s,
                 WrapMode::Once,
                 {AnimFramesTrack{"", "Sign", {{"a.png", 100ms}, {"b.png", 200ms}, {"c.png"}}},
                  ActivationTrack{"", "Sign", {{100ms, 300ms}, {900ms, 1s}}}}}};
    const TestEntity sign = stage.spawn(Camera{}, Lamp{});
    stage.anim.timelines.bind(stage.hero, "Sign", sign);
    stage.anim.properties().bind("Entity.active", &Lamp::on);
    struct Moment {
        Time time;
        Name texture;
        bool active;
    };
    for (const Moment& moment :
         {Moment{99ms, "a.png", false}, Moment{100ms, "b.png", true}, Moment{300ms, "c.png", false},
          Moment{999ms, "c.png", true}, Moment{1s, "c.png", false}}) {
        stage.run(moment.time - stage.player().time());
        CHECK(stage.get<Sprite>(sign).texture == moment.texture);
        CHECK(stage.get<Sprite>(sign).visible == moment.active);
        CHECK(stage.get<Camera>(sign).enabled == moment.active);
        CHECK(stage.get<Lamp>(sign).on == moment.active);
    }
    CHECK(stage.get<Sprite>(stage.hero) == Sprite{});
}

struct ClipStage : Stage {
    Log steps;

    ClipStage()
        : Stage{{2s,
                 WrapMode::Once,
                 {SpriteAnimTrack{.clip = "run", .startTime = 1250ms},
                  SpriteAnimTrack{.clip = "walk", .startTime = 200ms},
                  SpriteAnimTrack{.clip = "walk", .startTime = 750ms}}}} {
        for (const std::string name : {"walk", "run"}) {
            SpriteAnimClip clip = rowClip(name, 10, 100ms);
            clip.events = {{0, name + "0"}, {2, name + "2"}, {7, name + "7"}};
            anim.sprites.registerClip(clip);
        }
        anim.sprites.onEvent(hero, [this](const SpriteAnimEvent& event) { steps.push_back(event.name); });
    }
};

TEST_CASE("A clip track starts its clip from the beginning, with the leftover time", "[timeline]") {
    ClipStage stage;
    stage.run(199ms);
    CHECK_FALSE(stage.has<SpriteAnimator>(stage.hero));
    stage.run(251ms);
    CHECK((stage.cell(stage.hero) == 2 && stage.get<SpriteAnimator>(stage.hero).frameTimer() == Time{50ms}));
    CHECK(stage.steps == Log{"walk0", "walk2"});
    stage.run(300ms);
    CHECK(stage.cell(stage.hero) == 0);
}

TEST_CASE("Clips that one update passes through fire their own events only", "[timeline]") {
    ClipStage stage;
    stage.run(1500ms);
    CHECK(stage.steps == Log{"walk0", "walk2", "walk0", "walk2", "run0", "run2"});
}

TEST_CASE("Backward, the earlier clip starts as soon as the time is before the later one's", "[timeline]") {
    ClipStage stage;
    stage.run(1500ms);
    stage.player().speed = -1;
    stage.run(250ms);
    CHECK(stage.get<SpriteAnimator>(stage.hero).clip == "run");
    stage.run(Time{50ms} + Time::fromUnits(1));
    CHECK(stage.get<SpriteAnimator>(stage.hero).clip == "walk");
    CHECK(stage.get<SpriteAnimator>(stage.hero).frameTimer() == Time{50ms});
}

TEST_CASE("After a seek to the very start of a clip, its first frame still fires", "[timeline]") {
    ClipStage stage;
    stage.anim.timelines.setTime(stage.hero, 200ms);
    CHECK(stage.steps.empty());
    stage.run(0s);
    CHECK(stage.steps == Log{"walk0"});
}

TEST_CASE("A hit-stop holds the clip that a track starts", "[timeline]") {
    ClipStage stage;
    stage.run(700ms);
    stage.anim.sprites.freeze(stage.hero, 1s);
    stage.run(300ms);
    CHECK(stage.cell(stage.hero) == 0);
}

TEST_CASE("A seek or a skip puts the clip where playing would, silently", "[timeline]") {
    for (const float speed : {1.f, 2.f}) {
        ClipStage played, skipped;
        played.player().speed = skipped.player().speed = speed;
        played.tick(speed == 1 ? 120 : 60);
        skipped.anim.timelines.setTime(skipped.hero, 650ms);
        CHECK(skipped.cell(skipped.hero) == (speed == 1 ? 4 : 2));
        skipped.anim.timelines.skipToEnd(skipped.hero);
        CHECK(skipped.anim.checksum() == played.anim.checksum());
        skipped.run(0s);
        CHECK(skipped.steps.empty());
    }
}

TimelineDef spineShow(WrapMode mode) {
    return {
        1s,
        mode,
        {SpineTrack{.clips = {{0s, 600ms, "walk", true}, {200ms, 200ms, "shoot", false, 2}, {800ms, 200ms, "bow"}}}}};
}

TEST_CASE("A Spine track plays the last clip that covers the time, and stops in gaps", "[timeline]") {
    const Log pass{"walk looped", "shoot fast", "walk looped", "stop", "bow", "stop"};
    Stage once{spineShow(WrapMode::Once)};
    once.tick(70);
    CHECK(once.driver.calls == pass);
    CHECK_FALSE(once.has<SpriteAnimator>(once.hero));

    for (const WrapMode mode : {WrapMode::Loop, WrapMode::PingPong}) {
        Stage stage{spineShow(mode)};
        stage.run(1100ms);
        Log expected = pass;
        expected.emplace_back(mode == WrapMode::Loop ? "walk looped" : "bow");
        CHECK(stage.driver.calls == expected);
    }
}

TEST_CASE("Seeking, stopping and switching reach the Spine driver", "[timeline]") {
    Stage stage{spineShow(WrapMode::Once)};
    for (const Time time : {700ms, 100ms, 500ms, 900ms, 700ms, 300ms}) stage.anim.timelines.setTime(stage.hero, time);
    stage.anim.timelines.stop(stage.hero);
    stage.anim.timelines.stop(stage.hero);
    CHECK(stage.driver.calls == Log{"walk looped", "bow", "stop", "shoot fast", "stop"});

    stage.driver.calls.clear();
    stage.anim.timelines.registerTimeline("other", {1s, WrapMode::Once, {SpineTrack{.clips = {{0s, 1s, "missing"}}}}});
    stage.anim.timelines.play(stage.hero);
    stage.tick();
    stage.player().timeline = "other";
    stage.tick();
    CHECK(stage.driver.calls == Log{"walk looped", "stop"});
    CHECK(stage.reported("unknown Spine animation 'missing'"));

    stage.errors.clear();
    stage.anim.setSpineDriver(nullptr);
    stage.tick(70);
    CHECK((stage.errors.size() == 1 && stage.reported("no Spine driver")));
}

} // namespace
} // namespace kineo::test
