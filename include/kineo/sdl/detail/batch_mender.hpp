// SDL 2 refuses a whole draw call for one texture coordinate past the edge, and SDL 3 makes the whole call wrap around.
// So a triangle that crosses an edge is cut along it, and the piece outside shows the edge's texels, as on SFML.
#pragma once

#include <kineo/render/batch.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace kineo::sdl::detail {

class BatchMender {
public:
    /// The same picture, with every coordinate inside the texture and no triangle that is not finite. Valid until the
    /// next call.
    DrawBatch mended(DrawBatch batch) {
        if (std::ranges::all_of(batch.vertices, [](const DrawVertex& vertex) { return isSound(vertex, 0); }))
            return batch;
        vertices_.assign(batch.vertices.begin(), batch.vertices.end());
        indices_.clear();
        for (std::size_t first = 0; first < batch.indices.size(); first += 3) {
            const auto corners = batch.indices.subspan(first, 3);
            const Triangle triangle{vertices_[corners[0]], vertices_[corners[1]], vertices_[corners[2]]};
            if (std::ranges::all_of(triangle, [](const DrawVertex& vertex) { return isSound(vertex, rounding); })) {
                indices_.insert(indices_.end(), corners.begin(), corners.end());
            } else if (std::ranges::all_of(triangle, isFinite)) {
                cut(triangle, 0);
            }
        }
        const auto inside = [](float part) { return part > 0 ? (part < 1 ? part : 1) : 0; };
        for (DrawVertex& vertex : vertices_) vertex.uv = {inside(vertex.uv.x), inside(vertex.uv.y)};
        batch.vertices = vertices_;
        batch.indices = indices_;
        return batch;
    }

private:
    using Triangle = std::array<DrawVertex, 3>;

    /// How far past an edge a coordinate may lie and only be moved onto it.
    static constexpr float rounding = 1e-6f;

    static bool isFinite(const DrawVertex& vertex) {
        return std::isfinite(vertex.position.x + vertex.position.y + vertex.uv.x + vertex.uv.y);
    }

    static bool isSound(const DrawVertex& vertex, float slack) {
        const auto [u, v] = vertex.uv;
        return u >= -slack && u <= 1 + slack && v >= -slack && v <= 1 + slack && isFinite(vertex);
    }

    /// Adds a triangle in pieces that cross none of the texture's edges from this one on: left, top, right, bottom.
    void cut(Triangle triangle, int edge) {
        if (edge == 4) {
            for (const DrawVertex& corner : triangle) {
                indices_.push_back(static_cast<std::uint32_t>(vertices_.size()));
                vertices_.push_back(corner);
            }
            return;
        }
        const auto axis = edge % 2 == 0 ? &Vec2::x : &Vec2::y;
        const float line = edge < 2 ? 0 : 1;
        std::ranges::sort(triangle, {}, [&](const DrawVertex& corner) { return corner.uv.*axis; });
        const auto [low, other, high] = triangle;
        if (!(low.uv.*axis < line && high.uv.*axis > line)) return cut(triangle, edge + 1);

        const float share = (line - low.uv.*axis) / (high.uv.*axis - low.uv.*axis);
        const auto mix = [share](Vec2 from, Vec2 to) { return from + (to - from) * share; };
        DrawVertex crossing{mix(low.position, high.position), low.color, mix(low.uv, high.uv)};
        crossing.uv.*axis = line;
        cut({low, crossing, other}, edge);
        cut({crossing, high, other}, edge);
    }

    std::vector<DrawVertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

} // namespace kineo::sdl::detail
