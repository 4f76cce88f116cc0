// Easing curves. They need no registry and no libm, and give the same bits everywhere.
#pragma once

#include <kineo/core/compiler.hpp>
#include <kineo/tween/cubic_bezier.hpp>
#include <kineo/tween/easing_table.hpp>

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace kineo {

/// Penner's curves. Back and elastic overshoot.
enum class EasingType : std::uint8_t {
    // clang-format off
    Linear,
    EaseInQuad, EaseOutQuad, EaseInOutQuad,
    EaseInCubic, EaseOutCubic, EaseInOutCubic,
    EaseInQuart, EaseOutQuart, EaseInOutQuart,
    EaseInQuint, EaseOutQuint, EaseInOutQuint,
    EaseInSine, EaseOutSine, EaseInOutSine,
    EaseInExpo, EaseOutExpo, EaseInOutExpo,
    EaseInBack, EaseOutBack, EaseInOutBack,
    EaseInElastic, EaseOutElastic, EaseInOutElastic,
    EaseInBounce, EaseOutBounce, EaseInOutBounce,
    Step, ///< Holds until the end.
    EaseInCirc, EaseOutCirc, EaseInOutCirc,
    CubicBezier, ///< A straight line until it is given control points.
    // clang-format on
};

namespace detail {

/// How far along a curve is, from 0 to `fullProgress`.
using Progress = std::int64_t;
inline constexpr int progressBits = 30;
inline constexpr Progress fullProgress = Progress{1} << progressBits;

/// Whether `tableCurve` knows a curve. A circle's vertical tangent fits no cubic.
constexpr bool inTable(EasingType type) {
    return type <= EasingType::Step;
}
static_assert(std::size(curveSpans) == static_cast<std::size_t>(EasingType::Step) + 1);

/// `progress` is below `fullProgress`. The result has at most 29 significant bits, so its product with a float is
/// exact.
KINEO_DETAIL_INLINE constexpr double tableCurve(EasingType type, Progress progress) {
    const PieceSpan& span = curveSpans[static_cast<std::size_t>(type)];
    const std::int64_t along = progress * span.count, u = along & (fullProgress - 1);
    const CubicPiece& piece = curvePieces[span.first + (along >> progressBits)];
    std::int64_t height = piece.c2 + (piece.c3 * u >> progressBits);
    height = piece.c1 + (height * u >> progressBits);
    height = piece.c0 + ((height * u + fullProgress / 2) >> progressBits);
    return static_cast<double>(height) * 0x1p-28;
}

/// The height of a quarter circle, the square root of 1 - x^2, by Heron's method.
constexpr double arc(Progress x) {
    const auto square = static_cast<double>(fullProgress * fullProgress - x * x);
    if (square == 0) return 0;
    auto root = std::bit_cast<double>(std::bit_cast<std::uint64_t>(square) / 2 + std::bit_cast<std::uint64_t>(1.0) / 2);
    for (int round = 0; round < 3; ++round) root = (root + square / root) / 2;
    return root / fullProgress;
}

/// `progress` is below `fullProgress`.
constexpr double namedCurve(EasingType type, Progress progress) {
    if (inTable(type)) return tableCurve(type, progress);
    const Progress left = fullProgress - progress;
    switch (type) {
    case EasingType::EaseInCirc: return 1 - arc(progress);
    case EasingType::EaseOutCirc: return arc(left);
    case EasingType::EaseInOutCirc: return (progress < left ? 1 - arc(2 * progress) : 1 + arc(2 * left)) / 2;
    default: return tableCurve(EasingType::Linear, progress);
    }
}

/// The game's own curve. What is not finite counts as 0.
template <class Curve> double ownCurve(const Curve& curve, Progress progress) {
    const float height = curve(static_cast<float>(progress) / fullProgress);
    return isFinite(height) ? height : 0;
}

struct EasingInside;

} // namespace detail

/// The height of a curve at `t`, within 2e-6 of its formula: exactly 0 up to 0 (and for NaN), and 1 from 1 on.
constexpr float ease(EasingType type, float t) {
    if (!(t > 0 && t < 1)) return t >= 1 ? 1.f : 0.f;
    return static_cast<float>(detail::namedCurve(type, static_cast<detail::Progress>(t * detail::fullProgress)));
}

/// Any curve that is plain data: an `EasingType`, a `CubicBezier`, or a function (or a lambda that captures nothing)
/// from time to height, both 0 at the start and 1 at the end. A function runs in the middle of a pass: keep it pure.
class Easing {
public:
    using Function = float (*)(float);

    constexpr Easing() = default;
    constexpr Easing(EasingType type) : type_{type} {}
    constexpr Easing(CubicBezier curve)
        : data_{std::bit_cast<Words>(curve)}, type_{EasingType::CubicBezier}, form_{Form::Bezier} {}
    template <std::convertible_to<Function> Curve> Easing(Curve curve) : form_{Form::Own} {
        const Function pointer = curve;
        std::memcpy(data_.data(), &pointer, sizeof pointer);
    }

    bool operator==(const Easing&) const = default;

    friend void visitFields(const Easing& easing, auto& field) {
        field("type", easing.type_);
        field("form", easing.form_);
        if (easing.form_ == Form::Bezier) field("points", std::bit_cast<std::array<float, 4>>(easing.data_));
    }

private:
    friend struct detail::EasingInside;
    using Words = std::array<std::uint32_t, 4>;
    enum class Form : std::uint8_t { Named, Bezier, Own };

    Function function() const {
        Function pointer = nullptr;
        std::memcpy(&pointer, data_.data(), sizeof pointer);
        return pointer;
    }

    Words data_{}; ///< The control points or the function. As words, they need no more alignment than a float.
    EasingType type_ = EasingType::Linear;
    Form form_ = Form::Named;
};

namespace detail {

/// What tweens need of an `Easing`.
struct EasingInside {
    static bool named(const Easing& easing) { return easing.form_ == Easing::Form::Named; }
    static EasingType type(const Easing& easing) { return easing.type_; }

    static bool valid(const Easing& easing) {
        if (named(easing)) return easing.type_ <= EasingType::CubicBezier;
        if (easing.form_ == Easing::Form::Own) return easing.function() != nullptr;
        return std::bit_cast<CubicBezier>(easing.data_).valid();
    }

    /// `progress` is below `fullProgress`.
    static double at(const Easing& easing, Progress progress) {
        if (named(easing)) return namedCurve(easing.type_, progress);
        if (easing.form_ == Easing::Form::Own) return ownCurve(easing.function(), progress);
        return bezierAt(std::bit_cast<CubicBezier>(easing.data_), static_cast<double>(progress) / fullProgress);
    }
};

} // namespace detail
} // namespace kineo
