// What an .aseprite file holds. Pixels stay packed, as views of the file's bytes.
#pragma once

#include <kineo/aseprite/detail/blend.hpp>
#include <kineo/aseprite/detail/image.hpp>
#include <kineo/io/detail/sheets/tags.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::aseprite::detail {

/// Each value is the number of bytes in a pixel.
enum class ColorMode { Indexed = 1, Grey = 2, Rgba = 4 };

enum class LayerKind { Image, Group, Tilemap };

struct Layer {
    std::string_view name;
    LayerKind kind = LayerKind::Image;
    std::optional<std::size_t> parent; ///< Layers are listed from back to front, each group before its children.
    std::size_t placeInGroup = 0; ///< Among the direct children of its group, or of the sprite, hidden ones included.
    std::size_t children = 0;     ///< How many layers a group holds directly.
    bool shown = true;            ///< It is no reference picture, and it and its groups are visible or are split.
    bool background = false;
    BlendMode blend = BlendMode::Normal;
    int opacity = 255;
    std::uint32_t tileset = 0;
};

/// A grid of pixels or tiles, as it is stored.
struct Packed {
    std::size_t offset = 0; ///< Where it starts in the file.
    std::string_view bytes{};
    std::size_t size = 0; ///< Its bytes once it is unpacked.
    bool deflated = true;
};

/// How a cell of a tilemap is split into bits.
struct TileMasks {
    std::uint32_t id = 0, flipX = 0, flipY = 0, transpose = 0;
};

/// What linked cels share.
struct CelContent {
    int columns = 0, rows = 0; ///< They count pixels, or tiles in a tilemap.
    Packed data{};
    TileMasks masks{};
    std::shared_ptr<const UserData> userData{}; ///< Null if there is none.
};

/// What one layer shows on one frame.
struct Cel {
    std::size_t layer = 0;
    int x = 0, y = 0, opacity = 255, zIndex = 0;
    CelContent content{};
};

struct Tileset {
    std::uint32_t count = 0;
    int tileWidth = 0, tileHeight = 0;
    bool firstIsBlank = true;
    std::optional<Packed> data{}; ///< The tiles, one under another. None if they are in another file.
};

using Palette = std::array<Rgba, 256>;

struct Frame {
    int milliseconds = 0;
    std::map<std::size_t, Cel> cels{};                          ///< By layer.
    std::vector<std::pair<std::size_t, Rgba>> paletteChanges{}; ///< Places and colours, which last from this frame on.
};

struct Document {
    int width = 0, height = 0;
    ColorMode mode = ColorMode::Rgba;
    std::uint8_t clearIndex = 0; ///< The palette entry that is transparent, except on a background.
    bool groupsBlend = false;    ///< A group is flattened first, and has a blend mode and opacity of its own.
    std::vector<Layer> layers{};
    std::map<std::uint32_t, Tileset> tilesets{};
    std::vector<Frame> frames{};
    std::vector<Tag> tags{};
    std::vector<Slice> slices{};
};

} // namespace kineo::aseprite::detail
