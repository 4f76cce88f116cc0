// Pixels and image files as textures, with a reason when that fails.
#pragma once

#include <kineo/io/detail/files/files.hpp>
#include <kineo/render/detail/load_textures.hpp>

#include <SFML/Config.hpp>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <string>
#include <string_view>

namespace kineo::detail {

inline void copyImage(TextureSource& source, const sf::Image& image) {
    const sf::Vector2i size{image.getSize()};
    if (size.x != 0) copyPixels(source, image.getPixelsPtr(), size.x, size.y, 4 * size.x);
}

/// See `loadTextures`.
struct SfmlDevice {
    using Files = io::detail::Files;

    static constexpr const char* reads = "SFML reads";

    static void decode(TextureSource& source, std::string_view bytes) {
        if (sf::Image image; image.loadFromMemory(bytes.data(), bytes.size())) copyImage(source, image);
    }
};

/// Fills a new `texture` with the pixels of a source, as they are.
inline Result<void> upload(sf::Texture& texture, const TextureSource& source) {
    const sf::Vector2u size{sf::Vector2i{source.width, source.height}};
    const unsigned longest = sf::Texture::getMaximumSize();
    if (size.x > longest || size.y > longest)
        return Error{Message{"it is ", sizeText(source), ", but the graphics card takes ", longest, " a side"}};
#if SFML_VERSION_MAJOR >= 3
    const bool created = texture.resize(size);
#else
    const bool created = texture.create(size.x, size.y);
#endif
    if (!created) return Error{"the graphics card refused " + sizeText(source)};
    texture.update(source.pixels.data());
    return {};
}

inline void setSampling(sf::Texture& texture, bool smooth, bool repeated) {
    texture.setSmooth(smooth);
    texture.setRepeated(repeated);
}

} // namespace kineo::detail
