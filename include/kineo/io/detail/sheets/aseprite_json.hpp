// The JSON that Aseprite exports beside a sheet.
#pragma once

#include <kineo/io/detail/sheets/aseprite_names.hpp>
#include <kineo/io/detail/sheets/sheet_page.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

inline bool isAsepriteJson(Json root) {
    if (root["meta"]["frameTags"].size() > 0) return true;
    return root["animations"].size() == 0 && root["frames"].size() > 0 && frameEntries(root["frames"])[0]["duration"];
}

/// Leaves out the properties of extensions, which the export nests under keys of the form "publisher/extension".
inline UserData readUserData(Json owner) {
    const Json properties = owner["properties"];
    JsonMembers own;
    properties.each([&](Json member) {
        if (!member.isObject() || member.key().find('/') == std::string_view::npos)
            own.emplace_back(member.key(), member.copy());
    });
    return {owner["data"].textOr(), own.empty()             ? ""
                                    : properties.isObject() ? objectOf(own).dump()
                                                            : properties.json()};
}

/// Aseprite puts the count of repeats in quotes.
inline Tag readTag(Json tag) {
    const Json direction = tag["direction"], repeat = tag["repeat"];
    const int count = repeat.isText() ? wholeNumber<int>(repeat.text()).value_or(-1) : repeat.integerOr(0, 0);
    if (count < 0) repeat.failExpecting("a count from 0 to 65535");
    return {tag["name"].text(),
            tag["from"].integer(),
            tag["to"].integer(),
            static_cast<TagDirection>(direction ? direction.choice("forward reverse pingpong pingpong_reverse") : 0),
            count,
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

/// Aseprite writes whole pixels, and no empty frame. With inner padding the stated area is larger than the art, by the
/// same amount on both sides.
inline SpriteAnimFrame readAsepriteFrame(const Load& load, Json entry, const std::string& texture) {
    const Json area = entry["frame"].required(), art = entry["spriteSourceSize"];
    const auto pixels = [&](const char* name, int least) { return area[name].integer(least, limits::imageSide); };
    SpriteAnimFrame frame =
        readSheetFrame(load, entry, {pixels("x", 0), pixels("y", 0), pixels("w", 1), pixels("h", 1)}, texture);
    const auto unpad = [](int& start, int& size, int artSize) {
        if (artSize > 0 && artSize < size) start += (std::exchange(size, artSize) - artSize) / 2;
    };
    auto& [left, top, width, height] = frame.rect;
    unpad(frame.rotated ? top : left, width, art["w"].integerOr(0));
    unpad(frame.rotated ? left : top, height, art["h"].integerOr(0));
    return frame;
}

inline void readAsepriteJson(Load& load, Json root) {
    const Json meta = root["meta"], frames = root["frames"];
    TaggedFrames sprite{load, meta["frameTags"].list(readTag), meta["slices"].list(readSlice)};
    const std::string texture = readSheetImage(load, meta["image"], meta["size"]["w"], meta["size"]["h"]).name;
    if (sprite.tags.empty() && !load.options.groupByName && !load.options.splitLayers &&
        frames.size() > limits::clipFrames)
        frames.fail(tooManyFrames);
    load.foresee(frames.size() * (frameWeight + texture.size()));
    ExportNames names{{}, frames.isObject(), lowerCase(meta["app"].spelling()).find("aseprite") != std::string::npos};
    const JsonList entries = frameEntries(frames);
    for (const Json& entry : entries) {
        if (load.error) return;
        names.frames.push_back(frameName(frames, entry));
        if (entries[0]["duration"]) entry["duration"].required();
        sprite.frames.push_back(readAsepriteFrame(load, entry, texture));
    }
    for (const Json& layer : meta["layers"].items()) {
        const std::string name = shortened(layer["name"].textOr(), 200);
        for (const Json& cel : layer["cels"].items()) {
            if (UserData data = readUserData(cel); !data.empty())
                sprite.cels.push_back({name, cel["frame"].integer(0), std::move(data)});
        }
    }
    if (load.options.splitLayers && !load.error) {
        if (addLayerClips(sprite, names)) return;
        load.warn("its frames name no layers, so splitLayers leaves it whole; export it with --split-layers");
    }
    if (!load.error) applyFrameNames(sprite, names);
    sprite.addClips();
}

} // namespace kineo::io::detail
