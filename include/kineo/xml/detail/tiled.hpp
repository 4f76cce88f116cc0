// Tiled's tilesets and maps in XML.
#pragma once

#include <kineo/io/detail/sheets/tileset.hpp>
#include <kineo/xml/detail/document.hpp>

#include <string>

namespace kineo::xml::detail {

inline int readTileId(const Element& element, const char* attribute) {
    if (element.text(attribute).empty()) element.fail(attribute, "it is missing");
    return element.count(attribute, INT_MAX);
}

/// The `image` child of a tileset or a tile. Its path is empty if there is none.
inline StatedImage readImage(const Element& owner) {
    const Element image = owner.child("image");
    if (image.node.child("data")) image.fail("", "it is embedded; save it as a file of its own");
    return {image.text("source"), image.count("width"), image.count("height"), colorKeyOf(image.text("trans"))};
}

inline Tileset readTileset(const Element& root) {
    Tileset tileset{root.text("name"),    readImage(root),       root.count("tilewidth"), root.count("tileheight"),
                    root.count("margin"), root.count("spacing"), root.count("columns")};
    for (const Element& tile : root.children("tile", limits::links)) {
        tileset.tiles.push_back({readTileId(tile, "id"),
                                 readImage(tile),
                                 {tile.count("x"), tile.count("y"), tile.count("width"), tile.count("height")}});
        for (const Element& frame : tile.child("animation").children("frame", limits::clipFrames))
            tileset.tiles.back().animation.push_back(
                {readTileId(frame, "tileid"), frame.count("duration", longestTileFrame)});
    }
    return tileset;
}

/// Adds the animated tiles of all its tilesets.
inline void readMap(const Element& map) {
    Load& load = map.load;
    LinkedTilesets linked{load};
    const auto readLinked = [&](const std::string& bytes, bool isXml) {
        if (!isXml) return load.warn("a map in XML does not bring a tileset in JSON; load this file too");
        Document document;
        readTileset(document.parse(load, bytes)).addClips(load, true);
    };
    for (const Element& tileset : map.children("tileset", mostTilesets)) {
        tileset.has("source") ? linked.follow(tileset.text("source"), readLinked)
                              : readTileset(tileset).addClips(load, true);
    }
    if (load.clips.empty()) load.warn(noTileIsAnimated);
}

} // namespace kineo::xml::detail
