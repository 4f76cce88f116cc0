#include "editor/documents/timeline/key_edits.hpp"

#include "editor/documents/extra.hpp"
#include "editor/documents/lists.hpp"

#include <cmath>
#include <numbers>
#include <sstream>

namespace kineo::editor {
namespace {

constexpr const char* bezierName = "bezier";

std::optional<LaneId> findChannel(const TimelineDef& timeline, const std::string& childPath,
                                  const std::string& property) {
    std::optional<LaneId> found;
    for (LaneId lane; lane.track < count(timeline.tracks); ++lane.track) {
        const auto* track = std::get_if<PropertyTrack>(&at(timeline.tracks, lane.track));
        if (track == nullptr || track->childPath != childPath) continue;
        for (lane.channel = 0; lane.channel < count(track->channels); ++lane.channel) {
            const PropertyChannel& channel = at(track->channels, lane.channel);
            if (propertyOf(*track, channel) == property && (!found || !channel.keyframes.empty())) found = lane;
        }
    }
    return found;
}

/// The values as the actor's channels spell them.
PropertyValues inTrackUnits(const TimelineDef& timeline, const std::string& childPath, const PropertyValues& values) {
    PropertyValues spelled;
    for (const auto& [property, value] : values) {
        const std::optional<LaneId> lane = findProperty(timeline, childPath, property);
        const double radians = value * std::numbers::pi / 180;
        if (!lane || lane == findChannel(timeline, childPath, property)) {
            spelled.push_back({property, value});
        } else if (lane == findChannel(timeline, childPath, property + ".angle")) {
            spelled.push_back({property + ".angle", static_cast<float>(radians)});
        } else {
            for (const char* tilt : {".x", ".y"}) {
                if (findChannel(timeline, childPath, property + tilt)) spelled.push_back({property + tilt, 0});
            }
            spelled.push_back({property + ".z", static_cast<float>(std::sin(radians / 2))});
            spelled.push_back({property + ".w", static_cast<float>(std::cos(radians / 2))});
        }
    }
    return spelled;
}

/// Null for a property that the cast does not hold.
float* restingValue(Actor& actor, const std::string& property) {
    const std::pair<const char*, float*> held[] = {{"Transform.position.x", &actor.place.position.x},
                                                   {"Transform.position.y", &actor.place.position.y},
                                                   {"Transform.scale.x", &actor.place.scale.x},
                                                   {"Transform.scale.y", &actor.place.scale.y},
                                                   {"Transform.rotation", &actor.place.rotation},
                                                   {"Sprite.color.r", &actor.color.r},
                                                   {"Sprite.color.g", &actor.color.g},
                                                   {"Sprite.color.b", &actor.color.b},
                                                   {"Sprite.color.a", &actor.color.a},
                                                   {"Camera.orthoSize", &actor.orthoSize}};
    for (const auto& [name, value] : held) {
        if (property == name) return value;
    }
    return nullptr;
}

/// Null if the property has no keys.
const PropertyChannel* keyedChannel(const TimelineDef& timeline, const std::string& childPath,
                                    const std::string& property) {
    const std::optional<LaneId> lane = findChannel(timeline, childPath, property);
    return lane && !channelAt(timeline, *lane)->keyframes.empty() ? channelAt(timeline, *lane) : nullptr;
}

/// Of two keys at one time, the later is set, since it gives the value from then on.
ItemId putKey(TimelineDef& timeline, const std::string& childPath, Time time, const PropertyValue& value) {
    const LaneId lane = laneForProperty(timeline, childPath, value.property);
    PropertyChannel& channel = at(std::get<PropertyTrack>(at(timeline.tracks, lane.track)).channels, lane.channel);
    std::vector<Keyframe>& keys = channel.keyframes;
    auto after = std::find_if(keys.begin(), keys.end(), [&](const Keyframe& key) { return key.time > time; });
    if (after == keys.begin() || after[-1].time != time) after = keys.insert(after, keyOn(channel, time)) + 1;
    after[-1].value = value.value;
    return {lane, static_cast<int>(after - keys.begin()) - 1};
}

bool nearlyEqual(float a, float b) {
    return std::abs(a - b) <= 1e-6f * std::max<float>(std::abs(a), 1);
}

} // namespace

std::optional<LaneId> findProperty(const TimelineDef& timeline, const std::string& childPath,
                                   const std::string& property) {
    if (property != "Transform.rotation") return findChannel(timeline, childPath, property);
    std::optional<LaneId> last;
    for (const char* form : {"", ".angle", ".x", ".y", ".z", ".w"})
        last = std::max(last, findChannel(timeline, childPath, property + form));
    return last;
}

LaneId laneForProperty(TimelineDef& timeline, const std::string& childPath, const std::string& property) {
    if (const std::optional<LaneId> lane = findChannel(timeline, childPath, property)) return *lane;
    const std::size_t dot = property.find('.');
    const std::string component = dot == std::string::npos ? "" : property.substr(0, dot);
    int index = 0;
    for (; index < count(timeline.tracks); ++index) {
        const auto* track = std::get_if<PropertyTrack>(&at(timeline.tracks, index));
        if (track && track->childPath == childPath && track->component == component) break;
    }
    if (!has(timeline.tracks, index))
        timeline.tracks.emplace_back(PropertyTrack{.childPath = childPath, .component = component});
    std::vector<PropertyChannel>& channels = std::get<PropertyTrack>(at(timeline.tracks, index)).channels;
    channels.push_back({.property = property.substr(dot + 1)});
    return {index, count(channels) - 1};
}

Keyframe keyOn(const PropertyChannel& channel, Time time) {
    const Keyframe* model = channel.keyframes.empty() ? nullptr : &channel.keyframes.front();
    for (const Keyframe& key : channel.keyframes) {
        if (key.time <= time) model = &key;
    }
    if (model && model->time == time) return *model;
    return {.time = time,
            .value = evaluateChannel(channel, time),
            .interpolation = model ? model->interpolation : InterpType::EaseInOut,
            .easing = model ? model->easing : std::nullopt};
}

Result<void> setKeys(TimelineDef& timeline, TimelineSelection& selection, const std::string& childPath, Time time,
                     const PropertyValues& values) {
    selection = {childPath};
    for (const PropertyValue& value : inTrackUnits(timeline, childPath, values)) {
        if (value.property.empty() || value.property.starts_with('.') || value.property.ends_with('.'))
            return Error{"A property is named as in Health.shown."};
        selection.items.insert(putKey(timeline, childPath, time, value));
    }
    return {};
}

Result<void> poseActor(TimelineDef& timeline, TimelineSelection& selection, const std::string& childPath, Time time,
                       const PropertyValues& values, bool autoKey) {
    const Cast cast = castOf(timeline);
    if (!cast.find(childPath)) return Error{"There is no such actor."};
    Actor actor = *cast.find(childPath);
    PropertyValues keys, holds;
    Time heldUntil;
    bool differs = false;
    for (const PropertyValue& wanted : inTrackUnits(timeline, childPath, values)) {
        float* resting = restingValue(actor, wanted.property);
        if (const PropertyChannel* channel = keyedChannel(timeline, childPath, wanted.property)) {
            differs = differs || !nearlyEqual(evaluateChannel(*channel, time), wanted.value);
            for (const Keyframe& key : channel->keyframes) {
                if (key.time < time) heldUntil = std::max<Time>(heldUntil, key.time);
            }
            keys.push_back(wanted);
        } else if (resting && !autoKey) {
            *resting = wanted.value;
        } else if (!resting || !nearlyEqual(*resting, wanted.value)) {
            differs = true;
            if (resting) holds.push_back({wanted.property, *resting});
            // A part of a quaternion that has no channel counts as 0, or as 1 for w.
            if (wanted.property == "Transform.rotation.z") holds.push_back({wanted.property, 0});
            if (wanted.property == "Transform.rotation.w") holds.push_back({wanted.property, 1});
            keys.push_back(wanted);
        }
    }
    if (Result<void> stored = setActor(timeline, actor); !stored || !differs) return stored;
    for (const PropertyValue& hold : holds) putKey(timeline, childPath, heldUntil, hold);
    selection = {childPath};
    for (const PropertyValue& key : keys) putKey(timeline, childPath, time, key);
    return {};
}

std::vector<KeyCurve> keyCurves() {
    std::vector<KeyCurve> curves{{"linear", InterpType::Linear},
                                 {"step", InterpType::Step},
                                 {"easeIn", InterpType::EaseIn},
                                 {"easeOut", InterpType::EaseOut},
                                 {"easeInOut", InterpType::EaseInOut},
                                 {"tangents", InterpType::Hermite},
                                 {bezierName, InterpType::EaseInOut, CubicBezier{0.25f, 0.1f, 0.25f, 1}}};
    std::istringstream names{std::string{enumNames(EasingType{})}};
    int type = 0;
    for (std::string name; names >> name; ++type) {
        // A reader that knows no easings plays the nearest of the format's own.
        const InterpType nearest = name.starts_with("easeInOut") ? InterpType::EaseInOut
                                   : name.starts_with("easeIn")  ? InterpType::EaseIn
                                                                 : InterpType::EaseOut;
        if (name.starts_with("ease")) curves.push_back({name, nearest, static_cast<EasingType>(type)});
    }
    return curves;
}

std::string curveNameOf(const Keyframe& key) {
    if (bezierOf(key)) return bezierName;
    for (const KeyCurve& curve : keyCurves()) {
        if (curve.easing == key.easing && (key.easing || curve.interpolation == key.interpolation)) return curve.name;
    }
    return key.easing == Easing{EasingType::Step} ? "step" : "linear";
}

Result<void> setCurve(TimelineDef& timeline, TimelineSelection& selection, const KeyCurve& curve) {
    return changeItems(timeline, selection, [&](TimedItem& item) {
        auto* key = std::get_if<Keyframe>(&item.data);
        if (key == nullptr || (curve.name == bezierName && bezierOf(*key))) return;
        key->interpolation = curve.interpolation;
        key->easing = curve.easing;
        // A curve that Kineo does not know is kept there, and has now been replaced.
        auto extra = objectOf(key->extra);
        if (extra.erase("interpolation") + extra.erase("easing") > 0) key->extra = extraOf(extra);
    });
}

std::optional<CubicBezier> bezierOf(const Keyframe& key) {
    std::optional<CubicBezier> bezier;
    auto takePoints = [&](std::string_view /*name*/, const auto& field) {
        if constexpr (requires { field[3]; }) bezier = CubicBezier{field[0], field[1], field[2], field[3]};
    };
    if (key.easing) visitFields(*key.easing, takePoints);
    return bezier;
}

Result<void> changeKey(TimelineDef& timeline, ItemId key, const std::function<void(Keyframe&)>& change) {
    const PropertyChannel* channel = channelAt(timeline, key.lane);
    if (channel == nullptr || !has(channel->keyframes, key.index)) return Error{"There is no such key."};
    TimelineSelection only{.items = {key}};
    return changeItems(timeline, only, [&](TimedItem& item) { change(std::get<Keyframe>(item.data)); });
}

} // namespace kineo::editor
