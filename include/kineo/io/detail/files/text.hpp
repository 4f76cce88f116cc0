// Text from files, and how errors and warnings show it.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/error.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace kineo::io::detail {

using namespace kineo::detail;

using TextSet = std::set<std::string>;

/// The places of things in a list, by their names.
using Places = std::map<std::string, std::size_t>;

inline bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}
inline bool isControl(char letter) {
    return static_cast<unsigned char>(letter) < ' ';
}

/// Without the blanks and line breaks at its ends.
inline std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(smaller(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// The whole of `text` as a number, or none.
template <class Integer> std::optional<Integer> wholeNumber(std::string_view text, int base = 10) {
    Integer number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{number} : std::nullopt;
}

/// The letter itself or, for a control character, its spelling in JSON.
inline std::string escaped(char letter) {
    if (!isControl(letter)) return {letter};
    return letter == '\n' ? "\\n" : letter == '\t' ? "\\t" : "\\u" + hexDigits(static_cast<std::uint8_t>(letter), 4);
}

/// `text` as a JSON string.
inline std::string jsonString(std::string_view text) {
    std::string json{'"'};
    for (const char letter : text) json += (letter == '"' || letter == '\\' ? "\\" : "") + escaped(letter);
    return json + '"';
}

/// At most `most` bytes from the start of UTF-8 text, with "..." in place of the rest.
inline std::string shortened(std::string_view text, std::size_t most = 80) {
    if (text.size() <= most) return std::string{text};
    while (most > 0 && (text[most] & 0xc0) == 0x80) --most;
    return Message{text.substr(0, most), "..."};
}

/// A name from a file, quoted and cut to a length that suits a message.
inline std::string shown(std::string_view name) {
    return quote(shortened(name, 200));
}

/// The text of a warning: "file: cause". It is one line of bounded length, whatever the file put into the cause.
inline std::string remark(std::string_view file, const Message& cause) {
    std::string line;
    for (const char letter : Message{file, ": ", shortened(cause, 2000)}) line += escaped(letter);
    return line;
}

/// An error with the same text as `remark`.
inline Error fault(std::string_view file, const Message& cause) {
    return {remark(file, cause)};
}

/// The place of `text[offset]`, as in "line 3, column 14: ". Columns count characters, not bytes.
inline std::string lineAndColumn(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset), line = before.substr(before.rfind('\n') + 1);
    const auto column = std::ranges::count_if(line, [](char byte) { return (byte & 0xc0) != 0x80; });
    return Message{"line ", std::ranges::count(before, '\n') + 1, ", column ", column + 1, ": "};
}

} // namespace kineo::io::detail
