// A timeline as plain data. Nothing here needs a registry.
//
// A track acts on the entity that its `childPath` is bound to, or on the player's own if that is empty. Its `name` is
// for people. Each `extra` is the text of a JSON object with the keys of a file that Kineo does not know, kept for the
// next save.
#pragma once

#include <kineo/core/name.hpp>
#include <kineo/timeline/channel.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace kineo {

/// Writes the properties named "component.property" in the property table. On a `Transform`, `rotation.angle` (radians)
/// and the quaternion parts `rotation.x`, `.y`, `.z` and `.w` also set the rotation.
struct PropertyTrack {
    std::string name{}, childPath{};
    std::string component{};
    std::vector<PropertyChannel> channels{}; ///< One with no keys writes nothing.
    std::string extra{};

    bool operator==(const PropertyTrack&) const = default;
};

/// Borrows the entity, and starts a clip from its beginning: on its skeleton, or else on its `SpriteAnimator`, which is
/// added if missing. Unless it is `locked`, the clip then runs by itself.
struct SpriteAnimTrack {
    std::string name{}, childPath{};
    std::string clip{}; ///< Empty: the track does nothing.
    Time startTime{};
    std::string extra{};
    bool locked = false; ///< The clip shows the frame for the timeline's own time, so pauses and seeks reach it.
    std::optional<float> speed{}; ///< Of this clip. None: 1.
    std::optional<bool> loop{};   ///< As in `PlayOptions`. None: the clip's own.

    bool operator==(const SpriteAnimTrack&) const = default;
};

struct TimelineFrame {
    std::string texture{}; ///< Shown whole.
    Time duration = Time::frames(1, 12);
    std::string extra{};

    bool operator==(const TimelineFrame&) const = default;
};

/// Shows textures end to end from time 0. The last one holds.
struct AnimFramesTrack {
    std::string name{}, childPath{};
    std::vector<TimelineFrame> frames{};
    std::string extra{};

    bool operator==(const AnimFramesTrack&) const = default;
};

/// Covers [start, end).
struct TimelineRange {
    Time start{}, end{};
    std::string extra{};

    bool operator==(const TimelineRange&) const = default;
};

/// Shows the entity's sprite and enables its camera inside the ranges, and turns them off outside.
struct ActivationTrack {
    std::string name{}, childPath{};
    std::vector<TimelineRange> ranges{};
    std::string extra{};

    bool operator==(const ActivationTrack&) const = default;
};

struct TimelineSpineClip {
    Time start{}, duration{};
    std::string animation{};
    bool loop = false;
    float speed = 1;
    std::string extra{};

    bool operator==(const TimelineSpineClip&) const = default;
};

/// Has the Spine driver play the last listed clip that covers the time, and stop in a gap.
struct SpineTrack {
    std::string name{}, childPath{};
    std::vector<TimelineSpineClip> clips{};
    Time blendIn{}; ///< Only kept for the file: mixing is up to Spine's own `AnimationStateData`.
    std::string extra{};

    bool operator==(const SpineTrack&) const = default;
};

struct TimelineMarker {
    Time time{};
    std::string name{};
    std::string extra{};
    bool pauses = false; ///< Playback stops exactly here, until the game plays on. Seeks and skips pass it.

    bool operator==(const TimelineMarker&) const = default;
};

struct MarkerTrack {
    std::string name{}, childPath{};
    std::vector<TimelineMarker> markers{};
    std::string extra{};

    bool operator==(const MarkerTrack&) const = default;
};

struct TimelineCustomEvent {
    Time time{};
    std::string name{};
    std::string payload{}; ///< The game's own. From a file: the value as JSON, or empty if there is none.
    std::string extra{};

    bool operator==(const TimelineCustomEvent&) const = default;
};

struct CustomEventTrack {
    std::string name{}, childPath{};
    std::vector<TimelineCustomEvent> events{};
    std::string extra{};

    bool operator==(const CustomEventTrack&) const = default;
};

struct TimelineSound {
    Time time{};
    std::string clip{};
    float volume = 1;
    std::string extra{};

    bool operator==(const TimelineSound&) const = default;
};

/// Kineo plays no sound: each cue reaches the game as a `TimelineEvent`.
struct AudioTrack {
    std::string name{}, childPath{};
    std::vector<TimelineSound> events{};
    std::string extra{};

    bool operator==(const AudioTrack&) const = default;
};

/// A track of a file whose type Kineo does not know. It does nothing, and is kept for the next save.
struct UnknownTrack {
    std::string type{};
    std::string extra{};

    bool operator==(const UnknownTrack&) const = default;
};

using TimelineTrack = std::variant<PropertyTrack, SpriteAnimTrack, AnimFramesTrack, ActivationTrack, SpineTrack,
                                   MarkerTrack, CustomEventTrack, AudioTrack, UnknownTrack>;

namespace detail {
inline constexpr Time longestTimeline{86'400.0};
}

/// Tracks over a span of time. `registerTimeline` copies it.
struct TimelineDef {
    Time duration{};                     ///< From 0 to 24 hours. What lies outside it is never reached.
    WrapMode wrapMode = WrapMode::Once;  ///< Unless the `TimelinePlayer` has its own.
    std::vector<TimelineTrack> tracks{}; ///< Where two write the same thing, the later wins.
    std::string extra{};

    bool operator==(const TimelineDef&) const = default;
};

enum class TimelineEventKind : std::uint8_t { Marker, Custom, Audio };

/// A marker, a custom event or an audio cue that playback has reached.
struct TimelineEvent {
    TimelineEventKind kind = TimelineEventKind::Marker;
    Time time{};
    std::string name{};      ///< For audio, the clip.
    std::string payload{};   ///< Of a custom event.
    float volume = 1;        ///< Of audio.
    std::string track{};     ///< The name of its track.
    std::string childPath{}; ///< Of its track.

    bool operator==(const TimelineEvent&) const = default;
};

/// A cue that a player has reached, or its finish, for games that poll.
template <class Id> struct TimelineNotice {
    Id entity{};
    Name timeline{};
    const TimelineEvent* event = nullptr; ///< Null: the player has finished. Valid until the next update or restore.
};

} // namespace kineo
