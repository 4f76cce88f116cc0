#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/core/error.hpp>
#include <kineo/core/name.hpp>
#include <kineo/render/batch.hpp>
#include <kineo/scene/texture_source.hpp>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace kineo {
namespace detail {

class TextureFinder;
template <class Format, class Store> class RendererBase;

/// The copies of a texture that a store makes at first need. The turned ones stand packer-rotated frames upright, for
/// an `sf::Sprite`.
enum class TextureCopy : std::uint8_t { White, Premultiplied, TurnedClockwise, TurnedAnticlockwise };

} // namespace detail

namespace sfml {

/// Textures by name. Loading a known name replaces its pixels in place and keeps its smoothing and repeating, so a
/// pointer to a texture lasts until that is removed. A call that fails changes nothing.
class Textures {
public:
    Textures() = default;
    Textures(Textures&&) = default;
    Textures& operator=(Textures&&) = default;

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

    /// Frees a texture. False if there is none. An `sf::Sprite` that got it from a `spriteWriter` then draws nothing.
    KINEO_DETAIL_API bool remove(Name name);

    std::size_t size() const { return entries_.size(); }

private:
    friend class detail::TextureFinder;
    template <class, class> friend class detail::RendererBase;

    static constexpr const char *className = "sfml::Textures", *materialCall = "setMaterial";

    struct Entry {
        TextureSource source; ///< Without its pixels.
        sf::Texture texture;
        mutable std::array<std::unique_ptr<sf::Texture>, 4> copies; ///< By `TextureCopy`.
        mutable bool lent = false;                                  ///< An `sf::Sprite` may point to it, or to a copy.
    };

    KINEO_DETAIL_API std::optional<TextureInfo> infoOf(Name name) const;

    /// Null if there is none, or if the graphics card refuses the copy.
    KINEO_DETAIL_API const sf::Texture* formOf(Name name, TextureForm form) const;
    KINEO_DETAIL_API const sf::Texture* copyOf(Name name, detail::TextureCopy kind) const;

    KINEO_DETAIL_API void adopt(Entry& loaded);

    std::unordered_map<Name, Entry> entries_;
    std::unordered_map<Name, Entry> removed_; ///< What was `lent` stays, as one clear pixel, until it is loaded again.
};

} // namespace sfml
} // namespace kineo

#ifndef KINEO_COMPILED
#include <kineo/sfml/detail/texture_calls.hpp>
#endif
