// Tiled's tilesets as clips, for their JSON and their XML alike.
#pragma once

#include <kineo/io/detail/sheets/grid.hpp>

#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace kineo::io::detail {

inline constexpr int longestTileFrame = 3'600'000; ///< In milliseconds.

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
    bool hasColorKey = false;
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

    /// Adds the clip "NAME/ID" of each animated tile.
    void addClips(Load& load) const {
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
                    load.fail({"frame ", clip.frames.size(), " shows tile ", id, ", which is not in the tileset"});
                }
                clip.loop = milliseconds > 0;
                if (clip.loop) frame.duration = std::chrono::milliseconds{milliseconds};
                if (!load.addFrame(frame) || !clip.loop) break;
            }
        }
        if (load.clips.empty())
            load.warn("none of its tiles is animated");
        else if (hasColorKey)
            load.warn("its transparent colour is drawn; give the image an alpha channel");
    }
};

} // namespace kineo::io::detail
