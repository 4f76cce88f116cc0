#pragma once

#include <kineo/scene/quad.hpp>
#include <kineo/sfml/convert.hpp>
#include <kineo/sfml/draw_list.hpp>
#include <kineo/sfml/pixel_grid.hpp>
#include <kineo/sfml/texture_finder.hpp>

#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Vertex.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace kineo::detail {

/// The triangles of a list of sprites, in runs that share a texture.
class SpriteMesh {
public:
    void build(const DrawList& sprites, TextureFinder& textures, const PixelGrid& grid) {
        if (vertices_.size() < sprites.size() * quadVertices) vertices_.resize(sprites.size() * quadVertices);
        runs_.clear();
        std::size_t used = 0;
        Skin skin;
        sprites.each([&](const Sprite& sprite, const Transform& transform) {
            if (!sprite.visible) return;
            if (sprite.texture != skin.name) skin = skinOf(sprite.texture, textures);
            const Vec2 art = artSize(sprite, skin.size);
            if (art.x == 0 || art.y == 0 || (skin.texture == nullptr && !skin.name.empty())) return;

            const std::array<Vec2, 4> corners = Placement{sprite, transform, art}.corners(sprite.offset, art);
            // A whole texture has no neighbours.
            const PixelGrid::Fit fit = !skin.smooth          ? grid.fit(corners, art)
                                       : sprite.rect.empty() ? PixelGrid::Fit{}
                                                             : PixelGrid::fitSmooth(art);
            writeQuad(&vertices_[used], corners, fit.shift, texelsOf(sprite, art, fit.inset), sprite.color);
            if (runs_.empty() || runs_.back().texture != skin.texture) runs_.push_back({skin.texture, used, used});
            runs_.back().end = used += quadVertices;
        });
    }

    /// One draw call for each run.
    void submit(sf::RenderTarget& target, sf::RenderStates states) const {
        for (const Run& run : runs_) {
            states.texture = run.texture;
            target.draw(&vertices_[run.begin], run.end - run.begin, sf::PrimitiveType::Triangles, states);
        }
    }

    std::size_t runCount() const { return runs_.size(); }

private:
    static constexpr std::size_t quadVertices = 6;

    struct Run {
        const sf::Texture* texture;
        std::size_t begin, end;
    };

    /// What is asked of a texture once for each run. The default is no texture: plain colour.
    struct Skin {
        Name name;
        const sf::Texture* texture = nullptr;
        Vec2 size;
        bool smooth = false;
    };

    static Skin skinOf(Name name, TextureFinder& textures) {
        const sf::Texture* texture = name.empty() ? nullptr : textures.find(name);
        if (texture == nullptr) return {name, nullptr, {}, false};
        return {name, texture, sfml::fromSfml(texture->getSize()), texture->isSmooth()};
    }

    static void writeQuad(sf::Vertex* out, const std::array<Vec2, 4>& corners, Vec2 shift,
                          const std::array<Vec2, 4>& texels, Color color) {
        const sf::Color tint = sfml::toSfml(color);
        for (std::size_t corner = 0; corner < 4; ++corner) {
            out[corner].position = {corners[corner].x + shift.x, corners[corner].y + shift.y};
            out[corner].color = tint;
            out[corner].texCoords = sfml::toSfml(texels[corner]);
        }
        out[4] = out[0]; // the triangles are 0, 1, 2 and 3, 0, 2
        out[5] = out[2];
    }

    std::vector<sf::Vertex> vertices_; ///< Never shrinks, so that a steady frame constructs none.
    std::vector<Run> runs_;
};

} // namespace kineo::detail
