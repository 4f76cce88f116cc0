// What is done to JSON text before it is parsed: the limits are checked, and raw line breaks in strings are escaped.
#pragma once

#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/files/text.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

/// The most items that all the arrays and objects under one key may hold together, at whatever depth they are.
struct CountLimit {
    std::string_view key{};
    std::size_t most = 0;
};
using CountLimits = std::span<const CountLimit>;

/// Follows whether a walk through JSON text is inside a string.
class StringTracker {
public:
    bool inside(char letter) {
        if (afterBackslash_) {
            afterBackslash_ = false;
        } else if (letter == '"') {
            inside_ = !inside_;
        } else {
            afterBackslash_ = inside_ && letter == '\\';
        }
        return inside_;
    }

private:
    bool inside_ = false, afterBackslash_ = false;
};

/// What JSON wants in place of the line break or tab at `text[at]`.
inline std::string escapedBreak(std::string_view text, std::size_t at) {
    return text.substr(at, 2) == "\r\n" ? "" : escaped(text[at]);
}

inline bool isRawBreak(char letter) {
    return letter == '\n' || letter == '\r' || letter == '\t';
}

/// Aseprite writes the line breaks and tabs of user data as they are, which JSON does not allow.
inline std::string withBreaksEscaped(std::string_view text) {
    std::string proper;
    StringTracker tracker;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (tracker.inside(text[at]) && isRawBreak(text[at])) {
            proper += escapedBreak(text, at);
        } else {
            proper += text[at];
        }
    }
    return proper;
}

/// The offset in `text` of what `withBreaksEscaped` has at `offset`.
inline std::size_t offsetAsWritten(std::string_view text, std::size_t offset) {
    StringTracker tracker;
    std::size_t at = 0;
    for (std::size_t moved = 0; at < text.size() && moved < offset; ++at)
        moved += tracker.inside(text[at]) && isRawBreak(text[at]) ? escapedBreak(text, at).size() : 1;
    return at;
}

struct JsonCounts {
    std::size_t values = 1; ///< An upper bound.
    std::size_t rawBreaks = 0;
};

/// How many letters at the start of `text` cannot end or break a string.
inline std::size_t plainLetters(std::string_view text) {
    std::size_t count = 0;
    while (count < text.size() && static_cast<unsigned char>(text[count]) > '"' && text[count] != '\\') ++count;
    return count;
}

/// Checks the limits in one quick pass, which stops where one is passed. The syntax is left to the parser.
inline Result<JsonCounts> scanJson(std::string_view text, const std::string& file, CountLimits countLimits) {
    JsonCounts counts;
    StringTracker tracker;
    const std::size_t unlimited = countLimits.size();
    std::vector<std::size_t> totals(unlimited);
    std::array<std::size_t, limits::jsonDepth + 1> limitAtDepth{unlimited}; // places in `countLimits`
    std::size_t depth = 0, stringStart = 0, stringSize = 0;                 // the last string may be a key
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const auto stop = [&](const std::string& cause) { return fault(file, lineAndColumn(text, at) + cause); };
        if (letter == '\0') return stop("a zero byte; this is not JSON, or it was not written to its end");
        if (tracker.inside(letter)) {
            if (stringSize++ == 0) stringStart = at;
            if (letter == '"') { // most of a string needs no look
                const std::size_t plain = plainLetters(text.substr(at + 1));
                at += plain;
                stringSize += plain;
            }
            if (isRawBreak(letter) && ++counts.rawBreaks > limits::jsonValues) return stop("a string is not closed");
            continue;
        }
        if ((letter == ']' || letter == '}') && depth > 0) --depth;
        if (letter != '[' && letter != '{' && letter != ',') continue;

        if (letter != ',') {
            if (++depth > limits::jsonDepth) return stop("it is nested past the limit of 256 deep");
            const std::string_view key = stringSize > 0 ? text.substr(stringStart + 1, stringSize - 1) : "";
            std::size_t& place = limitAtDepth[depth] = 0;
            while (place != unlimited && countLimits[place].key != key) ++place;
        }
        stringSize = 0;
        if (++counts.values > limits::jsonValues) return stop("it holds " + moreThan(limits::jsonValues, "values"));
        const std::size_t place = limitAtDepth[depth];
        if (place == unlimited) continue;
        const std::size_t next = text.find_first_not_of(" \t\r\n", at + 1);
        const bool itemFollows = next < text.size() && text[next] != ']' && text[next] != '}';
        if (const CountLimit& limit = countLimits[place]; itemFollows && ++totals[place] > limit.most)
            return stop("it holds " + moreThan(limit.most, "items under " + jsonString(limit.key)));
    }
    return counts;
}

} // namespace kineo::io::detail
