// Keeps the cells next to a frame off the screen, and the frame's own texels whole.
//
// A pixel shows the texel under its centre. A frame of odd size lands on half pixels, where that centre is on the very
// edge between two texels and rounding picks either: at the frame's border, a neighbour's. So each quad is moved a
// little, away from such ties, and its texture coordinates are drawn in by less than that, for the ties that remain.
#pragma once

#include <kineo/scene/quad.hpp>

#include <SFML/Graphics/Transform.hpp>

#include <array>
#include <cmath>

namespace kineo::detail {

/// Where the world lands on the pixels of a target.
class PixelGrid {
public:
    /// How to adjust a quad.
    struct Fit {
        Vec2 shift; ///< Of its corners, in the world.
        Vec2 inset; ///< Of its texture coordinates, along the upright art.
    };

    explicit PixelGrid(const sf::Transform& worldToPixels)
        : toPixels_{worldToPixels}, toWorld_{worldToPixels.getInverse()} {}

    /// For a texture without smoothing. `art` is the quad's size in texels.
    Fit fit(const std::array<Vec2, 4>& corners, Vec2 art) const {
        const Vec2 across = edge(corners[0], corners[1]), down = edge(corners[0], corners[3]);
        const Vec2 zoom{(across.x + across.y) / std::fabs(art.x), (down.x + down.y) / std::fabs(art.y)};
        Vec2 shift{-bias, -bias};
        if (isCrisp(across, art.x, zoom.x) && isCrisp(down, art.y, zoom.y)) {
            // The same picture as without snapping, but with no tie at any position.
            const Vec2 corner = toPixels_.point(corners[0]);
            shift = {std::rint(corner.x - bias) - corner.x, std::rint(corner.y - bias) - corner.y};
        }
        return {toWorld_.vector(shift), {insetFor(art.x, zoom.x), insetFor(art.y, zoom.y)}};
    }

    /// Smoothing reads up to half a texel around a pixel's centre.
    static Fit fitSmooth(Vec2 art) { return {{}, {std::copysign(0.5f, art.x), std::copysign(0.5f, art.y)}}; }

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

    /// How many pixels an edge spans on each axis of the target.
    Vec2 edge(Vec2 from, Vec2 to) const {
        const Vec2 span = toPixels_.vector({to.x - from.x, to.y - from.y});
        return {std::fabs(span.x), std::fabs(span.y)};
    }

    /// Whether an edge runs along an axis, at a whole number of pixels for each texel.
    static bool isCrisp(Vec2 span, float texels, float zoom) {
        return (span.x < pixelSlack || span.y < pixelSlack) && std::fabs((zoom - std::rint(zoom)) * texels) < bias;
    }

    static float insetFor(float texels, float zoom) {
        const float inset = pixelSlack / zoom + texelSlack;
        return std::copysign(inset < 0.5f ? inset : 0.5f, texels);
    }

    Affine toPixels_, toWorld_;
};

} // namespace kineo::detail
