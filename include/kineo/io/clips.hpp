// Clips from any sheet, folder or .esanim file.
#pragma once

#include <kineo/core/detail/linkage.hpp>
#include <kineo/io/clip_set.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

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

#if KINEO_DETAIL_DEFINITIONS
#include <kineo/io/detail/clip_refs.hpp>

namespace kineo::io {

KINEO_DETAIL_API Result<ClipSet> loadClips(const std::filesystem::path& path, const LoadOptions& options) {
    detail::ClipLoader loader{options};
    return loader.load(loader.files().locate(path));
}

KINEO_DETAIL_API Result<ClipSet> parseClips(std::string_view bytes, const std::filesystem::path& path,
                                            const LoadOptions& options) {
    detail::ClipLoader loader{options};
    return loader.parse(bytes, loader.files().locate(path));
}

KINEO_DETAIL_API Result<std::filesystem::path> resolveRef(const std::string& ref, const std::filesystem::path& from,
                                                          const LoadOptions& options) {
    detail::ClipLoader loader{options};
    const Result<std::string> path = loader.refs().resolve(ref, loader.files().locate(from));
    if (!path) return detail::fault(detail::pathText(from), path.error().message);
    return detail::nativePath(*path);
}

KINEO_DETAIL_API Result<ClipSet> loadClipRef(const std::string& ref, const std::filesystem::path& from,
                                             const LoadOptions& options) {
    detail::ClipLoader loader{options};
    detail::ClipGatherer gatherer{loader, loader.files().locate(from)};
    if (const Result<void> added = gatherer.add(ref); !added)
        return detail::fault(detail::pathText(from), added.error().message);
    return std::move(gatherer).finish();
}

} // namespace kineo::io
#endif
