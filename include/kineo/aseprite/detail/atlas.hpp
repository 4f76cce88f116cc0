// Trims painted frames, and packs them into sheets.
#pragma once

#include <kineo/aseprite/detail/image.hpp>
#include <kineo/core/detail/extremes.hpp>
#include <kineo/core/name.hpp>
#include <kineo/scene/texture_source.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

namespace kineo::aseprite::detail {

/// The image without its clear border. A blank image keeps one clear pixel, since an empty rect would show the whole
/// sheet.
inline Image trimmed(Image image) {
    IntRect covered;
    for (int y = image.area.top; y < image.area.top + image.area.height; ++y) {
        int first = image.area.left, end = first + image.area.width;
        while (first < end && image.at(first, y).a == 0) ++first;
        while (first < end && image.at(end - 1, y).a == 0) --end;
        if (first < end) covered = unite(covered, {first, y, end - first, 1});
    }
    if (covered.empty()) return Image{{0, 0, 1, 1}};
    if (covered == image.area) return image;
    Image art{covered};
    eachPixel(covered, [&](int x, int y) { art.at(x, y) = image.at(x, y); });
    return art;
}

/// Packs pictures into sheets, on shelves, with a clear pixel between neighbours. Equal pictures share a place.
class Atlas {
public:
    /// A page is no longer than this on a side, which every graphics card takes, unless one picture is.
    static constexpr int pageSide = 4096;

    struct Place {
        std::size_t page = 0;
        IntRect rect;
    };

    /// Returns the picture's number, for `places`.
    std::size_t add(Image art) {
        const std::string_view bytes{reinterpret_cast<const char*>(art.pixels.data()),
                                     art.pixels.size() * sizeof(Rgba)};
        const auto [known, isNew] = byContent_.try_emplace({hashText(bytes), art.area.width}, pictures_.size());
        if (!isNew && pictures_[known->second].pixels == art.pixels) return known->second;
        pictures_.push_back(std::move(art));
        return pictures_.size() - 1;
    }

    /// The pages, unnamed. Call it once, after the last `add`.
    std::vector<TextureSource> pack() {
        std::vector<TextureSource> pages = layOut();
        for (std::size_t picture = 0; picture < pictures_.size(); ++picture) {
            const Image art = std::move(pictures_[picture]);
            const IntRect& rect = places[picture].rect;
            TextureSource& page = pages[places[picture].page];
            page.pixels.resize(placeIn(page.width, 0, page.height) * sizeof(Rgba));
            for (int row = 0; row < rect.height; ++row) {
                std::memcpy(&page.pixels[placeIn(page.width, rect.left, rect.top + row) * sizeof(Rgba)],
                            &art.pixels[placeIn(rect.width, 0, row)], placeIn(rect.width, 0, 1) * sizeof(Rgba));
            }
        }
        return pages;
    }

    std::vector<Place> places; ///< By the number of a picture, after `pack`.

private:
    /// The side of a square that would hold everything, within a page.
    int shelfLength() const {
        std::size_t area = 0;
        for (const Image& art : pictures_) area += areaOf({0, 0, art.area.width + 1, art.area.height + 1});
        int side = 1;
        while (side < pageSide && areaOf({0, 0, side, side}) < area) side *= 2;
        return side;
    }

    /// Tallest first, so that little of a shelf's height is wasted.
    std::vector<TextureSource> layOut() {
        std::vector<std::size_t> order(pictures_.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        std::ranges::stable_sort(order, {}, [&](std::size_t picture) { return -pictures_[picture].area.height; });
        places.resize(pictures_.size());
        std::vector<TextureSource> pages(1);
        const int length = shelfLength();
        int x = 0, y = 0;
        for (const std::size_t picture : order) {
            const int width = pictures_[picture].area.width, height = pictures_[picture].area.height;
            if (x > 0 && x + width > length) {
                x = 0;
                y = pages.back().height + 1;
            }
            if (y > 0 && y + height > pageSide) {
                y = 0;
                pages.emplace_back();
            }
            places[picture] = {pages.size() - 1, {x, y, width, height}};
            pages.back().width = larger(pages.back().width, x + width);
            pages.back().height = larger(pages.back().height, y + height);
            x += width + 1;
        }
        return pages;
    }

    std::vector<Image> pictures_;

    std::map<std::pair<std::uint64_t, int>, std::size_t> byContent_; ///< By the hash of the pixels, and the width.
};

} // namespace kineo::aseprite::detail
