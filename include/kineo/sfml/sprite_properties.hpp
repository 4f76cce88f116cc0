// Tweens and timelines on a plain `sf::Sprite`.
#pragma once

#include <kineo/scene/properties.hpp>
#include <kineo/sfml/convert.hpp>

#include <SFML/Graphics/Sprite.hpp>

namespace kineo {
namespace detail {

/// Binds one number of a value that `sf::Sprite` only gets and sets whole.
template <class Table, class Value, class Read, class Write>
void bindPart(Table& table, TweenTarget target, float Value::*part, Read read, Write write) {
    table.template bind<sf::Sprite>(
        target, [=](const sf::Sprite& sprite) { return read(sprite).*part; },
        [=](sf::Sprite& sprite, float number) {
            Value value = read(sprite);
            value.*part = number;
            write(sprite, value);
        });
}

template <class Table>
void bindAxis(Table& table, float Vec2::*axis, TweenTarget position, TweenTarget scale, TweenTarget size) {
    const auto getScale = [](const sf::Sprite& sprite) { return sfml::fromSfml(sprite.getScale()); };
    const auto setScale = [](sf::Sprite& sprite, Vec2 value) { sprite.setScale(sfml::toSfml(value)); };
    const auto length = [axis](const sf::Sprite& sprite) {
        const FloatRect bounds = sfml::fromSfml(sprite.getLocalBounds());
        return Vec2{bounds.width, bounds.height}.*axis;
    };
    bindPart(
        table, position, axis, [](const sf::Sprite& sprite) { return sfml::fromSfml(sprite.getPosition()); },
        [](sf::Sprite& sprite, Vec2 value) { sprite.setPosition(sfml::toSfml(value)); });
    bindPart(table, scale, axis, getScale, setScale);
    table.template bind<sf::Sprite>(
        size, [=](const sf::Sprite& sprite) { return length(sprite) * (getScale(sprite).*axis); },
        [=](sf::Sprite& sprite, float number) {
            Vec2 value = getScale(sprite);
            if (length(sprite) != 0) value.*axis = number / length(sprite);
            setScale(sprite, value);
        });
}

} // namespace detail

namespace sfml {

/// Points the `TweenTarget`s at the entity's `sf::Sprite`, all but `PositionZ` and `CameraOrthoSize`. A size sets the
/// scale at which the texture rect has that size. SFML keeps a rotation within 0 to 360, and a colour in bytes.
template <SupportedRegistry AnyRegistry> void bindSprite(BasicPropertyTable<AnyRegistry>& properties) {
    detail::bindAxis(properties, &Vec2::x, TweenTarget::PositionX, TweenTarget::ScaleX, TweenTarget::SizeX);
    detail::bindAxis(properties, &Vec2::y, TweenTarget::PositionY, TweenTarget::ScaleY, TweenTarget::SizeY);
    properties.template bind<sf::Sprite>(
        TweenTarget::RotationZ, [](const sf::Sprite& sprite) { return detail::degreesOf(sprite.getRotation()); },
        [](sf::Sprite& sprite, float degrees) { sprite.setRotation(detail::sfmlAngle(degrees)); });

    const auto getColor = [](const sf::Sprite& sprite) { return fromSfml(sprite.getColor()); };
    const auto setColor = [](sf::Sprite& sprite, Color color) { sprite.setColor(toSfml(color)); };
    detail::bindPart(properties, TweenTarget::ColorR, &Color::r, getColor, setColor);
    detail::bindPart(properties, TweenTarget::ColorG, &Color::g, getColor, setColor);
    detail::bindPart(properties, TweenTarget::ColorB, &Color::b, getColor, setColor);
    detail::bindPart(properties, TweenTarget::ColorA, &Color::a, getColor, setColor);
}

} // namespace sfml
} // namespace kineo
