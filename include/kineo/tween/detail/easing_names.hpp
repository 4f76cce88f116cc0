// How files spell the named curves.
#pragma once

#include <kineo/ecs/detail/field_visitor.hpp>
#include <kineo/tween/easing.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

namespace kineo::detail {

/// An unknown type is a straight line.
constexpr std::string_view easingName(EasingType type) {
    return wordAt(enumNames(type), type <= EasingType::CubicBezier ? static_cast<std::size_t>(type) : 0);
}

/// The case of the letters does not matter.
constexpr std::optional<EasingType> easingNamed(std::string_view text) {
    const auto alike = [](char known, char given) { return given == known || given == (known ^ ('a' - 'A')); };
    std::string_view names = enumNames(EasingType{});
    for (int index = 0; !names.empty(); ++index) {
        const std::string_view name = takeWord(names);
        if (std::equal(name.begin(), name.end(), text.begin(), text.end(), alike))
            return static_cast<EasingType>(index);
    }
    return std::nullopt;
}

} // namespace kineo::detail
