// The members of an .esanim file.
#pragma once

#include <kineo/io/detail/documents/document.hpp>
#include <kineo/io/detail/sheets/load.hpp>
#include <kineo/sprite/sheet.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace kineo::io::detail {

inline constexpr const char* clipType = "animation-clip";

/// A pivot as the file has it, with y up.
struct FilePivot {
    float x = 0;
    double y = 0;
    std::string extra;
    bool operator==(const FilePivot&) const = default;
};

inline void describe(Members& members, FilePivot& pivot) {
    members.need("x", pivot.x);
    members.need("y", pivot.y);
    if (!members.out) members.json["y"].real();
}

/// One with keys that Kineo does not know also stays in its owner's `extra`.
inline void describePivot(Members& members, std::optional<Vec2>& pivot) {
    const Json kept = members.json["pivot"];
    const auto down = [](double up) { return static_cast<float>(1 - up); };
    std::optional<FilePivot> inFile;
    if (pivot)
        inFile = {pivot->x, withFewestDecimals(1. - pivot->y, 12, [&](double up) { return down(up) == pivot->y; }),
                  kept.json()};
    members.unless("pivot", inFile);
    if (members.out || !inFile || kept.failed()) return;
    pivot = Vec2{inFile->x, down(inFile->y)};
    if (!inFile->extra.empty()) kept.keep();
}

void describeRect(Members& members, auto& rect) {
    members.need("x", rect.left);
    members.need("y", rect.top);
    members.need("width", rect.width);
    members.need("height", rect.height);
}

inline void describe(Members& members, AnimClipSheetData& sheet) {
    members.most = limits::imageSide;
    members.always("texture", sheet.texture);
    members.least = 1;
    members.always("cellWidth", sheet.cellWidth);
    members.always("cellHeight", sheet.cellHeight);
    members.least = 0;
    members.always("margin", sheet.margin);
    members.always("spacing", sheet.spacing);
    members.least = 1;
    members.always("pageWidth", sheet.pageWidth);
    members.always("pageHeight", sheet.pageHeight);
}

inline void describe(Members& members, AnimClipAtlasFrame& atlas) {
    members.most = limits::imageSide;
    describeRect(members, atlas.rect);
    members.need("pageWidth", atlas.pageWidth);
    members.need("pageHeight", atlas.pageHeight);
}

inline void describe(Members& members, AnimClipBoxData& box) {
    members.need("name", box.name);
    describeRect(members, box.rect);
}

/// Files of the first release may have an "angle" of their own, which must go on meaning nothing.
inline void describe(Members& members, AnimClipPointData& point) {
    members.need("name", point.name);
    members.need("x", point.position.x);
    members.need("y", point.position.y);
    members.later("angleDegrees", point.angle);
    members.least = INT_MIN;
    members.later("zIndex", point.zIndex);
}

inline void describe(Members& members, AnimClipFrameData& frame) {
    members.unless("cell", frame.cell);
    members.unless("texture", frame.texture);
    members.unless("atlasFrame", frame.atlasFrame);
    members.unless("duration", frame.duration);
    if (!members.out && frame.duration && (frame.duration <= Time{} || frame.duration > longestFrame))
        members.json["duration"].failExpecting("seconds above 0 and up to 3600");
    describePivot(members, frame.pivot);
    members.unless("offset", frame.offset);
    members.unless("sourceSize", frame.sourceSize);
    members.unless("rotated", frame.rotated);
    members.later("anticlockwise", frame.anticlockwise);
    members.later("blank", frame.blank);
    members.later("move", frame.move);
    members.unless("boxes", frame.boxes);
    members.unless("points", frame.points);
}

inline void describe(Members& members, AnimClipEventData& event) {
    members.need("frame", event.frame);
    members.need("name", event.name);
    if (!members.out) event.dataIsJson = members.json["data"] && !members.json["data"].isText();
    event.dataIsJson ? members.raw("data", event.data) : members.unless("data", event.data);
}

/// A save states our own version, but does not lower that of a later 1.x, whose keys are all kept.
inline void describe(Members& members, AnimClipAssetData& data) {
    const std::string_view version = members.version;
    members.stamp("version", "1.4",
                  !version.starts_with("1.") || (version <= "1.4" && version.find_first_of("0123456789", 3) != 3));
    members.stamp("type", clipType);
    members.always("fps", data.fps);
    if (!members.out && data.fps <= 0) members.json["fps"].failExpecting("a number above 0");
    members.always("loop", data.loop);
    members.unless("loopStart", data.loopStart);
    describePivot(members, data.pivot);
    members.unless("sheet", data.sheet);
    if (members.json["frames"].size() > limits::clipFrames) members.json["frames"].fail(tooManyFrames);
    members.need("frames", data.frames);
    members.unless("events", data.events);
    members.unless("labels", data.labels);
}

} // namespace kineo::io::detail
