#pragma once

#include <kineo/core/fields.hpp>
#include <kineo/scene/properties.hpp>
#include <kineo/timeline/detail/clip_schedule.hpp>
#include <kineo/timeline/detail/segment_table.hpp>
#include <kineo/timeline/rotation.hpp>
#include <kineo/timeline/validate.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

/// A frame track.
template <class = void> struct BasicFrameRun {
    Name target{};
    std::vector<Time> ends{};
    std::vector<Name> textures{};

    Name textureAt(Time time) const {
        return textures[static_cast<std::size_t>(std::upper_bound(ends.begin(), ends.end() - 1, time) - ends.begin())];
    }
};
using FrameRun = BasicFrameRun<>;

/// An activation track.
template <class = void> struct BasicActivation {
    Name target{};
    const ActivationTrack* track = nullptr;

    bool activeAt(Time time) const {
        return std::any_of(track->ranges.begin(), track->ranges.end(),
                           [&](const TimelineRange& range) { return range.start <= time && time < range.end; });
    }
};
using Activation = BasicActivation<>;

/// A timeline sorted by what has to be done, with its names looked up. It points into its own `source`.
template <class = void> struct BasicCompiledTimeline {
    static constexpr const char* kind = "timeline";

    explicit BasicCompiledTimeline(TimelineDef timeline) : source{std::move(timeline)} {}
    BasicCompiledTimeline(const BasicCompiledTimeline&) = delete;
    BasicCompiledTimeline& operator=(const BasicCompiledTimeline&) = delete;

    const TimelineDef source;
    std::uint64_t digest = 0;
    std::vector<PropertyWrite> writes;
    SegmentTable table; ///< Of the `writes`. It is empty if the timeline has other tracks that write.
    std::vector<FrameRun> frameRuns;
    std::vector<Activation> activations;
    std::vector<ClipSchedule> schedules;
    std::vector<TimelineEvent> cues;     ///< By time, and then as listed.
    std::vector<Time> pauses;            ///< Of the markers that pause, in order.
    std::vector<std::string_view> texts; ///< Of the names above.

    /// Shows `fire` the cues that a leg reaches, in order.
    template <class Fire> void eachCue(const TimelineLeg& leg, Fire fire) const {
        const auto firstFrom = [&](Time time) {
            return std::partition_point(cues.begin(), cues.end(), [&](const auto& cue) { return cue.time < time; });
        };
        const Time skipped = Time::fromUnits(leg.opens ? 0 : 1);
        if (leg.from <= leg.to) {
            for (auto cue = firstFrom(leg.from + skipped); cue != cues.end() && cue->time <= leg.to; ++cue) fire(*cue);
            return;
        }
        // Backward, the cues of one instant still keep their order.
        const auto lowest = firstFrom(leg.to);
        for (auto end = firstFrom(leg.from - skipped + Time::fromUnits(1)); end > lowest;) {
            const auto first = firstFrom(end[-1].time);
            std::for_each(first, std::exchange(end, first), fire);
        }
    }
};
using CompiledTimeline = BasicCompiledTimeline<>;

/// Fills in a `CompiledTimeline` from its valid source.
template <class Table> class TimelineCompiler {
public:
    TimelineCompiler(CompiledTimeline& out, Table& properties) : out_{out}, properties_{properties} {}

    Result<void> run() {
        note(out_.source.duration, out_.source.wrapMode);
        check_.each("tracks", out_.source.tracks, [this](const TimelineTrack& any) {
            note(any.index());
            std::visit([this](const auto& track) { this->add(track); }, any);
        });
        if (!check_.faults.empty()) return check_.result();

        for (auto& [key, items] : bookings_) {
            if (!key.second) { // a clip lasts until a later one starts
                std::stable_sort(items.begin(), items.end(), [](const ClipBooking& a, const ClipBooking& b) {
                    return a.span.start < b.span.start;
                });
            }
            out_.schedules.push_back(
                {key.first, key.second, flattenBookings(items),
                 std::any_of(items.begin(), items.end(), [](const ClipBooking& each) { return each.span.locked(); })});
        }
        std::stable_sort(out_.cues.begin(), out_.cues.end(),
                         [](const TimelineEvent& a, const TimelineEvent& b) { return a.time < b.time; });
        std::sort(out_.pauses.begin(), out_.pauses.end());
        if (out_.schedules.empty() && out_.frameRuns.empty() && out_.activations.empty())
            out_.table.build(out_.writes, out_.cues, out_.source.duration, PropertyTableAccess::list(properties_));
        out_.digest = hasher_.result();
        return {};
    }

private:
    /// Adds to the digest.
    template <class... Values> void note(const Values&... values) { hasher_.add(hashOf(values...)); }

    Name named(const std::string& text) {
        out_.texts.emplace_back(text);
        note(AssetPath{text});
        return text;
    }

    Name targetOf(const std::string& childPath) {
        note(childPath);
        return named(childPath);
    }

    void add(const PropertyTrack& track) {
        const Name target = targetOf(track.childPath);
        PropertyWrite quaternion{target};
        for (const PropertyChannel& channel : track.channels) {
            if (channel.keyframes.empty()) continue;
            const std::string path =
                track.component.empty() ? channel.property : track.component + '.' + channel.property;
            note(path);
            for (const Keyframe& key : channel.keyframes)
                note(key.time, key.value, key.inTangent, key.outTangent, key.interpolation, key.easing);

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
        note(track.startTime, track.locked, track.speed, track.loop);
        const Name target = targetOf(track.childPath);
        bookings_[{target, false}].push_back({{track.startTime, named(track.clip), &track}, 2 * longestTimeline});
    }

    void add(const SpineTrack& track) {
        const Name target = targetOf(track.childPath);
        for (const TimelineSpineClip& clip : track.clips) {
            note(clip.start, clip.duration, clip.animation, clip.loop, clip.speed);
            bookings_[{target, true}].push_back({{clip.start, {}, nullptr, &clip}, clip.start + clip.duration});
        }
    }

    void add(const AnimFramesTrack& track) {
        if (track.frames.empty()) return;
        FrameRun run{targetOf(track.childPath)};
        Time end;
        for (const TimelineFrame& frame : track.frames) {
            note(frame.duration);
            run.ends.push_back(end += frame.duration);
            run.textures.push_back(named(frame.texture));
        }
        out_.frameRuns.push_back(std::move(run));
    }

    void add(const ActivationTrack& track) {
        for (const TimelineRange& range : track.ranges) note(range.start, range.end);
        out_.activations.push_back({targetOf(track.childPath), &track});
    }

    void add(const MarkerTrack& track) {
        for (const TimelineMarker& marker : track.markers) {
            note(marker.pauses);
            cue(track, {TimelineEventKind::Marker, marker.time, marker.name});
            if (marker.pauses && marker.time >= Time{} && marker.time <= out_.source.duration)
                out_.pauses.push_back(marker.time);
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

    template <class Track> void cue(const Track& track, TimelineEvent event) {
        note(event.time, event.name, event.payload, event.volume, track.name, track.childPath);
        event.track = track.name;
        event.childPath = track.childPath;
        out_.cues.push_back(std::move(event));
    }

    CompiledTimeline& out_;
    Table& properties_;
    std::map<std::pair<Name, bool>, std::vector<ClipBooking>> bookings_; ///< By target, and whether for Spine.
    AssetCheck check_;
    Hasher hasher_;
};

} // namespace kineo::detail
