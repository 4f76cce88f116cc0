// How a state file spells names, ids and checks. Files of every version depend on all of it, so none may change.
#pragma once

#include <kineo/core/name.hpp>
#include <kineo/io/detail/files/encoding.hpp>
#include <kineo/io/detail/files/text.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

inline constexpr std::string_view stateFormat = "kineo-state";
inline constexpr int stateVersion = 2;

/// JSON readers keep whole numbers exactly up to this size, so a larger one is written as a string.
inline constexpr std::int64_t largestJsonInteger = std::int64_t{1} << 53;

/// A time of more units than this is written as a string, "units/504000", since seconds would not give it back.
inline constexpr std::int64_t longestInSeconds = std::int64_t{1} << 46;
inline constexpr std::string_view unitsSuffix = "/504000";

/// Sixteen hexadecimal digits.
inline std::string hexWord(std::uint64_t word) {
    std::string digits;
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[word >> shift & 15];
    return digits;
}

/// Whether JSON can hold it as a string.
inline bool isJsonText(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) == 0; }) || isUtf8(text);
}

/// The name that a hash in brackets stands for, as in "<8123456789abcdef>". None for any other text.
inline std::optional<Name> hashedName(std::string_view text) {
    if (text.size() != 18 || text.front() != '<' || text.back() != '>') return std::nullopt;
    const std::optional<std::uint64_t> hash = wholeNumber<std::uint64_t>(text.substr(1, 16), 16);
    return hash && (*hash & kineo::detail::digestBit) != 0 ? std::optional{std::bit_cast<Name>(*hash)} : std::nullopt;
}

inline Name nameSpelled(std::string_view text) {
    return hashedName(text).value_or(Name{text});
}

/// `text` if that reads back as `name`, and otherwise its hash in brackets.
inline std::string spellName(Name name, std::string text) {
    return isJsonText(text) && nameSpelled(text) == name ? std::move(text) : '<' + hexWord(name.hash()) + '>';
}

/// An entity of either registry: "3", or "3v2" for the third entity to have that index.
struct FileId {
    static constexpr std::string_view none = "none";

    std::uint32_t index = 0, version = 0;

    std::string text() const { return std::to_string(index) + (version == 0 ? "" : 'v' + std::to_string(version)); }

    static std::optional<FileId> parse(std::string_view text) {
        const std::size_t split = text.find('v');
        const auto index = wholeNumber<std::uint32_t>(text.substr(0, split));
        const auto version = wholeNumber<std::uint32_t>(split == std::string_view::npos ? "0" : text.substr(split + 1));
        return index && version && *version <= INT32_MAX ? std::optional{FileId{*index, *version}} : std::nullopt;
    }
};

/// A hash of a JSON value, which shows damage and edits. The layout of the text, the order of an object's members and
/// the spelling of numbers do not count, so a file may pass through other JSON tools. It is no defence against forgery.
struct ValueCheck {
    static constexpr std::uint64_t null = 1, no = 2, yes = 3, emptyArray = 4, emptyObject = 5;

    static constexpr std::uint64_t ofText(std::string_view text) { return kineo::detail::hashText(text); }
    static constexpr std::uint64_t ofNumber(double number) {
        return mix(6, std::bit_cast<std::uint64_t>(number == 0 ? 0. : number));
    }
    static constexpr std::uint64_t withItem(std::uint64_t array, std::uint64_t item) { return mix(array, item); }
    static constexpr std::uint64_t withMember(std::uint64_t object, std::string_view key, std::uint64_t value) {
        return object + mix(ofText(key), value);
    }

    static constexpr std::uint64_t mix(std::uint64_t first, std::uint64_t second) {
        std::uint64_t hash = std::rotl(first, 23) * 0xbf58'476d'1ce4'e5b9 + second;
        hash = (hash ^ hash >> 32) * 0x94d0'49bb'1331'11eb;
        return hash ^ hash >> 29;
    }
};

} // namespace kineo::io::detail
