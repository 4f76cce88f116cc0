// Clips from the sheets that are written in XML.
#pragma once

#include <kineo/xml/detail/starling.hpp>
#include <kineo/xml/detail/tiled.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::xml {

/// The clips of a Starling (Sparrow) atlas or of a Tiled tileset or map, in memory. `path` is where the bytes would
/// lie: names come from it, and the search for images starts from it.
inline Result<io::ClipSet> parseClips(std::string_view bytes, const std::filesystem::path& path,
                                      const io::LoadOptions& options = {}) {
    detail::Load load{path, options};
    detail::Document document;
    const detail::Element root = document.parse(load, bytes);
    if (const std::string_view kind = root.node.name(); kind == "TextureAtlas") {
        detail::readStarling(root);
    } else if (kind == "tileset") {
        detail::readTileset(root).addClips(load);
    } else if (kind == "map") {
        detail::readMap(root);
    } else {
        load.fail(
            {"it is not a sheet, as its root is ", detail::shown(kind), " and not 'TextureAtlas', 'tileset' or 'map'"});
    }
    return load.finish();
}

/// The same from a file on the disk, or in `options.archive`.
inline Result<io::ClipSet> loadClips(const std::filesystem::path& path, const io::LoadOptions& options = {}) {
    const Result<std::string> bytes = detail::readFile(path, options);
    return bytes ? xml::parseClips(*bytes, path, options) : bytes.error();
}

} // namespace kineo::xml
