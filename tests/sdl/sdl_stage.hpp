// A small target on SDL 2 or 3.
#pragma once

#include "render/scenery.hpp"
#include "support/catch.hpp"

#include <kineo/sdl.hpp>

#include <functional>
#include <vector>

namespace kineo::test {

/// A renderer of 64 by 64 pixels: the software one, or else OpenGL's, which needs a display.
class SdlTarget {
public:
    static constexpr int side = 64;

    explicit SdlTarget(bool software) {
#if SDL_MAJOR_VERSION < 3
        if (software) surface_.reset(SDL_CreateRGBSurfaceWithFormat(0, side, side, 32, SDL_PIXELFORMAT_ARGB8888));
        if (!software) window_ = SDL_CreateWindow("", 0, 0, side, side, SDL_WINDOW_OPENGL);
        target = software ? SDL_CreateSoftwareRenderer(surface_.get())
                          : SDL_CreateRenderer(window_, -1, SDL_RENDERER_ACCELERATED);
#else
        if (software) surface_.reset(SDL_CreateSurface(side, side, SDL_PIXELFORMAT_ARGB8888));
        if (!software) window_ = SDL_CreateWindow("", side, side, SDL_WINDOW_OPENGL);
        target = software ? SDL_CreateSoftwareRenderer(surface_.get()) : SDL_CreateRenderer(window_, "opengl");
#endif
        INFO(SDL_GetError());
        REQUIRE(target != nullptr);
    }
    SdlTarget(const SdlTarget&) = delete;
    SdlTarget& operator=(const SdlTarget&) = delete;
    ~SdlTarget() {
        SDL_DestroyRenderer(target);
        if (window_ != nullptr) SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    /// The target shows this many units each way.
    void setLogicalSide(int units) const {
#if SDL_MAJOR_VERSION < 3
        SDL_RenderSetLogicalSize(target, units, units);
#else
        SDL_SetRenderLogicalPresentation(target, units, units, SDL_LOGICAL_PRESENTATION_LETTERBOX);
#endif
    }

    /// The picture is opaque, as a window is.
    Picture capture(const std::function<void()>& draw) const {
        SDL_SetRenderDrawColor(target, 0, 0, 0, 255);
        SDL_RenderClear(target);
        draw();
#if SDL_MAJOR_VERSION < 3
        std::vector<std::uint8_t> bytes(std::size_t{4} * side * side);
        SDL_RenderReadPixels(target, nullptr, SDL_PIXELFORMAT_RGBA32, bytes.data(), 4 * side);
#else
        const sdl::detail::OwnedSurface read{SDL_RenderReadPixels(target, nullptr)};
        TextureSource copy;
        sdl::detail::copySurface(copy, read.get());
        const std::vector<std::uint8_t>& bytes = copy.pixels;
#endif
        Picture picture{bytes.data(), side, side};
        for (std::uint32_t& pixel : picture.pixels) pixel |= 255;
        return picture;
    }

    SDL_Renderer* target = nullptr;

private:
    sdl::detail::OwnedSurface surface_;
    SDL_Window* window_ = nullptr;
};

/// A scene that is drawn on black.
struct SdlStage : SdlTarget, Scenery<SdlStage> {
    sdl::Textures textures{target};
    sdl::Renderer renderer{textures};

    explicit SdlStage(bool software = true) : SdlTarget{software} {}

    void draw(auto& scene, auto&... custom) { renderer.draw(scene, target, custom...); }
    void drawBoxes(const auto& anim) const { renderer.drawBoxes(anim, target); }
};

} // namespace kineo::test
