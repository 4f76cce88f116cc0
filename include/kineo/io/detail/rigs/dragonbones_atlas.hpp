// The art of a DragonBones file: an atlas within it or beside it, of one page or several, or else loose images.
#pragma once

#include <kineo/io/detail/rigs/dragonbones_values.hpp>
#include <kineo/io/detail/sheets/packed_sheet.hpp>

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>

namespace kineo::io::detail {

template <class = void> class DragonBonesAtlas {
public:
    struct Region {
        RigImage image{};
        float scale = 1; ///< Pixels of the texture for each of the rig's.
    };

    /// Reads the pages that `root`, the rigs' own file, holds, or else those beside it.
    DragonBonesAtlas(DragonBonesLoad<>& load, Json root) : load_{load} {
        for (const Json& page : root["textureAtlas"].items()) readPage(page);
        if (pages_ != 0) return;

        std::string base = stemOf(load.file);
        const bool shouts = base.ends_with("_SKE");
        if (lowerCase(base).ends_with("_ske")) base.resize(base.size() - 4);
        const std::string folder = folderOf(load.file), old = childPath(folder, "texture"); // as before 5.0
        base = childPath(folder, base);
        if (loadPages(base + "_tex") || (shouts && loadPages(base + "_TEX")) || loadPages(base + "_texture")) return;
        if (!load.files.isFolder(base + "_texture") && loadPages(old)) return;
        missing_ = base + "_tex.json";
        imageFolders_ = {base + "_texture", old, folder};
    }

    /// Null if the display draws nothing.
    const Region* find(const std::string& name) {
        if (!imageFolders_.empty() && sought_.insert(name).second) loadImage(name);
        const auto region = regions_.find(name);
        if (region == regions_.end()) {
            load_.warnOfRig({pages_ == 0 ? "there is no image " : "the atlas has no region ", shown(name),
                             ", so it draws nothing"});
        }
        return region == regions_.end() || region->second.image.rect.empty() ? nullptr : &region->second;
    }

    /// Refuses the file if it needs art, and none at all was found.
    void checkFound() const {
        if (!sought_.empty() && regions_.empty())
            load_.fail({"it needs the atlas ", shown(missing_), " or images in ", shown(imageFolders_[0]),
                        ", and there are none"});
    }

private:
    void loadImage(const std::string& name) {
        for (const std::string& folder : imageFolders_) {
            if (load_.error || refFault(name) || regions_.contains(name)) return;
            const std::string file = extensionOf(name) == ".png" ? name : name + ".png";
            if (const auto path = load_.files.find(normalPath(childPath(folder, file)))) {
                const TextureSource texture = addTexture(load_, {*path});
                if (texture.width == 0) load_.fail(*path + ": it is not a PNG image");
                regions_[name] = {{texture.name, {0, 0, texture.width, texture.height}}};
            }
        }
    }

    /// Loads BASE.json, or else BASE_0.json or BASE_1.json and those that follow. False if there is none.
    bool loadPages(const std::string& base) {
        if (loadPage(base + ".json")) return true;
        for (int page = 0; loadPage(Message{base, '_', page, ".json"}) || page == 0;) ++page;
        return pages_ != 0;
    }

    /// False if there is no such file, and after any fault.
    bool loadPage(const std::string& name) {
        constexpr CountLimit counts[] = {{"SubTexture", limits::rigPictures}};
        const std::optional<std::string> path = load_.error ? std::nullopt : load_.files.find(name);
        if (path) readLinkedJson(load_, *path, counts, [this](Json page) { readPage(page); });
        return path && !load_.error;
    }

    void readPage(Json page) {
        if (++pages_ > limits::atlasPages) load_.fail("its atlas has " + moreThan(limits::atlasPages, "pages"));
        page.allowQuotedNumbers();
        const float scale = page["scale"].realOr(1);
        if (!(scale > 0)) page["scale"].failExpecting("a number above 0");
        if (load_.error) return;
        const TextureSource texture = readSheetImage(load_, page["imagePath"], page["width"], page["height"]);
        for (const Json& entry : page["SubTexture"].required().items()) {
            const std::string name = readName(entry["name"]);
            const auto pixels = [&](const char* member) { return entry[member] ? readPixels(entry[member]) : 0; };
            RigImage image{texture.name,
                           roundedRect(pixels("x"), pixels("y"), pixels("width"), pixels("height"), false)};
            auto& [left, top, width, height] = image.rect;
            if (texture.width > 0 && texture.height > 0 &&
                (left + width > texture.width || top + height > texture.height))
                load_.warn({"the atlas's region ", shown(name), " reaches outside its image"});
            image.rotated = readFlag(entry["rotated"], false);
            if (image.rotated) std::swap(width, height);
            if (const Vec2 frame{entry["frameWidth"].realOr(0), entry["frameHeight"].realOr(0)};
                frame.x > 0 && frame.y > 0) {
                image.sourceSize = frame;
                image.offset = {0 - entry["frameX"].realOr(0), 0 - entry["frameY"].realOr(0)};
            }
            if (!regions_.try_emplace(name, Region{image, scale}).second)
                load_.warn({"the atlas has two regions called ", shown(name), "; the first is used"});
        }
        if (regions_.size() > limits::rigPictures)
            page.fail("the atlas has " + moreThan(limits::rigPictures, "regions"));
    }

    DragonBonesLoad<>& load_;
    std::map<std::string, Region> regions_;
    std::size_t pages_ = 0;
    std::string missing_; ///< The file that was looked for, if there is no atlas at all.
    Texts imageFolders_;  ///< Where loose images may lie then.
    TextSet sought_;      ///< The loose images that were looked for.
};

} // namespace kineo::io::detail
