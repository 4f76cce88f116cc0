#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/render/batch.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kineo::detail {

/// The format of a `DrawList`. A back end may have its own, so that its vertices need no second copy.
struct PortableFormat {
    using Vertex = DrawVertex;

    /// If not, the vertices are listed triangle by triangle.
    static constexpr bool indexed = true;

    /// If not, positions are those of the world, and texture coordinates are in pixels.
    static constexpr bool projected = true;

    KINEO_DETAIL_INLINE static void write(Vertex& vertex, Vec2 position, Rgba color, Vec2 uv) {
        vertex = {position, color, uv};
    }
};

/// What the triangles of a batch share.
struct BatchState {
    Name texture;
    TextureForm form = TextureForm::Plain;
    BlendMode blend = BlendMode::Alpha;
    bool screenSpace = false;

    bool operator==(const BatchState&) const = default;
};

/// Stores triangles, and starts a batch wherever their state changes. It keeps its memory from frame to frame.
template <class Format> class BatchBuffer {
public:
    using Vertex = typename Format::Vertex;

    void clear() {
        starts_.clear();
        batches_.clear();
        vertexCount_ = indexCount_ = 0;
    }

    KINEO_DETAIL_INLINE void addQuad(const BatchState& state, const std::array<Vec2, 4>& corners,
                                     const std::array<Vec2, 4>& uvs, Rgba color) {
        const Room room = makeRoom(state, Format::indexed ? 4 : 6, Format::indexed ? 6 : 0);
        Format::write(room.vertices[0], corners[0], color, uvs[0]);
        Format::write(room.vertices[1], corners[1], color, uvs[1]);
        Format::write(room.vertices[2], corners[2], color, uvs[2]);
        Format::write(room.vertices[3], corners[3], color, uvs[3]);
        if constexpr (Format::indexed) {
            const std::uint32_t first = room.firstIndex;
            const std::array<std::uint32_t, 6> indices{first, first + 1, first + 2, first, first + 2, first + 3};
            std::ranges::copy(indices, room.indices);
        } else { // the second triangle is 3, 0, 2
            Format::write(room.vertices[4], corners[0], color, uvs[0]);
            Format::write(room.vertices[5], corners[2], color, uvs[2]);
        }
    }

    /// `write(vertex, index)` fills one of the `vertexCount` vertices that `indices` name.
    void addTriangles(const BatchState& state, std::size_t vertexCount, std::span<const std::uint16_t> indices,
                      auto write) {
        if constexpr (Format::indexed) {
            Room room = makeRoom(state, vertexCount, indices.size());
            for (std::size_t index = 0; index < vertexCount; ++index) write(room.vertices[index], index);
            for (const std::uint16_t index : indices) *room.indices++ = room.firstIndex + index;
        } else {
            Room room = makeRoom(state, indices.size(), 0);
            for (const std::uint16_t index : indices) write(*room.vertices++, index);
        }
    }

    /// Makes `batches` from what was added.
    void finish() {
        starts_.push_back({{}, vertexCount_, indexCount_});
        for (std::size_t batch = 0; batch + 1 < starts_.size(); ++batch) {
            const Start &start = starts_[batch], &end = starts_[batch + 1];
            batches_.push_back({start.state.texture,
                                start.state.form,
                                start.state.blend,
                                start.state.screenSpace,
                                {vertices_.data() + start.vertex, end.vertex - start.vertex},
                                {indices_.data() + start.index, end.index - start.index}});
        }
    }

    std::span<const BasicDrawBatch<Vertex>> batches() const { return batches_; }

private:
    struct Start {
        BatchState state;
        std::size_t vertex = 0, index = 0;
    };

    struct Room {
        Vertex* vertices;
        std::uint32_t* indices;
        std::uint32_t firstIndex; ///< The place of `vertices` in its batch.
    };

    KINEO_DETAIL_INLINE Room makeRoom(const BatchState& state, std::size_t vertices, std::size_t indices) {
        if (state != current_.state || vertexCount_ == 0) startBatch(state);
        const std::size_t vertex = vertexCount_, index = indexCount_;
        vertexCount_ += vertices;
        indexCount_ += indices;
        if (vertexCount_ > vertices_.size() || (Format::indexed && indexCount_ > indices_.size())) grow();
        return {vertices_.data() + vertex, indices_.data() + index,
                static_cast<std::uint32_t>(vertex - current_.vertex)};
    }

    KINEO_DETAIL_NOINLINE void startBatch(BatchState state) {
        starts_.push_back(current_ = {state, vertexCount_, indexCount_});
    }

    KINEO_DETAIL_NOINLINE void grow() {
        if (vertexCount_ > vertices_.size()) vertices_.resize(vertexCount_ + vertexCount_ / 2);
        if (indexCount_ > indices_.size()) indices_.resize(indexCount_ + indexCount_ / 2);
    }

    std::vector<Vertex> vertices_; ///< It never shrinks, so that a steady frame constructs none. Nor does the next.
    std::vector<std::uint32_t> indices_;
    std::size_t vertexCount_ = 0, indexCount_ = 0;
    Start current_;
    std::vector<Start> starts_;
    std::vector<BasicDrawBatch<Vertex>> batches_;
};

} // namespace kineo::detail
