// Declares the part of flecs that the manual uses, so that its sample compiles where flecs is not installed.
#pragma once

#include <concepts>

namespace flecs {

inline constexpr int OnRemove = 0;

template <class... Components> struct builder {
    builder& event(int kind);
    void each(std::invocable<Components&...> auto /*visit*/) {}
};

struct world {
    template <class... Components> builder<Components...> observer();
    template <class... Components> builder<Components...> system();
};

} // namespace flecs
