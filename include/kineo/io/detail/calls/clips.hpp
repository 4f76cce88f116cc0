#pragma once

#include <kineo/io/clips.hpp>
#include <kineo/io/detail/refs/clip_refs.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io {

KINEO_DETAIL_API Result<ClipSet> loadClips(const std::filesystem::path& path, const LoadOptions& options) {
    detail::RefFinder refs{options};
    return detail::readClips(path, refs);
}

KINEO_DETAIL_API Result<ClipSet> parseClips(std::string_view bytes, const std::filesystem::path& path,
                                            const LoadOptions& options) {
    detail::RefFinder refs{options};
    return detail::readClips(path, refs, bytes);
}

KINEO_DETAIL_API Result<std::filesystem::path> resolveRef(const std::string& ref, const std::filesystem::path& from,
                                                          const LoadOptions& options) {
    detail::ClipGatherer load{from, options};
    return load.outcome(detail::nativePath(load.refs.find(ref, load)));
}

KINEO_DETAIL_API Result<ClipSet> loadClipRef(const std::string& ref, const std::filesystem::path& from,
                                             const LoadOptions& options) {
    detail::ClipGatherer load{from, options};
    load.add(ref);
    return load.found();
}

} // namespace kineo::io
