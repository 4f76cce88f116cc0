#pragma once

#include <kineo/io/clips.hpp>
#include <kineo/io/detail/refs/clip_refs.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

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
