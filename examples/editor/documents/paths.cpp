#include "editor/documents/paths.hpp"

#include <kineo/core/name.hpp>
#include <kineo/io/files.hpp>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace kineo::editor {
namespace {

namespace library = io;

std::string lowerCase(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return text;
}

bool hasExtension(const Path& path, const std::vector<std::string>& extensions) {
    return std::find(extensions.begin(), extensions.end(), extensionOf(path)) != extensions.end();
}

} // namespace

Path pathOf(const std::string& text) {
    return library::nativePath(text);
}

std::string textOf(const Path& path) {
    return library::utf8Of(path);
}

Path fullPath(const Path& path) {
    std::error_code ignored;
    const Path full = std::filesystem::absolute(path, ignored).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

std::string extensionOf(const Path& path) {
    return library::extensionOf(textOf(path));
}

const std::vector<std::string>& imageExtensions() {
    static const std::vector<std::string> extensions{".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga"};
    return extensions;
}

bool isImage(const Path& path) {
    return hasExtension(path, imageExtensions());
}

bool isFolder(const Path& path) {
    return library::Files{}.isFolder(textOf(path));
}

bool isFile(const Path& path) {
    return library::Files{}.isFile(textOf(path));
}

bool isThere(const Path& path) {
    return isFile(path) || isFolder(path);
}

std::int64_t digestOf(const Path& file) {
    const Result<std::string> bytes = library::readFile(file);
    return bytes ? static_cast<std::int64_t>(Name{*bytes}.hash() | 1) : 0;
}

struct FileWatch::Seen {
    library::Stamp stamp;
};

FileWatch::FileWatch(Path path)
    : path_{std::move(path)}, seen_{std::make_shared<Seen>(Seen{{textOf(path_), nullptr}})} {}

bool FileWatch::changed() {
    Seen seen = *seen_;
    const bool differs = seen.stamp.changed(textOf(path_), nullptr);
    seen_ = std::make_shared<Seen>(differs ? Seen{{textOf(path_), nullptr}} : seen);
    return differs;
}

Result<void> writeText(const Path& file, const std::string& text) {
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    return library::saveFile(file, text);
}

Path stateFolder() {
    for (const auto& [variable, inside] :
         {std::pair{"XDG_STATE_HOME", "kineo-editor"}, std::pair{"LOCALAPPDATA", "kineo-editor"},
          std::pair{"HOME", ".local/state/kineo-editor"}}) {
        if (const char* root = std::getenv(variable); root && *root != '\0') return fullPath(Path{root} / inside);
    }
    return {};
}

std::string refFrom(const Path& from, const Path& to) {
    const Path relative = fullPath(to).lexically_relative(fullPath(from).parent_path());
    return textOf(relative.empty() ? fullPath(to) : relative); // Empty across Windows drives.
}

Result<std::vector<FolderEntry>> listFolder(const Path& folder, const std::vector<std::string>& extensions) {
    const Result<library::Listing> listing = library::Files{}.list(textOf(folder));
    if (!listing) return listing.error();
    std::vector<FolderEntry> entries;
    for (const std::string& name : listing->folders) entries.push_back({name, true});
    for (const std::string& name : listing->files) {
        if (hasExtension(pathOf(name), extensions)) entries.push_back({name, false});
    }
    std::sort(entries.begin(), entries.end(), [](const FolderEntry& a, const FolderEntry& b) {
        return std::pair{!a.folder, lowerCase(a.name)} < std::pair{!b.folder, lowerCase(b.name)};
    });
    return entries;
}

} // namespace kineo::editor
