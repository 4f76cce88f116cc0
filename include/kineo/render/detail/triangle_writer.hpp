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
                if (end - next > 8) prefetchGroups(next);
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

    /// Groups lie in memory as they were made, so each takes three steps to reach. This asks for one step each of
    /// three.
    KINEO_DETAIL_INLINE void prefetchGroups(const Ranked* next) {
        if (next[8].item >= groupBit) items_.order.prefetchGroup(next[8].item - groupBit);
        if (next[4].item >= groupBit) prefetch(items_.order.membersOf(next[4].item - groupBit).data());
        if (next[1].item < groupBit) return;
        for (const Ranked& member : items_.order.membersOf(next[1].item - groupBit))
            prefetch(items_.quads.data(), std::size_t{member.item} * sizeof(DrawQuad));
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

        /// Calls `write(state, color, perTexel)` for each pass that draws the art.
        KINEO_DETAIL_INLINE void eachPassOf(const Art& art, const Color& color, auto write) {
            const DrawTexture& texture = writer_.maker_.texture(art.texture);
            if (texture.missing) return;
            eachPass(art.texture, style_, blendOf(art), writer_.bytes_(tinted(color, figure_.tint)),
                     [&](const BatchState& state, Rgba bytes) { write(state, bytes, twice(texture.uvPerTexel)); });
        }

        void addMesh(const Art& mesh, const Color& color, std::span<const Vec2> positions) override {
            if (mesh.triangles.empty() || isUnseen(positions)) return;
            eachPassOf(mesh, color, [&](const BatchState& state, Rgba bytes, Float4 perTexel) {
                const auto write = [from = positions.data(), texels = mesh.texels.data(), project = project_, perTexel,
                                    bytes](auto* vertices, std::size_t index) {
                    std::array<Vec2, 2> places, uvs;
                    project.points(Float4::load(from + index)).store(&places);
                    (Float4::load(texels + index) * perTexel).store(&uvs);
                    Format::write(vertices[0], places[0], bytes, uvs[0]);
                    if constexpr (Format::indexed) Format::write(vertices[1], places[1], bytes, uvs[1]);
                };
                writer_.buffer_.addTriangles(state, positions.size(), mesh.triangles, write);
            });
        }

        std::size_t addImages(std::span<const ShownArt> slots, const Color& color, const PairMap* bones,
                              const PairMap& placement) override {
            const ShownArt& first = slots[0];
            if (!inSight_ && isUnseen(first.art->cornersOn(bones, placement))) return 1;
            if (!inSight_ || wantsSlots || !isOnePass(style_, blendOf(*first.art))) slots = slots.first(1);
            std::size_t count = 1;
            eachPassOf(*first.art, color, [&](const BatchState& state, Rgba bytes, Float4 perTexel) {
                count = addRun(slots, writer_.buffer_.roomForQuads(state, slots.size()), bytes, perTexel, bones,
                               project_ * placement);
            });
            return count;
        }

        /// Its arguments are copies, which no store to a vertex can alias.
        KINEO_DETAIL_NOINLINE std::size_t addRun(std::span<const ShownArt> slots, Room room, Rgba bytes,
                                                 Float4 perTexel, const PairMap* bones, const PairMap project) {
            const Color color = slots[0].color;
            const Name texture = slots[0].art->texture;
            const BlendMode blend = slots[0].art->blend;
            std::size_t count = 0;
            for (; count < slots.size(); ++count) {
                const Art* art = slots[count].art;
                if (!art) continue;
                if (art->kind != Art::Kind::Image || art->blend != blend || art->texture != texture ||
                    bitsDiffer(slots[count].color, color))
                    break;
                std::array<Vec2, 4> uvs;
                (Float4::load(&art->texels[0]) * perTexel).store(&uvs[0]);
                (Float4::load(&art->texels[2]) * perTexel).store(&uvs[2]);
                room.addQuad(art->cornersOn(bones, project), uvs, bytes);
            }
            writer_.buffer_.keep(room);
            return count;
        }

        bool isUnseen(std::span<const Vec2> points) const {
            return !inSight_ && !seen_.touches(Bounds::around(points));
        }
        BlendMode blendOf(const Art& art) const { return art.blend != BlendMode::Alpha ? art.blend : style_.blend; }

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
