// Reading from the disk or an archive, and saving atomically.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/io/detail/files/faults.hpp>
#include <kineo/io/detail/files/paths.hpp>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <unistd.h>
#endif

namespace kineo::io::detail {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

/// Opens a file for reading. With `create` it opens a new one for writing, and fails if one is there.
inline OpenFile openFile(const fs::path& path, bool create) {
#ifdef _WIN32
    if (std::error_code ignored; create && fs::exists(path, ignored)) return nullptr;
    return OpenFile{_wfsopen(path.c_str(), create ? L"wb" : L"rb", _SH_DENYNO)};
#else
    return OpenFile{std::fopen(path.c_str(), create ? "wbx" : "rb")};
#endif
}

inline bool flushToDisk(std::FILE* file) {
#ifdef _WIN32
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
    return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
#endif
}

/// Makes a rename last through a power cut. Where a folder cannot be opened, as on Windows, there is nothing to do.
inline bool flushFolderOf(const fs::path& file) {
    const OpenFile folder = openFile(file.parent_path() / ".", false);
    return !folder || flushToDisk(folder.get());
}

inline std::string systemCause() {
    return std::generic_category().message(errno);
}

/// The names in a folder, sorted, without those that start with a dot.
struct Listing {
    Texts files{}, folders{};
};

/// All that a reader sees of the disk or of an archive.
class Files {
public:
    explicit Files(const Archive* archive = nullptr) : archive_{archive} {}

    /// Tells `options.onDependency` of each path before it is looked at.
    explicit Files(const LoadOptions& options) : archive_{options.archive.get()}, onDependency_{options.onDependency} {}

    void dependOn(const std::string& path) const {
        if (onDependency_) onDependency_(path);
    }

    bool isFile(const std::string& path) const {
        dependOn(path);
        if (archive_) return archive_->paths.contains(path);
        std::error_code ignored;
        return path.find('\0') == path.npos && fs::is_regular_file(nativePath(path), ignored);
    }

    bool isFolder(const std::string& path) const {
        std::error_code ignored;
        if (!archive_) return fs::is_directory(nativePath(path), ignored);
        const std::string start = childPath(path, "");
        const auto first = archive_->paths.lower_bound(start);
        return first != archive_->paths.end() && first->starts_with(start);
    }

    /// The file at `path`, or else the one whose extension is in the other letter case.
    std::optional<std::string> find(const std::string& path) const {
        if (isFile(path)) return path;
        std::string extension = extensionOf(path);
        if (path.ends_with(extension)) {
            for (char& letter : extension)
                letter = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
        std::string other = path.substr(0, path.size() - extension.size()) + extension;
        return isFile(other) ? std::optional{std::move(other)} : std::nullopt;
    }

    /// A caller's path in the readers' form. An empty one stays empty, and so names nothing.
    std::string locate(const fs::path& path) const {
        return path.empty() ? "" : withoutDots(withForwardSlashes(utf8Of(path)));
    }

    /// Where a path that a file holds leads from `folder`.
    std::string join(const std::string& folder, const std::string& written) const {
        const std::string path = withForwardSlashes(written);
        return withoutDots(rootLength(path) > 0 ? path : childPath(folder, path));
    }

    /// The folders that the refs of a file may start from: its own and, if it is reached through a symbolic link, the
    /// one that it really lies in.
    Texts foldersOf(const std::string& file) const {
        Texts folders{folderOf(file)};
        if (archive_) return folders;
        std::error_code error;
        const std::string named = pathText(fs::absolute(nativePath(file), error));
        const std::string real = pathText(fs::weakly_canonical(nativePath(named), error));
        if (!error && folderOf(real) != folderOf(named)) folders.push_back(folderOf(real));
        return folders;
    }

    /// The one spelling that all the ways to a folder share: absolute on a disk, and with links followed.
    std::string canonical(const std::string& path) const {
        if (archive_) return path;
        std::error_code error;
        const fs::path real = fs::canonical(nativePath(path), error);
        return error ? path : pathText(real);
    }

    /// The whole file, or its first `most` bytes.
    Result<std::string> read(const std::string& path, std::size_t most = limits::fileBytes) const {
        if (!isFile(path)) return fault(path, isFolder(path) ? "it is a folder, not a file" : "there is no such file");
        if (archive_) return readArchived(path);
        std::error_code error;
        const std::uintmax_t size = fs::file_size(nativePath(path), error);
        if (error) return fault(path, "cannot read it: " + error.message());
        if (size > limits::fileBytes) return fault(path, tooManyBytes);
        const OpenFile file = openFile(nativePath(path), false);
        if (!file) return fault(path, "cannot read it: " + systemCause());
        std::string bytes(smaller(static_cast<std::size_t>(size), most), '\0');
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
        if (std::ferror(file.get()) != 0) return fault(path, "cannot read it: " + systemCause());
        return bytes;
    }

    Result<Listing> list(const std::string& folder) const {
        dependOn(folder);
        Listing listing;
        const auto add = [&](std::string name, bool holdsMore) {
            if (!name.empty() && name[0] != '.')
                (holdsMore ? listing.folders : listing.files).push_back(std::move(name));
        };
        if (archive_) {
            const std::string start = childPath(folder, "");
            const TextSet& paths = archive_->paths;
            for (auto path = paths.lower_bound(start); path != paths.end() && path->starts_with(start);) {
                const std::size_t slash = path->find('/', start.size());
                add(path->substr(start.size(), slash - start.size()), slash != std::string::npos);
                path = slash == std::string::npos ? std::next(path)
                                                  : paths.lower_bound(path->substr(0, slash) + char{'/' + 1});
            }
        } else {
            std::error_code error, ignored;
            for (fs::directory_iterator entry{nativePath(folder), error}, end; !error && entry != end;
                 entry.increment(error)) {
                add(utf8Of(entry->path().filename()), entry->is_directory(ignored));
            }
            if (error) return fault(folder, "cannot list it: " + error.message());
        }
        std::ranges::sort(listing.files);
        std::ranges::sort(listing.folders);
        return listing;
    }

private:
    /// After a symbolic link, ".." leads to the parent of the link's target. The parent of the link itself is taken
    /// only if it alone has the file. Without such a link the path keeps its spelling, since textures are named by it.
    std::string withoutDots(const std::string& path) const {
        std::string byText = normalPath(path);
        if (archive_ || path.find("..") == path.npos) return byText;
        std::error_code error;
        std::string byLinks = pathText(fs::weakly_canonical(nativePath(path), error));
        if (error || byLinks == pathText(fs::weakly_canonical(nativePath(byText), error))) return byText;
        const auto exists = [&](const std::string& place) { return isFolder(place) || find(place); };
        return exists(byLinks) || !exists(byText) ? byLinks : byText;
    }

    Result<std::string> readArchived(const std::string& path) const {
        if (!archive_->read) return fault(path, "the archive has no read function");
        Result<std::string> bytes = archive_->read(path);
        if (!bytes) return fault(path, bytes.error().message);
        if (bytes->size() > limits::fileBytes) return fault(path, tooManyBytes);
        return bytes;
    }

    const Archive* archive_;
    std::function<void(const std::string& path)> onDependency_;
};

/// Writes a file beside `path` and renames it, so a reader sees the old bytes or the new, and a failure leaves the old.
/// A symbolic link is written through, even if its target is not there yet.
inline Result<void> saveFile(const fs::path& path, std::string_view bytes) {
    const auto failure = [&](const std::string& cause) { return fault(pathText(path), "cannot save it: " + cause); };
    std::error_code error;
    fs::path target = nativePath(Files{}.locate(path));
    for (int links = 0; fs::is_symlink(target, error); ++links) {
        constexpr int mostLinks = 40;
        if (links == mostLinks) return failure("its symbolic links lead in a circle");
        target = target.parent_path() / fs::read_symlink(target, error);
    }
    const fs::file_status old = fs::status(target, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) return failure("it is not a file");
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none)
        return failure("it is read-only");

    const auto unique = std::chrono::steady_clock::now().time_since_epoch().count();
    const fs::path draft = target.parent_path() / (".kineo-" + std::to_string(unique) + ".tmp");
    OpenFile file = openFile(draft, true);
    if (!file) return failure(systemCause());
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                         flushToDisk(file.get()) && std::fclose(file.release()) == 0;
    const std::string cause = written ? "" : systemCause();
    file.reset();
    if (written) {
        if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
        fs::rename(draft, target, error);
        if (!error) return flushFolderOf(target) ? Result<void>{} : failure(systemCause());
    }
    std::error_code ignored;
    fs::remove(draft, ignored);
    return failure(written ? error.message() : cause);
}

/// The bytes of a file on the disk, or in the archive of `options`.
inline Result<std::string> readFile(const fs::path& path, const LoadOptions& options = {}) {
    const Files files{options};
    return files.read(files.locate(path));
}

} // namespace kineo::io::detail
