// Art for the tests of the back ends, and the pictures that they draw.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/scene/texture_source.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string>
#include <utility>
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
        const std::uint32_t color = colorAt(pixel % width, pixel / width);
        for (const int shift : {24, 16, 8, 0}) source.pixels.push_back(static_cast<std::uint8_t>(color >> shift));
    }
    return source;
}

inline TextureSource plain(const std::string& name, std::uint32_t color, int side = 8) {
    return painted(name, side, side, [=](int, int) { return color; });
}

/// Art of `artColor` in a cell of a red sheet, upright or as a packer turns it.
inline TextureSource sheetWith(const std::string& name, IntRect cell, bool rotated = false,
                               bool anticlockwise = false) {
    return painted(name, 48, 40, [=](int x, int y) {
        int u = x - cell.left, v = y - cell.top;
        if (rotated) u = std::exchange(v, u);
        if (rotated) anticlockwise ? u = cell.width - 1 - u : v = cell.height - 1 - v;
        return u >= 0 && u < cell.width && v >= 0 && v < cell.height ? artColor(u, v) : red;
    });
}

struct Picture {
    int width = 0;
    std::vector<std::uint32_t> pixels;

    /// From rows of RGBA bytes.
    Picture(const std::uint8_t* bytes, int columns, int rows) : width{columns} {
        pixels.resize(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows));
        for (std::uint32_t& pixel : pixels) {
            for (int part = 0; part < 4; ++part) pixel = pixel << 8 | *bytes++;
        }
    }

    /// From an `sf::Texture`.
    template <class Texture>
    requires requires(const Texture& texture) { texture.copyToImage(); }
    explicit Picture(const Texture& texture)
        : Picture{texture.copyToImage().getPixelsPtr(), static_cast<int>(texture.getSize().x),
                  static_cast<int>(texture.getSize().y)} {}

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

/// Whether two pixels have the same red, green and blue, but for the rounding of a blend.
inline bool alike(std::uint32_t one, std::uint32_t other) {
    const auto close = [&](int shift) {
        return std::abs(static_cast<int>(one >> shift & 255) - static_cast<int>(other >> shift & 255)) <= 3;
    };
    return close(24) && close(16) && close(8);
}

} // namespace kineo::test
