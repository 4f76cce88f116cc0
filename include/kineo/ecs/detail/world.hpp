// A registry of any kind, as the engines see it. So one compiled copy of them serves both Kineo's and EnTT's.
#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/core/detail/visitor.hpp>
#include <kineo/ecs/detail/pool.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Gives out ids. A slot's generation is odd while its entity lives.
struct EntityTable {
    std::vector<std::uint32_t> generations;
    std::vector<std::uint32_t> vacant; ///< The last is used first.

    bool operator==(const EntityTable&) const = default;

    KINEO_DETAIL_INLINE bool valid(Entity entity) const {
        const std::uint32_t index = indexOf(entity), generation = generationOf(entity);
        return index < generations.size() && generations[index] == generation && generation % 2 == 1;
    }

    Entity create() {
        if (vacant.empty()) {
            generations.push_back(1);
            return makeEntity(static_cast<std::uint32_t>(generations.size() - 1), 1);
        }
        const std::uint32_t index = vacant.back();
        vacant.pop_back();
        return makeEntity(index, ++generations[index]);
    }

    /// Calls `visit(entity)` for each living entity, by index.
    void eachLiving(auto visit) const {
        for (std::uint32_t index = 0; index < generations.size(); ++index) {
            if (generations[index] % 2 == 1) visit(makeEntity(index, generations[index]));
        }
    }

    /// The same for the ids that wait to be given out again, in that order.
    void eachWaiting(auto visit) const {
        for (std::size_t left = vacant.size(); left-- > 0;)
            visit(makeEntity(vacant[left], generations[vacant[left]] + 1));
    }

    /// Notes an id as living, or else as the one that waits to be given out first.
    void list(Entity entity, bool living) {
        if (indexOf(entity) >= generations.size()) generations.resize(std::size_t{indexOf(entity)} + 1);
        generations[indexOf(entity)] = generationOf(entity) - (living ? 0 : 1);
        if (!living) vacant.push_back(indexOf(entity));
    }
};

/// EnTT gives an id out again once its versions wrap around, or on `create(hint)`. This counts how often that may have
/// happened at one index.
struct IndexHistory {
    std::uint32_t life = 0;
    std::uint32_t freshGeneration = 0; ///< The lowest that no entity of this life has had.

    bool operator==(const IndexHistory&) const = default;
};

/// The entities of a registry, with the order in which it gives out ids.
struct Entities {
    EntityTable table;
    std::vector<IndexHistory> histories; ///< By index. Kineo's own registry needs none.
    std::vector<Entity> order;           ///< The living, as a foreign registry lists them.
    std::vector<std::uint64_t> births;   ///< By index. Those of entities that have gone mean nothing.
    std::uint64_t lastBirth = 0;

    /// Of two living entities, the one that was made later has the higher number.
    KINEO_DETAIL_INLINE std::uint64_t birthOf(Entity entity) const {
        return indexOf(entity) < births.size() ? births[indexOf(entity)] : 0;
    }

    void noteBirth(Entity entity) {
        if (indexOf(entity) >= births.size()) births.resize(std::size_t{indexOf(entity)} + 1);
        births[indexOf(entity)] = ++lastBirth;
    }

    /// Tells apart entities that have had the very same id.
    std::uint32_t life(Entity entity) const {
        return indexOf(entity) < histories.size() ? histories[indexOf(entity)].life : 0;
    }
};

/// What a registry knows of the systems that are bound to it.
class WorldUser {
public:
    virtual ~WorldUser() = default;

    /// A new entity was given an id that an earlier one may have had. Only EnTT does that. It must not call the game.
    virtual void idReused(Entity entity) = 0;

    /// The registry was assigned to, moved from or destroyed, so its pools are no longer those that were bound.
    bool registryLost = false;
};

/// Leads from a registry to its systems while any of them lives. They do not follow a move.
class WorldLink {
public:
    WorldLink() = default;
    WorldLink(WorldLink&& other) noexcept { other.cut(); }
    WorldLink& operator=(WorldLink&& other) noexcept { return cut(), other.cut(), *this; }
    ~WorldLink() { cut(); }

    /// Tells the systems that their registry is lost.
    void cut() {
        if (const auto bound = std::exchange(user, {}).lock()) bound->registryLost = true;
    }

    std::weak_ptr<WorldUser> user;
};

/// Gets the name of a pool's type, and an entity in it, which is none if it is empty.
using PoolVisitor = Visitor<std::string_view, Entity>;

/// What another kind of registry does for its entities.
class ForeignEntities {
public:
    virtual bool valid(Entity entity) const = 0;
    virtual Entity create() = 0;
    virtual void destroy(Entity entity) = 0;

    /// Brings the world's `table` and `order` up to date.
    virtual void list() = 0;

    /// Makes the saved ids its own. All that live here are among them.
    virtual void restore(const Entities& saved) = 0;

    /// Reads and writes an id of the type `idType`, as a component of the game holds it.
    virtual Entity loadId(const void* id) const = 0;
    virtual void storeId(void* id, Entity entity) const = 0;

    virtual std::size_t poolCount() const = 0;
    virtual void eachPool(PoolVisitor visit) const = 0;

    TypeId idType = 0;
    std::uint32_t indexLimit = 0, versionLimit = 0; ///< Its ids have an index and a version below these.

protected:
    ~ForeignEntities() = default;
};

/// The entities and pools of one registry. Beside a foreign registry's pools it keeps pools of its own, for the
/// components that only Kineo reads.
class World {
public:
    KINEO_DETAIL_INLINE bool valid(Entity entity) const {
        return foreign ? foreign->valid(entity) : entities.table.valid(entity);
    }

    Entity create() {
        if (foreign) return foreign->create();
        const Entity made = entities.table.create();
        entities.noteBirth(made);
        return made;
    }

    /// Does nothing if the entity is gone.
    void destroy(Entity entity) {
        if (!valid(entity)) return;
        if (foreign) return foreign->destroy(entity);
        ++entities.table.generations[indexOf(entity)];
        entities.table.vacant.push_back(indexOf(entity));
        forget(entity);
    }

    const Entities& current() {
        if (foreign) foreign->list();
        return entities;
    }

    /// Takes an entity out of Kineo's own pools.
    void forget(Entity entity) {
        for (const auto& pool : pools_) {
            if (!pool->foreign() && pool->find(entity)) pool->remove(entity);
        }
    }

    /// The pool of `T`, which is made as one of Kineo's own if there is none. Each `layer` has a pool of its own.
    template <class T> KINEO_DETAIL_INLINE Components<T> pool(TypeId layer = 0) {
        AnyPool* found = findPool(typeId<T>() + layer);
        return Components<T>{found ? *found : makePool<T>(layer)};
    }

    /// Null if there is none.
    KINEO_DETAIL_INLINE AnyPool* findPool(TypeId key) const {
        return index_.empty() ? nullptr : index_[probe(key)].pool;
    }

    /// These two take in all the pools of the game, also those that no system has asked for.
    std::size_t poolCount() const { return foreign ? foreign->poolCount() : pools_.size(); }

    void eachPool(PoolVisitor visit) const {
        if (foreign) return foreign->eachPool(visit);
        for (std::size_t place = 0; place < pools_.size(); ++place) {
            const AnyPool& each = *pools_[place];
            visit(each.name, each.size() == 0 ? Entity{} : each.entityAt(0));
        }
    }

    AnyPool& addPool(TypeId key, std::unique_ptr<AnyPool> added) {
        return alias(key, *pools_.emplace_back(std::move(added)));
    }

    /// Lets a pool be found under one more key.
    AnyPool& alias(TypeId key, AnyPool& pool) {
        if (!findPool(key) && 4 * ++keyCount_ > index_.size()) {
            for (const Entry& entry :
                 std::exchange(index_, std::vector<Entry>(index_.size() * 2 + (index_.empty() ? 64 : 0)))) {
                if (entry.pool) index_[probe(entry.key)] = entry;
            }
        }
        index_[probe(key)] = {key, &pool};
        return pool;
    }

    Entities entities; ///< Of a foreign registry, the `table` and the `order` are as `current` last left them.
    ForeignEntities* foreign = nullptr;
    WorldLink link;

private:
    struct Entry {
        TypeId key = 0;
        AnyPool* pool = nullptr;
    };

    /// Where a key is, or would go, in the open-addressed index.
    std::size_t probe(TypeId key) const {
        const std::size_t mask = index_.size() - 1;
        auto at = static_cast<std::size_t>(key & mask);
        while (index_[at].key != key && index_[at].pool) at = (at + 1) & mask;
        return at;
    }

    template <class T> KINEO_DETAIL_NOINLINE AnyPool& makePool(TypeId layer) {
        return addPool(typeId<T>() + layer, makeUniqueAs<AnyPool, Pool<T>>());
    }

    std::vector<std::unique_ptr<AnyPool>> pools_;
    std::vector<Entry> index_;
    std::size_t keyCount_ = 0;
};

} // namespace kineo::detail
