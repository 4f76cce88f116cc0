// Inside the readers a path is UTF-8 text, lexically normal, with `/` between its parts and none at its end.
#pragma once

#include <kineo/core/name.hpp>
#include <kineo/io/clip_set.hpp>
#include <kineo/io/detail/files/encoding.hpp>
#include <kineo/io/detail/files/text.hpp>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace kineo::io::detail {

namespace fs = std::filesystem;

/// The length of the "/", "//" or "C:/" that makes a path absolute, or 0.
inline std::size_t rootLength(std::string_view path) {
    if (path.size() >= 3 && path.substr(1, 2) == ":/") return 3;
    return path.starts_with("//") ? 2 : path.starts_with('/') ? 1 : 0;
}

inline std::string utf8Of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

inline fs::path nativePath(const std::string& path) {
    return std::u8string{path.begin(), path.end()};
}

/// Files that were written on Windows are read everywhere, so a backslash always separates.
inline std::string withForwardSlashes(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

/// Removes "." and ".." by the text alone. The current folder is ".".
inline std::string normalPath(const std::string& written) {
    const std::string path = withForwardSlashes(written);
    // Only Windows knows a drive or a server's "//", so these are kept from the library.
    const std::size_t root = rootLength(path), drive = root > 0 ? root - 1 : 0;
    std::string normal = path.substr(0, drive) + utf8Of(nativePath(path.substr(drive)).lexically_normal());
    while (normal.size() > root && normal.ends_with('/')) normal.pop_back();
    return normal.empty() ? "." : normal;
}

/// The file or folder called `name` in `folder`.
inline std::string childPath(const std::string& folder, std::string_view name) {
    return (folder == "." ? "" : folder.ends_with('/') ? folder : folder + '/') + std::string{name};
}

/// Where `path` leads from `folder`, by the text alone. `Files::join` also follows symbolic links.
inline std::string joinPath(const std::string& folder, const std::string& path) {
    return normalPath(rootLength(withForwardSlashes(path)) > 0 ? path : childPath(folder, path));
}

inline std::string folderOf(const std::string& path) {
    return joinPath(path, "..");
}

/// The file name without its last extension.
inline std::string stemOf(std::string_view path) {
    const std::string_view name = fileNameOf(path);
    return std::string{name.rfind('.') == 0 ? name : name.substr(0, name.rfind('.'))};
}

/// The extension in lower case, with its dot. It is empty if there is none.
inline std::string extensionOf(std::string_view path) {
    return lowerCase(fileNameOf(path).substr(stemOf(path).size()));
}

/// A caller's path in the readers' form. An empty one stays empty, and so names nothing.
inline std::string pathText(const fs::path& path) {
    return path.empty() ? "" : normalPath(utf8Of(path));
}

/// What is wrong with a path that a file holds, or null.
inline const char* refFault(std::string_view ref) {
    if (ref.empty()) return "the path is empty";
    if (ref.starts_with("data:")) return "the image is embedded as base64 data; export it as a file of its own";
    if (ref.size() > limits::refBytes) return "the path is longer than the limit of 1,024 bytes";
    if (!isUtf8(ref)) return "the path is not UTF-8; save the file as UTF-8";
    return std::ranges::any_of(ref, isControl) ? "the path holds a control character" : nullptr;
}

} // namespace kineo::io::detail
