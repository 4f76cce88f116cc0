// From a sprite to its corners on the target. It is the quick twin of `quadOf`.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/render/detail/float_math.hpp>
#include <kineo/render/detail/pixel_grid.hpp>
#include <kineo/render/view.hpp>
#include <kineo/scene/detail/bounds.hpp>
#include <kineo/scene/quad.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

namespace kineo::detail {

/// A sprite that is ready to be written. It fills one cache line.
struct alignas(64) DrawQuad {
    std::array<Vec2, 4> corners; ///< Clockwise from the one that shows `low`, unless it is mirrored.
    Vec2 low, high;              ///< The texture coordinates of the first corner and of the third.
    Name texture;
    Rgba color;
    std::uint32_t style = 0; ///< A place in `DrawItems::styles`.
};

/// The world, or screen space, as one frame sees it.
struct DrawSpace {
    Affine toVertices;
    PairMap project{toVertices};
    PixelGrid grid;
    Bounds seen;
    Bounds seenWithMaterial; ///< Wider, since a shader may move vertices.

    /// `projected` is that of the format.
    DrawSpace(const DrawView& view, const Affine& toTarget, bool projected)
        : toVertices{projected ? toTarget : Affine{}}, grid{Affine{.a = view.pixelsPerUnit.x,
                                                                   .d = view.pixelsPerUnit.y} *
                                                            (projected ? Affine{} : toTarget)} {
        if (!view.cull) return;
        seen = Bounds::seenIn(view.area, toTarget);
        const Vec2 margin = seen.high * 0.5f - seen.low * 0.5f;
        seenWithMaterial = {seen.low - margin, seen.high + margin};
    }

    const Bounds& seenWith(Name material) const { return material.empty() ? seen : seenWithMaterial; }
};

/// What one frame knows of a texture.
struct DrawTexture {
    Name name;
    Vec2 size;
    Vec2 uvPerTexel; ///< 1 in a format that is not `projected`.
    bool smooth = false, missing = false;
};

/// Gives a colour's bytes, and works them out only if it is not the one before.
class ColorBytes {
public:
    KINEO_DETAIL_INLINE Rgba operator()(const Color& color) {
        if (bitsDiffer(color, color_)) bytes_ = bytesOf(color_ = color);
        return bytes_;
    }

private:
    Color color_;
    Rgba bytes_;
};

/// Serves one frame.
template <class = void> class QuadMaker {
public:
    QuadMaker(const DrawView& view, bool projected, TextureQuery find)
        : world{view, view.camera, projected}, screen{view, view.screen, projected}, find_{find}, projected_{
                                                                                                      projected} {}

    DrawSpace world, screen;

    /// No name is no texture: plain colour. Valid until the next call.
    KINEO_DETAIL_INLINE const DrawTexture& texture(Name name) {
        DrawTexture& known = textures_[(name.hash() >> 32) % textures_.size()];
        if (known.name != name) [[unlikely]]
            lookUp(known, name);
        return known;
    }

    /// Fills in all but the colour and the style. False if there is nothing to draw within `seen`.
    KINEO_DETAIL_INLINE bool make(DrawQuad& quad, const Sprite& sprite, const Affine& place, DrawSpace& space,
                                  const Bounds& seen) {
        const bool whole = sprite.rect.empty();
        const Vec2 art = artSize(sprite, whole ? texture(sprite.texture).size : Vec2{});
        if (sprite.blank || (whole && (art.x == 0 || art.y == 0))) return false;
        const ArtPlace layout{sprite, art};
        const Float4 axes{place.a, place.b, place.c, place.d};
        Float4 start = twice(place.position()) + sumOfBoth(scaled(axes, layout.start));
        Float4 steps = scaled(axes, layout.texel);
        if (!touches(seen, start, scaled(steps, art))) return false;
        const DrawTexture& sheet = texture(sprite.texture);
        if (sheet.missing) return false;

        steps = space.project.vectors(steps);
        const PixelGrid::Fit& fit = space.grid.fit(steps, sheet.smooth);
        start = space.project.points(start) + fit.nudge;
        if (fit.snaps) start = space.grid.snap(start);
        Float4 sides = scaled(steps, art), size = twice(art);
        Float4 inset = whole && sheet.smooth ? Float4{} : fit.inset; // a whole texture has no neighbours
        if (!(inset[0] + inset[1] < smaller(art.x, art.y) / 2)) [[unlikely]]
            inset = twice({within(art.x, inset[0]), within(art.y, inset[1])});
        if (sprite.rotated) { // the texture's top left is another corner of the art
            start = start + (sprite.anticlockwise ? sides.pick<0, 1, 0, 1>() : sides.pick<2, 3, 2, 3>());
            sides = scaled(sides.pick<2, 3, 0, 1>(), sprite.anticlockwise ? Vec2{1, -1} : Vec2{-1, 1});
            size = size.pick<1, 0, 1, 0>(), inset = inset.pick<1, 0, 1, 0>();
        }

        const Float4 second{0, 0, 1, 1}, top = start + sides.pick<0, 1, 0, 1>() * second;
        top.store(&quad.corners[0]);
        (top.pick<2, 3, 0, 1>() + sides.pick<2, 3, 2, 3>()).store(&quad.corners[2]);
        const Float4 cell = whole ? Float4{} : twice(vec2Of(sprite.rect.left, sprite.rect.top));
        ((cell + size * second + inset * Float4{1, 1, -1, -1}) * twice(sheet.uvPerTexel)).store(&quad.low);
        quad.texture = sprite.texture;
        return true;
    }

    /// False if a sprite lies outside the world's view at any angle. It spares what is far away its sine.
    KINEO_DETAIL_INLINE bool mayReachView(const Sprite& sprite, const Transform& transform) const {
        if (world.seen.holds(transform.position.xy()) || sprite.rect.empty()) return true;
        const Vec2 art = artSize(sprite);
        const ArtPlace layout{sprite, art};
        const Float4 reaches =
            (twice(layout.start).abs() + twice(times(layout.texel, art)).abs()) * twice(transform.scale).abs();
        const Vec2 reach{reaches[0] + reaches[1], reaches[0] + reaches[1]};
        return world.seen.touches({transform.position.xy() - reach, transform.position.xy() + reach});
    }

private:
    /// Where a sprite's art lies about its pivot, before its `Transform`.
    struct ArtPlace {
        Vec2 start; ///< The art's top left.
        Vec2 texel; ///< The drawn size of one texel. It is negative where flipped.

        KINEO_DETAIL_INLINE ArtPlace(const Sprite& sprite, Vec2 art)
            : texel{signOf(sprite.flipX), signOf(sprite.flipY)} {
            const Vec2 frame = bitsDiffer(sprite.sourceSize, {}) ? sizeOr(sprite.sourceSize, art) : art;
            if (bitsDiffer(sprite.size, {}))
                texel = times(
                    texel, {Placement::resizing(sprite.size.x, frame.x), Placement::resizing(sprite.size.y, frame.y)});
            start = times(sprite.offset - times(sprite.pivot, frame), texel);
        }

        /// A branch on a flip would often be mispredicted.
        static float signOf(bool flip) { return static_cast<float>(1 - 2 * static_cast<int>(flip)); }
    };

    /// Whether the bounds of a parallelogram meet `seen`. One that is not finite meets nothing.
    KINEO_DETAIL_INLINE static bool touches(const Bounds& seen, Float4 start, Float4 sides) {
        const Float4 middle = start + sumOfBoth(sides) * 0.5f, reach = sumOfBoth(sides.abs()) * 0.5f;
        const Float4 room = (middle - Float4::load(&seen)) * Float4{1, 1, -1, -1} + reach;
        return room[0] >= 0 && room[1] >= 0 && room[2] >= 0 && room[3] >= 0;
    }

    /// An inset that stops at the middle of art of this length, which is negative in a mirrored rect.
    static float within(float length, float inset) {
        const float middle = std::fabs(length) / 2;
        return std::copysign(inset < middle ? inset : middle, length);
    }

    KINEO_DETAIL_NOINLINE void lookUp(DrawTexture& known, Name name) const {
        std::optional found = TextureInfo{};
        if (!name.empty()) find_(name, found);
        const auto [size, smooth] = found.value_or(TextureInfo{});
        const Vec2 perTexel = size.x > 0 && size.y > 0 ? Vec2{1 / size.x, 1 / size.y} : Vec2{};
        known = {name, size, projected_ ? perTexel : Vec2{1, 1}, smooth, !found};
    }

    TextureQuery find_;
    bool projected_;
    std::array<DrawTexture, 32> textures_{}; ///< The last few that were asked for.
};

} // namespace kineo::detail
