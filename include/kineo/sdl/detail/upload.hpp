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

/// RGBA, row by row from the top.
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
    if (!image) return Error{source.path + ": " + unreadable};
    return pixelsOf(image.get());
}

/// How a texture is drawn. The game may change both, and they outlast the `SDL_Texture`.
struct TextureModes {
    SDL_ScaleMode scale = nearest;
    SDL_BlendMode blend = SDL_BLENDMODE_BLEND;

    void applyTo(SDL_Texture* texture) const {
        SDL_SetTextureBlendMode(texture, blend);
        SDL_SetTextureScaleMode(texture, scale);
    }
};

inline TextureModes modesOf(SDL_Texture* texture) {
    TextureModes modes;
    SDL_GetTextureScaleMode(texture, &modes.scale);
    SDL_GetTextureBlendMode(texture, &modes.blend);
    return modes;
}

/// Null if SDL refuses it; `SDL_GetError` then says why.
inline OwnedTexture upload(SDL_Renderer* target, const Pixels& pixels, const TextureModes& modes = {}) {
    OwnedTexture texture{
        SDL_CreateTexture(target, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, pixels.width, pixels.height)};
    if (!texture || !succeeded(SDL_UpdateTexture(texture.get(), nullptr, pixels.bytes.data(), pixels.width * 4)))
        return nullptr;
    modes.applyTo(texture.get());
    return texture;
}

} // namespace kineo::sdl::detail
