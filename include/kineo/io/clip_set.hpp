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
} // namespace limits

/// What a sheet, a folder or a clip's file holds. Every clip is valid and has a name of its own.
struct ClipSet {
    std::vector<SpriteAnimClip> clips{};
    std::vector<TextureSource> textures{}; ///< Each once, under the name that frames use.
    std::vector<std::string> warnings{};   ///< What loaded, but perhaps not as the artist meant.
};

/// The game's own store of files, read in place of the disk.
struct Archive {
    std::set<std::string> paths{}; ///< Of every file, in UTF-8, as in "art/hero.json".
    std::function<Result<std::string>(const std::string& path)> read{}; ///< The bytes of one of `paths`.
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
};

} // namespace kineo::io
