#pragma once

#include <kineo/core/error.hpp>
#include <kineo/ecs/detail/world.hpp>
#include <kineo/ecs/view.hpp>
#include <kineo/fwd.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace kineo {

/// Entities and their components, in one packed pool per type. A reference to a component lasts until a component of
/// that type is added or removed. One thread uses a registry at a time, and it must outlive its systems. It can be
/// moved, but not copied.
class Registry {
public:
    Entity create() { return world_.create(); }

    /// Removes the entity with its components. Does nothing if it is already gone.
    void destroy(Entity entity) { world_.destroy(entity); }

    /// Destroys every entity, as for a new level. Systems keep their assets and handlers, and no old id becomes valid
    /// again. Assigning to a registry, or moving from it, is no way to do this: its systems then stop the program.
    void clear() {
        for (auto index = static_cast<std::uint32_t>(table().generations.size()); index-- > 0;)
            destroy(detail::makeEntity(index, table().generations[index]));
    }

    bool valid(Entity entity) const { return table().valid(entity); }

    /// The number of living entities.
    std::size_t size() const { return table().generations.size() - table().vacant.size(); }

    /// Adds a component made from `args`, or replaces the one that is there. Aborts if the entity is not valid.
    template <Component T, class... Args> T& emplace(Entity entity, Args&&... args) {
        if (!valid(entity)) misuse<T>("emplace on an entity that is not valid: ");
        T value = make<T>(std::forward<Args>(args)...);
        auto& pool = static_cast<detail::Pool<T>&>(world_.pool<T>().any());
        void* const added = pool.put(entity, std::addressof(value));
        if (pool.onEmplace) pool.onEmplace(entity);
        return *static_cast<T*>(added);
    }

    /// Does nothing if the entity has no such component.
    template <Component T> void remove(Entity entity) {
        if (detail::AnyPool* found = findPool<T>()) found->remove(entity);
    }

    template <Component T> bool has(Entity entity) const { return find<T>(entity) != nullptr; }

    /// Null if the entity is gone or has no such component.
    template <Component T> T* tryGet(Entity entity) { return find<T>(entity); }
    template <Component T> const T* tryGet(Entity entity) const { return find<T>(entity); }

    /// Aborts, naming the type, if the entity has no such component.
    template <Component T> T& get(Entity entity) { return require<T>(entity); }
    template <Component T> const T& get(Entity entity) const { return require<T>(entity); }

    /// The entities that have all of `Ts`, each of which may be const.
    template <class... Ts>
    requires(sizeof...(Ts) > 0) View<Ts...> view() {
        return View<Ts...>{{&world_.pool<std::remove_const_t<Ts>>().any()...}};
    }

    template <class... Ts>
    requires(sizeof...(Ts) > 0) View<const Ts...> view()
    const { return View<const Ts...>{{findPool<std::remove_const_t<Ts>>()...}}; }

private:
    friend struct detail::Adapter<Registry>;

    const detail::EntityTable& table() const { return world_.entities.table; }

    template <class T, class... Args> static T make(Args&&... args) {
        if constexpr (sizeof...(Args) == 0) {
            return T();
        } else if constexpr (std::is_constructible_v<T, Args...>) {
            T value(std::forward<Args>(args)...);
            return value;
        } else {
            return T{std::forward<Args>(args)...};
        }
    }

    template <class T> [[noreturn]] static void misuse(const char* what, const char* hint = "") {
        detail::misuse(what, (std::string{detail::typeName<T>()} + hint).c_str());
    }

    template <class T> detail::AnyPool* findPool() const { return world_.findPool(detail::typeId<T>()); }

    template <class T> T* find(Entity entity) const {
        detail::AnyPool* found = findPool<T>();
        return found ? detail::Components<T>{*found}.find(entity) : nullptr;
    }

    template <class T> T& require(Entity entity) const {
        T* component = find<T>(entity);
        if (!component) misuse<T>("get of a component that the entity does not have: ", detail::absenceHint<T>);
        return *component;
    }

    detail::World world_;
};

namespace detail {

/// All that Kineo needs of a kind of registry. `kineo/entt.hpp` gives the same for EnTT.
template <> struct Adapter<Registry> {
    using Entity = kineo::Entity;

    static World& world(Registry& registry) { return registry.world_; }

    /// The pool of a component that the game can see.
    template <class T> static AnyPool& pool(Registry& registry) { return registry.world_.pool<T>().any(); }

    /// Lets the engines find the pools of these. Here they make them for themselves.
    template <class... Ts> static void expose(Registry& /*registry*/) {}
};

} // namespace detail

/// The entity type of a registry.
template <SupportedRegistry AnyRegistry> using EntityOf = typename detail::Adapter<AnyRegistry>::Entity;

} // namespace kineo
