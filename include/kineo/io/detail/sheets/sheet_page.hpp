// What the JSON of Aseprite, of the packers and of DragonBones has in common: frames, and the image that they are on.
#pragma once

#include <kineo/core/detail/visitor.hpp>
#include <kineo/io/detail/json/reader.hpp>
#include <kineo/io/detail/sheets/images.hpp>

#include <cmath>
#include <string>

namespace kineo::io::detail {

/// The frames of a hash or of an array, in file order and with repeated names.
inline JsonList frameEntries(Json frames) {
    return frames.isObject() ? frames.members() : frames.required().items();
}

inline std::string frameName(Json frames, Json entry) {
    return frames.isObject() ? std::string{entry.key()} : entry["filename"].textOr();
}

inline Vec2 readVec2(Json object) {
    return {object["x"].real(), object["y"].real()};
}

/// A length in pixels, which a packer that scales its art may give as a fraction.
inline double readPixels(Json length) {
    return length.number(0, limits::imageSide);
}

/// A whole one, which is 0 if it is not there.
inline int readWholePixels(Json length) {
    return length.integerOr(0, 0, limits::imageSide);
}

/// All of a frame but its `rect`, which the caller has read.
inline SpriteAnimFrame readSheetFrame(const Load& load, Json entry, IntRect rect, const std::string& texture) {
    SpriteAnimFrame frame = load.frameOf(texture, rect, entry["rotated"].booleanOr(false));
    if (const Json trim = entry["spriteSourceSize"]) frame.offset = readVec2(trim);
    if (const Json source = entry["sourceSize"])
        frame.sourceSize = vec2Of(readPixels(source["w"]), readPixels(source["h"]));
    if (const Json milliseconds = entry["duration"]) {
        frame.duration = milliseconds.number() / 1000;
        if (frame.duration <= Time{} || frame.duration > longestFrame)
            milliseconds.failExpecting("milliseconds above 0 and up to 3600000");
    }
    return frame;
}

/// Adds the image at a path that JSON holds. Its size is rounded down.
inline TextureSource readSheetImage(Load& load, Json path, Json width, Json height, bool onlyPage = true) {
    const auto side = [](Json length) {
        return length.numberOr(0) == std::floor(length.numberOr(0)) ? readWholePixels(length)
                                                                    : static_cast<int>(readPixels(length));
    };
    return addImage(load, {path.textOr(), side(width), side(height)}, onlyPage, path.place());
}

/// Reads another JSON file as a part of this load. Its faults name that file.
inline void readLinkedJson(Load& load, std::string path, CountLimits countLimits, Visitor<Json> read) {
    load.file.swap(path);
    JsonDocument document{load.read(load.file), load, countLimits};
    read(Json{document}.object());
    load.file = path;
}

} // namespace kineo::io::detail
