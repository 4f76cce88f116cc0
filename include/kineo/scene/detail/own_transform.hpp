#pragma once

#include <kineo/scene/detail/property_list.hpp>

#include <optional>

namespace kineo::detail {

/// A float of a transform, by its `TweenTarget`.
inline float& partOf(Transform& transform, PropertyIndex part) {
    return fieldAt<float>(&transform, 4 * part);
}

/// The game's own transform: whatever the first `TweenTarget`s are bound to. It places the entities that have no
/// `Transform`. A part that an entity lacks counts as that of the default one.
template <class = void> class OwnTransform {
public:
    /// None unless the game has bound one. `links` may be null.
    static std::optional<OwnTransform> of(const SceneLinks* links) {
        return links && links->rebound ? std::optional{OwnTransform{*links->rebound}} : std::nullopt;
    }

    /// Whether the entity has one of the parts that come before `end`.
    bool places(Entity entity, PropertyIndex end = transformParts) const {
        return end != 0 && (table_.ownerOf(end - 1, entity) || places(entity, end - 1));
    }

    Transform read(Entity entity) const {
        Transform transform;
        for (PropertyIndex part = 0; part < transformParts; ++part) {
            float& value = partOf(transform, part);
            if (void* owner = table_.ownerOf(part, entity))
                value = table_.read(table_.binding(part), entity, owner, value);
        }
        return transform;
    }

    /// Writes the parts that come before `end`.
    void write(Entity entity, Transform transform, PropertyIndex end = transformParts) const {
        for (PropertyIndex part = 0; part < end; ++part) {
            if (void* owner = table_.ownerOf(part, entity))
                table_.store(table_.binding(part), entity, owner, partOf(transform, part));
        }
    }

    /// Calls `visit(entity)` for each entity that it places.
    void each(auto visit) const {
        const AnyPool* last = &table_.transforms;
        for (PropertyIndex part = 0; part < transformParts; ++part) {
            const AnyPool& pool = *table_.binding(part).component;
            if (std::exchange(last, &pool) == &pool) continue;
            for (std::size_t place = 0; place < pool.size(); ++place) {
                const Entity entity = pool.entityAt(place);
                if (entity != Entity{} && !table_.transforms.find(entity) && !places(entity, part)) visit(entity);
            }
        }
    }

private:
    explicit OwnTransform(const PropertyList& table) : table_{table} {}

    const PropertyList& table_;
};

} // namespace kineo::detail
