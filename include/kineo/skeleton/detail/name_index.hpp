#pragma once

#include <kineo/clip/detail/clip.hpp>
#include <kineo/ecs/detail/name_map.hpp>

#include <cstdint>

namespace kineo::detail {

/// Finds the place of a rig's part in its list, by name or by `costumeKey`.
class NameIndex {
public:
    /// Each of `parts` has a `name` of its own.
    explicit NameIndex(const auto& parts) {
        for (std::uint16_t place = 0; const auto& part : parts) {
            eachCostumeKey(part.name, [&](Name key) { places_.push_back({key, place}); });
            places_.push_back({part.name, place++});
        }
        places_.sortItems();
    }

    /// Null if there is none.
    const std::uint16_t* find(Name name) const { return places_.find(name); }

    /// For a name that validation has found. It is 0 for any other.
    std::uint16_t operator()(Name name) const {
        const std::uint16_t* place = find(name);
        return place ? *place : 0;
    }

private:
    NameMap<std::uint16_t> places_;
};

} // namespace kineo::detail
