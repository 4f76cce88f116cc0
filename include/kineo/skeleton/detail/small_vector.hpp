#pragma once

#include <kineo/core/detail/compiler.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <vector>

namespace kineo::detail {

/// A vector that holds up to `InPlace` items within itself, and at most `Most`. It never gives memory back, so copying
/// into one that has been as long before allocates nothing.
template <class Item, std::size_t InPlace, std::size_t Most> class SmallVector {
public:
    const Item* begin() const { return heap_.empty() ? inPlace_.data() : heap_.data(); }
    const Item* end() const { return begin() + size(); }
    const Item& operator[](std::size_t place) const { return begin()[place]; }
    Item* begin() { return heap_.empty() ? inPlace_.data() : heap_.data(); }
    Item* end() { return begin() + size(); }
    Item& operator[](std::size_t place) { return begin()[place]; }

    std::size_t size() const { return count_ + heap_.size(); }
    bool empty() const { return size() == 0; }
    static constexpr std::size_t max_size() { return Most; }

    /// Compares bytes, so an item must have no padding.
    KINEO_DETAIL_INLINE bool operator==(const SmallVector& other) const {
        return size() == other.size() && std::memcmp(begin(), other.begin(), size() * sizeof(Item)) == 0;
    }

    /// Returns the new item, or null if the vector is full.
    Item* insert(std::size_t place, Item item) {
        if (size() == Most) return nullptr;
        if (count_ == InPlace) heap_.assign(inPlace_.begin(), inPlace_.end()), count_ = 0;
        heap_.empty() ? void(inPlace_[count_++] = item) : heap_.push_back(item);
        return std::rotate(begin() + place, end() - 1, end()) - 1;
    }

    void erase(std::size_t place, std::size_t count = 1) {
        const std::size_t left = size() - count;
        std::copy(begin() + place + count, end(), begin() + place);
        count_ = left > InPlace ? 0 : left;
        if (!heap_.empty()) std::copy_n(heap_.begin(), count_, inPlace_.begin());
        heap_.resize(left - count_);
    }

    void push_back(Item item) { insert(size(), item); }
    void clear() { erase(0, size()); }

private:
    std::vector<Item> heap_; ///< All the items, or none.
    std::size_t count_ = 0;  ///< Of those in place.
    std::array<Item, InPlace> inPlace_{};
};

} // namespace kineo::detail
