// Building a draw list, and drawing it with SFML against handing SFML each sf::Sprite. The last two need a display.
#include "sprite_field.hpp"

#include <kineo/scene/scene_system.hpp>
#include <kineo/sfml.hpp>

#include <SFML/Graphics.hpp>

#include <cstdlib>
#include <vector>

namespace kineo::bench {
namespace {

/// Builds the list of a view that shows this share of the field.
template <class List> void timeList(benchmark::State& state, Registry& registry, float share, float alpha = 1) {
    List list;
    const DrawView view = viewOf(registry, {fieldSide * share, fieldSide}, alpha);
    timeField(state, [&] {
        list.build(registry, view, [](Name) { return TextureInfo{{128, 16}}; });
        benchmark::DoNotOptimize(list);
    });
}

template <class List> void renderBuildList(benchmark::State& state) {
    Registry registry;
    fillField(registry, state);
    timeList<List>(state, registry, 1);
}

template <class List> void renderBuildListMostlyOffScreen(benchmark::State& state) {
    Registry registry;
    fillField(registry, state);
    timeList<List>(state, registry, 0.1f);
}

/// Every sprite has moved in this tick.
void renderBuildListBetweenTicks(benchmark::State& state) {
    Registry registry;
    SceneSystem scene{registry};
    fillField(registry, state);
    scene.beginTick();
    registry.view<Transform>().each([](Transform& transform) { transform.position.x += 1; });
    timeList<DrawList>(state, registry, 1, 0.5f);
}

/// The field on a target so small that little time goes to filling pixels.
struct SfmlField {
    Registry registry;
    sfml::Textures textures;
    sf::RenderTexture target;
};

template <class Time> void withSfml(benchmark::State& state, Time time) {
#if defined(__unix__)
    if (std::getenv("DISPLAY") == nullptr) return state.SkipWithError("there is no display");
#endif
    SfmlField field;
#if SFML_VERSION_MAJOR >= 3
    const bool created = field.target.resize({16, 16});
#else
    const bool created = field.target.create(16, 16);
#endif
    if (!created || !field.textures.load({fieldSheet()})) return state.SkipWithError("there is no off-screen target");
    field.target.setView(sf::View{{fieldSide / 2, fieldSide / 2}, {fieldSide, fieldSide}});
    fillField(field.registry, state);
    time(field);
}

void renderEachSfSprite(benchmark::State& state) {
    withSfml(state, [&](SfmlField& field) {
        std::vector<sf::Sprite> sprites;
        field.registry.view<Sprite, Transform>().each([&](const Sprite& sprite, const Transform& transform) {
            sf::Sprite& plain = sprites.emplace_back(*field.textures.find("sheet"), sfml::toSfml(sprite.rect));
            plain.setPosition({transform.position.x, transform.position.y});
            plain.setRotation(detail::sfmlAngle(transform.rotation));
        });
        timeField(state, [&] {
            for (const sf::Sprite& sprite : sprites) field.target.draw(sprite);
        });
    });
}

void renderWholeDraw(benchmark::State& state) {
    withSfml(state, [&](SfmlField& field) {
        sfml::Renderer renderer{field.textures};
        timeField(state, [&] { renderer.draw(field.registry, field.target); });
    });
}

/// All that `sfml::Renderer::draw` does before its draw calls.
using SfmlList = BasicDrawList<detail::SfmlFormat>;

BENCHMARK_TEMPLATE(renderBuildList, DrawList)->Apply(fieldSizes);
BENCHMARK_TEMPLATE(renderBuildList, SfmlList)->Apply(fieldSizes);
BENCHMARK_TEMPLATE(renderBuildListMostlyOffScreen, SfmlList)->Apply(fieldSizes);
BENCHMARK(renderBuildListBetweenTicks)->Apply(fieldSizes);
BENCHMARK(renderEachSfSprite)->Apply(fieldSizes);
BENCHMARK(renderWholeDraw)->Apply(fieldSizes);

} // namespace
} // namespace kineo::bench
