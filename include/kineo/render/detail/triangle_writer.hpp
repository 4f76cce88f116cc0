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

    void write(GroupId group) {
        const std::span<const Ranked> members = items_.order.membersOf(group);
        for (const Ranked *next = members.data(), *end = next + members.size(); next != end;) {
            if (next->item < figureBit) {
                next = writeQuads(next, end);
            } else if (const std::uint32_t item = next++->item; item < groupBit) {
                writeFigure(items_.figures[item - figureBit]);
            } else {
                write(item - groupBit);
            }
        }
    }

private:
    static constexpr std::uint32_t figureBit = DrawItems<>::figureBit, groupBit = DrawOrder<>::groupBit;

    using Room = typename BatchBuffer<Format>::Room;

    KINEO_DETAIL_INLINE static void addQuad(Room& room, const DrawQuad& quad, Rgba color) {
        std::array<Vec2, 2> others;
        Float4::load(&quad.low).pick<2, 1, 0, 3>().store(&others);
        room.addQuad(quad.corners, {quad.low, others[0], quad.high, others[1]}, color);
    }

    /// Writes the first quad and those after it that are drawn alike. Returns what follows them.
    KINEO_DETAIL_INLINE const Ranked* writeQuads(const Ranked* next, const Ranked* end) {
        const DrawQuad *const quads = items_.quads.data(), *quad = quads + next->item;
        const Name texture = quad->texture;
        const std::uint32_t styleId = quad->style;
        const DrawStyle& style = items_.styles[styleId];
        if (!isOnePass(style, style.blend)) return writePasses(*quad, style), next + 1;
        Room room = buffer_.roomForQuads({texture, {}, style.blend, style.screenSpace, style.material},
                                         static_cast<std::size_t>(end - next));
        do addQuad(room, *quad, quad->color);
        while (++next != end && next->item < figureBit && (quad = quads + next->item)->texture == texture &&
               quad->style == styleId);
        buffer_.keep(room);
        return next;
    }

    KINEO_DETAIL_NOINLINE void writePasses(const DrawQuad& quad, const DrawStyle& style) {
        eachPass(quad.texture, style, style.blend, quad.color, [&](const BatchState& state, Rgba color) {
            Room room = buffer_.roomForQuads(state, 1);
            addQuad(room, quad, color);
            buffer_.keep(room);
        });
    }

    KINEO_DETAIL_NOINLINE void writeFigure(const Figure& figure) {
        const DrawStyle& style = items_.styles[figure.style];
        const DrawSpace& space = maker_.space(style.screenSpace);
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
        items_.order.takeGroups(figure.held, wanted, [this](GroupId held) { write(held); });
    }

    /// Receives the meshes of one figure.
    class PartWriter final : public MeshSink {
    public:
        PartWriter(TriangleWriter& writer, const Figure& figure, const DrawSpace& space)
            : MeshSink{figure.held != noGroup}, writer_{writer}, figure_{figure}, project_{space.any.project},
              seen_{space.seenWith(style_.material)} {}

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
            eachPass(mesh.texture, style_, blendOf(mesh.blend), colorOf(mesh.color), addPass);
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
            while (inSight_ && isOnePass(style_, blend) && count < quads.size() && joins(quads[count])) ++count;
            if (isUnseen(first.corners)) return count;
            const DrawTexture& texture = writer_.maker_.texture(first.texture);
            if (texture.missing) return count;
            eachPass(first.texture, style_, blend, colorOf(first.color), [&](const BatchState& state, Rgba color) {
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
                writer_.buffer_.keep(room);
            });
            return count;
        }

        bool isUnseen(std::span<const Vec2> points) const {
            return !inSight_ && !seen_.touches(Bounds::around(points));
        }
        BlendMode blendOf(BlendMode part) const { return part != BlendMode::Alpha ? part : style_.blend; }
        Rgba colorOf(const Color& part) const { return writer_.bytes_(tinted(part, figure_.tint)); }

        TriangleWriter& writer_;
        const Figure& figure_;
        const DrawStyle& style_ = writer_.items_.styles[figure_.style];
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
