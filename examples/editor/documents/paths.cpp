#include "editor/documents/paths.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <utility>

namespace kineo::editor {
namespace {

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
    return std::u8string{text.begin(), text.end()};
}

std::string textOf(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Path fullPath(const Path& path) {
    std::error_code ignored;
    const Path full = std::filesystem::absolute(path, ignored).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

std::string extensionOf(const Path& path) {
    return lowerCase(textOf(path.extension()));
}

const std::vector<std::string>& imageExtensions() {
    static const std::vector<std::string> extensions{".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga"};
    return extensions;
}

bool isImage(const Path& path) {
    return hasExtension(path, imageExtensions());
}

bool isFolder(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

bool isFile(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored);
}

std::int64_t stampOf(const Path& path) {
    std::error_code missing;
    const auto time = std::filesystem::last_write_time(path, missing);
    if (missing) return 0;
    const std::uintmax_t size = std::filesystem::file_size(path, missing); // Some disks keep time to the second only.
    return static_cast<std::int64_t>(time.time_since_epoch().count()) ^ static_cast<std::int64_t>(size << 32);
}

Result<void> writeText(const Path& file, const std::string& text) {
    const Path partial = Path{file} += ".partial";
    std::error_code failure;
    std::filesystem::create_directories(file.parent_path(), failure);
    std::ofstream out{partial, std::ios::binary};
    out << text;
    out.close();
    if (out) std::filesystem::rename(partial, file, failure);
    return out && !failure ? Result<void>{} : Error{textOf(file) + ": can't be written"};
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
    std::vector<FolderEntry> entries;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry{folder, failure}, end; !failure && entry != end;
         entry.increment(failure)) {
        const FolderEntry found{textOf(entry->path().filename()), isFolder(entry->path())};
        if (found.name[0] != '.' && (found.folder || hasExtension(entry->path(), extensions))) entries.push_back(found);
    }
    if (failure) return Error{textOf(folder) + ": " + failure.message()};
    std::sort(entries.begin(), entries.end(), [](const FolderEntry& a, const FolderEntry& b) {
        return std::pair{!a.folder, lowerCase(a.name)} < std::pair{!b.folder, lowerCase(b.name)};
    });
    return entries;
}

} // namespace kineo::editor
