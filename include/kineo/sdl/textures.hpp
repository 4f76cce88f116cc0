#pragma once

#include <kineo/core/error.hpp>
#include <kineo/core/name.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/render/detail/texture_names.hpp>
#include <kineo/scene/texture_source.hpp>
#include <kineo/sdl/detail/upload.hpp>

#include <array>
#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::sdl {

class Renderer;

/// The textures of one `SDL_Renderer`, by name. Loading a known name replaces its texture and keeps its scale mode. A
/// call that fails changes nothing. The store keeps each texture's pixels in memory too, since SDL cannot read them
/// back for a flash.
class Textures {
public:
    /// Destroy or `clear` the store before `target`.
    explicit Textures(SDL_Renderer* target) : target_{target} {}

    /// Loads all of what a reader found, or none of it.
    Result<void> load(const std::vector<TextureSource>& sources) {
        std::vector<Entry> loaded(sources.size());
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const TextureSource& source = sources[index];
            if (auto good = prepare(loaded[index], source.name, detail::pixelsOf(source)); !good) return good;
        }
        for (Entry& entry : loaded) adopt(std::move(entry));
        return {};
    }

    /// Loads an image file. The path is UTF-8.
    Result<void> add(const std::string& name, const std::string& path) { return load({{.name = name, .path = path}}); }

    /// Copies a surface, which stays the caller's.
    Result<void> add(const std::string& name, SDL_Surface* surface) {
        Entry entry;
        Result<void> good = prepare(entry, name, detail::pixelsOf(surface));
        if (good) adopt(std::move(entry));
        return good;
    }

    /// Null if there is none. Valid until that name is loaded again.
    SDL_Texture* find(Name name) const {
        const auto entry = entries_.find(name);
        return entry == entries_.end() ? nullptr : entry->second.plain();
    }

    std::size_t size() const { return entries_.size(); }

    /// Destroys every texture.
    void clear() { entries_.clear(); }

private:
    friend class Renderer;

    struct Entry {
        std::string name;
        detail::Pixels pixels;
        mutable std::array<detail::OwnedTexture, textureFormCount> forms; ///< All but the plain one wait until needed.

        SDL_Texture* plain() const { return forms[0].get(); }
        Vec2 size() const { return detail::vec2Of(pixels.width, pixels.height); }
    };

    Result<void> prepare(Entry& entry, const std::string& name, Result<detail::Pixels> pixels) const {
        if (!pixels) return detail::checkTexture(entries_, name, pixels.error());
        entry.name = name;
        entry.pixels = std::move(*pixels);
        entry.forms[0] = detail::upload(target_, entry.pixels);
        if (entry.plain()) return detail::checkTexture(entries_, name, {});
        const std::string size = detail::pixelsText(entry.pixels.width, entry.pixels.height);
        return detail::checkTexture(entries_, name, Error{"SDL refused " + size + ": " + SDL_GetError()});
    }

    void adopt(Entry&& loaded) {
        Entry& entry = entries_[loaded.name];
        if (entry.plain()) SDL_SetTextureScaleMode(loaded.plain(), detail::scaleModeOf(entry.plain()));
        entry = std::move(loaded);
    }

    /// Null if SDL refuses it.
    SDL_Texture* formOf(const Entry& entry, TextureForm form) const {
        detail::OwnedTexture& texture = entry.forms[static_cast<std::size_t>(form)];
        if (!texture) {
            detail::Pixels converted = entry.pixels;
            convertPixels(converted.bytes, form);
            texture = detail::upload(target_, converted);
        }
        const SDL_ScaleMode mode = detail::scaleModeOf(entry.plain());
        if (texture && detail::scaleModeOf(texture.get()) != mode) SDL_SetTextureScaleMode(texture.get(), mode);
        return texture.get();
    }

    SDL_Renderer* target_;
    std::unordered_map<Name, Entry> entries_;
};

} // namespace kineo::sdl
