// Clips from the sheets that are written in XML.
#pragma once

#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/files/files.hpp>
#include <kineo/xml/detail/document.hpp>
#include <kineo/xml/detail/starling.hpp>
#include <kineo/xml/detail/tiled.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::xml {

/// The clips of a Starling (Sparrow) atlas or a Tiled tileset in memory. `path` is where the bytes would lie: names
/// come from it, and the search for images starts from it.
inline Result<io::ClipSet> parseClips(std::string_view bytes, const std::filesystem::path& path,
                                      const io::LoadOptions& options = {}) {
    const io::detail::Files files{options};
    detail::Document document{files.locate(path)};
    if (const Result<void> parsed = document.parse(bytes); !parsed) return parsed.error();
    const std::string_view root = document.root().name();
    if (root == "TextureAtlas") return detail::StarlingReader{document, files, options}.read();
    if (root == "tileset") return detail::readTileset(document, files, options);
    return io::detail::fault(document.file(), "it is not a sheet, as its root is " + io::detail::shown(root) +
                                                  " and not 'TextureAtlas' or 'tileset'");
}

/// The same from a file on the disk, or in `options.archive`.
inline Result<io::ClipSet> loadClips(const std::filesystem::path& path, const io::LoadOptions& options = {}) {
    const Result<std::string> bytes = io::detail::readFile(path, options);
    if (!bytes) return bytes.error();
    return xml::parseClips(*bytes, path, options);
}

} // namespace kineo::xml
