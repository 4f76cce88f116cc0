// Where a sprite lands in the world. Nothing here needs a registry, and every result has the same bits everywhere.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/scene/components.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace kineo {
namespace detail {

inline Vec2 directionOf(const Transform& transform) {
    return transform.rotation == 0 ? Vec2{1, 0} : directionOf(transform.rotation);
}

/// Maps pixels of a sprite's untrimmed frame to the world.
struct Placement {
    Vec2 pivot;   ///< In pixels of the frame.
    Vec2 stretch; ///< World pixels for each of the frame's; negative where mirrored.
    Vec2 direction;
    Vec2 position;

    /// `art` is the size of the picture, which is the frame's too unless the sprite is trimmed.
    Placement(const Sprite& sprite, const Transform& transform, Vec2 art)
        : Placement{sprite, transform, art, directionOf(transform)} {}

    Placement(const Sprite& sprite, const Transform& transform, Vec2 art, Vec2 knownDirection)
        : direction{knownDirection}, position{transform.position.x, transform.position.y} {
        const Vec2 frame = orElse(orElse(sprite.sourceSize, art), sprite.size);
        pivot = {mulAdd(sprite.pivot.x, frame.x, 0), mulAdd(sprite.pivot.y, frame.y, 0)};
        stretch = {sprite.flipX ? -transform.scale.x : transform.scale.x,
                   sprite.flipY ? -transform.scale.y : transform.scale.y};
        stretch = {stretch.x * resizing(sprite.size.x, frame.x), stretch.y * resizing(sprite.size.y, frame.y)};
    }

    /// Each product that meets an addition is exact in a double, so a fused multiply-add changes nothing.
    Vec2 operator()(Vec2 point) const {
        const double x = (point.x - pivot.x) * stretch.x, y = (point.y - pivot.y) * stretch.y;
        return {static_cast<float>(x * direction.x - y * direction.y + position.x),
                static_cast<float>(x * direction.y + y * direction.x + position.y)};
    }

    /// Clockwise from the area's top left.
    std::array<Vec2, 4> corners(Vec2 start, Vec2 size) const {
        const Vec2 end{start.x + size.x, start.y + size.y};
        return {(*this)(start), (*this)({end.x, start.y}), (*this)(end), (*this)({start.x, end.y})};
    }

    /// Only +0 is an unset size: a tween that shrinks a sprite to nothing writes -0.
    static float resizing(float size, float frame) {
        if (size != 0) return size / frame;
        return std::signbit(size) ? 0.f : 1.f;
    }

    static Vec2 orElse(Vec2 size, Vec2 fallback) {
        return {size.x != 0 ? size.x : fallback.x, size.y != 0 ? size.y : fallback.y};
    }
};

/// The upright size of what a sprite shows. With no rect and no texture, that is a rectangle of the sprite's `size`.
inline Vec2 artSize(const Sprite& sprite, Vec2 textureSize = {}) {
    if (!sprite.rect.empty()) return {static_cast<float>(sprite.rect.width), static_cast<float>(sprite.rect.height)};
    const Vec2 whole = sprite.rotated ? Vec2{textureSize.y, textureSize.x} : textureSize;
    return Placement::orElse(whole, Placement::orElse(sprite.sourceSize, sprite.size));
}

/// The corners of a sprite's art in its texture, clockwise from the art's own top left, each moved `inset` inwards.
KINEO_DETAIL_INLINE std::array<Vec2, 4> texelsOf(const Sprite& sprite, Vec2 art, Vec2 inset = {}) {
    const Vec2 start =
        sprite.rect.empty() ? Vec2{} : Vec2{static_cast<float>(sprite.rect.left), static_cast<float>(sprite.rect.top)};
    if (sprite.rotated) {
        art = {art.y, art.x};
        inset = {inset.y, inset.x};
    }
    const float left = start.x + inset.x, right = start.x + art.x - inset.x;
    const float top = start.y + inset.y, bottom = start.y + art.y - inset.y;
    if (sprite.rotated) return {{{right, top}, {right, bottom}, {left, bottom}, {left, top}}};
    return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
}

} // namespace detail

/// Where a point, given in pixels of the untrimmed frame, is in the world: after pivot, size, flips, scale and
/// rotation. The frame's size is the sprite's `sourceSize`, or else its rect's, or else its `size`.
inline Vec2 toWorld(const Sprite& sprite, const Transform& transform, Vec2 framePoint) {
    return detail::Placement{sprite, transform, detail::artSize(sprite)}(framePoint);
}

/// The smallest upright rect of the world that holds an area of the untrimmed frame. Its size is never negative.
inline FloatRect worldBounds(const Sprite& sprite, const Transform& transform, const FloatRect& frameArea) {
    const std::array<Vec2, 4> corners = detail::Placement{sprite, transform, detail::artSize(sprite)}.corners(
        {frameArea.left, frameArea.top}, {frameArea.width, frameArea.height});
    Vec2 low = corners[0], high = corners[0];
    for (const Vec2 corner : corners) {
        low = {corner.x < low.x ? corner.x : low.x, corner.y < low.y ? corner.y : low.y};
        high = {corner.x > high.x ? corner.x : high.x, corner.y > high.y ? corner.y : high.y};
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

/// What a renderer draws for one sprite. Both lists run clockwise from the top left of the upright, unflipped art.
struct SpriteQuad {
    std::array<Vec2, 4> corners{}; ///< In the world.
    std::array<Vec2, 4> texels{};  ///< In pixels of the texture, on the very edge of the cell.

    bool operator==(const SpriteQuad&) const = default;
};

/// A sprite's quad, with trim and packer rotation undone. `textureSize` matters only if the sprite's rect is empty.
inline SpriteQuad quadOf(const Sprite& sprite, const Transform& transform, Vec2 textureSize = {}) {
    const Vec2 art = detail::artSize(sprite, textureSize);
    return {detail::Placement{sprite, transform, art}.corners(sprite.offset, art), detail::texelsOf(sprite, art)};
}

} // namespace kineo
