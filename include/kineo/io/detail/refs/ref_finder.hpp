// From a ref, as a file writes it, to a path.
#pragma once

#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/detail/owned.hpp>
#include <kineo/io/detail/files/files.hpp>
#include <kineo/io/detail/refs/meta_files.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace kineo::io::detail {

/// The UUID of "@uuid:..." or of a bare one, in lower case.
inline std::optional<std::string> uuidOf(std::string_view ref) {
    constexpr std::string_view mark = "@uuid:", shape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const std::string text = lowerCase(ref);
    if (text.starts_with(mark)) return text.substr(mark.size());
    const auto fits = [](char letter, char wanted) {
        return wanted == '-' ? letter == '-' : isDigit(letter) || (letter >= 'a' && letter <= 'f');
    };
    return std::ranges::equal(text, shape, fits) ? std::optional{text} : std::nullopt;
}

/// Resolves the refs of one load, in all the files that it leads to.
class RefFinder : Pinned {
public:
    /// `earlierScans` saves a long-lived caller from searching the project again for each load.
    explicit RefFinder(const LoadOptions& given, MetaScans* earlierScans = nullptr)
        : options{given}, scans_{earlierScans ? *earlierScans : ownScans_} {}

    const LoadOptions& options;

    /// `find`, for a ref that must not lead back to its own file. Each is looked for once.
    std::string resolve(const std::string& ref, Faults& from) {
        std::string& path = found_[from.file + '\0' + ref];
        if (path.empty()) path = find(ref, from);
        if (path == from.file) from.fail(shown(ref) + " is this file, which is a reference cycle");
        return path;
    }

    /// Where a ref of the file `from` leads. If that is no file, it gives the place where one would most likely be.
    std::string find(const std::string& ref, Faults& from) {
        if (const char* what = refFault(ref)) from.fail(what);
        if (from.error) return {};
        if (from.file != from_ || folders_.empty()) startFrom(from.file);
        if (const auto uuid = uuidOf(ref)) return findUuid(*uuid, from);
        const bool fromOwnFolder =
            ref.starts_with("./") || ref.starts_with(".\\") || normalPath(ref).starts_with("../");
        const Texts& bases = fromOwnFolder ? folders_ : bases_;
        const bool wantsFolder = ref.ends_with('/') || ref.ends_with('\\');
        for (const std::string& base : bases) {
            std::string path = files_.join(base, ref);
            if (wantsFolder && files_.isFolder(path)) return path;
            if (auto found = files_.find(path)) return std::move(*found);
        }
        for (const std::string& base : bases) {
            if (std::string path = files_.join(base, ref); files_.isFolder(folderOf(path))) return path;
        }
        return files_.join(bases[0], ref);
    }

private:
    void startFrom(const std::string& file) {
        from_ = file;
        folders_ = files_.foldersOf(file);
        bases_.clear();
        scanPlaces_.clear();
        if (!root_.empty()) bases_.push_back(root_);
        for (const std::string& folder : folders_) {
            for (std::string& base : upFrom(folder, root_.empty() ? mostLevels : 0)) bases_.push_back(std::move(base));
        }
    }

    /// `folder` and then at most `levels` folders above it, short of the root of the file system.
    Texts upFrom(const std::string& folder, std::size_t levels) const {
        Texts folders{folder};
        while (folders.size() <= levels) {
            std::string above = folderOf(folders.back());
            const std::string canonical = files_.canonical(above);
            if (canonical.size() == rootLength(canonical) || !files_.isFolder(above)) break;
            folders.push_back(std::move(above));
        }
        return folders;
    }

    bool looksLikeProject(const std::string& folder) const {
        return lowerCase(fileNameOf(files_.canonical(folder))) == "assets" ||
               untracked_.isFile(childPath(folder, "project.esproject"));
    }

    /// The folders to search for a UUID, the nearest first. With no `root`, the search ends at what looks like the top
    /// of a project, or else two levels up.
    const Texts& scanPlaces() {
        if (!scanPlaces_.empty()) return scanPlaces_;
        if (!root_.empty()) return scanPlaces_ = {root_};
        for (const std::string& folder : folders_) {
            const Texts above = upFrom(folder, mostLevels);
            std::size_t top = 0;
            while (top < above.size() && !looksLikeProject(above[top])) ++top;
            if (top == above.size()) top = smaller(top - 1, 2);
            for (std::size_t level = 0; level <= top; ++level) scanPlaces_.push_back(above[level]);
        }
        return scanPlaces_;
    }

    /// The .meta file under `place` that has the UUID, or null. What an earlier load found is checked before use.
    const std::string* metaUnder(const std::string& place, const std::string& uuid, bool scanAgain) {

        if ((scanAgain || !scans_.contains(place)) && scanned_.insert(place).second)
            scans_[place] = scanMetaFiles(untracked_, place);
        const auto entry = scans_[place].byUuid.find(uuid);
        if (entry == scans_[place].byUuid.end()) return nullptr;
        const std::string& meta = entry->second;
        const bool valid =
            scanned_.contains(place) || (readUuid(untracked_, meta) == uuid && untracked_.isFile(assetOf(meta)));
        return valid ? &meta : nullptr;
    }

    std::string findUuid(const std::string& uuid, Faults& from) {
        const std::string* meta = nullptr;
        for (const bool scanAgain : {false, true}) {
            for (const std::string& place : scanPlaces()) meta = meta ? meta : metaUnder(place, uuid, scanAgain);
        }
        // A file that led to this one may have searched more widely.
        for (const std::string& place : scanned_) meta = meta ? meta : metaUnder(place, uuid, false);
        if (meta) {
            files_.dependOn(*meta);
            return assetOf(*meta);
        }
        for (const std::string& place : scanPlaces()) {
            for (const std::string& path : scans_[place].nearest) files_.dependOn(path);
        }
        from.fail({"no .meta file under ", shown(scanPlaces().back()), " has the UUID ", shown(uuid),
                   root_.empty() ? "; LoadOptions::root says where to look" : ""});
        return {};
    }

    static constexpr std::size_t mostLevels = 8;

    const Files files_{options}, untracked_{options.archive.get()};
    const std::string root_ = untracked_.locate(options.root);
    std::map<std::string, std::string> found_; ///< By the file and the ref.
    MetaScans ownScans_;
    MetaScans& scans_;
    TextSet scanned_; ///< The folders that this load has searched.

    std::string from_; ///< The file that the next three were worked out for.
    Texts folders_, bases_, scanPlaces_;
};

} // namespace kineo::io::detail
