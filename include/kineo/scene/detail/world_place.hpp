// The arithmetic of the hierarchy. Nothing here needs a registry, and every result has the same bits everywhere.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/detail/scene_links.hpp>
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

/// The scale of a matrix. There are two, half a turn apart: this is the one whose x is negative if `mirrorX` says so.
KINEO_DETAIL_INLINE Vec2 scaleOf(const Affine& matrix, bool mirrorX) {
    const auto length = [](double x, double y) { return std::sqrt(x * x + y * y); }; // the squares of floats are exact
    const double width = (mirrorX ? -1 : 1) * length(matrix.a, matrix.b);
    return {toFloat(width), toFloat(width != 0 ? matrix.determinant() / width : length(matrix.c, matrix.d))};
}

/// Where the x axis of a matrix with that scale points before it is mirrored. It is (1, 0) if nothing tells.
KINEO_DETAIL_INLINE Vec2 headingOf(const Affine& matrix, Vec2 scale) {
    if (scale.x != 0) return {matrix.a / scale.x, matrix.b / scale.x};
    return scale.y != 0 ? Vec2{matrix.d / scale.y, -matrix.c / scale.y} : Vec2{1, 0};
}

/// The transform with that scale, which loses any shear.
inline Transform transformOf(const Affine& matrix, bool mirrorX) {
    const Vec2 scale = scaleOf(matrix, mirrorX), heading = headingOf(matrix, scale);
    return {{matrix.x, matrix.y, 0}, scale, toFloat(degreesOf(heading.y, heading.x))};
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
    float rotation = 0; ///< It lacks the `socketTurn` until that is settled.
    float z = 0;
    bool flipX = false, flipY = false;
    bool hidden = false;   ///< By an ancestor that is invisible or gone, or by a socket that is missing.
    int zIndex = 0;        ///< The sum of those of the sockets on the way.
    Vec2 socketTurn{1, 0}; ///< How far those have turned it, as a direction. Few ask for that, and an angle is costly.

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
                hidden || invisible,
                zIndex,
                socketTurn};
    }

    /// A place that is given in this one's space, both as a transform and as the matrix of that.
    KINEO_DETAIL_INLINE WorldPlace entered(const Transform& local, const Affine& localMatrix) const {
        return {matrix * localMatrix,
                {scale.x * local.scale.x, scale.y * local.scale.y},
                rotation + (mirrorsX() != mirrorsY() ? -local.rotation : local.rotation),
                z + local.position.z,
                flipX,
                flipY,
                hidden,
                zIndex,
                socketTurn};
    }

    /// The place of a socket that is given in this one's space.
    KINEO_DETAIL_INLINE WorldPlace entered(const Socket& socket) const {
        const Vec2 stretch = scaleOf(socket.matrix, socket.mirrorsX), heading = headingOf(socket.matrix, stretch);
        WorldPlace place = entered({.scale = stretch}, socket.matrix);
        place.zIndex += socket.zIndex;
        place.socketTurn =
            turnedTo(socketTurn, {}).vector({heading.x, mirrorsX() != mirrorsY() ? -heading.y : heading.y});
        return place;
    }

    /// Makes `rotation` whole.
    void settleRotation() {
        if (socketTurn != Vec2{1, 0}) rotation += toFloat(degreesOf(socketTurn.y, socketTurn.x));
        socketTurn = {1, 0};
    }

    /// Leaves out what a child does not inherit. The origin stays.
    void keepOnly(const Inherit& inherit) {
        if (!inherit.flip) matrix = flipped(matrix, std::exchange(flipX, false), std::exchange(flipY, false));
        if (inherit.rotation && inherit.scale) return;
        if (!inherit.rotation) rotation = 0, socketTurn = {1, 0};
        settleRotation();
        if (!inherit.scale) scale = {1, 1};
        matrix = flipped(affineOf({{matrix.x, matrix.y, 0}, scale, rotation}), flipX, flipY);
    }
};

} // namespace kineo::detail
