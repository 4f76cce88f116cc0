#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/render/batch.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace kineo::detail {

/// Stores two floats with one instruction, where g++ would take them apart.
KINEO_DETAIL_INLINE void putPair(auto& to, Vec2 pair) {
    static_assert(sizeof to == sizeof pair);
    const auto bits = std::bit_cast<std::uint64_t>(pair);
    std::memcpy(static_cast<void*>(&to), &bits, sizeof bits);
}

/// The format of a `DrawList`. A back end may have its own, so that its vertices need no second copy.
struct PortableFormat {
    using Vertex = DrawVertex;

    /// If not, the vertices are listed triangle by triangle.
    static constexpr bool indexed = true;

    /// If not, positions are those of the world, and texture coordinates are in pixels.
    static constexpr bool projected = true;

    KINEO_DETAIL_INLINE static void write(Vertex& vertex, Vec2 position, Rgba color, Vec2 uv) {
        putPair(vertex.position, position), vertex.color = color, putPair(vertex.uv, uv);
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

    /// Memory for some triangles, which count once it is given back to `keep`. In a local, it stays in registers.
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
                indices[0] = indices[3] = firstIndex, indices[1] = firstIndex + 1;
                indices[2] = indices[4] = firstIndex + 2, indices[5] = firstIndex + 3;
                indices += 6, firstIndex += 4;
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

    KINEO_DETAIL_INLINE void keep(const Room& room) {
        vertexCount_ = static_cast<std::size_t>(room.vertices - vertices_.data());
        indexCount_ = static_cast<std::size_t>(room.indices - indices_.data());
    }

    /// `write(vertices, index)` fills in one of the `vertexCount` vertices that `indices` name, and in an indexed
    /// format the next one too.
    KINEO_DETAIL_INLINE void addTriangles(const BatchState& state, std::size_t vertexCount,
                                          std::span<const std::uint16_t> indices, auto write) {
        Room room =
            Format::indexed ? makeRoom(state, vertexCount + 1, indices.size()) : makeRoom(state, indices.size(), 0);
        if constexpr (Format::indexed) {
            for (std::size_t index = 0; index < vertexCount; index += 2) write(room.vertices + index, index);
            room.vertices += vertexCount;

            // At -O2, g++ vectorises only a loop of known length.
            const auto copy = [&](std::size_t count) {
                for (std::size_t place = 0; place < count; ++place)
                    room.indices[place] = room.firstIndex + indices[place];
                room.indices += count, indices = indices.subspan(count);
            };
            while (indices.size() >= 8) copy(8);
            copy(indices.size());
        } else {
            for (const std::uint16_t index : indices) write(room.vertices++, index);
        }
        keep(room);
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
        if (vertexCount_ + vertices > vertices_.size() || indexCount_ + indices > indices_.size())
            grow(vertexCount_ + vertices, indexCount_ + indices);
        return {vertices_.data() + vertexCount_, indices_.data() + indexCount_,
                static_cast<std::uint32_t>(vertexCount_ - starts_.back().vertex)};
    }

    KINEO_DETAIL_NOINLINE void startBatch(const BatchState& state) {
        state_ = state;
        isOpen_ = true;
        starts_.push_back({vertexCount_, indexCount_});
        batches_.push_back({state.texture, state.form, state.blend, state.screenSpace, {}, {}, state.material});
    }

    KINEO_DETAIL_NOINLINE void grow(std::size_t vertices, std::size_t indices) {
        if (vertices > vertices_.size()) vertices_.resize(vertices + vertices / 2);
        if (indices > indices_.size()) indices_.resize(indices + indices / 2);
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
