#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/detail/binding.hpp>
#include <kineo/scene/quad.hpp>

#include <optional>

namespace kineo {

/// How a scene lies on a target.
struct DrawView {
    FloatRect area{};         ///< What the target shows, in its own units. What lies outside is left out.
    Affine camera{};          ///< From the world to those units. Its inverse finds the mouse in the world.
    Affine screen{};          ///< The same, for entities in `ScreenSpace`.
    Vec2 pixelsPerUnit{1, 1}; ///< For a target that scales what it is given.
    float alpha = 1;          ///< The moment of the tick that is drawn, as for `scene.world`.
    bool cull = true;         ///< False keeps what lies outside `area`.
};

namespace detail {

/// What a camera sees of the world. Scales and flips, its own or its ancestors', only move it.
struct CameraPlace {
    Vec2 centre;
    float rotation = 0, height = 0;
};

/// None if there is no active camera, or if its `orthoSize` is bad.
KINEO_DETAIL_API std::optional<CameraPlace> cameraPlace(World& world, float alpha);

} // namespace detail

/// The view of a target of this size. It follows the world position and rotation of the enabled `Camera` with the
/// lowest entity index. With no camera, or an `orthoSize` that is not above 0, the world is seen as `ScreenSpace` is,
/// through `screen`.
template <SupportedRegistry AnyRegistry>
DrawView viewOf(AnyRegistry& registry, Vec2 targetSize, float alpha = 1, const Affine& screen = {}) {
    DrawView view{.area = {0, 0, targetSize.x, targetSize.y}, .camera = screen, .screen = screen, .alpha = alpha};
    if (const auto camera = detail::cameraPlace(detail::bindTo(registry).world, alpha)) {
        const float zoom = targetSize.y / camera->height;
        view.camera = affineOf({{targetSize.x / 2, targetSize.y / 2, 0}, {zoom, zoom}, -camera->rotation}) *
                      Affine{.x = -camera->centre.x, .y = -camera->centre.y};
    }
    return view;
}

} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/render/detail/scene_calls.hpp>
#endif
