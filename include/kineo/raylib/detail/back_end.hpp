#pragma once

#include <kineo/core/detail/owned.hpp>
#include <kineo/render/batch.hpp>

#include <raylib.h>
#include <rlgl.h>

#include <cstddef>
#include <utility>

namespace kineo::raylib::detail {

using namespace kineo::detail;

inline Affine affineOf(const Matrix& matrix) {
    return {matrix.m0, matrix.m1, matrix.m4, matrix.m5, matrix.m12, matrix.m13};
}

/// While it lives, raylib draws in the pixels of its target. Afterwards it has its matrices back, and `BLEND_ALPHA`.
class InPixels : Pinned {
public:
    InPixels() {
        rlPushMatrix();
        rlLoadIdentity();
        show(rlGetMatrixTransform());
    }
    ~InPixels() {
        show(kept_);
        EndBlendMode();
        rlPopMatrix();
    }

private:
    /// What waits in raylib's batch was meant for the matrix before.
    static void show(const Matrix& view) {
        rlDrawRenderBatchActive();
        rlSetMatrixModelview(view);
    }

    Matrix kept_ = rlGetMatrixModelview();
};

/// raylib's own modes would leave an opaque render texture translucent. These keep its alpha as SFML does.
inline void setBlendMode(const DrawBatch& batch) {
    const bool multiplies = batch.blend == BlendMode::Multiply, adds = batch.blend == BlendMode::Add;
    const bool keepsAlpha = multiplies || (adds && batch.form == TextureForm::White);
    const int below = adds ? RL_ONE : RL_ONE_MINUS_SRC_ALPHA;
    rlSetBlendFactorsSeparate(multiplies ? RL_DST_COLOR : RL_SRC_ALPHA, below, keepsAlpha ? RL_ZERO : RL_ONE,
                              keepsAlpha ? RL_ONE : below, RL_FUNC_ADD, RL_FUNC_ADD);
    rlSetBlendMode(RL_BLEND_CUSTOM_SEPARATE);
}

/// Each triangle is turned to face the viewer, so face culling can stay as the game has it.
inline void drawBatch(const DrawBatch& batch, unsigned texture) {
    setBlendMode(batch);
    // In raylib 5 a new texture forgets the primitive, and a new primitive the texture.
    rlSetTexture(texture), rlBegin(RL_TRIANGLES), rlSetTexture(texture);
    for (std::size_t first = 0; first < batch.indices.size(); first += 3) {
        const auto corner = [&](std::size_t place) { return &batch.vertices[batch.indices[first + place]]; };
        const DrawVertex *start = corner(0), *second = corner(1), *third = corner(2);
        const Vec2 one = second->position - start->position, other = third->position - start->position;
        if (one.x * other.y > one.y * other.x) std::swap(second, third);
        for (const DrawVertex* vertex : {start, second, third}) {
            rlColor4ub(vertex->color.r, vertex->color.g, vertex->color.b, vertex->color.a);
            rlTexCoord2f(vertex->uv.x, vertex->uv.y);
            rlVertex2f(vertex->position.x, vertex->position.y);
        }
    }
    rlEnd(), rlSetTexture(0);
}

} // namespace kineo::raylib::detail
