// Lets every system run on `entt::registry`: `kineo::BasicSystems anim{registry};`. The game brings EnTT 3.15 or
// later.
#pragma once

#include <kineo/ecs/adapter.hpp>

#include <entt/config/version.h>
#include <entt/entity/registry.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

static_assert(ENTT_VERSION_MAJOR * 100 + ENTT_VERSION_MINOR >= 315, "Kineo needs EnTT 3.15 or later");

namespace kineo::detail {

/// The component of a `LinkPool`. No entity has it.
struct LinkTag {};

/// Holds the link to the systems. It is a pool, because only those are told when an EnTT registry is moved or swapped.
template <class Id, class Allocator> class LinkPool final : public entt::basic_storage<LinkTag, Id, Allocator> {
public:
    using entt::basic_storage<LinkTag, Id, Allocator>::basic_storage;

    RegistryLink link;

private:
    void bind_any(entt::any /*registry*/) noexcept override { link.cut(); }
};

} // namespace kineo::detail

template <class Id, class Allocator> struct entt::storage_type<kineo::detail::LinkTag, Id, Allocator> {
    using type = kineo::detail::LinkPool<Id, Allocator>;
};

namespace kineo::detail {

template <class Id, class Allocator> struct Adapter<entt::basic_registry<Id, Allocator>> {
    using EnttRegistry = entt::basic_registry<Id, Allocator>;
    using Entity = Id;

    /// EnTT gives an id out again once its versions wrap around, or on `create(hint)`. This counts how often that may
    /// have happened at one index.
    struct IndexHistory {
        std::uint32_t life = 0;
        std::uint32_t freshVersion = 0; ///< The lowest version that no entity of this life has had.
    };

    struct SavedEntities {
        std::vector<Entity> ids; ///< The living, then those that wait, in the order that they will be given out.
        std::size_t living = 0;
        std::vector<Entity> livingByIndex; ///< `none` in the gaps.
        std::vector<IndexHistory> histories;
    };

    /// Components come and go through the storage, so the game's EnTT signals and groups follow.
    template <class T> class PoolRef {
        static constexpr std::size_t pageSize = entt::component_traits<T, Entity>::page_size;
        static constexpr bool isTag = pageSize == 0;

    public:
        explicit PoolRef(EnttRegistry& registry) : storage_{&registry.template storage<T>()} {}

        std::size_t size() const { return storage_->size(); }
        const Entity& entityAt(std::size_t place) const { return storage_->data()[place]; }

        std::size_t placeOf(Entity entity) const {
            return storage_->contains(entity) ? storage_->index(entity) : SIZE_MAX;
        }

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
            std::vector<Entity>& wanted = attachment(registry()).byIndex;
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

    static constexpr int indexBits = std::popcount(entt::entt_traits<Entity>::entity_mask);

    static std::uint32_t index(Entity entity) { return static_cast<std::uint32_t>(entt::to_entity(entity)); }
    static std::uint32_t version(Entity entity) { return static_cast<std::uint32_t>(entt::to_version(entity)); }

    static Entity make(std::uint32_t index, std::uint32_t version) {
        using Traits = entt::entt_traits<Entity>;
        return Traits::construct(index, static_cast<typename Traits::version_type>(version % Traits::version_mask));
    }

    static std::uint32_t life(const EnttRegistry& registry, Entity entity) {
        const Attachment* attached = registry.ctx().template find<Attachment>();
        return attached ? lifeIn(attached->histories, entity) : 0;
    }

    static RegistryLink& link(EnttRegistry& registry) {
        attachment(registry);
        return registry.template storage<LinkTag>().link;
    }

    static void saveEntities(const EnttRegistry& registry, SavedEntities& saved) {
        const auto& storage = *registry.template storage<Entity>();
        saved.living = storage.free_list();
        saved.ids.assign(storage.data(), storage.data() + storage.size());
        indexById(storage.data(), storage.data() + saved.living, saved.livingByIndex);
        if (const Attachment* attached = registry.ctx().template find<Attachment>())
            saved.histories = attached->histories;
    }

    static bool contains(const SavedEntities& saved, Entity entity, std::uint32_t life) {
        return holds(saved.livingByIndex, entity) && lifeIn(saved.histories, entity) == life;
    }

    static void restoreEntities(EnttRegistry& registry, const SavedEntities& saved) {
        auto& storage = registry.template storage<Entity>();
        std::vector<IndexHistory>& histories = attachment(registry).histories;
        for (std::size_t place = storage.free_list(); place-- > 0;) {
            if (place >= storage.free_list()) continue; // the game's signals may destroy others
            const Entity entity = storage.data()[place];
            if (!contains(saved, entity, lifeIn(histories, entity))) registry.destroy(entity);
        }
        histories = saved.histories;

        // The ids are laid out again underneath the signals, since the survivors are not new.
        QuietStorage& quiet = storage;
        if (!std::equal(saved.ids.begin(), saved.ids.end(), quiet.data(), quiet.data() + quiet.size())) {
            const Entity start = startOfFreshIds(quiet);
            quiet.free_list(0);
            quiet.clear();
            for (const Entity id : saved.ids) quiet.generate(id);
            quiet.start_from(start);
        }
        quiet.free_list(saved.living);
    }

    static void listEntities(const SavedEntities& saved, auto&& living, auto&& waiting) {
        for (const Entity id : saved.livingByIndex) {
            if (id != none) living(id);
        }
        for (std::size_t place = saved.living; place < saved.ids.size(); ++place) waiting(saved.ids[place]);
    }

    /// The histories stay, so an entity that lives here under a listed id counts as the same one.
    template <class Ids> static void assignEntities(SavedEntities& saved, const Ids& living, const Ids& waiting) {
        saved.ids.assign(living.begin(), living.end());
        saved.ids.insert(saved.ids.end(), waiting.begin(), waiting.end());
        saved.living = living.size();
        indexById(living.begin(), living.end(), saved.livingByIndex);
    }

private:
    using QuietStorage = entt::basic_storage<Entity, Entity, Allocator>;

    /// Kineo's entry in the registry's context.
    struct Attachment {
        std::vector<IndexHistory> histories; ///< By index.
        std::vector<Entity> byIndex;         ///< Scratch space.
    };

    static Attachment& attachment(EnttRegistry& registry) {
        if (Attachment* attached = registry.ctx().template find<Attachment>()) return *attached;
        registry.template on_construct<Entity>().template connect<&Adapter::created>();
        registry.template on_destroy<Entity>().template connect<&Adapter::destroyed>();
        return registry.ctx().template emplace<Attachment>();
    }

    static void destroyed(EnttRegistry& registry, Entity entity) {
        Attachment* attached = registry.ctx().template find<Attachment>();
        if (attached == nullptr) return;
        if (index(entity) >= attached->histories.size()) attached->histories.resize(std::size_t{index(entity)} + 1);
        attached->histories[index(entity)].freshVersion = version(entity) + 1;
    }

    static void created(EnttRegistry& registry, Entity entity) {
        Attachment* attached = registry.ctx().template find<Attachment>();
        if (attached == nullptr || index(entity) >= attached->histories.size()) return;
        IndexHistory& history = attached->histories[index(entity)];
        if (version(entity) < history.freshVersion) ++history.life;
        if (history.life == 0) return;
        if (const auto user = link(registry).user()) user->idReused(bitsOf(entity));
    }

    static std::uint32_t lifeIn(const std::vector<IndexHistory>& histories, Entity entity) {
        return index(entity) < histories.size() ? histories[index(entity)].life : 0;
    }

    /// Where EnTT began to count new ids: 0, unless the game has called `start_from`. It keeps that counter private, so
    /// this draws an id, and walks down through those in use. The storage must be cleared afterwards.
    static Entity startOfFreshIds(QuietStorage& storage) {
        storage.free_list(storage.size());
        std::uint32_t start = index(storage.generate());
        while (start > 0 && storage.current(static_cast<Entity>(start - 1)) != version(entt::tombstone)) --start;
        return static_cast<Entity>(start);
    }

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
