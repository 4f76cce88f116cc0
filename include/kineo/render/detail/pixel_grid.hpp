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
        Float4 inset;       ///< Of the texture coordinates, along the axes of the upright art, twice.
        Float4 nudge;       ///< Of the corners, twice.
        bool snaps = false; ///< Each texel covers whole pixels, so `snap` changes nothing but the ties.
    };

    explicit PixelGrid(const Affine& toPixels)
        : toPixels_{toPixels}, fromPixels_{toPixels.inverse().value_or(Affine{})} {}

    /// `steps` are one texel along each axis of the upright art. A `smooth` texture has no ties, but reads half a texel
    /// further. Neighbours often share the answer, so it is kept.
    KINEO_DETAIL_INLINE const Fit& fit(Float4 steps, bool smooth) {
        const Float4 spans = toPixels_.vectors(steps).abs();
        if (!bitsDiffer(spans, spans_) && smooth == smooth_) return fit_;
        spans_ = spans, smooth_ = smooth;
        const Float4 lengths = spans.pick<0, 2, 0, 2>() + spans.pick<1, 3, 1, 3>();
        return fit_ = {.inset = texelSlack + (smooth ? 0.5f : 0) + pixelSlack / lengths,
                       .nudge = smooth ? Float4{} : nudge_,
                       .snaps = !smooth && isWhole({spans[0], spans[1]}) && isWhole({spans[2], spans[3]})};
    }

    /// The nearest corners of pixels.
    KINEO_DETAIL_INLINE Float4 snap(Float4 points) const {
        const Float4 pixels = toPixels_.points(points);
        return points + fromPixels_.vectors(pixels.nearestMultiple(1) - pixels);
    }

private:
    static constexpr float bias = 1.f / 32;        ///< In pixels.
    static constexpr float pixelSlack = 1.f / 96;  ///< A rasteriser keeps a corner to 1/256 of a pixel.
    static constexpr float texelSlack = 1.f / 512; ///< A float keeps a coordinate below 16,384 to 1/1024 of a texel.

    /// Whether a texel runs along an axis for a whole number of pixels, but for the rounding in a view's matrix.
    KINEO_DETAIL_INLINE static bool isWhole(Vec2 span) {
        const float length = span.x + span.y, tolerance = length / (1 << 20);
        return (span.x < tolerance || span.y < tolerance) &&
               std::fabs(length - Float4{length}.nearestMultiple(1)[0]) < tolerance;
    }

    PairMap toPixels_, fromPixels_;
    Float4 nudge_ = fromPixels_.vectors(-bias);

    Fit fit_;
    Float4 spans_ = -1; ///< How many pixels the steps of `fit_` span on each axis of the target.
    bool smooth_ = false;
};

} // namespace kineo::detail
