// Batches on SDL's software renderer, which cannot be given them as they are.
//
// It cuts positions and texture coordinates down to whole numbers, so an inset costs a row of texels. It also takes any
// two triangles that make an upright rectangle for a plain copy, which loses a quarter turn, and the blend mode of a
// plain colour. So rectangles of a texture are copied here, and other triangles are handed over one at a time.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/detail/trigonometry.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/sdl/detail/versions.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace kineo::sdl::detail {

class SoftwarePainter {
public:
    /// `texture` may be null.
    SoftwarePainter(SDL_Renderer* target, SDL_Texture* texture, Vec2 textureSize)
        : target_{target}, texture_{texture}, textureSize_{textureSize}, pixelsPerUnit_{pixelsPerUnit(target)} {}

    /// `submit(vertices, indices)` hands triangles to SDL. False if that refuses one.
    bool draw(const DrawBatch& batch, auto submit) const {
        Rgba own;
        if (texture_)
            SDL_GetTextureColorMod(texture_, &own.r, &own.g, &own.b), SDL_GetTextureAlphaMod(texture_, &own.a);
        bool drawn = true;
        for (std::span<const std::uint32_t> left = batch.indices; left.size() >= 3;) {
            const bool isQuad = left.size() >= 6 && left[3] == left[0] && left[4] == left[2];
            const auto vertex = [&](std::size_t place) { return batch.vertices[left[place]]; };
            if (isQuad && texture_ && copyRectangle({vertex(0), vertex(1), vertex(2), vertex(5)})) {
                left = left.subspan(6);
            } else {
                drawn = submit(onPixels({vertex(0), vertex(1), vertex(2)}), std::array{0U, 1U, 2U}) && drawn;
                left = left.subspan(3);
            }
        }
        if (texture_) setTint(own);
        return drawn;
    }

private:
    /// In texels or pixels: what rounding may have taken from a whole number.
    static constexpr float slack = 1.f / 256;

    std::array<DrawVertex, 3> onPixels(std::array<DrawVertex, 3> corners) const {
        Vec2 least = textureSize_;
        for (const DrawVertex& corner : corners)
            least = {smaller(least.x, std::round(texelOf(corner).x)), smaller(least.y, std::round(texelOf(corner).y))};
        // SDL would read past the texture for a triangle that lies wholly on its far edge.
        const auto coordinate = [](float texel, float first, float size) {
            return std::clamp<float>(((first < size ? std::round(texel) : size - 1) + slack) / size, 0, 1);
        };
        for (DrawVertex& corner : corners) {
            const Vec2 texel = texelOf(corner);
            corner.position = rounded(corner.position);
            if (!texture_) continue;
            corner.uv = {coordinate(texel.x, least.x, textureSize_.x), coordinate(texel.y, least.y, textureSize_.y)};
        }
        return corners;
    }

    /// False unless the corners, in their order round the quad, show a rectangle of the texture as a rectangle that SDL
    /// can place.
    bool copyRectangle(const std::array<DrawVertex, 4>& corners) const {
        // `first` shows the texture's top left, and its neighbours `right` and `below` the next corners of that.
        const auto rank = [&](std::size_t corner) { return corners[corner].uv.x + corners[corner].uv.y; };
        std::size_t first = 0;
        for (std::size_t corner = 1; corner < 4; ++corner) first = rank(corner) < rank(first) ? corner : first;
        std::size_t right = (first + 1) % 4, below = (first + 3) % 4;
        if (corners[right].uv.y != corners[first].uv.y) std::swap(right, below);
        const Vec2 low = texelOf(corners[first]), high = texelOf(corners[(first + 2) % 4]);
        if (texelOf(corners[right]) != Vec2{high.x, low.y} || texelOf(corners[below]) != Vec2{low.x, high.y})
            return false;

        const Vec2 start = corners[first].position, end = corners[(first + 2) % 4].position;
        const Vec2 across = corners[right].position - start, down = corners[below].position - start;
        const Vec2 gap = end - (corners[right].position + down);
        const float width = std::hypot(across.x, across.y), height = std::hypot(down.x, down.y);
        const float shear = std::fabs(across.x * down.x + across.y * down.y);
        if (!(shear <= width * height * slack && std::hypot(gap.x, gap.y) < 0.25f)) return false;

        const auto left = static_cast<int>(std::floor(low.x + slack)),
                   top = static_cast<int>(std::floor(low.y + slack));
        const SDL_Rect cell{left, top, static_cast<int>(std::ceil(high.x - slack)) - left,
                            static_cast<int>(std::ceil(high.y - slack)) - top};
        setTint(corners[0].color);
        if (std::fabs(across.y) < slack) return copyUpright(cell, rounded(start), rounded(end));
        const bool mirrored = across.x * down.y < across.y * down.x;
        const Vec2 corner = rounded(mirrored ? corners[below].position : start);
        const double degrees = std::round(degreesOf(across.y, across.x) * 64) / 64;
        const Vec2 size = rounded({width, height});
        return copyRect(target_, texture_, cell, {corner.x, corner.y, size.x, size.y}, degrees,
                        mirrored ? SDL_FLIP_VERTICAL : SDL_FLIP_NONE);
    }

    /// The cell's top left goes to `start`, and its bottom right to `end`.
    bool copyUpright(const SDL_Rect& cell, Vec2 start, Vec2 end) const {
        const int flips = (end.x < start.x ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE) |
                          (end.y < start.y ? SDL_FLIP_VERTICAL : SDL_FLIP_NONE);
        const Vec2 size = rounded({std::fabs(end.x - start.x), std::fabs(end.y - start.y)});
        return copyRect(target_, texture_, cell, {smaller(start.x, end.x), smaller(start.y, end.y), size.x, size.y}, 0,
                        static_cast<FlipMode>(flips));
    }

    void setTint(Rgba color) const {
        SDL_SetTextureColorMod(texture_, color.r, color.g, color.b);
        SDL_SetTextureAlphaMod(texture_, color.a);
    }

    Vec2 texelOf(const DrawVertex& vertex) const {
        return {vertex.uv.x * textureSize_.x, vertex.uv.y * textureSize_.y};
    }

    /// To the nearest pixel, and a little past it, so that SDL does not cut it down to the one before.
    Vec2 rounded(Vec2 point) const {
        const auto round = [](float units, float scale) {
            const float pixels = std::rint(units * scale);
            return (pixels + std::copysign(slack, pixels)) / scale;
        };
        return {round(point.x, pixelsPerUnit_.x), round(point.y, pixelsPerUnit_.y)};
    }

    SDL_Renderer* target_;
    SDL_Texture* texture_;
    Vec2 textureSize_, pixelsPerUnit_;
};

} // namespace kineo::sdl::detail
