#pragma once

#include <kineo/core/detail/spelling.hpp>
#include <kineo/core/error.hpp>
#include <kineo/core/name.hpp>
#include <kineo/scene/texture_source.hpp>
#include <kineo/sfml/detail/upload.hpp>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace kineo {
namespace detail {
class TextureFinder;
}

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
    Result<void> load(const std::vector<TextureSource>& sources) {
        std::vector<sf::Texture> loaded(sources.size());
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const TextureSource& source = sources[index];
            if (Result<void> good = check(source.name, detail::upload(loaded[index], source)); !good) return good;
        }
        for (std::size_t index = 0; index < sources.size(); ++index) adopt(sources[index].name, loaded[index]);
        return {};
    }

    /// Loads an image file. The path is UTF-8.
    Result<void> add(const std::string& name, const std::string& path) { return load({{.name = name, .path = path}}); }

    Result<void> add(const std::string& name, const sf::Image& image) {
        const sf::Vector2u size = image.getSize();
        sf::Texture loaded;
        Result<void> good =
            check(name, detail::uploadPixels(loaded, size, size.x == 0 ? nullptr : image.getPixelsPtr()));
        if (good) adopt(name, loaded);
        return good;
    }

    /// Keeps a copy, with the smoothing and repeating of `texture`.
    Result<void> add(const std::string& name, const sf::Texture& texture) {
        const bool smooth = texture.isSmooth(), repeated = texture.isRepeated();
        Result<void> good = add(name, texture.copyToImage());
        if (good) configure(*find(name), smooth, repeated);
        return good;
    }

    /// Null if there is none.
    sf::Texture* find(Name name) { return findIn(*this, name); }
    const sf::Texture* find(Name name) const { return findIn(*this, name); }

    std::size_t size() const { return entries_.size(); }

private:
    friend class detail::TextureFinder;

    struct Entry {
        std::string name;
        sf::Texture texture;
        mutable std::unique_ptr<sf::Texture> turned; ///< Made when an `sf::Sprite` first shows a rotated frame.
    };

    template <class Self> static auto findIn(Self& self, Name name) -> decltype(self.find(name)) {
        const auto entry = self.entries_.find(name);
        return entry == self.entries_.end() ? nullptr : &entry->second.texture;
    }

    static void configure(sf::Texture& texture, bool smooth, bool repeated) {
        texture.setSmooth(smooth);
        texture.setRepeated(repeated);
    }

    Result<void> check(const std::string& name, const Result<void>& uploaded) const {
        const auto fault = [&](const std::string& what) {
            return Error{"texture " + detail::quote(name) + ": " + what};
        };
        if (name.empty()) return fault("it needs a name");
        const auto known = entries_.find(name);
        if (known != entries_.end() && known->second.name != name)
            return fault("it has the same hash as " + detail::quote(known->second.name) + "; rename one of them");
        return uploaded ? uploaded : fault(uploaded.error().message);
    }

    void adopt(const std::string& name, sf::Texture& loaded) {
        Entry& entry = entries_[name];
        entry.name = name;
        configure(loaded, entry.texture.isSmooth(), entry.texture.isRepeated());
        entry.texture.swap(loaded);
        if (!entry.turned) return;
        sf::Texture turned;
        if (detail::uploadTurned(turned, entry.texture)) entry.turned->swap(turned);
    }

    std::unordered_map<Name, Entry> entries_;
};

} // namespace sfml
} // namespace kineo
