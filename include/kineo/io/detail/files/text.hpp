// Small text helpers, and the wording of errors and warnings.
#pragma once

#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/error.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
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

/// `text` as a JSON string.
inline std::string jsonString(std::string_view text) {
    std::string json{'"'};
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') json += '\\';
        json += isControl(letter) ? escaped(letter) : std::string(1, letter);
    }
    return json += '"';
}

/// At most `most` bytes from the start of UTF-8 text, with "..." in place of the rest.
inline std::string shortened(std::string_view text, std::size_t most) {
    if (text.size() <= most) return std::string{text};
    while (most > 0 && (text[most] & 0xc0) == 0x80) --most;
    return std::string{text.substr(0, most)} + "...";
}

/// A name from a file, quoted and cut to a length that suits a message.
inline std::string shown(std::string_view name) {
    return quote(shortened(name, 200));
}

/// The text of a warning: "file: cause". It is one line of bounded length, whatever the file put into the cause.
inline std::string remark(std::string_view file, std::string_view cause) {
    std::string line;
    for (const char letter : std::string{file} + ": " + shortened(cause, 2000)) {
        line += isControl(letter) ? escaped(letter) : std::string(1, letter);
    }
    return line;
}

/// An error with the same text as `remark`.
inline Error fault(std::string_view file, std::string_view cause) {
    return {remark(file, cause)};
}

/// The place of `text[offset]`, as in "line 3, column 14: ". Columns count characters, not bytes.
inline std::string lineAndColumn(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset), line = before.substr(before.rfind('\n') + 1);
    const auto column = std::count_if(line.begin(), line.end(), [](char byte) { return (byte & 0xc0) != 0x80; });
    return "line " + std::to_string(std::count(before.begin(), before.end(), '\n') + 1) + ", column " +
           std::to_string(column + 1) + ": ";
}

/// "more than the limit of 65,535 states".
inline std::string moreThan(std::size_t limit, std::string_view things) {
    std::string digits = std::to_string(limit);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
    return ("more than the limit of " + digits + ' ').append(things);
}

/// The whole of `text` as a number, or none.
template <class Integer> std::optional<Integer> wholeNumber(std::string_view text, int base = 10) {
    Integer number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

} // namespace kineo::io::detail
