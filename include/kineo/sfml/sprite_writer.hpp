// Clips on a plain `sf::Sprite`.
#pragma once

#include <kineo/scene/frame_writer.hpp>
#include <kineo/scene/quad.hpp>
#include <kineo/sfml/convert.hpp>
#include <kineo/sfml/detail/texture_finder.hpp>

#include <SFML/Graphics/Sprite.hpp>

#include <memory>

namespace kineo {
namespace detail {

inline const sf::Texture* textureOf(const sf::Sprite& sprite) {
#if SFML_VERSION_MAJOR >= 3
    return &sprite.getTexture();
#else
    return sprite.getTexture();
#endif
}

/// Gives the sprite the pose's texture, and returns where the art stands upright in it. Empty if it cannot be shown.
inline IntRect selectArt(sf::Sprite& sprite, const FramePose& pose, TextureFinder& textures) {
    if (pose.blank) return {};
    const bool turn = pose.rotated && !pose.texture.empty();
    const TextureCopy upright = pose.anticlockwise ? TextureCopy::TurnedClockwise : TextureCopy::TurnedAnticlockwise;
    const sf::Texture* texture = pose.texture.empty() ? textureOf(sprite)
                                 : turn               ? textures.find(pose.texture, upright)
                                                      : textures.find(pose.texture);
    if (!texture) return pose.texture.empty() ? pose.rect : IntRect{};
    if (!pose.texture.empty()) textures.lend(pose.texture);
    sprite.setTexture(*texture);
    const sf::Vector2i size{texture->getSize()};
    const IntRect& rect = pose.rect;
    if (rect.empty()) return {0, 0, size.x, size.y};
    if (!turn) return rect;
    if (pose.anticlockwise) return {size.x - rect.top - rect.width, rect.left, rect.width, rect.height};
    return {rect.top, size.y - rect.left - rect.height, rect.width, rect.height};
}

/// A flip is a rect of negative width, which leaves the scale to the game and its tweens.
inline void writeFrame(sf::Sprite& sprite, const FramePose& pose, TextureFinder& textures, Vec2 defaultPivot) {
    const bool flipX = pose.flipX.value_or(sfml::fromSfml(sprite.getTextureRect()).width < 0);
    IntRect rect = selectArt(sprite, pose, textures);
    const Vec2 art = vec2Of(rect.width, rect.height);
    const Vec2 frame = sizeOr(pose.sourceSize, art), pivot = pose.pivot.value_or(defaultPivot);
    Vec2 origin{mulAdd(pivot.x, frame.x, 0) - pose.offset.x, mulAdd(pivot.y, frame.y, 0) - pose.offset.y};
    if (flipX) {
        rect = {rect.left + rect.width, rect.top, -rect.width, rect.height};
        origin.x = art.x - origin.x;
    }
    sprite.setTextureRect(sfml::toSfml(rect));
    sprite.setOrigin(sfml::toSfml(origin));
}

} // namespace detail

namespace sfml {

/// Shows frames on an `sf::Sprite` component by setting its texture, texture rect and origin. `pivot`, a fraction of
/// the untrimmed frame, serves the clips that have none. A packer-rotated frame comes from a turned copy of its
/// texture, which the store makes at first need. A missing texture hides the sprite, and is reported once to the
/// registry's `onError`. The registry and the store must outlive the writer.
template <SupportedRegistry AnyRegistry>
FrameWriter<sf::Sprite> spriteWriter(AnyRegistry& registry, const Textures& textures, Vec2 pivot = {0.5f, 0.5f}) {
    const auto finder = std::make_shared<detail::TextureFinder>(textures);
    return [&registry, finder, pivot](sf::Sprite& sprite, const FramePose& pose) {
        detail::writeFrame(sprite, pose, *finder, pivot);
        finder->report(registry);
    };
}

} // namespace sfml
} // namespace kineo
