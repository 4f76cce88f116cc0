// Surfaces and image files as pixels, and pixels as textures, with a reason when that fails.
#pragma once

#include <kineo/core/error.hpp>
#include <kineo/io/detail/files/files.hpp>
#include <kineo/render/detail/texture_names.hpp>
#include <kineo/scene/texture_source.hpp>
#include <kineo/sdl/detail/versions.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace kineo::sdl::detail {

/// Straight RGBA, row by row from the top.
struct Pixels {
    int width = 0, height = 0;
    std::vector<std::uint8_t> bytes;
};

/// A colour key becomes alpha.
inline Result<Pixels> pixelsOf(SDL_Surface* surface) {
    if (!surface) return Error{"the surface is null"};
    if (surface->w <= 0 || surface->h <= 0) return Error{"it is empty (" + pixelsText(surface->w, surface->h) + ')'};
    const OwnedSurface rgba{convertToRgba(surface)};
    if (!rgba || !succeeded(SDL_LockSurface(rgba.get())))
        return Error{std::string{"SDL cannot read the surface: "} + SDL_GetError()};
    Pixels pixels{rgba->w, rgba->h, {}};
    const std::size_t rowBytes = std::size_t{4} * static_cast<std::size_t>(rgba->w);
    pixels.bytes.reserve(rowBytes * static_cast<std::size_t>(rgba->h));
    const auto* row = static_cast<const std::uint8_t*>(rgba->pixels);
    for (int y = 0; y < rgba->h; ++y, row += rgba->pitch) pixels.bytes.insert(pixels.bytes.end(), row, row + rowBytes);
    SDL_UnlockSurface(rgba.get());
    return pixels;
}

inline Result<Pixels> pixelsOf(const TextureSource& source) {
    if (const auto good = checkSource(source); !good) return good.error();
    if (!source.pixels.empty()) return Pixels{source.width, source.height, source.pixels};
    const Result<std::string> bytes = io::detail::Files{}.read(source.path);
    if (!bytes) return bytes.error();
    const OwnedSurface image{bytes->empty() ? nullptr : decodeImage(*bytes)};
    if (!image) return Error{source.path + ": it is broken, or not an image that SDL reads"};
    return pixelsOf(image.get());
}

/// Null if SDL refuses it; `SDL_GetError` then says why.
inline OwnedTexture upload(SDL_Renderer* target, const Pixels& pixels) {
    OwnedTexture texture{
        SDL_CreateTexture(target, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, pixels.width, pixels.height)};
    if (!texture || !succeeded(SDL_UpdateTexture(texture.get(), nullptr, pixels.bytes.data(), pixels.width * 4)))
        return nullptr;
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture.get(), nearest);
    return texture;
}

inline SDL_ScaleMode scaleModeOf(SDL_Texture* texture) {
    SDL_ScaleMode mode = nearest;
    SDL_GetTextureScaleMode(texture, &mode);
    return mode;
}

} // namespace kineo::sdl::detail
