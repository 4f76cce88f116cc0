// Pixels and image files as textures, with a reason when that fails.
#pragma once

#include <kineo/core/error.hpp>
#include <kineo/io/detail/files.hpp>
#include <kineo/scene/texture_source.hpp>

#include <SFML/Config.hpp>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

namespace kineo::detail {

/// Fills a new `texture` with straight RGBA.
inline Result<void> uploadPixels(sf::Texture& texture, sf::Vector2u size, const std::uint8_t* pixels) {
    const std::string sizeText = std::to_string(size.x) + " x " + std::to_string(size.y) + " pixels";
    if (size.x == 0 || size.y == 0) return Error{"it is empty (" + sizeText + ')'};
    const unsigned longest = sf::Texture::getMaximumSize();
    if (size.x > longest || size.y > longest)
        return Error{"it is " + sizeText + ", but the graphics card takes " + std::to_string(longest) + " a side"};
#if SFML_VERSION_MAJOR >= 3
    const bool created = texture.resize(size);
#else
    const bool created = texture.create(size.x, size.y);
#endif
    if (!created) return Error{"the graphics card refused " + sizeText};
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
    if (source.pixels.empty())
        return source.path.empty() ? Error{"it has neither a path nor pixels"} : uploadFile(texture, source.path);
    const sf::Vector2u size{static_cast<unsigned>(source.width), static_cast<unsigned>(source.height)};
    if (source.width <= 0 || source.height <= 0 || source.pixels.size() != std::uint64_t{4} * size.x * size.y) {
        return Error{std::to_string(source.pixels.size()) + " bytes are not " + std::to_string(source.width) + " x " +
                     std::to_string(source.height) + " pixels of RGBA"};
    }
    return uploadPixels(texture, size, source.pixels.data());
}

/// Fills a new `turned` with `texture` a quarter turn anticlockwise, which stands packer-rotated frames upright.
inline Result<void> uploadTurned(sf::Texture& turned, const sf::Texture& texture) {
    const sf::Image image = texture.copyToImage();
    const std::size_t width = image.getSize().x, height = image.getSize().y;
    const std::uint8_t* from = image.getPixelsPtr();
    std::vector<std::uint8_t> pixels(width * height * 4);
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x)
            std::memcpy(&pixels[((width - 1 - x) * height + y) * 4], from + (y * width + x) * 4, 4);
    }
    turned.setSmooth(texture.isSmooth());
    return uploadPixels(turned, {image.getSize().y, image.getSize().x}, pixels.data());
}

} // namespace kineo::detail
