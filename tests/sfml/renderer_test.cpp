#include "render/back_end_checks.hpp"
#include "stage.hpp"

#if __has_include(<entt/entity/registry.hpp>)
#include <kineo/entt.hpp>
#endif

#include <limits>
#include <random>

namespace kineo::test {
namespace {

struct Weapon : Sprite {};

TEST_CASE("trimmed art spans its place in the frame, and flips about the pivot", "[display]") {
    Stage<> stage{128, 16};
    REQUIRE(stage.textures.load({sheetWith("sheet", {3, 5, 30, 8})}));
    Sprite sprite{.texture = "sheet", .rect = {3, 5, 30, 8}, .offset = {10, 0}, .sourceSize = {64, 8}};
    sprite.pivot = {20.f / 64, 0};
    const Transform at{.position = {100, 4, 0}};
    CHECK(stage.shoot(sprite, at).inked() == IntRect{90, 4, 30, 8});
    sprite.flipX = true;
    CHECK(stage.shoot(sprite, at).inked() == IntRect{80, 4, 30, 8});
    CHECK(stage.shoot(sprite, at).at(109, 5) == artColor(0, 1));
}

TEST_CASE("trimmed and packer-rotated frames draw exactly as the original art", "[display]") {
    Stage<> stage;
    const IntRect cell{9, 6, 7, 10};
    const auto original = [](int x, int y) { return x >= 2 && x < 9 && y >= 3 && y < 13 ? artColor(x - 2, y - 3) : 0; };
    REQUIRE(stage.textures.load(
        {painted("original", 13, 15, original), sheetWith("upright", cell), sheetWith("turned", cell, true)}));
    for (int variant = 0; variant < 4 * 4 * 4 * 3; ++variant) {
        const float scale = std::array{1.f, 2.f, 3.f, 1.5f}[static_cast<std::size_t>(variant / 16 % 4)];
        const float place = std::array{32.f, 32.5f, 31.25f}[static_cast<std::size_t>(variant / 64)];
        const Transform transform{{place, place, 0}, {scale, scale}, static_cast<float>(variant / 4 % 4 * 90)};
        Sprite sprite{.texture = "original", .flipX = (variant & 1) != 0, .flipY = (variant & 2) != 0};
        const Picture expected = stage.shoot(sprite, transform);
        sprite.rect = cell, sprite.offset = {2, 3}, sprite.sourceSize = {13, 15};
        for (const bool rotated : {false, true}) {
            sprite.texture = rotated ? "turned" : "upright", sprite.rotated = rotated;
            CAPTURE(variant, rotated);
            REQUIRE(stage.shoot(sprite, transform) == expected);
        }
    }
}

TEST_CASE("at a whole zoom every texel is whole, at any position", "[display]") {
    Stage<> stage;
    const IntRect cell{16, 16, 16, 16};
    REQUIRE(stage.textures.load({sheetWith("sheet", cell)}));
    for (const int zoom : {1, 3}) {
        const auto scale = static_cast<float>(zoom);
        for (int step = 0; step <= 128; ++step) {
            const float place = 10 + static_cast<float>(step) / 128;
            const Picture picture =
                stage.shoot({.texture = "sheet", .rect = cell, .pivot = {}}, {{place, place, 0}, {scale, scale}});
            const IntRect ink = picture.inked();
            CAPTURE(zoom, place);
            REQUIRE((ink.width == 16 * zoom && ink.height == 16 * zoom));
            REQUIRE(std::abs(static_cast<float>(ink.top) - place) < 0.55f);
            int wrong = 0;
            for (int at = 0; at < 16 * zoom; ++at)
                wrong += picture.at(ink.left + at, ink.top + at) != artColor(at / zoom, at / zoom);
            REQUIRE(wrong == 0);
        }
    }
}

TEST_CASE("no pixel of a neighbouring cell shows at any position, scale or angle", "[display]") {
    Stage<> stage;
    const IntRect cell{17, 11, 15, 16};
    REQUIRE(stage.textures.load({sheetWith("upright", cell), sheetWith("turned", cell, true)}));
    std::mt19937 random{3};
    const auto pick = [&](unsigned steps, float size) { return static_cast<float>(random() % steps) * size; };
    for (int round = 0; round < 1200; ++round) {
        const bool rotated = round % 2 == 0, smooth = round % 5 == 0;
        const Sprite sprite{
            .texture = rotated ? "turned" : "upright", .rect = cell, .rotated = rotated, .flipX = round % 7 == 0};
        stage.textures.find(sprite.texture)->setSmooth(smooth);
        const Transform transform{.position = {31 + pick(64, 1.f / 32), 31 + pick(64, 1.f / 32), 0},
                                  .scale = {0.25f + pick(24, 0.125f), 0.25f + pick(60, 0.05f)},
                                  .rotation = round % 3 == 0 ? pick(360, 1) : pick(4, 90)};
        const Picture picture = stage.shoot(sprite, transform);
        CAPTURE(round);
        REQUIRE(picture.at(31, 31) + picture.at(32, 32) != 2 * black);
        REQUIRE_FALSE(picture.bleeds());
    }
}

TEST_CASE("tiles leave no seam under any camera", "[display]") {
    Stage<> stage;
    REQUIRE(stage.textures.load({sheetWith("sheet", {8, 8, 8, 8})}));
    for (int tile = 0; tile < 144; ++tile) {
        const int column = tile % 12, row = tile / 12;
        const Vec3 place{static_cast<float>(column * 8), static_cast<float>(row * 8), 0};
        stage.add({.texture = "sheet", .rect = {8, 8, 8, 8}}, {place});
    }
    const Entity camera = stage.add({});
    for (int step = 0; step < 120; ++step) {
        const float drift = 44 + static_cast<float>(step % 40) / 32;
        stage.registry.emplace<Camera>(camera).orthoSize =
            std::array{32.f, 16.f, 23.7f}[static_cast<std::size_t>(step / 40)];
        stage.registry.get<Transform>(camera).position = {drift, drift, 0};
        const Picture picture = stage.shoot();
        CAPTURE(step);
        REQUIRE_FALSE(picture.bleeds());
        REQUIRE(std::count(picture.pixels.begin(), picture.pixels.end(), black) == 0);
    }
}

TEST_CASE("size stretches a frame, colour tints it, and no texture is a plain rectangle", "[display]") {
    Stage<> stage;
    REQUIRE(stage.textures.load({plain("white", 0xffffffff)}));
    CHECK(stage.shoot({.texture = "white"}).inked() == IntRect{28, 28, 8, 8});
    CHECK(stage.shoot({.texture = "white", .size = {20, 0}}).inked() == IntRect{22, 28, 20, 8});
    CHECK(stage.shoot({.texture = "white", .color = {1, 0.2f, 0, 1}}).at(32, 32) == 0xff3300ff);
    CHECK(stage.shoot({.texture = "white", .color = {1, 0, 0, 0.2f}}).at(32, 32) == 0x330000ff);
    CHECK(stage.shoot({.texture = "white", .visible = false}).inked().empty());

    const Picture bar = stage.shoot({.pivot = {0, 1}, .size = {10, 3}, .color = {0, 1, 0, 1}});
    CHECK(bar.inked() == IntRect{32, 29, 10, 3});
    CHECK(bar.at(33, 30) == green);
    CHECK(stage.shoot(Sprite{}).inked().empty());
    CHECK(stage.shoot({.size = {0, 3}}).inked().empty());
    CHECK(stage.errors.empty());
}

TEST_CASE("neighbours in the order that share a texture are one draw call", "[display]") {
    Stage<> stage;
    REQUIRE(stage.textures.load({plain("red", red), plain("blue", blue)}));
    CHECK(stage.shoot().inked().empty());
    CHECK(stage.renderer.drawCalls() == 0);
    for (int count = 0; count < 50; ++count) {
        stage.add({.texture = "blue", .zIndex = 2});
        stage.add({.texture = "red", .zIndex = count % 2});
        stage.add({.texture = "blue", .visible = false});
        stage.add({});
    }
    CHECK(stage.shoot().at(32, 32) == blue);
    CHECK(stage.renderer.drawCalls() == 2);
    stage.add({.texture = "red", .zIndex = 3});
    CHECK(stage.shoot().at(32, 32) == red);
    CHECK(stage.renderer.drawCalls() == 3);
}

TEST_CASE("drawing with no textures at all says how to load them", "[display]") {
    Stage<> stage;
    stage.add({.texture = "hero.png"});
    CHECK(stage.shoot().inked().empty());
    REQUIRE(stage.errors.size() == 1);
    CHECK(stage.errors[0].find("pass the sfml::Textures to io::registerAssets") != std::string::npos);
}

TEST_CASE("a missing texture is reported once, and drawn when it arrives", "[display]") {
    Stage<> stage;
    REQUIRE(stage.textures.load({plain("art/hero.png", red)}));
    stage.add({.texture = "art/hreo.png", .rect = {0, 0, 8, 8}});
    stage.add({.texture = "art/hreo.png"});
    CHECK(stage.shoot().inked().empty());
    CHECK(stage.shoot().inked().empty());
    CHECK(stage.errors == std::vector<std::string>{"unknown texture 'art/hreo.png'; did you mean 'art/hero.png'?"});
    REQUIRE(stage.textures.load({plain("art/hreo.png", blue)}));
    CHECK(stage.shoot().at(32, 32) == blue);
}

TEST_CASE("a component that keeps an entity from being drawn is reported once", "[display]") {
    Stage<> stage;
    for (int frame = 0; frame < 2; ++frame) {
        stage.registry.emplace<Sprite>(stage.registry.create());
        stage.registry.emplace<SpriteAnimator>(stage.registry.create());
        stage.shoot();
    }
    CHECK(stage.errors == std::vector<std::string>{"entity 0: it has a Sprite but no Transform, so it is not drawn",
                                                   "entity 1: it has a SpriteAnimator but no Sprite to show it on"});
}

TEST_CASE("a sprite whose numbers are not finite spoils no other", "[display]") {
    Stage<> stage;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    stage.add({.size = {4, 4}}, {.position = {nan, 0, nan}});
    stage.add({.size = {4, 4}}, {.scale = {0, 0}});
    stage.add({.size = {4, 4}});
    CHECK(stage.shoot().inked() == IntRect{30, 30, 4, 4});
}

TEST_CASE("a camera centres, zooms and turns the view for one call", "[display]") {
    Stage<> stage{64, 32};
    stage.add({.pivot = {}, .size = {4, 2}}, {.position = {1000, 500, 0}});
    const Entity eye = stage.add({}, {.position = {1000, 500, 0}}), later = stage.add({});
    stage.registry.emplace<Camera>(later);
    Camera& camera = stage.registry.emplace<Camera>(eye, Camera{.orthoSize = 8});
    CHECK(stage.shoot().inked() == IntRect{32, 16, 8, 4});
    CHECK(stage.target.getView().getCenter() == sf::Vector2f{32, 16});
    CHECK(sfml::cameraView(stage.registry, stage.target).getSize() == sf::Vector2f{32, 16});

    stage.registry.get<Transform>(eye).rotation = 90;
    CHECK(stage.shoot().inked() == IntRect{32, 8, 4, 8});

    sf::View half = stage.target.getView();
    half.setViewport(sfml::toSfml(FloatRect{0.5f, 0, 0.5f, 1}));
    stage.target.setView(half);
    CHECK(stage.shoot().inked() == IntRect{48, 8, 4, 8});

    camera.enabled = false;
    CHECK(sfml::cameraView(stage.registry, stage.target).getCenter() == sf::Vector2f{32, 32});
    CHECK(stage.errors.empty());
}

TEST_CASE("a camera with no height is reported once, and the target's own view is used", "[display]") {
    Stage<> stage;
    stage.registry.emplace<Camera>(stage.add({.size = {4, 4}}, {.position = {10, 10, 0}})).orthoSize = 0;
    CHECK(stage.shoot().inked() == IntRect{8, 8, 4, 4});
    CHECK(stage.shoot().inked() == IntRect{8, 8, 4, 4});
    CHECK(stage.errors == std::vector<std::string>{"entity 0: Camera.orthoSize must be finite and above 0"});
}

TEST_CASE("SFML draws what every back end must", "[display]") {
    Stage<> stage;
    checkBackEnd(stage);
}

TEST_CASE("what a transform in the render states brings into view is not culled", "[display]") {
    Stage<> stage;
    stage.add({.size = {4, 4}}, {.position = {1000, 10, 0}});
    CHECK((stage.shoot().inked().empty() && stage.renderer.drawCalls() == 0));
    sf::RenderStates states;
    states.transform.translate({-990, 0});
    CHECK(stage.capture([&] { stage.renderer.draw(stage.registry, stage.target, states); }).inked() ==
          IntRect{8, 8, 4, 4});
}

TEST_CASE("render states reach the draw calls", "[display]") {
    Stage<> stage;
    stage.add({.size = {4, 4}, .color = {1, 0, 0, 1}});
    stage.add({.size = {4, 4}, .color = {0, 0, 1, 1}});
    sf::RenderStates states{sf::BlendAdd};
    states.transform.translate({10, 0});
    const Picture picture = stage.capture([&] { stage.renderer.draw(stage.registry, stage.target, states); });
    CHECK(picture.inked() == IntRect{40, 30, 4, 4});
    CHECK(picture.at(41, 31) == (red | blue));
}

TEST_CASE("a material's shader or state reaches its entities and their children, and no others", "[display]") {
    Stage<> stage;
    REQUIRE(stage.textures.load({plain("red", red)}));
    sf::Shader swap;
    REQUIRE(swap.loadFromMemory(
        "uniform sampler2D art; void main() { gl_FragColor = texture2D(art, gl_TexCoord[0].xy).gbra; }",
        sf::Shader::Type::Fragment));
    stage.renderer.setMaterial("swap", swap);
    stage.renderer.setMaterial("glow", [](sf::RenderStates& states) { states.blendMode = sf::BlendAdd; });
    const Entity elite = stage.add({.texture = "red"});
    stage.registry.emplace<Material>(elite, "swap");
    stage.registry.emplace<Parent>(stage.add({.texture = "red"}, {{10, 0, 0}}), elite);
    stage.add({.texture = "red"}, {{8, 8, 0}});
    stage.registry.emplace<Material>(stage.add({.size = {2, 2}, .color = {0, 1, 0}}), "glow");
    const Picture picture = stage.shoot();
    CHECK((picture.at(29, 29) == blue && picture.at(42, 32) == blue && picture.at(8, 8) == red));
    CHECK((picture.at(32, 32) == (blue | green) && stage.errors.empty()));
}

TEST_CASE("the game draws through the view of its entity, and a view that it sets does not last", "[display]") {
    Stage<> stage;
    stage.registry.emplace<Camera>(stage.add({}, {{500, 0, 0}})).orthoSize = 16;
    const Entity inWorld = stage.add({.color = {1, 0, 0}}, {{504, 0, 0}}),
                 onScreen = stage.add({.color = {0, 1, 0}}, {});
    stage.add({.size = {2, 2}, .color = {0, 0, 1}}, {{490, 0, 0}});
    stage.registry.emplace<ScreenSpace>(onScreen);
    for (const Entity entity : {inWorld, onScreen}) stage.registry.emplace<CustomDraw>(entity);
    const auto draw = [&](Entity, const Affine& toTarget, Color tint) {
        sf::RectangleShape box{{4, 4}};
        box.setFillColor(sfml::toSfml(tint));
        stage.target.draw(box, sfml::toSfml(toTarget));
        stage.target.setView(sf::View{});
    };
    const Picture picture = stage.capture([&] { stage.renderer.draw(stage.registry, stage.target, draw); });
    CHECK((picture.at(47, 39) == red && picture.at(3, 3) == green && picture.at(12, 32) == blue));
    CHECK(stage.target.getView().getSize() == sf::Vector2f{64, 64});
}

template <class AnyRegistry> void checkLayers() {
    Stage<AnyRegistry> stage;
    const auto hero = stage.add({.size = {8, 8}, .color = {1, 0, 0, 1}});
    stage.registry.template emplace<Weapon>(hero, Weapon{{.size = {20, 2}, .color = {0, 1, 0, 1}}});
    CHECK(stage.shoot().inked() == IntRect{28, 28, 8, 8});
    const Picture both = stage.capture([&] { stage.renderer.template draw<Weapon>(stage.registry, stage.target); });
    CHECK(both.inked() == IntRect{22, 28, 20, 8});
    CHECK((both.at(32, 32) == green && both.at(32, 29) == red));
    CHECK(stage.renderer.drawCalls() == 1);
}

TEST_CASE("a layer derived from Sprite is drawn with it, on either registry", "[display]") {
    checkLayers<Registry>();
#if __has_include(<entt/entity/registry.hpp>)
    checkLayers<entt::registry>();
#endif
}

} // namespace
} // namespace kineo::test
