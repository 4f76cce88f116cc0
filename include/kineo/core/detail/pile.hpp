#pragma once

#include <kineo/core/detail/compiler.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace kineo::detail {

/// A list of plain values that a hot loop fills, and that keeps its memory. Unlike that of a `std::vector`, its `push`
/// is always inlined, so a new item goes from registers straight to its place.
template <class T> class Pile {
public:
    KINEO_DETAIL_INLINE void push(const T& item) {
        if (size_ == room_) [[unlikely]]
            reserve(size_ + 8);
        items_[size_++] = item;
    }

    /// No `push` up to this many items then allocates.
    KINEO_DETAIL_NOINLINE void reserve(std::size_t count) {
        if (count > room_) items_.resize(room_ = count + count / 2);
    }

    void clear() { size_ = 0; }
    std::size_t size() const { return size_; }

    /// These last until the next `push` or `reserve`.
    T& operator[](std::size_t place) const { return items_[place]; }
    std::span<T> all() const { return {items_.data(), size_}; }

private:
    mutable std::vector<T> items_;
    std::size_t size_ = 0, room_ = 0;
};

} // namespace kineo::detail
