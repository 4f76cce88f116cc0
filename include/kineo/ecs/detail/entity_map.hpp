#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Notes on a few entities, or on all of them, that last for a part of an update. It is no state. Every call takes
/// constant time, `clear` too, and its memory is used again.
template <class Value> class EntityMap {
public:
    bool empty() const { return empty_; }

    /// Null if the entity has no note. Valid until the next `put`.
    KINEO_DETAIL_INLINE Value* find(Entity entity) const {
        const std::size_t index = indexOf(entity);
        return index < size_ && slots_[index].stamp == stampOf(entity) ? &slots_[index].value : nullptr;
    }

    KINEO_DETAIL_INLINE Value& put(Entity entity, const Value& value) {
        const std::size_t index = indexOf(entity);
        if (index >= size_) [[unlikely]]
            resize(index + 1);
        empty_ = false;
        return (slots_[index] = {stampOf(entity), value}).value;
    }

    /// The entity's note, which is added if it has none.
    Value& obtain(Entity entity) {
        Value* found = find(entity);
        return found ? *found : put(entity, {});
    }

    void clear() {
        if (std::exchange(empty_, true) || ++round_ != 0) return;
        resize(0);
        round_ = 1;
    }

private:
    struct Slot {
        Entity stamp{}; ///< The round in which it was written takes the place of the index.
        Value value{};
    };

    Entity stampOf(Entity entity) const { return makeEntity(round_, generationOf(entity)); }

    KINEO_DETAIL_NOINLINE void resize(std::size_t size) { slots_.resize(size_ = size); }

    mutable std::vector<Slot> slots_; ///< By entity index.
    std::size_t size_ = 0;            ///< Of `slots_`, which would have to divide to tell it.
    std::uint32_t round_ = 1;
    bool empty_ = true;
};

} // namespace kineo::detail
