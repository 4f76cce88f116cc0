// What every back end must draw. `AnyStage` is a black target of 64 by 64, with a registry, textures and a renderer.
#pragma once

#include "render/pictures.hpp"
#include "render/triangle_source.hpp"
#include "support/catch.hpp"

#include <kineo/scene/quad.hpp>
#include <kineo/scene/scene_system.hpp>
#include <kineo/sprite/sprite_animation_system.hpp>

#include <algorithm>
#include <limits>

namespace kineo::test {

/// Every texel is where it belongs, however the frame is packed, flipped and turned by quarters.
template <class AnyStage> void checkPackedFrames(AnyStage& stage) {
    const IntRect cell{9, 6, 7, 10};
    REQUIRE(stage.textures.load(
        {sheetWith("upright", cell), sheetWith("turned", cell, true), sheetWith("anti", cell, true, true)}));
    for (int variant = 0; variant < 4 * 4 * 2 * 3; ++variant) {
        const int packing = variant / 32, zoom = 1 + variant / 16 % 2;
        const Sprite sprite{.texture = std::array{"upright", "turned", "anti"}[static_cast<std::size_t>(packing)],
                            .rect = cell,
                            .offset = {2, 3},
                            .sourceSize = {12, 16},
                            .rotated = packing != 0,
                            .flipX = (variant & 1) != 0,
                            .flipY = (variant & 2) != 0,
                            .anticlockwise = packing == 2};
        const auto scale = static_cast<float>(zoom);
        const Transform transform{{32.25f, 32, 0}, {scale, scale}, static_cast<float>(variant / 4 % 4 * 90)};
        const Picture picture = stage.shoot(sprite, transform);
        int wrong = 0;
        for (int texel = 0; texel < 70; ++texel) {
            const int u = texel % 7, v = texel / 7;
            const Vec2 at = toWorld(sprite, transform, {static_cast<float>(u) + 2.5f, static_cast<float>(v) + 3.5f});
            wrong += picture.at(static_cast<int>(at.x), static_cast<int>(at.y)) != artColor(u, v);
        }
        CAPTURE(variant, wrong);
        REQUIRE((wrong == 0 && !picture.bleeds()));
        REQUIRE(picture.inked().width * picture.inked().height == 70 * zoom * zoom);
    }
    for (const float degrees : {17.f, 45.f, 200.f}) {
        const Picture picture =
            stage.shoot({.texture = "upright", .rect = cell}, {{32, 32, 0}, {2.5f, -1.7f}, degrees});
        CHECK((picture.at(32, 32) != black && !picture.bleeds()));
    }
    CHECK(stage.shoot({.texture = "upright", .rect = cell, .blank = true}).inked().empty());
}

/// Over a grey of 0x80, with art that is opaque, translucent, and clear but white, and with a plain rectangle.
template <class AnyStage> void checkFlashesAndBlending(AnyStage& stage) {
    const auto stripes = [](int x, int) { return x < 2 ? 0xc04000ffU : x < 4 ? 0xc0400080U : 0xffffff00U; };
    REQUIRE(stage.textures.load({painted("stripes", 6, 2, stripes)}));
    const Entity ground = stage.add({.size = {64, 64}, .color = {0.502f, 0.502f, 0.502f}});
    const Entity art = stage.add({.texture = "stripes", .zIndex = 1, .pivot = {}}, {});
    const Entity box = stage.add({.zIndex = 1, .pivot = {}, .size = {4, 4}, .color = {0.753f, 0.251f, 0, 0.502f}}, {});
    stage.registry.template get<Transform>(box).position.x = 10;
    const struct {
        BlendMode mode;
        float flash;
        std::uint32_t opaque, translucent;
    } cases[]{{BlendMode::Alpha, 0, 0xc04000ff, 0xa06040ff},    {BlendMode::Alpha, 1, 0xffffffff, 0xc0c0c0ff},
              {BlendMode::Alpha, 0.5f, 0xe0a080ff, 0xb09080ff}, {BlendMode::Add, 0, 0xffc080ff, 0xe0a080ff},
              {BlendMode::Add, 0.5f, 0xffffffff, 0xf0d0c0ff},   {BlendMode::Multiply, 0, 0x602000ff, 0x705040ff},
              {BlendMode::Multiply, 1, 0xffffffff, 0xc0c0c0ff}};
    for (const auto& each : cases) {
        for (const Entity entity : {art, box}) {
            stage.registry.template emplace<Blending>(entity, each.mode);
            stage.registry.template emplace<Flash>(entity).amount = each.flash;
        }
        for (const bool flipY : {false, true}) {
            Sprite& sprite = stage.registry.template get<Sprite>(art);
            sprite.flipY = flipY, sprite.pivot.y = flipY ? 1 : 0;
            const Picture picture = stage.shoot();
            CAPTURE(each.mode, each.flash, flipY, picture.at(1, 1), picture.at(3, 1), picture.at(5, 1),
                    picture.at(11, 1));
            CHECK((alike(picture.at(1, 1), each.opaque) && alike(picture.at(3, 1), each.translucent)));
            CHECK((alike(picture.at(5, 1), 0x808080ff) && alike(picture.at(11, 1), each.translucent)));
        }
    }

    // A reload reaches the white copy too.
    REQUIRE(stage.textures.load({plain("stripes", red)}));
    CHECK(stage.shoot().at(5, 1) == 0xffffffff);
    for (const Entity entity : {ground, art, box}) stage.registry.destroy(entity);
}

template <class AnyStage> void checkScenes(AnyStage& stage) {
    REQUIRE(stage.textures.load({plain("red", red), plain("green", green), plain("blue", blue)}));
    struct {
        Registry& bound;
        SceneSystem scene{bound};
        SpriteAnimationSystem sprites{bound};

        Registry& registry() const { return bound; }
    } anim{stage.registry};
    TriangleSource source{contextOf(anim.scene)};
    source.texture = "green";

    const Entity hero = stage.add({.texture = "red", .flipX = true}, {{500, 0, 0}});
    const Entity hat = stage.add({.texture = "blue"}, {{10, -10, 0}}),
                 score = stage.add({.texture = "blue"}, {{60, 4, 0}});
    stage.registry.template emplace<Parent>(hat, hero);
    stage.registry.template emplace<ScreenSpace>(score);
    stage.registry.template emplace<Camera>(stage.add({}, {{504, 0, 0}})).orthoSize = 16;
    source.add(stage.add({.zIndex = -1}, {{504, 0, 0}}));
    anim.scene.beginTick();
    stage.registry.template get<Transform>(hero).position.x = 508;
    stage.renderer.setAlpha(0.5f);
    const Picture picture = stage.shoot();
    CHECK((picture.at(24, 24) == red && picture.at(39, 39) == red && picture.at(23, 24) == black));
    CHECK((picture.at(4, 4) == blue && picture.at(19, 19) == blue && picture.at(20, 19) == black));
    CHECK((picture.at(56, 0) == blue && picture.at(55, 0) == black && picture.at(56, 8) == black));
    CHECK((picture.at(44, 44) == green && picture.at(52, 52) == black));

    anim.sprites.registerClip(
        {.name = "jab", .frames = {{.rect = {0, 0, 8, 8}, .duration = 1.0, .boxes = {{"hit", {0, 0, 4, 8}}}}}});
    stage.registry.template emplace<SpriteAnimator>(hero).clip = "jab";
    const Picture boxes = stage.shootBoxes(anim);
    CHECK(boxes.inked() == IntRect{40, 24, 9, 17});
    CHECK((boxes.at(40, 32) == 0xff4040ff && boxes.at(44, 32) == black));
}

/// White art on clear black, filtered, leaves a white ground white, whichever way its file holds it.
template <class AnyStage> void checkSmoothArt(AnyStage& stage) {
    const Entity ground = stage.add({.zIndex = -1, .size = {64, 64}});
    const auto spot = [](std::uint32_t inside, std::uint32_t outside) {
        TextureSource source =
            painted("spot", 8, 8, [=](int x, int y) { return x > 1 && x < 6 && y > 1 && y < 6 ? inside : outside; });
        source.smooth = true;
        return source;
    };
    TextureSource premultiplied = spot(0x80808080, 0), keyed = spot(0xffffffff, 0xff00ffff);
    premultiplied.premultiplied = true;
    keyed.colorKey = 0xff00ff;
    for (const TextureSource& source : {spot(0xffffffff, 0), premultiplied, keyed}) {
        REQUIRE(stage.textures.load({source}));
        const Picture picture = stage.shoot({.texture = "spot"}, {{32, 32, 0}, {8, 8}});
        CHECK(std::ranges::all_of(picture.pixels, [](std::uint32_t pixel) { return alike(pixel, 0xffffffff); }));
    }
    stage.registry.destroy(ground);

    const auto softEdge = [&] { return stage.shoot({.texture = "spot"}, {{32, 32, 0}, {8, 8}}).at(15, 32) != black; };
    CHECK(softEdge());
    keyed.smooth = false;
    REQUIRE(stage.textures.load({keyed}));
    CHECK_FALSE(softEdge());
    CHECK((stage.textures.remove("spot") && !stage.textures.remove("spot") && !stage.textures.find("spot")));
}

/// A sprite that reaches past its texture keeps its art in place, and no bad sprite hides one of its batch.
template <class AnyStage> void checkBadSprites(AnyStage& stage) {
    REQUIRE(stage.textures.load({painted("halves", 8, 8, [](int x, int) { return x < 4 ? green : blue; })}));
    const Entity good = stage.add({.texture = "halves", .zIndex = 1}, {{4, 4, 0}});
    const Picture past = stage.shoot({.texture = "halves", .rect = {-4, -2, 20, 16}}, {{32, 32, 0}, {2, 2}});
    CHECK((past.at(1, 1) == green && past.at(6, 6) == blue));
    CHECK((past.at(13, 18) == green && past.at(26, 24) == green && past.at(30, 24) == blue && past.at(50, 46) == blue));

    constexpr float endless = std::numeric_limits<float>::infinity();
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), endless, -endless, 1e30f}) {
        CAPTURE(bad);
        const Sprite sprite{.texture = "halves"};
        CHECK(stage.shoot(sprite, {{bad, 32, bad}}).at(1, 1) == green);
        CHECK(stage.shoot(sprite, {{32, 32, 0}, {bad, 1}}).at(1, 1) == green);
        CHECK(stage.shoot(sprite, {{32, 32, 0}, {1, 1}, bad}).at(1, 1) == green);
        CHECK(stage.shoot({.texture = "halves", .pivot = {}, .size = {bad, 9}, .color = {bad}}).at(1, 1) == green);
    }
    CHECK(stage.shoot({.texture = "halves", .rect = {1 << 30, -(1 << 30), 8, 8}}).at(1, 1) == green);
    stage.registry.destroy(good);
}

/// What the game draws lies between the sprites. Here it draws another registry, with the same renderer.
template <class AnyStage> void checkCustomDraw(AnyStage& stage) {
    const Entity ground = stage.add({.size = {64, 64}, .color = {1, 0, 0}}), label = stage.add({}, {{20, 32, 0}});
    const Entity doomed = stage.add({}), card = stage.add({.size = {8, 8}, .color = {0, 0, 1}});
    for (const Entity entity : {label, doomed}) stage.registry.template emplace<CustomDraw>(entity);
    int calls = 0;
    const auto draw = [&](Entity entity, const Affine& toTarget, Color) {
        CHECK((entity == label && ++calls == 1));
        stage.registry.destroy(doomed);
        Registry other;
        const Entity bar = other.create();
        other.emplace<Transform>(bar).position = toTarget.position().withZ();
        other.emplace<Sprite>(bar, Sprite{.size = {24, 4}, .color = {0, 1, 0}});
        stage.draw(other);
    };
    const Picture picture = stage.capture([&] { stage.draw(stage.registry, draw); });
    CHECK((picture.at(7, 32) == red && picture.at(8, 32) == green && picture.at(30, 32) == blue));

    stage.registry.template emplace<Material>(card, "gold");
    for (int frame = 0; frame < 2; ++frame) CHECK(stage.shoot().at(30, 32) == blue);
    REQUIRE(stage.errors.size() == 2);
    CHECK(stage.errors[0].find("draw needs a function") != std::string::npos);
    CHECK(stage.errors[1].find("Material 'gold' does nothing") != std::string::npos);
    stage.errors.clear();
    for (const Entity entity : {ground, label, card}) stage.registry.destroy(entity);
}

template <class AnyStage> void checkBackEnd(AnyStage& stage) {
    checkCustomDraw(stage);
    checkSmoothArt(stage);
    checkBadSprites(stage);
    checkPackedFrames(stage);
    checkFlashesAndBlending(stage);
    checkScenes(stage);
    CHECK(stage.errors.empty());
}

} // namespace kineo::test
