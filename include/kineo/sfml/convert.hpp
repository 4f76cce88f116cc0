// Kineo's vectors, rects, matrices, colours and time as SFML's, and back. The same calls serve SFML 2 and 3.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/core/time.hpp>
#include <kineo/render/batch.hpp>

#include <SFML/Config.hpp>
#include <SFML/Graphics/Color.hpp>
#include <SFML/Graphics/Rect.hpp>
#include <SFML/Graphics/Transform.hpp>
#include <SFML/System/Time.hpp>
#include <SFML/System/Vector2.hpp>
#include <SFML/System/Vector3.hpp>

#include <chrono>
#include <cstdint>

namespace kineo {
namespace detail {

/// SFML 3 has a type for angles, where SFML 2 takes degrees.
#if SFML_VERSION_MAJOR >= 3
inline sf::Angle sfmlAngle(float degrees) {
    return sf::degrees(degrees);
}
inline float degreesOf(sf::Angle angle) {
    return angle.asDegrees();
}
#else
inline float sfmlAngle(float degrees) {
    return degrees;
}
inline float degreesOf(float angle) {
    return angle;
}
#endif

} // namespace detail

namespace sfml {

inline sf::Vector2f toSfml(Vec2 vector) {
    return {vector.x, vector.y};
}

inline sf::Vector3f toSfml(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

template <class Number> sf::Rect<Number> toSfml(const Rect<Number>& rect) {
    return {sf::Vector2<Number>{rect.left, rect.top}, sf::Vector2<Number>{rect.width, rect.height}};
}

inline sf::Transform toSfml(const Affine& matrix) {
    return {matrix.a, matrix.c, matrix.x, matrix.b, matrix.d, matrix.y, 0, 0, 1};
}

/// Rounds each part, and clamps it to the range of a byte.
inline sf::Color toSfml(Color color) {
    using detail::colorByte;
    return {colorByte(color.r), colorByte(color.g), colorByte(color.b), colorByte(color.a)};
}

/// Rounds to a microsecond. An invalid time gives zero.
inline sf::Time toSfml(Time time) {
    static_assert(Time::unitsPerSecond * 125 == 1'000'000 * 63);
    const std::int64_t units = time.valid() ? time.units() : 0;
    return sf::microseconds((units * 125 + (units < 0 ? -31 : 31)) / 63);
}

/// Takes `sf::Vector2i` and `sf::Vector2u` too.
template <class Number> Vec2 fromSfml(sf::Vector2<Number> vector) {
    return detail::vec2Of(vector.x, vector.y);
}

inline Vec3 fromSfml(sf::Vector3f vector) {
    return {vector.x, vector.y, vector.z};
}

template <class Number> Rect<Number> fromSfml(const sf::Rect<Number>& rect) {
#if SFML_VERSION_MAJOR >= 3
    return {rect.position.x, rect.position.y, rect.size.x, rect.size.y};
#else
    return {rect.left, rect.top, rect.width, rect.height};
#endif
}

inline Affine fromSfml(const sf::Transform& transform) {
    const float* matrix = transform.getMatrix();
    return {matrix[0], matrix[1], matrix[4], matrix[5], matrix[12], matrix[13]};
}

inline Color fromSfml(sf::Color color) {
    const auto part = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    return {part(color.r), part(color.g), part(color.b), part(color.a)};
}

inline Time fromSfml(sf::Time time) {
    return std::chrono::microseconds{time.asMicroseconds()};
}

} // namespace sfml
} // namespace kineo
