// Reads and writes the JSON of an .estimeline file.
#pragma once

#include <kineo/io/detail/documents/document.hpp>
#include <kineo/timeline/validate.hpp>
#include <kineo/tween/detail/easing_names.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kineo::io::detail {

inline constexpr std::array timelineCountLimits{
    CountLimit{"tracks", limits::parts},    CountLimit{"channels", limits::parts},
    CountLimit{"keyframes", limits::items}, CountLimit{"animFrames", limits::items},
    CountLimit{"ranges", limits::items},    CountLimit{"clips", limits::items},
    CountLimit{"markers", limits::items},   CountLimit{"events", limits::items}};

/// In the order of `InterpType`, `WrapMode` and `TimelineTrack`.
inline constexpr std::array<std::string_view, 6> interpNames{"hermite", "linear",  "step",
                                                             "easeIn",  "easeOut", "easeInOut"};
inline constexpr std::array<std::string_view, 3> wrapNames{"once", "loop", "pingPong"};
inline constexpr std::array<std::string_view, 8> trackNames{"property", "spriteAnim", "animFrames",  "activation",
                                                            "spine",    "marker",     "customEvent", "audio"};

/// The place of a word among `names`. The format takes any other word for the first, so that one is left to `extra`.
template <class Enum, class Names> Enum readLenient(Json member, const Names& names) {
    const auto found = std::find(names.begin(), names.end(), member.textOr());
    if (found == names.end()) member.keep();
    return found == names.end() ? Enum{} : static_cast<Enum>(found - names.begin());
}

template <class Enum, class Names>
void writeLenient(JsonWriter& out, std::string_view key, Enum value, const Names& names) {
    const std::string kept = out.take(key);
    if (value == Enum{} && !kept.empty()) return out.key(key).writeJson(kept);
    out.member(key, names[static_cast<std::size_t>(value) % names.size()]);
}

/// The name of a curve, or the four numbers of a cubic bézier. Anything else is left to `extra`, as an unknown
/// interpolation is.
inline std::optional<Easing> readEasing(Json key) {
    const Json easing = key["easing"];
    if (easing.kind() == JsonKind::String) {
        if (const std::optional<EasingType> type = kineo::detail::easingNamed(easing.text())) return Easing{*type};
    } else if (const std::vector<Json> points = laterNumbers(key, "easing", 4).items(); !points.empty()) {
        const Easing curve{CubicBezier{points[0].real(), points[1].real(), points[2].real(), points[3].real()}};
        if (curve.valid()) return curve;
    }
    easing.keep();
    return std::nullopt;
}

inline void writeEasing(JsonWriter& out, const Easing& easing) {
    if (easing.function()) return out.fail("a keyframe's easing is a function, which a file cannot hold");
    if (!easing.valid()) return out.fail("a keyframe's easing is not valid");
    const std::optional<CubicBezier> curve = easing.bezier();
    if (!curve) return out.member("easing", kineo::detail::easingName(easing.type()));
    out.key("easing").array(std::array{curve->x1, curve->y1, curve->x2, curve->y2},
                            [](JsonWriter& to, float number) { to.write(number); });
}

/// Reads the tracks of one version of the format.
struct TrackReader {
    bool stepsAreTangents = false; ///< 1.0 spelt a step as a huge tangent.
    bool angleIsZ = false;         ///< Before 1.2, `rotation.z` was an angle.

    Keyframe keyframe(Json key) const {
        const bool step = stepsAreTangents && key["interpolation"].textOr().empty() &&
                          std::fabs(key["outTangent"].numberOr(0)) >= 1e5;
        const std::optional<Easing> easing = readEasing(key);
        return {key["time"].number(),
                key["value"].real(),
                key["inTangent"].realOr(0),
                step ? 0 : key["outTangent"].realOr(0),
                step ? InterpType::Step : readLenient<InterpType>(key["interpolation"], interpNames),
                key.extra(),
                easing};
    }

    PropertyChannel channel(Json json) const {
        const std::string property = json["property"].text();
        return {angleIsZ && property == "rotation.z" ? "rotation.angle" : property,
                json["keyframes"].list([&](Json key) { return keyframe(key); }), json.extra()};
    }

    static TimelineFrame frame(Json json) {
        return {json["texture"].textOr(), json["duration"].numberOr(TimelineFrame{}.duration.seconds()), json.extra()};
    }

    static TimelineRange range(Json json) { return {json["start"].number(), json["end"].number(), json.extra()}; }

    static TimelineSpineClip spineClip(Json json) {
        return {json["start"].number(),        json["duration"].number(), json["animation"].text(),
                json["loop"].booleanOr(false), json["speed"].realOr(1),   json.extra()};
    }

    static TimelineMarker marker(Json json) {
        const bool pauses = laterFlag(json, "pauses");
        return {json["time"].number(), json["name"].textOr(), json.extra(), pauses};
    }

    static SpriteAnimTrack clipTrack(Json json, const std::string& name, const std::string& path) {
        SpriteAnimTrack track{name, path, json["clip"].textOr(), json["startTime"].numberOr(0)};
        track.locked = laterFlag(json, "locked");
        if (const Json speed = laterMember(json, "speed", JsonKind::Number)) track.speed = speed.real();
        if (const Json loop = laterMember(json, "loop", JsonKind::Boolean)) track.loop = loop.boolean();
        track.extra = json.extra();
        return track;
    }

    static TimelineCustomEvent customEvent(Json json) {
        return {json["time"].numberOr(0), json["name"].textOr(), json["payload"].json(), json.extra()};
    }

    static TimelineSound sound(Json json) {
        return {json["time"].number(), json["clip"].textOr(), json["volume"].realOr(1), json.extra()};
    }

    TimelineTrack operator()(Json json) const {
        const std::string type = json["type"].text();
        if (std::find(trackNames.begin(), trackNames.end(), type) == trackNames.end())
            return UnknownTrack{type, json.extra()};
        const std::string name = json["name"].textOr(), path = json["childPath"].textOr();
        if (type == "property") {
            return PropertyTrack{name, path, json["component"].textOr(),
                                 json["channels"].list([&](Json each) { return channel(each); }), json.extra()};
        }
        if (type == "spriteAnim") return clipTrack(json, name, path);
        if (type == "animFrames") return AnimFramesTrack{name, path, json["animFrames"].list(frame), json.extra()};
        if (type == "activation") return ActivationTrack{name, path, json["ranges"].list(range), json.extra()};
        if (type == "spine")
            return SpineTrack{name, path, json["clips"].list(spineClip), json["blendIn"].numberOr(0), json.extra()};
        if (type == "marker") return MarkerTrack{name, path, json["markers"].list(marker), json.extra()};
        if (type == "customEvent") return CustomEventTrack{name, path, json["events"].list(customEvent), json.extra()};
        return AudioTrack{name, path, json["events"].list(sound), json.extra()};
    }
};

inline TimelineDef readTimeline(Json root) {
    refuseNewerVersion(root, 1);
    const Json stated = root["version"], type = root["type"];
    const std::string version = stated.kind() == JsonKind::Number ? stated.json() : stated.textOr("1.0");
    const TrackReader reader{version == "1.0", version == "1.0" || version == "1.1"};
    if (!reader.angleIsZ && version != "1.2") stated.keep();
    if (type.json() != "\"timeline\"") type.keep();

    TimelineDef timeline{root["duration"].numberOr(0), readLenient<WrapMode>(root["wrapMode"], wrapNames),
                         root["tracks"].list(reader), root.extra()};
    if (const Result<void> valid = validateTimeline(timeline); !valid) root.fail(valid.error().message);
    return timeline;
}

/// Writes the members that each kind of object has of its own.
struct TrackWriter {
    JsonWriter& out;

    template <class Item> void list(std::string_view key, const std::vector<Item>& items) const {
        out.key(key).array(items,
                           [&](JsonWriter&, const Item& item) { out.object(item.extra, [&] { members(item); }); });
    }

    void members(const Keyframe& key) const {
        out.member("time", key.time);
        out.member("value", key.value);
        out.member("inTangent", key.inTangent);
        out.member("outTangent", key.outTangent);
        writeLenient(out, "interpolation", key.interpolation, interpNames);
        if (key.easing) writeEasing(out, *key.easing);
    }

    void members(const PropertyChannel& channel) const {
        out.member("property", channel.property);
        list("keyframes", channel.keyframes);
    }

    void members(const TimelineFrame& frame) const {
        out.member("texture", frame.texture);
        out.member("duration", frame.duration, TimelineFrame{}.duration);
    }

    void members(const TimelineRange& range) const {
        out.member("start", range.start);
        out.member("end", range.end);
    }

    void members(const TimelineSpineClip& clip) const {
        out.member("start", clip.start);
        out.member("duration", clip.duration);
        out.member("animation", clip.animation);
        out.member("loop", clip.loop);
        out.member("speed", clip.speed);
    }

    void members(const TimelineMarker& marker) const {
        out.member("time", marker.time);
        out.member("name", marker.name);
        out.member("pauses", marker.pauses, false);
    }

    void members(const TimelineCustomEvent& event) const {
        members(TimelineMarker{event.time, event.name});
        if (!event.payload.empty()) out.key("payload").writeJson(event.payload);
    }

    void members(const TimelineSound& sound) const {
        out.member("time", sound.time);
        out.member("clip", sound.clip);
        out.member("volume", sound.volume);
    }

    void members(const PropertyTrack& track) const {
        out.member("component", track.component);
        list("channels", track.channels);
    }

    void members(const SpriteAnimTrack& track) const {
        out.member("clip", track.clip);
        out.member("startTime", track.startTime);
        out.member("locked", track.locked, false);
        if (track.speed && !std::isfinite(*track.speed)) out.fail("a clip track's speed is NaN or infinite");
        if (track.speed) out.member("speed", *track.speed);
        if (track.loop) out.member("loop", *track.loop);
    }

    void members(const SpineTrack& track) const {
        list("clips", track.clips);
        out.member("blendIn", track.blendIn);
    }

    void members(const AnimFramesTrack& track) const { list("animFrames", track.frames); }
    void members(const ActivationTrack& track) const { list("ranges", track.ranges); }
    void members(const MarkerTrack& track) const { list("markers", track.markers); }
    void members(const CustomEventTrack& track) const { list("events", track.events); }
    void members(const AudioTrack& track) const { list("events", track.events); }

    void track(const UnknownTrack& unknown, std::size_t /*kind*/) const {
        out.object(unknown.extra, [&] { out.member("type", unknown.type); });
    }

    template <class Track> void track(const Track& known, std::size_t kind) const {
        out.object(known.extra, [&] {
            out.member("type", trackNames[kind]);
            out.member("name", known.name);
            out.member("childPath", known.childPath);
            members(known);
        });
    }
};

inline Result<std::string> writeTimeline(const TimelineDef& timeline, const std::string& file) {
    JsonWriter out;
    const auto keptOr = [&](std::string_view key, const char* usual) {
        const std::string kept = out.take(key);
        kept.empty() ? out.member(key, usual) : out.key(key).writeJson(kept);
    };
    out.object(timeline.extra, [&] {
        keptOr("version", "1.2");
        keptOr("type", "timeline");
        out.member("duration", timeline.duration);
        writeLenient(out, "wrapMode", timeline.wrapMode, wrapNames);
        out.key("tracks").array(timeline.tracks, [&](JsonWriter&, const TimelineTrack& any) {
            std::visit([&](const auto& track) { TrackWriter{out}.track(track, any.index()); }, any);
        });
    });
    return out.finish(file, readTimeline, timelineCountLimits);
}

} // namespace kineo::io::detail
