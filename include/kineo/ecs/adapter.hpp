// All that the systems need of a registry. `kineo/entt.hpp` gives the same for EnTT.
#pragma once

#include <kineo/ecs/registry.hpp>

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace kineo {
namespace detail {

/// In every registry, the components from place `n * blockSize` up to the next multiple are contiguous in memory.
inline constexpr std::size_t blockSize = 1024;

template <> struct Adapter<Registry> {
    using Entity = kineo::Entity;
    using SavedEntities = EntityTable;

    /// A cheap handle to the packed components of one type. It stays valid while components come and go.
    template <class T> class PoolRef {
    public:
        explicit PoolRef(Registry& registry) : pool_{&registry.pool<T>()} {}

        std::size_t size() const { return pool_->size(); }
        const Entity& entityAt(std::size_t place) const { return pool_->entityAt(place); }
        T& at(std::size_t place) const { return pool_->at(place); }

        /// At least `size()` if the entity is gone or has no such component.
        std::size_t placeOf(Entity entity) const { return pool_->placeOf(entity); }

        /// Null if the entity is gone or has no such component.
        KINEO_DETAIL_INLINE T* find(Entity entity) const { return pool_->find(entity); }

        /// Adds or replaces. The entity must be valid.
        T& put(Entity entity, T value) const { return pool_->put(entity, std::move(value)); }

        /// The last component takes the place of the removed one. An absent entity is ignored.
        void remove(Entity entity) const { pool_->remove(entity); }

        void save(std::vector<Entity>& owners, std::vector<T>& values) const { pool_->save(owners, values); }
        void restore(const std::vector<Entity>& owners, const std::vector<T>& values) const {
            pool_->restore(owners, values);
        }

    private:
        Pool<T>* pool_;
    };

    /// An id that is never valid.
    static constexpr Entity none{};

    /// How many of an id's low bits are its `index`.
    static constexpr int indexBits = 32;

    /// Small and dense: no two living entities share one.
    static std::uint32_t index(Entity entity) { return indexOf(entity); }

    /// Counts the entities that have had this index, from 0.
    static std::uint32_t version(Entity entity) { return generationOf(entity) / 2; }

    /// The inverse of those two. A version that is too high wraps around.
    static Entity make(std::uint32_t index, std::uint32_t version) { return makeEntity(index, version * 2 + 1); }

    /// Tells apart entities that have had the very same id. Here none do.
    static std::uint32_t life(const Registry& /*registry*/, Entity /*entity*/) { return 0; }

    static RegistryLink& link(Registry& registry) { return registry.link_; }

    static void saveEntities(const Registry& registry, SavedEntities& saved) { saved = registry.entities_; }
    static bool contains(const SavedEntities& saved, Entity entity, std::uint32_t /*life*/) {
        return saved.valid(entity);
    }

    /// Destroys the entities that `saved` lacks, revives the rest, and rewinds the order in which ids are given.
    static void restoreEntities(Registry& registry, const SavedEntities& saved) {
        const std::vector<std::uint32_t>& generations = registry.entities_.generations;
        if (generations != saved.generations) {
            for (std::uint32_t slot = 0; slot < generations.size(); ++slot) {
                const Entity entity = makeEntity(slot, generations[slot]);
                if (!saved.valid(entity)) registry.destroy(entity);
            }
        }
        registry.entities_ = saved;
    }

    /// The living entities, and then the ids that wait to be given out again.
    static void listEntities(const SavedEntities& saved, auto&& living, auto&& waiting) {
        for (std::uint32_t slot = 0; slot < saved.generations.size(); ++slot) {
            if (saved.generations[slot] % 2 == 1) living(makeEntity(slot, saved.generations[slot]));
        }
        for (std::size_t left = saved.vacant.size(); left-- > 0;) {
            waiting(makeEntity(saved.vacant[left], saved.generations[saved.vacant[left]] + 1));
        }
    }

    /// The inverse of `listEntities`, for ids that share no index. The indices between them are given out last.
    template <class Ids> static void assignEntities(SavedEntities& saved, const Ids& living, const Ids& waiting) {
        constexpr std::uint32_t unlisted = UINT32_MAX - 1;
        saved = {};
        const auto set = [&](Entity entity, std::uint32_t generation) {
            if (index(entity) >= saved.generations.size())
                saved.generations.resize(std::size_t{index(entity)} + 1, unlisted);
            saved.generations[index(entity)] = generation;
        };
        for (const Entity entity : living) set(entity, generationOf(entity));
        for (const Entity entity : waiting) set(entity, 0);
        for (auto slot = static_cast<std::uint32_t>(saved.generations.size()); slot-- > 0;) {
            if (saved.generations[slot] != unlisted) continue;
            saved.generations[slot] = 0;
            saved.vacant.push_back(slot);
        }
        for (auto entity = waiting.rbegin(); entity != waiting.rend(); ++entity) {
            set(*entity, generationOf(*entity) - 1);
            saved.vacant.push_back(index(*entity));
        }
    }
};

template <class AnyRegistry, class T> using PoolRef = typename Adapter<AnyRegistry>::template PoolRef<T>;

} // namespace detail

/// The entity type of a registry.
template <SupportedRegistry AnyRegistry> using EntityOf = typename detail::Adapter<AnyRegistry>::Entity;

namespace detail {

template <class AnyEntity> constexpr EntityBits bitsOf(AnyEntity entity) {
    return static_cast<EntityBits>(entity);
}

/// "entity 3", or "entity 3v2" for the third entity to have that index. It needs no memory from the heap.
template <class AnyRegistry> class EntityLabel {
public:
    explicit EntityLabel(EntityOf<AnyRegistry> entity) {
        append(Adapter<AnyRegistry>::index(entity));
        if (Adapter<AnyRegistry>::version(entity) == 0) return;
        letters_[size_++] = 'v';
        append(Adapter<AnyRegistry>::version(entity));
    }

    operator std::string_view() const { return {letters_.data(), size_}; }

private:
    void append(std::uint32_t number) {
        char* const start = letters_.data();
        size_ = static_cast<std::size_t>(std::to_chars(start + size_, start + size_ + 10, number).ptr - start);
    }

    std::array<char, 32> letters_{"entity "};
    std::size_t size_ = 7;
};

template <class AnyRegistry> std::string entityText(EntityOf<AnyRegistry> entity) {
    return std::string{std::string_view{EntityLabel<AnyRegistry>{entity}}};
}

} // namespace detail
} // namespace kineo
