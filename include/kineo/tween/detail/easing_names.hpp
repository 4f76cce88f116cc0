// How files spell the named curves.
#pragma once

#include <kineo/tween/easing.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace kineo::detail {

/// By `EasingType`.
inline constexpr std::array<std::string_view, 33> easingNames{
    // clang-format off
    "linear",
    "easeInQuad", "easeOutQuad", "easeInOutQuad",
    "easeInCubic", "easeOutCubic", "easeInOutCubic",
    "easeInQuart", "easeOutQuart", "easeInOutQuart",
    "easeInQuint", "easeOutQuint", "easeInOutQuint",
    "easeInSine", "easeOutSine", "easeInOutSine",
    "easeInExpo", "easeOutExpo", "easeInOutExpo",
    "easeInBack", "easeOutBack", "easeInOutBack",
    "easeInElastic", "easeOutElastic", "easeInOutElastic",
    "easeInBounce", "easeOutBounce", "easeInOutBounce",
    "step",
    "easeInCirc", "easeOutCirc", "easeInOutCirc",
    "cubicBezier",
    // clang-format on
};
static_assert(easingNames.size() == static_cast<std::size_t>(EasingType::CubicBezier) + 1);

/// An unknown type is a straight line.
constexpr std::string_view easingName(EasingType type) {
    return easingNames[type <= EasingType::CubicBezier ? static_cast<std::size_t>(type) : 0];
}

/// The case of the letters does not matter.
constexpr std::optional<EasingType> easingNamed(std::string_view text) {
    const auto alike = [](char known, char given) { return given == known || given == (known ^ ('a' - 'A')); };
    for (std::size_t index = 0; index < easingNames.size(); ++index) {
        if (std::equal(easingNames[index].begin(), easingNames[index].end(), text.begin(), text.end(), alike))
            return static_cast<EasingType>(index);
    }
    return std::nullopt;
}

} // namespace kineo::detail
