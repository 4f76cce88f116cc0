// Tiled's tilesets and maps in JSON.
#pragma once

#include <kineo/io/detail/sheets/sheet_page.hpp>
#include <kineo/io/detail/sheets/tileset.hpp>

#include <string>
#include <utility>

namespace kineo::io::detail {

/// Tiled does not require the "type". A map has a tile size too, but no image or tiles of its own.
inline bool isTilesetJson(Json root) {
    return root["type"].spelling() == "tileset" ||
           (root["tilewidth"] && (root["image"] || root["tiles"]) && !root["layers"]);
}

inline StatedImage readTiledImage(Json owner) {
    return {owner["image"].textOr(), readWholePixels(owner["imagewidth"]), readWholePixels(owner["imageheight"]),
            colorKeyOf(owner["transparentcolor"].spelling())};
}

/// Before Tiled 1.2 the tiles were an object, with their ids as its keys.
inline Tileset readTilesetJson(Json root) {
    Tileset tileset{root["name"].textOr(),
                    readTiledImage(root),
                    readWholePixels(root["tilewidth"]),
                    readWholePixels(root["tileheight"]),
                    readWholePixels(root["margin"]),
                    readWholePixels(root["spacing"]),
                    readWholePixels(root["columns"])};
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

/// Adds the clips of a .tsx file, through the reader of XML.
inline void addXmlTileset(Load& load, const std::string& bytes) {
    const LoadOptions& given = load.options;
    if (!given.xml) return load.fail("to read XML, set LoadOptions::xml to kineo::xml::parseClips");
    const LoadOptions plain{.fps = given.fps, .archive = given.archive, .onDependency = given.onDependency};
    ClipSet set = load.take(given.xml(bytes, nativePath(load.file), plain));
    for (SpriteAnimClip& clip : set.clips) load.spend(weightOf(load.clips.emplace_back(std::move(clip))));
    for (const TextureSource& texture : set.textures) {
        if (load.texturePlaces.try_emplace(texture.name, load.textures.size()).second) load.textures.push_back(texture);
    }
    if (!set.clips.empty()) load.warnings.insert(load.warnings.end(), set.warnings.begin(), set.warnings.end());
}

/// Adds the animated tiles of all its tilesets.
inline void readMapJson(Load& load, Json root) {
    if (root["tilesets"].size() > mostTilesets)
        return root["tilesets"].fail("it has " + moreThan(mostTilesets, "items"));
    LinkedTilesets linked{load};
    const auto readLinked = [&](const std::string& bytes, bool isXml) {
        if (isXml) return addXmlTileset(load, bytes);
        JsonDocument document{bytes, load};
        readTilesetJson(Json{document}.object()).addClips(load, true);
    };
    for (const Json& tileset : root["tilesets"].items()) {
        tileset["source"] ? linked.follow(tileset["source"].text(), readLinked)
                          : readTilesetJson(tileset).addClips(load, true);
    }
    if (load.clips.empty()) load.warn(noTileIsAnimated);
}

} // namespace kineo::io::detail
