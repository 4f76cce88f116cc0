// Tiled's tilesets in JSON.
#pragma once

#include <kineo/io/detail/sheets/sheet_page.hpp>
#include <kineo/io/detail/sheets/tileset.hpp>

namespace kineo::io::detail {

/// Tiled does not require the "type". A map has a tile size too, but no image or tiles of its own.
inline bool isTilesetJson(Json root) {
    return root["type"].spelling() == "tileset" ||
           (root["tilewidth"] && (root["image"] || root["tiles"]) && !root["layers"]);
}

inline StatedImage readTiledImage(Json owner) {
    return {owner["image"].textOr(), readWholePixels(owner["imagewidth"]), readWholePixels(owner["imageheight"])};
}

/// Before Tiled 1.2 the tiles were an object, with their ids as its keys.
inline Tileset readTilesetJson(Json root) {
    Tileset tileset{root["name"].textOr(),
                    readTiledImage(root),
                    readWholePixels(root["tilewidth"]),
                    readWholePixels(root["tileheight"]),
                    readWholePixels(root["margin"]),
                    readWholePixels(root["spacing"]),
                    readWholePixels(root["columns"]),
                    bool{root["transparentcolor"]}};
    const Json tiles = root["tiles"];
    for (const Json& tile : tiles.isObject() ? tiles.members() : tiles.items()) {
        const int id = tiles.isObject() ? wholeNumber<int>(tile.key()).value_or(-1) : tile["id"].integer(0);
        if (id < 0) tile.fail("the key is not the id of a tile");
        tileset.tiles.push_back(
            {id,
             readTiledImage(tile),
             {readWholePixels(tile["x"]), readWholePixels(tile["y"]), readWholePixels(tile["width"]),
              readWholePixels(tile["height"])},
             tile["animation"].list([](Json frame) {
                 return TileFrame{frame["tileid"].integer(0), frame["duration"].integerOr(0, 0, longestTileFrame)};
             })});
    }
    return tileset;
}

} // namespace kineo::io::detail
