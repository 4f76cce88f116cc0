// How files spell the named curves.
#pragma once

#include <kineo/core/detail/text.hpp>
#include <kineo/tween/easing.hpp>

#include <optional>
#include <string_view>

namespace kineo::detail {

/// Empty for an unknown type.
constexpr std::string_view easingName(EasingType type) {
    return wordAt(enumNames(type), static_cast<unsigned>(type));
}

/// The case of the letters does not matter.
inline std::optional<EasingType> easingNamed(std::string_view text) {
    const auto place = placeOfWord(lowerCase(enumNames(EasingType{})), lowerCase(text));
    return place ? std::optional{static_cast<EasingType>(*place)} : std::nullopt;
}

} // namespace kineo::detail
