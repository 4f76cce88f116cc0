#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kineo {

/// Where the pixels of a texture come from: a reader makes it, and a texture store loads it.
struct TextureSource {
    std::string name{};                      ///< What frames call it.
    std::string path{};                      ///< An image file, in UTF-8. Unused if there are `pixels`.
    int width = 0, height = 0;               ///< 0 if not known.
    std::vector<std::uint8_t> pixels{};      ///< RGBA, row by row from the top.
    bool premultiplied = false;              ///< The image's colours have been multiplied by their alpha.
    std::optional<bool> smooth{};            ///< Whether to filter it. None leaves that to the game.
    std::optional<std::uint32_t> colorKey{}; ///< Pixels of this colour, as 0xRRGGBB, are clear.

    bool operator==(const TextureSource&) const = default;
};

} // namespace kineo
