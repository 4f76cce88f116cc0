// Pixels and image files as textures, with a reason when that fails.
#pragma once

#include <kineo/core/error.hpp>
#include <kineo/io/detail/files/files.hpp>
#include <kineo/render/detail/texture_names.hpp>
#include <kineo/render/pixels.hpp>
#include <kineo/scene/texture_source.hpp>

#include <SFML/Config.hpp>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace kineo::detail {

/// Fills a new `texture` with RGBA pixels, as they are.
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

inline std::vector<std::uint8_t> pixelsOf(const sf::Image& image) {
    const std::size_t count = std::size_t{4} * image.getSize().x * image.getSize().y;
    const std::uint8_t* first = count == 0 ? nullptr : image.getPixelsPtr();
    return {first, first + count};
}

/// Fills a new `texture` with the image of a source.
inline Result<void> uploadArt(sf::Texture& texture, sf::Vector2u size, std::vector<std::uint8_t> pixels,
                              const TextureSource& source = {}) {
    preparePixels(pixels, size.x, source);
    return uploadPixels(texture, size, pixels.data());
}

inline Result<void> upload(sf::Texture& texture, const TextureSource& source) {
    if (auto good = checkSource(source); !good) return good;
    if (!source.pixels.empty())
        return uploadArt(texture, sf::Vector2u{sf::Vector2i{source.width, source.height}}, source.pixels, source);
    const Result<std::string> bytes = io::detail::Files{}.read(source.path); // SFML 2 opens no UTF-8 path on Windows
    if (!bytes) return bytes.error();
    sf::Image image;
    if (bytes->empty() || !image.loadFromMemory(bytes->data(), bytes->size()))
        return Error{source.path + ": it is broken, or not an image that SFML reads"};
    return uploadArt(texture, image.getSize(), pixelsOf(image), source);
}

inline void setSampling(sf::Texture& texture, bool smooth, bool repeated) {
    texture.setSmooth(smooth);
    texture.setRepeated(repeated);
}

} // namespace kineo::detail
