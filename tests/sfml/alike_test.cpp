// SFML against SDL, on its software renderer and on OpenGL.
#ifdef KINEO_TEST_WITH_SDL

#include "sdl/sdl_stage.hpp"
#include "stage.hpp"
#include "support/dice.hpp"

namespace kineo::test {
namespace {

/// Families of sprites with every kind of look, under a camera and a HUD. Unless they are `free`, they keep to whole
/// zooms and quarter turns, where there is one right picture.
template <class AnyStage> std::vector<Picture> shootCrowds(AnyStage&& stage, bool free) {
    const IntRect cell{9, 6, 6, 10};
    const auto ring = [](int x, int y) { return (x + y) % 3 == 0 ? 0xffffff00U : y < 4 ? 0xe0a02080U : 0x20a0e0ffU; };
    REQUIRE(stage.textures.load(
        {sheetWith("upright", cell), sheetWith("turned", cell, true), painted("ring", 8, 8, ring)}));
    Registry& registry = stage.registry;
    Dice dice{11};
    const auto number = [&](int low, int high) { return static_cast<float>(dice.between(low, high)); };
    std::vector<Picture> pictures;
    for (int scene = 0; scene < 20; ++scene) {
        registry.clear();
        stage.add({.zIndex = -99, .size = {200, 200}, .color = {0.4f, 0.5f, 0.3f}});
        registry.emplace<Camera>(stage.add({}, {{number(-4, 4), 0, 0}})).orthoSize = scene % 2 == 0 ? 32 : 16;
        Entity last{};
        for (int count = 0; count < 16; ++count) {
            Sprite sprite{.texture = "ring", .zIndex = dice.below(3), .flipX = dice.oneIn(2), .color = {1, 0.8f, 1}};
            if (count % 3 == 1) sprite.texture = "upright", sprite.rect = cell;
            if (count % 3 == 2) sprite.texture = "turned", sprite.rect = cell, sprite.rotated = true;
            const Entity entity = stage.add(
                sprite, {{number(-16, 16), number(-16, 16), 0}, {1, 1}, free ? number(0, 359) : 90 * number(0, 3)});
            if (count % 2 == 1) registry.emplace<Parent>(entity, last);
            if (dice.oneIn(4)) registry.emplace<Flash>(entity).amount = number(1, 2) / 2;
            if (dice.oneIn(3)) registry.emplace<Blending>(entity, static_cast<BlendMode>(dice.between(1, 2)));
            if (dice.oneIn(8)) registry.emplace<ScreenSpace>(entity);
            last = entity;
        }
        pictures.push_back(stage.shoot());
    }
    return pictures;
}

/// The most pixels by which two pictures of a scene differ.
int worstDifference(const std::vector<Picture>& some, const std::vector<Picture>& others) {
    int worst = 0;
    for (std::size_t scene = 0; scene < some.size(); ++scene) {
        int count = 0;
        for (std::size_t pixel = 0; pixel < some[scene].pixels.size(); ++pixel)
            count += alike(some[scene].pixels[pixel], others[scene].pixels[pixel]) ? 0 : 1;
        worst = std::max(worst, count);
    }
    return worst;
}

// Each stage dies before the next is made, since SFML and SDL each take the current OpenGL context to be their own.
TEST_CASE("SFML and SDL draw the same scenes alike", "[display]") {
    const std::vector<Picture> upright = shootCrowds(Stage<>{}, false);
    const std::vector<Picture> turned = shootCrowds(Stage<>{}, true);
    CHECK(worstDifference(upright, turned) > 500);
    CHECK(worstDifference(upright, shootCrowds(SdlStage{true}, false)) == 0);
    CHECK(worstDifference(upright, shootCrowds(SdlStage{false}, false)) == 0);
    CHECK(worstDifference(turned, shootCrowds(SdlStage{false}, true)) <= 16); // of 4,096, on the edges of texels
}

} // namespace
} // namespace kineo::test

#endif
