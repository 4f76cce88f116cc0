// Where a sprite lands in the world. Nothing here needs a registry, and every result has the same bits everywhere.
//
// Each call takes the entity's `Transform` or, for an entity with a `Parent`, the `Affine` from `scene.world`.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/exact.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/detail/bounds.hpp>
#include <kineo/scene/detail/pair_map.hpp>

#include <array>
#include <cmath>
#include <concepts>

namespace kineo {
namespace detail {

KINEO_DETAIL_INLINE Vec2 directionOf(const Transform& transform) {
    return transform.rotation == 0 ? Vec2{1, 0} : directionOf(transform.rotation);
}

/// Turns the x axis to `direction`, and then moves the origin to `position`.
constexpr Affine turnedTo(Vec2 direction, Vec2 position) {
    return {direction.x, direction.y, 0 - direction.y, direction.x, position.x, position.y};
}

/// `size`, with each axis that is 0 taken from `fallback`.
constexpr Vec2 sizeOr(Vec2 size, Vec2 fallback) {
    return {size.x != 0 ? size.x : fallback.x, size.y != 0 ? size.y : fallback.y};
}

/// A sprite's flips as factors for x and y, twice. A branch on them would often be mispredicted.
KINEO_DETAIL_INLINE Float4 mirrorsOf(const Sprite& sprite) {
    static constexpr std::array<float, 16> signs{1, 1, 1, 1, -1, 1, -1, 1, 1, -1, 1, -1, -1, -1, -1, -1};
    return Float4::load(&signs[4 * std::size_t{sprite.flipX} + 8 * std::size_t{sprite.flipY}]);
}

/// Maps pixels of a sprite's untrimmed frame to the world: it measures them from `pivot`, multiplies them by `stretch`,
/// and hands them to `axes`. Each of the first two is there twice.
struct Placement {
    Float4 pivot;   ///< In pixels of the frame.
    Float4 stretch; ///< Negative where mirrored.
    Affine axes;

    /// `art` is the size of the picture, which is the frame's too unless the sprite is trimmed.
    KINEO_DETAIL_INLINE Placement(const Sprite& sprite, const Affine& world, Vec2 art, Vec2 scale = {1, 1})
        : stretch{mirrorsOf(sprite) * twice(scale)}, axes{world} {
        const Vec2 frame =
            sprite.sourceSize.x * sprite.sourceSize.y > 0 ? sprite.sourceSize : sizeOr(sprite.sourceSize, art);
        pivot = twice(sprite.pivot) * twice(frame);
        if (std::bit_cast<std::uint64_t>(sprite.size) != 0)
            stretch = stretch * twice({resizing(sprite.size.x, frame.x), resizing(sprite.size.y, frame.y)});
    }

    KINEO_DETAIL_INLINE Placement(const Sprite& sprite, const Transform& transform, Vec2 art)
        : Placement{sprite, turnedTo(directionOf(transform), transform.position.xy()), art, transform.scale} {}

    /// Takes two points as far as `axes`.
    KINEO_DETAIL_INLINE Float4 local(Float4 pair) const { return (pair - pivot) * stretch; }

    KINEO_DETAIL_INLINE Vec2 operator()(Vec2 point) const {
        const Float4 stretched = local(twice(point));
        return axes({stretched[0], stretched[1]});
    }

    /// The smallest upright rect of the world that holds an area of the frame.
    KINEO_DETAIL_INLINE FloatRect bounds(const FloatRect& area) const {
        if (axes.a != 1 || axes.b != 0 || axes.c != 0 || axes.d != 1)
            return Bounds::around(mapCorners(area, *this)).rect();
        const Float4 ends =
            local(twice({area.left, area.top}) + Float4{0, 0, area.width, area.height}) + twice(axes.position());
        return Bounds{{smaller(ends[0], ends[2]), smaller(ends[1], ends[3])},
                      {larger(ends[0], ends[2]), larger(ends[1], ends[3])}}
            .rect();
    }

    /// Only +0 is an unset size: a tween that shrinks a sprite to nothing writes -0.
    static float resizing(float size, float frame) {
        if (size != 0) return size / frame;
        return std::signbit(size) ? 0.f : 1.f;
    }
};

/// The upright size of what a sprite shows. With no rect and no texture, that is a rectangle of the sprite's `size`.
KINEO_DETAIL_INLINE Vec2 artSize(const Sprite& sprite, Vec2 textureSize = {}) {
    if (!sprite.rect.empty()) return vec2Of(sprite.rect.width, sprite.rect.height);
    const Vec2 whole = sprite.rotated ? Vec2{textureSize.y, textureSize.x} : textureSize;
    return sizeOr(whole, sizeOr(sprite.sourceSize, sprite.size));
}

/// The corners of a sprite's art in its texture, clockwise from the art's own top left, each moved `inset` inwards.
KINEO_DETAIL_INLINE std::array<Vec2, 4> texelsOf(const Sprite& sprite, Vec2 art, Vec2 inset = {}) {
    const Vec2 start = sprite.rect.empty() ? Vec2{} : vec2Of(sprite.rect.left, sprite.rect.top);
    if (sprite.rotated) {
        art = {art.y, art.x};
        inset = {inset.y, inset.x};
    }
    const float left = start.x + inset.x, right = start.x + art.x - inset.x;
    const float top = start.y + inset.y, bottom = start.y + art.y - inset.y;
    if (!sprite.rotated) return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
    if (sprite.anticlockwise) return {{{left, bottom}, {left, top}, {right, top}, {right, bottom}}};
    return {{{right, top}, {right, bottom}, {left, bottom}, {left, top}}};
}

/// A point of a sprite's frame, with its direction, as a socket: from the pivot, and before the flips.
KINEO_DETAIL_INLINE Affine socketOnFrame(const Sprite& sprite, Vec2 point, Vec2 direction) {
    const Float4 place = Placement{sprite, Affine{}, artSize(sprite)}.local(twice(point)) * mirrorsOf(sprite) + 0.f;
    return turnedTo(direction, {place[0], place[1]});
}

} // namespace detail

/// The matrix of a transform: it scales, then turns, and then moves.
KINEO_DETAIL_INLINE Affine affineOf(const Transform& transform) {
    const Affine turned = detail::turnedTo(detail::directionOf(transform), transform.position.xy());
    const Vec2 scale = transform.scale;
    return {turned.a * scale.x, turned.b * scale.x, turned.c * scale.y, turned.d * scale.y, turned.x, turned.y};
}

/// A `Transform`, or the `Affine` from `scene.world`.
template <class T>
concept EntityPlace = std::convertible_to<T, Transform> || std::same_as<T, Affine>;

/// Where a point, given in pixels of the untrimmed frame, is in the world: after pivot, size, flips, scale and
/// rotation. The frame's size is the sprite's `sourceSize`, or else its rect's, or else its `size`.
template <EntityPlace Place = Transform> Vec2 toWorld(const Sprite& sprite, const Place& place, Vec2 framePoint) {
    return detail::Placement{sprite, place, detail::artSize(sprite)}(framePoint);
}

/// The smallest upright rect of the world that holds an area of the untrimmed frame. Its size is never negative.
template <EntityPlace Place = Transform>
FloatRect worldBounds(const Sprite& sprite, const Place& place, const FloatRect& frameArea) {
    return detail::Placement{sprite, place, detail::artSize(sprite)}.bounds(frameArea);
}

/// What a renderer draws for one sprite. Both lists run clockwise from the top left of the upright, unflipped art.
struct SpriteQuad {
    std::array<Vec2, 4> corners{}; ///< In the world.
    std::array<Vec2, 4> texels{};  ///< In pixels of the texture, on the very edge of the cell.

    bool operator==(const SpriteQuad&) const = default;
};

/// A sprite's quad, with trim and packer rotation undone. That of a blank frame has no area. `textureSize` matters only
/// if the sprite's rect is empty.
template <EntityPlace Place = Transform>
SpriteQuad quadOf(const Sprite& sprite, const Place& place, Vec2 textureSize = {}) {
    const Vec2 art = detail::artSize(sprite, textureSize), drawn = sprite.blank ? Vec2{} : art;
    return {mapCorners({sprite.offset.x, sprite.offset.y, drawn.x, drawn.y}, detail::Placement{sprite, place, art}),
            detail::texelsOf(sprite, drawn)};
}

} // namespace kineo
