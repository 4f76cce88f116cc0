// One quick pass over JSON text before it is parsed. It checks the limits, and leaves the syntax to the parser.
#pragma once

#include <kineo/io/detail/files/faults.hpp>

#include <cstddef>
#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

/// The most items that all the arrays and objects under a key may hold together, at whatever depth they are.
struct CountLimit {
    std::string_view keys; ///< With spaces between them. Each is counted on its own.
    std::size_t most;
};

using CountLimits = std::span<const CountLimit>;

struct JsonScan {
    std::size_t values = 1;             ///< An upper bound.
    std::vector<std::size_t> rawBreaks; ///< The offsets of the line breaks and tabs inside strings.
};

/// It stops where a limit is passed.
inline JsonScan scanJson(std::string_view text, Faults& faults, CountLimits countLimits = {}) {
    struct Tally {
        std::size_t most = 0, count = 0;
    };
    std::map<std::string_view, Tally> tallies;
    for (auto [keys, most] : countLimits) {
        while (!keys.empty()) tallies[takeWord(keys)].most = most;
    }

    JsonScan scan;
    std::vector open(1, tallies.end()); // the tally of each array or object around this place
    std::string_view key;
    std::size_t at = text.find('\0');
    const auto stop = [&](const Message& cause) { faults.fail(lineAndColumn(text, at) + cause); };
    if (at < text.size()) stop("a zero byte; this is not JSON, or it was not written to its end");
    for (at = 0; at < text.size() && !faults.error; ++at) {
        const char letter = text[at];
        if (letter == '"') {
            const std::size_t start = ++at;
            for (; at < text.size() && text[at] != '"' && scan.rawBreaks.size() <= limits::jsonValues; ++at) {
                if (isControl(text[at]) && trimmed(text.substr(at, 1)).empty()) scan.rawBreaks.push_back(at);
                if (text[at] == '\\') ++at;
            }
            if (scan.rawBreaks.size() > limits::jsonValues) stop("a string is not closed");
            key = text.substr(start, at - start);
        }
        if ((letter == ']' || letter == '}') && open.size() > 1) open.pop_back();
        if (letter == '[' || letter == '{') {
            if (open.size() > limits::jsonDepth) stop("it is nested past the limit of 256 deep");
            open.push_back(tallies.find(key));
        } else if (letter != ',') {
            continue;
        }
        key = {};
        if (++scan.values > limits::jsonValues) stop("it holds " + moreThan(limits::jsonValues, "values"));
        if (open.back() == tallies.end()) continue;
        auto& [name, tally] = *open.back();
        const std::size_t next = text.find_first_not_of(" \t\r\n", at + 1);
        if (next < text.size() && text[next] != ']' && text[next] != '}' && ++tally.count > tally.most)
            stop("it holds " + moreThan(tally.most, "items under " + jsonString(name)));
    }
    return scan;
}

} // namespace kineo::io::detail
