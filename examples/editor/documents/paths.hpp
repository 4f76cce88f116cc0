// Paths as the interface and the files spell them: UTF-8, with `/`.
#pragma once

#include <kineo/core/error.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace kineo::editor {

using Path = std::filesystem::path;

inline constexpr const char* clipExtension = ".esanim";
inline constexpr const char* controllerExtension = ".esanimator";
inline constexpr const char* machineExtension = ".esfsm";
inline constexpr const char* timelineExtension = ".estimeline";

Path pathOf(const std::string& text);
std::string textOf(const Path& path);

/// Absolute, with no `.`, `..` or final `/`.
Path fullPath(const Path& path);

/// In lower case, with its dot.
std::string extensionOf(const Path& path);

bool isImage(const Path& path);
bool isFolder(const Path& path);
bool isFile(const Path& path);

/// Whether it is a file or a folder.
bool isThere(const Path& path);

/// Tells versions of a file's content apart, also from one run to the next. 0 if it can't be read.
std::int64_t digestOf(const Path& file);

/// Tells when a file or a folder has changed, in the way of the library's hot reload.
class FileWatch {
public:
    explicit FileWatch(Path path);

    const Path& path() const { return path_; }

    /// Whether it has been written, made or removed since the last call, or else since this was made.
    bool changed();

private:
    struct Seen;

    Path path_;
    std::shared_ptr<const Seen> seen_;
};

/// Makes the folders on the way. A failure, or a crash half way, leaves the old file.
Result<void> writeText(const Path& file, const std::string& text);

/// Where the editor keeps the user's recent files and unsaved work. Empty if the system names no such place.
Path stateFolder();

/// How the document at `from` refers to the file `to`.
std::string refFrom(const Path& from, const Path& to);

struct FolderEntry {
    std::string name{};
    bool folder = false;

    bool operator==(const FolderEntry&) const = default;
};

/// The folders and then the files with one of these extensions, by name. Hidden ones are left out.
Result<std::vector<FolderEntry>> listFolder(const Path& folder, const std::vector<std::string>& extensions);

const std::vector<std::string>& imageExtensions();

} // namespace kineo::editor
