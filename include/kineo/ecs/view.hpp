#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/ecs/detail/pool.hpp>

#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>

namespace kineo {

/// The entities that have all of `Ts`, newest first. While iterating, you may create entities (they are not visited),
/// and destroy the current one or remove its components. A view is valid while its registry lives.
template <class... Ts> class View {
    using Pools = std::array<const detail::AnyPool*, sizeof...(Ts)>;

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
        const auto visitAll = [&](Entity entity, Ts*... found) {
            if (!(found && ...)) return;
            if constexpr (std::is_invocable_v<Visit&, Entity, Ts&...>) {
                visit(entity, *found...);
            } else {
                visit(*found...);
            }
        };
        const detail::AnyPool* const pool = lead();
        for (std::size_t left = pool ? pool->size() : 0; left != 0; left = detail::smaller(left - 1, pool->size())) {
            const Entity entity = pool->entityAt(left - 1);
            visitAll(entity, find<Ts>(entity)...);
        }
    }

private:
    friend class Registry;

    explicit View(Pools pools) : pools_{pools} {}

    template <class T> KINEO_DETAIL_INLINE T* find(Entity entity) const {
        std::size_t place = 0;
        (void)((std::is_same_v<T, Ts> || (++place, false)) || ...);
        return static_cast<T*>(pools_[place]->find(entity, sizeof(T)));
    }

    bool contains(Entity entity) const { return (find<Ts>(entity) && ...); }

    /// The smallest pool, or null if one does not exist.
    const detail::AnyPool* lead() const {
        const detail::AnyPool* smallest = pools_[0];
        for (const detail::AnyPool* pool : pools_) {
            if (!pool) return nullptr;
            if (pool->size() < smallest->size()) smallest = pool;
        }
        return smallest;
    }

    Pools pools_;
};

template <class... Ts> template <bool WithComponents> class View<Ts...>::Iterator {
public:
    Iterator(View view, const detail::AnyPool* lead) : view_{view}, lead_{lead}, left_{lead ? lead->size() : 0} {
        settle();
    }

    auto operator*() const {
        const Entity entity = lead_->entityAt(left_ - 1);
        if constexpr (WithComponents) {
            return std::tuple<Entity, Ts&...>{entity, *view_.template find<Ts>(entity)...};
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
    const detail::AnyPool* lead_;
    std::size_t left_;
};

} // namespace kineo
