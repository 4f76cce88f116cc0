#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/render/detail/batch_buffer.hpp>
#include <kineo/render/detail/draw_items.hpp>
#include <kineo/scene/detail/look.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace kineo::detail {

/// Calls `add(state, color)` once or twice, for the passes that draw art with a blend mode and a flash.
///
/// A flash of strength f must give (1 - f) * art + f * flash under the art's alpha. So the art is drawn darker, and the
/// white form of its texture is added to it, which is right for translucent art too.
template <class Add> void eachPass(Name texture, const DrawStyle& style, BlendMode blend, Rgba color, Add add) {
    const Rgba flash = style.flash, flashed{flash.r, flash.g, flash.b, byteProduct(color.a, flash.a)};
    const bool multiplies = blend == BlendMode::Multiply;
    if (flash.a != 255) {
        const TextureForm form = multiplies ? TextureForm::Premultiplied : TextureForm::Plain;
        add(BatchState{texture, form, blend, style.screenSpace, style.material},
            darkened(color, multiplies ? color.a : static_cast<std::uint8_t>(255 - flash.a)));
    }
    if (flash.a != 0) {
        const BlendMode over = multiplies ? BlendMode::Alpha : flash.a == 255 ? blend : BlendMode::Add;
        add(BatchState{texture, TextureForm::White, over, style.screenSpace, style.material}, flashed);
    }
}

/// Whether `eachPass` would make one pass, with the plain texture and the colour as it is.
constexpr bool isOnePass(const DrawStyle& style, BlendMode blend) {
    return style.flash.a == 0 && blend != BlendMode::Multiply;
}

/// Turns one frame's items into triangles.
template <class Format> class TriangleWriter {
public:
    /// `context` and `meshes` may be null if no item has meshes.
    TriangleWriter(BatchBuffer<Format>& buffer, DrawItems<>& items, QuadMaker<>& maker, Context* context,
                   const MeshSource* meshes)
        : buffer_{buffer}, items_{items}, maker_{maker}, context_{context}, meshes_{meshes} {}

    void write(std::span<const std::uint32_t> sequence) {
        while (!sequence.empty()) {
            const bool isQuad = sequence[0] < figureBit;
            if (!isQuad) writeFigure(items_.figures[sequence[0] - figureBit]);
            sequence = sequence.subspan(isQuad ? writeQuads(sequence) : 1);
        }
    }

private:
    static constexpr std::uint32_t figureBit = DrawItems<>::figureBit;

    /// So few quads are still in the first cache when they are read again.
    static constexpr std::size_t longestRun = 128;

    using Room = typename BatchBuffer<Format>::Room;

    /// Writes the first quad and those after it that are drawn alike. Returns their number.
    std::size_t writeQuads(std::span<const std::uint32_t> sequence) {
        const DrawQuad* const quads = items_.quads.data();
        const DrawQuad& first = quads[sequence[0]];
        const DrawStyle& style = items_.styles[first.style];
        const auto add = [](Room& room, const DrawQuad& quad, Rgba color) {
            room.addQuad(quad.corners, {{quad.low, {quad.high.x, quad.low.y}, quad.high, {quad.low.x, quad.high.y}}},
                         color);
        };
        if (!isOnePass(style, style.blend)) {
            eachPass(first.texture, style, style.blend, first.color, [&](const BatchState& state, Rgba color) {
                Room room = buffer_.roomForQuads(state, 1);
                add(room, first, color);
            });
            return 1;
        }
        const auto joins = [&](std::uint32_t item) {
            return item < figureBit && quads[item].texture == first.texture && quads[item].style == first.style;
        };
        std::size_t count = 1;
        for (const std::size_t most = smaller(sequence.size(), longestRun); count < most && joins(sequence[count]);)
            ++count;
        Room room = buffer_.roomForQuads({first.texture, {}, style.blend, style.screenSpace, style.material}, count);
        for (const std::uint32_t item : sequence.first(count)) add(room, quads[item], quads[item].color);
        return count;
    }

    void writeFigure(const Figure& figure) {
        const DrawStyle& style = figure.style;
        const DrawSpace& space = style.screenSpace ? maker_.screen : maker_.world;
        if (figure.custom) {
            auto& batch = buffer_.addEmpty({{}, {}, style.blend, style.screenSpace, style.material});
            batch.custom = figure.entity;
            batch.toTarget = space.toVertices * figure.toWorld;
            batch.tint = figure.tint;
            return;
        }
        PartWriter parts{*this, figure, space};
        meshes_->addMeshes(figure.entity, figure.toWorld, parts);
        if (figure.held == noGroup) return;
        writeHeld(figure, [&](const auto& group) { // what is left has no slot, and goes in front of the rig
            if (parts.anySlot && context_->firstTime(hashOf(Name{"afterSlot"}, group.afterSlot)))
                context_->reportOn(group.entity,
                                   "Parent: its parent's rig has no slot " + context_->quoted(group.afterSlot));
            return true;
        });
    }

    void writeHeld(const Figure& figure, auto wanted) {
        items_.order.takeGroups(figure.held, wanted, [this](std::span<const std::uint32_t> held) { write(held); });
    }

    /// Receives the meshes of one figure.
    class PartWriter final : public MeshSink {
    public:
        PartWriter(TriangleWriter& writer, const Figure& figure, const DrawSpace& space)
            : MeshSink{figure.held != noGroup}, writer_{writer}, figure_{figure}, project_{space.project},
              seen_{space.seenWith(figure.style.material)} {}

        bool anySlot = false;

    private:
        void passed(Name slot) override {
            anySlot = true;
            writer_.writeHeld(figure_, [slot](const auto& group) { return group.afterSlot == slot; });
        }

        void add(const Mesh& mesh) override {
            if (mesh.indices.empty() || isUnseen(mesh.positions)) return;
            const DrawTexture& texture = writer_.maker_.texture(mesh.texture);
            if (texture.missing) return;
            const auto addPass = [&](const BatchState& state, Rgba color) {
                const auto write = [positions = mesh.positions.data(), texels = mesh.texels.data(), project = project_,
                                    perTexel = texture.uvPerTexel, color](auto& vertex, std::size_t index) {
                    const Float4 at = project.points(twice(positions[index]));
                    Format::write(vertex, {at[0], at[1]}, color, times(texels[index], perTexel));
                };
                writer_.buffer_.addTriangles(state, mesh.positions.size(), mesh.indices, write);
            };
            eachPass(mesh.texture, figure_.style, blendOf(mesh.blend), colorOf(mesh.color), addPass);
        }

        void addQuads(std::span<const MeshQuad> quads) override {
            while (!quads.empty()) quads = quads.subspan(addRun(quads));
        }

        /// Writes the first quad and those after it that are drawn alike. Returns their number.
        KINEO_DETAIL_INLINE std::size_t addRun(std::span<const MeshQuad> quads) {
            const MeshQuad& first = quads[0];
            const BlendMode blend = blendOf(first.blend);
            const auto joins = [&](const MeshQuad& quad) {
                return quad.texture == first.texture && quad.blend == first.blend &&
                       !bitsDiffer(quad.color, first.color);
            };
            std::size_t count = 1;
            while (inSight_ && isOnePass(figure_.style, blend) && count < quads.size() && joins(quads[count])) ++count;
            if (isUnseen(first.corners)) return count;
            const DrawTexture& texture = writer_.maker_.texture(first.texture);
            if (texture.missing) return count;
            eachPass(first.texture, figure_.style, blend, colorOf(first.color),
                     [&](const BatchState& state, Rgba color) {
                         Room room = writer_.buffer_.roomForQuads(state, count);
                         const PairMap project = project_;
                         const Float4 perTexel = twice(texture.uvPerTexel);
                         for (const MeshQuad& quad : quads.first(count)) {
                             std::array<Vec2, 4> corners, uvs;
                             for (const std::size_t pair : {0U, 2U}) {
                                 project.points(Float4::load(&quad.corners[pair])).store(&corners[pair]);
                                 (Float4::load(quad.texels + pair) * perTexel).store(&uvs[pair]);
                             }
                             room.addQuad(corners, uvs, color);
                         }
                     });
            return count;
        }

        bool isUnseen(std::span<const Vec2> points) const {
            return !inSight_ && !seen_.touches(Bounds::around(points));
        }
        BlendMode blendOf(BlendMode part) const { return part != BlendMode::Alpha ? part : figure_.style.blend; }
        Rgba colorOf(const Color& part) const { return writer_.bytes_(tinted(part, figure_.tint)); }

        TriangleWriter& writer_;
        const Figure& figure_;
        const PairMap& project_;
        const Bounds& seen_;
        const bool inSight_ = seen_.holds(figure_.toWorld.position()); ///< If so, no part is worth culling.
    };

    BatchBuffer<Format>& buffer_;
    DrawItems<>& items_;
    QuadMaker<>& maker_;
    Context* context_;
    const MeshSource* meshes_;
    ColorBytes bytes_;
};

} // namespace kineo::detail
