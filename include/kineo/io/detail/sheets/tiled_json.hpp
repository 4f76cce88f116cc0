// Tiled's tilesets in JSON.
#pragma once

#include <kineo/io/detail/json/reader.hpp>
#include <kineo/io/detail/sheets/numbered.hpp>
#include <kineo/io/detail/sheets/tileset.hpp>

#include <climits>

namespace kineo::io::detail {

/// Tiled does not require the "type". A map has a tile size too, but no image or tiles of its own.
inline bool isTilesetJson(Json root) {
    return root["type"].json() == R"("tileset")" ||
           (root["tilewidth"] && (root["image"] || root["tiles"]) && !root["layers"]);
}

inline int readTiledPixels(Json length) {
    return length.integerOr(0, 0, limits::imageSide);
}

inline StatedImage readTiledImage(Json owner) {
    return {owner["image"].textOr(), readTiledPixels(owner["imagewidth"]), readTiledPixels(owner["imageheight"])};
}

/// Before Tiled 1.2 the tiles were an object, with their ids as its keys.
inline int readTileId(Json tile, bool keyed) {
    if (!keyed) return tile["id"].integer(0);
    const NumberedName key = splitNumber(tile.key());
    if (key.number && *key.number <= INT_MAX && isDigit(tile.key()[0]) && key.stem.empty())
        return static_cast<int>(*key.number);
    tile.fail("the key is not the id of a tile");
    return 0;
}

inline Tileset readTilesetJson(Json root) {
    Tileset tileset{root["name"].textOr(),
                    readTiledImage(root),
                    readTiledPixels(root["tilewidth"]),
                    readTiledPixels(root["tileheight"]),
                    readTiledPixels(root["margin"]),
                    readTiledPixels(root["spacing"]),
                    readTiledPixels(root["columns"]),
                    static_cast<bool>(root["transparentcolor"])};
    const Json tiles = root["tiles"];
    const bool keyed = tiles.kind() == JsonKind::Object;
    for (const Json& json : keyed ? tiles.members() : tiles.items()) {
        Tile& tile = tileset.tiles.emplace_back();
        tile.id = readTileId(json, keyed);
        tile.image = readTiledImage(json);
        tile.area = {readTiledPixels(json["x"]), readTiledPixels(json["y"]), readTiledPixels(json["width"]),
                     readTiledPixels(json["height"])};
        for (const Json& frame : json["animation"].items())
            tile.animation.push_back({frame["tileid"].integer(0), frame["duration"].integerOr(0, 0, longestTileFrame)});
    }
    return tileset;
}

} // namespace kineo::io::detail
