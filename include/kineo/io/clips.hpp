// Clips from any sheet, folder or .esanim file.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/io/clip_set.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io {

/// Reads a JSON sheet (Aseprite, TexturePacker, free-tex-packer, Pixi, Phaser, Tiled), a libGDX atlas, an .esanim file,
/// a PNG or a folder of PNGs. The content tells the format. An image that is missing is no error here: the texture
/// store reports it.
KINEO_DETAIL_API Result<ClipSet> loadClips(const std::filesystem::path& path, const LoadOptions& options = {});

/// The same, from bytes in memory. `path` is where they would lie: names come from it, and refs start from it.
KINEO_DETAIL_API Result<ClipSet> parseClips(std::string_view bytes, const std::filesystem::path& path,
                                            const LoadOptions& options = {});

/// Where a path or an `@uuid:` that is written in the file `from` leads. If a path leads to no file, the result is
/// where that file would most likely be.
KINEO_DETAIL_API Result<std::filesystem::path> resolveRef(const std::string& ref, const std::filesystem::path& from,
                                                          const LoadOptions& options = {});

/// The one clip that a ref in the file `from` names, called as the ref is. A name that no file stands behind, such as
/// "hop", is left for code to register, and gives an empty set.
KINEO_DETAIL_API Result<ClipSet> loadClipRef(const std::string& ref, const std::filesystem::path& from,
                                             const LoadOptions& options = {});

} // namespace kineo::io

#ifndef KINEO_COMPILED
#include <kineo/io/detail/calls/clips.hpp>
#endif
