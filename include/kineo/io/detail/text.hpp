// Encodings, and the wording of errors.
#pragma once

#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kineo::io::detail {

using kineo::detail::quote;

inline bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

inline bool isControl(char letter) {
    return static_cast<unsigned char>(letter) < ' ';
}

inline std::string lowerCase(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

/// A control character as JSON spells it.
inline std::string escaped(char control) {
    if (control == '\n') return "\\n";
    if (control == '\t') return "\\t";
    return std::string{"\\u00"} + "01"[control >> 4] + "0123456789abcdef"[control & 15];
}

/// At most `most` bytes from the start of UTF-8 text, with "..." in place of the rest.
inline std::string shortened(std::string_view text, std::size_t most) {
    if (text.size() <= most) return std::string{text};
    while (most > 0 && (text[most] & 0xc0) == 0x80) --most;
    return std::string{text.substr(0, most)} + "...";
}

/// A name from a file, for a message.
inline std::string shown(std::string_view name) {
    return quote(shortened(name, 200));
}

/// "file: cause" on one line, whatever the file put into the cause. For warnings, and for `fault`.
inline std::string remark(std::string_view file, std::string_view cause) {
    std::string line;
    for (const char letter : std::string{file} + ": " + shortened(cause, 2000)) {
        line += isControl(letter) ? escaped(letter) : std::string(1, letter);
    }
    return line;
}

inline Error fault(std::string_view file, std::string_view cause) {
    return {remark(file, cause)};
}

inline void appendUtf8(std::string& text, std::uint32_t code) {
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x1'0000 ? 2 : 3;
    const std::uint32_t lead = following == 0 ? 0 : 0xff80U >> following;
    text += static_cast<char>((lead | code >> 6 * following) & 0xff);
    for (int byte = following - 1; byte >= 0; --byte) text += static_cast<char>(0x80 | (code >> 6 * byte & 0x3f));
}

/// Code units of `width` 2 or 4 bytes as UTF-8. None if a character is cut short or is not one.
inline std::optional<std::string> fromWide(std::string_view bytes, std::size_t width, bool bigEndian) {
    if (bytes.size() % width != 0) return std::nullopt;
    std::size_t at = 0;
    const auto next = [&] {
        std::uint32_t unit = 0;
        for (std::size_t byte = 0; byte < width; ++byte)
            unit = unit << 8 | static_cast<unsigned char>(bytes[at + (bigEndian ? byte : width - 1 - byte)]);
        at += width;
        return unit;
    };
    std::string text;
    text.reserve(bytes.size() / width);
    while (at < bytes.size()) {
        std::uint32_t code = next();
        if (code >> 10 == 0x36 && at < bytes.size()) {
            const std::uint32_t low = next();
            if (low >> 10 != 0x37) return std::nullopt;
            code = 0x1'0000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
        }
        if (code >> 11 == 0x1b || code > 0x10'ffff) return std::nullopt;
        appendUtf8(text, code);
    }
    return text;
}

/// JSON in UTF-8, UTF-16 or UTF-32 as UTF-8 with no byte order mark: a part of `bytes`, or of `storage`. Wide text
/// needs no mark, since JSON starts with an ASCII character.
inline std::optional<std::string_view> toUtf8(std::string_view bytes, std::string& storage) {
    using namespace std::string_view_literals;
    const auto zero = [&](std::size_t at) { return at < bytes.size() && bytes[at] == 0; };
    const bool bigEndian = zero(0) || bytes.starts_with("\xfe\xff"sv);
    if (bigEndian || zero(1) || bytes.starts_with("\xff\xfe"sv)) {
        const bool fourBytes = bigEndian ? zero(0) && zero(1) : zero(2) && zero(3);
        std::optional<std::string> text = fromWide(bytes, fourBytes ? 4 : 2, bigEndian);
        if (!text) return std::nullopt;
        bytes = storage = std::move(*text);
    }
    while (bytes.starts_with("\xef\xbb\xbf"sv)) bytes.remove_prefix(3);
    return bytes;
}

} // namespace kineo::io::detail
