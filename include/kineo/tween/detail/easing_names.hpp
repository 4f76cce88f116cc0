// How files spell the named curves.
#pragma once

#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/tween/easing.hpp>

#include <algorithm>
#include <optional>
#include <string_view>

namespace kineo::detail {

/// Empty for an unknown type.
constexpr std::string_view easingName(EasingType type) {
    return wordAt(enumNames(type), static_cast<unsigned>(type));
}

/// The case of the letters does not matter.
constexpr std::optional<EasingType> easingNamed(std::string_view text) {
    const auto alike = [](char known, char given) { return given == known || given == (known ^ ('a' - 'A')); };
    for (unsigned char index = 0; EasingType{index} <= EasingType::CubicBezier; ++index) {
        const auto name = easingName(EasingType{index});
        if (std::equal(name.begin(), name.end(), text.begin(), text.end(), alike)) return EasingType{index};
    }
    return {};
}

} // namespace kineo::detail
