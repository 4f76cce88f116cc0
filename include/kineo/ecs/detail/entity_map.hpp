#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::detail {

/// Notes on a few entities, or on all of them, that last for a part of an update. It is no state. Every call takes
/// constant time, `clear` too, and its memory is used again.
template <class Value> class EntityMap {
public:
    bool empty() const { return count_ == 0; }

    /// Null if the entity has no note. Valid until the next `put`.
    KINEO_DETAIL_INLINE Value* find(Entity entity) const {
        Slot* const slot = slotAt(indexOf(entity));
        return slot && slot->owner == entity ? &slot->value : nullptr;
    }

    KINEO_DETAIL_INLINE Value& put(Entity entity, const Value& value) {
        const std::uint32_t index = indexOf(entity);
        if (index >= places_.size()) [[unlikely]]
            grow(std::size_t{index} + 1);
        Slot* const known = slotAt(index);
        return ((known ? *known : slots_[places_[index] = count_++]) = {entity, value}).value;
    }

    /// The entity's note, which is added if it has none.
    Value& obtain(Entity entity) {
        Value* found = find(entity);
        return found ? *found : put(entity, {});
    }

    /// Asks for the memory that `find` will read for an entity with this index.
    KINEO_DETAIL_INLINE void prefetchNear(std::size_t index) const { prefetch(places_.data(), 4 * index); }

    void clear() { count_ = 0; }

private:
    struct Slot {
        Entity owner{};
        Value value{};
    };

    KINEO_DETAIL_INLINE Slot* slotAt(std::uint32_t index) const {
        if (count_ == 0 || index >= places_.size() || places_[index] >= count_) return nullptr;
        return indexOf(slots_[places_[index]].owner) == index ? &slots_[places_[index]] : nullptr;
    }

    KINEO_DETAIL_NOINLINE void grow(std::size_t size) {
        places_.resize(size);
        slots_.resize(size);
    }

    std::vector<std::uint32_t> places_; ///< By entity index. A stale one leads past `count_`, or to another owner.
    mutable std::vector<Slot> slots_;   ///< Packed, with room for all.
    std::uint32_t count_ = 0;
};

} // namespace kineo::detail
