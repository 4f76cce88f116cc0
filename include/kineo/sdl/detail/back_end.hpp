// A draw list's terms as SDL's.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/owned.hpp>
#include <kineo/render/detail/batch_buffer.hpp>
#include <kineo/sdl/detail/software.hpp>
#include <kineo/sdl/detail/versions.hpp>

namespace kineo::sdl::detail {

/// See `PortableFormat`.
struct SdlFormat {
    using Vertex = SDL_Vertex;
    static constexpr bool indexed = true, projected = true;

    KINEO_DETAIL_INLINE static void write(SDL_Vertex& vertex, Vec2 position, Rgba color, Vec2 uv) {
        putPair(vertex.position, position), vertex.color = vertexColorOf(color), putPair(vertex.tex_coord, uv);
    }
};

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

/// `texture` is null for plain colour. `BlendMode::Alpha` takes the texture's own mode, and every mode is as it was
/// afterwards. False if SDL refuses the batch; `SDL_GetError` then says why.
inline bool drawBatch(SDL_Renderer* target, const BasicDrawBatch<SDL_Vertex>& batch, SDL_Texture* texture,
                      Vec2 textureSize, bool software) {
    if (batch.indices.empty()) return true;
    const auto setBlend = [&](SDL_BlendMode mode) {
        texture ? SDL_SetTextureBlendMode(texture, mode) : SDL_SetRenderDrawBlendMode(target, mode);
    };
    SDL_BlendMode own = SDL_BLENDMODE_BLEND;
    texture ? SDL_GetTextureBlendMode(texture, &own) : SDL_GetRenderDrawBlendMode(target, &own);
    if (!texture || batch.blend != BlendMode::Alpha) setBlend(blendModeOf(batch.blend));

    const SDL_Vertex& first = batch.vertices.front();
    constexpr int stride = sizeof(SDL_Vertex), indexSize = sizeof(batch.indices.front());
    const bool drawn =
        software
            ? SoftwarePainter{target, texture, textureSize}.draw(batch)
            : succeeded(SDL_RenderGeometryRaw(target, texture, &first.position.x, stride, &first.color, stride,
                                              &first.tex_coord.x, stride, static_cast<int>(batch.vertices.size()),
                                              batch.indices.data(), static_cast<int>(batch.indices.size()), indexSize));
    setBlend(own);
    return drawn;
}

} // namespace kineo::sdl::detail
