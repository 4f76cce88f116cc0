#include "support/catch.hpp"

#include <kineo/sfml/color_lerp.hpp>
#include <kineo/sfml/convert.hpp>

#include <chrono>
#include <limits>

namespace kineo::test {
namespace {

using sfml::fromSfml;
using sfml::toSfml;

TEST_CASE("vectors and rects convert both ways") {
    CHECK(toSfml(Vec2{1, 2}) == sf::Vector2f{1, 2});
    CHECK(toSfml(Vec3{1, 2, 3}) == sf::Vector3f{1, 2, 3});
    CHECK(toSfml(IntRect{1, 2, 3, 4}) == sf::IntRect{{1, 2}, {3, 4}});
    CHECK(fromSfml(sf::Vector2u{1, 2}) == Vec2{1, 2});
    CHECK(fromSfml(sf::Vector3f{1, 2, 3}) == Vec3{1, 2, 3});
    CHECK(fromSfml(sf::FloatRect{{1, 2}, {3, 4.5f}}) == FloatRect{1, 2, 3, 4.5f});
}

TEST_CASE("colours round and clamp, and every byte survives the round trip") {
    CHECK(toSfml(Color{-1, 0.5f, 7, std::numeric_limits<float>::quiet_NaN()}) == sf::Color{0, 128, 255, 0});
    CHECK(fromSfml(sf::Color{255, 0, 51, 102}) == Color{1, 0, 0.2f, 0.4f});
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        const sf::Color color{byte * 0x01010101U};
        REQUIRE(toSfml(fromSfml(color)) == color);
    }
}

TEST_CASE("SFML's colours and vectors can be tweened") {
    const sf::Color from{0, 200, 10, 255}, to{101, 0, 250, 55};
    CHECK(kineo::lerp(from, to, 0.25f) == sf::Color{25, 150, 70, 205});
    CHECK(kineo::lerp(from, to, 1.5f) == sf::Color{152, 0, 255, 0});
    CHECK(kineo::lerp(sf::Vector2f{0, 8}, {4, 0}, 0.25f) == sf::Vector2f{1, 6});
}

TEST_CASE("time rounds to the nearest microsecond, and comes back the same") {
    CHECK(toSfml(Time::frames(1, 60)).asMicroseconds() == 16'667);
    CHECK(toSfml(-Time::frames(1, 60)).asMicroseconds() == -16'667);
    CHECK(toSfml(Time{std::chrono::hours{1000}}).asMicroseconds() == 3'600'000'000'000);
    CHECK(toSfml(Time::frames(1, 0)) == sf::Time::Zero);
    CHECK(fromSfml(sf::milliseconds(250)) == Time{0.25});
    for (int units = -300; units < 300; ++units)
        REQUIRE(fromSfml(toSfml(Time::fromUnits(units))) == Time::fromUnits(units));
}

} // namespace
} // namespace kineo::test
