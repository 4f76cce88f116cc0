#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/ecs/detail/world.hpp>
#include <kineo/scene/components.hpp>

namespace kineo::detail {

/// The enabled camera with the lowest entity index, or no entity.
inline Entity activeCamera(World& world) {
    Entity active{};
    world.pool<Camera>().each([&](Entity entity, const Camera& camera) {
        if (camera.enabled && (active == Entity{} || indexOf(entity) < indexOf(active))) active = entity;
    });
    return active;
}

inline bool hasView(const Camera& camera) {
    return camera.orthoSize > 0 && isFinite(camera.orthoSize);
}

} // namespace kineo::detail
