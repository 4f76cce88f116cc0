#pragma once

#include <kineo/core/detail/compiler.hpp>
#include <kineo/scene/affine.hpp>
#include <kineo/scene/appearance.hpp>
#include <kineo/scene/components.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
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

    bool operator==(const DrawItem&) const = default;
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
        if (entries_.size() < most) entries_.resize(most), items_.resize(most), isShown_.resize(most);
        count_ = 0;
        moved_.clear();
        styles.clear();
    }

    /// Adding the same items in the same sequence as in the last frame is the quick case.
    KINEO_DETAIL_INLINE void add(const DrawKey& key, const DrawItem& item, bool shown) {
        const std::size_t place = count_++;
        Entry& entry = entries_[place];
        prefetchStream(&entry);
        if (entry.arrival == unsorted || entry.key != key) {
            entry.key = key;
            noteMoved(place);
        }
        if (isShown_[place].value != shown || (shown && items_[place] != item)) {
            isShown_[place].value = shown;
            items_[place] = item;
            shownIsStale_ = true;
        }
    }

    /// The items that are shown, from back to front. Valid until the next frame, while the registry stays as it is.
    std::span<const DrawItem> finish() {
        if (!moved_.empty() || count_ != order_.size()) sort();
        if (std::exchange(shownIsStale_, false)) listShown();
        return shown_;
    }

    std::vector<DrawStyle> styles;

private:
    /// In place of an arrival, for an entry that is not in the order.
    static constexpr std::uint64_t unsorted = 0;

    struct Entry {
        DrawKey key;
        std::uint64_t arrival = unsorted;

        /// No two are equal.
        bool operator<(const Entry& other) const {
            if (key.zIndex != other.key.zIndex) return key.zIndex < other.key.zIndex;
            if (key.z != other.key.z) return key.z < other.key.z;
            if (arrival != other.arrival) return arrival < other.arrival;
            if (key.entityIndex != other.key.entityIndex) return key.entityIndex < other.key.entityIndex;
            return key.layer < other.key.layer;
        }
    };

    /// A `vector<bool>` would be slower.
    struct Flag {
        bool value = false;
    };

    /// The frame that first met an entity. It puts a new entity in front, though its index may be an old one.
    struct Arrival {
        std::uint64_t frame = 0;
        std::uint32_t version = 0;
    };

    KINEO_DETAIL_NOINLINE void noteMoved(std::size_t place) {
        constexpr std::size_t pageLength = 1024; // in pages, since EnTT's indices need not be dense
        const DrawKey& key = entries_[place].key;
        const std::size_t page = key.entityIndex / pageLength;
        if (page >= arrivals_.size()) arrivals_.resize(page + 1);
        arrivals_[page].resize(pageLength);
        Arrival& arrival = arrivals_[page][key.entityIndex % pageLength];
        if (arrival.frame == 0 || arrival.version != key.entityVersion) arrival = {frame_, key.entityVersion};
        entries_[place].arrival = arrival.frame;
        moved_.push_back(static_cast<std::uint32_t>(place));
    }

    /// Takes the moved items out of the order, sorts them, and merges them back in.
    void sort() {
        for (std::size_t place = count_; place < order_.size(); ++place) entries_[place].arrival = unsorted;
        hasMoved_.assign(count_, {});
        for (const std::uint32_t place : moved_) hasMoved_[place].value = true;

        // They are listed again in their old order, which is often still right, with the new ones last.
        moved_.clear();
        places_.clear();
        for (std::size_t rank = 0; rank < order_.size() || rank < count_; ++rank) {
            const std::uint32_t place = rank < order_.size() ? order_[rank] : static_cast<std::uint32_t>(rank);
            if (place < count_) (hasMoved_[place].value ? moved_ : places_).push_back(place);
        }
        const auto behind = [this](std::uint32_t a, std::uint32_t b) { return entries_[a] < entries_[b]; };
        if (!std::ranges::is_sorted(moved_, behind)) std::ranges::sort(moved_, behind);
        order_.resize(count_);
        std::ranges::merge(places_, moved_, order_.begin(), behind);
        shownIsStale_ = true;
    }

    void listShown() {
        places_.resize(count_);
        std::size_t count = 0;
        for (const std::uint32_t place : order_) { // with no branch, which would often be mispredicted
            places_[count] = place;
            count += isShown_[place].value ? 1U : 0U;
        }
        shown_.reserve(items_.size()); // so that no move of the camera allocates
        shown_.resize(count);
        for (std::size_t rank = 0; rank < count; ++rank) shown_[rank] = items_[places_[rank]];
    }

    // These three are in the sequence of adding, and never shrink.
    std::vector<Entry> entries_;
    std::vector<DrawItem> items_;
    std::vector<Flag> isShown_;

    std::vector<std::uint32_t> order_; ///< Places in those, from back to front.
    std::vector<std::uint32_t> moved_; ///< The places whose key has changed in this frame.
    std::vector<DrawItem> shown_;
    std::vector<std::vector<Arrival>> arrivals_; ///< By entity index.
    std::size_t count_ = 0;
    std::uint64_t frame_ = 0;
    bool shownIsStale_ = false;

    // Scratch space.
    std::vector<std::uint32_t> places_;
    std::vector<Flag> hasMoved_;
};
using DrawOrder = BasicDrawOrder<>;

} // namespace kineo::detail
