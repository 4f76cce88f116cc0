// From a ref, as a file writes it, to a path.
#pragma once

#include <kineo/io/detail/files.hpp>
#include <kineo/io/detail/json.hpp>

#include <map>
#include <optional>
#include <set>
#include <string>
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

/// What is wrong with a path that a file holds, or null.
inline const char* refFault(std::string_view ref) {
    if (ref.empty()) return "the path is empty";
    if (ref.size() > limits::refBytes) return "the path is longer than the limit of 1,024 bytes";
    return std::any_of(ref.begin(), ref.end(), isControl) ? "the path holds a control character" : nullptr;
}

/// Serves one load, and remembers the .meta files that it has read. Its errors give only the cause.
class RefFinder {
public:
    RefFinder(const Files& files, const LoadOptions& options) : files_{files}, root_{pathText(options.root)} {}

    /// A path that leads to no file gives the place where that file would most likely be.
    Result<std::string> resolve(const std::string& ref, const std::string& from) {
        if (const char* what = refFault(ref)) return Error{what};
        if (const std::optional<std::string> uuid = uuidOf(ref)) return findUuid(*uuid, folderOf(from));
        const std::vector<std::string> bases = basesOf(folderOf(from), ref);
        const bool wantsFolder = ref.ends_with('/') || ref.ends_with('\\');
        for (const std::string& base : bases) {
            std::string path = joinPath(base, ref);
            if (wantsFolder && files_.isFolder(path)) return path;
            if (std::optional<std::string> found = files_.find(path)) return std::move(*found);
        }
        for (const std::string& base : bases) {
            if (files_.isFolder(folderOf(joinPath(base, ref)))) return joinPath(base, ref);
        }
        return joinPath(bases[0], ref);
    }

private:
    /// `folder` and then the folders above it, short of the root of the file system.
    std::vector<std::string> upFrom(const std::string& folder, std::size_t most) const {
        std::vector<std::string> folders{folder};
        while (folders.size() <= most) {
            std::string above = folderOf(folders.back());
            const std::string identity = files_.identity(above);
            if (identity.size() == rootLength(identity) || !files_.isFolder(above)) break;
            folders.push_back(std::move(above));
        }
        return folders;
    }

    std::vector<std::string> basesOf(const std::string& folder, const std::string& ref) {
        if (ref.starts_with("./") || ref.starts_with(".\\") || normalPath(ref).starts_with("../")) return {folder};
        if (!root_.empty()) return {root_, folder};
        const auto [entry, isNew] = ancestors_.try_emplace(folder);
        if (isNew) entry->second = upFrom(folder, mostLevels);
        return entry->second;
    }

    /// The nearest first. With no `root`, the search ends at what looks like the top of a project, or else two levels
    /// up.
    std::vector<std::string> placesToScan(const std::string& folder) const {
        if (!root_.empty()) return {root_};
        std::vector<std::string> places = upFrom(folder, mostLevels);
        const auto top = std::find_if(places.begin(), places.end(), [&](const std::string& place) {
            return lowerCase(fileNameOf(files_.identity(place))) == "assets" ||
                   files_.unseen().isFile(childPath(place, "project.esproject"));
        });
        places.resize(top != places.end() ? static_cast<std::size_t>(top - places.begin()) + 1
                                          : std::min<std::size_t>(places.size(), 3));
        return places;
    }

    Result<std::string> findUuid(const std::string& uuid, const std::string& folder) {
        std::string searched;
        if (!metas_.contains(uuid)) {
            for (const std::string& place : placesToScan(folder)) {
                scan(searched = place);
                if (metas_.contains(uuid)) break;
            }
        }
        const auto entry = metas_.find(uuid);
        if (entry == metas_.end()) {
            constexpr std::size_t nearest = 1024; // the places where a watcher waits for it to turn up
            for (std::size_t at = 0; at < looked_.size() && at < nearest; ++at) files_.dependOn(looked_[at]);
            return Error{"no .meta file under " + shown(searched) + " has the UUID " + shown(uuid) +
                         (root_.empty() ? "; LoadOptions::root says where to look" : "")};
        }
        files_.dependOn(entry->second);
        return assetOf(entry->second);
    }

    static std::string assetOf(const std::string& meta) { return meta.substr(0, meta.rfind('.')); }

    /// Breadth first, so that what is near is seen before the search runs out.
    void scan(const std::string& start) {
        constexpr std::size_t mostLooks = 65'536;
        const Files files = files_.unseen();
        std::vector<std::string> queue{start};
        for (std::size_t next = 0; next < queue.size() && looked_.size() < mostLooks; ++next) {
            const std::string folder = queue[next];
            if (!scanned_.insert(files.identity(folder)).second) continue;
            looked_.push_back(folder);
            const Result<Listing> listing = files.list(folder);
            if (!listing) continue;
            for (const std::string& name : listing->files) {
                if (extensionOf(name) == ".meta") readMeta(files, childPath(folder, name));
            }
            for (const std::string& name : listing->folders) {
                if (name != "node_modules") queue.push_back(childPath(folder, name));
            }
        }
    }

    /// One that is broken, or is of another program, is passed over. So is a copy, unless the first has lost its asset.
    void readMeta(const Files& files, const std::string& path) {
        looked_.push_back(path);
        const Result<std::string> bytes = files.read(path, std::size_t{1} << 20);
        if (!bytes) return;
        const Result<std::string> uuid = readJson(*bytes, path, [](Json root) { return root["uuid"].text(); });
        if (!uuid) return;
        const auto [entry, isNew] = metas_.try_emplace(lowerCase(*uuid), path);
        if (!isNew && !files.isFile(assetOf(entry->second))) entry->second = path;
    }

    static constexpr std::size_t mostLevels = 8;

    const Files& files_;
    std::string root_;
    std::map<std::string, std::vector<std::string>> ancestors_;
    std::map<std::string, std::string> metas_; ///< By UUID.
    std::set<std::string> scanned_;
    std::vector<std::string> looked_;
};

} // namespace kineo::io::detail
