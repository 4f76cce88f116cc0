// Clips and pixels from Aseprite's own files.
#pragma once

#include <kineo/aseprite/detail/parse.hpp>
#include <kineo/aseprite/detail/sprite.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::aseprite {

/// The clips of an .aseprite or .ase file in memory, one for each tag, with its visible layers flattened, trimmed and
/// packed into a sheet of RGBA pixels. `path` is not opened: it names the sheet, the errors, and the clip of a file
/// that has no tags.
inline Result<io::ClipSet> parseClips(std::string_view bytes, const std::filesystem::path& path,
                                      const io::LoadOptions& options = {}) {
    if (path.empty()) return Error{"aseprite::parseClips: it needs a path to name the sheet"};
    detail::Load load{path, options};
    detail::addClips(load, detail::parseDocument(load, bytes));
    return load.finish();
}

/// The same from a file on the disk, or in `options.archive`.
inline Result<io::ClipSet> loadClips(const std::filesystem::path& path, const io::LoadOptions& options = {}) {
    const Result<std::string> bytes = detail::readFile(path, options);
    return bytes ? aseprite::parseClips(*bytes, path, options) : bytes.error();
}

} // namespace kineo::aseprite
