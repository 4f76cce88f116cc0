// Names such as "walk_07.png" and "Walk (10).PNG", and the clips that they make.
#pragma once

#include <kineo/io/detail/paths.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

/// Only a known extension goes, since "walk.0001" and "hero.idle" have none.
inline std::string_view withoutImageExtension(std::string_view name) {
    constexpr std::array<std::string_view, 13> known{".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tga",     ".webp",
                                                     ".psd", ".tif", ".tiff", ".svg", ".ase", ".aseprite"};
    const std::string extension = extensionOf(name);
    if (std::find(known.begin(), known.end(), extension) != known.end()) name.remove_suffix(extension.size());
    return name;
}

struct NumberedName {
    std::string_view stem{};               ///< What comes before the number and its separators.
    std::optional<std::uint64_t> number{}; ///< Saturates.
};

/// Splits a name with no extension at its trailing number, which may be in brackets.
inline NumberedName splitNumber(std::string_view name) {
    const bool bracketed = name.ends_with(')');
    const std::size_t end = name.size() - (bracketed ? 1 : 0);
    std::size_t start = end;
    while (start > 0 && isDigit(name[start - 1])) --start;
    if (start == end || (bracketed && !name.substr(0, start).ends_with('('))) return {name};
    std::uint64_t number = 0;
    for (const char digit : name.substr(start, end - start))
        number = number >= UINT64_MAX / 10 ? UINT64_MAX : number * 10 + static_cast<std::uint64_t>(digit - '0');
    const std::string_view before = name.substr(0, start - (bracketed ? 1 : 0));
    return {before.substr(0, before.find_last_not_of(" _./\\-") + 1), number};
}

/// The frames whose names differ only in their number.
struct Sequence {
    struct Member {
        std::optional<std::uint64_t> number{};
        std::size_t index = 0; ///< Into the caller's own list.
    };

    std::string stem{};
    std::vector<Member> members{};

    /// By the value of the number. Frames that share one keep their order.
    void sort() {
        std::stable_sort(members.begin(), members.end(),
                         [](const Member& a, const Member& b) { return a.number < b.number; });
    }
};

/// Sorted sequences in the order in which they first appear. Names with the same `keyOf(name)` go together.
template <class KeyOf> std::vector<Sequence> sequencesOf(const std::vector<std::string>& names, KeyOf keyOf) {
    std::vector<Sequence> sequences;
    std::map<std::string, std::size_t> places;
    for (std::size_t index = 0; index < names.size(); ++index) {
        const NumberedName name = splitNumber(withoutImageExtension(names[index]));
        const auto [entry, isNew] = places.try_emplace(keyOf(name), sequences.size());
        if (isNew) sequences.push_back({std::string{name.stem}});
        sequences[entry->second].members.push_back({name.number, index});
    }
    for (Sequence& sequence : sequences) sequence.sort();
    return sequences;
}

} // namespace kineo::io::detail
