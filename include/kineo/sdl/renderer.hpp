#pragma once

#include <kineo/render/detail/debug_lines.hpp>
#include <kineo/render/detail/renderer_base.hpp>
#include <kineo/sdl/detail/back_end.hpp>
#include <kineo/sdl/textures.hpp>

#include <concepts>
#include <cstddef>

namespace kineo::sdl {

/// The view that a `Renderer` draws through: `viewOf` for the target's viewport, in its logical units. Its `camera`
/// serves to draw more in the world, and the inverse of that to find the mouse. `alpha` is the renderer's.
template <SupportedRegistry AnyRegistry>
DrawView cameraView(AnyRegistry& registry, SDL_Renderer* target, float alpha = 1) {
    DrawView view = viewOf(registry, detail::viewportSize(target), alpha);
    view.pixelsPerUnit = detail::pixelsPerUnit(target);
    return view;
}

/// Draws a registry's `DrawList`, with one draw call for each batch. Keep it from frame to frame. Its errors go to
/// the `onError` of the registry's systems.
class Renderer : public detail::RendererBase<detail::PortableFormat, Textures> {
public:
    using RendererBase::RendererBase;

    /// Draws the world through `cameraView`, and then what is in `ScreenSpace`. `target` must be the store's, and keeps
    /// its draw colour and blend mode. `draw<Weapon>(...)` also draws a layer derived from `Sprite`. A sprite with no
    /// texture is a plain rectangle; one whose texture is missing is reported once.
    ///
    /// `custom(entity, toTarget, tint)` draws each entity with `CustomDraw`, in its turn. `toTarget` leads to the
    /// renderer's logical units.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry,
              detail::CustomOrNone<AnyRegistry> Custom = std::nullptr_t>
    void draw(AnyRegistry& registry, SDL_Renderer* target, Custom&& custom = {}) {
        if (!target || target != textures_->device_.target)
            return tell(registry, "bad target", "draw needs the SDL_Renderer that the sdl::Textures were made with");
        const detail::KeptDrawState kept{target};
        const bool software = detail::isSoftware(target);
        drawScene<Layers...>(
            registry, cameraView(registry, target, alpha_), custom, [&](const Batch& batch, SDL_Texture* texture) {
                if (!painter_.draw(target, batch, texture, texture ? textures_->infoOf(batch.texture)->size : Vec2{},
                                   software))
                    tell(registry, "SDL refused", "draw: SDL refused a batch: ", SDL_GetError());
            });
    }

    /// Outlines the boxes of the frames that are shown, "hit" in red and "hurt" in green, and crosses their points.
    template <detail::HasBoxes Anim> void drawBoxes(const Anim& anim, SDL_Renderer* target) const {
        const detail::KeptDrawState kept{target};
        SDL_SetRenderDrawBlendMode(target, SDL_BLENDMODE_NONE);
        const auto drawLine = [target](Vec2 from, Vec2 to, Rgba color) {
            SDL_SetRenderDrawColor(target, color.r, color.g, color.b, color.a);
            detail::drawLine(target, from, to);
        };
        detail::eachDebugLine(anim, cameraView(anim.registry(), target, alpha_), drawLine);
    }

private:
    detail::BatchPainter painter_;
};

} // namespace kineo::sdl
