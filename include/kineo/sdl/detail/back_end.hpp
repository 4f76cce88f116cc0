// A draw list's terms as SDL's.
#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/sdl/detail/batch_mender.hpp>
#include <kineo/sdl/detail/software.hpp>
#include <kineo/sdl/detail/versions.hpp>

#include <cstdint>
#include <span>

namespace kineo::sdl::detail {

/// Puts a renderer's draw colour and blend mode back when it dies.
class KeptDrawState : Pinned {
public:
    explicit KeptDrawState(SDL_Renderer* target) : target_{target} {
        SDL_GetRenderDrawColor(target, &color_.r, &color_.g, &color_.b, &color_.a);
        SDL_GetRenderDrawBlendMode(target, &blend_);
    }
    ~KeptDrawState() {
        SDL_SetRenderDrawColor(target_, color_.r, color_.g, color_.b, color_.a);
        SDL_SetRenderDrawBlendMode(target_, blend_);
    }

private:
    SDL_Renderer* target_;
    Rgba color_;
    SDL_BlendMode blend_ = SDL_BLENDMODE_NONE;
};

inline SDL_BlendMode blendModeOf(BlendMode mode) {
    if (mode == BlendMode::Add) return SDL_BLENDMODE_ADD;
    return mode == BlendMode::Multiply ? SDL_BLENDMODE_MUL : SDL_BLENDMODE_BLEND;
}

/// Hands batches to SDL. It keeps its memory from one to the next.
class BatchPainter {
public:
    /// `texture` is null for plain colour. `BlendMode::Alpha` takes the texture's own mode, and every mode is as it was
    /// afterwards. False if SDL refuses the batch; `SDL_GetError` then says why.
    bool draw(SDL_Renderer* target, DrawBatch batch, SDL_Texture* texture, Vec2 textureSize, bool software) {
        batch = mender_.mended(batch);
        if (batch.indices.empty()) return true;
        const auto setBlend = [&](SDL_BlendMode mode) {
            texture ? SDL_SetTextureBlendMode(texture, mode) : SDL_SetRenderDrawBlendMode(target, mode);
        };
        SDL_BlendMode own = SDL_BLENDMODE_BLEND;
        texture ? SDL_GetTextureBlendMode(texture, &own) : SDL_GetRenderDrawBlendMode(target, &own);
        if (!texture || batch.blend != BlendMode::Alpha) setBlend(blendModeOf(batch.blend));

        const auto submit = [&](std::span<const DrawVertex> vertices, std::span<const std::uint32_t> indices) {
            const auto [colors, colorStride] = colorsOf_(vertices);
            constexpr int stride = sizeof(DrawVertex);
            return succeeded(SDL_RenderGeometryRaw(target, texture, &vertices[0].position.x, stride, colors,
                                                   colorStride, &vertices[0].uv.x, stride,
                                                   static_cast<int>(vertices.size()), indices.data(),
                                                   static_cast<int>(indices.size()), sizeof indices[0]));
        };
        const bool drawn = software ? SoftwarePainter{target, texture, textureSize}.draw(batch, submit)
                                    : submit(batch.vertices, batch.indices);
        setBlend(own);
        return drawn;
    }

private:
    BatchMender mender_;
    VertexColors colorsOf_;
};

} // namespace kineo::sdl::detail
