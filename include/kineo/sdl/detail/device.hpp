#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/io/detail/files/files.hpp>
#include <kineo/render/detail/load_textures.hpp>
#include <kineo/sdl/detail/versions.hpp>

#include <atomic>
#include <memory>
#include <string_view>

namespace kineo::sdl::detail {

/// A colour key becomes alpha. A surface that is null or cannot be read gives no pixels.
inline void copySurface(TextureSource& source, SDL_Surface* surface) {
    const OwnedSurface rgba{surface ? convertToRgba(surface) : nullptr};
    if (rgba && succeeded(SDL_LockSurface(rgba.get()))) copyPixels(source, rgba->pixels, rgba->w, rgba->h, rgba->pitch);
}

/// Notices that a graphics device was reset, which loses all of its textures. The game still gets the event.
struct ResetWatch : Pinned {
    ResetWatch() { SDL_AddEventWatch(&see, this); }
    ~ResetWatch() { removeEventWatch(&see, this); }

    static Status SDLCALL see(void* watch, SDL_Event* event) {
        if (event->type == deviceReset) static_cast<ResetWatch*>(watch)->seen = true;
        return {};
    }

    std::atomic<bool> seen = false; ///< An event may come from any thread.
};

/// See `TextureStore`.
struct Device {
    using Files = io::detail::Files;
    using Owned = std::unique_ptr<SDL_Texture, Destroy>;

    static constexpr const char *store = "sdl::Textures", *materialCall = "onMaterial", *reads = readable;
    static constexpr SDL_ScaleMode nearest = detail::nearest, linear = detail::linear;

    struct Modes {
        SDL_ScaleMode scale = nearest;
        SDL_BlendMode blend = SDL_BLENDMODE_BLEND;
    };

    static Modes modesOf(SDL_Texture* texture) {
        Modes modes;
        SDL_GetTextureScaleMode(texture, &modes.scale);
        SDL_GetTextureBlendMode(texture, &modes.blend);
        return modes;
    }

    static void setModes(SDL_Texture* texture, const Modes& modes) {
        SDL_SetTextureScaleMode(texture, modes.scale);
        SDL_SetTextureBlendMode(texture, modes.blend);
    }

    static void decode(TextureSource& source, std::string_view bytes) {
        copySurface(source, OwnedSurface{decodeImage(bytes)}.get());
    }

    Result<void> upload(Owned& texture, const TextureSource& source) const {
        texture.reset(
            SDL_CreateTexture(target, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, source.width, source.height));
        if (texture && succeeded(SDL_UpdateTexture(texture.get(), nullptr, source.pixels.data(), source.width * 4)))
            return {};
        texture.reset();
        return Error{"SDL refused " + sizeText(source) + ": " + SDL_GetError()};
    }

    bool wasReset() const { return resets && resets->seen && resets->seen.exchange(false); }

    SDL_Renderer* target = nullptr;
    std::unique_ptr<ResetWatch> resets = std::make_unique<ResetWatch>();
};

} // namespace kineo::sdl::detail
