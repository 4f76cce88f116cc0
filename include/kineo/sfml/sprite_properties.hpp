// Tweens and timelines on a plain `sf::Sprite`.
#pragma once

#include <kineo/scene/properties.hpp>
#include <kineo/sfml/convert.hpp>

#include <SFML/Graphics/Sprite.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <utility>

namespace kineo::sfml {

/// Points the `TweenTarget`s at the entity's `sf::Sprite`, all but `PositionZ` and `CameraOrthoSize`. A size sets the
/// scale at which the texture rect has that size. SFML keeps a rotation within 0 to 360, and a colour in bytes.
template <SupportedRegistry AnyRegistry> void bindSprite(BasicPropertyTable<AnyRegistry>& properties) {
    // Binds the targets from `first` on to the `parts` of a value that a sprite only gets and sets whole.
    const auto bindParts = [&](TweenTarget first, const auto& parts, auto get, auto set) {
        for (auto target = static_cast<std::size_t>(first); const auto part : parts) {
            properties.template bind<sf::Sprite>(
                detail::targetNames[target++],
                [=](const sf::Sprite& sprite) { return fromSfml(std::invoke(get, sprite)).*part; },
                [=](sf::Sprite& sprite, float number) {
                    auto value = fromSfml(std::invoke(get, sprite));
                    value.*part = number;
                    set(sprite, toSfml(value));
                });
        }
    };
    const std::array axes{&Vec2::x, &Vec2::y};
    bindParts(TweenTarget::PositionX, axes, &sf::Sprite::getPosition,
              [](sf::Sprite& sprite, sf::Vector2f place) { sprite.setPosition(place); });
    bindParts(TweenTarget::ScaleX, axes, &sf::Sprite::getScale,
              [](sf::Sprite& sprite, sf::Vector2f scale) { sprite.setScale(scale); });
    bindParts(TweenTarget::ColorR, std::array{&Color::r, &Color::g, &Color::b, &Color::a}, &sf::Sprite::getColor,
              std::mem_fn(&sf::Sprite::setColor));
    for (const auto& [target, axis] : {std::pair{TweenTarget::SizeX, &Vec2::x}, {TweenTarget::SizeY, &Vec2::y}}) {
        const auto length = [along = axis](const sf::Sprite& sprite) {
            const FloatRect bounds = fromSfml(sprite.getLocalBounds());
            return Vec2{bounds.width, bounds.height}.*along;
        };
        properties.template bind<sf::Sprite>(
            target,
            [length, along = axis](const sf::Sprite& sprite) {
                return length(sprite) * fromSfml(sprite.getScale()).*along;
            },
            [length, along = axis](sf::Sprite& sprite, float size) {
                Vec2 scale = fromSfml(sprite.getScale());
                if (length(sprite) != 0) scale.*along = size / length(sprite);
                sprite.setScale(toSfml(scale));
            });
    }
    properties.template bind<sf::Sprite>(
        TweenTarget::RotationZ, [](const sf::Sprite& sprite) { return detail::degreesOf(sprite.getRotation()); },
        [](sf::Sprite& sprite, float degrees) { sprite.setRotation(detail::sfmlAngle(degrees)); });
}

} // namespace kineo::sfml
