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
    /// `indexBits` is the adapter's.
    explicit EntityMap(int indexBits) : indexMask_{(EntityBits{1} << indexBits) - 1} {}

    bool empty() const { return empty_; }

    /// Null if the entity has no note. Valid until the next `put`.
    KINEO_DETAIL_INLINE const Value* find(EntityBits entity) const {
        const std::size_t index = indexIn(entity);
        return index < size_ && slots_[index].stamp == stampOf(entity) ? &slots_[index].value : nullptr;
    }

    KINEO_DETAIL_INLINE void put(EntityBits entity, const Value& value) {
        const std::size_t index = indexIn(entity);
        if (index >= size_) [[unlikely]]
            resize(index + 1);
        slots_[index] = {stampOf(entity), value};
        empty_ = false;
    }

    void clear() {
        if (empty_) return;
        empty_ = true;
        if ((++round_ & indexMask_) != 0) return;
        resize(0);
        round_ = 1;
    }

private:
    struct Slot {
        EntityBits stamp = 0; ///< The round in which it was written, and the entity's version.
        Value value{};
    };

    std::size_t indexIn(EntityBits entity) const { return static_cast<std::size_t>(entity & indexMask_); }

    /// The round takes the place of the index, which the slot's place already gives.
    EntityBits stampOf(EntityBits entity) const { return (entity & ~indexMask_) | round_; }

    KINEO_DETAIL_NOINLINE void resize(std::size_t size) {
        slots_.resize(size);
        size_ = size;
    }

    std::vector<Slot> slots_; ///< By entity index.
    std::size_t size_ = 0;    ///< Of `slots_`, which would have to divide to tell it.
    EntityBits indexMask_;
    EntityBits round_ = 1;
    bool empty_ = true;
};

} // namespace kineo::detail
