// A draw list's terms as SDL's.
#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/owned.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/sdl/detail/software.hpp>
#include <kineo/sdl/detail/versions.hpp>

namespace kineo::sdl::detail {

/// See `PortableFormat`.
struct SdlFormat {
    using Vertex = SDL_Vertex;
    static constexpr bool indexed = true, projected = true;

    KINEO_DETAIL_INLINE static void write(SDL_Vertex& vertex, Vec2 position, Rgba color, Vec2 uv) {
        vertex = {{position.x, position.y}, vertexColorOf(color), {uv.x, uv.y}};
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

/// `texture` is null for plain colour, which changes the renderer's own blend mode.
inline void drawBatch(SDL_Renderer* target, const BasicDrawBatch<SDL_Vertex>& batch, SDL_Texture* texture,
                      Vec2 textureSize, bool software) {
    const SDL_BlendMode blend = blendModeOf(batch.blend);
    texture ? SDL_SetTextureBlendMode(texture, blend) : SDL_SetRenderDrawBlendMode(target, blend);
    if (software) {
        SoftwarePainter{target, texture, textureSize}.draw(batch);
    } else {
        const SDL_Vertex& first = batch.vertices.front();
        constexpr int stride = sizeof(SDL_Vertex), indexSize = sizeof(batch.indices.front());
        SDL_RenderGeometryRaw(target, texture, &first.position.x, stride, &first.color, stride, &first.tex_coord.x,
                              stride, static_cast<int>(batch.vertices.size()), batch.indices.data(),
                              static_cast<int>(batch.indices.size()), indexSize);
    }
    if (texture) SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
}

} // namespace kineo::sdl::detail
