// Quick arithmetic for vertices, on two vectors at a time. It never reaches a component.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/scene/detail/pair_map.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace kineo::detail {

/// Axis by axis.
constexpr Vec2 times(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
}

/// The sum of two vectors, twice.
KINEO_DETAIL_INLINE Float4 sumOfBoth(Float4 vectors) {
    return vectors + vectors.pick<2, 3, 0, 1>();
}

/// A `PairMap` that neither turns nor shears.
struct UprightMap {
    Float4 scale, origin;

    UprightMap(Vec2 factors, Vec2 position) : scale{twice(factors)}, origin{twice(position)} {}
    static UprightMap of(const Affine& matrix) { return {{matrix.a, matrix.d}, matrix.position()}; }

    KINEO_DETAIL_INLINE Float4 vectors(Float4 pair) const { return pair * scale; }
    KINEO_DETAIL_INLINE Float4 points(Float4 pair) const { return pair * scale + origin; }
};

/// Whether a matrix is an `UprightMap`'s.
KINEO_DETAIL_INLINE bool isUpright(const Affine& matrix) {
    return ((std::bit_cast<std::uint32_t>(matrix.b) | std::bit_cast<std::uint32_t>(matrix.c)) << 1) == 0;
}

/// Compares two or four floats by their bits, which is quicker than one by one.
template <class Floats> KINEO_DETAIL_INLINE bool bitsDiffer(const Floats& a, const Floats& b) {
    using Words = std::array<std::uint64_t, sizeof(Floats) / 8>;
    const auto first = std::bit_cast<Words>(a), second = std::bit_cast<Words>(b);
    return ((first.front() ^ second.front()) | (first.back() ^ second.back())) != 0;
}

} // namespace kineo::detail
