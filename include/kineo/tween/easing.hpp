// Easing curves. They need no registry and no libm, and give the same bits everywhere.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/fields.hpp>
#include <kineo/tween/cubic_bezier.hpp>
#include <kineo/tween/detail/easing_table.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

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

/// The names that dumps and state files use.
constexpr std::string_view enumNames(EasingType /*value*/) {
    return "linear easeInQuad easeOutQuad easeInOutQuad easeInCubic easeOutCubic easeInOutCubic easeInQuart "
           "easeOutQuart easeInOutQuart easeInQuint easeOutQuint easeInOutQuint easeInSine easeOutSine easeInOutSine "
           "easeInExpo easeOutExpo easeInOutExpo easeInBack easeOutBack easeInOutBack easeInElastic easeOutElastic "
           "easeInOutElastic easeInBounce easeOutBounce easeInOutBounce step easeInCirc easeOutCirc easeInOutCirc "
           "cubicBezier";
}

namespace detail {

/// By Horner's rule, from the highest term down.
KINEO_DETAIL_INLINE float polynomial(float x, Unfused math, float sum, auto... lower) {
    ((sum = lower + math.times(x, sum)), ...);
    return sum;
}

KINEO_DETAIL_INLINE float heightOf(const CubicPiece& piece, float u, Unfused math) {
    return polynomial(u, math, piece.c3, piece.c2, piece.c1, piece.c0);
}

/// `t` is at least 0 and below 1. A circle's vertical tangent fits no cubic, but every CPU rounds a root alike.
inline float namedCurve(EasingType type, float t) {
    using enum EasingType;
    const auto arc = [](double x) { return std::sqrt((1 - x) * (1 + x)); };
    const double x = t;
    if (type == EaseInCirc) return toFloat(1 - arc(x));
    if (type == EaseOutCirc) return toFloat(arc(1 - x));
    if (type == EaseInOutCirc) return toFloat(x < 0.5 ? 1 - arc(2 * x) : 1 + arc(2 - 2 * x)) / 2;
    if (type > Step) return t;
    const auto curve = static_cast<unsigned>(type);
    const Unfused math;
    const float along = math.times(t, static_cast<float>(firstPieces[curve + 1] - firstPieces[curve]));
    const auto piece = static_cast<unsigned>(along);
    return heightOf(curvePieces()[firstPieces[curve] + piece], along - static_cast<float>(piece), math);
}

/// The game's own curve. What is not finite counts as 0.
float customCurve(const auto& curve, float t) {
    const float height = curve(t);
    return isFinite(height) ? height : 0;
}

} // namespace detail

/// Any curve that is plain data: an `EasingType`, a `CubicBezier`, or a function (or a lambda that captures nothing)
/// from time to height, both 0 at the start and 1 at the end. A function runs in the middle of an update: keep it pure.
class Easing {
public:
    using Function = float (*)(float);

    constexpr Easing() = default;
    constexpr Easing(EasingType type) : type_{type} {}
    constexpr Easing(CubicBezier curve)
        : points_{curve.x1, curve.y1, curve.x2, curve.y2}, type_{EasingType::CubicBezier}, form_{Bezier} {}
    template <std::convertible_to<Function> Curve> Easing(Curve curve) : type_{EasingType::CubicBezier}, form_{Custom} {
        const Function pointer = curve;
        std::memcpy(points_.data(), &pointer, sizeof pointer);
    }

    /// False for an unknown type, a null function, or a bézier that is not valid.
    bool valid() const {
        return form_ == Named ? type_ <= EasingType::CubicBezier : function() || (bezier() && bezier()->valid());
    }

    /// The height at `t`: exactly 0 up to 0 (and for NaN), and 1 from 1 on. A curve that is not valid is a line.
    float operator()(float t) const {
        if (!(t > 0 && t < 1)) return t >= 1 ? 1.f : 0.f;
        if (form_ == Named) return detail::namedCurve(type_, t);
        return bezier() ? (*bezier())(t) : function() ? detail::customCurve(function(), t) : t;
    }

    constexpr bool operator==(const Easing& other) const {
        using Words = std::array<unsigned, 4>;
        return std::bit_cast<Words>(points_) == std::bit_cast<Words>(other.points_) && type_ == other.type_ &&
               form_ == other.form_;
    }

    /// A function reads as a `CubicBezier`.
    EasingType type() const { return type_; }

    /// None unless the curve was given control points.
    std::optional<CubicBezier> bezier() const {
        if (form_ != Bezier) return {};
        return std::bit_cast<CubicBezier>(points_);
    }

    /// Null unless the curve is a function.
    Function function() const {
        Function pointer = nullptr;
        if (form_ == Custom) std::memcpy(&pointer, points_.data(), sizeof pointer);
        return pointer;
    }

    /// A function's address stays out, so in a state file it becomes a straight line.
    friend void visitFields(const Easing& easing, auto& field) {

        if constexpr (requires { field.warn(""); }) {
            if (easing.form_ == Custom && field.inFile())
                return field.warn("a curve that is a function cannot be saved; use an EasingType or a CubicBezier");
        }
        field("type", easing.type_);
        field("form", easing.form_);
        detail::expectField(field, easing.form_ != Custom, "a file cannot hold a function");
        if (easing.form_ == Bezier) field("points", easing.points_);
    }

private:
    enum Form : std::uint8_t { Named, Bezier, Custom };
    friend constexpr std::string_view enumNames(Form /*value*/) { return "named bezier function"; }

    std::array<float, 4> points_{}; ///< Or the bytes of the function's address, which so needs no more alignment.
    EasingType type_ = EasingType::Linear;
    Form form_ = Named;
};

/// The height of a curve at `t`, within 3e-6 of its formula: exactly 0 up to 0 (and for NaN), and 1 from 1 on.
inline float ease(EasingType type, float t) {
    return Easing{type}(t);
}

} // namespace kineo
