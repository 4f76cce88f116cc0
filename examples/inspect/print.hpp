// Reports as text and as JSON.
#pragma once

#include "inspect/report.hpp"

#include <nlohmann/json.hpp>

#include <ostream>
#include <string>
#include <vector>

namespace inspect {

/// A name must neither start a line of its own nor steer the terminal.
inline void printLine(std::ostream& out, std::string line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
        const auto code = static_cast<unsigned char>(line[at]);
        if (code == 0xc2 && (line[at + 1] & 0xe0) == 0x80) line.replace(at, 2, "?");
        if (code < ' ' || code == 0x7f) line[at] = '?';
    }
    out << line << '\n';
}

inline kineo::Time lengthOf(const kineo::SpriteAnimClip& clip) {
    kineo::Time length;
    for (const kineo::SpriteAnimFrame& frame : clip.frames) length += frame.duration;
    return length;
}

inline std::string summaryOf(const kineo::SpriteAnimClip& clip) {
    std::string text = std::to_string(clip.frames.size()) + (clip.frames.size() == 1 ? " frame, " : " frames, ") +
                       numberText(lengthOf(clip).seconds()) + (clip.loop ? " s, loops" : " s, plays once");
    if (clip.loopStart > 0) text += " from " + std::to_string(clip.loopStart);
    for (const auto& [label, frame] : clip.labels) text += "; label " + label + " at " + std::to_string(frame);
    for (const kineo::SpriteAnimEvent& event : clip.events)
        text += "; event " + event.name + " at " + std::to_string(event.frame);
    std::set<std::string> marks;
    for (const kineo::SpriteAnimFrame& frame : clip.frames) {
        for (const kineo::FrameBox& box : frame.boxes) marks.insert("; box " + box.name);
        for (const kineo::FramePoint& point : frame.points) marks.insert("; point " + point.name);
    }
    for (const std::string& mark : marks) text += mark;
    return text;
}

inline void printText(std::ostream& out, const Report& report) {
    printLine(out, report.path + ": " + report.kind);
    for (const Part& part : report.parts)
        printLine(out, "  " + part.kind + ' ' + part.name + (part.detail.empty() ? "" : ": " + part.detail));
    for (const kineo::SpriteAnimClip& clip : report.clips)
        printLine(out, "  clip " + clip.name + ": " + summaryOf(clip));
    for (const kineo::TextureSource& texture : report.textures) {
        const std::string size = ": " + std::to_string(texture.width) + " x " + std::to_string(texture.height);
        printLine(out, "  texture " + texture.name + (texture.width > 0 ? size : ""));
    }
}

inline void printProblems(std::ostream& out, const Report& report) {
    for (const std::string& warning : report.warnings) printLine(out, "warning: " + warning);
    for (const std::string& error : report.errors) printLine(out, "error: " + error);
}

template <class Items, class Convert> nlohmann::json jsonArray(const Items& items, Convert convert) {
    nlohmann::json array = nlohmann::json::array();
    for (const auto& item : items) array.push_back(convert(item));
    return array;
}

inline nlohmann::json toJson(const kineo::SpriteAnimFrame& frame) {
    using nlohmann::json;
    const auto pair = [](kineo::Vec2 vector) { return json{vector.x, vector.y}; };
    const auto area = [](const auto& rect) { return json{rect.left, rect.top, rect.width, rect.height}; };
    return {{"texture", frame.texture},
            {"rect", area(frame.rect)},
            {"seconds", frame.duration.seconds()},
            {"offset", pair(frame.offset)},
            {"sourceSize", pair(frame.sourceSize)},
            {"rotated", frame.rotated},
            {"anticlockwise", frame.anticlockwise},
            {"blank", frame.blank},
            {"move", pair(frame.move)},
            {"pivot", frame.pivot ? pair(*frame.pivot) : json{}},
            {"boxes", jsonArray(frame.boxes,
                                [&](const auto& box) {
                                    return json{{"name", box.name}, {"rect", area(box.rect)}};
                                })},
            {"points", jsonArray(frame.points, [&](const auto& point) {
                 return json{{"name", point.name},
                             {"position", pair(point.position)},
                             {"angle", point.angle},
                             {"zIndex", point.zIndex}};
             })}};
}

inline nlohmann::json toJson(const kineo::SpriteAnimClip& clip) {
    const auto event = [](const kineo::SpriteAnimEvent& each) {
        return nlohmann::json{{"frame", each.frame}, {"name", each.name}, {"data", each.data}};
    };
    return {{"name", clip.name},
            {"loop", clip.loop},
            {"loopStart", clip.loopStart},
            {"labels", clip.labels},
            {"events", jsonArray(clip.events, event)},
            {"frames", jsonArray(clip.frames, [](const auto& frame) { return toJson(frame); })}};
}

inline nlohmann::json toJson(const Report& report) {
    const auto texture = [](const kineo::TextureSource& each) {
        return nlohmann::json{{"name", each.name}, {"width", each.width}, {"height", each.height}};
    };
    const auto part = [](const Part& each) {
        return nlohmann::json{{"kind", each.kind}, {"name", each.name}, {"detail", each.detail}};
    };
    return {{"path", report.path},
            {"kind", report.kind},
            {"clips", jsonArray(report.clips, [](const auto& clip) { return toJson(clip); })},
            {"textures", jsonArray(report.textures, texture)},
            {"parts", jsonArray(report.parts, part)},
            {"warnings", report.warnings},
            {"errors", report.errors}};
}

/// In ASCII. A byte of a name that is not UTF-8 becomes U+FFFD.
inline void printJson(std::ostream& out, const std::vector<Report>& reports) {
    const nlohmann::json all = jsonArray(reports, [](const Report& report) { return toJson(report); });
    out << all.dump(2, ' ', true, nlohmann::json::error_handler_t::replace) << '\n';
}

} // namespace inspect
