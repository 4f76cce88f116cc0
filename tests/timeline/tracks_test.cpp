#include "theatre.hpp"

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
    Theatre theatre{{}};
    theatre.add(theatre.hero, Lamp{});
    theatre.anim.properties().bind("Lamp.glow", &Lamp::glow);
    REQUIRE(theatre.anim.timelines.registerTimeline(
        "show", {1s,
                 WrapMode::Once,
                 {PropertyTrack{.component = "Lamp", .channels = {ramp("glow", 1s, 0, 1), {"unkeyed"}}},
                  PropertyTrack{.component = "Lamp", .channels = {ramp("glow", 1s, 0, 8)}}, UnknownTrack{"video"}}}));
    theatre.run(500ms);
    CHECK(theatre.get<Lamp>(theatre.hero).glow == 4);

    theatre.registry.remove<Lamp>(theatre.hero);
    theatre.tick();
    const std::size_t count = theatre.errors.size();
    theatre.tick(3);
    CHECK((theatre.errors.size() == count && theatre.reported("lacks the component of 'Lamp.glow'")));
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
            Theatre theatre{sign > 0 ? timeline : flipY(timeline)};
            theatre.run(500ms);
            CHECK(std::abs(theatre.get<Transform>(theatre.hero).rotation - 60 * sign) < 1e-4f);
            CHECK(theatre.get<Transform>(theatre.hero).position.y == 5 * sign);
        }
    }
}

TEST_CASE("An unbound path is reported once, and plays once it is bound", "[timeline]") {
    TimelineDef timeline =
        transformTrack({ramp("position.x", 1s, 0, 100), ramp("position.y", 1s, 0, 1)}, "Cast/Villain");
    timeline.tracks.emplace_back(SpriteAnimTrack{.childPath = "Extra", .clip = "walk"});
    Theatre theatre{timeline};
    theatre.run(100ms);
    theatre.run(100ms);
    CHECK(
        (theatre.errors.size() == 2 && theatre.reported("'Cast/Villain' is not bound") && theatre.reported("'Extra'")));
    CHECK_FALSE(theatre.anim.timelines.boundTo(theatre.hero, "Cast/Villain"));

    const TestEntity villain = theatre.spawn();
    theatre.anim.timelines.bind(theatre.hero, "Cast/Villain", villain);
    theatre.run(50ms);
    CHECK((theatre.x(villain) == 25 && theatre.x(theatre.hero) == 0));
    CHECK((theatre.anim.timelines.boundTo(theatre.hero, "Cast/Villain") == villain));

    theatre.registry.destroy(villain);
    const TestEntity successor = theatre.spawn();
    theatre.tick();
    CHECK((theatre.errors.size() == 2 && theatre.x(successor) == 0));
    theatre.anim.timelines.bind(theatre.hero, "Extra", villain);
    CHECK(theatre.reported("bind needs an entity that exists"));
    theatre.anim.timelines.bind(theatre.hero, "", successor);
    CHECK(theatre.reported("bind needs a childPath"));
}

TEST_CASE("Frame and activation tracks act on the bound entity", "[timeline]") {
    Theatre theatre{{1s,
                     WrapMode::Once,
                     {AnimFramesTrack{"", "Sign", {{"a.png", 100ms}, {"b.png", 200ms}, {"c.png"}}},
                      ActivationTrack{"", "Sign", {{100ms, 300ms}, {900ms, 1s}}}}}};
    const TestEntity sign = theatre.spawn(Camera{}, Lamp{});
    theatre.anim.timelines.bind(theatre.hero, "Sign", sign);
    theatre.anim.properties().bind("Entity.active", &Lamp::on);
    struct Moment {
        Time time;
        Name texture;
        bool active;
    };
    for (const Moment& moment :
         {Moment{99ms, "a.png", false}, Moment{100ms, "b.png", true}, Moment{300ms, "c.png", false},
          Moment{999ms, "c.png", true}, Moment{1s, "c.png", false}}) {
        theatre.run(moment.time - theatre.player().time());
        CHECK(theatre.get<Sprite>(sign).texture == moment.texture);
        CHECK(theatre.get<Sprite>(sign).visible == moment.active);
        CHECK(theatre.get<Camera>(sign).enabled == moment.active);
        CHECK(theatre.get<Lamp>(sign).on == moment.active);
    }
    CHECK(theatre.get<Sprite>(theatre.hero) == Sprite{});
}

struct ClipStage : Theatre {
    Log steps;

    ClipStage()
        : Theatre{{2s,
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
    ClipStage theatre;
    theatre.run(199ms);
    CHECK_FALSE(theatre.has<SpriteAnimator>(theatre.hero));
    theatre.run(251ms);
    CHECK((theatre.cell(theatre.hero) == 2 && theatre.get<SpriteAnimator>(theatre.hero).frameTimer() == Time{50ms}));
    CHECK(theatre.steps == Log{"walk0", "walk2"});
    theatre.run(300ms);
    CHECK(theatre.cell(theatre.hero) == 0);
}

TEST_CASE("Clips that one update passes through fire their own events only", "[timeline]") {
    ClipStage theatre;
    theatre.run(1500ms);
    CHECK(theatre.steps == Log{"walk0", "walk2", "walk0", "walk2", "run0", "run2"});
}

TEST_CASE("Backward, the earlier clip starts as soon as the time is before the later one's", "[timeline]") {
    ClipStage theatre;
    theatre.run(1500ms);
    theatre.player().speed = -1;
    theatre.run(250ms);
    CHECK(theatre.get<SpriteAnimator>(theatre.hero).clip == "run");
    theatre.run(Time{50ms} + Time::fromUnits(1));
    CHECK(theatre.get<SpriteAnimator>(theatre.hero).clip == "walk");
    CHECK(theatre.get<SpriteAnimator>(theatre.hero).frameTimer() == Time{50ms});
}

TEST_CASE("After a seek to the very start of a clip, its first frame still fires", "[timeline]") {
    ClipStage theatre;
    theatre.anim.timelines.setTime(theatre.hero, 200ms);
    CHECK(theatre.steps.empty());
    theatre.run(0s);
    CHECK(theatre.steps == Log{"walk0"});
}

TEST_CASE("A hit-stop holds the clip that a track starts", "[timeline]") {
    ClipStage theatre;
    theatre.run(700ms);
    theatre.anim.sprites.freeze(theatre.hero, 1s);
    theatre.run(300ms);
    CHECK(theatre.cell(theatre.hero) == 0);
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
    Theatre once{spineShow(WrapMode::Once)};
    once.tick(70);
    CHECK(once.driver.calls == pass);
    CHECK_FALSE(once.has<SpriteAnimator>(once.hero));

    for (const WrapMode mode : {WrapMode::Loop, WrapMode::PingPong}) {
        Theatre theatre{spineShow(mode)};
        theatre.run(1100ms);
        Log expected = pass;
        expected.emplace_back(mode == WrapMode::Loop ? "walk looped" : "bow");
        CHECK(theatre.driver.calls == expected);
    }
}

TEST_CASE("Seeking, stopping and switching reach the Spine driver", "[timeline]") {
    Theatre theatre{spineShow(WrapMode::Once)};
    for (const Time time : {700ms, 100ms, 500ms, 900ms, 700ms, 300ms})
        theatre.anim.timelines.setTime(theatre.hero, time);
    theatre.anim.timelines.stop(theatre.hero);
    theatre.anim.timelines.stop(theatre.hero);
    CHECK(theatre.driver.calls == Log{"walk looped", "bow", "stop", "shoot fast", "stop"});

    theatre.driver.calls.clear();
    theatre.anim.timelines.registerTimeline("other",
                                            {1s, WrapMode::Once, {SpineTrack{.clips = {{0s, 1s, "missing"}}}}});
    theatre.anim.timelines.play(theatre.hero);
    theatre.tick();
    theatre.player().timeline = "other";
    theatre.tick();
    CHECK(theatre.driver.calls == Log{"walk looped", "stop"});
    CHECK(theatre.reported("unknown Spine animation 'missing'"));

    theatre.errors.clear();
    theatre.anim.setSpineDriver(nullptr);
    theatre.tick(70);
    CHECK((theatre.errors.size() == 1 && theatre.reported("no Spine driver")));
}

} // namespace
} // namespace kineo::test
