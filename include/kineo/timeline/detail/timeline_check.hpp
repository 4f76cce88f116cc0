#pragma once

#include <kineo/core/detail/asset_check.hpp>
#include <kineo/timeline/validate.hpp>

#include <utility>
#include <variant>

namespace kineo {
namespace detail {

class TimelineCheck : public AssetCheck {
public:
    explicit TimelineCheck(const TimelineDef& timeline) {
        require(timeline.duration >= Time{} && timeline.duration <= longestTimeline,
                "duration: it must be from 0 to 24 hours");
        each("tracks", timeline.tracks,
             [this](const TimelineTrack& any) { std::visit([this](const auto& track) { this->check(track); }, any); });
    }

private:
    bool checkTime(Time time) {
        return require(time >= -longestTimeline && time <= longestTimeline,
                       "a time must be finite and within 24 hours");
    }

    void checkSpan(Time start, Time end) {
        if (checkTime(start) && require(!end.valid() || end >= start, "it ends before it starts")) checkTime(end);
    }

    void check(const PropertyTrack& track) {
        each("channels", track.channels, [this](const PropertyChannel& channel) {
            require(!channel.property.empty(), "it needs a property");
            Time latest = -longestTimeline;
            each("keyframes", channel.keyframes, [&](const Keyframe& key) {
                require(isFinite(key.value) && isFinite(key.inTangent) && isFinite(key.outTangent),
                        "a number is NaN or infinite");
                require(!key.easing || key.easing->valid(), "its easing is not valid");
                if (checkTime(key.time))
                    require(key.time >= std::exchange(latest, key.time), "it is earlier than the key before it");
            });
        });
    }

    void check(const SpriteAnimTrack& track) {
        checkTime(track.startTime);
        requireFinite(track.speed.value_or(1), "its speed");
        require(!track.locked || track.speed.value_or(1) >= 0,
                "a locked track cannot have a negative speed; play the timeline backward");
    }

    void check(const AnimFramesTrack& track) {
        if (!require(track.frames.size() <= 65'535, "it has more than 65,535 frames")) return;
        each("frames", track.frames, [this](const TimelineFrame& frame) {
            if (require(frame.duration > Time{}, "it needs a duration above 0")) checkTime(frame.duration);
        });
    }

    void check(const ActivationTrack& track) {
        each("ranges", track.ranges, [this](const TimelineRange& range) { checkSpan(range.start, range.end); });
    }

    void check(const SpineTrack& track) {
        checkTime(track.blendIn);
        each("clips", track.clips, [this](const TimelineSpineClip& clip) {
            require(!clip.animation.empty(), "it needs an animation");
            requireFinite(clip.speed, "its speed");
            checkSpan(clip.start, clip.start + clip.duration);
        });
    }

    void check(const MarkerTrack& track) {
        each("markers", track.markers, [this](const TimelineMarker& marker) { checkTime(marker.time); });
    }

    void check(const CustomEventTrack& track) {
        each("events", track.events, [this](const TimelineCustomEvent& event) { checkTime(event.time); });
    }

    void check(const AudioTrack& track) {
        each("events", track.events, [this](const TimelineSound& sound) {
            requireFinite(sound.volume, "its volume");
            checkTime(sound.time);
        });
    }

    void check(const UnknownTrack& /*track*/) {}
};

} // namespace detail

KINEO_DETAIL_API Result<void> validateTimeline(const TimelineDef& timeline) {
    return detail::TimelineCheck{timeline}.result();
}

} // namespace kineo
