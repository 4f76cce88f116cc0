#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/scene/quad.hpp>
#include <kineo/sfml/convert.hpp>
#include <kineo/sfml/detail/draw_list.hpp>
#include <kineo/sfml/detail/pixel_grid.hpp>
#include <kineo/sfml/detail/texture_finder.hpp>

#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kineo::detail {

/// The triangles of a list of sprites, in runs that share a texture.
class SpriteMesh {
public:
    void build(const DrawList& sprites, TextureFinder& textures, const PixelGrid& grid) {
        const std::span<const DrawList::Parts> all = sprites.ordered();
        if (vertices_.size() < all.size() * quadVertices) vertices_.resize(all.size() * quadVertices);
        runs_.clear();
        sf::Vertex* out = vertices_.data();
        Style style{grid};
        std::array<Vec2, blockLength> directions;
        for (std::size_t first = 0; first < all.size(); first += blockLength) {
            const auto block = all.subspan(first, std::min<std::size_t>(blockLength, all.size() - first));
            // In a loop of their own, the sines of a block overlap.
            for (std::size_t place = 0; place < block.size(); ++place)
                directions[place] = directionOf(*block[place].transform);
            for (std::size_t place = 0; place < block.size(); ++place) {
                if (first + place + blockLength < all.size()) fetch(all[first + place + blockLength]);
                const Sprite& sprite = *block[place].sprite;
                if (!sprite.visible || !style.wear(sprite.texture, textures)) continue;
                const Vec2 art = artSize(sprite, style.textureSize);
                if (art.x == 0 || art.y == 0) continue;
                if (runs_.empty() || runs_.back().texture != style.texture) runs_.push_back({style.texture, out, 0});
                const Transform& at = *block[place].transform;
                writeQuad(out, sprite,
                          Placement{sprite, turnedTo(directions[place], {at.position.x, at.position.y}), art, at.scale},
                          art, style);
                out += quadVertices;
                runs_.back().count += quadVertices;
            }
        }
    }

    /// One draw call for each run.
    void submit(sf::RenderTarget& target, sf::RenderStates states) const {
        for (const Run& run : runs_) {
            states.texture = run.texture;
            target.draw(run.vertices, run.count, sf::PrimitiveType::Triangles, states);
        }
    }

    std::size_t runCount() const { return runs_.size(); }

private:
    static constexpr std::size_t quadVertices = 6, blockLength = 16;

    struct Run {
        const sf::Texture* texture;
        const sf::Vertex* vertices;
        std::size_t count;
    };

    /// What a sprite is likely to share with the one before it, and so is worked out only when it changes.
    class Style {
    public:
        explicit Style(const PixelGrid& pixels) : grid{pixels} {}

        /// False if the texture is missing. No name is no texture: plain colour.
        bool wear(Name name, TextureFinder& textures) {
            if (name != name_) {
                name_ = name;
                texture = name.empty() ? nullptr : textures.find(name);
                textureSize = texture ? sfml::fromSfml(texture->getSize()) : Vec2{};
                smooth = texture != nullptr && texture->isSmooth();
                direction_ = {};
            }
            return texture != nullptr || name.empty();
        }

        KINEO_DETAIL_INLINE const PixelGrid::Fit& fit(const Placement& place) {
            if (differ(Vec2{place.axes.a, place.axes.b}, direction_) || differ(place.stretch, stretch_)) {
                direction_ = Vec2{place.axes.a, place.axes.b};
                stretch_ = place.stretch;
                fit_ = grid.fit(stretch_, direction_, smooth);
            }
            return fit_;
        }

        sf::Color tint(const Color& color) {
            if (differ(color, color_)) tint_ = sfml::toSfml(color_ = color);
            return tint_;
        }

        const PixelGrid grid;
        const sf::Texture* texture = nullptr;
        Vec2 textureSize;
        bool smooth = false;

    private:
        /// Quicker than comparing the floats one by one.
        template <class Floats> static bool differ(const Floats& a, const Floats& b) {
            using Words = std::array<std::uint64_t, sizeof(Floats) / 8>;
            const auto first = std::bit_cast<Words>(a), second = std::bit_cast<Words>(b);
            return ((first.front() ^ second.front()) | (first.back() ^ second.back())) != 0;
        }

        Name name_;
        Vec2 stretch_, direction_; ///< No sprite has a direction of zero.
        PixelGrid::Fit fit_;
        Color color_;
        sf::Color tint_ = sfml::toSfml(color_);
    };

    /// The order of drawing is not that of memory.
    KINEO_DETAIL_INLINE static void fetch(const DrawList::Parts& parts) {
        prefetch(parts.sprite);
        prefetch(&parts.sprite->color.a);
        prefetch(&parts.transform->rotation);
    }

    /// An inset that stops at the middle of art of this length, which is negative in a mirrored rect.
    static float within(float length, float inset) {
        const float middle = std::fabs(length) / 2;
        return std::copysign(inset < middle ? inset : middle, length);
    }

    KINEO_DETAIL_INLINE static void writeQuad(sf::Vertex* out, const Sprite& sprite, const Placement& place, Vec2 art,
                                              Style& style) {
        const PixelGrid::Fit& fit = style.fit(place);
        const sf::Vector2f across = sfml::toSfml(fit.across), down = sfml::toSfml(fit.down);
        const Vec2 start = place(sprite.offset), nudged{start.x + fit.nudge.x, start.y + fit.nudge.y};
        const sf::Vector2f corner = sfml::toSfml(fit.snaps ? style.grid.snap(nudged) : nudged);

        const bool alone = style.smooth && sprite.rect.empty(); // a whole texture has no neighbours
        const Vec2 inset = alone ? Vec2{} : Vec2{within(art.x, fit.inset.x), within(art.y, fit.inset.y)};
        const std::array<Vec2, 4> texels = texelsOf(sprite, art, inset);
        const sf::Color tint = style.tint(sprite.color);
        const auto put = [&](sf::Vertex& vertex, sf::Vector2f position, Vec2 texel) {
            vertex.position = position;
            vertex.color = tint;
            vertex.texCoords = sfml::toSfml(texel);
        };
        const sf::Vector2f right = corner + across * art.x, height = down * art.y;
        put(out[0], corner, texels[0]);
        put(out[1], right, texels[1]);
        put(out[2], right + height, texels[2]);
        put(out[3], corner, texels[0]);
        put(out[4], right + height, texels[2]);
        put(out[5], corner + height, texels[3]);
    }

    std::vector<sf::Vertex> vertices_; ///< Never shrinks, so that a steady frame constructs none.
    std::vector<Run> runs_;
};

} // namespace kineo::detail
