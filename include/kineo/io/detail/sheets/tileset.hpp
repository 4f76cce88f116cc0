// Tiled's tilesets as clips, for their JSON and their XML alike.
#pragma once

#include <kineo/io/detail/sheets/grid.hpp>
#include <kineo/io/detail/sheets/images.hpp>

#include <chrono>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace kineo::io::detail {

inline constexpr int longestTileFrame = 3'600'000; ///< In milliseconds.

struct TileFrame {
    int tile = 0;
    int milliseconds = 0; ///< At 0 the animation stops on this frame for good.
};

struct Tile {
    int id = 0;
    StatedImage image{}; ///< Only the tiles of a collection have one.
    IntRect area{};      ///< The part of that image. If it is empty, the whole is meant.
    std::vector<TileFrame> animation{};
};

/// A grid over one image or, if `image` has no path, a collection of tiles that each have their own.
struct Tileset {
    std::string name{};
    StatedImage image{};
    int tileWidth = 0, tileHeight = 0, margin = 0, spacing = 0;
    int columns = 0; ///< It counts only if the image's width is not known.
    bool hasColorKey = false;
    std::vector<Tile> tiles{};
};

/// Makes the clip "NAME/ID" of each animated tile.
class TilesetClips {
public:
    TilesetClips(const Tileset& tileset, const Files& files, const std::string& file, const LoadOptions& options)
        : tileset_{tileset}, files_{files}, file_{file}, options_{options} {}

    Result<ClipSet> make() && {
        if (const Result<void> ready = tileset_.image.path.empty() ? listTiles() : layOutGrid(); !ready)
            return fault(file_, "image: " + ready.error().message);
        for (const Tile& tile : tileset_.tiles) {
            if (const Result<void> added = addClip(tile); !added)
                return fault(file_, "tile " + std::to_string(tile.id) + ": " + added.error().message);
        }
        if (set_.clips.empty()) {
            set_.warnings.push_back(remark(file_, "none of its tiles is animated"));
        } else if (tileset_.hasColorKey) {
            set_.warnings.push_back(remark(file_, "its transparent colour is drawn; give the image an alpha channel"));
        }
        return finishClips(std::move(set_), file_, options_);
    }

private:
    Result<void> listTiles() {
        for (std::size_t index = 0; index < tileset_.tiles.size(); ++index) {
            const Tile& tile = tileset_.tiles[index];
            if (!tile.image.path.empty()) pictures_[std::to_string(tile.id)] = index;
        }
        return {};
    }

    /// As in Tiled, the real image decides the number of columns. Rows of an unknown number reach as far as they may.
    Result<void> layOutGrid() {
        const Result<std::size_t> place = addTexture(tileset_.image, true);
        if (!place) return place.error();
        const TextureSource& image = set_.textures[*place];
        const int width =
            image.width > 0
                ? image.width
                : tileset_.margin + tileset_.columns * (tileset_.tileWidth + tileset_.spacing) - tileset_.spacing;
        const int height = image.height > 0 ? image.height : limits::imageSide;
        if (tileset_.tileWidth == 0 || tileset_.tileHeight == 0) return Error{"it needs a tilewidth and a tileheight"};
        if (image.width == 0 && tileset_.columns == 0)
            return Error{shown(image.path) + " is not a PNG that is there, and its width is not stated"};
        if (width > limits::imageSide) return Error{"its columns reach past the limit of 16,384 px"};
        if (tileset_.margin + tileset_.tileWidth > width || tileset_.margin + tileset_.tileHeight > height)
            return Error{shown(image.path) + " is smaller than one tile"};
        grid_ = {image.name, tileset_.tileWidth, tileset_.tileHeight, tileset_.margin, tileset_.spacing, width, height};
        return {};
    }

    /// Gives the image's place among the set's textures. Each is read once.
    Result<std::size_t> addTexture(const StatedImage& image, bool onlyImage) {
        if (const auto known = byWrittenPath_.find(image.path); known != byWrittenPath_.end()) return known->second;
        Result<TextureSource> texture = textureOf(image, files_, file_, set_.warnings, onlyImage);
        if (!texture) return texture.error();
        const auto [entry, isNew] = byName_.try_emplace(std::as_const(texture->name), set_.textures.size());
        if (isNew) set_.textures.push_back(std::move(*texture));
        return byWrittenPath_[image.path] = entry->second;
    }

    /// Appends the still picture of a tile.
    Result<void> addFrame(SpriteAnimClip& clip, int id, Time duration) {
        const auto picture = pictures_.find(std::to_string(id));
        if (!grid_.texture.empty() && id < cellCount(grid_)) {
            clip.frames.push_back(untrimmedFrame(grid_.texture, animClipCellRect(grid_, id), duration));
            return {};
        }
        if (picture == pictures_.end()) {
            return Error{"frame " + std::to_string(clip.frames.size()) + " shows tile " + std::to_string(id) +
                         ", which is not in the tileset"};
        }
        const Tile& tile = tileset_.tiles[picture->second];
        const Result<std::size_t> place = addTexture(tile.image, false);
        if (!place) return place.error();
        const TextureSource& image = set_.textures[*place];
        clip.frames.push_back(untrimmedFrame(
            image.name, tile.area.empty() ? IntRect{0, 0, image.width, image.height} : tile.area, duration));
        return {};
    }

    Result<void> addClip(const Tile& tile) {
        if (tile.animation.empty()) return {};
        if (tile.animation.size() > limits::clipFrames) return Error{std::string{tooManyFrames}};
        SpriteAnimClip clip{.name = (tileset_.name.empty() ? stemOf(file_) : tileset_.name) + '/' +
                                    std::to_string(tile.id)};
        if (!budget_.spend(clip.name.size())) return Error{std::string{tooMuchData}};
        for (const TileFrame& frame : tile.animation) {
            clip.loop = frame.milliseconds > 0;
            const Time duration =
                clip.loop ? Time{std::chrono::milliseconds{frame.milliseconds}} : Time::frames(1, options_.fps);
            if (Result<void> added = addFrame(clip, frame.tile, duration); !added) return added;
            if (!budget_.spend(weightOf(clip.frames.back()))) return Error{std::string{tooMuchData}};
            if (!clip.loop) break;
        }
        set_.clips.push_back(std::move(clip));
        return {};
    }

    const Tileset& tileset_;
    const Files& files_;
    const std::string& file_;
    const LoadOptions& options_;
    AnimClipSheetData grid_;                      ///< It has no texture in a collection.
    std::map<std::string, std::size_t> pictures_; ///< Places in the list of tiles, by the digits of the id.
    std::map<std::string, std::size_t> byWrittenPath_, byName_; ///< Places in the set's textures.
    ClipBudget budget_;
    ClipSet set_;
};

} // namespace kineo::io::detail
