#pragma once

#include <kineo/core/detail/exact.hpp>
#include <kineo/ecs/adapter.hpp>
#include <kineo/scene/components.hpp>
#include <kineo/sfml/convert.hpp>

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/View.hpp>

#include <cstddef>
#include <optional>

namespace kineo {
namespace detail {

/// The enabled camera with the lowest entity index.
template <class AnyRegistry> std::optional<EntityOf<AnyRegistry>> activeCamera(AnyRegistry& registry) {
    const PoolRef<AnyRegistry, Camera> cameras{registry};
    std::optional<EntityOf<AnyRegistry>> active;
    for (std::size_t place = 0; place < cameras.size(); ++place) {
        const EntityOf<AnyRegistry> entity = cameras.entityAt(place);
        if (!cameras.at(place).enabled) continue;
        if (!active || Adapter<AnyRegistry>::index(entity) < Adapter<AnyRegistry>::index(*active)) active = entity;
    }
    return active;
}

inline bool hasView(const Camera& camera) {
    return camera.orthoSize > 0 && isFinite(camera.orthoSize);
}

/// From the world to the pixels of `target`, through its current view.
inline sf::Transform worldToPixels(const sf::RenderTarget& target) {
    const IntRect port = sfml::fromSfml(target.getViewport(target.getView()));
    const Vec2 half{static_cast<float>(port.width) / 2, static_cast<float>(port.height) / 2};
    const Vec2 centre{static_cast<float>(port.left) + half.x, static_cast<float>(port.top) + half.y};
    return sf::Transform{half.x, 0, centre.x, 0, -half.y, centre.y, 0, 0, 1} * target.getView().getTransform();
}

} // namespace detail

namespace sfml {

/// The view that a `Renderer` draws through, for drawing more in the same space or for `mapPixelToCoords`. It follows
/// the position and rotation of the enabled `Camera` with the lowest entity index, and has the viewport of the target's
/// own view, with square pixels. With no camera, or an `orthoSize` that is not above 0, it is the target's own view.
template <SupportedRegistry AnyRegistry> sf::View cameraView(AnyRegistry& registry, const sf::RenderTarget& target) {
    sf::View view = target.getView();
    const auto entity = detail::activeCamera(registry);
    if (!entity) return view;
    const Camera& camera = *detail::PoolRef<AnyRegistry, Camera>{registry}.find(*entity);
    const IntRect port = fromSfml(target.getViewport(view));
    if (!detail::hasView(camera) || port.empty()) return view;

    const Transform* found = detail::PoolRef<AnyRegistry, Transform>{registry}.find(*entity);
    const Transform transform = found ? *found : Transform{};
    const float height = 2 * camera.orthoSize;
    view.setSize({height * static_cast<float>(port.width) / static_cast<float>(port.height), height});
    view.setCenter({transform.position.x, transform.position.y});
    view.setRotation(detail::sfmlAngle(transform.rotation));
    return view;
}

} // namespace sfml
} // namespace kineo
