// Arithmetic that gives the same bits with every compiler, optimisation level and CPU.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/geometry.hpp>

#include <bit>
#include <cstdint>

namespace kineo::detail {

constexpr bool isFinite(float value) {
    return (std::bit_cast<std::uint32_t>(value) & 0x7f80'0000U) != 0x7f80'0000U;
}

constexpr bool isFinite(Vec2 vector) {
    return isFinite(vector.x) && isFinite(vector.y);
}

/// Rounds to a float, for a result that may be widened again. Before version 14, g++ can vectorise two such round trips
/// and then leave the rounding out, so there the float is hidden from it.
KINEO_DETAIL_INLINE constexpr float toFloat(double wide) {
    auto narrow = static_cast<float>(wide);
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 14
    if (!std::is_constant_evaluated()) hide(narrow);
#endif
    return narrow;
}

/// a * b + c. The product of two floats is exact in a double, so a fused multiply-add changes nothing.
constexpr float mulAdd(float a, float b, float c) {
    return toFloat(static_cast<double>(a) * static_cast<double>(b) + static_cast<double>(c));
}

/// a * b, rounded before anything is added to it.
KINEO_DETAIL_INLINE double product(double a, double b) {
#ifdef _MSC_VER
    const volatile double rounded = a * b;
#else
    double rounded = a * b;
    hide(rounded);
#endif
    return rounded;
}

/// Multiplies floats so that no compiler can fuse the product with an addition, which would change its last bit: the
/// product passes through an `or` with a zero that the compiler cannot see. Unlike `product`, it vectorises.
class Unfused {
public:
    Unfused() {
        const volatile std::uint32_t hidden = 0;
        zero_ = hidden;
    }

    KINEO_DETAIL_INLINE float times(float a, float b) const {
        return std::bit_cast<float>(std::bit_cast<std::uint32_t>(a * b) | zero_);
    }

    KINEO_DETAIL_INLINE double timesWide(double a, double b) const {
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(a * b) | zero_);
    }

private:
    std::uint32_t zero_;
};

} // namespace kineo::detail
