#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/error.hpp>
#include <kineo/timeline/timeline.hpp>

#include <cstddef>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace kineo {
namespace detail {

inline constexpr Time longestTimeline{86'400.0};

/// The first complaint of `check` about an item, as "label[2]: complaint". Here and below, empty means none.
template <class Item, class Check>
std::string firstComplaint(const char* label, const std::vector<Item>& items, Check check) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        const std::string complaint = check(items[index]);
        if (!complaint.empty()) return label + ('[' + std::to_string(index) + "]: " + complaint);
    }
    return {};
}

inline std::string timeComplaint(Time time) {
    return time >= -longestTimeline && time <= longestTimeline ? "" : "a time must be finite and within 24 hours";
}

inline std::string channelComplaint(const PropertyChannel& channel) {
    if (channel.property.empty()) return "it needs a property";
    Time latest = -longestTimeline;
    return firstComplaint("keyframes", channel.keyframes, [&](const Keyframe& key) -> std::string {
        if (!isFinite(key.value) || !isFinite(key.inTangent) || !isFinite(key.outTangent))
            return "a number is NaN or infinite";
        if (std::string complaint = timeComplaint(key.time); !complaint.empty()) return complaint;
        return key.time < std::exchange(latest, key.time) ? "it is earlier than the key before it" : "";
    });
}

inline std::string trackComplaint(const PropertyTrack& track) {
    return firstComplaint("channels", track.channels, channelComplaint);
}

inline std::string trackComplaint(const SpriteAnimTrack& track) {
    return timeComplaint(track.startTime);
}

inline std::string trackComplaint(const AnimFramesTrack& track) {
    if (track.frames.size() > 65'535) return "it has more than 65,535 frames";
    return firstComplaint("frames", track.frames, [](const TimelineFrame& frame) {
        return frame.duration > Time{} ? timeComplaint(frame.duration) : "it needs a duration above 0";
    });
}

inline std::string spanComplaint(Time start, Time end) {
    if (std::string complaint = timeComplaint(start); !complaint.empty()) return complaint;
    return end.valid() && end < start ? "it ends before it starts" : timeComplaint(end);
}

inline std::string trackComplaint(const ActivationTrack& track) {
    return firstComplaint("ranges", track.ranges,
                          [](const TimelineRange& range) { return spanComplaint(range.start, range.end); });
}

inline std::string trackComplaint(const SpineTrack& track) {
    if (std::string complaint = timeComplaint(track.blendIn); !complaint.empty()) return complaint;
    return firstComplaint("clips", track.clips, [](const TimelineSpineClip& clip) -> std::string {
        if (clip.animation.empty()) return "it needs an animation";
        if (!isFinite(clip.speed)) return "its speed is NaN or infinite";
        return spanComplaint(clip.start, clip.start + clip.duration);
    });
}

inline std::string trackComplaint(const MarkerTrack& track) {
    return firstComplaint("markers", track.markers, [](const auto& marker) { return timeComplaint(marker.time); });
}

inline std::string trackComplaint(const CustomEventTrack& track) {
    return firstComplaint("events", track.events, [](const auto& event) { return timeComplaint(event.time); });
}

inline std::string trackComplaint(const AudioTrack& track) {
    return firstComplaint("events", track.events, [](const TimelineSound& sound) {
        return isFinite(sound.volume) ? timeComplaint(sound.time) : "its volume is NaN or infinite";
    });
}

inline std::string trackComplaint(const UnknownTrack& /*track*/) {
    return {};
}

} // namespace detail

/// What `registerTimeline` checks, apart from the names of properties. The error gives the place of the first fault.
template <class = void> Result<void> validateTimeline(const TimelineDef& timeline) {
    if (timeline.duration < Time{} || timeline.duration > detail::longestTimeline)
        return Error{"duration: it must be from 0 to 24 hours"};
    std::string complaint = detail::firstComplaint("tracks", timeline.tracks, [](const auto& any) {
        return std::visit([](const auto& track) { return detail::trackComplaint(track); }, any);
    });
    if (complaint.empty()) return {};
    return Error{std::move(complaint)};
}

} // namespace kineo
