#pragma once

#include <kineo/ecs/detail/pool.hpp>

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace kineo {

/// The entities that have all of `Ts`, newest first. While iterating, you may create entities (they are not visited),
/// and destroy the current one or remove its components. A view is valid while its registry lives.
template <class... Ts> class View {
    template <class T> using PoolOf = detail::Pool<std::remove_const_t<T>>;

    template <bool WithComponents> class Iterator;

    struct Rows {
        View view;
        Iterator<true> begin() const { return {view, view.lead()}; }
        Iterator<true> end() const { return {view, nullptr}; }
    };

public:
    /// `for (Entity entity : view)`
    Iterator<false> begin() const { return {*this, lead()}; }
    Iterator<false> end() const { return {*this, nullptr}; }

    /// `for (auto [entity, a, b] : view.each())`
    Rows each() const { return {*this}; }

    /// Calls `visit(entity, components...)` or `visit(components...)`.
    template <class Visit>
    requires std::is_invocable_v<Visit&, Entity, Ts&...> || std::is_invocable_v<Visit&, Ts&...>
    void each(Visit visit) const {
        for (const Entity entity : *this) {
            if constexpr (std::is_invocable_v<Visit&, Entity, Ts&...>) {
                visit(entity, get<Ts>(entity)...);
            } else {
                visit(get<Ts>(entity)...);
            }
        }
    }

private:
    friend class Registry;

    explicit View(PoolOf<Ts>*... pools) : pools_{pools...} {}

    template <class T> T& get(Entity entity) const {
        PoolOf<T>& pool = *std::get<PoolOf<T>*>(pools_);
        return pool.at(pool.placeOf(entity));
    }

    bool contains(Entity entity) const { return (std::get<PoolOf<Ts>*>(pools_)->find(entity) && ...); }

    /// The smallest pool, or null if one does not exist.
    const detail::SparseSet* lead() const {
        const detail::SparseSet* smallest = std::get<0>(pools_);
        for (const detail::SparseSet* pool :
             {static_cast<const detail::SparseSet*>(std::get<PoolOf<Ts>*>(pools_))...}) {
            if (pool == nullptr) return nullptr;
            if (pool->size() < smallest->size()) smallest = pool;
        }
        return smallest;
    }

    std::tuple<PoolOf<Ts>*...> pools_;
};

template <class... Ts> template <bool WithComponents> class View<Ts...>::Iterator {
public:
    Iterator(View view, const detail::SparseSet* lead) : view_{view}, lead_{lead}, left_{lead ? lead->size() : 0} {
        settle();
    }

    auto operator*() const {
        const Entity entity = lead_->entityAt(left_ - 1);
        if constexpr (WithComponents) {
            return std::tuple<Entity, Ts&...>{entity, view_.template get<Ts>(entity)...};
        } else {
            return entity;
        }
    }

    Iterator& operator++() {
        if (--left_ > lead_->size()) left_ = lead_->size();
        settle();
        return *this;
    }

    bool operator==(const Iterator& other) const { return left_ == other.left_; }

private:
    void settle() {
        while (left_ != 0 && !view_.contains(lead_->entityAt(left_ - 1))) --left_;
    }

    View view_;
    const detail::SparseSet* lead_;
    std::size_t left_;
};

} // namespace kineo
