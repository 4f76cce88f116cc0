// Turns names back into text, for dumps and for errors that lead to a typo.
#pragma once

#include <kineo/core/name.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::detail {

inline std::string quote(std::string_view text) {
    std::string quoted{'\''};
    return quoted.append(text) += '\'';
}

/// The shortest text that reads back as the same number, in any locale.
template <class Number> std::string numberText(Number number) {
    std::array<char, 48> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

/// Whether two texts differ only in case, or by one slip of the keyboard: a letter added, lost, changed or swapped.
constexpr bool oneSlipApart(std::string_view a, std::string_view b) {
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : +letter; };
    for (; !a.empty() && !b.empty() && lower(a.front()) == lower(b.front()); b.remove_prefix(1)) a.remove_prefix(1);
    for (; !a.empty() && !b.empty() && lower(a.back()) == lower(b.back()); b.remove_suffix(1)) a.remove_suffix(1);
    return (a.size() <= 1 && b.size() <= 1) || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

/// "; did you mean 'walk'?" if `name` is one slip away from a `known` text, and otherwise "; known: 'idle', 'run'".
template <class = void> std::string spellingHelp(std::string_view name, std::vector<std::string> known) {
    constexpr std::size_t mostListed = 12;
    std::sort(known.begin(), known.end());
    known.erase(std::unique(known.begin(), known.end()), known.end());
    for (const std::string& each : known) {
        if (oneSlipApart(name, each)) return "; did you mean " + quote(each) + '?';
    }
    std::string help = known.empty() ? "; there are none" : "; known:";
    for (std::size_t i = 0; i < known.size() && i < mostListed; ++i) help += (i == 0 ? " " : ", ") + quote(known[i]);
    if (known.size() > mostListed) help += " and " + std::to_string(known.size() - mostListed) + " more";
    return help;
}

/// "unknown clip 'wlak'; did you mean 'walk'?"
template <class = void>
std::string unknownName(std::string_view kind, std::string_view name, std::vector<std::string> known) {
    return "unknown " + std::string{kind} + ' ' + quote(name) + spellingHelp(name, std::move(known));
}

/// For a name whose text is lost: the text that hashes to `name`, if it is one slip away from `known`.
template <class = void> std::optional<std::string> slipOf(Name name, const std::string& known) {
    std::optional<std::string> found;
    const auto attempt = [&](const std::string& text) {
        if (Name{text} == name) found = text;
    };
    std::string lower = known;
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    attempt(lower);
    for (std::size_t at = 0; at <= known.size() && !found; ++at) {
        std::string inserted = known, changed = known, swapped = known;
        inserted.insert(at, 1, ' ');
        attempt(std::string{known}.erase(at, 1));
        if (at + 1 < known.size()) std::swap(swapped[at], swapped[at + 1]);
        attempt(swapped);
        for (char letter = ' '; letter <= '~'; ++letter) {
            inserted[at] = letter;
            attempt(inserted);
            if (at < known.size()) changed[at] = letter;
            attempt(changed);
        }
    }
    return found;
}

/// The text of every name that was registered.
template <class = void> class BasicNameBook {
public:
    /// Returns the complaint if another text has the same hash.
    std::optional<std::string> clash(std::string_view text) const {
        const auto entry = texts_.find(Name{text});
        if (entry == texts_.end() || entry->second == text) return std::nullopt;
        return quote(text) + " has the same hash as " + quote(entry->second) + "; rename one of them";
    }

    Name add(std::string_view text) { return texts_.try_emplace(Name{text}, text).first->first; }

    /// Adds them all, up to the first clash, whose complaint it returns.
    std::optional<std::string> addAll(const std::vector<std::string_view>& texts) {
        for (const std::string_view each : texts) {
            if (std::optional<std::string> complaint = clash(each)) return complaint;
            add(each);
        }
        return std::nullopt;
    }

    std::string text(Name name) const {
        const auto entry = texts_.find(name);
        return entry != texts_.end() ? entry->second : name.text();
    }

    /// By name.
    const std::unordered_map<Name, std::string>& texts() const { return texts_; }

    /// `unknownName`, for a name whose text may never have been seen. That is searched for, which is slow.
    std::string unknown(std::string_view kind, Name name, std::vector<std::string> known) const {
        constexpr std::size_t mostSearched = 512, longestSearched = 96;
        if ((name.hash() & digestBit) == 0 || texts_.contains(name))
            return unknownName(kind, text(name), std::move(known));
        for (std::size_t i = 0; i < known.size() && i < mostSearched; ++i) {
            const auto typo = known[i].size() <= longestSearched ? slipOf(name, known[i]) : std::nullopt;
            if (typo) return unknownName(kind, *typo, std::move(known));
        }
        return "unknown " + std::string{kind} + ' ' + name.text() + " (only the hash of a long name is kept)" +
               spellingHelp(name.text(), std::move(known));
    }

private:
    std::unordered_map<Name, std::string> texts_;
};
using NameBook = BasicNameBook<>;

} // namespace kineo::detail
