// The arithmetic of the hierarchy. Nothing here needs a registry, and every result has the same bits everywhere.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/float4.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/scene/detail/scene_links.hpp>
#include <kineo/scene/parent.hpp>
#include <kineo/scene/quad.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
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
KINEO_DETAIL_INLINE Transform between(const Transform& from, const Transform& to, float alpha) {
    const auto mix = [alpha](float start, float end) { return mulAdd(end - start, alpha, start); };
    const auto mixScale = [&](float start, float end) { return start * end < 0 ? end : mix(start, end); };
    const float turn = to.rotation - from.rotation,
                shortest = std::fabs(turn) > 180 ? std::remainder(turn, 360.f) : turn;
    const bool grows = from.scale != to.scale;
    return {{mix(from.position.x, to.position.x), mix(from.position.y, to.position.y), to.position.z},
            {grows ? mixScale(from.scale.x, to.scale.x) : to.scale.x,
             grows ? mixScale(from.scale.y, to.scale.y) : to.scale.y},
            turn == 0 ? to.rotation : mulAdd(shortest, alpha, from.rotation)};
}

/// Where an entity is in the world. Each step changes it in place.
struct WorldPlace {
    Affine matrix;
    float z = 0;
    bool hidden = false;     ///< By an ancestor that is invisible or gone, or by a socket that is missing.
    std::int64_t zIndex = 0; ///< The sum of those of the ancestors and the sockets on the way.

    WorldPlace() = default;
    KINEO_DETAIL_INLINE explicit WorldPlace(const Transform& root) : matrix{affineOf(root)}, z{root.position.z} {}

    /// Takes in what its entity's own sprite hands down.
    KINEO_DETAIL_INLINE void show(const Sprite& sprite) {
        (Float4::load(&matrix) * mirrorsOf(sprite).pick<0, 0, 1, 1>()).store(&matrix);
        hidden |= !sprite.visible;
        zIndex += sprite.zIndex;
    }

    /// Goes to a place that is given in this one's space.
    KINEO_DETAIL_INLINE void enter(const Transform& local) {
        z += local.position.z;
        if (local.rotation != 0) return enter(affineOf(local));
        const Vec2 origin = matrix(local.position.xy()), scale = local.scale; // the same bits, with fewer products
        (Float4::load(&matrix) * Float4{scale.x, scale.x, scale.y, scale.y} + 0.f).store(&matrix);
        matrix.x = origin.x, matrix.y = origin.y;
    }

    KINEO_DETAIL_INLINE void enter(const Socket& socket) {
        enter(socket.matrix);
        zIndex += socket.zIndex;
    }

private:
    KINEO_DETAIL_INLINE void enter(const Affine& local) { matrix = matrix * local; }
};

/// A place with the rotation, scale and flips that went into its matrix, so that a child can leave any of them out.
struct WholePlace : WorldPlace {
    Vec2 scale{1, 1};
    float rotation = 0; ///< It lacks the `socketTurn` until that is settled.
    bool flipX = false, flipY = false;
    Vec2 socketTurn{1, 0}; ///< How far sockets have turned it, as a direction, since an angle is costly.

    WholePlace() = default;
    explicit WholePlace(const Transform& root) : WorldPlace{root}, scale{root.scale}, rotation{root.rotation} {}

    bool mirrorsX() const { return (scale.x < 0) != flipX; }

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): a walk is a template on the kind of place.
    void show(const Sprite& sprite) {
        WorldPlace::show(sprite);
        flipX ^= sprite.flipX, flipY ^= sprite.flipY;
    }

    void enter(const Transform& local) {
        WorldPlace::enter(local);
        rotation += clockwise() * local.rotation;
        scale = {scale.x * local.scale.x, scale.y * local.scale.y};
    }

    void enter(const Socket& socket) {
        WorldPlace::enter(socket);
        const Vec2 stretch = scaleOf(socket.matrix, socket.mirrorsX), heading = headingOf(socket.matrix, stretch);
        socketTurn = turnedTo(socketTurn, {}).vector({heading.x, clockwise() * heading.y});
        scale = {scale.x * stretch.x, scale.y * stretch.y};
    }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)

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

private:
    /// -1 in a mirror, where a child turns the other way.
    float clockwise() const { return mirrorsX() != ((scale.y < 0) != flipY) ? -1 : 1; }
};

} // namespace kineo::detail
