#pragma once

#include <kineo/render/detail/debug_lines.hpp>
#include <kineo/render/detail/renderer_base.hpp>
#include <kineo/sfml/camera.hpp>
#include <kineo/sfml/detail/back_end.hpp>
#include <kineo/sfml/textures.hpp>

#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/RenderTarget.hpp>

#include <array>
#include <concepts>
#include <functional>
#include <unordered_map>
#include <utility>

namespace kineo::sfml {

/// Draws a registry's `DrawList`, with one draw call for each batch. Keep it from frame to frame. Its errors go to
/// the `onError` of the registry's systems.
class Renderer : public detail::RendererBase<detail::SfmlFormat, Textures> {
public:
    using RendererBase::RendererBase;

    /// Draws the world through `cameraView`, and then what is in `ScreenSpace` through the target's own view, which it
    /// leaves as it was. `draw<Weapon>(...)` also draws a layer derived from `Sprite`. `states` gives a shader, a
    /// transform, or the blend mode of entities that have no `Blending`. A sprite with no texture is a plain rectangle;
    /// one whose texture is missing is reported once.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry>
    void draw(AnyRegistry& registry, sf::RenderTarget& target, const sf::RenderStates& states = {}) {
        draw<Layers...>(registry, target, nullptr, states);
    }

    /// The same, and `custom(entity, toTarget, tint)` draws each entity with `CustomDraw`, in its turn. The target then
    /// has the entity's view, so `toSfml(toTarget)` is the transform to draw with.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry>
    void draw(AnyRegistry& registry, sf::RenderTarget& target, detail::CustomOrNone<AnyRegistry> auto&& custom,
              const sf::RenderStates& states = {}) {
        const sf::View camera = cameraView(registry, target, alpha_);
        const detail::KeptView kept{target};
        const sf::View* view = nullptr;
        const auto submit = [&](Batch& batch, const sf::Texture* texture) {
            const sf::View* wanted = batch.screenSpace ? &kept.view : &camera;
            if (std::exchange(view, wanted) != wanted) target.setView(*wanted);
            if (!batch.isCustom()) return drawTriangles(target, batch, texture, states);
            batch.toTarget = fromSfml(states.transform) * batch.toTarget;
            view = nullptr; // the game may set another
        };
        drawScene<Layers...>(registry, detail::drawViewOf(target, camera, states, alpha_), custom, submit);
    }

    /// Draws the entities of this `Material` with a shader, which must outlive that use.
    void setMaterial(Name material, const sf::Shader& shader) {
        setMaterial(material, [&shader](sf::RenderStates& states) { states.shader = &shader; });
    }
    void setMaterial(Name material, const sf::Shader&&) = delete;

    /// `prepare(states)` comes before each of their draw calls instead. It sees the texture, and may set a shader, its
    /// uniforms or a blend mode. With an empty function they are drawn as usual.
    void setMaterial(Name material, std::function<void(sf::RenderStates&)> prepare) {
        materials_[material] = std::move(prepare);
        told_.insert(material);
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

private:
    void drawTriangles(sf::RenderTarget& target, const Batch& batch, const sf::Texture* texture,
                       sf::RenderStates states) {
        states.texture = texture;
        states.blendMode = detail::blendModeOf(batch, states.blendMode);
        const auto material = materials_.find(batch.material);
        if (material != materials_.end() && material->second) material->second(states);
        target.draw(batch.vertices.data(), batch.vertices.size(), sf::PrimitiveType::Triangles, states);
    }

    std::unordered_map<Name, std::function<void(sf::RenderStates&)>> materials_;
};

} // namespace kineo::sfml
