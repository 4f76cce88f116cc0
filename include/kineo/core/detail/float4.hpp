// Arithmetic on four floats at once, with the same bits on every machine.
#pragma once

#include <kineo/core/detail/compiler.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

// Some builds of CI define it as 0, to hold the form of compilers without vector types to the same results.
#ifndef KINEO_DETAIL_VECTOR_TYPES
#if defined(__GNUC__) || defined(__clang__)
#define KINEO_DETAIL_VECTOR_TYPES 1
#else
#define KINEO_DETAIL_VECTOR_TYPES 0
#endif
#endif

#if !KINEO_DETAIL_VECTOR_TYPES && (defined(__SSE2__) || defined(_M_X64) || defined(_M_IX86))
#include <emmintrin.h>
#define KINEO_DETAIL_LANES __m128
#define KINEO_DETAIL_LANEWISE(operation) _mm_##operation##_ps
#elif !KINEO_DETAIL_VECTOR_TYPES && (defined(__aarch64__) || defined(_M_ARM64))
#include <arm_neon.h>
#define KINEO_DETAIL_LANES float32x4_t
#define KINEO_DETAIL_LANEWISE(operation) v##operation##q_f32
#endif

namespace kineo::detail {

#if KINEO_DETAIL_VECTOR_TYPES

using FourLanes [[gnu::vector_size(16)]] = float;

#else

/// MSVC has no vector types, so it calls the instructions by name.
struct alignas(16) FourLanes : std::array<float, 4> {
#define KINEO_DETAIL_OPERATOR(sign, operation)                                                                         \
    KINEO_DETAIL_INLINE friend FourLanes operator sign(const FourLanes& a, const FourLanes& b) {                       \
        return std::bit_cast<FourLanes>(KINEO_DETAIL_LANEWISE(operation)(std::bit_cast<KINEO_DETAIL_LANES>(a),         \
                                                                         std::bit_cast<KINEO_DETAIL_LANES>(b)));       \
    }
    KINEO_DETAIL_OPERATOR(+, add)
    KINEO_DETAIL_OPERATOR(-, sub)
    KINEO_DETAIL_OPERATOR(*, mul)
    KINEO_DETAIL_OPERATOR(/, div)
#undef KINEO_DETAIL_OPERATOR
#undef KINEO_DETAIL_LANEWISE
#undef KINEO_DETAIL_LANES
};

#endif

/// See `hide`.
KINEO_DETAIL_INLINE FourLanes rounded(FourLanes lanes) {
#if defined(__GNUC__) || defined(__clang__)
    using Vector [[gnu::vector_size(16)]] = float;
    auto hidden = std::bit_cast<Vector>(lanes);
    hide(hidden);
    lanes = std::bit_cast<FourLanes>(hidden);
#endif
    return lanes;
}

/// Every operation rounds each lane once, as IEEE 754 says. A product is never fused with a sum.
class Float4 {
public:
    Float4() = default;
    KINEO_DETAIL_INLINE Float4(float all) : lanes_{all, all, all, all} {}
    KINEO_DETAIL_INLINE Float4(float a, float b, float c, float d) : lanes_{a, b, c, d} {}

    /// From and to four floats in a row, at any address.
    KINEO_DETAIL_INLINE static Float4 load(const void* floats) {
        FourLanes lanes;
        std::memcpy(&lanes, floats, sizeof lanes);
        return Float4{lanes};
    }
    KINEO_DETAIL_INLINE void store(void* floats) const { std::memcpy(floats, &lanes_, sizeof lanes_); }

    KINEO_DETAIL_INLINE float operator[](std::size_t lane) const { return lanes_[lane]; }
    KINEO_DETAIL_INLINE void set(std::size_t lane, float value) { lanes_[lane] = value; }

    /// The lanes at these places, in this order.
    template <std::size_t A, std::size_t B, std::size_t C, std::size_t D> KINEO_DETAIL_INLINE Float4 pick() const {
        return {lanes_[A], lanes_[B], lanes_[C], lanes_[D]};
    }

    KINEO_DETAIL_INLINE Float4 abs() const {
        auto bits = std::bit_cast<std::array<std::uint32_t, 4>>(lanes_);
        for (std::uint32_t& lane : bits) lane &= INT32_MAX;
        return load(&bits);
    }

    /// The nearest multiples of `step`, which is a power of two, for lanes of up to 2^22 steps.
    KINEO_DETAIL_INLINE Float4 nearestMultiple(float step) const {
        const Float4 shift{0x1.8p23f * step}; // a sum this large has no bits left for less than a step
        return Float4{rounded(lanes_ + shift.lanes_)} - shift;
    }

    KINEO_DETAIL_INLINE friend Float4 operator+(Float4 a, Float4 b) { return Float4{a.lanes_ + b.lanes_}; }
    KINEO_DETAIL_INLINE friend Float4 operator-(Float4 a, Float4 b) { return Float4{a.lanes_ - b.lanes_}; }
    KINEO_DETAIL_INLINE friend Float4 operator*(Float4 a, Float4 b) { return Float4{rounded(a.lanes_ * b.lanes_)}; }
    KINEO_DETAIL_INLINE friend Float4 operator/(Float4 a, Float4 b) { return Float4{a.lanes_ / b.lanes_}; }

private:
    KINEO_DETAIL_INLINE explicit Float4(FourLanes lanes) : lanes_{lanes} {}

    FourLanes lanes_{};
};

/// a * b, rounded before anything is added to it.
KINEO_DETAIL_INLINE float times(float a, float b) {
    return (Float4{a} * b)[0];
}

struct Directions {
    Float4 cosine, sine;
};

/// `directionOf` for four angles in degrees. It is exact at multiples of 90, and within 4e-7 over the first turn.
KINEO_DETAIL_INLINE Directions directionsOf(Float4 degrees) {
    const Float4 quarters = degrees / 90.f, halfTurns = quarters.nearestMultiple(2);
    const Float4 odd = halfTurns - halfTurns.nearestMultiple(4), sign = 1.f - odd * odd * 0.5f;

    // Minimax polynomials for -1 to 1 quarter turns, in a form that is exact at both ends and in the middle.
    const Float4 u = quarters - halfTurns, square = u * u, fourth = square * square, rest = 1.f - square;
    const Float4 even = (1.f - square * 0.233698703f) + fourth * (0.0199532318f - square * 8.58199498e-4f);
    const Float4 bulge = (0.570796286f - square * 0.0751670115f) + fourth * (4.52120983e-3f - square * 1.50626856e-4f);
    const Float4 signedU = sign * u;
    return {sign * rest * even, signedU + signedU * rest * bulge};
}

/// The nearest multiples of 360.
KINEO_DETAIL_INLINE Float4 wholeTurns(Float4 degrees) {
    return (degrees / 360.f).nearestMultiple(1) * 360.f;
}

/// The same angles, from -180 to 180 degrees.
KINEO_DETAIL_INLINE Float4 wrappedDegrees(Float4 degrees) {
    return degrees - wholeTurns(degrees);
}

} // namespace kineo::detail
