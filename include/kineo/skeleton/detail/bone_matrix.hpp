// Matrices in the form that the jobs multiply fastest.
#pragma once

#include <kineo/scene/affine.hpp>
#include <kineo/skeleton/detail/local_pose.hpp>

#include <cstddef>

namespace kineo::detail {

/// An `Affine` with each column twice over, so that it maps two points at once.
struct BoneMatrix {
    Float4 across, down, origin;

    KINEO_DETAIL_INLINE static BoneMatrix of(const Affine& matrix) {
        return {lanesOf(Vec2{matrix.a, matrix.b}), lanesOf(Vec2{matrix.c, matrix.d}), lanesOf(matrix.position())};
    }

    Affine affine() const { return {across[0], across[1], down[0], down[1], origin[0], origin[1]}; }
    bool mirrors() const { return affine().determinant() < 0; }

    /// Maps two points, given as (x0, x0, x1, x1) and (y0, y0, y1, y1), to (x0, y0, x1, y1).
    KINEO_DETAIL_INLINE Float4 operator()(Float4 xs, Float4 ys) const { return across * xs + down * ys + origin; }

    /// The same, for two points given as (x0, y0, x1, y1).
    KINEO_DETAIL_INLINE Float4 operator()(Float4 points) const {
        return (*this)(points.pick<0, 0, 2, 2>(), points.pick<1, 1, 3, 3>());
    }

    /// The same product as that of two `Affine`s, but rounded at each step.
    KINEO_DETAIL_INLINE BoneMatrix operator*(const Affine& inner) const {
        return {across * inner.a + down * inner.b, across * inner.c + down * inner.d, (*this)(inner.x, inner.y)};
    }

    KINEO_DETAIL_INLINE BoneMatrix operator*(const BoneMatrix& inner) const {
        const auto turned = [&](Float4 axis) {
            return across * axis.pick<0, 0, 0, 0>() + down * axis.pick<1, 1, 1, 1>();
        };
        return {turned(inner.across), turned(inner.down), (*this)(inner.origin)};
    }
};

/// The 2 x 2 parts of the matrices of four bones.
struct BlockAxes {
    Float4 a, b, c, d;
};

/// Without `Skewed`, it takes every skew to be 0 and saves a sine.
template <bool Skewed> KINEO_DETAIL_INLINE BlockAxes axesOf(const PoseBlock& block) {
    const Directions across = directionsOf(block.rotation);
    const Directions down = Skewed ? directionsOf(block.rotation + block.skew) : across;
    return {across.cosine * block.scaleX, across.sine * block.scaleX, 0.f - down.sine * block.scaleY,
            down.cosine * block.scaleY};
}

inline Affine matrixOf(const RigTransform& transform) {
    PoseBlock block;
    block.set(0, transform);
    const BlockAxes axes = axesOf<true>(block);
    return {axes.a[0], axes.b[0], axes.c[0], axes.d[0], transform.position.x, transform.position.y};
}

} // namespace kineo::detail
