// Quick arithmetic for vertices, on two vectors at a time. It never reaches a component.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/float4.hpp>
#include <kineo/core/geometry.hpp>
#include <kineo/scene/affine.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace kineo::detail {

/// Axis by axis.
constexpr Vec2 times(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
}

KINEO_DETAIL_INLINE Float4 twice(Vec2 vector) {
    return {vector.x, vector.y, vector.x, vector.y};
}

/// Scales the first of two vectors by `factors.x`, and the second by `factors.y`.
KINEO_DETAIL_INLINE Float4 scaled(Float4 vectors, Vec2 factors) {
    return vectors * Float4{factors.x, factors.x, factors.y, factors.y};
}

/// The sum of two vectors, twice.
KINEO_DETAIL_INLINE Float4 sumOfBoth(Float4 vectors) {
    return vectors + vectors.pick<2, 3, 0, 1>();
}

/// An `Affine` that maps two vectors or points at once.
struct PairMap {
    Float4 across, down, origin;

    explicit PairMap(const Affine& matrix)
        : across{twice({matrix.a, matrix.b})}, down{twice({matrix.c, matrix.d})}, origin{twice(matrix.position())} {}

    KINEO_DETAIL_INLINE Float4 vectors(Float4 pair) const {
        return pair.pick<0, 0, 2, 2>() * across + pair.pick<1, 1, 3, 3>() * down;
    }
    KINEO_DETAIL_INLINE Float4 points(Float4 pair) const { return vectors(pair) + origin; }
};

/// Compares two or four floats by their bits, which is quicker than one by one.
template <class Floats> KINEO_DETAIL_INLINE bool bitsDiffer(const Floats& a, const Floats& b) {
    using Words = std::array<std::uint64_t, sizeof(Floats) / 8>;
    const auto first = std::bit_cast<Words>(a), second = std::bit_cast<Words>(b);
    return ((first.front() ^ second.front()) | (first.back() ^ second.back())) != 0;
}

} // namespace kineo::detail
