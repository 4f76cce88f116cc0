#pragma once

#include <kineo/render/detail/texture_store.hpp>
#include <kineo/sdl/detail/device.hpp>

#include <string>

namespace kineo::sdl {

/// The textures of one `SDL_Renderer`, by name, with the calls of a `TextureStore`. `find` gives an `SDL_Texture*`,
/// whose scale mode and blend mode are the game's to set.
class Textures : public detail::TextureStore<detail::Device> {
public:
    /// Destroy or `clear` the store before `target`.
    explicit Textures(SDL_Renderer* target) { device_.target = target; }

    using TextureStore::add;

    /// Copies a surface, which stays the caller's.
    Result<void> add(const std::string& name, SDL_Surface* surface) {
        TextureSource source{name};
        detail::copySurface(source, surface);
        return load({source});
    }

private:
    friend class Renderer;
};

} // namespace kineo::sdl
