#include "stage.hpp"

#include <kineo/kineo.hpp>

#include <chrono>

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

/// A stage with an entity that is only an `sf::Sprite`.
struct PlainStage : Stage<> {
    sf::Texture blank;
    Entity hero = registry.create();
    sf::Sprite& sprite = registry.emplace<sf::Sprite>(hero, blank);

    PlainStage() { sprite.setPosition({32, 32}); }

    Picture shootPlain() {
        return capture([this] { target.draw(sprite); });
    }
};

TEST_CASE("an sf::Sprite shows a frame as a Sprite does: trimmed, turned, about its pivot and flipped", "[display]") {
    PlainStage stage;
    const IntRect cell{9, 6, 7, 10};
    REQUIRE(stage.textures.load(
        {sheetWith("upright", cell), sheetWith("turned", cell, true), sheetWith("anti", cell, true, true)}));
    const FrameWriter<sf::Sprite> write = sfml::spriteWriter(stage.registry, stage.textures);
    for (int variant = 0; variant < 48; ++variant) {
        const bool rotated = (variant & 1) != 0;
        FramePose pose{.texture = rotated ? "turned" : "upright", .rotated = rotated, .flipX = (variant & 2) != 0};
        if ((variant & 4) != 0) pose.rect = cell, pose.offset = {2, 3}, pose.sourceSize = {16, 20};
        if ((variant & 8) != 0) pose.pivot = Vec2{0.25f, 1};
        if (rotated && variant / 16 == 1) pose.texture = "anti", pose.anticlockwise = true;
        pose.blank = variant / 16 == 2;
        Sprite twin;
        detail::writeFrame(twin, pose);
        write(stage.sprite, pose);
        CAPTURE(variant);
        CHECK(stage.shootPlain() == stage.shoot(twin));

        pose.flipX.reset();
        write(stage.sprite, pose);
        CHECK(stage.shootPlain() == stage.shoot(twin));
    }
    CHECK(stage.sprite.getScale() == sf::Vector2f{1, 1});
}

TEST_CASE("an sf::Sprite follows a reload, keeps its own texture, and hides if one is missing", "[display]") {
    PlainStage stage;
    const FrameWriter<sf::Sprite> write = sfml::spriteWriter(stage.registry, stage.textures, {0, 0});
    REQUIRE(stage.textures.load({plain("sheet", red)}));
    write(stage.sprite, {.texture = "sheet", .rect = {0, 0, 4, 2}, .rotated = true});
    REQUIRE(stage.textures.load({plain("sheet", green)}));
    CHECK(stage.shootPlain().at(32, 32) == green);

    write(stage.sprite, {.rect = {0, 0, 3, 5}});
    CHECK(stage.shootPlain().inked() == IntRect{32, 32, 3, 5});

    for (const bool rotated : {false, true})
        write(stage.sprite, {.texture = "sheat", .rect = {0, 0, 3, 5}, .rotated = rotated});
    CHECK(stage.shootPlain().inked().empty());
    CHECK(stage.errors == std::vector<std::string>{"unknown texture 'sheat'; did you mean 'sheet'?"});
}

TEST_CASE("clips and tweens drive an sf::Sprite, and a restore rewinds it", "[display]") {
    PlainStage stage;
    REQUIRE(stage.textures.load({plain("red", red), plain("blue", blue)}));
    BasicSystems<Registry, sf::Sprite> anim{stage.registry, sfml::spriteWriter(stage.registry, stage.textures)};
    sfml::bindSprite(anim.properties());
    anim.sprites.registerClip(
        {.name = "blink", .frames = {{.texture = "red", .duration = 1s}, {.texture = "blue", .duration = 1s}}});
    stage.registry.emplace<BasicSpriteAnimator<sf::Sprite>>(stage.hero).clip = "blink";
    anim.tweens.to(stage.hero, TweenTarget::PositionX, 10, 30, 2s);
    anim.update(500ms);
    Snapshot saved;
    REQUIRE(anim.save(saved));
    const std::uint64_t checksum = anim.checksum();
    anim.update(500ms);
    CHECK(stage.shootPlain().inked() == IntRect{16, 28, 8, 8});
    CHECK(stage.shootPlain().at(20, 32) == blue);

    REQUIRE(anim.restore(saved));
    CHECK(stage.shootPlain().inked() == IntRect{11, 28, 8, 8});
    CHECK(stage.shootPlain().at(15, 32) == red);
    CHECK(anim.checksum() == checksum);
    CHECK(stage.errors.empty());
}

TEST_CASE("each tween target reads and writes its own part of an sf::Sprite", "[display]") {
    PlainStage stage;
    PropertyTable table{stage.registry};
    sfml::bindSprite(table);
    const auto set = [&](const char* name, float value) {
        REQUIRE(table.set(table.find(name).value(), stage.hero, value));
        CHECK(table.get(*table.find(name), stage.hero).value() == Approx(value));
    };
    set("Transform.position.x", 1), set("Transform.position.y", 2);
    set("Transform.scale.x", 3), set("Transform.scale.y", -4), set("Transform.rotation", 50);
    set("Sprite.color.r", 0.2f), set("Sprite.color.g", 0.4f), set("Sprite.color.b", 0.6f), set("Sprite.color.a", 0.8f);
    CHECK(stage.sprite.getPosition() == sf::Vector2f{1, 2});
    CHECK(stage.sprite.getScale() == sf::Vector2f{3, -4});
    CHECK(detail::degreesOf(stage.sprite.getRotation()) == Approx(50));
    CHECK(stage.sprite.getColor() == sf::Color{51, 102, 153, 204});

    stage.sprite.setTextureRect(sfml::toSfml(IntRect{8, 0, -8, 4}));
    set("Sprite.size.x", 16), set("Sprite.size.y", 2);
    CHECK(stage.sprite.getScale() == sf::Vector2f{2, 0.5f});
}

} // namespace
} // namespace kineo::test
