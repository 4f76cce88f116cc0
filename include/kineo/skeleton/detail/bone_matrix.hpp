// Matrices in the form that the jobs multiply fastest.
#pragma once

#include <kineo/scene/detail/pair_map.hpp>
#include <kineo/skeleton/detail/local_pose.hpp>

#include <cstddef>

namespace kineo::detail {

using BoneMatrix = PairMap;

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
