// Finds what there is to inspect in a folder.
#pragma once

#include "inspect/report.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace inspect {

class Survey {
public:
    explicit Survey(const Settings& settings) : settings_{settings} {}

    /// A file gives one report. A folder gives one for each animation file in it, at any depth, and one for each folder
    /// of PNGs that none of those files uses.
    std::vector<Report> of(const fs::path& path) && {
        std::error_code ignored;
        if (!fs::is_directory(path, ignored) || !visit(path)) return {Inspector{path, settings_}.run()};
        std::set<fs::path> inUse;
        for (const Report& report : reports_) {
            for (const kineo::TextureSource& texture : report.textures)
                inUse.insert(fs::weakly_canonical(std::u8string{texture.path.begin(), texture.path.end()}, ignored));
        }
        for (const fs::path& folder : plainFolders_) {
            const std::vector<fs::path> images = imagesIn(folder);
            const auto used = [&](const fs::path& image) {
                return inUse.contains(fs::weakly_canonical(image, ignored));
            };
            if (!images.empty() && std::none_of(images.begin(), images.end(), used))
                reports_.push_back(Inspector{folder, settings_}.run());
        }
        return std::move(reports_);
    }

private:
    /// Sorted, without what is hidden and without links to folders.
    static std::vector<fs::directory_entry> entriesOf(const fs::path& folder) {
        std::vector<fs::directory_entry> entries;
        std::error_code error, ignored;
        for (fs::directory_iterator entry{folder, error}, end; !error && entry != end; entry.increment(error)) {
            const bool linkedFolder = entry->is_symlink(ignored) && entry->is_directory(ignored);
            if (!utf8(entry->path().filename()).starts_with('.') && !linkedFolder) entries.push_back(*entry);
        }
        std::sort(entries.begin(), entries.end());
        return entries;
    }

    static std::vector<fs::path> imagesIn(const fs::path& folder) {
        std::vector<fs::path> images;
        for (const fs::directory_entry& entry : entriesOf(folder)) {
            if (std::error_code ignored; entry.is_directory(ignored)) {
                const std::vector<fs::path> below = imagesIn(entry);
                images.insert(images.end(), below.begin(), below.end());
            } else if (extensionOf(entry) == ".png") {
                images.push_back(entry);
            }
        }
        return images;
    }

    /// Well-formed JSON that is no sheet, such as a level, is not ours to judge.
    static bool isOtherJson(const Report& report) {
        if (report.errors.empty()) return false;
        const std::string& error = report.errors[0];
        return error.find(": it is not a sheet") != std::string::npos ||
               error == report.path + ": expected an object, found an array";
    }

    /// Whether it found any animation file.
    bool visit(const fs::path& folder) {
        const std::set<std::string> extensions{".json",       ".aseprite",   ".ase",  ".esanim",
                                               ".esanimator", ".estimeline", ".esfsm"};
        const std::size_t before = reports_.size();
        std::vector<fs::path> plain;
        for (const fs::directory_entry& entry : entriesOf(folder)) {
            if (std::error_code ignored; entry.is_directory(ignored)) {
                if (!visit(entry)) plain.push_back(entry);
            } else if (extensions.contains(extensionOf(entry))) {
                if (Report report = Inspector{entry, settings_}.run();
                    extensionOf(entry) != ".json" || !isOtherJson(report))
                    reports_.push_back(std::move(report));
            }
        }
        if (reports_.size() == before) return false;
        plainFolders_.insert(plainFolders_.end(), plain.begin(), plain.end());
        return true;
    }

    const Settings& settings_;
    std::vector<Report> reports_;
    std::vector<fs::path> plainFolders_; ///< With no animation file in them.
};

} // namespace inspect
