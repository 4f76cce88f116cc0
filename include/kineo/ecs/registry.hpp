#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/core/error.hpp>
#include <kineo/ecs/detail/pool.hpp>
#include <kineo/ecs/detail/registry_link.hpp>
#include <kineo/ecs/detail/type_id.hpp>
#include <kineo/ecs/view.hpp>

#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace kineo {

/// Entities and their components, in one packed pool per type. A reference to a component lasts until a component of
/// that type is added or removed. One thread uses a registry at a time, and it must outlive its systems.
class Registry {
public:
    Registry() = default;
    Registry(Registry&&) noexcept = default;
    Registry& operator=(Registry&&) noexcept = default;
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;
    ~Registry() = default;

    Entity create() { return entities_.create(); }

    /// Removes the entity with its components. Does nothing if it is already gone.
    void destroy(Entity entity) {
        if (!valid(entity)) return;
        entities_.destroy(entity);
        for (const std::unique_ptr<detail::SparseSet>& pool : pools_) pool->remove(entity);
    }

    /// Destroys every entity, as for a new level. Systems keep their assets and handlers, and no old id becomes valid
    /// again. Assigning to a registry, or moving from it, is no way to do this: its systems then stop the program.
    void clear() {
        for (auto index = static_cast<std::uint32_t>(entities_.generations.size()); index-- > 0;) {
            destroy(detail::makeEntity(index, entities_.generations[index]));
        }
    }

    bool valid(Entity entity) const { return entities_.valid(entity); }

    /// The number of living entities.
    std::size_t size() const { return entities_.size(); }

    /// Adds a component made from `args`, or replaces the one that is there. Aborts if the entity is not valid.
    template <Component T, class... Args> T& emplace(Entity entity, Args&&... args) {
        if (!valid(entity)) misuse<T>("emplace on an entity that is not valid: ");
        if constexpr (std::is_constructible_v<T, Args...>) {
            return pool<T>().put(entity, make<T>(std::forward<Args>(args)...));
        } else {
            return pool<T>().put(entity, T{std::forward<Args>(args)...});
        }
    }

    /// Does nothing if the entity has no such component.
    template <Component T> void remove(Entity entity) {
        if (detail::Pool<T>* found = findPool<T>()) found->remove(entity);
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
    requires(sizeof...(Ts) > 0) View<Ts...> view() { return View<Ts...>{&pool<std::remove_const_t<Ts>>()...}; }
    template <class... Ts>
    requires(sizeof...(Ts) > 0) View<const Ts...> view()
    const { return View<const Ts...>{findPool<std::remove_const_t<Ts>>()...}; }

private:
    friend struct detail::Adapter<Registry>;

    struct Entry {
        detail::TypeId type = 0;
        detail::SparseSet* pool = nullptr;
    };

    template <class T, class... Args> static T make(Args&&... args) {
        if constexpr (sizeof...(Args) == 0) {
            return T();
        } else {
            T value(std::forward<Args>(args)...);
            return value;
        }
    }

    template <class T> [[noreturn]] static void misuse(const char* what, const char* hint = "") {
        detail::misuse(what, (std::string{detail::typeName<T>()} + hint).c_str());
    }

    template <class T> T* find(Entity entity) const {
        detail::Pool<T>* found = findPool<T>();
        return found ? found->find(entity) : nullptr;
    }

    template <class T> T& require(Entity entity) const {
        T* component = find<T>(entity);
        if (component == nullptr)
            misuse<T>("get of a component that the entity does not have: ", detail::absenceHint<T>);
        return *component;
    }

    /// Where a type is, or would go, in the open-addressed index.
    std::size_t probe(detail::TypeId type) const {
        const std::size_t mask = index_.size() - 1;
        auto at = static_cast<std::size_t>(type & mask);
        while (index_[at].type != type && index_[at].type != 0) at = (at + 1) & mask;
        return at;
    }

    template <class T> detail::Pool<T>* findPool() const {
        return index_.empty() ? nullptr : static_cast<detail::Pool<T>*>(index_[probe(detail::typeId<T>())].pool);
    }

    template <class T> KINEO_DETAIL_INLINE detail::Pool<T>& pool() {
        if (detail::Pool<T>* found = findPool<T>()) return *found;
        return makePool<T>();
    }

    template <class T> KINEO_DETAIL_NOINLINE detail::Pool<T>& makePool() {
        return static_cast<detail::Pool<T>&>(
            addPool(detail::typeId<T>(), detail::makeUniqueAs<detail::SparseSet, detail::Pool<T>>()));
    }

    template <class = void> detail::SparseSet& addPool(detail::TypeId type, std::unique_ptr<detail::SparseSet> added) {
        pools_.push_back(std::move(added));
        if (pools_.size() * 4 > index_.size()) {
            for (const Entry& entry :
                 std::exchange(index_, std::vector<Entry>(index_.empty() ? 64 : index_.size() * 2))) {
                if (entry.type != 0) index_[probe(entry.type)] = entry;
            }
        }
        index_[probe(type)] = {type, pools_.back().get()};
        return *pools_.back();
    }

    detail::EntityTable entities_;
    std::vector<std::unique_ptr<detail::SparseSet>> pools_;
    std::vector<Entry> index_;
    detail::RegistryLink link_;
};

} // namespace kineo
