// Keeps the cells next to a frame off the screen, and the frame's own texels whole.
//
// A pixel shows the texel under its centre. A frame of odd size lands on half pixels, where that centre is on the very
// edge between two texels and rounding picks either: at the frame's border, a neighbour's. So each quad is moved a
// little, away from such ties, and its texture coordinates are drawn in by less than that, for the ties that remain.
#pragma once

#include <kineo/core/geometry.hpp>

#include <SFML/Graphics/Transform.hpp>

#include <cmath>

namespace kineo::detail {

/// Where the world lands on the pixels of a target.
class PixelGrid {
public:
    /// How to draw the quads that share a scale, an angle and a kind of texture.
    struct Fit {
        Vec2 across, down;  ///< One texel along each axis of the upright art, in the world.
        Vec2 inset;         ///< Of the texture coordinates, along those axes.
        Vec2 nudge;         ///< Of the corners, in the world.
        bool snaps = false; ///< Each texel covers whole pixels, so `snap` changes nothing but the ties.
    };

    explicit PixelGrid(const sf::Transform& worldToPixels)
        : toPixels_{worldToPixels}, toWorld_{worldToPixels.getInverse()} {}

    /// A `smooth` texture has no ties, but reads half a texel further.
    Fit fit(Vec2 stretch, Vec2 direction, bool smooth) const {
        const Vec2 across{direction.x * stretch.x, direction.y * stretch.x};
        const Vec2 down{-direction.y * stretch.y, direction.x * stretch.y};
        const Vec2 wide = pixelsAlong(across), high = pixelsAlong(down);
        const float margin = texelSlack + (smooth ? 0.5f : 0);
        return {.across = across,
                .down = down,
                .inset = {margin + pixelSlack / (wide.x + wide.y), margin + pixelSlack / (high.x + high.y)},
                .nudge = smooth ? Vec2{} : nudge_,
                .snaps = !smooth && isWhole(wide) && isWhole(high)};
    }

    /// The nearest corner of a pixel.
    Vec2 snap(Vec2 point) const {
        const Vec2 pixel = toPixels_.point(point);
        const Vec2 shift = toWorld_.vector({std::rint(pixel.x) - pixel.x, std::rint(pixel.y) - pixel.y});
        return {point.x + shift.x, point.y + shift.y};
    }

private:
    static constexpr float bias = 1.f / 32;        ///< In pixels.
    static constexpr float pixelSlack = 1.f / 96;  ///< A rasteriser keeps a corner to 1/256 of a pixel.
    static constexpr float texelSlack = 1.f / 512; ///< A float keeps a coordinate below 16,384 to 1/1024 of a texel.

    /// The numbers of an `sf::Transform`, whose own calls SFML 2 does not inline.
    struct Affine {
        explicit Affine(const sf::Transform& transform) {
            const float* matrix = transform.getMatrix();
            xAxis = {matrix[0], matrix[1]};
            yAxis = {matrix[4], matrix[5]};
            origin = {matrix[12], matrix[13]};
        }

        Vec2 vector(Vec2 v) const { return {xAxis.x * v.x + yAxis.x * v.y, xAxis.y * v.x + yAxis.y * v.y}; }
        Vec2 point(Vec2 p) const { return {vector(p).x + origin.x, vector(p).y + origin.y}; }

        Vec2 xAxis, yAxis, origin;
    };

    /// How many pixels a step in the world spans on each axis of the target.
    Vec2 pixelsAlong(Vec2 step) const {
        const Vec2 span = toPixels_.vector(step);
        return {std::fabs(span.x), std::fabs(span.y)};
    }

    /// Whether a texel runs along an axis for a whole number of pixels, but for the rounding in a view's matrix.
    static bool isWhole(Vec2 span) {
        const float length = span.x + span.y, tolerance = length / (1 << 20);
        return (span.x < tolerance || span.y < tolerance) && std::fabs(length - std::rint(length)) < tolerance;
    }

    Affine toPixels_, toWorld_;
    Vec2 nudge_ = toWorld_.vector({-bias, -bias});
};

} // namespace kineo::detail
