#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/render/detail/art_place.hpp>
#include <kineo/render/detail/batch_buffer.hpp>
#include <kineo/render/detail/draw_order.hpp>
#include <kineo/render/detail/pixel_grid.hpp>
#include <kineo/render/view.hpp>
#include <kineo/scene/detail/look.hpp>
#include <kineo/scene/quad.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace kineo::detail {

/// Calls `add(state, color)` once or twice, for the passes that draw art with a blend mode and a flash.
///
/// A flash of strength f must give (1 - f) * art + f * flash under the art's alpha. So the art is drawn darker, and the
/// white form of its texture is added to it, which is right for translucent art too.
template <class Add> void eachPass(Name texture, const DrawStyle& style, BlendMode blend, Rgba color, Add add) {
    const Rgba flash = bytesOf(style.flash), flashed{flash.r, flash.g, flash.b, byteProduct(color.a, flash.a)};
    const bool multiplies = blend == BlendMode::Multiply;
    if (flash.a != 255) {
        add(BatchState{texture, multiplies ? TextureForm::Premultiplied : TextureForm::Plain, blend, style.screenSpace},
            darkened(color, multiplies ? color.a : static_cast<std::uint8_t>(255 - flash.a)));
    }
    if (flash.a != 0) {
        const BlendMode over = multiplies ? BlendMode::Alpha : flash.a == 255 ? blend : BlendMode::Add;
        add(BatchState{texture, TextureForm::White, over, style.screenSpace}, flashed);
    }
}

/// Turns one frame's items into triangles. What an item is likely to share with the one before it is worked out only
/// when it changes.
template <class Format> class TriangleWriter final : MeshSink {
public:
    TriangleWriter(BatchBuffer<Format>& buffer, const DrawView& view, TextureQuery find)
        : buffer_{buffer}, view_{view}, find_{find} {
        enterSpace(false);
    }

    /// `meshes` may be null if no item has any.
    void write(std::span<const DrawItem> items, std::span<const DrawStyle> styles, const MeshSource* meshes) {
        std::array<Vec2, blockLength> directions;
        for (std::size_t first = 0; first < items.size(); first += blockLength) {
            const auto block = items.subspan(first, smaller(blockLength, items.size() - first));
            // In a loop of their own, the sines of a block overlap.
            for (std::size_t place = 0; place < block.size(); ++place) {
                if (block[place].style == DrawItem::none) directions[place] = directionOf(*block[place].transform);
            }
            for (std::size_t place = 0; place < block.size(); ++place) {
                if (first + place + blockLength < items.size()) prefetchItem(items[first + place + blockLength]);
                const DrawItem& item = block[place];
                if (item.style == DrawItem::none) {
                    addPlain(*item.sprite, *item.transform, directions[place]);
                } else if (item.meshes == DrawItem::none) {
                    addStyled(*item.sprite, styles[item.style]);
                } else {
                    const Affine toWorld = beginMeshes(*item.sprite, styles[item.style]);
                    meshes->addMeshes(meshes->meshOwners().entityAt(item.meshes), toWorld, *this);
                }
            }
        }
    }

private:
    static constexpr std::size_t blockLength = 16;

    struct Quad {
        std::array<Vec2, 4> corners, uvs;
    };

    /// The order of drawing is not that of memory.
    KINEO_DETAIL_INLINE static void prefetchItem(const DrawItem& item) {
        prefetchBytes(item.sprite, sizeof(Sprite));
        prefetch(item.sprite, sizeof(Sprite) / 2); // it may lie in three cache lines
        prefetchBytes(item.transform, sizeof(Transform));
    }

    /// Plain items are in the world, and so come before all that is in screen space.
    KINEO_DETAIL_INLINE void addPlain(const Sprite& sprite, const Transform& transform, Vec2 direction) {
        Quad quad;
        if (!makeQuad(quad, sprite, turnedTo(direction, transform.position.xy()), transform.scale)) return;
        if (bitsDiffer(sprite.color, color_)) colorBytes_ = bytesOf(color_ = sprite.color);
        buffer_.addQuad({.texture = textureName_}, quad.corners, quad.uvs, colorBytes_);
    }

    KINEO_DETAIL_NOINLINE void addStyled(const Sprite& sprite, const DrawStyle& style) {
        if (style.screenSpace != screenSpace_) enterSpace(style.screenSpace);
        Quad quad;
        if (!makeQuad(quad, sprite, style.world, {1, 1})) return;
        eachPass(textureName_, style, style.blend, bytesOf(tinted(sprite.color, style.tint)),
                 [&](const BatchState& state, Rgba color) { buffer_.addQuad(state, quad.corners, quad.uvs, color); });
    }

    /// Returns the matrix from the entity's own space to the world.
    Affine beginMeshes(const Sprite& sprite, const DrawStyle& style) {
        if (style.screenSpace != screenSpace_) enterSpace(style.screenSpace);
        meshStyle_ = style;
        meshStyle_.tint = tinted(sprite.color, style.tint);
        return flipped(style.world, sprite.flipX, sprite.flipY);
    }

    void add(const Mesh& mesh) override {
        if (mesh.indices.empty() || !seen_.touches(Bounds::around(mesh.positions)) || !useTexture(mesh.texture)) return;
        const BlendMode blend = mesh.blend != BlendMode::Alpha ? mesh.blend : meshStyle_.blend;
        const auto addPass = [&](const BatchState& state, Rgba color) {
            buffer_.addTriangles(state, mesh.positions.size(), mesh.indices, [&](auto& vertex, std::size_t index) {
                const Vec2 position = mesh.positions[index];
                Format::write(vertex, Format::projected ? mapPoint(projection_, position) : position, color,
                              uvOf(mesh.texels[index]));
            });
        };
        eachPass(mesh.texture, meshStyle_, blend, bytesOf(tinted(mesh.color, meshStyle_.tint)), addPass);
    }

    /// False if there is nothing to draw.
    KINEO_DETAIL_INLINE bool makeQuad(Quad& quad, const Sprite& sprite, const Affine& axes, Vec2 scale) {
        if (sprite.blank || !useTexture(sprite.texture)) return false;
        const Vec2 art = artSize(sprite, texture_.size);
        if (sprite.rect.empty() && (art.x == 0 || art.y == 0)) return false;
        const ArtPlace place{sprite, art};
        const Vec2 stretch = times(place.texel, scale);
        Vec2 start = mapPoint(axes, times(place.start, scale));
        Vec2 across = Vec2{axes.a, axes.b} * stretch.x, down = Vec2{axes.c, axes.d} * stretch.y;
        if (!seen_.holds(start) && !seen_.touches(Bounds::around(cornersOf(start, across, down, art)))) return false;
        if constexpr (Format::projected) {
            start = mapPoint(projection_, start);
            across = mapVector(projection_, across);
            down = mapVector(projection_, down);
        }

        if (fitIsStale_ || bitsDiffer(across, fitAcross_) || bitsDiffer(down, fitDown_)) {
            fit_ = grid_.fit(fitAcross_ = across, fitDown_ = down, texture_.smooth);
            fitIsStale_ = false;
        }
        start = start + fit_.nudge;
        quad.corners = cornersOf(fit_.snaps ? grid_.snap(start) : start, across, down, art);

        const bool alone = texture_.smooth && sprite.rect.empty(); // a whole texture has no neighbours
        const Vec2 inset = alone ? Vec2{} : Vec2{within(art.x, fit_.inset.x), within(art.y, fit_.inset.y)};
        const std::array<Vec2, 4> texels = texelsOf(sprite, art, inset);
        quad.uvs = {uvOf(texels[0]), uvOf(texels[1]), uvOf(texels[2]), uvOf(texels[3])};
        return true;
    }

    KINEO_DETAIL_INLINE static std::array<Vec2, 4> cornersOf(Vec2 start, Vec2 across, Vec2 down, Vec2 art) {
        const Vec2 right = start + across * art.x, height = down * art.y;
        return {start, right, right + height, start + height};
    }

    /// An inset that stops at the middle of art of this length, which is negative in a mirrored rect.
    static float within(float length, float inset) {
        const float middle = std::fabs(length) / 2;
        return std::copysign(inset < middle ? inset : middle, length);
    }

    Vec2 uvOf(Vec2 texel) const {
        return Format::projected ? Vec2{texel.x * uvPerTexel_.x, texel.y * uvPerTexel_.y} : texel;
    }

    /// False if the texture is missing. No name is no texture: plain colour.
    KINEO_DETAIL_INLINE bool useTexture(Name name) {
        if (name != textureName_) changeTexture(name);
        return !textureIsMissing_;
    }

    KINEO_DETAIL_NOINLINE void changeTexture(Name name) {
        std::optional found = TextureInfo{};
        if (!name.empty()) find_(name, found);
        textureName_ = name;
        textureIsMissing_ = !found;
        if (!found) return;
        fitIsStale_ = fitIsStale_ || found->smooth != texture_.smooth;
        texture_ = *found;
        uvPerTexel_ =
            texture_.size.x > 0 && texture_.size.y > 0 ? Vec2{1 / texture_.size.x, 1 / texture_.size.y} : Vec2{};
    }

    void enterSpace(bool screenSpace) {
        screenSpace_ = screenSpace;
        projection_ = screenSpace ? view_.screen : view_.camera;
        const Affine unitsToPixels{.a = view_.pixelsPerUnit.x, .d = view_.pixelsPerUnit.y};
        grid_ = PixelGrid{Format::projected ? unitsToPixels : unitsToPixels * projection_};
        if (view_.cull) seen_ = Bounds::seenIn(view_.area, projection_);
        fitIsStale_ = true;
    }

    BatchBuffer<Format>& buffer_;
    const DrawView& view_;
    TextureQuery find_;

    bool screenSpace_ = false;
    Affine projection_; ///< From that space to the target.
    Bounds seen_;
    PixelGrid grid_;

    Name textureName_;
    TextureInfo texture_;
    Vec2 uvPerTexel_;
    bool textureIsMissing_ = false;

    PixelGrid::Fit fit_;
    Vec2 fitAcross_, fitDown_;
    bool fitIsStale_ = true;

    Color color_;
    Rgba colorBytes_;
    DrawStyle meshStyle_;
};

} // namespace kineo::detail
