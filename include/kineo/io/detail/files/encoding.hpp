// Turns the bytes of a text file into UTF-8.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

/// The UTF-8 of a code point, or nothing if no character can have it. The standard library has only converters that
/// are deprecated, throw, or follow the locale.
inline std::string utf8Bytes(std::uint32_t code) {
    if (code > 0x10ffff || code >> 11 == 0xd800 >> 11) return {};
    int more = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
    std::string bytes(1, static_cast<char>(more == 0 ? code : 0xff80U >> more | code >> 6 * more));
    while (more-- > 0) bytes += static_cast<char>(0x80 | (code >> 6 * more & 0x3f));
    return bytes;
}

/// From UTF-16 or UTF-32, whose units are `width` bytes. Gives nothing if a character is cut short or is not valid.
inline std::optional<std::string> wideToUtf8(std::string_view bytes, std::size_t width, bool bigEndian) {
    if (bytes.size() % width != 0) return std::nullopt;
    const auto takeUnit = [&] {
        std::uint32_t unit = 0;
        for (std::size_t at = 0; at < width; ++at)
            unit = unit << 8 | static_cast<std::uint8_t>(bytes[bigEndian ? at : width - 1 - at]);
        bytes.remove_prefix(width);
        return unit;
    };
    std::string text;
    while (!bytes.empty()) {
        std::uint32_t code = takeUnit();
        if (width == 2 && code >> 10 == 0xd800 >> 10 && !bytes.empty()) { // the first of a pair
            const std::uint32_t low = takeUnit() - 0xdc00;
            if (low < 0x400) code = 0x10000 + ((code - 0xd800) << 10 | low);
        }
        const std::string character = utf8Bytes(code);
        if (character.empty()) return std::nullopt;
        text += character;
    }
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
        std::optional<std::string> text = wideToUtf8(bytes, fourBytes ? 4 : 2, bigEndian);
        if (!text) return std::nullopt;
        bytes = storage = std::move(*text);
    }
    while (bytes.starts_with("\xef\xbb\xbf"sv)) bytes.remove_prefix(3);
    return bytes;
}

/// Each character must be spelt as `utf8Bytes` spells it.
inline bool isUtf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const auto first = static_cast<std::uint8_t>(text[at]);
        const auto length = static_cast<std::size_t>(std::countl_one(first));
        const std::string_view bytes = text.substr(at++, length);
        if (length == 0) continue;
        std::uint32_t code = first & 0x7fU >> length;
        for (const char next : bytes.substr(1)) code = code << 6 | (next & 0x3f), ++at;
        if (bytes != utf8Bytes(code)) return false;
    }
    return true;
}

} // namespace kineo::io::detail
