// The JSON that Aseprite exports beside a sheet.
#pragma once

#include <kineo/io/detail/sheets/aseprite_names.hpp>
#include <kineo/io/detail/sheets/sheet_page.hpp>
#include <kineo/io/detail/sheets/tags.hpp>

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

inline bool isAsepriteJson(Json root) {
    if (root["meta"]["frameTags"].size() > 0) return true;
    if (root["animations"].size() > 0 || !root["frames"]) return false;
    const std::vector<Json> entries = frameEntries(root["frames"]);
    return !entries.empty() && entries[0]["duration"];
}

/// Leaves out the properties of extensions, which the export nests under keys of the form "publisher/extension".
inline UserData readUserData(Json owner) {
    const Json properties = owner["properties"];
    if (properties.kind() != JsonKind::Object)
        return {owner["data"].textOr(), properties.size() > 0 ? properties.json() : ""};
    std::string own;
    for (const Json& member : properties.members()) {
        if (member.kind() == JsonKind::Object && member.key().find('/') != std::string_view::npos) continue;
        own += (own.empty() ? '{' : ',') + jsonString(member.key()) + ':' + (member ? member.json() : "null");
    }
    return {owner["data"].textOr(), own.empty() ? own : own + '}'};
}

/// Aseprite puts this number in quotes.
inline int readRepeat(Json repeat) {
    if (repeat.kind() != JsonKind::String) return repeat.integerOr(0, 0);
    const std::string digits = repeat.text();
    int count = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
    if (error != std::errc{} || end != digits.data() + digits.size() || count < 0)
        repeat.failExpecting("a count from 0 to 65535");
    return count;
}

inline Tag readTag(Json tag) {
    const Json direction = tag["direction"];
    return {tag["name"].text(),
            tag["from"].integer(),
            tag["to"].integer(),
            direction ? direction.choice<TagDirection>({"forward", "reverse", "pingpong", "pingpong_reverse"})
                      : TagDirection::Forward,
            readRepeat(tag["repeat"]),
            readUserData(tag)};
}

inline SliceKey readSliceKey(Json key) {
    const Json bounds = key["bounds"].required(), pivot = key["pivot"];
    return {key["frame"].integer(0),
            {bounds["x"].integer(), bounds["y"].integer(), bounds["w"].integer(), bounds["h"].integer()},
            pivot ? std::optional{readVec2(pivot)} : std::nullopt};
}

inline Slice readSlice(Json slice) {
    return {slice["name"].text(), slice["keys"].list(readSliceKey), readUserData(slice)};
}

/// With inner padding the stated area is larger than the art, by the same amount on both sides.
inline void removeInnerPadding(SpriteAnimFrame& frame, Json art) {
    const auto shrink = [](int& start, int& size, int artSize) {
        if (artSize <= 0 || artSize >= size) return;
        start += (size - artSize) / 2;
        size = artSize;
    };
    shrink(frame.rotated ? frame.rect.top : frame.rect.left, frame.rect.width, art["w"].integerOr(0));
    shrink(frame.rotated ? frame.rect.left : frame.rect.top, frame.rect.height, art["h"].integerOr(0));
}

/// Aseprite writes whole pixels, and no empty frame.
inline IntRect readAsepriteRect(Json area) {
    return {area["x"].integer(0, limits::imageSide), area["y"].integer(0, limits::imageSide),
            area["w"].integer(1, limits::imageSide), area["h"].integer(1, limits::imageSide)};
}

inline TaggedFrames readAsepriteJson(Json root, const Files& files, const LoadOptions& options) {
    const Json meta = root["meta"], frames = root["frames"];
    TaggedFrames sprite{.tags = meta["frameTags"].list(readTag), .slices = meta["slices"].list(readSlice)};
    sprite.textures.push_back(readSheetImage(meta, files, sprite.warnings));
    const std::string& texture = sprite.textures[0].name;
    if (sprite.tags.empty() && !options.groupByName && frames.size() > limits::clipFrames) frames.fail(tooManyFrames);
    if (frames.size() * (frameWeight + texture.size()) > limits::clipBytes) frames.fail(tooMuchData);
    if (root.failed()) return {};

    std::vector<std::string> names;
    sprite.frames.reserve(frames.size());
    const std::vector<Json> entries = frameEntries(frames);
    const bool timed = !entries.empty() && entries[0]["duration"];
    for (const Json& entry : entries) {
        names.push_back(frameName(frames, entry));
        if (timed) entry["duration"].required();
        const IntRect rect = readAsepriteRect(entry["frame"].required());
        removeInnerPadding(sprite.frames.emplace_back(readSheetFrame(entry, rect, texture, options)),
                           entry["spriteSourceSize"]);
    }
    for (const Json& layer : meta["layers"].items()) {
        const std::string name = shortened(layer["name"].textOr(), 200);
        for (const Json& cel : layer["cels"].items()) {
            if (UserData data = readUserData(cel); !data.empty())
                sprite.cels.push_back({name, cel["frame"].integer(0), std::move(data)});
        }
    }
    if (root.failed()) return {};
    const Json app = meta["app"];
    const bool byAseprite =
        app.kind() == JsonKind::String && lowerCase(app.text()).find("aseprite") != std::string::npos;
    applyFrameNames(sprite, {std::move(names), root.file(), frames.kind() == JsonKind::Object, byAseprite}, options);
    return sprite;
}

} // namespace kineo::io::detail
