#include "editor/documents/grid_guess.hpp"

#include "editor/documents/lists.hpp"

#include <cstdlib>
#include <numeric>
#include <tuple>

namespace kineo::editor {
namespace {

constexpr int smallestCell = 4;
constexpr int widestGutter = 8;

/// The image seen along one axis, as lines of pixels.
struct Profile {
    std::vector<int> art;   ///< How many pixels of each line are not background.
    std::vector<int> joins; ///< How many of those touch art in the line before.
    int strayJoins = 0;     ///< Neighbouring pictures may touch by this much.

    explicit Profile(int lines) : art(static_cast<std::size_t>(lines)), joins(art) {}

    bool hasArt(int first, int end) const {
        return std::any_of(art.begin() + first, art.begin() + end, [](int pixels) { return pixels > 0; });
    }
};

struct Division {
    int cell = 0;
    int filled = 0; ///< Strips of cells with art in them. 0 if the division is a bad one.
};

/// Rows may be missing at the end of a sheet, but not in between.
Division divide(const Profile& profile, int cell, int margin, int spacing) {
    const int size = count(profile.art);
    if (profile.hasArt(0, margin)) return {};
    int filled = 0, start = margin;
    for (; start + cell <= size && profile.hasArt(start, start + cell); start += cell + spacing, ++filled) {
        if (at(profile.joins, start) > profile.strayJoins) return {};
        if (profile.hasArt(start + cell, std::min<int>(start + cell + spacing, size))) return {};
    }
    return start < size && profile.hasArt(start, size) ? Division{} : Division{cell, filled};
}

Division finestDivision(const Profile& profile, int margin, int spacing) {
    Division best;
    // A sheet may end with its last cell, with a margin, or with one more space.
    for (const int tail : {0, margin, spacing}) {
        const int span = count(profile.art) - margin - tail + spacing;
        for (int cells = 1; cells * (smallestCell + spacing) <= span; ++cells) {
            if (span % cells != 0) continue;
            const Division division = divide(profile, span / cells - spacing, margin, spacing);
            const bool rounder = division.filled == best.filled && division.cell % 8 == 0 && best.cell % 8 != 0;
            if (division.filled > best.filled || rounder) best = division;
        }
    }
    return best;
}

Grid squareGrid(int width, int height, bool transparent) {
    const int side = std::min<int>(width, height);
    if (width != height && width % side == 0 && height % side == 0) return {side, side};
    for (const int usual : {64, 48, 32, 24, 16}) {
        if (!transparent && usual < side && width % usual == 0 && height % usual == 0) return {usual, usual};
    }
    return {width, height};
}

} // namespace

Grid guessGrid(std::span<const std::uint8_t> pixels, int width, int height) {
    bool transparent = false;
    for (std::size_t alpha = 3; alpha < pixels.size() && !transparent; alpha += 4) transparent = pixels[alpha] == 0;

    // An opaque sheet has the colour of its first pixel for a background.
    Profile across{width}, down{height};
    std::vector<char> above(static_cast<std::size_t>(width));
    const std::uint8_t* pixel = pixels.data();
    for (int y = 0; y < height; ++y) {
        bool left = false;
        for (int x = 0; x < width; ++x, pixel += 4) {
            const bool art = transparent ? pixel[3] != 0 : !std::equal(pixel, pixel + 3, pixels.data());
            if (art) {
                ++at(across.art, x);
                ++at(down.art, y);
                at(across.joins, x) += left ? 1 : 0;
                at(down.joins, y) += at(above, x);
            }
            left = art;
            at(above, x) = art ? 1 : 0;
        }
    }
    for (Profile* profile : {&across, &down})
        profile->strayJoins =
            std::accumulate(profile->joins.begin(), profile->joins.end(), 0) / count(profile->art) / 20;

    Grid best = squareGrid(width, height, transparent);
    // The most cells win; then a round size; then the least spacing, with half of it for a margin as packers have it.
    std::tuple<int, bool, int, int> bestScore{1, true, 0, 0};
    for (int margin = 0; margin <= widestGutter && margin < width && margin < height; ++margin) {
        for (int spacing = 0; spacing <= widestGutter; ++spacing) {
            const Division columns = finestDivision(across, margin, spacing);
            const Division rows = finestDivision(down, margin, spacing);
            const std::tuple score{columns.filled * rows.filled, columns.cell % 8 == 0 && rows.cell % 8 == 0, -spacing,
                                   -std::abs(2 * margin - spacing)};
            if (score <= bestScore) continue;
            bestScore = score;
            best = {columns.cell, rows.cell, margin, spacing};
        }
    }
    return best;
}

} // namespace kineo::editor
