#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/appearance.hpp>
#include <kineo/scene/components.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace kineo::detail {

/// How to draw an entity that needs more than its own `Sprite` and `Transform`.
struct DrawStyle {
    Affine world;
    Color tint;              ///< From its ancestors.
    Color flash{1, 1, 1, 0}; ///< The alpha is its strength.
    BlendMode blend = BlendMode::Alpha;
    bool screenSpace = false;
};

/// A sprite, or the meshes of an entity.
struct DrawItem {
    static constexpr std::uint32_t none = UINT32_MAX;

    const Sprite* sprite = nullptr;
    const Transform* transform = nullptr; ///< Unused if there is a `style`.
    std::uint32_t style = none;           ///< A place in `DrawOrder::styles`.
    std::uint32_t meshes = none;          ///< A place in `MeshSources::listed`.
};

/// What decides an item's place in the order. A place in a pool has no part in it, since pools reorder themselves.
struct DrawKey {
    std::int64_t zIndex = 0;
    float z = 0; ///< Never NaN.
    std::uint32_t layer = 0, entityIndex = 0, entityVersion = 0;

    bool operator==(const DrawKey&) const = default;
};

/// Sorts items from back to front. It keeps their order from frame to frame, off screen too, and sorts only those whose
/// key has changed.
template <class Unused = void> class BasicDrawOrder {
public:
    /// Starts a frame, which will `add` at most this many items.
    void begin(std::size_t most) {
        ++frame_;
        if (entries_.size() < most) entries_.resize(most), items_.resize(most), marks_.resize(most);
        count_ = 0;
        anyMoved_ = false;
        styles.clear();
    }

    /// Adding the same items in the same sequence as in the last frame is the quick case.
    KINEO_DETAIL_INLINE void add(const DrawKey& key, const DrawItem& item, bool shown) {
        const std::size_t place = count_++;
        const bool moved = place >= order_.size() || entries_[place].key != key;
        if (moved) rekey(entries_[place], key);
        if (shown) items_[place] = item;
        marks_[place] = {shown, moved};
    }

    /// The items that are shown, from back to front. Valid until the next frame, while the registry stays as it is.
    std::span<const DrawItem> finish() {
        if (anyMoved_ || count_ != order_.size()) sort();
        if (shown_.size() < count_) shown_.resize(count_);
        std::size_t count = 0;
        for (const std::uint32_t place : order_) {
            if (marks_[place].shown) shown_[count++] = items_[place];
        }
        return {shown_.data(), count};
    }

    std::vector<DrawStyle> styles;

private:
    struct Entry {
        DrawKey key;
        std::uint64_t arrival = 0;

        /// No two are equal.
        bool operator<(const Entry& other) const {
            if (key.zIndex != other.key.zIndex) return key.zIndex < other.key.zIndex;
            if (key.z != other.key.z) return key.z < other.key.z;
            if (arrival != other.arrival) return arrival < other.arrival;
            if (key.entityIndex != other.key.entityIndex) return key.entityIndex < other.key.entityIndex;
            return key.layer < other.key.layer;
        }
    };

    struct Marks {
        bool shown = false, moved = false;
    };

    /// The frame that first met an entity. It puts a new entity in front, though its index may be an old one.
    struct Arrival {
        std::uint64_t frame = 0;
        std::uint32_t version = 0;
    };

    KINEO_DETAIL_NOINLINE void rekey(Entry& entry, DrawKey key) {
        constexpr std::size_t pageLength = 1024; // in pages, since EnTT's indices need not be dense
        const std::size_t page = key.entityIndex / pageLength;
        if (page >= arrivals_.size()) arrivals_.resize(page + 1);
        arrivals_[page].resize(pageLength);
        Arrival& arrival = arrivals_[page][key.entityIndex % pageLength];
        if (arrival.frame == 0 || arrival.version != key.entityVersion) arrival = {frame_, key.entityVersion};
        entry = {key, arrival.frame};
        anyMoved_ = true;
    }

    /// Takes the moved items out of the order, sorts them, and merges them back in.
    void sort() {
        moved_.clear();
        kept_.clear();
        for (std::size_t rank = 0; rank < order_.size() || rank < count_; ++rank) {
            const std::uint32_t place = rank < order_.size() ? order_[rank] : static_cast<std::uint32_t>(rank);
            if (place < count_) (marks_[place].moved ? moved_ : kept_).push_back(place);
        }
        const auto behind = [this](std::uint32_t a, std::uint32_t b) { return entries_[a] < entries_[b]; };
        if (!std::is_sorted(moved_.begin(), moved_.end(), behind)) std::sort(moved_.begin(), moved_.end(), behind);
        order_.resize(count_);
        std::merge(kept_.begin(), kept_.end(), moved_.begin(), moved_.end(), order_.begin(), behind);
    }

    // These three are in the sequence of adding, and never shrink.
    std::vector<Entry> entries_;
    std::vector<DrawItem> items_;
    std::vector<Marks> marks_;

    std::vector<std::uint32_t> order_; ///< Places in those, from back to front.
    std::vector<std::uint32_t> moved_, kept_;
    std::vector<DrawItem> shown_;
    std::vector<std::vector<Arrival>> arrivals_; ///< By entity index.
    std::size_t count_ = 0;
    std::uint64_t frame_ = 0;
    bool anyMoved_ = false;
};
using DrawOrder = BasicDrawOrder<>;

} // namespace kineo::detail
