#include "support/dice.hpp"
#include "theatre.hpp"

#include <bit>

namespace kineo::test {
namespace {

TimelineDef dialogue(WrapMode mode) {
    TimelineDef timeline = slide(mode);
    timeline.tracks.emplace_back(
        MarkerTrack{.markers = {{.time = 500ms, .name = "wait", .pauses = true}, {505ms, "next"}}});
    return timeline;
}

TEST_CASE("A marker that pauses stops playback exactly on it, and does not fire again", "[timeline]") {
    Theatre theatre{dialogue(WrapMode::PingPong)};
    CHECK(theatre.run(1h) == Log{"start", "mid", "wait"});
    CHECK((theatre.x(theatre.hero) == 50 && !theatre.player().playing && !theatre.player().finished));
    CHECK(theatre.run(1s).empty());
    theatre.anim.timelines.play(theatre.hero);
    CHECK(theatre.run(1h) == Log{"next", "end", "next", "mid", "wait"});
    CHECK(theatre.player().time() == Time{500ms});
}

TEST_CASE("A marker that pauses at the end finishes when it is played on", "[timeline]") {
    Theatre theatre{{1s, WrapMode::Once, {MarkerTrack{.markers = {{.time = 1s, .name = "wait", .pauses = true}}}}}};
    CHECK(theatre.run(2s) == Log{"wait"});
    theatre.anim.timelines.play(theatre.hero);
    CHECK(theatre.run(0s) == Log{"finished"});
}

TEST_CASE("Seeks and skips can fire what they cross, once, and no marker pauses them", "[timeline]") {
    Theatre theatre{dialogue(WrapMode::Loop)};
    const auto seek = [&](Time time) {
        theatre.log.clear();
        theatre.anim.timelines.setTime(theatre.hero, time, Cues::Fire);
        theatre.anim.update(0s);
        return theatre.log;
    };
    CHECK(seek(505ms) == Log{"start", "mid", "wait", "next"});
    CHECK(seek(0s) == Log{"mid", "wait", "start"});
    CHECK(seek(1100ms) == Log{"mid", "wait", "next", "end", "start"});
    CHECK((theatre.player().playing && theatre.x(theatre.hero) == 10));
    theatre.log.clear();
    theatre.anim.timelines.skipToEnd(theatre.hero, Cues::Fire);
    CHECK(theatre.log == Log{"mid", "wait", "next", "end", "finished"});
}

TEST_CASE("A cue's handler may skip the rest, which then fires in order", "[timeline]") {
    Theatre theatre{dialogue(WrapMode::Once)};
    theatre.anim.timelines.onEventGlobal([&](const TimelineEvent& cue, TestEntity hero) {
        if (cue.name == "start") theatre.anim.timelines.skipToEnd(hero, Cues::Fire);
    });
    CHECK(theatre.run(600ms) == Log{"start", "mid", "wait", "next", "end", "finished"});
}

TEST_CASE("A keyframe takes any easing", "[timeline]") {
    PropertyChannel channel = ramp("position.x", 1s, 10, 20);
    for (const Easing easing : {Easing{EasingType::EaseOutBack}, Easing{CubicBezier{0.1f, 0.7f, 0.3f, 1}}}) {
        channel.keyframes[0].easing = easing;
        CHECK(evaluateChannel(channel, 250ms) == Approx(10 + 10 * easing(0.25f)));
    }
    channel.keyframes[0].easing = CubicBezier{2, 0, 0, 1};
    CHECK(!validateTimeline({1s, WrapMode::Once, {PropertyTrack{.channels = {channel}}}}));
}

TEST_CASE("A playing timeline writes the very bits of evaluateChannel", "[timeline]") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Dice dice{seed};
        PropertyTrack track{.component = "Transform", .channels = {{"position.x"}, {"position.y"}}};
        for (PropertyChannel& channel : track.channels) {
            Time time = Time{50ms} * dice.between(-2, 3);
            for (int left = dice.between(1, 8); left > 0; --left, time += Time{50ms} * dice.below(4)) {
                const float value = static_cast<float>(dice.between(-9, 9)) / -0.7f;
                channel.keyframes.push_back(
                    {time, value, 2, -3, dice.oneIn(2) ? InterpType::Linear : static_cast<InterpType>(dice.below(6))});
                if (dice.oneIn(6)) channel.keyframes.back().easing = EasingType::EaseInElastic;
            }
        }
        Theatre theatre{{700ms, WrapMode::Loop, {track}}};
        for (int i = 0; i < 100; ++i) {
            theatre.run(seed % 2 == 0 ? Time{25ms} * dice.below(4) : Time::fromUnits(dice.below(40'000)));
            const Vec3 at = theatre.get<Transform>(theatre.hero).position;
            const Time time = theatre.player().time();
            const Vec2 wanted{evaluateChannel(track.channels[0], time), evaluateChannel(track.channels[1], time)};
            REQUIRE(std::bit_cast<std::uint64_t>(Vec2{at.x, at.y}) == std::bit_cast<std::uint64_t>(wanted));
        }
    }
}

} // namespace
} // namespace kineo::test
