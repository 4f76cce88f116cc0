#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>
#include <kineo/core/name.hpp>
#include <kineo/scene/texture_source.hpp>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#if KINEO_DETAIL_DEFINITIONS
#include <kineo/render/detail/texture_names.hpp>
#include <kineo/sfml/detail/upload.hpp>
#endif

namespace kineo {
namespace detail {

class TextureFinder;

/// The copies of a texture that a store makes at first need. The turned ones stand packer-rotated frames upright, for
/// an `sf::Sprite`.
enum class TextureCopy : std::uint8_t { White, Premultiplied, TurnedClockwise, TurnedAnticlockwise };

} // namespace detail

namespace sfml {

/// Textures by name. Loading a known name replaces its pixels in place and keeps its smoothing and repeating, so a
/// pointer to a texture lasts as long as the store. A call that fails changes nothing.
class Textures {
public:
    Textures() = default;
    Textures(Textures&&) = default;
    Textures& operator=(Textures&&) = default;
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;
    ~Textures() = default;

    /// Loads all of what a reader found, or none of it.
    KINEO_DETAIL_API Result<void> load(const std::vector<TextureSource>& sources);

    /// Loads an image file. The path is UTF-8.
    KINEO_DETAIL_API Result<void> add(const std::string& name, const std::string& path);

    KINEO_DETAIL_API Result<void> add(const std::string& name, const sf::Image& image);

    /// Keeps a copy, with the smoothing and repeating of `texture`.
    KINEO_DETAIL_API Result<void> add(const std::string& name, const sf::Texture& texture);

    /// Null if there is none.
    KINEO_DETAIL_API sf::Texture* find(Name name);
    KINEO_DETAIL_API const sf::Texture* find(Name name) const;

    std::size_t size() const { return entries_.size(); }

private:
    friend class detail::TextureFinder;

    struct Entry {
        std::string name;
        sf::Texture texture;
        mutable std::array<std::unique_ptr<sf::Texture>, 4> copies; ///< By `TextureCopy`.
    };

    /// The name must be known. Null if the graphics card refuses the copy.
    KINEO_DETAIL_API const sf::Texture* copyOf(Name name, detail::TextureCopy kind) const;

    KINEO_DETAIL_API static bool makeCopy(sf::Texture& copy, const sf::Texture& texture, detail::TextureCopy kind);
    KINEO_DETAIL_API void adopt(const std::string& name, sf::Texture& loaded);

    std::unordered_map<Name, Entry> entries_;
};

#if KINEO_DETAIL_DEFINITIONS

Result<void> Textures::load(const std::vector<TextureSource>& sources) {
    std::vector<sf::Texture> loaded(sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const TextureSource& source = sources[index];
        Result<void> good = detail::checkTexture(entries_, source.name, detail::upload(loaded[index], source));
        if (!good) return good;
    }
    for (std::size_t index = 0; index < sources.size(); ++index) adopt(sources[index].name, loaded[index]);
    return {};
}

Result<void> Textures::add(const std::string& name, const std::string& path) {
    return load({{.name = name, .path = path}});
}

Result<void> Textures::add(const std::string& name, const sf::Image& image) {
    const sf::Vector2u size = image.getSize();
    sf::Texture loaded;
    Result<void> good = detail::checkTexture(
        entries_, name, detail::uploadPixels(loaded, size, size.x == 0 ? nullptr : image.getPixelsPtr()));
    if (good) adopt(name, loaded);
    return good;
}

Result<void> Textures::add(const std::string& name, const sf::Texture& texture) {
    const bool smooth = texture.isSmooth(), repeated = texture.isRepeated(); // `texture` may be the one replaced
    Result<void> good = add(name, texture.copyToImage());
    if (good) detail::setSampling(*find(name), smooth, repeated);
    return good;
}

sf::Texture* Textures::find(Name name) {
    const auto entry = entries_.find(name);
    return entry == entries_.end() ? nullptr : &entry->second.texture;
}

const sf::Texture* Textures::find(Name name) const {
    const auto entry = entries_.find(name);
    return entry == entries_.end() ? nullptr : &entry->second.texture;
}

const sf::Texture* Textures::copyOf(Name name, detail::TextureCopy kind) const {
    const Entry& entry = entries_.find(name)->second;
    std::unique_ptr<sf::Texture>& copy = entry.copies[static_cast<std::size_t>(kind)];
    if (!copy) {
        auto made = std::make_unique<sf::Texture>();
        if (!makeCopy(*made, entry.texture, kind)) return nullptr;
        copy = std::move(made);
    }
    detail::setSampling(*copy, entry.texture.isSmooth(), entry.texture.isRepeated());
    return copy.get();
}

bool Textures::makeCopy(sf::Texture& copy, const sf::Texture& texture, detail::TextureCopy kind) {
    using detail::TextureCopy;
    const sf::Image image = texture.copyToImage();
    if (kind == TextureCopy::TurnedClockwise || kind == TextureCopy::TurnedAnticlockwise)
        return static_cast<bool>(detail::uploadTurned(copy, image, kind == TextureCopy::TurnedClockwise));
    const TextureForm form = kind == TextureCopy::White ? TextureForm::White : TextureForm::Premultiplied;
    return static_cast<bool>(detail::uploadConverted(copy, image, form));
}

/// The copies are replaced in place too, since an `sf::Sprite` may point to one.
void Textures::adopt(const std::string& name, sf::Texture& loaded) {
    Entry& entry = entries_[name];
    entry.name = name;
    const bool smooth = entry.texture.isSmooth(), repeated = entry.texture.isRepeated();
    detail::setSampling(loaded, smooth, repeated);
    entry.texture.swap(loaded);
    for (std::size_t kind = 0; kind < entry.copies.size(); ++kind) {
        if (!entry.copies[kind]) continue;
        sf::Texture fresh;
        detail::setSampling(fresh, smooth, repeated);
        if (makeCopy(fresh, entry.texture, static_cast<detail::TextureCopy>(kind))) entry.copies[kind]->swap(fresh);
    }
}

#endif

} // namespace sfml
} // namespace kineo
