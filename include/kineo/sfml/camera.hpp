#pragma once

#include <kineo/render/view.hpp>
#include <kineo/sfml/convert.hpp>

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/View.hpp>

#include <optional>

namespace kineo::sfml {

/// The view that a `Renderer` draws through, for drawing more in the same space or for `mapPixelToCoords`. It follows
/// the world position and rotation of the enabled `Camera` with the lowest entity index, and has the viewport of the
/// target's own view, with square pixels. With no camera, or an `orthoSize` that is not above 0, it is the target's own
/// view. `alpha` is the renderer's.
template <SupportedRegistry AnyRegistry>
sf::View cameraView(AnyRegistry& registry, const sf::RenderTarget& target, float alpha = 1) {
    sf::View view = target.getView();
    const std::optional<detail::CameraPlace> camera = detail::cameraPlace(detail::bindTo(registry).world, alpha);
    const IntRect port = fromSfml(target.getViewport(view));
    if (!camera || port.empty()) return view;
    view.setSize({camera->height * static_cast<float>(port.width) / static_cast<float>(port.height), camera->height});
    view.setCenter(toSfml(camera->centre));
    view.setRotation(detail::sfmlAngle(camera->rotation));
    return view;
}

} // namespace kineo::sfml
