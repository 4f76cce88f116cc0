// From a sprite to its corners on the target. It is the quick twin of `quadOf`.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/render/detail/float_math.hpp>
#include <kineo/render/detail/pixel_grid.hpp>
#include <kineo/render/view.hpp>
#include <kineo/scene/detail/bounds.hpp>
#include <kineo/scene/detail/world_place.hpp>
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
    Affine toVertices, verticesToPixels;
    Projection<PairMap> any{toVertices, verticesToPixels};
    Projection<UprightMap> upright{toVertices, verticesToPixels};
    bool turns = !isUpright(toVertices) || !isUpright(verticesToPixels); ///< If so, `upright` is of no use.
    Bounds seen;
    Bounds seenWithMaterial; ///< Wider, since a shader may move vertices.

    /// `projected` is that of the format.
    DrawSpace(const DrawView& view, const Affine& toTarget, bool projected)
        : toVertices{projected ? toTarget : Affine{}}, verticesToPixels{Affine{.a = view.pixelsPerUnit.x,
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
        : view_{view}, find_{find}, projected_{projected} {}

    KINEO_DETAIL_INLINE const DrawSpace& space(bool screen) {
        if (screen && !screen_) screen_.emplace(view_, view_.screen, projected_);
        return screen ? *screen_ : world_;
    }

    /// No name is no texture: plain colour. Valid until the next call.
    KINEO_DETAIL_INLINE const DrawTexture& texture(Name name) {
        DrawTexture& known = textures_[(name.hash() >> 32) % textures_.size()];
        if (known.name != name) [[unlikely]]
            lookUp(known, name);
        return known;
    }

    /// Fills in all but the colour and the style. False if there is nothing to draw within `seen`.
    KINEO_DETAIL_INLINE bool make(DrawQuad& quad, const Sprite& sprite, const Affine& place, const DrawSpace& space,
                                  const Bounds& seen) {
        if (space.turns || !isUpright(place)) return makeTurned(quad, sprite, place, space, seen);
        return makeWith(quad, sprite, UprightMap::of(place), space.upright, uprightFit_, seen);
    }

    /// The same for a sprite that is in the world.
    KINEO_DETAIL_INLINE bool make(DrawQuad& quad, const Sprite& sprite, const Transform& transform) {
        if (world_.turns || transform.rotation != 0)
            return makeTurned(quad, sprite, transform.position.xy(), transform.scale, transform.rotation);
        const UprightMap place{transform.scale, transform.position.xy()};
        return makeWith(quad, sprite, place, world_.upright, uprightFit_, world_.seen);
    }

private:
    /// Where a sprite's art lies about its pivot, before its `Transform`. Each vector is there twice.
    struct ArtPlace {
        Float4 start; ///< The art's top left.
        Float4 texel; ///< The drawn size of one texel. It is negative where flipped.

        KINEO_DETAIL_INLINE ArtPlace(const Sprite& sprite, Float4 art) {
            const Placement frame{sprite, Affine{}, {art[0], art[1]}};
            start = frame.local(twice(sprite.offset)), texel = frame.stretch;
        }
    };

    KINEO_DETAIL_NOINLINE bool makeTurned(DrawQuad& quad, const Sprite& sprite, const Affine& place,
                                          const DrawSpace& space, const Bounds& seen) {
        return makeWith(quad, sprite, PairMap::of(place), space.any, turnedFit_, seen);
    }

    template <class Map>
    KINEO_DETAIL_INLINE bool makeWith(DrawQuad& quad, const Sprite& sprite, const Map& place, const Projection<Map>& to,
                                      PixelFit& fit, const Bounds& seen) {
        const auto real = [](int whole) { return static_cast<float>(whole); };
        Float4 cell{real(sprite.rect.left), real(sprite.rect.top), real(sprite.rect.width), real(sprite.rect.height)};
        const bool whole = sprite.rect.empty();
        if (whole) [[unlikely]] {
            const Vec2 size = artSize(sprite, texture(sprite.texture).size);
            if (size.x == 0 || size.y == 0) return false;
            cell = {0, 0, size.x, size.y};
        }
        Float4 art = cell.pick<2, 3, 2, 3>();
        const ArtPlace layout{sprite, art};
        const Float4 steps = place.vectors(layout.texel * Float4{1, 0, 0, 1}); // across, and then down
        Float4 start = place.points(layout.start), sides = steps * cell.pick<2, 2, 3, 3>();
        if (sprite.blank || !touches(seen, start, sides)) return false;
        const DrawTexture& sheet = texture(sprite.texture);
        if (sheet.missing) return false;

        fit.fitTo(to.toPixels.vectors(steps), sheet.smooth);
        start = fit.snaps ? to.snapped(start) : to.project.points(start) + (sheet.smooth ? Float4{} : to.nudge);
        sides = to.project.vectors(sides);
        Float4 inset = fit.inset;
        if (!fit.snaps || sprite.rect.width <= 0 || sprite.rect.height <= 0) { // a whole texture has no neighbours
            inset = whole && sheet.smooth ? Float4{} : twice({within(art[0], inset[0]), within(art[1], inset[1])});
        }
        if (sprite.rotated) { // the texture's top left is another corner of the art
            start = start + (sprite.anticlockwise ? sides.pick<0, 1, 0, 1>() : sides.pick<2, 3, 2, 3>());
            sides = sides.pick<2, 3, 0, 1>() * (sprite.anticlockwise ? Float4{1, 1, -1, -1} : Float4{-1, -1, 1, 1});
            art = art.pick<1, 0, 1, 0>(), inset = inset.pick<1, 0, 1, 0>();
        }

        const Float4 second{0, 0, 1, 1}, top = start + sides.pick<0, 1, 0, 1>() * second;
        top.store(&quad.corners[0]);
        (top.pick<2, 3, 0, 1>() + sides.pick<2, 3, 2, 3>()).store(&quad.corners[2]);
        const Float4 texels = cell.pick<0, 1, 0, 1>() + art * second + inset * Float4{1, 1, -1, -1};
        (texels * twice(sheet.uvPerTexel)).store(&quad.low);
        quad.texture = sprite.texture;
        return true;
    }

    /// What lies outside the view at any angle is spared its sine.
    KINEO_DETAIL_NOINLINE bool makeTurned(DrawQuad& quad, const Sprite& sprite, Vec2 position, Vec2 scale,
                                          float rotation) {
        if (!world_.seen.holds(position) && !sprite.rect.empty()) {
            const Float4 art = twice(artSize(sprite));
            const ArtPlace layout{sprite, art};
            const Float4 reaches = (layout.start.abs() + (layout.texel * art).abs()) * twice(scale).abs();
            const Vec2 reach{reaches[0] + reaches[1], reaches[0] + reaches[1]};
            if (!world_.seen.touches({position - reach, position + reach})) return false;
        }
        return makeTurned(quad, sprite, affineOf({position.withZ(), scale, rotation}), world_, world_.seen);
    }

    /// Whether the bounds of a parallelogram meet `seen`. One that is not finite meets nothing.
    KINEO_DETAIL_INLINE static bool touches(const Bounds& seen, Float4 start, Float4 sides) {
        const Float4 signs{1, 1, -1, -1};
        const Float4 room =
            (start + sumOfBoth(sides) * 0.5f - Float4::load(&seen)) * signs + sumOfBoth(sides.abs()) * 0.5f;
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

    const DrawView& view_;
    TextureQuery find_;
    bool projected_;
    const DrawSpace world_{view_, view_.camera, projected_};
    std::optional<DrawSpace> screen_; ///< From its first use on.
    PixelFit uprightFit_, turnedFit_;
    std::array<DrawTexture, 32> textures_{}; ///< The last few that were asked for.
};

} // namespace kineo::detail
