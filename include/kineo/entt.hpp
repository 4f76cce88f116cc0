// Lets every system run on `entt::registry`: `kineo::BasicSystems anim{registry};`. The game brings EnTT 3.15 or
// later.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/kineo.hpp>

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

static_assert(ENTT_VERSION_MAJOR * 100 + ENTT_VERSION_MINOR >= 315, "Kineo needs EnTT 3.15 or later");

namespace kineo::detail {

/// `entt::entity`, or an id of the game's own for `entt::basic_registry`.
template <class Id>
requires(std::is_enum_v<Id> && !std::same_as<Id, Entity> && sizeof(Id) >= 4) struct IdCodec<Id> {
    using Traits = entt::entt_traits<Id>;

    static constexpr Entity decode(Id id) {
        if (id == entt::null || id == entt::tombstone) return {};
        return makeEntity(static_cast<std::uint32_t>(Traits::to_entity(id)),
                          2 * static_cast<std::uint32_t>(Traits::to_version(id)) + 1);
    }

    static constexpr Id encode(Entity entity) {
        if (entity == Entity{}) return entt::null;
        return Traits::construct(indexOf(entity), static_cast<typename Traits::version_type>(generationOf(entity) / 2));
    }
};

/// `entt::null`, and handles.

template <std::convertible_to<entt::entity> Id>
requires(std::is_class_v<Id> && !std::convertible_to<Id, Entity>) struct IdCodec<Id> : IdCodec<entt::entity> {
};

template <> struct IdCodec<entt::null_t> : IdCodec<entt::entity> {};

/// What all the pools of an EnTT registry do alike, whatever they hold.
template <class EnttRegistry> class EnttSet : public AnyPool, protected ForeignPool {
protected:
    using Id = typename EnttRegistry::entity_type;

    EnttSet(TypeId id, std::string_view spelling, std::size_t bytes, typename EnttRegistry::common_type& set)
        : AnyPool{id, spelling, bytes}, set_{set} {
        foreign_ = this;
    }

    void remove(Entity entity) override { set_.remove(idAs<Id>(entity)); }
    std::size_t size() const override { return set_.size(); }
    Entity entityAt(std::size_t place) const override { return AnyEntity{set_.data()[place]}; }

    std::size_t placeOf(Entity entity) const override {
        const Id id = idAs<Id>(entity);
        return set_.contains(id) ? set_.index(id) : SIZE_MAX;
    }

    /// Ids mostly stay where they are, and comparing them is much quicker than converting them.
    Block<void> block(std::size_t first) const override {
        const std::size_t count = smaller(run_ - first % run_, set_.size() - first);
        if (seen_.size() < set_.size()) seen_.resize(set_.size(), entt::null), converted_.resize(set_.size());
        if (std::memcmp(&seen_[first], set_.data() + first, count * sizeof(Id)) != 0) {
            for (std::size_t place = first; place < first + count; ++place)
                converted_[place] = AnyEntity{seen_[place] = set_.data()[place]};
        }
        return {static_cast<const ForeignPool*>(this)->at(first), &converted_[first], count};
    }

    typename EnttRegistry::common_type& set_;
    std::size_t run_ = 1; ///< So many components are surely neighbours in memory.

private:
    mutable std::vector<Id> seen_;          ///< By place, as `block` last found them.
    mutable std::vector<Entity> converted_; ///< The same.
};

/// Components come and go through the storage, so the game's EnTT signals and groups follow. The engines see a
/// `BasicParent` as a `Parent`, in a copy that they only read.
template <class EnttRegistry, class T> class EnttPool final : public EnttSet<EnttRegistry> {
    using Id = typename EnttRegistry::entity_type;
    static constexpr bool isParent = std::same_as<T, Parent>;
    using Stored = std::conditional_t<isParent, BasicParent<Id>, T>;
    static constexpr std::size_t pageSize = entt::component_traits<Stored, Id>::page_size;

public:
    explicit EnttPool(EnttRegistry& registry)
        : EnttSet<EnttRegistry>{typeId<T>(), typeName<T>(), sizeof(T), registry.template storage<Stored>()},
          storage_{registry.template storage<Stored>()} {
        if (!isParent && pageSize != 0) this->run_ = smaller(pageSize, blockSize);
        if (!storage_.empty()) this->asked_ = this;
        this->showsCopies = isParent;
        this->mayHaveHoles = storage_.policy() == entt::deletion_policy::in_place;
        storage_.on_construct().template connect<&EnttPool::emplaced>(*this);
        storage_.on_update().template connect<&EnttPool::emplaced>(*this);
    }

private:
    void* find(Entity entity) const override {
        const std::size_t place = EnttSet<EnttRegistry>::placeOf(entity);
        return place == SIZE_MAX ? nullptr : at(place);
    }

    void* at(std::size_t place) const override {
        if constexpr (pageSize == 0) {
            if (copies_.empty()) copies_.emplace_back();
            return copies_.data();
        } else if constexpr (isParent) {
            const Stored& link = storage_.raw()[place / pageSize][place % pageSize];
            if (copies_.size() < storage_.size()) copies_.resize(storage_.size());
            return &(copies_[place] = {AnyEntity{link.entity}, link.point, link.inherit, link.afterSlot});
        } else {
            return std::addressof(storage_.raw()[place / pageSize][place % pageSize]);
        }
    }

    void* put(Entity entity, void* value) override {
        const auto store = [&](auto&&... stored) {
            const Id id = idAs<Id>(entity);
            if (storage_.contains(id)) return ((storage_.get(id) = std::move(stored)), ...), void();
            const bool outer = std::exchange(putting_, true);
            storage_.emplace(id, std::move(stored)...);
            putting_ = outer;
        };
        [[maybe_unused]] T& given = *static_cast<T*>(value);
        if constexpr (pageSize == 0) {
            store();
        } else if constexpr (isParent) {
            store(Stored{idAs<Id>(given.entity), given.point, given.inherit, given.afterSlot});
        } else {
            store(given);
        }
        return find(entity);
    }

    /// The order of a pool that a group owns is the group's.
    void arrange(const std::vector<Entity>& owners) override {
        if (storage_.registry().template owned<Stored>()) return;
        ids_.clear();
        for (const Entity owner : owners) ids_.push_back(idAs<Id>(owner));
        storage_.compact();
        storage_.sort_as(ids_.rbegin(), ids_.rend());
    }

    void emplaced(EnttRegistry& /*registry*/, Id id) {
        this->asked_ = this;
        if (this->onEmplace && !putting_) this->onEmplace(AnyEntity{id});
    }

    typename EnttRegistry::template storage_for_type<Stored>& storage_;
    mutable std::vector<std::conditional_t<isParent || pageSize == 0, T, char>> copies_;
    std::vector<Id> ids_; ///< Scratch space.
    bool putting_ = false;
};

/// The component of an `EnttWorld`. No entity has it.
struct WorldTag {};

/// Holds the `World` of an EnTT registry. It is a pool, because only those are told when a registry is moved or
/// swapped.
template <class Id, class Allocator>
class EnttWorld final : public entt::basic_storage<WorldTag, Id, Allocator>, ForeignEntities {
    using IdAllocator = typename std::allocator_traits<Allocator>::template rebind_alloc<Id>;
    using EnttRegistry = entt::basic_registry<Id, IdAllocator>;
    using QuietStorage = entt::basic_storage<Id, Id, IdAllocator>;

public:
    using entt::basic_storage<WorldTag, Id, Allocator>::basic_storage;

    World& worldOf(EnttRegistry& registry) {
        registry_ = &registry;
        if (std::exchange(world_.foreign, static_cast<ForeignEntities*>(this))) return world_;
        idType = typeId<Id>();
        indexLimit = static_cast<std::uint32_t>(entt::entt_traits<Id>::entity_mask);
        versionLimit = static_cast<std::uint32_t>(entt::entt_traits<Id>::version_mask);
        // EnTT does not know in which order those that are there were made, so that of their indices stands in.
        world_.current().table.eachLiving([this](Entity entity) { world_.entities.noteBirth(entity); });
        registry.template on_construct<Id>().template connect<&EnttWorld::created>(*this);
        registry.template on_destroy<Id>().template connect<&EnttWorld::destroyed>(*this);
        return world_;
    }

private:
    void bind_any(entt::any /*registry*/) noexcept override { world_.link.cut(); }

    bool valid(Entity entity) const override { return registry_->valid(idAs<Id>(entity)); }
    Entity create() override { return AnyEntity{registry_->create()}; }
    void destroy(Entity entity) override { registry_->destroy(idAs<Id>(entity)); }
    Entity loadId(const void* id) const override { return AnyEntity{*static_cast<const Id*>(id)}; }
    void storeId(void* id, Entity entity) const override { *static_cast<Id*>(id) = idAs<Id>(entity); }

    std::size_t poolCount() const override {
        const auto pools = registry_->storage();
        return static_cast<std::size_t>(pools.end() - pools.begin());
    }

    void eachPool(PoolVisitor visit) const override {
        for (const auto [id, pool] : registry_->storage())
            visit(pool.info().name(), pool.empty() ? Entity{} : loadId(pool.data()));
    }

    void list() override {
        const QuietStorage& ids = registry_->template storage<Id>();
        EntityTable& table = world_.entities.table;
        std::vector<Entity>& order = world_.entities.order;
        if (order.size() == ids.free_list() && listed_.size() == ids.size() &&
            (ids.empty() || std::memcmp(listed_.data(), ids.data(), ids.size() * sizeof(Id)) == 0))
            return;
        listed_.assign(ids.data(), ids.data() + ids.size());
        table.generations.clear();
        table.vacant.clear();
        order.clear();
        for (std::size_t place = ids.size(); place-- > 0;)
            table.list(loadId(ids.data() + place), place < ids.free_list());
        for (std::size_t place = 0; place < ids.free_list(); ++place) order.push_back(loadId(ids.data() + place));
    }

    /// The ids are laid out again underneath the signals, since the survivors are not new.
    void restore(const Entities& saved) override {
        const Entities& now = world_.current();
        if (now.order == saved.order && now.table == saved.table) return;
        wanted_.clear();
        for (const Entity living : saved.order) wanted_.push_back(idAs<Id>(living));
        saved.table.eachWaiting([&](Entity waiting) { wanted_.push_back(idAs<Id>(waiting)); });
        QuietStorage& ids = registry_->template storage<Id>();
        if (!std::equal(wanted_.begin(), wanted_.end(), ids.data(), ids.data() + ids.size())) {
            const Id start = startOfFreshIds(ids);
            ids.free_list(0);
            ids.clear();
            for (const Id id : wanted_) ids.generate(id);
            ids.start_from(start);
        }
        ids.free_list(saved.order.size());
    }

    /// Where EnTT began to count new ids: 0, unless the game has called `start_from`. It keeps that counter private, so
    /// this draws an id, and walks down through those in use. The storage must be cleared afterwards.
    static Id startOfFreshIds(QuietStorage& ids) {
        ids.free_list(ids.size());
        auto start = entt::to_entity(ids.generate());
        while (start > 0 && ids.current(static_cast<Id>(start - 1)) != entt::entt_traits<Id>::version_mask) --start;
        return static_cast<Id>(start);
    }

    void destroyed(EnttRegistry& /*registry*/, Id id) {
        const Entity entity = AnyEntity{id};
        std::vector<IndexHistory>& histories = world_.entities.histories;
        if (indexOf(entity) >= histories.size()) histories.resize(std::size_t{indexOf(entity)} + 1);
        histories[indexOf(entity)].freshGeneration = generationOf(entity) + 1;
        world_.forget(entity);
    }

    void created(EnttRegistry& /*registry*/, Id id) {
        const Entity entity = AnyEntity{id};
        world_.entities.noteBirth(entity);
        if (indexOf(entity) >= world_.entities.histories.size()) return;
        IndexHistory& history = world_.entities.histories[indexOf(entity)];
        if (generationOf(entity) < history.freshGeneration) ++history.life;
        if (const auto user = history.life == 0 ? nullptr : world_.link.user.lock()) user->idReused(entity);
    }

    World world_;
    EnttRegistry* registry_ = nullptr;
    std::vector<Id> listed_; ///< The ids as `list` last found them.
    std::vector<Id> wanted_; ///< Scratch space.
};

template <class Id, class Allocator> struct Adapter<entt::basic_registry<Id, Allocator>> {
    using EnttRegistry = entt::basic_registry<Id, Allocator>;
    using Entity = Id;

    static World& world(EnttRegistry& registry) { return registry.template storage<WorldTag>().worldOf(registry); }

    template <class T> static AnyPool& pool(EnttRegistry& registry) {
        AnyPool* found = world(registry).findPool(typeId<T>());
        return found ? *found
                     : world(registry).addPool(typeId<T>(), makeUniqueAs<AnyPool, EnttPool<EnttRegistry, T>>(registry));
    }

    template <class... Ts> static void expose([[maybe_unused]] EnttRegistry& registry) { (pool<Ts>(registry), ...); }
};

} // namespace kineo::detail

template <class Id, class Allocator> struct entt::storage_type<kineo::detail::WorldTag, Id, Allocator> {
    using type = kineo::detail::EnttWorld<Id, Allocator>;
};
