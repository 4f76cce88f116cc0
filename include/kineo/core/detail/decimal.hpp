#pragma once

#include <kineo/core/detail/text.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace kineo::detail {

/// A decimal such as " -1.5e3". `strtod` takes its decimal point from the locale, so the point is moved into the
/// exponent first.
inline std::optional<double> parseDecimal(std::string_view text) {
    const std::string whole{text.substr(0, text.find_last_not_of(' ') + 1)};
    std::string digits = whole.substr(0, whole.find_first_of("eE"));
    const char* const power = digits == whole ? "0" : &whole[digits.size() + 1];
    char* end = nullptr;
    auto exponent = std::clamp(std::strtoll(power, &end, 10), -99'999'999LL, 99'999'999LL);
    if (end == power || *end != 0 || *power == ' ') return std::nullopt;
    if (const std::size_t point = digits.find('.'); point != digits.npos) {
        if (digits.find_first_of(" +-", point) != digits.npos) return std::nullopt;
        exponent -= std::ssize(digits.erase(point, 1).substr(point));
    }
    if (digits.find_first_not_of(" +-0123456789") != digits.npos) return std::nullopt;
    digits += Message{'e', exponent};
    const double number = std::strtod(digits.c_str(), &end);
    return *end == 0 ? std::optional{number} : std::nullopt;
}

} // namespace kineo::detail
