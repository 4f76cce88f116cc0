// How a state file spells names, ids and checks. Files of every version depend on all of it, so none may change.
#pragma once

#include <kineo/core/name.hpp>
#include <kineo/io/detail/files/encoding.hpp>
#include <kineo/io/detail/files/text.hpp>

#include <bit>
#include <cstdint>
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

/// A hash in brackets, as in "<8123456789abcdef>", stands for the name that has it.
inline Name nameSpelled(std::string_view text) {
    const bool bracketed = text.size() == 18 && text.front() == '<' && text.back() == '>';
    const std::uint64_t hash = bracketed ? wholeNumber<std::uint64_t>(text.substr(1, 16), 16).value_or(0) : 0;
    return (hash & digestBit) != 0 ? std::bit_cast<Name>(hash) : text;
}

/// `text` if that reads back as `name`, and otherwise its hash in brackets.
inline std::string spellName(Name name, std::string text) {
    return isUtf8(text) && nameSpelled(text) == name ? std::move(text) : '<' + hexDigits(name.hash(), 16) + '>';
}

} // namespace kineo::io::detail
