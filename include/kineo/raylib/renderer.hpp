#pragma once

#include <kineo/raylib/detail/back_end.hpp>
#include <kineo/raylib/textures.hpp>
#include <kineo/render/detail/debug_lines.hpp>
#include <kineo/render/detail/renderer_base.hpp>

#include <cmath>
#include <concepts>
#include <cstddef>
#include <unordered_map>

namespace kineo::raylib {

/// The view that a `Renderer` draws through, in the pixels of the window or of the render texture that is being drawn
/// on. Its `screen` is raylib's own view at that moment, such as that of `BeginMode2D`. So is its `camera`, unless the
/// registry has an active `Camera`. `alpha` is the renderer's.
template <SupportedRegistry AnyRegistry> DrawView cameraView(AnyRegistry& registry, float alpha = 1) {
    const Matrix projection = rlGetMatrixProjection();
    return viewOf(registry, {std::round(2 / projection.m0), std::round(-2 / projection.m5)}, alpha,
                  detail::affineOf(rlGetMatrixModelview()) * detail::affineOf(rlGetMatrixTransform()));
}

/// Draws a registry's `DrawList`. Keep it from frame to frame. Its errors go to the `onError` of the registry's
/// systems.
class Renderer : public detail::RendererBase<detail::PortableFormat, Textures> {
public:
    using RendererBase::RendererBase;

    /// Draws the world through `cameraView`, and then what is in `ScreenSpace`, and leaves raylib in `BLEND_ALPHA`.
    /// `draw<Weapon>(...)` also draws a layer derived from `Sprite`. A sprite with no texture is a plain rectangle; one
    /// whose texture is missing is reported once.
    ///
    /// `custom(entity, toTarget, tint)` draws each entity with `CustomDraw`, in its turn. raylib then draws in the
    /// target's pixels, which is where `toTarget` leads.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry,
              detail::CustomOrNone<AnyRegistry> Custom = std::nullptr_t>
    void draw(AnyRegistry& registry, Custom&& custom = {}) {
        const DrawView view = cameraView(registry, alpha_);
        const detail::InPixels inPixels;
        drawScene<Layers...>(registry, view, custom, [this](const Batch& batch, const Texture* texture) {
            if (batch.isCustom()) return EndBlendMode();
            const auto shader = shaders_.find(batch.material);
            if (shader != shaders_.end()) BeginShaderMode(shader->second);
            detail::drawBatch(batch, texture ? texture->id : rlGetTextureIdDefault());
            if (shader != shaders_.end()) EndShaderMode();
        });
    }

    /// Draws the entities of this `Material` with a shader, which must stay loaded for that.
    void setMaterial(Name material, const Shader& shader) {
        shaders_[material] = shader;
        told_.insert(material);
    }

    /// Outlines the boxes of the frames that are shown, "hit" in red and "hurt" in green, and crosses their points.
    template <detail::HasBoxes Anim> void drawBoxes(const Anim& anim) const {
        const DrawView view = cameraView(anim.registry(), alpha_);
        const detail::InPixels inPixels;
        detail::eachDebugLine(anim, view, [](Vec2 from, Vec2 to, Rgba color) { // through the middle of pixels
            DrawLineV({from.x + 0.5f, from.y + 0.5f}, {to.x + 0.5f, to.y + 0.5f}, {color.r, color.g, color.b, color.a});
        });
    }

private:
    std::unordered_map<Name, Shader> shaders_;
};

} // namespace kineo::raylib
