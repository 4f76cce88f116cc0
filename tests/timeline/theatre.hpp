// A world that logs what its timelines do.
#pragma once

#include "support/world.hpp"

#include <string>
#include <utility>
#include <vector>

namespace kineo::test {

using Log = std::vector<std::string>;

inline PropertyChannel ramp(std::string property, Time duration, float from, float to) {
    return {std::move(property), {{0s, from, 0, 0, InterpType::Linear}, {duration, to}}};
}

/// Moves x from 0 to 100 in a second, past markers at the start, in the middle and at the end.
inline TimelineDef slide(WrapMode mode = WrapMode::Once) {
    return {1s,
            mode,
            {PropertyTrack{.component = "Transform", .channels = {ramp("position.x", 1s, 0, 100)}},
             MarkerTrack{.markers = {{1s, "end"}, {0s, "start"}, {500ms, "mid"}}}}};
}

struct LoggingDriver final : BasicSpineDriver<TestEntity> {
    Log calls;

    Result<void> play(TestEntity, std::string_view animation, bool loop, float speed) override {
        if (animation == "missing") return Error{"unknown Spine animation 'missing'"};
        calls.push_back(std::string{animation} + (loop ? " looped" : "") + (speed == 1 ? "" : " fast"));
        return {};
    }
    void stop(TestEntity) override { calls.emplace_back("stop"); }
    bool completed(TestEntity) override { return false; }
};

/// One entity that plays the timeline "show".
struct Theatre : World {
    Log log;
    LoggingDriver driver;
    TestEntity hero = spawn(TimelinePlayer{.timeline = "show", .playing = true});

    explicit Theatre(const TimelineDef& timeline) {
        anim.timelines.onEventGlobal([this](const TimelineEvent& event, TestEntity) { log.push_back(event.name); });
        anim.timelines.onFinished([this](TestEntity) { log.emplace_back("finished"); });
        anim.setSpineDriver(&driver);
        anim.timelines.registerTimeline("show", timeline);
    }

    TimelinePlayer& player() { return get<TimelinePlayer>(hero); }

    /// What an update of `dt` adds to the log.
    Log run(Time dt) {
        log.clear();
        anim.update(dt);
        return log;
    }
};

} // namespace kineo::test
