// What the JSON of Aseprite and of the packers has in common: frames, and the image that they are on.
#pragma once

#include <kineo/io/detail/json/reader.hpp>
#include <kineo/io/detail/sheets/images.hpp>

#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// The frames of a hash or of an array, in file order and with repeated names.
inline std::vector<Json> frameEntries(Json frames) {
    return frames.kind() == JsonKind::Object ? frames.members() : frames.required().items();
}

inline std::string frameName(Json frames, Json entry) {
    return frames.kind() == JsonKind::Object ? std::string{entry.key()} : entry["filename"].textOr();
}

inline Vec2 readVec2(Json object, std::string_view x = "x", std::string_view y = "y") {
    return {object[x].real(), object[y].real()};
}

/// All of a frame but its `rect`, which the caller has read.
inline SpriteAnimFrame readSheetFrame(Json entry, IntRect rect, const std::string& texture,
                                      const LoadOptions& options) {
    SpriteAnimFrame frame{.texture = texture,
                          .rect = rect,
                          .duration = Time::frames(1, options.fps),
                          .rotated = entry["rotated"].booleanOr(false)};
    frame.sourceSize = {static_cast<float>(frame.rect.width), static_cast<float>(frame.rect.height)};
    if (const Json trim = entry["spriteSourceSize"]) frame.offset = readVec2(trim);
    if (const Json source = entry["sourceSize"]) {
        frame.sourceSize = readVec2(source, "w", "h");
        for (const float side : {frame.sourceSize.x, frame.sourceSize.y}) {
            if (side < 0 || side > limits::imageSide) source.fail("a side must be from 0 to the limit of 16,384 px");
        }
    }
    if (const Json milliseconds = entry["duration"]) {
        frame.duration = milliseconds.number() / 1000;
        if (frame.duration <= Time{} || frame.duration > kineo::detail::longestFrame)
            milliseconds.failExpecting("milliseconds above 0 and up to 3600000");
    }
    return frame;
}

/// `findImage`, for a path in JSON.
inline std::string findSheetImage(Json image, const Files& files, std::vector<std::string>& warnings, bool onlyPage) {
    const Result<std::string> path = findImage(files, image.textOr(), image.file(), warnings, onlyPage);
    if (!path) image.fail(path.error().message);
    return path ? *path : "";
}

/// A length in pixels, which a packer that scales its art may give as a fraction.
inline double readPixels(Json length) {
    const double pixels = length.number();
    if (pixels >= 0 && pixels <= limits::imageSide) return pixels;
    length.failExpecting("a number from 0 to 16384");
    return 0;
}

/// The texture of an object with an "image" and a "size".
inline TextureSource readSheetImage(Json page, const Files& files, std::vector<std::string>& warnings,
                                    bool onlyPage = true) {
    const auto side = [](Json length) {
        const double pixels = length.numberOr(0);
        const bool fraction = pixels != std::floor(pixels);
        return fraction ? static_cast<int>(readPixels(length)) : length.integerOr(0, 0, limits::imageSide);
    };
    const std::string path = findSheetImage(page["image"], files, warnings, onlyPage);
    const int width = side(page["size"]["w"]), height = side(page["size"]["h"]);
    if (page.failed()) return {};
    Result<TextureSource> texture = measureTexture(files, path, width, height, page.file(), warnings);
    if (texture) return std::move(*texture);
    page["image"].fail(texture.error().message);
    return {};
}

} // namespace kineo::io::detail
