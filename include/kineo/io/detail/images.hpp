// The size of an image, with no decoder and no window.
#pragma once

#include <kineo/io/detail/files.hpp>
#include <kineo/io/detail/finish.hpp>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <string>
#include <string_view>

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

} // namespace kineo::io::detail
