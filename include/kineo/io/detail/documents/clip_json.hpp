// Reads and writes the JSON of an .esanim file.
#pragma once

#include <kineo/io/detail/documents/document.hpp>
#include <kineo/io/detail/sheets/finish.hpp>
#include <kineo/sprite/sheet.hpp>

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

inline constexpr std::string_view clipVersion = "1.4", clipType = "animation-clip";

/// For every JSON file of clips, since the format is not known until it is parsed.
inline constexpr std::array clipCountLimits{
    CountLimit{"labels", limits::parts},     CountLimit{"frameTags", limits::parts},
    CountLimit{"slices", limits::parts},     CountLimit{"layers", limits::parts},
    CountLimit{"animations", limits::parts}, CountLimit{"tiles", limits::links},
    CountLimit{"events", limits::items},     CountLimit{"boxes", limits::items},
    CountLimit{"points", limits::items},     CountLimit{"keys", limits::items},
    CountLimit{"cels", limits::items},       CountLimit{"animation", limits::items}};

/// The file's pivots are y up. One with keys that Kineo does not know also stays in `extra`, for `writePivot`.
inline std::optional<Vec2> readPivot(Json pivot) {
    if (!pivot) return std::nullopt;
    const Vec2 yUp{pivot["x"].real(), pivot["y"].real()};
    if (!pivot.extra().empty()) pivot.keep();
    return pivot.failed() ? yUp : Vec2{yUp.x, static_cast<float>(1 - pivot["y"].number())};
}

inline void writePivot(JsonWriter& out, const std::optional<Vec2>& pivot) {
    const std::string kept = out.take("pivot");
    if (!pivot) return;
    const auto readsBack = [&](double yUp) { return static_cast<float>(1 - yUp) == pivot->y; };
    out.key("pivot").object(kept, [&] {
        out.member("x", pivot->x);
        out.member("y", withFewestDecimals(1 - static_cast<double>(pivot->y), 12, readsBack));
    });
}

inline Vec2 readOptionalPair(Json array) {
    if (!array) return {};
    const auto [x, y] = pairOf(array);
    return keepIfUsual(array, Vec2{x.real(), y.real()});
}

inline AnimClipSheetData readClipSheet(Json sheet) {
    const auto pixels = [&](std::string_view name, int usual, int least) {
        return sheet[name].integerOr(usual, least, limits::imageSide);
    };
    return {sheet["texture"].textOr(), pixels("cellWidth", 32, 1), pixels("cellHeight", 32, 1), pixels("margin", 0, 0),
            pixels("spacing", 0, 0),   pixels("pageWidth", 1, 1),  pixels("pageHeight", 1, 1),  sheet.extra()};
}

inline void writeClipSheet(JsonWriter& out, const AnimClipSheetData& sheet) {
    out.object(sheet.extra, [&] {
        out.member("texture", sheet.texture);
        out.member("cellWidth", sheet.cellWidth);
        out.member("cellHeight", sheet.cellHeight);
        out.member("margin", sheet.margin);
        out.member("spacing", sheet.spacing);
        out.member("pageWidth", sheet.pageWidth);
        out.member("pageHeight", sheet.pageHeight);
    });
}

template <class Number> void writeRect(JsonWriter& out, const Rect<Number>& rect) {
    out.member("x", rect.left);
    out.member("y", rect.top);
    out.member("width", rect.width);
    out.member("height", rect.height);
}

inline AnimClipAtlasFrame readAtlasFrame(Json atlas) {
    const auto pixels = [&](std::string_view name) { return atlas[name].integer(0, limits::imageSide); };
    return {{pixels("x"), pixels("y"), pixels("width"), pixels("height")},
            pixels("pageWidth"),
            pixels("pageHeight"),
            atlas.extra()};
}

inline void writeAtlasFrame(JsonWriter& out, const AnimClipAtlasFrame& atlas) {
    out.object(atlas.extra, [&] {
        writeRect(out, atlas.rect);
        out.member("pageWidth", atlas.pageWidth);
        out.member("pageHeight", atlas.pageHeight);
    });
}

inline AnimClipBoxData readClipBox(Json box) {
    return {
        box["name"].text(), {box["x"].real(), box["y"].real(), box["width"].real(), box["height"].real()}, box.extra()};
}

inline void writeClipBox(JsonWriter& out, const AnimClipBoxData& box) {
    out.object(box.extra, [&] {
        out.member("name", box.name);
        writeRect(out, box.rect);
    });
}

/// Files of the first release may have an "angle" of their own, which must go on meaning nothing.
inline AnimClipPointData readClipPoint(Json point) {
    const float angle = optionalMember(laterMember(point, "angleDegrees", JsonKind::Number), 0.f);
    return {point["name"].text(), {point["x"].real(), point["y"].real()}, point.extra(), angle};
}

inline void writeClipPoint(JsonWriter& out, const AnimClipPointData& point) {
    out.object(point.extra, [&] {
        out.member("name", point.name);
        out.member("x", point.position.x);
        out.member("y", point.position.y);
        if (!std::isfinite(point.angle)) out.fail("the angle of point " + shown(point.name) + " is NaN or infinite");
        out.member("angleDegrees", point.angle, 0);
    });
}

inline Time readFrameDuration(Json seconds) {
    const Time duration = seconds.number();
    if (duration <= Time{} || duration > kineo::detail::longestFrame)
        seconds.failExpecting("seconds above 0 and up to 3600");
    return duration;
}

inline AnimClipFrameData readClipFrame(Json frame) {
    const Json cell = frame.required()["cell"], atlas = frame["atlasFrame"], duration = frame["duration"];
    AnimClipFrameData data{.cell = cell ? std::optional{cell.integer(0)} : std::nullopt,
                           .texture = keepIfUsual(frame["texture"], frame["texture"].textOr()),
                           .atlasFrame = atlas ? std::optional{readAtlasFrame(atlas)} : std::nullopt,
                           .duration = duration ? std::optional{readFrameDuration(duration)} : std::nullopt,
                           .pivot = readPivot(frame["pivot"]),
                           .offset = readOptionalPair(frame["offset"]),
                           .sourceSize = readOptionalPair(frame["sourceSize"]),
                           .rotated = optionalMember(frame["rotated"], false),
                           .boxes = optionalList(frame["boxes"], readClipBox),
                           .points = optionalList(frame["points"], readClipPoint),
                           .move = readOptionalPair(laterNumbers(frame, "move", 2)),
                           .anticlockwise = laterFlag(frame, "anticlockwise"),
                           .blank = laterFlag(frame, "blank")};
    data.extra = frame.extra();
    return data;
}

inline void writeClipFrame(JsonWriter& out, const AnimClipFrameData& frame) {
    out.object(frame.extra, [&] {
        if (frame.cell) out.member("cell", *frame.cell);
        out.member("texture", frame.texture, "");
        if (frame.atlasFrame) writeAtlasFrame(out.key("atlasFrame"), *frame.atlasFrame);
        if (frame.duration) out.member("duration", *frame.duration);
        writePivot(out, frame.pivot);
        if (frame.offset != Vec2{}) writePair(out, "offset", frame.offset.x, frame.offset.y);
        if (frame.sourceSize != Vec2{}) writePair(out, "sourceSize", frame.sourceSize.x, frame.sourceSize.y);
        out.member("rotated", frame.rotated, false);
        out.member("anticlockwise", frame.anticlockwise, false);
        out.member("blank", frame.blank, false);
        if (frame.move != Vec2{}) writePair(out, "move", frame.move.x, frame.move.y);
        writeOptionalList(out, "boxes", frame.boxes, writeClipBox);
        writeOptionalList(out, "points", frame.points, writeClipPoint);
    });
}

inline AnimClipEventData readClipEvent(Json event) {
    const Json data = event["data"];
    const bool isJson = data && data.kind() != JsonKind::String;
    return {event["frame"].integer(0), event["name"].text(), isJson ? data.json() : keepIfUsual(data, data.textOr()),
            isJson, event.extra()};
}

inline void writeClipEvent(JsonWriter& out, const AnimClipEventData& event) {
    out.object(event.extra, [&] {
        out.member("frame", event.frame);
        out.member("name", event.name);
        if (event.dataIsJson && !event.data.empty()) return out.key("data").writeJson(event.data);
        out.member("data", event.data, "");
    });
}

/// A save states our own version, but does not lower that of a later 1.x, whose keys are all kept.
inline void readClipVersion(Json root) {
    refuseNewerVersion(root, 1);
    const Json version = root["version"];
    const std::string text = version.kind() == JsonKind::String ? version.text() : version.json();
    if (text.starts_with("1.") && (text > clipVersion || text.find_first_of("0123456789", 3) == 3)) version.keep();
}

inline AnimClipAssetData readClipDocument(Json root) {
    readClipVersion(root);
    if (root["type"].textOr() != clipType) root["type"].keep();
    const Json frames = root["frames"].required(), fps = root["fps"], sheet = root["sheet"], labels = root["labels"];
    if (frames.size() > limits::clipFrames) frames.fail(tooManyFrames);
    AnimClipAssetData data{.fps = fps.numberOr(12),
                           .loop = root["loop"].booleanOr(true),
                           .loopStart = keepIfUsual(root["loopStart"], root["loopStart"].integerOr(0, 0)),
                           .pivot = readPivot(root["pivot"]),
                           .sheet = sheet ? std::optional{readClipSheet(sheet)} : std::nullopt,
                           .frames = frames.list(readClipFrame),
                           .events = optionalList(root["events"], readClipEvent)};
    if (data.fps <= 0) fps.failExpecting("a number above 0");
    for (const Json& label : labels.members()) data.labels[std::string{label.key()}] = label.integer(0);
    if (data.labels.empty()) labels.keep();
    data.extra = root.extra();
    return data;
}

inline void writeClipDocument(JsonWriter& out, const AnimClipAssetData& data) {
    out.object(data.extra, [&] {
        for (const auto& [name, ours] : {std::pair{"version", clipVersion}, std::pair{"type", clipType}}) {
            const std::string kept = out.take(name);
            out.key(name).writeJson(kept.empty() ? jsonString(ours) : kept);
        }
        out.member("fps", data.fps);
        out.member("loop", data.loop);
        out.member("loopStart", data.loopStart, 0);
        writePivot(out, data.pivot);
        if (data.sheet) writeClipSheet(out.key("sheet"), *data.sheet);
        out.key("frames").array(data.frames, writeClipFrame);
        writeOptionalList(out, "events", data.events, writeClipEvent);
        if (data.labels.empty()) return;
        out.key("labels").object("", [&] {
            for (const auto& [label, frame] : data.labels) out.member(label, frame);
        });
    });
}

} // namespace kineo::io::detail
