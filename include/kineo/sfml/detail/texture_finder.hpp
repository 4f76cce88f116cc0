#pragma once

#include <kineo/render/detail/texture_names.hpp>
#include <kineo/sfml/textures.hpp>

namespace kineo::detail {

/// Looks textures up on behalf of entities, and reports each missing one once.
class TextureFinder {
public:
    explicit TextureFinder(const sfml::Textures& textures) : textures_{&textures} {}

    const sf::Texture* find(Name name) {
        const sf::Texture* texture = textures_->find(name);
        if (!texture) missing_.add(name);
        return texture;
    }

    const sf::Texture* find(Name name, TextureCopy copy) {
        return find(name) ? textures_->copyOf(name, copy) : nullptr;
    }

    /// Notes that an `sf::Sprite` points to a texture that was found.
    void lend(Name name) const { textures_->entries_.find(name)->second.lent = true; }

    /// Tells the `onError` of a registry's systems about the textures that were first missed since the last call.
    void report(auto& registry) { missing_.report(registry, textures_->entries_, sfml::Textures::className); }

private:
    const sfml::Textures* textures_;
    MissingTextures missing_;
};

} // namespace kineo::detail
