#pragma once

#include <kineo/core/detail/asset_check.hpp>
#include <kineo/ecs/detail/library.hpp>
#include <kineo/timeline/detail/clip_schedule.hpp>
#include <kineo/timeline/detail/segment_table.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace kineo::detail {

/// A frame track.
struct FrameRun {
    Name target{};
    std::vector<Time> ends{};
    std::vector<Name> textures{};

    Name textureAt(Time time) const {
        return textures[static_cast<std::size_t>(std::upper_bound(ends.begin(), ends.end() - 1, time) - ends.begin())];
    }
};

/// An activation track.
struct Activation {
    Name target{};
    const ActivationTrack* track = nullptr;

    bool activeAt(Time time) const {
        return std::ranges::any_of(track->ranges,
                                   [&](const TimelineRange& range) { return range.start <= time && time < range.end; });
    }
};

/// A timeline sorted by what has to be done, with its names looked up. It points into its own `source`.
template <class = void> struct BasicCompiledTimeline final : Asset {

    explicit BasicCompiledTimeline(TimelineDef timeline) : source{std::move(timeline)} {}

    const TimelineDef source;

    std::vector<PropertyWrite> writes;
    SegmentTable table; ///< Of the `writes`. It is empty if the timeline has other tracks that write.
    std::vector<FrameRun> frameRuns;
    std::vector<Activation> activations;
    std::vector<ClipSchedule> schedules;
    std::vector<TimelineEvent> events;
    CueList cues;                     ///< Of the `events`.
    std::vector<std::int64_t> pauses; ///< The times of the markers that pause, in order.
};
using CompiledTimeline = BasicCompiledTimeline<>;

/// Fills in a `CompiledTimeline` from its valid source.
template <class = void> class TimelineCompiler {
public:
    TimelineCompiler(CompiledTimeline& out, const PropertyList& properties) : out_{out}, properties_{properties} {}

    std::vector<std::string_view> texts; ///< Of the names in the timeline.

    Result<void> run() {
        out_.note(out_.source.duration, out_.source.wrapMode);
        check_.each("tracks", out_.source.tracks, [this](const TimelineTrack& any) {
            out_.note(any.index());
            std::visit([this](const auto& track) { this->add(track); }, any);
        });
        if (!check_.faults.empty()) return check_.result();

        for (auto& [key, items] : bookings_) {
            if (!key.second) { // a clip lasts until a later one starts
                std::ranges::stable_sort(items, {}, [](const ClipBooking& each) { return each.span.start; });
            }
            out_.schedules.push_back(
                {key.first, key.second, flattenBookings(items),
                 std::ranges::any_of(items, [](const ClipBooking& each) { return each.span.locked(); })});
        }
        for (const TimelineEvent& event : out_.events) out_.cues.add({event.time.units(), &event});
        out_.cues.sort();
        std::ranges::sort(out_.pauses);
        if (out_.schedules.empty() && out_.frameRuns.empty() && out_.activations.empty())
            out_.table.build(out_.writes, out_.cues.all(), out_.source.duration.units(), properties_);

        return {};
    }

private:
    Name named(const std::string& text) {
        texts.emplace_back(text);
        out_.note(AssetPath{text});
        return text;
    }

    Name targetOf(const std::string& childPath) {
        out_.note(childPath);
        return named(childPath);
    }

    void add(const PropertyTrack& track) {
        const Name target = targetOf(track.childPath);
        PropertyWrite quaternion{target};
        for (const PropertyChannel& channel : track.channels) {
            if (channel.keyframes.empty()) continue;
            const std::string path =
                track.component.empty() ? channel.property : track.component + '.' + channel.property;
            out_.note(path);
            for (const Keyframe& key : channel.keyframes)
                out_.note(key.time, key.value, key.inTangent, key.outTangent, key.interpolation, key.easing);

            if (const auto property = properties_.find(path)) {
                out_.writes.push_back({target, *property, 1, &channel});
            } else if (path == radiansProperty) {
                out_.writes.push_back({target, rotation(), degreesPerRadian, &channel});
            } else if (const std::size_t part = quaternionPart(path); part < quaternion.parts.size()) {
                quaternion.parts[part] = &channel;
            } else if (path != "Transform.scale.z") { // 3D editors key it; it means nothing here
                check_.unknown("unknown property", path, properties_.names());
            }
        }
        quaternion.property = rotation();
        if (quaternion.parts != PropertyWrite{}.parts) out_.writes.push_back(quaternion);
    }

    PropertyIndex rotation() const { return properties_.find(degreesProperty).value_or(0); }

    void add(const SpriteAnimTrack& track) {
        if (track.clip.empty()) return;
        out_.note(track.startTime, track.locked, track.speed, track.loop);
        const Name target = targetOf(track.childPath);
        bookings_[{target, false}].push_back({{track.startTime, named(track.clip), &track}, 2 * longestTimeline});
    }

    void add(const SpineTrack& track) {
        const Name target = targetOf(track.childPath);
        for (const TimelineSpineClip& clip : track.clips) {
            out_.note(clip.start, clip.duration, clip.animation, clip.loop, clip.speed);
            bookings_[{target, true}].push_back({{clip.start, {}, nullptr, &clip}, clip.start + clip.duration});
        }
    }

    void add(const AnimFramesTrack& track) {
        if (track.frames.empty()) return;
        FrameRun run{targetOf(track.childPath)};
        Time end;
        for (const TimelineFrame& frame : track.frames) {
            out_.note(frame.duration);
            run.ends.push_back(end += frame.duration);
            run.textures.push_back(named(frame.texture));
        }
        out_.frameRuns.push_back(std::move(run));
    }

    void add(const ActivationTrack& track) {
        for (const TimelineRange& range : track.ranges) out_.note(range.start, range.end);
        out_.activations.push_back({targetOf(track.childPath), &track});
    }

    void add(const MarkerTrack& track) {
        for (const TimelineMarker& marker : track.markers) {
            out_.note(marker.pauses);
            cue(track, {TimelineEventKind::Marker, marker.time, marker.name});
            if (marker.pauses && marker.time >= Time{} && marker.time <= out_.source.duration)
                out_.pauses.push_back(marker.time.units());
        }
    }

    void add(const CustomEventTrack& track) {
        for (const TimelineCustomEvent& event : track.events)
            cue(track, {TimelineEventKind::Custom, event.time, event.name, event.payload});
    }

    void add(const AudioTrack& track) {
        for (const TimelineSound& sound : track.events)
            cue(track, {TimelineEventKind::Audio, sound.time, sound.clip, {}, sound.volume});
    }

    void add(const UnknownTrack& /*track*/) {}

    void cue(const auto& track, TimelineEvent event) {
        out_.note(event.time, event.name, event.payload, event.volume, track.name, track.childPath);
        event.track = track.name;
        event.childPath = track.childPath;
        out_.events.push_back(std::move(event));
    }

    CompiledTimeline& out_;
    const PropertyList& properties_;
    std::map<std::pair<Name, bool>, std::vector<ClipBooking>> bookings_; ///< By target, and whether for Spine.
    AssetCheck check_;
};

} // namespace kineo::detail
