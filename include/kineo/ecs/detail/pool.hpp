#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/ecs/entity.hpp>
#include <kineo/fwd.hpp>

#include <concepts>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo::detail {

/// What `Registry::get` adds to its message when a `T` is missing.
template <class T> inline constexpr const char* absenceHint = "";

/// `to = from`. For more than 2 KiB at once, glibc copies with `rep movsb`, which on AMD processors is several times
/// slower for some pairs of addresses.
template <class T> void assignInSlices(std::vector<T>& to, const std::vector<T>& from) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        constexpr std::size_t slice = sizeof(T) < 2048 ? 2048 / sizeof(T) : 1;
        if (to.size() == from.size()) {
            for (std::size_t first = 0; first < to.size(); first += slice) {
                const std::size_t count = to.size() - first < slice ? to.size() - first : slice;
                std::memmove(&to[first], &from[first], count * sizeof(T));
            }
            return;
        }
    }
    to = from;
}

/// Maps entities to their places in a packed array.
class SparseSet {
public:
    static constexpr std::uint32_t absent = UINT32_MAX;

    SparseSet() = default;
    SparseSet(const SparseSet&) = delete;
    SparseSet& operator=(const SparseSet&) = delete;
    virtual ~SparseSet() = default;

    /// Does nothing if the entity is not in the set. The last entity takes its place.
    virtual void remove(Entity entity) = 0;

    std::size_t size() const { return entities_.size(); }
    const Entity& entityAt(std::size_t place) const { return entities_[place]; }

    KINEO_DETAIL_INLINE std::uint32_t placeOf(Entity entity) const {
        if (indexOf(entity) >= slots_.size()) return absent;
        const Slot slot = slots_[indexOf(entity)];
        return slot.generation == generationOf(entity) ? slot.place : absent;
    }

protected:
    template <class = void> void append(Entity entity) {
        if (indexOf(entity) >= slots_.size()) slots_.resize(std::size_t{indexOf(entity)} + 1);
        slots_[indexOf(entity)] = {static_cast<std::uint32_t>(size()), generationOf(entity)};
        entities_.push_back(entity);
    }

    void vacate(std::uint32_t place) {
        const Entity leaving = entities_[place];
        entities_[place] = entities_.back();
        slots_[indexOf(entities_[place])].place = place;
        slots_[indexOf(leaving)] = {};
        entities_.pop_back();
    }

    template <class = void> void assignEntities(const std::vector<Entity>& entities) {
        if (entities == entities_) return;
        for (const Entity entity : entities_) slots_[indexOf(entity)] = {};
        entities_.clear();
        for (const Entity entity : entities) append(entity);
    }

    const std::vector<Entity>& entities() const { return entities_; }

private:
    struct Slot {
        std::uint32_t place = absent, generation = 0;
    };

    std::vector<Slot> slots_; ///< By entity index.
    std::vector<Entity> entities_;
};

/// The components of one type, packed.
template <class T> class Pool final : public SparseSet {
public:
    T& at(std::size_t place) { return values_[place]; }

    KINEO_DETAIL_INLINE T* find(Entity entity) {
        const std::uint32_t place = placeOf(entity);
        return place == absent ? nullptr : &values_[place];
    }

    /// Replaces the entity's component if it has one.
    T& put(Entity entity, T value) {
        if (T* existing = find(entity)) return *existing = std::move(value);
        values_.push_back(std::move(value));
        append(entity);
        return values_.back();
    }

    void remove(Entity entity) override {
        const std::uint32_t place = placeOf(entity);
        if (place == absent) return;
        if (place + 1 != values_.size()) values_[place] = std::move(values_.back());
        values_.pop_back();
        vacate(place);
    }

    void save(std::vector<Entity>& owners, std::vector<T>& values) const {
        assignInSlices(owners, entities());
        assignInSlices(values, values_);
    }

    void restore(const std::vector<Entity>& owners, const std::vector<T>& values) {
        assignEntities(owners);
        assignInSlices(values_, values);
    }

private:
    std::vector<T> values_;
};

} // namespace kineo::detail
