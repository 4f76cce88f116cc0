// Clips from any sheet, folder or .esanim file.
#pragma once

#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/clip_refs.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io {

/// Reads a JSON sheet (Aseprite, TexturePacker, free-tex-packer, Pixi, Phaser), an .esanim file, a PNG or a folder of
/// them. The content tells the format. An image that is missing is no error here: the texture store reports it.
inline Result<ClipSet> loadClips(const std::filesystem::path& path, const LoadOptions& options = {}) {
    return detail::ClipLoader{options}.load(detail::pathText(path));
}

/// The same, from bytes in memory. `path` is where they would lie: names come from it, and refs start from it.
inline Result<ClipSet> parseClips(std::string_view bytes, const std::filesystem::path& path,
                                  const LoadOptions& options = {}) {
    return detail::ClipLoader{options}.parse(bytes, detail::pathText(path));
}

/// Where a path or an `@uuid:` that is written in the file `from` leads. If a path leads to no file, the result is
/// where that file would most likely be.
inline Result<std::filesystem::path> resolveRef(const std::string& ref, const std::filesystem::path& from,
                                                const LoadOptions& options = {}) {
    const Result<std::string> path = detail::ClipLoader{options}.refs().resolve(ref, detail::pathText(from));
    if (!path) return detail::fault(detail::pathText(from), path.error().message);
    return detail::nativePath(*path);
}

/// The one clip that a ref in the file `from` names, called as the ref is. A name that no file stands behind, such as
/// "hop", is left for code to register, and gives an empty set.
inline Result<ClipSet> loadClipRef(const std::string& ref, const std::filesystem::path& from,
                                   const LoadOptions& options = {}) {
    detail::ClipLoader loader{options};
    detail::ClipGatherer gatherer{loader, detail::pathText(from)};
    if (const Result<void> added = gatherer.add(ref); !added)
        return detail::fault(detail::pathText(from), added.error().message);
    return std::move(gatherer).finish();
}

} // namespace kineo::io
