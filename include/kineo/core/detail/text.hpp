// Small helpers for text.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::detail {

using Texts = std::vector<std::string>;

/// Text for people, put together from texts and whole numbers: `{"frames ", from, " to ", to}`.
struct Message : std::string {
    Message() = default;
    Message(std::string text) : std::string{std::move(text)} {}
    Message(std::string_view text) : std::string{text} {}
    Message(const char* text) : std::string{text} {}
    Message(char letter) : std::string(1, letter) {}
    Message(std::integral auto number) : std::string{std::to_string(number)} {}

    Message(std::initializer_list<Message> parts) {
        for (const Message& part : parts) append(part);
    }
};

inline std::string quote(std::string_view text) {
    return Message{'\'', text, '\''};
}

/// The shortest text that reads back as the same number, in any locale.
std::string numberText(auto number) {
    std::array<char, 48> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

/// "more than the limit of 65,535 states".
inline std::string moreThan(std::size_t limit, std::string_view things) {
    std::string digits = std::to_string(limit);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
    return Message{"more than the limit of ", digits, ' ', things};
}

/// Only ASCII letters change, whatever the locale.
constexpr char lowerCase(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

inline std::string lowerCase(std::string_view text) {
    std::string lower;
    for (const char letter : text) lower += lowerCase(letter);
    return lower;
}

/// Takes the first word off a list that has spaces between its words.
constexpr std::string_view takeWord(std::string_view& words) {
    const std::string_view word = words.substr(0, words.find(' '));
    words.remove_prefix(word.size() + (word != words));
    return word;
}

/// Empty if the list is too short.
constexpr std::string_view wordAt(std::string_view words, std::uint64_t place) {
    for (; place != 0 && !words.empty(); --place) takeWord(words);
    return takeWord(words);
}

/// None if the list lacks the word.
constexpr std::optional<std::size_t> placeOfWord(std::string_view words, std::string_view word) {
    for (std::size_t place = 0; !words.empty(); ++place) {
        if (takeWord(words) == word) return place;
    }
    return std::nullopt;
}

} // namespace kineo::detail
