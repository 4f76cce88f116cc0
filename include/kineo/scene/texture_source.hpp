#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace kineo {

/// Where the pixels of a texture come from: a reader makes it, and a texture store loads it.
struct TextureSource {
    std::string name{};                 ///< What frames call it.
    std::string path{};                 ///< An image file, in UTF-8. Unused if there are `pixels`.
    int width = 0, height = 0;          ///< 0 if not known.
    std::vector<std::uint8_t> pixels{}; ///< Straight RGBA, row by row from the top.

    bool operator==(const TextureSource&) const = default;
};

} // namespace kineo
