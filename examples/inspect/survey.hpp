// Finds what there is to inspect in a folder.
#pragma once

#include "inspect/report.hpp"

#include <kineo/io/files.hpp>

#include <algorithm>
#include <fstream>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace inspect {

class Survey {
public:
    explicit Survey(const Settings& settings) : settings_{settings} {}

    /// A file gives one report. A folder gives one for each animation file in it, at any depth, and one for each folder
    /// with PNGs that none of those files uses.
    std::vector<Report> of(const fs::path& path) && {
        std::error_code ignored;
        if (!fs::is_directory(path, ignored) || !visit(path)) return {Inspector{path, settings_}.run()};
        std::set<fs::path> inUse;
        for (const Report& report : reports_) {
            for (const kineo::TextureSource& texture : report.textures)
                inUse.insert(fs::weakly_canonical(std::u8string{texture.path.begin(), texture.path.end()}, ignored));
        }
        for (auto& [folder, images] : imagesByFolder_) {
            std::erase_if(images,
                          [&](const fs::path& image) { return inUse.contains(fs::weakly_canonical(image, ignored)); });
            if (!images.empty()) reports_.push_back(Inspector{folder, showingOnly(images)}.run());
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

    /// Some extensions also belong to files of other kinds, so the start of the text decides.
    static bool isAnimationFile(const fs::path& path) {
        const std::set<std::string> ours{".json",  ".aseprite", ".ase", ".esanim",       ".esanimator", ".estimeline",
                                         ".esfsm", ".atlas",    ".tsj", ".starling-xml", ".dbbin"};
        const std::string extension = extensionOf(path);
        const bool maybeXml = extension == ".xml" || extension == ".tsx";
        if (!maybeXml && extension != ".txt" && extension != ".pack") return ours.contains(extension);
        std::string start(4096, '\0');
        if (std::error_code ignored; fs::is_regular_file(path, ignored))
            std::ifstream{path, std::ios::binary}.read(start.data(), static_cast<std::streamsize>(start.size()));
        std::erase(start, '\0'); // which also makes UTF-16 readable
        const auto holds = [&](const char* text) { return start.find(text) != std::string::npos; };
        if (maybeXml) return holds("<TextureAtlas") || (holds("<tileset") && !holds("<map"));
        return holds(" xy:") || holds("\txy:") || holds("\nxy:") || holds("\nbounds:") || holds("\tbounds:");
    }

    /// Settings under which a folder seems to hold only `images`.
    Settings showingOnly(const std::vector<fs::path>& images) const {
        kineo::io::Archive archive{.read = [](const std::string& path) { return kineo::io::Files{}.read(path); }};
        for (const fs::path& image : images) archive.paths.insert(utf8(image.lexically_normal()));
        Settings settings = settings_;
        settings.load.archive = std::make_shared<kineo::io::Archive>(std::move(archive));
        return settings;
    }

    /// Gives whether it found any animation file.
    bool visit(const fs::path& folder) {
        const std::size_t before = reports_.size();
        std::vector<fs::path> plainFolders, looseImages;
        for (const fs::directory_entry& entry : entriesOf(folder)) {
            if (std::error_code ignored; entry.is_directory(ignored)) {
                if (!visit(entry)) plainFolders.push_back(entry);
            } else if (extensionOf(entry) == ".png") {
                looseImages.push_back(entry);
            } else if (isAnimationFile(entry)) {
                if (Report report = Inspector{entry, settings_}.run();
                    extensionOf(entry) != ".json" || !isOtherJson(report))
                    reports_.push_back(std::move(report));
            }
        }
        if (reports_.size() == before) return false;
        imagesByFolder_.emplace_back(folder, std::move(looseImages));
        for (const fs::path& plain : plainFolders) imagesByFolder_.emplace_back(plain, imagesIn(plain));
        return true;
    }

    const Settings& settings_;
    std::vector<Report> reports_;
    /// The PNGs beside animation files, and those at any depth in each folder that has no such file.
    std::vector<std::pair<fs::path, std::vector<fs::path>>> imagesByFolder_;
};

} // namespace inspect
