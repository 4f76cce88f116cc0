// Pixels and image files as textures, with a reason when that fails.
#pragma once

#include <kineo/core/error.hpp>
#include <kineo/io/detail/files/files.hpp>
#include <kineo/render/detail/texture_names.hpp>
#include <kineo/scene/texture_source.hpp>

#include <SFML/Config.hpp>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <cstdint>
#include <string>

namespace kineo::detail {

/// Fills a new `texture` with straight RGBA.
inline Result<void> uploadPixels(sf::Texture& texture, sf::Vector2u size, const std::uint8_t* pixels) {
    const std::string sides = pixelsText(size.x, size.y);
    if (size.x == 0 || size.y == 0) return Error{"it is empty (" + sides + ')'};
    const unsigned longest = sf::Texture::getMaximumSize();
    if (size.x > longest || size.y > longest)
        return Error{Message{"it is ", sides, ", but the graphics card takes ", longest, " a side"}};
#if SFML_VERSION_MAJOR >= 3
    const bool created = texture.resize(size);
#else
    const bool created = texture.create(size.x, size.y);
#endif
    if (!created) return Error{"the graphics card refused " + sides};
    texture.update(pixels);
    return {};
}

/// SFML 2 cannot open a UTF-8 path on Windows, so it is given the bytes.
inline Result<void> uploadFile(sf::Texture& texture, const std::string& path) {
    const Result<std::string> bytes = io::detail::Files{}.read(path);
    if (!bytes) return bytes.error();
    sf::Image image;
    if (bytes->empty() || !image.loadFromMemory(bytes->data(), bytes->size()))
        return Error{path + ": it is broken, or not an image that SFML reads"};
    return uploadPixels(texture, image.getSize(), image.getPixelsPtr());
}

inline Result<void> upload(sf::Texture& texture, const TextureSource& source) {
    if (auto good = checkSource(source); !good) return good;
    if (source.pixels.empty()) return uploadFile(texture, source.path);
    return uploadPixels(texture, {static_cast<unsigned>(source.width), static_cast<unsigned>(source.height)},
                        source.pixels.data());
}

inline void setSampling(sf::Texture& texture, bool smooth, bool repeated) {
    texture.setSmooth(smooth);
    texture.setRepeated(repeated);
}

} // namespace kineo::detail
