#pragma once

#include <kineo/render/detail/debug_lines.hpp>
#include <kineo/render/detail/renderer_base.hpp>
#include <kineo/sdl/detail/back_end.hpp>
#include <kineo/sdl/detail/batch_mender.hpp>
#include <kineo/sdl/textures.hpp>

#include <concepts>
#include <functional>
#include <optional>
#include <utility>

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
class Renderer : public detail::RendererBase<detail::SdlFormat> {
public:
    /// The store must outlive the renderer.
    explicit Renderer(const Textures& textures) : textures_{&textures} {}
    explicit Renderer(const Textures&&) = delete;

    /// Draws the world through `cameraView`, and then what is in `ScreenSpace`. `target` must be the store's, and keeps
    /// its draw colour and blend mode. `draw<Weapon>(...)` also draws a layer derived from `Sprite`. A sprite with no
    /// texture is a plain rectangle; one whose texture is missing is reported once.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry>
    void draw(AnyRegistry& registry, SDL_Renderer* target) {
        draw<Layers...>(registry, target, noCustomDraw(registry));
    }

    /// The same, and `custom(entity, toTarget, tint)` draws each entity with `CustomDraw`, in its turn. `toTarget`
    /// leads to the renderer's logical units.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry>
    void draw(AnyRegistry& registry, SDL_Renderer* target, CustomDrawer<EntityOf<AnyRegistry>> auto&& custom) {
        if (!target || target != textures_->target_)
            return tell(registry, "bad target", "draw needs the SDL_Renderer that the sdl::Textures were made with");
        const detail::KeptDrawState kept{target};
        const bool software = detail::isSoftware(target);
        Name material;
        const auto use = [&](Name next) {
            if (std::exchange(material, next) == next) return;
            if (onMaterial_) return onMaterial_(next);
            if (!next.empty()) tellOfMaterial(registry, next, "onMaterial");
        };
        const auto submit = [&](const Batch& batch) {
            use(batch.material);
            if (batch.isCustom()) return drawCustom(registry, batch, custom);
            if (!drawTriangles(target, batch, software))
                tell(registry, "SDL refused", "draw: SDL refused a batch: ", SDL_GetError());
        };
        const auto find = [this](Name name) { return infoOf(name); };
        eachBatch<Layers...>(registry, cameraView(registry, target, alpha_), find, submit);
        use({});
        missing_.report(registry, textures_->entries_, "sdl::Textures");
    }

    /// `handler(name)` hears of each change of `Material` within a `draw`, and sets the state for what follows. It gets
    /// an empty name where there is none, and so before `draw` returns.
    void onMaterial(std::function<void(Name)> handler) { onMaterial_ = std::move(handler); }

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
    std::optional<TextureInfo> infoOf(Name name) {
        const auto entry = textures_->entries_.find(name);
        if (entry != textures_->entries_.end())
            return TextureInfo{entry->second.size(), entry->second.modes().scale != detail::nearest};
        missing_.add(name);
        return std::nullopt;
    }

    /// False if SDL refuses them.
    bool drawTriangles(SDL_Renderer* target, const Batch& batch, bool software) {
        if (batch.texture.empty()) return detail::drawBatch(target, mender_.mended(batch), nullptr, {}, software);
        const auto entry = textures_->entries_.find(batch.texture);
        if (entry == textures_->entries_.end()) return true;
        SDL_Texture* texture = textures_->formOf(entry->second, batch.form);
        return texture && detail::drawBatch(target, mender_.mended(batch), texture, entry->second.size(), software);
    }

    const Textures* textures_;
    detail::MissingTextures missing_;
    detail::BatchMender mender_;
    std::function<void(Name)> onMaterial_;
};

} // namespace kineo::sdl
