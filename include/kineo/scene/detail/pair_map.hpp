// Matrices in the form that bones and vertices are multiplied in fastest.
#pragma once

#include <kineo/core/detail/float4.hpp>
#include <kineo/scene/affine.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace kineo::detail {

KINEO_DETAIL_INLINE Float4 twice(Vec2 vector) {
    const std::array<std::uint64_t, 2> both{std::bit_cast<std::uint64_t>(vector), std::bit_cast<std::uint64_t>(vector)};
    return Float4::load(&both); // a compiler would shuffle four floats one by one
}

/// An `Affine` with each column twice over, so that it maps two points at once. It rounds at each step.
struct PairMap {
    Float4 across, down, origin;

    KINEO_DETAIL_INLINE static PairMap of(const Affine& matrix) {
        return {twice({matrix.a, matrix.b}), twice({matrix.c, matrix.d}), twice(matrix.position())};
    }

    Affine affine() const { return {across[0], across[1], down[0], down[1], origin[0], origin[1]}; }
    bool mirrors() const { return affine().determinant() < 0; }

    /// Maps two points, given as (x0, x0, x1, x1) and (y0, y0, y1, y1), to (x0, y0, x1, y1).
    KINEO_DETAIL_INLINE Float4 operator()(Float4 xs, Float4 ys) const { return across * xs + down * ys + origin; }

    /// These two take a pair as (x0, y0, x1, y1).
    KINEO_DETAIL_INLINE Float4 vectors(Float4 pair) const {
        return across * pair.pick<0, 0, 2, 2>() + down * pair.pick<1, 1, 3, 3>();
    }
    KINEO_DETAIL_INLINE Float4 points(Float4 pair) const { return vectors(pair) + origin; }

    KINEO_DETAIL_INLINE PairMap operator*(const Affine& inner) const {
        return {across * inner.a + down * inner.b, across * inner.c + down * inner.d, (*this)(inner.x, inner.y)};
    }
    KINEO_DETAIL_INLINE PairMap operator*(const PairMap& inner) const {
        return {vectors(inner.across), vectors(inner.down), points(inner.origin)};
    }
};

} // namespace kineo::detail
