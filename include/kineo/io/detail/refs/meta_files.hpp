// Searches a project for the .meta files that give its assets their UUIDs.
#pragma once

#include <kineo/io/detail/files/files.hpp>
#include <kineo/io/detail/json/reader.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>

namespace kineo::io::detail {

/// What one search found.
struct MetaScan {
    std::map<std::string, std::string> byUuid{}; ///< The path of each .meta file, by its UUID in lower case.
    Texts nearest{};                             ///< The first paths looked at, where a watcher waits for a new UUID.
};

/// By the folder that the search started from.
using MetaScans = std::map<std::string, MetaScan>;

inline std::string assetOf(const std::string& meta) {
    return meta.substr(0, meta.rfind('.'));
}

/// Gives nothing for a file that is broken, or that another program wrote.
inline std::optional<std::string> readUuid(const Files& files, const std::string& meta) {
    Faults faults{meta};
    JsonDocument document{faults.take(files.read(meta, 1 << 20)), faults};
    const std::string uuid = Json{document}["uuid"].text();
    return faults.error ? std::nullopt : std::optional{lowerCase(uuid)};
}

/// Goes breadth first, so that what is near is seen before the search runs out. Of two files with one UUID the first
/// counts, unless its asset is gone.
inline MetaScan scanMetaFiles(const Files& files, const std::string& start) {
    constexpr std::size_t mostLooks = 65'536, mostNearest = 1024;
    MetaScan scan;
    std::size_t looks = 0;
    const auto lookAt = [&](const std::string& path) {
        if (++looks <= mostNearest) scan.nearest.push_back(path);
    };
    TextSet seen;
    Texts queue{start};
    for (std::size_t next = 0; next < queue.size() && looks < mostLooks; ++next) {
        const std::string folder = queue[next];
        if (!seen.insert(files.canonical(folder)).second) continue;
        lookAt(folder);
        const Result<Listing> listing = files.list(folder);
        if (!listing) continue;
        for (const std::string& name : listing->files) {
            if (extensionOf(name) != ".meta") continue;
            const std::string path = childPath(folder, name);
            lookAt(path);
            const auto uuid = readUuid(files, path);
            if (!uuid) continue;
            std::string& first = scan.byUuid[*uuid];
            if (first.empty() || !files.isFile(assetOf(first))) first = path;
        }
        for (const std::string& name : listing->folders) {
            if (name != "node_modules") queue.push_back(childPath(folder, name));
        }
    }
    return scan;
}

} // namespace kineo::io::detail
