#pragma once

#include <kineo/core/name.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/render/detail/load_textures.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace kineo::detail {

/// The textures of a back end, by name. Loading a known name replaces its texture, and keeps what the game has set on
/// it. A call that fails changes nothing. The store keeps each texture's pixels in memory too, for flashes, and to
/// upload them again after the graphics device was reset.
///
/// Beside what `loadTextures` needs, a `Device` has:
///
///     Owned                   a smart pointer to a texture
///     Modes                   what a game may set on one; its `scale` is `Device::nearest` at first, or `linear`
///     modesOf, setModes       read and write those
///     upload(owned, source)   makes a texture, and returns a `Result`
///     store, materialCall     the names of its store, and of the call that explains a `Material`, for errors
///     wasReset()              says whether all textures were lost since the last call
template <class Device> class TextureStore {
public:
    /// Loads all of what a reader found, or none of it.
    Result<void> load(const std::vector<TextureSource>& sources) {
        dropLostTextures();
        const auto upload = [this](Entry& entry) { return device_.upload(entry.forms[0], entry.source); };
        return loadTextures<Device>(entries_, sources, upload, [this](Entry& loaded) {
            Entry& entry = entries_[loaded.source.name];
            auto modes = entry.modes();
            if (const auto smooth = newSmoothing(entry.source, loaded.source))
                modes.scale = *smooth ? Device::linear : Device::nearest;
            Device::setModes(loaded.forms[0].get(), modes);
            entry = std::move(loaded);
        });
    }

    /// Loads an image file. The path is UTF-8.
    Result<void> add(const std::string& name, const std::string& path) { return load({{.name = name, .path = path}}); }

    /// Null if there is none. Valid until that name is loaded again or removed, or the device is reset.
    auto* find(Name name) const { return formOf(name, TextureForm::Plain); }

    /// Destroys a texture. False if there is none.
    bool remove(Name name) { return entries_.erase(name) != 0; }

    std::size_t size() const { return entries_.size(); }

    /// Destroys every texture.
    void clear() { entries_.clear(); }

protected:
    template <class, class> friend class RendererBase;

    /// Null if there is none, or if the device refuses it.
    typename Device::Owned::pointer formOf(Name name, TextureForm form) const {
        const auto found = entries_.find(name);
        if (found == entries_.end()) return nullptr;
        dropLostTextures();
        const Entry& entry = found->second;
        const auto modes = entry.modes();
        auto& texture = entry.forms[static_cast<std::size_t>(form)];
        if (!texture) {
            TextureSource converted = entry.source;
            convertPixels(converted.pixels, form);
            if (!device_.upload(texture, converted)) return nullptr;
            Device::setModes(texture.get(), form == TextureForm::Plain ? modes : Modes{});
        }
        if (Device::modesOf(texture.get()).scale != modes.scale) Device::setModes(texture.get(), {modes.scale});
        return texture.get();
    }

    std::optional<TextureInfo> infoOf(Name name) const {
        const auto entry = entries_.find(name);
        if (entry == entries_.end()) return std::nullopt;
        const TextureSource& source = entry->second.source;
        return TextureInfo{vec2Of(source.width, source.height), entry->second.modes().scale != Device::nearest};
    }

    static constexpr const char *className = Device::store, *materialCall = Device::materialCall;

    Device device_;

private:
    using Modes = typename Device::Modes;

    struct Entry {
        TextureSource source;
        mutable Modes lost{};                                                 ///< While a reset has taken its texture.
        mutable std::array<typename Device::Owned, textureFormCount> forms{}; ///< Null until they are needed.

        Modes modes() const { return forms[0] ? Device::modesOf(forms[0].get()) : lost; }
    };

    /// All go before any is made again, since a new device gives out the numbers that the old textures had.
    void dropLostTextures() const {
        if (!device_.wasReset()) return;
        for (const auto& [name, entry] : entries_) {
            entry.lost = entry.modes();
            entry.forms = {};
        }
    }

    std::unordered_map<Name, Entry> entries_;
};

} // namespace kineo::detail
