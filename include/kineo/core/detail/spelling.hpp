// Turns names back into text, for dumps and for errors that lead to a typo.
#pragma once

#include <kineo/core/detail/text.hpp>
#include <kineo/core/name.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Whether two texts differ only in case, or by one slip of the keyboard: a letter added, lost, changed or swapped.
constexpr bool oneSlipApart(std::string_view a, std::string_view b) {

    for (; !a.empty() && !b.empty() && lowerCase(a.front()) == lowerCase(b.front()); b.remove_prefix(1))
        a.remove_prefix(1);
    for (; !a.empty() && !b.empty() && lowerCase(a.back()) == lowerCase(b.back()); b.remove_suffix(1))
        a.remove_suffix(1);
    return (a.size() <= 1 && b.size() <= 1) || (a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0]);
}

/// "; did you mean 'walk'?" if `name` is one slip away from a `known` text, and otherwise "; known: 'idle', 'run'".
template <class = void> std::string spellingHelp(std::string_view name, Texts known) {
    constexpr std::size_t mostListed = 12;
    std::ranges::sort(known);
    known.erase(std::unique(known.begin(), known.end()), known.end());
    for (const std::string& each : known) {
        if (oneSlipApart(name, each)) return "; did you mean " + quote(each) + '?';
    }
    std::string help = known.empty() ? "; there are none" : "; known:";
    for (std::size_t i = 0; i < known.size() && i < mostListed; ++i) help += (i == 0 ? " " : ", ") + quote(known[i]);
    if (known.size() > mostListed) help += Message{" and ", known.size() - mostListed, " more"};
    return help;
}

/// "unknown clip 'wlak'; did you mean 'walk'?"
template <class = void> std::string unknownName(std::string_view kind, std::string_view name, Texts known) {
    return Message{"unknown ", kind, ' ', quote(name), spellingHelp(name, std::move(known))};
}

/// For a name whose text is lost: the text that hashes to `name`, if it is one slip away from `known`.
template <class = void> std::optional<std::string> slipOf(Name name, const std::string& known) {
    std::optional<std::string> found;
    const auto attempt = [&](const std::string& text) {
        if (Name{text} == name) found = text;
    };
    attempt(lowerCase(known));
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

inline std::string hashClash(std::string_view text, std::string_view known) {
    return quote(text) + " has the same hash as " + quote(known) + "; rename one of them";
}

/// The names of things, for `unknownName`: texts themselves, the keys of a map, or what has a `name`.
Texts namesOf(const auto& things) {
    Texts names;
    for (const auto& thing : things) {
        if constexpr (requires { thing.name; }) {
            names.emplace_back(thing.name);
        } else if constexpr (requires { thing.first; }) {
            names.emplace_back(thing.first);
        } else {
            names.emplace_back(thing);
        }
    }
    return names;
}

/// The text of every name that is registered, and of the last that were.
template <class = void> class BasicNameBook {
public:
    /// Adds them up to the first that has the hash of another text, and returns the complaint about that.
    std::optional<std::string> addAll(const std::vector<std::string_view>& texts) {
        for (const std::string_view text : texts) {
            const Name name = text;
            const std::string& known = texts_.try_emplace(name, text).first->second;
            if (known != text) return hashClash(text, known);
            Use& use = uses_[name];
            use = {use.count + 1};
        }
        forgetOld();
        return std::nullopt;
    }

    /// Takes back one addition of a name. Its text stays for a while, since entities may still wait for that asset.
    void release(Name name) { released_ += --uses_[name].count == 0; }

    std::string text(Name name) const {
        const auto entry = texts_.find(name);
        return entry != texts_.end() ? entry->second : name.text();
    }

    /// By name.
    const std::unordered_map<Name, std::string>& texts() const { return texts_; }

    /// `unknownName`, for a name whose text may never have been seen. That is searched for, which is slow.
    std::string unknown(std::string_view kind, Name name, Texts known) const {
        constexpr std::size_t mostSearched = 512, longestSearched = 96;
        if ((name.hash() & digestBit) == 0 || texts_.contains(name))
            return unknownName(kind, text(name), std::move(known));
        for (std::size_t i = 0; i < known.size() && i < mostSearched; ++i) {
            const auto typo = known[i].size() <= longestSearched ? slipOf(name, known[i]) : std::nullopt;
            if (typo) return unknownName(kind, *typo, std::move(known));
        }
        return Message{"unknown ",
                       kind,
                       ' ',
                       name.text(),
                       " (only the hash of a long name is kept)",
                       spellingHelp(name.text(), std::move(known))};
    }

private:
    struct Use {
        std::size_t count = 0;
        bool old = false; ///< It was unused at the last sweep too.
    };

    void forgetOld() {
        constexpr std::size_t leastKept = 64;
        if (released_ < leastKept) return;
        released_ = 0;
        for (auto use = uses_.begin(); use != uses_.end();) {
            const bool goes = use->second.count == 0 && std::exchange(use->second.old, true);
            if (goes) texts_.erase(use->first);
            use = goes ? uses_.erase(use) : std::next(use);
        }
    }

    std::unordered_map<Name, std::string> texts_;
    std::unordered_map<Name, Use> uses_;
    std::size_t released_ = 0; ///< The names that have become unused since the last sweep.
};
using NameBook = BasicNameBook<>;

} // namespace kineo::detail
