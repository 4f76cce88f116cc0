// What the JSON of Aseprite and of the packers has in common: frames, and the image that they are on.
#pragma once

#include <kineo/io/detail/images.hpp>
#include <kineo/io/detail/json.hpp>
#include <kineo/io/detail/ref_finder.hpp>

#include <string>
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

inline SpriteAnimFrame readSheetFrame(Json entry, const std::string& texture, const LoadOptions& options) {
    const Json area = entry["frame"].required();
    SpriteAnimFrame frame{.texture = texture,
                          .rect = {area["x"].integer(0, limits::imageSide), area["y"].integer(0, limits::imageSide),
                                   area["w"].integer(1, limits::imageSide), area["h"].integer(1, limits::imageSide)},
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

/// `meta.image` may be missing, or hold a folder of the artist's own disk.
inline std::string findSheetImage(Json image, const Files& files, std::vector<std::string>& warnings, bool onlyPage) {
    const std::string folder = folderOf(image.file()), written = image.textOr();
    std::string byStem = childPath(folder, stemOf(image.file()) + ".png");
    if (written.empty()) return files.find(byStem).value_or(byStem);
    if (const char* what = refFault(written)) {
        image.fail(what);
        return byStem;
    }
    const std::string path = normalPath(written), bare = joinPath(folder, std::string{fileNameOf(path)});
    const bool absolute = rootLength(path) > 0;
    if (auto found = absolute ? std::nullopt : files.find(joinPath(folder, path))) return *found;
    if (auto found = files.find(bare)) return *found;
    if (absolute && !path.starts_with("//") && files.isFile(path)) return path;
    const std::optional<std::string> found = onlyPage ? files.find(byStem) : std::nullopt;
    if (found)
        warnings.push_back(
            remark(image.file(), "there is no " + shown(written) + ", so " + shown(*found) + " is used"));
    return found.value_or(bare);
}

/// The texture of an object with an "image" and a "size".
inline TextureSource readSheetImage(Json page, const Files& files, std::vector<std::string>& warnings,
                                    bool onlyPage = true) {
    const std::string path = findSheetImage(page["image"], files, warnings, onlyPage);
    const int width = page["size"]["w"].integerOr(0, 0, limits::imageSide);
    const int height = page["size"]["h"].integerOr(0, 0, limits::imageSide);
    if (page.failed()) return {};
    Result<TextureSource> texture = measureTexture(files, path, width, height, page.file(), warnings);
    if (texture) return std::move(*texture);
    page["image"].fail(texture.error().message);
    return {};
}

} // namespace kineo::io::detail
