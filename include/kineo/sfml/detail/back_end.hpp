// A draw list's terms as SFML's.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/owned.hpp>
#include <kineo/render/detail/batch_buffer.hpp>
#include <kineo/render/view.hpp>
#include <kineo/sfml/convert.hpp>

#include <SFML/Graphics/BlendMode.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <bit>

namespace kineo::detail {

/// SFML takes no indices, and maps positions and texture coordinates itself. See `PortableFormat`.
struct SfmlFormat {
    using Vertex = sf::Vertex;
    static constexpr bool indexed = false, projected = false;

    /// It assigns the members, because SFML 2 does not inline its constructors.
    KINEO_DETAIL_INLINE static void write(sf::Vertex& vertex, Vec2 position, Rgba color, Vec2 texel) {
        putPair(vertex.position, position);
        vertex.color = std::bit_cast<sf::Color>(color);
        putPair(vertex.texCoords, texel);
    }
};

/// Puts a target's view back when it dies.
struct KeptView : Pinned {
    explicit KeptView(sf::RenderTarget& kept) : target{kept} {}
    ~KeptView() { target.setView(view); }

    sf::RenderTarget& target;
    const sf::View view = target.getView();
};

/// From what is drawn with `transform` and through `view` to the pixels of `port`.
inline Affine toPixels(const IntRect& port, const sf::View& view, const sf::Transform& transform) {
    const Vec2 half{static_cast<float>(port.width) / 2, static_cast<float>(port.height) / 2};
    const Vec2 centre{static_cast<float>(port.left) + half.x, static_cast<float>(port.top) + half.y};
    return sfml::fromSfml(sf::Transform{half.x, 0, centre.x, 0, -half.y, centre.y, 0, 0, 1} * view.getTransform() *
                          transform);
}

/// The world is seen through `camera`, and screen space through the target's own view. Nothing is culled under a
/// shader, which may move vertices.
inline DrawView drawViewOf(const sf::RenderTarget& target, const sf::View& camera, const sf::RenderStates& states,
                           float alpha) {
    const IntRect port = sfml::fromSfml(target.getViewport(camera));
    return {.area = {static_cast<float>(port.left), static_cast<float>(port.top), static_cast<float>(port.width),
                     static_cast<float>(port.height)},
            .camera = toPixels(port, camera, states.transform),
            .screen = toPixels(port, target.getView(), states.transform),
            .alpha = alpha,
            .cull = !states.shader};
}

/// `usual` stands in for `BlendMode::Alpha`. A flash and a multiply leave the target's alpha as it is.
inline sf::BlendMode blendModeOf(const BasicDrawBatch<sf::Vertex>& batch, const sf::BlendMode& usual) {
    using Factor = sf::BlendMode::Factor;
    constexpr auto sum = sf::BlendMode::Equation::Add;
    if (batch.blend == BlendMode::Multiply)
        return {Factor::DstColor, Factor::OneMinusSrcAlpha, sum, Factor::Zero, Factor::One, sum};
    if (batch.blend != BlendMode::Add) return usual;
    if (batch.form == TextureForm::White) return {Factor::SrcAlpha, Factor::One, sum, Factor::Zero, Factor::One, sum};
    return sf::BlendAdd;
}

} // namespace kineo::detail
