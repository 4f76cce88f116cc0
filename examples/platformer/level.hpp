// The level, and how a body moves through it.
#pragma once

#include <kineo/core/geometry.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string_view>

namespace platformer {

using kineo::Vec2;

/// `#` earth, `%` stone, `=` plank, `o` coin, `s` slime, `l` lantern, `T` tree, `P` pillar, `,` grass, `*` flowers.
inline constexpr std::array<std::string_view, 12> level{
    "........................................................................",
    "........................................................................",
    "........................................................................",
    "........................................................................",
    "........................................................................",
    "............oo..........................................................",
    ".................ooo.....o................oo............................",
    "............*,...===....o.o........*T,s*................................",
    ".......oo.,*##,...................,#####,...............................",
    ".,T*.,l..,#####,..*s..,....,l*..s,#######*..,*.s,l....P,...l.*.,..*l..P,",
    "########################...###############..#######%%%%%%%%%%%%%%%%%%%%%",
    "########################...###############..#######%%%%%%%%%%%%%%%%%%%%%",
};

inline constexpr int columns = 72, rows = 12;
inline constexpr float tile = 16, levelWidth = columns * tile, floorY = 160, gateX = 840;

/// The level's edges go on sideways and down.
inline char cellAt(int column, int row) {
    return level[static_cast<std::size_t>(std::clamp(row, 0, rows - 1))]
                [static_cast<std::size_t>(std::clamp(column, 0, columns - 1))];
}

inline char cellAt(Vec2 point) {
    return cellAt(static_cast<int>(std::floor(point.x / tile)), static_cast<int>(std::floor(point.y / tile)));
}

inline bool isSolid(char cell) {
    return cell == '#' || cell == '%';
}

/// Moves a body of 10 by 20 pixels, given by its feet, by less than a tile. True if it then stands on something.
inline bool slide(kineo::Vec3& feet, Vec2 step) {
    const float side = feet.x + step.x + std::copysign(5.f, step.x);
    if (!isSolid(cellAt({side, feet.y - 1})) && !isSolid(cellAt({side, feet.y - 15}))) feet.x += step.x;

    const float surface = std::ceil(feet.y / tile) * tile; // the top of the next row down
    const auto carries = [&](float x) { return isSolid(cellAt({x, surface})) || cellAt({x, surface}) == '='; };
    const bool lands = step.y >= 0 && feet.y + step.y >= surface && (carries(feet.x - 4) || carries(feet.x + 4));
    feet.y = lands ? surface : feet.y + step.y;
    return lands;
}

} // namespace platformer
