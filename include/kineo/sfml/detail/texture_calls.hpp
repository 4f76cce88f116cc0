#pragma once

#include <kineo/render/batch.hpp>
#include <kineo/render/detail/texture_names.hpp>
#include <kineo/sfml/detail/upload.hpp>
#include <kineo/sfml/textures.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace kineo::detail {

/// Fills the new texture `copy` with another form of `texture`.
inline Result<void> uploadCopy(sf::Texture& copy, const sf::Texture& texture, TextureCopy kind) {
    using enum TextureCopy;
    const sf::Image image = texture.copyToImage();
    const auto [width, height] = sf::Vector2<std::size_t>{image.getSize()};
    const std::uint8_t* from = image.getPixelsPtr();
    std::vector<std::uint8_t> pixels = pixelsOf(image);
    if (kind == White || kind == Premultiplied) {
        convertPixels(pixels, kind == White ? TextureForm::White : TextureForm::Premultiplied);
        return uploadPixels(copy, image.getSize(), pixels.data());
    }
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const std::size_t to =
                kind == TurnedClockwise ? x * height + (height - 1 - y) : (width - 1 - x) * height + y;
            std::memcpy(&pixels[to * 4], from + (y * width + x) * 4, 4);
        }
    }
    return uploadPixels(copy, {image.getSize().y, image.getSize().x}, pixels.data());
}

} // namespace kineo::detail

namespace kineo::sfml {

Result<void> Textures::load(const std::vector<TextureSource>& sources) {
    std::vector<sf::Texture> loaded(sources.size());
    for (std::size_t index = 0; index < sources.size(); ++index) {
        const TextureSource& source = sources[index];
        Result<void> good = detail::checkTexture(entries_, source.name, detail::upload(loaded[index], source));
        if (!good) return good;
    }
    for (std::size_t index = 0; index < sources.size(); ++index)
        adopt(sources[index].name, loaded[index], sources[index].smooth);
    return {};
}

Result<void> Textures::add(const std::string& name, const std::string& path) {
    return load({{.name = name, .path = path}});
}

Result<void> Textures::add(const std::string& name, const sf::Image& image) {
    sf::Texture loaded;
    Result<void> good =
        detail::checkTexture(entries_, name, detail::uploadArt(loaded, image.getSize(), detail::pixelsOf(image)));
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

bool Textures::remove(Name name) {
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) return false;
    if (!entry->second.lent) return entries_.erase(entry), true;
    sf::Texture clear;
    if (detail::uploadArt(clear, {1, 1}, {0, 0, 0, 0})) adopt(entry->second.name, clear);
    removed_.insert(entries_.extract(entry));
    return true;
}

const sf::Texture* Textures::copyOf(Name name, detail::TextureCopy kind) const {
    const Entry& entry = entries_.find(name)->second;
    std::unique_ptr<sf::Texture>& copy = entry.copies[static_cast<std::size_t>(kind)];
    if (!copy) {
        auto made = std::make_unique<sf::Texture>();
        if (!detail::uploadCopy(*made, entry.texture, kind)) return nullptr;
        copy = std::move(made);
    }
    detail::setSampling(*copy, entry.texture.isSmooth(), entry.texture.isRepeated());
    return copy.get();
}

/// The copies are replaced in place too, since an `sf::Sprite` may point to one.
void Textures::adopt(const std::string& name, sf::Texture& loaded, std::optional<bool> asked) {
    if (auto old = removed_.extract(name)) {
        detail::setSampling(old.mapped().texture, false, false);
        entries_.insert(std::move(old));
    }
    Entry& entry = entries_[name];
    entry.name = name;
    const bool smooth =
        detail::newSmoothing(std::exchange(entry.smooth, asked), asked).value_or(entry.texture.isSmooth());
    const bool repeated = entry.texture.isRepeated();
    detail::setSampling(loaded, smooth, repeated);
    entry.texture.swap(loaded);
    for (std::size_t kind = 0; kind < entry.copies.size(); ++kind) {
        if (!entry.copies[kind]) continue;
        sf::Texture fresh;
        detail::setSampling(fresh, smooth, repeated);
        if (detail::uploadCopy(fresh, entry.texture, static_cast<detail::TextureCopy>(kind)))
            entry.copies[kind]->swap(fresh);
    }
}

} // namespace kineo::sfml
