#include "theatre.hpp"

#include <random>

namespace kineo::test {
namespace {

/// Every kind of track, at random times on a grid coarse enough for them to coincide.
TimelineDef randomTimeline(std::mt19937& random) {
    const auto when = [&] { return Time{50ms} * (random() % 11); };
    TimelineDef timeline = slide(WrapMode(random() % 3));
    timeline.duration = 500ms;
    for (int i = 0; i < 3; ++i) {
        const std::string name = "cue" + std::to_string(i);
        const Time start = when();
        timeline.tracks.insert(timeline.tracks.end(), {MarkerTrack{.markers = {{when(), name}}},
                                                       SpriteAnimTrack{.clip = i == 0 ? "a" : "b", .startTime = when()},
                                                       SpineTrack{.clips = {{when(), when(), name}}},
                                                       ActivationTrack{.ranges = {{start, start + when()}}}});
    }
    return timeline;
}

struct CastStage : Theatre {
    Log frameEvents;

    CastStage(const TimelineDef& timeline, float speed) : Theatre{timeline} {
        player().speed = speed;
        for (SpriteAnimClip clip : {rowClip("a", 7, 50ms), rowClip("b", 3, 70ms)}) {
            clip.events = {{0, clip.name + "0"}, {2, clip.name + "2"}};
            anim.sprites.registerClip(clip);
        }
        anim.sprites.onEvent(hero, [this](const SpriteAnimEvent& event) { frameEvents.push_back(event.name); });
    }
};

TEST_CASE("However time is sliced, a timeline reaches the same state and fires the same cues", "[timeline]") {
    std::mt19937 random{6};
    for (int round = 0; round < 150; ++round) {
        INFO("round " << round);
        const TimelineDef timeline = randomTimeline(random);
        const float speed = std::array{1.f, -1.f, 0.37f, -2.3f, 3.f}[random() % 5];
        CastStage whole{timeline, speed}, sliced{timeline, speed};
        Time total;
        for (auto left = 1 + random() % 40; left > 0; --left) {
            const Time dt =
                round % 2 == 0 ? Time{25ms} * (random() % 5) : Time::fromUnits(static_cast<int>(random() % 50'000));
            sliced.anim.update(dt);
            total += dt;
        }
        whole.anim.update(total);
        REQUIRE(sliced.frameEvents == whole.frameEvents);
        REQUIRE(sliced.log == whole.log);
        REQUIRE(sliced.driver.calls == whole.driver.calls);
        REQUIRE(sliced.anim.checksum() == whole.anim.checksum());
        if (speed == 1) REQUIRE(whole.player().time() == applyWrapMode(total, 500ms, timeline.wrapMode).time);
    }
}

TEST_CASE("Timelines replay alike after a restore", "[timeline]") {
    std::mt19937 random{7};
    for (int round = 0; round < 4; ++round) {
        CastStage theatre{randomTimeline(random), 1.7f};
        const auto mismatch = syncTest(theatre.anim, 60, [&](int tick) {
            if (tick == 10) theatre.player().speed = -0.9f;
            if (tick == 20) theatre.anim.timelines.setTime(theatre.hero, 333ms);
            if (tick == 25) theatre.anim.timelines.bind(theatre.hero, "Extra", theatre.spawn());
            if (tick == 35) theatre.anim.timelines.skipToEnd(theatre.hero);
            if (tick == 40) theatre.anim.timelines.play(theatre.hero);
            theatre.tick();
        });
        CHECK((mismatch ? mismatch->text() : "").empty());
    }
}

TEST_CASE("Bindings and the playhead are state, whatever the order of binding", "[timeline]") {
    Theatre one{slide()}, other{slide()};
    const TestEntity a = one.spawn(), b = one.spawn();
    other.spawn();
    other.spawn();
    Snapshot unbound;
    one.anim.save(unbound);
    one.anim.timelines.bind(one.hero, "A", a);
    one.anim.timelines.bind(one.hero, "B", b);
    CHECK(one.anim.checksum() != other.anim.checksum());
    other.anim.timelines.bind(other.hero, "B", b);
    other.anim.timelines.bind(other.hero, "A", a);
    CHECK(one.anim.checksum() == other.anim.checksum());

    one.run(600ms);
    one.anim.restore(unbound);
    CHECK_FALSE(one.anim.timelines.boundTo(one.hero, "A"));
    CHECK(one.run(500ms) == Log{"start", "mid"});
}

TEST_CASE("The asset hash follows what a timeline does, and not its notes", "[timeline]") {
    const auto hashOf = [](const TimelineDef& timeline) { return Theatre{timeline}.anim.assetHash(); };
    TimelineDef noted = slide(), rekeyed = slide(), recued = slide();
    noted.extra = R"({"zoom":2})";
    std::get<PropertyTrack>(rekeyed.tracks[0]).channels[0].keyframes[1].inTangent = 1;
    std::get<MarkerTrack>(recued.tracks[1]).markers[0].name = "fin";
    CHECK(hashOf(noted) == hashOf(slide()));
    for (const TimelineDef& changed : {rekeyed, recued, slide(WrapMode::Loop)})
        CHECK(hashOf(changed) != hashOf(slide()));
}

} // namespace
} // namespace kineo::test
