// Lets every system run on `entt::registry`: `kineo::BasicSystems anim{registry};`. The game brings EnTT (tried
// with 3.16).
#pragma once

#include <kineo/ecs/adapter.hpp>

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo::detail {

template <class Id, class Allocator> struct Adapter<entt::basic_registry<Id, Allocator>> {
    using EnttRegistry = entt::basic_registry<Id, Allocator>;
    using Entity = Id;

    struct SavedEntities {
        std::vector<Entity> ids; ///< The living, then those that wait, in the order that they will be given out.
        std::size_t living = 0;
        std::vector<Entity> livingByIndex; ///< `none` in the gaps.
    };

    /// Components come and go through the storage, so the game's EnTT signals and groups follow.
    template <class T> class PoolRef {
        static constexpr std::size_t pageSize = entt::component_traits<T, Entity>::page_size;
        static constexpr bool isTag = pageSize == 0;

    public:
        explicit PoolRef(EnttRegistry& registry) : storage_{&registry.template storage<T>()} {}

        std::size_t size() const { return storage_->size(); }
        const Entity& entityAt(std::size_t place) const { return storage_->data()[place]; }

        std::size_t placeOf(Entity entity) const { return storage_->index(entity); }

        T& at(std::size_t place) const {
            if constexpr (isTag) {
                return tag_;
            } else {
                return storage_->raw()[place / pageSize][place % pageSize];
            }
        }

        T* find(Entity entity) const { return storage_->contains(entity) ? &at(storage_->index(entity)) : nullptr; }

        T& put(Entity entity, T value) const {
            if (T* existing = find(entity)) return *existing = std::move(value);
            if constexpr (isTag) {
                storage_->emplace(entity);
            } else {
                storage_->emplace(entity, std::move(value));
            }
            return *find(entity);
        }

        void remove(Entity entity) const { storage_->remove(entity); }

        void save(std::vector<Entity>& owners, std::vector<T>& values) const {
            owners.clear();
            values.clear();
            for (std::size_t place = 0; place < size(); ++place) {
                if (entityAt(place) == entt::tombstone) continue;
                owners.push_back(entityAt(place));
                values.push_back(at(place));
            }
        }

        /// Only components that come or go raise a signal. The order comes back too, unless a group owns the pool.
        void restore(const std::vector<Entity>& owners, const std::vector<T>& values) const {
            if (std::equal(owners.begin(), owners.end(), storage_->data(), storage_->data() + size())) {
                for (std::size_t place = 0; place < size(); ++place) at(place) = values[place];
                return;
            }
            std::vector<Entity>& wanted = registry().ctx().template emplace<Scratch>().byIndex;
            indexById(owners.begin(), owners.end(), wanted);
            for (std::size_t place = size(); place-- > 0;) {
                if (place < size() && !holds(wanted, entityAt(place)) && entityAt(place) != entt::tombstone)
                    remove(entityAt(place));
            }
            for (std::size_t place = 0; place < owners.size(); ++place) put(owners[place], values[place]);
            if (registry().template owned<T>()) return;
            storage_->compact();
            storage_->sort_as(owners.rbegin(), owners.rend());
        }

    private:
        EnttRegistry& registry() const { return storage_->registry(); }

        typename EnttRegistry::template storage_for_type<T>* storage_;
        [[no_unique_address]] mutable std::conditional_t<isTag, T, std::false_type> tag_{};
    };

    static constexpr Entity none = entt::null;

    static std::uint32_t index(Entity entity) { return static_cast<std::uint32_t>(entt::to_entity(entity)); }
    static std::uint32_t version(Entity entity) { return static_cast<std::uint32_t>(entt::to_version(entity)); }

    static std::weak_ptr<void>& context(EnttRegistry& registry) {
        return registry.ctx().template emplace<Scratch>().context;
    }

    /// Unused ids at the end are left out: EnTT cannot forget them, and gives them out just as it would new ones.
    static void saveEntities(const EnttRegistry& registry, SavedEntities& saved) {
        const auto& storage = *registry.template storage<Entity>();
        saved.living = storage.free_list();
        std::size_t count = storage.size();
        while (count > saved.living && storage.data()[count - 1] == static_cast<Entity>(count - 1)) --count;
        saved.ids.assign(storage.data(), storage.data() + count);
        indexById(storage.data(), storage.data() + saved.living, saved.livingByIndex);
    }

    static bool contains(const SavedEntities& saved, Entity entity) { return holds(saved.livingByIndex, entity); }

    static void restoreEntities(EnttRegistry& registry, const SavedEntities& saved) {
        auto& storage = registry.template storage<Entity>();
        for (std::size_t place = storage.free_list(); place-- > 0;) {
            if (place < storage.free_list() && !contains(saved, storage.data()[place]))
                registry.destroy(storage.data()[place]);
        }
        // Lay the ids out again in the storage underneath the signals, since the survivors are not new.
        auto& quiet = static_cast<entt::basic_storage<Entity, Entity, Allocator>&>(storage);
        quiet.free_list(0);
        for (const Entity id : saved.ids) quiet.generate(id);
        for (std::size_t slot = 0; quiet.free_list() < quiet.size(); ++slot) {
            const Entity unused = static_cast<Entity>(slot);
            const Entity held = entt::entt_traits<Entity>::construct(entt::to_entity(unused), quiet.current(unused));
            if (held != entt::tombstone && quiet.index(held) >= quiet.free_list()) quiet.generate(unused);
        }
        quiet.free_list(saved.living);
    }

    static void listEntities(const SavedEntities& saved, auto&& living, auto&& waiting) {
        for (const Entity id : saved.livingByIndex) {
            if (id != none) living(id);
        }
        for (std::size_t place = saved.living; place < saved.ids.size(); ++place) waiting(saved.ids[place]);
    }

private:
    /// Kineo's entry in the registry's context.
    struct Scratch {
        std::weak_ptr<void> context;
        std::vector<Entity> byIndex;
    };

    static void indexById(auto first, auto last, std::vector<Entity>& byIndex) {
        byIndex.clear();
        for (; first != last; ++first) {
            if (index(*first) >= byIndex.size()) byIndex.resize(std::size_t{index(*first)} + 1, none);
            byIndex[index(*first)] = *first;
        }
    }

    static bool holds(const std::vector<Entity>& byIndex, Entity entity) {
        return index(entity) < byIndex.size() && byIndex[index(entity)] == entity;
    }
};

} // namespace kineo::detail
