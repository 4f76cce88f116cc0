// From a ref, as a file writes it, to a path.
#pragma once

#include <kineo/io/detail/files/files.hpp>
#include <kineo/io/detail/refs/meta_files.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::io::detail {

/// The UUID of "@uuid:..." or of a bare one, in lower case.
inline std::optional<std::string> uuidOf(std::string_view ref) {
    constexpr std::string_view mark = "@uuid:", shape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    const std::string text = lowerCase(ref);
    if (text.starts_with(mark)) return text.substr(mark.size());
    const auto fits = [](char letter, char wanted) {
        return wanted == '-' ? letter == '-' : isDigit(letter) || (letter >= 'a' && letter <= 'f');
    };
    if (!std::equal(text.begin(), text.end(), shape.begin(), shape.end(), fits)) return std::nullopt;
    return text;
}

/// Resolves the refs of one load. Its errors give only the cause.
class RefFinder {
public:
    /// `earlierScans` saves a long-lived caller from searching the project again for each load.
    RefFinder(const Files& files, const LoadOptions& options, MetaScans* earlierScans = nullptr)
        : files_{files}, root_{files.untracked().locate(options.root)}, scans_{earlierScans ? *earlierScans
                                                                                            : ownScans_} {}
    RefFinder(const RefFinder&) = delete;
    RefFinder& operator=(const RefFinder&) = delete;

    /// A path that leads to no file gives the place where that file would most likely be.
    Result<std::string> resolve(const std::string& ref, const std::string& from) {
        if (const char* what = refFault(ref)) return Error{what};
        if (from != from_ || folders_.empty()) startFrom(from);
        if (const std::optional<std::string> uuid = uuidOf(ref)) return findUuid(*uuid);
        const bool fromOwnFolder =
            ref.starts_with("./") || ref.starts_with(".\\") || normalPath(ref).starts_with("../");
        const std::vector<std::string>& bases = fromOwnFolder ? folders_ : bases_;
        const bool wantsFolder = ref.ends_with('/') || ref.ends_with('\\');
        for (const std::string& base : bases) {
            std::string path = files_.join(base, ref);
            if (wantsFolder && files_.isFolder(path)) return path;
            if (std::optional<std::string> found = files_.find(path)) return std::move(*found);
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
    std::vector<std::string> upFrom(const std::string& folder, std::size_t levels) const {
        std::vector<std::string> folders{folder};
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
               files_.untracked().isFile(childPath(folder, "project.esproject"));
    }

    /// The folders to search for a UUID, the nearest first. With no `root`, the search ends at what looks like the top
    /// of a project, or else two levels up.
    const std::vector<std::string>& scanPlaces() {
        if (!scanPlaces_.empty()) return scanPlaces_;
        if (!root_.empty()) return scanPlaces_ = {root_};
        for (const std::string& folder : folders_) {
            const std::vector<std::string> above = upFrom(folder, mostLevels);
            std::size_t top = 0;
            while (top < above.size() && !looksLikeProject(above[top])) ++top;
            if (top == above.size()) top = std::min<std::size_t>(top - 1, 2);
            for (std::size_t level = 0; level <= top; ++level) scanPlaces_.push_back(above[level]);
        }
        return scanPlaces_;
    }

    /// The .meta file under `place` that has the UUID, or null. What an earlier load found is checked before use.
    const std::string* metaUnder(const std::string& place, const std::string& uuid, bool scanAgain) {
        const Files files = files_.untracked();
        if ((scanAgain || !scans_.contains(place)) && scanned_.insert(place).second)
            scans_[place] = scanMetaFiles(files, place);
        const auto entry = scans_[place].byUuid.find(uuid);
        if (entry == scans_[place].byUuid.end()) return nullptr;
        const std::string& meta = entry->second;
        const bool valid = scanned_.contains(place) || (readUuid(files, meta) == uuid && files.isFile(assetOf(meta)));
        return valid ? &meta : nullptr;
    }

    Result<std::string> findUuid(const std::string& uuid) {
        const std::string* meta = nullptr;
        for (const bool scanAgain : {false, true}) {
            for (const std::string& place : scanPlaces()) meta = meta ? meta : metaUnder(place, uuid, scanAgain);
        }
        // A file that led to this one may have searched more widely.
        for (const std::string& place : scanned_) {
            if (meta != nullptr) break;
            meta = metaUnder(place, uuid, false);
        }
        if (meta != nullptr) {
            files_.dependOn(*meta);
            return assetOf(*meta);
        }
        for (const std::string& place : scanPlaces()) {
            for (const std::string& path : scans_[place].nearest) files_.dependOn(path);
        }
        return Error{"no .meta file under " + shown(scanPlaces().back()) + " has the UUID " + shown(uuid) +
                     (root_.empty() ? "; LoadOptions::root says where to look" : "")};
    }

    static constexpr std::size_t mostLevels = 8;

    const Files& files_;
    std::string root_;
    MetaScans ownScans_;
    MetaScans& scans_;
    std::set<std::string> scanned_; ///< The folders that this load has searched.

    std::string from_; ///< The file that the next three were worked out for.
    std::vector<std::string> folders_, bases_, scanPlaces_;
};

} // namespace kineo::io::detail
