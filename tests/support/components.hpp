// The calls on components that differ between Kineo's registry and EnTT's.
#pragma once

#include <kineo/ecs/registry.hpp>

namespace kineo::test {

/// Adds or replaces.
template <class T, class AnyRegistry>
void put(AnyRegistry& registry, EntityOf<AnyRegistry> entity, [[maybe_unused]] const T& component) {
    if constexpr (std::same_as<AnyRegistry, Registry>) {
        registry.template emplace<T>(entity, component);
    } else if constexpr (std::is_empty_v<T>) {
        registry.template emplace_or_replace<T>(entity);
    } else {
        registry.template emplace_or_replace<T>(entity, component);
    }
}

template <class T, class AnyRegistry> T* find(AnyRegistry& registry, EntityOf<AnyRegistry> entity) {
    return detail::Components<T>{detail::Adapter<AnyRegistry>::template pool<T>(registry)}.find(AnyEntity{entity});
}

} // namespace kineo::test
