#pragma once

#include <kineo/core/error.hpp>
#include <kineo/core/name.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/render/detail/texture_names.hpp>
#include <kineo/render/pixels.hpp>
#include <kineo/scene/texture_source.hpp>
#include <kineo/sdl/detail/reset_watch.hpp>
#include <kineo/sdl/detail/upload.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::sdl {

class Renderer;

/// The textures of one `SDL_Renderer`, by name. Loading a known name replaces its texture, and keeps its scale mode and
/// its blend mode. A call that fails changes nothing. The store keeps each texture's pixels in memory too, for flashes,
/// and to upload them again after the graphics device was reset.
class Textures {
public:
    /// Destroy or `clear` the store before `target`.
    explicit Textures(SDL_Renderer* target) : target_{target} {}

    /// Loads all of what a reader found, or none of it.
    Result<void> load(const std::vector<TextureSource>& sources) {
        std::vector<Entry> loaded(sources.size());
        for (std::size_t index = 0; index < sources.size(); ++index) {
            const TextureSource& source = sources[index];
            if (auto good = prepare(loaded[index], source, detail::pixelsOf(source)); !good) return good;
        }
        for (Entry& entry : loaded) adopt(std::move(entry));
        return {};
    }

    /// Loads an image file. The path is UTF-8.
    Result<void> add(const std::string& name, const std::string& path) { return load({{.name = name, .path = path}}); }

    /// Copies a surface, which stays the caller's.
    Result<void> add(const std::string& name, SDL_Surface* surface) {
        Entry entry;
        Result<void> good = prepare(entry, {.name = name}, detail::pixelsOf(surface));
        if (good) adopt(std::move(entry));
        return good;
    }

    /// Null if there is none. Valid until that name is loaded again or removed, or the device is reset.
    SDL_Texture* find(Name name) const {
        const auto entry = entries_.find(name);
        return entry == entries_.end() ? nullptr : formOf(entry->second, TextureForm::Plain);
    }

    /// Destroys a texture. False if there is none.
    bool remove(Name name) { return entries_.erase(name) != 0; }

    std::size_t size() const { return entries_.size(); }

    /// Destroys every texture.
    void clear() { entries_.clear(); }

private:
    friend class Renderer;

    struct Entry {
        std::string name;
        detail::Pixels pixels;
        std::optional<bool> smooth;          ///< What its source asked for.
        mutable detail::TextureModes lost{}; ///< Those of the plain form, while a reset has taken that.
        mutable std::array<detail::OwnedTexture, textureFormCount> forms{}; ///< Null until they are needed.

        detail::TextureModes modes() const { return forms[0] ? detail::modesOf(forms[0].get()) : lost; }
        Vec2 size() const { return detail::vec2Of(pixels.width, pixels.height); }
    };

    Result<void> prepare(Entry& entry, const TextureSource& source, Result<detail::Pixels> pixels) const {
        if (!pixels) return detail::checkTexture(entries_, source.name, pixels.error());
        dropLostTextures();
        entry = {source.name, std::move(*pixels), source.smooth};
        preparePixels(entry.pixels.bytes, static_cast<std::size_t>(entry.pixels.width), source);
        if (formOf(entry, TextureForm::Plain)) return detail::checkTexture(entries_, source.name, {});
        const std::string size = detail::pixelsText(entry.pixels.width, entry.pixels.height);
        return detail::checkTexture(entries_, source.name, Error{"SDL refused " + size + ": " + SDL_GetError()});
    }

    void adopt(Entry&& loaded) {
        Entry& entry = entries_[loaded.name];
        detail::TextureModes modes = entry.modes();
        if (const auto smooth = detail::newSmoothing(entry.smooth, loaded.smooth))
            modes.scale = *smooth ? detail::linear : detail::nearest;
        modes.applyTo(loaded.forms[0].get());
        entry = std::move(loaded);
    }

    /// All go before any is made again, since a new device gives out the numbers that the old textures had.
    void dropLostTextures() const {
        if (!resets_ || !resets_->take()) return;
        for (const auto& [name, entry] : entries_) {
            entry.lost = entry.modes();
            entry.forms = {};
        }
    }

    /// Null if SDL refuses it.
    SDL_Texture* formOf(const Entry& entry, TextureForm form) const {
        dropLostTextures();
        detail::OwnedTexture& texture = entry.forms[static_cast<std::size_t>(form)];
        if (form == TextureForm::Plain) {
            if (!texture) texture = detail::upload(target_, entry.pixels, entry.lost);
            return texture.get();
        }
        if (!texture) {
            detail::Pixels converted = entry.pixels;
            convertPixels(converted.bytes, form);
            texture = detail::upload(target_, converted);
        }
        const SDL_ScaleMode scale = entry.modes().scale;
        if (texture && detail::modesOf(texture.get()).scale != scale) SDL_SetTextureScaleMode(texture.get(), scale);
        return texture.get();
    }

    SDL_Renderer* target_;
    std::unordered_map<Name, Entry> entries_;
    std::unique_ptr<detail::ResetWatch> resets_ = std::make_unique<detail::ResetWatch>();
};

} // namespace kineo::sdl
