#pragma once

#include <cstdint>
#include <vector>

namespace kineo {

/// A 32-bit index and a 32-bit generation, so the id of a destroyed entity is not mistaken for a later one.
/// `Entity{}` is never valid.
enum class Entity : std::uint64_t {};

namespace detail {

/// An entity of any registry.
using EntityBits = std::uint64_t;

constexpr std::uint32_t indexOf(Entity entity) {
    return static_cast<std::uint32_t>(entity);
}

constexpr std::uint32_t generationOf(Entity entity) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(entity) >> 32);
}

constexpr Entity makeEntity(std::uint32_t index, std::uint32_t generation) {
    return Entity{std::uint64_t{generation} << 32 | index};
}

/// Gives out ids. A slot's generation is odd while its entity lives.
struct EntityTable {
    std::vector<std::uint32_t> generations;
    std::vector<std::uint32_t> vacant; ///< The last is used first.

    Entity create() {
        if (vacant.empty()) {
            generations.push_back(1);
            return makeEntity(static_cast<std::uint32_t>(generations.size() - 1), 1);
        }
        const std::uint32_t index = vacant.back();
        vacant.pop_back();
        return makeEntity(index, ++generations[index]);
    }

    /// The entity must be valid.
    void destroy(Entity entity) {
        ++generations[indexOf(entity)];
        vacant.push_back(indexOf(entity));
    }

    bool valid(Entity entity) const {
        const std::uint32_t index = indexOf(entity), generation = generationOf(entity);
        return index < generations.size() && generations[index] == generation && generation % 2 == 1;
    }

    std::size_t size() const { return generations.size() - vacant.size(); }
};

} // namespace detail
} // namespace kineo
