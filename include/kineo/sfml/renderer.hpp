#pragma once

#include <kineo/render/detail/debug_lines.hpp>
#include <kineo/render/draw_list.hpp>
#include <kineo/sfml/camera.hpp>
#include <kineo/sfml/detail/back_end.hpp>
#include <kineo/sfml/detail/texture_finder.hpp>
#include <kineo/sfml/textures.hpp>

#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/RenderTarget.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>

namespace kineo::sfml {

/// Draws a registry's `DrawList`, with one draw call for each batch. It remembers the order of the sprites, so keep one
/// for each registry from frame to frame. Its errors go to the `onError` of that registry's systems.
class Renderer {
public:
    /// The store must outlive the renderer.
    explicit Renderer(const Textures& textures) : textures_{textures} {}
    explicit Renderer(const Textures&&) = delete;

    /// Draws the world through `cameraView`, and then what is in `ScreenSpace` through the target's own view, which it
    /// leaves as it was. `draw<Weapon>(...)` also draws a layer derived from `Sprite`. `states` gives a shader, a
    /// transform, or the blend mode of entities that have no `Blending`. A sprite with no texture is a plain rectangle;
    /// one whose texture is missing is reported once.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry>
    void draw(AnyRegistry& registry, sf::RenderTarget& target, const sf::RenderStates& states = {}) {
        const sf::View camera = cameraView(registry, target, alpha_);
        list_.build<Layers...>(registry, detail::drawViewOf(target, camera, states, alpha_),
                               [this](Name name) -> std::optional<TextureInfo> {
                                   const sf::Texture* texture = textures_.find(name);
                                   if (!texture) return std::nullopt;
                                   return TextureInfo{fromSfml(texture->getSize()), texture->isSmooth()};
                               });
        submit(target, camera, states);
        textures_.report(registry);
    }

    /// Outlines the boxes of the frames that are shown, "hit" in red and "hurt" in green, and crosses their points.
    template <detail::HasBoxes Anim> void drawBoxes(const Anim& anim, sf::RenderTarget& target) const {
        const DrawView view = detail::drawViewOf(target, cameraView(anim.registry(), target, alpha_), {}, alpha_);
        const Affine fromPixels = view.screen.inverse().value_or(Affine{});
        detail::eachDebugLine(anim, view, [&](Vec2 from, Vec2 to, Rgba color) {
            std::array<sf::Vertex, 2> ends; // through the middle of pixels
            detail::SfmlFormat::write(ends[0], fromPixels({from.x + 0.5f, from.y + 0.5f}), color, {});
            detail::SfmlFormat::write(ends[1], fromPixels({to.x + 0.5f, to.y + 0.5f}), color, {});
            target.draw(ends.data(), ends.size(), sf::PrimitiveType::Lines);
        });
    }

    /// From now on draws this moment of the tick: from 0, the last `scene.beginTick`, to 1, the places as they are.
    void setAlpha(float alpha) { alpha_ = alpha; }

    /// How many draw calls the last `draw` made.
    std::size_t drawCalls() const { return list_.batches().size(); }

private:
    void submit(sf::RenderTarget& target, const sf::View& camera, const sf::RenderStates& states) {
        const sf::View ownView = target.getView();
        target.setView(camera);
        sf::RenderStates batchStates = states;
        bool screenSpace = false;
        for (const BasicDrawBatch<sf::Vertex>& batch : list_.batches()) {
            if (batch.screenSpace != screenSpace) target.setView(ownView), screenSpace = true;
            batchStates.texture = batch.texture.empty() ? nullptr : textures_.find(batch.texture, batch.form);
            if (!batchStates.texture && !batch.texture.empty()) continue;
            batchStates.blendMode = detail::blendModeOf(batch, states.blendMode);
            target.draw(batch.vertices.data(), batch.vertices.size(), sf::PrimitiveType::Triangles, batchStates);
        }
        target.setView(ownView);
    }

    detail::TextureFinder textures_;
    BasicDrawList<detail::SfmlFormat> list_;
    float alpha_ = 1;
};

} // namespace kineo::sfml
