// Turns the bytes of a text file into UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cwchar>
#include <locale>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

/// The standard converter from UTF-16 or UTF-32. Deriving makes its destructor public, so that it needs no locale.
template <class Unit> struct Utf8Converter : std::codecvt<Unit, char8_t, std::mbstate_t> {};

/// Gives nothing if a character is cut short or is not valid.
template <class Unit> std::optional<std::string> wideToUtf8(std::string_view bytes, bool bigEndian) {
    if (bytes.size() % sizeof(Unit) != 0) return std::nullopt;
    std::basic_string<Unit> units(bytes.size() / sizeof(Unit), Unit{});
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        const std::size_t byte = bigEndian ? sizeof(Unit) - 1 - at % sizeof(Unit) : at % sizeof(Unit);
        units[at / sizeof(Unit)] |= static_cast<Unit>(std::uint32_t{static_cast<unsigned char>(bytes[at])} << 8 * byte);
    }
    std::string text(4 * units.size(), '\0');
    char8_t *const start = reinterpret_cast<char8_t*>(text.data()), *written = start;
    const Unit *const end = units.data() + units.size(), *read = units.data();
    std::mbstate_t state{};
    Utf8Converter<Unit>{}.out(state, units.data(), end, read, start, start + text.size(), written);
    if (read != end) return std::nullopt;
    text.resize(static_cast<std::size_t>(written - start));
    return text;
}

/// Text in UTF-8, UTF-16 or UTF-32, as UTF-8 with no byte order mark. The result views `bytes`, or else `storage`.
/// Wide text needs no mark if it starts with an ASCII character, as JSON and XML do.
inline std::optional<std::string_view> toUtf8(std::string_view bytes, std::string& storage) {
    using namespace std::string_view_literals;
    const auto zero = [&](std::size_t at) { return at < bytes.size() && bytes[at] == 0; };
    const bool bigEndian = zero(0) || bytes.starts_with("\xfe\xff"sv);
    if (bigEndian || zero(1) || bytes.starts_with("\xff\xfe"sv)) {
        const bool fourBytes = bigEndian ? zero(0) && zero(1) : zero(2) && zero(3);
        std::optional<std::string> text =
            fourBytes ? wideToUtf8<char32_t>(bytes, bigEndian) : wideToUtf8<char16_t>(bytes, bigEndian);
        if (!text) return std::nullopt;
        bytes = storage = std::move(*text);
    }
    while (bytes.starts_with("\xef\xbb\xbf"sv)) bytes.remove_prefix(3);
    return bytes;
}

inline bool isUtf8(std::string_view text) {
    const auto* const start = reinterpret_cast<const char8_t*>(text.data());
    std::mbstate_t state{};
    const int valid = Utf8Converter<char32_t>{}.length(state, start, start + text.size(), text.size());
    return static_cast<std::size_t>(valid) == text.size();
}

} // namespace kineo::io::detail
