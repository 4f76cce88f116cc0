// The members of an .estimeline file, and the calls that read and write one.
#pragma once

#include <kineo/io/detail/documents/document.hpp>
#include <kineo/io/timeline_file.hpp>
#include <kineo/tween/detail/easing_names.hpp>

#include <array>
#include <cmath>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kineo::io {
namespace detail {

template <> inline constexpr std::string_view wordsOf<InterpType> = "hermite linear step easeIn easeOut easeInOut";

/// In the order of `TimelineTrack`.
inline constexpr std::string_view trackTypes =
    "property spriteAnim animFrames activation spine marker customEvent audio";

/// The name of a curve, or the four numbers of a cubic bézier.
inline void carry(Port port, Easing& easing) {
    if (easing.function()) return port.json.fail("a keyframe's easing is a function, which a file cannot hold");
    std::optional<CubicBezier> curve = easing.bezier();
    if (port.out ? !curve : port.json.isText()) {
        std::string name{easing.valid() ? easingName(easing.type()) : ""};
        carry(port, name);
        const auto type = easingNamed(name);
        type ? void(easing = *type) : port.json.fail("the easing is not valid");
    } else {
        if (!curve) curve.emplace();
        carryNumbers(port, curve->x1, curve->y1, curve->x2, curve->y2);
        if (!(easing = *curve).valid()) port.json.fail("the easing is not valid");
    }
}

inline void describe(Members& members, Keyframe& key) {
    // Version 1.0 spelt a step as a huge tangent.
    const bool step = members.version == "1.0" && members.json["interpolation"].spelling().empty() &&
                      std::fabs(members.json["outTangent"].numberOr(0)) >= 1e5;
    members.need("time", key.time);
    members.need("value", key.value);
    members.always("inTangent", key.inTangent);
    if (step) {
        key.interpolation = InterpType::Step;
    } else {
        members.always("outTangent", key.outTangent);
        members.lenient("interpolation", key.interpolation);
    }
    members.later("easing", key.easing);
}

inline bool isBefore12(const Members& members) {
    return members.version == "1.0" || members.version == "1.1";
}

inline void describe(Members& members, PropertyChannel& channel) {
    members.need("property", channel.property);
    if (isBefore12(members) && channel.property == "rotation.z") channel.property = "rotation.angle";
    members.always("keyframes", channel.keyframes);
}

inline void describe(Members& members, TimelineFrame& frame) {
    members.always("texture", frame.texture);
    members.unless("duration", frame.duration, TimelineFrame{}.duration);
}

inline void describe(Members& members, TimelineRange& range) {
    members.need("start", range.start);
    members.need("end", range.end);
}

inline void describe(Members& members, TimelineSpineClip& clip) {
    members.need("start", clip.start);
    members.need("duration", clip.duration);
    members.need("animation", clip.animation);
    members.always("loop", clip.loop);
    members.always("speed", clip.speed);
}

inline void describe(Members& members, TimelineMarker& marker) {
    members.need("time", marker.time);
    members.always("name", marker.name);
    members.later("pauses", marker.pauses);
}

inline void describe(Members& members, TimelineCustomEvent& event) {
    members.always("time", event.time);
    members.always("name", event.name);
    members.raw("payload", event.payload);
}

inline void describe(Members& members, TimelineSound& sound) {
    members.need("time", sound.time);
    members.always("clip", sound.clip);
    members.always("volume", sound.volume);
}

// These list what each track has beside its type, its name and its path.

inline void describe(Members& members, PropertyTrack& track) {
    members.always("component", track.component);
    members.always("channels", track.channels);
}

inline void describe(Members& members, SpriteAnimTrack& track) {
    members.always("clip", track.clip);
    members.always("startTime", track.startTime);
    members.later("locked", track.locked);
    members.later("speed", track.speed);
    members.later("loop", track.loop);
}

inline void describe(Members& members, SpineTrack& track) {
    members.always("clips", track.clips);
    members.always("blendIn", track.blendIn);
}

inline void describe(Members& members, AnimFramesTrack& track) {
    members.always("animFrames", track.frames);
}
inline void describe(Members& members, ActivationTrack& track) {
    members.always("ranges", track.ranges);
}
inline void describe(Members& members, MarkerTrack& track) {
    members.always("markers", track.markers);
}
inline void describe(Members& members, CustomEventTrack& track) {
    members.always("events", track.events);
}
inline void describe(Members& members, AudioTrack& track) {
    members.always("events", track.events);
}

template <class... Tracks> void carry(Port port, std::variant<Tracks...>& any) {
    std::string type{port.out ? wordAt(trackTypes, any.index()) : port.json.object()["type"].textView()};
    if (!port.out)
        any = std::array{TimelineTrack{Tracks{}}...}[placeOfWord(trackTypes, type).value_or(sizeof...(Tracks) - 1)];
    std::visit(
        [&](auto& track) {
            carryObject(port, track.extra, [&](Members& members) {
                if constexpr (requires { track.type; }) {
                    members.need("type", track.type);
                } else {
                    members.need("type", type);
                    members.always("name", track.name);
                    members.always("childPath", track.childPath);
                    describe(members, track);
                }
            });
        },
        any);
}

inline void describe(Members& members, TimelineDef& timeline) {
    members.stamp("version", "1.2", isBefore12(members));
    members.stamp("type", "timeline");
    members.always("duration", timeline.duration);
    members.lenient("wrapMode", timeline.wrapMode);
    members.always("tracks", timeline.tracks);
    members.json.faults().check(validateTimeline(timeline));
}

} // namespace detail

KINEO_DETAIL_API Result<TimelineDef> parseTimeline(std::string_view bytes, const std::filesystem::path& path) {
    return detail::parseDocument<TimelineDef>(bytes, path);
}

KINEO_DETAIL_API Result<TimelineDef> loadTimeline(const std::filesystem::path& path) {
    return detail::loadDocument<TimelineDef>(path);
}

KINEO_DETAIL_API Result<std::string> serializeTimeline(const TimelineDef& timeline) {
    return detail::serializeDocument(timeline, "timeline");
}

KINEO_DETAIL_API Result<void> saveTimeline(const std::filesystem::path& path, const TimelineDef& timeline) {
    return detail::saveDocument(path, serializeTimeline(timeline));
}

KINEO_DETAIL_API std::vector<std::string> timelineWarnings(const TimelineDef& timeline, const std::string& file) {
    detail::Faults faults{file};
    for (const TimelineTrack& any : timeline.tracks) {
        if (const auto* unknown = std::get_if<UnknownTrack>(&any))
            faults.warn({"a track of the unknown type ", detail::shown(unknown->type), " does nothing"});
        const auto* track = std::get_if<PropertyTrack>(&any);
        if (!track) continue;
        for (const PropertyChannel& channel : track->channels) {
            for (const Keyframe& key : channel.keyframes) {
                if (key.extra.find(R"("easing":)") == key.extra.npos) continue;
                faults.warn({"channel ", detail::shown(channel.property),
                             " has an easing that is neither the name of a curve nor a valid bézier, in ", key.extra});
                break;
            }
        }
    }
    return faults.warnings;
}

} // namespace kineo::io
