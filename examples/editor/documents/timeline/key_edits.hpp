// The commands that set keys, and shape the curves between them. A property goes by its name in the property table,
// such as "Transform.position.x".
#pragma once

#include "editor/documents/timeline/item_edits.hpp"

namespace kineo::editor {

struct PropertyValue {
    std::string property{};
    float value = 0;
};

using PropertyValues = std::vector<PropertyValue>;

/// The lane that has the last word on a property of an actor, if there is one. That of "Transform.rotation" may be one
/// in radians, or a part of a quaternion.
std::optional<LaneId> findProperty(const TimelineDef& timeline, const std::string& childPath,
                                   const std::string& property);

/// The lane of just that name, which is added, with no keys, if there is none.
LaneId laneForProperty(TimelineDef& timeline, const std::string& childPath, const std::string& property);

/// The key that a channel has at that time, or else a new one with its value there and the curve of the key before.
Keyframe keyOn(const PropertyChannel& channel, Time time);

/// Sets a key of each property, and selects them. A rotation is given in degrees, and is written in the form that the
/// actor's track has.
Result<void> setKeys(TimelineDef& timeline, TimelineSelection& selection, const std::string& childPath, Time time,
                     const PropertyValues& values);

/// Gives an actor these values at that time. They are those that belong together, such as the two of a position.
///
/// If any differs, each that has keys gets another. One that has none and differs gets its first with `autoKey`, after
/// one that holds the old value until the group's key before, or else at 0. Without `autoKey` it changes in the cast.
Result<void> poseActor(TimelineDef& timeline, TimelineSelection& selection, const std::string& childPath, Time time,
                       const PropertyValues& values, bool autoKey);

/// A way from one key to the next.
struct KeyCurve {
    std::string name{};
    InterpType interpolation = InterpType::Hermite;
    std::optional<Easing> easing{};
};

/// The format's own interpolations, a bézier, and then the named easings.
std::vector<KeyCurve> keyCurves();
std::string curveNameOf(const Keyframe& key);

/// Sets that of each selected key.
Result<void> setCurve(TimelineDef& timeline, TimelineSelection& selection, const KeyCurve& curve);

/// None unless the key's easing is a bézier.
std::optional<CubicBezier> bezierOf(const Keyframe& key);

inline bool usesTangents(const Keyframe& key) {
    return !key.easing && key.interpolation == InterpType::Hermite;
}

/// Changes the data of one key, but not its time.
Result<void> changeKey(TimelineDef& timeline, ItemId key, const std::function<void(Keyframe&)>& change);

} // namespace kineo::editor
