// A small off-screen target, and pictures to put on it.
#pragma once

#include "support/catch.hpp"

#include <kineo/sfml.hpp>
#include <kineo/sprite/animation_system.hpp>

#include <SFML/Graphics.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace kineo::test {

/// Pixels as 0xRRGGBBAA.
inline constexpr std::uint32_t black = 0x000000ff, red = 0xff0000ff, green = 0x00ff00ff, blue = 0x0000ffff;

/// A colour for each texel of a piece of art, never black or pure.
inline std::uint32_t artColor(int x, int y) {
    return static_cast<std::uint32_t>((40 + x * 8) << 16 | (40 + y * 8) << 8 | 255);
}

inline TextureSource painted(const std::string& name, int width, int height,
                             const std::function<std::uint32_t(int, int)>& colorAt) {
    TextureSource source{.name = name, .width = width, .height = height};
    for (int pixel = 0; pixel < width * height; ++pixel) {
        const sf::Color color{colorAt(pixel % width, pixel / width)};
        source.pixels.insert(source.pixels.end(), {color.r, color.g, color.b, color.a});
    }
    return source;
}

inline TextureSource plain(const std::string& name, std::uint32_t color, int side = 8) {
    return painted(name, side, side, [=](int, int) { return color; });
}

/// Art of `artColor` in a cell of a red sheet, upright or as a packer turns it.
inline TextureSource sheetWith(const std::string& name, IntRect cell, bool rotated = false) {
    return painted(name, 48, 40, [=](int x, int y) {
        const int u = rotated ? y - cell.top : x - cell.left;
        const int v = rotated ? cell.left + cell.height - 1 - x : y - cell.top;
        return u >= 0 && u < cell.width && v >= 0 && v < cell.height ? artColor(u, v) : red;
    });
}

struct Picture {
    int width = 0;
    std::vector<std::uint32_t> pixels;

    explicit Picture(const sf::Texture& texture) : width{static_cast<int>(texture.getSize().x)} {
        const sf::Image image = texture.copyToImage();
        pixels.resize(std::size_t{image.getSize().x} * image.getSize().y);
        const std::uint8_t* bytes = image.getPixelsPtr();
        for (std::uint32_t& pixel : pixels) {
            pixel = sf::Color{bytes[0], bytes[1], bytes[2], bytes[3]}.toInteger();
            bytes += 4;
        }
    }

    std::uint32_t at(int x, int y) const { return pixels.at(static_cast<unsigned>(y * width + x)); }

    /// The bounds of what is not black.
    IntRect inked() const {
        int left = width, top = -1, right = 0, bottom = 0;
        for (int pixel = 0; pixel < static_cast<int>(pixels.size()); ++pixel) {
            const int x = pixel % width, y = pixel / width;
            if (at(x, y) == black) continue;
            if (top < 0) top = y;
            left = std::min(left, x), right = std::max(right, x + 1), bottom = y + 1;
        }
        return top < 0 ? IntRect{} : IntRect{left, top, right - left, bottom - top};
    }

    /// Whether any pixel has some red in it, which `artColor` has not.
    bool bleeds() const {
        return std::any_of(pixels.begin(), pixels.end(), [](std::uint32_t pixel) { return pixel >> 24 != 0; });
    }

    bool operator==(const Picture&) const = default;
};

/// A scene that is drawn on black.
template <class AnyRegistry = Registry> struct Stage {
    AnyRegistry registry;
    BasicAnimationSystem<AnyRegistry> system{registry};
    sfml::Textures textures;
    sfml::Renderer renderer{textures};
    sf::RenderTexture target;
    std::vector<std::string> errors;

    explicit Stage(unsigned width = 64, unsigned height = 64) {
        system.onError([this](const Error& error) { errors.push_back(error.message); });
#if SFML_VERSION_MAJOR >= 3
        REQUIRE(target.resize({width, height}));
#else
        REQUIRE(target.create(width, height));
#endif
    }

    EntityOf<AnyRegistry> add(const Sprite& sprite, const Transform& transform = {.position = {32, 32, 0}}) {
        const auto entity = registry.create();
        registry.template emplace<Transform>(entity, transform);
        registry.template emplace<Sprite>(entity, sprite);
        return entity;
    }

    Picture capture(const std::function<void()>& draw) {
        target.clear();
        draw();
        target.display();
        return Picture{target.getTexture()};
    }

    Picture shoot() {
        return capture([this] { renderer.draw(registry, target); });
    }

    /// One sprite by itself.
    Picture shoot(const Sprite& sprite, const Transform& transform = {.position = {32, 32, 0}}) {
        const auto entity = add(sprite, transform);
        Picture picture = shoot();
        registry.destroy(entity);
        return picture;
    }
};

inline bool says(const std::string& message, const std::string& part) {
    return message.find(part) != std::string::npos;
}

} // namespace kineo::test
