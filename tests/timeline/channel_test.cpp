#include "theatre.hpp"

#include <kineo/core/detail/trigonometry.hpp>

#include <cmath>
#include <limits>

namespace kineo::test {
namespace {

TEST_CASE("Each interpolation has its curve", "[timeline]") {
    struct Case {
        InterpType type;
        float early, late;
    };
    for (const Case& each :
         {Case{InterpType::Linear, 26, 58}, Case{InterpType::Step, 10, 10}, Case{InterpType::EaseIn, 14, 46},
          Case{InterpType::EaseOut, 38, 70}, Case{InterpType::EaseInOut, 18, 66}, Case{InterpType::Hermite, 26, 70}}) {
        const PropertyChannel channel{"x", {{1s, 10, 99, 16, each.type}, {3s, 74, -16, 99}}};
        CHECK(evaluateChannel(channel, 1500ms) == each.early);
        CHECK(evaluateChannel(channel, 2500ms) == each.late);
        CHECK(evaluateChannel(channel, -5s) == 10);
        CHECK(evaluateChannel(channel, 3s) == 74);
    }
}

TEST_CASE("Of keys that share a time the last wins, except at the very start", "[timeline]") {
    constexpr InterpType line = InterpType::Linear;
    const PropertyChannel channel{"x", {{0s, 7}, {0s, 0, 0, 0, line}, {1s, 10}, {1s, 50, 0, 0, line}, {2s, 60}}};
    CHECK(evaluateChannel(channel, 0s) == 7);
    CHECK(evaluateChannel(channel, 500ms) == 5);
    CHECK(evaluateChannel(channel, 1s) == 50);
    CHECK(evaluateChannel(PropertyChannel{}, 1s) == 0);
}

TEST_CASE("Extreme keys give finite values", "[timeline]") {
    constexpr float most = std::numeric_limits<float>::max();
    CHECK(evaluateChannel(ramp("x", 2s, -most, most), 1s) == 0);
    CHECK(evaluateChannel({"x", {{0s, most, 0, most}, {100s, most}}}, 30s) == most);
}

TEST_CASE("Channels and rotations give the same bits in every build", "[timeline]") {
    detail::Hasher hasher;
    for (int type = 0; type < 6; ++type) {
        const PropertyChannel channel{"x", {{100ms, -3.7f, 0, 41.3f, InterpType(type)}, {1337ms, 912.1f, -7.9f}}};
        for (int tick = 0; tick < 90; ++tick) {
            const float value = evaluateChannel(channel, ticks(tick));
            hasher.add(value);
            hasher.add(detail::degreesOf(value, 300.0 - 7 * tick));
        }
    }
    CHECK(hasher.result() == 0xd31d'ca4e'044f'9836);
}

TEST_CASE("The angle of a direction agrees with atan2", "[timeline]") {
    for (int degrees = -179; degrees <= 180; ++degrees) {
        const double radians = degrees * 3.141592653589793 / 180;
        REQUIRE(std::abs(detail::degreesOf(3 * std::sin(radians), 3 * std::cos(radians)) - degrees) < 1e-8);
    }
    CHECK(detail::degreesOf(0, 0) == 0);
}

TEST_CASE("applyWrapMode clamps, wraps and reflects", "[timeline]") {
    CHECK(applyWrapMode(1s, 2s, WrapMode::Once) == WrappedTime{1s, false});
    CHECK(applyWrapMode(2s, 2s, WrapMode::Once) == WrappedTime{2s, true});
    CHECK(applyWrapMode(2s, 2s, WrapMode::Loop) == WrappedTime{0s, false});
    CHECK(applyWrapMode(2s, 2s, WrapMode::PingPong) == WrappedTime{2s, false});
    CHECK(applyWrapMode(3500ms, 2s, WrapMode::PingPong) == WrappedTime{500ms, false});
    CHECK(applyWrapMode(4s, 2s, WrapMode::PingPong) == WrappedTime{0s, false});
    CHECK(applyWrapMode(-1s, 2s, WrapMode::Loop) == WrappedTime{0s, false});
    CHECK(applyWrapMode(1s, 0s, WrapMode::Loop) == WrappedTime{0s, true});
}

TEST_CASE("A bad timeline is refused with the place of its fault, and the old one stays", "[timeline]") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const auto keys = [](std::vector<Keyframe> keyframes, const char* property = "position.x") {
        return PropertyTrack{.component = "Transform", .channels = {{property, std::move(keyframes)}}};
    };
    const std::vector<std::pair<TimelineTrack, std::string>> cases{
        {keys({{1s}, {0s}}), "channels[0]: keyframes[1]: it is earlier"},
        {keys({{0s, nan}}), "channels[0]: keyframes[0]: a number is NaN"},
        {keys({{nan}}), "channels[0]: keyframes[0]: a time must be finite"},
        {keys({{0s}}, ""), "channels[0]: it needs a property"},
        {keys({{0s}}, "positon.x"), "unknown property 'Transform.positon.x'; did you mean 'Transform.position.x'?"},
        {SpriteAnimTrack{.startTime = 25h}, "a time must be finite and within 24 hours"},
        {AnimFramesTrack{.frames = {{"a.png", 0s}}}, "frames[0]: it needs a duration above 0"},
        {AnimFramesTrack{.frames = std::vector<TimelineFrame>(65'536)}, "it has more than 65,535 frames"},
        {ActivationTrack{.ranges = {{2s, 1s}}}, "ranges[0]: it ends before it starts"},
        {SpineTrack{.clips = {{0s, 1s}}}, "clips[0]: it needs an animation"},
        {SpineTrack{.clips = {{0s, nan, "run"}}}, "clips[0]: a time must be finite"},
        {SpineTrack{.clips = {{0s, 1s, "run", true, nan}}}, "clips[0]: its speed is NaN"},
        {MarkerTrack{.markers = {{nan}}}, "markers[0]: a time"},
        {CustomEventTrack{.events = {{nan}}}, "events[0]: a time"},
        {AudioTrack{.events = {{0s, "a.wav", nan}}}, "events[0]: its volume"},
    };
    Theatre theatre{slide()};
    const std::uint64_t before = theatre.anim.assetHash();
    for (const auto& [track, complaint] : cases) {
        INFO(complaint);
        theatre.errors.clear();
        CHECK_FALSE(theatre.anim.timelines.registerTimeline("show", {1s, WrapMode::Once, {MarkerTrack{}, track}}));
        CHECK(theatre.reported("timeline 'show': tracks[1]: " + complaint));
    }
    CHECK_FALSE(theatre.anim.timelines.registerTimeline("show", {-1s}));
    CHECK_FALSE(theatre.anim.timelines.registerTimeline("", slide()));
    CHECK(*theatre.anim.timelines.getTimeline("show") == slide());
    CHECK(theatre.anim.assetHash() == before);
}

} // namespace
} // namespace kineo::test
