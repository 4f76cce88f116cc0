// What the readers of clips take and give. Nothing here needs JSON.
#pragma once

#include <kineo/core/error.hpp>
#include <kineo/scene/texture_source.hpp>
#include <kineo/sprite/clip.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace kineo {
struct Rig;
} // namespace kineo

namespace kineo::io {

/// The readers refuse what goes past these, before they allocate for it.
namespace limits {
inline constexpr std::size_t fileBytes = std::size_t{256} << 20;
inline constexpr std::size_t jsonDepth = 256;
inline constexpr std::size_t jsonValues = std::size_t{1} << 22; ///< In one file: some 200,000 frames of a sheet.
inline constexpr std::size_t clipFrames = kineo::detail::maxClipFrames;
inline constexpr int imageSide = 16'384;                             ///< Pixels.
inline constexpr std::uint64_t pixelBytes = std::uint64_t{1} << 30;  ///< All the textures of one load, as RGBA.
inline constexpr std::uint64_t clipBytes = std::uint64_t{128} << 20; ///< All its clips, with repeats written out.
inline constexpr std::size_t refBytes = 1024;                        ///< A path written inside a file.
inline constexpr std::uint32_t stateEntities = 1'048'575; ///< The indices of a state file's entities lie below it.

// Each of these holds for each kind of thing in one file, at whatever depth they are.
inline constexpr std::size_t parts = 65'535;    ///< States, parameters, tracks, channels, tags, slices, layers, labels.
inline constexpr std::size_t links = 262'144;   ///< Transitions, conditions, guards, blend stops, tiles, packed frames.
inline constexpr std::size_t items = 1'048'576; ///< Keyframes, events, markers, boxes, points and the like.
} // namespace limits

/// What a sheet, a folder or a clip's file holds. Every clip is valid and has a name of its own.
struct ClipSet {
    std::vector<SpriteAnimClip> clips{};
    std::vector<TextureSource> textures{}; ///< Each once, under the name that frames use.
    std::vector<std::string> warnings{};   ///< What loaded, but perhaps not as the artist meant.
};

/// The game's own store of files, which is read in place of the disk.
struct Archive {
    std::set<std::string> paths{}; ///< Of every file, in UTF-8, as in "art/hero.json".
    std::function<Result<std::string>(const std::string& path)> read{}; ///< The bytes of one of `paths`.
};

/// A box on `count` frames of a `GridClip`, from its frame `first`. A `count` of 0 reaches the clip's end.
struct GridBox {
    FrameBox box{};
    int first = 0, count = 0;
};

/// The same for a point.
struct GridPoint {
    FramePoint point{};
    int first = 0, count = 0;
};

/// A run of a grid's cells. Cells count from 0, left to right and then down.
struct GridClip {
    std::string name{};
    int row = 0;
    int first = 0; ///< Counted from the start of `row`. It may lie in a later row.
    int count = 0; ///< 0: up to the end of the row that the first cell is in.
    bool loop = true;
    double fps = 0;                        ///< 0: that of the `LoadOptions`.
    std::vector<SpriteAnimEvent> events{}; ///< Their frames count from the clip's first.
    std::vector<GridBox> boxes{};
    std::vector<GridPoint> points{};
};

/// How a PNG is cut into frames. Give each axis a count of cells or a size; with neither, it has one cell.
struct Grid {
    int columns = 0, rows = 0;
    int cellWidth = 0, cellHeight = 0; ///< In pixels.
    int margin = 0;                    ///< Pixels around the grid. They may be missing on the right and at the bottom.
    int spacing = 0;                   ///< Pixels between cells.
    std::vector<GridClip> clips{};     ///< With none, all the cells are one clip that is named after the file.
};

/// What a reader cannot learn from the file.
struct LoadOptions {
    double fps = 12;              ///< For the formats that have no durations: packed sheets and folders.
    int tickRate = 0;             ///< Above 0: durations are rounded to whole ticks of this rate, and to one at least.
    std::string prefix{};         ///< Goes before each name, so that two characters can both have an "idle".
    std::filesystem::path root{}; ///< The project's folder, for refs. Empty: it is searched for.
    std::shared_ptr<const Archive> archive{}; ///< None: the disk.

    /// Set it to `kineo::aseprite::parseClips` to read .aseprite and .ase files too.
    Result<ClipSet> (*aseprite)(std::string_view bytes, const std::filesystem::path& path,
                                const LoadOptions& options) = nullptr;

    /// Set it to `kineo::xml::parseClips` to read Starling atlases and Tiled's .tsx files too.
    Result<ClipSet> (*xml)(std::string_view bytes, const std::filesystem::path& path,
                           const LoadOptions& options) = nullptr;

    /// Makes clips from the names of frames where that is not the rule: in an Aseprite sheet with no tags, and where
    /// the number is inside the name, as in "hop_0_left".
    bool groupByName = false;

    Grid grid{}; ///< For a PNG, or for each PNG of a folder.

    /// Is told each path that the load reads or looks for, in UTF-8, perhaps more than once.
    std::function<void(const std::string& path)> onDependency{};

    /// They may change each clip and each rig of every load, so that what the game adds survives a hot reload. A clip
    /// has the name that its own file gives it, with no prefix. What they leave is checked as the file is.
    std::function<void(SpriteAnimClip& clip)> editClip{};
    std::function<void(Rig& rig)> editRig{};

    /// Gives each layer of an Aseprite file its own clips, called "layer/tag". In a native file, hidden layers count.
    bool splitLayers = false;
};

} // namespace kineo::io
