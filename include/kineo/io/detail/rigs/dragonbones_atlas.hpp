// The atlas of a DragonBones file: NAME_tex.json, or its pages NAME_tex_0.json and so on, or one within the file.
#pragma once

#include <kineo/io/detail/rigs/dragonbones_values.hpp>
#include <kineo/io/detail/sheets/images.hpp>
#include <kineo/io/detail/sheets/sheet_page.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

template <class Unused> class DragonBonesAtlas {
public:
    struct Region {
        RigImage image{};
        float scale = 1; ///< Pixels of the texture for each of the rig's.
    };

    DragonBonesAtlas(const Files& files, DragonBonesValues<Unused>& values) : files_{files}, values_{values} {}

    std::vector<TextureSource> textures{};

    /// The name of the file that was looked for, if there is no atlas at all.
    std::optional<std::string> missing{};

    /// Null if there is none.
    const Region* find(const std::string& name) const {
        const auto region = regions_.find(name);
        return region == regions_.end() ? nullptr : &region->second;
    }

    /// Reads the pages that `root`, the rigs' own file, holds, or else those beside it.
    Result<void> load(Json root) {
        const std::vector<Json> pages = root["textureAtlas"].items();
        if (pages.size() > limits::atlasPages) return tooManyPages();
        for (const Json& page : pages) readPage(page);
        if (!pages.empty()) return {};

        std::string base = stemOf(values_.file);
        const bool shouts = base.ends_with("_SKE");
        if (lowerCase(base).ends_with("_ske")) base.resize(base.size() - 4);
        base = childPath(folderOf(values_.file), base);
        std::optional<std::string> single = files_.find(base + "_tex.json");
        if (!single && shouts) single = files_.find(base + "_TEX.json");
        if (single) return loadPage(*single);
        for (std::size_t page = 0;; ++page) {
            const std::optional<std::string> path = files_.find(base + "_tex_" + std::to_string(page) + ".json");
            if (!path && page == 0) missing = base + "_tex.json";
            if (!path) return {};
            if (page == limits::atlasPages) return tooManyPages();
            if (Result<void> loaded = loadPage(*path); !loaded) return loaded;
        }
    }

private:
    Error tooManyPages() const { return fault(values_.file, "its atlas has " + moreThan(limits::atlasPages, "pages")); }

    Result<void> loadPage(const std::string& path) {
        static constexpr std::array counts{CountLimit{"SubTexture", limits::rigPictures}};
        const Result<std::string> bytes = files_.read(path);
        if (!bytes) return bytes.error();
        const Result<bool> read = readJson(
            *bytes, path, [this](Json page) { return this->readPage(page); }, counts);
        return read ? Result<void>{} : read.error();
    }

    bool readPage(Json page) {
        const std::string path = findSheetImage(page["imagePath"], files_, values_.warnings, true);
        const int width = page["width"].integerOr(0, 0, limits::imageSide);
        const int height = page["height"].integerOr(0, 0, limits::imageSide);
        const float scale = page["scale"].realOr(1);
        if (!(scale > 0)) page["scale"].failExpecting("a number above 0");
        const std::vector<Json> regions = page["SubTexture"].required().items();
        if (page.failed()) return false;
        const Result<TextureSource> texture =
            measureTexture(files_, path, width, height, page.file(), values_.warnings);
        if (!texture) {
            page["imagePath"].fail(texture.error().message);
            return false;
        }
        const auto same = [&](const TextureSource& known) { return known.name == texture->name; };
        if (std::none_of(textures.begin(), textures.end(), same)) textures.push_back(*texture);
        for (const Json& region : regions) readRegion(region, *texture, scale);
        if (regions_.size() > limits::rigPictures)
            page.fail("the atlas has " + moreThan(limits::rigPictures, "regions"));
        return true;
    }

    void readRegion(Json entry, const TextureSource& texture, float scale) {
        const auto side = [&](const char* member) { return entry[member].integerOr(0, 0, limits::imageSide); };
        const std::string name = values_.name(entry["name"].required());
        RigImage image{texture.name, {side("x"), side("y"), side("width"), side("height")}};
        const IntRect& rect = image.rect;
        if (texture.width > 0 && texture.height > 0 &&
            (rect.left + rect.width > texture.width || rect.top + rect.height > texture.height))
            values_.warn("the atlas's region " + shown(name) + " reaches outside its image");
        image.rotated = values_.flag(entry["rotated"], false);
        if (image.rotated) std::swap(image.rect.width, image.rect.height);
        const Vec2 frame{entry["frameWidth"].realOr(0), entry["frameHeight"].realOr(0)};
        if (frame.x > 0 && frame.y > 0) {
            image.sourceSize = frame;
            image.offset = {0 - entry["frameX"].realOr(0), 0 - entry["frameY"].realOr(0)};
        }
        if (!regions_.try_emplace(name, Region{std::move(image), scale}).second)
            values_.warn("the atlas has two regions called " + shown(name) + "; the first is used");
    }

    const Files& files_;
    DragonBonesValues<Unused>& values_;
    std::map<std::string, Region> regions_;
};

} // namespace kineo::io::detail
