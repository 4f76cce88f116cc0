// Keeps the cells next to a frame off the screen, and the frame's own texels whole.
//
// A pixel shows the texel under its centre. A frame of odd size lands on half pixels, where that centre is on the very
// edge between two texels and rounding picks either: at the frame's border, a neighbour's. So each quad is moved a
// little, away from such ties, and its texture coordinates are drawn in by less than that, for the ties that remain.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/render/detail/float_math.hpp>

#include <cmath>

namespace kineo::detail {

/// Where the positions of vertices land on the pixels of a target.
class PixelGrid {
public:
    /// How to draw the quads that share a scale, an angle and a kind of texture.
    struct Fit {
        Vec2 inset;         ///< Of the texture coordinates, along the axes of the upright art.
        Vec2 nudge;         ///< Of the corners.
        bool snaps = false; ///< Each texel covers whole pixels, so `snap` changes nothing but the ties.
    };

    explicit PixelGrid(const Affine& toPixels = {})
        : toPixels_{toPixels}, fromPixels_{toPixels.inverse().value_or(Affine{})} {}

    /// `across` and `down` are one texel along each axis of the upright art. A `smooth` texture has no ties, but reads
    /// half a texel further.
    KINEO_DETAIL_INLINE Fit fit(Vec2 across, Vec2 down, bool smooth) const {
        const Vec2 wide = pixelsAlong(across), high = pixelsAlong(down);
        const float margin = texelSlack + (smooth ? 0.5f : 0);
        return {.inset = {margin + pixelSlack / (wide.x + wide.y), margin + pixelSlack / (high.x + high.y)},
                .nudge = smooth ? Vec2{} : nudge_,
                .snaps = !smooth && isWhole(wide) && isWhole(high)};
    }

    /// The nearest corner of a pixel.
    KINEO_DETAIL_INLINE Vec2 snap(Vec2 point) const {
        const Vec2 pixel = mapPoint(toPixels_, point);
        return point + mapVector(fromPixels_, {std::rint(pixel.x) - pixel.x, std::rint(pixel.y) - pixel.y});
    }

private:
    static constexpr float bias = 1.f / 32;        ///< In pixels.
    static constexpr float pixelSlack = 1.f / 96;  ///< A rasteriser keeps a corner to 1/256 of a pixel.
    static constexpr float texelSlack = 1.f / 512; ///< A float keeps a coordinate below 16,384 to 1/1024 of a texel.

    /// How many pixels a step spans on each axis of the target.
    Vec2 pixelsAlong(Vec2 step) const {
        const Vec2 span = mapVector(toPixels_, step);
        return {std::fabs(span.x), std::fabs(span.y)};
    }

    /// Whether a texel runs along an axis for a whole number of pixels, but for the rounding in a view's matrix.
    static bool isWhole(Vec2 span) {
        const float length = span.x + span.y, tolerance = length / (1 << 20);
        return (span.x < tolerance || span.y < tolerance) && std::fabs(length - std::rint(length)) < tolerance;
    }

    Affine toPixels_, fromPixels_;
    Vec2 nudge_ = mapVector(fromPixels_, {-bias, -bias});
};

} // namespace kineo::detail
