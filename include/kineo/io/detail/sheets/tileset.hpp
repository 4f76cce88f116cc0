// Tiled's tilesets as clips, for their JSON and their XML alike.
#pragma once

#include <kineo/io/detail/sheets/grid.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

inline constexpr int longestTileFrame = 3'600'000; ///< In milliseconds.
inline constexpr std::size_t mostTilesets = 1024;  ///< Of one map.
inline constexpr std::string_view noTileIsAnimated = "none of its tiles is animated";

/// A transparent colour, such as "ff00ff" or "#ff00ff". Tiled ignores one that it cannot read.
inline std::optional<std::uint32_t> colorKeyOf(std::string_view text) {
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    return text.size() == 6 || text.size() == 8 ? wholeNumber<std::uint32_t>(text.substr(text.size() - 6), 16)
                                                : std::nullopt;
}

struct TileFrame {
    int tile = 0;
    int milliseconds = 0; ///< At 0 the animation stops on this frame for good.
};

struct Tile {
    int id = 0;
    StatedImage image{}; ///< Only the tiles of a collection have one.
    IntRect area{};      ///< The part of that image. If it is empty, the whole is meant.
    std::vector<TileFrame> animation{};
};

/// A grid over one image or, if `image` has no path, a collection of tiles that each have their own.
struct Tileset {
    std::string name{};
    StatedImage image{};
    int tileWidth = 0, tileHeight = 0, margin = 0, spacing = 0;
    int columns = 0; ///< It counts only if the image's width is not known.
    std::vector<Tile> tiles{};

    /// As in Tiled, the real image decides the number of columns. Rows of an unknown number reach as far as they may.
    AnimClipSheetData layOutGrid(Load& load) const {
        load.place = "image: ";
        const TextureSource page = addImage(load, image, true);
        const int width = page.width > 0 ? page.width : margin + columns * (tileWidth + spacing) - spacing;
        const int height = page.height > 0 ? page.height : limits::imageSide;
        if (tileWidth == 0 || tileHeight == 0) load.fail("it needs a tilewidth and a tileheight");
        if (page.width == 0 && columns == 0)
            load.fail(shown(page.path) + " is not a PNG that is there, and its width is not stated");
        if (width > limits::imageSide) load.fail("its columns reach past the limit of 16,384 px");
        if (margin + tileWidth > width || margin + tileHeight > height)
            load.fail(shown(page.path) + " is smaller than one tile");
        return {page.name, tileWidth, tileHeight, margin, spacing, width, height};
    }

    /// Adds the clip "NAME/ID" of each animated tile. A map's tileset that has none does not even bring its image.
    void addClips(Load& load, bool ofMap = false) const {
        if (std::ranges::all_of(tiles, [](const Tile& tile) { return tile.animation.empty(); })) {
            if (ofMap) return;
            load.warn(noTileIsAnimated);
        }
        const bool isGrid = !image.path.empty();
        const AnimClipSheetData grid = isGrid ? layOutGrid(load) : AnimClipSheetData{};
        std::map<int, const Tile*> pictures;
        for (const Tile& tile : tiles) {
            if (!isGrid && !tile.image.path.empty()) pictures[tile.id] = &tile;
        }
        for (const Tile& tile : tiles) {
            if (tile.animation.empty() || !load.spend(name.size())) continue;
            load.place = {"tile ", tile.id, ": "};
            SpriteAnimClip& clip = load.addClip(Message{name.empty() ? stemOf(load.file) : name, '/', tile.id});
            for (const auto [id, milliseconds] : tile.animation) {
                SpriteAnimFrame frame;
                if (isGrid && id < cellCount(grid)) {
                    frame = load.frameOf(grid.texture, animClipCellRect(grid, id));
                } else if (const Tile* picture = pictures[id]) {
                    const TextureSource own = addImage(load, picture->image, false);
                    frame = load.frameOf(own.name,
                                         picture->area.empty() ? IntRect{0, 0, own.width, own.height} : picture->area);
                } else {
                    load.warn({"clip ", shown(clip.name), " shows tile ", id,
                               ", which is not in the tileset; that frame is left out"});
                    continue;
                }
                clip.loop = milliseconds > 0;
                if (clip.loop) frame.duration = std::chrono::milliseconds{milliseconds};
                if (!load.addFrame(frame) || !clip.loop) break;
            }
            load.dropIfEmpty();
        }
        load.place = {};
    }
};

/// The tilesets that a map keeps in files of their own.
class LinkedTilesets {
public:
    explicit LinkedTilesets(Load& load) : load_{load} {}

    /// Calls `read(bytes, isXml)` while `load.file` is that file, unless it has been read or is not there.
    void follow(const std::string& source, auto read) {
        if (const char* what = refFault(source)) load_.fail({"a tileset's source: ", what});
        if (load_.error) return;
        const std::optional<std::string> found = load_.files.find(load_.files.join(folderOf(load_.file), source));
        if (!found) return load_.warn({"the tileset ", shown(source), " is missing"});
        if (!seen_.insert(*found).second) return;
        const std::string map = std::exchange(load_.file, *found), bytes = load_.read(*found);
        std::string storage;
        if (!load_.error) read(bytes, trimmed(toUtf8(bytes, storage).value_or("")).starts_with('<'));
        load_.file = map;
        if (load_.error) load_.error = fault(map, "tileset " + load_.error->message);
    }

private:
    Load& load_;
    TextSet seen_;
};

} // namespace kineo::io::detail
