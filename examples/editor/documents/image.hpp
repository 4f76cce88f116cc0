#pragma once

#include <SFML/Config.hpp>
#include <SFML/Graphics/Image.hpp>

#include <cstdint>

namespace kineo::editor {

/// A copy of RGBA pixels, in any version of SFML.
inline sf::Image imageOf(int width, int height, const std::uint8_t* pixels) {
    const sf::Vector2u size{sf::Vector2i{width, height}};
#if SFML_VERSION_MAJOR >= 3
    return {size, pixels};
#else
    sf::Image image;
    image.create(size.x, size.y, pixels);
    return image;
#endif
}

} // namespace kineo::editor
