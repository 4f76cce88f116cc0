// What a back end does to a texture's pixels before it uploads them.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/scene/texture_source.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace kineo {
namespace detail {

/// Gives each clear pixel the mean colour of the art around it. A filter mixes that colour into the art's edge, and
/// most editors save it as black.
inline void spreadColors(std::span<std::uint8_t> rgba, std::size_t width) {
    const std::size_t height = rgba.size() / 4 / width;
    const auto spreadTo = [&](std::uint8_t* pixel, std::size_t x, std::size_t y) {
        std::array<unsigned, 3> sums{};
        unsigned weight = 0;
        for (std::size_t row = larger(y, 1) - 1; row < smaller(y + 2, height); ++row) {
            for (std::size_t column = larger(x, 1) - 1; column < smaller(x + 2, width); ++column) {
                const std::uint8_t* other = rgba.data() + 4 * (row * width + column);
                if (other[3] == 0) continue;
                for (std::size_t part = 0; part < 3; ++part) sums[part] += unsigned{other[part]} * other[3];
                weight += other[3];
            }
        }
        for (std::size_t part = 0; weight != 0 && part < 3; ++part)
            pixel[part] = static_cast<std::uint8_t>(sums[part] / weight);
    };
    std::uint8_t* pixel = rgba.data();
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x, pixel += 4) {
            if (pixel[3] == 0) spreadTo(pixel, x, y);
        }
    }
}

} // namespace detail

/// Turns the RGBA pixels of an image, in rows of `width`, into the `Plain` form of its texture: straight alpha, with no
/// dark rim when it is filtered. It applies the `premultiplied` and the `colorKey` of `source`.
inline void preparePixels(std::span<std::uint8_t> rgba, std::size_t width, const TextureSource& source = {}) {
    for (std::size_t at = 0; (source.premultiplied || source.colorKey) && at + 4 <= rgba.size(); at += 4) {
        const std::span<std::uint8_t> color = rgba.subspan(at, 3);
        std::uint8_t& alpha = rgba[at + 3];
        if (source.colorKey == static_cast<std::uint32_t>(color[0] << 16 | color[1] << 8 | color[2])) alpha = 0;
        if (!source.premultiplied || alpha == 0) continue;
        for (std::uint8_t& part : color)
            part = static_cast<std::uint8_t>(detail::smaller((part * 255 + alpha / 2) / alpha, 255));
    }
    if (width != 0) detail::spreadColors(rgba, width);
}

/// Turns the pixels of a texture's `Plain` form into another.
inline void convertPixels(std::span<std::uint8_t> rgba, TextureForm form) {
    if (form == TextureForm::Plain) return;
    for (std::size_t pixel = 0; pixel + 4 <= rgba.size(); pixel += 4) {
        for (std::uint8_t& part : rgba.subspan(pixel, 3))
            part = form == TextureForm::White ? std::uint8_t{255} : detail::byteProduct(part, rgba[pixel + 3]);
    }
}

} // namespace kineo
