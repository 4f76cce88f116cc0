// Finds the images of sheets, and measures them with no decoder and no window.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/sheets/load.hpp>

#include <climits>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

inline constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

/// Whether the bytes are a PNG, or the start of one.
inline bool mayBePng(std::string_view bytes) {
    return pngSignature.starts_with(bytes.substr(0, pngSignature.size()));
}

/// It follows the chunks to the last one, which tells a whole file from one that is still being written.
inline TextureSource measurePng(Load& load, std::string_view bytes, const std::string& path) {
    constexpr std::size_t framing = 12; // the length, the type and the checksum of a chunk
    const auto numberAt = [&](std::size_t at) {
        std::uint32_t number = 0;
        for (const char byte : bytes.substr(at, 4)) number = number << 8 | static_cast<unsigned char>(byte);
        return smaller(number, INT_MAX);
    };
    const std::string subject = path == load.file ? "" : path + ": ";
    TextureSource texture{path, path};
    if (!mayBePng(bytes)) load.fail(subject + "it is not a PNG image");
    if (bytes.size() >= 24) {
        texture = {path, path, static_cast<int>(numberAt(16)), static_cast<int>(numberAt(20))};
        if (bytes.substr(12, 4) != "IHDR" || texture.width == 0 || texture.height == 0)
            load.fail(subject + "the PNG's header is broken");
        load.checkSides(subject + "texture " + shown(path), texture.width, texture.height);
    }
    std::size_t at = pngSignature.size();
    while (at + framing <= bytes.size() && bytes.substr(at + 4, 4) != "IEND") at += framing + numberAt(at);
    if (at + framing > bytes.size()) load.fail({subject, "the PNG is cut short, at byte ", bytes.size()});
    return load.error ? TextureSource{} : texture;
}

/// An image as a file states it. A size of 0 is not stated.
struct StatedImage {
    std::string path{};
    int width = 0, height = 0;
    std::optional<std::uint32_t> colorKey{};
};

/// A PNG that is there gives its true size. A missing image is no error, so that logic can run without the art.
inline TextureSource measureImage(Load& load, const StatedImage& image) {
    const auto& [path, width, height, colorKey] = image;
    TextureSource texture{path, path, width, height};
    if (load.files.isFile(path)) {
        if (const std::string bytes = load.read(path); mayBePng(bytes)) texture = measurePng(load, bytes, path);
    }
    texture.colorKey = colorKey;
    if (width > 0 && height > 0 && (texture.width != width || texture.height != height))
        load.warn({"it gives ", shown(path), " as ", sizeText(width, height), ", but the image is ",
                   sizeText(texture.width, texture.height)});
    return texture;
}

/// Adds the image at a path to the textures, if it is new.
inline TextureSource addTexture(Load& load, const StatedImage& image) {
    if (load.error) return {};
    const auto [entry, isNew] = load.texturePlaces.try_emplace(image.path, load.textures.size());
    return isNew ? load.textures.emplace_back(measureImage(load, image)) : load.textures[entry->second];
}

/// The path of the image that a sheet names as `written`. That may be empty, or hold a folder of the artist's own disk.
/// A sheet with only one page may also use the PNG of its own name.
inline std::string findImage(Load& load, const std::string& written, bool onlyPage) {
    if (const char* what = written.empty() ? nullptr : refFault(written)) load.fail(what);
    if (load.error) return {};
    const Files& files = load.files;
    const std::string path = normalPath(written), bareName{fileNameOf(path)}, ownName = stemOf(load.file) + ".png";
    const Texts folders = files.foldersOf(load.file);
    std::optional<std::string> found;
    const auto findBeside = [&](const std::string& name) {
        for (const std::string& folder : folders) found = found ? found : files.find(files.join(folder, name));
        return found.has_value();
    };
    if (written.empty()) return findBeside(ownName) ? *found : childPath(folders[0], ownName);
    const bool absolute = rootLength(path) > 0;
    if ((!absolute && findBeside(written)) || findBeside(bareName)) return *found;
    if (absolute && !path.starts_with("//") && files.isFile(path)) return path; // a server might not answer
    if (onlyPage && findBeside(ownName))
        load.warn({"there is no ", shown(written), ", so ", shown(*found), " is used"});
    return found.value_or(joinPath(folders[0], bareName));
}

/// Finds and adds the image that a sheet states at `place`.
inline TextureSource addImage(Load& load, StatedImage image, bool onlyPage, const Message& place = {}) {
    const Message outer = std::exchange(load.place, load.place + place);
    std::string& path = load.imagePaths[load.file + '\0' + image.path];
    image.path = path = path.empty() ? findImage(load, image.path, onlyPage) : path;
    const TextureSource texture = addTexture(load, image);
    load.place = outer;
    return texture;
}

} // namespace kineo::io::detail
