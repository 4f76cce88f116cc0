// Finds components and writes floats into them, with the types of the registry and the component erased.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/ecs/adapter.hpp>
#include <kineo/scene/detail/member_path.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace kineo::detail {

/// Work is done in batches of up to 64 items, each in a lane of its own. A `LaneSet` has a bit for each lane.
inline constexpr std::size_t laneCount = 64;
template <class T> using Lanes = std::array<T, laneCount>;
using LaneSet = std::uint64_t;
inline constexpr LaneSet allLanes = ~LaneSet{0};

constexpr LaneSet onlyLane(std::size_t lane) {
    return LaneSet{1} << lane;
}

/// `lanes` is not empty.
constexpr std::size_t lowestLane(LaneSet lanes) {
    return static_cast<std::size_t>(std::countr_zero(lanes));
}

/// A float has one part, a `Vec2` two, and so on up to the four of a `Color`.
inline constexpr std::size_t mostParts = 4;

/// `parts` floats that lie side by side in a component, `offset` bytes into it.
struct FloatField {
    std::uint32_t offset = 0, parts = 0;
};

/// By part, and then by lane.
using LaneValues = std::array<Lanes<float>, mostParts>;

/// A batch of writes. Each lane writes its values to `fields[fieldIndices[lane]]` of its entity.
struct FloatWrites {
    const Lanes<EntityBits>& entities;
    const Lanes<std::uint16_t>& fieldIndices;
    const FloatField* fields;
    const LaneValues& values;
};

template <class = void> class BasicPropertyList;
using PropertyList = BasicPropertyList<>;

/// The components of one type in one registry.
class ComponentAccess {
public:
    /// Gives the access to the same type in the property table of another registry.
    using Finder = const ComponentAccess& (*)(PropertyList&);

    ComponentAccess(TypeId id, std::string_view spelling, Finder seek) : type{id}, name{spelling}, finder{seek} {}
    ComponentAccess(const ComponentAccess&) = delete;
    ComponentAccess& operator=(const ComponentAccess&) = delete;
    virtual ~ComponentAccess() = default;

    /// Null if the entity is gone or has no such component.
    virtual void* find(EntityBits entity) const = 0;

    /// Those of `lanes` for which `find` would give null.
    virtual LaneSet missing(const Lanes<EntityBits>& entities, LaneSet lanes) const = 0;

    /// Writes these lanes, from the lowest up. Returns those whose component is missing.
    virtual LaneSet write(const FloatWrites& writes, LaneSet lanes) const = 0;

    /// Writes one field for every lane with no look-ups, if the entities lie side by side in the pool in this order.
    /// Otherwise it writes nothing, and returns false.
    virtual bool writeNeighbours(const Lanes<EntityBits>& entities, FloatField field,
                                 const LaneValues& values) const = 0;

    const TypeId type;
    const std::string_view name;
    const Finder finder;
};

template <class AnyRegistry, class T> class PoolAccess final : public ComponentAccess {
    using Entity = EntityOf<AnyRegistry>;

public:
    PoolAccess(AnyRegistry& registry, Finder seek)
        : ComponentAccess{typeId<T>(), typeName<T>(), seek}, pool_{registry} {}

    void* find(EntityBits entity) const override { return pool_.find(static_cast<Entity>(entity)); }

    LaneSet missing(const Lanes<EntityBits>& entities, LaneSet lanes) const override {
        const PoolRef<AnyRegistry, T> pool = pool_;
        LaneSet missed = 0;
        for (; lanes != 0; lanes &= lanes - 1) {
            const std::size_t lane = lowestLane(lanes);
            if (!pool.find(static_cast<Entity>(entities[lane]))) [[unlikely]]
                missed |= onlyLane(lane);
        }
        return missed;
    }

    LaneSet write(const FloatWrites& batch, LaneSet lanes) const override {
        const FloatWrites writes = batch; // copies, which the compiler knows that no store can change
        const PoolRef<AnyRegistry, T> pool = pool_;
        LaneSet missed = 0;
        for (; lanes != 0; lanes &= lanes - 1) {
            const std::size_t lane = lowestLane(lanes);
            T* owner = pool.find(static_cast<Entity>(writes.entities[lane]));
            if (!owner) [[unlikely]] {
                missed |= onlyLane(lane);
                continue;
            }
            const FloatField field = writes.fields[writes.fieldIndices[lane]];
            fieldAt<float>(owner, field.offset) = writes.values[0][lane];
            for (std::uint32_t part = 1; part < field.parts; ++part)
                fieldAt<float>(owner, field.offset + part * floatBytes) = writes.values[part][lane];
        }
        return missed;
    }

    bool writeNeighbours(const Lanes<EntityBits>& entities, FloatField field, const LaneValues& values) const override {
        const std::size_t first = placeOfFirst(static_cast<Entity>(entities.front()));
        const std::size_t last = first + laneCount - 1;
        if (last >= pool_.size() || pool_.entityAt(last) != static_cast<Entity>(entities.back())) return false;
        EntityBits differences = 0;
        for (std::size_t lane = 0; lane < laneCount; ++lane)
            differences |= bitsOf(pool_.entityAt(first + lane)) ^ entities[lane];
        if (differences != 0) return false;
        nextPlace_ = last + 1;
        prefetchStreamBytes(&pool_.entityAt(first), laneCount * sizeof(Entity));
        for (std::uint32_t part = 0; part < field.parts; ++part) {
            KINEO_DETAIL_UNROLL
            for (std::size_t lane = 0; lane < laneCount; ++lane) {
                float& written = fieldAt<float>(&pool_.at(first + lane), field.offset + part * floatBytes);
                written = values[part][lane];
                prefetchStream(&written);
            }
        }
        return true;
    }

private:
    static constexpr std::uint32_t floatBytes = sizeof(float);

    /// The pool's size if the entity is absent. Batches mostly follow one another, and a look-up would miss the cache.
    std::size_t placeOfFirst(Entity entity) const {
        if (nextPlace_ < pool_.size() && pool_.entityAt(nextPlace_) == entity) return nextPlace_;
        return std::min<std::size_t>(pool_.placeOf(entity), pool_.size());
    }

    PoolRef<AnyRegistry, T> pool_;
    mutable std::size_t nextPlace_ = 0; ///< Only a guess: just past the last batch that was written.
};

} // namespace kineo::detail
