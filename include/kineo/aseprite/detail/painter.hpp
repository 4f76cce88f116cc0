// Paints the cels of a frame into one image.
#pragma once

#include <kineo/aseprite/detail/blend.hpp>
#include <kineo/aseprite/detail/cursor.hpp>
#include <kineo/aseprite/detail/document.hpp>
#include <kineo/aseprite/detail/plan.hpp>
#include <kineo/core/error.hpp>
#include <kineo/io/detail/files/text.hpp>

#include <zlib.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::aseprite::detail {

/// Flattens frames as Aseprite does on export.
class Painter {
public:
    Painter(Load& load, const Document& document) : load_{load}, document_{document} {}

    /// Each frame must be entered in its turn, since it may change the palette.
    void enterFrame(std::size_t index) {
        for (const auto& [place, color] : document_.frames[frame_ = index].paletteChanges) palette_[place] = color;
    }

    /// Paints that frame, or `only` one layer of it.
    Image paintFrame(std::optional<std::size_t> only) {
        return flatten(planFrame(document_, document_.frames[frame_], only));
    }

private:
    /// Paints on an image with one layer's blend mode and opacity.
    struct Brush {
        Image& image;
        BlendMode mode;
        int opacity;

        void operator()(int x, int y, Rgba color) const { paint(image.at(x, y), color, mode, opacity); }
    };

    /// It is of the stated size even after a fault.
    std::string unpack(const Packed& packed, const Layer& layer) const {
        if (!packed.deflated) return std::string{packed.bytes};
        std::string bytes(packed.size, '\0');
        auto size = static_cast<uLongf>(packed.size);
        const int status =
            uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                       reinterpret_cast<const Bytef*>(packed.bytes.data()), static_cast<uLong>(packed.bytes.size()));
        if (status != Z_OK || size != packed.size)
            load_.fail({"frame ", frame_, ", layer ", shown(layer.name), ", byte ", packed.offset,
                        ": the compressed pixels are ", status == Z_DATA_ERROR ? "damaged" : "not of the stated size"});
        return bytes;
    }

    Image flatten(const Step& group) {
        Image image{group.area};
        for (const Step& step : group.steps) {
            if (load_.error) break;
            const Layer& layer = document_.layers[step.layer];
            const Cel* cel = step.cel;
            const Brush brush{image, layer.blend,
                              cel ? (layer.background ? 255 : times(cel->opacity, layer.opacity)) : layer.opacity};
            if (!cel) {
                Image flat = flatten(step);
                eachPixel(step.area, [&](int x, int y) { brush(x, y, flat.at(x, y)); });
            } else if (const std::string cells = unpack(cel->content.data, layer); layer.kind == LayerKind::Tilemap) {
                paintTiles(step, layer, cells, brush);
            } else {
                eachPixel(step.area, [&](int x, int y) {
                    brush(x, y, colorAt(cells, placeIn(cel->content.columns, x - cel->x, y - cel->y), layer));
                });
            }
        }
        return image;
    }

    void paintTiles(const Step& step, const Layer& layer, std::string_view cells, const Brush& brush) {
        const Cel& cel = *step.cel;
        const Tileset& tileset = document_.tilesets.at(layer.tileset);
        std::string& tiles = tiles_[layer.tileset];
        if (tiles.empty()) tiles = unpack(*tileset.data, layer);
        const TileMasks& masks = cel.content.masks;
        const int width = tileset.tileWidth, height = tileset.tileHeight;
        eachPixel(step.area, [&](int x, int y) {
            const std::size_t place = placeIn(cel.content.columns, (x - cel.x) / width, (y - cel.y) / height);
            const auto cell = static_cast<std::uint32_t>(littleEndian(cells.substr(4 * place, 4)));
            const std::uint32_t tile = (cell & masks.id) >> std::countr_zero(masks.id);
            if (tile >= tileset.count || (tile == 0 && tileset.firstIsBlank)) return;
            int u = (x - cel.x) % width, v = (y - cel.y) % height;
            if (hasFlag(cell, masks.flipX)) u = width - 1 - u;
            if (hasFlag(cell, masks.flipY)) v = height - 1 - v;
            if (hasFlag(cell, masks.transpose)) std::swap(u, v);
            if (u >= width || v >= height) return; // an oblong tile, transposed
            brush(x, y, colorAt(tiles, tile * placeIn(width, 0, height) + placeIn(width, u, v), layer));
        });
    }

    Rgba colorAt(std::string_view pixels, std::size_t place, const Layer& layer) const {
        const std::size_t start = place * static_cast<std::size_t>(document_.mode);
        const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(pixels[start + at]); };
        switch (document_.mode) {
        case ColorMode::Indexed:
            return byte(0) == document_.clearIndex && !layer.background ? Rgba{} : palette_[byte(0)];
        case ColorMode::Grey: return {byte(0), byte(0), byte(0), byte(1)};
        default: return {byte(0), byte(1), byte(2), byte(3)};
        }
    }

    Load& load_;
    const Document& document_;
    std::size_t frame_ = 0; ///< The one that is being painted.
    Palette palette_{};
    std::map<std::uint32_t, std::string> tiles_; ///< Unpacked at first need.
};

} // namespace kineo::aseprite::detail
