// Quick arithmetic for vertices. It never reaches a component, so it need not have the same bits everywhere.
#pragma once

#include <kineo/core/geometry.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/detail/bounds.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace kineo::detail {

/// Axis by axis.
constexpr Vec2 times(Vec2 a, Vec2 b) {
    return {a.x * b.x, a.y * b.y};
}

constexpr Vec2 mapVector(const Affine& matrix, Vec2 vector) {
    return {matrix.a * vector.x + matrix.c * vector.y, matrix.b * vector.x + matrix.d * vector.y};
}

constexpr Vec2 mapPoint(const Affine& matrix, Vec2 point) {
    return mapVector(matrix, point) + matrix.position();
}

/// Compares two or four floats by their bits, which is quicker than one by one.
template <class Floats> bool bitsDiffer(const Floats& a, const Floats& b) {
    using Words = std::array<std::uint64_t, sizeof(Floats) / 8>;
    const auto first = std::bit_cast<Words>(a), second = std::bit_cast<Words>(b);
    return ((first.front() ^ second.front()) | (first.back() ^ second.back())) != 0;
}

} // namespace kineo::detail
