// The arithmetic of the hierarchy. Nothing here needs a registry, and every result has the same bits everywhere.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/parent.hpp>
#include <kineo/scene/quad.hpp>

#include <cmath>
#include <utility>

namespace kineo::detail {

/// The matrix with the art mirrored first, as a sprite's flips do.
constexpr Affine flipped(Affine matrix, bool flipX, bool flipY) {
    if (flipX) matrix.a = -matrix.a, matrix.b = -matrix.b;
    if (flipY) matrix.c = -matrix.c, matrix.d = -matrix.d;
    return matrix;
}

/// The transform of a matrix, which loses any shear. A matrix has two, half a turn apart: this is the one whose
/// `scale.x` is negative if `mirrorX` says so.
inline Transform transformOf(const Affine& matrix, bool mirrorX = false) {
    const auto length = [](double x, double y) { return std::sqrt(x * x + y * y); }; // the squares of floats are exact
    const double sign = mirrorX ? -1 : 1, width = sign * length(matrix.a, matrix.b);
    const double height = width != 0 ? matrix.determinant() / width : length(matrix.c, matrix.d);
    const double degrees = width != 0 ? degreesOf(sign * matrix.b, sign * matrix.a) : degreesOf(-matrix.c, matrix.d);
    return {{matrix.x, matrix.y, 0}, {toFloat(width), toFloat(height)}, toFloat(degrees)};
}

constexpr Transform shifted(const Transform& transform, const VisualOffset& offset) {
    return {(transform.position.xy() + offset.position).withZ(transform.position.z), transform.scale + offset.scale,
            transform.rotation + offset.rotation};
}

/// The transform `alpha` of the way from one to the other. It turns the short way round, and a scale that changes its
/// sign, as when a character turns about, does not pass through 0.
inline Transform between(const Transform& from, const Transform& to, float alpha) {
    const auto mix = [alpha](float start, float end) { return mulAdd(end - start, alpha, start); };
    const auto mixScale = [&](float start, float end) { return start * end < 0 ? end : mix(start, end); };
    float turn = to.rotation - from.rotation;
    if (std::fabs(turn) > 180) turn = std::remainder(turn, 360.f); // which is exact
    return {{mix(from.position.x, to.position.x), mix(from.position.y, to.position.y), to.position.z},
            {mixScale(from.scale.x, to.scale.x), mixScale(from.scale.y, to.scale.y)},
            mulAdd(turn, alpha, from.rotation)};
}

/// Where an entity is in the world. The rotation, scale and flips that went into the matrix are kept beside it, so that
/// a child can leave any of them out.
struct WorldPlace {
    Affine matrix;
    Vec2 scale{1, 1};
    float rotation = 0;
    float z = 0;
    bool flipX = false, flipY = false;
    bool hidden = false; ///< By an ancestor that is invisible or gone, or by a socket that is missing.

    static WorldPlace of(const Transform& transform) {
        return {affineOf(transform), transform.scale, transform.rotation, transform.position.z};
    }

    bool mirrorsX() const { return (scale.x < 0) != flipX; }
    bool mirrorsY() const { return (scale.y < 0) != flipY; }

    /// This place with the flips and the visibility of its entity's own sprite, which may be null.
    KINEO_DETAIL_INLINE WorldPlace showing(const Sprite* sprite) const {
        const bool x = sprite && sprite->flipX, y = sprite && sprite->flipY, invisible = sprite && !sprite->visible;
        const float across = x ? -1 : 1, down = y ? -1 : 1;
        return {{matrix.a * across, matrix.b * across, matrix.c * down, matrix.d * down, matrix.x, matrix.y},
                {scale.x, scale.y},
                rotation,
                z,
                flipX != x,
                flipY != y,
                hidden || invisible};
    }

    /// A place that is given in this one's space, both as a transform and as the matrix of that.
    KINEO_DETAIL_INLINE WorldPlace entered(const Transform& local, const Affine& localMatrix) const {
        return {matrix * localMatrix,
                {scale.x * local.scale.x, scale.y * local.scale.y},
                rotation + (mirrorsX() != mirrorsY() ? -local.rotation : local.rotation),
                z + local.position.z,
                flipX,
                flipY,
                hidden};
    }

    /// Leaves out what a child does not inherit. The origin stays.
    void keepOnly(const Inherit& inherit) {
        if (!inherit.flip) matrix = flipped(matrix, std::exchange(flipX, false), std::exchange(flipY, false));
        if (inherit.rotation && inherit.scale) return;
        if (!inherit.rotation) rotation = 0;
        if (!inherit.scale) scale = {1, 1};
        matrix = flipped(affineOf({{matrix.x, matrix.y, 0}, scale, rotation}), flipX, flipY);
    }
};

} // namespace kineo::detail
