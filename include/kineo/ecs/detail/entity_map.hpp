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
    explicit EntityMap(int indexBits) : indexBits_{indexBits} {}

    bool empty() const { return empty_; }

    /// Null if the entity has no note. Valid until the next `put`.
    KINEO_DETAIL_INLINE const Value* find(EntityBits entity) const {
        const std::size_t index = indexIn(entity);
        return index < slots_.size() && slots_[index].stamp == stampOf(entity) ? &slots_[index].value : nullptr;
    }

    KINEO_DETAIL_INLINE void put(EntityBits entity, const Value& value) {
        const std::size_t index = indexIn(entity);
        if (index >= slots_.size()) slots_.resize(index + 1);
        slots_[index] = {stampOf(entity), value};
        empty_ = false;
    }

    void clear() {
        if (empty_) return;
        empty_ = true;
        if (++round_ != 0) return;
        slots_.clear();
        round_ = 1;
    }

private:
    struct Slot {
        std::uint64_t stamp = 0; ///< The round in which it was written, and the entity's version.
        Value value{};
    };

    std::size_t indexIn(EntityBits entity) const {
        return static_cast<std::size_t>(entity & ((EntityBits{1} << indexBits_) - 1));
    }
    std::uint64_t stampOf(EntityBits entity) const { return std::uint64_t{round_} << 32 | entity >> indexBits_; }

    std::vector<Slot> slots_; ///< By entity index.
    int indexBits_;
    std::uint32_t round_ = 1;
    bool empty_ = true;
};

} // namespace kineo::detail
