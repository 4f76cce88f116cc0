#pragma once

#include <kineo/core/name.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Finds the place of a rig's part in its list, by name.
class NameIndex {
public:
    /// Each of `parts` has a `name` of its own.
    template <class Part> explicit NameIndex(const std::vector<Part>& parts) {
        for (const Part& part : parts) entries_.emplace_back(part.name, static_cast<std::uint16_t>(entries_.size()));
        std::sort(entries_.begin(), entries_.end());
    }

    std::optional<std::uint16_t> find(Name name) const {
        const auto entry = std::lower_bound(entries_.begin(), entries_.end(), Entry{name, 0});
        return entry != entries_.end() && entry->first == name ? std::optional{entry->second} : std::nullopt;
    }

    /// For a name that validation has found.
    std::uint16_t operator()(Name name) const { return find(name).value_or(0); }

private:
    using Entry = std::pair<Name, std::uint16_t>;

    std::vector<Entry> entries_;
};

template <class Part> std::vector<std::string> namesOf(const std::vector<Part>& parts) {
    std::vector<std::string> names;
    names.reserve(parts.size());
    for (const Part& part : parts) names.push_back(part.name);
    return names;
}

} // namespace kineo::detail
