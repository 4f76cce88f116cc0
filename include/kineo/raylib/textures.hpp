#pragma once

#include <kineo/io/detail/files/files.hpp>
#include <kineo/render/detail/texture_store.hpp>

#include <raylib.h>

#include <memory>
#include <string>
#include <string_view>

namespace kineo::raylib {

/// A texture of a store, which raylib's own calls take too.
class Texture : public ::Texture {
public:
    explicit Texture(const ::Texture& loaded) : ::Texture{loaded} {}

    /// Use it in place of `SetTextureFilter`. raylib cannot be asked for a filter, and clean edges depend on it.
    void setSmooth(bool smooth) {
        smooth_ = smooth;
        SetTextureFilter(*this, smooth ? TEXTURE_FILTER_BILINEAR : TEXTURE_FILTER_POINT);
    }
    bool isSmooth() const { return smooth_; }

private:
    bool smooth_ = false;
};

namespace detail {

using namespace kineo::detail;

/// It unloads `image`. One that is empty or compressed gives no pixels.
inline void takeImage(TextureSource& source, Image image) {
    ImageFormat(&image, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8);
    if (image.format == PIXELFORMAT_UNCOMPRESSED_R8G8B8A8)
        copyPixels(source, image.data, image.width, image.height, 4 * image.width);
    UnloadImage(image);
}

/// See `TextureStore`.
struct Device {
    using Files = io::detail::Files;

    struct Unload {
        /// A window that has closed has taken its textures with it.
        void operator()(const Texture* texture) const {
            if (IsWindowReady()) UnloadTexture(*texture);
            delete texture;
        }
    };
    using Owned = std::unique_ptr<Texture, Unload>;

    static constexpr const char *store = "raylib::Textures", *materialCall = "setMaterial", *reads = "raylib reads";
    static constexpr bool nearest = false, linear = true;

    struct Modes {
        bool scale = nearest;
    };

    static Modes modesOf(const Texture* texture) { return {texture->isSmooth()}; }
    static void setModes(Texture* texture, Modes modes) { texture->setSmooth(modes.scale); }

    /// Told of a PNG, raylib knows most formats by their bytes.
    static void decode(TextureSource& source, std::string_view bytes) {
        for (const char* type : {".png", GetFileExtension(source.path.c_str())}) {
            if (!source.pixels.empty() || !type) return;
            const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
            takeImage(source, LoadImageFromMemory(type, first, static_cast<int>(bytes.size())));
        }
    }

    static Result<void> upload(Owned& texture, TextureSource& source) {
        if (!IsWindowReady()) return Error{"raylib has no window yet: call InitWindow first"};
        const ::Texture loaded = LoadTextureFromImage(
            {source.pixels.data(), source.width, source.height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
        if (loaded.id == 0) return Error{"raylib refused " + sizeText(source)};
        SetTextureWrap(loaded, TEXTURE_WRAP_CLAMP);
        texture.reset(new Texture{loaded});
        return {};
    }

    static bool wasReset() { return false; }
};

} // namespace detail

/// Textures by name, with the calls of a `TextureStore`. `find` gives a `Texture*`. They need raylib's window, but the
/// store may outlive that.
class Textures : public detail::TextureStore<detail::Device> {
public:
    using TextureStore::add;

    /// Copies an image, which stays the caller's.
    Result<void> add(const std::string& name, const Image& image) {
        TextureSource source{name};
        if (image.data) detail::takeImage(source, ImageCopy(image));
        return load({source});
    }
};

} // namespace kineo::raylib
