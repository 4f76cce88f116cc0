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
#include <string>
#include <string_view>
#include <utility>

namespace kineo::detail::ase {

inline Result<std::string> unpack(const Packed& packed) {
    if (!packed.deflated) return std::string{packed.bytes};
    std::string bytes(packed.size, '\0');
    auto size = static_cast<uLongf>(packed.size);
    const int status =
        uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(packed.bytes.data()),
                   static_cast<uLong>(packed.bytes.size()));
    if (status == Z_OK && size == packed.size) return bytes;
    return faultAt(packed.offset, status == Z_DATA_ERROR ? "the compressed pixels are damaged"
                                                         : "the compressed pixels are not of the stated size");
}

/// Flattens frames as Aseprite does on export.
class Painter {
public:
    explicit Painter(const Document& document) : document_{document} {}

    /// Frames must come in their order, since each may change the palette.
    Result<Image> paintFrame(const Frame& frame) {
        for (const PaletteChange& change : frame.paletteChanges) palette_[change.index] = change.color;
        return flatten(planFrame(document_, frame));
    }

private:
    /// Paints on an image with one layer's blend mode and opacity.
    struct Brush {
        Image& image;
        BlendMode mode;
        int opacity;

        void operator()(int x, int y, Rgba color) const { paint(image.at(x, y), color, mode, opacity); }
    };

    Result<Image> flatten(const Step& group) {
        Image image{group.area};
        for (const Step& step : group.steps) {
            const Layer& layer = document_.layers[step.layer];
            if (step.cel == nullptr) {
                const Result<Image> flat = flatten(step);
                if (!flat) return flat.error();
                const Brush brush{image, layer.blend, layer.opacity};
                eachPixel(step.area, [&](int x, int y) { brush(x, y, flat->at(x, y)); });
            } else if (const Result<void> painted = paintCel(step, layer, image); !painted) {
                return Error{"layer " + io::detail::shown(layer.name) + ", " + painted.error().message};
            }
        }
        return image;
    }

    Result<void> paintCel(const Step& step, const Layer& layer, Image& image) {
        const Cel& cel = *step.cel;
        const Result<std::string> cells = unpack(cel.content.data);
        if (!cells) return cells.error();
        const Brush brush{image, layer.blend, layer.background ? 255 : times(cel.opacity, layer.opacity)};
        if (layer.kind == LayerKind::Tilemap) return paintTiles(step, layer, *cells, brush);
        eachPixel(step.area, [&](int x, int y) {
            brush(x, y, colorAt(*cells, placeIn(cel.content.columns, x - cel.x, y - cel.y), layer));
        });
        return {};
    }

    Result<void> paintTiles(const Step& step, const Layer& layer, std::string_view cells, const Brush& brush) {
        const Cel& cel = *step.cel;
        const Tileset& tileset = document_.tilesets.find(layer.tileset)->second;
        if (tiles_.count(layer.tileset) == 0) {
            Result<std::string> unpacked = unpack(*tileset.data);
            if (!unpacked) return unpacked.error();
            tiles_[layer.tileset] = *std::move(unpacked);
        }
        const std::string& tiles = tiles_[layer.tileset];
        const TileMasks& masks = cel.content.masks;
        const int width = tileset.tileWidth, height = tileset.tileHeight;
        eachPixel(step.area, [&](int x, int y) {
            const std::size_t place = placeIn(cel.content.columns, (x - cel.x) / width, (y - cel.y) / height);
            const std::uint32_t cell = Cursor{cells.substr(4 * place)}.u32();
            const std::uint32_t tile = (cell & masks.id) >> std::countr_zero(masks.id);
            if (tile >= tileset.count || (tile == 0 && tileset.firstIsBlank)) return;
            int u = (x - cel.x) % width, v = (y - cel.y) % height;
            if ((cell & masks.flipX) != 0) u = width - 1 - u;
            if ((cell & masks.flipY) != 0) v = height - 1 - v;
            if ((cell & masks.transpose) != 0) std::swap(u, v);
            if (u >= width || v >= height) return; // an oblong tile, transposed
            brush(x, y, colorAt(tiles, tile * placeIn(width, 0, height) + placeIn(width, u, v), layer));
        });
        return {};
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

    const Document& document_;
    Palette palette_{};
    std::map<std::uint32_t, std::string> tiles_; ///< Unpacked at first need.
};

} // namespace kineo::detail::ase
