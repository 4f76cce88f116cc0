#pragma once

#include <kineo/render/batch.hpp>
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
    TextureSource changed;
    copyImage(changed, image);
    if (kind == White || kind == Premultiplied) {
        convertPixels(changed.pixels, kind == White ? TextureForm::White : TextureForm::Premultiplied);
        return upload(copy, changed);
    }
    const auto [width, height] = sf::Vector2<std::size_t>{image.getSize()};
    for (std::size_t from = 0; from < width * height; ++from) {
        const std::size_t x = from % width, y = from / width;
        const std::size_t to = kind == TurnedClockwise ? x * height + (height - 1 - y) : (width - 1 - x) * height + y;
        std::memcpy(&changed.pixels[to * 4], image.getPixelsPtr() + from * 4, 4);
    }
    std::swap(changed.width, changed.height);
    return upload(copy, changed);
}

} // namespace kineo::detail

namespace kineo::sfml {

Result<void> Textures::load(const std::vector<TextureSource>& sources) {
    const auto upload = [](Entry& entry) {
        Result<void> good = detail::upload(entry.texture, entry.source);
        entry.source.pixels = std::vector<std::uint8_t>{};
        return good;
    };
    return detail::loadTextures<detail::SfmlDevice>(entries_, sources, upload, [this](Entry& entry) { adopt(entry); });
}

Result<void> Textures::add(const std::string& name, const std::string& path) {
    return load({{.name = name, .path = path}});
}

Result<void> Textures::add(const std::string& name, const sf::Image& image) {
    TextureSource source{name};
    detail::copyImage(source, image);
    return load({source});
}

Result<void> Textures::add(const std::string& name, const sf::Texture& texture) {
    const bool smooth = texture.isSmooth(), repeated = texture.isRepeated(); // `texture` may be the one replaced
    Result<void> good = add(name, texture.copyToImage());
    if (good) detail::setSampling(*find(name), smooth, repeated);
    return good;
}

sf::Texture* Textures::find(Name name) {
    return const_cast<sf::Texture*>(std::as_const(*this).find(name));
}

const sf::Texture* Textures::find(Name name) const {
    const auto entry = entries_.find(name);
    return entry == entries_.end() ? nullptr : &entry->second.texture;
}

bool Textures::remove(Name name) {
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) return false;
    if (!entry->second.lent) return entries_.erase(entry), true;
    static_cast<void>(load({{entry->second.source.name, {}, 1, 1, {0, 0, 0, 0}}}));
    removed_.insert(entries_.extract(entry));
    return true;
}

std::optional<TextureInfo> Textures::infoOf(Name name) const {
    const sf::Texture* texture = find(name);
    if (!texture) return std::nullopt;
    return TextureInfo{detail::vec2Of(texture->getSize().x, texture->getSize().y), texture->isSmooth()};
}

const sf::Texture* Textures::formOf(Name name, TextureForm form) const {
    if (form == TextureForm::Plain) return find(name);
    return copyOf(name, form == TextureForm::White ? detail::TextureCopy::White : detail::TextureCopy::Premultiplied);
}

const sf::Texture* Textures::copyOf(Name name, detail::TextureCopy kind) const {
    if (!find(name)) return nullptr;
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
void Textures::adopt(Entry& loaded) {
    const Name name = loaded.source.name;
    if (auto old = removed_.extract(name)) {
        detail::setSampling(old.mapped().texture, false, false);
        entries_.insert(std::move(old));
    }
    Entry& entry = entries_[name];
    const bool smooth = detail::newSmoothing(entry.source, loaded.source).value_or(entry.texture.isSmooth());
    const bool repeated = entry.texture.isRepeated();
    entry.source = loaded.source;
    entry.texture.swap(loaded.texture);
    detail::setSampling(entry.texture, smooth, repeated);
    for (std::size_t kind = 0; kind < entry.copies.size(); ++kind) {
        if (!entry.copies[kind]) continue;
        sf::Texture fresh;
        detail::setSampling(fresh, smooth, repeated);
        if (detail::uploadCopy(fresh, entry.texture, static_cast<detail::TextureCopy>(kind)))
            entry.copies[kind]->swap(fresh);
    }
}

} // namespace kineo::sfml
