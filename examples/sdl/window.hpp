// The window of this example, for SDL 2 and 3. It is no part of the library.
#pragma once

#include <kineo/sdl.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>

namespace example {

/// Shows 320 by 180 pixels of art.
class SdlWindow {
public:
    explicit SdlWindow(const char* title) {
        SDL_Init(SDL_INIT_VIDEO);
#if SDL_MAJOR_VERSION < 3
        window_ =
            SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540, SDL_WINDOW_RESIZABLE);
        target = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
        SDL_RenderSetLogicalSize(target, 320, 180);
#else
        SDL_CreateWindowAndRenderer(title, 960, 540, SDL_WINDOW_RESIZABLE, &window_, &target);
        SDL_SetRenderVSync(target, 1);
        SDL_SetRenderLogicalPresentation(target, 320, 180, SDL_LOGICAL_PRESENTATION_LETTERBOX);
#endif
        if (target != nullptr) return;
        std::fprintf(stderr, "SDL cannot open a window: %s\n", SDL_GetError());
        std::exit(EXIT_FAILURE);
    }
    SdlWindow(const SdlWindow&) = delete;
    SdlWindow& operator=(const SdlWindow&) = delete;
    ~SdlWindow() {
        SDL_DestroyRenderer(target);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    SDL_Renderer* target = nullptr;

    /// Calls `frame(dt)`, in seconds, until Escape, and returns the program's exit code. If KINEO_SCREENSHOT names a
    /// file, it plays 200 steps of 1/60 s instead, and saves the last there.
    int run(const std::function<void(float)>& frame) {
        const char* screenshot = std::getenv("KINEO_SCREENSHOT");
        if (screenshot != nullptr && *screenshot != '\0') {
            for (int tick = 0; tick < 200; ++tick) paint(frame, 1.f / 60);
            return saveScreenshot(screenshot) ? EXIT_SUCCESS : EXIT_FAILURE;
        }
        for (auto last = std::chrono::steady_clock::now(); stillOpen(); SDL_RenderPresent(target)) {
            const auto now = std::chrono::steady_clock::now();
            paint(frame, std::min(std::chrono::duration<float>{now - last}.count(), 0.25f));
            last = now;
        }
        return EXIT_SUCCESS;
    }

    static bool held(SDL_Scancode key) {
        return SDL_GetKeyboardState(nullptr)[key] != 0;
    }

private:
    void paint(const std::function<void(float)>& frame, float dt) const {
        SDL_SetRenderDrawColor(target, 43, 38, 66, 255);
        SDL_RenderClear(target);
        frame(dt);
    }

#if SDL_MAJOR_VERSION < 3
    static constexpr Uint32 quitEvent = SDL_QUIT;

    bool saveScreenshot(const char* file) const {
        SDL_Surface* picture = SDL_CreateRGBSurfaceWithFormat(0, 960, 540, 24, SDL_PIXELFORMAT_RGB24);
        const bool saved =
            SDL_RenderReadPixels(target, nullptr, SDL_PIXELFORMAT_RGB24, picture->pixels, picture->pitch) == 0 &&
            IMG_SavePNG(picture, file) == 0;
        SDL_FreeSurface(picture);
        return saved;
    }
#else
    static constexpr Uint32 quitEvent = SDL_EVENT_QUIT;

    bool saveScreenshot(const char* file) const {
        SDL_Surface* picture = SDL_RenderReadPixels(target, nullptr);
        const bool saved = SDL_SavePNG(picture, file);
        SDL_DestroySurface(picture);
        return saved;
    }
#endif

    static bool stillOpen() {
        for (SDL_Event event{}; SDL_PollEvent(&event);) {
            if (event.type == quitEvent) return false;
        }
        return !held(SDL_SCANCODE_ESCAPE);
    }

    SDL_Window* window_ = nullptr;
};

} // namespace example
