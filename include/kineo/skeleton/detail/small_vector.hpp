#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

namespace kineo::detail {

/// A vector that holds its first `InPlace` items within itself, and at most `Most`. It never gives memory back, so
/// copying into one that has been as long before allocates nothing.
template <class Item, std::size_t InPlace, std::size_t Most> class SmallVector {
    static_assert(std::is_trivially_copyable_v<Item> && InPlace <= Most && Most <= UINT16_MAX);

public:
    using value_type = Item;

    SmallVector() = default;
    SmallVector(const SmallVector& other) { *this = other; }
    SmallVector(SmallVector&& other) noexcept { *this = std::move(other); }

    SmallVector& operator=(const SmallVector& other) {
        if (this == &other) return *this;
        reserve(other.size_);
        std::copy(other.begin(), other.end(), begin());
        size_ = other.size_;
        return *this;
    }

    SmallVector& operator=(SmallVector&& other) noexcept {
        inPlace_ = other.inPlace_;
        heap_.swap(other.heap_);
        std::swap(capacity_, other.capacity_);
        size_ = std::exchange(other.size_, std::uint16_t{0});
        return *this;
    }

    Item* begin() { return heap_ ? heap_.get() : inPlace_.data(); }
    const Item* begin() const { return heap_ ? heap_.get() : inPlace_.data(); }
    Item* end() { return begin() + size_; }
    const Item* end() const { return begin() + size_; }
    Item& operator[](std::size_t place) { return begin()[place]; }
    const Item& operator[](std::size_t place) const { return begin()[place]; }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    static constexpr std::size_t max_size() { return Most; }

    /// A size above `Most` counts as `Most`.
    void resize(std::size_t size) {
        size = std::min<std::size_t>(size, Most);
        reserve(size);
        if (size > size_) std::fill(end(), begin() + size, Item{});
        size_ = static_cast<std::uint16_t>(size);
    }

    void clear() { size_ = 0; }

    /// A full vector stays as it is.
    void push_back(Item item) { insert(size_, item); }

    /// Returns the new item, or null if the vector is full.
    Item* insert(std::size_t place, Item item) {
        if (size_ == Most) return nullptr;
        resize(size() + 1);
        std::copy_backward(begin() + place, end() - 1, end());
        return &((*this)[place] = item);
    }

    void erase(std::size_t place, std::size_t count = 1) {
        std::copy(begin() + place + count, end(), begin() + place);
        size_ = static_cast<std::uint16_t>(size_ - count);
    }

private:
    void reserve(std::size_t size) {
        if (size <= capacity_) return;
        const std::size_t capacity = std::min<std::size_t>(2 * size, Most);
        auto larger = std::make_unique<Item[]>(capacity);
        std::copy(begin(), end(), larger.get());
        heap_ = std::move(larger);
        capacity_ = static_cast<std::uint16_t>(capacity);
    }

    std::unique_ptr<Item[]> heap_;
    std::uint16_t size_ = 0, capacity_ = InPlace;
    std::array<Item, InPlace> inPlace_{};
};

} // namespace kineo::detail
