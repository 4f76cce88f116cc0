// Inside the readers a path is UTF-8 text, lexically normal, with `/` between its parts and none at its end.
#pragma once

#include <kineo/core/name.hpp>
#include <kineo/io/detail/text.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kineo::io::detail {

using kineo::detail::fileNameOf;

/// The length of the "/", "//" or "C:/" that makes a path absolute, or 0.
inline std::size_t rootLength(std::string_view path) {
    if (path.size() >= 3 && path.substr(1, 2) == ":/") return 3;
    return path.starts_with("//") ? 2 : path.starts_with('/') ? 1 : 0;
}

/// Takes either kind of slash. The current folder is ".".
inline std::string normalPath(std::string path) {
    std::replace(path.begin(), path.end(), '\\', '/');
    const std::size_t root = rootLength(path);
    std::vector<std::string_view> parts;
    for (std::size_t at = root; at < path.size();) {
        const std::size_t end = std::min<std::size_t>(path.find('/', at), path.size());
        const std::string_view part = std::string_view{path}.substr(at, end - at);
        at = end + 1;
        if (part == ".." && !parts.empty() && parts.back() != "..") {
            parts.pop_back();
        } else if (!part.empty() && part != "." && (part != ".." || root == 0)) {
            parts.push_back(part);
        }
    }
    std::string normal = path.substr(0, root);
    for (const std::string_view part : parts) normal.append(normal.size() > root ? "/" : "").append(part);
    return normal.empty() ? "." : normal;
}

/// The file or folder called `name` in `folder`.
inline std::string childPath(const std::string& folder, std::string_view name) {
    return (folder == "." ? "" : folder.ends_with('/') ? folder : folder + '/') + std::string{name};
}

/// Where `path` leads from `folder`.
inline std::string joinPath(const std::string& folder, const std::string& path) {
    std::string normal = normalPath(path);
    return rootLength(normal) > 0 ? normal : normalPath(childPath(folder, normal));
}

inline std::string folderOf(const std::string& path) {
    return joinPath(path, "..");
}

/// The file name without its last extension.
inline std::string stemOf(std::string_view path) {
    const std::string_view name = fileNameOf(path);
    return std::string{name.rfind('.') == 0 ? name : name.substr(0, name.rfind('.'))};
}

/// In lower case, with its dot; or empty.
inline std::string extensionOf(std::string_view path) {
    return lowerCase(fileNameOf(path).substr(stemOf(path).size()));
}

inline std::string utf8Of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// A caller's path in the readers' form. An empty one stays empty, and so names nothing.
inline std::string pathText(const std::filesystem::path& path) {
    return path.empty() ? "" : normalPath(utf8Of(path));
}

inline std::filesystem::path nativePath(const std::string& path) {
    return std::u8string{path.begin(), path.end()};
}

} // namespace kineo::io::detail
