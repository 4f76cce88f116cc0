#pragma once

#include <kineo/scene/texture_source.hpp>
#include <kineo/skeleton/rig.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace kineo::io {

/// The reader of rigs refuses what goes past these, or past `rigLimits`.
namespace limits {
inline constexpr std::size_t rigs = 1024;          ///< In one file.
inline constexpr std::size_t rigPictures = 65'536; ///< In one file, and regions in one atlas.
inline constexpr std::size_t rigNameBytes = 255;
inline constexpr std::size_t atlasPages = 64;
} // namespace limits

/// What a rig's file holds. Every rig is valid and has a name of its own.
struct RigSet {
    std::vector<Rig> rigs{};               ///< In the order of the file.
    std::vector<TextureSource> textures{}; ///< Each once, under the name that pictures use.
    std::vector<std::string> warnings{};   ///< What loaded, but not as the artist meant.
};

} // namespace kineo::io
