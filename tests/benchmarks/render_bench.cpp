// Building the renderer's vertices, against handing SFML each sf::Sprite. These need a display.
#include <kineo/sfml.hpp>

#include <SFML/Graphics.hpp>
#include <benchmark/benchmark.h>

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <random>
#include <vector>

namespace kineo::bench {
namespace {

/// Small sprites from one sheet. They lie outside the target, so that no time goes to filling pixels.
struct RenderScene {
    Registry registry;
    sfml::Textures textures;
    sf::RenderTexture target;
    std::vector<sf::Sprite> plainSprites;
    bool ready = false;

    /// A `mixed` scene has every sprite turned, and in an order that is not that of its pool.
    RenderScene(std::int64_t count, bool mixed) {
#if SFML_VERSION_MAJOR >= 3
        ready = target.resize({64, 64});
#else
        ready = target.create(64, 64);
#endif
        ready = ready &&
                textures.load(
                    {{.name = "sheet", .width = 128, .height = 16, .pixels = std::vector<std::uint8_t>(8192, 255)}});
        std::mt19937 random{1};
        const auto upTo = [&](unsigned most) { return static_cast<float>(random() % (most * 16)) / 16; };
        for (int index = 0; ready && index < count; ++index) {
            const Transform transform{.position = {100 + upTo(1000), 100 + upTo(1000), mixed ? upTo(1000) : 0},
                                      .rotation = mixed ? upTo(360) : 0};
            const Sprite sprite{.texture = "sheet", .rect = {index % 8 * 16, 0, 16, 16}};
            const Entity entity = registry.create();
            registry.emplace<Transform>(entity, transform);
            registry.emplace<Sprite>(entity, sprite);
            sf::Sprite& plain = plainSprites.emplace_back(*textures.find("sheet"), sfml::toSfml(sprite.rect));
            plain.setPosition({transform.position.x, transform.position.y});
            plain.setRotation(detail::sfmlAngle(transform.rotation));
        }
    }
};

/// Times `frame(scene)`, and gives the time for each sprite.
template <class Frame> void timeFrames(benchmark::State& state, Frame frame) {
#if defined(__unix__)
    if (std::getenv("DISPLAY") == nullptr) return state.SkipWithError("there is no display");
#endif
    RenderScene scene{state.range(0), state.range(1) != 0};
    if (!scene.ready) return state.SkipWithError("there is no off-screen target");
    frame(scene);
    for ([[maybe_unused]] const auto iteration : state) frame(scene);
    state.counters["each"] = {static_cast<double>(state.range(0)),
                              benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void renderEachSfSprite(benchmark::State& state) {
    timeFrames(state, [](RenderScene& scene) {
        for (const sf::Sprite& sprite : scene.plainSprites) scene.target.draw(sprite);
    });
}

/// All that `Renderer::draw` does before its draw calls.
void renderBuildVertices(benchmark::State& state) {
    detail::DrawList list;
    detail::SpriteMesh mesh;
    timeFrames(state, [&](RenderScene& scene) {
        detail::TextureFinder finder{scene.textures};
        list.gather<Sprite>(scene.registry);
        mesh.build(list, finder, detail::PixelGrid{detail::worldToPixels(scene.target)});
        benchmark::DoNotOptimize(mesh);
    });
}

void renderWholeDraw(benchmark::State& state) {
    std::optional<sfml::Renderer> renderer;
    timeFrames(state, [&](RenderScene& scene) {
        if (!renderer) renderer.emplace(scene.textures);
        renderer->draw(scene.registry, scene.target);
    });
}

void renderSizes(benchmark::internal::Benchmark* run) {
    run->ArgNames({"sprites", "mixed"})->ArgsProduct({{1'000, 10'000, 100'000}, {0, 1}})->Unit(benchmark::kMicrosecond);
}

BENCHMARK(renderEachSfSprite)->Apply(renderSizes);
BENCHMARK(renderBuildVertices)->Apply(renderSizes);
BENCHMARK(renderWholeDraw)->Apply(renderSizes);

} // namespace
} // namespace kineo::bench
