// Tiled's tilesets in XML.
#pragma once

#include <kineo/io/detail/sheets/tileset.hpp>
#include <kineo/xml/detail/document.hpp>

#include <climits>
#include <optional>

namespace kineo::xml::detail {

inline int readPixels(Document& document, pugi::xml_node element, const char* attribute) {
    return document.count(element, attribute, io::limits::imageSide);
}

inline int readTileId(Document& document, pugi::xml_node element, const char* attribute) {
    if (*element.attribute(attribute).value() == '\0') document.fail(element, attribute, "it is missing");
    return document.count(element, attribute, INT_MAX);
}

/// The `image` child of a tileset or a tile. Its path is empty if there is none.
inline io::detail::StatedImage readImage(Document& document, pugi::xml_node owner) {
    const pugi::xml_node image = owner.child("image");
    if (image.child("data")) document.fail(image, "", "it is embedded; save it as a file of its own");
    return {document.text(image, "source"), readPixels(document, image, "width"),
            readPixels(document, image, "height")};
}

inline io::detail::Tile readTile(Document& document, pugi::xml_node element) {
    const auto pixels = [&](const char* attribute) { return readPixels(document, element, attribute); };
    io::detail::Tile tile{readTileId(document, element, "id"),
                          readImage(document, element),
                          {pixels("x"), pixels("y"), pixels("width"), pixels("height")}};
    const pugi::xml_node animation = element.child("animation");
    document.limitChildren(animation, "frame", io::limits::clipFrames);
    for (const pugi::xml_node frame : animation.children("frame")) {
        if (document.error()) break;
        tile.animation.push_back(
            {readTileId(document, frame, "tileid"), document.count(frame, "duration", io::detail::longestTileFrame)});
    }
    return tile;
}

inline Result<io::ClipSet> readTileset(Document& document, const io::detail::Files& files,
                                       const io::LoadOptions& options) {
    const pugi::xml_node root = document.root();
    const auto pixels = [&](const char* attribute) { return readPixels(document, root, attribute); };
    io::detail::Tileset tileset{document.text(root, "name"),
                                readImage(document, root),
                                pixels("tilewidth"),
                                pixels("tileheight"),
                                pixels("margin"),
                                pixels("spacing"),
                                pixels("columns"),
                                !root.child("image").attribute("trans").empty()};
    document.limitChildren(root, "tile", io::limits::links);
    for (const pugi::xml_node tile : root.children("tile")) {
        if (!document.error()) tileset.tiles.push_back(readTile(document, tile));
    }
    if (const std::optional<Error>& error = document.error()) return *error;
    return io::detail::TilesetClips{tileset, files, document.file(), options}.make();
}

} // namespace kineo::xml::detail
