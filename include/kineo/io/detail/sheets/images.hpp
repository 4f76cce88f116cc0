// Finds the images of sheets, and measures them with no decoder and no window.
#pragma once

#include <kineo/io/detail/files/files.hpp>
#include <kineo/io/detail/sheets/finish.hpp>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

inline constexpr std::string_view pngSignature = "\x89PNG\r\n\x1a\n";

inline std::uint32_t bigEndianAt(std::string_view bytes, std::size_t at) {
    std::uint32_t value = 0;
    for (const char byte : bytes.substr(at, 4)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
}

/// Follows the chunks to the last one, which tells a whole file from one that is still being written.
inline bool reachesPngEnd(std::string_view bytes) {
    constexpr std::size_t framing = 12; // a length, a type and a checksum
    for (std::uint64_t at = pngSignature.size(); at + framing <= bytes.size();) {
        const auto chunk = static_cast<std::size_t>(at);
        if (bytes.substr(chunk + 4, 4) == "IEND") return true;
        at += std::uint64_t{framing} + bigEndianAt(bytes, chunk);
    }
    return false;
}

inline Result<TextureSource> pngTexture(std::string_view bytes, const std::string& path) {
    constexpr std::size_t typeAt = 12, widthAt = 16, heightAt = 20, headerEnd = 24;
    const Error cutShort = fault(path, "the PNG is cut short, at byte " + std::to_string(bytes.size()));
    if (!pngSignature.starts_with(bytes.substr(0, pngSignature.size()))) return fault(path, "it is not a PNG image");
    if (bytes.size() < headerEnd) return cutShort;
    const auto side = [&](std::size_t at) {
        return static_cast<int>(std::min<std::uint32_t>(bigEndianAt(bytes, at), INT_MAX));
    };
    TextureSource texture{path, path, side(widthAt), side(heightAt)};
    if (bytes.substr(typeAt, 4) != "IHDR" || texture.width == 0 || texture.height == 0)
        return fault(path, "the PNG's header is broken");
    if (const Result<void> fit = checkTextures({texture}, path); !fit) return fit.error();
    if (!reachesPngEnd(bytes)) return cutShort;
    return texture;
}

/// The image at `path`, of which `file` states a size (0 if none). A PNG that is there gives its true size. A missing
/// image is no error, so that logic can run without the art.
inline Result<TextureSource> measureTexture(const Files& files, const std::string& path, int width, int height,
                                            const std::string& file, std::vector<std::string>& warnings) {
    const TextureSource stated{path, path, width, height};
    if (!files.isFile(path)) return stated;
    const Result<std::string> bytes = files.read(path);
    if (!bytes) return bytes.error();
    if (!pngSignature.starts_with(std::string_view{*bytes}.substr(0, pngSignature.size()))) return stated;
    Result<TextureSource> texture = pngTexture(*bytes, path);
    if (texture && width > 0 && height > 0 && *texture != stated) {
        const auto size = [](const TextureSource& of) {
            return std::to_string(of.width) + " x " + std::to_string(of.height);
        };
        warnings.push_back(
            remark(file, "it gives " + shown(path) + " as " + size(stated) + ", but the image is " + size(*texture)));
    }
    return texture;
}

/// The path of the image that the sheet `file` names as `written`. That may be empty, or hold a folder of the artist's
/// own disk. A sheet with only one page may also use the PNG of its own name. The error gives only the cause.
inline Result<std::string> findImage(const Files& files, const std::string& written, const std::string& file,
                                     std::vector<std::string>& warnings, bool onlyPage) {
    if (const char* what = written.empty() ? nullptr : refFault(written)) return Error{what};
    const std::string path = normalPath(written), bareName{fileNameOf(path)}, ownName = stemOf(file) + ".png";
    const bool absolute = rootLength(path) > 0;
    const std::vector<std::string> folders = files.foldersOf(file);
    const auto findBeside = [&](const std::string& name) {
        std::optional<std::string> found;
        for (const std::string& folder : folders) found = found ? found : files.find(files.join(folder, name));
        return found;
    };
    if (written.empty()) return findBeside(ownName).value_or(childPath(folders[0], ownName));
    if (auto found = absolute ? std::nullopt : findBeside(written)) return *found;
    if (auto found = findBeside(bareName)) return *found;
    if (absolute && !path.starts_with("//") && files.isFile(path)) return path;
    const std::optional<std::string> found = onlyPage ? findBeside(ownName) : std::nullopt;
    if (found) warnings.push_back(remark(file, "there is no " + shown(written) + ", so " + shown(*found) + " is used"));
    return found.value_or(joinPath(folders[0], bareName));
}

/// An image as a sheet states it. A size of 0 is not stated.
struct StatedImage {
    std::string path{};
    int width = 0, height = 0;
};

/// Finds and measures an image. The error gives only the cause.
inline Result<TextureSource> textureOf(const StatedImage& image, const Files& files, const std::string& file,
                                       std::vector<std::string>& warnings, bool onlyPage) {
    const Result<std::string> path = findImage(files, image.path, file, warnings, onlyPage);
    if (!path) return path.error();
    return measureTexture(files, *path, image.width, image.height, file, warnings);
}

} // namespace kineo::io::detail
