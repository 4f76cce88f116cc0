#include "support/catch.hpp"

#include <kineo/scene/quad.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace kineo::test {
namespace {

using Corners = std::array<Vec2, 4>;

/// Art 30 x 8 at (10, 4) in a frame 64 x 16, with its pivot at (20, 16).
constexpr Sprite trimmedSprite{
    .rect = {100, 200, 30, 8}, .offset = {10, 4}, .sourceSize = {64, 16}, .pivot = {20.f / 64, 1}};

TEST_CASE("trimmed art lies where it did in its frame, and flips mirror about the pivot") {
    const Transform at{.position = {100, 50, 0}};
    Sprite sprite = trimmedSprite;
    CHECK(quadOf(sprite, at).corners == Corners{{{90, 38}, {120, 38}, {120, 46}, {90, 46}}});
    CHECK(worldBounds(sprite, at, {10, 4, 30, 8}) == FloatRect{90, 38, 30, 8});

    sprite.flipX = true;
    CHECK(quadOf(sprite, at).corners == Corners{{{110, 38}, {80, 38}, {80, 46}, {110, 46}}});
    CHECK(worldBounds(sprite, at, {10, 4, 30, 8}) == FloatRect{80, 38, 30, 8});

    sprite.flipY = true;
    CHECK(worldBounds(sprite, at, {10, 4, 30, 8}) == FloatRect{80, 54, 30, 8});
    CHECK(toWorld(sprite, at, {20, 16}) == Vec2{100, 50});
}

TEST_CASE("packer rotation changes the texels and not the corners") {
    Sprite turned = trimmedSprite;
    turned.rotated = true;
    CHECK(quadOf(trimmedSprite, {}).texels == Corners{{{100, 200}, {130, 200}, {130, 208}, {100, 208}}});
    CHECK(quadOf(turned, {}).texels == Corners{{{108, 200}, {108, 230}, {100, 230}, {100, 200}}});
    CHECK(quadOf(turned, {}).corners == quadOf(trimmedSprite, {}).corners);
}

TEST_CASE("a frame point goes through size, scale and then rotation") {
    Sprite sprite = trimmedSprite;
    sprite.size = {128, 0};
    CHECK(toWorld(sprite, {}, {21, 17}) == Vec2{2, 1});
    CHECK(toWorld(sprite, {.scale = {3, -5}}, {21, 17}) == Vec2{6, -5});
    CHECK(toWorld(sprite, {.position = {10, 20, 7}, .scale = {3, -5}, .rotation = 90}, {21, 17}) == Vec2{15, 26});
    CHECK(worldBounds(sprite, {.rotation = 90}, {20, 16, 4, 1}) == FloatRect{-1, 0, 1, 8});
}

TEST_CASE("a pivot that is no binary fraction still lands on its pixel") {
    for (int pixel = 0; pixel <= 30; ++pixel) {
        const auto x = static_cast<float>(pixel);
        const Sprite sprite{.rect = {0, 0, 30, 30}, .pivot = {x / 30, 0}};
        CHECK(std::fabs(toWorld(sprite, {}, {x, 0}).x) < 2e-6f);
    }
}

TEST_CASE("an empty rect is the whole texture, or a rectangle of the sprite's size") {
    const SpriteQuad whole = quadOf({.rect = {5, 5, 0, 0}}, {}, {20, 10});
    CHECK(whole.corners == Corners{{{-10, -5}, {10, -5}, {10, 5}, {-10, 5}}});
    CHECK(whole.texels == Corners{{{0, 0}, {20, 0}, {20, 10}, {0, 10}}});
    CHECK(quadOf({.size = {4, 40}}, {}, {20, 10}).corners[2] == Vec2{2, 20});
    CHECK(quadOf({.size = {4, 40}}, {}).corners[0] == Vec2{-2, -20});
    CHECK(toWorld({.size = {4, 40}}, {}, {4, 40}) == Vec2{2, 20});
    CHECK(toWorld({}, {.position = {1, 2, 0}}, {3, 4}) == Vec2{4, 6});
}

TEST_CASE("a size that a tween has shrunk to nothing is not taken for unset") {
    CHECK(worldBounds({.rect = {0, 0, 8, 8}, .size = {-0.f, 0}}, {}, {0, 0, 8, 8}) == FloatRect{0, -4, 0, 8});
    CHECK(toWorld({.size = {-0.f, 4}}, {}, {3, 3}) == Vec2{0, 1});
}

TEST_CASE("rotation is exact at quarter turns, and within 1e-7 between them") {
    const auto unit = [](float degrees) { return toWorld({}, {.rotation = degrees}, {1, 0}); };
    const Corners axes{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    for (const int turns : {-100'003, -5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 100'001}) {
        CHECK(unit(static_cast<float>(turns * 90)) == axes[static_cast<std::size_t>(turns & 3)]);
    }
    double worst = 0;
    for (int step = -20'000; step <= 20'000; ++step) {
        const float degrees = static_cast<float>(step) * 0.037f;
        const double radians = degrees * 3.141592653589793 / 180;
        const Vec2 found = unit(degrees);
        worst = std::max({worst, std::fabs(found.x - std::cos(radians)), std::fabs(found.y - std::sin(radians))});
    }
    CHECK(worst < 1e-7);
    CHECK(unit(std::numeric_limits<float>::quiet_NaN()) == Vec2{1, 0});
    CHECK(std::hypot(unit(3e38f).x, unit(3e38f).y) == Approx(1));
}

TEST_CASE("world positions have the same bits in every build") {
    std::uint32_t state = 1, digest = 0;
    const auto next = [&] {
        state = state * 1'664'525 + 1'013'904'223;
        return static_cast<float>(static_cast<int>(state >> 12) - 500'000) / 977;
    };
    for (int round = 0; round < 2'000; ++round) {
        const Sprite sprite{.rect = {0, 0, 37, 53}, .pivot = {next(), next()}, .size = {next(), next()}};
        const Transform transform{.position = {next(), next(), 0}, .scale = {next(), next()}, .rotation = next()};
        const Vec2 point = toWorld(sprite, transform, {next(), next()});
        digest = (digest * 31 + std::bit_cast<std::uint32_t>(point.x)) * 31 + std::bit_cast<std::uint32_t>(point.y);
    }
    CHECK(digest == 0xe6e9'8987U);
}

} // namespace
} // namespace kineo::test
