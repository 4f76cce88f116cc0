#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kineo::detail {

/// Takes a leading sign off `text`, and returns whether it was a minus.
constexpr bool takeSign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

/// A decimal such as " -1.5e3", read alike in every locale and by every standard library. It is correctly rounded for
/// up to 15 digits and 22 places.
inline std::optional<double> parseDecimal(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    const bool negative = takeSign(text);
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };

    std::uint64_t digits = 0;
    std::int64_t places = 0;
    bool any = false, fractional = false;
    for (; !text.empty() && (isDigit(text[0]) || (text[0] == '.' && !fractional)); text.remove_prefix(1)) {
        if (text[0] == '.') {
            fractional = true;
            continue;
        }
        const bool fits = digits < 1'000'000'000'000'000'000;
        if (fits) digits = digits * 10 + static_cast<std::uint64_t>(text[0] - '0');
        places += (fits ? 0 : 1) - (fractional ? 1 : 0);
        any = true;
    }
    if (text.starts_with('e') || text.starts_with('E')) {
        text.remove_prefix(1);
        const bool shrinks = takeSign(text);
        std::int64_t exponent = 0;
        any = any && !text.empty();
        for (; !text.empty() && isDigit(text[0]); text.remove_prefix(1))
            exponent = std::min<std::int64_t>(exponent * 10 + (text[0] - '0'), 9999);
        places += shrinks ? -exponent : exponent;
    }
    if (!any || !text.empty()) return std::nullopt;

    auto number = static_cast<double>(digits);
    for (std::int64_t left = places < 0 ? -places : places; left > 0;) {
        double power = 1;
        for (int exact = 0; exact < 22 && left > 0; ++exact, --left) power *= 10;
        number = places < 0 ? number / power : number * power;
    }
    return negative ? -number : number;
}

} // namespace kineo::detail
