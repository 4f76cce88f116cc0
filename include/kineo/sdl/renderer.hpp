#pragma once

#include <kineo/render/detail/debug_lines.hpp>
#include <kineo/render/detail/texture_names.hpp>
#include <kineo/render/draw_list.hpp>
#include <kineo/sdl/detail/back_end.hpp>
#include <kineo/sdl/detail/batch_mender.hpp>
#include <kineo/sdl/textures.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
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

/// Draws a registry's `DrawList`, with one draw call for each batch. It remembers the order of the sprites, so keep one
/// for each registry from frame to frame. Its errors go to the `onError` of that registry's systems.
class Renderer {
public:
    /// The store must outlive the renderer.
    explicit Renderer(const Textures& textures) : textures_{&textures} {}
    explicit Renderer(const Textures&&) = delete;

    /// Draws the world through `cameraView`, and then what is in `ScreenSpace`. `target` must be the store's, and keeps
    /// its draw colour and blend mode. `draw<Weapon>(...)` also draws a layer derived from `Sprite`. A sprite with no
    /// texture is a plain rectangle; one whose texture is missing is reported once.
    template <std::derived_from<Sprite>... Layers, SupportedRegistry AnyRegistry>
    void draw(AnyRegistry& registry, SDL_Renderer* target) {
        if (!target || target != textures_->target_) {
            if (!std::exchange(toldOfTarget_, true))
                detail::reportTo(detail::bindTo(registry),
                                 "draw needs the SDL_Renderer that the sdl::Textures were made with");
            return;
        }
        list_.build<Layers...>(registry, cameraView(registry, target, alpha_),
                               [this](Name name) { return infoOf(name); });
        if (!submit(target) && !std::exchange(toldOfRefusal_, true))
            detail::reportTo(detail::bindTo(registry), std::string{"draw: SDL refused a batch: "} + SDL_GetError());
        missing_.report(registry, textures_->entries_, "sdl::Textures");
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

    /// From now on draws this moment of the tick: from 0, the last `scene.beginTick`, to 1, the places as they are.
    void setAlpha(float alpha) { alpha_ = alpha; }

    /// How many batches the last `draw` had. Each is one draw call, except on the software renderer.
    std::size_t drawCalls() const { return list_.batches().size(); }

private:
    std::optional<TextureInfo> infoOf(Name name) {
        const auto entry = textures_->entries_.find(name);
        if (entry != textures_->entries_.end())
            return TextureInfo{entry->second.size(), entry->second.modes().scale != detail::nearest};
        missing_.add(name);
        return std::nullopt;
    }

    /// False if SDL refused any of it.
    bool submit(SDL_Renderer* target) {
        const bool software = detail::isSoftware(target);
        bool drawn = true;
        for (const BasicDrawBatch<SDL_Vertex>& batch : list_.batches()) {
            if (batch.texture.empty()) {
                drawn = detail::drawBatch(target, mender_.mended(batch), nullptr, {}, software) && drawn;
            } else if (const auto entry = textures_->entries_.find(batch.texture); entry != textures_->entries_.end()) {
                SDL_Texture* texture = textures_->formOf(entry->second, batch.form);
                drawn = texture &&
                        detail::drawBatch(target, mender_.mended(batch), texture, entry->second.size(), software) &&
                        drawn;
            }
        }
        return drawn;
    }

    const Textures* textures_;
    detail::MissingTextures missing_;
    BasicDrawList<detail::SdlFormat> list_;
    detail::BatchMender mender_;
    float alpha_ = 1;
    bool toldOfTarget_ = false, toldOfRefusal_ = false;
};

} // namespace kineo::sdl
