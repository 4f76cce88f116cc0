// Names such as "walk_07.png" and "Walk (10).PNG", and the clips that they make.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/sheets/load.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// What may stand between the parts of a name.
inline constexpr std::string_view nameSeparators = " _./\\-";

inline std::string_view withoutTrailingSeparators(std::string_view name) {
    return name.substr(0, name.find_last_not_of(nameSeparators) + 1);
}

/// Removes only a known extension, since "walk.0001" and "hero.idle" have none.
inline std::string_view withoutImageExtension(std::string_view name) {
    const std::string extension = extensionOf(name);
    if (placeOfWord(".png .jpg .jpeg .gif .bmp .tga .webp .psd .tif .tiff .svg .ase .aseprite", extension))
        name.remove_suffix(extension.size());
    return name;
}

struct NumberedName {
    std::string_view stem{};               ///< What comes before the number and its separators.
    std::optional<std::uint64_t> number{}; ///< One that is too large becomes the largest.
};

/// Splits a name with no extension at its trailing number, which may be in brackets.
inline NumberedName splitNumber(std::string_view name) {
    const bool bracketed = name.ends_with(')');
    const std::size_t end = name.size() - bracketed;
    const std::size_t start = name.substr(0, end).find_last_not_of("0123456789") + 1;
    if (start == end || (bracketed && !name.substr(0, start).ends_with('('))) return {name};
    return {withoutTrailingSeparators(name.substr(0, start - bracketed)),
            wholeNumber<std::uint64_t>(name.substr(start, end - start)).value_or(UINT64_MAX)};
}

/// The same for the name of a frame, which may have the extension of an image.
inline NumberedName splitFrameName(std::string_view name) {
    return splitNumber(withoutImageExtension(name));
}

/// An item of the caller's own list, with the number that it is sorted by. Items that share one keep their order.
struct NumberedItem {
    std::optional<std::uint64_t> number{};
    std::size_t index = 0;

    auto operator<=>(const NumberedItem&) const = default;
};

/// The frames whose names differ only in their number, in the order of the numbers.
struct Sequence {
    std::string stem{};
    std::vector<NumberedItem> members{};
};

/// The files of a folder are grouped whatever their letter case, and a still such as "walk.png" stays apart from
/// "walk1.png". The frames of a sheet are grouped by their exact stem.
enum class NameSource { Sheet, Folder };

/// The sequences come in the order in which they first appear.
inline std::vector<Sequence> sequencesOf(const Texts& names, NameSource source = NameSource::Sheet) {
    std::vector<Sequence> sequences;
    Places places;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const NumberedName name = splitFrameName(names[index]);
        const std::string key =
            source == NameSource::Sheet ? std::string{name.stem} : (name.number ? '#' : ' ') + lowerCase(name.stem);
        const auto [entry, isNew] = places.try_emplace(key, sequences.size());
        if (isNew) sequences.push_back({std::string{name.stem}});
        sequences[entry->second].members.push_back({name.number, index});
    }
    for (Sequence& sequence : sequences) std::ranges::sort(sequence.members);
    return sequences;
}

/// "hop_0_left.png" becomes "hop_left_0". A name that ends in its number, or has none, stays as it is.
inline std::string withNumberLast(const std::string& written) {
    const std::string_view name = withoutImageExtension(written);
    const std::size_t end = name.find_last_of("0123456789/\\") + 1;
    if (end == 0 || !isDigit(name[end - 1]) || splitNumber(name).number) return written;
    const std::size_t start = name.find_last_not_of("0123456789", end - 1) + 1;
    std::string_view before = name.substr(0, start), after = name.substr(end);
    const std::size_t separators = smaller(after.find_first_not_of(nameSeparators), after.size());
    if (before.empty() || nameSeparators.find(before.back()) != nameSeparators.npos) after.remove_prefix(separators);
    return Message{before, after, '_', name.substr(start, end - start)};
}

/// Adobe Animate adds four digits to the name of a symbol, which may end in a digit itself: "slash10000" is frame 0 of
/// "slash1". Such a name becomes "slash1_0000". The sign of it is that the last four digits start at 0, or at 1 for
/// each of several symbols, and that what comes before them is more than padding.
inline Texts withSymbolsApart(Texts names) {
    constexpr std::size_t digits = 4;
    constexpr std::uint64_t span = 10'000;
    for (const Sequence& sequence : sequencesOf(names)) {
        if (sequence.members.back().number < span) continue;
        std::map<std::string_view, std::uint64_t> firsts;      // by symbol
        std::vector<std::pair<std::size_t, std::size_t>> cuts; // a name, and the length of its symbol
        bool counted = false;                                  // one count runs through 9999
        for (const auto& [number, index] : sequence.members) {
            const std::string_view name = withoutImageExtension(names[index]);
            if (name.size() - (name.find_last_not_of("0123456789") + 1) < digits) continue;
            cuts.emplace_back(index, name.size() - digits);
            firsts.emplace(name.substr(0, name.size() - digits), number.value_or(0) % span);
            counted = counted || number.value_or(0) % span == span - 1;
        }
        const std::uint64_t latestStart = firsts.size() > 1 ? 1 : 0;
        if (counted || std::ranges::any_of(firsts, [&](auto& first) { return first.second > latestStart; })) continue;
        for (const auto& [index, length] : cuts) names[index].insert(length, 1, '_');
    }
    return names;
}

/// The sequences that become clips. With `groupByName` a number inside a name counts too. Without it, names that it
/// would join get a warning.
inline std::vector<Sequence> clipSequencesOf(Load& load, const Texts& written, NameSource source = NameSource::Sheet) {
    const Texts names = withSymbolsApart(written);
    Texts moved;
    for (const std::string& name : names) moved.push_back(withNumberLast(name));
    std::vector<Sequence> joined = sequencesOf(moved, source);
    std::string example;
    for (Sequence& sequence : joined) {
        const NumberedItem &first = sequence.members.front(), &last = sequence.members.back();
        const std::string& name = names[last.index];
        if (name == moved[last.index]) continue;
        if (sequence.members.size() == 1) sequence.stem = withoutImageExtension(name);
        if (first.number != last.number && example.empty()) example = shown(names[first.index]) + " and " + shown(name);
    }
    if (load.options.groupByName || moved == names) return joined;
    if (!example.empty())
        load.warn(
            example +
            " are separate clips, since their numbers do not come last; LoadOptions::groupByName joins such frames");
    return sequencesOf(names, source);
}

} // namespace kineo::io::detail
