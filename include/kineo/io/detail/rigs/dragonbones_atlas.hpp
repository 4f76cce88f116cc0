// The atlas of a DragonBones file: NAME_tex.json, or its pages NAME_tex_0.json and so on, or one within the file.
#pragma once

#include <kineo/io/detail/rigs/dragonbones_values.hpp>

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
        base = childPath(folderOf(load.file), base);
        if (loadPage(base + "_tex.json") || (shouts && loadPage(base + "_TEX.json"))) return;
        while (loadPage(Message{base, "_tex_", pages_, ".json"})) continue;
        if (pages_ == 0) missing_ = base + "_tex.json";
    }

    /// Null if the display draws nothing.
    const Region* find(Json display, const std::string& name) const {
        if (!missing_.empty()) display.fail({"it needs the atlas ", shown(missing_), ", and there is no such file"});
        const auto region = regions_.find(name);
        if (region == regions_.end())
            load_.warnOfRig({"the atlas has no region ", shown(name), ", so it draws nothing"});
        return region == regions_.end() || region->second.image.rect.empty() ? nullptr : &region->second;
    }

private:
    /// False if there is no such file, and after any fault.
    bool loadPage(const std::string& name) {
        constexpr CountLimit counts[] = {{"SubTexture", limits::rigPictures}};
        const std::optional<std::string> path = load_.error ? std::nullopt : load_.files.find(name);
        if (path) readLinkedJson(load_, *path, counts, [this](Json page) { readPage(page); });
        return path && !load_.error;
    }

    void readPage(Json page) {
        if (++pages_ > limits::atlasPages) load_.fail("its atlas has " + moreThan(limits::atlasPages, "pages"));
        const float scale = page["scale"].realOr(1);
        if (!(scale > 0)) page["scale"].failExpecting("a number above 0");
        if (load_.error) return;
        const TextureSource texture = readSheetImage(load_, page["imagePath"], page["width"], page["height"]);
        for (const Json& entry : page["SubTexture"].required().items()) {
            const std::string name = readName(entry["name"].required());
            RigImage image{texture.name,
                           {readWholePixels(entry["x"]), readWholePixels(entry["y"]), readWholePixels(entry["width"]),
                            readWholePixels(entry["height"])}};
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
};

} // namespace kineo::io::detail
