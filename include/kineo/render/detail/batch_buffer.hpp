#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/render/batch.hpp>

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
    Name material;

    bool operator==(const BatchState&) const = default;
};

/// Stores triangles, and starts a batch wherever their state changes. It keeps its memory from frame to frame.
template <class Format> class BatchBuffer {
public:
    using Vertex = typename Format::Vertex;

    /// Memory for some triangles, which must all be written. Kept in a local, it stays in registers.
    struct Room {
        Vertex* vertices;
        std::uint32_t* indices;
        std::uint32_t firstIndex; ///< The place of `vertices` in its batch.

        KINEO_DETAIL_INLINE void addQuad(const std::array<Vec2, 4>& corners, const std::array<Vec2, 4>& uvs,
                                         Rgba color) {
            const auto put = [&](std::size_t corner) {
                Format::write(*vertices++, corners[corner], color, uvs[corner]);
            };
            put(0), put(1), put(2), put(3);
            if constexpr (Format::indexed) {
                for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) *indices++ = firstIndex + corner;
                firstIndex += 4;
            } else {
                put(0), put(2); // the second triangle is 3, 0, 2
            }
        }
    };

    void clear() {
        starts_.clear();
        batches_.clear();
        vertexCount_ = indexCount_ = 0;
        isOpen_ = false;
    }

    KINEO_DETAIL_INLINE Room roomForQuads(const BatchState& state, std::size_t count) {
        return makeRoom(state, (Format::indexed ? 4 : 6) * count, (Format::indexed ? 6 : 0) * count);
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

    /// Starts a batch that gets no triangles. Valid until the next call.
    BasicDrawBatch<Vertex>& addEmpty(const BatchState& state) {
        startBatch(state);
        isOpen_ = false;
        return batches_.back();
    }

    /// Gives the batches their triangles, which no longer move.
    void finish() {
        starts_.push_back({vertexCount_, indexCount_});
        for (std::size_t batch = 0; batch < batches_.size(); ++batch) {
            const Start &start = starts_[batch], &end = starts_[batch + 1];
            batches_[batch].vertices = {vertices_.data() + start.vertex, end.vertex - start.vertex};
            batches_[batch].indices = {indices_.data() + start.index, end.index - start.index};
        }
    }

    std::span<const BasicDrawBatch<Vertex>> batches() const { return batches_; }

private:
    struct Start {
        std::size_t vertex = 0, index = 0;
    };

    KINEO_DETAIL_INLINE Room makeRoom(const BatchState& state, std::size_t vertices, std::size_t indices) {
        if (!isOpen_ || state != state_) startBatch(state);
        const std::size_t vertex = vertexCount_, index = indexCount_;
        vertexCount_ += vertices;
        indexCount_ += indices;
        if (vertexCount_ > vertices_.size() || (Format::indexed && indexCount_ > indices_.size())) grow();
        return {vertices_.data() + vertex, indices_.data() + index,
                static_cast<std::uint32_t>(vertex - starts_.back().vertex)};
    }

    KINEO_DETAIL_NOINLINE void startBatch(const BatchState& state) {
        state_ = state;
        isOpen_ = true;
        starts_.push_back({vertexCount_, indexCount_});
        batches_.push_back({state.texture, state.form, state.blend, state.screenSpace, {}, {}, state.material});
    }

    KINEO_DETAIL_NOINLINE void grow() {
        if (vertexCount_ > vertices_.size()) vertices_.resize(vertexCount_ + vertexCount_ / 2);
        if (indexCount_ > indices_.size()) indices_.resize(indexCount_ + indexCount_ / 2);
    }

    std::vector<Vertex> vertices_; ///< It never shrinks, so that a steady frame constructs none. Nor does the next.
    std::vector<std::uint32_t> indices_;
    std::size_t vertexCount_ = 0, indexCount_ = 0;
    BatchState state_;
    bool isOpen_ = false; ///< Whether the last batch takes more triangles of `state_`.
    std::vector<Start> starts_;
    std::vector<BasicDrawBatch<Vertex>> batches_;
};

} // namespace kineo::detail
