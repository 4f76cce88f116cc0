#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/core/detail/extremes.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace kineo::detail {

/// A `zIndex` and a `z` as one number that grows towards the viewer. NaN counts as 0, and a sum of `zIndex`es stops at
/// the ends of an int.
KINEO_DETAIL_INLINE std::uint64_t depthOf(std::int64_t zIndex, float z) {
    const auto bits = std::bit_cast<std::uint32_t>(z < 0 || z > 0 ? z : 0.f);
    auto layer = static_cast<std::uint64_t>(zIndex - INT32_MIN);
    if (layer > UINT32_MAX) [[unlikely]]
        layer = zIndex < 0 ? 0 : UINT32_MAX;
    return layer << 32 | (bits ^ ((0 - (bits >> 31)) | 1U << 31));
}

/// Something that has a place in the order of drawing.
struct Ranked {
    std::uint64_t depth = 0;
    std::uint32_t entityIndex = 0;
    std::uint32_t item = 0;
};

/// A stable sort by depth, and then by the age of the entity. It deals the items into about as many buckets, deals any
/// crowded bucket again, and leaves the last few steps to an insertion sort. So its time grows with their number alone.
template <class = void> class DepthSort {
public:
    /// By entity index: a number that is higher for what was made later.
    std::span<const std::uint64_t> births;

    /// No sort of up to this many items then allocates.
    void reserve(std::size_t most) {
        if (most <= spare_.size()) return;
        spare_.resize(most + most / 2);
        starts_.resize(std::size_t{1} << digitBits(spare_.size()));
        crowded_.reserve(spare_.size() / few + 1);
    }

    KINEO_DETAIL_INLINE void operator()(std::span<Ranked> items) {
        const auto behind = [born = births](const Ranked& a, const Ranked& b) {
            return a.depth != b.depth ? a.depth < b.depth : born[a.entityIndex] < born[b.entityIndex];
        };
        if (items.size() > few) {
            if (std::ranges::is_sorted(items, behind)) return;
            dealAll(items);
        }
        for (std::size_t next = 1; next < items.size(); ++next) {
            if (!behind(items[next], items[next - 1])) continue;
            const Ranked item = items[next];
            std::size_t place = next;
            do items[place] = items[place - 1];
            while (--place != 0 && behind(item, items[place - 1]));
            items[place] = item;
        }
    }

private:
    static constexpr std::size_t few = 16;

    static int digitBits(std::size_t count) { return smaller(static_cast<int>(std::bit_width(count)), 16); }

    KINEO_DETAIL_NOINLINE void dealAll(std::span<Ranked> all) {
        for (crowded_.push_back(all); !crowded_.empty();) {
            const std::span<Ranked> items = crowded_.back();
            crowded_.pop_back();
            if (!deal(items, [](const Ranked& item) { return item.depth; }))
                deal(items, [born = births](const Ranked& item) { return born[item.entityIndex]; });
        }
    }

    /// Orders the items by the highest bits in which their keys differ. False if the keys are all the same.
    bool deal(std::span<Ranked> items, auto keyOf) {
        std::uint64_t low = UINT64_MAX, high = 0;
        for (const Ranked& item : items) low = smaller(low, keyOf(item)), high = larger(high, keyOf(item));
        if (low == high) return false;
        const int shift = larger(static_cast<int>(std::bit_width(high - low)) - digitBits(items.size()), 0);
        const auto bucketOf = [=](std::uint64_t key) { return static_cast<std::size_t>((key - low) >> shift); };

        const std::span<std::uint32_t> starts{starts_.data(), bucketOf(high) + 1};
        std::ranges::fill(starts, 0U);
        for (const Ranked& item : items) ++starts[bucketOf(keyOf(item))];
        std::uint32_t first = 0;
        for (std::uint32_t& start : starts) {
            const std::uint32_t count = std::exchange(start, first);
            if (count > few) crowded_.push_back(items.subspan(first, count));
            first += count;
        }
        Ranked* const dealt = spare_.data();
        for (const Ranked& item : items) dealt[starts[bucketOf(keyOf(item))]++] = item;
        std::copy_n(dealt, items.size(), items.begin());
        return true;
    }

    std::vector<Ranked> spare_;
    std::vector<std::uint32_t> starts_;
    std::vector<std::span<Ranked>> crowded_;
};

} // namespace kineo::detail
