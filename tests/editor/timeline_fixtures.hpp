// What the tests of the timeline editor share.
#pragma once

#include "editor/documents/timeline/key_edits.hpp"
#include "editor/fixtures.hpp"

#include <sstream>

namespace kineo::test {

/// Every kind of track, with keys, a track type and a curve that Kineo does not know at every level.
inline constexpr const char* everyKindOfTrack = R"({
  "version": "1.2", "type": "timeline", "duration": 3, "wrapMode": "bounce", "author": {"name": "A"},
  "tracks": [
    {"type": "property", "name": "Walk", "childPath": "hero", "component": "Transform", "muted": false, "channels": [
      {"property": "position.x", "color": "red", "keyframes": [
        {"time": 0, "value": 0, "inTangent": 0, "outTangent": 0, "interpolation": "linear", "weight": 1},
        {"time": 1, "value": 10, "inTangent": 2, "outTangent": 3, "interpolation": "wobble", "easing": "mine"},
        {"time": 2, "value": 30, "inTangent": 0, "outTangent": 0, "interpolation": "step"}]},
      {"property": "rotation.angle", "keyframes": [
        {"time": 0, "value": 0, "inTangent": 0, "outTangent": 0, "interpolation": "linear"}]}]},
    {"type": "spriteAnim", "name": "", "childPath": "hero", "clip": "run.esanim", "startTime": 1, "locked": true, "x": 1},
    {"type": "animFrames", "name": "", "childPath": "sign", "animFrames": [
      {"texture": "a.png", "duration": 0.5, "x": 1}, {"texture": "b.png", "duration": 0.25}, {"texture": "c.png"}]},
    {"type": "activation", "name": "", "childPath": "sign", "ranges": [{"start": 1, "end": 2, "x": 1}]},
    {"type": "spine", "name": "", "childPath": "boss", "blendIn": 0.25, "clips": [
      {"start": 1, "duration": 1, "animation": "roar", "loop": true, "speed": 2, "x": 1}]},
    {"type": "marker", "name": "", "childPath": "", "markers": [{"time": 1, "name": "wait", "pauses": true, "x": 1}]},
    {"type": "customEvent", "name": "", "childPath": "", "events": [{"time": 1, "name": "give", "payload": {"n": [1]}}]},
    {"type": "audio", "name": "", "childPath": "", "events": [{"time": 1, "clip": "door.wav", "volume": 0.5, "x": 1}]},
    {"type": "particles", "childPath": "dust", "bursts": [1, 2]},
    {"type": "property", "name": "", "childPath": "", "component": "Letterbox", "channels": [
      {"property": "height", "keyframes": [
        {"time": 1, "value": 22, "inTangent": 0, "outTangent": 0, "interpolation": "easeIn"}]}]}]})";

/// The channel that has the last word on a property, which must be there.
inline const PropertyChannel& channelFor(const TimelineDef& timeline, const std::string& childPath,
                                         const std::string& property) {
    INFO(childPath << ": " << property);
    const std::optional<LaneId> lane = findProperty(timeline, childPath, property);
    REQUIRE(lane);
    return *channelAt(timeline, *lane);
}

/// Such as "0=5 1.5=20": the time and the value of each key.
inline std::string keysText(const TimelineDef& timeline, const std::string& childPath, const std::string& property) {
    std::ostringstream text;
    for (const Keyframe& key : channelFor(timeline, childPath, property).keyframes)
        text << (text.tellp() > 0 ? " " : "") << key.time.seconds() << '=' << key.value;
    return text.str();
}

/// All that the dope sheet shows but for keys, one item to a line and in order of the text.
inline std::set<std::string> itemsText(const TimelineDef& timeline) {
    std::set<std::string> lines;
    for (const SheetRow& row : rowsOf(timeline, castOf(timeline))) {
        for (const SheetRow::Entry& entry : row.entries) {
            if (channelAt(timeline, entry.id.lane)) continue;
            std::ostringstream text;
            text << row.childPath << ": " << textOf(pathOf(entry.label).filename()) << ' ' << entry.start.seconds();
            if (entry.end) text << '-' << entry.end->seconds();
            lines.insert(text.str());
        }
    }
    return lines;
}

} // namespace kineo::test
