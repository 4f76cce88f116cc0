// Drawing with `sdl::Renderer`, against one copy call for each sprite. The OpenGL cases need a display.
#include "sprite_field.hpp"

#include <kineo/sdl.hpp>

namespace kineo::bench {
namespace {

constexpr int targetSide = 125; ///< Small, so that little time goes to filling pixels.
constexpr float zoom = targetSide / fieldSide;

#if SDL_MAJOR_VERSION < 3

SDL_Renderer* createRenderer(SDL_Window*& window, bool software) {
    window = SDL_CreateWindow("", 0, 0, targetSide, targetSide, SDL_WINDOW_HIDDEN);
    return SDL_CreateRenderer(window, -1, software ? SDL_RENDERER_SOFTWARE : SDL_RENDERER_ACCELERATED);
}

void copy(SDL_Renderer* target, SDL_Texture* texture, const SDL_Rect& from, const SDL_FRect& to, float degrees) {
    SDL_RenderCopyExF(target, texture, &from, &to, degrees, nullptr, SDL_FLIP_NONE);
}

void flush(SDL_Renderer* target) {
    SDL_RenderFlush(target);
}

#else

SDL_Renderer* createRenderer(SDL_Window*& window, bool software) {
    window = SDL_CreateWindow("", targetSide, targetSide, SDL_WINDOW_HIDDEN);
    return SDL_CreateRenderer(window, software ? SDL_SOFTWARE_RENDERER : "opengl");
}

void copy(SDL_Renderer* target, SDL_Texture* texture, const SDL_Rect& from, const SDL_FRect& to, float degrees) {
    SDL_FRect source{};
    SDL_RectToFRect(&from, &source);
    SDL_RenderTextureRotated(target, texture, &source, &to, degrees, nullptr, SDL_FLIP_NONE);
}

void flush(SDL_Renderer* target) {
    SDL_FlushRenderer(target);
}

#endif

template <class Time> void withSdl(benchmark::State& state, Time time) {
    SDL_Window* window = nullptr;
    SDL_Renderer* target = createRenderer(window, state.range(2) != 0);
    if (sdl::Textures textures{target}; textures.load({fieldSheet()})) {
        Registry registry;
        fillField(registry, state);
        time(registry, textures, target);
    } else {
        state.SkipWithError("SDL has no such renderer here");
    }
    SDL_DestroyRenderer(target);
    SDL_DestroyWindow(window);
}

/// It neither sorts nor culls.
void sdlCopyEachSprite(benchmark::State& state) {
    withSdl(state, [&](Registry& registry, const sdl::Textures& textures, SDL_Renderer* target) {
        SDL_Texture* sheet = textures.find("sheet");
        timeField(state, [&] {
            registry.view<Sprite, Transform>().each([&](const Sprite& sprite, const Transform& transform) {
                const SDL_FRect to{(transform.position.x - 8) * zoom, (transform.position.y - 8) * zoom, 16 * zoom,
                                   16 * zoom};
                copy(target, sheet, {sprite.rect.left, sprite.rect.top, 16, 16}, to, transform.rotation);
            });
            flush(target);
        });
    });
}

void sdlWholeDraw(benchmark::State& state) {
    withSdl(state, [&](Registry& registry, const sdl::Textures& textures, SDL_Renderer* target) {
        const Entity eye = registry.create();
        registry.emplace<Transform>(eye).position = {fieldSide / 2, fieldSide / 2, 0};
        registry.emplace<Camera>(eye).orthoSize = fieldSide / 2;
        sdl::Renderer renderer{textures};
        timeField(state, [&] {
            renderer.draw(registry, target);
            flush(target);
        });
    });
}

void sdlCases(benchmark::internal::Benchmark* run) {
    run->ArgNames({"sprites", "mixed", "software"})->ArgsProduct({{10'000}, {0, 1}, {0, 1}});
    run->Unit(benchmark::kMicrosecond);
}

BENCHMARK(sdlCopyEachSprite)->Apply(sdlCases);
BENCHMARK(sdlWholeDraw)->Apply(sdlCases);

} // namespace
} // namespace kineo::bench
