// The components of one type, as the registry holds them and as the engines reach them in any registry.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/detail/owned.hpp>
#include <kineo/ecs/detail/type_id.hpp>
#include <kineo/ecs/entity.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo::detail {

/// What `Registry::get` adds to its message when a `T` is missing.
template <class T> inline constexpr const char* absenceHint = "";

/// Engines step this many components at a time, so that all their passes over them find them in the first cache.
inline constexpr std::size_t blockSize = 512;

/// Neighbours in a pool, which are also neighbours in memory.
template <class T> struct Block {
    T* values = nullptr;
    const Entity* entities = nullptr;
    std::size_t size = 0;
};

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

/// What another kind of registry does for a pool.
class ForeignPool {
public:
    virtual std::size_t size() const = 0;
    virtual std::size_t placeOf(Entity entity) const = 0;
    virtual Entity entityAt(std::size_t place) const = 0;
    virtual void* at(std::size_t place) const = 0;
    virtual void* find(Entity entity) const = 0;
    virtual Block<void> block(std::size_t first) const = 0;

    /// Puts the components in the order of `owners`, which are all that have one, if the registry allows it.
    virtual void arrange(const std::vector<Entity>& owners) = 0;

protected:
    ~ForeignPool() = default;
};

/// A packed array of components with their type erased. Kineo's own are a sparse set that lies in this base, and are
/// reached with no call. A foreign pool leaves that set empty, so a look-up that misses it goes on to ask there.
///
/// Pointers and places last until a component of the type is added or removed.
class AnyPool : Pinned {
public:
    AnyPool(TypeId id, std::string_view spelling, std::size_t bytes) : type{id}, name{spelling}, stride{bytes} {}
    virtual ~AnyPool() = default;

    /// Adds or replaces, by moving from `value`. The entity must be valid.
    virtual void* put(Entity entity, void* value) = 0;

    /// Does nothing if the entity is not in the pool. The last component takes the place of the removed one.
    virtual void remove(Entity entity) = 0;

    KINEO_DETAIL_INLINE std::size_t size() const { return asked_ ? asked_->size() : count_; }
    KINEO_DETAIL_INLINE Entity entityAt(std::size_t place) const {
        return asked_ ? asked_->entityAt(place) : entities_[place];
    }

    /// `bytes`, here and below, is `stride` where that is a constant.
    KINEO_DETAIL_INLINE void* at(std::size_t place, std::size_t bytes = 0) const {
        return asked_ ? asked_->at(place) : own(place, bytes);
    }

    /// At least `size()` if the entity is gone or has no such component.
    KINEO_DETAIL_INLINE std::size_t placeOf(Entity entity) const {
        if (indexOf(entity) >= slotCount_) [[unlikely]]
            return asked_ ? asked_->placeOf(entity) : SIZE_MAX;
        return static_cast<std::size_t>(smaller(ownPlaceOf(entity), count_));
    }

    /// Null if the entity is gone or has no such component.
    KINEO_DETAIL_INLINE void* find(Entity entity, std::size_t bytes = 0) const {
        if (indexOf(entity) < slotCount_ && ownPlaceOf(entity) < count_) [[likely]]
            return own(static_cast<std::size_t>(ownPlaceOf(entity)), bytes);
        if (!asked_) [[likely]]
            return nullptr;
        return asked_->find(entity);
    }

    /// `find`, with a guess at the place. Pools that were filled together share their order, and a right guess lets the
    /// component be fetched while it is being checked.
    KINEO_DETAIL_INLINE void* findNear(Entity entity, std::size_t guess, std::size_t bytes = 0) const {
        if (guess < count_ && entities_[guess] == entity) [[likely]]
            return own(guess, bytes);
        return find(entity, bytes);
    }

    /// The component of the first of these entities, if those of the rest follow it in that order. Null otherwise.
    KINEO_DETAIL_INLINE char* findRun(const Entity* entities, std::size_t count) const {
        const std::size_t first = placeOf(*entities);
        const bool together = first < count_ && count <= count_ - first &&
                              std::memcmp(&entities_[first], entities, count * sizeof(Entity)) == 0;
        return together ? values_ + first * stride : nullptr;
    }

    /// The components from place `first` up to the next multiple of `blockSize`, or to the end. The entities of a
    /// foreign pool last until it is asked for another block.
    Block<void> block(std::size_t first) const {
        if (foreign_) return foreign_->block(first);
        const std::size_t most = blockSize - first % blockSize, left = count_ - first;
        return {own(first, 0), &entities_[first], left < most ? left : most};
    }

    /// Asks for the memory that `findNear` will read with this guess, and for the first `bytes` of the component.
    KINEO_DETAIL_INLINE void prefetchNear(std::size_t guess, std::size_t bytes) const {
        if (guess >= count_) return;
        prefetch(&entities_[guess]);
        prefetchBytes(own(guess, 0), bytes);
    }

    /// Null for one of Kineo's own.
    ForeignPool* foreign() const { return foreign_; }

    const TypeId type;
    const std::string_view name; ///< Of the type, for people.
    const std::size_t stride;    ///< The size of a component.

    bool showsCopies = false;  ///< Its components are reached as copies, so only `put` changes them.
    bool mayHaveHoles = false; ///< Some of its places may have no entity.

    /// Hears of each component that the game has just emplaced, new or not.
    std::function<void(Entity)> onEmplace;

protected:
    /// A slot is the exclusive or of an entity and its place. So any other entity gets a place past the end.
    static constexpr std::uint64_t vacant = UINT64_MAX;

    KINEO_DETAIL_INLINE std::uint64_t ownPlaceOf(Entity entity) const {
        return slots_[indexOf(entity)] ^ static_cast<std::uint64_t>(entity);
    }

    void link(std::size_t place) {
        slots_[indexOf(entities_[place])] = static_cast<std::uint64_t>(entities_[place]) ^ place;
    }

    KINEO_DETAIL_INLINE void* own(std::size_t place, std::size_t bytes) const {
        return values_ + place * (bytes != 0 ? bytes : stride);
    }

    void append(Entity entity) {
        if (indexOf(entity) >= slotCount_) slots_.resize(slotCount_ = indexOf(entity) + 1, vacant);
        entities_.push_back(entity);
        link(count_++);
    }

    std::vector<std::uint64_t> slots_; ///< By entity index.
    std::vector<Entity> entities_;
    std::uint32_t slotCount_ = 0; ///< This and the next are the sizes of those two, which a look-up need not work out.
    std::size_t count_ = 0;
    char* values_ = nullptr;
    ForeignPool* foreign_ = nullptr;
    ForeignPool* asked_ = nullptr; ///< The same once it has had a component, which most never do.
};

/// A pool of Kineo's own.
template <class T> class Pool final : public AnyPool {
public:
    Pool() : AnyPool{typeId<T>(), typeName<T>(), sizeof(T)} {}

    void* put(Entity entity, void* value) override {
        if (void* existing = find(entity, sizeof(T)))
            return std::addressof(*static_cast<T*>(existing) = std::move(*static_cast<T*>(value)));
        typed_.push_back(std::move(*static_cast<T*>(value)));
        values_ = static_cast<char*>(static_cast<void*>(typed_.data()));
        append(entity);
        return std::addressof(typed_.back());
    }

    void remove(Entity entity) override {
        const std::size_t place = placeOf(entity);
        if (place >= count_) return;
        if (place + 1 != typed_.size()) typed_[place] = std::move(typed_.back());
        typed_.pop_back();
        entities_[place] = entities_.back();
        link(place);
        slots_[indexOf(entity)] = vacant;
        entities_.pop_back();
        --count_;
    }

    void save(std::vector<Entity>& owners, std::vector<T>& values) const {
        assignInSlices(owners, entities_);
        assignInSlices(values, typed_);
    }

    void restore(const std::vector<Entity>& owners, const std::vector<T>& values) {
        assignInSlices(typed_, values);
        values_ = static_cast<char*>(static_cast<void*>(typed_.data()));
        if (owners == entities_) return;
        for (const Entity entity : entities_) slots_[indexOf(entity)] = vacant;
        entities_.clear();
        count_ = 0;
        for (const Entity entity : owners) append(entity);
    }

private:
    std::vector<T> typed_;
};

/// A cheap handle to a pool whose components are `T`s, or have the very same layout. It stays valid while components
/// come and go, and its calls are those of `AnyPool`.
template <class T> class Components {
public:
    explicit Components(AnyPool& pool) : pool_{&pool} {}

    AnyPool& any() const { return *pool_; }
    KINEO_DETAIL_INLINE std::size_t size() const { return pool_->size(); }
    KINEO_DETAIL_INLINE bool empty() const { return size() == 0; }
    Entity entityAt(std::size_t place) const { return pool_->entityAt(place); }
    KINEO_DETAIL_INLINE T& at(std::size_t place) const { return *static_cast<T*>(pool_->at(place, sizeof(T))); }
    KINEO_DETAIL_INLINE std::size_t placeOf(Entity entity) const { return pool_->placeOf(entity); }
    KINEO_DETAIL_INLINE T* find(Entity entity) const { return static_cast<T*>(pool_->find(entity, sizeof(T))); }

    KINEO_DETAIL_INLINE T* findNear(Entity entity, std::size_t guess) const {
        return static_cast<T*>(pool_->findNear(entity, guess, sizeof(T)));
    }

    Block<T> block(std::size_t first) const {
        const auto found = pool_->block(first);
        return {static_cast<T*>(found.values), found.entities, found.size};
    }

    T& put(Entity entity, T value) const { return *static_cast<T*>(pool_->put(entity, std::addressof(value))); }
    void remove(Entity entity) const { pool_->remove(entity); }

    /// The entity's component, which is added if it has none. The entity must be valid.
    T& obtain(Entity entity) const {
        T* found = find(entity);
        return found ? *found : put(entity, {});
    }

    /// Calls `visit(entity, component)` for each, in order. It must remove none.
    KINEO_DETAIL_INLINE void walk(auto visit) const {
        for (std::size_t place = 0; place < size(); ++place) visit(entityAt(place), at(place));
    }

    /// The same, from the last to the first. It may remove the one that it is given.
    KINEO_DETAIL_INLINE void each(auto visit) const {
        for (std::size_t place = size(); place-- > 0;) visit(entityAt(place), at(place));
    }

private:
    AnyPool* pool_;
};

} // namespace kineo::detail
