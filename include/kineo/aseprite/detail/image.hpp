// Pixels, and the areas that they cover.
#pragma once

#include <kineo/aseprite/detail/cursor.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/geometry.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kineo::aseprite::detail {

/// A pixel with straight alpha, not premultiplied.
struct Rgba {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;

    bool operator==(const Rgba&) const = default;
};
static_assert(sizeof(Rgba) == 4);

/// Where a cell is in a grid that is stored row by row.
constexpr std::size_t placeIn(int columns, int column, int row) {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns) + static_cast<std::size_t>(column);
}

constexpr std::size_t areaOf(const IntRect& rect) {
    return placeIn(rect.width, 0, rect.height);
}

constexpr IntRect intersect(const IntRect& a, const IntRect& b) {
    if (!a.overlaps(b)) return {};
    const int left = larger(a.left, b.left), top = larger(a.top, b.top);
    return {left, top, smaller(a.left + a.width, b.left + b.width) - left,
            smaller(a.top + a.height, b.top + b.height) - top};
}

/// The smallest rect that holds both.
constexpr IntRect unite(const IntRect& a, const IntRect& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    const int left = smaller(a.left, b.left), top = smaller(a.top, b.top);
    return {left, top, larger(a.left + a.width, b.left + b.width) - left,
            larger(a.top + a.height, b.top + b.height) - top};
}

/// Calls `visit(x, y)` for each pixel of `area`, row by row.
void eachPixel(const IntRect& area, auto visit) {
    for (int y = area.top; y < area.top + area.height; ++y) {
        for (int x = area.left; x < area.left + area.width; ++x) visit(x, y);
    }
}

/// The pixels of a part of the canvas, addressed in the canvas's coordinates. They start clear.
struct Image {
    IntRect area;
    std::vector<Rgba> pixels;

    explicit Image(const IntRect& covered = {}) : area{covered}, pixels(areaOf(covered)) {}

    Rgba& at(int x, int y) { return pixels[placeIn(area.width, x - area.left, y - area.top)]; }
};

} // namespace kineo::aseprite::detail
