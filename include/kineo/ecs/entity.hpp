#pragma once

#include <kineo/fwd.hpp>

#include <concepts>
#include <cstdint>

namespace kineo {

/// A 32-bit index and a 32-bit generation, so the id of a destroyed entity is not mistaken for a later one.
/// `Entity{}` is never valid.
enum class Entity : std::uint64_t {};

namespace detail {

constexpr std::uint32_t indexOf(Entity entity) {
    return static_cast<std::uint32_t>(entity);
}

/// It is odd in every id that was given out.
constexpr std::uint32_t generationOf(Entity entity) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(entity) >> 32);
}

constexpr Entity makeEntity(std::uint32_t index, std::uint32_t generation) {
    return Entity{std::uint64_t{generation} << 32 | index};
}

/// Translates a registry's ids to and from `Entity`, which is all that the engines know.
template <class Id> struct IdCodec;

template <std::convertible_to<Entity> Id> struct IdCodec<Id> {
    static constexpr Entity decode(Entity id) { return id; }
    static constexpr Entity encode(Entity entity) { return entity; }
};

template <class Id>
concept EntityId = requires(const Id& id) {
    IdCodec<Id>::decode(id);
};

template <EntityId Id> constexpr Id idAs(Entity entity) {
    return IdCodec<Id>::encode(entity);
}

} // namespace detail

/// The parameter of a call that takes an entity. Pass it an `Entity` or, on EnTT, an `entt::entity`.
class AnyEntity {
public:
    constexpr AnyEntity() = default;
    template <detail::EntityId Id> constexpr AnyEntity(const Id& id) : entity_{detail::IdCodec<Id>::decode(id)} {}

    constexpr operator Entity() const { return entity_; }

    /// For the `visitFields` of a component that holds one.
    friend const Entity& idIn(const AnyEntity& any) { return any.entity_; }

private:
    Entity entity_{};
};

} // namespace kineo
