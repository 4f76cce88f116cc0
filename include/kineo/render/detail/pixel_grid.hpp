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

/// The ways between a space, the pixels of a target and the positions of vertices. `Map` is a `PairMap` or, if neither
/// matrix turns, an `UprightMap`.
template <class Map> struct Projection {
    Map project;    ///< From the space to vertices.
    Map toPixels;   ///< From the space, with the move away from ties.
    Map fromPixels; ///< To vertices.
    Float4 nudge;   ///< That move, in the units of vertices.

    Projection(const Affine& toVertices, const Affine& verticesToPixels)
        : project{Map::of(toVertices)}, toPixels{Map::of(verticesToPixels * toVertices)},
          fromPixels{Map::of(verticesToPixels.inverse().value_or(Affine{}))}, nudge{fromPixels.vectors(bias)} {
        toPixels.origin = toPixels.origin + bias;
    }

    /// The nearest corners of pixels, as vertices.
    KINEO_DETAIL_INLINE Float4 snapped(Float4 points) const {
        return fromPixels.points(toPixels.points(points).nearestMultiple(1));
    }

    static constexpr float bias = -1.f / 32; ///< In pixels.
};

/// How to draw the quads that share a scale, an angle and a kind of texture.
class PixelFit {
public:
    Float4 inset;       ///< Of the texture coordinates, along the axes of the upright art, twice.
    bool snaps = false; ///< Each texel covers whole pixels, so snapping changes nothing but the ties.

    /// `steps` are one texel along each axis of the upright art, in pixels. A `smooth` texture has no ties, but reads
    /// half a texel further. Neighbours often share the answer, so it is kept.
    KINEO_DETAIL_INLINE void fitTo(Float4 steps, bool smooth) {
        const Float4 spans = steps.abs();
        if (!bitsDiffer(spans, spans_) && smooth == smooth_) return;
        spans_ = spans, smooth_ = smooth;
        inset = texelSlack + (smooth ? 0.5f : 0) + pixelSlack / (spans.pick<0, 2, 0, 2>() + spans.pick<1, 3, 1, 3>());
        snaps = !smooth && isWhole({spans[0], spans[1]}) && isWhole({spans[2], spans[3]});
    }

private:
    static constexpr float pixelSlack = 1.f / 96;  ///< A rasteriser keeps a corner to 1/256 of a pixel.
    static constexpr float texelSlack = 1.f / 512; ///< A float keeps a coordinate below 16,384 to 1/1024 of a texel.

    /// Whether a texel runs along an axis for a whole number of pixels, but for the rounding in a view's matrix.
    KINEO_DETAIL_INLINE static bool isWhole(Vec2 span) {
        const float length = span.x + span.y, tolerance = length / (1 << 20);
        return (span.x < tolerance || span.y < tolerance) &&
               std::fabs(length - Float4{length}.nearestMultiple(1)[0]) < tolerance;
    }

    Float4 spans_ = -1; ///< How many pixels those steps span on each axis of the target.
    bool smooth_ = false;
};

} // namespace kineo::detail
