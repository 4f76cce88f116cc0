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

KINEO_DETAIL_INLINE float heightOf(const CubicPiece& piece, float u, Unfused math) {
    return piece.c0 + math.times(u, piece.c1 + math.times(u, piece.c2 + math.times(u, piece.c3)));
}

/// `t` is at least 0 and below 1. A circle's vertical tangent fits no cubic, but every CPU rounds a root alike.
inline float namedCurve(EasingType type, float t) {
    const auto arc = [](double x) { return std::sqrt((1 - x) * (1 + x)); };
    const double x = t;
    if (type == EasingType::EaseInCirc) return toFloat(1 - arc(x));
    if (type == EasingType::EaseOutCirc) return toFloat(arc(1 - x));
    if (type == EasingType::EaseInOutCirc) return toFloat(x < 0.5 ? 1 - arc(2 * x) : 1 + arc(2 - 2 * x)) / 2;
    const unsigned curve = type <= EasingType::Step ? static_cast<unsigned>(type) : 0;
    const Unfused math;
    const float along = math.times(t, static_cast<float>(firstPieces[curve + 1] - firstPieces[curve]));
    const auto piece = static_cast<int>(along);
    return heightOf(curvePieces()[firstPieces[curve] + piece], along - static_cast<float>(piece), math);
}

/// The game's own curve. What is not finite counts as 0.
template <class Curve> float customCurve(const Curve& curve, float t) {
    const float height = curve(t);
    return isFinite(height) ? height : 0;
}

struct EasingParts;

} // namespace detail

/// Any curve that is plain data: an `EasingType`, a `CubicBezier`, or a function (or a lambda that captures nothing)
/// from time to height, both 0 at the start and 1 at the end. A function runs in the middle of an update: keep it pure.
class Easing {
public:
    using Function = float (*)(float);

    constexpr Easing() = default;
    constexpr Easing(EasingType type) : type_{type} {}
    constexpr Easing(CubicBezier curve)
        : points_{curve.x1, curve.y1, curve.x2, curve.y2}, type_{EasingType::CubicBezier}, form_{Form::Bezier} {}
    template <std::convertible_to<Function> Curve> Easing(Curve curve) : form_{Form::Custom} {
        const Function pointer = curve;
        std::memcpy(points_.data(), &pointer, sizeof pointer);
    }

    /// False for an unknown type, a null function, or a bézier that is not valid.
    bool valid() const {
        if (form_ == Form::Named) return type_ <= EasingType::CubicBezier;
        return form_ == Form::Custom ? function() != nullptr : form_ == Form::Bezier && bezier().valid();
    }

    /// The height at `t`: exactly 0 up to 0 (and for NaN), and 1 from 1 on. A curve that is not valid is a line.
    float operator()(float t) const {
        if (!(t > 0 && t < 1)) return t >= 1 ? 1.f : 0.f;
        if (form_ == Form::Named) return detail::namedCurve(type_, t);
        if (form_ != Form::Custom) return bezier()(t);
        return function() ? detail::customCurve(function(), t) : t;
    }

    constexpr bool operator==(const Easing& other) const {
        using Words = std::array<std::uint32_t, 4>;
        return std::bit_cast<Words>(points_) == std::bit_cast<Words>(other.points_) && type_ == other.type_ &&
               form_ == other.form_;
    }

    /// A function's address stays out, so in a state file it becomes a straight line.
    friend void visitFields(const Easing& easing, auto& field) {
        const bool lost = easing.form_ == Form::Custom && detail::inFile(field);
        if constexpr (requires { field.warn(""); }) {
            if (lost) field.warn("a curve that is a function cannot be saved; use an EasingType or a CubicBezier");
        }
        if (lost) return;
        field("type", easing.type_);
        field("form", easing.form_);
        detail::expectField(field, easing.form_ != Form::Custom, "a file cannot hold a function");
        if (easing.form_ == Form::Bezier) field("points", easing.points_);
    }

private:
    friend struct detail::EasingParts;
    enum class Form : std::uint8_t { Named, Bezier, Custom };
    friend constexpr std::string_view enumNames(Form /*value*/) { return "named bezier function"; }

    CubicBezier bezier() const { return {points_[0], points_[1], points_[2], points_[3]}; }

    Function function() const {
        Function pointer = nullptr;
        std::memcpy(&pointer, points_.data(), sizeof pointer);
        return pointer;
    }

    std::array<float, 4> points_{}; ///< Or the bytes of the function's address, which so needs no more alignment.
    EasingType type_ = EasingType::Linear;
    Form form_ = Form::Named;
};

/// The height of a curve at `t`, within 3e-6 of its formula: exactly 0 up to 0 (and for NaN), and 1 from 1 on.
inline float ease(EasingType type, float t) {
    return Easing{type}(t);
}

namespace detail {

/// Takes an `Easing` apart.
struct EasingParts {
    static bool isNamed(const Easing& easing) { return easing.form_ == Easing::Form::Named; }
    static bool isCustom(const Easing& easing) { return easing.form_ == Easing::Form::Custom; }
    static EasingType type(const Easing& easing) { return easing.type_; }

    /// None unless the curve was given control points.
    static std::optional<CubicBezier> bezier(const Easing& easing) {
        return easing.form_ == Easing::Form::Bezier ? std::optional{easing.bezier()} : std::nullopt;
    }
};

} // namespace detail
} // namespace kineo
