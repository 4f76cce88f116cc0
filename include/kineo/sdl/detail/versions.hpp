// The calls that differ between SDL 2 and SDL 3, under one set of names.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/render/batch.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

// `kineo::sdl` defines the version. Otherwise it is the one that the game has included, or else the one on the include
// path. <SDL.h> is there only for a game that asked for SDL 2, but for Emscripten, which always has a stub of that
// name.
#ifndef KINEO_SDL_VERSION
#ifdef SDL_MAJOR_VERSION
#define KINEO_SDL_VERSION SDL_MAJOR_VERSION
#elif __has_include(<SDL3/SDL.h>) && (defined(__EMSCRIPTEN__) || !__has_include(<SDL.h>))
#define KINEO_SDL_VERSION 3
#else
#define KINEO_SDL_VERSION 2
#endif
#endif

#if KINEO_SDL_VERSION == 3
#include <SDL3/SDL.h>
#elif __has_include(<SDL.h>)
#include <SDL.h>
#else
#include <SDL2/SDL.h>
#endif

#if SDL_MAJOR_VERSION < 3 && __has_include(<SDL_image.h>)
#include <SDL_image.h>
#elif SDL_MAJOR_VERSION < 3
#include <SDL2/SDL_image.h>
#elif !SDL_VERSION_ATLEAST(3, 4, 0) || __has_include(<SDL3_image/SDL_image.h>)
#include <SDL3_image/SDL_image.h>
#endif

namespace kineo::sdl::detail {

using namespace kineo::detail;

#if SDL_MAJOR_VERSION < 3

using FlipMode = SDL_RendererFlip;
using Status = int;
inline constexpr SDL_ScaleMode nearest = SDL_ScaleModeNearest, linear = SDL_ScaleModeLinear;
inline constexpr std::uint32_t deviceReset = SDL_RENDER_DEVICE_RESET;
inline constexpr const char* readable = "SDL reads";

inline void removeEventWatch(SDL_EventFilter watch, void* data) {
    SDL_DelEventWatch(watch, data);
}

inline bool succeeded(int result) {
    return result == 0;
}

inline void freeSurface(SDL_Surface* surface) {
    SDL_FreeSurface(surface);
}

inline SDL_Surface* decodeImage(std::string_view bytes) {
    return IMG_Load_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1);
}

inline SDL_Surface* convertToRgba(SDL_Surface* surface) {
    return SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
}

/// The colours of some vertices as SDL takes them, and the bytes from one to the next.
struct VertexColors {
    std::pair<const SDL_Color*, int> operator()(std::span<const DrawVertex> vertices) const {
        return {reinterpret_cast<const SDL_Color*>(&vertices[0].color), sizeof(DrawVertex)};
    }
};

/// In the units that the renderer is given.
inline Vec2 viewportSize(SDL_Renderer* target) {
    SDL_Rect viewport{};
    SDL_RenderGetViewport(target, &viewport);
    return vec2Of(viewport.w, viewport.h);
}

inline Vec2 pixelsPerUnit(SDL_Renderer* target) {
    Vec2 scale;
    SDL_RenderGetScale(target, &scale.x, &scale.y);
    return scale;
}

inline bool isSoftware(SDL_Renderer* target) {
    SDL_RendererInfo info{};
    return SDL_GetRendererInfo(target, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

/// For the software renderer. `degrees` turns it about the top left of `to`. False if it cannot be placed exactly.
///
/// SDL 2 cuts a flipped or turned rect down to whole units before it scales, so it is given pixels.
inline bool copyRect(SDL_Renderer* target, SDL_Texture* texture, const SDL_Rect& from, const SDL_FRect& to,
                     double degrees, FlipMode flip) {
    const Vec2 scale = pixelsPerUnit(target);
    const SDL_FRect pixels{to.x * scale.x, to.y * scale.y, to.w * scale.x, to.h * scale.y};
    const SDL_FPoint corner{};
    SDL_RenderSetScale(target, 1, 1);
    SDL_RenderCopyExF(target, texture, &from, &pixels, degrees, &corner, flip);
    SDL_RenderSetScale(target, scale.x, scale.y);
    return true;
}

inline void drawLine(SDL_Renderer* target, Vec2 from, Vec2 to) {
    SDL_RenderDrawLineF(target, from.x, from.y, to.x, to.y);
}

#else

using FlipMode = SDL_FlipMode;
using Status = bool;
inline constexpr SDL_ScaleMode nearest = SDL_SCALEMODE_NEAREST, linear = SDL_SCALEMODE_LINEAR;
inline constexpr std::uint32_t deviceReset = SDL_EVENT_RENDER_DEVICE_RESET;

inline void removeEventWatch(SDL_EventFilter watch, void* data) {
    SDL_RemoveEventWatch(watch, data);
}

inline bool succeeded(bool result) {
    return result;
}

inline void freeSurface(SDL_Surface* surface) {
    SDL_DestroySurface(surface);
}

#ifdef SDL_IMAGE_MAJOR_VERSION
inline constexpr const char* readable = "SDL reads";

inline SDL_Surface* decodeImage(std::string_view bytes) {
    return IMG_Load_IO(SDL_IOFromConstMem(bytes.data(), bytes.size()), true);
}
#else
inline constexpr const char* readable = "SDL reads; JPEG and all other formats but PNG and BMP need SDL3_image";

inline SDL_Surface* decodeImage(std::string_view bytes) {
    return SDL_LoadSurface_IO(SDL_IOFromConstMem(bytes.data(), bytes.size()), true);
}
#endif

inline SDL_Surface* convertToRgba(SDL_Surface* surface) {
    return SDL_ConvertSurface(surface, SDL_PIXELFORMAT_RGBA32);
}

struct VertexColors {
    std::vector<SDL_FColor> colors;

    std::pair<const SDL_FColor*, int> operator()(std::span<const DrawVertex> vertices) {
        const auto part = [](std::uint8_t byte) { return static_cast<float>(byte) * (1.f / 255); };
        colors.clear();
        for (const auto& [position, color, uv] : vertices)
            colors.push_back({part(color.r), part(color.g), part(color.b), part(color.a)});
        return {colors.data(), sizeof(SDL_FColor)};
    }
};

inline Vec2 viewportSize(SDL_Renderer* target) {
    SDL_Rect viewport{};
    SDL_GetRenderViewport(target, &viewport);
    return vec2Of(viewport.w, viewport.h);
}

/// The scale of a logical presentation comes on top of the renderer's own.
inline Vec2 pixelsPerUnit(SDL_Renderer* target) {
    Vec2 scale;
    SDL_GetRenderScale(target, &scale.x, &scale.y);
    int width = 0, height = 0;
    SDL_RendererLogicalPresentation mode{};
    SDL_GetRenderLogicalPresentation(target, &width, &height, &mode);
    if (mode == SDL_LOGICAL_PRESENTATION_DISABLED || width <= 0 || height <= 0) return scale;
    SDL_FRect shown{};
    SDL_GetRenderLogicalPresentationRect(target, &shown);
    return {scale.x * shown.w / static_cast<float>(width), scale.y * shown.h / static_cast<float>(height)};
}

inline bool isSoftware(SDL_Renderer* target) {
    const char* name = SDL_GetRendererName(target);
    return name != nullptr && std::string_view{name} == SDL_SOFTWARE_RENDERER;
}

/// SDL 3 cuts a flipped or turned rect down to whole units too, and its scale cannot be changed without moving the
/// viewport. So such a rect is refused unless it lies on whole units.
inline bool copyRect(SDL_Renderer* target, SDL_Texture* texture, const SDL_Rect& from, const SDL_FRect& to,
                     double degrees, FlipMode flip) {
    const auto isWhole = [](float units) { return SDL_fabsf(units - SDL_truncf(units)) < 1.f / 64; };
    const bool onUnits = isWhole(to.x) && isWhole(to.y) && isWhole(to.w) && isWhole(to.h);
    if (!onUnits && (degrees != 0 || flip != SDL_FLIP_NONE)) return false;
    const SDL_FPoint corner{};
    SDL_FRect source{};
    SDL_RectToFRect(&from, &source);
    SDL_RenderTextureRotated(target, texture, &source, &to, degrees, &corner, flip);
    return true;
}

inline void drawLine(SDL_Renderer* target, Vec2 from, Vec2 to) {
    SDL_RenderLine(target, from.x, from.y, to.x, to.y);
}

#endif

struct Destroy {
    void operator()(SDL_Surface* surface) const { freeSurface(surface); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};

using OwnedSurface = std::unique_ptr<SDL_Surface, Destroy>;

} // namespace kineo::sdl::detail
